"""What a command may consult, and what it makes."""

from collections.abc import Sequence

from msgspec import Raw, Struct

from ledger.writing import limits, lookup
from ledger.writing.dice import DiceRoller
from ledger.writing.lookup import Targets
from projections.character import Character
from projections.fold import fold
from projections.refusal import Advice, Refusal, advise
from projections.rulesets import RULE_SETS
from projections.state import State
from projections.stored.entries import UNRESOLVED, Happening, Limit, Recorded, TimePassed
from projections.stored.events import Blow, Did, Event, Healed
from projections.words import shown


class Plan(Struct):
    """The facts to record, before the rules have judged them."""

    verb: str
    events: Sequence[Event] = ()
    happening: Happening | None = None
    override: str = ""
    note: str = ""
    lifts: tuple[Limit, ...] = ()  # if not all
    resolved: Raw = UNRESOLVED


class Leniency(Struct):
    """The characters for whom a refusal does not stop the command."""

    skippable: set[str] = set()  # they came with a group or a pattern
    stranded: set[str] = set()  # the entry that is being amended already does nothing to them


class Context:
    """`state` is as it stands at the command's place, which may be in the past."""

    def __init__(self, state: State, present: State, roller: DiceRoller) -> None:
        self.state, self.present, self.roller = state, present, roller
        self.rules = RULE_SETS[state.rules]
        self.leniency = Leniency()
        self.grouped: set[str] = set()  # the targets who came with a group or a pattern
        self.inherited: dict[str, str] = {}  # in an amendment: the characters that the entry has added, by name key
        self.changing: Recorded | None = None  # the entry of which an amendment changes one thing
        self.lifted: list[Limit] = []  # by an override, in making the plan
        self.remarks: list[str] = []
        self.advice: list[Advice] = []

    def one(self, name: str) -> Character:
        return lookup.one(self.state, name)

    def ids(self, targets: Targets | None) -> set[str]:
        return {c.id for c in lookup.several(self.state, targets or ())[0]}

    def targets(
        self, targets: Targets, excepting: Targets | None = None, among: Sequence[Character] | None = None
    ) -> list[Character]:
        found, from_groups = lookup.several(self.state, targets, among)
        left_out = self.ids(excepting)
        found = [c for c in found if c.id not in left_out]
        if not found:
            apart = ", apart from those in `excepting`" if left_out else ""
            typed = shown(",".join(lookup.words_of(targets)))
            raise Refusal(f"There is nobody in {typed}{apart}.", advise("See who is in play", "status"), code="nobody")
        limits.number(len(found), "a number of targets", 1, limits.MOST_TARGETS)
        self.leniency.skippable |= from_groups
        self.grouped |= from_groups
        return found

    def time_taken_before(self) -> int:
        """By the entry that is being changed, or 0. A length that the rules worked out stays as the table had it."""
        passed = self.changing and self.changing.entry.happening
        return passed.seconds if isinstance(passed, TimePassed) else 0

    def event_before(self, who: str) -> Event | None:
        """Theirs in the entry that is being changed, or else its first. An effect keeps its values from that."""
        events = self.changing.events if self.changing else []
        return next((event for event in events if event.who == who), events[0] if events else None)

    def go_on_from(self, old: Recorded, place: int, *, same_targets: bool) -> None:
        """For an amendment, which is as lenient as the entry that it changes."""
        refused = [event for event, _ in fold(self.state.copy(), old, place).refused if event]
        self.leniency.stranded = {event.who for event in refused if not event.skipped}
        if same_targets:
            self.grouped |= {event.who for event in old.events if isinstance(event, Blow | Healed) and event.grouped}
            self.grouped |= {who for event in old.events if isinstance(event, Did) for who in event.grouped}
            # Whether they came in a group is not stored. One who was skipped did, and several may have.
            self.leniency.skippable |= {event.who for event in old.events if event.skipped or len(old.events) > 1}
