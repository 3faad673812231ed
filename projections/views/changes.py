"""How a character, or the whole present, differs from before."""

from collections.abc import Callable

from msgspec import Struct

from projections.character import Character
from projections.rules.core.rule_set import RuleSet
from projections.rulesets import RULE_SETS
from projections.state import State
from projections.stored.actions import Action
from projections.stored.entries import Outcome
from projections.views import actions, status
from projections.views.status import CharacterStatus
from projections.words import counted, listed

Pair = tuple[Character | None, Character | None]


class Change(Struct, frozen=True):
    name: str
    summary: list[str]  # "VP 8 -> 2", "now bloodied"; empty if nothing that shows has changed
    before: CharacterStatus | None
    after: CharacterStatus | None
    gained: str = ""  # the one of `summary` that names new conditions
    nights: str = ""  # and the one that counts nights


def change(old_state: State, new_state: State, pair: Pair) -> Change:
    before = status.character(old_state, pair[0]) if pair[0] else None
    after = status.character(new_state, pair[1]) if pair[1] else None
    rules = RULE_SETS[new_state.rules]
    if after is None:
        return Change(before.name if before else "", ["was never added"], before, after)
    if before is None:
        pools = [(label, getattr(after, pool), getattr(after, f"{pool}_max")) for pool, label in rules.labels.items()]
        summary = [f"{label} {now}/{most}" for label, now, most in pools if now is not None]
        return Change(after.name, summary + after.conditions, before, after)
    renamed = f"was {before.name}" if before.name != after.name else ""
    nights, new = _nights(before, after), gained(before, after)
    facts = [*_pools(rules, before, after), renamed, nights, new, lost(before, after), _in_play(before, after)]
    return Change(after.name, [fact for fact in facts if fact], before, after, new, nights)


def of_the_pools(rules: RuleSet, change: Change) -> list[str]:
    return _pools(rules, change.before, change.after) if change.before and change.after else []


def _pools(rules: RuleSet, before: CharacterStatus, after: CharacterStatus) -> list[str]:
    said = []
    for pool, label in ((each.key, each.label) for each in (*rules.pools, *rules.counters)):
        old, new = getattr(before, pool), getattr(after, pool)
        old_max, new_max = getattr(before, f"{pool}_max"), getattr(after, f"{pool}_max")
        if old_max != new_max:
            said.append(f"{label} {old or 0}/{old_max or 0} -> {new or 0}/{new_max or 0}")
        elif old != new:
            said.append(f"{label} {old} -> {new}")
    counts = {
        **{each.label: (getattr(before, each.key) or 0, getattr(after, each.key) or 0) for each in rules.tallies},
        "temp": (before.temp, after.temp),
        **{
            f"{kind} temp": (before.wards.get(kind, 0), after.wards.get(kind, 0)) for kind in before.wards | after.wards
        },
        "Con damage": (before.con_damage or 0, after.con_damage or 0),
        **{
            f"{key.title()} damage": (before.ability_damage.get(key, 0), after.ability_damage.get(key, 0))
            for key in before.ability_damage | after.ability_damage
        },
        "negative levels": (before.negative_levels, after.negative_levels),
        "level": (before.level, after.level),
    }
    said += [f"{label} {old} -> {new}" for label, (old, new) in counts.items() if old != new]
    return said + _uses(before, after) if before.uses or after.uses else said


def _uses(before: CharacterStatus, after: CharacterStatus) -> list[str]:
    said = [f"no {name} counter" for name in before.uses if name not in after.uses]
    for name, left in after.uses.items():
        if before.uses_max.get(name) != after.uses_max[name]:
            said.append(f"{name} {left}/{after.uses_max[name]}")
        elif before.uses[name] != left:
            said.append(f"{name} {before.uses[name]} -> {left}")
    return said


def _nights(before: CharacterStatus, after: CharacterStatus) -> str:
    nights = after.nights - before.nights
    return f"{counted(abs(nights), 'night')} {'gained' if nights > 0 else 'lost'}" if nights else ""


def gained(before: CharacterStatus, after: CharacterStatus) -> str:
    return _only_in(after, before, "now", ", ".join)


def lost(before: CharacterStatus, after: CharacterStatus) -> str:
    return "" if "dead" in after.conditions else _only_in(before, after, "no longer", lambda words: listed(words, "or"))


def _only_in(side: CharacterStatus, other: CharacterStatus, when: str, join: Callable[[list[str]], str]) -> str:
    """One is a condition, but has an effect."""
    on_the_other = set(other.conditions) - set(_waiting(other))
    words = [word for word in side.conditions if word not in on_the_other]
    effects = [effect.name for effect in side.effects if effect.name in words]
    conditions = [word for word in words if word not in effects + _waiting(side)]
    said = [f"{when} {join(conditions)}"] if conditions else []
    if effects:
        said.append(f"{when} has {join(effects)}")
    return "   ".join(said)


