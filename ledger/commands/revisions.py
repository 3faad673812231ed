"""A recorded command with one thing changed: `amend --amount`, `--target`, `--crit` and `--faces`."""

from msgspec.structs import replace

from ledger.commands import blows
from ledger.commands.base import Context, Plan, seconds
from ledger.commands.care import healing_roll
from ledger.commands.history import Amend
from ledger.writing import limits
from ledger.writing.dice import read_dice
from ledger.writing.names import Targets
from projections import events as e
from projections.entries import Recorded, TimePassed
from projections.gametime.durations import DAY, MOST_DAYS
from projections.refusal import Refusal
from projections.rules.healing import SOURCES
from projections.rules.protocol import Throw

_ONE_TARGET = (
    *(e.Attacked, e.Acted, e.Checked, e.FirstAidGiven, e.Treated, e.FeatTaken, e.ConDamaged, e.Adjusted),
    *(e.SheetChanged, e.LevelGained, e.Revived, e.Recalled, e.Renamed, e.Moved),
)


def revise(context: Context, old: Recorded, place: int, change: Amend) -> Plan:
    entry, amount, target, crit = old.entry, change.amount, change.target, change.crit
    plan = Plan(entry.verb, [replace(event, skipped=False) for event in old.events], entry.action, entry.override)
    # Whether the others came in a group is not stored. One who was skipped did, and the rest are judged as in a refold.
    context.optional = {event.who for event in old.events if event.skipped or len(old.events) > 1}
    whole = f"Give the whole command: wounds amend {place} -- COMMAND"
    first = plan.events[0] if plan.events else None
    if crit is not None and (not isinstance(first, e.Blow) or isinstance(first, e.Attacked)):
        raise Refusal(f"#{place} is not a hit or a critical.", whole)
    if change.faces is not None and not isinstance(first, e.Blow):
        raise Refusal(f"#{place} is not a blow.", whole)
    if target is not None:
        if first is None or isinstance(first, e.Added | e.Joined):
            raise Refusal(f"#{place} has no target to change.", whole)
        _retarget(context, plan, target)
    if isinstance(first, e.Blow) and (amount, crit, change.faces) != (None, None, None):
        _throw_again(context, plan, first, change)
    elif amount is not None and not _change_amount(context, plan, str(amount)):
        raise Refusal(f"#{place} has no amount to change.", whole)
    return plan


def _retarget(context: Context, plan: Plan, target: Targets) -> None:
    """Whoever stays a target keeps what was theirs alone, such as a save for half."""
    context.optional, own, first = set(), {event.who: event for event in plan.events}, plan.events[0]
    if len(own) > 1 and isinstance(first, e.Blow):
        first = replace(first, half=False)
    elif len(own) > 1 and isinstance(first, e.DaysSpent):
        first = replace(first, regimen="ordinary")
    chosen = context.targets(target)
    if len(chosen) > 1 and isinstance(first, _ONE_TARGET):
        raise Refusal(f"`{plan.verb}` takes one character.")
    if isinstance(first, e.Checked) and chosen[0].owed:
        first = replace(first, check=chosen[0].owed[0])
    plan.events = [own.get(c.id) or replace(first, who=c.id) for c in chosen]


def _throw_again(context: Context, plan: Plan, blow: e.Blow, change: Amend) -> None:
    amount, crit = change.amount, change.crit
    typed = [Throw(read_dice(p.dice or p.bonus), p.kind, p.type) for p in blow.parts if p.kind in ("", "extra")]
    if amount is not None:
        typed[0] = Throw(read_dice(amount))
    if crit is not None:
        blow = e.Critical(types=blow.types, flags=blow.flags, by=blow.by, multiplier=blows.multiplier(context, crit))
        plan.verb = "crit"
        if amount is None and not typed[0].dice.terms:
            context.remarks.append(
                "A typed number is never multiplied. If the critical rolled more, give --amount too."
            )
    blow = blows.rolled(context, blow, typed, change.faces)
    plan.events = [replace(blow, who=event.who, half=getattr(event, "half", False)) for event in plan.events]


def _change_amount(context: Context, plan: Plan, amount: str) -> bool:
    changes: dict[str, object] = {}
    match plan.events[0] if plan.events else None:
        case e.Healed(source=name, caster_level=level) if name:
            dice = SOURCES[name].dice(level) if name in SOURCES else read_dice(name)
            total = limits.read_number(amount, "a healing total")
            changes = {"roll": healing_roll(context, dice, total, None, plain=False, lifted=bool(plan.override))}
        case e.Healed():
            changes = {"roll": e.Roll(bonus=limits.read_number(amount, "a healing total", 0))}
        case e.TempGranted():
            changes = {"roll": context.roller.throw("points", read_dice(amount), None)}
        case e.ConDamaged():
            changes = {"amount": limits.read_number(amount, "Con damage")}
        case e.Checked():
            changes = {"face": 0, "total": limits.read_number(amount, "a total")}
        case e.FirstAidGiven() | e.Treated():
            changes = {"total": limits.read_number(amount, "a total")}
        case e.Rested(meanwhile=length) if length:
            changes = {"meanwhile": seconds(amount)}
        case e.DaysSpent():
            plan.action = TimePassed(
                DAY * limits.read_number(amount.removesuffix("d"), "a number of days", 1, MOST_DAYS)
            )
        case _ if plan.verb in ("wait", "rest"):
            plan.action = TimePassed(seconds(amount))
        case _:
            return False
    plan.events = [replace(event, **changes) for event in plan.events]
    return True
