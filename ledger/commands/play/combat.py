"""Commands that run the turn order."""

from collections.abc import Mapping
from typing import Annotated

from msgspec.structs import replace

from ledger.commands.declaring.command import Command, for_each
from ledger.commands.declaring.declaration import Excepting, Name, Whom, argument, flag, implied
from ledger.writing import limits, lookup
from ledger.writing.context import Context, Plan
from ledger.writing.lookup import Identity, Targets
from projections.character import Character
from projections.fold import fold, unrecorded
from projections.refusal import Refusal, advise, advise_with_blanks, refusal_of
from projections.rules.core.rule_set import RuleSet
from projections.rules.turns import combat
from projections.rules.turns.turn_order import current
from projections.state import State
from projections.stored import events as e
from projections.stored.entries import CombatEnded, CombatStarted, TurnStarted
from projections.words import kind_of

Initiatives = Mapping[str, int | None]
_FIGHTERS = argument(
    "initiatives",
    "Who fights, with the initiative of each. One that is missing is rolled.",
    shown_as="TARGETS[=N]",
    label="Who fights",
)


Bringing = Annotated[str | None, flag("encounter", "Bring in those who wait for it.", shown_as="NAME")]


Together = Annotated[
    bool, flag("switch", "A crowd, such as Goblin 1 to 6, rolls one initiative.", label="A crowd goes together")
]


def _bring_in(
    context: Context, encounter: str | None, initiatives: Initiatives | None, excepting: Targets | None
) -> tuple[list[e.Event], Initiatives]:
    """Leaves the context with them in play, so that short names and patterns find them."""
    if encounter is None:
        return [], initiatives or {}
    before, waiting = context.state, lookup.encounter(context.state, encounter)
    context.state = fold(before.copy(), unrecorded(before, None, *for_each(waiting, e.Entered())), 0).state
    left_out = context.ids(excepting)
    entering = [c for c in waiting if c.id not in left_out]
    return for_each(entering, e.Entered()), {**(initiatives or {}), **{Identity(c.id): None for c in entering}}


def _the_party(context: Context) -> Initiatives:
    return {"party": None} if context.ids("party") else {}


def _joining(
    context: Context, initiatives: Initiatives, excepting: Targets | None, surprised: set[str], together: bool
) -> list[e.Joined]:
    everyone = context.targets(list(initiatives), excepting)
    by_group: dict[str, int] = {}
    by_name: dict[str, int] = {}
    for targets, initiative in initiatives.items():
        found, grouped = lookup.several(context.state, targets)
        for c in found:
            if initiative is not None:
                given_to = by_group if c.id in grouped else by_name
                given_to[c.id] = limits.signed(initiative, "an initiative")
    # A name's own initiative wins over that of its group, whichever was typed first.
    given, events = by_group | by_name, []
    faces: dict[str, int] = {}
    for c in everyone:
        crowd = kind_of(c.name) if together and c.role != "party" else c.id
        if c.id not in given and crowd not in faces:
            faces[crowd] = context.roller.roll(f"initiative {c.id}", 20)
        face = 0 if c.id in given else faces[crowd]
        events.append(e.Joined(given.get(c.id), face, c.id in surprised, who=c.id))
    return events


class StartCombat(Command, frozen=True, tag="combat start"):
    """Start a combat.

    With no names, everyone living is in it. With an encounter, those who wait for it are, and the party unless others
    are named."""

    _examples = ('combat start Ana=15 Bo=9 "Goblin*=12" troll --surprised party',)
    _title = "Start a fight"

    initiatives: Annotated[Initiatives | None, _FIGHTERS] = None
    surprised: Annotated[Targets | None, flag("targets", "Those who sit out a surprise round.")] = None
    excepting: Excepting = None
    encounter: Bringing = None
    hidden: Annotated[Targets | None, flag("targets", "Hide these from the players from the start.")] = None
    together: Together = False

    def _plan(self, context: Context) -> Plan:
        entering, initiatives = _bring_in(context, self.encounter, self.initiatives, self.excepting)
        names_only_the_encounter = context.ids(list(initiatives)) <= {event.who for event in entering}
        if self.encounter is not None and names_only_the_encounter:
            initiatives = {**_the_party(context), **initiatives}
        surprised, grouped = lookup.several(context.state, self.surprised or ())
        events = _joining(
            context, initiatives or {"all": None}, self.excepting, {c.id for c in surprised}, self.together
        )
        fighting = {event.who: event for event in events}
        if absent := [c.name for c in surprised if c.id not in fighting and c.id not in grouped]:
            hint = "Name them among the fighters too."
            raise Refusal(f"{absent[0]} is surprised, but is not in the combat.", hint, code="not-in-combat")
        standing = [c for c in context.state.everyone() if c.id in fighting and combat.gets_turn(context.rules, c, 1)]
        if not standing:
            raise Refusal("Nobody in this combat is standing, so nobody would have a turn.", code="no-turn")
        if all(fighting[c.id].surprised for c in standing):
            hint = "Start it without `surprised`."
            raise Refusal("Everyone is surprised, so there is no surprise round.", hint, code="no-turn")
        to_hide = [c for c in context.targets(self.hidden) if not c.hidden] if self.hidden else []
        return Plan("combat", [*entering, *events, *for_each(to_hide, e.Concealed())], CombatStarted())


