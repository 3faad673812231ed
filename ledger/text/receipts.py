"""An entry and its results in a few lines: the answer to a write, and a line of the log."""

from ledger.text.layout import cells, pad, style, wrap
from projections.views.accounts import Account, Omission
from projections.views.changes import Change
from projections.views.reports import Receipt
from projections.views.status import CharacterStatus
from projections.words import listed, quote

INDENT = "    "
_WIDEST_NAME = 18
_MOST_LISTED = 12


def heading(account: Account, number: str = "") -> list[str]:
    mark = {"stands": "", "amended": f" [amended by #{account.source}]"}.get(account.standing, f" [{account.standing}]")
    head = f"{style(number or f'#{account.entry}', bold=True)}  {style(account.clock.text, dim=True)}  "
    return wrap(head, account.headline + mark, len(INDENT) + 2)


def results(
    changes: list[Change], notes: dict[str, list[str]], indent: str = INDENT, idle: str = "no change"
) -> list[str]:
    """A line for each character: what changed, then what the GM should know of it."""
    summaries = {change.name: change.summary for change in changes}
    names = [name for name in {**summaries, **notes} if name and (idle or summaries.get(name) or name in notes)]
    size, lines = min(_WIDEST_NAME, max(map(cells, names), default=0)), []
    for name in names:
        summary = "   ".join(_coloured(fact) for fact in summaries.get(name, ()))
        said = "; ".join(notes.get(name, ()))
        text = (
            f"{summary}   ({said})" if summary and said and ": wounds " not in said else f"{summary}   {said}".strip()
        )
        lines += wrap(f"{indent}{pad(name, size)}  ", text or idle)
    for note in notes.get("", ()):
        lines += wrap(indent, note)
    return lines


def _coloured(fact: str) -> str:
    return style(fact, "red" if "dead" in fact or "dying" in fact else "yellow") if fact.startswith("now ") else fact


def body(account: Account, indent: str = INDENT) -> list[str]:
    notes: dict[str, list[str]] = {}
    for step in account.steps:
        if step.notable:
            notes.setdefault(step.name, []).append(step.text)
    quiet = account.verb in ("combat", "next", "act", "set", "feat")
    lines = results(account.changes, notes, indent, idle="" if quiet else "no change")
    return lines + omissions("Stranded", account.stranded, indent)


def omissions(label: str, found: list[Omission], indent: str = INDENT, *, numbered: bool = False) -> list[str]:
    lines = []
    for each in found[:_MOST_LISTED]:
        lines += wrap(
            f"{indent}{style(f'{label} #{each.entry}:' if numbered else f'{label}:', 'yellow')} ", each.reason
        )
    if len(found) > _MOST_LISTED:
        lines.append(f"{indent}... and {len(found) - _MOST_LISTED:,} more" + (": wounds audit" if numbered else ""))
    return lines


def remarks(account: Account) -> list[str]:
    said = {"Override": account.override, "Note": "" if account.verb == "note" else account.note}
    return [line for label, text in said.items() if text for line in wrap(f"{INDENT}{label}: ", text)]


