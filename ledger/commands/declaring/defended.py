"""The flags for defences, which a sheet and an effect share."""

from collections.abc import Sequence
from typing import Annotated

from msgspec.structs import replace

from ledger.commands.declaring.command import Command
from ledger.commands.declaring.declaration import flag
from ledger.writing import defences
from projections.stored.sheet import TRAITS, Sheet

Words = str | Sequence[str]


class Defended(Command, frozen=True, kw_only=True):
    dr: Annotated[Words | None, flag("text", "Damage reduction.", shown_as="5/silver", repeats=True, label="DR")] = None
    resist: Annotated[Words | None, flag("text", "Energy resistance.", shown_as="fire:10", repeats=True)] = None
    immune: Annotated[Words | None, flag("type", "Takes nothing of this type.", repeats=True)] = None
    vulnerable: Annotated[Words | None, flag("type", "Takes half as much again.", repeats=True)] = None
    fast_healing: Annotated[int | None, flag("number", "VP at the start of each turn.")] = None
    regeneration: Annotated[
        str | None, flag("text", "The amount, and the types that stop it.", shown_as="5/acid,fire")
    ] = None
    traits: Annotated[
        Words | None,
        flag("choice", "Such as evasion or incorporeal.", "--trait", shown_as="TRAIT", choices=TRAITS, repeats=True),
    ] = None

    def _defences(self) -> Sheet:
        sheet = defences.sheet_of(self.dr, self.resist, self.immune, self.vulnerable, self.traits, self.fast_healing)
        return (
            sheet
            if self.regeneration is None
            else replace(sheet, regeneration=defences.regeneration(self.regeneration))
        )
