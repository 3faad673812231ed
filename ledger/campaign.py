"""The one way in: every verb of the command line, the shell and the web table is a call on `Campaign`.

What only some calls need is imported by those calls, since start-up is most of a command's time."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from functools import wraps
from typing import TYPE_CHECKING, Any, Literal, Self, cast, overload

from msgspec.structs import replace

from ledger import access
from ledger.access import Player
from ledger.checked_calls import FileOrPath, Function, Progress, Watcher, public, require_type, unwatched, was_stopped
from ledger.commands.declaring.command import Command
from ledger.reading.states.timeline import Timeline
from ledger.store.codec import StoredEvent
from ledger.store.database import Database, Location
from ledger.store.errors import Damaged
from ledger.store.gate import Gate
from ledger.store.journal import Journal
from ledger.store.locations import database_at
from ledger.writing import drafts, limits, lookup, recording
from ledger.writing.context import Leniency
from ledger.writing.drafts import signature_of
from ledger.writing.lookup import Targets
from projections import effort
from projections.character import Character
from projections.refusal import Refusal
from projections.rulesets import DEFAULT, RULE_SETS
from projections.state import State
from projections.stored.entries import Begun, Setting
from projections.stored.sheet import Sheet
from projections.views import downtime, reports, status
from projections.views.accounts import Account
from projections.views.own_accounts import PARTY, OwnAccounts
from projections.views.sight import PlayersStatus, Sight
from projections.views.status import CharacterStatus, Encounters, Status

if TYPE_CHECKING:
    from ledger.analysis.scripts import SimulatedRun
    from ledger.commands.history.standing import AsItStands
    from ledger.reading.outline import Outline
    from ledger.store.backup import Salvage
    from ledger.writing.carrying import Carried
    from projections.analysis.endings import Simulation
    from projections.analysis.odds import Odds
    from projections.views.recap import Recap
    from projections.views.sheets import Sheets


def one_at_a_time(method: Function) -> Function:
    method = public(method)

    @wraps(method)
    def call(self: "Campaign", *values: Any, **named: Any) -> Any:
        with self._turn():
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
        self._carried: list[Carried] | None = None

    @classmethod
    @public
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
    @public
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
        carry_from: Location | None = None,
    ) -> Self:
        """Starts a campaign, and opens it. `calendar` is a built-in name or a Simple Calendar file.

        With `carry_from`, it has that campaign's calendar, date, options and characters: see `carried`."""
        given: dict[str, Any] = {"calendar": calendar, "start": start, "note": note, "author": author}
        with cls.founding(location, rules, options=options, carry_from=carry_from, **given) as campaign:
            created = cls(database_at(location))
            created._carried = campaign._carried
        return created

    @classmethod
    @contextmanager
    @public
    def founding(
        cls,
        location: Location,
        rules: str = DEFAULT,
        *,
        options: Mapping[str, Setting] | None = None,
        calendar: Location = "days",
        start: str | None = None,
        note: str = "",
        author: str | None = None,
        typed: str = "init",
        carry_from: Location | None = None,
    ) -> Iterator[Self]:
        """As `create`, for a `with` block. The campaign exists once the block has ended without an exception."""
        from ledger.commands.questions.tasks import calendar_at
        from ledger.reading.printed import PrintedBlocks
        from ledger.writing import carrying
        from ledger.writing.founding import first_entry

        signature = signature_of(author, typed, note, False)
        if carry_from is None:
            old, plans = None, [first_entry(rules, options or {}, calendar_at(calendar), start)]
        else:
            limits.at_most_one(carry_from=carry_from, calendar=calendar != "days", start=start)
            try:
                with cls.open(carry_from) as source:
                    old = source._fresh().present
                    plans = list(carrying.plans(old, rules, options or {}, PrintedBlocks(source._journal).of))
            except Damaged as error:
                said = "What was to be carried over is not a campaign, or is damaged."
                raise Refusal(said, error.message, code="bad-file") from None
        with cls._new(location) as campaign:
            for number, plan in enumerate(plans, 1):
                draft = drafts.from_plan(campaign._timeline.present, number, plan, signature, Leniency())
                campaign._timeline.append(draft.recorded, draft.present)
            campaign._carried = carrying.compared(old, campaign._timeline.present) if old else None
            yield campaign

    @classmethod
    @public
    def restore(
        cls,
        location: Location,
        source: FileOrPath,
        *,
        name: str = "export",
        progress: Progress = unwatched,
        salvage: bool = False,
    ) -> Self:
        """Makes a new campaign from what `export` wrote: a path, or a binary file. `progress` is given the bytes read.

        With `salvage` it keeps the whole entries of a damaged file, and `salvaged` then says what it left."""
        with cls.restoring(location, source, name=name, progress=progress, salvage=salvage) as campaign:
            restored = cls(database_at(location))
            restored._salvaged = campaign._salvaged
        return restored

    @classmethod
    @contextmanager
    @public
    def restoring(
        cls,
        location: Location,
        source: FileOrPath,
        *,
        name: str = "export",
        progress: Progress = unwatched,
        salvage: bool = False,
    ) -> Iterator[Self]:
        """As `restore`, for a `with` block. The campaign exists once the block has ended without an exception."""
        from ledger.store import backup

        with cls._new(location) as campaign:
            journal = campaign._journal
            # Copying the entries is about a fifth of the work, and folding them the rest.
            with effort.part(0, 1, 5):
                if isinstance(source, str | os.PathLike):
                    campaign._salvaged = backup.restore_from_path(journal, os.fspath(source), progress, salvage)
                else:
                    campaign._salvaged = backup.restore(journal, source, name, progress, salvage)
            with effort.part(1, 5, 5):
                campaign._timeline.catch_up()
            yield campaign

    @property
    def location(self) -> str:
        """Where it is, for showing: a password is left out."""
        return self._store.name

    @property
    def salvaged(self) -> "Salvage | None":
        """None, unless `restore` met damage: then it has `kept`, `line`, `damage` and `lines_left`."""
        return self._salvaged

    @property
    def carried(self) -> "list[Carried] | None":
        """None, unless it was just created with `carry_from`: then each character's pools before and after."""
        return self._carried

    @classmethod
    @contextmanager
    def _new(cls, location: Location) -> Iterator[Self]:
        with database_at(location).founding() as store:
            campaign = cls(store)
            with campaign._journal.transaction():
                yield campaign
                campaign._timeline.save()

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
    def _turn(self) -> Iterator[None]:
        with self._gate.entered(), self._one_call():
            yield

    @contextmanager
    def _one_call(self) -> Iterator[None]:
        try:
            yield
        except (KeyboardInterrupt, SystemExit):
            # It may have struck between two halves of taking an entry in.
            self._timeline.forget()
            raise
        except effort.Abandoned:
            self._timeline.forget()
            raise was_stopped() from None
        except Refusal as refusal:
            if refusal.code == "stopped":
                self._timeline.forget()
            raise
        finally:
            if not self._store.in_transaction:
                self._store.end_call()

    def _fresh(self) -> Timeline:
        self._timeline.refresh()
        return self._timeline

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
    @one_at_a_time
    def newest(self) -> int:
        """The newest entry's number. Cheap enough to poll."""
        return self._journal.newest()

    @one_at_a_time
    def follow(self, after: int, *, timeout: float | None = None) -> Iterator[reports.Receipt]:
        """The GM's receipt of each entry after that number, from any writer, as it arrives.

        It waits for ever, or ends when nothing has come for `timeout` seconds, and can then be iterated again.
        It raises `StoreError` with the code "replaced" if the store no longer holds what it has yielded."""
        from ledger.reading.following import Following

        return Following(self._timeline, self._turn, after and self._fresh().existing(after), timeout)

    @one_at_a_time
    def news(self, entry: int, *, asker: Player | None = None) -> Account | None:
        """What the whole party may be told of an entry that has just arrived, or None. A correction is news too."""
        from ledger.reading import news

        timeline = self._fresh()
        party = OwnAccounts(timeline.present, PARTY, with_health=asker is None or asker.sees_health)
        return news.of_entry(timeline, timeline.existing(entry), party)

    @one_at_a_time
    def events(self, name: str) -> list[StoredEvent]:
        """A character's stream as it is stored, oldest first, with what was later undone, voided or replaced."""
        return self._journal.events(lookup.one(self._fresh().present, name).id)

    @one_at_a_time
    def take_news(self) -> str | None:
        """Says, once, that the store was replaced while it was open."""
        news = self._fresh().news_of_replacement()
        self._timeline.missing = None
        return news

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
        token: str = "",
    ) -> reports.Receipt:
        """Judges a command and appends it as one entry. `typed` is the user's own wording, for the log.

        With `seen`, it is refused unless that is still the newest entry. With `token`, see `recorded_with`."""
        typed, seed = repr(command) if typed is None else typed, os.environ.get("WOUNDS_SEED", "")
        if token and not dry_run and (first := self.recorded_with(token, asker=asker)):
            if first.command not in ("", limits.printable(typed)):
                raise Refusal(f"That token belongs to another command, which is entry #{first.entry}.", code="conflict")
            return first
        with ExitStack() as guard:
            if asker:
                timeline, own = self._fresh(), self._own(asker)
                allowed, author = access.as_they_may_record(timeline, own, command, dry_run=dry_run), own.name
                # Their names for others may not be the GM's. And what they may do was judged as things stand now.
                command, typed = allowed, typed if allowed is command else access.as_typed(allowed)
                seen = timeline.newest if seen is None and timeline.present.combat else seen
                guard.enter_context(access.after_the_rehearsal(command))
            signature = replace(signature_of(author, typed, note, dry_run), id=self._id_for(token, asker))
            draft = recording.record(self._timeline, command._draft, signature, seen, command._depends_on, seed)
        return access.receipt_for(asker, self._own(asker), draft) if asker else draft.receipt

    def _id_for(self, token: str, asker: Player | None) -> str:
        if not token:
            return ""
        from ledger.writing import tokens

        return tokens.entry_id(self._own(asker).id if asker else "", token)

    @one_at_a_time
    def recorded_with(self, token: str, *, asker: Player | None = None) -> reports.Receipt | None:
        """The receipt of the entry, among the last 500, that was given this token. `record` never repeats one."""
        from ledger.writing import tokens

        timeline = self._fresh()
        draft = tokens.written_with(timeline, self._id_for(token, asker)) if token else None
        if draft is None:
            return None
        return access.receipt_for(asker, self._own(asker), draft) if asker else draft.receipt

    @overload
    def status(self, *, asker: Player) -> PlayersStatus: ...

    @overload
    def status(
        self,
        targets: Targets | None = None,
        *,
        excepting: Targets | None = None,
        at: int | None = None,
        on: str | None = None,
        retired: bool = False,
        asker: None = None,
    ) -> Status: ...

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
    ) -> Status | PlayersStatus:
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
            return Sight(state).status(entry, with_health=asker.sees_health)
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
    def sheet(
        self, targets: Targets | None = None, *, excepting: Targets | None = None, asker: Player | None = None
    ) -> "Sheets":
        """AC and saves as they stand, what moves them, and actions."""
        from ledger.reading.printed import PrintedBlocks
        from projections.views.sheets import sheets

        state = self._fresh().present
        if asker is None:
            return sheets(state, lookup.chosen(state, targets, excepting), PrintedBlocks(self._journal).of)
        sight, own = Sight(state), self._own(asker, targets)
        return sheets(sight.state(state), [sight.known(own)])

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
        in_any_order: bool = False,
        turns: bool = True,
        for_players: bool = False,
        asker: Player | None = None,
    ) -> list[Account]:
        """The newest entries, oldest first. With `everything`, also what was undone, voided or replaced.

        `for_players` gives all that the party could see, where a player's own log has what touched their character."""
        from ledger.commands.questions.finding import log_filter
        from ledger.reading.log import filed_under, log

        timeline = self._fresh()
        if for_players:
            limits.at_most_one(for_players=True, targets=targets or excepting, by=by, search=search)
        if asker and (by, search) != (None, None):
            raise access.forbidden("search the log")
        wanted = log_filter(
            timeline.present, None if asker else targets, None if asker else excepting, by, search, since, until
        )
        wanted = replace(wanted, verb=filed_under(kind), everything=everything, session=session, before=before)
        wanted, last = replace(wanted, in_any_order=in_any_order, turns=turns), limits.number(last, "`last`", 1)
        with_health = asker is None or asker.sees_health
        if for_players:
            if asker and asker.character is not None:
                self._own(asker)
            return log(timeline, wanted, last, OwnAccounts(timeline.present, PARTY, with_health=with_health))
        if asker is None:
            return log(timeline, wanted, last)
        own = self._own(asker, targets).id
        return log(
            timeline, replace(wanted, who={own}), last, OwnAccounts(timeline.present, own, with_health=with_health)
        )

    @one_at_a_time
    def why(self, entry: int, *, asker: Player | None = None) -> reports.Explanation:
        """Each step of an entry, as it stands and as first recorded, with its corrections and disputes."""
        from ledger.reading.own_history import explanation
        from ledger.reading.why import of_entry

        timeline = self._fresh()
        if asker is None:
            return of_entry(timeline, timeline.existing(entry))
        own = self._own(asker)
        now = access.own_entry(own, timeline, entry, with_health=asker.sees_health)
        return explanation(timeline, now, OwnAccounts(timeline.present, own.id))

    @one_at_a_time
    def why_value(self, name: str, subject: str, *, asker: Player | None = None) -> reports.Provenance:
        """How "vp", "wp", "dp", "rest", "second-wind" or a condition came to be as it is."""
        from ledger.reading.provenance import of_value

        timeline = self._fresh()
        c = self._own(asker, name) if asker else lookup.one(timeline.present, name)
        own = OwnAccounts(timeline.present, c.id, with_health=asker.sees_health) if asker else None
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
        session: int | Literal["all"] | None = None,
        *,
        for_players: bool = False,
        format: str = "text",
        asker: Player | None = None,
    ) -> "Recap":
        """What mattered in a session, by default the newest. Its `text` is in "text", "markdown" or "html"."""
        from ledger.formats.exports.recaps import written
        from ledger.reading.recap import recap

        timeline = self._fresh()
        if asker and asker.character is not None:
            self._own(asker)
        return written(recap(timeline, session, for_players or asker is not None), format)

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

    def _present_for_the_gm(self, asker: Player | None, what: str) -> tuple[State, int]:
        """For long work, during which others can use the campaign."""
        with self._turn():
            timeline = self._fresh_for_the_gm(asker, what)
            return timeline.present.copy(), timeline.newest

    @public
    def odds(self, command: Command, *, asker: Player | None = None) -> "Odds":
        """What a `Hit`, `Crit` or `Do` can come to, over all the dice that it does not give."""
        from ledger.analysis.supposing import odds_of

        return odds_of(command, *self._present_for_the_gm(asker, "ask for the odds"))

    @public
    def simulate(
        self,
        *,
        encounter: str | None = None,
        against: Targets | None = None,
        runs: int = 1000,
        seed: int | None = None,
        rules: str | Sequence[str] | None = None,
        options: Mapping[str, Setting] | None = None,
        tactics: str = "spread",
        progress: Watcher = unwatched,
        asker: Player | None = None,
    ) -> "Simulation":
        """Plays a fight many times, in other processes. `progress` gets each answer so far, and may raise."""
        from ledger.analysis import lineups, simulating

        wish = lineups.Wish(encounter, against, rules, options or {}, tactics)
        setups = lineups.setups(*self._present_for_the_gm(asker, "simulate a fight"), wish)
        return simulating.simulate(setups, runs, seed, progress)

    @public
    def simulated_run(
        self,
        run: int,
        seed: int,
        *,
        encounter: str | None = None,
        against: Targets | None = None,
        rules: str | Sequence[str] | None = None,
        options: Mapping[str, Setting] | None = None,
        tactics: str = "spread",
        asker: Player | None = None,
    ) -> "SimulatedRun":
        """One run of a simulation, counting from 1, with a `script` that plays it."""
        from ledger.analysis import lineups, scripts

        wish = lineups.Wish(encounter, against, rules, options or {}, tactics)
        return scripts.shown_run(lineups.setups(*self._present_for_the_gm(asker, "simulate a fight"), wish), seed, run)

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
        from ledger.reading.checking.verification import verify

        return verify(self._timeline, hash, outcomes, progress)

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

    @property
    @one_at_a_time
    def identity(self) -> str:
        """The campaign's own id. It stays the same in a copy, and through a backup."""
        begun = self._journal.entry(1).entry.happening
        return begun.campaign if isinstance(begun, Begun) else ""

    @one_at_a_time
    def outline(self) -> "Outline":
        """The sessions, and the number of fights."""
        from ledger.reading.outline import outline

        return outline(self._fresh())

    @one_at_a_time
    def heading(self, entry: int) -> Account:
        """An entry's headline and standing, without its steps. It is quicker than `why`."""
        from ledger.reading.outline import heading_of

        return heading_of(self._fresh(), entry)

    @one_at_a_time
    def fights_near(self, number: int) -> list[tuple[int, Account]]:
        """The fights on either side of this one: the number of each, and the entry that started it."""
        from ledger.reading.outline import fights_near

        return fights_near(self._fresh(), number)

    @one_at_a_time
    def as_it_stands(self, entry: int, read_line: Any = None, *, after: bool = False) -> "AsItStands":
        """An entry as a `command` to amend, with the `status` just before it, or `after` it.

        `read_line` may turn the words that were typed into a command, which is then preferred."""
        from ledger.commands.history.standing import as_it_stands

        return as_it_stands(self._fresh(), entry, read_line, after)

    @one_at_a_time
    def sheet_as_set(self, name: str) -> tuple[Sheet, int]:
        """What `set` changes: the sheet, and the maximum as no effect has moved it."""
        c = lookup.one(self._fresh().present, name)
        return c.sheet, c.vp_max - c.vp_shift
