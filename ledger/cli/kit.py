"""What the verbs are built from: the options that they share, and their examples."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from ledger.cli import completion
from ledger.cli.session import Session, show
from ledger.commands.base import Command
from ledger.writing import limits
from projections.rulesets import having

Function = Callable[..., Any]
Decorator = Callable[[Function], Function]
WRITING = ("as_json", "dry_run", "note", "author")


def stacked(*decorators: Decorator) -> Decorator:
    def apply(function: Function) -> Function:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return apply


def only(feature: str, text: str) -> str:
    """Marks the help of a verb or flag that some rule sets lack."""
    owners = having(feature.removeprefix("--"))
    return f"{text} [{', '.join(owners)}]" if owners else text


def flag(name: str, text: str) -> Decorator:
    return click.option(name, is_flag=True, help=only(name, text))


def number(name: str, text: str, *names: str, **more: Any) -> Decorator:
    return click.option(name, *names, type=int, metavar="N", help=only(name, text), **more)


def character(name: str = "name") -> Decorator:
    return click.argument(name, shell_complete=completion.names)


def entry_number(typed: str | int) -> int:
    """As the log prints it, with or without the #."""
    return limits.read_number(str(typed).removeprefix("#"), "an entry number", -(10**11), 10**11)


def entry(name: str = "entry") -> Decorator:
    return click.argument(name, type=entry_number)


def targets(default: str | None = "") -> Decorator:
    """With a default, or None for none, the argument may be left out."""
    optional: dict[str, Any] = {} if default == "" else {"required": False, "default": default}
    return stacked(
        click.argument("targets", shell_complete=completion.targets, **optional),
        group("--except", "Leave these out.", "excepting"),
    )


def group(name: str, text: str, *names: str) -> Decorator:
    """An option that takes TARGETS. Given twice, it takes both."""
    return click.option(
        name, *names, metavar="TARGETS", multiple=True, help=text, shell_complete=completion.targets,
        callback=lambda _, __, values: ",".join(values) if values else None,
    )  # fmt: skip


def numbers(name: str, text: str) -> Decorator:
    def read(_: click.Context, __: click.Parameter, typed: str | None) -> list[int] | None:
        if typed is None:
            return None
        return [
            limits.read_number(word, f"each of {name}") for word in limits.text(typed, name).replace(",", " ").split()
        ]

    return click.option(name, metavar="N,N,...", callback=read, help=text)


def setting(typed: str) -> tuple[str, str]:
    name, sign, value = typed.partition("=")
    if not sign:
        raise click.BadParameter("Type it as OPTION=VALUE. `wounds rules` lists the options.")
    return name, value


as_json = click.option("--json", "as_json", is_flag=True, help="Answer in JSON.")
override = click.option("--override", metavar="REASON", help="Lift a limit. It is recorded, and shows in audit.")
writing = stacked(
    click.option("--note", metavar="TEXT", help="A remark to keep with the entry."),
    click.option("--author", metavar="NAME", help="Default: WOUNDS_AUTHOR, else the login name."),
    click.option("--dry-run", is_flag=True, help="Show the result, and write nothing."),
    as_json,
)


def _command(name: str, examples: tuple[str, ...], common: Decorator, function: Function, **more: Any) -> click.Command:
    """The common options go last in the help, so they go first onto the function."""
    own = function.__dict__.pop("__click_params__", [])
    function = common(function)
    function.__click_params__.extend(own)  # type: ignore[attr-defined]
    epilog = "\b\nExample:\n" + "\n".join(f"  wounds {example}" for example in examples)
    summary, _, details = (function.__doc__ or "").partition("\n")
    marked = only(name, summary)
    command: click.Command = click.command(name, epilog=epilog, help=f"{marked}\n{details}", short_help=marked, **more)(
        function
    )
    return command


def verb(
    name: str, *examples: str, common: Decorator = as_json, negatives: bool = False
) -> Callable[[Function], click.Command]:
    """A verb that does its own work, given the session. With `negatives`, an argument may start with a dash."""
    settings = {"ignore_unknown_options": True, "help_option_names": ["--help"]} if negatives else {}
    return lambda function: _command(name, examples, common, click.pass_obj(function), context_settings=settings)


def write(name: str, *examples: str, **more: Any) -> Callable[[Callable[..., Command]], click.Command]:
    """A verb that returns the command to record."""

    def make(function: Callable[..., Command]) -> click.Command:
        @wraps(function)
        def record(**given: Any) -> None:
            ctx = click.get_current_context()
            ctx.meta["writing"] = options = {key: given.pop(key) for key in WRITING}
            session: Session = ctx.obj
            session.record(function(**given), options)

        return _command(name, examples, writing, record, **more)

    return make


def read(name: str, *examples: str) -> Callable[[Function], click.Command]:
    """A verb that is given the campaign, and returns a view with the function that renders it."""

    def make(function: Function) -> click.Command:
        @wraps(function)
        def answer(as_json: bool, **given: Any) -> None:
            view, render = function(click.get_current_context().obj.campaign, **given)
            show(view, render, as_json)

        return _command(name, examples, as_json, answer)

    return make
