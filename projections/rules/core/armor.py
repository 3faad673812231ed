"""Armor class, as it stands."""

from msgspec import Struct

from projections.character import Character
from projections.rules.core import modifiers
from projections.rules.core.modifiers import Cause, Modifier


class Armor(Struct, frozen=True):
    """One armor class: the sheet's, and what moves it. With no AC on the sheet, `own` is 0."""

    own: int
    moved_by: list[Modifier]

    @property
    def value(self) -> int:
        return self.own + modifiers.total(self.moved_by) if self.moved_by else self.own


def _not_denied(c: Character, causes: list[Cause]) -> tuple[Armor, Armor, int]:
    """AC and touch AC, and what being denied would take off them."""
    sheet, dex = c.sheet, modifiers.of_an_ability(c, causes, "dex")
    normal = Armor(sheet.ac or 0, modifiers.to(causes, "ac", "armor", "dodge") + dex)
    touch = Armor(normal.own if sheet.touch_ac is None else sheet.touch_ac, modifiers.to(causes, "ac", "dodge") + dex)
    flat_footed = Armor(normal.own if sheet.flat_ac is None else sheet.flat_ac, modifiers.to(causes, "ac", "armor"))
    return normal, touch, max(0, normal.value - flat_footed.value)


def flat_footed(c: Character, causes: list[Cause]) -> int:
    normal, _, dex_and_dodge = _not_denied(c, causes)
    return normal.value - dex_and_dodge


def normal_and_touch(
    c: Character, causes: list[Cause], denied_by: Cause | None = None, against: str = ""
) -> tuple[Armor, Armor]:
    """`denied_by` is any reason that the attack brings, and `against` is melee or ranged."""
    if denied_by is None and modifiers.is_unmoved(c, causes):
        own = c.sheet.ac or 0
        return Armor(own, []), Armor(own if c.sheet.touch_ac is None else c.sheet.touch_ac, [])
    normal, touch, dex_and_dodge = _not_denied(c, causes)
    also = modifiers.to(causes, f"against-{against}")
    why = next((cause for cause in causes if cause.row.is_denied), denied_by)
    if why and dex_and_dodge:
        also.append(Modifier(f"denied their Dex ({why.name})", -dex_and_dodge, modifiers.DENIED, why.secret))
    return Armor(normal.own, normal.moved_by + also), Armor(touch.own, touch.moved_by + also)
