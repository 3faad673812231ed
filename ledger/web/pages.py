"""Views as HTML. Every value is escaped."""

from base64 import b64encode
from hashlib import sha256
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from msgspec import Struct
from msgspec.structs import replace

from ledger.campaign import Campaign
from ledger.web import charts as geometry
from projections.refusal import Refusal
from projections.rules.blows import REGENERATION_OFF
from projections.rules.healing import SOURCES
from projections.rulesets import RULE_SETS
from projections.sheet import USUAL_TYPES
from projections.views.reports import Replay
from projections.views.status import CharacterStatus, Status

_HERE = Path(__file__).parent
_TEMPLATES = Environment(
    loader=FileSystemLoader(_HERE / "templates"), autoescape=True, undefined=StrictUndefined, auto_reload=False,
    trim_blocks=True, lstrip_blocks=True,
)  # fmt: skip
_DIGITS_AS_LETTERS = str.maketrans("0123456789", "ghijklmnop")
_TIMELINE = 40
_MOST_CHARTED = 1000


def _render(template: str, **values: object) -> str:
    return _TEMPLATES.get_template(f"{template}.html").render(values)


def edition(campaign: Campaign) -> tuple[int, str]:
    """The newest entry, and a word that differs if another history of that length takes this one's place."""
    newest, digest = campaign._head
    return newest, digest[:16].translate(_DIGITS_AS_LETTERS)


def _in_turn_order(status: Status) -> list[tuple[CharacterStatus, int | None]]:
    seats = {seat.name: seat.initiative for seat in status.combat.order} if status.combat else {}
    rank = {name: at for at, name in enumerate(seats)}
    return [(c, seats.get(c.name)) for c in sorted(status.characters, key=lambda c: rank.get(c.name, len(rank)))]


def _board_values(campaign: Campaign) -> dict[str, object]:
    # Taken first, so that a write in between makes the page ask again.
    _, drawn_from = edition(campaign)
    status = campaign.status()
    return {
        "edition": drawn_from,
        "status": status,
        "rows": _in_turn_order(status),
        "entries": campaign.log(last=_TIMELINE, everything=True)[::-1],
    }


def screen(campaign: Campaign) -> str:
    features = RULE_SETS[campaign.rules().rules].features
    return _render("screen", features=features, sources=SOURCES, types=USUAL_TYPES, **_board_values(campaign))


def board(campaign: Campaign) -> str:
    return _render("board", **_board_values(campaign))


class _Seen(Struct):
    """All that the players may know of anyone outside the party."""

    name: str
    conditions: list[str]


def _players_values(campaign: Campaign) -> dict[str, object]:
    """The templates are never given an NPC's numbers, so they cannot leak one."""
    _, drawn_from = edition(campaign)
    status = campaign.status()
    seen = [
        (_Seen(c.name, [word for word in c.conditions if word != REGENERATION_OFF]), c.role, initiative is not None)
        for c, initiative in _in_turn_order(status)
    ]
    return {
        "edition": drawn_from,
        "entry": status.entry,
        "clock": status.clock,
        "pools": status.pools,
        "round": status.combat.round if status.combat else None,
        "turn": status.combat.turn if status.combat else None,
        "party": [c for c in status.characters if c.role == "party"],
        "order": [each for each, _, fighting in seen if fighting],
        "others": [each for each, role, fighting in seen if role != "party" and not fighting],
    }


def players(campaign: Campaign) -> str:
    return _render("players", **_players_values(campaign))


def players_board(campaign: Campaign) -> str:
    return _render("players_board", **_players_values(campaign))


def why(campaign: Campaign, entry: int) -> str:
    return _render("why", why=campaign.why(entry))


def fight(campaign: Campaign, combat: int | None) -> str:
    return _render("fight", fight=campaign.replay(combat))


def charts(campaign: Campaign, name: str) -> str:
    c, labels = campaign.character(name), campaign.status(name).pools
    try:
        last_fight = campaign.replay()
        drawn = [geometry.pools(last_fight.title, c.name, labels, (frame.account for frame in last_fight.frames))]
    except Refusal:
        drawn = []
    history = campaign.log(c.name, last=_MOST_CHARTED)
    title = "The campaign" if len(history) < _MOST_CHARTED else f"Their newest {_MOST_CHARTED:,} entries"
    drawn += [
        geometry.pools(title, c.name, labels, history),
        geometry.forecast(campaign.forecast(c.name).characters[0]),
    ]
    return _render("charts", c=c, charts=[chart for chart in drawn if chart])


def fight_page(replay: Replay) -> str:
    """One file with no script, and without the GM's notes."""
    replay = replace(replay, frames=[frame for frame in replay.frames if frame.account.verb != "note"])
    accounts = [frame.account for frame in replay.frames]
    names = dict.fromkeys(change.name for account in accounts for change in account.changes)
    drawn = [chart for name in names if (chart := geometry.pools(name, name, replay.pools, accounts))]
    css = (_HERE / "static" / "table.css").read_text("utf-8")
    return _render(
        "fight_file", fight=replay, charts=drawn, css=css, css_hash=b64encode(sha256(css.encode()).digest()).decode()
    )
