"""The closed sets of words that an entry can hold. One that is not here is from a newer release.

Names, feats, conditions, sources of temporary points and types of damage are the GM's own words, and are open."""

from collections.abc import Collection, Iterator

from projections import entries as a
from projections import events as e
from projections.history import CORRECTIONS, JUMPS
from projections.rules.healing import SOURCES
from projections.rules.protocol import Options, RuleSet
from projections.rules.rest import REGIMENS
from projections.sheet import ENERGY, SIZES

_REFERENCES = (*JUMPS, *CORRECTIONS, "dispute", "resolve")
VERBS = (
    *("init", "house-rule", "add", "import", "set", "level-up", "feat", "con-damage", "adjust", "rename", "retire"),
    *("recall", "revive", "hit", "crit", "attack", "heal", "first-aid", "treat", "act", "check", "temp", "condition"),
    *("combat", "next", "wait", "rest", "sleep", "second-wind", "downtime", "note"),
    *_REFERENCES,
)
_ROLES = ("party", "npc", "mook")
_PART_KINDS = ("", "repeat", "sneak", "extra")
_BLOW_FLAGS = ("nonlethal", "poison", "disease", "touch")
_ATTACK_FLAGS = ("swift", "called-shot")
_FLAGS_OF_SOME_RULES = ("threat", "frantic", "sneak", "halve-dr")
_EVENTS_OF_SOME_RULES = {e.Attacked: "attack", e.Treated: "treat", e.SecondWindTaken: "second-wind"}

Word = tuple[str, object, Collection[object]]  # what it is, the word, and those that are known


def unknown_word(recorded: a.Recorded, rules: RuleSet) -> str | None:
    """Such as "flag 'area'"."""
    for what, word, known in _words(recorded, rules):
        if word not in known:
            return f"{what} {word!r}"
    match recorded.entry.action:
        case a.Begun(options=options):
            return _unknown_option(options, rules)
        case a.OptionSet(option, value):
            return _unknown_option({option: value}, rules)
    return None


def _unknown_option(stored: Options, rules: RuleSet) -> str | None:
    known = {option.name: option for option in rules.options}
    for name, value in stored.items():
        if name not in known or not known[name].allows(value):
            return f"option {f'{name}={value}'!r}"
    return None


def _words(recorded: a.Recorded, rules: RuleSet) -> Iterator[Word]:
    yield "kind of entry", recorded.entry.verb, VERBS
    if recorded.entry.reference:
        yield "kind of entry", recorded.entry.reference.kind, _REFERENCES
    for event in recorded.events:
        if type(event) in _EVENTS_OF_SOME_RULES:
            yield f"kind of entry under {rules.name}", _EVENTS_OF_SOME_RULES[type(event)], rules.features
        yield from _words_of_event(event, rules)


def _words_of_event(event: e.Event, rules: RuleSet) -> Iterator[Word]:
    match event:
        case e.Blow():
            for part in event.parts:
                yield "kind of part", part.kind, _PART_KINDS
            for flag in event.flags:
                yield "flag", flag, _blow_flags(event, rules)
        case e.Healed():
            for flag in event.flags:
                yield "flag", flag, ("vp-only", "mercy") if "--mercy" in rules.features else ("vp-only",)
            is_dice = event.source[:1].isdigit()
            if event.source and not is_dice:
                yield "source of healing", event.source, SOURCES
            yield "augment", event.augment, (0, 1, 2) if "--augment" in rules.features else (0,)
        case e.Added():
            yield "role", event.role, _ROLES
            yield "size", event.sheet.size, (None, *SIZES)
        case e.SheetChanged():
            yield "size", event.sheet.size, (None, *SIZES)
        case e.DaysSpent():
            yield "regimen", event.regimen, REGIMENS
        case e.Checked():
            yield "check", event.check, rules.checks
        case e.TempGranted():
            yield "energy", event.only, ("", *ENERGY)
        case e.Adjusted():
            for pool, operator, _ in event.changes:
                yield "pool", pool, (*rules.pools, "second_winds")
                yield "kind of change", operator, ("=", "+=", "-=")


def _blow_flags(blow: e.Blow, rules: RuleSet) -> list[str]:
    known = [*_BLOW_FLAGS, *(flag for flag in _FLAGS_OF_SOME_RULES if f"--{flag}" in rules.features)]
    return [*known, *_ATTACK_FLAGS] if isinstance(blow, e.Attacked) else known
