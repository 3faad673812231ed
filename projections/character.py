"""One character, as the fold has them."""

from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, Self

from msgspec import Struct, msgpack

from projections.lasting import Condition, Counter, Drain, Effect, OwedSave, Temp
from projections.stored.actions import Action
from projections.stored.events import PrintedPoints
from projections.stored.sheet import ABILITIES, CRITICAL_HITS, Regeneration, Role, Sheet, Trait, modifier
from projections.stored.terms import Score
from projections.words import name_key, word_key

if TYPE_CHECKING:
    from projections.state import Combat

REGENERATION_OFF = "regeneration-off"  # a mark


class Moment(Struct, frozen=True, array_like=True, gc=False):
    time: int
    entry: int
    what: str = ""


class Character(Struct, array_like=True, gc=False, tag=True):
    """What every rule set keeps of a character. Each adds its own pools and state in a subclass.

    The rules change a working copy. One that is in a state is never changed, so states can share it."""

    id: str
    name: str
    role: Role
    order: int
    sheet: Sheet
    rolls: tuple[int, ...]  # one for each level; 0 where only the total is known
    first_die: int  # 0 where it is not known
    hit_die: int  # for the next level
    favored: int
    feats: tuple[str, ...] = ()
    given_modifier: int = 0  # the Con modifier that a given VP total already counts
    vp_offset: int = 0  # a given total, less what the rules work out
    printed_points: PrintedPoints | None = None  # from which that total was made
    for_each_threshold: int = 0  # the penalty, where wound thresholds are played

    vp_max: int = 0
    vp_damage: int = 0
    vp_shift: int = 0  # the part of the maximum that comes and goes, with effects and negative levels
    con_damage: int = 0
    con_damage_lowers_the_score: bool = False  # as in 3.5
    ability_damage: tuple[tuple[str, int], ...] = ()  # of the others

    effects: tuple[Effect, ...] = ()
    drains: tuple[Drain, ...] = ()
    uses: tuple[Counter, ...] = ()
    temps: tuple[Temp, ...] = ()
    conditions: tuple[Condition, ...] = ()
    marks: tuple[str, ...] = ()  # what the rules must remember: unconscious, stable, a reaction spent
    owed: tuple[str, ...] = ()
    coups: tuple[int, ...] = ()  # the DC of each save that is owed against a coup de grace
    dead: bool = False
    fell_at: int | None = None  # when they died, if it was of damage
    retired: bool = False
    encounter: str = ""  # for which they wait, out of play
    hidden: bool = False
    former_names: tuple[str, ...] = ()  # as keys
    packed_actions: bytes = b""  # so that a snapshot loads without building them
    printed_in: tuple[int, str] | None = None  # where their stat block is stored, which is too long to keep here
    recharging: tuple[tuple[str, int, int], ...] = ()  # a title's key, the combat, and the round in which it is ready
    saves: tuple[OwedSave, ...] = ()

    stretch_from: int = 0
    rested_until: int | None = None  # None once the stretch is broken
    days_from: int = 0
    under_care: bool = False
    nights: int = 0
    last_night: Moment | None = None
    last_busy: Moment | None = None
    last_damage: Moment | None = None
    last_treated: Moment | None = None
    last_acted: int | None = None  # in a combat, which is then the time of that round

    @property
    def level(self) -> int:
        return len(self.rolls)

    @property
    def has_a_given_maximum(self) -> bool:
        return bool(self.vp_offset or not self.rolls[0])

    @property
    def caster_level(self) -> int:
        return max(1, (self.sheet.caster_level or self.level) - len(self.drains) - self.wound_penalty)

    @property
    def health(self) -> tuple[int, int]:
        """What is left of the pool that wound thresholds go by, and its maximum."""
        return self.vp, self.vp_max

    @property
    def thresholds_passed(self) -> int:
        left, most = self.health
        return sum(left <= most * quarters // 4 for quarters in (1, 2, 3)) if left < most else 0

    @property
    def wound_penalty(self) -> int:
        return self.for_each_threshold * self.thresholds_passed if self.for_each_threshold else 0

    @property
    def actions(self) -> tuple[Action, ...]:
        return unpacked_actions(self.packed_actions) if self.packed_actions else ()

    def ready_in_round(self, action: Action, combat: "Combat | None") -> int | None:
        """None unless it is recharging."""
        for title, number, ready in self.recharging:
            if combat and (title, number) == (name_key(action.title), combat.number) and combat.round < ready:
                return ready
        return None

    def set_actions(self, actions: tuple[Action, ...]) -> None:
        self.packed_actions = msgpack.encode(actions) if actions else b""

    @property
    def unseen(self) -> bool:
        """By the players."""
        return self.hidden or bool(self.encounter)

    @property
    def is_summoned(self) -> bool:
        return any(effect.terms.dismisses for effect in self.effects)

    @property
    def living(self) -> bool:
        """False for constructs and undead, whether or not they are destroyed."""
        return self.sheet.con is not None

    @property
    def con(self) -> int:
        return self.sheet.con or 0

    @property
    def con_modifier(self) -> int:
        return 0 if self.sheet.con is None else modifier(self.sheet.con)

    @property
    def str_modifier(self) -> int:
        return 0 if self.sheet.strength is None else modifier(self.sheet.strength)

    @property
    def vp(self) -> int:
        return self.vp_max - self.vp_damage

    @property
    def temp(self) -> int:
        return sum(temp.left for temp in self.temps if not temp.only) if self.temps else 0

    @property
    def defences(self) -> Sheet:
        """The sheet, with what effects add to it."""
        sheet = self.sheet
        for effect in self.effects:
            if effect.terms.defences:
                sheet = sheet.joined_by(effect.terms.defences)
        return sheet

    @property
    def regeneration(self) -> Regeneration | None:
        return self.defences.regeneration if self.effects else self.sheet.regeneration

    @property
    def has_a_protective_effect(self) -> bool:
        for effect in self.effects:
            if effect.terms.defences or effect.terms.ward:
                return True
        return False

    def defence_types(self) -> list[str]:
        sheets = (self.sheet, *(effect.terms.defences for effect in self.effects))
        return [kind for sheet in sheets if sheet for kind in sheet.types()]

    @property
    def traits(self) -> tuple[Trait, ...]:
        sheet = self.defences if self.effects else self.sheet
        if sheet.immune and CRITICAL_HITS in sheet.immune:
            return (*(sheet.traits or ()), "no-criticals")
        return sheet.traits or ()

    def has_trait(self, trait: Trait) -> bool:
        return bool(self.effects or self.sheet.traits or self.sheet.immune) and trait in self.traits

    def was_given(self, *conditions: str) -> bool:
        return any(word_key(word) in conditions for word in self.given_words())

    def given_words(self) -> list[str]:
        """Their conditions, their effects, and the conditions that those bring."""
        words = [each.name for each in self.conditions]
        for effect in self.effects:
            words += (effect.name, *effect.terms.conditions)
        return words

    def secrets(self) -> list[str]:
        words = [each.name for each in self.conditions + self.saves if each.secret]
        for effect in self.effects:
            if effect.terms.secret:
                words += (effect.name, *effect.terms.conditions)
        return words

    def has_the_secret(self, word: str) -> bool:
        return word_key(word) in map(word_key, self.secrets())

    def bonus(self, score: Score) -> int:
        """From effects."""
        total = 0
        for effect in self.effects:
            for key, amount in effect.terms.bonuses:
                if key == score:
                    total += amount
        return total

    @property
    def con_shift(self) -> int:
        """What effects add to the Con modifier: 1 for each full 2 points, up or down."""
        return int(self.bonus("con") / 2) if self.effects and self.living else 0

    @property
    def con_loss(self) -> int:
        """What Con damage takes off the Con modifier."""
        if self.con_damage_lowers_the_score:
            return modifier(self.con) - modifier(self.con - self.con_damage)
        return self.con_damage // 2

    @property
    def is_timed(self) -> bool:
        """Whether they have anything that may run out."""
        if self.temps or self.conditions or self.effects or self.saves:
            return True
        return bool(self.drains) and any(drain.until is not None for drain in self.drains)

    @property
    def heals_by_itself(self) -> bool:
        for effect in self.effects:
            if effect.terms.no_rest:
                return False
        return True

    @property
    def knocked_out(self) -> bool:
        """Unconscious whatever the rule set says: it was given as a condition, or an ability is gone."""
        for effect in self.effects:
            if "unconscious" in effect.terms.conditions:
                return True
        if not (self.conditions or self.ability_damage):
            return False
        for ability, damage in self.ability_damage:
            score = self.sheet.score(ability)
            if score is not None and damage >= score:
                return True
        return any(condition.name == "unconscious" for condition in self.conditions)

    def damage_to(self, ability: str) -> int:
        return self.con_damage if ability == "con" else dict(self.ability_damage).get(ability, 0)

    def set_damage_to(self, ability: str, points: int) -> None:
        if ability == "con":
            self.con_damage = points
        else:
            damaged = dict(self.ability_damage) | {ability: points}
            self.ability_damage = tuple((key, damaged[key]) for key in ABILITIES if damaged.get(key))

    if TYPE_CHECKING:

        def copy(self) -> Self: ...

    else:
        copy = Struct.__copy__

    def go_back_to(self, copy: Self) -> None:
        for field in self.__struct_fields__:
            setattr(self, field, getattr(copy, field))

    def mark(self, *names: str) -> None:
        self.marks += tuple(name for name in names if name not in self.marks)

    def unmark(self, *names: str) -> None:
        if self.marks:
            self.marks = tuple(name for name in self.marks if name not in names)

    def owe(self, check: str) -> None:
        if check not in self.owed:
            self.owed += (check,)

    def cancel_check(self, *checks: str) -> None:
        if self.owed:
            self.owed = tuple(check for check in self.owed if check not in checks)


class WithWounds(Character):
    wp_max: int = 0
    wp_damage: int = 0

    @property
    def wp(self) -> int:
        return self.wp_max - self.wp_damage

    @property
    def health(self) -> tuple[int, int]:
        return (self.wp, self.wp_max) if self.living else (self.vp, self.vp_max)


class Pool(Struct, frozen=True):
    """Points that a character can lose and regain. The damage is what is kept, so they move with their maximum."""

    key: str  # its name in JSON, and where a GM sets or checks it
    label: str
    maximum_field: str  # of the rule set's own kind of Character
    damage_field: str
    goes_below_zero: bool = False
    holds_wounds: bool = False  # to lose any of it is to be wounded
    also_called: tuple[str, ...] = ()

    def maximum(self, c: Character) -> int:
        points: int = getattr(c, self.maximum_field)
        return points

    def damage(self, c: Character) -> int:
        points: int = getattr(c, self.damage_field)
        return points

    def left(self, c: Character) -> int:
        points: int = getattr(c, self.maximum_field) - getattr(c, self.damage_field)
        return points if self.goes_below_zero else max(0, points)

    def set_damage(self, c: Character, points: int) -> None:
        setattr(c, self.damage_field, points)


class Tally(Struct, frozen=True):
    """Damage that is counted up by itself, and comes off no pool."""

    key: str  # its name in JSON, and its field of the rule set's own kind of Character
    label: str

    def damage(self, c: Character) -> int:
        points: int = getattr(c, self.key)
        return points

    def set_damage(self, c: Character, points: int) -> None:
        setattr(c, self.key, points)


@lru_cache(maxsize=256)
def unpacked_actions(packed: bytes) -> tuple[Action, ...]:
    return msgpack.decode(packed, type=tuple[Action, ...])


def _kinds(kind: type[Character]) -> tuple[type[Character], ...]:
    return (kind, *(each for subclass in kind.__subclasses__() for each in _kinds(subclass)))


@cache
def decoder_of(kind: type[Character]) -> Any:
    return msgpack.Decoder(kind)


@cache
def _kind_tagged(tag: str) -> type[Character]:
    return next(kind for kind in _kinds(Character) if kind.__name__ == tag)


class _Tagged(Struct, array_like=True):
    tag: str


_tag_of = msgpack.Decoder(_Tagged).decode


def pack(c: Character) -> bytes:
    return msgpack.encode(c)


def unpack(data: bytes) -> Character:
    """As the subclass that it was packed from. A decoder is slow to build, so only that one's is."""
    c: Character = decoder_of(_kind_tagged(_tag_of(data).tag)).decode(data)
    return c
