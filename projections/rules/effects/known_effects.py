"""The effects that can be given by name alone. The numbers are those of the Pathfinder Core Rulebook.

An action works its effects out from this table in every refold, so changing one takes a new revision of the rules."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from projections.gametime.durations import DAY, HOUR, MINUTE
from projections.refusal import Refusal
from projections.stored.sheet import Reduction, Sheet
from projections.stored.terms import SCORE_NAMES, Affliction, Harm, Onset, Quantity, Score, Terms
from projections.workings import CORE, RULING, Rule, Source


class Giving(Struct, frozen=True):
    """What a known effect's values can depend on."""

    name: str
    level: int  # the caster level
    by: str
    energy: str  # typed after a colon, as is the next
    harm: tuple[Harm, ...]


class Known(Struct, frozen=True):
    text: str
    terms: Callable[[Giving], Terms]
    argument: str = ""  # what is typed after a colon: TYPE or AMOUNT
    lowest_level: int = 1
    needs_a_giver: bool = False
    source: Source = CORE


def _dice(count: int, sides: int, bonus: int = 0) -> Quantity:
    return Quantity(f"{count}d{sides}" + (f"+{bonus}" if bonus else ""), bonus, (sides,) * count)


def _by_level(level: int, values: dict[int, int]) -> int:
    return values[max(start for start in values if start <= level)]


def _rage(level: int) -> tuple[tuple[Score, int], ...]:
    will = _by_level(level, {1: 2, 11: 3, 20: 4})
    return ("str", 2 * will), ("con", 2 * will), ("will", will), ("ac", -2)


def _bonus(score: Score, amount: int, seconds: int) -> Known:
    """That lasts so long for each caster level."""
    return Known(
        f"{SCORE_NAMES[score]} {amount:+}, for 1 {'hour' if seconds == HOUR else 'minute'} for each CL.",
        lambda given: Terms(given.name, bonuses=((score, amount),), seconds=seconds * given.level),
    )


def _affliction(
    kind: Affliction, dc: int, onset: Onset | None, every: int, times: int, cure: int, *damage: Harm
) -> Known:
    def terms(given: Giving) -> Terms:
        return Terms(given.name, kind=kind, save=("fort", dc), onset=onset, every=every, times=times, cure=cure,
                     damage=damage)  # fmt: skip

    return Known(f"A {'; '.join(terms(Giving('', 1, '', '', ())).phrases())}.", terms)


_ONE = Quantity(bonus=1)
_D2, _D3, _D4, _D6 = (_dice(1, sides) for sides in (2, 3, 4, 6))

