"""What the GM or a player is shown and asked before it is recorded."""

from collections.abc import Callable

from msgspec import Struct

from ledger.access import Player
from ledger.commands.declaring.command import Command
from ledger.commands.declaring.declaration import verb_of
from ledger.commands.play.doing import Do
from ledger.table.table import Table
from ledger.web.forms.forms import CORRECTIONS
from projections.rules.core.checks import ONCE_A_ROUND
from projections.views.reports import Receipt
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


def of_a_deed(table: Table, do: Do, asker: Player) -> Question | None:
    """A player cannot undo, so a slip of the thumb is asked about."""
    doubts = ["You have acted this turn."] if table.has_acted(asker) else []
    actions = table.campaign.sheet(asker=asker).characters[0].actions
    heroes = [c.name for c in table.as_players_see_it().characters if c.name in many(do.targets or ())]
    if heroes and any(each.title == do.title and each.harms for each in actions):
        doubts.append(f"This may harm {listed(heroes)}.")
    return Question(" ".join([*doubts, "Go ahead?"])) if doubts else None


def _heroes_felled(answer: Receipt) -> list[str]:
    fates = []
    for change in answer.changes:
        if change.before and change.after and change.after.role == "party":
            new = [word for word in _DOWN if word in change.after.conditions and word not in change.before.conditions]
            fates += [f"This would leave {change.name} {new[0]}."] if new else []
    return fates
