"""The one way in: every verb of the command line, the shell and the web table is a call on `Campaign`.

What only some calls need is imported by those calls, since start-up is most of a command's time."""

import os
from typing import TYPE_CHECKING

from msgspec.structs import replace

from ledger import access
from ledger.access import Player
from ledger.checked_calls import FileOrPath, Progress, require_type, unwatched
from ledger.commands.declaring.command import Command
from ledger.connection import one_at_a_time
from ledger.for_pages import ForPages
from ledger.reading.states.timeline import Timeline
from ledger.writing import limits, lookup, recording
from ledger.writing.drafts import signature_of
from ledger.writing.lookup import Targets
from projections.character import Character
from projections.rulesets import RULE_SETS
from projections.stored.entries import Setting
from projections.views import downtime, reports, status
from projections.views.accounts import Account
from projections.views.own_accounts import OwnAccounts
from projections.views.sight import Sight
from projections.views.status import CharacterStatus, Encounters, Status

if TYPE_CHECKING:
    from projections.views.recap import Recap


class Campaign(ForPages):
    """An open campaign. Every call sees what other writers have recorded. Threads that share it take turns.

    A call that is refused raises `Refusal`, and one that cannot use the store `StoreError`. Neither writes anything,
    unless its code is "unconfirmed". `asker` is None for the GM, or a `Player`."""

    def _fresh_for_the_gm(self, asker: Player | None, what: str) -> Timeline:
        if asker:
            raise access.forbidden(what)
        return self._fresh()

    def _own(self, asker: Player, targets: Targets | None = None) -> Character:
        """The asker's character, who must be the only one of any targets."""
        own = access.own_character(asker, self._timeline.present)
        if targets is not None:
            access.require_only(own, targets)
        return own

    @one_at_a_time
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
            command = access.as_they_may_record(asker, command, self._fresh())
            author = self._own(asker).name
        signature = signature_of(author, repr(command) if typed is None else typed, note, dry_run)
        seed = os.environ.get("WOUNDS_SEED", "")
        draft = recording.record(self._timeline, command._draft, signature, seen, command._depends_on, seed)
        return access.receipt_for(self._own(asker), draft) if asker else draft.receipt

    @one_at_a_time
    def status(
        self,
        targets: Targets | None = None,
        *,
        excepting: Targets | None = None,
        at: int | None = None,
        on: str | None = None,
        retired: bool = False,
        asker: Player | None = None,
    ) -> Status:
        """Now; or as the table saw it just after entry `at`; or, corrected, at the game time `on`."""
        if asker and (targets, excepting, at, on, retired) != (None, None, None, None, False):
            raise access.forbidden("choose whom or when to look at")
        limits.at_most_one(at=at, on=on)
        timeline = self._fresh()
        if at is not None:
            state, entry = timeline.view(timeline.existing(at)).end(), at
        elif on is not None:
            from ledger.reading.states import moments

            state, entry = moments.state_on(timeline.view(), moments.moment_on(timeline.present, on))
        else:
            state, entry = timeline.present, timeline.newest
        if asker and asker.character is not None:
            self._own(asker)
        if asker:
            return Sight(state).status(entry)
        return status.status(
            state, entry, lookup.chosen(state, targets, excepting, lookup.retired(state) if retired else None)
        )

    @one_at_a_time
    def character(self, name: str, *, asker: Player | None = None) -> CharacterStatus:
        """One character now."""
        state = self._fresh().present
        if asker:
            sight = Sight(state)
            return sight.hero(state, sight.state(state), self._own(asker, name))
        return status.character(state, lookup.one(state, name))

    @one_at_a_time
    def expect(self, name: str, *facts: str) -> CharacterStatus:
        """Refuses unless each fact holds of a character: "vp=2", "+bloodied", "-dead", "owes=conscious"."""
        from ledger.commands.questions.expectations import expect

        require_type("expect", "facts", facts, list[str])
        state = self._fresh().present
        c = status.character(state, lookup.one(state, name))
        expect(RULE_SETS[state.rules], c, facts)
        return c

    @one_at_a_time
    def log(
        self,
        targets: Targets | None = None,
        *,
        excepting: Targets | None = None,
        last: int = 20,
        kind: str | None = None,
        since: str | None = None,
        everything: bool = False,
        by: str | None = None,
        search: str | None = None,
        until: str | None = None,
        session: int | None = None,
        before: int | None = None,
        asker: Player | None = None,
    ) -> list[Account]:
        """The newest entries, oldest first. With `everything`, also what was undone, voided or replaced."""
        from ledger.commands.questions.finding import log_filter
        from ledger.reading.log import filed_under, log

        timeline = self._fresh()
        if asker and (by, search) != (None, None):
            raise access.forbidden("search the log")
        wanted = log_filter(
            timeline.present, None if asker else targets, None if asker else excepting, by, search, since, until
        )
        wanted = replace(wanted, verb=filed_under(kind), everything=everything, session=session, before=before)
        last = limits.number(last, "`last`", 1)
        if asker is None:
            return log(timeline, wanted, last)
        own = self._own(asker, targets).id
        return log(timeline, replace(wanted, who={own}), last, OwnAccounts(timeline.present, own))

    @one_at_a_time
    def why(self, entry: int, *, asker: Player | None = None) -> reports.Explanation:
        """Each step of an entry, as it stands and as first recorded, with its corrections and disputes."""
        from ledger.reading.own_history import explanation
        from ledger.reading.why import of_entry

        timeline = self._fresh()
        if asker is None:
            return of_entry(timeline, timeline.existing(entry))
        own = self._own(asker)
        return explanation(timeline, access.own_entry(own, timeline, entry), OwnAccounts(timeline.present, own.id))

    @one_at_a_time
    def why_value(self, name: str, subject: str, *, asker: Player | None = None) -> reports.Provenance:
        """How "vp", "wp", "dp", "rest", "second-wind" or a condition came to be as it is."""
        from ledger.reading.provenance import of_value

        timeline = self._fresh()
        c = self._own(asker, name) if asker else lookup.one(timeline.present, name)
        own = OwnAccounts(timeline.present, c.id) if asker else None
        return of_value(timeline, c, limits.word(subject, "what to explain"), own)

    @one_at_a_time
    def replay(
        self,
        combat: int | None = None,
        *,
        first: int | None = None,
        last: int | None = None,
        asker: Player | None = None,
        for_players: bool = False,
    ) -> reports.Replay:
        """A combat, by default the last, or a range of entries, with the pools after each.

        `for_players` leaves out notes, secrets and the hidden, but not the numbers of NPCs."""
        from ledger.reading.replay import replay

        return replay(self._fresh_for_the_gm(asker, "replay a fight"), combat, first, last, for_players=for_players)

    @one_at_a_time
    def recap(
        self,
        session: int | None = None,
        *,
        for_players: bool = False,
        format: str = "text",
        asker: Player | None = None,
    ) -> "Recap":
        """What mattered in a session, by default the newest. Its `text` is in "text", "markdown" or "html"."""
        from ledger.formats.exports.recaps import written
        from ledger.reading.recap import recap

        return written(recap(self._fresh(), session, for_players or asker is not None), format)

    @one_at_a_time
    def encounters(self, *, asker: Player | None = None) -> Encounters:
        """Those who wait, by encounter."""
        return status.encounters(self._fresh_for_the_gm(asker, "see who waits").present)

    @one_at_a_time
    def audit(self, *, asker: Player | None = None) -> reports.Audit:
        """Overrides, adjustments, house rules, corrections, disputes, and stranded and doubtful entries."""
        from ledger.reading.audit import audit

        return audit(self._fresh_for_the_gm(asker, "see the audit"))

    @one_at_a_time
    def what_if(self, option: str, value: Setting, *, asker: Player | None = None) -> reports.WhatIf:
        """Where the campaign would differ had the option always been so."""
        from ledger.reading.what_if import what_if

        return what_if(self._fresh_for_the_gm(asker, "try out another rule"), option, value)

    @one_at_a_time
    def forecast(
        self, targets: Targets = "party", *, excepting: Targets | None = None, asker: Player | None = None
    ) -> downtime.Forecast:
        """The days of ordinary life, bed and care that would leave each character whole."""
        state = self._fresh().present
        if asker and (targets, excepting) != ("party", None):
            self._own(asker, targets)
        if asker:
            state = Sight(state).state(state)
            targets, excepting = ("party" if targets == "party" else self._own(asker).name), None
        return downtime.forecast(state, lookup.chosen(state, targets, excepting))

    @one_at_a_time
    def rules(self) -> reports.Rulebook:
        """The rules and options in force."""
        state = self._fresh().present
        return reports.rulebook(state.rules, state.options, state.defined.values())

    @one_at_a_time
    def verify(
        self, *, hash: str | None = None, outcomes: bool = False, progress: Progress = unwatched
    ) -> reports.Verdict:
        """Checks the whole store, and raises `StoreError` at the first damage. `progress` is given entries done."""
        from ledger.reading.verification import verify

        return verify(self._journal, hash, outcomes, progress)

    @one_at_a_time
    def export(
        self, out: FileOrPath, format: str = "jsonl", *, progress: Progress = unwatched, force: bool = False
    ) -> int:
        """Writes "jsonl", the lossless backup, or "csv" to a path or a binary file. Returns the number of entries.

        At a path it replaces only a backup that the new one extends, unless `force`."""
        from ledger.formats.exports import exporting

        if isinstance(out, str | os.PathLike):
            return exporting.under_name(self._timeline, os.fspath(out), format, progress, force)
        return exporting.into_file(self._timeline, out, format, progress)
