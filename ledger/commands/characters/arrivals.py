"""From creatures that were read to the characters of one entry, under the campaign's rule set."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any, TypeVar

from msgspec.structs import replace

from ledger.commands.characters.sheets import Add, offer_to_join
from ledger.formats.records import Creature, Record
from ledger.writing import defences, limits
from ledger.writing.context import Context
from ledger.writing.dice import DiceRoller
from ledger.writing.newcomers import Namer
from projections.character import Character
from projections.fold import trial
from projections.refusal import Refusal
from projections.rulesets import DEFAULT
from projections.state import State
from projections.stored import events as e
from projections.stored.sheet import Sheet, modifier
from projections.words import counted, name_key, word_key

_Changes = tuple[tuple[str, e.Operator, int], ...]
_Taken = TypeVar("_Taken")


class AlreadyHere(Refusal):
    """It is about the whole file, so it is not a record to skip."""


class Arrivals:
    def __init__(self, context: Context, *, updating: bool = False) -> None:
        self.context, self.namer, self.updating = context, Namer(context), updating
        self._updates: dict[str, e.Updated] = {}
        self._events: list[e.Added] = []
        self._adds: list[Add] = []
        self._damage: list[_Changes] = []

    def take(self, creature: Creature, *, split: bool = False, **given: Any) -> None:
        """`given` are fields in place of its own. If it is refused, nothing of it is kept."""
        add, left_out = Add(**{**creature.fields, **given}), list(creature.left_out)
        if creature.printed:
            add = self._under_these_rules(add, left_out, split)
        with suppress(Refusal):
            add = replace(add, cr=add.cr or defences.challenge_rating(creature.cr))
        known = self._already_here(add)
        if add.count is None and not known and self.namer.taken(limits.name(add.name)):
            add = replace(add, count=1)
        add._require_in_rules(self.context)
        events = add._events(self.context, self.namer)
        changes = self._to_be_accepted(events[0], creature.printed, split)
        changes |= {"actions": tuple(creature.actions or ()), "printed": creature.block}
        if creature.printed and add.vp is not None:
            changes["printed_points"] = e.PrintedPoints(creature.fields["vp"], changes.get("vp", add.vp), split)
        if known:
            self._update(known, add, replace(events[0], **changes))
        else:
            hurts = self._hurts(creature, replace(events[0], **changes), left_out)
            self.namer.used.add(name_key(events[0].name))
            self._events += [replace(event, **changes) for event in events]
            self._adds += [add] * len(events)
            self._damage += [hurts] * len(events)
        if creature.headed_hit_points and not split:
            self._warn_if_con_counts_twice(add)
        if left_out:
            self.context.remarks.append(limits.printable(f"Left out of {add.name}: {'; '.join(left_out)[:2000]}"))

    def _already_here(self, add: Add) -> Character | None:
        """Whom it is to bring up to date."""
        known = self.context.state.named(add.name) if add.count is None else None
        if known and not self.updating and add.role == "party" and not known.retired:
            hint = "To bring them up to date, give `update`. For another of that name, give `count` 1."
            raise AlreadyHere(f"{known.name} is already in the campaign.", hint, code="name-taken")
        return known if self.updating and known and not known.retired else None

    def _update(self, known: Character, add: Add, now: e.Added) -> None:
        if known.id in self._updates:
            raise Refusal(f"{known.name} is in the file twice.", code="conflict")
        remarks = len(self.context.remarks)
        now = add._rolled(self.context, replace(now, who=known.id))
        if now.level <= known.level:
            del self.context.remarks[remarks:]
        self._updates[known.id] = e.Updated(now, who=known.id)

    def _under_these_rules(self, add: Add, left_out: list[str], split: bool) -> Add:
        rules, kept, others = self.context.rules, list[str](), 0
        for printed in add.feats:
            # A footnote's letter may be run into the name.
            feat = rules.feat(printed) or rules.feat(printed.rstrip("BMbm, "))
            if word_key(printed) == "uncannydodge" and not feat:
                # It bears on attacks under every rule set.
                kept.append("Uncanny Dodge")
            elif feat is None:
                others += 1
            elif feat.name not in kept or feat.stacks_in(self.context.state.options):
                kept.append(feat.name)
        if others:
            left_out.append(f"{counted(others, 'feat')} with no effect here")
        if add.vp is not None and add.con is not None and not split:
            add = replace(add, vp=rules.maxima.vitality_from(add.vp, add.level, modifier(add.con)))
        return replace(add, feats=kept)

    def _warn_if_con_counts_twice(self, add: Add) -> None:
        if add.vp is None or add.con is None:
            return
        rules = self.context.rules
        converted = rules.maxima.vitality_from(add.vp, add.level, modifier(add.con))
        if converted != add.vp:
            self.context.remarks.append(
                f"{add.name}'s {add.vp} hit points are taken as {rules.vitality.label}. "
                f"If they include the Con modifier, set that to {converted}."
            )

    def _to_be_accepted(self, event: e.Added, is_printed: bool, split: bool) -> dict[str, Any]:
        """Judges one character alone, so that one whom the rules refuse can be skipped."""
        changes: dict[str, Any] = {}
        try:
            c = self._tried(event)
        except Refusal as refusal:
            if refusal.code != "prerequisite" or not is_printed:
                raise
            changes["feats_granted"] = True
            c = self._tried(replace(event, **changes))
        if split and event.vp is not None and c.living:
            changes["vp"] = max(0, event.vp - self.context.rules.wounds.maximum(c))
        return changes

    def _hurts(self, creature: Creature, event: e.Added, left_out: list[str]) -> _Changes:
        """Damage that they have already taken comes off vitality, and the rest off wounds."""
        if not (creature.damage > 0 or creature.nonlethal > 0):
            return ()
        rules, c = self.context.rules, self._tried(event)
        past_vitality = max(0, creature.damage - c.vp_max) if c.living and rules.wounds is not rules.vitality else 0
        points = {rules.wounds.key: past_vitality, rules.vitality.key: creature.damage - past_vitality}
        changes: list[tuple[str, e.Operator, int]] = [(key, "-=", each) for key, each in points.items() if each > 0]
        if creature.nonlethal > 0 and rules.tallies_of(c):
            changes.append((rules.tallies[0].key, "+=", creature.nonlethal))
        elif creature.nonlethal > 0:
            left_out.append(f"{creature.nonlethal} nonlethal damage")
        return tuple(changes)

    def _tried(self, event: e.Added) -> Character:
        work = trial(self.context.state, replace(event, rolls=() if event.vp is not None else (1,) * event.level))
        for _, refusal in work.refused:
            raise refusal
        return work.changes[event.who][1]

    def require_few_enough(self) -> None:
        limits.number(len(self._events) + len(self._updates), "the characters of one import", 1, limits.MOST_TARGETS)

    def events(self) -> list[e.Event]:
        assigned = zip(self._adds, self.namer.assign(self._events), strict=True)
        events = [add._rolled(self.context, event) for add, event in assigned]
        offer_to_join(self.context, events)
        hurt = zip(events, self._damage, strict=True)
        damage = [e.Adjusted(changes, "as in the file", who=each.who) for each, changes in hurt if changes]
        return [*self._updates.values(), *events, *damage]


def sheet_of(creature: Creature) -> Sheet:
    """Refuses one that no campaign could take."""
    state = State(DEFAULT)
    context = Context(state, state, DiceRoller(0, []))
    add = Add(**creature.fields)
    return (
        replace(add, feats=() if creature.printed else add.feats, count=None)._events(context, Namer(context))[0].sheet
    )


def each_taken(
    records: Iterable[Record], source: str, take: Callable[[Creature], _Taken], skipped: list[str] | None
) -> Iterator[_Taken]:
    """One that cannot be read or taken refuses them all, unless there is a list of the `skipped` to add it to."""
    is_any_taken = False
    for record in records:
        try:
            yield take(record.creature())
            is_any_taken = True
        except AlreadyHere:
            raise
        except Refusal as refusal:
            place = f":{record.line}" if record.line else f", {record.shown[:80] or 'one with no name'}"
            where = f"{source}{place}: {refusal.message}"
            if skipped is None:
                shown = [f"> {limits.printable(record.shown[:200])}"] if record.line else []
                hint = "Mend that, or leave such records out with `skip_bad`."
                raise Refusal(where, *shown, *refusal.details, hint, code="bad-file") from None
            skipped.append(limits.printable(f"Skipped {where}"))
    if not is_any_taken:
        raise Refusal(f"{source} has no record that can be read.", *(skipped or [])[:10], code="bad-file")
