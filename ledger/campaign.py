"""The one way in: every verb of the command line, the shell and the web table is a call on `Campaign`."""

import random
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import wraps
from typing import TYPE_CHECKING, Any, BinaryIO, Self, cast

from ledger.commands import founding
from ledger.commands.arguments import Function, Progress, checked
from ledger.commands.base import Command, Context
from ledger.commands.history import HistoryCommand, Note, Redo, Undo
from ledger.reading.timeline import Timeline
from ledger.store.database import LOCK_SECONDS, Database, Location
from ledger.store.errors import Collision, Damaged, StoreError
from ledger.store.gate import Gate
from ledger.store.journal import Journal
from ledger.store.locations import database_at
from ledger.writing import drafts, limits, names
from ledger.writing.dice import DiceRoller, Thrown
from ledger.writing.drafts import Draft, Signature, signature_of
from ledger.writing.names import Targets
from projections.entries import Setting
from projections.refusal import Refusal
from projections.rulesets import DEFAULT
from projections.state import State
from projections.views import downtime, reports, status
from projections.views.accounts import Account
from projections.views.status import CharacterStatus, Status

if TYPE_CHECKING:
    from ledger.store.backup import Salvage


def _unwatched(_: int) -> None:
    pass


def _guarded(method: Function) -> Function:
    method = checked(method)

    @wraps(method)
    def call(self: "Campaign", *values: Any, **named: Any) -> Any:
        with self._gate.entered(), self._one_call():
            return method(self, *values, **named)

    return cast(Function, call)


