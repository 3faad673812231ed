"""Reads rows straight from the pages of a file that SQLite will not open. See its "Database File Format".

Nothing read here is trusted: the hash chain decides which rows are sound."""

from collections.abc import Iterator
from contextlib import suppress

from ledger.store import codec
from ledger.store.codec import Row

_PAGE_SIZES = (4096, 512, 1024, 2048, 8192, 16384, 32768, 65536)
_SMALLEST_USABLE = 480
_TABLE_LEAF = 13
_INTEGER_SIZES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_CONSTANTS = {0: None, 8: 0, 9: 1}


def entries_in(data: bytes) -> list[tuple[list[Row], str]]:
    """The rows and hash of each entry from the first on, as far as they can be made out.

    The header may be damaged too, so the layout that it states is only the first guess."""
    longest: list[tuple[list[Row], str]] = []
    for size, usable in _layouts(data):
        entries = list(codec.chain_among(_rows(data, size, usable)))
        if len(entries) > len(longest):
            longest = entries
    return longest


def _layouts(data: bytes) -> list[tuple[int, int]]:
    """The size of a page, and how much of it is not reserved."""
    stated, reserved = int.from_bytes(data[16:18]), int.from_bytes(data[20:21])
    size = 65536 if stated == 1 else stated
    sizes = (size,) if size in _PAGE_SIZES and _has_pages_of(data, size) else _PAGE_SIZES
    return [(each, each - spare) for each in sizes for spare in {reserved, 0} if each - spare >= _SMALLEST_USABLE]


def _has_pages_of(data: bytes, size: int) -> bool:
    """By the count of pages in the header, which only a file that is cut short falls below."""
    return data.startswith(b"SQLite format 3") and 0 <= int.from_bytes(data[28:32]) * size - len(data) < len(data)


def _rows(data: bytes, size: int, usable: int) -> dict[tuple[str, int], list[Row]]:
    """Of every table, and of pages that are no longer in use."""
    found: dict[tuple[str, int], list[Row]] = {}
    for start in range(size, len(data), size):
        for row in _rows_of_page(data, start, size, usable):
            if row not in (alike := found.setdefault(row[:2], [])):
                alike.append(row)
    return found


def _rows_of_page(data: bytes, start: int, size: int, usable: int) -> Iterator[Row]:
    page = data[start : start + usable]
    if page[0] != _TABLE_LEAF:
        return
    for cell in range(min(int.from_bytes(page[3:5]), size // 2)):
        with suppress(IndexError, KeyError, ValueError):
            match _values(_record(data, page, int.from_bytes(page[8 + 2 * cell : 10 + 2 * cell]), size, usable)):
                case [str(stream), int(version), str(topic), bytes(state)]:
                    yield stream, version, topic, state


def _record(data: bytes, page: bytes, at: int, size: int, usable: int) -> bytes:
    """A long one goes on in a chain of other pages."""
    length, at = _varint(page, at)
    _, at = _varint(page, at)
    if length > len(data):
        raise ValueError("longer than the file")
    here = _bytes_on_first_page(length, usable)
    pieces = [page[at : at + here]]
    following = int.from_bytes(page[at + here : at + here + 4])
    for _ in range(here, length, usable - 4):
        overflow = data[(following - 1) * size : following * size][:usable]
        if not overflow:
            raise ValueError("the rest is missing")
        following = int.from_bytes(overflow[:4])
        pieces.append(overflow[4:])
    return b"".join(pieces)[:length]


def _bytes_on_first_page(length: int, usable: int) -> int:
    most, least = usable - 35, (usable - 12) * 32 // 255 - 23
    if length <= most:
        return length
    filling_the_others = least + (length - least) % (usable - 4)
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
