"""Drives the product in the user's own syntax."""

import io
import json
import os
import sqlite3
import subprocess
import sys
from collections.abc import Callable
from contextlib import closing, contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from ledger.cli.main import run
from ledger.text.typed import lines

ROOT = Path(__file__).parents[1]
WOUNDS = str(Path(sys.executable).with_name("wounds"))
LEFT_OPEN = ROOT / "tests/released/format-1/left-open"  # 12 entries, 10 of them only in its -wal
RULE_SETS = ["bloodied", "dying-points", "dragon-heresy", "ultimate-combat", "unearthed", "hit-points"]


def needs(found, name):
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return found


class Result(NamedTuple):
    code: int
    out: str
    err: str


class Served(NamedTuple):
    process: subprocess.Popen
    post: Callable
    fetch: Callable


def python(program, *arguments, **more):
    done = subprocess.run([sys.executable, "-c", program, *map(str, arguments)], capture_output=True, text=True, **more)
    return Result(done.returncode, done.stdout, done.stderr)


class Game:
    def __init__(self, location="campaign.db"):
        self.location = str(location)

    def attempt(self, line):
        out, err = io.TextIOWrapper(io.BytesIO(), "utf-8", newline=""), io.StringIO()
        with redirect_stdout(out), redirect_stderr(err):
            code = run(["-c", self.location, *(lines.split(line) if isinstance(line, str) else line)])
        out.flush()
        return Result(code, out.buffer.getvalue().decode(), err.getvalue())

    def __call__(self, line):
        result = self.attempt(line)
        assert result.code == 0, result.err
        return result.out

    def play(self, script):
        """`expect` lines and lines that start with ! are its assertions."""
        Path("play.txt").write_text(script, "utf-8")
        return self("run play.txt")

    def json(self, line):
        verb, *words = lines.split(line)
        at = words.index("--") if "--" in words else len(words)
        return json.loads(self([verb, *words[:at], "--json", *words[at:]]))

    def refused(self, line, code=1):
        """The error, having checked that nothing was written."""
        before = self.attempt("status --json")
        result = self.attempt(line)
        assert (result.code, result.out) == (code, ""), result
        assert self.attempt("status --json") == before
        return result.err

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.location)) as connection, connection:
            return connection.execute(statement, values).fetchall()

    def start(self, *words, **more):
        """As a real process."""
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        return subprocess.Popen([WOUNDS, "-c", self.location, *words], **{**streams, **more})

    @contextmanager
    def serving(self):
        """Gives the process, a function that posts a line to it, and one that fetches a page."""
        with self.start("serve", "--port", "0", "--json") as server:
            links = json.loads(server.stdout.readline())

            def fetch(route, form=None, **headers):
                url = Request(links["players"].removesuffix("/players") + route, headers=headers)
                try:
                    with build_opener(ProxyHandler({})).open(url, form, timeout=60) as response:
                        return response.read().decode()
                except HTTPError as refusal:
                    with refusal:
                        return refusal.read().decode()

            def post(line):
                return json.loads(fetch("/command", urlencode({"key": links["key"], "line": line}).encode()))

            try:
                yield Served(server, post, fetch)
            finally:
                server.kill()

    def process(self, *words, **more):
        with self.start(*words, **more) as process:
            out, err = process.communicate(timeout=60)
        return Result(process.returncode, out, err)
