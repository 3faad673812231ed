"""The odds of a command that is not recorded."""

from ledger.commands.declaring.command import Command
from ledger.commands.declaring.declaration import given_in, verb_of
from ledger.writing import drafts
from ledger.writing.context import Context
from ledger.writing.dice import DiceRoller
from projections.analysis import odds
from projections.refusal import Refusal
from projections.state import State

_NOBODY = drafts.Signature("", "", "", dry_run=True)


def odds_of(command: Command, present: State, newest: int) -> odds.Odds:
    """It is refused as the command itself would be."""
    verb, given = verb_of(type(command)), given_in(command)
    if verb not in ("hit", "crit", "do"):
        raise Refusal(f"There are odds for hit, crit and do, and none for {verb}.", code="not-allowed")
    if "seed" in given:
        raise Refusal("With `seed` every die is known, so there are no odds.", "Leave it out.", code="conflict")
    context = Context(present, present, DiceRoller(newest + 1, [], seed="odds"))
    recorded = _NOBODY.entry(newest + 1, present.now, command._checked_plan(context))
    accepted = drafts.judged(present, recorded, newest + 1, context.leniency).recorded
    return odds.odds(present, accepted, faces_were_typed="faces" in given)
