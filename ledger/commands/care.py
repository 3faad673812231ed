"""Commands for healing, acting and checks."""

from collections.abc import Sequence
from typing import Annotated

from ledger.commands.command import Command, first_event, for_each, identity, targets_of
from ledger.commands.declaration import Excepting, Name, Override, Whom, argument, flag
from ledger.writing import limits
from ledger.writing.context import Context, Plan
from ledger.writing.dice import Amount, looks_like_dice, read_dice, sides_of
from ledger.writing.names import Identity
from projections import events as e
from projections.character import Character
from projections.entries import Recorded, TimePassed
from projections.gametime.durations import HOUR
from projections.refusal import LimitRefusal, Refusal
from projections.rules.healing import SOURCES, Source
from projections.rules.protocol import Dice
from projections.rules.roster import MOST_LEVELS
from projections.rulesets import lacks
from projections.words import listed, nearest, shown, word_key

_SOURCE_KEYS = {word_key(name): name for name in SOURCES} | {"channelenergy": "channel"}
HealCheck = Annotated[
    int | None, flag("number", "The Heal check's total. Without it, the check succeeded.", is_the_amount=True)
]


class Heal(Command, frozen=True, tag="heal"):
    """Heal with a spell, a potion or dice.

    The named sources are potion, cure-light, cure-moderate, cure-serious, cure-critical, any of those four after
    mass-, heal, lay-on-hands and channel."""

    _examples = ("heal ana potion 7", "heal party channel --by cleric", "heal ana 2d8+3 --cl 3")
    _players_may = True

    targets: Whom
    source: Annotated[Amount, argument("choice", "A named source, or dice.", shown_as="SOURCE", choices=(*SOURCES,))]
    total: Annotated[
        int | None,
        argument("number", "The roll with its bonus. Without it, the program rolls.", "--total", shown_as="TOTAL"),
    ] = None
    faces: Annotated[Sequence[int] | None, flag("numbers", "From real dice.")] = None
    caster_level: Annotated[
        int | None, flag("number", "Caster level. Default: the caster's level, else the source's lowest.", "--cl")
    ] = None
    by: Annotated[str | None, flag("character", "The caster.")] = None
    mercy: Annotated[bool, flag("switch", "Lay on hands lifts bloodied.")] = False
    augment: Annotated[int | None, flag("number", "1 or 2: the VP share heals wounds.")] = None
    spell_level: Annotated[int | None, flag("number", "For a source that is dice.")] = None
    vp_only: Annotated[bool, flag("switch", "Heal no wounds. A plain number needs this.")] = False
    excepting: Excepting = None
    override: Override = None

    def _plan(self, context: Context) -> Plan:
        limits.at_most_one(augment=self.augment, vp_only=self.vp_only)
        limits.at_most_one(total=self.total, faces=self.faces)
        name, caster = _source_name(str(self.source)), context.one(self.by) if self.by else None
        source = SOURCES.get(name)
        level = self._level(source, caster)
        dice = source.dice(level) if source else read_dice(self.source)
        if source and dice.terms and not sides_of(dice):
            raise Refusal(f"At caster level {level}, {name} has no dice.", "Give the level with `caster_level`.")
        is_a_plain_number = not (source or dice.terms)
        event = e.Healed(
            name or dice.text,
            level,
            limits.optional(self.spell_level, "a spell level", 1, 9) or (source.spell_level if source else 1),
            dice=len(sides_of(dice)),
            roll=self._plain_roll(context, dice) if is_a_plain_number else self._roll(context, dice),
            by=caster.id if caster else "",
            flags=tuple(flag for flag, given in (("mercy", self.mercy), ("vp-only", self.vp_only)) if given),
            augment=limits.optional(self.augment, "`augment`", 1, 2) or 0,
        )
        events = for_each(context.targets(self.targets, self.excepting), event)
        return Plan("heal", events, override=limits.override(self.override))

    def _level(self, source: Source | None, caster: Character | None) -> int:
        if self.caster_level is not None:
            return limits.number(self.caster_level, "a caster level", 1, MOST_LEVELS)
        if caster and not (source and source.bottled):
            return caster.level
        return source.caster_level if source else 1

    def _plain_roll(self, context: Context, number: Dice) -> e.Roll:
        if not self.vp_only:
            raise Refusal(
                "A plain number does not say how many wound points it heals.",
                f"Name the source before it, as in potion {number.bonus} or 2d8+3 {number.bonus}, or give `vp_only`.",
                code="missing-field",
            )
        if self.total is not None:
            raise Refusal("A plain number is already the total.", code="conflict")
        return context.roller.throw("points", number, self.faces)

    def _roll(self, context: Context, dice: Dice) -> e.Roll | None:
        if not context.rules.rolls_healing:
            if self.total is not None or self.faces is not None:
                raise Refusal(
                    f"Under {context.rules.name} a spell rolls nothing.",
                    "Leave out the total and `faces`.",
                    code="not-in-rules",
                )
            return None
        if self.total is None:
            return context.roller.throw("points", dice, self.faces)
        sides = sides_of(dice)
        low, high = max(1, len(sides) + dice.bonus), max(1, sum(sides) + dice.bonus)
        if not low <= limits.number(self.total, "a total") <= high and self.override is None:
            gives = f"{dice.text} gives {low} to {high}" if sides else f"It heals exactly {high}"
            hint = "The total counts the bonus. For another caster level, give `caster_level`."
            raise LimitRefusal(f"{gives}, not {self.total}.", hint, code="total")
        return e.Roll(bonus=self.total)

    @classmethod
    def _as_recorded(cls, recorded: Recorded, context: Context) -> Command | None:
        spell = first_event(recorded)
        if not isinstance(spell, e.Healed):
            return None
        typed_total = spell.roll.bonus if spell.roll and not spell.roll.faces else None
        return cls(
            targets_of(recorded),
            spell.source or typed_total or 0,
            total=typed_total if spell.source else None,
            caster_level=spell.caster_level,
            by=identity(spell.by),
            mercy="mercy" in spell.flags,
            augment=spell.augment or None,
            spell_level=None if lacks(context.rules, "spell-level") else spell.spell_level,
            vp_only="vp-only" in spell.flags,
            override=recorded.entry.override or None,
        )

    def _with_amount(self, amount: int | str) -> Command:
        total = limits.read_number(str(amount), "a healing total", 0)
        return self._with("source" if isinstance(self.source, int) else "total", total)


