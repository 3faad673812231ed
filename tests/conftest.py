import os
import shutil
import signal
import socket
import subprocess
import tempfile
import uuid
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.harness import Game, needs

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# Under nohup, or in the background, these are ignored. The programs that the tests signal would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGHUP, signal.SIG_DFL)


@pytest.fixture(autouse=True)
def _alone(tmp_path, monkeypatch):
    """Each test has its own folder, dice and width."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("WOUNDS_CAMPAIGN", raising=False)
    fixed = {"WOUNDS_SEED": "1", "WOUNDS_AUTHOR": "GM", "COLUMNS": "200", "XDG_STATE_HOME": str(tmp_path / "state")}
    fixed["WOUNDS_BESTIARY"] = str(tmp_path / "data" / "bestiary.db")
    for name, value in fixed.items():
        monkeypatch.setenv(name, value)


@pytest.fixture
def game():
    return Game()


@pytest.fixture
def ana(game):
    """A campaign of two entries, with Ana at 20 VP and 14 WP."""
    game.play("init\nadd Ana --level 3 --con 14 --vp 20")
    return game


@pytest.fixture(scope="session")
def postgres():
    """The URL of a throwaway server on loopback. The user `locked` needs a password."""
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    programs = Path(needs(found, "PostgreSQL")).parent
    # The server refuses to run as root.
    user = {"user": "postgres"} if os.geteuid() == 0 else {}
    with tempfile.TemporaryDirectory() as folder, socket.socket() as spare:
        spare.bind(("127.0.0.1", 0))
        port = spare.getsockname()[1]
        spare.close()
        if user:
            shutil.chown(folder, "postgres")

        def run(program, *arguments):
            command = [programs / program, "-D", f"{folder}/data", *arguments]
            subprocess.run(command, check=True, cwd=folder, stdout=subprocess.DEVNULL, **user)

        run("initdb", "-U", "gm", "-A", "trust", "--no-sync", "-E", "UTF8", "--locale=C")
        Path(folder, "data/pg_hba.conf").write_text("host all locked all scram-sha-256\nhost all all all trust\n")
        run("pg_ctl", "-w", "-l", f"{folder}/log", "-o", f"-h 127.0.0.1 -p {port} -k {folder} -F", "start")
        yield f"postgresql://gm@127.0.0.1:{port}/postgres"
        run("pg_ctl", "-m", "immediate", "stop")


@pytest.fixture(params=["sqlite", "postgres"])
def anywhere(request):
    """A game with no campaign yet, on each kind of store."""
    if request.param == "sqlite":
        return Game()
    return Game(f"{request.getfixturevalue('postgres')}?campaign=c{uuid.uuid4().hex}")
