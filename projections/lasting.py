"""What a character has for a time: conditions, temporary points, effects, negative levels and uses."""

from msgspec import Struct

from projections.stored.events import Blow, Healed, Roll
from projections.stored.terms import MOST_TICKS, Save, Terms

Position = tuple[int, ...]  # in the turn order, where the lowest goes first. It begins with minus the initiative


class Span(Struct, frozen=True, array_like=True, gc=False):
    """When something ends: by the turns while `round` is set, otherwise by the clock, and with neither never."""

    until: int | None = None
    round: int | None = None
    place: Position = (0, 0)
    turn_of: str = ""  # whose place that is, if it follows them
    turn_end: bool = False
    combat: int = 0  # whose rounds it counts


ENDLESS = Span()


class Condition(Struct, frozen=True, array_like=True, gc=False):
    """A condition that the GM gave."""

    name: str
    span: Span = ENDLESS
    secret: bool = False
    since: int = 0


class Temp(Struct, frozen=True, array_like=True, gc=False):
    source: str
    left: int
    span: Span
    only: str = ""
    effect: str = ""  # with which they go


class Effect(Struct, frozen=True, array_like=True, gc=False):
    terms: Terms
    entry: int  # that gave it
    seed: int
    span: Span
    combat: int  # the one that it was given in, or else the next
    left: int | None = None  # of what it absorbs
    next_tick: int | None = None  # None if it has no ticks, or if they go by the turns
    incubating: bool = False  # its onset has yet to pass
    tick: int = 0  # the latest, which its dice follow from. The save that is owed at once is tick 0
    counted: int = 0  # ticks that count towards its times
    owes_save: bool = False
    passes: int = 0  # in a row
    doses: int = 1
    more_times: int = 0  # from further doses
    rounds: int = 1  # for which it has lasted
    is_held: bool = False  # back, while its bearer is immune to its kind

    @property
    def name(self) -> str:
        return self.terms.name

    def dice_for(self, bearer: str, purpose: str) -> str:
        """What its sealed dice follow from, at its latest tick."""
        return f"{self.seed}:{bearer}:{self.name}:{self.tick}:{purpose}"

    @property
    def times(self) -> int:
        return min(MOST_TICKS, self.terms.times + self.more_times) if self.terms.times else MOST_TICKS

    @property
    def dc(self) -> int:
        return self.terms.save[1] + 2 * (self.doses - 1) if self.terms.save else 0


class Drain(Struct, frozen=True, array_like=True, gc=False):
    """One negative level."""

    entry: int
    dc: int = 0
    save_due: int | None = None
    is_permanent: bool = False
    until: int | None = None  # it goes by itself


class Counter(Struct, frozen=True, array_like=True, gc=False):
    name: str
    most: int
    spent: int = 0
    charges: bool = False  # nothing renews them
    first_spent: int = 0  # when, if any are spent

    @property
    def left(self) -> int:
        return max(0, self.most - self.spent)


class Load(Struct, frozen=True, array_like=True, gc=False):
    """What one stroke of an action brings to a target, with its dice rolled."""

    title: str
    by: str
    seed: int  # of the effects that it gives
    blow: Blow | None
    multiplier: int  # 0 unless it is a critical
    saps: tuple[tuple[str, Roll], ...]  # damage, by ability
    gives: tuple[Terms, ...]
    drain: int
    drain_dc: int
    healing: Healed | None


class OwedSave(Struct, frozen=True, array_like=True, gc=False):
    """Something that waits for a save: an action's `load`, or an effect's `terms`."""

    name: str
    save: Save
    dc: int
    key: str  # of its sealed d20
    load: Load | None = None
    negates: bool = True
    terms: Terms | None = None
    seed: int = 0
    span: Span = ENDLESS  # counted from when it was given

    @property
    def secret(self) -> bool:
        return self.terms is not None and self.terms.secret
