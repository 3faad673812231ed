"""The attacks of an action, a line for each, and those that a correction has changed."""

from collections.abc import Sequence
from itertools import zip_longest

from msgspec import Struct

from projections.state import State
from projections.stored.entries import Decided
from projections.words import listed
from projections.workings import Attack

_VERBS = {
    "miss": "misses",
    "lost": "is lost to a miss chance on",
    "threat": "threatens",
    "hit": "hits",
    "critical": "crits",
    "passed over": "is passed over for the dead",
}


class AttackLine(Struct, frozen=True):
    """What a player may not know of it is empty, or None."""

    by: str
    attack: str  # such as "second claw", or "rend"
    target: str
    result: str  # miss, lost (to a miss chance), threat, hit, critical, or passed over
    roll: str  # empty where the GM's word decided it
    against: str
    confirmation: str
    rolled: int | None  # its damage, before the target's defences
    through: int | None
    outcome: str  # in words, from the result on

    @property
    def working(self) -> str:
        if not self.roll:
            return self.against
        said = f"{self.roll} against {self.against}" if self.against else self.roll
        return f"{said}, then {self.confirmation.rpartition(' ')[2]}" if self.confirmation else said

    def __str__(self) -> str:
        return f"{self.attack}: {self.working}: {self.outcome}" if self.working else f"{self.attack}: {self.outcome}"


class Rejudged(Struct, frozen=True):
    """An attack that a correction has made come out otherwise."""

    entry: int
    by: str
    attack: str
    was: str  # its result, or empty if it was not made
    now: str
    text: str


def _name(state: State, who: str) -> str:
    found = state.find(who)
    return found.name if found else "someone"


def line(state: State, attack: Attack, *, knows_the_doer: bool = True, knows_the_target: bool = True) -> AttackLine:
    """`knows` is of their numbers."""
    result = "miss" if attack.result == "lost" and not (knows_the_doer and knows_the_target) else attack.result
    through = attack.through if knows_the_target and attack.rolled is not None else None
    dealt = [] if attack.rolled is None else [str(attack.rolled)]
    dealt += [f"{points} {ability.title()}" for ability, points in attack.saps]
    outcome = f"{_VERBS[result]} {_name(state, attack.target)}" + (f" for {listed(dealt)}" if dealt else "")
    if through not in (None, attack.rolled):
        outcome += f" ({through} taken)"
    elif through is None and attack.rolled and attack.through < attack.rolled:
        outcome += f" ({'some' if attack.through else 'all'} of it is stopped)"
    return AttackLine(
        _name(state, attack.by),
        attack.label,
        _name(state, attack.target),
        result,
        attack.roll if knows_the_doer else "",
        attack.against if knows_the_target else "",
        attack.confirmation if knows_the_doer else "",
        attack.rolled,
        through,
        outcome,
    )


def rejudged(
    state: State, entry: int, was: Sequence[Decided], now: Sequence[Decided], *, damage_was_typed: bool
) -> list[Rejudged]:
    """A doer who makes none on one side is left out, since the entry is then stranded for them."""
    found = []
    for doer in dict.fromkeys(each[0] for each in now):
        before, after = ([each for each in side if each[0] == doer] for side in (was, now))
        for old, new in zip_longest(before, after) if before else ():
            if old and new and old[2:] == new[2:]:
                continue
            label, name = (new or old)[1], _name(state, doer)
            text = f"{name}'s {label} {_how_it_differs(state, old, new)}"
            if damage_was_typed and old and new and {old[3], new[3]} == {"hit", "critical"}:
                text += "; damage that was typed stays as it is, unless you amend it"
            found.append(Rejudged(entry, name, label, old[3] if old else "", new[3] if new else "", text))
    return found


def _how_it_differs(state: State, old: Decided | None, new: Decided | None) -> str:
    if new is None:
        return "is no longer made"
    _, _, target, result = new
    said = f"{_VERBS[result]} {_name(state, target)}"
    if old is None:
        return f"is now made, and {said}"
    said = said.replace("is ", "is now ", 1) if said.startswith("is ") else f"now {said}"
    if (old[3], result) == ("critical", "hit"):
        said += ", with no critical"
    return said if old[2] == target else f"{said}, in place of {_name(state, old[2])}"
