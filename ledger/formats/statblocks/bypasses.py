"""What bypasses DR or stops regeneration, in the words that books use. Each word is placed, or handed back."""

import re

from ledger.writing import defences
from projections.refusal import Refusal
from projections.stored.sheet import ENERGY

LIMIT = re.compile(r"(?i)(?:^|\s)(?:against|vs\.?|versus|while|when|only|except|in|from|if|for|until|unless)(?:\s|$)")
_FILLER = re.compile(r"(?i)\b(?:weapons?|spells?|effects?|artifacts?|attacks?|damage|energy|aligned)\b|-aligned")
_NOTHING = re.compile(r"(?i)-{0,3}|none")


def usual_types(words: str) -> list[str] | None:
    """None unless every word is a usual type, or says nothing, as "weapons" does. An old edition's +3 is magic."""
    plain = re.sub(r"\+\d\b", "magic", _FILLER.sub(" ", words))
    found = [defences.usual_type(word) for word in defences.with_pairs_joined(plain.split())]
    kinds = [kind for kind in found if kind]
    return kinds if len(kinds) == len(found) else None


def reduction(amount: str, words: str) -> str | None:
    """As it would be typed. A word that is no usual type is a material of its own, if it stands alone."""
    if _NOTHING.fullmatch(words):
        return f"{amount}/-"
    pieces = re.split(r"(?i)(,? and |,? or |, ?)", words.replace("&", "and"))
    for at in range(0, len(pieces), 2):
        kinds = usual_types(pieces[at])
        pieces[at] = " and ".join(kinds) if kinds else " ".join(_FILLER.sub(" ", pieces[at]).split())
        if not (kinds or re.fullmatch(r"(?i)[a-z][a-z'-]{2,30}", pieces[at])):
            return None
    typed = f"{amount}/{''.join(pieces)}"
    try:
        defences.reduction(typed)
    except Refusal:
        return None
    return typed


def stoppers(words: str) -> tuple[list[str], list[str]]:
    """What stops a regeneration, each alternative as it would be typed, and the words that are left over."""
    found, left_over = [], []
    # In a list with commas, "and" only brings in the last alternative.
    has_a_list = re.search(r"(?i),[^,;]*\band\b", words) and not re.search(r"(?i)\bor\b", words)
    for clause in re.split(r"(?i)[,;]|\bor\b" + (r"|\band\b" if has_a_list else ""), words):
        limit = LIMIT.search(clause)
        kinds = usual_types(re.sub(r"(?i)\band\b", " ", clause[: limit.start()] if limit else clause))
        if kinds:
            found.append(" and ".join(dict.fromkeys(kinds)))
        if limit or (not kinds and clause.strip()):
            left_over.append(clause.strip())
        elif len(set(kinds or ()) & set(ENERGY)) > 1:
            left_over.append(f"{clause.strip()} is taken to need both at once")
    return list(dict.fromkeys(found)), [each for each in left_over if not each.lower().startswith("see ")]
