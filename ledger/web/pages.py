"""Drawing a page, and keeping it in step with the campaign."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from flask import Response, request

from ledger.formats.exports import html
from ledger.table.table import Table
from ledger.web.forms import wording
from ledger.web.forms.blow import mode_for
from ledger.web.serving import assets
from projections.refusal import Refusal
from projections.words import crowds, percent


def _as_options(values: Iterable[Any], label: Callable[[Any], str] = str) -> list[tuple[Any, str]]:
    return [(value, label(value)) for value in values]


_TEMPLATES = html.environment(Path(__file__).parent / "templates")
_TEMPLATES.globals.update(fields=wording.as_query, way=wording.way_of, title_of=wording.title_of, static=assets.ADDRESS)
_TEMPLATES.globals.update(mode_for=mode_for, is_a_healing_potion=wording.is_a_healing_potion)
_TEMPLATES.filters.update(percent=percent, crowds=crowds, plain=wording.in_plain_words, as_options=_as_options)


_DEFENCES = ("DR ", "resist", "immune", "vulnerable", "armor", "hardness", "fast", "regeneration", "Threat", "Hit DC")
_TEMPLATES.tests["holding"] = lambda items, item: item in items
_TEMPLATES.tests["defence"] = lambda phrase: phrase.startswith(_DEFENCES)


def render(template: str, **values: object) -> str:
    return _TEMPLATES.get_template(f"{template}.html").render(values)


def following(table: Table, draw: Callable[[str], str], *, for_a_player: bool = False, also: str = "") -> Response:
    """A page asks again and again with the edition that it shows, and gets nothing until there is another.

    `also` is whatever else this page changes with."""
    with table.held(for_a_player=for_a_player):
        edition = table.edition() + also
        if request.headers.get("X-Edition") == edition:
            return Response(status=204)
        return Response(draw(edition))


def stop_if_abandoned(_: object) -> None:
    """As the progress of long work, so that it ends when nobody waits for the answer."""
    if request.environ.get("waitress.client_disconnected", bool)():
        raise Refusal("Nobody is waiting for the answer any more.", code="closed")
