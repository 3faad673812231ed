"""One attack roll, and the usual way to decide it."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from projections.character import Character
from projections.refusal import Refusal, advise_with_blanks
from projections.rules.core import modifiers
from projections.rules.core.armor import Armor
from projections.stored.actions import Action
from projections.workings import CORE, Rule, Workings

ATTACK = Rule(
    "action.attack", CORE,
    "An attack hits if d20 + bonus meets the AC. A natural 1 misses and a natural 20 hits. A hit in the threat range "
    "is a critical if a second roll hits too. A hit is then lost on the highest miss chance.",
)  # fmt: skip

Result = Literal["miss", "threat", "hit", "critical", "lost", "passed over"]


class D20(Struct, frozen=True):
    face: int  # 0 where the table gave its own total
    total: int

    def meets(self, armor_class: int) -> bool:
        return self.face == 20 or (self.face != 1 and self.total >= armor_class)

    def __str__(self) -> str:
        return f"d20 [{self.face}] {self.total - self.face:+} = {self.total}" if self.face else str(self.total)


class Aim(Struct, frozen=True):
    """All that a rule set needs to decide an attack."""

    action: Action  # with the flags of this time
    target: Character
    roll: D20
    confirm: Callable[[], D20 | None]  # it gives None where a total was given without a confirmation
    normal: Armor
    touch: Armor


class Verdict(Struct, frozen=True):
    result: Result
    against: str  # such as "AC 15"
    confirmation: D20 | None = None  # if it was needed


def no_armor_class(c: Character) -> Refusal:
    return Refusal(
        f"{c.name} has no AC to attack against.",
        "Say what it was, with `hit`, `miss` or `crit`.",
        advise_with_blanks("Or give them one", "set", "ac", name=c.name),
        code="missing-field",
    )


def against_armor_class(work: Workings, aim: Aim, threat: int) -> Verdict:
    """`threat` is the lowest face that threatens."""
    if aim.target.sheet.ac is None:
        raise no_armor_class(aim.target)
    name, armor = ("touch AC", aim.touch) if "touch" in aim.action.flags else ("AC", aim.normal)
    explain_armor(work, name, armor)
    value = armor.value
    against = f"{name} {value}"
    if not aim.roll.meets(value):
        return Verdict("miss", against)
    threatens = aim.roll.face >= threat or not aim.roll.face
    confirmation = aim.confirm() if threatens else None
    if confirmation is None:
        return Verdict("hit", against)
    return Verdict("critical" if confirmation.meets(value) else "hit", against, confirmation)


def explain_armor(work: Workings, name: str, armor: Armor) -> None:
    if armor.moved_by:
        work.explain(ATTACK, "{} {} on the sheet", name, armor.own)
        modifiers.explain(work, name, armor.moved_by)
