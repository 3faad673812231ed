"""What a character's defences stop of one blow: immunity, wards and resistance, then DR and hardness."""

from projections.character import Character
from projections.lasting import Effect
from projections.rules.core import pools
from projections.rules.core.rule_set import plays_3_5
from projections.rules.damage import damage_types, traits
from projections.rules.effects import effects
from projections.stored.events import Blow
from projections.stored.sheet import ENERGY, PHYSICAL, Reduction
from projections.workings import CORE, RULING, Rule, Workings

DEFENCES = Rule(
    "blow.energy", CORE,
    "Energy ignores DR. Immunity makes a part 0; else vulnerability adds half, then resistance is subtracted, once a "
    "blow. One who is immune to all three kinds of weapon is immune to a weapon of no stated kind.",
)  # fmt: skip
DR = Rule("blow.dr", CORE, "The other parts together meet the best DR that the blow does not bypass, once.")
ARMOR = Rule("blow.armor", RULING, "Armor, where a table plays it as DR, adds to that DR.")
HARDNESS = Rule(
    "blow.hardness", CORE, "Hardness comes off all the parts together, after DR. Adamantine ignores hardness below 20."
)
RULES = (DEFENCES, DR, ARMOR, HARDNESS)

Types = tuple[str, ...]
_ENERGY = frozenset(ENERGY)


