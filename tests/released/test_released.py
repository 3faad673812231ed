"""Campaigns as released versions stored them. These files are never made again, and every release must pass."""

import json
import shutil
from pathlib import Path

import pytest
from msgspec import NODEFAULT, structs

from ledger.store.codec import ENTRY_TOPIC, TOPICS
from projections.fact import Fact
from tests.harness import Game

STORED = sorted(Path(__file__).parent.glob("*/*.db"))


def within(old, new):
    """Keys may be added to the JSON, and nothing else may change."""
    if isinstance(old, dict):
        return {key: within(value, new.get(key)) for key, value in old.items()}
    return [within(*pair) for pair in zip(old, new, strict=True)] if isinstance(old, list) else new


@pytest.mark.parametrize("stored", STORED, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_it_opens_whole_with_every_outcome_and_can_be_played_on(stored, game):
    shutil.copy(stored, game.location)
    expected = json.loads(stored.with_suffix(".json").read_text("utf-8"))
    assert within(expected, {line: game.json(line) for line in expected}) == expected
    game.play("undo\nhit ana 1")


def test_together_they_use_every_kind_of_event():
    games = [Game(shutil.copy(stored, f"{at}.db")) for at, stored in enumerate(STORED)]
    assert {topic for game in games for (topic,) in game.sql("SELECT topic FROM stored_events")} == {
        ENTRY_TOPIC,
        *TOPICS,
    }


def test_a_default_that_is_left_out_of_the_store_is_only_ever_empty():
    facts, defaults = [Fact], []
    for fact in facts:
        facts += fact.__subclasses__()
        defaults += [field.default for field in structs.fields(fact) if field.default is not NODEFAULT]
    assert defaults
    assert not any(defaults)
