"""Sticks, read-only folders, full disks, newer Pythons, and what can be tried of Windows and macOS from anywhere."""

import ctypes
import errno
import os
import resource
import shutil
import signal
import sqlite3
import stat
import sys
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest

import ledger as w
from ledger.text.typed import lines
from tests.harness import LEFT_OPEN, ROOT, Game

PR_CAPBSET_DROP, CAP_DAC_OVERRIDE = 24, 1


def unprivileged(path, *words):
    """Root may write to anything, so the process gives that up."""

    def obey_permissions():
        if os.geteuid() == 0:
            ctypes.CDLL(None).prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE, 0, 0, 0)

    return Game(path).process(*words, preexec_fn=obey_permissions)


@pytest.fixture
def folder():
    Path("games").mkdir()
    return Path("games").absolute()


@pytest.fixture(params=["this release's", "closed by 1.0.0", "left open by 1.0.0"])
def stored(request, folder):
    """A campaign in that folder, and its number of entries."""
    path, entries = folder / "campaign.db", 12
    if request.param == "this release's":
        Game(path).play("init\nadd Ana --level 3 --con 14 --vp 20" + "\nhit ana 1" * 10)
    elif request.param == "closed by 1.0.0":
        shutil.copy(ROOT / "tests/released/format-1/bloodied.db", path)
        entries = 55
    else:
        shutil.copytree(LEFT_OPEN, folder, dirs_exist_ok=True)
    return path, entries


@pytest.mark.parametrize("read_only", ["folder", "file"])
def test_what_is_read_only_can_be_read_and_backed_up_and_is_written_once_that_is_allowed(stored, read_only):
    path, entries = stored
    locked, files = path.parent if read_only == "folder" else path, sorted(path.parent.iterdir())
    locked.chmod(0o555)
    assert f"entry {entries}" in unprivileged(path, "status").out
    assert f'"entries":{entries}' in unprivileged(path, "export").out.splitlines()[-1]
    refused = unprivileged(path, "hit", "ana", "1")
    assert (refused.code, "is read-only" in refused.err, sorted(path.parent.iterdir())) == (3, True, files)
    locked.chmod(0o755)
    assert f"#{entries + 1}" in unprivileged(path, "hit", "ana", "1").out


def test_read_only_files_that_release_1_0_0_left_do_not_block_a_write(folder):
    path = Path(shutil.copy(ROOT / "tests/released/format-1/bloodied.db", folder))
    for suffix, size in (("-shm", 32768), ("-wal", 0)):
        Path(f"{path}{suffix}").write_bytes(bytes(size))
        Path(f"{path}{suffix}").chmod(0o444)
    assert (unprivileged(path, "hit", "ana", "1").code, list(folder.glob("bloodied.db*"))) == (0, [path])


def test_on_a_full_disk_it_can_be_read_and_backed_up(stored):
    def no_file_can_grow():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

    game, entries = Game(stored[0]), stored[1]
    status, backup, blow = (
        game.process(*words, preexec_fn=no_file_can_grow) for words in (["status"], ["export"], ["hit", "ana", "1"])
    )
    assert (status.code, backup.code, len(backup.out.splitlines())) == (0, 0, entries + 2)
    assert (blow.code, "disk is full" in blow.err, "not known" in blow.err) == (3, True, False)
    assert game.json("verify")["entries"] == entries


@pytest.mark.parametrize("platform", ["a stick", "Android"])
def test_a_campaign_is_made_where_there_are_no_hard_links(game, monkeypatch, platform):
    def link(*_):
        raise OSError(errno.EPERM, "Operation not permitted")

    if platform == "Android":
        monkeypatch.delattr(os, "link")
    else:
        monkeypatch.setattr(os, "link", link)
    game("init")
    assert [path.name for path in Path().iterdir()] == ["campaign.db"]
    with pytest.raises(w.Refusal, match="already exists"), w.Campaign.founding("raced.db"):
        Path("raced.db").write_text("someone else's")
    assert Path("raced.db").read_text() == "someone else's"


@pytest.mark.parametrize(("line", "made"), [("-c new.db init", "new.db"), ("export -o b.jsonl", "b.jsonl")])
def test_the_folder_is_synced_once_a_new_file_has_its_name(ana, monkeypatch, line, made):
    synced = []
    monkeypatch.setattr(
        os, "fsync", lambda at: synced.append((stat.S_ISDIR(os.fstat(at).st_mode), os.path.exists(made)))
    )
    ana(line)
    assert synced[-1] == (True, True)


def test_a_commit_is_synced_through_the_drives_cache_with_its_folder(ana):
    with w.Campaign.open(ana.location) as campaign, campaign.transaction():
        settings = [campaign._store.query(f"PRAGMA {name}")[0][0] for name in ("synchronous", "fullfsync")]
    assert settings == [3, 1]


def test_sqlite_is_given_its_timeout_by_name_as_python_3_15_demands(game, monkeypatch):
    monkeypatch.setattr(sqlite3, "connect", lambda database, real=sqlite3.connect, **named: real(database, **named))
    game("init")
    assert game.json("status")["entry"] == 1


def test_the_server_of_a_unc_path_is_not_made_the_host_of_the_uri(ana):
    from ledger.store.sqlite.files import uri

    assert uri(PureWindowsPath(r"\\nas\games\my #1.db")) == "file:////nas/games/my%20%231.db"
    assert uri(PureWindowsPath(r"D:\games\c.db")) == "file:///D:/games/c.db"
    # With this machine's first folder as the server, SQLite can open it here.
    as_unc = PureWindowsPath("\\" + str(Path(ana.location).absolute()).replace("/", "\\"))
    with closing(sqlite3.connect(f"{uri(as_unc)}?mode=ro", uri=True)) as connection:
        assert connection.execute("SELECT count(*) FROM stored_events").fetchall() == [(3,)]


@pytest.mark.parametrize("name", ["what?mode=memory#.db", "100%25.db", "é ü.db"])
def test_a_files_name_is_never_read_as_part_of_the_uri(name):
    Game(name)("init")
    assert [path.name for path in Path().iterdir()] == [name]


@pytest.mark.parametrize(
    ("typed", "word"),
    [
        *((path, path) for path in (r"D:\backups\x.jsonl", r"backups\x.jsonl", r"..\x\$old", r"\\nas\games\x.jsonl")),
        (r'"\\nas\my games\x.jsonl"', r"\\nas\my games\x.jsonl"),
        (r'"D:\my games\x.jsonl"', r"D:\my games\x.jsonl"),
        (r"--output=\\nas\games\x", r"--output=\\nas\games\x"),
        (r"D:\\backups\\x.jsonl", r"D:\backups\x.jsonl"),
    ],
)
def test_a_windows_path_keeps_its_backslashes(typed, word):
    assert lines.split(f"export {typed} --force") == ["export", word, "--force"]


def test_hints_and_examples_use_the_quotes_that_cmd_exe_knows(ana):
    ana.play("add 'Old Tom' --level 1 --con 10 --vp 0\nhit old 99")
    assert 'wounds revive "Old Tom"' in ana.refused("hit old 1")
    examples = [line for line in (ROOT / "docs/commands.md").read_text("utf-8").splitlines() if "  wounds " in line]
    assert [line for line in examples if " '" in line] == []


def test_a_terminal_with_no_size_such_as_nul_is_not_a_terminal(ana, monkeypatch):
    with open(os.devnull, "w") as nul:
        nul.isatty = lambda: True
        monkeypatch.setattr(sys, "__stdout__", nul)
        monkeypatch.delenv("COLUMNS")
        assert "VP 20 -> 19" in ana("hit ana 1")
