"""The verbs for the bestiary, which need no campaign."""

from collections.abc import Sequence
from typing import Annotated

from ledger.commands.declaring.declaration import Request, argument, flag

Creature = Annotated[str, argument("creature", "Its name.", shown_as="NAME", takes_the_rest=True)]


class BestiaryRequest(Request, frozen=True):
    """Each is answered by one call on `Bestiary`."""


class AddToBestiary(BestiaryRequest, frozen=True, tag="bestiary add"):
    """Keep creatures for every campaign.

    It reads what import reads. A name that is added again is replaced."""

    _examples = ("bestiary add monsters.txt",)

    files: Annotated[Sequence[str], argument("path", "Each file, or - for standard input.", repeats=True)]
    skip_bad: Annotated[bool, flag("switch", "Leave out and list what cannot be read, and add the rest.")] = False

    def _reaches_outside(self) -> bool:
        return True


class ListBestiary(BestiaryRequest, frozen=True, tag="bestiary list"):
    """List or search the creatures."""

    _examples = ("bestiary list troll", "bestiary list --cr 1/2")

    text: Annotated[str, argument("text", "Words that the name must have.", takes_the_rest=True)] = ""
    cr: Annotated[str | None, flag("text", "Only those of this challenge rating.", shown_as="N")] = None


class ShowFromBestiary(BestiaryRequest, frozen=True, tag="bestiary show"):
    """Show what was read of a creature, and what was left out."""

    _examples = ("bestiary show troll",)

    name: Creature


class RemoveFromBestiary(BestiaryRequest, frozen=True, tag="bestiary remove"):
    """Take a creature out of the bestiary."""

    _examples = ("bestiary remove troll",)

    name: Creature

    def _reaches_outside(self) -> bool:
        return True
