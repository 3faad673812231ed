"""Commands that give an effect, or define one."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec.structs import asdict, replace

from ledger.commands.declaring.command import Command, Limited, for_each
from ledger.commands.declaring.declaration import Excepting, Lift, Override, Whom, argument, flag, given_in
from ledger.commands.declaring.defended import Defended, Words
from ledger.commands.play.conditions import Rounds
from ledger.writing import defences, limits, terms
from ledger.writing.context import Context, Plan
from ledger.writing.dice import Amount, looks_like_a_number
from projections.character import Character
from projections.refusal import Refusal
from projections.rules.characters.roster import MOST_LEVELS
from projections.rules.effects.known_effects import KNOWN
from projections.stored import events as e
from projections.stored.entries import Defined, Recorded
from projections.stored.sheet import ABILITIES, USUAL_CONDITIONS, Sheet
from projections.stored.terms import MOST_TICKS, Terms
from projections.words import many

Length = int | str | None
_MOST_OF_EACH = 20
_NO_DURATION = {"rounds": 0, "seconds": 0, "turn_of": "", "turn_end": False, "rolled_rounds": None}


class _WithTerms(Defended, frozen=True, kw_only=True):
    rounds: Rounds = None
    duration: Annotated[
        Length, flag("duration", "How long it lasts, such as 10m or 1h.", "--for", label="How long")
    ] = None
    bonuses: Annotated[
        Words | None,
        flag(
            "text",
            "Moves str, dex, con, attack, damage, ac, armor, dodge, saves, fort, ref or will.",
            "--bonus",
            shown_as="con+4",
            repeats=True,
        ),
    ] = None
    absorbs: Annotated[int | None, flag("number", "Its DR stops this much in all, and then it ends.")] = None
    ward: Annotated[str | None, flag("text", "Absorbs that much energy, and then ends.", shown_as="fire:72")] = None
    temp: Annotated[Amount | None, flag("amount", "Temporary points, which go when it does.")] = None
    damage: Annotated[
        Amount | Sequence[Amount] | None,
        flag("amount", "Dealt at each tick, such as 1d6:fire or 1d2:con.", shown_as="AMOUNT[:TYPE]", repeats=True),
    ] = None
    every: Annotated[Length, flag("duration", "The time between ticks. Default: 1 round.")] = None
    times: Annotated[int | None, flag("number", "The number of ticks, up to 1,000.")] = None
    onset: Annotated[Length, flag("duration", 'The wait before the first tick, such as 10m or "1d3 days".')] = None
    save: Annotated[str | None, flag("text", "Each tick is a save against the damage.", shown_as="fort:14")] = None
    cure: Annotated[int | None, flag("number", "This many saves in a row end it.")] = None
    kind: Annotated[
        str | None,
        flag("choice", "Poison, disease or bleed.", shown_as="KIND", choices=("poison", "disease", "bleed")),
    ] = None
    no_rest: Annotated[
        bool, flag("switch", "Neither rest nor time heals its bearer. Magic does.", label="Rest heals nothing")
    ] = False
    secret: Annotated[bool, flag("switch", "Players are not shown it.")] = False
    conditions: Annotated[
        Words | None,
        flag("choice", "Its bearer has this.", "--condition", shown_as="WORD", choices=USUAL_CONDITIONS, repeats=True),
    ] = None
    negates: Annotated[str | None, flag("text", "It does nothing unless this save fails.", shown_as="fort:13")] = None
    miss_chance: Annotated[int | None, flag("number", "The percentage of hits on its bearer that are lost.")] = None
    extra_attack: Annotated[bool, flag("switch", "One more of the first attack, in a full attack.")] = False

    def _applied_to(self, context: Context, base: Terms, duration: dict[str, Any]) -> Terms:
        """Each flag that was given replaces that value."""
        changes = duration | self._protections(base) | self._ticks(context)
        changes |= {name: True for name in ("no_rest", "secret", "extra_attack") if getattr(self, name)}
        if self.conditions is not None:
            words = [each for word in _few(self.conditions) for each in word.split(",")]
            changes["conditions"] = tuple(terms.condition(context, each) for each in words)
        if self.negates is not None:
            changes["negates"] = terms.save(self.negates)
        if self.miss_chance is not None:
            changes["miss_chance"] = limits.number(self.miss_chance, "a miss chance", 0, 100)
        if "defences" in changes:
            defences.remark_on_own_types(changes["defences"], context.remarks)
        return terms.require_sense(replace(base, **changes))

    def _duration(self, context: Context) -> dict[str, Any]:
        limits.at_most_one(rounds=self.rounds, duration=self.duration)
        if self.rounds is not None:
            return _NO_DURATION | {"rounds": terms.rounds(context, self.rounds)}
        return {} if self.duration is None else _NO_DURATION | {"seconds": limits.seconds(self.duration)}

    def _protections(self, base: Terms) -> dict[str, Any]:
        limits.at_most_one(absorbs=self.absorbs, ward=self.ward)
        given = self._defences()
        changes: dict[str, Any] = {}
        if given != Sheet():
            defences.require_passing(given.traits or ())
            changed = {name: value for name, value in asdict(given).items() if value is not None}
            changes["defences"] = replace(base.defences or Sheet(), **changed)
        if self.absorbs is not None:
            changes["absorbs"] = limits.number(self.absorbs, "`absorbs`", 1)
        if self.ward is not None:
            if base.absorbs and not base.ward:
                raise Refusal(f"{base.name} absorbs with its DR, so it cannot be a ward too.", code="conflict")
            changes["ward"], changes["absorbs"] = terms.ward(self.ward)
        if self.temp is not None:
            changes["temp"] = terms.quantity(self.temp)
        if self.bonuses is not None:
            changes["bonuses"] = tuple(terms.bonus(each) for word in _few(self.bonuses) for each in word.split(","))
        return changes

    def _ticks(self, context: Context) -> dict[str, Any]:
        changes: dict[str, Any] = {
            "every": None if self.every is None else limits.seconds(self.every),
            "times": limits.optional(self.times, "an effect's ticks", 1, MOST_TICKS),
            "onset": None if self.onset is None else terms.onset(self.onset),
            "save": None if self.save is None else terms.save(self.save),
            "cure": limits.optional(self.cure, "`cure`", 1, MOST_TICKS),
            "kind": None if self.kind is None else terms.affliction(self.kind),
        }
        if self.damage is not None:
            changes["damage"] = tuple(map(terms.harm, _few(self.damage)))
        return {name: value for name, value in changes.items() if value is not None}


def _few(values: Amount | Sequence[Amount]) -> list[str]:
    found = [values] if isinstance(values, int) else many(values)
    limits.number(len(found), "the repeats of one flag", 0, _MOST_OF_EACH)
    return [str(each) for each in found]


def require_known_types(context: Context, given: Terms) -> Terms:
    for harm in given.damage:
        if harm.type not in ("", "nonlethal", *ABILITIES):
            defences.known_type(context.state, harm.type)
    return given


class Effect(_WithTerms, Limited, frozen=True, tag="effect"):
    """Give or end an effect that ticks, expires or runs out.

    Name a known effect, which the rules list, or any word with flags. Flags replace a known effect's own values. With
    no duration it lasts until it is removed or cured."""

    _examples = (
        "effect ana bleed:3",
        "effect ezren stoneskin --cl 9",
        "effect ana venom --kind poison --save fort:14 --damage 1d2:str --times 4 --cure 1",
        "effect amiri rage --remove",
    )

    targets: Whom
    effect: Annotated[str, argument("effect", "A known effect, or a word of your own.", shown_as="NAME[:ARG]")]
    until_start: Annotated[
        str | None, flag("character", "Until this character's next turn starts.", label="Until the turn of")
    ] = None
    until_end: Annotated[
        str | None, flag("character", "Until this character's next turn ends.", label="Through the turn of")
    ] = None
    by: Annotated[str | None, flag("character", "Who gave it.")] = None
    caster_level: Annotated[
        int | None, flag("number", "Caster level. Default: the giver's level, else the bearer's.", "--cl")
    ] = None
    shares: Annotated[str | None, flag("character", "This character takes half of each blow.")] = None
    remove: Annotated[bool, flag("switch", "End it now.")] = False
    excepting: Excepting = None
    override: Override = None
    lift: Lift = ()

    def _plan(self, context: Context) -> Plan:
        bearers = context.targets(self.targets, self.excepting)
        if self.remove:
            limits.at_most_one(remove=True, **dict.fromkeys(self._values_given(), True))
            return Plan("effect", for_each(bearers, e.EffectEnded(terms.name_of(context, self.effect))))
        seed, duration = context.roller.sealed_seed(), self._duration(context)
        events = [e.EffectGiven(self._terms(context, c, duration), seed, who=c.id) for c in bearers]
        return Plan("effect", events, override=limits.override(self.override))

    def _values_given(self) -> list[str]:
        return [name for name in given_in(self) if name not in ("targets", "effect", "remove", "excepting", "lift")]

    def _terms(self, context: Context, bearer: Character, duration: dict[str, Any]) -> Terms:
        by = context.one(self.by) if self.by else None
        level = limits.optional(self.caster_level, "a caster level", 1, MOST_LEVELS)
        before = context.event_before(bearer.id)
        base = (
            before.terms if isinstance(before, e.EffectGiven) else terms.known(context, self.effect, bearer, by, level)
        )
        is_known = base is not None
        if base is None:
            if set(self._values_given()) <= {"by", "caster_level", "override"}:
                hint = "For one of your own, say what it does, as with `rounds`, `bonuses` or `damage`."
                raise terms.unknown(context, self.effect, hint)
            name = terms.own_name(context, self.effect)
            base = Terms(name, by.id if by else "", level or terms.level_of(by, bearer))
        if self.shares:
            base = replace(base, shares=context.one(self.shares).id)
        given = require_known_types(context, self._applied_to(context, base, duration))
        if not is_known:
            terms.require_no_slip(context, given)
        return given

    def _duration(self, context: Context) -> dict[str, Any]:
        whose = self.until_start if self.until_end is None else self.until_end
        limits.at_most_one(
            rounds=self.rounds, duration=self.duration, until_start=self.until_start, until_end=self.until_end
        )
        if whose is None:
            return super()._duration(context)
        return _NO_DURATION | {"turn_of": context.one(whose).id, "turn_end": self.until_end is not None}

    def _with_amount(self, amount: int | str, old: Recorded) -> Command | None:
        """That of its one damage, such as a bleed's. If it deals none, its duration."""
        if not isinstance(given := old.events[0], e.EffectGiven):
            return None
        stored = given.terms
        if len(stored.damage) == 1:
            return self._with("damage", f"{amount}:{stored.damage[0].type}".removesuffix(":"))
        return (
            None
            if stored.damage
            else replace(self, duration=str(amount), rounds=None, until_start=None, until_end=None)
        )


class Define(_WithTerms, frozen=True, tag="define"):
    """Add a known effect to this campaign.

    It can then be given by name, or inflicted by a blow. Defining it again does not change one that was given."""

    _examples = ("define ghoul-fever --kind disease --save fort:13 --onset 1d --every 1d --damage 1d3:con --cure 2",)
    _title = "Define an effect"

    effect: Annotated[str, argument("text", "Its name.", shown_as="NAME")]

    def _plan(self, context: Context) -> Plan:
        name = terms.own_name(context, self.effect)
        defined = require_known_types(context, self._applied_to(context, Terms(name), self._duration(context)))
        if defined == Terms(name):
            hint = "Say what it does, as with `rounds`, `bonuses` or `damage`."
            raise Refusal(f"{name} would do nothing.", hint, code="missing-field")
        if name in KNOWN:
            context.remarks.append(f"In this campaign it now takes the place of the built-in {name}.")
        return Plan("define", happening=Defined(defined))

    def _duration(self, context: Context) -> dict[str, Any]:
        if self.rounds is None or looks_like_a_number(self.rounds):
            return super()._duration(context)
        limits.at_most_one(rounds=self.rounds, duration=self.duration)
        return {"rolled_rounds": terms.quantity(self.rounds)}
