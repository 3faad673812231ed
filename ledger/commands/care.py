"""Commands for healing, checks, temporary points and conditions."""

from collections.abc import Sequence

from ledger.commands.base import Command, Context, Duration, Plan, at_most_one, each, optional, override, seconds
from ledger.writing import defences, limits
from ledger.writing.dice import Amount, looks_like_dice, read_dice, sides_of
from ledger.writing.names import Targets
from projections import events as e
from projections.entries import TimePassed
from projections.gametime.durations import HOUR
from projections.refusal import LimitRefusal, Refusal
from projections.rules.blows import REGENERATION_OFF
from projections.rules.healing import SOURCES
from projections.rules.protocol import Dice
from projections.rules.roster import MOST_LEVELS
from projections.sheet import ENERGY, USUAL_CONDITIONS
from projections.words import listed, nearest, shown, word_key

_SOURCE_KEYS = {word_key(name): name for name in SOURCES} | {"channelenergy": "channel"}


class Heal(Command, frozen=True):
    """`source` is a named source or dice; `total` is the roll with its bonus."""

    targets: Targets
    source: Amount
    total: int | None = None
    faces: Sequence[int] | None = None
    caster_level: int | None = None
    by: str | None = None
    mercy: bool = False
    augment: int | None = None
    spell_level: int | None = None
    vp_only: bool = False
    excepting: Targets | None = None
    override: str | None = None

    def _plan(self, context: Context) -> Plan:
        context.flags(augment=self.augment is not None, spell_level=self.spell_level is not None)
        at_most_one({"--augment": self.augment, "--vp-only": self.vp_only})
        reason, caster = override(self.override), context.one(self.by) if self.by else None
        name = _source_name(str(self.source))
        source = SOURCES.get(name)
        level = optional(self.caster_level, limits.number, "a caster level", 1, MOST_LEVELS)
        level = (
            level
            or (caster and not (source and source.bottled) and caster.level)
            or (source.caster_level if source else 1)
        )
        dice = source.dice(level) if source else read_dice(self.source)
        if source and dice.terms and not sides_of(dice):
            raise Refusal(f"At caster level {level}, {name} has no dice.", "Give the level with --cl.")
        if not (source or dice.terms or self.vp_only):
            raise Refusal(
                "A plain number does not say how many wound points it heals.",
                f"Name the source before it, as in `potion {dice.bonus}` or `2d8+3 {dice.bonus}`, or give --vp-only.",
            )
        spell_level = optional(self.spell_level, limits.number, "a spell level", 1, 9)
        event = e.Healed(
            name or dice.text,
            level,
            spell_level or (source.spell_level if source else 1),
            dice=len(sides_of(dice)),
            roll=healing_roll(
                context, dice, self.total, self.faces, plain=not (source or dice.terms), lifted=bool(reason)
            ),
            by=caster.id if caster else "",
            flags=context.flags(mercy=self.mercy, vp_only=self.vp_only),
            augment=optional(self.augment, limits.number, "--augment", 1, 2) or 0,
        )
        return Plan("heal", each(context.targets(self.targets, self.excepting), event), override=reason)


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


def healing_roll(
    context: Context, dice: Dice, total: int | None, faces: Sequence[int] | None, *, plain: bool, lifted: bool
) -> e.Roll | None:
    at_most_one({"a total": total, "--faces": faces})
    if plain and total is not None:
        raise Refusal("A plain number is already the total.")
    if not (plain or context.rules.rolls_healing):
        if total is not None or faces is not None:
            raise Refusal(f"Under {context.rules.name} a spell rolls nothing.", "Leave out the total and --faces.")
        return None
    if total is None:
        return context.roller.throw("points", dice, faces)
    sides = sides_of(dice)
    low, high = (max(1, faces_total + dice.bonus) for faces_total in (len(sides), sum(sides)))
    if not low <= limits.number(total, "a total") <= high and not lifted:
        gives = f"{dice.text} gives {low} to {high}" if sides else f"It heals exactly {high}"
        raise LimitRefusal(f"{gives}, not {total}.", "The total counts the bonus. For another caster level, give --cl.")
    return e.Roll(bonus=total)


class FirstAid(Command, frozen=True):
    """Without a total, the Heal check just succeeded."""

    name: str
    total: int | None = None

    def _plan(self, context: Context) -> Plan:
        return Plan(
            "first-aid",
            [e.FirstAidGiven(optional(self.total, limits.signed, "a total"), who=context.one(self.name).id)],
        )


