"""Giving an effect, and ending one."""

from msgspec.structs import replace

from projections.character import Character
from projections.gametime.durations import ROUND
from projections.lasting import ENDLESS, Condition, Effect, OwedSave, Span, Temp
from projections.refusal import LimitRefusal, Refusal, advise, refusal_of
from projections.rules.core import checks, modifiers, pools, uses, withdrawal
from projections.rules.effects import conditions, spans
from projections.state import State
from projections.stored.events import ConditionRemoved, EffectEnded, EffectGiven
from projections.stored.terms import Terms
from projections.words import listed, word_key
from projections.workings import CORE, RULING, Rule, Workings

EFFECT = Rule(
    "effects.effect", CORE,
    "An effect's defences join the sheet's, and of two of a kind the better counts. A ward absorbs its energy after "
    "immunity and vulnerability, and before resistance. An effect that absorbs ends when it is spent. Death ends "
    "every effect.",
)  # fmt: skip
STACKING = Rule(
    "effects.stacking", RULING,
    "Bonuses from different effects add up. An effect that is given again is replaced, except that the higher of two "
    "bleeds stays, a disease is unchanged, and a further dose of a poison adds 2 to its DC and half its times, and "
    "owes no save of its own. It keeps the temporary points that it has left, if those are more than the new ones.",
)  # fmt: skip
SHARING = Rule(
    "effects.sharing", CORE,
    "One who shares damage keeps half of each part of a blow that gets past their defences, rounded down. The other "
    "takes the rest as a tick that no defence meets, so off VP first. It ends if the other dies or retires.",
)  # fmt: skip
ONLY_BLOWS = Rule("effects.only-blows", RULING, "Blows are shared, and ticks are not.")
RAGE = Rule(
    "effects.rage", RULING,
    "A rage ends with the combat, or when its bearer falls unconscious. They are then fatigued for twice the rounds "
    "raged: 1, plus each of their turns begun since. If they have a counter called rage, each round spends a use. "
    "It does not move the point of death.",
)  # fmt: skip
BLEED = Rule("effects.bleed", CORE, "First aid or any healing spell ends a bleed.")
TIRED = Rule("effects.tired", CORE, "The fatigued and the exhausted cannot rage. From level 17 it leaves no fatigue.")
HELD = Rule(
    "effects.held", CORE,
    "While its bearer is immune to its kind, an effect's ticks neither happen nor count, and a save that it owes "
    "lapses.",
)  # fmt: skip
RULES = (EFFECT, STACKING, SHARING, ONLY_BLOWS, RAGE, TIRED, BLEED, HELD)


def find(c: Character, name: str) -> Effect | None:
    key = word_key(name)
    return next((each for each in c.effects if word_key(each.name) == key), None)


def update(c: Character, effect: Effect, **changes: object) -> Effect:
    changed, name = replace(effect, **changes), effect.terms.name
    c.effects = tuple([changed if each.terms.name == name else each for each in c.effects])
    return changed


def immunity(work: Workings, c: Character, terms: Terms) -> str:
    """Why they cannot be given it, if they cannot."""
    if terms.kind and not c.living:
        return f"is unliving, and immune to {terms.kind}"
    if terms.kind in (c.defences.immune or ()):
        return f"is immune to {terms.kind}"
    return next(filter(None, (conditions.immunity(work, c, word) for word in (terms.name, *terms.conditions))), "")


def holds_back(work: Workings, c: Character, effect: Effect) -> bool:
    kind = effect.terms.kind
    return bool(kind) and kind in (c.defences.immune or ()) and (effect.is_held or work.follows("immunity-holds-ticks"))


def heed_immunities(work: Workings, c: Character) -> None:
    """After they may have changed."""
    for effect in c.effects:
        is_held = holds_back(work, c, effect)
        if is_held == effect.is_held:
            continue
        with work.secretly(effect.terms.secret):
            work.announce(HELD, "{} is held back" if is_held else "{} is no longer held back", effect.name)
        if is_held:
            update(c, effect, is_held=True, owes_save=False)
        else:
            _go_on_from_now(work.state, c, effect)


