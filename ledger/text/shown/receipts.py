"""The answer to a write."""

from ledger.commands.declaring.spelling import advice_line
from ledger.text.layout import style, wrap
from ledger.text.shown.accounts import (
    DEEPER,
    INDENT,
    MOST_LISTED,
    body,
    heading,
    note_and_override,
    omissions,
    owing,
    results,
    step_text,
)
from ledger.text.shown.downtime import convalescence
from projections.views.changes import Change
from projections.views.reports import Receipt
from projections.views.status import CombatStatus
from projections.words import listed


def receipt(answer: Receipt) -> list[str]:
    lines = heading(answer, "Dry run" if answer.dry_run else "") + _what_it_did(answer)
    lines += omissions("Skipped", answer.skipped)
    for remark in (*answer.remarks, *map(advice_line, answer.advice)):
        lines += wrap(INDENT, remark, len(DEEPER))
    if answer.clock_after != answer.clock and not answer.about:
        weekday = f" ({answer.clock_after.weekday})" if answer.clock_after.weekday else ""
        lines.append(f"{INDENT}It is now {answer.clock_after.text}{weekday}.")
    if answer.combat:
        lines += _order(answer.combat)
    if answer.up and answer.up.conditions:
        lines += wrap(f"{INDENT}{answer.up.name}: ", ", ".join(answer.up.conditions_with_time_left()))
    lines += note_and_override(answer) + owing([c for c in answer.owing if c.name in answer.prompted])
    if answer.rolled_this_round:
        lines.append(f"{INDENT}That is this round's check. Then: wounds next")
    if answer.dry_run:
        lines.append(f"{INDENT}Nothing was written.")
    return lines


def _what_it_did(answer: Receipt) -> list[str]:
    if answer.about:
        return _of_history(answer)
    if answer.downtime:
        return convalescence(answer)
    return _sheets(answer) if answer.verb in ("add", "import", "spawn") else body(answer)


def _order(combat: CombatStatus) -> list[str]:
    lines = wrap(f"{INDENT}Order: ", ", ".join(f"{each.name} ({each.initiative})" for each in combat.order))
    round_ = f"Round {combat.round}" if combat.round else "Surprise round"
    return [*lines, f"{INDENT}{round_}: {style(str(combat.turn), bold=True)}'s turn. After it: wounds next"]


def _sheets(answer: Receipt) -> list[str]:
    """A crowd of the same make takes one line."""
    alike: dict[tuple[str, str], list[str]] = {}
    for change in answer.changes:
        if (after := change.after) and not change.before:
            kind = [f"level {after.level}"] if after.con_damage is not None else [f"level {after.level}", "unliving"]
            sheet = "; ".join([*kind, *after.sheet, *after.feats])
            sheet += f"; can do {', '.join(after.actions)}" if after.actions else ""
            alike.setdefault(("   ".join(change.summary), sheet), []).append(change.name)
    crowds = [Change(_crowd(names), [pools, f"({sheet})"], None, None) for (pools, sheet), names in alike.items()]
    updated = {change.name: change for change in answer.changes if change.before}
    lines = results(list(updated.values()), [step for step in answer.steps if step.name in updated]) + results(
        crowds, []
    )
    for text in dict.fromkeys(step_text(step) for step in answer.steps if step.notable and step.name not in updated):
        lines += wrap(INDENT, text)
    return lines


def _crowd(names: list[str]) -> str:
    return f"{names[0]} to {names[-1]}" if len(names) > 2 else listed(names)


def _of_history(answer: Receipt) -> list[str]:
    lines = []
    for about in answer.about:
        lines += wrap(INDENT if answer.verb == "insert" else f"{INDENT}#{about.entry}  ", about.headline)
        if answer.verb in ("amend", "insert"):
            lines += body(about, DEEPER) + omissions("Skipped", about.skipped, DEEPER)
    if answer.verb == "dispute":
        lines.append(
            f"{INDENT}See: wounds why {answer.about[0].entry}. To rule on it: wounds resolve {answer.entry} TEXT"
        )
    if answer.verb in ("dispute", "resolve"):
        return lines
    for attack in answer.rejudged[: 2 * MOST_LISTED]:
        lines += wrap(f"{INDENT}{style(f'In #{attack.entry},', 'yellow')} ", f"{attack.text}.")
    if len(answer.rejudged) > 2 * MOST_LISTED:
        lines.append(f"{INDENT}... and {len(answer.rejudged) - 2 * MOST_LISTED:,} more attacks, which --json lists")
    moved = [*results(answer.changes, [], DEEPER, idle=""), *(DEEPER + shift for shift in answer.shifts)]
    lines += [INDENT + style("The present changes:" if moved else "The present is as it was.", bold=True), *moved]
    for each in answer.stranded[:MOST_LISTED]:
        lines += wrap(f"{INDENT}{style(f'Stranded #{each.entry}:', 'yellow')} ", each.reason)
    if len(answer.stranded) > MOST_LISTED:
        lines.append(f"{INDENT}... and {len(answer.stranded) - MOST_LISTED:,} more: wounds audit")
    for doubt in answer.doubtful[:MOST_LISTED]:
        lines += wrap(f"{INDENT}{style(f'Doubtful #{doubt.entry}:', 'yellow')} ", f"{doubt.headline}. {doubt.reason}")
    if len(answer.doubtful) > MOST_LISTED:
        lines.append(f"{INDENT}... and {len(answer.doubtful) - MOST_LISTED:,} more: wounds audit")
    if answer.freed:
        lines += wrap(f"{INDENT}In effect again: ", listed((f"#{entry}" for entry in answer.freed), most=MOST_LISTED))
    return lines
