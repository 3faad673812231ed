"""Stat blocks as they were printed. A state only says which entry holds each."""

from ledger.store.journal import Journal
from projections.character import Character
from projections.stored.events import Added, Updated


class PrintedBlocks:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._by_entry: dict[int, dict[str, str]] = {}

    def of(self, c: Character) -> str:
        if c.printed_in is None:
            return ""
        entry, who = c.printed_in
        if entry not in self._by_entry:
            events = (each.now if isinstance(each, Updated) else each for each in self._journal.entry(entry).events)
            self._by_entry[entry] = {each.who: each.printed for each in events if isinstance(each, Added)}
        return self._by_entry[entry][who]
