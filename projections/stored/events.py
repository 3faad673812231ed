"""What happens to one character: the rows of that character's stream. These are facts, never results."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Literal, TypeVar

from projections.fact import Fact
from projections.stored.actions import Action, Typed
from projections.stored.sheet import Ability, Role, Sheet
from projections.stored.terms import Harm, Terms

PartKind = Literal["", "repeat", "sneak", "extra"]  # "" is the main part
Regimen = Literal["ordinary", "bed", "care"]
Target = Literal["", "wp"]  # the pool that a spell was aimed at, if not vitality
Raising = Literal["", "raise-dead", "resurrection"]
Operator = Literal["=", "+=", "-="]


class Roll(Fact, frozen=True):
    """A typed number (`bonus` alone), or dice as they were typed and as they fell."""

    dice: str = ""
    bonus: int = 0
    sides: tuple[int, ...] = ()
    faces: tuple[int, ...] = ()

    def total(self, bonuses: int = 1) -> int:
        return max(1, sum(self.faces) + self.bonus * bonuses) if self.faces else self.bonus

    def thrown(self) -> str:
        """`2d8, 1d6`"""
        return ", ".join(f"{len(list(dice))}d{sides}" for sides, dice in groupby(self.sides))

    def working(self, bonuses: int = 1) -> str:
        """`2d8 [2, 4] + 6`"""
        if not self.faces:
            return "rolled at the table"
        terms = []
        if not self.dice:
            # An action's plain number, which is as dice that always fall so.
            return " + ".join(map(str, self.faces)) + self._bonus(bonuses)
        for sides, dice in groupby(zip(self.sides, self.faces, strict=True), key=lambda die: die[0]):
            faces = [face for _, face in dice]
            terms.append(f"{len(faces)}d{sides} {faces}")
        return " + ".join(terms) + self._bonus(bonuses)

    def _bonus(self, times: int) -> str:
        return f" {'+' if self.bonus > 0 else '-'} {abs(self.bonus * times)}" if self.bonus else ""


class Part(Roll, frozen=True):
    """One part of a blow."""

    kind: PartKind = ""
    type: str = ""  # an untyped extra has the main part's types
    repeats: int = 0  # how many more times the dice were thrown


class Event(Fact, frozen=True, kw_only=True):
    who: str = ""
    entry: int = 0
    clock: int = 0  # game time when written; the fold keeps its own
    skipped: bool = False  # in a group, and left out at the time


TOPICS: dict[str, type[Event]] = {}
VERBS_OF: dict[type[Event], tuple[str, ...]] = {}
_EventType = TypeVar("_EventType", bound=type[Event])


def stored_as(topic: str, *verbs: str) -> Callable[[_EventType], _EventType]:
    """Gives an event its topic in the store, and the verbs that its entries are filed under. Neither may change."""

    def register(kind: _EventType) -> _EventType:
        TOPICS[topic], VERBS_OF[kind] = kind, verbs
        return kind

    return register


class PrintedPoints(Fact, frozen=True):
    """The ordinary hit points of an imported creature, so that they can be converted again for another rule set."""

    hit_points: int
    vp: int  # what they were made into
    split: bool = False


@stored_as("added.v1", "add", "import", "spawn")
class Added(Event, frozen=True):
    name: str
    role: Role
    level: int
    sheet: Sheet
    vp: int | None = None
    hit_die: int = 0
    rolls: tuple[int, ...] = ()  # one for each level, or none if `vp` is given
    favored: int = 0
    feats: tuple[str, ...] = ()
    encounter: str = ""  # for which they wait
    feats_granted: bool = False  # whatever their prerequisites
    hidden: bool = False
    actions: tuple[Action, ...] = ()
    printed: str = ""  # their stat block
    printed_in: tuple[int, str] | None = None  # for a copy: the entry that holds it, and whose it is there
    printed_points: PrintedPoints | None = None
    first_die: int = 0  # if it may not be `hit_die`


@stored_as("sheet.v1", "set")
class SheetChanged(Event, frozen=True):
    sheet: Sheet
    vp_max: int | None = None
    role: Role | None = None


@stored_as("level.v1", "level-up")
class LevelGained(Event, frozen=True):
    roll: int
    hit_die: int = 0
    favored: bool = False


@stored_as("feat.v1", "feat")
class FeatTaken(Event, frozen=True):
    feat: str


@stored_as("con-damage.v1", "con-damage")
class ConDamaged(Event, frozen=True):
    amount: int


@stored_as("adjusted.v1", "adjust")
class Adjusted(Event, frozen=True):
    changes: tuple[tuple[str, Operator, int], ...]  # ("vp", "+=", 4)
    reason: str


@stored_as("renamed.v1", "rename")
class Renamed(Event, frozen=True):
    name: str


@stored_as("retired.v1", "retire")
class Retired(Event, frozen=True):
    pass


@stored_as("recalled.v1", "recall")
class Recalled(Event, frozen=True):
    pass


@stored_as("revived.v1", "revive")
class Revived(Event, frozen=True):
    spell: Raising = ""


@stored_as("hit.v1", "hit")
class Blow(Event, frozen=True):
    parts: tuple[Part, ...] = ()
    types: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()
    by: str = ""
    half: bool = False
    inflicts: tuple[Terms, ...] = ()
    seed: int = 0  # of their sealed dice
    nth: int = 0  # of a full attack
    grouped: bool = False  # its target came in a group, which skips those whom it is not meant for
    revised: bool = False  # how release 1.1.0 marked revision 2
    to: Target = ""
    by_nobody: bool = False  # and so not by whoever's turn it was


@stored_as("critical.v1", "crit")
class Critical(Blow, frozen=True):
    multiplier: int = 0


@stored_as("coup.v1", "coup")
class Coup(Critical, frozen=True):
    pass


@stored_as("attack.v1", "attack")
class Attacked(Blow, frozen=True):
    """A blow that the rule set must still decide on, from the attack roll."""

    total: int = 0
    natural: int = 0


@stored_as("healing.v1", "heal")
class Healed(Event, frozen=True):
    source: str  # a named source, dice, or "" for a plain number
    caster_level: int
    spell_level: int
    dice: int = 0  # how many the source has
    roll: Roll | None = None  # None where the rule set rolls nothing
    by: str = ""
    flags: tuple[str, ...] = ()
    augment: int = 0
    spend: str = ""  # a counter, where it is not the one called after the source
    nth: int = 0  # of several healings in one entry, each of which takes a use
    grouped: bool = False  # its target came in a group, which skips the undead
    to: Target = ""
    seed: int = 0  # of dice that only a correction calls for


@stored_as("first-aid.v1", "first-aid")
class FirstAidGiven(Event, frozen=True):
    total: int | None = None  # None: it just succeeded


@stored_as("treated.v1", "treat")
class Treated(Event, frozen=True):
    total: int | None = None


@stored_as("acted.v1", "act")
class Acted(Event, frozen=True):
    pass


@stored_as("check.v1", "check")
class Checked(Event, frozen=True):
    check: str
    face: int = 0
    total: int | None = None
    then: Roll | None = None  # what a failure calls for, thrown even if it passed


@stored_as("temp.v1", "temp")
class TempGranted(Event, frozen=True):
    roll: Roll
    source: str = ""
    seconds: int = 0
    only: str = ""  # the one energy type that they absorb
    rounds: int = 0  # in a combat, these count in place of the seconds


@stored_as("condition.v1", "condition")
class ConditionGiven(Event, frozen=True):
    condition: str
    rounds: int = 0
    seconds: int = 0
    turn_of: str = ""  # lasts until this character's next turn starts,
    turn_end: bool = False  # or until it ends
    keep_later: bool = False  # if it is already there. Otherwise the new end replaces the old
    secret: bool = False


@stored_as("condition-removed.v1", "condition")
class ConditionRemoved(Event, frozen=True):
    condition: str


@stored_as("rest.v1", "rest", "sleep")
class Rested(Event, frozen=True):
    """Rest to the end of the time that the entry passes."""

    care: bool = False
    after: int = 0  # seconds awake first
    meanwhile: int = 0  # seconds just gone, in place of time that passes
    fresh: bool = False  # overridden: a new stretch, which the last night does not hold back


@stored_as("downtime.v1", "downtime")
class DaysSpent(Event, frozen=True):
    regimen: Regimen
    meanwhile: int = 0  # seconds just gone, in place of time that passes


@stored_as("second-wind.v1", "second-wind")
class SecondWindTaken(Event, frozen=True):
    pass


@stored_as("joined.v1", "combat")
class Joined(Event, frozen=True):
    initiative: int | None = None
    face: int = 0  # of the d20, where no initiative was given
    surprised: bool = False
    wins_ties: bool = False  # how release 1.1.0 marked revision 2


@stored_as("moved.v1", "combat")
class Moved(Event, frozen=True):
    initiative: int
    beside: str = ""  # in place of an initiative
    is_before: bool = False


@stored_as("left.v1", "combat")
class Left(Event, frozen=True):
    pass


@stored_as("effect.v1", "effect")
class EffectGiven(Event, frozen=True):
    terms: Terms
    seed: int


@stored_as("effect-ended.v1", "effect")
class EffectEnded(Event, frozen=True):
    condition: str


Dose = tuple[str, int]  # of a poison or a disease: whose action gave it, and its own DC


@stored_as("save.v1", "check")
class Saved(Event, frozen=True):
    against: str  # an effect, or drain
    face: int = 0
    total: int | None = None
    faces: tuple[int, ...] = ()  # of the damage that follows a failure, from real dice
    dose: Dose | None = None


@stored_as("lifted.v1", "condition")
class Lifted(Event, frozen=True):
    condition: str  # one that the rule set works out


@stored_as("ability-damage.v1", "ability-damage")
class AbilityDamaged(Event, frozen=True):
    ability: Ability
    roll: Roll
    restore: bool = False


@stored_as("drained.v1", "drain")
class Drained(Event, frozen=True):
    levels: int
    dc: int = 0
    restore: bool = False
    permanent: bool = False


@stored_as("uses.v1", "uses")
class CounterSet(Event, frozen=True):
    counter: str
    count: int
    charges: bool = False


@stored_as("used.v1", "use")
class CounterUsed(Event, frozen=True):
    counter: str
    count: int
    restore: bool = False


@stored_as("killed.v1", "kill")
class Killed(Event, frozen=True):
    reason: str = ""


@stored_as("entered.v1", "enter", "combat")
class Entered(Event, frozen=True):
    pass


@stored_as("concealed.v1", "hide", "reveal")
class Concealed(Event, frozen=True):
    revealed: bool = False


@stored_as("action.v1", "action")
class ActionGiven(Event, frozen=True):
    action: Action


@stored_as("action-removed.v1", "action")
class ActionRemoved(Event, frozen=True):
    title: str


@stored_as("did.v1", "do")
class Did(Event, frozen=True):
    """Its character is the doer. Beside the seed, it holds only what was typed."""

    title: str
    seed: int
    targets: tuple[str, ...] = ()  # none: the doer
    grouped: tuple[str, ...] = ()  # those of them who came in a group
    rolls: tuple[Typed, ...] = ()  # by attack
    amounts: tuple[int | None, ...] = ()
    saves: tuple[tuple[str, int], ...] = ()  # faces, by target
    word: Literal["", "hit", "miss", "critical"] = ""  # the GM's, for every attack
    bonus: int = 0
    miss_chance: int = 0
    extras: tuple[Harm, ...] = ()
    flags: tuple[str, ...] = ()
    once: bool = False
    free: bool = False


def aimed_at(events: Sequence[Event]) -> list[str]:
    """Those whose events they are, and the targets of an action, who have none of their own."""
    targets = events[0].targets if events and type(events[0]) is Did else ()
    return [*(event.who for event in events), *targets]


@stored_as("updated.v1", "import")
class Updated(Event, frozen=True):
    """A character's file, imported again. `now` is as it would have added them."""

    now: Added
