"""Tells the formats that can be imported apart, by what is in them."""

import re
from collections.abc import Iterator

from ledger.formats.characters import roster
from ledger.formats.records import Record
from ledger.formats.statblocks import blocks
from ledger.writing import limits
from projections.refusal import Refusal

_XML = re.compile(r"\s*<(?:\?xml|!--|!DOCTYPE (?!html)|document\b|character\b)", re.IGNORECASE)
_PCG = re.compile(r"(?m)^(?:PCGVERSION|CHARACTERNAME):")
_ACTOR = re.compile(r'"(?:prototypeToken|token|items|system)"\s*:')


def read_records(text: str) -> Iterator[Record]:
    limits.number(len(text), "the characters of an import (50 MB)", 0, limits.MOST_BYTES)
    found = False
    for record in _by_format(text.removeprefix("\ufeff")):
        found = True
        yield record
    if not found:
        raise Refusal(
            "This is neither stat blocks nor a roster with rows, nor a character file with characters.",
            "A stat block keeps its line breaks, and has a line such as: hp 13 (2d10+2), or Hit Dice: 2d8 (9 hp).",
            "A roster has a row of headings near the top: name, level, con, and vp or hit die.",
            code="bad-file",
        )


def _by_format(text: str) -> Iterator[Record]:
    if _XML.match(text):
        return _of_xml(text)
    if _PCG.search(text[:10_000]):
        hint = "In PCGen, export the character with the standard XML sheet, csheet_fantasy_generic_export.xml."
        raise Refusal("This is a PCGen .pcg file, which stores choices and no totals.", hint, code="bad-file")
    if text.lstrip()[:1] == "{" and _ACTOR.search(text):
        hint = "Export it from Foundry as a stat block in text, or type its totals into a roster."
        raise Refusal(
            "This is a Foundry actor, which cannot be read. Some systems store no totals in it.", hint, code="bad-file"
        )
    # A small table among stat blocks is no roster.
    rows = None if blocks.are_in(text) else roster.records(text)
    return rows or blocks.records(text)


def _of_xml(text: str) -> Iterator[Record]:
    from ledger.formats.characters import herolab, pcgen
    from ledger.formats.files import xmlfiles

    root = xmlfiles.parse(text)
    if root.tag == "character" and root.find("basics") is not None:
        return pcgen.records(root)
    if root.tag in ("document", "character"):
        return herolab.records(root)
    hint = "The XML that can be read is Hero Lab's, and PCGen's character sheet."
    raise Refusal(f"This is XML of another program: it begins with <{root.tag[:40]}>.", hint, code="bad-file")
