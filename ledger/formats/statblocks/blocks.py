"""Finds the stat blocks in pasted text: Pathfinder first edition, and D&D 3.5.

Every pattern here and in `creatures` is bounded, so the work grows with the text and no faster."""

import io
import re
import unicodedata
from collections.abc import Iterator
from itertools import takewhile

from ledger.formats.records import Record
from ledger.formats.statblocks import columns
from ledger.formats.statblocks.creatures import SIZE, Block, read_creature

Lines = list[tuple[int, str]]  # line numbers and text, without the blank ones

_PUNCTUATION = str.maketrans(
    {
        "–": "-",
        "−": "-",
        "—": "-",
        "‑": "-",
        "‐": "-",
        "’": "'",
        "‘": "'",
        "\x96": "-",
        "\x97": "-",
        "\xad": None,
        "\u200b": None,
    }
)
_TITLE = re.compile(
    r"(.{0,200}?)[ ,(-]{0,3}(?:CR|\b[Cc]r|(?<=.)Challenge Rating):? ?"
    r"(?:\d{1,2}(?:[/⁄]\d)?|-{1,2})\)?(?: ?/ ?(?i:MR) ?\d{1,2})?"
    r"(?: \(?(?i:XP) [\d,]{1,12}\)?| \([\d,]{1,12} XP\))?"
)
_BODY = re.compile(rf"(?i)(?:XP|Init|hp|DEFENSES?)\b|.{{0,40}}{SIZE}")
_HIT_POINTS = re.compile(
    r"(?i)hp ?:? (?:\d{1,9}/)?\d[\d,]{0,9}(?: each)?(?:,? currently \d{1,9})? ?(?:\([a-z][^()]{0,40}\) ?)?\(\d"
)
# A template's paragraph has that label too, and then a sentence.
_HIT_DICE = re.compile(r"(?i)Hit Dice ?:(?!(?: [a-z']{1,20},?){3})")
_EITHER_POINTS = re.compile(
    r"(?i)\bhp\W{0,3}\s\d[\d,]{0,9}(?: each)?(?:,? currently \d{1,9})? ?\(\d|\bHit Dice ?:.{0,80}?\d ?hp\)"
)
_SIZE_LINE = re.compile(
    rf"(?i)size ?(?:/|and) ?type|(?:[a-z]{{1,2}} |(?:always|usually|often|any) [a-z]{{1,2}} )?{SIZE}"
)
_PROSE = re.compile(
    r"\((?:Ex|Su|Sp)\)|^[a-z]+ [a-z\d]+ [a-z\d]|[a-z]{4}\. |\b(?:a|an|the|of|to|by|at|is|its|or|and|than|with|has)$"
)
_BEFORE_A_NAME = re.compile(r"^(?:Name ?: ?|CR \d{1,2}(?:/\d)? )")
_RULE = re.compile(r"[-=_~*|:+ ─━═]{3,}")
_LABELLED = re.compile(
    r"(?i)(?:XP|Source|Init|Senses|AC|hp|Fort|Speed|Spd|Melee|Ranged|Str|Base Atk|Feats|Traits|Skills|Languages|SQ|"
    r"(?:Combat |Other )?Gear|Environment|Organization|Treasure|Racial Modifiers|Hero Points)\b[: ]|"
    r"(?:defenses?|offenses?|statistics|tactics|ecology|special abilities)$"
)
_CLASS_LINE = re.compile(r"(?i)(?:fe)?male\b|(?:\S+ ){2,}\d{1,2}(?: ?\(.*)?$|.*\d/[a-z]|.*\(.*\d+\)$")
_BROKEN_NAME = re.compile(r"[A-Z][\w'-]{0,30}(?:,? (?:[A-Z][\w'-]{0,30}|of|the|and)){0,6}(?:,| of| the| and)")
_LOOKAHEAD = 7
_LONGEST_HEAD = 16  # lines from the size and type to the hit points
_MOST_ABOVE = 5  # lines from the name to the size and type


def plain(text: str) -> str:
    """With ordinary letters, dashes and apostrophes."""
    return unicodedata.normalize("NFKC", text).translate(_PUNCTUATION)


def _clean(text: str) -> Lines:
    text = plain(text)
    # What is left of HTML, Markdown or a terminal's colours.
    text = re.sub(
        r"&(?:[mn]dash|#15[01]|#821[12]);?",
        "-",
        re.sub(r"</?[a-z]{1,6} ?/?>|\[/?[biu]\]|\*\*|\x1b\[[\d;]{0,20}m", "", text),
    )
    filled = [(number, line) for number, line in enumerate(io.StringIO(text, newline=None), 1) if not line.isspace()]
    lines = ((number, " ".join(line.split())) for number, line in columns.one_after_another(filled))
    # A spreadsheet pads lines with empty cells, and a page copied as Markdown marks its headings.
    bare = ((number, re.sub(r"[;,]{2}$", "", line.lstrip("# "))) for number, line in lines)
    return [(number, line) for number, line in bare if line and not _RULE.fullmatch(line)]


