"""The one place that decides what a player may do and see. The GM may do and see everything."""

from msgspec import Struct
from msgspec.structs import asdict, replace

from ledger.commands.command import Command
from ledger.commands.declaration import fields_of, given_in, verb_of
from ledger.reading.timeline import Timeline
from ledger.writing import names
from projections.character import REGENERATION_OFF, Character
from projections.history import CORRECTIONS
from projections.refusal import Refusal
from projections.state import State
from projections.views import secrecy
from projections.views.accounts import Account
from projections.views.downtime import Forecast
from projections.views.reports import Explanation, Provenance, Receipt
from projections.views.status import CharacterStatus, CombatStatus, Status
from projections.words import name_key, word_key


class Player(Struct, frozen=True):
    """The player of one party member, or with no `character`, anyone who can see the shared screen."""

    character: str | None = None


class Glimpse(Struct, frozen=True):
    """All that players may know of anyone outside the party."""

    name: str
    conditions: list[str]


class PlayersStatus(Status, frozen=True):
    """`characters` is the party alone."""

    others: list[Glimpse]


def forbidden(what: str) -> Refusal:
    return Refusal(f"Only the GM may {what}.", code="forbidden")


def own_character(player: Player, state: State) -> Character:
    c = state.named(player.character or "")
    if c is None or c.role != "party" or c.encounter:
        raise forbidden("do that, or the player of a party member")
    return c


# What a player may do


def require_may_record(player: Player, command: Command, timeline: Timeline) -> None:
    """A verb is closed to players unless its declaration says otherwise."""
    own, given = own_character(player, timeline.present), given_in(command)
    if not command._players_may:
        raise forbidden(f"record {verb_of(type(command))}")
    if "override" in given:
        raise forbidden("lift a limit")
    if "restore" in given:
        raise forbidden("give uses back")
    for field in fields_of(type(command)):
        if field.name not in given:
            continue
        if field.kind == "entry-or-character" and isinstance(given[field.name], int):
            require_own_entry(own, timeline, given[field.name])
        elif field.kind in ("character", "targets", "entry-or-character"):
            require_only(own, given[field.name])


def require_only(own: Character, targets: names.Targets) -> None:
    """Only their whole name will do. Whether a prefix or a pattern fits them alone would tell of others' names."""
    if {name_key(word) for word in names.words_of(targets)} != {name_key(own.name)}:
        raise forbidden(f"do that for anyone but {own.name}")


def require_own_entry(own: Character, timeline: Timeline, number: int) -> None:
    """By the command that stands under that number, or that last did."""
    source = timeline.history.survey(timeline.existing(number) - 1).amended.get(number, number)
    recorded = timeline.journal.entry(source)
    if own.id not in {each.who for each in recorded.events} | {each.who for each in recorded.entry.outcome}:
        raise forbidden(f"look into an entry that did not touch {own.name}")


# What a player may see


def refusal_for(refusal: Refusal) -> Refusal:
    """Its details may tell of others, and its advice be the GM's to take."""
    return Refusal(refusal.message, code=refusal.code)


def status_for(status: Status) -> PlayersStatus:
    party = [secrecy.character(c) for c in status.characters if c.role == "party" and not c.encounter]
    others = [
        Glimpse(c.name, [word for word in c.conditions if word not in (REGENERATION_OFF, *c.secrets)])
        for c in status.characters
        if c.role != "party" and not (c.retired or secrecy.is_unseen(c))
    ]
    shown = replace(status, characters=party, combat=_order_for(status.combat, party, others))
    return PlayersStatus(**asdict(shown), others=others)


def _order_for(combat: CombatStatus | None, party: list[CharacterStatus], others: list[Glimpse]) -> CombatStatus | None:
    if combat is None:
        return None
    heroes = {c.name for c in party}
    seen = heroes | {each.name for each in others}
    order = [each if each.name in heroes else replace(each, initiative=None) for each in combat.order]
    return replace(
        combat, turn=combat.turn if combat.turn in seen else None, order=[each for each in order if each.name in seen]
    )


def account_for(own: Character, account: Account) -> Account | None:
    """What an entry did to their own character, and nothing else of it. None if it did nothing to them."""
    account = secrecy.account(account)
    changes = [change for change in account.changes if change.after and change.after.id == own.id]
    if not changes or (account.secret and not changes[0].summary):
        return None
    name_then = changes[0].name
    return replace(
        account,
        # The headline of a correction holds the GM's reason.
        headline="A correction by the GM" if account.verb in CORRECTIONS else account.headline,
        changes=changes,
        steps=[replace(step, advice=None) for step in account.steps if step.name == name_then],
        skipped=[],
        stranded=[],
        told=[],
        note="",
        override="",
    )


def accounts_for(own: Character, accounts: list[Account]) -> list[Account]:
    return [shown for account in accounts if (shown := account_for(own, account))]


def explanation_for(own: Character, why: Explanation) -> Explanation:
    """The reasons for corrections are the GM's."""
    now, first = (account and account_for(own, account) for account in (why.now, why.first))
    own_disputes = [each for each in why.related if each.verb == "dispute" and each.author == own.name]
    return replace(why, now=now, first=first, related=own_disputes)


def provenance_for(own: Character, why: Provenance) -> Provenance:
    if not _is_in_the_open(why):
        raise forbidden("ask about that")
    return replace(why, steps=[step for step in why.steps if not step.secret], entries=accounts_for(own, why.entries))


def _is_in_the_open(why: Provenance) -> bool:
    sides = [side for account in why.entries for change in account.changes for side in (change.before, change.after)]
    return all(word_key(why.subject) not in map(word_key, side.secrets) for side in sides if side)


def forecast_for(forecast: Forecast) -> Forecast:
    return replace(
        forecast,
        characters=[
            replace(each, ticks_left_out=False, why_never=each.why_never and "Rest alone will not do it.")
            for each in forecast.characters
        ],
    )


def receipt_for(own: Character, receipt: Receipt) -> Receipt:
    """A player's command aims at their own character alone, so only what comes with it needs leaving out."""
    owing = [secrecy.character(c) for c in receipt.owing if c.id == own.id]
    return replace(secrecy.account(receipt), owing=owing, about=[], remarks=[], advice=[])