KNOWN: dict[str, Known] = {
    "bleed": Known(
        "That much damage each round, until first aid or any heal.",
        lambda given: Terms(given.name, kind="bleed", damage=given.harm),
        argument="AMOUNT",
    ),
    "burning": Known(
        "1d6 fire each round, until a Reflex save at DC 15 passes.",
        lambda given: Terms(given.name, damage=(Harm(_D6, "fire"),), save=("ref", 15), cure=1),
    ),
    "acid-arrow": Known(
        "2d4 acid each round, CL / 3 times and at most 6. Record the first 2d4 as an ordinary hit.",
        lambda given: Terms(given.name, damage=(Harm(_dice(2, 4), "acid"),), times=min(6, given.level // 3)),
        lowest_level=3,
    ),
    "rage": Known(
        "Str and Con +4, Will +2 and AC -2; from level 11, +6 and +3; at level 20, +8 and +4.",
        lambda given: Terms(
            given.name,
            bonuses=_rage(given.level),
            for_a_fight=True,
            spends="rage",
            aftermath="fatigued" if given.level < 17 else "",
        ),
    ),
    "bears-endurance": _bonus("con", 4, MINUTE),
    "bulls-strength": _bonus("str", 4, MINUTE),
    "cats-grace": _bonus("dex", 4, MINUTE),
    "bless": _bonus("attack", 1, MINUTE),
    "mage-armor": _bonus("armor", 4, HOUR),
    "shield-of-faith": Known(
        "AC +2, and 1 more for each 6 CL up to +5, for 1 minute for each CL.",
        lambda given: Terms(given.name, bonuses=(("ac", min(5, 2 + given.level // 6)),), seconds=MINUTE * given.level),
    ),
    "haste": Known(
        "Attacks, dodge and Ref +1, and an extra attack, for CL rounds.",
        lambda given: Terms(
            given.name, bonuses=(("attack", 1), ("dodge", 1), ("ref", 1)), extra_attack=True, rounds=given.level
        ),
    ),
    "blur": Known(
        "A 20% miss chance, for 1 minute for each CL.",
        lambda given: Terms(given.name, miss_chance=20, seconds=MINUTE * given.level),
    ),
    "delay-poison": Known(
        "Immunity to poison, which holds back one that is at work, for 1 hour for each CL.",
        lambda given: Terms(given.name, defences=Sheet(immune=("poison",)), seconds=HOUR * given.level),
    ),
    "false-life": Known(
        "1d10 + CL (at most +10) temporary points, for 1 hour for each CL.",
        lambda given: Terms(given.name, temp=_dice(1, 10, min(10, given.level)), seconds=HOUR * given.level),
    ),
    "stoneskin": Known(
        "DR 10/adamantine, which absorbs 10 x CL (at most 150), for 10 minutes for each CL.",
        lambda given: Terms(
            given.name,
            defences=Sheet(dr=(Reduction(10, (("adamantine",),)),)),
            absorbs=min(150, 10 * given.level),
            seconds=10 * MINUTE * given.level,
        ),
    ),
    "protection-from-energy": Known(
        "A ward of 12 x CL (at most 120) against that energy, for 10 minutes for each CL.",
        lambda given: Terms(
            given.name, ward=given.energy, absorbs=min(120, 12 * given.level), seconds=10 * MINUTE * given.level
        ),
        argument="TYPE",
    ),
    "resist-energy": Known(
        "Resistance 10 to that energy, 20 from CL 7 and 30 from CL 11, for 10 minutes for each CL.",
        lambda given: Terms(
            given.name,
            defences=Sheet(resist=((given.energy, _by_level(given.level, {1: 10, 7: 20, 11: 30})),)),
            seconds=10 * MINUTE * given.level,
        ),
        argument="TYPE",
    ),
    "shield-other": Known(
        "Shares damage with its caster, and gives +1 on saves, for 1 hour for each CL.",
        lambda given: Terms(
            given.name, shares=given.by, bonuses=(("fort", 1), ("ref", 1), ("will", 1)), seconds=HOUR * given.level
        ),
        needs_a_giver=True,
    ),
    "summoned": Known(
        "Lasts CL rounds. When it ends, other than by being removed, its bearer is retired.",
        lambda given: Terms(given.name, rounds=given.level, dismisses=True),
    ),
    "starving": Known(
        "1d6 nonlethal damage each day, with no check. Neither rest nor time heals its bearer.",
        lambda given: Terms(given.name, no_rest=True, damage=(Harm(_D6, "nonlethal"),), every=DAY),
        source=RULING,
    ),
    # Each has its kind, DC, onset, period (0 is a round), times (0 is until cured), saves to cure, and damage.
    "black-adder-venom": _affliction("poison", 11, None, 0, 6, 1, Harm(_D2, "con")),
    "greenblood-oil": _affliction("poison", 13, None, 0, 4, 1, Harm(_ONE, "con")),
    "spider-venom": _affliction("poison", 14, None, 0, 4, 1, Harm(_D2, "str")),
    "wyvern-poison": _affliction("poison", 17, None, 0, 6, 2, Harm(_D4, "con")),
    "arsenic": _affliction("poison", 13, Onset(_ONE, 10 * MINUTE), MINUTE, 4, 1, Harm(_D2, "con")),
    "filth-fever": _affliction("disease", 12, Onset(_D3, DAY), DAY, 0, 2, Harm(_D3, "dex"), Harm(_D3, "con")),
    "red-ache": _affliction("disease", 15, Onset(_D3, DAY), DAY, 0, 2, Harm(_D6, "str")),
    "cackle-fever": _affliction("disease", 16, Onset(_ONE, DAY), DAY, 0, 2, Harm(_D6, "wis")),
}
RULES = tuple(
    Rule(f"known.{name}", known.source, f"{':'.join(filter(None, (name, known.argument)))}. {known.text}")
    for name, known in KNOWN.items()
)


def built_in(given: Giving) -> Terms:
    stem = given.name.partition(":")[0]
    known = KNOWN[stem]
    if given.level < known.lowest_level:
        said = f"{stem} needs a caster level of {known.lowest_level} or more, and this is {given.level}."
        raise Refusal(said, "Name its caster with `by`.")
    return replace(known.terms(given), by=given.by, caster_level=given.level)
