"""Names and ids for new characters."""

from msgspec.structs import replace

from ledger.writing import limits
from ledger.writing.context import Context
from projections.refusal import Refusal
from projections.stored import events as e
from projections.words import name_key


class Namer:
    """For the characters of one entry."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.used: set[str] = set()
        self.highest: dict[str, int] = {}

    def _held_by_another(self, key: str) -> bool:
        """At any point of the history, where the command's place is in the past."""
        context = self.context
        holder = context.present.archive.names.get(key)
        past = context.state is not context.present
        return past and holder is not None and key not in context.inherited and holder not in context.inherited.values()

    def taken(self, name: str) -> bool:
        return (
            name_key(name) in self.used or bool(self.context.state.named(name)) or self._held_by_another(name_key(name))
        )

    def numbered(self, stem: str) -> str:
        key = name_key(stem)
        number = self.highest.get(key) or self.context.state.archive.numbers.get(key, 0)
        while self.taken(name := f"{stem} {number + 1}"):
            number += 1
        self.highest[key] = number + 1
        self.used.add(name_key(name))
        return limits.name(name)

    def require_unshared(self, name: str) -> None:
        if self._held_by_another(name_key(name)) and not self.context.state.named(name):
            raise Refusal(
                f"Another character has the name {name} at some point of the campaign.",
                "Choose another.",
                code="name-taken",
            )

    def assign(self, events: list[e.Added]) -> list[e.Added]:
        """An amendment keeps its characters: by name where it can, and else in order."""
        limits.number(len(events), "a number of targets", 0, limits.MOST_TARGETS)
        ids, free = {}, dict.fromkeys(self.context.inherited.values())
        for at, event in enumerate(events):
            self.require_unshared(event.name)
            if (who := self.context.inherited.get(name_key(event.name), "")) in free:
                ids[at] = who
                del free[who]
        spare = iter(free)
        new = f"character-{self.context.roller.entry}"
        return [replace(event, who=ids.get(at) or next(spare, f"{new}-{at + 1}")) for at, event in enumerate(events)]
