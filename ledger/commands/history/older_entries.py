"""Rebuilds the command and the dice of an entry from formats 1 and 2, which stored neither.

It is frozen: a new verb or field has no entry of those formats, and so needs nothing here."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any

from ledger.commands.characters import changes, preparing, sheets
from ledger.commands.declaring.command import Command
from ledger.commands.declaring.declaration import implied
from ledger.commands.play import blows, care, checks, clock, combat, conditions, downtime, effects, losses
from ledger.writing.context import Context
from ledger.writing.dice import Thrown, part_purpose
from ledger.writing.lookup import Identity
from projections.dice import SEEDS
from projections.gametime.durations import DAY
from projections.rules.recovery.healing import SOURCES
from projections.state import State
from projections.stored import events as e
from projections.stored.entries import Recorded, TimePassed
from projections.stored.sheet import Sheet


class _SameSheet(sheets.Set, frozen=True):
    sheet: Annotated[Any, implied("text", "As it was stored.")] = None

    def _sheet(self, context: Context) -> Sheet:
        stored: Sheet = self.sheet
        return stored


def command_in(recorded: Recorded, state: State) -> Command | None:
    """None if it has nothing that an amendment could change by itself."""
    entry = recorded.entry
    command: Command | None = None
    if entry.verb == "wait":
        command = clock.Wait()
    elif recorded.events and entry.verb not in ("add", "import", "spawn"):
        targets = [Identity(who) for who in dict.fromkeys(event.who for event in recorded.events)]
        command = _of_one(recorded.events[0]) or _of_several(recorded, targets) or _of_rest(recorded, targets, state)
    if command and entry.override:
        return command._with("override", entry.override)._with("lift", entry.lifts)
    return command


def _of_one(event: e.Event) -> Command | None:
    who = Identity(event.who)
    match event:
        case e.Acted():
            return checks.Act(who)
        case e.Checked(check, total=total):
            return checks.Check(who, total=total, against=check)
        case e.Saved(against, total=total, faces=faces):
            return checks.Check(who, total=total, against=against, faces=faces or None)
        case e.FirstAidGiven(total):
            return care.FirstAid(who, total)
        case e.Treated(total):
            return care.Treat(who, total)
        case e.Moved(initiative, beside, is_before):
            if beside:
                return combat.MoveInCombat(who)._with("before" if is_before else "after", Identity(beside))
            return combat.MoveInCombat(who, initiative)
        case e.CounterSet(counter, count, charges):
            return losses.Uses(who, counter, count, charges)
        case e.CounterUsed(counter, count, restore):
            return losses.Use(who, counter, count, restore)
        case e.FeatTaken(feat):
            return changes.Feat(who, feat)
        case e.ConDamaged(amount):
            return changes.ConDamage(who, amount)
        case e.Adjusted(adjusted, reason):
            return changes.Adjust(who, [f"{pool}{sign}{amount}" for pool, sign, amount in adjusted], reason)
        case e.Renamed(name):
            return changes.Rename(who, name)
        case e.Revived(spell):
            return changes.Revive(who, spell or None)
        case e.SheetChanged(sheet, vp_max):
            return _SameSheet(who, vp_max, sheet=sheet)
        case e.LevelGained(roll, hit_die, favored):
            return sheets.LevelUp(who, roll, hit_die or None, favored)
    return None


def _of_several(recorded: Recorded, targets: list[Identity]) -> Command | None:
    """The targets share all but a save for half, so the first event speaks for them."""
    match event := recorded.events[0]:
        case e.Blow():
            return _blow(event, recorded.events, targets)
        case e.Healed():
            return _healing(event, recorded.events, targets)
        case e.TempGranted(roll, source, seconds, only, rounds):
            given = conditions.Temp(targets, roll.dice or roll.bonus, source, seconds or None, only or None)
            return given if seconds else given._with("rounds", rounds or None)
        case e.ConditionRemoved(word) | e.Lifted(word):
            return conditions.Condition(targets, word, remove=True)
        case e.ConditionGiven(word, rounds, seconds, turn_of, turn_end, keep_later, secret):
            lasting = {"duration": seconds} if seconds else {"rounds": rounds or None}
            until: dict[str, Any] = {"until_end" if turn_end else "until_start": _identity(turn_of), **lasting}
            return conditions.Condition(targets, word, replace=not keep_later, secret=secret, **until)
        case e.EffectEnded(name):
            return effects.Effect(targets, name, remove=True)
        case e.EffectGiven(terms):
            return effects.Effect(targets, terms.name)
        case e.AbilityDamaged(ability, roll, restore):
            return losses.AbilityDamage(targets, ability, roll.dice or roll.bonus, restore)
        case e.Drained(levels, dc, restore, permanent):
            return losses.Drain(targets, levels, dc or None, restore, permanent=permanent)
        case e.Killed(reason):
            return losses.Kill(targets, reason)
        case e.Left():
            return combat.LeaveCombat(targets)
        case e.Retired():
            return changes.Retire(targets)
        case e.Recalled():
            return changes.Recall(targets)
        case e.Concealed(revealed):
            return preparing.Reveal(targets) if revealed else preparing.Hide(targets)
    return None


def _of_rest(recorded: Recorded, targets: list[Identity], state: State) -> Command | None:
    passed = recorded.entry.happening if isinstance(recorded.entry.happening, TimePassed) else TimePassed()
    match event := recorded.events[0]:
        case e.SecondWindTaken():
            return clock.SecondWind(targets)
        case e.Rested() if recorded.entry.verb == "sleep":
            return clock.Sleep(targets)
        case e.Rested(meanwhile=meanwhile):
            until = None if passed.until is None else state.calendar.write(passed.until)
            length = meanwhile or passed.seconds or None
            return clock.Rest(targets, length, until, care=event.care, meanwhile=bool(meanwhile))
        case e.DaysSpent(meanwhile=meanwhile):
            spent = [each for each in recorded.events if isinstance(each, e.DaysSpent)]
            return downtime.Downtime(
                targets,
                days=(meanwhile or passed.seconds) // DAY,
                meanwhile=bool(meanwhile),
                bed=[Identity(each.who) for each in spent if each.regimen == "bed"],
                care=[Identity(each.who) for each in spent if each.regimen == "care"],
            )
    return None


def _identity(who: str) -> Identity | None:
    return Identity(who) if who else None


def _blow(blow: e.Blow, events: Sequence[e.Event], targets: list[Identity]) -> Command:
    every, main = [event for event in events if isinstance(event, e.Blow)], blow.parts[0]
    extras = [part for part in blow.parts if part.kind == "extra"]
    fields: dict[str, Any] = {
        "inflicts": [terms.name for terms in blow.inflicts],
        "amount": main.dice or main.bonus,
        "more": [each.parts[0].dice or each.parts[0].bonus for each in every if each.who == blow.who and each.nth],
        "by": _identity(blow.by),
        "types": blow.types,
        "to": blow.to or None,
        "extras": [f"{part.dice or part.bonus}:{part.type}".removesuffix(":") for part in extras],
        "half": [Identity(each.who) for each in every if each.half and not each.nth],
        **{stored.replace("-", "_"): True for stored in blow.flags},
    }
    if isinstance(blow, e.Attacked):
        return blows.Attack(targets[0], total=blow.total, natural=blow.natural or None, **fields)
    if isinstance(blow, e.Critical):
        return (blows.Coup if isinstance(blow, e.Coup) else blows.Crit)(targets, multiplier=blow.multiplier, **fields)
    return blows.Hit(targets, **fields)


def _healing(spell: e.Healed, events: Sequence[e.Event], targets: list[Identity]) -> Command:
    roll = next((each.roll for each in events if isinstance(each, e.Healed) and each.roll), None)
    typed_total = roll.bonus if roll and not roll.faces else None
    return care.Heal(
        targets,
        spell.source or typed_total or 0,
        total=typed_total if spell.source else None,
        caster_level=spell.caster_level,
        by=_identity(spell.by),
        mercy="mercy" in spell.flags,
        augment=spell.augment or None,
        spell_level=None if spell.spell_level == _own_level(spell) else spell.spell_level,
        to=spell.to or None,
        vp_only="vp-only" in spell.flags,
        spend=spell.spend or None,
        times=len(events) // len(targets),
    )


def _own_level(spell: e.Healed) -> int:
    return SOURCES[spell.source].spell_level if spell.source in SOURCES else 1


def thrown_in(events: Sequence[e.Event]) -> Thrown:
    def of(purpose: str, roll: e.Roll | None) -> Iterable[tuple[str, int, int]]:
        return ((purpose, *die) for die in zip(roll.sides, roll.faces, strict=True)) if roll else ()

    thrown: Thrown = []
    for event in events:
        if isinstance(event, e.Added):
            thrown += [(f"level {at} {event.who}", event.hit_die, face) for at, face in enumerate(event.rolls, 1)]
        elif isinstance(event, e.Joined) and event.face:
            thrown.append((f"initiative {event.who}", 20, event.face))
    healings = {event.nth: event.roll for event in events if isinstance(event, e.Healed) and event.roll}
    thrown += [die for roll in healings.values() for die in of("points", roll)]
    blows = {event.nth: event.parts for event in events if isinstance(event, e.Blow)}
    thrown += [die for parts in blows.values() for part in parts for die in of(part_purpose(part.kind), part)]
    thrown += [die for event in events if isinstance(event, e.Checked) for die in of("then", event.then)]
    if events and (seed := getattr(events[0], "seed", 0)):
        thrown.append(("seed", SEEDS, seed))
    # The targets of anything else share one roll.
    match events[0] if events else None:
        case e.TempGranted(roll=roll) | e.AbilityDamaged(roll=roll):
            thrown += of("points", roll)
        case e.Checked(face=face) | e.Saved(face=face) if face:
            thrown.append(("check", 20, face))
        case e.LevelGained(roll=face, hit_die=sides):
            thrown.append(("level", sides, face))
    return thrown
