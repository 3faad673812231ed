"""The history as CSV: a row for each character in each entry that stands, with the pools after it."""

import codecs
import csv
from collections.abc import Callable
from typing import BinaryIO

from ledger.reading.timeline import Timeline
from projections.state import State
from projections.views import status
from projections.views.headlines import Headline

_COLUMNS = (
    *("entry", "time", "elapsed", "round", "verb", "name", "vp", "vp_max", "wp", "wp_max", "dp", "dp_max", "temp"),
    *("con_damage", "conditions", "what", "stranded", "note", "override", "author", "recorded"),
)


def is_export(first_bytes: bytes) -> bool:
    return first_bytes.removeprefix(codecs.BOM_UTF8).startswith(",".join(_COLUMNS[:6]).encode())


def _as_text(value: object) -> object:
    """A spreadsheet would take these for the start of a formula."""
    return f"'{value}" if isinstance(value, str) and value.startswith(("=", "+", "-", "@")) else value


def export(timeline: Timeline, out: BinaryIO, progress: Callable[[int], None]) -> int:
    # Without the mark at the start, Excel misreads accents.
    writer = csv.writer(codecs.getwriter("utf-8-sig")(out))
    writer.writerow(_COLUMNS)
    state, count = State(), 0
    for count, work in enumerate(timeline.view().play(state, 0, timeline.newest), 1):
        entry, headline = work.recorded.entry, Headline(state, work.recorded, work.ends - work.began)
        refused = {
            event.who if event else "": why.message for event, why in work.refused if not (event and event.skipped)
        }
        when = (
            work.place,
            state.calendar.write(state.now),
            state.now - state.start,
            state.combat and state.combat.round,
        )
        what = headline.of_deed()
        for who in {**work.changes, **refused} or ("",):
            pools: tuple[object, ...] = (headline.name(who) if who else "", *[None] * 9)
            if c := state.find(who):
                now = status.outcome(state, c)
                wp_max, dp_max = (None if now.wp is None else c.wp_max), (None if now.dp is None else c.dp_max)
                pools = (
                    c.name,
                    now.vp,
                    c.vp_max,
                    now.wp,
                    wp_max,
                    now.dp,
                    dp_max,
                    now.temp,
                    c.con_damage,
                    " ".join(now.conditions),
                )
            row = (
                *when,
                entry.verb,
                *pools,
                what,
                refused.get(who),
                entry.note,
                entry.override,
                entry.author,
                entry.utc,
            )
            writer.writerow(map(_as_text, row))
        progress(count)
    return count
