"""What an effect does at each tick, and the saves against it."""

from collections.abc import Sequence
from itertools import islice

from msgspec import Struct

from projections.character import Character
from projections.gametime.durations import ROUND
from projections.lasting import Effect
from projections.rules.core import abilities, checks, uses
from projections.rules.core.declarations import Check
from projections.rules.damage.blows import HALF, Landing
from projections.rules.effects import effects
from projections.stored.events import Blow, Part, Roll
from projections.stored.sheet import ABILITIES
from projections.stored.terms import SAVE_NAMES, Harm
from projections.workings import RULING, Rule, Share, Step, Workings

TICK = Rule(
    "effects.tick", RULING,
    "In a combat, an effect with a period of one round ticks when its bearer's turn begins, after fast healing, or "
    "when a round ends in which they had none. Other ticks go by the clock. At one moment healing comes first, then "
    "ticks, then endings. An effect ticks at most 1,000 times.",
)  # fmt: skip
TICK_DAMAGE = Rule(
    "effects.tick-damage", RULING,
    "A tick's damage meets immunity, vulnerability, wards and resistance, but never DR or hardness. It breaks a "
    "stretch of rest, which ability damage does not. It can kill, but owes no check of the rule set's.",
)  # fmt: skip
SAVE = Rule(
    "effects.save", RULING,
    "An effect with a save owes one at once. Passing that ends it; failing counts as its first tick, unless it has an "
    "onset. Each tick then owes a save, and a failure deals the damage. One that is still owed when the next tick "
    "falls due, or the effect runs out, is rolled then from dice that were sealed when it was given.",
)  # fmt: skip
SLOW_HARM = Rule(
    "effects.slow-harm", RULING,
    "Rest heals the points that a disease takes. Magic heals the starving.",
)  # fmt: skip
RULES = (TICK, TICK_DAMAGE, SAVE, SLOW_HARM)


class Ticked(Struct, frozen=True):
    """The value of a step that sums up one tick, or one save with what followed from it."""

    effect: str
    entry: int  # that gave it
    time: int
    number: int
    lost: dict[str, int]  # by ability, or under "" from the pools
    save: str = ""  # how the roll went
    passed: bool = False
    sealed: bool = False  # the program rolled the save


def ticked(step: Step) -> Ticked | None:
    return step.values[0] if step.values and isinstance(step.values[0], Ticked) else None


def save_against(effect: Effect) -> Check:
    assert effect.terms.save
    kind, title = effect.terms.save[0], f"{SAVE_NAMES[effect.terms.save[0]]} save against {effect.name}"
    return Check(effect.name, title, SAVE, effect.dc, kind, naturals=True)


def at_their_turn(work: Workings, c: Character) -> None:
    for as_it_was in c.effects:
        effect = _still_in_force(c, as_it_was.name)
        if effect and effect.terms.for_a_fight:
            effect = _go_on_for_a_round(work, c, effect)
        if effect and goes_by_the_turns(effect):
            _fall_due(work, c, effect)


def by_the_clock(work: Workings, c: Character) -> None:
    for name in [effect.name for effect in c.effects if effect.next_tick == work.state.now]:
        if effect := _still_in_force(c, name):
            _fall_due(work, c, effect)


def goes_by_the_turns(effect: Effect) -> bool:
    return effect.terms.ticks and effect.next_tick is None and not effect.is_held


def reschedule(work: Workings, c: Character) -> None:
    """For effects that tick every round, as a combat starts or ends, and for any that fell due in retirement."""
    for effect in c.effects:
        was_missed = effect.next_tick is not None and effect.next_tick <= work.state.now and not effect.is_held
        if was_missed or (effect.terms.period == ROUND and not effect.incubating):
            effects.update(c, effect, next_tick=effects.next_tick(work.state, effect.terms), incubating=False)


def _still_in_force(c: Character, name: str) -> Effect | None:
    if not (c.dead or c.retired):
        for effect in c.effects:
            if effect.terms.name == name:
                return effect
    return None


def _go_on_for_a_round(work: Workings, c: Character, effect: Effect) -> Effect | None:
    if counter := uses.find(c, effect.terms.spends):
        if not counter.left:
            effects.end(work, c, effect, effects.RAGE, "ends, with no rounds left")
            return None
        uses.spend(work, c, counter.name)
    return effects.update(c, effect, rounds=effect.rounds + 1)


def _fall_due(work: Workings, c: Character, effect: Effect) -> None:
    if effect.is_held or effects.holds_back(work, c, effect):
        effects.heed_immunities(work, c)
        return
    if effect.owes_save:
        roll_the_save(work, c, effect)
        if not (going_on := _still_in_force(c, effect.name)):
            return
        effect = going_on
    next_tick, owes_save = effects.next_tick(work.state, effect.terms), effect.terms.save is not None
    effect = effects.update(c, effect, tick=effect.tick + 1, next_tick=next_tick, incubating=False, owes_save=owes_save)
    _note_busy(work, c)
    with work.secretly(effect.terms.secret):
        if owes_save:
            work.explain(TICK, "{} (#{}) ticks at {:time}, and owes a save", effect.name, effect.entry, work.state.now)
            return
        summary_at = len(work.steps)
        lost = _deal(work, c, effect, ())
        _sum_up(work, summary_at, TICK, Ticked(effect.name, effect.entry, work.state.now, effect.tick, lost))
    _count(work, c, effect.name)


