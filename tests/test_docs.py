import re
from typing import get_args

from projections.refusal import Code
from tests import generated_docs
from tests.harness import ROOT


def block(page, language):
    return re.search(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)[1]


def test_the_generated_pages_are_not_stale():
    stale = [path.name for path, text in generated_docs.pages().items() if path.read_text("utf-8") != text]
    assert not stale, "Run: make docs"


def test_every_code_of_a_refusal_is_in_the_manual():
    page = (ROOT / "docs/api.md").read_text("utf-8")
    assert [code for code in get_args(Code) if f"`{code}`" not in page] == []


def test_every_file_that_the_architecture_names_is_there():
    named = re.findall(
        r"`((?:ledger|projections|tests)/[a-z_/.]*)`", (ROOT / "docs/architecture.md").read_text("utf-8")
    )
    assert len(named) > 20
    assert [name for name in named if not (ROOT / name).exists()] == []


def test_the_api_example_runs(capsys):
    exec(block("docs/api.md", "python"))
    assert "one second wind that follows a fight" in capsys.readouterr().out


def test_every_link_leads_to_a_file():
    pages = [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]
    links = [page.parent / link for page in pages for link in re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))]
    assert links
    assert [link for link in links if not link.exists()] == []
