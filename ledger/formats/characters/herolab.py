"""Hero Lab's XML output, and its older portfolios, which hold stat blocks."""

import re
from collections.abc import Iterator
from functools import partial
from xml.etree.ElementTree import Element

from ledger.formats.files.xmlfiles import whole, words
from ledger.formats.offence.armoury import Armoury
from ledger.formats.records import SAVES, SCORES, Fields, Record, as_a_name
from ledger.formats.statblocks import blocks, defence_lines
from ledger.formats.statblocks.creatures import dice_to_roll, hit_dice
from ledger.formats.statblocks.protections import Protections
from projections.refusal import Refusal
from projections.stored.actions import Action

# Where defences are listed, with the label that a stat block would give each.
_SECTIONS = {
    "health": "",
    "defensive": "",
    "damagereduction": "DR",
    "immunities": "Immune",
    "resistances": "Resist",
    "weaknesses": "Weaknesses",
}
_ARMOR = {"ac": "ac", "touch_ac": "touch", "flat_ac": "flatfooted"}
_OTHER_SECTIONS = ("attack", "otherspecials")


def records(root: Element) -> Iterator[Record]:
    for hero in root.iter("hero"):
        yield from _of_an_older_portfolio(hero)
    for character in root.iter("character"):
        yield Record(0, words(character.get("name")), partial(_read, character), printed=True)


def _of_an_older_portfolio(hero: Element) -> Iterator[Record]:
    name = words(hero.get("heroname") or hero.get("name"))
    kind = hero.find("container/pick/field[@id='acType']")
    kind = hero.find(".//field[@id='acType']") if kind is None else kind
    role = "pc" if kind is not None and kind.get("menuthing") == "typHero" else hero.get("role")
    found = _blocks_of(hero)
    if not found:
        yield Record(0, name, _lacking)
    for block in found:
        yield Record(0, name or block.shown, partial(_read_block, block, role), printed=True)
    # A companion is on its master's side, whether or not it has a CR.
    role = role or ("npc" if re.search(r"\bCR \d", hero.findtext("statblock") or "") else "pc")
    for minion in hero.findall("container/pick/minion"):
        for block in _blocks_of(minion):
            yield Record(0, block.shown, partial(_read_block, block, role), printed=True)


def _blocks_of(owner: Element) -> list[Record]:
    texts = (each.text or "" for each in owner.findall("statblock"))
    return next(filter(None, (list(blocks.records(text)) for text in texts)), [])


def _lacking(_: Record) -> Fields:
    raise Refusal("The file holds no totals for them.", "Open it in Hero Lab, and save it again or export it as XML.")


def _read_block(block: Record, role: str | None, record: Record) -> Fields:
    creature = block.creature()
    record.cr, record.left_out = creature.cr, creature.left_out
    record.actions, record.block = block.actions, block.block
    # Hero Lab prints a CR for all but player characters.
    is_a_player = role == "pc" if role else not creature.cr
    return creature.fields | {"role": "party" if is_a_player else "npc"}


def _attribute(character: Element, path: str, name: str) -> str | None:
    found = character.find(path)
    return None if found is None else found.get(name)


def _read(character: Element, record: Record) -> Fields:
    points = whole(_attribute(character, "health", "hitpoints"), "the hit points")
    scores = _scores(character)
    if points is None or "con" not in scores:
        return _lacking(record)
    record.cr = words(_attribute(character, "challengerating", "text")).removeprefix("CR").strip()
    record.damage = whole(_attribute(character, "health", "damage"), "the damage") or 0
    record.nonlethal = whole(_attribute(character, "health", "nonlethal"), "the nonlethal damage") or 0
    protections = _protections(character, record)
    feats = [words(feat.get("name")) for feat in character.findall("feats/feat")]
    saves = {words(save.get("abbr") or save.get("name")).lower()[:3]: save for save in character.findall("saves/save")}
    record.actions, dice = _actions(character, record, protections), words(_attribute(character, "health", "hitdice"))
    levels = [each.get("casterlevel", "") for each in character.findall("classes/class")]
    return {
        "hit_dice": dice_to_roll(dice),
        "caster_level": max((int(each) for each in levels if each.isdecimal() and len(each) < 4), default=0) or None,
        **{field: whole(_attribute(character, "armorclass", name), "an AC") for field, name in _ARMOR.items()},
        "name": as_a_name(words(character.get("name"))),
        "role": "party" if character.get("role", "").lower() == "pc" else "npc",
        "level": _level(character, dice, record),
        "vp": points,
        "unliving": scores["con"] is None,
        "size": words(_attribute(character, "size", "name")) or None,
        "init": whole(_attribute(character, "initiative", "total"), "the initiative"),
        "feats": [*feats, "Uncanny Dodge"] if protections.uncanny_dodge else feats,
        **scores,
        **{SAVES[key]: whole(save.get("save"), "a save") for key, save in saves.items() if key in SAVES},
        **protections.fields(is_unliving=scores["con"] is None),
    }


