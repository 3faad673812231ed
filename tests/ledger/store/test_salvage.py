"""What is sound in a damaged backup or campaign can be kept, and a backup is not lost to a later one."""

import io
import os
import shutil
import stat
from pathlib import Path

import pytest

import ledger as w
from tests.harness import Game


@pytest.fixture
def backup(ana):
    ana.play("hit ana 1\nhit ana 2\nhit ana 3\nhit ana 4")
    ana("export -o b.jsonl")
    return Path("b.jsonl")


@pytest.mark.parametrize(
    ("spoil", "kept", "lines_left", "expected"),
    [
        (lambda data: data[: data.index(b'"bonus":3')], 4, 1, 6),
        (lambda data: data[: data.rindex(b'{"type":"end"')], 6, 0, 6),
        (lambda data: data.replace(b'"bonus":2', b'"bonus":9'), 3, 4, 6),
        (lambda data: data[: data.index(b'"bonus":4')] + bytes(4096), 5, 1, 6),
        (lambda data: data + b"\xff\xfe junk\nmore", 6, 2, 6),
    ],
)
def test_salvage_keeps_every_whole_entry_and_says_what_it_left(backup, spoil, kept, lines_left, expected):
    backup.write_bytes(spoil(backup.read_bytes()))
    copy = Game("copy.db")
    assert "--salvage" in copy.refused("restore b.jsonl")
    assert f"Would restore {kept} entries" in copy("restore b.jsonl --salvage --dry-run")
    left = copy.json("restore b.jsonl --salvage")["salvaged"]
    assert (left["kept"], left["lines_left"], left["entries_expected"]) == (kept, lines_left, expected)
    assert copy.json("status") == Game().json(f"status --at {kept}")


def test_a_backup_cut_at_any_byte_gives_the_entries_before_the_cut(backup):
    data = backup.read_bytes()
    for cut in range(data.index(b"\n", 50) + 1, len(data) - 1, 211):
        with w.Campaign.restore(f"{cut}.db", io.BytesIO(data[:cut]), salvage=True) as campaign:
            assert campaign.verify().entries == campaign.salvaged.kept == data[: cut + 1].count(b"\n") - 1


def test_salvage_of_a_whole_backup_leaves_nothing_and_of_no_entry_makes_nothing(backup):
    assert Game("whole.db").json("restore b.jsonl --salvage")["salvaged"] is None
    backup.write_bytes(backup.read_bytes()[:90])
    assert "--salvage" not in Game("copy.db").refused("restore b.jsonl --salvage")
    assert "a campaign itself" in Game("copy.db").refused("restore whole.db --salvage")


@pytest.fixture
def long(ana):
    """Its notes are of every length, so that some rows go on in other pages."""
    ana.play("".join(f"hit ana 0 --note {'x' * (1 + number * 97 % 9000)}\n" for number in range(150)))
    return ana


