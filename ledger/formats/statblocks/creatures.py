"""Reads one stat block. What it cannot read refuses the block; what it has no use for is listed as left out."""

import re
from bisect import bisect_right
from itertools import accumulate
from typing import Any

from ledger.formats.offence import amounts
from ledger.formats.offence.armoury import Armoury
from ledger.formats.records import Fields, Record, as_a_name
from ledger.formats.statblocks import defence_lines, offence
from ledger.formats.statblocks.columns import UNCLEAR
from ledger.formats.statblocks.protections import Protections
from ledger.writing import limits
from projections.refusal import Refusal
from projections.stored.sheet import SIZES
from projections.words import shown

_KINDS = (
    "aberration|animal|construct|dragon|elemental|fey|giant|humanoid|magical|monstrous|ooze|outsider|plant|"
    "shapechanger|undead|vermin"
)
SIZE = rf"\b({'|'.join(SIZES)})(?:-\s?sized?)?,?\s(?:[a-z-]{{1,20}}\s)?(?:{_KINDS})"
_SUBTYPES = r"(?:\s(?:beast|humanoid))?(?:\s?\([^()]{0,200}\))?"
_SCORE = r":?\s?(\d{1,9}|-{1,3}|none|n/a)([^,;]{0,40}?)(?:[,;]\s?|\s)"
_CON = r"Con:?\s?(\d{1,9}(?![a-z\d]|\.\d)|-{1,3}(?![\d-])|none|n/a)(/\d{1,3}|\s?\([^()]{0,40}\))?"
_ABILITIES = rf"\bStr{_SCORE}(?:Dex{_SCORE})?{_CON}"
_MIND = rf"\bInt{_SCORE}Wis{_SCORE}Cha:?\s?(\d{{1,9}})?(/\d{{1,3}})?"
_AFTER_DEFENCE = (
    r"^(?:offen[sc]es?|statistics|tactics):?$|"
    r"^(?-i:Speed|Spd|Melee|Ranged|SPEED|MELEE)\b|^(?:speed|spd):? \d|\bStr\s(?:\d|-)"
)
_AFTER_FEATS = (
    r";|^(?:Skills|Languages|SQ|Combat Gear|Other Gear|Gear|Ecology|Special Abilities|Environment|Traits)\b"
    r"|^[\w /]{1,30}:"
)
_AFTER_OTHERS = r";|^(?-i:[A-Z])|\(\s*(?:Ex|Su|Sp)\):"
_STRAY = re.compile(
    r"(?m)(?:^|; )((?:DR \d|Immune |Resist |Weaknesses |Defensive Abilities )[^;\n]{1,200}|"
    r"(?:Damage Reduction|(?:Energy|Damage) Resistance,? [A-Z]\w{2,12}) \([^()\n]{1,60}\)|Fast Healing \d{1,6})"
)
_PARAGRAPH = re.compile(
    r"(?m)^((?:\w{2,12} )?(?:Immunit(?:y|ies)|Resistances?|Fast Healing|Regeneration))"
    r"\s\((?:Ex|Su)\):?([^.]{1,300}(?:\.[^.:]{1,300})?)"
)
_AC_LINE = re.compile(r"(?m)^AC \d+, touch \d+, flat-footed \d+(?:\s\([^()]{0,200}\))?")
_NEXT_FIELD = r"^[a-z][a-z /]{1,30}:|^[^\n,(]{1,40}\((?:Ex|Su|Sp)\):"
_LONGEST = 10 * limits.MOST_TEXT
_LONGEST_KEPT = 2 * limits.MOST_TEXT


class Block:
    """A block's text, which knows the line of each place in it."""

    def __init__(self, lines: list[tuple[int, str]], record: Record) -> None:
        self.lines, self.record = lines, record
        self.text = "\n".join(text for _, text in lines)[:_LONGEST]
        self._ends = list(accumulate(len(text) + 1 for _, text in lines))

    def point_at(self, place: int) -> None:
        self.record.line, self.record.shown = self.lines[bisect_right(self._ends, place)]

    def find(self, pattern: str, start: int = 0, end: int = _LONGEST) -> re.Match[str] | None:
        return re.compile(pattern, re.IGNORECASE | re.MULTILINE).search(self.text, start, end)

    def end_of(self, pattern: str, start: int) -> int:
        found = self.find(pattern, start)
        return found.start() if found else len(self.text)

    def flat(self, start: int, end: int) -> str:
        self.point_at(min(start, len(self.text) - 1))
        return limits.text(self.text[start:end].replace("\n", " "), "one value of a stat block").strip(" ;,")

    def defences(self, start: int, end: int, found: Protections) -> None:
        self.flat(start, end)
        # Some books put AC under the hit points. It is read with the offences.
        defence_lines.read(_AC_LINE.sub("", self.text[start:end]), found)

    def bonus(self, label: str, start: int, end: int) -> int | None:
        found = self.find(rf"\b(?:{label})\b(?: ?:)?\s?(?:([+-]?)\s?(\d{{1,9}})(?![\dd]| \d+(?:[,;]|$)))?", start, end)
        if found and not found[2] and re.match(r"-{1,3}(?![\d-]| \d)", self.text[found.end() : found.end() + 6]):
            self.record.left_out.append(f"its {found[0].strip()} (it has none)")
            return None
        if found and not found[2]:
            self.point_at(found.start())
            raise Refusal(f"Cannot read the bonus after {shown(found[0].strip())}.")
        return int(found[1] + found[2]) if found else None


