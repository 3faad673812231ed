"""What the rules work with while they judge one entry, and the record that they leave of it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec import Struct

from projections.character import Character, Moment
from projections.entries import Recorded
from projections.events import Event
from projections.refusal import Refusal
from projections.state import State

if TYPE_CHECKING:
    from projections.rules.protocol import RuleSet

ARTICLE, CORE, RULING = "article", "core", "ruling"


class Rule(Struct, frozen=True):
    id: str
    source: str
    text: str
    home: str = ""  # the rule set whose article it comes from; in any other it is our ruling

    def source_in(self, rules: str) -> str:
        return RULING if self.home and self.home != rules else self.source


class Step(Struct, gc=False):
    """One move of the arithmetic. `words` becomes text only when shown: see `views.steps`."""

    rule: Rule
    who: str
    words: str
    values: tuple[object, ...]
    notable: bool  # shown in the short answer too


class Workings:
    __slots__ = (
        "began", "changes", "critical", "ends", "place", "recorded", "refused", "rules", "state", "steps", "who",
    )  # fmt: skip

    rules: RuleSet

    def __init__(self, state: State, recorded: Recorded, place: int) -> None:
        self.state = state
        self.recorded = recorded
        self.place = place  # the entry number that it stands under: an amendment has that of its target
        self.began = self.ends = state.now
        self.who = ""  # whom the steps are about
        self.critical = False  # whether a critical landed, which only the rule set can say
        self.steps: list[Step] = []
        self.changes: dict[str, tuple[Character | None, Character]] = {}
        self.refused: list[tuple[Event | None, Refusal]] = []  # None: the entry's own action

    @property
    def override(self) -> bool:
        return bool(self.recorded.entry.override)

    def explain(self, rule: Rule, words: str, *values: object) -> None:
        self.steps.append(Step(rule, self.who, words, values, False))

    def announce(self, rule: Rule, words: str, *values: object) -> None:
        """A step that the GM should see without asking why."""
        self.steps.append(Step(rule, self.who, words, values, True))

    def working_copy(self, who: str) -> Character:
        """A working copy of an active character. It counts only once it is given to `keep`."""
        self.who = who
        return self.state.active[who].copy()

    def keep(self, character: Character) -> None:
        who = character.id
        earlier = self.changes.get(who)
        self.changes[who] = (earlier[0] if earlier else self.state.find(who), character)
        self.state.put(character)
        self.who = ""

    def is_fighting(self, character: Character) -> bool:
        return self.state.combat is not None and character.id in self.state.combat.places

    def number(self, option: str) -> int:
        return int(self.state.options[option])

    def moment(self, what: str = "", time: int | None = None) -> Moment:
        return Moment(self.state.now if time is None else time, self.place, what)

    def when(self, time: int) -> str:
        return self.state.calendar.write(time)

    def cite(self, moment: Moment) -> str:
        return f"(#{moment.entry}, {self.when(moment.time)})"