def _starts(lines: Lines) -> Iterator[tuple[int, str, bool]]:
    """Where each block starts, its name ("" if it has none), and whether it is in the 3.5 layout."""
    has_points, is_unfinished, floor = True, False, 0
    for at, (_, line) in enumerate(lines):
        is_unfinished = is_unfinished and not line.lower().startswith("str ")
        if _HIT_DICE.match(line):
            above = range(at - 1, max(floor, at - _LOOKAHEAD) - 1, -1)
            start = next((each for each in above if _is_name(lines[each][1])), None)
            yield (at, "", True) if start is None else (start, lines[start][1], True)
            has_points, floor = True, at + 1
        elif _HIT_POINTS.match(line):
            if has_points:
                top = _top_of_the_head(lines, at, floor)
                if top is None and is_unfinished:
                    # Tactics may quote other hit points.
                    continue
                start = at if top is None else _name_above(lines, top, floor)
                yield (top or at, "", False) if start is None or top is None else (start, lines[start][1], False)
            is_unfinished = True
            has_points, floor = True, at + 1
        elif at >= floor and (name := _title(lines, at)) is not None:
            start, name = _whole_title(lines, at, floor, name)
            yield start, name, False
            has_points, floor = False, at + 1


def _whole_title(lines: Lines, at: int, floor: int, name: str) -> tuple[int, str]:
    """The name may stand above its CR, or be broken over two lines."""
    if not name:
        start = _name_above(lines, at, floor)
        start = max(floor, at - 1) if start is None else start
        return start, lines[start][1] if start < at else ""
    number, above = lines[at - 1] if at > floor else (0, "")
    is_broken_off = number == lines[at][0] - 1 and _BROKEN_NAME.fullmatch(above) and not _LABELLED.match(above)
    return (at - 1, f"{above} {name}") if is_broken_off else (at, name)


def _top_of_the_head(lines: Lines, hit_points: int, floor: int) -> int | None:
    """In a block with no CR, the line of its size and type, or else that of its initiative."""
    above = range(hit_points - 1, max(floor, hit_points - _LONGEST_HEAD) - 1, -1)
    size = next((at for at in above if _SIZE_LINE.match(lines[at][1])), None)
    return size if size is not None else next((at for at in above if lines[at][1].lower().startswith("init ")), None)


def _name_above(lines: Lines, top: int, floor: int) -> int | None:
    """Between the name and the size there may be XP, a race and classes, or a source."""
    above = (
        at
        for at in range(top - 1, max(floor, top - _MOST_ABOVE) - 1, -1)
        if not lines[at][1].startswith(("XP", "Source"))
    )
    own = list(takewhile(lambda at: not _LABELLED.match(lines[at][1]), above))
    names = [at for at in own if _is_name(lines[at][1])]
    not_classes = [at for at in names if not _CLASS_LINE.match(lines[at][1])]
    in_capitals = [at for at in not_classes if not re.search(r"(?<![\w'-])[a-z]{4}", lines[at][1].partition("(")[0])]
    return next(iter(in_capitals or not_classes[-1:] or names), None)


def _is_name(line: str) -> bool:
    """Above `Hit Dice:` there may also be the size and type, a description, and a page number."""
    is_short = len(line) <= 80 and len(line.split()) <= 8 and not re.search(r"[:.;,]$|[:.] ", line)
    starts_with_a_word = line[0].isalpha() or line[0] in "\"'" or re.match(r"\d{1,3}(?:st|nd|rd|th|-[A-Za-z])", line)
    is_whole = line.count("(") == line.count(")")
    return bool(is_short and starts_with_a_word and is_whole) and not _SIZE_LINE.match(line) and not _PROSE.search(line)


def _title(lines: Lines, at: int) -> str | None:
    """The name before CR, if this line opens a block. Prose can end in a CR too, but no block follows it."""
    number, line = lines[at]
    if len(line) > 250 or "cr" not in line.lower():
        return None
    following = [text[:250] for _, text in lines[at + 1 : at + _LOOKAHEAD]]
    # The line may have been broken just before or after the number.
    title = _TITLE.fullmatch(line) or _TITLE.fullmatch(" ".join([line, *following[:1]]))
    if not title or len(title[1]) >= len(line) or _PROSE.search(title[1]):
        return None
    body = takewhile(lambda text: not _TITLE.fullmatch(text), following)
    return title[1] if at == 0 or lines[at - 1][0] < number - 1 or any(map(_BODY.match, body)) else None


def are_in(text: str) -> bool:
    return _EITHER_POINTS.search(text) is not None


def records(text: str) -> Iterator[Record]:
    lines, previous = _clean(text), None
    for start in _starts(lines):
        if previous:
            yield _record(lines[previous[0] : max(start[0], previous[0] + 1)], *previous[1:])
        previous = start
    if previous:
        yield _record(lines[previous[0] :], *previous[1:])


def _record(lines: Lines, name: str, old_layout: bool) -> Record:
    return Record(
        *lines[0],
        lambda record: read_creature(Block(lines, record), _BEFORE_A_NAME.sub("", name), old_layout),
        printed=True,
    )
