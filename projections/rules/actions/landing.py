"""What an action brings lands on a target: at once, or when they have made the save that they owe."""

from msgspec.structs import replace

from projections.character import Character
from projections.gametime.durations import HOUR
from projections.lasting import Load, OwedSave, Temp
from projections.refusal import Refusal
from projections.rules.core import abilities, checks
from projections.rules.damage import blows, criticals, saves, ticks
from projections.rules.damage.defences import DEFENCES
from projections.rules.effects import effects, namesakes, spans
from projections.rules.recovery import healing
from projections.stored.events import Drained, EffectGiven, Saved
from projections.words import word_key
from projections.workings import CORE, Rule, Share, Workings

DRAIN = Rule(
    "action.drain", CORE,
    "Negative levels double on a critical, and land even if DR stopped the damage. For each, the doer gains 5 "
    "temporary points for an hour, which add up.",
)  # fmt: skip
_POINTS_PER_LEVEL = 5


class Cast:
    """The working copies of everyone whom one event touches. They count only once they are kept, all together."""

    def __init__(self, work: Workings, first: Character) -> None:
        self.work, self.copies = work, {first.id: first}
        self.first = first
        self.shares: list[Share] = []

    def copy_of(self, who: str) -> Character | None:
        """None if they are not in play."""
        if who not in self.copies and who in self.work.state.active:
            self.copies[who] = self.work.state.active[who].copy()
        return self.copies.get(who)

    def keep_the_others(self) -> list[Share]:
        """The fold keeps the first."""
        for c in self.copies.values():
            if c is not self.first:
                self.work.keep(c)
        return self.shares


def land(cast: Cast, c: Character, load: Load, *, passed: bool = False) -> None:
    """With `passed`, they have saved for half."""
    work, first_step = cast.work, len(cast.work.steps)
    work.who = c.id
    if load.healing:
        healing.land(work, c, load.healing)
    gives = tuple(namesakes.kept_apart(c, terms) for terms in load.gives) if load.gives and not passed else ()
    if load.blow:
        blow = replace(load.blow, half=passed, inflicts=gives, seed=load.seed) if passed or gives else load.blow
        cast.shares += blows.strike(work, c, criticals.as_critical(blow, load.multiplier))
    for ability, roll in load.saps:
        if abilities.is_immune(c, ability):
            work.announce(abilities.DAMAGE, "takes no {} damage", ability.title())
        elif not c.dead:
            ticks.sap(work, c, ability, roll, halved=passed)
    for terms in () if load.blow or c.dead else gives:
        if why := effects.immunity(work, c, terms):
            with work.secretly(terms.secret):
                work.announce(DEFENCES, "{}", why)
        else:
            effects.give_effect(work, c, EffectGiven(terms, load.seed))
    if len(work.steps) > first_step and work.is_an_npc(load.by):
        # Their dice are an NPC's numbers.
        for step in work.steps[first_step:]:
            step.secret = step.secret or step.rule in (blows.ROLL, ticks.TICK_DAMAGE)
    if load.drain and not (passed or c.dead):
        _drain(cast, c, load)


def _drain(cast: Cast, c: Character, load: Load) -> None:
    work = cast.work
    if not c.living:
        work.announce(abilities.NO_DRAIN, "is unliving, and takes no negative levels")
        return
    abilities.drain(work, c, Drained(load.drain, load.drain_dc))
    doer, points = cast.copy_of(load.by), _POINTS_PER_LEVEL * load.drain
    if doer and not doer.dead:
        work.who = doer.id
        work.explain(DRAIN, "gains {} temporary points for an hour", points)
        doer.temps += (Temp("drain", points, spans.from_now(work.state, spans.rounds_in(HOUR), HOUR)),)


def settle(cast: Cast, c: Character, owed: OwedSave, face: int = 0, total: int | None = None) -> None:
    """With neither a face nor a total, it is rolled from its sealed dice."""
    work = cast.work
    work.who = c.id
    passed = checks.settle_a_save(work, c, owed, face, total)
    if owed.load and work.explains:
        work.saves.append((c.id, passed))
    if owed.load and passed and not owed.negates:
        land(cast, c, owed.load, passed=True)
    elif owed.load and not passed:
        land(cast, c, owed.load)
    elif owed.terms and not passed:
        effects.take_hold(work, c, owed.terms, owed.seed, owed.span)


def save(work: Workings, c: Character, event: Saved) -> list[Share]:
    owed = next((each for each in c.saves if word_key(each.name) == word_key(event.against)), None)
    if owed is None:
        saves.save(work, c, event)
        return []
    cast = Cast(work, c)
    c.saves = tuple(each for each in c.saves if each is not owed)
    _settle_whatever_follows(cast, c, owed, event.face, event.total)
    return cast.keep_the_others()


def _settle_whatever_follows(cast: Cast, c: Character, owed: OwedSave, face: int = 0, total: int | None = None) -> None:
    """A save can always be settled, even if what it was against can no longer land."""
    try:
        settle(cast, c, owed, face, total)
    except Refusal as refusal:
        with cast.work.secretly(owed.secret):
            cast.work.announce(checks.SAVE, "{}", refusal.message)


def roll_those_overdue(work: Workings) -> None:
    """Before the next turn, or any time, passes."""
    for who in list(work.state.timed):
        if who not in work.state.active or not work.state.active[who].saves:
            continue
        c = work.working_copy(who)
        cast = Cast(work, c)
        while c.saves:
            owed, c.saves = c.saves[0], c.saves[1:]
            _settle_whatever_follows(cast, c, owed)
        shares = cast.keep_the_others()
        work.keep(c)
        ticks.take_shares(work, shares)
        effects.end_what_cannot_go_on(work)