def read_creature(block: Block, name: str, old_layout: bool) -> Fields:
    if not name:
        raise Refusal(
            "These hit points have no name above them.", "Start the block with its name, as in: Goblin CR 1/3"
        )
    protections = Protections(block.record.left_out)
    values = (_old_layout if old_layout else _pathfinder)(block, protections)
    values |= _abilities(block)
    if size := block.find(SIZE + _SUBTYPES, len(block.lines[0][1]), values.pop("head")):
        values["size"] = size[1]
        protections.take_its_type(size[0][len(size[1]) :])
    else:
        block.record.left_out.append("size (none is given)")
    values |= protections.fields(is_unliving=values["unliving"])
    if cr := block.find(r"(?:\bCR|^Challenge Rating):?\s?(\d{1,2}(?:[/⁄]\d)?)"):
        block.record.cr = cr[1].replace("⁄", "/")
    feats = _feats(block, protections.uncanny_dodge)
    armoury = Armoury(block.record.left_out, size[0] if size else "", protections.lists["dr"])
    offence.read(block.text, armoury, old_layout=old_layout)
    values |= {
        **offence.armor_class(block.text, block.record.left_out),
        "caster_level": offence.caster_level(block.text, block.record.left_out),
    }
    block.record.actions = armoury.finished()
    block.record.block = "\n".join(map(limits.printable, block.text[:_LONGEST_KEPT].split("\n")))
    if several := re.search(r"\((\d{1,3})\)$", name.strip()):
        block.record.left_out.append(
            f"that there are {several[1]} of them (a block is one creature, so spawn the others)"
        )
    block.point_at(0)
    return {"name": as_a_name(name), "role": "npc", "feats": feats, **values}


def hit_dice(text: str) -> int:
    if stated := re.search(r"(?i)\b(\d{1,9}) ?HD\b", text):
        return int(stated[1])
    dice = re.findall(r"(?i)(?<![\d/⁄])(\d{1,9})([/⁄]\d)? ?d ?\d", text)
    if not dice:
        raise Refusal(f"Cannot read the Hit Dice in {shown(text)}.")
    return sum(1 if fraction else int(count) for count, fraction in dice)


def dice_to_roll(text: str) -> str | None:
    """Hit Dice as `spawn` can roll them. None if anything else is added to them."""
    found = re.fullmatch(rf"(?:\d+ HD[;,] )?({amounts.DICE})(?: ?\(\d[\d,]* ?hp\))?", text.strip().replace("++", "+"))
    amount = amounts.quantity(found[1]) if found else None
    return amount.dice or None if amount else None


def _pathfinder(block: Block, protections: Protections) -> dict[str, Any]:
    label = block.find(r"(?:^|[;,)] )hp\b ?:?(?=[^\n]{0,30}\s?\()") or block.find(r"(?:^|[;,)] )hp\b ?:?")
    if not label:
        raise Refusal("The block has no `hp` line.")
    block.point_at(label.end() - 1)
    points = re.compile(
        r"\s?(?:(?P<now>\d{1,9})/)?(?P<most>\d{1,3}(?:,\d{3})+|\d{1,9})(?:\seach)?(?:,?\scurrently\s(?P<left>\d{1,9}))?\s?"
        r"(?:\((?P<remark>[a-z][^()]{0,40})\)\s?)?\((?P<dice>[^()]{1,200})\)",
        re.I,
    )
    found = points.match(block.text, label.end())
    if not found:
        raise Refusal("Cannot read the hit points.", "They look like: hp 13 (2d10+2)")
    values: dict[str, Any] = {
        "vp": int(found["most"].replace(",", "")),
        "level": hit_dice(found["dice"].replace("\n", " ")),
        "hit_dice": dice_to_roll(found["dice"].replace("\n", " ")),
    }
    now = found["now"] or found["left"]
    if remark := found["remark"] or (now and f"currently {now}"):
        block.record.left_out.append(f"the remark on its hit points ({' '.join(remark.split())})")
    end = block.end_of(_AFTER_DEFENCE, found.end())
    block.defences(found.end(), end, protections)
    # Ferocity is listed with the attacks or qualities as often as with the defences.
    for label_of_others in ("Special Attacks", "SQ", "Special Qualities"):
        if others := block.find(rf"(?:^|; ){label_of_others}\b:?", end):
            listed = block.flat(others.end(), block.end_of(_AFTER_OTHERS, others.end()))
            defence_lines.read_among_others(defence_lines.items(listed), protections)
    _out_of_place(block, len(block.lines[0][1]), label.start(), protections)
    _out_of_place(block, block.end_of(r"^Str\b", end), len(block.text), protections)
    saves = block.end_of(r"\bFort(?:itude)?\b:?\s?[+-]?\s?\d|^Fort\b", found.end())
    return values | {
        "head": label.start(),
        "init": block.bonus("Init", len(block.lines[0][1]), label.start()),
        "fort": block.bonus("Fort|Fortitude", saves, end),
        "ref": block.bonus("Ref|Reflex", saves, end),
        "will": block.bonus("Will", saves, end),
    }


