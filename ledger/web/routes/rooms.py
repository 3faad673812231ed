"""The GM's rooms: the table, preparing, time, history, fights, recaps, the players and the rules."""

from collections.abc import Callable
from functools import partial
from typing import Any

from flask import Blueprint, Response, request

from ledger.bestiary import Bestiary
from ledger.campaign import Campaign
from ledger.table.requests import KINDS
from ledger.web.pages import following, render
from ledger.web.routes import start
from ledger.web.serving.network import ServedTable
from projections.refusal import LedgerError, Refusal
from projections.rules.recovery.healing import SOURCES
from projections.rulesets import RULE_SETS
from projections.stored.sheet import USUAL_TYPES
from projections.views.status import CharacterStatus, Status
from projections.vocabulary import VERBS

Values = dict[str, Any]
Room = Callable[[Campaign, Status], Values]
_LATEST = 6
_PAGE = 40
_MOST_CREATURES = 50


def in_turn_order(status: Status) -> list[tuple[CharacterStatus, int | None]]:
    initiatives = {each.name: each.initiative for each in status.combat.order} if status.combat else {}
    rank = {name: at for at, name in enumerate(initiatives)}
    ordered = sorted(status.characters, key=lambda c: (rank.get(c.name, len(rank)), c.role != "party"))
    return [(c, initiatives.get(c.name)) for c in ordered]


def _table(campaign: Campaign, status: Status) -> Values:
    return {
        "rows": in_turn_order(status),
        "latest": campaign.log(last=_LATEST)[::-1],
        "sources": SOURCES,
        "types": USUAL_TYPES,
    }


def _prepare(campaign: Campaign, _: Status) -> Values:
    found, trouble = [], ""
    try:
        found = Bestiary().list(request.args.get("text", ""), cr=request.args.get("cr") or None).creatures
    except LedgerError as error:
        trouble = " ".join([error.message, *error.details])
    creatures = {"creatures": found[:_MOST_CREATURES], "found": len(found), "trouble": trouble}
    return {**creatures, "encounters": campaign.encounters().encounters}


def _time(campaign: Campaign, status: Status) -> Values:
    has_a_party = any(c.role == "party" for c in status.characters)
    return {"outlooks": campaign.forecast().characters if has_a_party else []}


def _history(campaign: Campaign, _: Status) -> Values:
    asked = request.args
    values: Values = {"kinds": sorted(VERBS), "sessions": campaign.outline().sessions, "audit": None, "trouble": ""}
    if asked.get("show") in ("open", "audit"):
        return values | {"audit": campaign.audit(), "entries": [], "older": None}
    try:
        entries = campaign.log(
            asked.get("who") or None,
            last=_PAGE + 1,
            kind=asked.get("kind") or None,
            everything=asked.get("show") == "all",
            search=asked.get("search", "").strip() or None,
            until=asked.get("until", "").strip() or None,
            session=asked.get("session", type=int),
            before=asked.get("before", type=int),
        )
    except Refusal as refusal:
        entries, values["trouble"] = [], " ".join([refusal.message, *refusal.details])
    return values | {"entries": entries[-_PAGE:][::-1], "older": entries[1].entry if len(entries) > _PAGE else None}


def _fights(campaign: Campaign, _: Status) -> Values:
    count = campaign.outline().fights
    if not count:
        return {"fight": None}
    number = min(count, max(1, request.args.get("combat", count, type=int)))
    fight = campaign.replay(number)
    step = min(len(fight.frames), max(1, request.args.get("step", 1, type=int)))
    return {"fight": fight, "count": count, "step": step, "near": campaign.fights_near(number)}


def _recap(campaign: Campaign, _: Status) -> Values:
    session, for_players = request.args.get("session", type=int), request.args.get("for") != "gm"
    recap = campaign.recap(session, for_players=for_players, format="markdown")
    return {"recap": recap, "sessions": campaign.outline().sessions}


def _rules(campaign: Campaign, _: Status) -> Values:
    return {"book": campaign.rules()}


def _in_every_room(table: ServedTable, status: Status) -> Values:
    rules, names = RULE_SETS[status.rules], {c.id: c.name for c in status.characters}
    asked = table.requests.open.items()
    return {
        "status": status,
        "rules": rules,
        "outline": table.campaign.outline(),
        "requests": [(who, names[who], verb, KINDS[verb]) for who, verb in asked if who in names],
        "asked": request.args,
    }


def routes(table: ServedTable) -> Blueprint:
    rooms = Blueprint("rooms", __name__)

    def show(name: str, room: Room) -> Response:
        def draw(edition: str) -> str:
            status = table.kept("status", table.campaign.status)
            values = _in_every_room(table, status) | room(table.campaign, status)
            return render(name, room=name, edition=edition, run=table.run, **values)

        return following(table, draw) if table.opened else start.page()

    def players(_: Campaign, __: Status) -> Values:
        return {"seats": table.seats(), "link": table.link, "network": table.network, "seats_write": table.seats_write}

    every_room: dict[str, Room] = {
        "table": _table,
        "prepare": _prepare,
        "time": _time,
        "history": _history,
        "fights": _fights,
        "recap": _recap,
        "seats": players,
        "rules": _rules,
    }
    for name, room in every_room.items():
        rooms.add_url_rule("/" if name == "table" else f"/{name}", name, partial(show, name, room))
    return rooms
