"""The clock, the turn order and each character."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from projections.character import REGENERATION_OFF, Character
from projections.refusal import Advice, advise
from projections.rules.characters import challenge
from projections.rules.core.declarations import Check
from projections.rules.core.nights import NIGHT, next_night
from projections.rules.damage import saves
from projections.rulesets import RULE_SETS
from projections.state import State
from projections.stored.entries import Outcome, Setting
from projections.views.lasting import EffectStatus, effect_status, time_left
from projections.words import counted, crowds

# `Owed.way_out` was released as a line to type, so it stays one. No other such line is made in this package.
_PROGRAM = "wounds"
IF_ITS_SAVE_FAILS = "if its save fails"
_NOT_EVERYONES = ("wp", "wp_max", "dp", "dp_max", "second_winds", "second_winds_max")


class Clock(Struct, frozen=True):
    elapsed: int
    text: str
    weekday: str | None


class Owed(Struct, frozen=True):
    check: str
    dc: int
    title: str
    bonus: int
    passable: bool
    remark: str
    way_out: str  # a command that would bring the DC within reach
    advice: Advice | None  # the same, as data
    rolled_this_round: bool = False  # it is due once a round, and next in another


class CharacterStatus(Struct, frozen=True):
    name: str
    role: str
    level: int
    # A pool or a counter that the rule set or the creature lacks is None.
    vp: int
    vp_max: int
    wp: int | None
    wp_max: int | None
    dp: int | None
    dp_max: int | None
    temp: int
    wards: dict[str, int]  # temporary points that absorb one energy type
    con_damage: int | None
    second_winds: int | None
    second_winds_max: int | None
    conditions: list[str]
    lasting: dict[str, str]  # what some of those have left
    owes: list[Owed]
    nights: int
    next_night: Clock | None  # if they rested from now on
    retired: bool
    sheet: list[str]
    feats: list[str]
    # The order above was released, so later fields come last and have defaults.
    id: str = ""  # it stays the same when they are renamed
    effects: list[EffectStatus] = []
    ability_damage: dict[str, int] = {}  # of those that are damaged, but never Con
    negative_levels: int = 0
    uses: dict[str, int] = {}
    uses_max: dict[str, int] = {}
    traits: list[str] = []
    secrets: list[str] = []  # the conditions and effects that players are not shown
    nonlethal: int | None = None  # where it is counted by itself
    hidden: bool = False  # from the players
    encounter: str = ""  # for which they wait
    given: list[str] = []  # the conditions that the GM gave, and can remove
    lie_down: Clock | None = None  # the earliest start of 8 hours that would be a night, if that is not now
    actions: list[str] = []  # their titles

    @property
    def in_play(self) -> bool:
        return not (self.retired or self.encounter)

    def conditions_with_time_left(self) -> list[str]:
        return [f"{word} ({self.lasting[word]})" if word in self.lasting else word for word in self.conditions]

    def losses(self) -> list[str]:
        """Those that are not in a pool."""
        damage = {"con": self.con_damage, **self.ability_damage}
        said = [f"{ability.title()} damage {points}" for ability, points in damage.items() if points]
        if self.nonlethal:
            said.insert(0, f"nonlethal {self.nonlethal}")
        return [*said, counted(self.negative_levels, "negative level")] if self.negative_levels else said

    def counters(self) -> list[str]:
        return [f"{name} {left}/{self.uses_max[name]}" for name, left in self.uses.items()]


class Fighter(Struct, frozen=True):
    name: str
    initiative: int | None  # None where a player may not know it


class CombatStatus(Struct, frozen=True):
    number: int
    round: int
    turn: str | None
    order: list[Fighter]


class Status(Struct, frozen=True):
    entry: int
    rules: str
    pools: dict[str, str]
    options: dict[str, Setting]
    clock: Clock
    combat: CombatStatus | None
    characters: list[CharacterStatus]


class Encounter(Struct, frozen=True):
    name: str
    characters: list[CharacterStatus]
    xp: int = 0
    cr: str | None = None
    difficulty: str | None = None  # for the party as it stands
    without_cr: list[str] = []  # who count for nothing

    def challenge_in_words(self) -> str:
        said = [f"CR {self.cr}, {self.xp:,} XP"] if self.cr else []
        if self.difficulty:
            said[0] += f": {self.difficulty} for this party"
        if self.without_cr:
            said.append(f"With no CR, {crowds(self.without_cr)} counted for nothing")
        return "".join(f"{each}. " for each in said).strip()


class Encounters(Struct, frozen=True):
    encounters: list[Encounter]
    pools: dict[str, str]


def encounters(state: State) -> Encounters:
    by_name: dict[str, list[Character]] = {}
    for c in state.waiting():
        by_name.setdefault(c.encounter, []).append(c)
    return Encounters([_encounter(state, *each) for each in by_name.items()], dict(RULE_SETS[state.rules].labels))


def _encounter(state: State, name: str, waiting: list[Character]) -> Encounter:
    foes = [c for c in waiting if c.role != "party"]
    xp = sum(challenge.xp_for(c.sheet.cr) for c in foes)
    cr = challenge.cr_for(xp)
    difficulty = challenge.difficulty(cr, challenge.party_level(state.active.values()))
    without_cr = [c.name for c in foes if c.sheet.cr is None]
    return Encounter(name, [character(state, c) for c in waiting], xp, cr, difficulty, without_cr)


def clock(state: State, time: int) -> Clock:
    return Clock(time - state.start, state.calendar.write(time), state.calendar.weekday(time))


def conditions(state: State, c: Character) -> list[str]:
    if c.dead:
        return ["dead"]
    shown = RULE_SETS[state.rules].conditions.of(c)
    if c.marks:
        shown += [mark for mark in ("surprised", REGENERATION_OFF) if mark in c.marks]
    if not (c.conditions or c.effects or c.ability_damage or c.saves):
        return shown
    if c.knocked_out:
        shown.append("unconscious")
    return list(dict.fromkeys([*shown, *c.given_words(), *(owed.name for owed in c.saves if owed.terms)]))


def outcome(state: State, c: Character) -> Outcome:
    rules = RULE_SETS[state.rules]
    pools: dict[str, Any] = {}
    for pool in rules.pools_of(c):
        pools[pool.key] = pool.left(c)
    for tally in rules.tallies:
        pools[tally.key] = tally.damage(c)
    return Outcome(c.id, c.name, temp=c.temp, conditions=tuple(conditions(state, c)), **pools)


def owed(state: State, c: Character) -> list[Owed]:
    has_rolled = state.combat is not None and state.combat.check_made_in.get(c.id) == state.combat.round
    return [_owed(check, has_rolled) for check in saves.all_owed(RULE_SETS[state.rules], state, c)]


def _owed(check: Check, has_rolled: bool) -> Owed:
    passable, way_out, advice = check.naturals or check.twenty_passes or 20 + check.bonus >= check.dc, "", None
    if check.gentler:
        option, value = check.gentler[0].name, check.gentler[1]
        way_out = f"{_PROGRAM} house-rule {option}={value}"
        advice = advise("For a gentler DC", "house-rule", option=option, value=value)
    is_done = has_rolled and check.once_a_round
    return Owed(check.name, check.dc, check.title, check.bonus, passable, check.remark, way_out, advice, is_done)


def character(state: State, c: Character) -> CharacterStatus:
    rules = RULE_SETS[state.rules]
    pools: dict[str, Any] = dict.fromkeys(_NOT_EVERYONES)
    for pool in (*rules.pools_of(c), *rules.counters_of(c)):
        pools |= {pool.key: pool.left(c), f"{pool.key}_max": pool.maximum(c)}
    pools |= {tally.key: tally.damage(c) for tally in rules.tallies_of(c)}
    rests = c.living and not c.encounter and not c.dead and "dying" not in c.marks
    night = next_night(state.options, c, state.now)
    wards: dict[str, int] = {}
    for temp in c.temps:
        if temp.only:
            wards[temp.only] = wards.get(temp.only, 0) + temp.left
    effects = [effect_status(state, effect) for effect in c.effects]
    lasting = {each.name: time_left(state, each.span) for each in c.conditions if each.span.until is not None}
    lasting |= {effect.name: ", ".join(effect.remaining) for effect in effects if effect.remaining}
    lasting |= {owed.name: IF_ITS_SAVE_FAILS for owed in c.saves if owed.terms and owed.name not in c.given_words()}
    return CharacterStatus(
        name=c.name,
        id=c.id,
        role=c.role,
        level=c.level,
        temp=c.temp,
        wards=wards,
        con_damage=c.con_damage if c.living else None,
        conditions=conditions(state, c),
        lasting=lasting,
        owes=owed(state, c),
        nights=c.nights,
        next_night=clock(state, night) if rests else None,
        retired=c.retired,
        sheet=[*c.sheet.phrases(), *(rules.maxima.figures(c) if c.living else ())],
        feats=list(c.feats),
        effects=effects,
        ability_damage=dict(c.ability_damage),
        negative_levels=len(c.drains),
        uses={each.name: each.left for each in c.uses},
        uses_max={each.name: each.most for each in c.uses},
        traits=list(dict.fromkeys(c.traits)),
        secrets=c.secrets(),
        actions=[each.title for each in c.actions],
        hidden=c.hidden,
        given=[each.name for each in c.conditions],
        lie_down=clock(state, night - NIGHT) if rests and night - NIGHT > state.now else None,
        encounter=c.encounter,
        **pools,
    )


def combat_status(state: State) -> CombatStatus | None:
    if not (combat := state.combat):
        return None
    order = [Fighter(state.active[who].name, -combat.positions[who][0]) for who in combat.order()]
    return CombatStatus(combat.number, combat.round, state.name_of(combat.turn) if combat.turn else None, order)


def status(state: State, entry: int, characters: Iterable[Character]) -> Status:
    return Status(
        entry,
        state.rules,
        dict(RULE_SETS[state.rules].labels),
        dict(state.options),
        clock(state, state.now),
        combat_status(state),
        [character(state, c) for c in characters],
    )
