"""HTML that is saved as a file, and the parts that the web table shares with it. Every value is escaped."""

from base64 import b64encode
from hashlib import sha256
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from msgspec.structs import replace

from ledger.formats import charts
from projections.views import secrecy
from projections.views.accounts import Account
from projections.views.recap import Recap
from projections.views.reports import Frame, Replay

_TEMPLATES = Path(__file__).parent / "templates"
STYLE_SHEET = _TEMPLATES / "table.css"


def environment(*more_templates: Path) -> Environment:
    return Environment(
        loader=FileSystemLoader([_TEMPLATES, *more_templates]),
        autoescape=True,
        undefined=StrictUndefined,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def _is_of_the_unseen(account: Account) -> bool:
    is_their_turn = account.verb == "next" and account.turn_is_hidden
    touched = [secrecy.is_unseen(change.after) for change in account.changes]
    return all(touched) if touched else is_their_turn


def fight_page(replay: Replay) -> str:
    """One file with no script, and without the GM's notes, secrets and hidden NPCs."""
    frames = [
        Frame(
            secrecy.account(frame.account), [secrecy.character(c) for c in frame.characters if not secrecy.is_unseen(c)]
        )
        for frame in replay.frames
        if frame.account.verb not in ("note", "define", "hide") and not _is_of_the_unseen(frame.account)
    ]
    replay = replace(replay, frames=frames)
    accounts = [frame.account for frame in replay.frames]
    names = dict.fromkeys(change.name for account in accounts for change in account.changes)
    drawn = [chart for name in names if (chart := charts.pools(name, name, replay.pools, accounts))]
    return _whole_file("fight_file.html", fight=replay, charts=drawn)


def recap_page(recap: Recap) -> str:
    """In ASCII, so that no terminal or pipe can garble it."""
    return _whole_file("recap_file.html", recap=recap).encode("ascii", "xmlcharrefreplace").decode()


def _whole_file(template: str, **values: object) -> str:
    css = STYLE_SHEET.read_text("utf-8")
    css_hash = b64encode(sha256(css.encode()).digest()).decode()
    return environment().get_template(template).render(values, css=css, css_hash=css_hash)
