"""The campaign at one point of its history."""

from collections.abc import Iterable

from msgspec import Struct, field
from msgspec.structs import astuple, replace

from projections.character import Character, decoder_of, pack, unpack
from projections.gametime.calendar import Calendar
from projections.lasting import Position
from projections.refusal import Code
from projections.stored.entries import Decided, Setting
from projections.stored.terms import Terms
from projections.words import name_key, split_number


class Combat(Struct):
    number: int
    round: int = 1
    turn: str = ""
    at: Position = (0, 0)  # the turn marker, which stays where it is if its character moves or leaves
    positions: dict[str, Position] = {}
    joined: int = 0
    left: tuple[str, ...] = ()
    begun: tuple[str, ...] = ()  # whose turns have begun this round
    yet_to_act: tuple[str, ...] = ()  # whose first turn has not begun
    spent: tuple[tuple[str, int], ...] = ()  # what can be done once a turn, and the entry that did it
    # For a check that is due once a round, by character. Each is replaced and never changed, so copies can share it.
    check_due_in: dict[str, int] = {}
    check_made_in: dict[str, int] = {}

    def order(self) -> list[str]:
        return sorted(self.positions, key=self.positions.__getitem__)


class Archive(Struct, dict=True):
    """All that grows with a campaign's age. States share it until one of them changes it."""

    retired: dict[str, bytes] = {}  # and those who wait. Packed, so that a snapshot loads without building them
    waiting: dict[str, str] = {}  # for which encounter
    names: dict[str, str] = {}  # every name key ever used, and the last to hold it
    numbers: dict[str, int] = {}  # the highest number used after each name
    combats: list[int] = []  # the entries that started them
    stranded: dict[int, list[tuple[str, str, Code]]] = {}  # by entry: who, and why
    doubtful: dict[int, tuple[str, str]] = {}  # by entry: its doer, and how they stood
    sessions: list[int] = []  # the entries that began them
    # By entry, where a correction has changed them: its attacks as the table was told, and as they are now.
    rejudged: dict[int, tuple[tuple[Decided, ...], tuple[Decided, ...]]] = {}

    shared = False


class State(Struct):
    rules: str = ""
    options: dict[str, Setting] = {}
    pinned: dict[str, Setting] = {}  # options that `what-if` holds still
    defined: dict[str, Terms] = {}  # the campaign's own effects, by the key of their names
    calendar: Calendar = field(default_factory=lambda: Calendar(""))
    start: int = 0
    now: int = 0
    combat: Combat | None = None
    active: dict[str, Character] = {}
    timed: dict[str, None] = {}  # who may have something that runs out, so that nobody else is scanned
    added: int = 0
    revision: int = 0  # stored with the last entry that was folded
    archive: Archive = field(default_factory=Archive)

    def copy(self) -> "State":
        self.archive.shared = True
        combat = self.combat and replace(self.combat, positions=self.combat.positions.copy())
        return replace(self, combat=combat, active=self.active.copy(), timed=self.timed.copy())

    def packed(self) -> "PackedState":
        return replace(self, active={}), [pack(c) for c in self.active.values()]

    def own_archive(self) -> Archive:
        """The archive, for changing."""
        old = self.archive
        if old.shared:
            self.archive = Archive(*(part.copy() for part in astuple(old)))
        return self.archive

    def find(self, who: str) -> Character | None:
        found = self.active.get(who)
        if found is None and who in self.archive.retired:
            return unpack(self.archive.retired[who])
        return found

    def named(self, name: str) -> Character | None:
        """Whoever has exactly this name now, the retired included."""
        key = name_key(name)
        holder = self.find(self.archive.names.get(key, ""))
        return holder if holder and name_key(holder.name) == key else None

    def name_of(self, who: str) -> str:
        found = self.find(who)
        return found.name if found else "someone who was never added"

    def everyone(self) -> list[Character]:
        """The active, in the order added."""
        return in_order(self.active.values())

    def out_of_play(self) -> list[Character]:
        """The retired and those who wait, in the order added."""
        return in_order(map(unpack, self.archive.retired.values()))

    def waiting(self) -> list[Character]:
        return in_order(unpack(self.archive.retired[who]) for who in self.archive.waiting)

    def put(self, character: Character) -> None:
        who = character.id
        if who in self.active and not (character.retired or character.encounter):
            self.active[who] = character
            if who not in self.timed and character.is_timed:
                self.timed[who] = None
        else:
            self._move(character)

    def _move(self, character: Character) -> None:
        """Into play or out of it."""
        who = character.id
        if who in self.archive.waiting:
            del self.own_archive().waiting[who]
        if character.retired or character.encounter:
            self.active.pop(who, None)
            self.timed.pop(who, None)
            self.own_archive().retired[who] = pack(character)
            if not character.retired:
                self.archive.waiting[who] = character.encounter
            return
        if who in self.archive.retired:
            del self.own_archive().retired[who]
        self.active[who] = character
        if character.is_timed:
            self.timed[who] = None

    def claim_name(self, character: Character) -> None:
        archive, key = self.own_archive(), name_key(character.name)
        archive.names[key] = character.id
        stem, number = split_number(key)
        if number is not None and number > archive.numbers.get(stem, 0):
            archive.numbers[stem] = number


# A decoder would take the characters for plain ones, and lose what their rule set adds.
PackedState = tuple[State, list[bytes]]


def unpacked(packed: PackedState, kind: type[Character]) -> State:
    state, characters = packed
    state.active = {c.id: c for c in map(decoder_of(kind).decode, characters)}
    return state


def in_order(characters: Iterable[Character]) -> list[Character]:
    return sorted(characters, key=lambda character: character.order)
