"""What only some rule sets have. A feature owns its verb or flag, its judge, its state and its options."""

from typing import Any

from projections.character import Pool
from projections.rules.core.declarations import Option
from projections.rules.core.judges import Judge
from projections.stored.events import Healed
from projections.workings import Workings


class Feature:
    """Its state is marks, or the fields of a subclass of `Character` that it declares. `c` is a working copy."""

    words: tuple[str, ...] = ()  # its verbs and flags, each of which is in `INSTEAD`
    options: tuple[Option, ...] = ()
    counters: tuple[Pool, ...] = ()
    liftable: tuple[str, ...] = ()  # conditions that the rule set works out, and that its judge can lift

    def judges(self) -> tuple[Judge[Any], ...]:
        return ()

    def fit(self, c: Any) -> None:
        """Sets the maxima of its counters."""

    def damaged(self, c: Any) -> None: ...

    def healed(self, work: Workings, c: Any, spell: Healed) -> None: ...

    def begin_turn(self, c: Any) -> None: ...

    def end_combat(self, c: Any) -> None: ...

    def night(self, c: Any) -> None: ...


class Flags(Feature):
    """Those that the rule set's own parts heed, and that keep nothing."""

    def __init__(self, *words: str) -> None:
        self.words = words


_AT_THE_TABLE = "Settle the attack roll at the table, and record what lands with hit or crit."
_LEAVE_IT_OUT = "Leave it out: the source and the caster level say what a spell heals."
# Every feature's verb or flag, with what to use under a rule set that lacks it.
INSTEAD = {
    "second-wind": "Use rest, or heal with a potion or a spell.",
    "treat": "The Heal skill gives first aid, or long-term care in a rest or a downtime.",
    "mercy": "Lay on hands without it, and remove a condition with condition.",
    "multiplier": "Leave it out: here every critical doubles.",
    "attack": _AT_THE_TABLE,
    "threat": _AT_THE_TABLE,
    "frantic": _AT_THE_TABLE,
    "swift": "Give `touch` for an attack against touch AC.",
    "called-shot": "Give a wider threat range.",
    "threat-dc": _AT_THE_TABLE,
    "hit-dc": _AT_THE_TABLE,
    "sneak": "Give sneak attack dice as `extras`.",
    "halve-dr": "Name what bypasses the DR in `types`.",
    "augment": _LEAVE_IT_OUT,
    "spell-level": _LEAVE_IT_OUT,
    "to": "Leave it out: here the rules say which pool it goes to.",
}
