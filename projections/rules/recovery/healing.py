"""The sources of magical healing."""

from msgspec import Struct
from msgspec.structs import replace

from projections.character import Character
from projections.refusal import is_dead, refusal_of
from projections.rules.core import abilities, pools, uses
from projections.rules.core.declarations import Dice
from projections.rules.damage import traits
from projections.rules.damage.blows import Landing
from projections.rules.effects import conditions, effects
from projections.rules.recovery import revival
from projections.stored.events import Blow, Healed, Part, Roll
from projections.stored.sheet import ABILITIES
from projections.stored.terms import Quantity
from projections.workings import CORE, Rule, Workings

SOURCE = Rule(
    "heal.source", CORE, "Cure spells, potions, heal, breath of life, lay on hands and channel have their usual dice."
)
CLEANSING = Rule(
    "heal.cleansing", CORE,
    "The heal spell also ends ability damage, poisons, diseases, and a given blinded, confused, dazed, dazzled, "
    "deafened, exhausted, fatigued, nauseated, sickened and stunned. It leaves an undead at least 1 VP.",
)  # fmt: skip
RULES = (SOURCE, CLEANSING)

_ENDED_BY_HEAL = (
    *("blinded", "confused", "dazed", "dazzled", "deafened", "exhausted", "fatigued", "nauseated", "sickened"),
    *("stunned", "poisoned", "diseased"),
)


class Source(Struct, frozen=True):
    spell_level: int
    caster_level: int  # by default
    d8s: int = 0
    per_level: int = 1
    most_bonus: int = 0
    d6_offset: int | None = None  # it has (caster level + this) / 2 d6
    bottled: bool = False  # its caster level is not that of whoever gives it

    def dice(self, caster_level: int) -> Dice:
        if self.d6_offset is not None:
            count = (caster_level + self.d6_offset) // 2
            return Dice(f"{count}d6", ((count, 6),), 0)
        bonus = min(caster_level * self.per_level, self.most_bonus)
        return Dice(f"{self.d8s}d8+{bonus}", ((self.d8s, 8),), bonus) if self.d8s else Dice("", (), bonus)

    def amount(self, caster_level: int) -> Quantity:
        dice = self.dice(caster_level)
        return Quantity(dice.text, dice.bonus, tuple(sides for count, sides in dice.terms for _ in range(count)))


_CURES = list(enumerate(("light", "moderate", "serious", "critical"), 1))
SOURCES = {
    "potion": Source(1, 1, d8s=1, most_bonus=5, bottled=True),
    **{f"cure-{name}": Source(n, 2 * n - 1, d8s=n, most_bonus=5 * n) for n, name in _CURES},
    **{f"mass-cure-{name}": Source(n + 4, 2 * n + 7, d8s=n, most_bonus=5 * n + 20) for n, name in _CURES},
    "heal": Source(6, 11, per_level=10, most_bonus=150),
    "breath-of-life": Source(5, 9, d8s=5, most_bonus=25),
    "lay-on-hands": Source(1, 2, d6_offset=0),
    "channel": Source(1, 1, d6_offset=1),
}


def bonus_of(spell: Healed) -> int:
    """What its source adds to the dice, which a typed total has in it."""
    if source := SOURCES.get(spell.source):
        return source.dice(spell.caster_level).bonus
    # Dice are stored with their bonus last.
    last_term = spell.source.rpartition("+")[2]
    return int(last_term) if last_term.isdecimal() else 0


def heal(work: Workings, c: Character, spell: Healed) -> None:
    land(work, c, spell)
    last = work.done[-1] if work.done else None
    is_paid_for = isinstance(last, Healed) and last.nth == spell.nth
    if not is_paid_for:
        _pay(work, c, spell)


def land(work: Workings, c: Character, spell: Healed) -> None:
    if c.dead and spell.source != "breath-of-life":
        raise is_dead(c.name)
    if c.dead:
        revival.require_within_a_breath(work, c)
    if spell.source in SOURCES and c.has_trait("construct"):
        hint = "Dice as the source still mend it."
        raise refusal_of(c.name, f"is a construct, which {spell.source} does not heal", hint, code="unliving")
    if spell.source in SOURCES and c.has_trait("undead"):
        _burn_the_undead(work, c, spell)
    else:
        _restore(work, c, spell)


