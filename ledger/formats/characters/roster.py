"""A roster of characters, as a spreadsheet saves it."""

import csv
import io
import re
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any

from msgspec.structs import replace

from ledger.formats.offence import weapons
from ledger.formats.offence.armoury import Armoury
from ledger.formats.records import Fields, Record
from ledger.formats.statblocks.blocks import plain
from ledger.writing import limits
from projections.refusal import Refusal
from projections.stored.sheet import SIZES
from projections.words import listed, shown, word_key

_HIT_POINTS = "maxhp hpmax maxhitpoints hp hitpoints"
# By field of `Add`. Where a file has two headings for one field, the earlier spelling here wins.
_HEADINGS = {
    "name": "name charactername character pcname creature monster hero",
    "level": "level lvl lv lev characterlevel hd hitdice",
    "con": "con constitution conscore constitutionscore",
    "vp": f"vpmax maxvp vp vitality vitalitypoints vigor vigour {_HIT_POINTS}",
    "hit_die": "hitdie die",
    "rolls": "rolls hitdierolls",
    "favored_levels": "favoredlevels favouredlevels favored favoured",
    "strength": "str strength",
    "dex": "dex dexterity",
    "intelligence": "int intelligence",
    "wis": "wis wisdom",
    "cha": "cha charisma",
    "ref": "ref reflex refsave reflexsave",
    "traits": "traits trait",
    "hardness": "hardness",
    "size": "size",
    "fort": "fort fortitude fortsave fortitudesave",
    "will": "will willsave",
    "init": "init initiative",
    "armor": "armor armour",
    "dr": "dr damagereduction",
    "resist": "resist resistance resistances",
    "immune": "immune immunity immunities",
    "vulnerable": "vulnerable vulnerability vulnerabilities",
    "fast_healing": "fasthealing",
    "regeneration": "regeneration regen",
    "threat_dc": "threatdc",
    "hit_dc": "hitdc",
    "ac": "ac armorclass armourclass",
    "touch_ac": "touch touchac",
    "flat_ac": "flatfooted flatfootedac flat flatac ff ffac",
    "caster_level": "casterlevel cl",
    "cr": "cr challengerating",
    # These three are not fields, and make one action.
    "attack": "attack attackbonus tohit atk",
    "damage": "damage dmg",
    "crit": "crit critical",
    "feats": "feats feat",
    "count": "count qty quantity",
    "role": "role side kind type",
    "npc": "npc",
    "mook": "mook",
    "unliving": "unliving",
}
_FIELDS = {
    spelling: (field, rank) for field, spellings in _HEADINGS.items() for rank, spelling in enumerate(spellings.split())
}
_ROLES = {
    **dict.fromkeys(("party", "pc", "player", "hero"), "party"),
    **dict.fromkeys(("npc", "npcs", "monster", "enemy"), "npc"),
    **dict.fromkeys(("mook", "minion"), "mook"),
}
_ANSWERS = dict.fromkeys(("yes", "y", "true", "x", "1"), True) | dict.fromkeys(("no", "n", "false", "0"), False)
_SUMMARY = re.compile(r"(?i)(grand|party|sub)?[ -]?(totals?|sum|averages?|avg|mean|median)[.:]?")
_ROWS_BEFORE_HEADINGS = 50


def _key(heading: str) -> str:
    return "".join(filter(str.isalpha, word_key(heading[:80])))


def records(text: str) -> Iterator[Record] | None:
    """None unless a row near the top is headings."""
    lines = io.StringIO(text, newline=None)
    filled = ((number, line) for number, line in enumerate(lines, 1) if line.strip(" ,;\t\n"))
    for number, line in islice(filled, _ROWS_BEFORE_HEADINGS):
        for delimiter in ",;\t|":
            headings = next(csv.reader([line[: limits.MOST_TEXT].rstrip()], delimiter=delimiter, skipinitialspace=True))
            fields = {_FIELDS[_key(heading)][0] for heading in headings if _key(heading) in _FIELDS}
            if len(fields) > 1 and ("name" in fields or not any(map(str.isdigit, line))):
                return _rows(lines, number, headings, delimiter)
    return None


def _columns(headings: list[str], line: int) -> dict[str, int]:
    known = sorted((_FIELDS[_key(heading)], at) for at, heading in enumerate(headings) if _key(heading) in _FIELDS)
    if len({spelling for spelling, _ in known}) < len(known):
        raise Refusal(f"Line {line} has one heading twice.", "Remove or rename one of the two columns.")
    columns = {field: at for (field, _), at in reversed(known)}
    needs = {"name": ("name",), "level": ("level",), "con": ("con", "unliving"), "vp or hit die": ("vp", "hit_die")}
    if missing := [need for need, fields in needs.items() if columns.keys().isdisjoint(fields)]:
        raise Refusal(f"The headings on line {line} have no column for {listed(missing)}.", "Add it to the roster.")
    return columns


