"""The numbers and defences on a character's sheet."""

from typing import Literal, get_args

from projections.fact import Fact

Role = Literal["party", "npc", "mook"]
Size = Literal["fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal"]
SIZES: tuple[Size, ...] = get_args(Size)
ENERGY = ("acid", "cold", "electricity", "fire", "sonic", "force", "negative", "positive", "spell")
PHYSICAL = ("bludgeoning", "piercing", "slashing")
USUAL_TYPES = (
    *ENERGY,
    *PHYSICAL,
    *("magic", "epic", "mythic", "silver", "cold iron", "adamantine", "mithral", "wood", "vorpal"),
    *("good", "evil", "lawful", "chaotic", "poison", "disease", "precision"),
)
USUAL_CONDITIONS = (
    *("asleep", "blinded", "confused", "dazed", "dazzled", "deafened", "diseased", "entangled", "exhausted"),
    *("fatigued", "frightened", "grappled", "invisible", "nauseated", "paralyzed", "poisoned", "prone", "shaken"),
    *("sickened", "stunned", "blessed", "charmed", "cowering", "enlarged", "fascinated", "hasted", "helpless"),
    *("panicked", "petrified", "pinned", "slowed"),
)


def modifier(score: int) -> int:
    return (score - 10) // 2


class Reduction(Fact, frozen=True):
    """DR. A blow bypasses it if it has every type of any one group in `bypass`."""

    amount: int
    bypass: tuple[tuple[str, ...], ...] = ()

    def __str__(self) -> str:
        return f"{self.amount}/{' or '.join(' and '.join(group) for group in self.bypass) or '-'}"


class Regeneration(Fact, frozen=True):
    amount: int
    stopped_by: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.amount}/{','.join(self.stopped_by) or '-'}"


class Sheet(Fact, frozen=True):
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

    def types(self) -> list[str]:
        """Every type of damage that these defences name."""
        return [
            *(kind for reduction in self.dr or () for group in reduction.bypass for kind in group),
            *(kind for kind, _ in self.resist or ()),
            *(self.immune or ()),
            *(self.vulnerable or ()),
            *(self.regeneration.stopped_by if self.regeneration else ()),
        ]

    def phrases(self) -> list[str]:
        """Each field that is given, as a stat block would put it."""
        lists = {
            "DR": self.dr,
            "resist": self.resist and [f"{kind} {amount}" for kind, amount in self.resist],
            "immune": self.immune,
            "vulnerable": self.vulnerable,
        }
        scores = {"Con": self.con, "Str": self.strength, "size": self.size}
        bonuses = {"Fort": self.fort, "Will": self.will, "Init": self.init}
        others = {
            "armor": self.armor,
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
