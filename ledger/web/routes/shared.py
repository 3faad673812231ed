"""The shared screen, which needs a key only behind a public address."""

from typing import Any

from flask import Blueprint, Response, redirect
from werkzeug.wrappers import Response as AnyResponse

from ledger.table.table import Table
from ledger.web.pages import following, render
from projections.views.sight import Glimpse, PlayersStatus


def order_of(status: PlayersStatus) -> dict[str, Any]:
    everyone = {c.name: Glimpse(c.name, c.conditions) for c in status.characters}
    everyone |= {each.name: each for each in status.others}
    fighting = [each.name for each in status.combat.order] if status.combat else []
    return {
        "heroes": [c.name for c in status.characters],
        "status": status,
        "order": [everyone[name] for name in fighting],
        "others": [each for each in status.others if each.name not in fighting],
    }


def routes(table: Table) -> Blueprint:
    shared = Blueprint("shared", __name__)

    @shared.get("/players")
    def screen() -> Response:
        def draw(edition: str) -> str:
            order = order_of(table.as_players_see_it())
            return render("players", edition=edition, run=table.run, so_far=table.fight_so_far(), **order)

        return following(
            table, lambda edition: table.kept(f"shared {edition}", lambda: draw(edition)), for_a_player=True
        )

    @shared.get("/players/")
    def with_a_slash() -> AnyResponse:
        return redirect("/players")

    return shared
