"""Whole sheets."""

from ledger.text.layout import cells, pad, style, wrap
from ledger.text.shown.accounts import NOBODY, WIDEST_NAME
from projections.views.sheets import ActionStatus, CharacterSheet, Sheets

# These are shown as they stand, and so not again as they were given.
_AS_THEY_STAND = ("AC ", "touch AC ", "flat-footed AC ", "Fort ", "Ref ", "Will ", "CR ", "caster level ")


def sheets(view: Sheets) -> list[str]:
    lines = [line for each in view.characters for line in ("", *_sheet(each, view.pools))]
    return lines[1:] or [NOBODY]


def _sheet(sheet: CharacterSheet, pools: dict[str, str]) -> list[str]:
    c = sheet.status
    head = [f"CR {sheet.cr}"] if sheet.cr else []
    lines = [
        f"{style(c.name, bold=True)}  {', '.join([*head, f'level {c.level}', f'caster level {sheet.caster_level}'])}"
    ]
    left = {label: (getattr(c, key), getattr(c, f"{key}_max")) for key, label in pools.items()}
    rows = {
        "Points": ", ".join(f"{label} {now}/{most}" for label, (now, most) in left.items() if now is not None),
        "AC": f"{sheet.ac.normal}, touch {sheet.ac.touch}, flat-footed {sheet.ac.flat_footed}" if sheet.ac else "none",
        "Saves": ", ".join(f"{save.title()} {bonus:+}" for save, bonus in sheet.saves.items()),
        "Sheet": "; ".join(phrase for phrase in c.sheet if not phrase.startswith(_AS_THEY_STAND)),
        "Feats": ", ".join(c.feats),
        "Uses": ", ".join(c.counters()),
        "Now": ", ".join([*c.conditions_with_time_left(), *c.losses()]),
    }
    for label, text in rows.items():
        lines += wrap(f"  {pad(label, 7)} ", text) if text else []
    for at, (number, causes) in enumerate(sheet.moved_by.items()):
        lines += wrap(f"  {pad('' if at else 'Moved', 7)} ", f"{number}: {', '.join(causes)}")
    return lines + actions_and_block(sheet.actions, sheet.printed)


def actions_and_block(found: list[ActionStatus], printed: str) -> list[str]:
    lines = ["  Actions", *actions(found, "    ")] if found else []
    if printed:
        lines += ["  As printed", *(each for line in printed.split("\n") for each in wrap("    ", line, 6))]
    return lines


def actions(found: list[ActionStatus], indent: str) -> list[str]:
    size, lines = min(WIDEST_NAME, max((cells(each.title) for each in found), default=0)), []
    for each in found:
        ready = f" (ready again in round {each.ready_in_round})" if each.ready_in_round else ""
        lines += wrap(f"{indent}{pad(each.title, size)}  ", each.text + ready)
    return lines
