"""The steps of the fold, put into words. No arithmetic is done again here."""

from collections.abc import Iterator
from itertools import groupby
from string import Formatter
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from projections import effort
from projections.gametime.durations import write_duration
from projections.refusal import Advice
from projections.rules.core.declarations import Amounts
from projections.rules.recovery.recovered import Recovered, recovered
from projections.rulesets import RULE_SETS
from projections.state import State
from projections.stored.sheet import ABILITIES
from projections.views import actions, attacks, ticks
from projections.words import counted
from projections.workings import Step

_REPORTS_EVERY = 5000  # steps


class Reason(Struct, frozen=True):
    """One step, with the rule behind it."""

    name: str  # whom it is about, or ""
    text: str
    rule: str
    source: str  # article, core or ruling
    statement: str
    notable: bool
    advice: Advice | None = None
    secret: bool = False  # players are not shown it


class _Words(Formatter):
    def __init__(self, state: State) -> None:
        self.state = state

    def of(self, step: Step) -> str:
        has_a_format_of_ours = "{:" in step.words.replace("{:+}", "")
        return self.vformat(step.words, step.values, {}) if has_a_format_of_ours else step.words.format(*step.values)

    def format_field(self, value: Any, format_spec: str) -> str:
        match format_spec:
            case "time":
                return self.state.calendar.write(value)
            case "name":
                found = self.state.find(value)
                return found.name if found else "someone"
            case "span":
                return write_duration(value)
            case "roll":
                return str(value[0].working(value[1]))
            case "points":
                return points(self.state, value)
            case "rest":
                return self._rest(value)
            case "terms":
                return "; ".join(value.phrases()) or "it only marks them"
            case "action":
                return actions.in_words(value)
            case "attack":
                # What it deals is told by the steps that follow.
                return str(attacks.line(self.state, replace(value, rolled=None, saps=())))
            case "tick":
                return ticks.one(self.state, value)
            case "ticks":
                return ticks.run(value)
        return format(value, format_spec)

    def _rest(self, run: list[Recovered]) -> str:
        first, last, times = run[0], run[-1], sum(each.times for each in run)
        gained, write = points(self.state, first.healed), self.state.calendar.write
        if first.kind == "hour":
            return f"{counted(times, 'hour')} with no damage, to {write(last.time)}: {gained}"
        if first.kind != "night" and first.healed:
            gained = f"beyond the night, {gained}"
        wounds, reached = RULE_SETS[self.state.rules].wounds, ""
        if wounds.key in first.healed:
            reached = f", reaching {last.wounds_left} {wounds.label}"
        if first.healed and not last.hurt:
            reached += ", and every pool is full"
        if times == 1:
            return f"{first.kind} at {write(first.time)}: {gained}{reached}"
        kinds = "days of care" if first.kind == "day of care" else f"{first.kind}s"
        until = f" to {write(last.time)}" if last.times == 1 else ""
        each = " each" if first.healed else ""
        return f"{times:,} {kinds} from {write(first.time)}{until}: {gained}{each}{reached}"


def points(state: State, amounts: Amounts) -> str:
    rules = RULE_SETS[state.rules]
    gains = [f"+{amounts[pool.key]} {pool.label}" for pool in rules.pools if amounts.get(pool.key)]
    gains += [f"{amounts[each.key]} {each.label} gone" for each in rules.tallies if amounts.get(each.key)]
    gains += [f"{counted(amounts[key], 'point')} of {key.title()} damage gone" for key in ABILITIES if amounts.get(key)]
    return ", ".join(gains) or "nothing to heal"


def reasons(state: State, steps: list[Step]) -> list[Reason]:
    words, names = _Words(state), {who: state.name_of(who) if who else "" for who in {step.who for step in steps}}
    in_place_of, found = RULE_SETS[state.rules].in_place_of, list[Reason]()
    for step in _folded(ticks.summed_up(steps)):
        if len(found) % _REPORTS_EVERY == _REPORTS_EVERY - 1:
            effort.report(len(found), len(steps))
        rule = in_place_of.get(step.rule, step.rule) if in_place_of else step.rule
        cited = (rule.id, rule.source_in(state.rules), rule.text)
        found.append(Reason(names[step.who], words.of(step), *cited, step.notable, step.advice, step.secret))
    return found


def _folded(steps: list[Step]) -> Iterator[Step]:
    """Runs of like nights, and of like days between them, become one step each."""
    for (who, resting), group in groupby(steps, key=lambda step: (step.who, recovered(step) is not None)):
        if not resting:
            yield from group
            continue
        runs: list[Step] = []
        open_runs: dict[str, list[Recovered]] = {}
        for step in group:
            each = recovered(step)
            assert each is not None
            run = open_runs.get(each.kind)
            if run is None or each.kind == "hour" or run[0].healed != each.healed:
                run = open_runs[each.kind] = []
                runs.append(Step(step.rule, who, step.words, (run,), step.notable))
            run.append(each)
        yield from runs
