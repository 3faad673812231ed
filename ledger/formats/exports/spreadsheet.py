"""The history as CSV: a row for each character in each entry that stands, with the pools after it."""

import codecs
import csv
from collections.abc import Callable, Iterator
from typing import BinaryIO

from ledger.reading.states.timeline import Timeline
from projections.state import State
from projections.views import attacks, status
from projections.views.headlines import Headline
from projections.workings import Workings

_COLUMNS = (
    *("entry", "time", "elapsed", "round", "verb", "name", "vp", "vp_max", "wp", "wp_max", "dp", "dp_max", "temp"),
    *("con_damage", "conditions", "what", "stranded", "note", "override", "author", "recorded", "nonlethal"),
    "attacks",
)


def is_export(first_bytes: bytes) -> bool:
    return first_bytes.removeprefix(codecs.BOM_UTF8).startswith(",".join(_COLUMNS[:6]).encode())


def _as_text(value: object) -> object:
    """A spreadsheet would take these for the start of a formula."""
    return f"'{value}" if isinstance(value, str) and value.startswith(("=", "+", "-", "@")) else value


def export(timeline: Timeline, out: BinaryIO, progress: Callable[[int], None]) -> int:
    # Without the mark at the start, Excel misreads accents.
    writer = csv.DictWriter(codecs.getwriter("utf-8-sig")(out), _COLUMNS)
    writer.writeheader()
    count = 0
    for count, work in enumerate(timeline.view().play(State(), 0, timeline.newest), 1):
        writer.writerows({column: _as_text(value) for column, value in row.items()} for row in _rows(work))
        progress(count)
    return count


def _rows(work: Workings) -> Iterator[dict[str, object]]:
    state, entry = work.state, work.recorded.entry
    headline = Headline(state, work.recorded, work.ends - work.began, folded=True)
    stranded = {who: why for who, why, _ in state.archive.stranded.get(work.place, ())}
    of_the_entry = {
        "entry": work.place,
        "time": state.calendar.write(state.now),
        "elapsed": state.now - state.start,
        "round": state.combat.round if state.combat else None,
        "verb": entry.verb,
        "what": headline.of_deed(),
        "note": entry.note,
        "override": entry.override,
        "author": entry.author,
        "recorded": entry.utc,
    }
    for who in {**work.changes, **stranded} or [""]:
        row = {**of_the_entry, "name": headline.name(who) if who else "", "stranded": stranded.get(who)}
        row["attacks"] = "; ".join(str(attacks.line(state, each)) for each in work.attacks if each.by == who)
        if c := state.find(who):
            row |= {"temp": c.temp, "con_damage": c.con_damage, "conditions": " ".join(status.conditions(state, c))}
            for pool in work.rules.pools_of(c):
                row |= {pool.key: pool.left(c), f"{pool.key}_max": pool.maximum(c)}
            row |= {tally.key: tally.damage(c) for tally in work.rules.tallies_of(c)}
        yield row
