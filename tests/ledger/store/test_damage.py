import hashlib
import json
from pathlib import Path

import pytest

from ledger.store import codec, snapshots
from projections.rules.core.declarations import Option
from projections.rulesets import RULE_SETS
from tests.harness import Game

THIRD_BLOW = "originator_id = 'character-2-1' AND originator_version = 4"


@pytest.fixture
def six(ana):
    ana.play("hit Ana 1\nhit Ana 2\nhit Ana 3\nhit Ana 4")
    return ana


def reseal(game, old, new):
    """Edits the rows and works the whole chain out again, from docs/stored-format.md alone."""
    entries, digest = [], ""
    for rowid, stream, version, topic, state in game.sql("SELECT rowid, * FROM stored_events ORDER BY rowid"):
        entries += [[]] if stream == "campaign" else []
        covered = state[83:-1] if stream == "campaign" else state
        entries[-1].append(
            (rowid, stream, version, topic.replace(old, new), covered.replace(old.encode(), new.encode()))
        )
    for rows in entries:
        fields = [field if isinstance(field, bytes) else str(field).encode() for row in rows for field in row[1:]]
        digest = hashlib.sha256(digest.encode() + b"".join(b"%d:%s" % (len(f), f) for f in fields)).hexdigest()
        for rowid, stream, _, topic, body in rows:
            state = b'{"hash":"%s","entry":%s}' % (digest.encode(), body) if stream == "campaign" else body
            game.sql("UPDATE stored_events SET topic = ?, state = ? WHERE rowid = ?", topic, state, rowid)


@pytest.mark.parametrize(
    ("edit", "named"),
    [
        (f"UPDATE stored_events SET state = replace(state, ':3}}', ':9}}') WHERE {THIRD_BLOW}", "entry 5"),
        (f"UPDATE stored_events SET state = NULL WHERE {THIRD_BLOW}", "entry 5"),
        (f"UPDATE stored_events SET topic = 'critical.v1' WHERE {THIRD_BLOW}", "entry 5"),
        (f"DELETE FROM stored_events WHERE {THIRD_BLOW}", "entry 5 has lost a row"),
        ("DELETE FROM stored_events WHERE originator_id = 'campaign' AND originator_version = 4", "entry 4 is missing"),
        ("DELETE FROM stored_events WHERE rowid IN (6, 7)", "entry 4 is missing"),
        ("INSERT INTO stored_events VALUES ('character-2-1', 9, 'hit.v1', '{}')", "after entry 6"),
        ("UPDATE stored_events SET state = (SELECT state FROM stored_events AS o"
         " WHERE o.rowid = 16 - stored_events.rowid) WHERE rowid IN (7, 9)", "entry 4"),
    ],
)  # fmt: skip
def test_verify_names_the_first_bad_entry(six, edit, named):
    six.sql(edit)
    assert named in six.refused("verify", code=3)
    assert "damaged" in six.refused("hit Ana 1", code=3)


def test_entries_cut_off_the_end_show_against_a_noted_hash(six):
    noted = six.json("verify")["hash"]
    six("hit Ana 1")
    assert six.json(f"verify --hash {noted[:10].upper()}")["noted_hash_entry"] == 6
    six.sql("DELETE FROM stored_events WHERE rowid > 9")
    assert six.json("verify")["entries"] == 5
    assert "cut off" in six.refused(f"verify --hash {noted}", code=3)


def test_a_rewritten_chain_passes_but_its_outcomes_do_not(six):
    reseal(six, '"bonus":3', '"bonus":9')
    six("verify")
    result = six.attempt("verify --outcomes --json")
    assert (result.code, json.loads(result.out)["different_outcomes"]) == (1, [5, 6])


@pytest.mark.parametrize(
    ("old", "new"),
    [("hit.v1", "hit.v2"), ('"bonus":3', '"luck":3'), ('"format":3', '"format":4'), ('"bloodied"', '"unearthed"')],
)
def test_what_is_not_known_is_from_a_newer_version_and_never_skipped(six, old, new):
    reseal(six, old, new)
    assert "written by a newer release" in six.refused("status", code=3)


