"""How a character, or the whole present, differs from before."""

from msgspec import Struct

from projections.character import Character
from projections.entries import Outcome
from projections.rules.protocol import RuleSet
from projections.rulesets import RULE_SETS
from projections.state import State
from projections.views import status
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
    nights, gained = _nights(before, after), _gained(before, after)
    facts = [*_pools(rules, before, after), renamed, nights, gained, _lost(before, after), _in_play(before, after)]
    return Change(after.name, [fact for fact in facts if fact], before, after, gained, nights)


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
        "temp": (before.temp, after.temp),
        **{
            f"{kind} temp": (before.wards.get(kind, 0), after.wards.get(kind, 0)) for kind in before.wards | after.wards
        },
        "Con damage": (before.con_damage or 0, after.con_damage or 0),
        "level": (before.level, after.level),
    }
    return said + [f"{label} {old} -> {new}" for label, (old, new) in counts.items() if old != new]


def _nights(before: CharacterStatus, after: CharacterStatus) -> str:
    nights = after.nights - before.nights
    return f"{counted(abs(nights), 'night')} {'gained' if nights > 0 else 'lost'}" if nights else ""


def _gained(before: CharacterStatus, after: CharacterStatus) -> str:
    new = [word for word in after.conditions if word not in before.conditions]
    return f"now {', '.join(new)}" if new else ""


def _lost(before: CharacterStatus, after: CharacterStatus) -> str:
    gone = [word for word in before.conditions if word not in after.conditions]
    return f"no longer {listed(gone, 'or')}" if gone and "dead" not in after.conditions else ""


def _in_play(before: CharacterStatus, after: CharacterStatus) -> str:
    if before.retired == after.retired:
        return ""
    return "retired" if after.retired else "back in play"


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
        (c.con_damage, c.level, c.nights, c.retired, c.owed, c.feats, c.sheet),
        [(temp.only, temp.left) for temp in c.temps],
    )


def compare(old: State, new: State, pairs: list[Pair]) -> list[Change]:
    """As `change`, and it names what a write's own words would have shown."""
    changes = [change(old, new, pair) for pair in pairs]
    for each in changes:
        if each.before and each.after:
            for label, was, now in (
                ("", each.before.sheet, each.after.sheet),
                ("feat ", each.before.feats, each.after.feats),
                ("owing the ", *([owed.title for owed in side.owes] for side in (each.before, each.after))),
            ):
                each.summary.extend(f"no longer {label}{item}" for item in was if was.count(item) > now.count(item))
                each.summary.extend(f"now {label}{item}" for item in now if now.count(item) > was.count(item))
    return changes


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
    pools = [(label, getattr(outcome, pool)) for pool, label in RULE_SETS[state.rules].labels.items()]
    facts = [f"{label} {value}" for label, value in pools if value is not None]
    if outcome.temp:
        facts.append(f"temp {outcome.temp}")
    return f"{outcome.name}: {', '.join([*facts, *outcome.conditions])}"
