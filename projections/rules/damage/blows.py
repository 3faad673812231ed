"""A blow, in order: the roll, halving, traits, defences, and the pools."""

from collections.abc import Mapping
from typing import Literal

from projections.character import REGENERATION_OFF, Character, Tally
from projections.lasting import Condition
from projections.refusal import refusal_of
from projections.rules.core import doubts, pools
from projections.rules.core.declarations import Options
from projections.rules.core.rule_set import RuleSet
from projections.rules.damage import damage_types, defences, traits
from projections.rules.damage.damage_types import counting_as
from projections.rules.damage.defences import DEFENCES, Defences
from projections.rules.effects import effects
from projections.stored.events import Blow, Coup, Part
from projections.workings import ARTICLE, CORE, Harmed, Rule, Share, Workings

ROLL = Rule("blow.roll", CORE, "A typed number is the final roll. A rolled part counts as at least 1.")
HALF = Rule("blow.half", CORE, "A target who saves for half halves each part.")
SPILL = Rule("blow.pools", ARTICLE, "Damage comes off temporary points, then VP, then WP.")
NONLETHAL = Rule(
    "blow.nonlethal", ARTICLE,
    "Nonlethal damage comes off VP alone, and the excess is lost. With no VP left it costs 1 WP, "
    "or the multiplier on a critical.", home="bloodied",
)  # fmt: skip
AFFLICTION = Rule(
    "blow.poison", ARTICLE, "Poison and disease take hold only if the blow wounds, or by touch.", home="bloodied"
)
REGENERATION = Rule(
    "blow.regeneration", CORE,
    "While regeneration works, a blow that would kill stops one point short. Damage of a listed type switches it "
    "off through the start of the creature's next turn; outside a combat, for that blow alone.",
)  # fmt: skip
FULL_ATTACK = Rule(
    "blow.full-attack", CORE,
    "Each blow of a full attack meets the defences by itself. Those left over when the target dies are passed over.",
)  # fmt: skip
COUP = Rule(
    "blow.coup", CORE,
    "A coup de grace is a critical. A survivor owes a Fortitude save, at DC 10 + the damage that got past their "
    "defences, and dies on a failure.",
)  # fmt: skip
RULES = (
    ROLL,
    HALF,
    *defences.RULES,
    *damage_types.RULES,
    SPILL,
    NONLETHAL,
    AFFLICTION,
    REGENERATION,
    FULL_ATTACK,
    COUP,
)

# Flags of a blow that an action deals, which are never stored: its attack was decided here, or it needed none.
ATTACKED_FOR, SURE = "attacked-for", "sure"
Origin = Literal["blow", "tick", "share"]
_PART_NAMES = {"": "damage", "repeat": "further rolls", "sneak": "sneak attack", "extra": "extra"}
_AFFLICTIONS = (("poison", "poisoned"), ("disease", "diseased"))


def strike(work: Workings, c: Character, blow: Blow) -> list[Share]:
    if blow.grouped and (refusal := traits.left_out_of_the_group(work, c, blow)):
        raise refusal
    if type(blow) is not Blow and work.rules.blows.is_a_critical(blow) and (trait := traits.against_criticals(c, blow)):
        if isinstance(blow, Coup):
            raise refusal_of(c.name, f"takes no criticals ({trait}), and so no coup de grace", code="immune")
        blow = traits.as_an_ordinary_hit(work, blow, trait)
    landing = work.rules.blows.strike(work, c, blow)
    if landing is None:
        return []
    if type(blow) is Coup and not c.dead:
        work.explain(COUP, "owes a Fortitude save at DC 10 + {}", landing.through)
        if not c.living:
            work.announce(COUP, "if your table spares the unliving this save, settle it with a total that passes")
        c.coups += (10 + landing.through,)
    return landing.shares


def modifier_count(part: Part, rules: RuleSet, options: Options) -> int:
    return part.repeats + 1 if part.repeats and rules.blows.repeats_modifier(options) else 1


def cannot_be_killed(rules: RuleSet, c: Character) -> bool:
    is_regenerating = c.regeneration is not None and REGENERATION_OFF not in c.marks
    return is_regenerating and rules.blows.has_the_shared_regeneration(c)