def _waiting(c: CharacterStatus) -> list[str]:
    """Effects that do nothing yet, and are told of as a save that is owed."""
    return [name for name, left in c.lasting.items() if left == status.IF_ITS_SAVE_FAILS]


def _in_play(before: CharacterStatus, after: CharacterStatus) -> str:
    if after.retired:
        return "" if before.retired else "retired"
    if after.encounter and (before.retired or not before.encounter):
        return f"waits for {after.encounter}"
    if before.retired or before.encounter != after.encounter:
        return "back in play" if before.retired else "now in play"
    if before.hidden != after.hidden:
        return "hidden" if after.hidden else "revealed"
    return ""


def differing(old: State, new: State) -> list[Pair]:
    """Everyone of whom something that shows is not the same in two states, in the order added."""
    suspects = [who for who in old.active | new.active if old.active.get(who) != new.active.get(who)]
    if old.archive.retired != new.archive.retired:
        suspects += [who for who, _ in old.archive.retired.items() ^ new.archive.retired.items()]
    pairs = [(old.find(who), new.find(who)) for who in set(suspects)]
    differ = [(before, after) for before, after in pairs if _what_shows(old, before) != _what_shows(new, after)]
    return sorted(differ, key=lambda pair: next((c.order, c.id) for c in pair[::-1] if c))


def _what_shows(state: State, c: Character | None) -> object:
    if c is None:
        return None
    rules = RULE_SETS[state.rules]
    return (
        status.outcome(state, c),
        [pool.maximum(c) for pool in rules.pools],
        [counter.left(c) for counter in rules.counters],
        (c.con_damage, c.level, c.nights, c.retired, c.feats, c.sheet, c.ability_damage, len(c.drains), c.uses),
        (c.encounter, c.hidden, c.packed_actions),
        [owed.check for owed in status.owed(state, c)],
        [(effect.left, effect.counted, effect.doses, effect.terms) for effect in c.effects],
        [(temp.only, temp.left) for temp in c.temps],
    )


def compare(old: State, new: State, pairs: list[Pair]) -> list[Change]:
    """As `change`, and it names what a write's own words would have shown."""
    changes = [change(old, new, pair) for pair in pairs]
    for each, pair in zip(changes, pairs, strict=True):
        if each.before and each.after:
            each.summary.extend(_actions(*(side.actions if side else () for side in pair)))
            for label, was, now in (
                ("", each.before.sheet, each.after.sheet),
                ("", *(_effects(side, each.before, each.after) for side in (each.before, each.after))),
                ("feat ", each.before.feats, each.after.feats),
                ("owing the ", *([owed.title for owed in side.owes] for side in (each.before, each.after))),
            ):
                each.summary.extend(f"no longer {label}{item}" for item in was if was.count(item) > now.count(item))
                each.summary.extend(f"now {label}{item}" for item in now if now.count(item) > was.count(item))
    return changes


def _actions(before: tuple[Action, ...], after: tuple[Action, ...]) -> list[str]:
    titles = [each.title for each in after]
    said = [f"no longer has {each.title}" for each in before if each.title not in titles]
    return said + [f"{each.title} is now {actions.in_words(each)}" for each in after if each not in before]


def _effects(side: CharacterStatus, before: CharacterStatus, after: CharacterStatus) -> list[str]:
    """Of those on both sides, what does not depend on the clock."""
    on_both = {each.name for each in before.effects} & {each.name for each in after.effects}
    return [
        f"{each.name} with {each.left} left" if each.left is not None else f"{each.name} of {'; '.join(each.does)}"
        for each in side.effects
        if each.name in on_both
    ]


def surroundings(old: State, new: State) -> list[str]:
    """What differs between two states, apart from their characters."""

    def turn(state: State) -> str:
        combat = state.combat
        return f"round {combat.round}, {state.name_of(combat.turn)}'s turn" if combat else "no combat"

    pairs = {
        "Clock": (old.calendar.write(old.now), new.calendar.write(new.now)),
        "Combat": (turn(old), turn(new)),
        **{name: (str(old.options[name]), str(value)) for name, value in new.options.items()},
    }
    return [f"{label}: {was} -> {now}" for label, (was, now) in pairs.items() if was != now]


def told(state: State, outcome: Outcome) -> str:
    """A stored outcome, in words."""
    rules = RULE_SETS[state.rules]
    pools = [(label, getattr(outcome, pool)) for pool, label in rules.labels.items()]
    facts = [f"{label} {value}" for label, value in pools if value is not None]
    facts += [f"{each.label} {count}" for each in rules.tallies if (count := getattr(outcome, each.key))]
    if outcome.temp:
        facts.append(f"temp {outcome.temp}")
    return f"{outcome.name}: {', '.join([*facts, *outcome.conditions])}"
