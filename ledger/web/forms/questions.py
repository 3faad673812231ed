"""What the GM or a player is shown and asked before it is recorded."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from ledger.access import Player
from ledger.commands.declaring.command import Command
from ledger.commands.declaring.declaration import verb_of
from ledger.commands.play.care import Heal
from ledger.commands.play.checks import Act
from ledger.commands.play.doing import Do
from ledger.table.table import Table
from ledger.web.forms.forms import CORRECTIONS
from ledger.writing import action_words
from projections.refusal import Refusal
from projections.rules.core.checks import ONCE_A_ROUND
from projections.views.changes import Change
from projections.views.reports import Receipt
from projections.views.status import CharacterStatus
from projections.words import listed, many

# Whoever records one of these means to do harm, or has been shown that it may.
_MEANT_TO_HARM = (
    "hit",
    "crit",
    "coup",
    "attack",
    "do",
    "kill",
    "act",
    "adjust",
    "drain",
    "ability-damage",
    "con-damage",
)
_NEVER_FELLING = ("redo", "add", "import", "spawn", "heal", "note", "dispute", "resolve")
_DOWN = ("dead", "dying", "unconscious")


class Question(Struct, frozen=True):
    words: str
    answer: Receipt | None = None  # what would happen


def question_for(
    command: Command, try_out: Callable[[], Receipt], heroes: list[str], *, is_a_player: bool
) -> Question | None:
    verb = verb_of(type(command))
    if verb == "check":
        is_a_second = any(step.rule == ONCE_A_ROUND.id for step in try_out().steps)
        return Question("That check has already been rolled in this round. Roll a second one?") if is_a_second else None
    if is_a_player or verb in _MEANT_TO_HARM or verb in _NEVER_FELLING:
        return None
    answer = try_out()
    if verb in CORRECTIONS:
        return Question("Nothing is recorded yet. This is what would change.", answer)
    if verb == "undo":
        theirs = [each for each in answer.about if each.author in heroes]
        return Question(f"This would undo what {theirs[0].author}'s player recorded.", answer) if theirs else None
    if fates := _heroes_felled(answer):
        return Question(f"{' '.join(fates)} Nothing is recorded yet.", answer)
    return None


def for_a_player(table: Table, command: Command, asker: Player) -> Question | None:
    """A player cannot undo, so what looks like a slip of the thumb is asked about."""
    doubts = []
    if isinstance(command, Do):
        doubts = _of_a_deed(table, command, asker)
    elif isinstance(command, Heal):
        doubts = _of_a_healing(table, many(command.targets))
    return Question(" ".join([*doubts, "Go ahead?"])) if doubts else None


def _of_a_deed(table: Table, do: Do, asker: Player) -> list[str]:
    status, sheet = table.as_players_see_it(), table.campaign.sheet(asker=asker).characters[0]
    doubts = ["You have acted this turn."] if table.has_acted(asker) else []
    action = next((each for each in sheet.actions if each.title == do.title), None)
    if action is None:
        return doubts
    targets = many(do.targets or ())
    heroes = [c.name for c in status.characters if c.name in targets]
    foes = [each.name for each in status.others if each.name in targets]
    if heroes and action.harms:
        doubts.append(f"This may harm {listed(heroes)}.")
    if foes and not action.harms and action.heals:
        doubts.append(f"This may heal {listed(foes)}.")
    elif action.heals:
        doubts += _of_a_healing(table, targets or [sheet.name])
    parts = [each for each in sheet.actions if each.title in action.routine] or [action]
    if do.amount is not None and _may_be_a_critical(do, min(each.threat for each in parts)):
        doubts.append(
            "That may be a critical, and damage that you type stays the same whether it is one or not. "
            "If you leave it empty, it is rolled as these rules say."
        )
    return doubts


def _may_be_a_critical(do: Do, threat: int) -> bool:
    rolls = action_words.rolls(do.roll, do.total)
    return any(each.confirmation or (each.roll and each.roll.face >= threat) for each in rolls)


def _of_a_healing(table: Table, names: Sequence[str]) -> list[str]:
    heroes = [c for c in table.as_players_see_it().characters if c.name in names]
    return [] if any(map(_is_hurt, heroes)) else [f"{c.name} is unhurt." for c in heroes]


def _is_hurt(c: CharacterStatus) -> bool:
    return (c.vp, c.wp, c.dp) != (c.vp_max, c.wp_max, c.dp_max) or bool(c.nonlethal)


def cost_of_acting(table: Table, own: CharacterStatus, asker: Player) -> Change | None:
    """What an action would do to a wounded hero whose turn it is."""
    combat = table.as_players_see_it().combat
    if combat is None or combat.turn != own.name:
        return None
    try:
        tried = table.campaign.record(Act(own.name), dry_run=True, asker=asker)
    except Refusal:
        return None
    return next((change for change in tried.changes if change.summary), None)


def _heroes_felled(answer: Receipt) -> list[str]:
    fates = []
    for change in answer.changes:
        if change.before and change.after and change.after.role == "party":
            new = [word for word in _DOWN if word in change.after.conditions and word not in change.before.conditions]
            fates += [f"This would leave {change.name} {new[0]}."] if new else []
    return fates