@pytest.mark.parametrize(
    ("spoil", "at_least"),
    [
        (lambda data: data[: len(data) // 2], 60),
        (lambda data: data[: len(data) // 2 + 1000], 60),
        (lambda data: bytes(4096) + data[4096:], 152),
        (lambda data: data[:4096] + b"\xff" * 4096 + data[8192:], 152),
        (lambda data: data[:409_600] + bytes(40_960) + data[450_560:], 30),
    ],
    ids=["cut at a page", "cut within one", "no first page", "no root", "a hole"],
)
def test_the_sound_entries_of_a_file_that_sqlite_cannot_read_are_exported(long, spoil, at_least):
    whole = long("export").splitlines()
    spoilt = spoil(Path("campaign.db").read_bytes())
    Path("campaign.db").write_bytes(spoilt)
    assert "wounds export -o" in long.attempt("verify").err
    error = long.attempt("export -o saved.jsonl")
    saved = Path("saved.jsonl").read_text("utf-8").splitlines()[:-1]
    assert (error.code, f"entries 1 to {len(saved) - 1}, is saved" in error.err) == (3, True)
    assert len(saved) - 1 >= at_least
    assert (saved[1:], Path("campaign.db").read_bytes()) == (whole[1 : len(saved)], spoilt)
    Game("rescued.db")("restore saved.jsonl")


def test_a_file_with_no_sound_entry_makes_no_backup(ana):
    Path("campaign.db").write_bytes(os.urandom(20_000))
    assert "No entry in it is sound" in ana.refused("export -o saved.jsonl", code=3)
    assert not Path("saved.jsonl").exists()


@pytest.mark.parametrize(
    "resave",
    [
        lambda data: data,
        lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n\r\n"),
        lambda data: data[:1500],
        lambda data: b"",
    ],
    ids=["whole", "crlf", "cut", "empty"],
)
def test_a_backup_is_replaced_by_one_that_extends_it_and_keeps_its_permissions(ana, backup, resave):
    backup.write_bytes(resave(backup.read_bytes()))
    backup.chmod(0o600)
    ana("undo")
    ana("export -o b.jsonl")
    assert (backup.read_text("utf-8"), stat.S_IMODE(backup.stat().st_mode)) == (ana("export"), 0o600)


@pytest.mark.parametrize(
    ("old", "why"),
    [
        ("another", "of another campaign"),
        ("longer", "from entry 3 on"),
        ("forked", "from entry 3 on"),
        ("notes", "not a"),
    ],
)
def test_anything_else_is_replaced_only_by_force(ana, old, why):
    other = Game("other.db")
    if old == "another":
        other("init")
    else:
        shutil.copy("campaign.db", "other.db")
        other("hit ana 1")
    other("export -o b.jsonl")
    if old == "forked":
        ana.play("hit ana 1\nhit ana 1")
    if old == "notes":
        Path("b.jsonl").write_text("The duke did it.")
    before = Path("b.jsonl").read_bytes()
    error = ana.refused("export -o b.jsonl")
    assert (why in error, "--force" in error, Path("b.jsonl").read_bytes()) == (True, True, before)
    assert not list(Path().glob(".wounds*"))
    ana("export -o b.jsonl --force")
    assert Path("b.jsonl").read_text("utf-8") == ana("export")


@pytest.mark.parametrize("line", ["export --format csv -o", "replay --from 1 --html"])
def test_a_table_or_a_page_replaces_its_own_kind_but_not_a_backup(ana, backup, line):
    ana(f"{line} own")
    ana(f"{line} own")
    assert "is a backup" in ana.refused(f"{line} b.jsonl")


def test_force_never_replaces_a_campaign(ana):
    assert "is a campaign" in ana.refused("export -o campaign.db --force")


@pytest.mark.parametrize("head", [b"", b"garbage\n", b'{"type":"wounds-exp\n'])
def test_salvage_does_without_the_first_line(backup, head):
    backup.write_bytes(head + backup.read_bytes().partition(b"\n")[2])
    Game("copy.db").refused("restore b.jsonl")
    Game("copy.db")("restore b.jsonl --salvage")
    assert Game("copy.db").json("verify") == Game().json("verify")


def test_a_file_that_lacks_its_last_bytes_takes_no_more_entries(ana):
    os.truncate("campaign.db", os.path.getsize("campaign.db") - 3)
    assert "Do not play on in it" in ana.refused("note more", 3)


def test_not_even_force_overwrites_a_campaign_that_has_lost_its_start(ana):
    damaged = bytes(100) + Path("campaign.db").read_bytes()[100:]
    Path("other.db").write_bytes(damaged)
    assert "is a campaign" in ana.refused("export -o other.db --force")
    assert "keeps for itself" in ana.refused("export -o campaign.db-journal --force")
    assert Path("other.db").read_bytes() == damaged


def test_the_way_out_of_damage_names_the_damaged_campaign(ana):
    shutil.copy("campaign.db", "other.db")
    Game("other.db").sql("UPDATE stored_events SET topic = 'x' WHERE rowid = 3")
    assert "wounds -c other.db export -o saved.jsonl" in Game("other.db").refused("status", 3)
