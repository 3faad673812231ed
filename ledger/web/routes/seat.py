"""A player's seat. Every call names who is asking, and `Campaign` decides what they may do and see."""

from collections.abc import Iterator
from contextlib import contextmanager

from flask import Blueprint, Response, request

from ledger.access import Player
from ledger.campaign import Campaign
from ledger.table.requests import KINDS
from ledger.table.table import Table
from ledger.web.forms import questions
from ledger.web.pages import following, render
from ledger.web.routes import writes
from ledger.web.routes.shared import order_of
from ledger.web.serving import guard
from projections.refusal import Refusal
from projections.rules.core import modifiers
from projections.rules.recovery.healing import SOURCES
from projections.rulesets import RULE_SETS

_PAGE = 10


def routes(table: Table) -> Blueprint:
    seat = Blueprint("seat", __name__, url_prefix="/seat")

    @contextmanager
    def seated() -> Iterator[tuple[Campaign, Player, str]]:
        with table.held(for_a_player=True) as campaign:
            asker = table.asker(guard.seat())
            assert asker
            name = next(c.name for c in table.as_players_see_it().characters if c.id == asker.character)
            yield campaign, asker, name

    def draw(edition: str) -> str:
        who, status = guard.seat() or "", table.as_players_see_it()
        asker = table.asker(who)
        assert asker
        own = next(c for c in status.characters if c.id == who)
        return render(
            "seat",
            edition=edition,
            run=table.run,
            own=own,
            sheet=table.campaign.sheet(asker=asker).characters[0],
            so_far=table.fight_so_far(),
            correction=table.latest_correction(),
            unable=modifiers.unable_by(own.conditions),
            cost=questions.cost_of_acting(table, own, asker),
            writes=table.seats_write,
            rules=RULE_SETS[status.rules],
            sources=SOURCES,
            requested=KINDS.get(table.requests.open.get(who, "")),
            declined=KINDS.get(table.requests.declined.get(who, "")),
            **order_of(status),
        )

    @seat.get("")
    def page() -> Response:
        return following(table, draw, for_a_player=True)

    @seat.get("/history")
    def history() -> str:
        with seated() as (campaign, asker, _):
            before = request.args.get("before", type=int)
            entries = campaign.log(last=_PAGE, before=before, asker=asker)[::-1]
            return render("own_history", entries=entries)

    @seat.get("/why/<int:entry>")
    def why(entry: int) -> str:
        with seated() as (campaign, asker, _):
            return render("why", why=campaign.why(entry, asker=asker), seat=asker, writes=table.seats_write)

    @seat.get("/why")
    def why_value() -> str:
        with seated() as (campaign, asker, name):
            return render("provenance", why=campaign.why_value(name, request.args.get("subject", ""), asker=asker))

    @seat.get("/action")
    def action() -> str:
        with seated() as (campaign, asker, _):
            return render("own_actions", sheet=campaign.sheet(asker=asker).characters[0])

    @seat.post("/do")
    def do() -> Response:
        return writes.replying(lambda: writes.submit(table))

    def _ask() -> writes.Reply:
        who, verb = guard.seat() or "", request.form.get("verb", "")
        table.require_writing(who)
        with seated():
            if not verb:
                table.requests.close(who)
                return writes.Reply(True, render("said", words="You have taken it back."))
            if verb not in KINDS or verb in RULE_SETS[table.as_players_see_it().rules].lacking:
                raise Refusal("That cannot be asked for.", code="forbidden")
            if table.as_players_see_it().combat:
                raise Refusal("Nobody rests during a fight.", code="in-combat")
            table.requests.ask(who, verb, table.as_players_see_it())
        return writes.Reply(True, render("said", words="Your request was sent."))

    @seat.post("/ask")
    def ask() -> Response:
        return writes.replying(_ask)

    return seat
