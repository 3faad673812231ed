"""What the rules work with while they judge one entry, and the record that they leave of it."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from projections.character import Character, Moment
from projections.dice import SEALED, SealedDice
from projections.refusal import Advice, Refusal
from projections.state import State
from projections.stored.entries import Decided, Limit, Recorded
from projections.stored.events import Event, Regimen
from projections.stored.revisions import BROUGHT_BY, REVISION

if TYPE_CHECKING:
    from projections.rules.core.rule_set import RuleSet

Source = Literal["article", "core", "ruling"]
ARTICLE: Source = "article"
CORE: Source = "core"
RULING: Source = "ruling"


class Rule(Struct, frozen=True):
    id: str
    source: Source
    text: str
    home: str = ""  # the rule set whose article it comes from; in any other it is our ruling

    def source_in(self, rules: str) -> Source:
        return RULING if self.home and self.home != rules else self.source


class Step(Struct, gc=False):
    """One move of the arithmetic. `words` becomes text only when shown: see `views.steps`."""

    rule: Rule
    who: str
    words: str
    values: tuple[object, ...]
    notable: bool  # shown in the short answer too
    advice: Advice | None = None
    secret: bool = False  # it tells of something that players are not shown


class Harmed(Struct, gc=False):
    """What one blow or tick did to one character."""

    who: str
    by: str  # "" if nobody can be told
    rolled: int
    through: int  # past their defences, even where there was not that much to lose
    lost: int  # from all pools, temporary points included
    is_a_blow: bool
    is_critical: bool


class Attack(Struct, gc=False):
    """How one attack of an action went. Only the first four fields are sure to be filled in without `explains`."""

    by: str
    label: str  # such as "second claw"
    target: str
    result: str
    is_a_rend: bool = False
    roll: str = ""
    against: str = ""
    confirmation: str = ""
    rolled: int | None = None  # None if it dealt no blow
    through: int = 0
    saps: tuple[tuple[str, int], ...] = ()  # damage, by ability


class Share(Struct, gc=False):
    """Damage that one character is to take for another."""

    who: str
    of: str
    amount: int
    is_nonlethal: bool


class Resting(Struct, gc=False):
    """One character's rest within one entry, which the clock carries on."""

    begins: int
    reached: int  # the moment up to which it has been counted
    regimen: Regimen
    nights_before: int | None  # None where no night was asked for
    first_step: int = 0


_OPENLY = nullcontext()


class Workings(Struct):
    rules: "RuleSet"
    state: State
    recorded: Recorded
    place: int  # the entry number that it stands under: an amendment has that of its target
    explains: bool  # False where only the state is wanted
    began: int
    ends: int
    dice: SealedDice = SEALED
    revision: int = REVISION  # of the rules, under which the entry was written
    who: str = ""  # whom the steps are about
    lifted: tuple[Limit, ...] = ()
    harms: list[Harmed] = []  # only if it explains
    attacks: list[Attack] = []
    saves: list[tuple[str, bool]] = []  # against an action: who made one, and whether it passed
    shares: list[Share] = []  # which are taken once every event has been judged
    steps: list[Step] = []
    resting: dict[str, Resting] = {}
    changes: dict[str, tuple[Character | None, Character]] = {}
    done: list[Event] = []
    refused: list[tuple[Event | None, Refusal]] = []  # None: the entry's own happening

    def follows(self, change: str) -> bool:
        """Whether this entry was written after that change to the rules."""
        return BROUGHT_BY[change] <= self.revision

    def decided(self) -> tuple[Decided, ...]:
        return tuple((each.by, each.label, each.target, each.result) for each in self.attacks if not each.is_a_rend)

    def lifts(self, limit: Limit) -> bool:
        """Ask only once the limit has been met, since the answer tells the GM what was lifted."""
        is_lifted = self.recorded.entry.may_lift(limit)
        if is_lifted and limit not in self.lifted:
            self.lifted += (limit,)
        return is_lifted

    def explain(self, rule: Rule, words: str, *values: object) -> None:
        """A step that the GM sees on asking why."""
        if self.explains:
            self.steps.append(Step(rule, self.who, words, values, False))

    def announce(self, rule: Rule, words: str, *values: object, advice: Advice | None = None) -> None:
        """A step that the GM sees without asking why."""
        self.steps.append(Step(rule, self.who, words, values, True, advice))

    def secretly(self, is_secret: bool) -> AbstractContextManager[None]:
        """Keeps the steps that are taken inside from players."""
        return self._secretly() if is_secret else _OPENLY

    @contextmanager
    def _secretly(self) -> Iterator[None]:
        first = len(self.steps)
        yield
        for step in self.steps[first:]:
            step.secret = True

    def working_copy(self, who: str) -> Character:
        """A working copy of an active character. It counts only once it is given to `keep`."""
        self.who = who
        return self.state.active[who].copy()

    def keep(self, character: Character) -> None:
        who, state, changes = character.id, self.state, self.changes
        changes[who] = (changes[who][0] if who in changes else state.active.get(who) or state.find(who), character)
        state.put(character)
        self.who = ""

    def group_by_character(self, order: list[str], first_step: int) -> None:
        """Steps that were taken in order of time are read one character at a time."""
        rank = {who: at for at, who in enumerate(dict.fromkeys(order))}
        self.steps[first_step:] = sorted(self.steps[first_step:], key=lambda step: rank.get(step.who, len(rank)))
        self.changes = dict(sorted(self.changes.items(), key=lambda change: rank.get(change[0], len(rank))))

    def is_fighting(self, character: Character) -> bool:
        return self.state.combat is not None and character.id in self.state.combat.positions

    def is_an_npc(self, who: str) -> bool:
        found = self.state.find(who) if who else None
        return found is not None and found.role != "party"

    def is_unseen(self, who: str) -> bool:
        found = self.state.find(who)
        return found is not None and found.unseen

    def moment(self, what: str = "", time: int | None = None) -> Moment:
        return Moment(self.state.now if time is None else time, self.place, what)

    def when(self, time: int) -> str:
        return self.state.calendar.write(time)

    def cite(self, moment: Moment) -> str:
        return f"(#{moment.entry}, {self.when(moment.time)})"
