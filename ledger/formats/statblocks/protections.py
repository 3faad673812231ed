"""What a creature's defences come to, as each of them is read."""

import re
from typing import Any

from ledger.writing import defences
from projections.stored.sheet import ENERGY, UNLIVING_TRAITS

# The trait and the immunities that each type or subtype brings.
BY_TYPE: dict[str, tuple[str, tuple[str, ...]]] = {
    **{word: (word, ()) for word in ("undead", "construct", "incorporeal", "swarm")},
    "aeon": ("no-criticals", ()),
    "elemental": ("no-criticals", ("bleed", "poison", "paralysis", "sleep", "stun")),
    "ooze": ("no-criticals", ("poison", "paralysis", "sleep", "stun", "fear")),
    "plant": ("", ("poison", "paralysis", "sleep", "stun", "fear")),
}


class Protections:
    def __init__(self, left_out: list[str]) -> None:
        self.left_out = left_out
        self.lists: dict[str, list[str]] = {"dr": [], "resist": [], "immune": [], "vulnerable": [], "traits": []}
        self.numbers: dict[str, int] = {}  # hardness, fast_healing and regeneration
        self.stopped_by: list[str] = []
        self.uncanny_dodge = False

    def add(self, defence: str, *values: str) -> None:
        self.lists[defence] += [value for value in values if value not in self.lists[defence]]

    def set_number(self, defence: str, amount: int) -> None:
        if self.numbers.setdefault(defence, amount) != amount:
            self.left_out.append(f"a second {defence.replace('_', ' ')}, of {amount}")

    def has_all_of(self, other: "Protections") -> bool:
        has_the_lists = all(set(each) <= set(self.lists[name]) for name, each in other.lists.items())
        return has_the_lists and other.numbers.items() <= self.numbers.items()

    def take_the_traits_of(self, type_or_subtype: str) -> None:
        trait, immunities = BY_TYPE[type_or_subtype]
        self.add("immune", *immunities)
        if trait:
            self.add("traits", trait)

    def take_its_type(self, type_and_subtypes: str) -> None:
        """An augmented subtype is what it once was."""
        plain = re.sub(r"augmented [a-z ]{1,30}", "", " ".join(type_and_subtypes.lower().split()))
        listed, self.lists["traits"] = self.lists["traits"], []
        for word in re.findall(r"[a-z]+", plain):
            if word in BY_TYPE:
                self.take_the_traits_of(word)
        self.add("traits", *listed)
        for kind in {"fire", "cold"}.intersection(re.findall(r"[a-z]+", plain)).difference(self.lists["immune"]):
            self.left_out.append(f"what the {kind} subtype gives (its defences do not list it)")

    def stop_regeneration_by(self, prose: str) -> None:
        """In the prose of 3.5, "fire and acid deal normal damage" means either."""
        found = (defences.usual_type(word) for word in re.findall(r"cold[ -]iron|[a-z]+", prose.lower()))
        kinds = list(dict.fromkeys(kind for kind in found if kind and kind != "spell"))
        if self.stopped_by or "regeneration" not in self.numbers:
            return
        if re.search(r"(?i)\b(?:no|not|except|but|other than)\b", prose):
            return
        self.stopped_by = kinds
        if len(kinds) > 1 and not set(kinds) <= set(ENERGY):
            self.left_out.append(f"the wording of its regeneration (any one of {', '.join(kinds)} is taken to stop it)")

    def fields(self, *, is_unliving: bool) -> dict[str, Any]:
        self._settle_what_it_is(is_unliving)
        found: dict[str, Any] = {**{name: each or None for name, each in self.lists.items()}, **self.numbers}
        if amount := found.pop("regeneration", 0):
            found["regeneration"] = f"{amount}/{' or '.join(self.stopped_by) or '-'}"
            if not self.stopped_by:
                self.left_out.append("what stops its regeneration (set that on its sheet)")
        return found

    def _settle_what_it_is(self, is_unliving: bool) -> None:
        """Only a creature with no Con is undead or a construct, and its type, which comes first, says which."""
        kinds = [trait for trait in self.lists["traits"] if trait in UNLIVING_TRAITS]
        for trait in kinds[1:] if is_unliving else kinds:
            self.lists["traits"].remove(trait)
            self.left_out.append(f"{trait} traits" + ("" if is_unliving else " (it has a Con score)"))
