"""The stored words that depend on the release or the rule set. One that is not known is from a newer release.

The other closed sets are `Literal` types of the events, which decoding checks. Names, feats, conditions, sources of
temporary points and types of damage are the GM's own words, and are open."""

from typing import get_args

from projections.rules.core.declarations import Options
from projections.rules.core.rule_set import RuleSet
from projections.rules.effects.known_effects import KNOWN
from projections.rules.recovery.healing import SOURCES
from projections.stored import entries as a
from projections.stored import events as e
from projections.stored.actions import Action
from projections.stored.sheet import ENERGY

_VERBS_WITHOUT_EVENTS = ("init", "house-rule", "define", "session", "next", "wait", "note", *get_args(a.ReferenceKind))
VERBS = dict.fromkeys((*(verb for verbs in e.VERBS_OF.values() for verb in verbs), *_VERBS_WITHOUT_EVENTS))
_BLOW_FLAGS = ("nonlethal", "poison", "disease", "touch", "threat", "frantic", "sneak", "halve-dr", "area")
_ATTACK_FLAGS = (*_BLOW_FLAGS, "swift", "called-shot")
_HEALING_FLAGS = ("vp-only", "mercy")


def unknown_word(recorded: a.Recorded, rules: RuleSet) -> str | None:
    """Such as "flag 'area'"."""
    entry = recorded.entry
    if entry.verb not in VERBS:
        return f"kind of entry {entry.verb!r}"
    if isinstance(entry.happening, a.Begun):
        return _unknown_option(entry.happening.options, rules)
    if isinstance(entry.happening, a.OptionSet):
        return _unknown_option({entry.happening.option: entry.happening.value}, rules)
    for event in recorded.events:
        verb = e.VERBS_OF[type(event)][0]
        if verb in rules.lacking:
            return f"kind of entry {verb!r} under {rules.name}"
        if word := _unknown_in(event, rules):
            return word
    return None


def _unknown_option(stored: Options, rules: RuleSet) -> str | None:
    known = {option.name: option for option in rules.options}
    for name, value in stored.items():
        if name not in known or not known[name].allows(value):
            return f"option {f'{name}={value}'!r}"
    return None


def _unknown_in(event: e.Event, rules: RuleSet) -> str | None:
    if lacked := rules.lacked_by(event):
        return f"{lacked!r} under {rules.name}"
    if isinstance(event, e.Blow):
        known_flags = _ATTACK_FLAGS if type(event) is e.Attacked else _BLOW_FLAGS
        return _unknown_flag(event.flags, known_flags) if event.flags else None
    if isinstance(event, e.Healed):
        return _unknown_in_healing(event)
    if isinstance(event, e.Did):
        return _unknown_flag(event.flags, _ATTACK_FLAGS)
    if isinstance(event, e.Added | e.Updated):
        actions = event.actions if isinstance(event, e.Added) else event.now.actions
        return next(filter(None, map(_unknown_in_an_action, actions)), None)
    if isinstance(event, e.ActionGiven):
        return _unknown_in_an_action(event.action)
    if isinstance(event, e.Checked) and event.check not in rules.conditions.checks:
        return f"check {event.check!r}"
    if isinstance(event, e.Lifted) and event.condition not in rules.liftable:
        return f"condition to lift {event.condition!r}"
    if isinstance(event, e.TempGranted) and event.only and event.only not in ENERGY:
        return f"energy {event.only!r}"
    return None


def _unknown_in_an_action(action: Action) -> str | None:
    for gift in action.gives:
        if not gift.defined and gift.name.partition(":")[0] not in KNOWN:
            return f"effect {gift.name!r}"
    if action.heal and action.heal not in SOURCES:
        return f"source of healing {action.heal!r}"
    return _unknown_flag(action.flags, (*_ATTACK_FLAGS, *_HEALING_FLAGS))


def _unknown_in_healing(spell: e.Healed) -> str | None:
    is_dice = spell.source[:1].isdigit()
    if spell.source and not is_dice and spell.source not in SOURCES:
        return f"source of healing {spell.source!r}"
    if spell.augment > 2:
        return f"augment {spell.augment}"
    return _unknown_flag(spell.flags, _HEALING_FLAGS)


def _unknown_flag(flags: tuple[str, ...], known: tuple[str, ...]) -> str | None:
    for flag in flags:
        if flag not in known:
            return f"flag {flag!r}"
    return None
