"""Commands that add characters and change their sheets."""

import re
from collections.abc import Sequence
from typing import cast

from msgspec.structs import replace

from ledger.commands.base import Command, Context, Plan, Words, at_most_one, each, optional, override
from ledger.writing import defences, limits
from ledger.writing.dice import MOST_SIDES
from ledger.writing.names import Targets
from ledger.writing.naming import Namer
from projections import events as e
from projections.entries import OptionSet, Setting
from projections.refusal import Refusal
from projections.rules.roster import MOST_LEVELS
from projections.sheet import USUAL_TYPES, Role, Sheet
from projections.words import counted, many, name_key, nearest, shown, word_key


class _SheetCommand(Command, frozen=True, kw_only=True):
    con: int | None = None
    strength: int | None = None
    size: str | None = None
    fort: int | None = None
    will: int | None = None
    init: int | None = None
    armor: int | None = None
    dr: Words | None = None
    resist: Words | None = None
    immune: Words | None = None
    vulnerable: Words | None = None
    fast_healing: int | None = None
    regeneration: str | None = None
    threat_dc: int | None = None
    hit_dc: int | None = None

    def _sheet(self, context: Context) -> Sheet:
        context.flags(threat_dc=self.threat_dc is not None, hit_dc=self.hit_dc is not None)
        sheet = Sheet(
            con=optional(self.con, limits.number, "Con"),
            strength=optional(self.strength, limits.number, "Str"),
            size=None if self.size is None else defences.size(self.size),
            fort=optional(self.fort, limits.signed, "Fortitude"),
            will=optional(self.will, limits.signed, "Will"),
            init=optional(self.init, limits.signed, "initiative"),
            armor=optional(self.armor, limits.number, "armor"),
            dr=None if self.dr is None else defences.reductions(many(self.dr)),
            resist=None if self.resist is None else defences.resistances(many(self.resist)),
            immune=None if self.immune is None else defences.damage_types(many(self.immune)),
            vulnerable=None if self.vulnerable is None else defences.damage_types(many(self.vulnerable)),
            fast_healing=optional(self.fast_healing, limits.number, "fast healing"),
            regeneration=None if self.regeneration is None else defences.regeneration(self.regeneration),
            threat_dc=optional(self.threat_dc, limits.signed, "a DC"),
            hit_dc=optional(self.hit_dc, limits.signed, "a DC"),
        )
        for kind in sheet.types():
            if kind not in USUAL_TYPES and (near := nearest(kind, USUAL_TYPES)):
                context.remarks.append(f"{kind} is taken as a damage type of its own. Did you mean {near}?")
        return sheet


class Add(_SheetCommand, frozen=True):
    """Adds a character, or with `count` several numbered ones. `role` is "party", "npc" or "mook"."""

    name: str
    level: int
    unliving: bool = False
    vp: int | None = None
    hit_die: int | None = None
    rolls: Sequence[int] = ()
    favored_levels: int = 0
    feats: Words = ()
    role: Role = "party"
    count: int | None = None

    def _plan(self, context: Context) -> Plan:
        at_most_one({"--vp": self.vp, "--hit-die": self.hit_die})
        namer = Namer(context)
        return Plan("add", [self._rolled(context, event) for event in namer.assign(self._events(context, namer))])

    def _events(self, context: Context, namer: Namer) -> list[e.Added]:
        at_most_one({"--con": self.con, "--unliving": self.unliving})
        at_most_one({"--vp": self.vp, "--rolls": self.rolls or None})
        if self.con is None and not self.unliving:
            raise Refusal("A character needs a Con score.", "Give --con N, or --unliving for a construct or undead.")
        if self.vp is None and self.hit_die is None:
            raise Refusal("A character needs vitality.", "Give the total with --vp N, or the die with --hit-die N.")
        if self.role not in limits.GROUPS["all"]:
            raise Refusal(f"A role is party, npc or mook, not {shown(self.role)}.")
        optional(self.con, limits.number, "Con", 1)
        level, sheet = limits.number(self.level, "a level", 1, MOST_LEVELS), self._sheet(context)
        event = e.Added(
            limits.name(self.name),
            self.role,
            level,
            sheet if sheet.regeneration and sheet.regeneration.amount else replace(sheet, regeneration=None),
            vp=optional(self.vp, limits.number, "VP"),
            hit_die=optional(self.hit_die, limits.number, "a hit die", 1, MOST_SIDES) or 0,
            favored=limits.number(self.favored_levels, f"favored levels at level {level}", 0, level),
            feats=tuple(limits.word(feat, "a feat") for feat in many(self.feats)),
        )
        if len(self.rolls) > level:
            raise Refusal(f"Level {level} takes at most {counted(level, 'roll')}, not {len(self.rolls)}.")
        context.roller.faces([("", event.hit_die)] * len(self.rolls), self.rolls)
        if self.count is None:
            return [event]
        count = limits.number(self.count, "--count", 1, limits.MOST_COUNT)
        return [replace(event, name=namer.numbered(event.name)) for _ in range(count)]

    def _rolled(self, context: Context, event: e.Added) -> e.Added:
        """Every level gets a result, even a first that the options ignore today: a refold never rolls."""
        if event.vp is not None:
            return event
        given = dict(enumerate(self.rolls, 1 if len(self.rolls) == event.level else 2))
        levels = range(1, event.level + 1)
        rolls = tuple(given.get(at) or context.roller.roll(f"level {at} {event.who}", event.hit_die) for at in levels)
        if rolled := [str(rolls[at - 1]) for at in levels[1:] if at not in given]:
            context.remarks.append(f"Rolled for {event.name}: {', '.join(rolled[:20])}{' ...' * (len(rolled) > 20)}")
        return replace(event, rolls=rolls)


