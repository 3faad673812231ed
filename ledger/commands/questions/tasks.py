"""The verbs that make a campaign or reach outside one. Only a terminal carries them out."""

import os
from collections.abc import Sequence
from typing import Annotated

from ledger.commands.declaring.declaration import Request, argument, flag
from ledger.store.database import Location
from projections.gametime.calendar import Calendar
from projections.gametime.calendars import CALENDARS
from projections.refusal import Refusal
from projections.rulesets import DEFAULT, NAMES
from projections.words import listed, shown, word_key

File = Annotated[str, argument("path", "The file, or - for standard input.")]
NoFoeHealth = Annotated[bool, flag("switch", "Do not tell players how hurt an NPC looks.")]


class Task(Request, frozen=True):
    """`ledger/cli/tasks.py` has a function for each."""

    def _reaches_outside(self) -> bool:
        return True


class Init(Task, frozen=True, tag="init"):
    """Start a campaign. It never overwrites one."""

    _examples = (
        "init",
        'init --rules dying-points --calendar golarion --start "1 Rova 4707 08:00"',
        "-c new.db init --from old.db --rules unearthed",
    )
    _writes = True

    rules: Annotated[
        str, flag("choice", f"{listed(NAMES, 'or')}. Default {DEFAULT}.", shown_as="SET", choices=(*NAMES,))
    ] = DEFAULT
    settings: Annotated[
        Sequence[str], flag("text", "A house option.", "--set", shown_as="OPTION=VALUE", repeats=True)
    ] = ()
    calendar: Annotated[
        str,
        flag(
            "choice",
            f"{', '.join(CALENDARS)}, or a Simple Calendar export. Default days.",
            shown_as="NAME_OR_FILE",
            choices=(*CALENDARS,),
        ),
    ] = "days"
    start: Annotated[str | None, flag("time", "Default: 08:00 on the first day.")] = None
    carry_from: Annotated[
        str | None,
        flag(
            "path",
            "Carry over this campaign's date, options and living characters, made whole.",
            "--from",
            shown_as="CAMPAIGN",
        ),
    ] = None


def built_in_calendar(name: Location) -> Calendar | None:
    return CALENDARS.get(word_key(name)) if isinstance(name, str) else None


def calendar_at(name_or_file: Location) -> Calendar:
    if known := built_in_calendar(name_or_file):
        return known
    if not os.path.exists(name_or_file):
        typed = shown(os.fspath(name_or_file))
        raise Refusal(f"{typed} is neither a calendar nor a file.", f"Built in are {listed(CALENDARS)}.")
    # Reading a file's encoding is slow to import.
    from ledger.formats.files.calendar import read_calendar
    from ledger.formats.files.textfiles import read_text

    return read_calendar(read_text(name_or_file), os.path.basename(name_or_file))


class Run(Task, frozen=True, tag="run"):
    """Run a script of commands: all of it, or none.

    It has one command a line, without the leading `wounds`, and # starts a comment. It may begin with `init`.
    A line that starts with ! must be refused, and one that starts with !CODE must be refused with that code."""

    _examples = ("run fight.txt",)
    _writes = True

    file: File
    quiet: Annotated[bool, flag("switch", "Print only the summary.")] = False


class Demo(Task, frozen=True, tag="demo"):
    """Play a short adventure into a new file.

    The file is demo.db, or the next free name after it, unless -c names one."""

    _examples = ("demo",)


class Export(Task, frozen=True, tag="export"):
    """Write a backup, or a table for a spreadsheet.

    A backup replaces only an earlier backup that it extends. Of a damaged campaign, it saves the sound entries."""

    _examples = ("export -o backup.jsonl", "export --format csv -o season.csv")

    format: Annotated[
        str | None,
        flag("choice", "jsonl, the default, is the lossless backup.", shown_as="jsonl|csv", choices=("jsonl", "csv")),
    ] = None
    output: Annotated[str | None, flag("path", "Default: standard output.", "-o", "--output")] = None
    force: Annotated[bool, flag("switch", "Replace the file even if it is not an earlier backup.")] = False


class Restore(Task, frozen=True, tag="restore"):
    """Make a new campaign from a jsonl export."""

    _examples = ("-c copy.db restore backup.jsonl",)
    _writes = True

    file: File
    salvage: Annotated[bool, flag("switch", "Keep the whole entries of a backup that is cut short or damaged.")] = False


class Shell(Task, frozen=True, tag="shell"):
    """Play from a prompt, with completion and history."""

    _examples = ("shell",)


class Discord(Task, frozen=True, tag="discord"):
    """Play in a Discord channel, as a bot.

    It needs the extra [discord], and the bot's token in WOUNDS_DISCORD_TOKEN. It can run beside serve."""

    _examples = ("discord",)

    no_foe_health: NoFoeHealth = False
    forget: Annotated[bool, flag("switch", "Forget the channel, the GM and the seats, to move to another server.")] = (
        False
    )


class Serve(Task, frozen=True, tag="serve"):
    """Run the table in a browser, for the GM and the players.

    With no campaign here, its first page starts one."""

    _examples = ("serve", "serve --host 0.0.0.0 --port 8020", "serve --public-url https://table.example")

    host: Annotated[str, flag("text", "Default 127.0.0.1: this machine alone.", shown_as="HOST")] = "127.0.0.1"
    port: Annotated[int, flag("number", "Default 8020; 0 takes any free one.")] = 8020
    seats: Annotated[
        str,
        flag(
            "choice",
            "Whether players may record. Default write.",
            shown_as="write|read-only",
            choices=("write", "read-only"),
        ),
    ] = "write"
    new_keys: Annotated[bool, flag("switch", "Replace your key and those of the seats.")] = False
    no_browser: Annotated[bool, flag("switch", "Do not open the browser.")] = False
    no_foe_health: NoFoeHealth = False
    public_url: Annotated[
        str | None, flag("text", "Where a proxy or a tunnel serves this table over HTTPS.", shown_as="https://HOST")
    ] = None
    trusted_proxy: Annotated[
        str, flag("text", "Whose forwarded headers count. Default: this machine's.", shown_as="ADDRESS")
    ] = ""
