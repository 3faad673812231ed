"""The numbers and defences on a character's sheet."""

from collections.abc import Collection
from functools import lru_cache
from itertools import chain
from typing import Literal, get_args

from msgspec.structs import replace

from projections.fact import Fact

Role = Literal["party", "npc", "mook"]
Size = Literal["fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal"]
SIZES: tuple[Size, ...] = get_args(Size)
_EIGHTHS = dict(zip(SIZES, (1, 2, 4, 8, 8, 8, 16, 32, 64), strict=True))
Ability = Literal["str", "dex", "con", "int", "wis", "cha"]
ABILITIES: tuple[Ability, ...] = get_args(Ability)
Trait = Literal[
    "undead", "construct", "incorporeal", "swarm", "no-criticals", "evasion", "improved-evasion", "ferocity"
]  # fmt: skip
TRAITS: tuple[Trait, ...] = get_args(Trait)
UNLIVING_TRAITS = ("undead", "construct")
ENERGY = ("acid", "cold", "electricity", "fire", "sonic", "force", "negative", "positive", "spell")
PHYSICAL = ("bludgeoning", "piercing", "slashing")
ALIGNMENTS = ("good", "evil", "lawful", "chaotic")
IGNORING_DR = ("direct", "bleed", "falling", "poison")
CRITICAL_HITS = "critical hits"  # as an immunity, it is the trait no-criticals
# What an immunity to a condition is called, and the conditions that it stops.
CONDITION_IMMUNITIES = {
    "paralysis": ("paralyzed",),
    "sleep": ("asleep",),
    "stun": ("stunned",),
    "fatigue": ("fatigued", "exhausted"),
    "fear": ("shaken", "frightened", "panicked", "cowering"),
}
USUAL_TYPES = (
    *ENERGY,
    *PHYSICAL,
    *("magic", "epic", "mythic", "silver", "cold iron", "adamantine", "mithral", "wood", "vorpal"),
    *ALIGNMENTS,
    *IGNORING_DR,
    *("ghost-touch", "disease", "precision"),
)
USUAL_CONDITIONS = (
    *("asleep", "blinded", "confused", "dazed", "dazzled", "deafened", "diseased", "entangled", "exhausted"),
    *("fatigued", "frightened", "grappled", "invisible", "nauseated", "paralyzed", "poisoned", "prone", "shaken"),
    *("sickened", "stunned", "blessed", "charmed", "cowering", "enlarged", "fascinated", "hasted", "helpless"),
    *("panicked", "petrified", "pinned", "slowed"),
)


def modifier(score: int) -> int:
    return (score - 10) // 2