def test_export_saves_all_that_comes_before_the_damage(six):
    six.sql(f"DELETE FROM stored_events WHERE {THIRD_BLOW}")
    assert "is saved in" in six.refused("export -o saved.jsonl", code=3)
    copy = Game("copy.db")
    copy("restore saved.jsonl")
    copy("expect Ana vp=17")


def test_a_damaged_campaign_does_not_overwrite_a_whole_backup(six):
    six("export -o backup.jsonl")
    whole = Path("backup.jsonl").read_bytes()
    six.sql(f"DELETE FROM stored_events WHERE {THIRD_BLOW}")
    six.refused("export -o backup.jsonl", code=3)
    assert Path("backup.jsonl").read_bytes() == whole


@pytest.mark.parametrize("spoil", [lambda data: data[: len(data) // 2], lambda data: b"junk" * 999, lambda data: b""])
@pytest.mark.parametrize("line", ["verify", "status", "hit Ana 1"])
def test_a_cut_file_or_junk_is_reported_and_left_alone(six, spoil, line):
    spoilt = spoil(Path(six.location).read_bytes())
    Path(six.location).write_bytes(spoilt)
    assert "campaign" in six.refused(line, code=3)
    assert Path(six.location).read_bytes() == spoilt


def test_a_folder_or_another_programs_database_is_not_a_campaign(game):
    assert "folder" in Game(".").refused("status", code=3)
    game.sql("CREATE TABLE recipes (name)")
    assert "not a campaign" in game.refused("status", code=3)
    assert game.sql("PRAGMA journal_mode") == [("delete",)]


@pytest.fixture
def long(ana):
    ana.play("hit Ana 1\nheal Ana 1 --vp-only\n" * 300 + "hit Ana 5")
    return ana


def rows_read(game, line, monkeypatch):
    read = []
    with monkeypatch.context() as patch:
        patch.setattr(codec, "decode", lambda rows, digest, real=codec.decode: read.extend(rows) or real(rows, digest))
        game(line)
    return len(read)


@pytest.mark.parametrize("line", ["status", "hit Ana 1", "undo 3", "log", "why 600", "amend 601 --amount 2"])
def test_no_command_on_the_present_reads_the_whole_history(long, line, monkeypatch):
    assert rows_read(long, line, monkeypatch) < 600


@pytest.mark.parametrize(
    "spoilt", ["state = zeroblob(length(state))", "state = 'x'", "topic = 'f' || topic", "topic = NULL"]
)
def test_a_damaged_snapshot_is_ignored_and_rebuilt(long, spoilt, monkeypatch):
    long.sql(f"UPDATE snapshots SET {spoilt}")
    long("expect Ana vp=15")
    assert rows_read(long, "status", monkeypatch) == 0


def test_a_snapshot_from_other_code_is_not_used(long, monkeypatch):
    monkeypatch.setattr(snapshots, "code_key", lambda: "another")
    assert rows_read(long, "status", monkeypatch) > 1200


def test_the_key_of_a_snapshot_changes_with_any_file_of_the_rules(tmp_path, monkeypatch):
    rule = tmp_path / "rules" / "deep" / "night.py"
    rule.parent.mkdir(parents=True)
    monkeypatch.setattr("projections.__path__", [str(tmp_path / "rules")])
    keys = set()
    for source in ("HOURS = 8", "HOURS = 6"):
        rule.write_text(source)
        keys.add(snapshots.code_key.__wrapped__())
    assert len(keys) == 2


def test_a_snapshot_that_still_reads_after_an_edit_is_not_believed(long):
    for version, state in long.sql("SELECT originator_version, state FROM snapshots WHERE originator_id = 'snapshot'"):
        assert b"Ana" in state
        long.sql("UPDATE snapshots SET state = ? WHERE originator_version = ?", state.replace(b"Ana", b"Eve"), version)
    assert long.json("status")["characters"][0]["name"] == "Ana"


def test_a_snapshot_of_entries_that_were_cut_off_is_not_used(long):
    long.sql("DELETE FROM stored_events WHERE rowid > 5")
    long.play("hit Ana 0\n" * 650 + "expect Ana vp=19")
    long("expect Ana vp=19")


def test_only_the_newest_four_snapshots_are_kept(ana):
    ana("hit Ana 1")
    for amount in range(25):
        ana(f"amend 3 --amount {amount}")
    assert ana.sql("SELECT count(*) FROM snapshots") == [(4,)]


def test_two_installs_leave_each_others_snapshots_alone(long, monkeypatch):
    with monkeypatch.context() as other_install:
        other_install.setattr(snapshots, "code_key", lambda: "another")
        long("status")
        assert rows_read(long, "status", monkeypatch) == 0
    assert rows_read(long, "status", monkeypatch) < 200


def test_the_version_of_msgspec_does_not_matter_to_a_snapshot(monkeypatch):
    ours = snapshots.code_key()
    monkeypatch.setattr("msgspec.__version__", "0.1")
    assert snapshots.code_key.__wrapped__() == ours


EVERY_KIND_OF_WORD = """init
add Ana --level 3 --con 14 --vp 20 --size small --npc
hit ana 36 --poison --extra 1
act ana
check ana --roll 9
heal ana potion --vp-only
temp ana 3 --only fire
adjust ana vp+=1 --reason why
downtime ana --days 1 --bed ana
house-rule conscious_dc=below-zero
dispute 3 no
"""


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"poison"]', '"vorpal"]'),
        ('"poison"]', '"frantic"]'),
        ('"vp-only"]', '"to-wp"]'),
        ('"role":"npc"', '"role":"cohort"'),
        ('"regimen":"bed"', '"regimen":"temple"'),
        ('"kind":"extra"', '"kind":"bleed"'),
        ('"kind":"dispute"', '"kind":"doubt"'),
        ('"verb":"dispute"', '"verb":"parley"'),
        ('"bedtime":22', '"bedtime":22,"night_limit":"weekly"'),
        ('"bedtime":22', '"bedtime":"dusk"'),
        ('"option":"conscious_dc"', '"option":"night_limit"'),
        ('"value":"below-zero"', '"value":"flat"'),
        ('"check":"conscious"', '"check":"stun"'),
        ('"size":"small"', '"size":"titanic"'),
        ('"source":"potion"', '"source":"elixir"'),
        ('"only":"fire"', '"only":"weapons"'),
        ('["vp","+=",1]', '["hp","+=",1]'),
        ('["vp","+=",1]', '["vp","*=",1]'),
    ],
)
def test_a_word_that_is_not_known_is_refused_as_from_a_newer_release(game, old, new):
    game.play(EVERY_KIND_OF_WORD)
    reseal(game, old, new)
    for line in ("status", "note on", "verify"):
        assert "written by a newer release" in game.refused(line, code=3)
    game("export -o backup.jsonl")
    assert "written by a newer release" in Game("copy.db").refused("restore backup.jsonl --salvage", code=3)


@pytest.mark.parametrize(("more", "played"), [({}, "yes"), ({"before_it_existed": "no"}, "no")])
def test_a_campaign_older_than_an_option_has_the_value_that_it_was_played_under(six, monkeypatch, more, played):
    rules = RULE_SETS["bloodied"]
    monkeypatch.setattr(
        rules, "options", (*rules.options, Option("luck", "yes", "Luck", ("yes", "no", "some"), **more))
    )
    assert six.json("what-if luck=some")["shifts"] == [f"luck: {played} -> some"]
    six("house-rule luck=some")
    assert six.json("undo")["shifts"] == [f"luck: some -> {played}"]
    assert six.json("redo")["shifts"] == [f"luck: {played} -> some"]
    assert Game("new.db").json("init") and Game("new.db").json("status")["options"]["luck"] == "yes"


def test_a_snapshot_that_is_one_entry_behind_does_not_make_every_blow_store_another(ana):
    ana.play("hit Ana 0\n" * 100 + "note past the snapshot")
    before = ana.sql("SELECT topic FROM snapshots")
    for _ in range(3):
        ana("hit Ana 1")
    assert ana.sql("SELECT topic FROM snapshots") == before != []
