"""Which format an entry needs. A release refuses an entry of a format that is newer than it knows."""

from collections.abc import Sequence

from projections import entries as a
from projections import events as e
from projections.sheet import CRITICAL_HITS, Sheet

_FIRST_RULE_SETS = ("bloodied", "dying-points", "dragon-heresy")
# Options that format 2 added, with the values that release 1.0.0 plays under without knowing of them.
_AS_BEFORE = {"con_damage": "checks", "healing_by_clock": "no", "night_limit": "rolling"}
# Release 1.0.0 would take these for mere words.
_WITH_A_MEANING = ("unconscious", "staggered", "flat-footed")


def needed_by(
    action: a.Action | None, events: Sequence[e.Event], reference: a.Reference | None, lifts: Sequence[str]
) -> int:
    aims_in_a_new_way = reference is not None and reference.kind in ("void", "resolve") and reference.entries
    return 2 if lifts or aims_in_a_new_way or _action_is_new(action) or any(map(_event_is_new, events)) else 1


def _action_is_new(action: a.Action | None) -> bool:
    if isinstance(action, a.Begun):
        if action.rules not in _FIRST_RULE_SETS:
            return True
        return any(action.options.get(name, value) != value for name, value in _AS_BEFORE.items())
    if isinstance(action, a.OptionSet):
        return action.option in _AS_BEFORE
    return isinstance(action, a.Defined | a.SessionBegun)


def _event_is_new(event: e.Event) -> bool:
    match event:
        case e.Blow():
            return bool(event.inflicts or event.revised)
        case e.Healed():
            return bool(event.spend or event.nth or event.grouped)
        case e.Joined():
            return event.wins_ties
        case e.Moved():
            return bool(event.beside)
        case e.TempGranted():
            return bool(event.rounds)
        case e.ConditionGiven():
            is_by_the_turns = bool(event.rounds and event.seconds)
            return event.keep_later or event.secret or is_by_the_turns or event.condition in _WITH_A_MEANING
        case e.DaysSpent():
            return bool(event.meanwhile)
        case e.Added():
            return bool(event.encounter or event.feats_granted) or _sheet_is_new(event.sheet)
        case e.SheetChanged():
            return _sheet_is_new(event.sheet)
    return type(event) in e.SINCE_FORMAT_2


def _sheet_is_new(sheet: Sheet) -> bool:
    later_fields = (sheet.dex, sheet.intelligence, sheet.wis, sheet.cha, sheet.ref, sheet.traits, sheet.hardness)
    has_combinations = bool(sheet.regeneration and sheet.regeneration.stopped_by_all_of)
    return any(each is not None for each in later_fields) or has_combinations or CRITICAL_HITS in (sheet.immune or ())