def _go_on_from_now(state: State, c: Character, effect: Effect) -> None:
    effect, period = update(c, effect, is_held=False), effect.terms.period
    if effect.next_tick is not None and effect.next_tick <= state.now:
        in_step = state.now + period - (state.now - effect.next_tick) % period
        update(c, effect, next_tick=in_step if period > ROUND else next_tick(state, effect.terms), incubating=False)


def give_effect(work: Workings, c: Character, event: EffectGiven) -> None:
    if why := immunity(work, c, event.terms):
        raise refusal_of(c.name, why, code="immune")
    if event.terms.for_a_fight and _is_too_tired(work, c) and not work.lifts("prerequisite"):
        raise LimitRefusal(f"{c.name} is fatigued or exhausted, and cannot {event.terms.name}.", code="prerequisite")
    give(work, c, event.terms, event.seed)


def _is_too_tired(work: Workings, c: Character) -> bool:
    is_tired = c.was_given("fatigued", "exhausted") or "fatigued" in work.rules.conditions.of(c)
    return is_tired and work.follows("no-rage-when-tired")


def give(work: Workings, c: Character, terms: Terms, seed: int) -> None:
    if terms.negates is None:
        take_hold(work, c, terms, seed)
        return
    key = f"{seed}:{c.id}:{terms.name}:0:negates"
    owed = OwedSave(terms.name, *terms.negates, key, terms=terms, seed=seed, span=_span(work, c, terms, seed))
    if c.role == "party":
        with work.secretly(terms.secret):
            work.explain(checks.SAVE, "{} does nothing unless a save at DC {} fails", terms.name, owed.dc)
        c.saves += (owed,)
    elif not checks.settle_a_save(work, c, owed):
        take_hold(work, c, terms, seed, owed.span)


def _waits_as(owed: OwedSave, effect: str) -> bool:
    return owed.terms is not None and word_key(owed.name) == word_key(effect)


def take_hold(work: Workings, c: Character, terms: Terms, seed: int, span: Span | None = None) -> None:
    """With a `span`, its time has already begun."""
    old = find(c, terms.name)
    if old and old.terms.secret:
        terms = replace(terms, secret=True)
    with work.secretly(terms.secret):
        if old and terms.kind and old.terms.kind == terms.kind and _outlasts(work, c, old, terms):
            return
        _require_a_sharer(work, c, terms)
        before, effect = c.copy(), _begun(work, c, terms, seed, span or _span(work, c, terms, seed))
        work.explain(STACKING if old else EFFECT, "gains {}: {:terms}", terms.name, terms)
        with work.secretly(work.is_an_npc(terms.by)):
            work.explain(EFFECT, "its caster level is {}", terms.caster_level)
        for condition in (terms.name, *terms.conditions):
            modifiers.tell_of(work, condition)
        if old:
            work.announce(STACKING, "replaces the {} of #{}", old.name, old.entry)
            effect = replace(effect, rounds=old.rounds)
            _drop(c, old)
        if terms.for_a_fight and work.state.combat is None:
            work.announce(RAGE, "its rounds count only in a combat, and it lasts until the next one ends")
        c.effects += (effect,)
        _grant_its_points(work, c, effect, before)
        if terms.spends and uses.find(c, terms.spends) and not old:
            uses.spend(work, c, terms.spends)
        heed_immunities(work, c)
    pools.shift(work, c, before)


def _grant_its_points(work: Workings, c: Character, effect: Effect, before: Character) -> None:
    terms, points = effect.terms, 0
    if terms.temp:
        roll = work.dice.roll(effect.dice_for(c.id, "temp"), terms.temp)
        points = roll.total()
        if roll.faces:
            work.explain(pools.TEMP, "{} temporary points: {:roll}", points, (roll, 1))
    left = sum(temp.left for temp in before.temps if word_key(temp.effect) == word_key(terms.name))
    if left > points and work.follows("temporary-points-are-kept"):
        work.announce(STACKING, "keeps the {} temporary points that it had left", left)
        points = left
    if points:
        c.temps += (Temp("an effect" if terms.secret else terms.name, points, ENDLESS, effect=terms.name),)


