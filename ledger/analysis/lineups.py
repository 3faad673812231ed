"""From what the GM asked to simulate to the state in which each fight begins."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from ledger.commands.characters.changes import HouseRule
from ledger.commands.characters.preparing import Enter
from ledger.commands.declaring.command import Command
from ledger.commands.play.combat import EndCombat
from ledger.writing import carrying, limits, lookup
from ledger.writing.context import Context
from ledger.writing.dice import DiceRoller
from ledger.writing.lookup import Targets
from projections.analysis import caveats, tactics
from projections.analysis.fight import Lineup
from projections.character import Character
from projections.fold import fold, unrecorded
from projections.refusal import Refusal, advise_with_blanks
from projections.rules.core.rule_set import RuleSet
from projections.rulesets import NAMES, RULE_SETS, rule_set
from projections.state import State
from projections.stored.entries import Setting
from projections.words import listed, many, shown, word_key

MOST_FIGHTERS = 200


class Wish(Struct, frozen=True):
    """As `Campaign.simulate` takes it."""

    encounter: str | None
    against: Targets | None
    rules: str | Sequence[str] | None
    options: Mapping[str, Setting]
    tactics: str


class Setup(Struct, frozen=True):
    lineup: Lineup
    is_carried: bool  # over to a new campaign, as by `init --from`
    options: dict[str, Setting]
    prelude: list[Command]  # what leads from the campaign, or from that new one, to the lineup
    remarks: list[str]


def setups(present: State, newest: int, wish: Wish) -> list[Setup]:
    """One for each rule set."""
    limits.at_most_one(encounter=wish.encounter, against=wish.against)
    rule_sets, (party, foes) = _rule_sets(present, wish.rules), _sides(present, wish)
    limits.number(len(party) + len(foes), "the fighters of a simulation", 0, MOST_FIGHTERS)
    _require_known(wish.options, rule_sets)
    is_carried = [rules.name for rules in rule_sets] != [present.rules]
    found = []
    for rules in rule_sets:
        options, prelude = _options_of(rules, wish.options), list[Command]()
        if is_carried:
            state, number = carrying.carried_state(present, rules.name, options)
        else:
            state, number = present.copy(), newest
            prelude += [HouseRule(name, value) for name, value in options.items() if state.options[name] != value]
        if state.combat and (wish.encounter, wish.against) != (None, None):
            prelude.append(EndCombat(keep=True))
        prelude += map(Enter, dict.fromkeys(c.encounter for c in party + foes if c.encounter))
        number = _play(state, number, prelude)
        lineup = Lineup(state, number, _ids(state, party), _ids(state, foes), _aiming(wish.tactics))
        _require_ready(lineup)
        found.append(Setup(lineup, is_carried, options, prelude, _remarks(state, party, foes, is_carried)))
    return found


def _rule_sets(present: State, typed: str | Sequence[str] | None) -> list[RuleSet]:
    words = [word for each in many(typed or present.rules) for word in each.split(",") if word.strip()]
    names = NAMES if "all" in map(word_key, words) else [rule_set(word).name for word in words or [present.rules]]
    return [RULE_SETS[name] for name in dict.fromkeys(names)]


def _aiming(typed: str) -> tactics.Aiming:
    for aiming in tactics.AIMINGS:
        if word_key(typed) == aiming:
            return aiming
    raise Refusal(f"The tactics are {listed(tactics.AIMINGS, 'or')}, not {shown(typed)}.")


def _sides(state: State, wish: Wish) -> tuple[list[Character], list[Character]]:
    party = [c for c in state.everyone() if c.role == "party"]
    if wish.encounter is not None:
        waiting = lookup.encounter(state, wish.encounter)
        party += [c for c in waiting if c.role == "party"]
        foes = [c for c in waiting if c.role != "party"]
    elif wish.against is not None:
        foes = lookup.several(state, wish.against)[0]
        party = [c for c in party if c not in foes]
    elif state.combat:
        party = [c for c in party if c.id in state.combat.positions]
        foes = [c for c in state.everyone() if c.id in state.combat.positions and c.role != "party"]
    else:
        raise Refusal(
            "No combat is open, so say whom the party fights.", "Give `encounter` or `against`.", code="no-combat"
        )
    sides = {"The party has": party, "The foes have": foes}
    for side, fighters in sides.items():
        fighters[:] = [c for c in fighters if not (c.dead or c.retired)]
        if not fighters:
            raise Refusal(f"{side} nobody who is alive and can join this fight.", code="nobody")
    return party, foes


def _options_of(rules: RuleSet, given: Mapping[str, Setting]) -> dict[str, Setting]:
    by_key = {word_key(name): value for name, value in given.items()}
    return {
        each.name: each.read(by_key[word_key(each.name)]) for each in rules.options if word_key(each.name) in by_key
    }


def _require_known(given: Mapping[str, Setting], rule_sets: list[RuleSet]) -> None:
    known = dict.fromkeys(option.name for rules in rule_sets for option in rules.options)
    for name in given:
        if word_key(name) not in map(word_key, known):
            said = f"There is no option {shown(name)} in {listed((rules.name for rules in rule_sets), 'or')}."
            raise Refusal(said, f"The options are {listed(known, most=30)}.", code="not-in-rules")


def _play(state: State, number: int, commands: list[Command]) -> int:
    for command in commands:
        number += 1
        plan = command._plan(Context(state, state, DiceRoller(number, [])))
        fold(state, unrecorded(state, plan.happening, *plan.events), number, explains=False)
    return number


def _ids(state: State, fighters: list[Character]) -> list[str]:
    """By name, since those who were carried over have new ids. Ending a combat may have dismissed some."""
    return [c.id for each in fighters if (c := state.named(each.name)) and c.id in state.active]


def _require_ready(lineup: Lineup) -> None:
    fighters, rules = [lineup.state.active[who] for who in lineup.party + lineup.foes], RULE_SETS[lineup.state.rules]
    if bare := [c.name for c in fighters if c.sheet.ac is None and not _has_dcs_in_its_place(rules, c)]:
        give_it = advise_with_blanks("Give each one", "set", "ac", name=bare[0])
        raise Refusal(
            f"Everyone needs an AC, which is missing for {listed(bare, most=30)}.", give_it, code="missing-field"
        )
    for side in (lineup.party, lineup.foes):
        if side and not any(lineup.harmful[who] for who in side):
            names = [lineup.state.name_of(who) for who in side]
            give_it = advise_with_blanks("Give one", "action", "title", "attack", "damage", targets=names[0])
            said = f"Each side needs an action that harms, and there is none for {listed(names, 'or', 30)}."
            raise Refusal(said, give_it, code="missing-field")


def _has_dcs_in_its_place(rules: RuleSet, c: Character) -> bool:
    return "hit-dc" not in rules.lacking and None not in (c.sheet.threat_dc, c.sheet.hit_dc)


def _remarks(state: State, party: list[Character], foes: list[Character], is_carried: bool) -> list[str]:
    fighters = party + foes
    remarks = ["Under other rules everyone starts whole, and initiative is rolled."] if is_carried else []
    if unarmed := [c.name for c in fighters if not tactics.harmful(c)]:
        remarks.append(f"There is no action that harms for {listed(unarmed, 'or')}.")
    unplayed = (each for c in fighters for action in c.actions for each in action.not_played)
    if left_out := listed(dict.fromkeys(unplayed)):
        remarks.append(f"Not played: {left_out}.")
    remarks += caveats.of_wasted_actions(party, foes) + caveats.of_wasted_actions(foes, party)
    if is_carried:
        remarks += caveats.of_typed_maxima(RULE_SETS[state.rules], fighters)
    return remarks + caveats.of_stat_blocks(fighters) + caveats.of_the_incorporeal(state, fighters)
