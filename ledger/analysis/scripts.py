"""One simulated fight, as a script that `wounds run` plays to the same end."""

from msgspec import Struct

from ledger.analysis.lineups import Setup
from ledger.analysis.simulating import MOST_RUNS
from ledger.analysis.worker import dice_for
from ledger.commands.declaring import spelling
from ledger.commands.declaring.declaration import Request
from ledger.commands.play.checks import Check
from ledger.commands.play.combat import Next, StartCombat
from ledger.commands.play.doing import Do
from ledger.commands.questions.questions import Expect
from ledger.writing import limits
from projections.analysis.fight import Fight
from projections.dice import SEEDS
from projections.refusal import Refusal
from projections.rulesets import RULE_SETS
from projections.state import State
from projections.stored import entries as a
from projections.stored import events as e
from projections.views import status
from projections.workings import Workings

_ENDINGS = {"won": "The party wins", "lost": "The party loses", "drawn": "It is a draw"}


class SimulatedRun(Struct, frozen=True):
    run: int
    seed: int
    rules: str
    result: str  # won, lost or drawn, by the party
    round: int
    script: list[str]


def shown_run(setups: list[Setup], seed: int, run: int) -> SimulatedRun:
    limits.number(run, "a run", 1, MOST_RUNS)
    limits.number(seed, "a seed", 0, SEEDS)
    if len(setups) > 1:
        raise Refusal("A run is played under one rule set.", "Name just that one in `rules`.", code="conflict")
    [setup] = setups
    lineup, lines = setup.lineup, [_line(command) for command in setup.prelude]
    fight = Fight(lineup, dice_for(seed, run), lambda work: lines.extend(_lines_for(work)))
    ending = fight.play()
    heading = [f"# Run {run} of seed {seed}. {_ENDINGS[ending.result]} in round {ending.round}.", _where(setup)]
    expected = [_line(each) for who in lineup.party + lineup.foes if (each := _expectation(fight.state, who))]
    return SimulatedRun(run, seed, lineup.state.rules, ending.result, ending.round, [*heading, *lines, "", *expected])


def _where(setup: Setup) -> str:
    if not setup.is_carried:
        return "# Play it on a copy of the campaign."
    settings = "".join(f" --set {name}={value}" for name, value in setup.options.items())
    return f"# Play it on a new campaign from: wounds init --from CAMPAIGN --rules {setup.lineup.state.rules}{settings}"


def _line(request: Request) -> str:
    return spelling.line(spelling.as_data(request))


def _lines_for(work: Workings) -> list[str]:
    state, happening, events = work.state, work.recorded.entry.happening, work.recorded.events
    if isinstance(happening, a.CombatStarted) and state.combat:
        places = state.combat.positions
        return [_line(StartCombat({state.name_of(each.who): -places[each.who][0] for each in events}))]
    if isinstance(happening, a.TurnStarted):
        return [f"{_line(Next())}  # round {happening.round}: {state.name_of(happening.who)}"]
    [event] = events
    return [f"{_line(_command_for(state, event))}  # {_what_came_of_it(work)}".removesuffix("  # ")]


def _command_for(state: State, event: e.Event) -> Request:
    name = state.name_of(event.who)
    if isinstance(event, e.Did):
        return Do(name, event.title, [state.name_of(who) for who in event.targets], seed=event.seed)
    if isinstance(event, e.Checked):
        return Check(name, event.face, against=event.check, faces=event.then.faces if event.then else None)
    assert isinstance(event, e.Saved)
    return Check(name, event.face, against=event.against)


def _what_came_of_it(work: Workings) -> str:
    said = [each.result if each.rolled is None else f"{each.result} for {each.through}" for each in work.attacks]
    for before, after in work.changes.values():
        was = status.conditions(work.state, before) if before else []
        if gained := [word for word in status.conditions(work.state, after) if word not in was]:
            said.append(f"{after.name}: {', '.join(gained)}")
    return "; ".join(said)


def _expectation(state: State, who: str) -> Expect | None:
    if (c := state.active.get(who)) is None:
        return None
    pools = [f"{pool.key}={pool.left(c)}" for pool in RULE_SETS[state.rules].pools_of(c)]
    return Expect(c.name, [*pools, "+dead" if c.dead else "-dead"])
