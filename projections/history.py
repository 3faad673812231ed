"""Which entries stand, and in what order.

An entry is *on the line* unless it was undone. Its *anchor* is the ordinary entry at whose place it has its
effect. So the history up to some anchor can be folded without reading anything that comes after.
"""

from bisect import bisect_left, bisect_right

from msgspec import Struct

from projections.stored.entries import FORMAT, Begun, Entry
from projections.stored.revisions import REVISION

JUMPS = ("undo", "redo")
CORRECTIONS = ("void", "amend", "insert")
# Verbs that `audit` lists.
AUDITED = ("adjust", "house-rule")


class Link(Struct, frozen=True, array_like=True, gc=False):
    entry: int
    kind: str
    target: int
    anchor: int
    targets: tuple[int, ...] = ()  # of a void of several, the first of which is `target`

    @property
    def aims(self) -> tuple[int, ...]:
        return self.targets or (self.target,)


class Survey(Struct):
    """The history after `floor`, as it stood just after entry `newest`."""

    floor: int
    newest: int
    gaps: list[tuple[int, int]]  # first and last of each run that is off the line, newest first
    links: list[Link]  # those on the line, newest first
    voided: dict[int, int]  # by which entry
    amended: dict[int, int]
    inserted: dict[int, list[int]]  # after which entry; the voided too, since others may follow them

    def holds(self, number: int) -> bool:
        at = bisect_left(self.gaps, -number, key=lambda gap: -gap[0])
        return at == len(self.gaps) or number > self.gaps[at][1]

    def places(self, number: int) -> list[int]:
        """An entry and all that is inserted after it, in order, without the voided."""
        places, waiting = [], [number]
        while waiting:
            place = waiting.pop()
            waiting.extend(self.inserted.get(place, ()))
            if place not in self.voided:
                places.append(place)
        return places


class History(Struct):
    """An index of the few entries that refer to others. It only ever grows."""

    newest: int = 0
    links: list[Link] = []
    audited: list[int] = []
    rules: str = ""
    older_release: str = ""  # that wrote the newest entry, if it cannot read what this release writes

    def add(self, entry: Entry) -> None:
        self.newest = entry.number
        if isinstance(entry.happening, Begun):
            self.rules = entry.happening.rules
        is_older = entry.revision < REVISION or entry.format < FORMAT
        self.older_release = entry.program if is_older else ""
        if entry.override or entry.verb in AUDITED:
            self.audited.append(entry.number)
        if reference := entry.reference:
            anchor, targets = entry.number, reference.entries if reference.kind == "void" else ()
            if reference.kind == "insert":
                anchor = self.place_anchor(reference.target)
            elif reference.kind in CORRECTIONS:
                anchor = min(map(self.anchor, targets or (reference.target,)))
            self.links.append(Link(entry.number, reference.kind, reference.target, anchor, targets))

    def plus(self, entry: Entry) -> "History":
        grown = History(self.newest, self.links.copy(), self.audited.copy(), self.rules, self.older_release)
        grown.add(entry)
        return grown

    def up_to(self, newest: int) -> "History":
        links, audited = [it for it in self.links if it.entry <= newest], [it for it in self.audited if it <= newest]
        return History(newest, links, audited, self.rules)

    def link(self, number: int) -> Link | None:
        at = bisect_left(self.links, number, key=lambda link: link.entry)
        return self.links[at] if at < len(self.links) and self.links[at].entry == number else None

    def kind(self, number: int) -> str:
        link = self.link(number)
        return link.kind if link else ""

    def anchor(self, number: int) -> int:
        link = self.link(number)
        return link.anchor if link else number

    def place_anchor(self, number: int) -> int:
        """Where an entry itself sits in the order: only an inserted one sits away from its number."""
        return self.anchor(number) if self.kind(number) == "insert" else number

    def head(self, number: int) -> int:
        """The last entry on the line just after this one."""
        link = self.link(number)
        return link.target if link and link.kind in JUMPS else number

    def undoable(self, most: int) -> list[int]:
        """What `undo` would take back, newest first."""
        numbers, at = list[int](), self.head(self.newest)
        while at > 1 and len(numbers) < most:
            numbers.append(at)
            at = self.head(at - 1)
        return numbers

    def redoable(self) -> list[int]:
        """What `redo` would bring back, oldest first."""
        at, head, numbers = self.newest, self.head(self.newest), []
        while self.kind(at) in JUMPS:
            at -= 1
        while at > head:
            numbers.append(at)
            at = self.head(at - 1)
        return numbers[::-1]

    def survey(self, floor: int = 0, newest: int | None = None) -> Survey:
        newest = self.newest if newest is None else newest
        survey, reach = Survey(floor, newest, [], [], {}, {}, {}), newest
        for at in range(bisect_right(self.links, newest, key=lambda link: link.entry) - 1, -1, -1):
            link = self.links[at]
            if link.entry <= floor:
                break
            if link.entry > reach:
                continue
            if link.kind in JUMPS:
                survey.gaps.append((link.target + 1, link.entry))
                reach = link.target
                continue
            survey.links.append(link)
            if link.kind == "insert":
                survey.inserted.setdefault(link.target, []).append(link.entry)
            elif link.kind == "void" and link.entry not in survey.voided:
                for target in link.aims:
                    survey.voided.setdefault(target, link.entry)
            elif link.kind == "amend" and link.entry not in survey.voided:
                survey.amended.setdefault(link.target, link.entry)
        return survey

    def stamp(self, through: int, newest: int | None = None) -> int:
        """The newest entry that bears on the history up to an anchor.

        Each entry has one line behind it, so two histories with the same stamp agree that far."""
        survey = self.survey(through, newest)
        for link in survey.links:
            if link.anchor <= through:
                return link.entry
        if survey.gaps and survey.gaps[-1][0] <= through:
            return survey.gaps[-1][0] - 1
        return self.head(min(through, survey.newest))
