"""Starting, opening and closing a campaign, and taking turns with it."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import wraps
from typing import TYPE_CHECKING, Any, Self, cast

from ledger.checked_calls import FileOrPath, Function, Progress, public, unwatched
from ledger.reading.states.timeline import Timeline
from ledger.store.database import Database, Location
from ledger.store.errors import Damaged
from ledger.store.gate import Gate
from ledger.store.journal import Journal
from ledger.store.locations import database_at
from ledger.writing import drafts
from ledger.writing.context import Leniency
from ledger.writing.drafts import Signature, signature_of
from projections.refusal import Refusal
from projections.rulesets import DEFAULT
from projections.state import State
from projections.stored.entries import Setting
from projections.views import reports

if TYPE_CHECKING:
    from ledger.store.backup import Salvage


def one_at_a_time(method: Function) -> Function:
    method = public(method)

    @wraps(method)
    def call(self: "Connection", *values: Any, **named: Any) -> Any:
        with self._gate.entered(), self._one_call():
            return method(self, *values, **named)

    return cast(Function, call)


class Connection:
    """The part of `Campaign` that holds the store open."""

    def __init__(self, store: Database) -> None:
        self._store, self._journal = store, Journal(store)
        self._timeline, self._gate = Timeline(self._journal), Gate()
        self._salvaged: Salvage | None = None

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
    ) -> Self:
        """Starts a campaign, and opens it. `calendar` is a built-in name or a Simple Calendar file."""
        with cls._founding(location) as campaign:
            campaign._begin(rules, options or {}, calendar, start, signature_of(author, "init", note, False))
        return cls(database_at(location))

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
        from ledger.commands.questions.tasks import calendar_at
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

    @property
    @one_at_a_time
    def _head(self) -> tuple[int, str]:
        """Unlike `newest`, this also changes when the store is replaced by one of the same length."""
        return self._journal.head()

    @one_at_a_time
    def _take_news(self) -> str | None:
        """Says, once, that the store was replaced."""
        news = self._fresh().news_of_replacement()
        self._timeline.missing = None
        return news
