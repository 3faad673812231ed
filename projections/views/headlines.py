"""One line that says what an entry records."""

from projections import entries as a
from projections import events as e
from projections.gametime.durations import DAY, write_duration
from projections.rules.blows import modifier_count
from projections.rulesets import RULE_SETS
from projections.sheet import USUAL_CONDITIONS
from projections.state import State
from projections.words import counted, listed


class Headline:
    """`passed` is the time that the entry took. If it is not `folded`, the state is a later one."""

    def __init__(self, state: State, recorded: a.Recorded, passed: int, *, folded: bool = False) -> None:
        self.folded = folded
        self.state, self.entry, self.passed = state, recorded.entry, passed
        self.events = [event for event in recorded.events if not event.skipped] or recorded.events
        self.names = {outcome.who: outcome.name for outcome in recorded.entry.outcome}
        self.names |= {event.who: event.name for event in self.events if isinstance(event, e.Added)}

    def name(self, who: str) -> str:
        found = self.state.find(who)
        return found.name if found else self.names.get(who) or self.state.name_of(who)

    @property
    def who(self) -> str:
        return listed((self.name(event.who) for event in self.events), most=4)

    def does(self, one: str, many: str) -> str:
        return f"{self.who} {one if len(self.events) == 1 else many}"

    def of_reference(self) -> str:
        reference = self.entry.reference
        assert reference is not None
        target, entries = f"#{reference.target}", listed(f"#{number}" for number in reference.entries)
        said = {
            "undo": f"Undid {entries}",
            "redo": f"Redid {entries}",
            "void": f"Voided {target}",
            "amend": f"Amended {target}",
            "insert": f"Inserted after {target}",
            "dispute": f"Disputed {target}",
            "resolve": f"Ruled on dispute {target}",
        }[reference.kind]
        return f"{said}: {reference.text}" if reference.text else said

    def of_deed(self) -> str:
        match self.entry.action:
            case a.Begun(rules=rules):
                return f"The campaign begins, under the {rules} rules"
            case a.OptionSet(option, value):
                return f"House rule: {option}={value}"
            case a.CombatStarted():
                return f"Combat starts: {self.who}"
            case a.TurnStarted(round_, who):
                return f"Round {round_}: {self.name(who)}'s turn"
            case a.CombatEnded():
                return "Combat ends"
            case a.TimePassed() if not self.events:
                return f"Waiting for {write_duration(self.passed)}"
        if not self.events:
            return f"Note: {self.entry.note}"
        event = self.events[0]
        return self._blow(event) if isinstance(event, e.Blow) else self._in_play(event) or self._on_the_sheet(event)

    def _blow(self, blow: e.Blow) -> str:
        amounts = [f"{part.dice or part.bonus}{f' {part.type}' if part.type else ''}" for part in blow.parts]
        amounts = [amount for amount, part in zip(amounts, blow.parts, strict=True) if part.kind != "repeat"]
        if blow.types:
            amounts[0] += f" {','.join(blow.types)}"
        faces = [face for part in blow.parts for face in part.faces]
        details = [f"rolled {listed(map(str, faces), most=13)}{self._total(blow)}"] if faces else []
        details += blow.flags
        amount = " + ".join(amounts) + (f" ({'; '.join(details)})" if details else "")
        verb, done = "hits", "hit"
        if isinstance(blow, e.Critical):
            verb, done, amount = "crits", "critically hit", f"{amount} at x{blow.multiplier}"
        elif isinstance(blow, e.Attacked):
            verb, done, amount = "attacks", "attacked", f"{amount}, with a total of {blow.total}"
        if blow.by:
            return f"{self.name(blow.by)} {verb} {self.who} for {amount}"
        return f"{self.does('is', 'are')} {done} for {amount}"

    def _total(self, blow: e.Blow) -> str:
        # Whether a repeated roll repeats its modifier may hang on an option, which a later state may have changed.
        if not self.folded and any(part.repeats and part.bonus for part in blow.parts):
            return ""
        rules, options = RULE_SETS[self.state.rules], self.state.options
        return f": {sum(part.total(modifier_count(part, rules, options)) for part in blow.parts)} in all"

    def _condition(self, event: e.ConditionGiven) -> str:
        # The GM's own word may be a noun, such as bleed.
        said = f"{self.does('gains', 'gain')} the condition {event.condition}"
        if event.condition in USUAL_CONDITIONS:
            said = f"{self.does('is', 'are')} {event.condition}"
        if event.rounds:
            return f"{said} for {counted(event.rounds, 'round')}"
        if event.seconds:
            return f"{said} for {write_duration(event.seconds)}"
        if event.turn_of:
            return f"{said} until {self.name(event.turn_of)}'s next turn {'ends' if event.turn_end else 'starts'}"
        return said

    def _rest(self, event: e.Rested) -> str:
        said = self.does("rests", "rest")
        if event.care:
            said += " under care"
        if event.meanwhile:
            return f"{said} meanwhile for {write_duration(event.meanwhile)}"
        said += f" for {write_duration(max(0, self.passed - event.after))}"
        return f"{said}, after {write_duration(event.after)} awake" if event.after else said

    def _in_play(self, event: e.Event) -> str:
        match event:
            case e.Healed(source=source, roll=roll, by=by):
                what = (f" with {source}" if source else "") + (f" for {roll.total()}" if roll else "")
                return (f"{self.name(by)} heals {self.who}" if by else f"{self.does('is', 'are')} healed") + what
            case e.FirstAidGiven():
                return f"First aid for {self.who}"
            case e.Treated():
                return f"{self.who} is treated for deadly wounds"
            case e.Acted():
                return self.does("acts", "act")
            case e.Checked(check):
                return f"{self.who} makes the {check} check"
            case e.TempGranted(roll, source, seconds, only):
                terms = {"against": only, "from": source, "for": seconds and write_duration(seconds)}
                said = "".join(f" {word} {term}" for word, term in terms.items() if term)
                return f"{self.does('gains', 'gain')} {roll.total()} temporary points{said}"
            case e.ConditionGiven():
                return self._condition(event)
            case e.ConditionRemoved(condition) if condition in USUAL_CONDITIONS:
                return f"{self.does('is', 'are')} no longer {condition}"
            case e.ConditionRemoved(condition):
                return f"{self.does('loses', 'lose')} the condition {condition}"
            case e.Rested():
                return self._rest(event)
            case e.DaysSpent():
                return f"{counted(self.passed // DAY, 'day')} of downtime for {self.who}"
            case e.SecondWindTaken():
                return f"{self.does('takes', 'take')} a second wind"
            case e.Joined():
                return f"{self.does('joins', 'join')} the combat"
            case e.Moved():
                return f"{self.does('moves', 'move')} in the turn order"
            case e.Left():
                return f"{self.does('leaves', 'leave')} the combat"
        return ""

    def _on_the_sheet(self, event: e.Event) -> str:
        match event:
            case e.Added():
                return f"Added {self.who}"
            case e.SheetChanged(sheet, vp_max):
                phrases = sheet.phrases() if vp_max is None else [*sheet.phrases(), f"maximum {vp_max}"]
                return f"{self.who} now has {'; '.join(phrases)}"
            case e.LevelGained():
                return f"{self.who} gains a level"
            case e.FeatTaken(feat):
                return f"{self.who} takes {feat}"
            case e.ConDamaged(amount):
                return f"{self.who} {'takes' if amount > 0 else 'recovers from'} {abs(amount)} Con damage"
            case e.Adjusted(changes, reason):
                return f"Adjusted {self.who}, {' '.join(f'{pool}{sign}{n}' for pool, sign, n in changes)}: {reason}"
            case e.Renamed(name):
                return f"Renamed to {name}"
            case e.Retired():
                return f"Retired {self.who}"
            case e.Recalled():
                return f"Recalled {self.who}"
            case e.Revived():
                return f"Revived {self.who}"
        return f"{self.entry.verb.capitalize()}: {self.who}"
