"""What the GM can save: a backup, a table, a fight and a recap. And the seats' QR codes."""

import io
from functools import partial
from tempfile import TemporaryFile
from typing import BinaryIO, Literal, cast

import segno
from flask import Blueprint, Response, abort, request, send_file

from ledger.formats.exports.html import fight_page
from ledger.web.serving.network import ServedTable
from projections import effort

_RECAPS = {"html": "html", "md": "markdown", "txt": "text"}


def _saved(text: str, name: str) -> Response:
    return send_file(io.BytesIO(text.encode()), as_attachment=True, download_name=name)


def routes(table: ServedTable) -> Blueprint:
    files = Blueprint("files", __name__, url_prefix="/files")

    @files.get("/campaign.<any(jsonl, csv):format>")
    def export(format: str) -> Response:
        # It is whole before any of it is sent, so that one that fails cannot pass for a backup.
        held = cast(BinaryIO, TemporaryFile())  # noqa: SIM115
        with table.held() as campaign:
            entries = campaign.export(held, format, progress=partial(effort.report, total=campaign.newest))
        held.seek(0)
        return send_file(held, as_attachment=True, download_name=f"campaign-{entries}.{format}")

    @files.get("/fight-<int:number>.html")
    def fight(number: int) -> Response:
        with table.held() as campaign:
            return _saved(fight_page(campaign.replay(number, for_players=True)), f"fight-{number}.html")

    @files.get("/recap-<int:session>.<any(html, md, txt):ending>")
    @files.get("/recap-<any(all):session>.<any(html, md, txt):ending>")
    def recap(session: int | Literal["all"], ending: str) -> Response:
        with table.held() as campaign:
            found = campaign.recap(session, for_players=request.args.get("for") != "gm", format=_RECAPS[ending])
        return _saved(found.text, f"recap-{session}.{ending}")

    @files.get("/code.svg")
    def code() -> Response:
        links = {each.who: table.link(each) for each in table.seats()} | {"": table.shared_link()}
        image = io.BytesIO()
        segno.make_qr(links.get(request.args.get("who", "")) or abort(404)).save(
            image, "svg", light="#fff", omitsize=True
        )
        return Response(image.getvalue(), mimetype="image/svg+xml")

    return files