def _rows(lines: io.StringIO, heading_line: int, headings: list[str], delimiter: str) -> Iterator[Record]:
    columns, start = _columns(headings, heading_line), heading_line + 1
    unused = [
        f"column {heading.strip()}"
        for at, heading in enumerate(headings)
        if heading.strip() and at not in columns.values()
    ]
    headed_hit_points = "vp" in columns and _key(headings[columns["vp"]]) in _HIT_POINTS.split()
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    try:
        for row in reader:
            if any(cell.strip() for cell in row) and row != headings:
                record = Record(start, delimiter.join(row), partial(_read, row, columns, len(headings)))
                record.left_out, unused = unused, []
                record.headed_hit_points = headed_hit_points
                yield record
            start = heading_line + reader.line_num + 1
    except csv.Error as error:
        raise Refusal(f"Line {start} is not CSV: {error}.", "Look for a quote that is never closed.") from None


def _read(row: list[str], columns: dict[str, int], width: int, record: Record) -> Fields:
    if any(cell.strip() for cell in row[width:]):
        raise Refusal("The row has more cells than there are headings.", "Put quotes round a cell that holds a list.")
    cells = {field: " ".join(row[at].split()) for field, at in columns.items() if at < len(row) and row[at].strip()}
    if _SUMMARY.fullmatch(cells.get("name", "")):
        raise Refusal(
            f"The row sums up the others, to judge by the name {shown(cells['name'])}.",
            "If that is a character, add them by hand.",
        )
    for field in ("name", "level"):
        if field not in cells:
            raise Refusal(f"The row has no {field}.")
    _take_the_attack(cells, record)
    dashes = {field for field, cell in cells.items() if not cell.strip("-–—")}
    values = {field: _value(field, cell) for field, cell in cells.items() if field not in dashes - {"name", "level"}}
    if "con" in dashes:
        values["unliving"] = True
    npc, mook = values.pop("npc", False), values.pop("mook", False)
    if mook or npc:
        values["role"] = "mook" if mook else "npc"
    return values


def _take_the_attack(cells: dict[str, str], record: Record) -> None:
    bonuses, damage, critical = (plain(cells.pop(each, "")).strip("'") for each in ("attack", "damage", "crit"))
    if not (bonuses.strip("-") or damage.strip("-")):
        return
    armoury = Armoury(record.left_out)
    # A GM may write the type as `action --damage` takes it: 1d8+4:slashing.
    damage = damage.replace(":", " ")
    critical = f"x{critical}" if critical in ("2", "3", "4") else critical
    body = f"{damage}/{critical}" if critical.strip("-") not in ("", "20") else damage
    is_ranged = weapons.shoots(bonuses)
    weapon, bonuses = "attack", re.sub(r"(?i)[.,]00?$| ?\(?\b(?:melee|ranged)\b\)?", "", bonuses).strip()
    if named := re.fullmatch(r"(?i)(.{0,70}[a-z]) ([+-][\d/+ -]+)", bonuses):
        weapon, bonuses = named.groups()
    armoury.take_weapon(weapon, bonuses, body if damage else "", ranged=is_ranged)
    record.actions = [replace(each, title="attack") for each in armoury.finished()]
    if record.actions and not damage.strip("-"):
        record.left_out.append("the attack's damage (none is given)")
    record.left_out[:] = [each for each in record.left_out if not each.startswith("whether attack is")]


def _value(field: str, cell: str) -> Any:
    limits.text(cell, f"the {field} cell")
    match field:
        case "name" | "regeneration" | "cr":
            return cell
        case "size":
            return {size[0]: size for size in SIZES}.get(cell.lower(), cell)
        case "con" | "strength" | "dex" | "intelligence" | "wis" | "cha" if cell.startswith("+"):
            raise Refusal(f"{field} is {shown(cell)}, which is a modifier.", "Give the score.")
        case "role" | "npc" | "mook" | "unliving":
            choices: dict[str, Any] = _ROLES if field == "role" else _ANSWERS
            if word_key(cell) not in choices:
                raise Refusal(
                    f"{field} is {'party, npc or mook' if field == 'role' else 'yes or no'}, not {shown(cell)}."
                )
            return choices[word_key(cell)]
        case "dr":
            return re.split(r"[,;|] ?(?=\d)", cell)
        case "feats":
            cell = re.sub(r"(?i)second wind, improved", "Improved Second Wind", cell)
            return [feat for feat in re.split(r"[,;|]", cell) if feat.strip()]
        case "resist" | "immune" | "vulnerable" | "traits":
            return re.split(r"[;|]", cell)
        case "rolls":
            return [_whole(roll, "a roll") for roll in re.split(r"[,;| ]+", cell) if roll]
        case "hit_die":
            cell = re.sub(r"(?i)^1?d", "", cell)
    return _whole(cell, field.replace("_", " "))


def _whole(cell: str, what: str) -> int:
    """A spreadsheet may format a whole number as 14.00, 14,0, 1.4E+01 or 1,150."""
    if grouped := re.fullmatch(r"([1-9]\d{0,2}(?:([,' \u2019])\d{3})(?:\2\d{3})*)(\.00?)?", cell):
        cell = grouped[1].replace(grouped[2], "")
    elif re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", cell):
        hint = "Type it with no mark between its thousands, and no decimals."
        raise Refusal(f"{what} is {shown(cell)}, which may be {cell.replace('.', '')} or {float(cell):g}.", hint)
    if re.fullmatch(r"(?i)-?\d(\.\d{1,9})?e\+?\d\d?", cell) and float(cell).is_integer():
        cell = f"{float(cell):.0f}"
    return limits.read_number(re.sub(r"[.,]00?$", "", cell), what)
