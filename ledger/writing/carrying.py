"""The entries that carry a table over to a new campaign, which may play other rules."""

from collections.abc import Callable, Iterator, Mapping

from msgspec import Struct
from msgspec.structs import replace

from ledger.writing.context import Plan
from ledger.writing.founding import first_entry
from projections.character import Character
from projections.fold import fold, trial, unrecorded
from projections.rules.core.rule_set import RuleSet
from projections.rulesets import RULE_SETS, rule_set
from projections.state import State, in_order
from projections.stored import events as e
from projections.stored.actions import Action
from projections.stored.entries import Begun, Defined, Setting
from projections.stored.sheet import modifier
from projections.words import listed, word_key
from projections.workings import Workings


class Carried(Struct, frozen=True):
    """One character, before and after."""

    name: str
    before: dict[str, int]  # each pool's maximum, by its label
    after: dict[str, int]
    idle: list[str]  # the feats and flags that now do nothing


def plans(
    old: State, rules_name: str, options: Mapping[str, Setting], printed: Callable[[Character], str] = lambda _: ""
) -> Iterator[Plan]:
    """From the first entry on. `options` win over those of the old campaign."""
    rules = rule_set(rules_name)
    kept = {each.name: old.options[each.name] for each in rules.options if each.name in old.options}
    first = first_entry(rules.name, {**kept, **options}, old.calendar, None)
    assert isinstance(first.happening, Begun)
    first = replace(first, happening=replace(first.happening, start=old.now))
    yield first
    new = fold(State(), unrecorded(State(), first.happening), 1).state
    for number, c in enumerate(who_comes(old), 2):
        added = replace(_added(old, new, c), who=f"character-{number}-1", printed=printed(c))
        yield Plan("add", [added, *(replace(event, who=added.who) for event in _what_lasts(c))])
    for terms in old.defined.values():
        yield Plan("define", happening=Defined(terms))


def who_comes(old: State) -> list[Character]:
    return [c for c in in_order([*old.active.values(), *old.waiting()]) if not (c.dead or c.is_summoned)]


def carried_state(old: State, rules_name: str, options: Mapping[str, Setting]) -> tuple[State, int]:
    """What those entries come to, and how many they are."""
    state, number = State(), 0
    for number, plan in enumerate(plans(old, rules_name, options), 1):
        for _, refusal in fold(state, unrecorded(state, plan.happening, *plan.events), number, explains=False).refused:
            raise refusal
    return state, number


def _added(old: State, new: State, c: Character) -> e.Added:
    added = e.Added(
        c.name,
        c.role,
        c.level,
        c.sheet,
        hit_die=c.hit_die,
        favored=c.favored,
        feats=_feats(RULE_SETS[new.rules], new, c),
        encounter=c.encounter,
        feats_granted=True,
        hidden=c.hidden,
        actions=c.actions,
    )
    own = c.vp_max - c.vp_shift
    if printed := c.printed_points:
        imported = _as_imported(new, replace(added, vp=printed.hit_points), printed)
        since = own - printed.vp
        return replace(added, vp=max(0 if c.living else 1, imported.vp + since), printed_points=imported)
    if c.has_a_given_maximum:
        return replace(added, vp=own)
    return replace(added, rolls=_results(old, c), first_die=c.first_die)


def _feats(rules: RuleSet, new: State, c: Character) -> tuple[str, ...]:
    kept: list[str] = []
    for name in c.feats:
        feat = rules.feat(name)
        if name not in kept or (feat and feat.stacks_in(new.options)):
            kept.append(name)
    return tuple(kept)


def _as_imported(new: State, added: e.Added, printed: e.PrintedPoints) -> e.PrintedPoints:
    rules, con = RULE_SETS[new.rules], added.sheet.con
    if con is None or (printed.split and rules.wounds is rules.vitality):
        vp = printed.hit_points
    elif printed.split:
        vp = max(0, printed.hit_points - rules.wounds.maximum(trial(new, added).changes[added.who][1]))
    else:
        vp = rules.maxima.vitality_from(printed.hit_points, added.level, modifier(con))
    return replace(printed, vp=vp)


def _results(old: State, c: Character) -> tuple[int, ...]:
    """A first die that the old rules never needed counts as its highest."""
    rules = RULE_SETS[old.rules]
    first = rules.maxima.first_level(Workings(rules, old, unrecorded(old, None), 0, False, old.now, old.now), c)
    was_needed = first == "roll" or (first == "none" and not c.living)
    return c.rolls if was_needed else (c.first_die, *c.rolls[1:])


def _what_lasts(c: Character) -> Iterator[e.Event]:
    for counter in c.uses:
        yield e.CounterSet(counter.name, counter.most, counter.charges)
        if counter.charges and counter.spent:
            yield e.CounterUsed(counter.name, counter.most - counter.left)
    if permanent := sum(drain.is_permanent for drain in c.drains):
        yield e.Drained(permanent, permanent=True)


def compared(old: State, new: State) -> list[Carried]:
    was, now = RULE_SETS[old.rules], RULE_SETS[new.rules]
    return [
        Carried(before.name, _maxima(was, before, after), _maxima(now, after, after), _idle(was, now, after))
        for before, after in zip(who_comes(old), who_comes(new), strict=True)
    ]


def _maxima(rules: RuleSet, c: Character, carried: Character) -> dict[str, int]:
    """Of all that moves vitality, only what is carried over counts, such as a permanent negative level."""
    vitality = c.vp_max - c.vp_shift + carried.vp_shift
    return {pool.label: pool.maximum(c) for pool in rules.pools_of(c)} | {rules.vitality.label: vitality}


def _idle(was: RuleSet, now: RuleSet, c: Character) -> list[str]:
    # Uncanny Dodge bears on attacks under every rule set.
    feats = [name for name in c.feats if was.feat(name) and not now.feat(name) and word_key(name) != "uncannydodge"]
    lost = now.lacking - was.lacking
    dcs = {"threat-dc": c.sheet.threat_dc, "hit-dc": c.sheet.hit_dc}
    idle = [*dict.fromkeys(feats), *(flag for flag, dc in dcs.items() if dc is not None and flag in lost)]
    for action in c.actions:
        if flags := [flag for flag in _flags_of(action) if flag in lost]:
            idle.append(f"{listed(flags)} in {action.title}")
    return idle


def _flags_of(action: Action) -> list[str]:
    others = {"to": action.at_wounds, "augment": action.augment, "multiplier": action.multiplier != 2}
    return [*action.flags, *(flag for flag, is_given in others.items() if is_given)]
