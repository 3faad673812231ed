"""HTML that is saved as a file, and the parts that the web table shares with it. Every value is escaped."""

import re
from base64 import b64encode
from hashlib import sha256
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ledger.formats.exports import charts
from projections.views.recap import Recap
from projections.views.reports import Replay

_TEMPLATES = Path(__file__).parent / "templates"
STYLE_SHEET = _TEMPLATES / "table.css"


_ON_A_PAGE = {"Voided": "Struck out", "voided": "struck out", "Round 0": "Surprise round"}


def page_words(said: str) -> str:
    """A headline or a standing may begin with a word that only the terminal has."""
    return re.sub(r"^(?:Voided(?= #)|Round 0\b|voided$)", lambda found: _ON_A_PAGE[found[0]], said)


def environment(*more_templates: Path) -> Environment:
    made = Environment(
        loader=FileSystemLoader([_TEMPLATES, *more_templates]),
        autoescape=True,
        undefined=StrictUndefined,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    made.filters["page_words"] = page_words
    return made


def fight_page(replay: Replay) -> str:
    """One file with no script."""
    accounts = [frame.account for frame in replay.frames]
    names = {change.after.id: change.name for account in accounts for change in account.changes if change.after}
    drawn = [chart for who, name in names.items() if (chart := charts.pools(name, who, replay.pools, accounts))]
    return _whole_file("fight_file.html", fight=replay, charts=drawn)


def recap_page(recap: Recap) -> str:
    """In ASCII, so that no terminal or pipe can garble it."""
    return _whole_file("recap_file.html", recap=recap).encode("ascii", "xmlcharrefreplace").decode()


def _whole_file(template: str, **values: object) -> str:
    css = STYLE_SHEET.read_text("utf-8")
    css_hash = b64encode(sha256(css.encode()).digest()).decode()
    return environment().get_template(template).render(values, css=css, css_hash=css_hash)
