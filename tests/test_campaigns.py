import pytest

from tests.harness import ROOT


@pytest.mark.parametrize("script", sorted((ROOT / "campaigns").glob("*.txt")), ids=lambda path: path.stem)
def test_every_example_plays_as_it_expects_on_each_store(anywhere, script):
    assert "\nexpect " in script.read_text("utf-8")
    anywhere(["run", str(script)])
    assert anywhere.json("verify --outcomes")["different_outcomes"] == []
    assert anywhere.json("audit")["stranded"] == []
