"""A first visit: starting a campaign, or restoring one."""

import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import BinaryIO, cast

from flask import Blueprint, Response, request
from werkzeug.datastructures import FileStorage

from ledger.campaign import Campaign
from ledger.table.table import Table
from ledger.text.shown.comparison import COMPARISON
from ledger.web.forms.submissions import WrongField
from ledger.web.pages import render
from ledger.web.routes.writes import Reply, replying
from projections import effort
from projections.gametime.calendars import CALENDARS
from projections.refusal import LedgerError, Refusal
from projections.rulesets import DEFAULT, RULE_SETS, rule_set
from projections.stored.entries import Setting

_SQLITE = b"SQLite format 3"


def page() -> Response:
    rule_sets = [RULE_SETS[name] for name in COMPARISON]
    return Response(render("start", rule_sets=rule_sets, comparison=COMPARISON, default=DEFAULT, calendars=CALENDARS))


def _create(location: str) -> Campaign:
    form, upload = request.form, request.files.get("calendar_file")
    rules, options = rule_set(form.get("rules", "")), {}
    for option in rules.options:
        field = f"{rules.name}.{option.name}"
        try:
            options[option.name] = option.read(form.get(field, option.default))
        except Refusal as refusal:
            raise WrongField(field, refusal.message) from None
    with tempfile.TemporaryDirectory() as folder:
        calendar: str | Path = form.get("calendar", "days")
        if upload and upload.filename:
            upload.save(calendar := Path(folder, "calendar.json"))
        elif calendar not in CALENDARS:
            raise WrongField("calendar", "Choose one of these.")
        try:
            if (old := request.files.get("carry_from")) and old.filename:
                return _carried_over(location, rules.name, options, _as_a_campaign(old, Path(folder)))
            return Campaign.create(
                location, rules.name, options=options, calendar=calendar, start=form.get("start") or None
            )
        except WrongField:
            raise
        except Refusal as refusal:
            field = {"bad-file": "calendar_file", "bad-value": "start"}.get(refusal.code, "")
            raise WrongField(field, refusal.message, *refusal.details) from None


def _as_a_campaign(upload: FileStorage, folder: Path) -> Path:
    """From its own file, or from a backup."""
    upload.save(saved := folder / "upload")
    with saved.open("rb") as file:
        if file.read(len(_SQLITE)) == _SQLITE:
            return saved
        file.seek(0)
        try:
            Campaign.restore(folder / "old.db", file, name=upload.filename or "").close()
        except LedgerError as error:
            raise WrongField("carry_from", "That is neither a campaign nor a whole backup.", error.message) from None
    return folder / "old.db"


def _carried_over(location: str, rules: str, options: dict[str, Setting], old: Path) -> Campaign:
    """Only an option that the GM has changed on the page wins over the old campaign's."""
    changed = {name: value for name, value in options.items() if value != RULE_SETS[rules].option(name).default}
    try:
        return Campaign.create(location, rules, options=changed, carry_from=old)
    except LedgerError as error:
        raise WrongField("carry_from", error.message) from None


def _restore(location: str) -> Campaign:
    upload = request.files.get("backup")
    if not (upload and upload.filename):
        raise WrongField("backup", "Choose a backup.")
    try:
        return Campaign.restore(
            location,
            cast(BinaryIO, upload.stream),
            name=upload.filename,
            salvage="salvage" in request.form,
            progress=partial(effort.report, total=request.content_length or 0),
        )
    except LedgerError as error:
        way_on = "To keep its whole entries, tick “If it is damaged, keep what is sound”."
        can_be_salvaged = "salvage" not in request.form and "salvage" in " ".join(error.hints)
        raise WrongField("backup", error.message, *([way_on] if can_be_salvaged else [])) from None


def routes(table: Table) -> Blueprint:
    start = Blueprint("start", __name__)

    def found(make: Callable[[str], Campaign]) -> Reply:
        with table.locked():
            if table.opened:
                raise Refusal("A campaign has been started here already. Open this page again.", code="exists")
            table.opened = make(table.location)
        if salvaged := table.opened.salvaged:
            return Reply(True, render("salvaged", said=salvaged.in_words()))
        if table.opened.carried is not None:
            return Reply(True, render("carried", everyone=table.opened.carried))
        return Reply(True)

    @start.post("/start")
    def begin() -> Response:
        return replying(lambda: found(_create))

    @start.post("/restore")
    def restore() -> Response:
        return replying(lambda: found(_restore))

    return start
