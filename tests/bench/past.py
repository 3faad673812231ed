"""Commands on the far past and on the whole history, and costs that must grow in line with their job."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import ledger as w
from tests.bench import campaigns
from tests.bench.timing import LARGE, against, against_the_floor, timed, wounds

FIRST_SHEET = "-- add Ana --level 8 --con 18 --vp 90 --ac 18"


def far_past(size, rounds):
    name = f"{size}.db"
    with w.Campaign.open(name) as campaign:
        [middle] = campaign.log(last=1, kind="hit", before=size // 2)
        # The first search gathers the words of every chapter.
        campaign.log(search="nothing at all")
    commands = {
        "`why` of an entry in the middle": wounds(name, f"why {middle.entry}"),
        "`log` of a foe retired long ago": [*wounds(name, "log"), "Orc 7"],
        "`replay` of an old combat": wounds(name, "replay --combat 5"),
        "`status --on` a date in the middle": [*wounds(name, "status --on"), middle.clock.text],
    }
    if size == LARGE:
        commands["`log --search` for an early name"] = [*wounds(name, "log --search"), "Orc 7 and Orc 8"]
        commands["Amending the first blow, which soon heals"] = wounds(name, "amend 11 --amount 1 --dry-run")
    against_the_floor(_at(size, commands), rounds)


def _at(size, commands):
    return commands if size == LARGE else {f"{what}, at {size:,}": command for what, command in commands.items()}


def whole_history(size, rounds):
    def amend_the_first_sheet():
        return wounds(shutil.copy(f"{size}.db", "amended.db"), f"amend 2 {FIRST_SHEET}")

    def after_an_upgrade():
        with closing(sqlite3.connect(shutil.copy(f"{size}.db", "upgraded.db"))) as connection, connection:
            connection.execute("DELETE FROM snapshots")
        return wounds("upgraded.db", "status")

    def restore():
        Path("copy.db").unlink(missing_ok=True)
        return wounds("copy.db", "restore all.jsonl")

    campaigns.journal("hledger.journal", size)
    commands = {f"`{line}`": wounds(f"{size}.db", line) for line in ("verify", "verify --outcomes")}
    commands["Amending a hero's first sheet"] = amend_the_first_sheet
    if size == LARGE:
        commands["The first command after an upgrade"] = after_an_upgrade
        commands |= {"`export`": wounds(f"{size}.db", "export -o all.jsonl"), "`restore`": restore}
    against("hledger", ["hledger", "-f", "hledger.journal", "balance"], _at(size, commands), rounds)


def _fighters(count):
    return [f"add Rat --count {count} --level 1 --con 10 --vp 5 --npc", "combat start", *["next"] * count], "replay"


def _corrections(count):
    amendments = [f"amend {3 + number % 500} --amount 0" for number in range(count)]
    return ["add Ana --level 1 --con 10 --vp 5", *["hit Ana 0"] * 500, *amendments], "verify --outcomes"


def _ticking(count):
    effects = [f"effect npcs burn{number} --damage 1d4 --every 6s --times 1000" for number in range(4)]
    return [f"add Rat --count {count // 4} --level 1 --con 10 --vp 99999 --npc", *effects], "wait 1h"


def growth():
    jobs = {
        "`replay` of a round of {:,} fighters": (_fighters, 100),
        "`verify --outcomes` with {:,} corrections": (_corrections, 100),
        "`wait 1h` with {:,} ticking effects": (_ticking, 20),
    }
    for what, (job, small) in jobs.items():
        commands = []
        for count in (small, 10 * small):
            name, (script, line) = f"{job.__name__}-{count}.db", job(count)
            Path("job.txt").write_text("\n".join(["init", *script]))
            timed(wounds(name, "run job.txt --quiet"))
            commands.append(wounds(name, line))
        against(f"with {small}", commands[0], {what.format(10 * small): commands[1]}, 1)
    against_the_floor({"`status` after that wait": wounds(name, "status")}, 3)
