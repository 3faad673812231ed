"""An entry and its results in a few lines: the start of a receipt, and a line of the log."""

from ledger.commands.declaring.spelling import advice_line
from ledger.text.layout import cells, pad, style, wrap
from projections.refusal import advise
from projections.views.accounts import Account, Omission, in_few_lines
from projections.views.attacks import AttackLine
from projections.views.changes import Change
from projections.views.status import CharacterStatus
from projections.views.steps import Reason

INDENT = "    "
DEEPER = INDENT + "  "
WIDEST_NAME = 18
MOST_LISTED = 12
NOBODY = "Nobody is here. Add someone: wounds add --help"
# These aim at characters whom they often leave as they were, which is no news.
_QUIET_VERBS = ("combat", "next", "act", "set", "feat", "session", "action")
_MOST_ATTACKS = 40
_COLOURS = {"hit": "yellow", "threat": "yellow", "critical": "red"}


def heading(account: Account, number: str = "") -> list[str]:
    headline = account.headline
    if account.standing == "amended":
        headline += f" [amended by #{account.source}]"
    elif account.standing != "stands":
        headline += f" [{account.standing}]"
    head = f"{style(number or f'#{account.entry}', bold=True)}  {style(account.clock.text, dim=True)}  "
    return wrap(head, headline, len(DEEPER))


def step_text(step: Reason) -> str:
    return f"{step.text} {advice_line(step.advice)}" if step.advice else step.text


def results(changes: list[Change], steps: list[Reason], indent: str = INDENT, idle: str = "no change") -> list[str]:
    """A line for each character: what changed, then what the GM should know of it."""
    changed = {change.name: change for change in changes if change.summary or idle}
    notable: dict[str, list[Reason]] = {}
    for step in steps:
        if step.notable:
            notable.setdefault(step.name, []).append(step)
    names = [name for name in {**changed, **notable} if name]
    size, lines = min(WIDEST_NAME, max(map(cells, names), default=0)), []
    for name in names:
        text = _result(changed.get(name), notable.get(name, []))
        lines += wrap(f"{indent}{pad(name, size)}  ", text or idle)
    for step in notable.get("", ()):
        lines += wrap(indent, step_text(step))
    return lines


def _result(change: Change | None, notable: list[Reason]) -> str:
    summary = _summary(change) if change else ""
    # A command to type comes last, and stands outside the brackets.
    said = "; ".join(step_text(step) for step in sorted(notable, key=lambda step: step.advice is not None))
    if summary and said and not any(step.advice for step in notable):
        return f"{summary}   ({said})"
    return f"{summary}   {said}".strip()


def _summary(change: Change) -> str:
    before, after = (set(side.conditions if side else ()) for side in (change.before, change.after))
    gained = after - before
    colour = "red" if "dead" in gained or "dying" in gained else "yellow"
    return "   ".join(style(fact, colour) if fact == change.gained else fact for fact in change.summary)


def body(account: Account, indent: str = INDENT) -> list[str]:
    idle = "" if account.verb in _QUIET_VERBS else "no change"
    changes = account.changes
    if account.verb == "do" and not account.command:
        # A player's account lists the doer, so that it is in their history.
        changes = [change for change in changes if change.summary]
    lines = attack_lines(account.attacks, indent) + results(changes, account.steps, indent, idle)
    lines += [line for sight in account.sights for line in wrap(indent, sight)]
    return lines + omissions("Stranded", account.stranded, indent)


def attack_lines(attacks: list[AttackLine], indent: str = INDENT) -> list[str]:
    """In columns, so that a full attack reads at a glance."""
    shown, lines = attacks[:_MOST_ATTACKS], []
    has_several_doers = len({each.by for each in attacks}) > 1
    labels = [f"{each.by}, {each.attack}" if has_several_doers else each.attack for each in shown]
    size = min(2 * WIDEST_NAME, max(map(cells, labels), default=0))
    working = max((cells(each.working) for each in shown), default=0)
    for label, each in zip(labels, shown, strict=True):
        outcome = style(each.outcome, _COLOURS[each.result]) if each.result in _COLOURS else each.outcome
        lines += wrap(
            f"{indent}{pad(label, size)}  ", f"{pad(each.working, working)}  {outcome}" if working else outcome
        )
    if len(attacks) > len(shown):
        lines.append(f"{indent}... and {len(attacks) - len(shown):,} more attacks")
    return lines


def omissions(label: str, found: list[Omission], indent: str = INDENT) -> list[str]:
    reasons, lines = in_few_lines(found), []
    for reason in reasons[:MOST_LISTED]:
        lines += wrap(f"{indent}{style(f'{label}:', 'yellow')} ", reason)
    if len(reasons) > MOST_LISTED:
        lines.append(f"{indent}... and {len(reasons) - MOST_LISTED:,} more")
    return lines


def note_and_override(account: Account) -> list[str]:
    lines = []
    if account.override:
        lines += wrap(f"{INDENT}Override: ", account.override)
    if account.note and account.verb != "note":
        lines += wrap(f"{INDENT}Note: ", account.note)
    return lines


def owing(characters: list[CharacterStatus], indent: str = INDENT, room: int = 0) -> list[str]:
    label = f"{indent}{style('Owed:', 'yellow', bold=True)} "
    if len(characters) > 3:
        owed = [f"{c.name} ({c.owes[0].check} DC {c.owes[0].dc})" for c in characters]
        shown = ", ".join(owed if len(owed) <= 2 * MOST_LISTED else [*owed[: 2 * MOST_LISTED], "..."])
        return wrap(label, advice_line(advise(f"{shown}. For each", "check", "name", "roll")), room=room)
    lines = []
    for c in characters:
        first, *later = c.owes
        check = f"{c.name}'s {first.title}, d20{first.bonus:+} against DC {first.dc}"
        if first.remark:
            check += f" ({first.remark})"
        check += "".join(f", then a {owed.title}" for owed in later)
        if first.passable:
            lines += wrap(label, advice_line(advise(check, "check", "roll", name=c.name)), room=room)
            continue
        hopeless = advise(f"{check}. No roll can pass it, so let it fail", "check", name=c.name)
        lines += wrap(label, advice_line(hopeless), room=room)
        if first.advice:
            lines += wrap(indent + " " * len("Owed: "), advice_line(first.advice), room=room)
    return lines
