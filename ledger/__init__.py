"""A campaign ledger for wound and vitality points. What `__all__` names is the whole public API."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ledger.access import Player
    from ledger.bestiary import Bestiary
    from ledger.campaign import Campaign
    from ledger.commands.characters.actions import Action
    from ledger.commands.characters.changes import Adjust, ConDamage, Feat, HouseRule, Recall, Rename, Retire, Revive
    from ledger.commands.characters.importing import Import
    from ledger.commands.characters.preparing import Enter, Hide, Reveal, Spawn
    from ledger.commands.characters.sheets import Add, LevelUp, Set
    from ledger.commands.declaring.command import Command
    from ledger.commands.declaring.suggestions import Suggestion
    from ledger.commands.history.corrections import (
        Amend,
        BeginSession,
        Dispute,
        Insert,
        Note,
        Redo,
        Resolve,
        Undo,
        Void,
    )
    from ledger.commands.play.blows import Attack, Coup, Crit, Hit
    from ledger.commands.play.care import FirstAid, Heal, Treat
    from ledger.commands.play.checks import Act, Check
    from ledger.commands.play.clock import Rest, SecondWind, Sleep, Wait
    from ledger.commands.play.combat import EndCombat, JoinCombat, LeaveCombat, MoveInCombat, Next, StartCombat
    from ledger.commands.play.conditions import Condition, Temp
    from ledger.commands.play.doing import Do
    from ledger.commands.play.downtime import Downtime
    from ledger.commands.play.effects import Define, Effect
    from ledger.commands.play.losses import AbilityDamage, Drain, Kill, Use, Uses
    from ledger.store.errors import StoreError
    from projections.refusal import LedgerError, LimitRefusal, Refusal
    from projections.views.accounts import Account
    from projections.views.reports import Receipt
    from projections.views.status import CharacterStatus, Status

__all__ = [
    "AbilityDamage", "Account", "Act", "Action", "Add", "Adjust", "Amend", "Attack", "BeginSession", "Bestiary",
    "Campaign", "CharacterStatus", "Check", "Command", "ConDamage", "Condition", "Coup", "Crit", "Define", "Dispute",
    "Do", "Downtime", "Drain", "Effect", "EndCombat", "Enter", "Feat", "FirstAid", "Heal", "Hide", "Hit", "HouseRule",
    "Import", "Insert", "JoinCombat", "Kill", "LeaveCombat", "LedgerError", "LevelUp", "LimitRefusal", "MoveInCombat",
    "Next", "Note", "Player", "Recall", "Receipt", "Redo", "Refusal", "Rename", "Resolve", "Rest", "Retire", "Reveal",
    "Revive", "SecondWind", "Set", "Sleep", "Spawn", "StartCombat", "Status", "StoreError", "Suggestion", "Temp",
    "Treat", "Undo", "Use", "Uses", "Void", "Wait",
]  # fmt: skip

# Those that are not commands. The catalogue knows where the commands are.
_HOMES = {
    "Account": "projections.views.accounts",
    "Bestiary": "ledger.bestiary",
    "Campaign": "ledger.campaign",
    "CharacterStatus": "projections.views.status",
    "Command": "ledger.commands.declaring.command",
    "LedgerError": "projections.refusal",
    "LimitRefusal": "projections.refusal",
    "Player": "ledger.access",
    "Receipt": "projections.views.reports",
    "Refusal": "projections.refusal",
    "Status": "projections.views.status",
    "StoreError": "ledger.store.errors",
    "Suggestion": "ledger.commands.declaring.suggestions",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Imported on first use, since the command line passes through here and needs only one verb."""
        if name == "results":
            return import_module("ledger.results")
        if name not in __all__:
            raise AttributeError(f"module 'ledger' has no attribute {name!r}")
        if name in _HOMES:
            value = getattr(import_module(_HOMES[name]), name)
        else:
            value = next(
                kind
                for kind in import_module("ledger.commands.declaring.catalogue").commands()
                if kind.__name__ == name
            )
        globals()[name] = value
        return value
