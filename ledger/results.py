"""The types of what `Campaign` and `Bestiary` return, for annotations and `isinstance`. Their fields are promised."""

from ledger.analysis.scripts import SimulatedRun
from ledger.bestiary import Beast, BeastInFull, Beasts, Stocked
from ledger.commands.history.standing import AsItStands
from ledger.reading.outline import Outline
from ledger.store.backup import Salvage
from ledger.store.codec import StoredEvent
from ledger.writing.carrying import Carried
from projections.analysis.endings import HeroFate, Prospect, Simulation
from projections.analysis.odds import Odds, Spread, TargetOdds
from projections.refusal import Advice
from projections.views.accounts import Account, Doubt, Omission
from projections.views.attacks import AttackLine, Rejudged
from projections.views.changes import Change
from projections.views.downtime import Convalescence, Forecast, Healing, Outlook
from projections.views.lasting import EffectStatus
from projections.views.recap import Deeds, Fate, Fight, HardestBlow, Recap, Section
from projections.views.reports import (
    Audit,
    Divergence,
    Explanation,
    Frame,
    OptionStatus,
    Provenance,
    Receipt,
    Replay,
    Rulebook,
    Statement,
    Verdict,
    WhatIf,
)  # fmt: skip
from projections.views.sheets import ActionStatus, ArmorClass, CharacterSheet, Sheets
from projections.views.sight import Glimpse, PlayersStatus
from projections.views.status import CharacterStatus, Clock, CombatStatus, Encounter, Encounters, Fighter, Owed, Status
from projections.views.steps import Reason

__all__ = [
    "Account",
    "ActionStatus",
    "Advice",
    "ArmorClass",
    "AsItStands",
    "AttackLine",
    "Audit",
    "Beast",
    "BeastInFull",
    "Beasts",
    "Carried",
    "Change",
    "CharacterSheet",
    "CharacterStatus",
    "Clock",
    "CombatStatus",
    "Convalescence",
    "Deeds",
    "Divergence",
    "Doubt",
    "EffectStatus",
    "Encounter",
    "Encounters",
    "Explanation",
    "Fate",
    "Fight",
    "Fighter",
    "Forecast",
    "Frame",
    "Glimpse",
    "HardestBlow",
    "Healing",
    "HeroFate",
    "Odds",
    "Omission",
    "OptionStatus",
    "Outline",
    "Outlook",
    "Owed",
    "PlayersStatus",
    "Prospect",
    "Provenance",
    "Reason",
    "Recap",
    "Receipt",
    "Rejudged",
    "Replay",
    "Rulebook",
    "Salvage",
    "Section",
    "Sheets",
    "SimulatedRun",
    "Simulation",
    "Spread",
    "Statement",
    "Status",
    "Stocked",
    "StoredEvent",
    "TargetOdds",
    "Verdict",
    "WhatIf",
]  # fmt: skip
