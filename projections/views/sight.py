"""The campaign as the players know it.

Their views are not the GM's with things taken out. They are made by the same functions from a state that has no
secrets in it, so a secret and a thing that does not exist get the same answer."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import asdict, replace

from projections.character import REGENERATION_OFF, Character
from projections.rulesets import RULE_SETS
from projections.state import Archive, State
from projections.stored.actions import Gift
from projections.stored.sheet import Sheet
from projections.views import status
from projections.views.status import CharacterStatus, Owed, Status
from projections.words import name_key, split_number

NAMELESS_SAVE = "save"
_ANY_SHEET, _ANY_POINTS = Sheet(con=10, ac=10), 10**9


class Glimpse(Struct, frozen=True, omit_defaults=True):
    """All that players may know of anyone outside the party."""

    name: str
    conditions: list[str]
    health: str | None = None  # unhurt, hurt, badly hurt or down, unless the table does without


class PlayersStatus(Status, frozen=True):
    """`characters` is the party alone."""

    others: list[Glimpse]


class Sight:
    """What is hidden at `present` is hidden in the past too, and names are as the players have them at `present`."""

    def __init__(self, present: State) -> None:
        self.present = present
        self._namesakes: dict[str, list[Character]] = {}

    def sees(self, c: Character) -> bool:
        now = self.present.find(c.id)
        return not (c.unseen or (now and now.unseen))

    def known(self, c: Character) -> Character:
        known = replace(
            c,
            name=self.name_of(c),
            conditions=tuple(each for each in c.conditions if not each.secret),
            effects=tuple(each for each in c.effects if not each.terms.secret),
            saves=tuple(each for each in c.saves if not each.secret),
        )
        if c.packed_actions:
            known.set_actions(tuple(replace(each, gives=tuple(filter(_is_open, each.gives))) for each in c.actions))
        if not known.regeneration:
            known.unmark(REGENERATION_OFF)
        return known

    def name_of(self, c: Character) -> str:
        """To show Cutpurse 3 would tell of two more, so the unseen are not counted."""
        stem, number = split_number(name_key(c.name))
        if number is None or c.role == "party":
            return c.name
        namesakes = self._namesakes_of(stem)
        unseen = [each for each in namesakes if each.unseen and _number_of(each)]
        if not unseen or any(each.role == "party" for each in namesakes):
            return c.name
        bare = c.name.rstrip("0123456789")
        seen_as = number - sum(1 for each in unseen if _number_of(each) < number)
        is_the_only_one = all(each.unseen or each.id == c.id for each in namesakes)
        return bare.strip() if is_the_only_one and seen_as == 1 else f"{bare}{seen_as}"

    def _namesakes_of(self, stem: str) -> list[Character]:
        if stem not in self._namesakes:
            keys = [key for key in self.present.archive.names if key.startswith(stem) and split_number(key)[0] == stem]
            self._namesakes[stem] = [c for key in keys if (c := self.present.named(key))]
        return self._namesakes[stem]

    def state(self, whole: State, also: Iterable[str] = ()) -> State:
        """With those in play, and `also` these, who may be retired."""
        everyone = [*whole.active.values(), *filter(None, map(whole.find, also))]
        seen = {c.id: self.known(c) for c in everyone if self.sees(c)}
        known = State(
            whole.rules, whole.options, calendar=whole.calendar, start=whole.start, now=whole.now, active=seen
        )
        known.archive, known.revision = Archive(sessions=whole.archive.sessions), whole.revision
        if combat := whole.combat:
            positions = {who: place for who, place in combat.positions.items() if who in seen}
            known.combat = replace(combat, turn=combat.turn if combat.turn in seen else "", positions=positions)
        return known

    def hero(self, whole: State, known: State, c: Character) -> CharacterStatus:
        return replace(status.character(known, self.known(c)), owes=owed(whole, c))

    def for_planning(self) -> State:
        """What a player's command may depend on. Every NPC in it is the same but for their name and conditions."""
        known, kind = self.state(self.present), RULE_SETS[self.present.rules].character
        for c in known.everyone():
            if c.role != "party":
                stand_in = kind(
                    c.id, c.name, "npc", c.order, _ANY_SHEET, (1,), 1, 1, 0, vp_max=_ANY_POINTS, dead=c.dead
                )
                known.active[c.id] = stand_in
            known.claim_name(c)
        return known

    def status(self, entry: int, *, with_health: bool = True) -> PlayersStatus:
        known = self.state(self.present)
        party = [self.hero(self.present, known, c) for c in self.present.everyone() if c.role == "party"]
        others = [glimpse(known, c, with_health=with_health) for c in known.everyone() if c.role != "party"]
        table = replace(status.status(known, entry, []), characters=party)
        if table.combat:
            heroes = {c.name for c in party}
            order = [each if each.name in heroes else replace(each, initiative=None) for each in table.combat.order]
            table = replace(table, combat=replace(table.combat, order=order))
        return PlayersStatus(**asdict(table), others=others)


def glimpse(state: State, known: Character, *, with_health: bool) -> Glimpse:
    conditions = [word for word in status.conditions(state, known) if word != REGENERATION_OFF]
    return Glimpse(known.name, conditions, _health(state, known) if with_health else None)


def _health(state: State, c: Character) -> str:
    rules = RULE_SETS[state.rules]
    if c.dead or rules.is_unconscious(c):
        return "down"
    if not rules.is_hurt(c):
        return "unhurt"
    left, most = (sum(each) for each in zip(*((it.left(c), it.maximum(c)) for it in rules.pools_of(c)), strict=True))
    return "badly hurt" if 2 * left <= most else "hurt"


def _is_open(gift: Gift) -> bool:
    return not (gift.defined and gift.defined.secret)


def _number_of(c: Character) -> int:
    return split_number(name_key(c.name))[1] or 0


def owed(whole: State, c: Character) -> list[Owed]:
    """A player must roll a save against a secret too, and is not told what it is against."""
    return [
        replace(each, check=NAMELESS_SAVE, title=each.title.removesuffix(f" against {each.check}"))
        if c.has_the_secret(each.check)
        else each
        for each in status.owed(whole, c)
    ]
