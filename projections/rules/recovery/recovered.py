"""The record that time and rest leave of what they healed."""

from typing import Literal

from msgspec import Struct

from projections.rules.core.declarations import Amounts
from projections.workings import Step

RestKind = Literal["night", "full day", "day of care", "hour"]


class Recovered(Struct, frozen=True):
    """The value of a step: one night or day, or `times` of them with nothing left to heal, or `times` hours in all."""

    kind: RestKind
    time: int
    healed: Amounts
    wounds_left: int  # afterwards
    hurt: bool
    times: int = 1


def recovered(step: Step) -> Recovered | None:
    return step.values[0] if step.values and isinstance(step.values[0], Recovered) else None
