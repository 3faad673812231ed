"""A 3.5 table with creatures side by side, laid out again as one block after another."""

import re

Lines = list[tuple[int, str]]

_GAP = re.compile(r"[\t|]+| {2,}")
_TOTAL = re.compile(r"(?i)\(\d[\d,]{0,9} ?hp\)")
_LABEL = re.compile(r"(?i)[\s|*]{0,9}([a-z][a-z /]{1,30}:)\**")
UNCLEAR = "(its column is unclear)"
_MOST_HEADINGS = 3
_MOST_COLUMNS = 20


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
        rows: Lines = []
        while found and len(rows) < _MOST_HEADINGS and len(_row(found[-1][1])[1]) == len(cells):
            rows.insert(0, found.pop())
        while at < len(lines) and _belongs(lines[at][1], len(cells)):
            rows.append(lines[at])
            at += 1
        found += [(number, _cell(text, column, len(cells))) for column in range(len(cells)) for number, text in rows]
    return found


def _row(text: str) -> tuple[str, list[str]]:
    label = _LABEL.match(text)
    rest = text[label.end() :] if label else text
    return label[1] if label else "", [cell.strip() for cell in _GAP.split(rest) if cell.strip()]


def _belongs(text: str, columns: int) -> bool:
    label, cells = _row(text)
    return bool(label) or len(cells) == columns


def _cell(text: str, column: int, columns: int) -> str:
    """A row with one cell holds for all. One with too few cannot be shared out, and says so to its reader."""
    label, cells = _row(text)
    if len(cells) == columns:
        return f"{label} {cells[column]}".strip()
    return f"{label} {cells[0] if len(cells) == 1 else UNCLEAR}"
