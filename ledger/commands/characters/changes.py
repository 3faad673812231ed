"""Commands that change a character who is already there, and the campaign's options."""

import re
from collections.abc import Sequence
from typing import Annotated, cast

from ledger.commands.declaring.command import Command, Limited, for_each
from ledger.commands.declaring.declaration import Excepting, Lift, Name, Override, Whom, argument, flag, implied
from ledger.writing import limits, lookup, terms
from ledger.writing.context import Context, Plan
from ledger.writing.lookup import Targets
from ledger.writing.newcomers import Namer
from projections.refusal import Refusal, reader
from projections.rulesets import pool_called, require
from projections.stored import events as e
from projections.stored.entries import OptionSet, Setting
from projections.words import listed, many, name_key, shown, word_key

_RAISINGS: tuple[e.Raising, ...] = ("raise-dead", "resurrection")


class Feat(Limited, frozen=True, tag="feat"):
    """Take a feat.

    The rules list those that have an effect. Any other is recorded, and has none."""

    _examples = ("feat ana toughness",)
    _title = "Take a feat"

    name: Name
    feat: Annotated[str, argument("feat", "The feat's name.")]
    override: Override = None
    lift: Lift = ()

    def _plan(self, context: Context) -> Plan:
        typed = limits.word(self.feat, "a feat")
        known = context.rules.feat(typed)
        event = e.FeatTaken(known.name if known else typed, who=context.one(self.name).id)
        return Plan("feat", [event], override=limits.override(self.override))


class ConDamage(Command, frozen=True, tag="con-damage"):
    """Take Con damage, or restore it."""

    _examples = ("con-damage ana 3", "con-damage ana -2")
    _arguments_may_start_with_a_dash = True

    name: Name
    amount: Annotated[int, argument("number", "The points. A negative number restores them.", is_the_amount=True)]

    def _plan(self, context: Context) -> Plan:
        if not limits.signed(self.amount, "Con damage"):
            raise Refusal("0 Con damage changes nothing.")
        return Plan("con-damage", [e.ConDamaged(self.amount, who=context.one(self.name).id)])


class Adjust(Command, frozen=True, tag="adjust"):
    """Set or move a pool, or second winds, by hand."""

    _examples = ('adjust ana wp=-3 vp+=4 --reason "as on her paper sheet"',)
    _title = "Adjust a pool"

    name: Name
    changes: Annotated[
        str | Sequence[str],
        argument("text", "Such as wp=-3, vp+=4, hp=9 or second_winds=2.", shown_as="CHANGE", repeats=True),
    ]
    reason: Annotated[str, flag("text", "Why. It is shown in the audit.")]

    def _plan(self, context: Context) -> Plan:
        changes = tuple(_read_change(context, typed) for typed in many(self.changes))
        if not changes:
            raise Refusal("There is nothing to change.", _example(context), code="missing-field")
        reason = limits.text(self.reason, "a reason", needed=True)
        return Plan("adjust", [e.Adjusted(changes, reason, who=context.one(self.name).id)])


def _example(context: Context) -> str:
    keys = [each.key for each in (*context.rules.healable, *context.rules.counters)]
    return f"Type it like vp=3, vp+=4 or vp-=1. What can be set is {listed(keys)}."


@reader
def _read_change(context: Context, typed: str) -> tuple[str, e.Operator, int]:
    unreadable = Refusal(f"Cannot read {shown(typed)} as a change.", _example(context))
    found = re.fullmatch(r"([a-z_-]*[a-z])([+-]?=)(.+)", limits.text(typed, "a change", 80).lower().replace(" ", ""))
    if not found:
        raise unreadable
    if word_key(found[1]) == "secondwinds":
        require(context.rules, "second-wind")
        key = "second_winds"
    # Wounds count up where points count down, so "wounds=3" would be misread.
    elif found[1] != "wounds" and (pool := pool_called(context.rules, found[1])):
        key = pool.key
    elif found[1] in (tally.key for tally in context.rules.tallies):
        key = found[1]
    else:
        raise unreadable
    return key, cast(e.Operator, found[2]), limits.read_number(found[3], key)


class Rename(Command, frozen=True, tag="rename"):
    """Rename a character, who keeps their history."""

    _examples = ("rename g3 Snaggle",)

    name: Name
    new_name: Annotated[str, argument("text", "Their name from now on.", shown_as="NEW", label="New name")]

    def _plan(self, context: Context) -> Plan:
        c, name = context.one(self.name), limits.name(self.new_name)
        # If the entry is being aimed at another, whoever has the name today has it from this very entry.
        if not context.changing and context.present.archive.names.get(name_key(name)) != c.id:
            Namer(context).require_unshared(name)
        return Plan("rename", [e.Renamed(name, who=c.id)])


class Retire(Command, frozen=True, tag="retire"):
    """Take characters out of play, keeping their history."""

    _examples = ("retire npcs --except troll",)

    targets: Whom
    excepting: Excepting = None

    def _plan(self, context: Context) -> Plan:
        return Plan("retire", for_each(context.targets(self.targets, self.excepting), e.Retired()))


class Recall(Command, frozen=True, tag="recall"):
    """Bring back the retired."""

    _examples = ('recall "Goblin 3"', 'recall "Goblin*"')

    name: Annotated[Targets, argument("retired", "Names or a pattern, among the retired.", shown_as="TARGETS")]

    def _plan(self, context: Context) -> Plan:
        return Plan("recall", for_each(context.targets(self.name, among=lookup.retired(context.state)), e.Recalled()))


class Revive(Command, frozen=True, tag="revive"):
    """Bring the dead back to life.

    With no spell it costs nothing, and leaves 0 VP and 1 WP, or 1 hit point."""

    _examples = ("revive ana", "revive ana --spell raise-dead")

    name: Name
    spell: Annotated[
        str | None, flag("choice", "raise-dead or resurrection, at their cost.", shown_as="SPELL", choices=_RAISINGS)
    ] = None

    def _plan(self, context: Context) -> Plan:
        spell: e.Raising = "" if self.spell is None else terms.one_of(self.spell, _RAISINGS, "The spell is")
        return Plan("revive", [e.Revived(spell, who=context.one(self.name).id)])


class HouseRule(Command, frozen=True, tag="house-rule"):
    """Change an option from now on."""

    _examples = ("house-rule conscious_dc=below-zero",)
    _title = "Change a house option"
    _section = "Campaign"

    option: Annotated[str, argument("option", "One of those that the rules list.")]
    value: Annotated[Setting, implied("text", "Its new value.", joined_to="option", shown_as="VALUE")]

    def _plan(self, context: Context) -> Plan:
        option = context.rules.option(self.option)
        return Plan("house-rule", happening=OptionSet(option.name, option.read(self.value)))
