"""What every command has in common: it turns what was asked into the facts to record."""

from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from ledger.writing import limits, names
from ledger.writing.dice import DiceRoller
from ledger.writing.names import Targets
from projections.character import Character
from projections.entries import Action
from projections.events import Event
from projections.gametime.durations import check_duration, read_duration
from projections.refusal import Refusal
from projections.rulesets import RULE_SETS, require
from projections.state import State
from projections.words import many, shown

Duration = int | str  # seconds, or as typed
Words = str | Sequence[str]


class Plan(Struct):
    verb: str
    events: Sequence[Event] = ()
    action: Action | None = None
    override: str = ""
    note: str = ""


class Context:
    """What a command may consult. `state` is as it stands at the command's place, which may be in the past."""

    def __init__(self, state: State, present: State, roller: DiceRoller) -> None:
        self.state, self.present, self.roller = state, present, roller
        self.rules = RULE_SETS[state.rules]
        self.optional: set[str] = set()  # skipped, not refused, if the rules do not allow it for them
        self.inherited: dict[str, str] = {}  # in an amendment: the characters that the entry has added, by name key
        self.remarks: list[str] = []

    def one(self, name: str) -> Character:
        return names.one(self.state, name)

    def ids(self, targets: Targets | None) -> set[str]:
        return {c.id for c in names.several(self.state, targets or ())[0]}

    def targets(self, targets: Targets, excepting: Targets | None = None) -> list[Character]:
        found, optional = names.several(self.state, targets)
        left_out = self.ids(excepting)
        found = [c for c in found if c.id not in left_out]
        if not found:
            typed = ",".join(many(targets))
            raise Refusal(f"There is nobody in {shown(typed)}" + (" after --except." if left_out else "."),
                          "See who is in play: wounds status")  # fmt: skip
        limits.number(len(found), "a number of targets", 1, limits.MOST_TARGETS)
        self.optional |= optional
        return found

    def require(self, feature: str) -> None:
        require(self.rules, feature)

    def flags(self, **given: bool) -> tuple[str, ...]:
        flags = tuple(name.replace("_", "-") for name, on in given.items() if on)
        for flag in flags:
            self.require(flag)
        return flags


class Command(Struct, frozen=True, repr_omit_defaults=True):
    """Something to record: give it to `Campaign.record`."""

    def _plan(self, context: Context) -> Plan:
        raise NotImplementedError


def each(characters: Iterable[Character], event: Event) -> list[Event]:
    return [replace(event, who=c.id) for c in characters]


def seconds(duration: Duration) -> int:
    return (
        check_duration(duration) if type(duration) is int else read_duration(limits.text(str(duration), "a duration"))
    )


def override(reason: str | None) -> str:
    return "" if reason is None else limits.text(reason, "an override's reason", needed=True)


def at_most_one(given: dict[str, object]) -> None:
    clash = [name for name, value in given.items() if value is not None and value is not False]
    if len(clash) > 1:
        raise Refusal(f"{clash[0]} and {clash[1]} do not go together.", "Give one of them.")


def optional(value: int | None, check: Callable[..., int], *bounds: object) -> int | None:
    return None if value is None else check(value, *bounds)
