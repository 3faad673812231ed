"""What a type of damage counts as."""

from collections.abc import Iterable

from projections.stored.sheet import ALIGNMENTS, ENERGY, IGNORING_DR
from projections.workings import CORE, Rule

COUNTS_AS = Rule(
    "blow.counts-as", CORE,
    "Mithral counts as silver, and epic, ghost-touch and +1 or more as magic. Against DR, +3 also counts as cold iron "
    "and silver, +4 as adamantine, and +5 as every alignment, except under 3.5 rules.",
)  # fmt: skip
PAST_DR = Rule(
    "blow.past-dr", CORE,
    "Direct, bleed, falling and poison damage ignore DR. The unliving take no bleed or poison damage.",
)  # fmt: skip
RULES = (COUNTS_AS, PAST_DR)

_ALSO = {"mithral": "silver", "epic": "magic", "ghost-touch": "magic"}
_FROM_A_BONUS = {3: ("cold iron", "silver"), 4: ("adamantine",), 5: ALIGNMENTS}
_PAST_DR = frozenset((*ENERGY, *IGNORING_DR))


def enhancement(types: Iterable[str]) -> int:
    return max((int(kind) for kind in types if kind.startswith("+")), default=0)


def counting_as(types: Iterable[str]) -> set[str]:
    found = set(types)
    found |= {_ALSO[kind] for kind in found if kind in _ALSO}
    return found | {"magic"} if enhancement(found) else found


def against_dr(types: Iterable[str], *, as_in_3_5: bool) -> set[str]:
    found = counting_as(types)
    bonus = 0 if as_in_3_5 else enhancement(found)
    return found.union(*(kinds for least, kinds in _FROM_A_BONUS.items() if bonus >= least))


def meets_dr(types: Iterable[str]) -> bool:
    return _PAST_DR.isdisjoint(types)
