"""Fills each `console` block of the manual with what its commands really print.

A page is played from top to bottom in a folder of its own. `$ cat FILE` makes that file from the lines after it."""

import os
import re
import shutil
import tempfile
from contextlib import chdir
from pathlib import Path
from unittest.mock import patch

from tests.harness import ROOT, Game

_SETTINGS = {"WOUNDS_SEED": "1", "WOUNDS_AUTHOR": "GM", "COLUMNS": "100", "WOUNDS_BESTIARY": "bestiary.db"}
_DIFFERS_EACH_TIME = re.compile(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d UTC|\b[0-9a-f]{64}\b")


def _step(found):
    command, written = found[1], found[2]
    program, _, rest = command.partition(" ")
    if program == "cat":
        Path(rest).write_text(written, "utf-8")
        return found[0]
    line, _, last = rest.partition(" | tail -")
    result = Game().attempt(line)
    printed = (result.out + result.err).splitlines(keepends=True)
    shown = "".join(printed[-int(last) :] if last else printed)
    is_current = _DIFFERS_EACH_TIME.sub("", shown) == _DIFFERS_EACH_TIME.sub("", written)
    return f"$ {command}\n{written if is_current else shown}"


def _block(found):
    steps = re.sub(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", _step, found[1])
    return f"```console\n{steps}```"


def played(page):
    with tempfile.TemporaryDirectory() as folder, chdir(folder), patch.dict(os.environ, _SETTINGS):
        shutil.copytree(ROOT / "campaigns", "campaigns")
        return re.sub(r"(?s)```console\n(.*?)```", _block, page)
