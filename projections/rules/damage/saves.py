"""The saves that effects, negative levels and a coup de grace make someone owe."""

from msgspec.structs import replace

from projections.character import Character
from projections.lasting import Drain
from projections.refusal import Refusal
from projections.rules.core import abilities, checks, pools
from projections.rules.core.declarations import Check
from projections.rules.core.rule_set import RuleSet
from projections.rules.damage import blows, ticks
from projections.rules.effects import namesakes
from projections.state import State
from projections.stored.events import Saved
from projections.workings import Workings

DRAIN, COUP = "drain", "coup"


def all_owed(rules: RuleSet, state: State, c: Character) -> list[Check]:
    """In the order in which they are settled: a coup de grace's, the rule set's own, and then the others."""
    owed = rules.conditions.owed(state.options, c) if c.owed else []
    if c.coups:
        owed[:0] = [_against_a_coup(dc) for dc in c.coups]
    if c.effects or c.drains or c.saves:
        owed += map(checks.against, c.saves)
        owed += [ticks.save_against(effect) for effect in c.effects if effect.owes_save]
        owed += [_save_against(drain) for drain in _drains_due(state, c)]
    return [checks.with_its_bonus(rules, state, c, check) for check in owed]


def _against_a_coup(dc: int) -> Check:
    return Check(COUP, "Fortitude save against a coup de grace", blows.COUP, dc, "fort", naturals=True, is_deadly=True)


def _drains_due(state: State, c: Character) -> list[Drain]:
    return [drain for drain in c.drains if drain.save_due is not None and drain.save_due <= state.now]


def _save_against(drain: Drain) -> Check:
    title = "Fortitude save against a negative level"
    return Check(DRAIN, title, abilities.DRAIN, drain.dc, "fort", naturals=True)


def save(work: Workings, c: Character, event: Saved) -> None:
    effect, drains = namesakes.saved_against(c, event), _drains_due(work.state, c)
    if effect and effect.owes_save:
        ticks.settle_save(work, c, effect, event.face, event.total, event.faces, is_sealed=False)
    elif event.against == DRAIN and drains:
        _against_a_drain(work, c, drains[0], event)
    elif event.against == COUP and c.coups:
        margin, working = checks.outcome(work, c, _against_a_coup(c.coups[0]), event.face, event.total)
        work.announce(blows.COUP, "{}", working)
        c.coups = c.coups[1:]
        if margin < 0:
            pools.die(work, c, of_damage=False)
    else:
        raise Refusal(f"{c.name} owes no save against {event.against}.", code="no-check-owed")


def _against_a_drain(work: Workings, c: Character, drain: Drain, event: Saved) -> None:
    before, at = c.copy(), c.drains.index(drain)
    margin, working = checks.outcome(work, c, _save_against(drain), event.face, event.total)
    what_follows = "is gone" if margin >= 0 else "stays for good"
    work.announce(abilities.DRAIN, "{}, so the negative level from #{} {}", working, drain.entry, what_follows)
    kept = () if margin >= 0 else (replace(drain, save_due=None, is_permanent=True),)
    c.drains = (*c.drains[:at], *kept, *c.drains[at + 1 :])
    pools.shift(work, c, before)
