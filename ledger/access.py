"""The one place that decides what a player may do and see. The GM may do and see everything."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import asdict, replace

from ledger.commands.declaring import spelling
from ledger.commands.declaring.command import Command
from ledger.commands.declaring.declaration import fields_of, given_in, verb_of
from ledger.reading.states.timeline import Timeline
from ledger.writing import drafts, lookup
from ledger.writing.context import Context
from ledger.writing.dice import DiceRoller
from ledger.writing.drafts import Draft
from projections.character import Character
from projections.refusal import Refusal
from projections.state import State
from projections.stored.entries import Recorded
from projections.stored.events import Did
from projections.views import accounts, sight, status
from projections.views.accounts import Account
from projections.views.own_accounts import OwnAccounts
from projections.views.reports import Receipt
from projections.words import name_key, word_key

if TYPE_CHECKING:
    from ledger.commands.play.checks import Check
    from ledger.commands.play.doing import Do


class Player(Struct, frozen=True):
    """The player of one party member, or with no `character`, anyone who can see the shared screen.

    `character` is their name or their `id`. A former name works until another character takes it."""

    character: str | None = None
    sees_health: bool = True  # of NPCs, as a word


# Fields, and what a player would do by giving one.
_THE_GMS = {
    "override": "lift a limit",
    "restore": "give uses back",
    "seed": "fix the dice",
    **dict.fromkeys(("hit", "miss", "crit"), "say how an attack goes"),
}


def forbidden(what: str) -> Refusal:
    return Refusal(f"Only the GM may {what}.", code="forbidden")


def own_character(player: Player, state: State) -> Character:
    given = player.character or ""
    once_so_called = [c for c in state.active.values() if name_key(given) in c.former_names]
    c = state.find(given) or state.named(given) or (once_so_called[0] if len(once_so_called) == 1 else None)
    if c is None or c.role != "party" or c.encounter:
        raise forbidden("do that, or the player of a party member")
    return c


def as_they_may_record(timeline: Timeline, own: Character, command: Command, *, dry_run: bool) -> Command:
    """A verb is closed to players unless its declaration says otherwise."""
    from ledger.commands.history.corrections import Dispute
    from ledger.commands.play.checks import Check
    from ledger.commands.play.combat import Next
    from ledger.commands.play.doing import Do

    given = given_in(command)
    if not command._players_may:
        raise forbidden(f"record {verb_of(type(command))}")
    for name, what in _THE_GMS.items():
        is_a_threat_range = name == "crit" and isinstance(given.get(name), str)
        if name in given and not is_a_threat_range:
            raise forbidden(what)
    if isinstance(command, Do):
        return _deed(own, command, timeline, dry_run=dry_run)
    if isinstance(command, Next):
        if given or dry_run or not _is_their_turn(own, timeline.present):
            raise forbidden("pass or look at any turn but the end of your own")
        return command
    for field in fields_of(type(command)):
        names_someone = field.kind in ("character", "targets", "entry-or-character")
        if names_someone and field.name in given and not isinstance(given[field.name], int):
            require_only(own, given[field.name])
    if verb_of(type(command)) == "action":
        _rehearse(command, sight.Sight(timeline.present).for_planning(), timeline.newest + 1)
    if isinstance(command, Dispute):
        return replace(command, entry=_disputed(own, command.entry, timeline))
    return _check_that_they_know_of(own, command, timeline.present) if isinstance(command, Check) else command


def _is_their_turn(own: Character, state: State) -> bool:
    return state.combat is not None and state.combat.turn == own.id


def _deed(own: Character, do: "Do", timeline: Timeline, *, dry_run: bool) -> "Do":
    """With its targets under the names that the GM has for them."""
    present = timeline.present
    require_only(own, do.doers)
    if do.saves is not None:
        require_only(own, list(lookup.faces_by_name(do.saves)))
    if present.combat and not (do.free or _is_their_turn(own, present)):
        raise forbidden("have you act when it is not your turn, but for an attack of opportunity")
    known = sight.Sight(present).for_planning()
    [did] = _rehearse(do, known, timeline.newest + 1).events
    assert isinstance(did, Did)
    if dry_run and any(known.active[who].role != "party" for who in did.targets):
        raise forbidden("try out a deed against an NPC")
    return replace(do, targets=[present.name_of(who) for who in did.targets] or None, excepting=None)


def _rehearse(command: Command, known: State, number: int) -> Recorded:
    """On what the players know, so that no refusal tells them more."""
    context = Context(known, known, DiceRoller(number, []))
    recorded = drafts.Signature("", "", "", dry_run=True).entry(number, known.now, command._checked_plan(context))
    return drafts.judged(known, recorded, number, context.leniency).recorded


@contextmanager
def after_the_rehearsal(command: Command) -> Iterator[None]:
    """Whatever refuses such a command now is something that they do not know of."""
    try:
        yield
    except Refusal as refusal:
        if verb_of(type(command)) not in ("do", "action", "next") or refusal.code == "stale":
            raise
        raise Refusal("That cannot be done just now. Ask your GM.", code="not-allowed") from None


def as_typed(command: Command) -> str:
    return spelling.line(spelling.as_data(command))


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


def own_entry(own: Character, timeline: Timeline, number: int, *, with_health: bool = True) -> Account:
    """One that is secret, or is another's, or is not there at all, gets the same refusal."""
    from ledger.reading import own_history

    account = own_history.standing(timeline, number, OwnAccounts(timeline.present, own.id, with_health=with_health))
    if account is None:
        raise forbidden(f"look into an entry that is not in {own.name}'s history")
    return account


def refusal_for(refusal: Refusal) -> Refusal:
    """Its details may tell of others, and its advice be the GM's to take."""
    theirs = Refusal(refusal.message, code=refusal.code)
    theirs.field = refusal.field
    return theirs


def receipt_for(player: Player, own: Character, draft: Draft) -> Receipt:
    told, state = OwnAccounts(draft.present, own.id, with_health=player.sees_health), draft.present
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
