"""A blow, in order: the roll, halving, energy defences, DR, and the pools."""

from typing import Literal

from projections.character import REGENERATION_OFF, Character
from projections.events import Attacked, Blow, Critical, Part
from projections.lasting import Condition, Effect
from projections.rules import effects, pools
from projections.rules.judges import judges
from projections.rules.protocol import Options, RuleSet, Workings
from projections.sheet import ENERGY, PHYSICAL, Reduction
from projections.workings import ARTICLE, CORE, RULING, Rule

ROLL = Rule("blow.roll", CORE, "A typed number is the final roll. A rolled part counts as at least 1.")
HALF = Rule("blow.half", CORE, "A target who saves for half halves each part.")
DEFENCES = Rule(
    "blow.energy", CORE,
    "Energy ignores DR. Immunity makes a part 0; else vulnerability adds half, then resistance is subtracted.",
)  # fmt: skip
DR = Rule("blow.dr", CORE, "The other parts together meet the best DR that the blow does not bypass, once.")
ARMOR = Rule("blow.armor", RULING, "Armor, where a table plays it as DR, adds to that DR.")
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
RULES = (ROLL, HALF, DEFENCES, DR, ARMOR, SPILL, NONLETHAL, AFFLICTION, REGENERATION)

Origin = Literal["blow", "tick", "share"]
_ENERGY = frozenset(ENERGY)
_PART_NAMES = {"": "damage", "repeat": "further rolls", "sneak": "sneak attack", "extra": "extra"}
_AFFLICTIONS = (("poison", "poisoned"), ("disease", "diseased"))


@judges(Blow, Critical, Attacked)
def strike(work: Workings, c: Character, blow: Blow) -> None:
    work.rules.strike(work, c, blow)


def modifier_count(part: Part, rules: RuleSet, options: Options) -> int:
    return part.repeats + 1 if part.repeats and rules.repeats_modifier(options) else 1


