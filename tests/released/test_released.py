"""Campaigns as released versions stored them. These files are never made again, and every release must pass."""

import gzip
import io
import json
import os
import shutil
import subprocess
import tarfile
from pathlib import Path

import pytest
from msgspec import NODEFAULT, structs

import ledger as w
from ledger.store.codec import ENTRY_TOPIC
from projections.fact import Fact
from projections.stored.events import TOPICS
from tests.harness import ROOT, Game, needs, python
from tests.released import answers

STORED = sorted(Path(__file__).parent.glob("*/*.db"))
ANSWERED = sorted(Path(__file__).parent.glob("*/every-entry/*.db"))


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


@pytest.mark.parametrize("stored", ANSWERED, ids=lambda path: f"{path.parents[1].name}/{path.stem}")
def test_it_gives_its_releases_answers_at_every_entry(stored):
    *by_entry, at_the_end = kept_in(stored.with_suffix(".jsonl.gz"))
    with w.Campaign.open(shutil.copy(stored, "campaign.db")) as campaign:
        assert campaign.newest == len(by_entry)
        for number, expected in enumerate(by_entry, 1):
            assert within(expected, answers.at_entry(campaign, number)) == expected, f"entry {number}"
        assert within(at_the_end, answers.at_the_end(campaign)) == at_the_end


def kept_in(path):
    return list(map(json.loads, gzip.decompress(path.read_bytes()).splitlines()))


before_the_mending = pytest.mark.parametrize(
    "stored", [path for path in ANSWERED if path.stem.startswith("rulings")], ids=lambda path: path.stem
)


@before_the_mending
def test_after_a_correction_far_back_it_gives_what_its_release_gave(stored, game):
    shutil.copy(stored, game.location)
    entries, expected = game.json("status")["entry"], kept_in(stored.with_suffix(".corrected.jsonl.gz"))
    for line in answers.corrections_in(stored.with_suffix(".txt")):
        game(line)
    with w.Campaign.open(game.location) as campaign:
        assert within(expected, answers.as_corrected(campaign, entries)) == expected
    uncorrected = [line["why"]["now"] for line in kept_in(stored.with_suffix(".jsonl.gz"))[:-1]]
    assert sum(was != now for was, now in zip(uncorrected, expected, strict=False)) > 5


@before_the_mending
def test_a_new_entry_in_it_gets_the_mended_rule(stored, game):
    shutil.copy(stored, game.location)
    game.play("expect Wyvern +paralyzed\ncondition Wyvern paralyzed --remove\n!immune condition Wyvern paralyzed")
    game.play("spawn Rats --as Mice\nhit Mice 5 force\nexpect Mice vp=16")


@pytest.fixture(scope="session")
def release_1_1_0(tmp_path_factory):
    done = subprocess.run(["git", "archive", "382331d", "ledger", "projections"], cwd=ROOT, capture_output=True)
    folder = tmp_path_factory.mktemp("release")
    with tarfile.open(fileobj=io.BytesIO(needs(done.stdout, "The history of this repository"))) as archive:
        archive.extractall(folder, filter="data")
    return lambda *words: python(
        "from ledger.cli.main import main; main()", *words, env={**os.environ, "PYTHONPATH": str(folder)}
    )


@before_the_mending
def test_its_release_refuses_it_once_this_one_has_written_and_opens_the_copy(stored, game, release_1_1_0):
    shutil.copy(stored, game.location)
    game("status")
    before = release_1_1_0("status", "--json")
    assert "campaign.as-of-1.1.0.db" in game("note anything")
    refused = release_1_1_0("status")
    assert (before.code, refused.code, "newer release" in refused.err) == (0, 3, True)
    assert release_1_1_0("-c", "campaign.as-of-1.1.0.db", "status", "--json") == before


def words_in(value, field=""):
    """Each field that is stored, alone and with each word that it holds."""
    if isinstance(value, dict):
        if "option" in value:
            yield value["option"], value["value"]
        for key, each in value.items():
            yield key, None
            yield from words_in(each, key)
    elif isinstance(value, list):
        for each in value:
            yield from words_in(each, field)
    else:
        yield field, value


# All that release 1.0.0 can store. It is written out, since later releases know more.
FORMAT_1 = {
    "flags": "nonlethal poison disease touch threat frantic sneak halve-dr swift called-shot mercy vp-only",
    "role": "party npc mook",
    "regimen": "ordinary bed care",
    "kind": "repeat sneak extra undo redo void amend insert dispute resolve",
    "type": "init house-rule time combat-start next combat-end",
    "check": "conscious will fortitude morale death",
    "changes": "vp wp dp second_winds = += -=",
    "size": "fine diminutive tiny small medium large huge gargantuan colossal",
    "source": "potion cure-light cure-moderate cure-serious cure-critical mass-cure-light mass-cure-moderate "
    "mass-cure-serious mass-cure-critical heal lay-on-hands channel",
    "verb": "init house-rule add import set level-up feat con-damage adjust rename retire recall revive hit crit "
    "attack heal first-aid treat act check temp condition combat next wait rest sleep second-wind downtime note",
    "first_level_vp": "none max",
    "conscious_dc": "total below-zero",
    "big_crits": "vitality size",
    "dying_save": "fortitude unearthed",
    "day_of_healing": "night full-day",
    "crit_doubles": "dice all",
    "morale_dc": "10 12",
    "conscious_check_dc": "10 13",
    "night_gap": "8 16 24",
    "bedtime": "0 21 22",
}
FORMAT_1_FIELDS = (
    "skipped half by augment care after meanwhile fresh surprised keep until turn_of turn_end only favored natural "
    "repeats vp_max override note armor resist immune vulnerable fast_healing regeneration threat_dc hit_dc"
)


def test_with_answers_at_every_entry_they_hold_every_topic_flag_and_option_of_format_1():
    topics, found = set(), set()
    for at, stored in enumerate(path for path in ANSWERED if "format-1" in path.parts):
        for topic, state in Game(shutil.copy(stored, f"{at}.db")).sql("SELECT topic, state FROM stored_events"):
            topics.add(topic)
            found |= {(field, str(word)) for field, word in words_in(json.loads(state))}
    wanted = {(field, word) for field, words in FORMAT_1.items() for word in words.split()}
    wanted |= {(field, "None") for field in FORMAT_1_FIELDS.split()}
    assert (wanted - found, len(topics)) == (set(), 28)


def test_together_they_use_every_kind_of_event():
    games = [Game(shutil.copy(stored, f"{at}.db")) for at, stored in enumerate(STORED + ANSWERED)]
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
