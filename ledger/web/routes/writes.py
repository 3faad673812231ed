"""The routes to which the pages' forms are sent. Each is answered with words that are ready to show."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from flask import Blueprint, Response, request
from msgspec import Struct
from msgspec.structs import replace

from ledger.access import Player, as_typed
from ledger.bestiary import Bestiary
from ledger.commands.declaring.command import Command
from ledger.commands.declaring.declaration import verb_of
from ledger.commands.play.blows import Crit, Hit
from ledger.commands.play.care import Heal
from ledger.commands.play.checks import Check
from ledger.formats.detection import read_records
from ledger.store.errors import StoreError
from ledger.table.table import Table
from ledger.web.forms import blow, questions, submissions
from ledger.web.forms.forms import CORRECTIONS, Values
from ledger.web.forms.uploads import uploaded_texts
from ledger.web.forms.wording import INNER, in_plain_words
from ledger.web.pages import render
from ledger.web.routes import api
from ledger.web.serving import guard
from ledger.web.serving.network import ServedTable
from projections.refusal import LedgerError, Refusal
from projections.rulesets import RULE_SETS
from projections.views.reports import Receipt
from projections.views.status import CharacterStatus
from projections.words import listed

# What these do hangs on what the GM was looking at.
_DEPENDENT = ("undo", "redo", "next", "combat end", "combat start", *CORRECTIONS)
_SELF_CAST = ("lay-on-hands", "channel")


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
        if "retry" in form and (receipt := campaign.recorded_with(f"page {token}", asker=asker)):
            return Reply(True, render("receipt", answer=receipt, seat=asker), receipt.entry)
        try:
            reply = _judged(table, command, asker, values, token and f"page {token}")
        except Refusal as refusal:
            if "preview" in form:
                return refused(refusal)
            field = refusal.field.replace("command.", INNER)
            return refused(refusal, blow.box_for(form, field) if blow.is_the_panel(form) else field)
        if reply.entry:
            table.note_answer(owner, token, command, reply.entry, reply)
        return reply


def _judged(table: Table, command: Command, asker: Player | None, values: Values, token: str) -> Reply:
    campaign, form, verb = table.campaign, request.form, verb_of(type(command))
    seen, is_confirmed = form.get("seen", type=int), "confirmed" in form
    seen = seen if verb in _DEPENDENT or is_confirmed else None
    table.edition()
    heroes = [c.name for c in table.as_players_see_it().characters]
    if "granting" in form and form["granting"] not in table.requests.open:
        raise Refusal("That request has lapsed, or was taken back, so nothing was recorded.")
    if isinstance(command, Check) and "owed_dcs" in form and asker is None:
        _require_still_owed(campaign.character(command.name), command.against, form["owed_dcs"])
    command, left_out = _cast_by_the_player(command) if asker else _without_the_dead(table, command)

    def record(*, dry_run: bool = True) -> Receipt:
        given: dict[str, Any] = {"note": form.get("note", ""), "typed": as_typed(command), "token": token}
        is_checked = not dry_run or verb not in CORRECTIONS
        return campaign.record(command, dry_run=dry_run, seen=seen if is_checked else None, asker=asker, **given)

    if "preview" in form:
        if asker or verb == "do":
            return Reply(True)
        rolls = verb in ("hit", "crit", "heal") and blow.rolls_dice(values, RULE_SETS[campaign.rules().rules])
        return Reply(True, render("preview", answer=record(), rolls=rolls, left_out=left_out))
    if not is_confirmed and asker and (doubt := questions.for_a_player(table, command, asker)):
        return Reply(True, render("question", question=doubt, seat=asker), confirms=campaign.newest)
    if not is_confirmed and (question := questions.question_for(command, record, heroes, is_a_player=bool(asker))):
        return Reply(True, render("question", question=question, seat=None), confirms=campaign.newest)
    owed = _owed_by(campaign.status().characters) if verb == "combat end" and asker is None else []
    answer = record(dry_run=False)
    lapsed = [each for each in owed if each not in _owed_by(answer.owing)]
    return Reply(True, render("receipt", answer=answer, seat=asker, lapsed=lapsed, left_out=left_out), answer.entry)


def _require_still_owed(c: CharacterStatus, check: str | None, dcs_shown: str) -> None:
    """Their player may have rolled it since the form was opened, and the next may have the same name."""
    if ",".join(str(owed.dc) for owed in c.owes if owed.check == check) != dcs_shown:
        raise Refusal(f"What {c.name} owes has changed, so nothing was recorded.", "Close this, and look again.")


def _cast_by_the_player(command: Command) -> tuple[Command, str]:
    """Nobody else lays on hands or channels through their seat."""
    if isinstance(command, Heal) and command.source in _SELF_CAST and command.caster_level is None:
        return replace(command, by=command.targets[0]), ""
    return command, ""


def _without_the_dead(table: Table, command: Command) -> tuple[Command, str]:
    """One dead goblin must not stop a fireball."""
    if not isinstance(command, Hit | Crit) or len(command.targets) < 2:
        return command, ""
    dead = [c.name for c in table.campaign.status(command.targets).characters if "dead" in c.conditions]
    living = [name for name in command.targets if name not in dead]
    if not (dead and living):
        return command, ""
    halved = [name for name in command.half or () if name not in dead]
    return replace(command, targets=living, half=halved or None), f"Left out, as already dead: {listed(dead)}."


def _owed_by(characters: list[CharacterStatus]) -> list[tuple[str, str]]:
    return [(c.name, owed.title) for c in characters for owed in c.owes]


def _stock() -> Reply:
    pasted = request.form.get("text", "")
    try:
        texts = uploaded_texts("text") | ({"The pasted text": pasted} if pasted.strip() else {})
        if not texts:
            raise Refusal("Paste stat blocks, or choose a file.")
        if "confirmed" not in request.form and (heroes := _heroes_in(texts)):
            words = f"{listed(heroes)} would become monsters for all your campaigns. To bring a party in, use Import."
            return Reply(True, render("question", question=questions.Question(words)), confirms=1)
        return Reply(True, render("stocked", done=Bestiary().add(texts, skip_bad="skip_bad" in request.form)))
    except Refusal as refusal:
        return replace(refused(refusal), field="text")


def _heroes_in(texts: dict[str, str]) -> list[str]:
    """Those whom an import would put in the party. Adding says what is wrong with any that cannot be read."""
    found = []
    for record in (each for text in texts.values() for each in read_records(text)):
        with suppress(Refusal):
            fields = record.creature().fields
            found += [fields["name"]] if fields.get("role", "party") == "party" else []
    return found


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
        with table.held():
            for who in request.form.getlist("who"):
                table.requests.close(who, declined=True)
        return replying(lambda: said("Declined."))

    @writes.post("/seats/replace")
    def replace_key() -> Response:
        table.replace_key(request.form["who"])
        return replying(lambda: said("The old link no longer works. Show the player the new one."))

    @writes.post("/seats/open")
    def open_to_phones() -> Response:
        def act() -> Reply:
            table.let_phones_join(lets=True)
            return said("Phones on this network can now join, also after a restart.")

        return replying(act)

    @writes.post("/seats/close")
    def close_to_phones() -> Response:
        table.let_phones_join(lets=False)
        return replying(lambda: said("From the next start, only this machine can reach the table."))

    @writes.route("/working", methods=["GET", "POST"])
    def working() -> Response:
        if request.method == "POST":
            table.long_work.stop()
        return api.as_json(table.long_work.share())

    @writes.post("/foretell")
    def foretell() -> Response:
        table.foretell(request.form.get("encounter"), request.form.get("rules"))
        return replying(lambda: Reply(True))

    return writes
