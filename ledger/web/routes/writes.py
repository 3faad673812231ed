"""The routes to which the pages' forms are sent. Each is answered with words that are ready to show."""

from collections.abc import Callable

from flask import Blueprint, Response, request
from msgspec import Struct
from msgspec.structs import replace

from ledger.access import Player
from ledger.bestiary import Bestiary
from ledger.campaign import Campaign
from ledger.commands.declaring import spelling
from ledger.commands.declaring.command import Command
from ledger.commands.declaring.declaration import verb_of
from ledger.store.errors import StoreError
from ledger.table.table import Table
from ledger.web.forms import blow, submissions
from ledger.web.forms.forms import CORRECTIONS, Values
from ledger.web.forms.uploads import uploaded_texts
from ledger.web.forms.wording import INNER, in_plain_words
from ledger.web.pages import render
from ledger.web.routes import api
from ledger.web.serving import guard
from ledger.web.serving.network import ServedTable
from projections.refusal import LedgerError, Refusal
from projections.rules.core.checks import ONCE_A_ROUND
from projections.rulesets import RULE_SETS
from projections.views.reports import Receipt
from projections.views.status import CharacterStatus

# What these do hangs on what the GM was looking at.
_DEPENDENT = ("undo", "redo", "next", "combat end", "combat start", *CORRECTIONS)
_UNSURE = (
    "The first try may have been recorded, and the table has been restarted since. Look at the latest entries, and "
    "send it again only if it is not there."
)


class Reply(Struct, frozen=True):
    ok: bool
    html: str = ""
    entry: int | None = None  # the one that was written
    field: str = ""  # that is wrong, with the words to put beside it
    message: str = ""
    confirms: int | None = None  # it waits to be confirmed, and holds while this is the newest entry
    code: str = ""


def refused(error: LedgerError, field: str = "") -> Reply:
    message, advice = in_plain_words(" ".join([error.message, *error.details])), error.advice
    if error.code == "stale":
        message, advice = "Something was recorded since you last looked, so this was not done. Look again.", ()
    return Reply(False, render("refusal", message=message, advice=advice), None, field, message, code=error.code)


def replying(act: Callable[[], Reply]) -> Response:
    try:
        return api.as_json(act())
    except LedgerError as error:
        if isinstance(error, StoreError) and guard.seat():
            raise
        return api.as_json(refused(error, error.field))


def submit(table: Table) -> Reply:
    """For the GM and for a seat alike."""
    seat, form = guard.seat(), request.form
    table.require_writing(seat)
    values = blow.spelt_out(form) if blow.is_the_panel(form) else form
    token, owner = form.get("token", "")[:200], f"page {seat}"
    with table.held(for_a_player=seat is not None) as campaign:
        command, asker = submissions.command_of(values), table.asker(seat)
        first: Reply | None = table.answered(owner, token, command)
        if first:
            return first
        was_first_sent_to_another_run = "retry" in form and form.get("run") != table.run
        if was_first_sent_to_another_run and form.get("seen", type=int) != campaign.newest:
            raise Refusal(_UNSURE)
        try:
            reply = _judged(campaign, command, asker, values)
        except Refusal as refusal:
            if "preview" in form:
                return refused(refusal)
            field = refusal.field.replace("command.", INNER)
            return refused(refusal, blow.BOX_OF.get(field, field) if blow.is_the_panel(form) else field)
        if reply.entry:
            table.note_answer(owner, token, command, reply.entry, reply)
            if seat is None and "granting" in form:
                table.requests.close(form["granting"])
        return reply


def _judged(campaign: Campaign, command: Command, asker: Player | None, values: Values) -> Reply:
    form, verb = request.form, verb_of(type(command))
    seen, is_confirmed = form.get("seen", type=int), "confirmed" in form

    def record(*, dry_run: bool, seen: int | None = None) -> Receipt:
        typed = spelling.line(spelling.as_data(command))
        note = form.get("note", "")
        return campaign.record(command, note=note, dry_run=dry_run, typed=typed, seen=seen, asker=asker)

    if "preview" in form and asker is None:
        rolls = blow.rolls_dice(values, RULE_SETS[campaign.rules().rules])
        return Reply(True, render("preview", answer=record(dry_run=True), rolls=rolls))
    if verb in CORRECTIONS and not is_confirmed:
        answer = record(dry_run=True)
        return Reply(True, render("receipt", answer=answer, seat=None), confirms=answer.entry - 1)
    if (
        verb == "check"
        and not is_confirmed
        and any(step.rule == ONCE_A_ROUND.id for step in record(dry_run=True).steps)
    ):
        return Reply(True, render("again"), confirms=campaign.newest)
    owed = _owed_by(campaign.status().characters) if verb == "combat end" and asker is None else []
    answer = record(dry_run=False, seen=seen if verb in _DEPENDENT or is_confirmed else None)
    lapsed = [each for each in owed if each not in _owed_by(answer.owing)]
    return Reply(True, render("receipt", answer=answer, seat=asker, lapsed=lapsed), answer.entry)


def _owed_by(characters: list[CharacterStatus]) -> list[tuple[str, str]]:
    return [(c.name, owed.title) for c in characters for owed in c.owes]


def _stock() -> Reply:
    pasted = request.form.get("text", "")
    try:
        texts = uploaded_texts("text") | ({"The pasted text": pasted} if pasted.strip() else {})
        if not texts:
            raise Refusal("Paste stat blocks, or choose a file.")
        return Reply(True, render("stocked", done=Bestiary().add(texts, skip_bad="skip_bad" in request.form)))
    except Refusal as refusal:
        return replace(refused(refusal), field="text")


def routes(table: ServedTable) -> Blueprint:
    writes = Blueprint("writes", __name__)

    def said(words: str) -> Reply:
        return Reply(True, render("said", words=words))

    @writes.post("/do")
    def do() -> Response:
        return replying(lambda: submit(table))

    @writes.post("/bestiary/add")
    def stock() -> Response:
        return replying(_stock)

    @writes.post("/bestiary/remove")
    def remove() -> Response:
        return replying(lambda: said(f"Removed {Bestiary().remove(request.form['name']).name} from the bestiary."))

    @writes.post("/seats/decline")
    def decline() -> Response:
        table.requests.close(request.form["who"], declined=True)
        return replying(lambda: said("Declined."))

    @writes.post("/seats/replace")
    def replace_key() -> Response:
        table.replace_key(request.form["who"])
        return replying(lambda: said("The old link no longer works. Show the player the new one."))

    @writes.post("/seats/open")
    def open_to_phones() -> Response:
        def act() -> Reply:
            table.network.open_to_phones()
            return said("Phones on this network can now join, until the table is stopped.")

        return replying(act)

    return writes
