"""PCGen's XML character sheet."""

from collections.abc import Iterator
from functools import partial
from xml.etree.ElementTree import Element

from ledger.formats.files.xmlfiles import whole, words
from ledger.formats.offence.armoury import Armoury
from ledger.formats.records import SAVES, SCORES, Fields, Record, as_a_name
from ledger.formats.statblocks import defence_lines
from ledger.formats.statblocks.protections import Protections
from projections.refusal import Refusal
from projections.stored.actions import Action

_QUALITIES = (
    "ability_objects/ability_object/name",
    "special_qualities/special_quality/name",
    "special_attacks/special_attack/name",
    "racial_traits/racial_trait/name",
    "special_abilities/ability/name",
)


_ARMOR = {"ac": "total", "touch_ac": "touch", "flat_ac": "flat"}
# Where a weapon's numbers may be, the usual way to wield it first.
_IN_MELEE = ("melee/w1_h1_p", "melee/w1_h2", "simple")


def records(sheet: Element) -> Iterator[Record]:
    yield Record(0, words(sheet.findtext("basics/name")), partial(_read, sheet), printed=True)


def _by_short_name(sheet: Element, path: str, value: str, fields: dict[str, str]) -> dict[str, int | None]:
    found = {}
    for each in sheet.findall(path):
        short = words(each.findtext("name/short") or each.findtext("name/long")).lower()[:3]
        if short in fields and each.find(value) is not None:
            found[fields[short]] = whole(each.findtext(value), f"the {value} for {short.title()}")
    return found


def _read(sheet: Element, record: Record) -> Fields:
    points = whole(sheet.findtext("hit_points/points"), "the hit points")
    level = whole(sheet.findtext("basics/classes/levels_total"), "the levels")
    scores = _by_short_name(sheet, "abilities/ability", "score", SCORES)
    if level is None or "con" not in scores:
        raise Refusal("The sheet lacks their levels or their Con.", "Export it again, with PCGen's standard XML sheet.")
    if not points or points < 0:
        raise Refusal("The sheet has no hit points.", "Roll them in PCGen, and export it again.")
    record.cr = words(sheet.findtext("basics/cr"))
    protections = _protections(sheet, record)
    feats = [words(feat.findtext("name")) for feat in sheet.findall("feats/feat") if feat.findtext("hidden") != "T"]
    record.actions = _actions(sheet, record, protections)
    levels = [words(each.text) for each in sheet.iter("casterlevel")]
    return {
        "caster_level": max((int(each) for each in levels if each.isdecimal() and len(each) < 4), default=0) or None,
        **{field: whole(sheet.findtext(f"armor_class/{name}"), "an AC") for field, name in _ARMOR.items()},
        "name": as_a_name(words(sheet.findtext("basics/name"))),
        "role": "npc" if words(sheet.findtext("basics/charactertype")).lower() in ("npc", "monster") else "party",
        "level": level,
        "vp": points,
        "unliving": scores["con"] is None,
        "size": words(sheet.findtext("basics/size/long")) or None,
        "init": whole(sheet.findtext("initiative/total"), "the initiative"),
        "feats": [*feats, "Uncanny Dodge"] if protections.uncanny_dodge else feats,
        **scores,
        **_by_short_name(sheet, "saving_throws/saving_throw", "total", SAVES),
        **protections.fields(is_unliving=scores["con"] is None),
    }


def _actions(sheet: Element, record: Record, protections: Protections) -> list[Action]:
    armoury = Armoury(record.left_out, words(sheet.findtext("basics/type")), protections.lists["dr"])
    for weapon in sheet.findall("weapons/weapon"):
        name, category, threat, multiplier, letters = (
            words(weapon.findtext(f"common/{path}"))
            for path in ("name/short", "category", "critical/range", "critical/multiplier", "type")
        )
        critical = (f"/{threat}" if "-" in threat else "") + (f"/x{multiplier}" if multiplier.isdecimal() else "")
        ways = [path for path in _IN_MELEE if any(map(str.isdigit, weapon.findtext(f"{path}/to_hit") or ""))]
        # One that is both is listed once for each, with the numbers of both.
        is_ranged = "Ranged" in category or not ways
        path = "ranges/range" if is_ranged and weapon.find("ranges/range") is not None else next(iter(ways), "simple")
        bonuses, damage = (words(weapon.findtext(f"{path}/{each}")) for each in ("to_hit", "damage"))
        armoury.take_weapon(name, bonuses, damage + critical, ranged=is_ranged, letters=letters)
    return armoury.finished()


def _protections(sheet: Element, record: Record) -> Protections:
    found = Protections(record.left_out)
    for reduction in defence_lines.items(words(sheet.findtext("hit_points/damage_reduction")), ";"):
        defence_lines.read_one("DR", reduction, found)
    names = dict.fromkeys(words(each.text) for path in _QUALITIES for each in sheet.findall(path))
    defence_lines.read_among_others(names, found)
    found.take_its_type(words(sheet.findtext("basics/type")))
    return found
