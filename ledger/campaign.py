"""The one way in: every verb of the command line, the shell and the web table is a call on `Campaign`.

What only some calls need is imported by those calls, since start-up is most of a command's time."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import wraps
from typing import TYPE_CHECKING, Any, Self, cast

from ledger.commands import players
from ledger.commands.arguments import FileOrPath, Function, Progress, checked, require_type
from ledger.commands.command import Command
from ledger.commands.players import Player
from ledger.reading.timeline import Timeline
from ledger.store.database import Database, Location
from ledger.store.errors import Damaged
from ledger.store.gate import Gate
from ledger.store.journal import Journal
from ledger.store.locations import database_at
from ledger.writing import drafts, limits, names, recording
from ledger.writing.context import Leniency
from ledger.writing.drafts import Signature, signature_of
from ledger.writing.names import Targets
from projections.character import Character
from projections.entries import Setting
from projections.refusal import LedgerError, Refusal
from projections.rulesets import DEFAULT, RULE_SETS
from projections.state import State
from projections.views import downtime, reports, status
from projections.views.accounts import Account
from projections.views.status import CharacterStatus, Status

if TYPE_CHECKING:
    from ledger.store.backup import Salvage


def _unwatched(_: int) -> None:
    pass


def _public(function: Function) -> Function:
    """Checks the types of its arguments, and makes an error fit for whoever is asking."""
    function = checked(function)

    @wraps(function)
    def call(*values: Any, **named: Any) -> Any:
        try:
            return function(*values, **named)
        except LedgerError as error:
            from ledger.commands import suggestions

            if isinstance(error, Refusal) and named.get("asker"):
                raise players.refusal_for(error) from None
            suggestions.complete(
                error, next((each for each in (*values, *named.values()) if isinstance(each, Command)), None)
            )
            raise

    return cast(Function, call)


def _one_at_a_time(method: Function) -> Function:
    method = _public(method)

    @wraps(method)
    def call(self: "Campaign", *values: Any, **named: Any) -> Any:
        with self._gate.entered(), self._one_call():
            return method(self, *values, **named)

    return cast(Function, call)


class Campaign:
    """An open campaign. Every call sees what other writers have recorded. Threads that share it take turns.

    A call that is refused raises `Refusal`, and one that cannot use the store `StoreError`. Neither writes anything,
    unless its code is "unconfirmed". `asker` is None for the GM, or a `Player`."""

    def __init__(self, store: Database) -> None:
        self._store, self._journal = store, Journal(store)
        self._timeline, self._gate = Timeline(self._journal), Gate()
        self._salvaged: Salvage | None = None

    # Opening and closing

    @classmethod
    @_public
    def open(cls, location: Location, *, salvage: bool = False) -> Self:
        """Opens a file, or a `postgresql://` URL. With `salvage` even a damaged file opens, so as to `export` it."""
        store = database_at(location)
        try:
            store.require_campaign()
        except BaseException as error:
            store.close()
            if not (salvage and isinstance(error, Damaged)):
                raise
        store.end_call()
        return cls(store)

    @classmethod
    @_public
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
            campaign._begin(rules, options or {}, calendar, start, signature_of(author, "init", note, False))
        return cls(database_at(location))

    @classmethod
    @_public
    def restore(
        cls,
        location: Location,
        source: FileOrPath,
        *,
        name: str = "export",
        progress: Progress = _unwatched,
        salvage: bool = False,
    ) -> Self:
        """Makes a new campaign from what `export` wrote: a path, or a binary file. `progress` is given the bytes read.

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

    def _begin(
        self, rules: str, options: Mapping[str, Setting], calendar: Location, start: str | None, signature: Signature
    ) -> reports.Receipt:
        from ledger.commands.tasks import calendar_at
        from ledger.writing.founding import first_entry

        plan = first_entry(rules, options, calendar_at(calendar), start)
        draft = drafts.from_plan(State(), 1, plan, signature, Leniency())
        self._timeline.append(draft.recorded, draft.present)
        return draft.receipt

    def _fill(self, source: FileOrPath, name: str, progress: Progress, salvage: bool) -> int:
        from ledger.store import backup

        if isinstance(source, str | os.PathLike):
            self._salvaged = backup.restore_from_path(self._journal, os.fspath(source), progress, salvage)
        else:
            self._salvaged = backup.restore(self._journal, source, name, progress, salvage)
        self._timeline.catch_up()
        return self._timeline.newest

    def close(self) -> None:
        """Leaving a `with` block does this too."""
        if not self._gate.closed:
            with self._gate.entered():
                if self._store.in_transaction:
                    hint = "Leave that block first."
                    raise Refusal("A Campaign cannot be closed inside its transaction.", hint, code="conflict")
                self._gate.closed = True
                self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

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

    def _fresh(self) -> Timeline:
        self._timeline.refresh()
        return self._timeline

    def _fresh_for_the_gm(self, asker: Player | None, what: str) -> Timeline:
        if asker:
            raise players.forbidden(what)
        return self._fresh()

    def _own(self, asker: Player, targets: Targets | None = None) -> Character:
        """The asker's character, who must be the only one of any targets."""
        own = players.own_character(asker, self._timeline.present)
        if targets is not None:
            players.require_only(own, self._timeline.present, targets)
        return own

    # Writing

    @_one_at_a_time
    def record(
        self,
        command: Command,
        *,
        note: str = "",
        author: str | None = None,
        dry_run: bool = False,
        typed: str | None = None,
        seen: int | None = None,
        asker: Player | None = None,
    ) -> reports.Receipt:
        """Judges a command and appends it as one entry. `typed` is the user's own wording, for the log.

        With `seen`, it is refused unless that is still the newest entry."""
        if asker:
            players.require_may_record(asker, command, self._fresh())
            author = self._own(asker).name
        signature = signature_of(author, repr(command) if typed is None else typed, note, dry_run)
        receipt = recording.record(self._timeline, command._draft, signature, seen, command._depends_on)
        return players.receipt_for(self._own(asker), receipt) if asker else receipt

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

    # Reading

    @property
    @_one_at_a_time
    def newest(self) -> int:
        """The newest entry's number. Cheap enough to poll."""
        return self._journal.newest()

    @property
    @_one_at_a_time
    def _head(self) -> tuple[int, str]:
        """Unlike `newest`, this also changes when the store is replaced by one of the same length."""
        return self._journal.head()

    @_one_at_a_time
    def _take_news(self) -> str | None:
        """Says, once, that the store was replaced."""
        news = self._fresh().news_of_replacement()
        self._timeline.missing = None
        return news

    @_one_at_a_time
    def status(
        self,
        targets: Targets | None = None,
        *,
        excepting: Targets | None = None,
        at: int | None = None,
        on: str | None = None,
        asker: Player | None = None,
    ) -> Status:
        """Now; or as the table saw it just after entry `at`; or, corrected, at the game time `on`."""
        if asker and (targets, excepting, at, on) != (None, None, None, None):
            raise players.forbidden("choose whom or when to look at")
        limits.at_most_one(at=at, on=on)
        timeline = self._fresh()
        if at is not None:
            state, entry = timeline.view(timeline.existing(at)).end(), at
        elif on is not None:
            from ledger.reading import moments

            state, entry = moments.state_on(timeline.view(), moments.moment_on(timeline.present, on))
        else:
            state, entry = timeline.present, timeline.newest
        if asker and asker.character is not None:
            self._own(asker)
        found = status.status(state, entry, names.chosen(state, targets, excepting))
        return players.status_for(found) if asker else found

    @_one_at_a_time
    def character(self, name: str, *, asker: Player | None = None) -> CharacterStatus:
        """One character now."""
        state = self._fresh().present
        if asker:
            return players.character_for(status.character(state, self._own(asker, name)))
        return status.character(state, names.one(state, name))

    @_one_at_a_time
    def expect(self, name: str, *facts: str) -> CharacterStatus:
        """Refuses unless each fact holds of a character: "vp=2", "+bloodied", "-dead", "owes=conscious"."""
        from ledger.commands.expectations import expect

        require_type("expect", "facts", facts, list[str])
        state = self._fresh().present
        c = status.character(state, names.one(state, name))
        expect(RULE_SETS[state.rules], c, facts)
        return c

    @_one_at_a_time
    def log(
        self,
        targets: Targets | None = None,
        *,
        excepting: Targets | None = None,
        last: int = 20,
        kind: str | None = None,
        since: str | None = None,
        everything: bool = False,
        asker: Player | None = None,
    ) -> list[Account]:
        """The newest entries, oldest first. With `everything`, also what was undone, voided or replaced."""
        from ledger.reading import log, moments

        timeline, who = self._fresh(), None
        if asker:
            who = {self._own(asker, targets).id}
        elif targets or excepting:
            who = {c.id for c in names.chosen(timeline.present, targets, excepting)}
        moment = 0 if since is None else moments.past_moment(timeline.present, since)
        wanted = log.Filter(who, log.filed_under(kind), moment, everything)
        found = log.log(timeline, wanted, limits.number(last, "`last`", 1))
        return players.accounts_for(self._own(asker), found) if asker else found

    @_one_at_a_time
    def why(self, entry: int, *, asker: Player | None = None) -> reports.Explanation:
        """Each step of an entry, as it stands and as first recorded, with its corrections and disputes."""
        from ledger.reading.why import of_entry

        timeline = self._fresh()
        if asker:
            players.require_own_entry(self._own(asker), timeline, entry)
        found = of_entry(timeline, timeline.existing(entry))
        return players.explanation_for(self._own(asker), found) if asker else found

    @_one_at_a_time
    def why_value(self, name: str, subject: str, *, asker: Player | None = None) -> reports.Provenance:
        """How "vp", "wp", "dp", "rest", "second-wind" or a condition came to be as it is."""
        from ledger.reading.provenance import of_value

        timeline = self._fresh()
        c = self._own(asker, name) if asker else names.one(timeline.present, name)
        found = of_value(timeline, c, limits.word(subject, "what to explain"))
        return players.provenance_for(c, found) if asker else found

    @_one_at_a_time
    def replay(
        self,
        combat: int | None = None,
        *,
        first: int | None = None,
        last: int | None = None,
        asker: Player | None = None,
    ) -> reports.Replay:
        """A combat, by default the last, or a range of entries, with the pools after each."""
        from ledger.reading.replay import replay

        return replay(self._fresh_for_the_gm(asker, "replay a fight"), combat, first, last)

    @_one_at_a_time
    def audit(self, *, asker: Player | None = None) -> reports.Audit:
        """Overrides, adjustments, house rules, corrections, stranded entries and disputes."""
        from ledger.reading.audit import audit

        return audit(self._fresh_for_the_gm(asker, "see the audit"))

    @_one_at_a_time
    def what_if(self, option: str, value: Setting, *, asker: Player | None = None) -> reports.WhatIf:
        """Where the campaign would differ had the option always been so."""
        from ledger.reading.what_if import what_if

        return what_if(self._fresh_for_the_gm(asker, "try out another rule"), option, value)

    @_one_at_a_time
    def forecast(
        self, targets: Targets = "party", *, excepting: Targets | None = None, asker: Player | None = None
    ) -> downtime.Forecast:
        """The days of ordinary life, bed and care that would leave each character whole."""
        state = self._fresh().present
        if asker and (targets, excepting) != ("party", None):
            self._own(asker, targets)
        found = downtime.forecast(state, names.chosen(state, targets, excepting))
        return players.forecast_for(found) if asker else found

    @_one_at_a_time
    def rules(self) -> reports.Rulebook:
        """The rules and options in force."""
        state = self._fresh().present
        return reports.rulebook(state.rules, state.options, state.defined.values())

    @_one_at_a_time
    def verify(
        self, *, hash: str | None = None, outcomes: bool = False, progress: Progress = _unwatched
    ) -> reports.Verdict:
        """Checks the whole store, and raises `StoreError` at the first damage. `progress` is given entries done."""
        from ledger.reading.verification import verify

        return verify(self._journal, hash, outcomes, progress)

    @_one_at_a_time
    def export(
        self, out: FileOrPath, format: str = "jsonl", *, progress: Progress = _unwatched, force: bool = False
    ) -> int:
        """Writes "jsonl", the lossless backup, or "csv" to a path or a binary file. Returns the number of entries.

        At a path it replaces only a backup that the new one extends, unless `force`."""
        from ledger.formats import exporting

        if isinstance(out, str | os.PathLike):
            return exporting.under_name(self._timeline, os.fspath(out), format, progress, force)
        return exporting.into_file(self._timeline, out, format, progress)
