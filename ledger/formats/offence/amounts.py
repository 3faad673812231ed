"""An amount of damage with the words after it, such as "1d6 Strength damage"."""

import re

from ledger.writing import defences, terms
from projections.refusal import Refusal
from projections.stored.sheet import ENERGY, PHYSICAL
from projections.stored.terms import Harm, Quantity

DICE = r"(?:\d{1,4}d\d{1,4}(?: ?\+ ?\d{1,4}d\d{1,4})*(?: ?[+-] ?\d{1,4}(?![\dd]))?|\d{1,4}(?![\dd]))"
_AMOUNT = re.compile(rf"({DICE})(?: points? of)?(?: ?([a-z. ]{{1,40}}?))??(?: damage)?\.?", re.IGNORECASE)
_OTHER_WORDS = {"negative energy": "negative", "neg. energy": "negative", "positive energy": "positive"}
_OTHER_WORDS |= {"electrical": "electricity", "constituton": "con"}


def quantity(printed: str) -> Quantity | None:
    try:
        return terms.quantity(printed)
    except Refusal:
        return None


def harm(printed: str) -> Harm | None:
    """None unless every word is understood. Its type may also be nonlethal or bleed."""
    found = _AMOUNT.fullmatch(printed.strip())
    amount = quantity(found[1]) if found else None
    if found is None or amount is None:
        return None
    words = (found[2] or "").strip().lower()
    words = _OTHER_WORDS.get(words, words)
    if words in ("", "damage"):
        return Harm(amount)
    kind = defences.ability_called(words) or words
    return Harm(amount, kind) if kind != words or kind in _KINDS else None


_KINDS = (*ENERGY[:-1], *PHYSICAL, "nonlethal", "bleed", "str", "dex", "con", "int", "wis", "cha")


def masked(text: str) -> str:
    """All that is inside the outermost brackets becomes underscores."""
    depth, found = 0, []
    for piece in re.split(r"([()\[\]])", text):
        if piece in (")", "]") and depth:
            depth -= 1
        found.append("_" * len(piece) if depth else piece)
        if piece in ("(", "["):
            depth += 1
    return "".join(found)


def parts(printed: str, at: str = r"(?i)plus\b|\band\b|[,;&]") -> list[str]:
    """Of a list such as "1d6 plus 1d6 cold, disease, and paralysis". What is in brackets stays whole."""
    cuts = list(re.finditer(at, masked(printed)))
    spans = zip((0, *(cut.end() for cut in cuts)), (*(cut.start() for cut in cuts), len(printed)), strict=True)
    return [part for start, end in spans if (part := printed[start:end].strip(" ."))]
