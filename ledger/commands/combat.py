"""Commands that run the turn order."""

from collections.abc import Mapping

from ledger.commands.base import Command, Context, Plan, each, optional
from ledger.writing import limits, names
from ledger.writing.names import Targets
from projections import events as e
from projections.entries import CombatEnded, CombatStarted
from projections.refusal import Refusal
from projections.rules import combat

Initiatives = Mapping[str, int | None]  # targets, and their initiative or None to roll for each


def _joining(
    context: Context, initiatives: Initiatives, excepting: Targets | None, surprised: set[str]
) -> list[e.Joined]:
    everyone = context.targets(list(initiatives), excepting)
    given: dict[str, int | None] = {}
    # A name's own initiative wins over that of its group, whichever was typed first.
    for from_groups in (True, False):
        for targets, value in initiatives.items():
            found, grouped = names.several(context.state, targets)
            if optional(value, limits.signed, "an initiative") is not None:
                given |= {c.id: value for c in found if (c.id in grouped) == from_groups}
    return [
        e.Joined(
            given.get(c.id),
            0 if c.id in given else context.roller.roll(f"initiative {c.id}", 20),
            c.id in surprised,
            who=c.id,
        )
        for c in everyone
    ]


class StartCombat(Command, frozen=True):
    """`initiatives` is like {"Ana": 15, "npcs": None}, where None rolls. Without it, everyone living rolls."""

    initiatives: Initiatives | None = None
    surprised: Targets | None = None
    excepting: Targets | None = None

    def _plan(self, context: Context) -> Plan:
        surprised, grouped = names.several(context.state, self.surprised or ())
        events = _joining(context, self.initiatives or {"all": None}, self.excepting, {c.id for c in surprised})
        fighting = {event.who: event for event in events}
        if absent := [c.name for c in surprised if c.id not in fighting and c.id not in grouped]:
            raise Refusal(f"{absent[0]} is surprised, but is not in the combat.", "Name them among the fighters too.")
        standing = [c for c in context.state.everyone() if c.id in fighting and combat.gets_turn(context.rules, c, 1)]
        if not standing:
            raise Refusal("Nobody in this combat is standing, so nobody would have a turn.")
        if all(fighting[c.id].surprised for c in standing):
            raise Refusal("Everyone is surprised, so there is no surprise round.", "Start it without --surprised.")
        return Plan("combat", events, CombatStarted())


class JoinCombat(Command, frozen=True):
    initiatives: Initiatives
    excepting: Targets | None = None

    def _plan(self, context: Context) -> Plan:
        combat.current(context.state)
        return Plan("combat", _joining(context, self.initiatives, self.excepting, set()))


class LeaveCombat(Command, frozen=True):
    targets: Targets
    excepting: Targets | None = None

    def _plan(self, context: Context) -> Plan:
        combat.current(context.state)
        return Plan("combat", each(context.targets(self.targets, self.excepting), e.Left()))


class MoveInCombat(Command, frozen=True):
    """For a delay or a readied action."""

    name: str
    initiative: int

    def _plan(self, context: Context) -> Plan:
        return Plan("combat", [e.Moved(limits.signed(self.initiative, "an initiative"), who=context.one(self.name).id)])


class Next(Command, frozen=True):
    def _plan(self, context: Context) -> Plan:
        turn = combat.following(context.rules, context.state)
        if turn is None:
            raise Refusal("Nobody is left standing.", "End it with `wounds combat end`, or: wounds combat join NAME")
        return Plan("next", action=turn)


class EndCombat(Command, frozen=True):
    """Retires the fallen mooks, unless `keep`."""

    keep: bool = False

    def _plan(self, context: Context) -> Plan:
        return Plan("combat", action=CombatEnded(self.keep))