class Defences:
    def __init__(self, work: Workings, c: Character, blow: Blow, is_a_blow: bool) -> None:
        self.work, self.c, self.blow, self.sheet = work, c, blow, c.defences if c.effects else c.sheet
        self.is_a_blow = is_a_blow  # and not a tick
        # Ticks are no older than the rules for types.
        self.knows_types = not is_a_blow or work.follows("damage-types")
        self.immune = True  # to every part
        self._announced: set[tuple[object, ...]] = set()
        self._resisted: dict[str, int] = {}

    def announce_once(self, rule: Rule, words: str, *values: object) -> None:
        """For what holds of the whole blow, and would else be said of each part."""
        if (words, *values) not in self._announced:
            self._announced.add((words, *values))
            self.work.announce(rule, words, *values)

    def against_a_part(self, amount: int, given: Types) -> int:
        c, sheet = self.c, self.sheet
        types = (*given, *sorted(damage_types.counting_as(given) - set(given))) if self.knows_types else given
        if (types or sheet.immune or self.blow.flags) and self._is_immune(types):
            return 0
        self.immune = False
        if not types:
            return amount
        if weak := [kind for kind in sheet.vulnerable or () if kind in types]:
            self.work.announce(DEFENCES, "vulnerable to {}: {} becomes {}", weak[0], amount, amount + amount // 2)
            amount += amount // 2
        for effect in c.effects:
            if effect.terms.ward in types:
                amount -= self._absorb(effect, amount)
        amount -= self._resist(amount, types)
        for kind in types if c.temps else ():
            amount = pools.spend_temp(self.work, c, amount, only=kind)
        return amount

    def _is_immune(self, types: Types) -> bool:
        if "nonlethal" in self.blow.flags and not self.c.living:
            self.announce_once(pools.UNLIVING, "ignores nonlethal damage")
        elif self.sheet.immune and (kind := self._listed_immunity(self.sheet.immune, types)):
            self.announce_once(DEFENCES, "immune to {}", kind)
        elif types and (found := self._immunity_by_nature(types)):
            self.announce_once(*found)
        else:
            return False
        return True

    def _listed_immunity(self, immune: Types, types: Types) -> str | None:
        is_a_weapon = self.knows_types and self.is_a_blow and damage_types.meets_dr(types)
        if is_a_weapon and set(PHYSICAL).isdisjoint(types) and set(PHYSICAL) <= set(immune):
            return "weapon damage"
        # A morningstar still hurts what is immune to only one of its two kinds of damage.
        every_edge = all(kind in immune for kind in types if kind in PHYSICAL)
        return next((kind for kind in types if kind in immune and (every_edge or kind not in PHYSICAL)), None)

    def _immunity_by_nature(self, types: Types) -> tuple[Rule, str] | None:
        c = self.c
        if c.has_trait("construct") and ("positive" in types or "negative" in types):
            return traits.CONSTRUCT, "construct: positive and negative energy do nothing"
        if self.knows_types and c.living and "positive" in types:
            return traits.UNDEAD, "positive energy does not harm the living"
        if self.knows_types and not c.living and ("bleed" in types or "poison" in types):
            return damage_types.PAST_DR, "the unliving take no bleed or poison damage"
        return None

    def _resist(self, amount: int, types: Types) -> int:
        resisted = [(most, kind) for kind, most in self.sheet.resist or () if kind in types]
        if not resisted:
            return 0
        most, kind = max(resisted)
        used = self._resisted.get(kind, 0) if self.knows_types else 0
        stopped = min(max(0, most - used), amount)
        self._resisted[kind] = used + stopped
        if stopped or not used:
            self.work.announce(DEFENCES, "resist {} {} stops {}{}", kind, most, stopped, " more" if used else "")
        return stopped

    def _absorb(self, effect: Effect, amount: int) -> int:
        left = effect.left or 0
        absorbed = min(amount, left)
        if absorbed:
            with self.work.secretly(effect.terms.secret):
                words = "{} absorbs {}, and has {} left"
                self.work.announce(effects.EFFECT, words, effect.name, absorbed, left - absorbed)
            effects.update(self.c, effect, left=left - absorbed)
        return absorbed

    def reduce(self, amounts: list[int], types: list[Types], halved_by: Rule | None) -> None:
        """DR, which comes off `amounts` from the main part on."""
        every_type = {kind for each in types for kind in each}
        meets_dr = damage_types.meets_dr if self.knows_types else _ENERGY.isdisjoint
        met = [at for at, each in enumerate(types) if meets_dr(each)]
        if total := sum(amounts[at] for at in met):
            _take_off(amounts, met, self._reduction(total, every_type, halved_by))

    def harden(self, amounts: list[int], types: list[Types]) -> None:
        if (hardness := self.c.sheet.hardness) and sum(amounts):
            every_type = {kind for each in types for kind in each}
            _take_off(amounts, list(range(len(amounts))), self._hardness(hardness, sum(amounts), every_type))

    def _hardness(self, hardness: int, damage: int, types: set[str]) -> int:
        if "adamantine" in types and hardness < 20:
            self.work.explain(HARDNESS, "adamantine ignores hardness {}", hardness)
            return 0
        self.work.announce(HARDNESS, "hardness {} stops {} of {}", hardness, min(hardness, damage), damage)
        return hardness

    def _reduction(self, damage: int, types: set[str], halved_by: Rule | None) -> int:
        work, armor = self.work, self.c.sheet.armor or 0
        best, amount, effect = self._best_reduction(types, halved_by is not None)
        stops, halved = amount + armor, ""
        if halved_by and stops:
            halved = f", halved to {stops // 2},"
            work.explain(halved_by, "DR {} is halved to {}", stops, stops // 2)
            stops //= 2
        stops = min(stops, damage)
        with work.secretly(bool(effect and effect.terms.secret)):
            if armor and best:
                work.announce(ARMOR, "DR {} and armor {}{} stop {} of {}", best, armor, halved, stops, damage)
            elif armor:
                work.announce(ARMOR, "armor {}{} stops {} of {}", armor, halved, stops, damage)
            elif best:
                work.announce(DR, "DR {}{} stops {} of {}", best, halved, stops, damage)
        if effect and not effect.terms.ward:
            self._absorb(effect, min(stops, amount // 2 if halved_by else amount))
        return stops

    def _best_reduction(self, given: set[str], is_halved: bool) -> tuple[Reduction | None, int, Effect | None]:
        """The DR that stops most, how much that is, and the effect that gives it. The sheet's own wins a tie."""
        c, types = self.c, given
        if self.knows_types:
            types = damage_types.against_dr(given, as_in_3_5=plays_3_5(self.work))
        offered: list[tuple[Reduction, Effect | None]] = [(reduction, None) for reduction in c.sheet.dr or ()]
        offered += [(dr, each) for each in c.effects if each.terms.defences for dr in each.terms.defences.dr or ()]
        best: tuple[Reduction | None, int, Effect | None] = (None, 0, None)
        for reduction, effect in offered:
            amount = reduction.amount
            if effect and effect.left is not None and not effect.terms.ward:
                amount = min(amount, 2 * effect.left if is_halved else effect.left)
            if reduction.is_bypassed_by(types):
                rule = DR if reduction.is_bypassed_by(given) else damage_types.COUNTS_AS
                with self.work.secretly(bool(effect and effect.terms.secret)):
                    self.work.explain(rule, "DR {} is bypassed", reduction)
            elif best[0] is None or amount > best[1]:
                best = (reduction, amount, effect)
        return best


def _take_off(amounts: list[int], positions: list[int], stops: int) -> None:
    for at in positions:
        stopped = min(stops, amounts[at])
        amounts[at] -= stopped
        stops -= stopped