def _note_busy(work: Workings, c: Character) -> None:
    if c.last_busy is None or c.last_busy.time <= work.state.now:
        c.last_busy = work.moment("had a tick")


def _sum_up(work: Workings, at: int, rule: Rule, summary: Ticked) -> None:
    """The summary speaks for the steps that follow it, which only `why` then shows."""
    for step in work.steps[at:]:
        step.notable = False
    work.steps.insert(at, Step(rule, work.who, "{:tick}", (summary,), True))


def roll_the_save(work: Workings, c: Character, effect: Effect) -> None:
    [face] = work.dice.faces(effect.dice_for(c.id, "save"), [20])
    settle_save(work, c, effect, face, None, (), is_sealed=True)


def settle_save(
    work: Workings, c: Character, effect: Effect, face: int, total: int | None, faces: Sequence[int], *, is_sealed: bool
) -> None:
    """`faces` are those of the damage, from real dice."""
    with work.secretly(effect.terms.secret):
        margin, working = checks.outcome(work, c, save_against(effect), face, total)
    passed, is_the_first = margin >= 0, effect.tick == 0
    effect = effects.update(c, effect, owes_save=False, passes=effect.passes + 1 if passed else 0)
    with work.secretly(effect.terms.secret):
        summary_at = len(work.steps)
        lost = {} if passed or effect.incubating else _deal(work, c, effect, faces)
        summary = Ticked(effect.name, effect.entry, work.state.now, effect.tick, lost, working, passed, is_sealed)
        _sum_up(work, summary_at, SAVE, summary)
    if passed and (is_the_first or 0 < effect.terms.cure <= effect.passes):
        effects.end(work, c, effect, SAVE, "is resisted" if is_the_first else "is cured")
    elif not effect.incubating:
        _count(work, c, effect.name)


def _count(work: Workings, c: Character, name: str) -> None:
    if effect := _still_in_force(c, name):
        effect = effects.update(c, effect, counted=effect.counted + 1)
        if effect.counted >= effect.times:
            effects.end(work, c, effect, TICK, "has run its course")


def _deal(work: Workings, c: Character, effect: Effect, given: Sequence[int]) -> dict[str, int]:
    dice = effect.terms.damage_dice
    # After a correction, the faces that were given may be those of other dice.
    given_fit = len(given) == len(dice) and all(face <= sides for face, sides in zip(given, dice, strict=True))
    faces = iter(given if given_fit else work.dice.faces(effect.dice_for(c.id, "damage"), dice))
    lost: dict[str, int] = {}
    for harm in effect.terms.damage:
        amount = harm.amount
        part = Part(amount.dice, amount.bonus, amount.sides, tuple(islice(faces, len(amount.sides))))
        if not c.dead:
            key = harm.type if harm.type in ABILITIES else ""
            lost[key] = lost.get(key, 0) + (sap(work, c, key, part) if key else _hurt(work, c, harm, part))
    return lost


def sap(work: Workings, c: Character, ability: str, roll: Roll, *, halved: bool = False) -> int:
    if abilities.is_immune(c, ability):
        work.explain(abilities.DAMAGE, "takes no {} damage", ability.title())
        return 0
    if roll.faces:
        work.explain(TICK_DAMAGE, "{} {}: {:roll}", ability.title(), roll.total(), (roll, 1))
    points = roll.total() // 2 if halved else roll.total()
    if halved:
        work.explain(HALF, "half of {} is {}", roll.total(), points)
    abilities.change(work, c, ability, points)
    return points


def _hurt(work: Workings, c: Character, harm: Harm, roll: Part) -> int:
    is_nonlethal = harm.type == "nonlethal"
    types = (harm.type,) if harm.type and not is_nonlethal else ()
    blow = Blow((roll,), types, ("nonlethal",) if is_nonlethal else ())
    landing = Landing(work, c, blow, 0, origin="tick")
    dealt = sum(landing.amounts)
    if dealt:
        landing.burn(types)
    work.rules.blows.land(work, c, landing)
    return dealt


def take_shares(work: Workings, shares: list[Share]) -> None:
    for share in shares:
        if share.who in work.state.active and not work.state.active[share.who].dead:
            _take_a_share(work, share)


def _take_a_share(work: Workings, share: Share) -> None:
    c = work.working_copy(share.who)
    with work.secretly(work.is_unseen(share.of)):
        work.announce(effects.SHARING, "takes {} for {:name}", share.amount, share.of)
    blow = Blow((Part(bonus=share.amount),), flags=("nonlethal",) if share.is_nonlethal else ())
    work.rules.blows.land(work, c, Landing(work, c, blow, 0, origin="share"))
    work.keep(c)