class Landing:
    """One blow on one character. A rule set calls its steps in order, and ends with `finish`."""

    def __init__(self, work: Workings, c: Character, blow: Blow, multiplier: int, origin: Origin = "blow") -> None:
        """`multiplier` is 0 unless it is a critical."""
        self.multiplier, work.critical = multiplier, work.critical or multiplier > 0
        self.work, self.c, self.blow, self.origin = work, c, blow, origin
        self.before = c.copy()
        self._announced: set[tuple[object, ...]] = set()
        self.nonlethal = "nonlethal" in blow.flags
        self.immune = True  # to every part
        self.regenerating = c.sheet.regeneration is not None and REGENERATION_OFF not in c.marks
        self.types = [(part.type,) if part.type else blow.types for part in blow.parts]
        self.amounts = [
            self._defend(self._roll(part), types) for part, types in zip(blow.parts, self.types, strict=True)
        ]

    def _announce_once(self, rule: Rule, words: str, *values: object) -> None:
        """For what holds of the whole blow, and would else be said of each part."""
        if (words, *values) not in self._announced:
            self._announced.add((words, *values))
            self.work.announce(rule, words, *values)

    def _roll(self, part: Part) -> int:
        bonuses = modifier_count(part, self.work.rules, self.work.state.options)
        amount = part.total(bonuses)
        if self.origin == "blow":
            self.work.explain(ROLL, "{} {}: {:roll}", _PART_NAMES[part.kind], amount, (part, bonuses))
        elif part.faces:
            self.work.explain(ROLL, "damage {}: {:roll}", amount, (part, bonuses))
        if self.blow.half:
            self.work.announce(HALF, "half of {} is {}", amount, amount // 2)
            amount //= 2
        return amount

    def _defend(self, amount: int, types: tuple[str, ...]) -> int:
        work, c, sheet = self.work, self.c, self.c.defences
        if self.nonlethal and not c.living:
            self._announce_once(pools.UNLIVING, "ignores nonlethal damage")
            return 0
        if sheet.immune and (kind := _immunity(sheet.immune, types)):
            self._announce_once(DEFENCES, "immune to {}", kind)
            return 0
        self.immune = False
        if not types:
            return amount
        if weak := [kind for kind in sheet.vulnerable or () if kind in types]:
            work.announce(DEFENCES, "vulnerable to {}: {} becomes {}", weak[0], amount, amount + amount // 2)
            amount += amount // 2
        for effect in c.effects:
            if effect.terms.ward in types and effect.left:
                amount -= self._absorb(effect, amount)
        if resisted := [(most, kind) for kind, most in sheet.resist or () if kind in types]:
            most, kind = max(resisted)
            work.announce(DEFENCES, "resist {} {} stops {}", kind, most, min(most, amount))
            amount = max(0, amount - most)
        for kind in types if c.temps else ():
            amount = pools.spend_temp(work, c, amount, only=kind)
        return amount

    def _absorb(self, effect: Effect, amount: int) -> int:
        left = effect.left or 0
        absorbed = min(amount, left)
        if absorbed:
            with self.work.secretly(effect.terms.secret):
                self.work.announce(
                    effects.EFFECT, "{} absorbs {}, and has {} left", effect.name, absorbed, left - absorbed
                )
            effects.update(self.c, effect, left=left - absorbed)
        return absorbed

    def reduce(self, halved_by: Rule | None = None) -> None:
        """DR, which meets the main part first."""
        sheet = self.c.sheet
        if sheet.dr or sheet.armor or self.c.effects:
            met = [index for index, types in enumerate(self.types) if _ENERGY.isdisjoint(types)]
            if total := sum(self.amounts[index] for index in met):
                stops = self._reduction(total, halved_by)
                for index in met:
                    stopped = min(stops, self.amounts[index])
                    self.amounts[index] -= stopped
                    stops -= stopped
        if sheet.regeneration:
            for amount, types in zip(self.amounts, self.types, strict=True):
                if amount:
                    self.burn(types)
        for effect in self.c.effects:
            if effect.terms.shares and (given := sum(amount - amount // 2 for amount in self.amounts)):
                self.amounts = [amount // 2 for amount in self.amounts]
                self.work.explain(effects.SHARING, "keeps {}, and shares {}", sum(self.amounts), given)
                self.work.shares += ((effect.terms.shares, self.c.name, given, self.nonlethal),)

    def _best_reduction(self, is_halved: bool) -> tuple[Reduction | None, int, Effect | None]:
        """The DR that stops most, how much that is, and the effect that gives it. The sheet's own wins a tie."""
        c, types = self.c, {kind for types in self.types for kind in types}
        offered: list[tuple[Reduction, Effect | None]] = [(reduction, None) for reduction in c.sheet.dr or ()]
        offered += [(dr, each) for each in c.effects if each.terms.defences for dr in each.terms.defences.dr or ()]
        best: tuple[Reduction | None, int, Effect | None] = (None, 0, None)
        for reduction, effect in offered:
            amount = reduction.amount
            if effect and effect.left is not None and not effect.terms.ward:
                amount = min(amount, 2 * effect.left if is_halved else effect.left)
            if any(types.issuperset(group) for group in reduction.bypass):
                with self.work.secretly(bool(effect and effect.terms.secret)):
                    self.work.explain(DR, "DR {} is bypassed", reduction)
            elif best[0] is None or amount > best[1]:
                best = (reduction, amount, effect)
        return best

    def _reduction(self, damage: int, halved_by: Rule | None) -> int:
        work, sheet = self.work, self.c.sheet
        best, amount, effect = self._best_reduction(halved_by is not None)
        stops = amount + (sheet.armor or 0)
        halved = ""
        if halved_by and stops:
            halved = f", halved to {stops // 2},"
            work.explain(halved_by, "DR {} is halved to {}", stops, stops // 2)
            stops //= 2
        stops = min(stops, damage)
        if sheet.armor and best:
            work.announce(ARMOR, "DR {} and armor {}{} stop {} of {}", best, sheet.armor, halved, stops, damage)
        elif sheet.armor:
            work.announce(ARMOR, "armor {}{} stops {} of {}", sheet.armor, halved, stops, damage)
        elif best:
            work.announce(DR, "DR {}{} stops {} of {}", best, halved, stops, damage)
        if effect and effect.left is not None and not effect.terms.ward:
            self._absorb(effect, min(stops, amount // 2 if halved_by else amount))
        return stops

    def burn(self, types: tuple[str, ...]) -> None:
        """Damage of these types was dealt, which may switch regeneration off."""
        regeneration = self.c.sheet.regeneration
        if self.regenerating and regeneration and (listed := [k for k in types if k in regeneration.stopped_by]):
            self.regenerating = False
            self.work.announce(REGENERATION, "{} stops regeneration", listed[0])
            if self.work.is_fighting(self.c):
                self.c.mark(REGENERATION_OFF)

    def spill(self, amount: int) -> None:
        """Off temporary points, then vitality, and the rest as wounds."""
        if not self.c.living:
            self.wound(amount, SPILL)
        elif rest := pools.spend_vitality(self.work, self.c, amount, SPILL):
            self.wound(rest, SPILL)

    def wound(self, amount: int, rule: Rule) -> None:
        """Past temporary points and vitality."""
        work, c = self.work, self.c
        if self.regenerating:
            most = max(0, work.rules.endurance(c) if c.living else c.temp + c.vp - 1)
            if amount > most:
                self._announce_once(REGENERATION, "regeneration stops the blow one point short of death")
                amount = most
        if not c.living:
            pools.spend_vitality(work, c, amount, pools.UNLIVING)
        elif amount:
            pool = work.rules.wounds
            work.explain(rule, "{} {} - {} = {}", pool.label, pool.left(c), amount, pool.left(c) - amount)
            pool.set_damage(c, pool.damage(c) + amount)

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
            if lost := pools.spend_vitality(self.work, self.c, amount, NONLETHAL):
                self.work.announce(NONLETHAL, "nonlethal: the other {} is lost", lost)
        elif amount:
            self.wound(self.multiplier or 1, NONLETHAL)

    @property
    def wounded(self) -> bool:
        return self.work.rules.wounds_taken(self.c) > self.work.rules.wounds_taken(self.before)

    def finish(self) -> None:
        work, c, before = self.work, self.c, self.before
        if self.blow.flags:
            self._afflict()
        if c.vp_damage > before.vp_damage or self.wounded or c.temps != before.temps:
            pools.note_damage(work, c)
            pools.settle(work, c, before, damaged=True)
        if self.blow.inflicts and not c.dead:
            self._inflict()

    def _inflict(self) -> None:
        work, c, gets_in = self.work, self.c, self.wounded or "touch" in self.blow.flags
        for terms in self.blow.inflicts:
            with work.secretly(terms.secret):
                if why := effects.immunity(c, terms):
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
                self._announce_once(DEFENCES if c.living else pools.UNLIVING, "immune to {}", flag)
            elif self.wounded or "touch" in flags:
                work.explain(AFFLICTION, "the {} takes hold", flag)
                c.conditions = (*(each for each in c.conditions if each.name != condition), Condition(condition))
            else:
                work.announce(AFFLICTION, "no wound, so the {} does not take hold", flag)


def _immunity(immune: tuple[str, ...], types: tuple[str, ...]) -> str | None:
    """A morningstar still hurts what is immune to only one of its two kinds of damage."""
    every_edge = all(kind in immune for kind in types if kind in PHYSICAL)
    return next((kind for kind in types if kind in immune and (every_edge or kind not in PHYSICAL)), None)
