"""Finds a stat block's AC, caster level and attacks."""

import re
from itertools import dropwhile, takewhile
from typing import Any

from ledger.formats.offence import amounts, attack_lines
from ledger.formats.offence.armoury import Armoury
from ledger.writing import limits
from projections.stored.actions import Action

_NUMBER = r":? ?(-?\d{1,3})\b"
_AC = re.compile(rf"(?im)(?:^|; )(?:AC|Armou?r Class) ?{_NUMBER}")
_TOUCH = re.compile(rf"(?i)\btouch(?: AC)?{_NUMBER}")
_FLAT_FOOTED = re.compile(rf"(?i)\bflat[- ]*footed(?: AC)?{_NUMBER}")
_CASTER_LEVEL = re.compile(
    r"(?i)(?:\b(?:abilit(?:y|ies)|spells|known|prepared|magic)\s\(CL|\bcaster\slevel:?|\bspells\sas(?:\san?)?)"
    r"\s(\d{1,2})(?!\d)"
)
_LABELS = (
    "Melee|Ranged|Space|Reach|Speed|Special Attacks?|Special Actions|Atk Options|Attack Options|Base Atk|Combat Gear|"
    "Statistics|Tactics|Before Combat|During Combat|Special Abilities|Ecology|Offense|Defense"
)
# A label is known by its capital, since a wrapped line may begin with "ranged touch".
_LABEL = re.compile(
    rf"(?m)(?:^|(?<=[;)] )|(?<=\)))(?:({_LABELS}|{_LABELS.upper()})\b ?:?"
    r"|(?:[A-Z][\w'-]{1,20}\s){0,3}(?:Spells?\b|SPELLS?\b|Extracts\b)|(?:Str|STR)\s[\d-])"
)
_LOWER_CASE_LABEL = re.compile(
    rf"(?im)^(?:({_LABELS})\b ?:?(?! ?(?:touch\b|\(|$))|statistics$|tactics$|.{{0,40}}\(cl \d|str\s[\d-])"
)
_OLD_LABEL = re.compile(r"(?im)^([a-z][a-z /]{1,30}?) ?:")
_PARAGRAPH = re.compile(r"(?im)^([a-z][\w' -]{1,40}?) ?\((?:Ex|Su|Sp)\):?")
_LINES = ("melee", "ranged")
# These bear on a fight, and are printed outside the offence.
_NEVER_PLAYED = {
    "its aura": re.compile(r"(?m)(?:^|; )(?:Aura|AURA)\b(?! ?(?:of [A-Z]|\())"),
    "its second turn (dual initiative)": re.compile(r"(?i)\bdual\sinitiative\b"),
    "the DR that its ki pool gets past": re.compile(r"(?i)\bki\spool\s\(\d"),
}


def armor_class(text: str, left_out: list[str]) -> dict[str, Any]:
    found = _AC.search(text)
    if found is None:
        return {}
    rest = re.split(r"(?i)\bhp\b|\bBase Att|\bAttacks? ?:", " ".join(text[found.end() : found.end() + 400].split()))[0]
    # A bracket may hold a second AC, as in "(touch 14 when hasted)", unless it holds the only one.
    outside = amounts.masked(rest)
    touch, flat = (each.search(outside) or each.search(rest) for each in (_TOUCH, _FLAT_FOOTED))
    left_out += [f"{name} AC (none is given)" for name, each in (("touch", touch), ("flat-footed", flat)) if not each]
    if re.search(r"(?i)\bor\b", outside):
        left_out.append("its other AC")
    return {"ac": int(found[1]), "touch_ac": touch and int(touch[1]), "flat_ac": flat and int(flat[1])}


def caster_level(text: str, left_out: list[str]) -> int | None:
    """The highest. Spells and spell-like abilities often have different ones."""
    highest, *lower = sorted(set(map(int, _CASTER_LEVEL.findall(text))), reverse=True) or [0]
    left_out += [f"its other caster level, {level}" for level in lower]
    return highest or None


def _sections(label: re.Pattern[str], text: str) -> dict[str, str]:
    """The text after the first of each label, since tactics may quote other numbers further down."""
    _, *pieces = label.split(text)
    sections = [((name or "").lower(), value.strip()) for name, value in zip(pieces[::2], pieces[1::2], strict=True)]
    found = dict(reversed(sections))
    # Late 3.5 books give each choice of attack a line of its own, one under another.
    from_the_first = dropwhile(lambda section: section[0] not in _LINES, sections)
    attack_lines_in_a_row = list(takewhile(lambda section: section[0] in _LINES, from_the_first))
    for line in _LINES:
        if choices := [value for name, value in attack_lines_in_a_row if name == line]:
            found[line] = " or ".join(choice.removesuffix(" or") for choice in choices)
    return {name: value[: limits.MOST_TEXT] for name, value in found.items()}


def read(text: str, armoury: Armoury, *, old_layout: bool) -> None:
    text = "\n".join(map(limits.printable, text.split("\n")))
    _, *paragraphs = _PARAGRAPH.split(text)
    for title, paragraph in zip(paragraphs[::2], paragraphs[1::2], strict=True):
        armoury.take_ability(title, paragraph[: limits.MOST_TEXT])
    label = _OLD_LABEL if old_layout else _LOWER_CASE_LABEL if text.islower() else _LABEL
    sections = _sections(label, text)
    for heading in ("special attacks", "special attack", "atk options", "attack options", "special actions"):
        armoury.take_special_attacks(sections.get(heading, ""))
    if old_layout:
        _old_attacks(sections, armoury)
    for line in _LINES:
        armoury.take_line(sections.get(line, ""), ranged=line == "ranged")
    armoury.left_out += [words for words, sign in _NEVER_PLAYED.items() if sign.search(text)]
    if not (armoury.actions or "melee" in sections) and re.search(r"(?im)^melee\b", text):
        armoury.left_out.append("its attacks (they cannot be found)")


def _old_attacks(sections: dict[str, str], armoury: Armoury) -> None:
    """A single attack is an action of its own, unless it is the first of one in the full attack."""
    armoury.take_line(sections.get("full attack", ""))
    in_the_full_attack = list(armoury.actions)
    single = attack_lines.read(sections.get("attack") or sections.get("attacks", ""))
    for attack in (each for group in single.groups for each in group):
        if not any(_is_the_first_of(attack.action, each) for each in in_the_full_attack):
            armoury.take(attack)
    unread = (f"the attack {each} (it cannot be read)" for each in single.unread)
    armoury.left_out += [each for each in unread if each not in armoury.left_out]


def _is_the_first_of(single: Action, full: Action) -> bool:
    # One hoof, and two hooves.
    is_the_same_weapon = full.title.startswith(single.title.rstrip("f"))
    return is_the_same_weapon and (single.attack[:1], single.damage) == (full.attack[:1], full.damage)
