"""What a creature's traits do to a blow, before its other defences meet it."""

from msgspec.structs import replace

from projections.character import Character
from projections.refusal import Refusal, advise_with_blanks, refusal_of
from projections.rules.core.rule_set import plays_3_5
from projections.rules.damage.damage_types import counting_as, meets_dr
from projections.stored.events import Attacked, Blow, Critical, Part
from projections.stored.sheet import ENERGY, PHYSICAL
from projections.workings import CORE, RULING, Rule, Workings

UNDEAD = Rule(
    "trait.undead", CORE,
    "A named source of healing deals its usual roll to the undead as positive damage, and negative damage heals their "
    "VP. Positive damage does nothing to the living. A group skips those whom either would not help as it is meant to.",
)  # fmt: skip
CONSTRUCT = Rule(
    "trait.construct", CORE,
    "Named sources of healing, and positive and negative damage, do nothing to a construct. Dice still mend it.",
)  # fmt: skip
INCORPOREAL = Rule(
    "trait.incorporeal", CORE,
    "The incorporeal take all of a force or ghost-touch part, half of a magic one and none of the rest. They take no "
    "criticals, except by ghost-touch. Under 3.5 rules they take all of a magic or energy part, which has a 50% chance "
    "to do nothing.",
)  # fmt: skip
INCORPOREAL_ENERGY = Rule(
    "trait.incorporeal-energy", RULING, "They take all of a positive part. Any other energy counts as magic."
)
SWARM = Rule(
    "trait.swarm", CORE,
    "A swarm takes no criticals, and half as much again from an area. Of parts that meet DR it takes none if it is "
    "fine or diminutive, and otherwise half of those that slash or pierce and do not bludgeon. It takes none of a "
    "force or spell part, unless that is an area.",
)  # fmt: skip
NO_CRITICALS = Rule(
    "trait.no-criticals", CORE,
    "A critical on a creature that takes none lands as an ordinary hit, with the first throw of its dice. A typed "
    "number lands whole.",
)  # fmt: skip
EVASION = Rule(
    "trait.evasion", CORE,
    "With evasion, a save against an area leaves nothing, and with improved evasion a failure leaves half. Neither "
    "works while unconscious, helpless, paralyzed or asleep.",
)  # fmt: skip
RULES = (UNDEAD, CONSTRUCT, INCORPOREAL, INCORPOREAL_ENERGY, SWARM, NO_CRITICALS, EVASION)
_HELPLESS = ("helpless", "paralyzed", "asleep")
_WITHOUT_CRITICALS = ("no-criticals", "swarm", "incorporeal")


def against_criticals(c: Character, blow: Blow) -> str:
    """The trait that keeps this blow from being one, if they have any."""
    for trait in c.traits:
        if trait in _WITHOUT_CRITICALS and not (trait == "incorporeal" and "ghost-touch" in blow.types):
            return trait
    return ""


def as_an_ordinary_hit(work: Workings, blow: Blow, trait: str) -> Blow:
    rule = {"swarm": SWARM, "incorporeal": INCORPOREAL}.get(trait, NO_CRITICALS)
    if blow.parts[0].faces and not work.rules.blows.enlarges_dice(work.state.options, blow):
        work.announce(rule, "{}: no critical, so only the first throw counts", trait)
    else:
        amend = advise_with_blanks("To give an ordinary hit's", "amend", "amount", entry=work.place)
        work.announce(rule, "{}: no critical, but the amount lands whole.", trait, advice=amend)
    parts = tuple(_first_throw(part) for part in blow.parts if part.kind != "repeat")
    if isinstance(blow, Attacked):
        # A critical needed only the Threat DC, as a swift attack does.
        return replace(blow, parts=parts, natural=0, flags=(*blow.flags, "swift"))
    assert isinstance(blow, Critical)
    return replace(Blow(**{field: getattr(blow, field) for field in Blow.__struct_fields__}), parts=parts)


def _first_throw(part: Part) -> Part:
    dice = len(part.sides) // (part.repeats + 1)
    return replace(part, sides=part.sides[:dice], faces=part.faces[:dice], repeats=0)


