"""A whole sheet: the numbers as they stand, what moves them, and the actions."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from projections.character import Character
from projections.rules.core import armor, modifiers
from projections.rulesets import RULE_SETS
from projections.state import State
from projections.stored.actions import Action
from projections.stored.sheet import ABILITIES
from projections.stored.terms import SAVE_NAMES
from projections.views import status
from projections.views.actions import in_words
from projections.views.status import CharacterStatus

_FOR_ALL = ("bless", "haste")


class ArmorClass(Struct, frozen=True):
    normal: int
    touch: int
    flat_footed: int


class ActionStatus(Struct, frozen=True):
    """Its values are as it was given."""

    title: str
    attack: list[int]
    count: int
    ranged: bool
    touch: bool
    damage: str | None  # without its type
    threat: int
    multiplier: int
    save: str | None
    gives: list[str]
    routine: list[str]
    not_played: list[str]
    types: list[str]
    text: str  # all of it, as a stat block would put it
    ready_in_round: int | None  # while it recharges
    heals: str | None = None  # its source, or its dice
    spends: str = ""  # a counter
    harms: bool = False
    is_a_burst: bool = False  # it is meant for several targets at once


class CharacterSheet(Struct, frozen=True):
    name: str
    cr: str | None
    caster_level: int
    ac: ArmorClass | None  # as it stands, before whatever depends on the attack
    saves: dict[str, int]
    actions: list[ActionStatus]
    moved_by: dict[str, list[str]]  # for each number that is moved, by how much and why
    status: CharacterStatus
    printed: str = ""  # their stat block, if they came from one


class Sheets(Struct, frozen=True):
    characters: list[CharacterSheet]
    pools: dict[str, str]


def sheets(state: State, characters: list[Character], printed: Callable[[Character], str] = lambda _: "") -> Sheets:
    found = [replace(_sheet(state, c), printed=printed(c)) for c in characters]
    return Sheets(found, dict(RULE_SETS[state.rules].labels))


def _sheet(state: State, c: Character) -> CharacterSheet:
    causes = modifiers.on(RULE_SETS[state.rules], c)
    normal, touch = armor.normal_and_touch(c, causes)
    on_saves = {save: modifiers.on_a_check(c, causes, save) for save in SAVE_NAMES}
    moved_by = {
        "AC": normal.moved_by if c.sheet.ac is not None else [],
        "given DCs": normal.moved_by if (c.sheet.threat_dc, c.sheet.hit_dc) != (None, None) else [],
        "touch AC": touch.moved_by if c.sheet.ac is not None else [],
        **{SAVE_NAMES[save]: each for save, each in on_saves.items()},
        "melee attacks": modifiers.on_an_attack(c, causes, ranged=False),
        "ranged attacks": modifiers.on_an_attack(c, causes, ranged=True),
        "melee damage": modifiers.on_damage(c, causes, ranged=False),
        "ranged damage": modifiers.on_damage(c, causes, ranged=True),
    }
    return CharacterSheet(
        c.name,
        c.sheet.cr,
        c.caster_level,
        None if c.sheet.ac is None else ArmorClass(normal.value, touch.value, armor.flat_footed(c, causes)),
        {save: modifiers.own_bonus(c, save) + modifiers.total(each) for save, each in on_saves.items()},
        [action_status(action, c.ready_in_round(action, state.combat)) for action in c.actions],
        {number: list(map(str, each)) for number, each in moved_by.items() if each},
        status.character(state, c),
    )


def action_status(action: Action, ready_in_round: int | None = None) -> ActionStatus:
    return ActionStatus(
        action.title,
        list(action.attack),
        action.count,
        action.ranged,
        "touch" in action.flags,
        str(action.damage.amount) if action.damage else None,
        action.threat,
        action.multiplier,
        f"{action.save[0]}:{action.save[1]}" if action.save else None,
        [gift.name for gift in action.gives],
        list(action.routine),
        list(action.not_played),
        [action.damage.type] if action.damage and action.damage.type in ABILITIES else list(action.types),
        in_words(action),
        ready_in_round,
        str(action.heal or action.heal_dice) if action.heals else None,
        action.spend,
        action.harms or bool(action.routine),
        action.is_a_burst
        or action.heal.startswith(("mass-", "channel"))
        or any(it.name in _FOR_ALL for it in action.gives),
    )
