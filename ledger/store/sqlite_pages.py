"""Reads rows straight from the pages of a file that SQLite will not open. See its "Database File Format".

Nothing read here is trusted: the hash chain decides which rows are sound."""

from collections.abc import Iterator
from contextlib import suppress

from ledger.store.codec import Row

_USUAL_PAGE_SIZE = 4096
_TABLE_LEAF = 13
_INTEGER_SIZES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_CONSTANTS = {0: None, 8: 0, 9: 1}


def rows_in(data: bytes) -> list[Row]:
    """Every row of the entries' table that can be made out, in the order written."""
    found: dict[int, Row] = {}
    size = _page_size(data)
    for start in range(size, len(data), size):
        for position, row in _rows_of_page(data, start, size):
            found.setdefault(position, row)
    return [found[position] for position in sorted(found)]


def _page_size(data: bytes) -> int:
    stated = int.from_bytes(data[16:18])
    is_a_power_of_two = stated >= 512 and stated.bit_count() == 1
    return stated if data.startswith(b"SQLite format 3") and is_a_power_of_two else _USUAL_PAGE_SIZE


def _rows_of_page(data: bytes, start: int, size: int) -> Iterator[tuple[int, Row]]:
    page = data[start : start + size]
    if page[0] != _TABLE_LEAF:
        return
    for cell in range(min(int.from_bytes(page[3:5]), size // 2)):
        with suppress(IndexError, KeyError, ValueError):
            position, record = _cell(data, page, int.from_bytes(page[8 + 2 * cell : 10 + 2 * cell]), size)
            match _values(record):
                case [str(stream), int(version), str(topic), bytes(state)] if stream != "snapshot":
                    yield position, (stream, version, topic, state)


def _cell(data: bytes, page: bytes, at: int, size: int) -> tuple[int, bytes]:
    """A row's position and its record, of which a long one goes on in a chain of other pages."""
    length, at = _varint(page, at)
    position, at = _varint(page, at)
    if length > len(data):
        raise ValueError("longer than the file")
    here = _bytes_on_first_page(length, size)
    pieces = [page[at : at + here]]
    following = int.from_bytes(page[at + here : at + here + 4])
    for _ in range(here, length, size - 4):
        overflow = data[(following - 1) * size : following * size]
        if not overflow:
            raise ValueError("the rest is missing")
        following = int.from_bytes(overflow[:4])
        pieces.append(overflow[4:])
    return position, b"".join(pieces)[:length]


def _bytes_on_first_page(length: int, size: int) -> int:
    most, least = size - 35, (size - 12) * 32 // 255 - 23
    if length <= most:
        return length
    filling_the_others = least + (length - least) % (size - 4)
    return filling_the_others if filling_the_others <= most else least


def _values(record: bytes) -> list[object]:
    header_end, at = _varint(record, 0)
    values: list[object] = []
    start = header_end
    while at < header_end:
        kind, at = _varint(record, at)
        if kind in _CONSTANTS:
            values.append(_CONSTANTS[kind])
            continue
        length = (kind - 12) // 2 if kind >= 12 else _INTEGER_SIZES[kind]
        field, start = record[start : start + length], start + length
        if kind < 12:
            values.append(int.from_bytes(field, signed=True))
        elif kind % 2:
            values.append(field.decode())
        else:
            values.append(field)
    return values


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """A number written seven bits to the byte, and where it ends. None of ours needs the ninth byte."""
    value = 0
    for end in range(at, at + 8):
        value = value << 7 | data[end] & 0x7F
        if data[end] < 0x80:
            return value, end + 1
    raise ValueError("too large")
