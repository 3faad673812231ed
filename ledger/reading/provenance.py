"""How a character's present value or limit came about."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ledger.reading.log import latest
from ledger.reading.states.timeline import Timeline
from ledger.reading.states.view import View
from projections.character import Character, Pool
from projections.fold import trial
from projections.gametime.durations import write_duration
from projections.refusal import Refusal
from projections.rules.core import uses
from projections.rules.core.nights import next_night
from projections.rules.effects import effects
from projections.rules.recovery import rest
from projections.rules.recovery.second_wind import SECOND_WINDS
from projections.rulesets import RULE_SETS, every_rule_set, pool_called, require
from projections.state import State
from projections.stored import events as e
from projections.stored.sheet import ABILITIES, USUAL_CONDITIONS, Sheet
from projections.views import accounts, status
from projections.views.accounts import Account
from projections.views.lasting import effect_status
from projections.views.own_accounts import OwnAccounts
from projections.views.reports import Provenance
from projections.views.steps import reasons
from projections.words import counted, listed, shown, word_key
from projections.workings import Step, Workings

_MOST_ENTRIES = 30
Test = Callable[[State, Any], object]


class _Subject(Struct):
    """Something about a character that can be explained."""

    answer: list[str]
    value: Test  # an entry that changes this is part of the explanation,
    settled: Test  # which goes back to the last one that found this true
    steps: list[Step] = []


def of_value(timeline: Timeline, c: Character, typed: str, own: OwnAccounts | None = None) -> Provenance:
    """With `own`, as their player is told it."""
    state = timeline.present
    if own:
        state, c = own.sight.state(state, also=[c.id]), own.sight.known(c)
    subject = _subject(state, c, typed)
    entries, complete = _behind(timeline.view(), c, subject.value, subject.settled, own)
    if not entries and not subject.answer:
        raise Refusal(
            f"{c.name} has never had the condition {shown(typed)}.",
            "Ask about a pool such as vp or wp, or rest, second-wind, an ability, a counter, an effect or a condition.",
        )
    answer = subject.answer or [f"{c.name} no longer has the condition {typed}."]
    return Provenance(c.name, typed, answer, reasons(state, subject.steps), entries, complete)


def _subject(state: State, c: Character, typed: str) -> _Subject:
    key, rules = word_key(typed), RULE_SETS[state.rules]
    if tally := next((each for each in rules.tallies if key.removesuffix("damage") == each.key), None):
        answer = [f"{c.name} has {tally.damage(c)} {tally.label} damage."]
        return _Subject(answer, lambda _, each: tally.damage(each), lambda _, each: not tally.damage(each))
    if pool := pool_called(rules, key):
        return _of_pool(state, c, pool)
    if any(mark.startswith(f"{key} ") for mark in rules.maxima.figures(c)):
        return replace(_of_pool(state, c, rules.wounds), answer=[f"{c.name} has {listed(rules.maxima.figures(c))}."])
    if key == "condamage":
        answer = [f"{c.name} has {c.con_damage} Con damage."]
        return _Subject(answer, lambda _, each: each.con_damage, lambda _, each: not each.con_damage)
    if key == "temp":
        answer = [f"{c.name} has {c.temp} temporary points."]
        return _Subject(answer, lambda _, each: each.temps or False, lambda _, each: not each.temps)
    if key in ("rest", "night"):
        return _Subject(
            _rest(state, c),
            value=lambda _, each: (each.last_night, each.rested_until),
            settled=lambda _, each: each.nights < c.nights,
            steps=[Step(rule, c.id, rule.text, (), False) for rule in (rest.LIMIT, rest.STRETCH)],
        )
    if key in ("secondwind", "secondwinds"):
        require(rules, "second-wind")
        return _Subject(
            _second_wind(state, c),
            value=lambda _, each: (SECOND_WINDS.left(each), each.last_wind),
            settled=lambda _, each: not SECOND_WINDS.damage(each),
        )
    return _of_a_loss(c, key) or _of_effect(state, c, typed) or _of_condition(state, c, typed)


def _of_a_loss(c: Character, key: str) -> _Subject | None:
    if (ability := key.removesuffix("damage")) in ABILITIES:
        answer = [f"{c.name} has {c.damage_to(ability)} {ability.title()} damage."]
        return _Subject(answer, lambda _, each: each.damage_to(ability), lambda _, each: not each.damage_to(ability))
    if key in ("drain", "negativelevels"):
        answer = [f"{c.name} has {counted(len(c.drains), 'negative level')}."]
        return _Subject(answer, lambda _, each: each.drains or False, lambda _, each: not each.drains)
    if (counter := uses.find(c, key)) and not effects.find(c, key):
        answer = [f"{c.name} has {counter.left} of {counter.most} uses of {counter.name}."]
        return _Subject(answer, lambda _, each: uses.find(each, key) or False, lambda _, each: _is_full(each, key))
    return None


def _is_full(c: Character, name: str) -> bool:
    counter = uses.find(c, name)
    return counter is None or not counter.spent


def _of_effect(state: State, c: Character, typed: str) -> _Subject | None:
    if effect := effects.find(c, typed):
        now = effect_status(state, effect)
        answer = [f"{c.name} has {now.name} from #{now.entry}: {'; '.join(now.does) or 'it only marks them'}."]
        if now.remaining:
            answer.append(f"It stands at: {', '.join(now.remaining)}.")
        return _Subject(answer, lambda _, each: _progress(each, typed), lambda _, each: not effects.find(each, typed))
    return None


def _progress(c: Character, name: str) -> object:
    """Changes with each tick, save and dose of an effect, and with what it absorbs."""
    effect = effects.find(c, name)
    return effect is not None and (effect.entry, effect.tick, effect.owes_save, effect.doses, effect.left)


def _of_pool(state: State, c: Character, pool: Pool) -> _Subject:
    if pool not in RULE_SETS[state.rules].pools_of(c):
        raise Refusal(f"{c.name} has no {pool.key.upper()}.")
    return _Subject(
        [f"{c.name} has {pool.left(c)} of {pool.maximum(c)} {pool.label}."],
        value=lambda _, each: (pool.damage(each), pool.maximum(each)),
        settled=lambda _, each: not pool.damage(each),
        # A change of nothing makes the rules work the maxima out again, in steps.
        steps=trial(state, e.SheetChanged(Sheet(), who=c.id)).steps,
    )


def _of_condition(state: State, c: Character, typed: str) -> _Subject:
    def holds(then: State, each: Character) -> bool:
        return word_key(typed) in map(word_key, (*status.conditions(then, each), *each.owed))

    known = ("dead", "surprised", "poisoned", "diseased", *RULE_SETS[state.rules].conditions.worked_out)
    answer = _condition(status.character(state, c), typed, known)
    # An effect that is over shows its ticks too.
    return _Subject(
        [answer] if answer else [],
        lambda then, each: _progress(each, typed) or holds(then, each),
        lambda then, each: not holds(then, each),
    )


def _behind(
    view: View, c: Character, value: Test, settled: Test, own: OwnAccounts | None
) -> tuple[list[Account], bool]:
    """The entries that moved a value, back to the last one that found it settled."""

    def holds(test: Test, work: Workings, side: Character) -> object:
        return test(work.state, own.sight.known(side) if own else side)

    def moves(work: Workings) -> bool:
        if c.id not in work.changes or (own and not own.shows(work)):
            return False
        before, after = work.changes[c.id]
        return (holds(value, work, before) if before else False) != holds(value, work, after)

    def own_part(work: Workings) -> tuple[Account, bool]:
        (before, after), account = work.changes[c.id], own.account(work) if own else accounts.account(work)
        steps = [each for each in account.steps if each.name in ("", after.name)]
        changes = [each for each in account.changes if each.name == after.name]
        return replace(account, steps=steps, changes=changes), before is None or bool(holds(settled, work, before))

    found: list[Account] = []
    for span in view.backwards(may_hold=lambda checkpoint: c.id in checkpoint.touched):
        for account, was_settled in reversed(latest(view, span, moves, _MOST_ENTRIES + 1, own_part)):
            if len(found) == _MOST_ENTRIES:
                return found, False
            found.insert(0, account)
            if was_settled:
                return found, True
    return found, True


def _rest(state: State, c: Character) -> list[str]:
    write, last = state.calendar.write, c.last_night
    said = [
        f"{c.name}'s last night was granted at {write(last.time)} (#{last.entry})."
        if last
        else f"{c.name} has had no night yet."
    ]
    if c.dead or (refusal := rest.barred(c)):
        return [*said, f"{c.name} is dead." if c.dead or not refusal else refusal.message]
    if c.rested_until == state.now:
        said.append(f"They have rested for {write_duration(state.now - c.stretch_from)} unbroken, and can go on.")
    due = next_night(state.options, c, state.now)
    return [*said, f"Resting from now, the next comes at {write(due)}, after {write_duration(due - state.now)}."]


def _second_wind(state: State, c: Character) -> list[str]:
    said = [f"{c.name} has {SECOND_WINDS.left(c)} of {SECOND_WINDS.maximum(c)} second winds."]
    if refused := trial(state, e.SecondWindTaken(who=c.id)).refused:
        return [*said, f"One now would be refused: {refused[0][1].message}", *refused[0][1].details]
    return [*said, "They can take one once the combat is over." if state.combat else "They can take one now."]


def _has(condition: str) -> str:
    """The GM's own word may be a noun, such as bleed."""
    worked_out = (word for rules in every_rule_set() for word in rules.conditions.worked_out)
    is_an_adjective = condition in ("dead", "surprised", *USUAL_CONDITIONS, *worked_out)
    return f"is {condition}" if is_an_adjective else f"has the condition {condition}"


def _condition(now: status.CharacterStatus, subject: str, known: tuple[str, ...]) -> str:
    """Empty if the word is not known, and may never have been given."""
    key = word_key(subject)
    for word in now.conditions:
        if word_key(word) == key:
            return f"{now.name} {_has(word)}" + (f" ({now.lasting[word]})." if word in now.lasting else ".")
    if owed := [each for each in now.owes if word_key(each.check) == key]:
        return f"{now.name} owes the {listed(each.title for each in owed)}, at DC {owed[0].dc}."
    return f"{now.name} is not {subject}." if key in map(word_key, known) else ""