def _source_name(typed: str) -> str:
    """Empty for a number or dice."""
    if looks_like_dice(typed):
        return ""
    if name := _SOURCE_KEYS.get(word_key(typed).removesuffix("wounds")):
        return name
    near = nearest(typed, SOURCES)
    raise Refusal(
        f"{shown(typed)} is not a source of healing." + (f" Did you mean {near}?" if near else ""),
        f"Give dice, or one of {listed(SOURCES, 'or', most=20)}.",
    )


class FirstAid(Command, frozen=True, tag="first-aid"):
    """Wake the bloodied or stabilise the dying (Heal DC 15)."""

    _examples = ("first-aid ana --total 17",)

    name: Name
    total: HealCheck = None

    def _plan(self, context: Context) -> Plan:
        total = limits.optional_signed(self.total, "a total")
        return Plan("first-aid", [e.FirstAidGiven(total, who=context.one(self.name).id)])

    @classmethod
    def _as_recorded(cls, recorded: Recorded, context: Context) -> Command | None:
        event = first_event(recorded)
        return cls(Identity(event.who), event.total) if isinstance(event, e.FirstAidGiven) else None


class Treat(Command, frozen=True, tag="treat"):
    """Treat deadly wounds: Heal DC 20, one hour."""

    _examples = ("treat ana --total 24",)

    name: Name
    total: HealCheck = None
    override: Override = None

    def _plan(self, context: Context) -> Plan:
        event = e.Treated(limits.optional_signed(self.total, "a total"), who=context.one(self.name).id)
        return Plan("treat", [event], TimePassed(HOUR), limits.override(self.override))

    @classmethod
    def _as_recorded(cls, recorded: Recorded, context: Context) -> Command | None:
        event, override = first_event(recorded), recorded.entry.override or None
        return cls(Identity(event.who), event.total, override) if isinstance(event, e.Treated) else None


class Act(Command, frozen=True, tag="act"):
    """Record an action, which may cost the wounded."""

    _examples = ("act ana",)
    _players_may = True

    name: Name

    def _plan(self, context: Context) -> Plan:
        return Plan("act", [e.Acted(who=context.one(self.name).id)])

    @classmethod
    def _as_recorded(cls, recorded: Recorded, context: Context) -> Command | None:
        event = first_event(recorded)
        return cls(Identity(event.who)) if isinstance(event, e.Acted) else None


class Check(Command, frozen=True, tag="check"):
    """Settle the first check that a character owes.

    Given neither a face nor a total, the program rolls."""

    _examples = ("check ana --roll 14",)
    _players_may = True

    name: Name
    roll: Annotated[int | None, flag("number", "The face of the d20.", shown_as="FACE")] = None
    total: Annotated[int | None, flag("number", "The roll with its bonus.", is_the_amount=True)] = None

    def _plan(self, context: Context) -> Plan:
        limits.at_most_one(roll=self.roll, total=self.total)
        c = context.one(self.name)
        check = self._which(context, c)
        if self.total is not None:
            return Plan("check", [e.Checked(check, total=limits.signed(self.total, "a total"), who=c.id)])
        [face] = context.roller.faces([("check", 20)], None if self.roll is None else [self.roll])
        return Plan("check", [e.Checked(check, face, who=c.id)])

    def _which(self, context: Context, c: Character) -> str:
        if not c.owed:
            others = [other.name for other in context.state.everyone() if other.owed]
            who_does = f"Owing one: {listed(others)}." if others else "Nobody owes one."
            raise Refusal(f"{c.name} owes no check.", who_does, code="no-check-owed")
        return c.owed[0]

    @classmethod
    def _as_recorded(cls, recorded: Recorded, context: Context) -> Command | None:
        event = first_event(recorded)
        if not isinstance(event, e.Checked):
            return None
        return _SameCheck(Identity(event.who), total=event.total, check=event.check)


class _SameCheck(Check, frozen=True):
    check: Annotated[str, flag("text", "The kind that was settled.")] = ""

    def _which(self, context: Context, c: Character) -> str:
        return self.check

    def _with_targets(self, targets: list[Identity]) -> Command:
        """Another character settles whatever they owe."""
        return self if targets == [self.name] else Check(self.name, total=self.total)._with_targets(targets)
