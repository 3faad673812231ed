"""The rules in force."""

from itertools import groupby

from ledger.text.layout import style, width, wrap
from projections.views.reports import Rulebook


def rulebook(view: Rulebook) -> list[str]:
    room = min(100, width(80))
    lines = [style(f'{view.rules}, from "{view.article}"', bold=True), *wrap("", view.summary, room=room)]
    key = "[article] is the article's, [core] a standard d20 rule, and [ruling] ours where the article is silent."
    lines += [*wrap("", key, room=room), "", style("Options (wounds house-rule OPTION=VALUE)", bold=True)]
    for option in view.options:
        changed = "" if option.value == option.default else f", changed from {option.default}"
        lines += [
            f"  {option.name}={option.value}  ({option.allowed}{changed})",
            *wrap(" " * 6, option.explained(), room=room),
        ]
    for section, statements in groupby(view.statements, key=lambda statement: statement.section):
        lines += ["", style(section, bold=True)]
        lines += [line for each in statements for line in wrap(f"  {f'[{each.source}]':<10}", each.text, room=room)]
    if view.not_played:
        lines += ["", style("Not played", bold=True)]
        lines += [line for each in view.not_played for line in wrap("  ", each, 4, room)]
    return lines
