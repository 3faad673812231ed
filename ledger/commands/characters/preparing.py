"""Commands for preparing a fight: another of a kind, encounters that wait, and hidden NPCs."""

from typing import Annotated

from msgspec.structs import replace

from ledger.commands.characters.arrivals import Arrivals
from ledger.commands.characters.sheets import offer_to_join
from ledger.commands.declaring.command import Command, for_each
from ledger.commands.declaring.declaration import Excepting, ForEncounter, Hidden, Whom, argument, flag, implied
from ledger.formats.records import Creature
from ledger.formats.shelf import Shelf
from ledger.writing import limits, lookup
from ledger.writing.context import Context, Plan
from ledger.writing.dice import read_dice
from ledger.writing.newcomers import Namer
from projections.character import Character
from projections.fold import fold, unrecorded
from projections.refusal import Refusal, advise, advise_with_blanks, refusal_of
from projections.rules.effects.known_effects import Giving, built_in
from projections.state import State
from projections.stored import events as e
from projections.stored.sheet import Role, modifier
from projections.views.sight import Sight
from projections.words import listed, name_key, split_number, words_in_any_order


class Spawn(Command, frozen=True, tag="spawn"):
    """Add a fresh copy of a character, or of a creature in the bestiary.

    Anyone in this campaign comes first, even if dead or retired, and Troll also finds the newest Troll 3. A name that
    is taken gets the next number."""

    _examples = ("spawn troll --count 2", "spawn wight --as Bones --encounter crypt")
    _title = "Add another of a kind"

    name: Annotated[str, argument("creature", "Whom to copy.", shown_as="NAME")]
    as_name: Annotated[str | None, flag("text", "Call them this.", "--as", shown_as="NAME", label="Call them")] = None
    count: Annotated[int | None, flag("number", "Add this many, numbered.")] = None
    role: Annotated[
        Role | None,
        implied(
            "choice",
            "Default: an NPC, or a mook for a copy of one.",
            switches={"npc": "Not a mook, though copied from one.", "mook": "As mooks.", "party": "Into the party."},
        ),
    ] = None
    encounter: ForEncounter = None
    hidden: Hidden = False
    summoned_by: Annotated[
        str | None, flag("character", "It is summoned, on this caster's side and just after them in the order.")
    ] = None
    roll: Annotated[
        bool, flag("switch", "Roll hit points for each copy, from the printed Hit Dice.", label="Roll hit points")
    ] = False

    bestiary: Annotated[
        bool,
        flag("switch", "Copy the bestiary's, even if this campaign has one of that name.", label="From the bestiary"),
    ] = False

    def _plan(self, context: Context) -> Plan:
        limits.optional(self.count, "`count`", 1, limits.MOST_COUNT)
        limits.at_most_one(summoned_by=self.summoned_by, encounter=self.encounter)
        caster = None if self.summoned_by is None else context.one(self.summoned_by)
        role: Role | None = self.role or ("party" if caster and caster.role == "party" else None)
        typed, advice = limits.word(self.name, "a name"), len(context.advice)
        original = Shelf().one(typed) if self.bestiary else _original(context.state, typed)
        if isinstance(original, Character):
            events = self._copies(context, original, role)
        else:
            name, count = self._naming(context, original.fields["name"])
            arrivals = Arrivals(context)

            arrivals.take(
                original, name=name, count=count, role=role or "npc", encounter=self.encounter, hidden=self.hidden
            )
            events = arrivals.events()
        if self.roll:
            events = [_with_rolled_points(context, each) if isinstance(each, e.Added) else each for each in events]
        if caster:
            events += _summoning(context, caster, [event.who for event in events if isinstance(event, e.Added)])
        if any(isinstance(event, e.Joined) for event in events):
            del context.advice[advice:]
        return Plan("spawn", events)

    def _naming(self, context: Context, own_name: str) -> tuple[str, int | None]:
        """The name, and how many are to be numbered after it."""
        name = limits.name(own_name if self.as_name is None else self.as_name)
        is_in_use = Namer(context).taken(name) or name_key(name) in context.state.archive.numbers
        return name, self.count or (1 if is_in_use else None)

    def _copies(self, context: Context, c: Character, role: Role | None) -> list[e.Event]:
        is_numbered = split_number(name_key(c.name))[1] is not None
        name, count = self._naming(context, c.name.rstrip("0123456789").strip() if is_numbered else c.name)
        namer, encounter = Namer(context), lookup.encounter_to_wait_for(context.state, self.encounter)
        role, own_vp = role or ("mook" if c.role == "mook" else "npc"), c.vp_max - c.vp_shift
        copies = namer.assign(
            [
                e.Added(
                    each,
                    role,
                    c.level,
                    c.sheet,
                    own_vp,
                    c.hit_die,
                    feats=c.feats,
                    encounter=encounter,
                    feats_granted=True,
                    hidden=self.hidden,
                    actions=c.actions,
                    printed_in=c.printed_in,
                    printed_points=c.printed_points,
                )
                for each in ([namer.numbered(name) for _ in range(count)] if count else [name])
            ]
        )
        offer_to_join(context, copies)
        counters = [
            e.CounterSet(each.name, each.most, each.charges, who=copy.who) for copy in copies for each in c.uses
        ]
        return [*copies, *counters]


