"""How names and keywords are compared, listed and quoted."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

_T = TypeVar("_T")

# Letters whose stroke Unicode does not count as an accent, and the apostrophes of word processors.
_PLAIN = str.maketrans("øłđħı’‘", "oldhi''")
_BETWEEN_WORDS = str.maketrans(",()", "   ")


def many(values: str | Sequence[_T]) -> Sequence[str | _T]:
    """One string is one value, not a sequence of letters."""
    return [values] if isinstance(values, str) else values


@lru_cache(maxsize=2048)
def name_key(name: str) -> str:
    """A name without its case, accents or spaces."""
    if not name.isascii():
        letters = unicodedata.normalize("NFKD", name.casefold())
        name = "".join(letter for letter in letters if not "\u0300" <= letter <= "\u036f").translate(_PLAIN)
    return "".join(name.casefold().split())


def words_in_any_order(name: str) -> list[str]:
    """The same for "young red dragon" and "Dragon, Red (Young)"."""
    return sorted(map(name_key, name.translate(_BETWEEN_WORDS).split()))


@lru_cache(maxsize=2048)
def word_key(word: str) -> str:
    """A feat, source, type or condition without its case, spaces or hyphens."""
    return name_key(word).replace("-", "").replace("_", "").replace("–", "")


def split_number(key: str) -> tuple[str, int | None]:
    """`goblin3` gives ("goblin", 3)."""
    stem = key.rstrip("0123456789")
    return (stem, int(key[len(stem) :])) if 0 < len(key) - len(stem) < 10 else (key, None)


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known word that this one is probably a slip for."""
    from difflib import get_close_matches

    by_key = {word_key(each): each for each in known}
    close = get_close_matches(word_key(word)[:80], by_key, n=1, cutoff=0.78)
    # In a short word, two letters changing places are too much for the ratio.
    close = close or [key for key in by_key if len(key) > 3 and sorted(key) == sorted(word_key(word)[:80])]
    return by_key[close[0]] if close else None


def likely_slip(word: str, known: Iterable[str]) -> str | None:
    """Stricter than `nearest`, for a word that may well be the GM's own: hasted is no slip for exhausted."""
    key = word_key(word)
    alike = (each for each in known if word_key(each)[:1] == key[:1] and abs(len(word_key(each)) - len(key)) <= 1)
    return nearest(word, alike)


def shown(text: str) -> str:
    """Untrusted input, made short and harmless for an error message."""
    return repr(text if len(text) <= 60 else text[:57] + "...")


def quoted(path: str) -> str:
    """As it was typed: `repr` would double a Windows path's backslashes."""
    return f"'{path}'" if path.isprintable() else repr(path)


def listed(items: Iterable[str], last: str = "and", most: int = 8) -> str:
    words = list(items)
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1} more"]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def kind_of(name: str) -> str:
    """Goblin 3 is a Goblin."""
    return re.sub(r" \d+$", "", name)


def crowds(names: Sequence[str]) -> str:
    """Goblin 1 and Goblin 2 are told as one."""
    kinds, alone = Counter(map(kind_of, names)), {kind_of(name): name for name in names}
    return listed(f"{kind} (x{count})" if count > 1 else alone[kind] for kind, count in kinds.items())


def percent(share: float) -> str:
    """What can happen is never shown as 0%, nor what can fail to as 100%."""
    if 0 < share < 0.001:
        return "<0.1%"
    if 0.999 < share < 1:
        return ">99.9%"
    is_near_an_end = 0 < share < 0.095 or 0.99 < share < 1
    return f"{share:.1%}" if is_near_an_end else f"{share:.0%}"