class JoinCombat(Command, frozen=True, tag="combat join"):
    """Bring someone into the combat."""

    _examples = ("combat join ogre=11", "combat join --encounter guards")
    _title = "Join the fight"

    initiatives: Annotated[Initiatives | None, _FIGHTERS] = None
    excepting: Excepting = None
    encounter: Bringing = None
    hidden: Annotated[bool, flag("switch", "Hide all who join from the players.")] = False
    together: Together = False

    def _plan(self, context: Context) -> Plan:
        current(context.state)
        if not self.initiatives and self.encounter is None:
            raise Refusal("Say who joins.", "Give names, or `encounter`.", code="missing-field")
        entering, initiatives = _bring_in(context, self.encounter, self.initiatives, self.excepting)
        joining = _joining(context, initiatives, self.excepting, set(), self.together)
        seen = [c for event in joining if (c := context.state.find(event.who)) and not c.hidden]
        return Plan("combat", [*entering, *joining, *for_each(seen if self.hidden else [], e.Concealed())])


class LeaveCombat(Command, frozen=True, tag="combat leave"):
    """Take someone out of the combat."""

    _examples = ("combat leave g3,g4",)
    _title = "Leave the fight"

    targets: Whom
    excepting: Excepting = None

    def _plan(self, context: Context) -> Plan:
        current(context.state)
        return Plan("combat", for_each(context.targets(self.targets, self.excepting), e.Left()))


class MoveInCombat(Command, frozen=True, tag="combat move"):
    """Move someone in the order, for a delay or a readied action."""

    _examples = ("combat move ana=8", "combat move ana --before troll")
    _title = "Delay or ready"

    name: Name
    initiative: Annotated[
        int | None, implied("number", "Their new initiative.", joined_to="name", shown_as="INITIATIVE")
    ] = None
    before: Annotated[str | None, flag("character", "Just before this one, as for a readied action.")] = None
    after: Annotated[str | None, flag("character", "Just after this one, as for a delay.")] = None

    def _plan(self, context: Context) -> Plan:
        limits.at_most_one(initiative=self.initiative, before=self.before, after=self.after)
        who, other = context.one(self.name).id, self.before or self.after
        if self.initiative is not None:
            return Plan("combat", [e.Moved(limits.signed(self.initiative, "an initiative"), who=who)])
        if not other:
            raise Refusal("Say where they move to.", "Type it like ana=8, or give `before` or `after`.", code="usage")
        if (beside := context.one(other).id) == who:
            raise Refusal("Nobody can move next to themselves.", code="conflict")
        return Plan("combat", [e.Moved(0, beside, bool(self.before), who=who)])


class EndCombat(Command, frozen=True, tag="combat end"):
    """End the combat, and retire its fallen mooks."""

    _examples = ("combat end",)
    _title = "End the fight"

    keep: Annotated[bool, flag("switch", "Do not retire the fallen mooks.", label="Keep fallen mooks")] = False

    def _plan(self, context: Context) -> Plan:
        return Plan("combat", happening=CombatEnded(self.keep))


class Next(Command, frozen=True, tag="next"):
    """Start the next turn."""

    _examples = ("next", "next --to ana")
    _title = "Next turn"
    _players_may = True

    to: Annotated[
        str | None,
        flag("character", "Pass every turn up to this one's.", in_every_rule_set=True, label="Pass turns up to"),
    ] = None

    def _plan(self, context: Context) -> Plan:
        if self.to is not None:
            return Plan("next", happening=_turns_up_to(context.rules, context.state, context.one(self.to)))
        turn = _next_turn(context.rules, context.state)
        if turn is None:
            raise Refusal(
                "Nobody is left standing.",
                advise("End the combat", "combat end"),
                advise_with_blanks("Or bring someone in", "combat join", "initiatives"),
                code="no-turn",
            )
        return Plan("next", happening=turn)


def _turns_up_to(rules: RuleSet, state: State, c: Character) -> TurnStarted:
    last_round, passing, state = current(state).round + 1, list[tuple[int, str]](), state.copy()
    if c.id not in current(state).positions:
        raise refusal_of(c.name, "is not in the combat", code="not-in-combat")
    while (turn := _next_turn(rules, state)) and turn.round <= last_round:
        if turn.who == c.id:
            return replace(turn, passing=tuple(passing))
        passing.append((turn.round, turn.who))
        fold(state, unrecorded(state, turn), 0, explains=False)
    raise refusal_of(c.name, "gets no next turn", advise("Go on to the next", "next"), code="no-turn")


def _next_turn(rules: RuleSet, state: State) -> TurnStarted | None:
    """An effect that ends or ticks just before a turn may take its fighter out, and then the next one is up."""
    turn = combat.following(rules, state)
    while turn and any(state.active[who].effects or state.active[who].saves for who in state.timed):
        work = fold(state.copy(), unrecorded(state, turn), 0)
        if not work.refused:
            break
        turn = combat.following(rules, work.state)
    return turn
