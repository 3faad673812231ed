"""Commands on the far past and on the whole history, and costs that must grow in line with their job."""

import shutil
from pathlib import Path

import ledger as w
from tests.bench import campaigns
from tests.bench.timing import FLOOR, side_by_side, table, timed, wounds


def far_past(size, rounds, slow_rounds):
    name = f"{size}.db"
    with w.Campaign.open(name) as campaign:
        [middle] = campaign.log(last=1, kind="hit", before=size // 2)
    # Lest one run find it done already, the amendments are dry runs: all but storing one entry and its checkpoints.
    near = {
        "`why` of an entry in the middle": wounds(name, f"why {middle.entry}"),
        "`log` of a foe retired long ago": [*wounds(name, "log"), "Orc 7"],
        "`replay` of an old combat": wounds(name, "replay --combat 5"),
        "`status --on` a date in the middle": [*wounds(name, "status --on"), middle.clock.text],
        "`log --search` for an early name": [*wounds(name, "log --search"), "Orc 7 and Orc 8"],
        "`recap` of an old session": wounds(name, "recap --session 5"),
        "`audit`": wounds(name, "audit"),
        "`amend 11 --amount 1`, which soon heals": wounds(name, "amend 11 --amount 1 --dry-run"),
    }
    found = side_by_side({"The floor": FLOOR, **near}, rounds)
    floor = found["The floor"][0]
    rows = [[what, f"{s * 1000:.0f} ms", f"{s / floor:.2f}", f"{peak:.0f} MB"] for what, (s, peak) in found.items()]
    table([f"The far past at {size:,} entries", "Time", "Times the floor", "Peak"], rows)
    _whole_history(size, slow_rounds)


def _whole_history(size, rounds):
    def amend_the_first_sheet():
        return wounds(shutil.copy(f"{size}.db", "amended.db"), "amend 2 -- add Ana --level 8 --con 18 --vp 90 --ac 18")

    def restore():
        Path("copy.db").unlink(missing_ok=True)
        return wounds("copy.db", "restore all.jsonl")

    campaigns.journal("hledger.journal", size)
    commands = {
        "`hledger balance`": ["hledger", "-f", "hledger.journal", "balance"],
        "Amending a hero's first sheet": amend_the_first_sheet,
        "`verify --outcomes`": wounds(f"{size}.db", "verify --outcomes"),
    }
    if size == 100_000:
        commands |= {f"`{line}`": wounds(f"{size}.db", line) for line in ("verify", "export -o all.jsonl")}
        commands["`restore`"] = restore
    found = side_by_side(commands, rounds)
    hledger = found["`hledger balance`"]
    rows = [
        [what, f"{seconds:.2f} s", f"{seconds / hledger[0]:.2f}", f"{peak:.0f} MB", f"{peak / hledger[1]:.2f}"]
        for what, (seconds, peak) in found.items()
    ]
    table([f"The whole history at {size:,} entries", "Time", "Times hledger", "Peak", "Times hledger's"], rows)


def _fighters(count):
    return [f"add Rat --count {count} --level 1 --con 10 --vp 5 --npc", "combat start", *["next"] * count], "replay"


def _corrections(count):
    amendments = [f"amend {3 + number % 500} --amount 0" for number in range(count)]
    return ["add Ana --level 1 --con 10 --vp 5", *["hit Ana 0"] * 500, *amendments], "verify --outcomes"


def _retired(count):
    lines = ["add Rat --count 10 --level 1 --con 10 --vp 5 --npc", "retire npcs"] * (count // 10)
    return lines, "log --kind add --last 200"


def _conditions(count):
    Path("conditions.txt").write_text("".join(f"condition Ana c{number}\n" for number in range(count)))
    return ["add Ana --level 1 --con 10 --vp 5"], "run conditions.txt --quiet"


def growth():
    jobs = {
        "`replay` of a round of {:,} fighters": (_fighters, 100),
        "`verify --outcomes` with {:,} corrections": (_corrections, 100),
        "`log --kind add` with {:,} retired": (_retired, 2000),
        "Recording {:,} conditions on one character": (_conditions, 100),
    }
    rows = []
    for what, (job, small) in jobs.items():
        cells = []
        for count in (small, 10 * small):
            name, (script, line) = f"{job.__name__}-{count}.db", job(count)
            Path("job.txt").write_text("\n".join(["init", *script]))
            timed(wounds(name, "run job.txt --quiet"))
            seconds, peak = timed(wounds(name, line))
            cells.append(f"{seconds:.2f} s, {peak:.0f} MB")
        rows.append([what.format(small), *cells])
    table(["Job", "At that size", "At ten times that"], rows)