def _outlasts(work: Workings, c: Character, old: Effect, new: Terms) -> bool:
    """Whether an affliction that is already there stays in place of a new one."""
    if new.kind == "poison":
        dosed = update(c, old, doses=old.doses + 1, more_times=old.more_times + new.times // 2)
        dc = f", at DC {dosed.dc}" if dosed.terms.save else ""
        work.announce(STACKING, "dose {} of {}{}, with the other values of #{}", dosed.doses, old.name, dc, old.entry)
        return True
    if new.kind == "disease":
        work.announce(STACKING, "has already caught {}", old.name)
        return True
    was, offered = (sum(harm.amount.average for harm in terms.damage) for terms in (old.terms, new))
    if was > offered:
        work.announce(STACKING, "the {} of {} is higher, and stays", old.name, listed(map(str, old.terms.damage)))
    return was > offered


def _require_a_sharer(work: Workings, c: Character, terms: Terms) -> None:
    if terms.shares == c.id:
        raise refusal_of(c.name, "cannot share damage with themselves", code="conflict")
    if terms.shares and not _can_share(work.state, terms.shares):
        raise Refusal(f"{work.state.name_of(terms.shares)} is dead or out of play, and can share nothing.", code="dead")


def _can_share(state: State, who: str) -> bool:
    return who in state.active and not state.active[who].dead


def _span(work: Workings, c: Character, terms: Terms, seed: int) -> Span:
    if not terms.rolled_rounds:
        rounds = terms.rounds or spans.rounds_in(terms.seconds)
        return spans.from_now(work.state, rounds, terms.seconds, terms.turn_of, terms.turn_end)
    roll = work.dice.roll(f"{seed}:{c.id}:{terms.name}:0:rounds", terms.rolled_rounds)
    rounds = roll.total() * (terms.rounds_for_each or 1)
    with work.secretly(terms.secret):
        say = work.explain if terms.negates else work.announce
        say(EFFECT, "{} lasts {} rounds: {:roll}", terms.name, rounds, (roll, 1))
    return spans.from_now(work.state, rounds)


def _begun(work: Workings, c: Character, terms: Terms, seed: int, span: Span) -> Effect:
    state = work.state
    effect = Effect(
        terms,
        work.place,
        seed,
        span,
        combat=state.combat.number if state.combat else len(state.archive.combats) + 1,
        left=terms.absorbs or None,
        owes_save=terms.save is not None,
    )
    if terms.onset:
        wait = work.dice.roll(effect.dice_for(c.id, "onset"), terms.onset.count).total() * terms.onset.unit
        return replace(effect, incubating=True, next_tick=state.now + wait)
    return replace(effect, next_tick=next_tick(state, terms))


def next_tick(state: State, terms: Terms) -> int | None:
    """One period from now, unless its ticks go by the turns."""
    goes_by_the_turns = state.combat is not None and terms.period == ROUND
    return state.now + terms.period if terms.ticks and not goes_by_the_turns else None


def remove(work: Workings, c: Character, event: EffectEnded | ConditionRemoved) -> None:
    condition, effect = conditions.find(c, event.condition), find(c, event.condition)
    waiting = [each for each in c.saves if _waits_as(each, event.condition)]
    if not (condition or effect or waiting):
        raise _nothing_to_remove(work, c, event.condition)
    for owed in waiting:
        with work.secretly(owed.secret):
            work.explain(EFFECT, "{} is removed before its save", owed.name)
        c.saves = tuple(each for each in c.saves if each is not owed)
    if condition:
        with work.secretly(condition.secret):
            work.explain(conditions.DURATION, "loses the condition {}", event.condition)
        c.conditions = tuple(each for each in c.conditions if each is not condition)
    if effect:
        end(work, c, effect, EFFECT, "is removed", dismissing=False)


def _nothing_to_remove(work: Workings, c: Character, name: str) -> Refusal:
    if name in work.rules.conditions.of(c) or (name == "unconscious" and c.knocked_out):
        hint = "Heal or adjust what is behind it."
        return refusal_of(c.name, f"is {name} by the rules, so it cannot be removed", hint, code="not-allowed")
    for effect in c.effects:
        if name in effect.terms.conditions:
            end_it = advise("End that", "effect", targets=c.name, effect=effect.name, remove=True)
            return refusal_of(c.name, f"is {name} by the effect {effect.name}", end_it, code="not-allowed")
    names = [each.name for group in (c.conditions, c.effects) for each in group]
    hints = [f"They have {listed(names)}."] if names else []
    return refusal_of(c.name, f"does not have the condition {name}", *hints, code="nothing-to-do")


def end_bleeds(work: Workings, c: Character) -> None:
    for effect in c.effects:
        if effect.terms.kind == "bleed":
            end(work, c, effect, BLEED, "is stopped")


def end(work: Workings, c: Character, effect: Effect, rule: Rule, how: str, *, dismissing: bool = True) -> None:
    before, terms = c.copy(), effect.terms
    with work.secretly(terms.secret):
        say = work.explain if c.dead else work.announce
        say(rule, "{} (#{}) {}", terms.name, effect.entry, how)
        _drop(c, effect)
        if terms.aftermath and not c.dead and not conditions.immunity(work, c, terms.aftermath):
            work.announce(RAGE, "{} for {} rounds", terms.aftermath, 2 * effect.rounds)
            after = Condition(terms.aftermath, spans.from_now(work.state, rounds=2 * effect.rounds))
            conditions.give(work, c, after, keep_later=True)
        if terms.defences and not c.dead:
            heed_immunities(work, c)
    pools.shift(work, c, before)
    if terms.dismisses and dismissing:
        withdrawal.stand_down(work, c)
        c.retired = True


def _drop(c: Character, effect: Effect) -> None:
    c.effects = tuple(each for each in c.effects if each.name != effect.name)
    c.temps = tuple(temp for temp in c.temps if temp.effect != effect.name)


def end_what_cannot_go_on(work: Workings) -> None:
    """After anything has happened. One ending can bring on another: that of a rage can kill."""
    look_again = _may_have_ended_any(work)
    while look_again:
        look_again = False
        for who in list(work.state.timed):
            if found := _first_that_cannot_go_on(work, work.state.active[who]):
                c = work.working_copy(who)
                end(work, c, *found)
                work.keep(c)
                look_again = True


def _may_have_ended_any(work: Workings) -> bool:
    """It takes a change to the bearer, or the loss of someone who shared their damage."""
    for _, c in work.changes.values():
        if c.dead or c.retired or (c.effects and _first_that_cannot_go_on(work, c)):
            return True
    return False


def _first_that_cannot_go_on(work: Workings, c: Character) -> tuple[Effect, Rule, str] | None:
    for effect in c.effects:
        if c.dead:
            return effect, EFFECT, "ends with death"
        if effect.left == 0:
            return effect, EFFECT, "is spent"
        if effect.terms.shares and not _can_share(work.state, effect.terms.shares):
            return effect, SHARING, "ends, since the one who shared it is gone"
        if effect.terms.for_a_fight and work.rules.is_unconscious(c):
            return effect, RAGE, "ends as they fall unconscious"
    return None


def remind_of_rages(work: Workings) -> None:
    """After time has passed outside a combat."""
    for who in work.state.timed:
        for effect in work.state.active[who].effects:
            if effect.terms.for_a_fight:
                work.who = who
                end_it = advise("To end it", "effect", targets=work.state.name_of(who), effect=effect.name, remove=True)
                with work.secretly(effect.terms.secret):
                    work.announce(RAGE, "still has {}, which only a combat ends.", effect.name, advice=end_it)
    work.who = ""
