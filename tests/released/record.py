"""Plays scripts under a release, and keeps each campaign with that release's answers.

Install the release in an environment of its own, and run this with that environment's Python:

    OLD/bin/python tests/released/record.py tests/released/format-1/every-entry/NAME.txt

Lines that begin with `# then:` are corrections. They are made to a copy, whose answers are kept too.
It refuses to replace a campaign that is already kept."""

import gzip
import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import answers

import ledger

WOUNDS = Path(sys.executable).with_name("wounds")


def record(script):
    stored, seen_then = script.with_suffix(".db"), []
    for line in script.read_text("utf-8").splitlines():
        if words := shlex.split(line, comments=True):
            command = [WOUNDS, "-c", stored.name, *words]
            subprocess.run(command, cwd=script.parent, check=True, stdout=subprocess.DEVNULL)
            with ledger.Campaign.open(stored) as campaign:
                seen_then.append(answers.facts(campaign.status()))
    with ledger.Campaign.open(stored) as campaign:
        lines = [answers.at_entry(campaign, number) for number in range(1, campaign.newest + 1)]
        assert [line["status"] for line in lines] == seen_then
        lines.append(answers.at_the_end(campaign))
    keep(lines, script.with_suffix(".jsonl.gz"))
    if corrections := answers.corrections_in(script):
        with tempfile.TemporaryDirectory() as folder:
            copy = shutil.copy(stored, folder)
            for line in corrections:
                subprocess.run([WOUNDS, "-c", copy, *shlex.split(line)], check=True, stdout=subprocess.DEVNULL)
            with ledger.Campaign.open(copy) as campaign:
                keep(answers.as_corrected(campaign, len(seen_then)), script.with_suffix(".corrected.jsonl.gz"))


def keep(lines, path):
    text = "".join(json.dumps(line) + "\n" for line in lines)
    path.write_bytes(gzip.compress(text.encode(), mtime=0))


if __name__ == "__main__":
    os.environ.update(WOUNDS_SEED="1", WOUNDS_AUTHOR="GM")
    for name in sys.argv[1:]:
        record(Path(name))