def is_untouched_by(c: Character, energy: str) -> bool:
    """By positive or negative energy, as harm."""
    if c.has_trait("construct"):
        return True
    return c.living if energy == "positive" else c.has_trait("undead")


def left_out_of_the_group(work: Workings, c: Character, blow: Blow) -> Refusal | None:
    is_elsewhere = work.state.combat is not None and not work.is_fighting(c)
    if is_elsewhere and "area" in blow.flags and work.follows("areas-stay-in-the-combat"):
        return refusal_of(c.name, "is not in the combat", "To catch them in it, name them.", code="not-in-combat")
    for energy in ("positive", "negative"):
        is_wholly_that = all(energy in ((part.type,) if part.type else blow.types) for part in blow.parts)
        if is_wholly_that and is_untouched_by(c, energy):
            return refusal_of(c.name, f"is not harmed by {energy} energy", code="immune")
    return None


def after_the_save(work: Workings, c: Character, blow: Blow, amount: int) -> int | None:
    """What evasion leaves of a part. None where it does not come into it."""
    if "area" not in blow.flags or work.rules.is_unconscious(c):
        return None
    if c.was_given(*_HELPLESS) and work.follows("the-helpless-do-not-evade"):
        if c.has_trait("evasion") or c.has_trait("improved-evasion"):
            with work.secretly(any(map(c.has_the_secret, _HELPLESS))):
                work.explain(EVASION, "helpless, so evasion does nothing")
        return None
    if blow.half and (c.has_trait("evasion") or c.has_trait("improved-evasion")):
        work.announce(EVASION, "evasion: the save leaves nothing of {}", amount)
        return 0
    if c.has_trait("improved-evasion"):
        work.announce(EVASION, "improved-evasion: half of {} is {}", amount, amount // 2)
        return amount // 2
    return None


def through_its_body(work: Workings, c: Character, blow: Blow, amount: int, types: tuple[str, ...]) -> int:
    if amount and c.has_trait("incorporeal"):
        amount = _through_a_ghost(work, amount, counting_as(types))
    if amount and c.has_trait("swarm"):
        amount = _through_a_swarm(work, c, amount, types, "area" in blow.flags)
    return amount


def _through_a_ghost(work: Workings, amount: int, types: set[str]) -> int:
    if not types.isdisjoint(("force", "positive", "ghost-touch")):
        work.explain(INCORPOREAL_ENERGY if "positive" in types else INCORPOREAL, "incorporeal, but takes all of this")
        return amount
    if not types.isdisjoint(("magic", *ENERGY)):
        if plays_3_5(work):
            work.announce(
                INCORPOREAL, "incorporeal: all {} lands, unless you rolled its 50% chance to do nothing", amount
            )
            return amount
        rule = INCORPOREAL if "magic" in types else INCORPOREAL_ENERGY
        work.announce(rule, "incorporeal: half of {} is {}", amount, amount // 2)
        return amount // 2
    work.announce(INCORPOREAL, "incorporeal: takes none of {}, which is not magic", amount)
    return 0


def _through_a_swarm(work: Workings, c: Character, amount: int, types: tuple[str, ...], is_an_area: bool) -> int:
    if is_an_area:
        work.announce(SWARM, "swarm: an area's {} becomes {}", amount, amount + amount // 2)
        amount += amount // 2
    elif ("force" in types or "spell" in types) and work.follows("missiles-miss-swarms"):
        work.announce(SWARM, "swarm: takes none of {}, from a spell that aims at single creatures", amount)
        return 0
    if not meets_dr(types):
        return amount
    if c.sheet.size in ("fine", "diminutive"):
        work.announce(SWARM, "a {} swarm takes none of {} that is not energy", c.sheet.size, amount)
        return 0
    if ("slashing" in types or "piercing" in types) and "bludgeoning" not in types:
        work.announce(SWARM, "swarm: half of {} is {}", amount, amount // 2)
        return amount // 2
    if set(PHYSICAL).isdisjoint(types):
        work.announce(SWARM, "swarm: it takes all, since the blow names no kind of weapon")
    return amount
