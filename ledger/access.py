"""The one place that decides what a player may do and see. The GM may do and see everything."""

from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import asdict, replace

from ledger.commands.declaring.command import Command
from ledger.commands.declaring.declaration import fields_of, given_in, verb_of
from ledger.reading.states.timeline import Timeline
from ledger.writing import lookup
from ledger.writing.drafts import Draft
from projections.character import Character
from projections.refusal import Refusal
from projections.state import State
from projections.views import accounts, sight, status
from projections.views.accounts import Account
from projections.views.own_accounts import OwnAccounts
from projections.views.reports import Receipt
from projections.words import name_key, word_key

if TYPE_CHECKING:
    from ledger.commands.play.checks import Check


class Player(Struct, frozen=True):
    """The player of one party member, or with no `character`, anyone who can see the shared screen.

    `character` is their name or their `id`. A former name works until another character takes it."""

    character: str | None = None


def forbidden(what: str) -> Refusal:
    return Refusal(f"Only the GM may {what}.", code="forbidden")


def own_character(player: Player, state: State) -> Character:
    given = player.character or ""
    once_so_called = [c for c in state.active.values() if name_key(given) in c.former_names]
    c = state.find(given) or state.named(given) or (once_so_called[0] if len(once_so_called) == 1 else None)
    if c is None or c.role != "party" or c.encounter:
        raise forbidden("do that, or the player of a party member")
    return c


def as_they_may_record(timeline: Timeline, own: Character, command: Command) -> Command:
    """A verb is closed to players unless its declaration says otherwise."""
    from ledger.commands.history.corrections import Dispute
    from ledger.commands.play.checks import Check

    given = given_in(command)
    if not command._players_may:
        raise forbidden(f"record {verb_of(type(command))}")
    if "override" in given:
        raise forbidden("lift a limit")
    if "restore" in given:
        raise forbidden("give uses back")
    for field in fields_of(type(command)):
        names_someone = field.kind in ("character", "targets", "entry-or-character")
        if names_someone and field.name in given and not isinstance(given[field.name], int):
            require_only(own, given[field.name])
    if isinstance(command, Dispute):
        return replace(command, entry=_disputed(own, command.entry, timeline))
    return _check_that_they_know_of(own, command, timeline.present) if isinstance(command, Check) else command


def _disputed(own: Character, entry: int | str, timeline: Timeline) -> int:
    from ledger.reading.log import Filter, log

    if isinstance(entry, int):
        return own_entry(own, timeline, entry).entry
    return log(timeline, Filter(who={own.id}), 1, OwnAccounts(timeline.present, own.id))[0].entry


def _check_that_they_know_of(own: Character, check: "Check", state: State) -> "Check":
    """They name a save as they are shown it. One against a secret cannot be found by trying its name, or its dice."""
    for shown, real in zip(sight.owed(state, own), status.owed(state, own), strict=True):
        if check.against is None or word_key(check.against) == word_key(shown.check):
            if shown != real and check.faces is not None:
                raise Refusal("No dice follow from failing this, so leave out `faces`.", code="conflict")
            return replace(check, against=real.check)
    what = "check" if check.against is None else "such check"
    raise Refusal(f"{own.name} owes no {what}.", code="no-check-owed")


def require_only(own: Character, targets: lookup.Targets) -> None:
    """Only their whole name will do. Whether a prefix or a pattern fits them alone would tell of others' names."""
    if {name_key(word) for word in lookup.words_of(targets)} != {name_key(own.name)}:
        raise forbidden(f"do that for anyone but {own.name}")


def own_entry(own: Character, timeline: Timeline, number: int) -> Account:
    """One that is secret, or is another's, or is not there at all, gets the same refusal."""
    from ledger.reading import own_history

    account = own_history.standing(timeline, number, OwnAccounts(timeline.present, own.id))
    if account is None:
        raise forbidden(f"look into an entry that is not in {own.name}'s history")
    return account


def refusal_for(refusal: Refusal) -> Refusal:
    """Its details may tell of others, and its advice be the GM's to take."""
    theirs = Refusal(refusal.message, code=refusal.code)
    theirs.field = refusal.field
    return theirs


def receipt_for(own: Character, draft: Draft) -> Receipt:
    told, state = OwnAccounts(draft.present, own.id), draft.present
    account = told.account(draft.work) if draft.work else accounts.as_stored(state, draft.recorded)
    now = told.sight.hero(state, told.sight.state(state), state.find(own.id) or own)
    return Receipt(
        **asdict(account),
        dry_run=draft.receipt.dry_run,
        combat=None,
        owing=[now] if now.owes else [],
        prompted=[name for name in draft.receipt.prompted if name == now.name],
        rolled_this_round=draft.receipt.rolled_this_round,
    )
