"""Rolls what an action brings to a target: its blow, damage to abilities, effects and healing."""

from functools import lru_cache
from itertools import groupby

from msgspec.structs import replace

from projections.character import Character
from projections.dice import seed_from
from projections.lasting import Load
from projections.rules.core import modifiers
from projections.rules.core.declarations import Dice, Throw
from projections.rules.damage.blows import ATTACKED_FOR, SURE
from projections.rules.damage.criticals import as_critical
from projections.rules.damage.damage_types import meets_dr
from projections.rules.effects.known_effects import Giving, built_in
from projections.rules.recovery.healing import SOURCES
from projections.stored.actions import Action, Gift
from projections.stored.events import Blow, Healed, Part, Roll
from projections.stored.sheet import ABILITIES
from projections.stored.terms import Quantity, Terms
from projections.words import listed
from projections.workings import RULING, Rule, Workings

DAMAGE = Rule(
    "action.damage", RULING,
    "An action's plain number is as dice that always fall so, and a critical multiplies it. An amount from the table "
    "is final. Damage to an ability is rolled once even on a critical, and by itself takes no WP.",
)  # fmt: skip


def rolled(work: Workings, doer: Character, action: Action, key: str, amount: int | None, multiplier: int = 0) -> Load:
    """`amount` is the main part as the table rolled it. `multiplier` is 0 unless it is a critical."""
    seed = seed_from(f"{key}:effects") if action.gives or action.heals else 0
    saps = []
    for at, harm in enumerate((action.damage, *action.extras)):
        if harm and harm.type in ABILITIES:
            is_typed = at == 0 and amount is not None
            saps.append(
                (harm.type, Roll(bonus=amount or 0) if is_typed else work.dice.roll(f"{key}:ability:{at}", harm.amount))
            )
    blow = _blow(work, doer, action, key, amount, multiplier) if action.takes_points else None
    return Load(
        action.title,
        doer.id,
        seed,
        blow,
        multiplier,
        tuple(saps),
        _gifts(doer, action) if action.gives else (),
        action.drain * (2 if multiplier else 1),
        action.drain_dc,
        _healing(work, doer, action, key, amount, seed) if action.heals else None,
    )


def in_words(load: Load) -> str:
    """What was rolled, such as "deals 12 and 2 Str". Empty if nothing was."""
    if load.healing and load.healing.roll:
        return f"heals for {load.healing.roll.total()}"
    dealt = [str(sum(part.total() for part in load.blow.parts))] if load.blow else []
    dealt += [f"{roll.total()} {ability.title()}" for ability, roll in load.saps]
    return f"deals {listed(dealt)}" if dealt else ""


def _gifts(doer: Character, action: Action) -> tuple[Terms, ...]:
    return tuple(_terms(gift, doer, action.caster_level or doer.caster_level) for gift in action.gives)


def _terms(gift: Gift, doer: Character, level: int) -> Terms:
    if gift.defined:
        return replace(gift.defined, by=doer.id, caster_level=level)
    return built_in(Giving(gift.name, level, doer.id, gift.energy, gift.harm))


@lru_cache(maxsize=256)
def _dice(amount: Quantity, bonus: int = 0) -> Dice:
    """A plain number becomes one die with no name, which always shows its highest face."""
    if not amount.sides:
        return Dice("", ((1, amount.bonus),), bonus)
    terms = tuple((len(list(same)), sides) for sides, same in groupby(amount.sides))
    return Dice(amount.dice, terms, amount.bonus + bonus)


def _main_part(work: Workings, doer: Character, action: Action, amount: int | None) -> Dice:
    if action.damage is None or action.damage.type:
        return Dice("", (), 0)
    if amount is not None:
        return Dice("", (), amount)
    if not (action.attack and meets_dr(action.types)):
        return _dice(action.damage.amount)
    moved_by = modifiers.on_damage(doer, modifiers.on(work.rules, doer), ranged=action.ranged)
    if not moved_by:
        return _dice(action.damage.amount)
    work.who = doer.id
    modifiers.explain(work, "damage", moved_by)
    return _dice(action.damage.amount, modifiers.total(moved_by))


def _blow(work: Workings, doer: Character, action: Action, key: str, amount: int | None, multiplier: int) -> Blow:
    flags = (*action.flags, ATTACKED_FOR if action.attack else SURE)
    blow = Blow(types=action.types, flags=flags, by=doer.id, to="wp" if action.at_wounds else "")
    typed = [Throw(_main_part(work, doer, action, amount))]
    for extra in action.extras:
        if extra.type not in ABILITIES:
            typed.append(Throw(_dice(extra.amount), "extra", extra.type))
    throws = work.rules.blows.throws_of_an_action(work.state.options, as_critical(blow, multiplier), typed, doer.level)
    parts = []
    thrown: dict[str, int] = {}
    for throw in throws:
        # Each kind of part has its own dice, so that a correction which adds one leaves the others as they fell.
        number = thrown[throw.kind] = thrown.get(throw.kind, -1) + 1
        sides = throw.dice.sides * throw.times
        faces = work.dice.faces(f"{key}:{throw.kind or 'damage'}:{number}", sides) if throw.dice.text else sides
        repeats = throw.times - 1 if sides else 0
        parts.append(Part(throw.dice.text, throw.dice.bonus, sides, tuple(faces), throw.kind, throw.type, repeats))
    return replace(blow, parts=tuple(parts))


def healing_of(doer: Character, action: Action) -> tuple[Healed, Quantity]:
    """Before it is rolled, and with its dice."""
    source = SOURCES.get(action.heal)
    level = action.caster_level or (source.caster_level if source and source.bottled else doer.caster_level)
    amount = source.amount(level) if source else action.heal_dice or Quantity()
    spell = Healed(
        action.heal or amount.dice,
        level,
        source.spell_level if source else 1,
        len(amount.sides),
        by=doer.id,
        flags=action.flags,
        augment=action.augment,
        to="wp" if action.at_wounds else "",
    )
    return spell, amount


def _healing(work: Workings, doer: Character, action: Action, key: str, amount: int | None, seed: int) -> Healed:
    spell, dice = healing_of(doer, action)
    if spell.source and not work.rules.healing.rolls_healing(spell):
        return replace(spell, seed=seed)
    return replace(spell, roll=work.dice.roll(f"{key}:healing", dice) if amount is None else Roll(bonus=amount))