def _with_rolled_points(context: Context, copy: e.Added) -> e.Added:
    if not copy.sheet.hit_dice:
        give_them = advise_with_blanks("Import a stat block that prints them, or give them", "set", "name", "hit_dice")
        raise Refusal("The original has no Hit Dice that can be rolled.", give_them, code="missing-field")
    roll = context.roller.throw(f"hit points {copy.who}", read_dice(copy.sheet.hit_dice), None)
    con = 0 if copy.sheet.con is None else modifier(copy.sheet.con)
    vp = max(1, context.rules.maxima.vitality_from(roll.total(), copy.level, con))
    return replace(copy, vp=vp, rolls=(), printed_points=e.PrintedPoints(roll.total(), vp))


def _summoning(context: Context, caster: Character, summoned: list[str]) -> list[e.Event]:
    if caster.dead:
        raise refusal_of(caster.name, "is dead, and cannot summon", code="dead")
    if context.rules.is_unconscious(caster):
        raise refusal_of(caster.name, "is unconscious, and cannot summon", code="unconscious")
    terms, combat = built_in(Giving("summoned", caster.caster_level, caster.id, "", ())), context.state.combat
    events: list[e.Event] = [e.EffectGiven(terms, 0, who=who) for who in summoned]
    if combat and caster.id in combat.positions:
        events += [e.Joined(-combat.positions[caster.id][0], who=who) for who in summoned]
        # The latest to move is the nearest.
        events += [e.Moved(0, caster.id, who=who) for who in reversed(summoned)]
    return events


def _original(state: State, typed: str) -> Character | Creature:
    """A whole name wins over the start of one, and the campaign over the bestiary."""
    if c := state.named(typed) or _newest_numbered(state, typed):
        return c
    everyone, words, shelf = [*state.everyone(), *state.out_of_play()], words_in_any_order(typed), Shelf()
    if alike := [c for c in everyone if words_in_any_order(c.name.rstrip("0123456789")) == words]:
        return max(alike, key=lambda c: c.order)
    if creature := shelf.exactly(typed):
        return creature
    try:
        return lookup.one(state, typed, everyone)
    except Refusal as in_the_campaign:
        if in_the_campaign.code == "ambiguous-name" and not shelf.starting(typed):
            raise
    return shelf.one(typed, "Neither this campaign nor the bestiary has a creature")


def _newest_numbered(state: State, stem: str) -> Character | None:
    key = name_key(stem)
    if key not in state.archive.numbers:
        return None
    held = (state.named(name) for name in state.archive.names if name.startswith(key) and split_number(name)[0] == key)
    return max(filter(None, held), key=lambda c: c.order, default=None)


class Enter(Command, frozen=True, tag="enter"):
    """Bring an encounter into play, with no combat."""

    _examples = ("enter crypt",)
    _title = "Bring into play"

    encounter: Annotated[str, argument("encounter", "One that waits.", shown_as="ENCOUNTER")]

    def _plan(self, context: Context) -> Plan:
        waiting = lookup.encounter(context.state, self.encounter)
        if context.state.combat:
            joining = dict.fromkeys(c.name for c in waiting)
            context.advice.append(advise("To bring them into the combat", "combat join", initiatives=joining))
        return Plan("enter", for_each(waiting, e.Entered()))


def _concealing(verb: str, context: Context, events: list[e.Event]) -> Plan:
    after = fold(context.state.copy(), unrecorded(context.state, None, *events), 0).state
    sight = Sight(after)
    renamed = [
        f"{c.name} as {sight.name_of(c)}" for c in after.everyone() if sight.sees(c) and sight.name_of(c) != c.name
    ]
    if renamed:
        context.remarks.append(f"So that no number gives the hidden away, players see {listed(renamed)}.")
    return Plan(verb, events)


class Hide(Command, frozen=True, tag="hide"):
    """Hide NPCs from the players.

    They play as usual, but players are shown neither them nor their turns."""

    _examples = ("hide assassin",)

    targets: Whom
    excepting: Excepting = None

    def _plan(self, context: Context) -> Plan:
        return _concealing("hide", context, for_each(context.targets(self.targets, self.excepting), e.Concealed()))


class Reveal(Command, frozen=True, tag="reveal"):
    """Show hidden NPCs to the players."""

    _examples = ("reveal assassin",)

    targets: Whom
    excepting: Excepting = None

    def _plan(self, context: Context) -> Plan:
        events = for_each(context.targets(self.targets, self.excepting), e.Concealed(revealed=True))
        return _concealing("reveal", context, events)
