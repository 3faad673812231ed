"""The GM's rooms: the table, preparing, time, history, fights, recaps, the players and the rules."""

from collections.abc import Callable
from functools import partial
from typing import Any, Literal

from flask import Blueprint, Response, request

from ledger.bestiary import Bestiary
from ledger.campaign import Campaign
from ledger.table.requests import KINDS
from ledger.web import fighting
from ledger.web.forms.blow import POTIONS
from ledger.web.pages import following, render
from ledger.web.routes import start
from ledger.web.serving.network import ServedTable
from projections.refusal import LedgerError, Refusal
from projections.rules.recovery.healing import SOURCES
from projections.rulesets import RULE_SETS
from projections.stored.sheet import USUAL_TYPES
from projections.views.accounts import Account
from projections.views.status import Status
from projections.vocabulary import VERBS
from projections.words import listed

Values = dict[str, Any]
Room = Callable[[Campaign, Status], Values]
_LATEST = 6
_PAGE = 40
_MOST_CREATURES = 50


def _table(campaign: Campaign, status: Status) -> Values:
    rows = fighting.rows_of(status)
    return {
        "rows": rows,
        "offer": fighting.offer(campaign, status, rows, request.args.get("doer", "")),
        "next_up": fighting.after_the_crowd(status, rows),
        "potions": POTIONS,
        "heals_by": _healing_actions(campaign, status),
        "latest": campaign.log(last=_LATEST)[::-1],
        "sources": SOURCES,
        "types": USUAL_TYPES,
    }


def _healing_actions(campaign: Campaign, status: Status) -> dict[str, dict[str, str]]:
    """By character, the action that each counter of potions pays for."""
    names = [c.name for c in status.characters if c.actions and any("potion" in counter for counter in c.uses)]
    sheets = campaign.sheet(names).characters if names else []
    return {each.name: {it.spends: it.title for it in each.actions if it.heals} for each in sheets}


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


def _found(campaign: Campaign) -> list[Account]:
    """For one character, both what they took and what they dealt."""
    asked, who = request.args, request.args.get("who") or None
    log = partial(
        campaign.log,
        last=_PAGE + 1,
        kind=asked.get("kind") or None,
        everything=asked.get("show") == "all",
        turns=asked.get("show") != "deeds",
        search=asked.get("search", "").strip() or None,
        in_any_order=True,
        until=asked.get("until", "").strip() or None,
        session=asked.get("session", type=int),
        before=asked.get("before", type=int),
    )
    if who is None:
        return log()
    both = {each.entry: each for each in (*log(who), *log(by=who))}
    return sorted(both.values(), key=lambda each: (each.clock.elapsed, each.entry))[-_PAGE - 1 :]


def _history(campaign: Campaign, _: Status) -> Values:
    asked = request.args
    values: Values = {"kinds": sorted(VERBS), "sessions": campaign.outline().sessions, "audit": None, "trouble": ""}
    if asked.get("show") in ("open", "audit"):
        return values | {"audit": campaign.audit(), "heading": campaign.heading, "entries": [], "older": None}
    try:
        entries = _found(campaign)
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
    asked = request.args
    session: int | Literal["all"] | None = "all" if asked.get("session") == "all" else asked.get("session", type=int)
    recap = campaign.recap(session, for_players=asked.get("for") != "gm")
    return {"recap": recap, "sessions": campaign.outline().sessions}


def _rules(campaign: Campaign, _: Status) -> Values:
    return {"book": campaign.rules()}


def _in_every_room(table: ServedTable, status: Status) -> Values:
    rules, names = RULE_SETS[status.rules], {c.id: c.name for c in status.characters}
    asking = {verb: [who for who, its in table.requests.open.items() if its == verb and who in names] for verb in KINDS}
    return {
        "status": status,
        "rules": rules,
        "outline": table.campaign.outline(),
        "requests": [(ids, [names[who] for who in ids], verb, KINDS[verb]) for verb, ids in asking.items() if ids],
        "listed": listed,
        "foretelling": table.foretelling,
        "asked": request.args,
    }


def routes(table: ServedTable) -> Blueprint:
    rooms = Blueprint("rooms", __name__)

    def show(name: str, room: Room) -> Response:
        def draw(edition: str) -> str:
            status = table.kept("status", table.campaign.status)
            values = _in_every_room(table, status) | room(table.campaign, status)
            return render(name, room=name, edition=edition, run=table.run, **values)

        also = table.foretelling.edition if table.foretelling and name == "prepare" else ""
        return following(table, draw, also=also) if table.opened else start.page()

    def players(_: Campaign, __: Status) -> Values:
        return {"table": table}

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
