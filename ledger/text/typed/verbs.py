"""A click command from a verb's declaration. It only reads the line: running it makes the request, and does nothing."""

import inspect
import os
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import click
from msgspec import Struct

from ledger.commands.declaring.declaration import Field, Request, fields_of, verb_of
from ledger.text.typed import completion, values
from projections.rulesets import having

# What every verb that writes takes, beside its own fields.
_WRITING = {
    "--note": ("TEXT", "A remark to keep with the entry."),
    "--author": ("NAME", "Default: WOUNDS_AUTHOR, else the login name."),
}


class Line(Struct, kw_only=True):
    """A line that has been read."""

    request: Request
    words: list[str]  # from the verb on
    campaign: str | None = None
    as_json: bool = False
    dry_run: bool = False
    note: str | None = None
    author: str | None = None


class Reader(Struct):
    """What reading a line needs from whoever asked for it."""

    read_file: Callable[[str], str]
    read_inner: Callable[[list[str], bool], Line]  # the command inside another, and whether it is for the past
    words: list[str] = []


class HelpWanted(Exception):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.text = text


def help_option(*flags: str) -> click.Option:
    def show(ctx: click.Context, _: click.Parameter, wanted: bool) -> None:
        if wanted and not ctx.resilient_parsing:
            raise HelpWanted(ctx.get_help())

    return click.Option(flags, is_flag=True, expose_value=False, is_eager=True, callback=show, help="Show this help.")


class _Verb(click.Command):
    """click's help says nothing of arguments, so they are listed here."""

    arguments: list[tuple[str, str]]

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        if self.arguments:
            with formatter.section("Arguments"):
                formatter.write_dl(self.arguments)
        for_options = [
            record for each in self.params if isinstance(each, click.Option) and (record := each.get_help_record(ctx))
        ]
        with formatter.section("Options"):
            formatter.write_dl(for_options)


class _Flag(click.Option):
    """To say which rule sets have it takes loading all six, so that waits until its help is shown."""

    def __init__(self, names: list[str], feature: str, **more: Any) -> None:
        super().__init__(names, **more)
        self.feature = feature

    @property
    def help(self) -> str | None:
        return _marked(self.feature, self._text)

    @help.setter
    def help(self, text: str | None) -> None:
        self._text = text or ""


@cache
def click_command(kind: type[Request], name: str) -> click.Command:
    fields, verb = fields_of(kind), verb_of(kind)
    summary, _, details = inspect.cleandoc(kind.__doc__ or "").partition("\n")
    summary = _marked(verb, summary) if name in verb.split() else f"The same as {verb}."
    # With conditions such as -hasted among its arguments, -h would be taken for a call for help.
    has_dashed_words = kind._arguments_may_start_with_a_dash and any(field.repeats for field in fields)
    command = _Verb(
        name,
        context_settings={"ignore_unknown_options": kind._arguments_may_start_with_a_dash},
        callback=partial(_line, kind),
        params=[
            *(parameter for field in fields for parameter in _parameters(field, fields)),
            *_common_options(kind),
            help_option("--help") if has_dashed_words else help_option("-h", "--help"),
        ],
        help=f"{summary}\n{details}",
        short_help=summary,
        epilog="\b\nExample:\n" + "\n".join(f"  wounds {example}" for example in kind._examples),
        add_help_option=False,
    )
    command.arguments = [(_placeholder(field, fields), field.help) for field in fields if field.is_argument]
    return command


def _marked(feature: str, text: str) -> str:
    """Names the rule sets that have a verb or flag, if some lack it."""
    owners = having(feature.replace("_", "-"))
    return f"{text} [{', '.join(owners)}]" if owners else text


def _common_options(kind: type[Request]) -> list[click.Option]:
    options = []
    if kind._writes:
        options += [click.Option([flag], metavar=shown, help=text) for flag, (shown, text) in _WRITING.items()]
        options.append(click.Option(["--dry-run"], is_flag=True, help="Show the result, and write nothing."))
    return [*options, click.Option(["--json", "as_json"], is_flag=True, help="Answer in JSON.")]


def _placeholder(field: Field, fields: tuple[Field, ...]) -> str:
    joined = [other for other in fields if other.joined_to == field.name]
    return field.placeholder + "".join(
        f"={one.placeholder}" if one.required else f"[={one.placeholder}]" for one in joined
    )


def _parameters(field: Field, fields: tuple[Field, ...]) -> list[click.Parameter]:
    """click knows each by the field's name with a prefix, so that none clashes with a common option."""
    found: list[click.Parameter] = []
    if field.is_argument:
        found.append(_argument(field, _placeholder(field, fields)))
    if field.flags:
        found.append(_option(field))
    for value, text in field.switches.items():
        found.append(click.Option([f"--{value}", f"switch_{value}"], is_flag=True, help=text))
    return found


def _argument(field: Field, placeholder: str) -> click.Argument:
    many_words = field.repeats or field.takes_the_rest or field.kind in ("initiatives", "command")
    usage = f"{placeholder}..." if many_words else placeholder
    if field.kind == "command":
        usage = f"-- {usage}"
    return click.Argument(
        [f"argument_{field.name}"],
        required=field.required,
        nargs=-1 if many_words else 1,
        metavar=usage if field.required else f"[{usage}]",
        type=_click_type(field),
        shell_complete=completion.for_field(field),
    )


def _option(field: Field) -> click.Option:
    names, text = [*field.flags, f"flag_{field.name}"], field.help
    if field.is_argument:
        text = f"The same as {field.placeholder}."
    if field.repeats:
        text += " Repeats."
    if field.kind == "switch":
        return _Flag(names, field.feature, is_flag=True, help=text)
    return _Flag(
        names,
        field.feature,
        required=field.required,
        # A list of targets that is given twice takes both.
        multiple=field.repeats or field.kind == "targets",
        metavar="N" if field.is_argument else field.placeholder,
        type=_click_type(field),
        shell_complete=completion.for_field(field),
        help=text,
    )


def _click_type(field: Field) -> Any:
    if field.kind in ("path", "contents"):
        return click.Path(allow_dash=True, readable=False)
    return int if field.kind == "number" else str


def _line(kind: type[Request], /, **typed: Any) -> Line:
    reader: Reader = click.get_current_context().obj
    common = {name: typed.get(name) for name in ("as_json", "dry_run", "note", "author")}
    given: dict[str, Any] = {}
    for field in fields_of(kind):
        value = _typed_for(field, typed)
        if value is None:
            continue
        if field.kind == "command":
            # Its note, its dry run and the like count as the correction's own.
            inner = reader.read_inner(list(value), kind._writes)
            given[field.name] = inner.request
            common = {name: getattr(inner, name) or own for name, own in common.items()}
        elif field.kind == "contents":
            given |= {field.name: reader.read_file(os.path.expanduser(value)), "source": values.file_name(value)}
        else:
            given |= values.read(field, value, fields_of(kind))
    return Line(
        request=kind(**given), words=reader.words, **{name: each for name, each in common.items() if each is not None}
    )


def _typed_for(field: Field, typed: dict[str, Any]) -> Any:
    """None if nothing was."""
    ways = (typed.get(f"argument_{field.name}"), typed.get(f"flag_{field.name}"))
    found = [value for value in ways if value is not None and value is not False and value != ()]
    if len(found) > 1:
        raise click.UsageError(f"Give the {field.name} once.")
    # Of switches the last wins: a mook is an NPC too.
    found += [value for value in field.switches if typed[f"switch_{value}"]]
    return found[-1] if found else None
