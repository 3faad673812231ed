"""HTML that is saved as a file, and the parts that the web table shares with it. Every value is escaped."""

from base64 import b64encode
from hashlib import sha256
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from msgspec.structs import replace

from ledger.formats import charts
from projections.views import secrecy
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


def fight_page(replay: Replay) -> str:
    """One file with no script, and without the GM's notes and secrets."""
    frames = [
        Frame(secrecy.account(frame.account), [secrecy.character(c) for c in frame.characters])
        for frame in replay.frames
        if frame.account.verb not in ("note", "define")
    ]
    replay = replace(replay, frames=frames)
    accounts = [frame.account for frame in replay.frames]
    names = dict.fromkeys(change.name for account in accounts for change in account.changes)
    drawn = [chart for name in names if (chart := charts.pools(name, name, replay.pools, accounts))]
    css = STYLE_SHEET.read_text("utf-8")
    css_hash = b64encode(sha256(css.encode()).digest()).decode()
    return environment().get_template("fight_file.html").render(fight=replay, charts=drawn, css=css, css_hash=css_hash)
