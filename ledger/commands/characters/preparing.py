"""Commands for preparing a fight: another of a kind, encounters that wait, and hidden NPCs."""

from typing import Annotated

from ledger.commands.characters.arrivals import Arrivals
from ledger.commands.characters.sheets import offer_to_join
from ledger.commands.declaring.command import Command, for_each
from ledger.commands.declaring.declaration import Excepting, ForEncounter, Whom, argument, flag, implied
from ledger.formats.records import Creature
from ledger.formats.shelf import Shelf
from ledger.writing import limits, lookup
from ledger.writing.context import Context, Plan
from ledger.writing.newcomers import Namer
from projections.character import Character
from projections.fold import fold, unrecorded
from projections.refusal import Refusal, advise
from projections.state import State
from projections.stored import events as e
from projections.stored.sheet import Role
from projections.views.sight import Sight
from projections.words import listed, name_key, split_number, words_in_any_order


class Spawn(Command, frozen=True, tag="spawn"):
    """Add a fresh copy of a character, or of a creature in the bestiary.

    Anyone in this campaign comes first, even if dead or retired, and Troll also finds the newest Troll 3. A name that
    is taken gets the next number."""

    _examples = ("spawn troll --count 2", "spawn wight --as Bones --encounter crypt")

    name: Annotated[str, argument("creature", "Whom to copy.", shown_as="NAME")]
    as_name: Annotated[str | None, flag("text", "Call them this.", "--as", shown_as="NAME")] = None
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

    def _plan(self, context: Context) -> Plan:
        limits.optional(self.count, "`count`", 1, limits.MOST_COUNT)
        original = _original(context.state, limits.word(self.name, "a name"))
        if isinstance(original, Character):
            return Plan("spawn", self._copies(context, original))
        name, count = self._naming(context, original.fields["name"])
        arrivals = Arrivals(context)
        arrivals.take(original, name=name, count=count, role=self.role or "npc", encounter=self.encounter)
        return Plan("spawn", arrivals.events())

    def _naming(self, context: Context, own_name: str) -> tuple[str, int | None]:
        """The name, and how many are to be numbered after it."""
        name = limits.name(own_name if self.as_name is None else self.as_name)
        is_in_use = Namer(context).taken(name) or name_key(name) in context.state.archive.numbers
        return name, self.count or (1 if is_in_use else None)

    def _copies(self, context: Context, c: Character) -> list[e.Event]:
        is_numbered = split_number(name_key(c.name))[1] is not None
        name, count = self._naming(context, c.name.rstrip("0123456789").strip() if is_numbered else c.name)
        namer, encounter = Namer(context), lookup.encounter_to_wait_for(context.state, self.encounter)
        role, own_vp = self.role or ("mook" if c.role == "mook" else "npc"), c.vp_max - c.vp_shift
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
                )
                for each in ([namer.numbered(name) for _ in range(count)] if count else [name])
            ]
        )
        offer_to_join(context, copies)
        counters = [
            e.CounterSet(each.name, each.most, each.charges, who=copy.who) for copy in copies for each in c.uses
        ]
        return [*copies, *counters]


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
