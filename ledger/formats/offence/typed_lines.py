"""Attacks that someone types or pastes: a line of a stat block, or a row of a character sheet."""

import re

from msgspec.structs import replace

from ledger.formats.offence import amounts, attack_lines, weapons
from ledger.formats.offence.armoury import Armoury
from projections.refusal import Refusal
from projections.stored.actions import Action
from projections.stored.sheet import ENERGY
from projections.words import shown

_EXAMPLE = "Type it like: longsword +7/+2 (1d8+4/19-20)"
# In "Melee +5 (1d6)" the first word is the attack's name.
_HEADING = re.compile(rf"(?i)(melee|ranged):? (?!{attack_lines.BONUSES}(?: ?\(|,? \d+d|$))")

_ROW = re.compile(rf"(?P<name>[^()]{{1,80}}?)[ ,:]+(?P<bonuses>{attack_lines.BONUSES})[ ,;]+(?P<cells>[^()]{{1,200}})")
# Each is taken out in this order, so that the 20 of "20 ft." is no threat range.
_CELLS = {
    "range": r"\b\d+ ?(?:ft\b\.?|feet\b|')",
    "extra": rf"(?:\+|\bplus) ?\d+d\d+ (?:{'|'.join(ENERGY)})\b",
    "damage": rf"\b(?=\d+d){amounts.DICE}",
    "threat": r"\b(?:\d\d ?- ?20|20)(?!\d)",
    "multiplier": r"(?<![a-z])[x×] ?[2-9]\b",
    "nonlethal": r"\bnonlethal\b",
}
_KIND = re.compile(r"\b(?:[bps]|bludgeoning|piercing|slashing)\b")
_LABELS = re.compile(r"\b(?:to hit|damage|dmg|crit(?:ical)?|range|type|melee|ranged|thrown|or|and)\b|[ ,;:/&]")


def actions_in(typed: str, left_out: list[str], *, ranged: bool) -> list[Action]:
    """What is understood but not played is added to `left_out`. What is not understood is refused."""
    line, armoury = " ".join(typed.split()), Armoury(left_out)
    if heading := _HEADING.match(line):
        line, ranged = line[heading.end() :], ranged or heading[1].lower() == "ranged"
    else:
        ranged = ranged or weapons.shoots(line.partition("(")[0])
    if not _take_a_row(armoury, line, ranged=ranged):
        printed = armoury.take_line(line, ranged=ranged)
        if printed.groups and printed.unread:
            raise Refusal(f"No attack can be read in {shown(printed.unread[0])}.", _EXAMPLE)
    if actions := armoury.finished():
        return [replace(each, imported=False) for each in actions]
    raise Refusal("No attack can be read in that line.", _EXAMPLE)


def _take_a_row(armoury: Armoury, line: str, *, ranged: bool) -> bool:
    """As in "Dagger +5 1d4+1 19-20/x2 P". Sheets differ in the order of their columns. False if it is no such row."""
    row = _ROW.fullmatch(line)
    if row is None:
        return False
    rest, cells = row["cells"].lower(), dict[str, str]()
    for name, pattern in _CELLS.items():
        if found := re.search(pattern, rest):
            cells[name], rest = found[0], f"{rest[: found.start()]} {rest[found.end() :]}"
    letters = "".join(kind[0] for kind in _KIND.findall(rest))
    if "damage" not in cells or _LABELS.sub("", _KIND.sub("", rest)):
        return False
    body = f"{cells['damage']} {cells.get('nonlethal', '')}/{cells.get('threat', 20)}/{cells.get('multiplier', 'x2')}"
    if "extra" in cells:
        body += f" plus {cells['extra'].removeprefix('plus').strip(' +')}"
    if "range" in cells and not ranged:
        armoury.left_out.append(f"throwing it {cells['range'].rstrip('.')}, which is a ranged attack of its own")
    armoury.take_weapon(row["name"], row["bonuses"], body, ranged=ranged, letters=letters)
    return True