class Treat(Command, frozen=True):
    """Treats deadly wounds, which takes an hour."""

    name: str
    total: int | None = None
    override: str | None = None

    def _plan(self, context: Context) -> Plan:
        context.require("treat")
        event = e.Treated(optional(self.total, limits.signed, "a total"), who=context.one(self.name).id)
        return Plan("treat", [event], TimePassed(HOUR), override(self.override))


class Act(Command, frozen=True):
    name: str

    def _plan(self, context: Context) -> Plan:
        return Plan("act", [e.Acted(who=context.one(self.name).id)])


class Check(Command, frozen=True):
    """Settles the first check owed. Given neither a face nor a total, the program rolls."""

    name: str
    roll: int | None = None
    total: int | None = None

    def _plan(self, context: Context) -> Plan:
        at_most_one({"--roll": self.roll, "--total": self.total})
        c = context.one(self.name)
        if not c.owed:
            others = [other.name for other in context.state.everyone() if other.owed]
            raise Refusal(f"{c.name} owes no check.", f"Owing one: {listed(others)}." if others else "Nobody owes one.")
        if self.total is not None:
            return Plan("check", [e.Checked(c.owed[0], total=limits.signed(self.total, "a total"), who=c.id)])
        [face] = context.roller.faces([("check", 20)], None if self.roll is None else [self.roll])
        return Plan("check", [e.Checked(c.owed[0], face, who=c.id)])


class Temp(Command, frozen=True):
    """Temporary points. With `only`, they absorb that energy type and nothing else."""

    targets: Targets
    amount: Amount
    source: str = ""
    duration: Duration | None = None
    only: str | None = None
    faces: Sequence[int] | None = None
    excepting: Targets | None = None

    def _plan(self, context: Context) -> Plan:
        only = "" if self.only is None else defences.damage_type(self.only)
        if only and only not in ENERGY:
            raise Refusal(f"{only!r} is not an energy type.", f"Choose {listed(ENERGY, 'or', most=9)}.")
        roll = context.roller.throw("points", read_dice(self.amount), self.faces)
        limits.number(roll.total(), "temporary points", 1, 2 * limits.MOST)
        lasts = 0 if self.duration is None else seconds(self.duration)
        event = e.TempGranted(roll, self.source and limits.word(self.source, "a source"), lasts, only)
        return Plan("temp", each(context.targets(self.targets, self.excepting), event))


class Condition(Command, frozen=True):
    """Gives or removes a condition that the rules do not work out themselves."""

    targets: Targets
    condition: str
    rounds: int | None = None
    duration: Duration | None = None
    until_start: str | None = None  # of this character's next turn
    until_end: str | None = None
    remove: bool = False
    excepting: Targets | None = None

    def _plan(self, context: Context) -> Plan:
        at_most_one({
            "--rounds": self.rounds, "--for": self.duration, "--remove": self.remove,
            "--until-start": self.until_start, "--until-end": self.until_end,
        })  # fmt: skip
        word, targets = self._word(context), context.targets(self.targets, self.excepting)
        if self.remove:
            return Plan("condition", each(targets, e.ConditionRemoved(word)))
        whose = self.until_start if self.until_end is None else self.until_end
        event = e.ConditionGiven(
            word,
            rounds=optional(self.rounds, limits.number, "--rounds", 1) or 0,
            seconds=0 if self.duration is None else seconds(self.duration),
            turn_of="" if whose is None else context.one(whose).id,
            turn_end=self.until_end is not None,
        )
        return Plan("condition", each(targets, event))

    def _word(self, context: Context) -> str:
        word = "-".join(limits.word(self.condition, "a condition").lower().split())
        if not word_key(word):
            raise Refusal(f"{shown(self.condition)} is not a condition.")
        for known in ("dead", "surprised", REGENERATION_OFF, *context.rules.worked_out):
            if word_key(known) == word_key(word):
                raise Refusal(
                    f"The rules work out {known} themselves, so it cannot be given or removed.",
                    "Move the pool behind it with `wounds adjust`, or use another word, such as asleep.",
                )
        if word not in USUAL_CONDITIONS and not self.remove and (near := nearest(word, USUAL_CONDITIONS)):
            context.remarks.append(f"{word} is taken as a condition of its own. Did you mean {near}?")
        return word
