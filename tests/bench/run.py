"""`make bench`: whole processes, timed side by side. Prints the table of docs/speed.md."""

import argparse
import compileall
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import pexpect

import ledger as w
from tests.bench import campaigns
from tests.bench.fights import simulation
from tests.bench.pages import pages
from tests.bench.past import FIRST_SHEET, far_past, growth, whole_history
from tests.bench.timing import (
    LARGE,
    SMALL,
    against,
    against_the_floor,
    row,
    side_by_side,
    stopwatch,
    timed,
    wounds,
)
from tests.harness import ROOT, RULE_SETS, WOUNDS


def present(rounds):
    lines = ["hit Ana 1", "undo", "status", "log", f"why {LARGE - 1}", "replay"]
    against_the_floor({f"`{line}`": wounds(f"{LARGE}.db", line) for line in lines}, rounds)


def bestiary(rounds, files):
    """`files` are stat blocks to use in place of made-up ones."""
    Path("beasts.txt").write_text(campaigns.stat_blocks(1844))
    timed([WOUNDS, "bestiary", "add", "--skip-bad", *map(str, files or ["beasts.txt"])])
    campaigns.build("spawn.db", 60)
    first = w.Bestiary().list("troll").creatures[0].name
    spawn = [*wounds("spawn.db", "spawn --as Copy"), first]
    against_the_floor({f"`spawn` from a bestiary of {len(w.Bestiary().list().creatures):,}": spawn}, rounds)


def rule_sets(rounds):
    """The same play under each. A hero's first sheet is amended, which changes all that follows."""
    for name in RULE_SETS:
        campaigns.build(f"{name}.db", SMALL, name)
    refolds = {name: wounds(f"{name}.db", f"amend 2 --dry-run {FIRST_SHEET}") for name in RULE_SETS}
    found = side_by_side(refolds, rounds)
    slowest = max(found, key=found.get)
    row(
        f"Refolding 10,000 under the slowest rule set, `{slowest}`",
        found[slowest][0],
        "`bloodied`",
        found["bloodied"][0],
    )


@contextmanager
def shell(campaign):
    """Gives a function that types a blow, and returns when its answer shows."""
    environment = {**os.environ, "PROMPT_TOOLKIT_NO_CPR": "1", "TERM": "xterm", "XDG_STATE_HOME": os.getcwd()}
    with pexpect.spawn(WOUNDS, ["-c", campaign, "shell"], env=environment) as prompt:
        prompt.delaybeforesend = None

        def blow():
            prompt.expect_exact(" >")
            prompt.send("hit Ana 0")
            time.sleep(0.1)
            return stopwatch(lambda: (prompt.send("\r"), prompt.expect_exact("no change")))

        yield blow


def with_effects():
    """The disease is never cured and never kills, so it owes a save on each of the 365 days."""
    campaigns.build("effects.db", 60)
    lines = ["effect Ana ague --kind disease --onset 1d --every 1d --save fort:40 --damage 1d2:cha"]
    lines += [f"effect party boon{number} --bonus fort+1 --for {40 * number}d" for number in range(1, 11)]
    for line in lines:
        timed(wounds("effects.db", line))
    timed(wounds("effects.db", "check Ana --total 1"))
    commands = {"year": "downtime --days 365 --dry-run", "hit": "hit Ana 0"}
    return {name: wounds("effects.db", line) for name, line in commands.items()}


def with_actions():
    shutil.copy(f"{SMALL}.db", "actions.db")
    with w.Campaign.open("actions.db") as campaign:
        campaign.record(w.Add("Ogre", 9, con=20, vp=100_000, ac=12, role="npc"))
        campaign.record(w.Action("Ana", "sword", attack="+14/+9/+4", damage="1d8+4:slashing", crit="19-20"))
    return {"do": wounds("actions.db", "do Ana sword Ogre"), "hit": wounds("actions.db", "hit Ogre 1d8+4 --by Ana")}


def other_ways_in(rounds):
    campaigns.build("new.db", 60)
    with shell("new.db") as blow:
        pairs = [(blow(), timed(wounds(f"{SMALL}.db", "hit Ana 0"))[0]) for _ in range(rounds)]
    row("A blow in `shell`", median(a for a, _ in pairs), "a `hit`", median(b for _, b in pairs))
    timed(wounds("new.db", "hit party 8"))
    ages, week = (wounds("new.db", f"downtime --days {days} --dry-run") for days in (365_250, 7))
    against("one week", week, {"1,000 years of `downtime`": ages}, rounds)
    ill, armed = with_effects(), with_actions()
    against("a `hit`", ill["hit"], {"A year of `downtime` with a disease and ten effects": ill["year"]}, rounds)
    against("a `hit`", armed["hit"], {"A `do` of three attacks": armed["do"]}, rounds)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=25)
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the campaigns between runs")
    parser.add_argument(
        "--blocks", type=lambda name: Path(name).resolve(), nargs="+", help="stat blocks for the bestiary"
    )
    parser.add_argument(
        "--million", action="store_true", help="also at 1,000,000 entries, which takes half an hour to build"
    )
    options = parser.parse_args()
    if not shutil.which("hledger"):
        sys.exit("The benchmark compares with hledger. Install it: apt-get install hledger")
    os.environ.update(WOUNDS_SEED="1", WOUNDS_BESTIARY="bestiary.db")
    # As `pip install` does, and an editable install does not.
    for package in ("ledger", "projections"):
        compileall.compile_dir(ROOT / package, quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        sizes = (SMALL, LARGE, 1_000_000) if options.million else (SMALL, LARGE)
        for size in sizes:
            built = (options.keep or Path()) / f"built-{size}.db"
            if not built.exists():
                campaigns.build(built, size)
            timed(wounds(shutil.copy(built, f"{size}.db"), "status"))
        hledger = subprocess.run(["hledger", "--version"], capture_output=True, text=True, check=True).stdout.split(
            ","
        )[0]
        print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}, {hledger}")
        print("| What | Time | Against | Ratio | Peak |", "|---|---|---|---|---|", sep="\n")
        some, few = max(1, options.rounds // 3), max(1, options.rounds // 8)
        present(options.rounds)
        for size in sizes[1:]:
            far_past(size, some)
            whole_history(size, few if size == LARGE else 1)
        simulation(few)
        other_ways_in(options.rounds)
        pages(options.rounds)
        bestiary(options.rounds, options.blocks)
        rule_sets(few)
        growth()


if __name__ == "__main__":
    main()