class Landing:
    """One blow on one character. A rule set calls its steps in order, and ends with `finish`."""

    def __init__(
        self,
        work: Workings,
        c: Character,
        blow: Blow,
        multiplier: int,
        origin: Origin = "blow",
        counted: Mapping[Part, int] | None = None,
    ) -> None:
        """`multiplier` is 0 unless it is a critical. `counted` has the parts that are worth other than their roll."""
        self.multiplier = multiplier
        self.work, self.c, self.blow, self.origin = work, c, blow, origin
        self.before = c.copy()
        self.nonlethal = "nonlethal" in blow.flags
        self.immune = True  # to every part
        self._defences: Defences | None = None
        self._is_protected = c.has_a_protective_effect if c.effects else False
        self.wounded = False  # damage has reached a living character's wounds
        self.tallied = False
        self.rolled = 0
        self.through = 0  # past the defences, and before any is shared
        self.shares: list[Share] = []
        self.mended = 0  # by negative energy, for the undead
        self.regenerating = bool(c.sheet.regeneration or self._is_protected) and cannot_be_killed(work.rules, c)
        self.has_a_floor = True  # one point short of death, while it regenerates
        self.types: list[tuple[str, ...]] = []
        self.amounts: list[int] = []
        for part in blow.parts:
            types = (part.type,) if part.type else blow.types
            amount = counted[part] if counted and part in counted else self._roll(part)
            self.rolled += amount
            if blow.half or "area" in blow.flags:
                amount = self._after_the_save(amount)
            self.types.append(types)
            self.amounts.append(self._past_each_defence(amount, types))

    @property
    def defences(self) -> Defences:
        """Most blows meet none, and do without."""
        if self._defences is None:
            self._defences = Defences(self.work, self.c, self.blow, self.origin == "blow")
        return self._defences

    def _past_each_defence(self, amount: int, types: tuple[str, ...]) -> int:
        work, c = self.work, self.c
        if self.origin == "share":
            return amount if c.living or not self.nonlethal else 0
        sheet = c.sheet
        has_defences = self._is_protected or sheet.immune or sheet.traits
        type_matters = types and (
            sheet.resist or sheet.vulnerable or c.temps or sheet.con is None or "positive" in types
        )
        if not (has_defences or type_matters or self.nonlethal):
            self.immune = False
            return amount
        if "negative" in types and c.has_trait("undead"):
            self.mended += amount
            return 0
        if self.defences.sheet.traits and self.origin == "blow":
            amount, offered = traits.through_its_body(work, c, self.blow, amount, types), amount
            if offered and not amount:
                return 0
        amount = self.defences.against_a_part(amount, types)
        self.immune = self.immune and self.defences.immune
        return amount

    def _roll(self, part: Part) -> int:
        work = self.work
        bonuses = modifier_count(part, work.rules, work.state.options) if part.repeats else 1
        amount = part.total(bonuses)
        if work.explains and (self.origin == "blow" or part.faces):
            work.explain(ROLL, "{} {}: {:roll}", _PART_NAMES[part.kind], amount, (part, bonuses))
        return amount

    def _after_the_save(self, amount: int) -> int:
        work = self.work
        if (evaded := traits.after_the_save(work, self.c, self.blow, amount)) is not None:
            return evaded
        if self.blow.half and amount:
            work.announce(HALF, "half of {} is {}", amount, amount // 2)
            amount //= 2
        return amount

    def reduce(self, halved_by: Rule | None = None, *, ignoring_dr: bool = False) -> None:
        """DR and hardness, and then sharing what is left."""
        sheet = self.c.sheet
        if sheet.dr or sheet.armor or sheet.hardness or self._is_protected:
            if not ignoring_dr:
                self.defences.reduce(self.amounts, self.types, halved_by)
            self.defences.harden(self.amounts, self.types)
        self.through = sum(self.amounts)
        if self.regenerating:
            for amount, types in zip(self.amounts, self.types, strict=True):
                if amount:
                    self.burn(types)
        for effect in self.c.effects:
            if effect.terms.shares and (given := sum(amount - amount // 2 for amount in self.amounts)):
                self.amounts = [amount // 2 for amount in self.amounts]
                with self.work.secretly(effect.terms.secret):
                    self.work.explain(effects.SHARING, "keeps {}, and shares {}", sum(self.amounts), given)
                self.shares.append(Share(effect.terms.shares, self.c.id, given, self.nonlethal))

    def burn(self, types: tuple[str, ...]) -> None:
        """Damage of these types was dealt, which may switch regeneration off."""
        regeneration = self.c.regeneration
        if not (self.regenerating and regeneration):
            return
        if stopping := regeneration.stopping(counting_as(types) if self.defences.knows_types else types):
            self.regenerating = False
            how_long = "" if self.work.is_fighting(self.c) else ", for this blow alone outside a combat"
            self.work.announce(REGENERATION, "{} stops regeneration{}", stopping, how_long)
            self.c.mark(REGENERATION_OFF)

    def spill(self, amount: int) -> None:
        """Off temporary points, then vitality, and the rest as wounds."""
        if self.c.sheet.con is None:
            self.wound(amount, SPILL)
        elif rest := pools.spend_vitality(self.work, self.c, amount, SPILL):
            self.wound(rest, SPILL)

    def wound(self, amount: int, rule: Rule) -> None:
        """Past temporary points and vitality."""
        work, c = self.work, self.c
        if self.regenerating and self.has_a_floor:
            most = max(0, work.rules.conditions.endurance(c) if c.living else c.temp + c.vp - 1)
            if amount > most:
                self.defences.announce_once(REGENERATION, "regeneration stops the blow one point short of death")
                amount = most
        if not c.living:
            pools.spend_vitality(work, c, amount, pools.UNLIVING)
        elif amount:
            pool, self.wounded = work.rules.wounds, True
            left = pool.left(c)
            pool.set_damage(c, pool.damage(c) + amount)
            words = "{} {} - {} = {}" if pool.left(c) == left - amount else "{} {} - {} stops at {}"
            work.explain(rule, words, pool.label, left, amount, pool.left(c))

    def tally(self, tally: Tally, amount: int, rule: Rule) -> None:
        if amount:
            was, self.tallied = tally.damage(self.c), True
            self.work.explain(rule, "{} {} + {} = {}", tally.label, was, amount, was + amount)
            tally.set_damage(self.c, was + amount)

    def scratch(self, amount: int, rule: Rule, why: str) -> None:
        """Off temporary points and vitality alone."""
        if lost := pools.spend_vitality(self.work, self.c, amount, rule):
            self.work.announce(rule, "{}: the other {} is lost", why, lost)

    def take(self) -> None:
        """All of it, in the usual way."""
        if self.nonlethal:
            self.bruise()
        else:
            self.spill(sum(self.amounts))

    def bruise(self) -> None:
        """All of a nonlethal blow."""
        amount = sum(self.amounts)
        if self.before.vp or self.before.temp:
            self.scratch(amount, NONLETHAL, "nonlethal")
        elif amount:
            self.wound(self.multiplier or 1, NONLETHAL)

    def finish(self) -> None:
        work, c, before = self.work, self.c, self.before
        if "poison" in self.blow.flags or "disease" in self.blow.flags:
            self._afflict()
        if work.explains:
            work.harms.append(self._harm())
        if c.vp_damage > before.vp_damage or self.wounded or self.tallied or c.temps != before.temps:
            pools.note_damage(work, c)
            pools.settle(work, c, before, damaged=True)
        if c.marks and not work.is_fighting(c):
            c.unmark(REGENERATION_OFF)
        if self.mended and not c.dead:
            work.announce(traits.UNDEAD, "undead: negative energy heals {}", self.mended)
            pools.heal(work, c, {work.rules.vitality.key: self.mended})
        if self.blow.inflicts and not c.dead:
            self._inflict()

    def _harm(self) -> Harmed:
        work, c, before = self.work, self.c, self.before
        lost = before.temp - c.temp + sum(each.damage(c) - each.damage(before) for each in work.rules.healable)
        is_a_blow = self.origin == "blow"
        by = (self.blow.by or doubts.doer(work.state, work.recorded)) if is_a_blow else ""
        return Harmed(c.id, by, self.rolled, max(lost, sum(self.amounts)), lost, is_a_blow, self.multiplier > 0)

    def _inflict(self) -> None:
        work, c, gets_in = self.work, self.c, self.wounded or "touch" in self.blow.flags
        for terms in self.blow.inflicts:
            with work.secretly(terms.secret):
                if why := effects.immunity(work, c, terms):
                    work.announce(DEFENCES if c.living else pools.UNLIVING, "{}", why)
                elif terms.kind and not gets_in:
                    work.announce(AFFLICTION, "no wound, so {} does not take hold", terms.name)
                else:
                    effects.give(work, c, terms, self.blow.seed)

    def _afflict(self) -> None:
        work, c, flags = self.work, self.c, self.blow.flags
        for flag, condition in _AFFLICTIONS:
            if flag not in flags:
                continue
            if not c.living or flag in (c.defences.immune or ()):
                self.defences.announce_once(DEFENCES if c.living else pools.UNLIVING, "immune to {}", flag)
            elif self.wounded or "touch" in flags:
                work.explain(AFFLICTION, "the {} takes hold", flag)
                c.conditions = (*(each for each in c.conditions if each.name != condition), Condition(condition))
            else:
                work.announce(AFFLICTION, "no wound, so the {} does not take hold", flag)
