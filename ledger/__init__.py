"""A campaign ledger for wound and vitality points. What `__all__` names is the whole public API."""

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
