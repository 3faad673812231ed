"""The creatures in the bestiary, by name."""

from collections.abc import Iterable
from functools import cached_property

from msgspec import DecodeError, json

from ledger.formats.records import Creature
from ledger.store.database import Location
from ledger.store.sqlite.bestiary_file import BestiaryFile
from projections.refusal import Refusal, advise
from projections.words import listed, name_key, nearest, shown, words_in_any_order


class Shelf:
    """It is read once, when it is first asked."""

    def __init__(self, location: Location | None = None) -> None:
        self.file = BestiaryFile(location)

    @cached_property
    def _stored(self) -> dict[str, bytes]:
        return self.file.read()

    def _decoded(self, key: str) -> Creature:
        try:
            return json.decode(self._stored[key], type=Creature)
        except DecodeError as error:
            raise self.file.damaged(f"the creature {key!r} cannot be read ({error})") from None

    def exactly(self, name: str) -> Creature | None:
        """By its whole name, with the words in any order."""
        if name_key(name) in self._stored:
            return self._decoded(name_key(name))
        words = words_in_any_order(name)
        alike = [each for each in self.holding(" ".join(words)) if words_in_any_order(each.fields["name"]) == words]
        return alike[0] if len(alike) == 1 else None

    def starting(self, typed: str) -> list[Creature]:
        key = name_key(typed)
        return [self._decoded(each) for each in sorted(self._stored) if each.startswith(key)]

    def holding(self, text: str) -> list[Creature]:
        """Those whose names have every word of it."""
        words = [name_key(word) for word in text.replace(",", " ").split()]
        return [self._decoded(key) for key in sorted(self._stored) if all(word in key for word in words)]

    def one(self, typed: str, if_none: str = "The bestiary has no creature") -> Creature:
        """By its name, or a unique start of that."""
        if creature := self.exactly(typed):
            return creature
        found = self.starting(typed)
        if len(found) == 1:
            return found[0]
        if found:
            could_be = listed((each.fields["name"] for each in found), "or")
            raise Refusal(f"{shown(typed)} could be {could_be}.", "Type more of it.", code="ambiguous-name")
        near = [each.fields["name"] for each in self.holding(typed)]
        if not near and (key := nearest(typed, self._stored)):
            near = [self._decoded(key).fields["name"]]
        guess = f" Did you mean {listed(near, 'or', 5)}?" if near else ""
        raise Refusal(
            f"{if_none} {shown(typed)}.{guess}", advise("See what is there", "bestiary list"), code="unknown-name"
        )

    def put(self, creatures: Iterable[Creature]) -> set[str]:
        """Returns the keys of the names that it replaced."""
        return self.file.write({name_key(each.fields["name"]): json.encode(each) for each in creatures})

    def remove(self, name: str) -> None:
        self.file.write({name_key(name): None})
