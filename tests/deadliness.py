"""The table in docs/rules.md of how the sample party fares. `make docs` runs it."""

import tempfile
from pathlib import Path

import ledger as w
from projections.words import percent
from tests.harness import ROOT, Game

RUNS = 1000


def rows():
    """The headings, and then a row for each rule set."""
    with tempfile.TemporaryDirectory() as folder:
        game = Game(Path(folder, "sample.db"))
        game(["run", str(ROOT / "campaigns/sample-party.txt")])
        with w.Campaign.open(game.location) as campaign:
            encounters = campaign.encounters().encounters
            columns = [campaign.simulate(encounter=it.name, rules="all", runs=RUNS, seed=1) for it in encounters]
    yield ["Wins / a hero dies", *(f"{it.name.capitalize()} (CR {it.cr}, {it.difficulty})" for it in encounters)]
    for results in zip(*(column.results for column in columns), strict=True):
        yield [f"`{results[0].rules}`", *(f"{percent(it.party_wins)} / {percent(it.anyone_dies)}" for it in results)]
