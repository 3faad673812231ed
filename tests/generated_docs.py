"""`make docs`: the pages that are made from the program itself."""

import inspect
import re

import click
from msgspec import NODEFAULT, structs

import ledger
from ledger.commands.declaring.declaration import verb_of
from ledger.text.shown.comparison import COMPARISON
from ledger.text.typed.parsing import wounds
from projections.rules.shared import SHARED_RULES
from projections.rulesets import NAMES
from projections.views.reports import rulebook
from tests.harness import ROOT
from tests.transcripts_in_docs import played

MARK = "<!-- generated -->"
MADE = "<!-- Made by `make docs`. -->"


def _help(command, name, parent=None):
    context = click.Context(command, parent, name, terminal_width=100, **command.context_settings)
    yield f"## {context.command_path}\n\n```\n{command.get_help(context)}\n```\n"
    for part in command.list_commands(context) if isinstance(command, click.Group) else ():
        yield from _help(command.get_command(context, part), part, context)


def _table(headings, rows):
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in (headings, ["---"] * len(headings), *rows)) + "\n"


def _rule_set(name):
    book = rulebook(name, {})
    options = [(f"`{each.name}`", each.default, each.allowed, each.text) for each in book.options]
    own = [(f"`{each.rule}`", each.source, each.text) for each in book.statements if each.section == name]
    return [
        f'# {name}\n\n{MADE}\n\nFrom "{book.article}". {book.summary} [The shared rules](shared.md) hold too.\n',
        _table(("Rule", "Source", "It says"), own),
        *(["## Not played\n", "".join(f"- {each}\n" for each in book.not_played)] if book.not_played else []),
        "## Options\n\nSet one with `init --set`, or from now on with `house-rule`.\n",
        _table(("Option", "Default", "Values", "Is"), options),
    ]


def _shared():
    yield f"# The shared rules\n\n{MADE}\n\nThese hold unless [a rule set](../rules.md) says otherwise.\n"
    for section, rules in SHARED_RULES.items():
        rows = [(f"`{r.id}`", f"article in {r.home}, else ruling" if r.home else r.source, r.text) for r in rules]
        yield f"## {section}\n\n" + _table(("Rule", "Source", "It says"), rows)


def _api():
    def summary(thing):
        return " ".join((thing.__doc__ or "").split())

    methods = []
    members = [each for kind in ledger.Campaign.__mro__[-2::-1] for each in vars(kind).items()]
    members += [(f"Bestiary.{name}", member) for name, member in vars(ledger.Bestiary).items() if name[0] != "_"]
    for name, member in members:
        function = getattr(member, "fget", None) or getattr(member, "__func__", member)
        if not name.startswith("_"):
            _, *parameters = inspect.signature(function).parameters.values()
            plain = inspect.Signature([each.replace(annotation=each.empty) for each in parameters])
            call = "" if isinstance(member, property) else re.sub(r"<function .*?>", "...", str(plain))
            methods.append((f"`{name}{call}`", summary(function)))
    commands = []
    for command in (getattr(ledger, name) for name in ledger.__all__):
        if isinstance(command, type) and issubclass(command, ledger.Command) and command is not ledger.Command:
            fields = [f.name if f.default is NODEFAULT else f"{f.name}=" for f in structs.fields(command)]
            for_players = " A player may record it." if command._players_may else ""
            commands.append(
                (f"`{command.__name__}({', '.join(fields)})`", verb_of(command), summary(command) + for_players)
            )
    return [
        "\n## Campaign\n\n" + _table(("Call", "What it does"), methods),
        "## Commands\n\nEach class is one verb. A field that ends in `=` is optional. Most fields have the name "
        "of their flag, but some differ: `--for` is `duration`, `--type` is `types` and "
        "`--except` is `excepting`.\n",
        _table(("Command", "Verb", "What it does"), commands),
    ]


def _with_the_comparison(page):
    rows = [(row, *(column[row] for column in COMPARISON.values())) for row in COMPARISON[NAMES[0]]]
    table = _table(("", *(f"[`{name}`](rules/{name}.md)" for name in COMPARISON)), rows)
    return re.sub(r"(?m)(^\|.*\n)+", lambda _: table, page, count=1)


def pages():
    api = (ROOT / "docs/api.md").read_text("utf-8").partition(MARK)[0]
    parts = {
        "commands.md": [f"# Commands\n\n{MADE}\n", *_help(wounds, "wounds")],
        "api.md": [api + MARK, *_api()],
        "rules/shared.md": _shared(),
        **{f"rules/{name}.md": _rule_set(name) for name in NAMES},
    }
    made = {ROOT / "docs" / name: "\n".join(each) for name, each in parts.items()}
    made[ROOT / "docs/rules.md"] = played(_with_the_comparison((ROOT / "docs/rules.md").read_text("utf-8")))
    by_hand = [page for page in (ROOT / "README.md", *ROOT.glob("docs/*.md")) if page not in made]
    return made | {page: played(page.read_text("utf-8")) for page in by_hand}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, "utf-8")
