"""Judges the commands that refer to earlier entries, and works out how the present changes."""

from msgspec.structs import replace

from ledger.commands.base import Command, Context, Plan
from ledger.commands.history import Amend, Dispute, HistoryCommand, Insert, Redo, Resolve, Undo, Void
from ledger.commands.revisions import revise
from ledger.reading.timeline import Timeline
from ledger.writing import drafts, limits, names
from ledger.writing.dice import DiceRoller, thrown_in
from ledger.writing.drafts import Draft, Signature
from projections.entries import Recorded, Reference, ReferenceKind
from projections.events import Added
from projections.fold import fold
from projections.history import CORRECTIONS, JUMPS, Standing
from projections.refusal import Refusal
from projections.views import accounts, changes, status
from projections.views.accounts import Account
from projections.words import counted, listed, name_key

_MOST_SHOWN = 20


class Corrector:
    def __init__(self, timeline: Timeline, signature: Signature, roller: DiceRoller) -> None:
        self.timeline, self.signature, self.roller = timeline, signature, roller
        # Until the next entry, a dry run then rolls what the correction itself will.
        roller.seed = roller.seed or timeline.hash
        self.history, self.present, self.number = timeline.history, timeline.present, timeline.newest + 1

    def draft(self, command: Command) -> Draft:
        match command:
            case Undo() | Redo():
                return self._jump(command)
            case Void(entry, reason):
                return self._void(entry, limits.text(reason, "a reason"))
            case Amend():
                return self._amend(command)
            case Insert(after, inner, reason):
                return self._insert(after, inner, limits.text(reason, "a reason"))
            case Dispute(entry, text):
                return self._dispute(entry, limits.text(text, "the challenge", needed=True))
            case Resolve(entry, text):
                return self._resolve(entry, limits.text(text, "the ruling", needed=True))
        raise TypeError(f"{command!r} is not a command.")

    def _jump(self, command: Undo | Redo) -> Draft:
        kind: ReferenceKind = "undo" if isinstance(command, Undo) else "redo"
        steps = limits.number(command.steps, "steps", 1)
        if command.newest is not None and command.newest != self.timeline.newest:
            raise drafts.overtaken(kind)
        entries = self.history.undoable(steps) if kind == "undo" else self.history.redoable()[:steps]
        if len(entries) < steps:
            why = "`init` cannot be undone." if kind == "undo" else "Only what was just undone can be redone."
            left = f"only {counted(len(entries), 'step')}" if entries else "nothing"
            raise Refusal(f"There {'are' if len(entries) > 1 else 'is'} {left} to {kind}.", why)
        target = self.history.head(entries[-1] - 1) if kind == "undo" else entries[-1]
        about = [self._stored(number, "undone" if kind == "undo" else "stands") for number in entries[:_MOST_SHOWN]]
        return self._moving(self._bare(Reference(kind, target, entries=tuple(entries))), about)

    def _void(self, target: int, reason: str) -> Draft:
        line = self._standing(target, "voided")
        if target == 1:
            raise Refusal(
                "`init` cannot be voided.", "Change an option with `wounds house-rule`, or start a new campaign."
            )
        self._require_not_voided(line, target)
        link = self.history.link(target)
        newer = line.amended.get(link.target, 0) if link and link.kind == "amend" else 0
        remarks = [f"The newer amendment #{newer} still stands, whole. To cancel it too: wounds void {newer}"] * (
            newer > target
        )
        about = [self._stored(target, "voided", line)]
        return self._moving(self._bare(Reference("void", target, reason)), about, remarks)

    def _amend(self, command: Amend) -> Draft:
        target = command.entry
        line, link = self._standing(target, "amended"), self.history.link(target)
        self._require_not_voided(line, target)
        if link and link.kind == "amend":
            raise Refusal(
                f"#{target} is itself an amendment.", f"Amend what it aims at again: wounds amend {link.target} ..."
            )
        if target == 1:
            raise Refusal(
                "`init` cannot be amended.", "Change an option with `wounds house-rule`, or start a new campaign."
            )
        first = self.timeline.journal.entry(target)
        if first.entry.verb in ("void", "dispute", "resolve", "note"):
            raise Refusal(
                f"#{target} is a `{first.entry.verb}`, which cannot be amended.", f"Strike it out: wounds void {target}"
            )
        tweaks = (command.amount, command.target, command.crit, command.faces)
        if (command.command is None) == all(tweak is None for tweak in tweaks):
            raise Refusal(
                "Give either a whole command after --, or what to change: --amount, --target, --crit or --faces."
            )
        state, old = self.timeline.view().reach(target)
        context = Context(state, self.present, self.roller)
        self.roller.keep(thrown_in(old.events))
        amendments = [each.entry for each in line.links if each.kind == "amend" and each.target == target]
        for version in (old, *map(self.timeline.journal.entry, amendments), first):
            for event in version.events:
                if isinstance(event, Added):
                    context.inherited.setdefault(name_key(event.name), event.who)
        reference = Reference("amend", target, limits.text(command.reason, "a reason"))
        return self._put_in(context, command.command or (old, command), reference)

    def _insert(self, after: int, command: Command, reason: str) -> Draft:
        line, anchor = self._standing(after, "followed"), self.history.place_anchor(after)
        # It goes after everything that is already inserted there.
        order = replace(line, voided={}) if anchor == after else replace(self.history.line(anchor - 1), voided={})
        everything = order.places(anchor)
        earlier = set(everything[: everything.index(order.places(after)[-1]) + 1])
        view = self.timeline.view()
        state, _ = view.play_from(anchor)
        for place, recorded in view.slots(anchor - 1, anchor):
            if place in earlier:
                fold(state, recorded, place)
        return self._put_in(Context(state, self.present, self.roller), command, Reference("insert", after, reason))

    def _put_in(self, context: Context, what: Command | tuple[Recorded, Amend], reference: Reference) -> Draft:
        if isinstance(what, HistoryCommand):
            raise Refusal(f"`{type(what).__name__.lower()}` cannot be put into the past.", "Type it by itself.")
        place = reference.target if reference.kind == "amend" else self.number
        try:
            plan = what._plan(context) if isinstance(what, Command) else revise(context, what[0], place, what[1])
            table = drafts.judged(
                context.state,
                self.signature.entry(self.number, self.present.now, plan, reference),
                place,
                context.optional,
            )
        except Refusal as refusal:
            where = f"{'At' if reference.kind == 'amend' else 'After'} #{reference.target}"
            when = context.state.calendar.write(context.state.now)
            raise type(refusal)(f"{where} ({when}): {refusal.message}", *refusal.hints) from None
        if self.roller.new and reference.kind == "amend" and plan.verb not in ("add", "import"):
            context.remarks.append(
                f"The program rolled the dice that are new: {listed(map(str, self.roller.new), most=13)}."
            )
        return self._moving(table.recorded, [accounts.account(table)], context.remarks)

    def _dispute(self, entry: int | str, text: str) -> Draft:
        target = entry if isinstance(entry, int) else self._newest_of(entry)
        self.timeline.existing(target)
        return self._remark(Reference("dispute", target, text))

    def _newest_of(self, name: str) -> int:
        c, view = names.one(self.present, name), self.timeline.view()
        for floor, through, _ in view.backwards():
            own = [
                place
                for place, recorded in view.slots(floor, through)
                if any(event.who == c.id and not event.skipped for event in recorded.events)
            ]
            if own:
                return own[-1]
        raise Refusal(f"{c.name} has no entry to dispute.")

    def _resolve(self, dispute: int, text: str) -> Draft:
        line = self._standing(dispute, "resolved")
        live = [link for link in line.links if link.target == dispute and link.entry not in line.voided]
        if self.history.kind(dispute) != "dispute":
            own = [f"Rule on its dispute: wounds resolve {link.entry} TEXT" for link in live if link.kind == "dispute"]
            raise Refusal(f"#{dispute} is not a dispute.", *(own or ["See the open ones: wounds audit"]))
        self._require_not_voided(line, dispute)
        if ruling := next((link.entry for link in live if link.kind == "resolve"), None):
            raise Refusal(f"#{dispute} was ruled on in #{ruling}.", f"To rule again, first: wounds void {ruling}")
        return self._remark(Reference("resolve", dispute, text))

    def _standing(self, target: int, done: str) -> Standing:
        self.timeline.existing(target)
        line, kind = self.history.line(target - 1), self.history.kind(target)
        if kind in JUMPS:
            raise Refusal(
                f"#{target} is {'an' if kind == 'undo' else 'a'} {kind}, which cannot be {done}.",
                "Aim at an entry that `wounds log` shows, or step with `wounds undo` and `wounds redo`.",
            )
        if not line.holds(target):
            back = "Bring it back with `wounds redo`" if target in self.history.redoable() else "Record it anew"
            raise Refusal(f"#{target} was undone, so it cannot be {done}.", f"{back}, or see `wounds insert --help`.")
        return line

    def _require_not_voided(self, line: Standing, target: int) -> None:
        if by := line.voided.get(target):
            raise Refusal(f"#{target} was voided by #{by}.", f"To bring it back: wounds void {by}")

    def _stored(self, number: int, standing: str = "stands", line: Standing | None = None) -> Account:
        source = line.amended.get(number, number) if line else number
        recorded = self.timeline.journal.entry(source)
        return replace(accounts.as_stored(self.present, recorded, standing, deed=source != number), entry=number)

    def _bare(self, reference: Reference) -> Recorded:
        return self.signature.entry(self.number, self.present.now, Plan(reference.kind), reference)

    def _remark(self, reference: Reference) -> Draft:
        recorded, about = (
            self._bare(reference),
            [self._stored(reference.target, line=self.history.line(reference.target))],
        )
        account = accounts.as_stored(self.present, recorded)
        return Draft(recorded, self.present, drafts.receipt(account, self.present, self.signature, about=about))

    def _moving(self, recorded: Recorded, about: list[Account], remarks: list[str] | None = None) -> Draft:
        """An entry after which the present is worked out again."""
        view = self.timeline.view_with(recorded)
        old, new = self.present, view.end()
        pairs = changes.differing(old, new)
        outcome = tuple(status.outcome(new, after) for _, after in pairs if after)
        recorded = Recorded(replace(recorded.entry, clock_after=new.now, outcome=outcome), recorded.events)
        was, now = old.archive.stranded, new.archive.stranded
        line = view.history.line(min(was.keys() - now.keys(), default=self.number) - 1)
        answer = drafts.receipt(
            accounts.as_stored(new, recorded),
            new,
            self.signature,
            about=about,
            changes=changes.compare(old, new, pairs),
            shifts=changes.surroundings(old, new),
            stranded=accounts.stranded(new, [place for place in now if now[place] != was.get(place)]),
            freed=sorted(place for place in was if place not in now and line.holds(place) and place not in line.voided),
            remarks=remarks or [],
        )
        correction = recorded.entry.reference is not None and recorded.entry.reference.kind in CORRECTIONS
        return Draft(recorded, new, answer, view.trail if correction or view.trail else None)