class Set(_SheetCommand, frozen=True):
    """Changes a sheet from now on. A list of defences replaces the old one."""

    name: str
    vp_max: int | None = None

    def _plan(self, context: Context) -> Plan:
        event = e.SheetChanged(
            self._sheet(context), optional(self.vp_max, limits.number, "VP"), who=context.one(self.name).id
        )
        if event.sheet == Sheet() and event.vp_max is None:
            raise Refusal("There is nothing to change.", "Give a value such as --con 14: see wounds set --help")
        return Plan("set", [event])


class LevelUp(Command, frozen=True):
    name: str
    roll: int | None = None
    hit_die: int | None = None
    favored: bool = False

    def _plan(self, context: Context) -> Plan:
        c = context.one(self.name)
        sides = optional(self.hit_die, limits.number, "a hit die", 1, MOST_SIDES) or c.hit_die
        if not sides and self.roll is None:
            raise Refusal(
                f"{c.name}'s hit die is not known.", "Give the result with --roll N, or the die with --hit-die N."
            )
        [roll] = context.roller.faces([("level", sides or MOST_SIDES)], None if self.roll is None else [self.roll])
        return Plan("level-up", [e.LevelGained(roll, sides, self.favored, who=c.id)])


class Feat(Command, frozen=True):
    name: str
    feat: str
    override: str | None = None

    def _plan(self, context: Context) -> Plan:
        typed = limits.word(self.feat, "a feat")
        known = context.rules.feat(typed)
        event = e.FeatTaken(known.name if known else typed, who=context.one(self.name).id)
        return Plan("feat", [event], override=override(self.override))


class ConDamage(Command, frozen=True):
    """A negative amount restores."""

    name: str
    amount: int

    def _plan(self, context: Context) -> Plan:
        if not limits.signed(self.amount, "Con damage"):
            raise Refusal("0 Con damage changes nothing.")
        return Plan("con-damage", [e.ConDamaged(self.amount, who=context.one(self.name).id)])


class Adjust(Command, frozen=True):
    """Each change is like "wp=-3" or "vp+=4"."""

    name: str
    changes: Words
    reason: str

    def _plan(self, context: Context) -> Plan:
        changes = tuple(_read_change(context, typed) for typed in many(self.changes))
        if not changes:
            raise Refusal("There is nothing to change.", "Give a change such as wp=-3 or vp+=4.")
        reason = limits.text(self.reason, "a reason", needed=True)
        return Plan("adjust", [e.Adjusted(changes, reason, who=context.one(self.name).id)])


def _read_change(context: Context, typed: str) -> tuple[str, e.Operator, int]:
    found = re.fullmatch(r"([a-z_-]*[a-z])([+-]?=)(.+)", limits.text(typed, "a change", 80).lower().replace(" ", ""))
    pool = found and {"vigor": "vp", "secondwinds": "second_winds"}.get(word_key(found[1]), found[1])
    if not found or pool not in ("vp", "wp", "dp", "second_winds"):
        raise Refusal(f"Cannot read {shown(typed)} as a change.", "Type it like wp=-3, vp+=4, dp-=1 or second_winds=2.")
    if pool == "second_winds":
        context.require("second-wind")
    elif pool not in context.rules.labels:
        raise Refusal(f"This campaign plays {context.rules.name}, which has no {pool}.")
    return pool, cast(e.Operator, found[2]), limits.read_number(found[3], pool)


class Rename(Command, frozen=True):
    name: str
    new_name: str

    def _plan(self, context: Context) -> Plan:
        c, name = context.one(self.name), limits.name(self.new_name)
        if context.present.archive.names.get(name_key(name)) != c.id:
            Namer(context).require_unshared(name)
        return Plan("rename", [e.Renamed(name, who=c.id)])


class Retire(Command, frozen=True):
    targets: Targets
    excepting: Targets | None = None

    def _plan(self, context: Context) -> Plan:
        return Plan("retire", each(context.targets(self.targets, self.excepting), e.Retired()))


class Recall(Command, frozen=True):
    name: str

    def _plan(self, context: Context) -> Plan:
        return Plan("recall", [e.Recalled(who=context.one(self.name).id)])


class Revive(Command, frozen=True):
    name: str

    def _plan(self, context: Context) -> Plan:
        return Plan("revive", [e.Revived(who=context.one(self.name).id)])


class HouseRule(Command, frozen=True):
    """Changes an option from this entry on."""

    option: str
    value: Setting

    def _plan(self, context: Context) -> Plan:
        option = context.rules.option(self.option)
        return Plan("house-rule", action=OptionSet(option.name, option.read(self.value)))
