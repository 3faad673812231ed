"""A campaign ledger for wound and vitality points. What `__all__` names is the whole public API."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ledger.campaign import Campaign
    from ledger.commands.base import Command
    from ledger.commands.blows import Attack, Crit, Hit
    from ledger.commands.care import Act, Check, Condition, FirstAid, Heal, Temp, Treat
    from ledger.commands.characters import (
        Add,
        Adjust,
        ConDamage,
        Feat,
        HouseRule,
        LevelUp,
        Recall,
        Rename,
        Retire,
        Revive,
        Set,
    )
    from ledger.commands.clock import Downtime, Rest, SecondWind, Sleep, Wait
    from ledger.commands.combat import EndCombat, JoinCombat, LeaveCombat, MoveInCombat, Next, StartCombat
    from ledger.commands.history import Amend, Dispute, Insert, Note, Redo, Resolve, Undo, Void
    from ledger.commands.importing import Import
    from ledger.store.errors import StoreError
    from projections.refusal import LedgerError, Refusal
    from projections.views.accounts import Account
    from projections.views.reports import Receipt
    from projections.views.status import CharacterStatus, Status

__all__ = [
    "Account", "Act", "Add", "Adjust", "Amend", "Attack", "Campaign", "CharacterStatus", "Check", "Command",
    "ConDamage", "Condition", "Crit", "Dispute", "Downtime", "EndCombat", "Feat", "FirstAid", "Heal", "Hit",
    "HouseRule", "Import", "Insert", "JoinCombat", "LeaveCombat", "LedgerError", "LevelUp", "MoveInCombat", "Next",
    "Note", "Recall", "Receipt", "Redo", "Refusal", "Rename", "Resolve", "Rest", "Retire", "Revive", "SecondWind",
    "Set", "Sleep", "StartCombat", "Status", "StoreError", "Temp", "Treat", "Undo", "Void", "Wait",
]  # fmt: skip

_HOMES = (
    *(f"ledger.commands.{name}" for name in ("base", "blows", "care", "characters", "clock", "combat", "history")),
    *("ledger.commands.importing", "ledger.campaign", "ledger.store.errors", "projections.refusal"),
    *(f"projections.views.{name}" for name in ("accounts", "reports", "status")),
)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Imported on first use, since the command line passes through here and needs only one verb's."""
        if name not in __all__:
            raise AttributeError(f"module 'ledger' has no attribute {name!r}")
        found = (getattr(import_module(home), name, None) for home in _HOMES)
        globals()[name] = value = next(each for each in found if getattr(each, "__module__", None) in _HOMES)
        return value
