"""A campaign ledger for wound and vitality points. What `__all__` names is the whole public API."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ledger.bestiary import Bestiary
    from ledger.campaign import Campaign
    from ledger.commands.blows import Attack, Coup, Crit, Hit
    from ledger.commands.care import FirstAid, Heal, Treat
    from ledger.commands.characters import Adjust, ConDamage, Feat, HouseRule, Recall, Rename, Retire, Revive
    from ledger.commands.checks import Act, Check
    from ledger.commands.clock import Rest, SecondWind, Sleep, Wait
    from ledger.commands.combat import EndCombat, JoinCombat, LeaveCombat, MoveInCombat, Next, StartCombat
    from ledger.commands.command import Command
    from ledger.commands.conditions import Condition, Temp
    from ledger.commands.downtime import Downtime
    from ledger.commands.effects import Define, Effect
    from ledger.commands.history import Amend, BeginSession, Dispute, Insert, Note, Redo, Resolve, Undo, Void
    from ledger.commands.importing import Import
    from ledger.commands.losses import AbilityDamage, Drain, Kill, Use, Uses
    from ledger.commands.players import Player
    from ledger.commands.preparing import Enter, Hide, Reveal, Spawn
    from ledger.commands.sheets import Add, LevelUp, Set
    from ledger.commands.suggestions import Suggestion
    from ledger.store.errors import StoreError
    from projections.refusal import LedgerError, LimitRefusal, Refusal
    from projections.views.accounts import Account
    from projections.views.reports import Receipt
    from projections.views.status import CharacterStatus, Status

__all__ = [
    "AbilityDamage", "Account", "Act", "Add", "Adjust", "Amend", "Attack", "BeginSession", "Bestiary", "Campaign",
    "CharacterStatus", "Check", "Command", "ConDamage", "Condition", "Coup", "Crit", "Define", "Dispute", "Downtime",
    "Drain", "Effect", "EndCombat", "Enter", "Feat", "FirstAid", "Heal", "Hide", "Hit", "HouseRule", "Import",
    "Insert", "JoinCombat", "Kill", "LeaveCombat", "LedgerError", "LevelUp", "LimitRefusal", "MoveInCombat", "Next",
    "Note", "Player", "Recall", "Receipt", "Redo", "Refusal", "Rename", "Resolve", "Rest", "Retire", "Reveal",
    "Revive", "SecondWind", "Set", "Sleep", "Spawn", "StartCombat", "Status", "StoreError", "Suggestion", "Temp",
    "Treat", "Undo", "Use", "Uses", "Void", "Wait",
]  # fmt: skip

# Those that are not commands. The catalogue knows where the commands are.
_HOMES = {
    "Account": "projections.views.accounts",
    "Bestiary": "ledger.bestiary",
    "Campaign": "ledger.campaign",
    "CharacterStatus": "projections.views.status",
    "Command": "ledger.commands.command",
    "LedgerError": "projections.refusal",
    "LimitRefusal": "projections.refusal",
    "Player": "ledger.commands.players",
    "Receipt": "projections.views.reports",
    "Refusal": "projections.refusal",
    "Status": "projections.views.status",
    "StoreError": "ledger.store.errors",
    "Suggestion": "ledger.commands.suggestions",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Imported on first use, since the command line passes through here and needs only one verb."""
        if name not in __all__:
            raise AttributeError(f"module 'ledger' has no attribute {name!r}")
        if name in _HOMES:
            value = getattr(import_module(_HOMES[name]), name)
        else:
            value = next(
                kind for kind in import_module("ledger.commands.catalogue").commands() if kind.__name__ == name
            )
        globals()[name] = value
        return value