def receipt(r: Receipt) -> list[str]:
    lines = heading(r, "Dry run" if r.dry_run else "")
    if r.about:
        lines += _of_history(r)
    elif r.downtime:
        from ledger.text.downtime import convalescence

        lines += convalescence(r)
    else:
        lines += _sheets(r) if r.verb in ("add", "import") else body(r)
    if len(r.skipped) > 3:
        lines += wrap(
            f"{INDENT}Skipped: ",
            " ".join(each.reason for each in r.skipped[:_MOST_LISTED]) + " ..." * (len(r.skipped) > _MOST_LISTED),
        )
    else:
        lines += omissions("Skipped", r.skipped)
    lines += [line for remark in r.remarks for line in wrap(INDENT, remark, len(INDENT) + 2)]
    if r.clock_after != r.clock and not r.about:
        lines.append(
            f"{INDENT}It is now {r.clock_after.text}"
            + (f" ({r.clock_after.weekday})." if r.clock_after.weekday else ".")
        )
    if r.combat:
        lines += wrap(f"{INDENT}Order: ", ", ".join(f"{seat.name} ({seat.initiative})" for seat in r.combat.order))
        round_ = f"Round {r.combat.round}" if r.combat.round else "Surprise round"
        lines.append(f"{INDENT}{round_}: {style(str(r.combat.turn), bold=True)}'s turn. After it: wounds next")
    if r.up and (
        held := [f"{word} ({r.up.lasting[word]})" if word in r.up.lasting else word for word in r.up.conditions]
    ):
        lines += wrap(f"{INDENT}{r.up.name} is ", ", ".join(held))
    lines += remarks(r) + owing(r.owing)
    return [*lines, f"{INDENT}Nothing was written."] if r.dry_run else lines


def _sheets(r: Receipt) -> list[str]:
    """A crowd of the same make takes one line."""
    alike: dict[tuple[str, ...], list[str]] = {}
    for change in r.changes:
        if after := change.after:
            sheet = [f"level {after.level}", *(["unliving"] if after.wp is None else []), *after.sheet, *after.feats]
            alike.setdefault(("   ".join(change.summary), "; ".join(sheet)), []).append(change.name)
    crowds = [
        Change(
            names[0] if len(names) == 1 else f"{names[0]} to {names[-1]}" if len(names) > 2 else listed(names),
            [pools, f"({sheet})"],
            None,
            None,
        )
        for (pools, sheet), names in alike.items()
    ]
    return results(crowds, {"": list(dict.fromkeys(step.text for step in r.steps if step.notable))})


def _of_history(r: Receipt) -> list[str]:
    lines, deeper = [], INDENT + "  "
    for about in r.about:
        lines += wrap(f"{INDENT}#{about.entry}  " if r.verb != "insert" else INDENT, about.headline)
        if r.verb in ("amend", "insert"):
            lines += body(about, deeper) + omissions("Skipped", about.skipped, deeper)
    if r.verb == "dispute":
        return [*lines, f"{INDENT}See: wounds why {r.about[0].entry}. To rule on it: wounds resolve {r.entry} TEXT"]
    if r.verb == "resolve":
        return lines
    moved = [*results(r.changes, {}, deeper, idle=""), *(deeper + shift for shift in r.shifts)]
    lines += [INDENT + style("The present changes:" if moved else "The present is as it was.", bold=True), *moved]
    lines += omissions("Stranded", r.stranded, numbered=True)
    if r.freed:
        lines += wrap(f"{INDENT}In effect again: ", listed((f"#{entry}" for entry in r.freed), most=_MOST_LISTED))
    return lines


def owing(characters: list[CharacterStatus], indent: str = INDENT, room: int = 0) -> list[str]:
    label = f"{indent}{style('Owed:', 'yellow', bold=True)} "
    if len(characters) > 3:
        owed = ", ".join(f"{c.name} ({c.owes[0].check} DC {c.owes[0].dc})" for c in characters[: 2 * _MOST_LISTED])
        return wrap(
            label,
            f"{owed}{', ...' * (len(characters) > 2 * _MOST_LISTED)}. For each: wounds check NAME --roll FACE",
            room=room,
        )
    lines = []
    for c in characters:
        first, *later = c.owes
        remark = first.remark and f" ({first.remark})"
        then = "".join(f", then a {owed.title}" for owed in later)
        check = f"{c.name}'s {first.title}, d20{first.bonus:+} against DC {first.dc}{remark}{then}"
        lines += wrap(label, f"{check}: wounds check {quote(c.name)} --roll FACE", room=room)
        if not first.passable:
            lines += wrap(
                indent + " " * 6,
                "No roll can pass it." + (first.way_out and f" For a gentler DC: {first.way_out}"),
                room=room,
            )
    return lines
