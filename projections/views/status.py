"""The clock, the turn order and each character."""

from collections.abc import Iterable

from msgspec import Struct

from projections.character import Character, Condition
from projections.entries import Outcome, Setting
from projections.gametime.durations import write_duration
from projections.rules import rest
from projections.rules.blows import REGENERATION_OFF
from projections.rulesets import RULE_SETS
from projections.state import State
from projections.words import counted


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


class CharacterStatus(Struct, frozen=True):
    name: str
    role: str
    level: int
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


class Fighter(Struct, frozen=True):
    name: str
    initiative: int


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


def clock(state: State, time: int) -> Clock:
    return Clock(time - state.start, state.calendar.write(time), state.calendar.weekday(time))


def conditions(state: State, c: Character) -> list[str]:
    if c.dead:
        return ["dead"]
    shown = RULE_SETS[state.rules].conditions(c)
    if c.marks:
        shown += [mark for mark in ("surprised", REGENERATION_OFF) if mark in c.marks]
    return shown + [condition.name for condition in c.conditions]


def outcome(state: State, c: Character) -> Outcome:
    wp, dp = (c.wp, c.dp_max - c.dp_damage) if c.living else (None, None)
    has_dp = "dp" in RULE_SETS[state.rules].pools
    return Outcome(c.id, c.name, c.vp, wp, dp if has_dp else None, c.temp, tuple(conditions(state, c)))


def owed(state: State, c: Character) -> list[Owed]:
    checks = [RULE_SETS[state.rules].check(state.options, c, name) for name in c.owed]
    return [
        Owed(
            each.name,
            each.dc,
            each.title,
            each.bonus,
            each.naturals or 20 + each.bonus >= each.dc,
            each.remark,
            each.way_out,
        )
        for each in checks
    ]


def character(state: State, c: Character) -> CharacterStatus:
    told = outcome(state, c)
    has_winds = c.living and "second-wind" in RULE_SETS[state.rules].features
    rests = c.living and not c.dead and "dying" not in c.marks
    wards: dict[str, int] = {}
    for temp in c.temps:
        if temp.only:
            wards[temp.only] = wards.get(temp.only, 0) + temp.left
    return CharacterStatus(
        name=c.name,
        role=c.role,
        level=c.level,
        vp=told.vp,
        vp_max=c.vp_max,
        wp=told.wp,
        wp_max=None if told.wp is None else c.wp_max,
        dp=told.dp,
        dp_max=None if told.dp is None else c.dp_max,
        temp=told.temp,
        wards=wards,
        con_damage=c.con_damage if c.living else None,
        second_winds=c.winds if has_winds else None,
        second_winds_max=c.winds_max if has_winds else None,
        conditions=list(told.conditions),
        lasting={each.name: _left(state, each) for each in c.conditions if each.until is not None},
        owes=owed(state, c),
        nights=c.nights,
        next_night=clock(state, rest.next_night(state.options, c, state.now)) if rests else None,
        retired=c.retired,
        sheet=c.sheet.phrases(),
        feats=list(c.feats),
    )


def _left(state: State, condition: Condition) -> str:
    if condition.turn_of:
        return f"until {state.name_of(condition.turn_of)}'s turn {'ends' if condition.turn_end else 'starts'}"
    if condition.round is not None and (combat := state.combat):
        return counted(condition.round - combat.round + (combat.at < condition.place), "round")
    return write_duration(max(0, (condition.until or 0) - state.now))


def combat_status(state: State) -> CombatStatus | None:
    if not (combat := state.combat):
        return None
    order = [Fighter(state.active[who].name, -combat.places[who][0]) for who in combat.order()]
    return CombatStatus(combat.number, combat.round, state.name_of(combat.turn) if combat.turn else None, order)


def status(state: State, entry: int, characters: Iterable[Character]) -> Status:
    return Status(
        entry,
        state.rules,
        dict(RULE_SETS[state.rules].pools),
        dict(state.options),
        clock(state, state.now),
        combat_status(state),
        [character(state, c) for c in characters],
    )