def _thrown(work: Workings, spell: Healed) -> Roll:
    return work.dice.roll(f"{spell.seed}:healing:{spell.nth}", SOURCES[spell.source].amount(spell.caster_level))


def _burn_the_undead(work: Workings, c: Character, spell: Healed) -> None:
    if spell.grouped:
        hint = "To harm them with it, name them."
        raise refusal_of(c.name, f"is undead, and is not healed by {spell.source}", hint, code="unliving")
    if spell.roll is None and not spell.seed:
        raise refusal_of(c.name, "is undead, and no damage was rolled for them", code="unliving")
    roll = spell.roll or _thrown(work, spell)
    work.announce(traits.UNDEAD, "undead: {} deals {} positive damage", spell.source, roll.total())
    blow = Blow((Part(roll.dice, roll.bonus, roll.sides, roll.faces),), ("positive",))
    landing, all_but_one = Landing(work, c, blow, 0, origin="tick"), c.temp + c.vp - 1
    if _is_the_heal_spell(work, spell) and landing.amounts[0] > all_but_one:
        work.announce(CLEANSING, "heal leaves it its last point")
        landing.amounts[0] = all_but_one
    work.rules.blows.land(work, c, landing)


def _is_the_heal_spell(work: Workings, spell: Healed) -> bool:
    return spell.source == "heal" and work.follows("heal-ends-afflictions")


def _cleanse(work: Workings, c: Character) -> None:
    for ability in ABILITIES:
        if points := c.damage_to(ability):
            work.explain(CLEANSING, "heal ends the {} damage", ability.title())
            abilities.change(work, c, ability, -points)
    for effect in c.effects:
        is_such_a_condition = not set(_ENDED_BY_HEAL).isdisjoint((effect.name, *effect.terms.conditions))
        if effect.terms.kind in ("poison", "disease") or is_such_a_condition:
            effects.end(work, c, effect, CLEANSING, "is healed")
    for name in _ENDED_BY_HEAL:
        if condition := conditions.find(c, name):
            with work.secretly(condition.secret):
                work.explain(CLEANSING, "heal ends {}", name)
            c.conditions = tuple(each for each in c.conditions if each is not condition)


def _restore(work: Workings, c: Character, spell: Healed) -> None:
    before = c.copy()
    if spell.roll is None and spell.seed and work.rules.healing.rolls_healing(spell):
        spell = replace(spell, roll=_thrown(work, spell))
    if _is_the_heal_spell(work, spell):
        _cleanse(work, c)
    if not (work.rules.is_hurt(c) or spell.nth or c != before):
        work.announce(pools.DAMAGE, "was already at full")
    if spell.roll and work.explains:
        working = (spell.roll, 1) if spell.dice or not spell.source else None
        words = "{} {}: {:roll}" if working else "{} {}: 10 for each caster level, at most 150"
        with work.secretly(work.is_an_npc(spell.by)):
            work.explain(SOURCE, words, spell.source or "healing", spell.roll.total(), working)
    if spell.source or "mercy" in spell.flags:
        # The steps give the caster's level.
        with work.secretly(work.is_an_npc(spell.by)):
            if c.dead:
                revival.breathe_life(work, c, spell)
            else:
                work.rules.healing.heal(work, c, spell)
            for feature in work.rules.features_with["healed"]:
                feature.healed(work, c, spell)
    elif spell.roll:
        pools.heal(work, c, work.rules.healing.heal_by_a_number(c, spell.roll.total()))
    if c.effects:
        effects.end_bleeds(work, c)


def _pay(work: Workings, c: Character, spell: Healed) -> None:
    """All the targets of one healing take one use between them. Nothing may refuse it after this."""
    if spell.by == c.id or (spell.spend and not spell.by):
        _spend(work, c, spell)
    elif (caster := work.state.find(spell.by)) and (spell.spend or uses.find(caster, spell.source)):
        caster, work.who = caster.copy(), caster.id
        _spend(work, caster, spell)
        work.keep(caster)


def _spend(work: Workings, payer: Character, spell: Healed) -> None:
    if spell.spend or uses.find(payer, spell.source):
        uses.spend(work, payer, spell.spend or spell.source)