def _level(character: Element, dice: str, record: Record) -> int:
    """A mount or a familiar may have only a bonus where its Hit Dice should be."""
    if not re.fullmatch(r"[+-]\d+", dice):
        return hit_dice(dice)
    level = whole(_attribute(character, "classes", "level"), "the level")
    if not level:
        record.left_out.append("its Hit Dice (none are given, so it is of level 1)")
    return level or 1


def _actions(character: Element, record: Record, protections: Protections) -> list[Action]:
    subtypes = " ".join(words(each.get("name")) for each in character.findall("subtypes/subtype"))
    armoury = Armoury(record.left_out, subtypes, protections.lists["dr"])
    for special in character.findall("attack/special"):
        name = blocks.plain(words(special.get("shortname") or special.get("name")))
        armoury.take_special_attacks(re.sub(r" ?\((?:Ex|Su|Sp)\)", "", name))
        armoury.take_ability(re.split(r"[:(]", name)[0].strip(), blocks.plain(special.findtext("description") or ""))
    for section in ("melee", "ranged"):
        for weapon in character.findall(f"{section}/weapon"):
            # A weapon that can be thrown has the numbers for that apart.
            thrown = weapon.find("rangedattack") if section == "ranged" else None
            bonuses = words(weapon.get("attack") if thrown is None else thrown.get("attack") or weapon.get("attack"))
            if several := re.fullmatch(r"([+-]\d+) ?[x×](\d)", bonuses):
                bonuses = "/".join([several[1]] * int(several[2]))
            critical, _, on_a_critical = words(weapon.get("crit")).partition("+")
            body = (
                f"{words(weapon.get('damage'))}/{critical}"
                if re.search(r"[x×-]", blocks.plain(critical))
                else words(weapon.get("damage"))
            )
            body += f", {on_a_critical} more on a critical" if on_a_critical else ""
            name = re.sub(r" [x×]\d\b", "", words(weapon.get("name")))
            texts = map(blocks.plain, (name, bonuses, body))
            armoury.take_weapon(*texts, ranged=section == "ranged", letters=words(weapon.get("typetext")))
    return armoury.finished()


def _scores(character: Element) -> dict[str, int | None]:
    """A score that a creature lacks has a dash for its text, whatever its number."""
    scores = {}
    for attribute in character.findall("attributes/attribute"):
        field, value = SCORES.get(words(attribute.get("name")).lower()[:3]), attribute.find("attrvalue")
        if field and value is not None:
            is_lacking = "text" in value.attrib and not any(map(str.isdigit, words(value.get("text"))))
            if not is_lacking and "modified" not in value.attrib:
                raise Refusal(f"The score for {field} has no total.")
            scores[field] = None if is_lacking else whole(value.get("modified"), "an ability score")
    if scores.get("con") == 0:
        scores["con"] = None
    return scores


def _protections(character: Element, record: Record) -> Protections:
    found = Protections(record.left_out)
    for section, label in _SECTIONS.items():
        for special in character.findall(f"{section}/special"):
            name, short = words(special.get("name")), words(special.get("shortname"))
            defence_lines.read_one(label, short or name, found)
            # The short name drops a limit that the whole one has.
            if short and re.search(r"(?i)\([^()]*\b(?:while|when|only|points|vs)\b", name.removeprefix(short)):
                found.left_out.append(f"the limit in {name}")
    for section in _OTHER_SECTIONS:
        names = (words(each.get("shortname") or each.get("name")) for each in character.findall(f"{section}/special"))
        defence_lines.read_among_others(names, found)
    kinds = [*character.findall("types/type"), *character.findall("subtypes/subtype")]
    found.take_its_type(", ".join(words(each.get("name")) for each in kinds if each.get("active") != "no"))
    return found
