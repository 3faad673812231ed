"""The pages, and the parts of them that are fetched again when there is news."""

from collections.abc import Callable
from pathlib import Path

from flask import Blueprint, Response, request, send_file

from ledger.campaign import Campaign
from ledger.commands.players import Glimpse, Player, PlayersStatus
from ledger.formats import charts, html
from ledger.web.table import Table
from projections.refusal import Refusal
from projections.rules.healing import SOURCES
from projections.rulesets import RULE_SETS
from projections.sheet import USUAL_TYPES
from projections.views.status import CharacterStatus, Status

_TEMPLATES = html.environment(Path(__file__).parent / "templates")
_DIGITS_AS_LETTERS = str.maketrans("0123456789", "ghijklmnop")
_TIMELINE = 40
_MOST_CHARTED = 1000


def routes(table: Table) -> Blueprint:
    pages, campaign = Blueprint("pages", __name__), table.campaign
    drawn: dict[str, tuple[str, str]] = {}  # by template: the edition, and the page

    def following(template: str, values: Callable[[Campaign], dict[str, object]]) -> Response:
        """Nothing unless there is news. It is drawn once for all who ask, and a poll never queues behind a write."""
        if not table.lock.acquire(timeout=0.05):
            return Response(status=204)
        try:
            newest, edition = _edition(campaign)
            if request.args.get("since", type=int) == newest and request.args.get("edition", edition) == edition:
                return Response(status=204)
            if template not in drawn or drawn[template][0] != edition:
                drawn[template] = (edition, _render(template, **values(campaign)))
            return Response(drawn[template][1])
        finally:
            table.lock.release()

    @pages.get("/")
    def screen() -> str:
        with table.lock:
            features = RULE_SETS[campaign.rules().rules].features
            return _render("screen", features=features, sources=SOURCES, types=USUAL_TYPES, **_board(campaign))

    @pages.get("/board")
    def board() -> Response:
        return following("board", _board)

    @pages.get("/players")
    def players() -> str:
        with table.lock:
            return _render("players", **_players_board(campaign))

    @pages.get("/players/board")
    def players_board() -> Response:
        return following("players_board", _players_board)

    @pages.get("/why/<int:entry>")
    def why(entry: int) -> str:
        with table.lock:
            return _render("why", why=campaign.why(entry))

    @pages.get("/fight")
    def fight() -> str:
        with table.lock:
            return _render("fight", fight=campaign.replay(request.args.get("combat", type=int)))

    @pages.get("/charts")
    def character_charts() -> str:
        with table.lock:
            return _charts(campaign, request.args.get("name", ""))

    @pages.get("/static/table.css")
    def style_sheet() -> Response:
        return send_file(html.STYLE_SHEET)

    return pages


def _render(template: str, **values: object) -> str:
    return _TEMPLATES.get_template(f"{template}.html").render(values)


def _edition(campaign: Campaign) -> tuple[int, str]:
    """The newest entry, and a word that differs if another history of that length takes this one's place."""
    newest, digest = campaign._head
    return newest, digest[:16].translate(_DIGITS_AS_LETTERS)


def _in_turn_order(status: Status) -> list[tuple[CharacterStatus, int | None]]:
    initiatives = {each.name: each.initiative for each in status.combat.order} if status.combat else {}
    rank = {name: at for at, name in enumerate(initiatives)}
    ordered = sorted(status.characters, key=lambda c: rank.get(c.name, len(rank)))
    return [(c, initiatives.get(c.name)) for c in ordered]


def _board(campaign: Campaign) -> dict[str, object]:
    # Taken first, so that a write in between makes the page ask again.
    _, edition = _edition(campaign)
    status, entries = campaign.status(), campaign.log(last=_TIMELINE, everything=True)
    return {"edition": edition, "status": status, "rows": _in_turn_order(status), "entries": entries[::-1]}


def _players_board(campaign: Campaign) -> dict[str, object]:
    _, edition = _edition(campaign)
    status = campaign.status(asker=Player())
    assert isinstance(status, PlayersStatus)
    everyone = {c.name: Glimpse(c.name, c.conditions) for c in status.characters}
    everyone |= {each.name: each for each in status.others}
    fighting = [each.name for each in status.combat.order] if status.combat else []
    return {
        "edition": edition,
        "entry": status.entry,
        "clock": status.clock,
        "pools": status.pools,
        "round": status.combat.round if status.combat else None,
        "turn": status.combat.turn if status.combat else None,
        "party": status.characters,
        "order": [everyone[name] for name in fighting],
        "others": [each for each in status.others if each.name not in fighting],
    }


def _charts(campaign: Campaign, name: str) -> str:
    c, labels = campaign.character(name), campaign.status(name).pools
    try:
        last_fight = campaign.replay()
        drawn = [charts.pools(last_fight.title, c.name, labels, (frame.account for frame in last_fight.frames))]
    except Refusal:
        drawn = []
    history = campaign.log(c.name, last=_MOST_CHARTED)
    title = "The campaign" if len(history) < _MOST_CHARTED else f"Their newest {_MOST_CHARTED:,} entries"
    drawn += [charts.pools(title, c.name, labels, history), charts.forecast(campaign.forecast(c.name).characters[0])]
    return _render("charts", c=c, charts=[chart for chart in drawn if chart])
