"""Commands for healing."""

from collections.abc import Sequence
from typing import Annotated

from msgspec.structs import replace

from ledger.commands.declaring.command import Command, Limited
from ledger.commands.declaring.declaration import Excepting, Lift, Name, Override, Whom, argument, flag
from ledger.writing import blow_words, limits, terms
from ledger.writing.context import Context, Plan
from ledger.writing.dice import Amount, looks_like_a_number, looks_like_dice, read_dice, sides_of
from projections.character import Character
from projections.gametime.durations import HOUR
from projections.refusal import LimitRefusal, Refusal, reader
from projections.rules.characters.roster import MOST_LEVELS
from projections.rules.core import uses
from projections.rules.core.declarations import Dice
from projections.rules.recovery.healing import SOURCES, Source
from projections.stored import events as e
from projections.stored.entries import Recorded, TimePassed
from projections.words import counted, listed, nearest, shown, word_key

_SOURCE_KEYS = {word_key(name): name for name in SOURCES} | {"channelenergy": "channel"}
HealCheck = Annotated[
    int | None, flag("number", "The Heal check's total. Without it, the check succeeded.", is_the_amount=True)
]


class Heal(Limited, frozen=True, tag="heal"):
    """Heal with a spell, a potion or dice.

    The named sources are potion, cure-light, cure-moderate, cure-serious, cure-critical, any of those four after
    mass-, heal, breath-of-life, lay-on-hands and channel."""

    _examples = ("heal ana potion 7", "heal party channel --by cleric", "heal ana 2d8+3 --cl 3")
    _players_may = True

    targets: Whom
    source: Annotated[Amount, argument("choice", "A named source, or dice.", shown_as="SOURCE", choices=(*SOURCES,))]
    total: Annotated[
        int | None,
        argument("number", "The roll with its bonus. Without it, the program rolls.", "--total", shown_as="TOTAL"),
    ] = None
    faces: Annotated[Sequence[int] | None, flag("numbers", "From real dice.", label="What your own dice show")] = None
    caster_level: Annotated[
        int | None, flag("number", "Caster level. Default: the caster's level, else the source's lowest.", "--cl")
    ] = None
    by: Annotated[str | None, flag("character", "The caster.")] = None
    mercy: Annotated[bool, flag("switch", "Lay on hands lifts bloodied.")] = False
    augment: Annotated[int | None, flag("number", "1 or 2: the VP share heals wounds.")] = None
    spell_level: Annotated[int | None, flag("number", "For a source that is dice.")] = None
    vp_only: Annotated[
        bool,
        flag(
            "switch",
            "Heal no wounds. Where a spell heals both pools, a plain number needs this.",
            label="Heals no wounds",
        ),
    ] = False
    excepting: Excepting = None
    override: Override = None
    spend: Annotated[
        str | None,
        flag("counter", "Spend a use of this counter: the caster's, or else the target's.", label="It spends a use of"),
    ] = None
    times: Annotated[int, flag("number", "Heal this many times, with a roll and a use for each.")] = 1
    to: Annotated[
        str | None,
        flag(
            "choice", "The one pool that it heals. Default vp.", shown_as="POOL", choices=("vp", "wp"), label="Aimed at"
        ),
    ] = None
    lift: Lift = ()

    def _plan(self, context: Context) -> Plan:
        limits.at_most_one(augment=self.augment, vp_only=self.vp_only)
        limits.at_most_one(total=self.total, faces=self.faces)
        name, caster = source_name(str(self.source)), context.one(self.by) if self.by else None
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
            by=caster.id if caster else "",
            flags=tuple(flag for flag, given in (("mercy", self.mercy), ("vp-only", self.vp_only)) if given),
            augment=limits.optional(self.augment, "`augment`", 1, 2) or 0,
            to=blow_words.aimed_at(context.rules, self.to),
        )
        limits.at_most_one(to=event.to or None, vp_only=self.vp_only)
        is_rolled = context.rules.healing.rolls_healing(event)
        healed = context.targets(self.targets, self.excepting)
        if self.spend is not None:
            if len(healed) > 1 and not caster:
                raise Refusal("With several targets, `spend` needs `by` to say whose it is.", code="missing-field")
            event = replace(event, spend=terms.as_word(self.spend, "a counter's name"))
        elif caster and not uses.find(caster, name) and (counter := uses.of_a_source(caster, name)):
            event = replace(event, spend=counter.name)
        undead = {c.id for c in healed if source and c.has_trait("undead")}
        events, burnt = list[e.Event](), undead - context.grouped
        for nth, faces in enumerate(self._faces_of_each(dice, len(healed))):
            if is_a_plain_number:
                roll: e.Roll | None = self._plain_roll(context, event, dice, faces)
            else:
                # Every rule set rolls for the undead whom it harms.
                roll = self._roll(context, dice, faces) if is_rolled or burnt else self._no_roll(context)
            for c in healed:
                is_rolled_for = is_rolled or is_a_plain_number or c.id in burnt
                is_grouped = c.id in context.grouped
                events.append(
                    replace(event, who=c.id, roll=roll if is_rolled_for else None, nth=nth, grouped=is_grouped)
                )
        a_correction_may_need_dice = source and not is_rolled
        if a_correction_may_need_dice:
            seed = context.roller.sealed_seed()
            events = [replace(each, seed=seed) for each in events]
        return Plan("heal", events, override=limits.override(self.override))

    def _faces_of_each(self, dice: Dice, targets: int) -> list[Sequence[int] | None]:
        times, each = limits.number(self.times, "`times`", 1, limits.MOST_COUNT), len(sides_of(dice))
        limits.number(times * targets, "the healings of one entry", 0, limits.MOST_TARGETS)
        if self.faces is None or times == 1:
            return [self.faces] * times
        if len(self.faces) != times * each:
            raise Refusal(f"{times} healings take {counted(times * each, 'face')}, not {len(self.faces)}.")
        return [self.faces[nth * each : (nth + 1) * each] for nth in range(times)]

    def _level(self, source: Source | None, caster: Character | None) -> int:
        if self.caster_level is not None:
            return limits.number(self.caster_level, "a caster level", 1, MOST_LEVELS)
        if caster and not (source and source.bottled):
            return caster.caster_level
        return source.caster_level if source else 1

    def _plain_roll(self, context: Context, spell: e.Healed, number: Dice, faces: Sequence[int] | None) -> e.Roll:
        if spell.to:
            hint = "Name the source or its dice in place of the number."
            raise Refusal(
                "Aimed at wound points it heals 1 for each die, and a number has none.", hint, code="missing-field"
            )
        if context.rules.healing.needs_a_source(spell):
            raise Refusal(
                "A plain number does not say how many wound points it heals.",
                f'Name the source before it, as in "potion {number.bonus}", or give `vp_only`.',
                code="missing-field",
            )
        if self.total is not None:
            raise Refusal("A plain number is already the total.", code="conflict")
        return context.roller.throw("points", number, faces)

    def _no_roll(self, context: Context) -> e.Roll | None:
        if self.total is not None or self.faces is not None:
            aimed = " that is aimed so" if self.to else ""
            raise Refusal(
                f"Under {context.rules.name} a spell{aimed} rolls nothing.",
                "Give it no total and no faces.",
                code="not-in-rules",
            )
        return None

    def _roll(self, context: Context, dice: Dice, faces: Sequence[int] | None) -> e.Roll:
        if self.total is None:
            return context.roller.throw("points", dice, faces)
        sides = sides_of(dice)
        low, high = max(1, len(sides) + dice.bonus), max(1, sum(sides) + dice.bonus)
        if not low <= limits.number(self.total, "a total") <= high:
            if self._lifts("total"):
                context.lifted.append("total")
                return e.Roll(bonus=self.total)
            gives = f"{dice.text} gives {low} to {high}" if sides else f"It heals exactly {high}"
            hint = "The total counts the bonus. For another caster level, give `caster_level`."
            raise LimitRefusal(f"{gives}, not {self.total}.", hint, code="total")
        return e.Roll(bonus=self.total)

    def _with_amount(self, amount: int | str, old: Recorded) -> Command:
        total = limits.read_number(str(amount), "a healing total", 0)
        is_a_plain_number = looks_like_dice(str(self.source)) and looks_like_a_number(self.source)
        return self._with("source" if is_a_plain_number else "total", total)


@reader
def source_name(typed: str) -> str:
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
    """Wake the fallen or stabilise the dying (Heal DC 15)."""

    _examples = ("first-aid ana --total 17",)

    name: Name
    total: HealCheck = None

    def _plan(self, context: Context) -> Plan:
        total = limits.optional_signed(self.total, "a total")
        return Plan("first-aid", [e.FirstAidGiven(total, who=context.one(self.name).id)])


class Treat(Limited, frozen=True, tag="treat"):
    """Treat deadly wounds: Heal DC 20, one hour."""

    _examples = ("treat ana --total 24",)
    _title = "Treat deadly wounds"

    name: Name
    total: HealCheck = None
    override: Override = None
    lift: Lift = ()

    def _plan(self, context: Context) -> Plan:
        event = e.Treated(limits.optional_signed(self.total, "a total"), who=context.one(self.name).id)
        return Plan("treat", [event], TimePassed(HOUR), limits.override(self.override))
