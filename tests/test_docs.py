import re

from tests import generated_docs
from tests.harness import ROOT


def block(page, language):
    return re.search(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)[1]


def test_the_generated_pages_are_not_stale():
    stale = [path.name for path, text in generated_docs.pages().items() if path.read_text("utf-8") != text]
    assert not stale, "Run: make docs"


def test_the_readmes_transcript_is_real(game):
    transcript = block("README.md", "console")
    commands = re.findall(r"(?m)^\$ wounds (.*)", transcript)
    assert "".join(f"$ wounds {command}\n{game(command)}" for command in commands) == transcript


def test_the_api_example_runs(capsys):
    exec(block("docs/api.md", "python"))
    assert "one second wind that follows a fight" in capsys.readouterr().out


def test_the_script_example_runs(game):
    assert "Recorded 3 of 5 commands" in game.play(block("docs/files.md", "sh"))


def test_every_link_leads_to_a_file():
    pages = [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]
    links = [page.parent / link for page in pages for link in re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))]
    assert links
    assert [link for link in links if not link.exists()] == []
