"""Commands about earlier entries."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from msgspec import json

from ledger.commands.declaring import catalogue
from ledger.commands.declaring.command import Command
from ledger.commands.declaring.declaration import argument, fields_of, flag, verb_of
from ledger.commands.declaring.resolved import Resolved, with_identities
from ledger.commands.play.blows import as_critical
from ledger.writing import limits
from ledger.writing.context import Context, Plan
from ledger.writing.corrections import Corrector
from ledger.writing.dice import Amount, Thrown, looks_like_a_number
from ledger.writing.drafts import Draft, Writer
from ledger.writing.lookup import Identity, Targets
from ledger.writing.recording import Dependence
from projections.refusal import Refusal
from projections.state import State
from projections.stored.entries import Recorded, SessionBegun

Entry = Annotated[int, argument("entry", "Its number, as the log shows it.")]
Reason = Annotated[str, flag("text", "Why. It is shown with the entry, and in the audit.")]
Steps = Annotated[int, argument("number", "How many entries. Default 1.")]
IfNewest = Annotated[int | None, flag("number", "Refuse unless this is still the newest entry.", "--if-newest")]


class _AboutTheHistory(Command, frozen=True):
    _fits_in_the_past = False
    _depends_on: ClassVar[Dependence] = "an entry"


class Undo(_AboutTheHistory, frozen=True, tag="undo"):
    """Take back the last entries, corrections included."""

    _examples = ("undo", "undo 3")
    _depends_on = "the newest entry"

    steps: Steps = 1
    newest: IfNewest = None

    def _draft(self, writer: Writer) -> Draft:
        return Corrector(writer).jump("undo", limits.number(self.steps, "steps", 1), self.newest)


class Redo(_AboutTheHistory, frozen=True, tag="redo"):
    """Bring back what was just undone."""

    _examples = ("redo",)
    _depends_on = "the newest entry"

    steps: Steps = 1
    newest: IfNewest = None

    def _draft(self, writer: Writer) -> Draft:
        return Corrector(writer).jump("redo", limits.number(self.steps, "steps", 1), self.newest)


class Void(_AboutTheHistory, frozen=True, tag="void"):
    """Strike out an entry, or several, and work out all that follows again.

    Voiding a correction cancels that correction."""

    _examples = ('void 7 --reason "he had cover"', "void 5,9,12")
    _title = "Strike out"

    entry: Annotated[int | Sequence[int], argument("entries", "Their numbers, joined by commas.", shown_as="ENTRY")]
    reason: Reason = ""

    def _draft(self, writer: Writer) -> Draft:
        entries = [self.entry] if isinstance(self.entry, int) else sorted(set(self.entry))
        limits.number(len(entries), "the entries of one void", 1, limits.MOST_COUNT)
        return Corrector(writer).void(entries, limits.text(self.reason, "a reason"))


class Amend(_AboutTheHistory, frozen=True, tag="amend"):
    """Correct an entry, and work out all that follows again.

    Give a whole command, or what to change in the one that stands. The same dice keep their faces, and what was first
    recorded stays on file. A dry run rolls any new dice as the real one will."""

    _examples = (
        'amend 7 --amount 4 --reason "DR forgotten"',
        'amend 7 --reason "it was a critical" -- crit ish 19 -x 3',
    )

    entry: Entry
    command: Annotated[Command | None, argument("command", "The command to put in its place.")] = None
    amount: Annotated[Amount | None, flag("amount", "The same command with this amount, total or duration.")] = None
    target: Annotated[Targets | None, flag("targets", "The same command on these.")] = None
    crit: Annotated[int | None, flag("number", "The same blow as a critical with this multiplier.")] = None
    faces: Annotated[
        Sequence[int] | None,
        flag("numbers", "The same dice with all of their faces given anew.", label="What your own dice show"),
    ] = None
    reason: Reason = ""

    def _draft(self, writer: Writer) -> Draft:
        return Corrector(writer).amend(self.entry, self._plan_in_place_of, limits.text(self.reason, "a reason"))

    def _plan_in_place_of(self, old: Recorded, context: Context) -> Plan:
        changes_one_thing = (self.amount, self.target, self.crit, self.faces) != (None, None, None, None)
        if changes_one_thing == (self.command is not None):
            raise Refusal(
                "Give either a whole `command`, or what to change: `amount`, `target`, `crit` or `faces`.",
                code="conflict" if changes_one_thing else "missing-field",
            )
        context.go_on_from(old, self.entry, same_targets=changes_one_thing and self.target is None)
        stored, dice = command_and_dice(old, context.state)
        context.roller.keep(dice)
        return _plan_in_the_past(self.command or self._revised(stored, old, context), context)

    def _revised(self, stored: Command | None, old: Recorded, context: Context) -> Command:
        """The stored command, with what was given in place of its own."""
        has_either = stored and (stored._target_field() or any(each.is_the_amount for each in fields_of(type(stored))))
        command = self._or_refuse(stored if has_either else None, "has no amount or target to change")
        context.changing = old
        if self.target is not None:
            self._or_refuse(command if command._target_field() else None, "has no target to change")
            command = command._with_targets([Identity(c.id) for c in context.targets(self.target)])
        if self.crit is not None:
            command = critical = self._or_refuse(as_critical(command, self.crit), "is not a hit or a critical")
            if self.amount is None and looks_like_a_number(getattr(critical, "amount", "")):
                context.remarks.append("A typed number is never multiplied. If it rolled more, amend the amount too.")
        if self.amount is not None:
            command = self._or_refuse(command._with_amount(self.amount, old), "has no amount to change")
        if self.faces is not None:
            has_dice = any(field.name == "faces" for field in fields_of(type(command)))
            command = self._or_refuse(command._with("faces", self.faces) if has_dice else None, "has no dice")
        return command

    def _or_refuse(self, command: Command | None, why: str) -> Command:
        if command is None:
            raise Refusal(
                f"#{self.entry} {why}.", "To put another in its place, give the whole `command`.", code="bad-aim"
            )
        return command


def command_and_dice(recorded: Recorded, state: State) -> tuple[Command | None, Thrown]:
    if not recorded.entry.resolved:
        from ledger.commands.history import older_entries

        return older_entries.command_in(recorded, state), older_entries.thrown_in(recorded.events)
    stored = json.decode(recorded.entry.resolved, type=Resolved)
    kind = catalogue.find(stored.command.get("verb", ""))
    if kind is None or not issubclass(kind, Command):
        return None, stored.dice
    given = [field for field in fields_of(kind) if field.name in stored.command]
    return kind(**{field.name: with_identities(field, stored.command[field.name]) for field in given}), stored.dice


def _plan_in_the_past(command: Command, context: Context) -> Plan:
    if not command._fits_in_the_past:
        hint = "Only commands that record play can, such as hit or rest."
        raise Refusal(f"`{verb_of(type(command))}` cannot be put into the past.", hint, code="not-allowed")
    return command._checked_plan(context)


class Insert(_AboutTheHistory, frozen=True, tag="insert"):
    """Add what was forgotten, and work out all that follows again."""

    _examples = ('insert --after 6 --reason "she drank first" -- heal ana potion 5',)
    _title = "Insert what was forgotten"

    after: Annotated[int, flag("entry", "The entry that it follows.")]
    command: Annotated[Command, argument("command", "What was forgotten.")]
    reason: Reason = ""

    def _draft(self, writer: Writer) -> Draft:
        reason = limits.text(self.reason, "a reason")
        return Corrector(writer).insert(self.after, lambda context: _plan_in_the_past(self.command, context), reason)


class Dispute(_AboutTheHistory, frozen=True, tag="dispute"):
    """Challenge an entry, or a character's newest."""

    _examples = ('dispute 7 "that should have met my DR"', 'dispute ana "I had cover"')
    _players_may = True

    entry: Annotated[
        int | str, argument("entry-or-character", "An entry's number, or a character.", shown_as="ENTRY_OR_NAME")
    ]
    text: Annotated[str, argument("text", "The challenge.", takes_the_rest=True)]

    def _draft(self, writer: Writer) -> Draft:
        return Corrector(writer).dispute(self.entry, limits.text(self.text, "the challenge", needed=True))