def by_size(wound_points: int, size: Size | None) -> int:
    """More for the largest creatures and fewer for the smallest, but at least 1."""
    return max(1, wound_points * _EIGHTHS[size or "medium"] // 8)


class Reduction(Fact, frozen=True):
    """DR. A blow bypasses it if it has every type of any one group in `bypass`."""

    amount: int
    bypass: tuple[tuple[str, ...], ...] = ()

    def is_bypassed_by(self, types: set[str]) -> bool:
        return any(types.issuperset(group) for group in self.bypass)

    def __str__(self) -> str:
        return f"{self.amount}/{' or '.join(' and '.join(group) for group in self.bypass) or '-'}"


class Regeneration(Fact, frozen=True):
    amount: int
    stopped_by: tuple[str, ...] = ()
    stopped_by_all_of: tuple[tuple[str, ...], ...] = ()  # by every type of any one group

    def stopping(self, types: Collection[str]) -> str | None:
        """What stops it, among these."""
        groups = (*((kind,) for kind in self.stopped_by), *self.stopped_by_all_of)
        return next((" and ".join(group) for group in groups if all(kind in types for kind in group)), None)

    def __str__(self) -> str:
        if not self.amount:
            return "none"
        if self.stopped_by_all_of:
            return f"{self.amount}/{' or '.join([*self.stopped_by, *map(' and '.join, self.stopped_by_all_of)])}"
        return f"{self.amount}/{','.join(self.stopped_by) or '-'}"


class Sheet(Fact, frozen=True, cache_hash=True):
    """As an event, only the fields that are not None are changed."""

    con: int | None = None  # None on a character: unliving
    strength: int | None = None
    size: Size | None = None
    fort: int | None = None  # None on a character: follows Con
    will: int | None = None
    init: int | None = None
    armor: int | None = None
    dr: tuple[Reduction, ...] | None = None
    resist: tuple[tuple[str, int], ...] | None = None
    immune: tuple[str, ...] | None = None
    vulnerable: tuple[str, ...] | None = None
    fast_healing: int | None = None
    regeneration: Regeneration | None = None
    threat_dc: int | None = None
    hit_dc: int | None = None
    dex: int | None = None
    intelligence: int | None = None
    wis: int | None = None
    cha: int | None = None
    ref: int | None = None  # None on a character: follows Dex
    traits: tuple[Trait, ...] | None = None
    hardness: int | None = None
    ac: int | None = None
    touch_ac: int | None = None  # None on a character: follows `ac`, as does the next
    flat_ac: int | None = None
    caster_level: int | None = None  # None on a character: their level
    cr: str | None = None
    hit_dice: str | None = None  # as printed, such as 4d8+12

    def score(self, ability: str) -> int | None:
        scores = (self.strength, self.dex, self.con, self.intelligence, self.wis, self.cha)
        return dict[str, int | None](zip(ABILITIES, scores, strict=True))[ability]

    @lru_cache(maxsize=256)  # noqa: B019 - sheets are values, and a few may well be kept
    def joined_by(self, other: "Sheet") -> "Sheet":
        """With the defences of an effect, other than its DR, which must know where it is from."""
        regenerations = [each for each in (self.regeneration, other.regeneration) if each and each.amount]
        return replace(
            self,
            resist=(*(self.resist or ()), *(other.resist or ())),
            immune=(*(self.immune or ()), *(other.immune or ())),
            vulnerable=(*(self.vulnerable or ()), *(other.vulnerable or ())),
            traits=(*(self.traits or ()), *(other.traits or ())),
            fast_healing=max(self.fast_healing or 0, other.fast_healing or 0),
            regeneration=max(regenerations, key=lambda each: each.amount, default=None),
        )

    def types(self) -> list[str]:
        """Every type of damage that these defences name."""
        return [
            *(kind for reduction in self.dr or () for group in reduction.bypass for kind in group),
            *(kind for kind, _ in self.resist or ()),
            *(self.immune or ()),
            *(self.vulnerable or ()),
            *(self.regeneration.stopped_by if self.regeneration else ()),
            *(chain(*self.regeneration.stopped_by_all_of) if self.regeneration else ()),
        ]

    def phrases(self) -> list[str]:
        """Each field that is given, as a stat block would put it."""
        lists = {
            "DR": self.dr,
            "resist": self.resist and [f"{kind} {amount}" for kind, amount in self.resist],
            "immune": self.immune,
            "vulnerable": self.vulnerable,
            "traits": self.traits,
        }
        scores = {
            "Con": self.con,
            "Str": self.strength,
            "Dex": self.dex,
            "Int": self.intelligence,
            "Wis": self.wis,
            "Cha": self.cha,
            "size": self.size,
            "CR": self.cr,
            "AC": self.ac,
            "touch AC": self.touch_ac,
            "flat-footed AC": self.flat_ac,
            "caster level": self.caster_level,
        }
        bonuses = {"Fort": self.fort, "Ref": self.ref, "Will": self.will, "Init": self.init}
        others = {
            "armor": self.armor,
            "hardness": self.hardness,
            "fast healing": self.fast_healing,
            "regeneration": self.regeneration,
            "Threat DC": self.threat_dc,
            "Hit DC": self.hit_dc,
        }
        return [
            *(f"{label} {value}" for label, value in scores.items() if value is not None),
            *(f"{label} {value:+}" for label, value in bonuses.items() if value is not None),
            *(f"{label} {', '.join(map(str, of)) or 'none'}" for label, of in lists.items() if of is not None),
            *(f"{label} {value}" for label, value in others.items() if value is not None),
        ]