class Campaign:
    """An open campaign. Every call sees what other writers have recorded. Threads that share it take turns.

    A call that is refused raises `Refusal`, and one that cannot use the store `StoreError`. Neither writes anything,
    unless its message says that this is not known."""

    def __init__(self, store: Database) -> None:
        self._store, self._journal = store, Journal(store)
        self._timeline, self._gate = Timeline(self._journal), Gate()
        self._salvaged: Salvage | None = None

    @classmethod
    @checked
    def open(cls, location: Location, *, salvage: bool = False) -> Self:
        """Opens a file, or a `postgresql://` URL. With `salvage` even a damaged file opens, so as to `export` it."""
        store = database_at(location)
        try:
            store.require_campaign()
        except Damaged:
            if not salvage:
                raise
        except BaseException:
            store.close()
            raise
        store.end_call()
        return cls(store)

    @classmethod
    @checked
    def create(
        cls,
        location: Location,
        rules: str = DEFAULT,
        *,
        options: Mapping[str, Setting] | None = None,
        calendar: Location = "days",
        start: str | None = None,
        note: str = "",
        author: str | None = None,
    ) -> Self:
        """Starts a campaign, and opens it. `calendar` is a built-in name or a Simple Calendar file."""
        with cls._founding(location) as campaign:
            campaign._begin(founding.Init(rules, options, calendar, start), signature_of(author, "init", note, False))
        return cls(database_at(location))

    @classmethod
    @checked
    def restore(
        cls,
        location: Location,
        source: BinaryIO,
        *,
        name: str = "export",
        progress: Progress = _unwatched,
        salvage: bool = False,
    ) -> Self:
        """Makes a new campaign from a binary file that `export` wrote. `progress` is given the bytes read.

        With `salvage` it keeps the whole entries of a damaged file, and `salvaged` then says what it left."""
        with cls._founding(location) as campaign:
            campaign._fill(source, name, progress, salvage)
        restored = cls(database_at(location))
        restored._salvaged = campaign._salvaged
        return restored

    @property
    def salvaged(self) -> "Salvage | None":
        """None, unless `restore` met damage: then it has `kept`, `line`, `damage` and `lines_left`."""
        return self._salvaged

    @classmethod
    @contextmanager
    def _founding(cls, location: Location) -> Iterator[Self]:
        with database_at(location).founding() as store:
            campaign = cls(store)
            with campaign._journal.transaction():
                yield campaign
                campaign._timeline.save()

    @contextmanager
    def _one_call(self) -> Iterator[None]:
        try:
            yield
        except (KeyboardInterrupt, SystemExit):
            # It may have struck between two halves of taking an entry in.
            self._timeline.forget()
            raise
        finally:
            if not self._store.in_transaction:
                self._store.end_call()

    def _begin(self, init: founding.Init, signed: Signature) -> reports.Receipt:
        draft = drafts.ordinary(State(), 1, init.plan(), signed)
        self._timeline.append(draft.recorded, draft.present)
        return draft.receipt

    def _fill(self, source: BinaryIO, name: str, progress: Progress, salvage: bool) -> int:
        from ledger.store.backup import restore

        self._salvaged = restore(self._journal, source, name, progress, salvage)
        self._timeline.catch_up()
        return self._timeline.newest

    def close(self) -> None:
        """Leaving a `with` block does this too."""
        if not self._gate.closed:
            with self._gate.entered():
                if self._store.in_transaction:
                    raise Refusal("A Campaign cannot be closed inside its transaction.", "Leave that block first.")
                self._gate.closed = True
                self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _fresh(self) -> Timeline:
        # Within a transaction nobody else can write, but one inside it may have been rolled back.
        if not (self._store.in_transaction and self._timeline.newest):
            self._timeline.catch_up()
        return self._timeline

    @_guarded
    def record(
        self,
        command: Command,
        *,
        note: str = "",
        author: str | None = None,
        dry_run: bool = False,
        typed: str | None = None,
    ) -> reports.Receipt:
        """Judges a command and appends it as one entry. `typed` is the user's own wording, for the log."""
        signed = signature_of(author, repr(command) if typed is None else typed, note, dry_run)
        deadline, thrown = time.monotonic() + 3 * LOCK_SECONDS, Thrown()
        while True:
            timeline = self._fresh()
            news = self._news_of_replacement()
            if news and isinstance(command, Undo | Redo):
                timeline.missing = None
                raise Refusal(f"{news[0]} So nothing was undone or redone.", "Look first: wounds log")
            roller = DiceRoller(timeline.newest + 1, thrown)
            draft = self._draft(command, signed, roller)
            with suppress(Collision):
                if not dry_run:
                    timeline.append(draft.recorded, draft.present, draft.trail)
                    timeline.missing = None
                draft.receipt.remarks.extend(news)
                return draft.receipt
            if isinstance(command, Undo | Redo):
                raise drafts.overtaken(type(command).__name__.lower())
            if time.monotonic() > deadline or self._journal.head() == (timeline.newest, timeline.hash):
                raise StoreError(
                    "The entry could not be appended, and nothing was written.", "Try again, or: wounds verify"
                )
            thrown = roller.thrown
            time.sleep(random.uniform(0, 0.02))

    def _news_of_replacement(self) -> list[str]:
        if (missing := self._timeline.missing) is None:
            return []
        return [
            f"The campaign was replaced or restored while it was open: entry #{missing}, as it was read here, "
            "is not in it now."
        ]

    def _draft(self, command: Command, signed: Signature, roller: DiceRoller) -> Draft:
        if isinstance(command, HistoryCommand) and not isinstance(command, Note):
            from ledger.writing.corrections import Corrector

            return Corrector(self._timeline, signed, roller).draft(command)
        present = self._timeline.present
        context = Context(present, present, roller)
        return drafts.ordinary(present, roller.entry, command._plan(context), signed, context)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All that is recorded inside is kept, or on an exception none of it. Other writers wait meanwhile."""
        with self._gate.held(), self._one_call():
            try:
                with self._journal.transaction():
                    self._timeline.catch_up()
                    yield
            except BaseException:
                self._timeline.forget()
                raise
            if not self._store.in_transaction:
                self._timeline.save()

    @property
    @_guarded
    def newest(self) -> int:
        """The newest entry's number. Cheap enough to poll."""
        return self._journal.newest()

    @property
    @_guarded
    def _head(self) -> tuple[int, str]:
        """Unlike `newest`, this also changes when the store is replaced by one of the same length."""
        return self._journal.head()

    @_guarded
    def status(
        self,
        targets: Targets | None = None,
        *,
        excepting: Targets | None = None,
        at: int | None = None,
        on: str | None = None,
    ) -> Status:
        """Now; or as the table saw it just after entry `at`; or, corrected, at the game time `on`."""
        timeline = self._fresh()
        state, entry = timeline.present, timeline.newest
        if at is not None and on is not None:
            raise Refusal("--at and --on do not go together.", "Give one of them.")
        if at is not None:
            state, entry = timeline.view(timeline.existing(at)).end(), at
        elif on is not None:
            from ledger.reading import inquiries

            state, entry = inquiries.state_on(timeline.view(), inquiries.moment_on(state, on))
        return status.status(state, entry, names.chosen(state, targets, excepting))

    @_guarded
    def character(self, name: str) -> CharacterStatus:
        """One character now."""
        state = self._fresh().present
        return status.character(state, names.one(state, name))

    @_guarded
    def log(
        self,
        targets: Targets | None = None,
        *,
        excepting: Targets | None = None,
        last: int = 20,
        kind: str | None = None,
        since: str | None = None,
        everything: bool = False,
    ) -> list[Account]:
        """The newest entries, oldest first. With `everything`, also what was undone, voided or replaced."""
        from ledger.reading import inquiries

        timeline = self._fresh()
        state = timeline.present
        who = {c.id for c in names.chosen(state, targets, excepting)} if targets or excepting else None
        moment = 0 if since is None else inquiries.past_moment(state, since)
        return inquiries.log(timeline, who, limits.number(last, "--last", 1), inquiries.verb(kind), moment, everything)

    @_guarded
    def why(self, entry: int) -> reports.Explanation:
        """Each step of an entry, as it stands and as first recorded, with its corrections and disputes."""
        from ledger.reading.why import of_entry

        timeline = self._fresh()
        return of_entry(timeline, timeline.existing(entry))

    @_guarded
    def why_value(self, name: str, subject: str) -> reports.Provenance:
        """How "vp", "wp", "dp", "rest", "second-wind" or a condition came to be as it is."""
        from ledger.reading.why import of_value

        timeline = self._fresh()
        return of_value(timeline, names.one(timeline.present, name), limits.word(subject, "what to explain"))

    @_guarded
    def replay(self, combat: int | None = None, *, first: int | None = None, last: int | None = None) -> reports.Replay:
        """A combat, by default the last, or a range of entries, with the pools after each."""
        from ledger.reading import inquiries

        return inquiries.replay(self._fresh(), combat, first, last)

    @_guarded
    def audit(self) -> reports.Audit:
        """Overrides, adjustments, house rules, corrections, stranded entries and disputes."""
        from ledger.reading import inquiries

        return inquiries.audit(self._fresh())

    @_guarded
    def what_if(self, option: str, value: Setting) -> reports.WhatIf:
        """Where the campaign would differ had the option always been so."""
        from ledger.reading import inquiries

        return inquiries.what_if(self._fresh(), option, value)

    @_guarded
    def forecast(self, targets: Targets = "party", *, excepting: Targets | None = None) -> downtime.Forecast:
        """The days of ordinary life, bed and care that would leave each character whole."""
        state = self._fresh().present
        return downtime.forecast(state, names.chosen(state, targets, excepting))

    @_guarded
    def rules(self) -> reports.Rulebook:
        """The rules and options in force."""
        state = self._fresh().present
        return reports.rulebook(state.rules, state.options)

    @_guarded
    def verify(
        self, *, hash: str | None = None, outcomes: bool = False, progress: Progress = _unwatched
    ) -> reports.Verdict:
        """Checks the whole store, and raises `StoreError` at the first damage. `progress` is given entries done."""
        from ledger.reading.verification import verify

        return verify(self._journal, hash, outcomes, progress)

    @_guarded
    def export(self, out: BinaryIO, format: str = "jsonl", *, progress: Progress = _unwatched) -> int:
        """Writes "jsonl", the lossless backup, or "csv" to a binary file, and returns the number of entries."""
        from ledger.formats import spreadsheet
        from ledger.store import backup

        if format not in ("jsonl", "csv"):
            raise Refusal("The formats are jsonl and csv.")
        return (
            backup.export(self._journal, out, progress)
            if format == "jsonl"
            else spreadsheet.export(self._fresh(), out, progress)
        )