class Resolve(_AboutTheHistory, frozen=True, tag="resolve"):
    """Rule on a dispute, or let a doubtful entry stand."""

    _examples = ('resolve 12 "upheld: amended in 13"',)
    _title = "Rule on it"

    dispute: Annotated[int, argument("entry", "The dispute's own entry, or the doubtful one.", shown_as="DISPUTE")]
    text: Annotated[str, argument("text", "The ruling.", takes_the_rest=True)]
    players: Annotated[bool, flag("switch", "Show this ruling in the players' recap.", label="Players may read it")] = (
        False
    )

    def _draft(self, writer: Writer) -> Draft:
        ruling = limits.text(self.text, "the ruling", needed=True)
        return Corrector(writer).resolve(self.dispute, ruling, for_players=self.players)


class BeginSession(Command, frozen=True, tag="session"):
    """Begin the next session, which recap and log can then pick out."""

    _examples = ('session "The mill"',)
    _title = "Begin a session"

    title: Annotated[str, argument("text", "Players see it in their recap.", shown_as="TITLE", takes_the_rest=True)] = (
        ""
    )

    def _plan(self, context: Context) -> Plan:
        return Plan("session", happening=SessionBegun(limits.text(self.title, "a title", 200)))


class Note(_AboutTheHistory, frozen=True, tag="note"):
    """Put a remark in the log. Players are never shown it."""

    _examples = ('note "The party reaches the ford"',)
    _title = "Add a note"
    _depends_on = "nothing"

    text: Annotated[str, argument("text", "The remark.", takes_the_rest=True)]

    def _plan(self, context: Context) -> Plan:
        return Plan("note", note=limits.text(self.text, "a note", needed=True))
