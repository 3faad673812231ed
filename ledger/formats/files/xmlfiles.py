"""XML from other people's programs, and the values in it."""

import re
from html import unescape
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, XMLParser

from ledger.formats.statblocks.blocks import plain
from ledger.writing import limits
from projections.refusal import Refusal

MOST_TAGS = 1_000_000


class _WithoutADoctype(TreeBuilder):
    def doctype(self, *_: str) -> None:
        """Its entities could make a small file huge, or name another file."""
        raise Refusal("This XML has a DTD, which no character file has.", "Export it again.", code="bad-file")


def tags_in(text: str) -> int:
    """At most, with attributes. It is what a parse costs in memory."""
    return text.count("<") + text.count("=")


def parse(text: str) -> Element:
    limits.number(tags_in(text), "the tags and attributes of an XML file", 0, MOST_TAGS)
    parser = XMLParser(target=_WithoutADoctype())
    try:
        # The parser goes on to the end of a piece even after a refusal.
        for piece in _first_apart(text.lstrip()):
            parser.feed(piece)
        root: Element = parser.close()
    except (ParseError, ValueError) as error:
        raise Refusal(f"This XML is broken: {error}.", "Export it again.", code="bad-file") from None
    return root


def _first_apart(text: str) -> tuple[str, str]:
    """Up to the bracket that would open a DTD's declarations, and the rest."""
    doctype = text.find("<!DOCTYPE")
    cut = text.find("[", doctype) + 1 if doctype >= 0 else 0
    return text[:cut], text[cut:]


def words(value: str | None) -> str:
    """Hero Lab escapes some entities twice."""
    return " ".join(limits.printable(plain(unescape((value or "")[: limits.MOST_TEXT]))).split())


def whole(value: str | None, what: str) -> int | None:
    """None for an empty value, or for a mark that stands for none."""
    typed = words(value)
    if re.fullmatch(r"(?i)[-*]*|n/a", typed):
        return None
    return limits.read_number(typed, what)
