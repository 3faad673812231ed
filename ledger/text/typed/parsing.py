"""From the words of a line to what they ask for."""

from collections.abc import Callable
from functools import cache, partial
from typing import get_args

import click

from ledger.commands.declaring import catalogue
from ledger.commands.declaring.command import Command
from ledger.commands.declaring.declaration import Section, verb_of
from ledger.text.typed.values import UsageError
from ledger.text.typed.verbs import HelpWanted, Line, Reader, click_command, help_option
from ledger.writing.version import VERSION
from projections.refusal import Refusal
from projections.words import nearest, shown

# Verbs that are typed before another word.
_GROUPS = {
    "combat": "Start or end a combat, or change who is in it.",
    "bestiary": "Keep creatures for all your campaigns.",
}
_EPILOG = """\b
A NAME may be cut short (ish, or g3 for Goblin 3). TARGETS is names joined by
commas, a pattern such as "Goblin*", or party, npcs or all. An AMOUNT is a
number rolled at the table, or dice for the program to roll (2d6+3).

\b
Start with `wounds demo`, and see `wounds VERB --help` for an example of each.
Exit codes: 0 done, 1 refused, 2 mistyped, 3 the store is damaged or out of reach."""


class _Verbs(click.Group):
    """The verbs that begin with this group's name, or with none all of them. Only the one that is typed is built."""

    def _prefix(self) -> str:
        return f"{self.name} " if self.name in _GROUPS else ""

    def _sections(self) -> dict[str, Section]:
        found: dict[str, Section] = {}
        for kind in catalogue.requests():
            for spelling in catalogue.spellings(kind):
                if spelling.startswith(self._prefix()):
                    found.setdefault(spelling.removeprefix(self._prefix()).split()[0], catalogue.section_of(kind))
        return found

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self._sections())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in _GROUPS and not self._prefix():
            return _group(cmd_name)
        kind = catalogue.find(self._prefix() + cmd_name[:80])
        return (
            click_command(kind, cmd_name) if kind and self._prefix() + cmd_name in catalogue.spellings(kind) else None
        )

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name = args[0].lower()
        command = self.get_command(ctx, name)
        if command is None and not ctx.resilient_parsing:
            near = nearest(name, self.list_commands(ctx))
            ctx.fail(f"There is no verb {shown(args[0])}." + (f" Did you mean {near}?" if near else ""))
        if isinstance(ctx.obj, Reader) and not self._prefix():
            ctx.obj.words = [name, *args[1:]]
        return name, command, args[1:]

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections = self._sections()
        for heading in get_args(Section):
            verbs = [self.get_command(ctx, name) for name, section in sections.items() if section == heading]
            if verbs:
                with formatter.section(heading):
                    formatter.write_dl([(str(verb.name), verb.get_short_help_str(80)) for verb in verbs if verb])


@cache
def _group(name: str) -> click.Group:
    first = next(kind for kind in catalogue.requests() if verb_of(kind).startswith(f"{name} "))
    epilog = f"\b\nExample:\n  wounds {first._examples[0]}"
    return _Verbs(name, help=_GROUPS[name], epilog=epilog, params=[help_option("-h", "--help")], add_help_option=False)


def _show_version(ctx: click.Context, _: click.Parameter, wanted: bool) -> None:
    if wanted and not ctx.resilient_parsing:
        raise HelpWanted(f"wounds, version {VERSION}")


wounds = _Verbs(
    "wounds",
    help="A campaign ledger for d20 games with wound and vitality points.",
    epilog=_EPILOG,
    params=[
        click.Option(
            ["-c", "--campaign"], metavar="FILE_OR_URL", help="Default: WOUNDS_CAMPAIGN, else campaign.db here."
        ),
        click.Option(["--version"], is_flag=True, expose_value=False, callback=_show_version, help="Show the version."),
        help_option("-h", "--help"),
    ],
    context_settings={"token_normalize_func": str.lower},
    add_help_option=False,
)


def parse(words: list[str], read_file: Callable[[str], str]) -> Line:
    """Raises HelpWanted if that is what the line asks for."""
    reader = Reader(read_file, partial(_inner_line, read_file=read_file))
    if words[:1] == ["-c"]:
        # click first tries a short flag as a long one, and wording that failure costs milliseconds of imports.
        words = ["--campaign", *words[1:]]
    try:
        with wounds.make_context("wounds", list(words) or ["--help"], obj=reader) as ctx:
            line: Line = wounds.invoke(ctx)
    except click.ClickException as error:
        raise _usage_error(error, reader.words) from None
    line.campaign = ctx.params["campaign"]
    return line


def parse_at_a_prompt(words: list[str], read_file: Callable[[str], str]) -> Line:
    """Where the campaign is already chosen: in a script, the shell or the browser's box."""
    first = words[0].lower() if words else ""
    if first == "help":
        words = [*words[1:], "--help"]
    line = parse(words[1:] if first == "wounds" else words, read_file)
    if line.campaign is not None:
        raise Refusal("Another campaign cannot be opened from here.", "Leave out `campaign`.", code="not-allowed")
    return line


def _inner_line(words: list[str], is_for_the_past: bool, read_file: Callable[[str], str]) -> Line:
    line = parse_at_a_prompt(words, read_file)
    if not (is_for_the_past or isinstance(line.request, Command)):
        raise Refusal(f"There are odds for hit, crit and do, and none for {line.words[0]}.", code="not-allowed")
    if is_for_the_past and not (isinstance(line.request, Command) and line.request._fits_in_the_past):
        hint = "Only commands that record play can, such as hit or rest."
        raise Refusal(f"`{line.words[0]}` cannot be put into the past.", hint, code="not-allowed")
    return line


def _usage_error(error: click.ClickException, words: list[str]) -> UsageError:
    said, ctx = error.format_message(), getattr(error, "ctx", None)
    if isinstance(error, click.exceptions.NoArgsIsHelpError):
        return UsageError("Say what to do.", *said.splitlines())
    hints = []
    if "unexpected extra argument" in said and ctx:
        hints.append(ctx.get_usage())
        hints.append("Join several names with commas, and put quotes round anything that has a space in it.")
    has_a_command_inside = words[:1] in (["amend"], ["insert"], ["odds"])
    if isinstance(error, click.NoSuchOption) and has_a_command_inside and "--" not in words:
        hints.append("Put -- before the command, so that its flags are its own.")
    return UsageError(said[:500], *hints, f"See: {ctx.command_path if ctx else 'wounds'} --help")


def no_files(place: str) -> Callable[[str], str]:
    """For lines that may not read a file."""

    def refuse(_: str) -> str:
        raise reaches_outside("import", place)

    return refuse


def reaches_outside(what: str, place: str) -> Refusal:
    message = f"`{what}` reaches outside the campaign, so {place} cannot run it."
    return Refusal(message, "Type it in a terminal.", code="not-allowed")