def _out_of_place(block: Block, start: int, end: int, protections: Protections) -> None:
    """Defences above the hit points are read. Further down they may be of a spell or another form, and are listed."""
    is_above = end < len(block.text)
    for found in _STRAY.finditer(block.text, start, end):
        seen = Protections([])
        defence_lines.read(found[1], protections if is_above else seen)
        if not (is_above or protections.has_all_of(seen)):
            protections.left_out.append(f"{found[1].strip()} (it is not among the defences)")


def _old_layout(block: Block, protections: Protections) -> dict[str, Any]:
    def field(label: str) -> tuple[int, int]:
        found = block.find(rf"^{label} ?:")
        return (found.end(), block.end_of(_NEXT_FIELD, found.end())) if found else (0, 0)

    start, end = field("Hit Dice")
    dice = block.flat(start, end)
    totals = re.findall(r"(?i)\((\d[\d,]{0,9}) ?hp\)", dice)
    if len(totals) != 1:
        hint = (
            "Keep the tabs between its columns, or paste one column at a time."
            if totals
            else "They look like: Hit Dice: 6d8+36 (63 hp)"
        )
        raise Refusal("Cannot read the hit points.", hint)
    values: dict[str, Any] = {"head": start, "vp": int(totals[0].replace(",", "")), "level": hit_dice(dice)}
    values["hit_dice"] = dice_to_roll(dice)
    for label in ("Special Qualities", "SQ", "Special Defenses"):
        block.defences(*field(label), protections)
    defence_lines.read_among_others(defence_lines.items(block.flat(*field("Special Attacks"))), protections)
    if prose := block.find(r"\bRegeneration\s\((?:Ex|Su)\):?([^.]{1,300})"):
        protections.stop_regeneration_by(prose[1])
    for paragraph in _PARAGRAPH.finditer(block.text):
        is_a_list = "immun" in paragraph[1].lower() or "resist" in paragraph[1].lower()
        if is_a_list or re.search(r"(?i)\b(?:only|unless|holy|blessed|unholy|except)\b", paragraph[2]):
            protections.left_out.append(f"what the paragraph {paragraph[1]} says")
    for label in ("Special Qualities", "Saves"):
        if UNCLEAR in block.flat(*field(label)):
            raise Refusal(f"The row {label} has too few cells to tell whose they are.", "Paste one column at a time.")
    saves, initiative = field("Saves"), block.find(r"^Initiative ?:")
    return values | {
        "init": block.bonus("Initiative", initiative.start(), _LONGEST) if initiative else None,
        "fort": block.bonus("Fort|Fortitude", *saves),
        "ref": block.bonus("Ref|Reflex", *saves),
        "will": block.bonus("Will", *saves),
    }


def _abilities(block: Block) -> dict[str, Any]:
    # Tactics may quote other scores before the statistics give the real ones.
    heading = block.find(r"^statistics$")
    found = block.find(_ABILITIES, heading.end() if heading else 0)
    if not found:
        line = block.find(r"^(?:Abilities: )?Str\b")
        block.point_at(line.start() if line else 0)
        raise Refusal("Cannot read the ability scores.", "They look like: Str 19, Dex 14, Con 16, Int 8")
    block.point_at(found.start())
    if found[6] and not found[6].startswith("/"):
        block.record.left_out.append(f"the second Con score {found[6].strip()}")
    living = found[5].isdigit()
    mind = block.find(_MIND, found.end(), found.end() + 200)
    scores = {"strength": found.group(1, 2), "dex": found.group(3, 4), "con": found.group(5, 6)}
    if mind:
        scores |= {"intelligence": mind.group(1, 2), "wis": mind.group(3, 4), "cha": mind.group(5, 6)}
    return {
        **{field: _with_its_gear(*score) for field, score in scores.items() if (score[0] or "").isdigit()},
        "unliving": not living,
    }


def _with_its_gear(score: str, after: str | None) -> int:
    """Of 16/22, the second is the one that the other numbers count."""
    second = re.match(r"/(\d{1,3})\b", after or "")
    return int(second[1] if second else score)


def _feats(block: Block, uncanny_dodge: bool) -> list[str]:
    label = block.find(r"(?:^|;\s)Feats\b ?:?")
    text = block.flat(label.end(), block.end_of(_AFTER_FEATS, label.end())) if label else ""
    # A bonus or mythic feat carries a footnote mark.
    feats = [re.sub(r"[\[(][BM][\])]|[*†]|\.$", "", typed).strip() for typed in defence_lines.items(text)]
    if uncanny_dodge:
        feats.append("Uncanny Dodge")
    return [feat for feat in feats if feat.strip("-BM")]
