"""`make docs`: the pages that are made from the program itself."""

import inspect
import re

import click
from msgspec import NODEFAULT, structs

import ledger
from ledger.commands.declaring import catalogue
from ledger.text.shown.comparison import COMPARISON
from ledger.text.typed.parsing import wounds
from projections.rules.core import thresholds
from projections.rules.recovery.rest import OPTIONS
from projections.rules.shared import SHARED_RULES
from projections.rulesets import NAMES
from projections.views.reports import rulebook
from tests import deadliness
from tests.harness import ROOT
from tests.transcripts_in_docs import played

MARK = "<!-- generated -->"
MADE = "<!-- Made by `make docs`. -->"


def _help(command, name, parent=None):
    context = click.Context(command, parent, name, terminal_width=100, **command.context_settings)
    yield f"## {context.command_path}\n\n```\n{command.get_help(context)}\n```\n"
    kind = catalogue.find(context.command_path.removeprefix("wounds "))
    if kind and issubclass(kind, ledger.Command):
        fields = [f.name if f.default is NODEFAULT else f"{f.name}=" for f in structs.fields(kind)]
        for_players = " A player may record it." if kind._players_may else ""
        yield f"In Python and JSON it is `{kind.__name__}({', '.join(fields)})`.{for_players}\n"
    for part in command.list_commands(context) if isinstance(command, click.Group) else ():
        yield from _help(command.get_command(context, part), part, context)


def _table(headings, rows):
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in (headings, ["---"] * len(headings), *rows)) + "\n"


def _options(options):
    rows = [(f"`{each.name}`", each.default, each.allowed, each.explained()) for each in options]
    return ["## Options\n", _table(("Option", "Default", "Values", "Is"), rows)] if rows else []


def _is_shared(option):
    return option.name in [each.name for each in (*OPTIONS, thresholds.OPTION)]


def _rule_set(name):
    book = rulebook(name, {})
    own = [(f"`{each.rule}`", each.source, each.text) for each in book.statements if each.section == name]
    return [
        f'# {name}\n\n{MADE}\n\nFrom "{book.article}". {book.summary} [The shared rules](shared.md) hold too.\n',
        _table(("Rule", "Source", "It says"), own),
        *(["## Not played\n", "".join(f"- {each}\n" for each in book.not_played)] if book.not_played else []),
        *_options([each for each in book.options if not _is_shared(each)]),
    ]


def _shared():
    yield f"# The shared rules\n\n{MADE}\n\nThese hold unless [a rule set](../rules.md) says otherwise.\n"
    for section, rules in SHARED_RULES.items():
        rows = [(f"`{r.id}`", f"article in {r.home}, else ruling" if r.home else r.source, r.text) for r in rules]
        yield f"## {section}\n\n" + _table(("Rule", "Source", "It says"), rows)
    yield from _options(filter(_is_shared, rulebook(NAMES[0], {}).options))


def _api():
    def summary(thing):
        return (thing.__doc__ or "").partition("\n")[0]

    methods = []
    members = list(vars(ledger.Campaign).items())
    members += [(f"Bestiary.{name}", member) for name, member in vars(ledger.Bestiary).items() if name[0] != "_"]
    for name, member in members:
        function = getattr(member, "fget", None) or getattr(member, "__func__", member)
        if not name.startswith("_"):
            _, *parameters = inspect.signature(function).parameters.values()
            needed = [each.name for each in parameters if each.default is each.empty]
            optional = ["asker="] if any(each.name == "asker" for each in parameters) else []
            call = "" if isinstance(member, property) else f"({', '.join(needed + optional)})"
            methods.append(f"- `{name}{call}`: {summary(function)}\n")
    return ["\n## Calls\n\n`help(Campaign)` gives every argument.\n\n" + "".join(methods)]


def _with_the_comparison(page):
    rows = [(row, *(column[row] for column in COMPARISON.values())) for row in COMPARISON[NAMES[0]]]
    table = _table(("", *(f"[`{name}`](rules/{name}.md)" for name in COMPARISON)), rows)
    return re.sub(r"(?m)(^\|.*\n)+", lambda _: table, page, count=1)


def with_how_deadly(page):
    headings, *rows = deadliness.rows()
    return re.sub(r"(?m)^\| Wins / .*\n(\|.*\n)*", lambda _: _table(headings, rows), page)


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
        path.write_text(with_how_deadly(text) if "| Wins / " in text else text, "utf-8")
