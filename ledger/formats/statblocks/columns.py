"""A 3.5 table with creatures side by side, laid out again as one block after another."""

import re

Lines = list[tuple[int, str]]

_GAP = re.compile(r"[\t|]+| {2,}")
_TOTAL = re.compile(r"(?i)\(\d[\d,]{0,9} ?hp\)")
_LABEL = re.compile(r"(?i)[\s|*]{0,9}([a-z][a-z /]{1,30}:)\**")
UNCLEAR = "(its column is unclear)"
_MOST_HEADINGS = 3
_MOST_COLUMNS = 20
_MOST_WRAPPED = 20
_MOST_BELOW = 200
_ABILITY = re.compile(r"\W{0,4}[\w ]{1,40}\((?:Ex|Su)\)")
_ANOTHER_CREATURE = re.compile(r"(?i)\W{0,9}(?:hit dice|size ?/ ?type|hp \d)")


def one_after_another(lines: Lines) -> Lines:
    """A table whose cells cannot be told apart is left as it is, and is refused when it is read."""
    found: Lines = []
    at = 0
    while at < len(lines):
        label, cells = _row(lines[at][1])
        is_a_table = label.lower().startswith("hit dice") and 1 < len(cells) <= _MOST_COLUMNS
        if not (is_a_table and all(len(_TOTAL.findall(cell)) == 1 for cell in cells)):
            found.append(lines[at])
            at += 1
            continue
        layout, rows = lines[at][1], list[tuple[int, str]]()
        while found and len(rows) < _MOST_HEADINGS and len(_row(found[-1][1])[1]) == len(cells):
            rows.insert(0, found.pop())
        end = _end_of_the_table(lines, at, len(cells))
        shared_out = [(number, _shared_out(text, layout)) for number, text in (*rows, *lines[at:end])]
        for column in range(len(cells)):
            found += [(number, own[column]) for number, own in shared_out if own[column]]
            # The last column is followed by them anyway.
            found += _abilities_below(lines, end) if column < len(cells) - 1 else []
        at = end
    return found


def _abilities_below(lines: Lines, start: int) -> Lines:
    """The first sentence of each paragraph such as Regeneration (Ex), which holds for every column."""
    found: Lines = []
    is_unfinished = False
    for number, text in lines[start : start + _MOST_BELOW]:
        if _ANOTHER_CREATURE.match(text):
            break
        if is_unfinished or _ABILITY.match(text):
            found.append((number, text))
            is_unfinished = "." not in text
    return found


def _row(text: str) -> tuple[str, list[str]]:
    label = _LABEL.match(text)
    rest = text[label.end() :] if label else text
    return label[1] if label else "", [cell.strip() for cell in _GAP.split(rest) if cell.strip()]


def _end_of_the_table(lines: Lines, start: int, columns: int) -> int:
    """After its last full row, and whatever is wrapped from that. The next table's names are not its own."""
    end = at = start + 1
    while at < min(len(lines), end + _MOST_WRAPPED):
        text = lines[at][1]
        label, cells = _row(text)
        if label.lower().startswith(("hit dice", "size")):
            break
        is_wrapped = not label and at == end and text[0] in " \t|" and not _starts_a_table(lines, at)
        if is_wrapped or (label and (at == end or len(cells) == columns)):
            end = at + 1
        at += 1
    return end


def _starts_a_table(lines: Lines, at: int) -> bool:
    labels = (_row(text)[0] for _, text in lines[at + 1 : at + _MOST_HEADINGS])
    return next(filter(None, labels), "").lower().startswith(("hit dice", "size"))


def _shared_out(text: str, layout: str) -> list[str]:
    """A line for each column. `layout` is a full row, which shows where the columns are."""
    (label, cells), columns = _row(text), len(_row(layout)[1])
    if len(cells) != columns:
        placed = _by_position(text, cells, layout)
        holds_for_all = label and len(cells) == 1 and (placed is None or placed[0])
        cells = cells * columns if holds_for_all else placed or [UNCLEAR] * columns
    return [f"{label} {cell}".strip() for cell in cells]


def _by_position(text: str, cells: list[str], layout: str) -> list[str] | None:
    """None unless each cell stands under one of the layout's."""
    starts, placed = _starts_of(layout, _row(layout)[1]), {}
    for start, cell in zip(_starts_of(text, cells), cells, strict=True):
        if start not in starts:
            return None
        placed[start] = cell
    return [placed.get(start, "") for start in starts]


def _starts_of(text: str, cells: list[str]) -> list[int]:
    """By the tabs or bars before each, or where there are none, by the characters."""
    starts, at = [], label.end() if (label := _LABEL.match(text)) else 0
    for cell in cells:
        at = text.index(cell, at)
        starts.append(text.count("\t", 0, at) + text.count("|", 0, at) or at)
        at += len(cell)
    return starts
