"""One line that says what an entry records."""

from collections.abc import Collection

from projections.gametime.durations import DAY, write_duration
from projections.rules.damage.blows import modifier_count
from projections.rules.recovery.healing import SOURCES
from projections.rulesets import RULE_SETS
from projections.state import State
from projections.stored import entries as a
from projections.stored import events as e
from projections.stored.sheet import USUAL_CONDITIONS
from projections.stored.terms import Terms
from projections.views import actions
from projections.words import counted, listed


class Headline:
    """`passed` is the time that the entry took. If it is not `folded`, the state is a later one.

    Those who are `unnamed` are left out where they are one of many, and are else "someone". `left_out` are
    those whom a group skips now, where that is known."""

    def __init__(
        self,
        state: State,
        recorded: a.Recorded,
        passed: int,
        *,
        folded: bool = False,
        unnamed: Collection[str] = (),
        left_out: Collection[str] | None = None,
    ) -> None:
        self.folded, self.unnamed = folded, unnamed
        self.state, self.entry, self.passed = state, recorded.entry, passed
        if left_out is None:
            left_out = {event.who for event in recorded.events if event.skipped}
        self.events = [event for event in recorded.events if event.who not in left_out] or recorded.events
        everyone = dict.fromkeys(event.who for event in self.events)
        self.subjects = [who for who in everyone if who not in unnamed] or list(everyone)[:1]
        self.names = {outcome.who: outcome.name for outcome in recorded.entry.outcome}
        self.names |= {event.who: event.name for event in self.events if isinstance(event, e.Added)}

    def name(self, who: str) -> str:
        if who in self.unnamed:
            return "someone"
        found = self.state.find(who)
        return found.name if found else self.names.get(who) or self.state.name_of(who)

    @property
    def who(self) -> str:
        return listed(map(self.name, self.subjects), most=4)

    def does(self, one: str, many: str) -> str:
        return f"{self.who} {one if len(self.subjects) == 1 else many}"

    def of_reference(self) -> str:
        reference = self.entry.reference
        assert reference is not None
        target, entries = f"#{reference.target}", listed(f"#{number}" for number in reference.entries)
        said = {
            "undo": f"Undid {entries}",
            "redo": f"Redid {entries}",
            "void": f"Voided {entries or target}",
            "amend": f"Amended {target}",
            "insert": f"Inserted after {target}",
            "dispute": f"Disputed {target}",
            "resolve": f"Let {target} stand" if entries else f"Ruled on dispute {target}",
        }[reference.kind]
        return f"{said}: {reference.text}" if reference.text else said

    def of_deed(self) -> str:
        match self.entry.happening:
            case a.Begun(rules=rules):
                return f"The campaign begins, under the {rules} rules"
            case a.OptionSet(option, value):
                return f"House rule: {option}={value}"
            case a.Defined(terms):
                return f"Defined the effect {terms.name}"
            case a.SessionBegun(title):
                return self._session(title)
            case a.CombatStarted():
                return f"Combat starts: {self.who}"
            case a.TurnStarted(round_, who):
                return f"Round {round_}" if who in self.unnamed else f"Round {round_}: {self.name(who)}'s turn"
            case a.CombatEnded():
                return "Combat ends"
            case a.TimePassed() if not self.events:
                return f"Waiting for {write_duration(self.passed)}"
        if not self.events:
            return f"Note: {self.entry.note}"
        event = self.events[0]
        if isinstance(event, e.Blow):
            return self._blow(event)
        return self._in_play(event) or self._of_effects(event) or self._on_the_sheet(event)

    def _if_typed(self, did: e.Did) -> str:
        """Everyone is shown that a hero's dice were not the program's."""
        doer = self.state.find(did.who)
        has_typed = any(each.roll or each.confirmation for each in did.rolls) or any(did.amounts)
        return ", with their own dice" if has_typed and doer and doer.role == "party" else ""

    def _session(self, title: str) -> str:
        said = f"Session {len(self.state.archive.sessions)} begins" if self.folded else "A session begins"
        return f"{said}: {title}" if title else said

    def _amount(self, blow: e.Blow) -> str:
        amounts = [f"{part.dice or part.bonus}{f' {part.type}' if part.type else ''}" for part in blow.parts]
        amounts = [amount for amount, part in zip(amounts, blow.parts, strict=True) if part.kind != "repeat"]
        if blow.types:
            # A weapon's bonus must not read as the roll's.
            amounts[0] += " " + ",".join(f"({kind} weapon)" if kind.startswith("+") else kind for kind in blow.types)
        faces = [face for part in blow.parts for face in part.faces]
        details = [f"rolled {listed(map(str, faces), most=13)}{self._total(blow)}"] if faces else []
        details += blow.flags
        if blow.to:
            details.append(f"aimed at {RULE_SETS[self.state.rules].labels.get(blow.to, blow.to)}")
        return " + ".join(amounts) + (f" ({'; '.join(details)})" if details else "")

    def _blow(self, blow: e.Blow) -> str:
        full_attack = {each.nth: each for each in self.events if isinstance(each, e.Blow)}
        amount, verb, done = listed(map(self._amount, full_attack.values())), "hits", "hit"
        if isinstance(blow, e.Coup):
            verb, done, amount = "deals a coup de grace to", "dealt a coup de grace", f"{amount} at x{blow.multiplier}"
        elif isinstance(blow, e.Critical):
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
        return said + self._how_long(event)

    def _how_long(self, given: e.ConditionGiven | Terms) -> str:
        if given.seconds:
            return f" for {write_duration(given.seconds)}"
        if given.rounds:
            return f" for {counted(given.rounds, 'round')}"
        if given.turn_of:
            return f" until {self.name(given.turn_of)}'s next turn {'ends' if given.turn_end else 'starts'}"
        return ""

    def _healing(self, spell: e.Healed) -> str:
        rolls = {event.nth: event.roll for event in self.events if isinstance(event, e.Healed)}
        targets = [self.state.find(who) for who in self.subjects]
        if spell.source in SOURCES and all(c and c.has_trait("undead") for c in targets):
            return f"{spell.source} is used on {self.who}" + (f" by {self.name(spell.by)}" if spell.by else "")
        said = f"{self.name(spell.by)} heals {self.who}" if spell.by else f"{self.does('is', 'are')} healed"
        if len(rolls) > 1:
            said += f" {len(rolls)} times"
        if spell.source:
            said += f" with {spell.source}"
        if spell.to:
            said += f", aimed at {RULE_SETS[self.state.rules].labels.get(spell.to, spell.to)}"
        totals = [str(roll.total()) for roll in rolls.values() if roll]
        return f"{said} for {listed(totals)}" if totals else said

    def _of_effects(self, event: e.Event) -> str:
        match event:
            case e.EffectGiven(terms):
                giver = f" from {self.name(terms.by)}" if terms.by else ""
                # Each target's own level may give them another duration.
                is_alike = all(
                    isinstance(each, e.EffectGiven) and self._how_long(each.terms) == self._how_long(terms)
                    for each in self.events
                )
                return f"{self.does('gains', 'gain')} {terms.name}{giver}{self._how_long(terms) if is_alike else ''}"
            case e.EffectEnded(name):
                return f"{name} ends for {self.who}"
            case e.Saved(""):
                return f"{self.who} rolls a save"
            case e.Saved(against):
                return f"{self.who} rolls a save against {'a coup de grace' if against == 'coup' else against}"
            case e.Lifted(condition):
                return f"{self.does('is', 'are')} no longer {condition}"
            case e.AbilityDamaged(ability, roll, restore):
                what = self.does("recovers from", "recover from") if restore else self.does("takes", "take")
                return f"{what} {roll.total()} {ability.title()} damage"
            case e.Drained(levels, _, restore, permanent):
                what = self.does("loses", "lose") if restore else self.does("gains", "gain")
                return f"{what} {counted(levels, 'permanent negative level' if permanent else 'negative level')}"
            case e.CounterSet(counter, count, charges):
                return f"{self.who} has {counted(count, 'charge' if charges else 'use')} of {counter}"
            case e.CounterUsed(counter, count, restore):
                return f"{self.who} {'regains' if restore else 'spends'} {counted(count, 'use')} of {counter}"
            case e.Killed(reason):
                return self.does("dies", "die") + (f": {reason}" if reason else "")
        return ""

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
            case e.Healed():
                return self._healing(event)
            case e.FirstAidGiven():
                return f"First aid for {self.who}"
            case e.Treated():
                return f"{self.who} is treated for deadly wounds"
            case e.Did(title, _, targets) as did:
                shown = [who for who in targets if who not in self.unnamed] or targets[:1]
                on_whom = f" on {listed(map(self.name, shown), most=4)}" if targets else ""
                if_free = " as a free action" if did.free else ""
                return f"{self.does('uses', 'use')} {title}{on_whom}{if_free}{self._if_typed(did)}"
            case e.Acted():
                return self.does("acts", "act")
            case e.Checked(check):
                return f"{self.who} rolls the {check} check"
            case e.TempGranted(roll, source, seconds, only, rounds):
                length = write_duration(seconds) if seconds else rounds and counted(rounds, "round")
                terms = {"against": only, "from": source, "for": length}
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
            case e.DaysSpent(_, meanwhile):
                said = f"{counted((meanwhile or self.passed) // DAY, 'day')} of downtime for {self.who}"
                return f"{said}, meanwhile" if meanwhile else said
            case e.Entered() if self.entry.verb == "enter":
                return f"{self.does('comes', 'come')} into play"
            case e.SecondWindTaken():
                return f"{self.does('takes', 'take')} a second wind"
            case e.Joined() | e.Entered():
                return f"{self.does('joins', 'join')} the combat"
            case e.Moved():
                return f"{self.does('moves', 'move')} in the turn order"
            case e.Left():
                return f"{self.does('leaves', 'leave')} the combat"
        return ""

    def _on_the_sheet(self, event: e.Event) -> str:
        match event:
            case e.Added() | e.Updated() if any(isinstance(each, e.Updated) for each in self.events):
                return f"Brought {self.who} up to date"
            case e.Added(encounter=encounter):
                return f"Added {self.who}" + (f", to wait for the encounter {encounter}" if encounter else "")
            case e.Concealed(revealed):
                return f"{self.does('is', 'are')} {'revealed' if revealed else 'hidden from the players'}"
            case e.SheetChanged(sheet, vp_max):
                phrases = sheet.phrases() if vp_max is None else [*sheet.phrases(), f"maximum {vp_max}"]
                return f"{self.who} now has {'; '.join(phrases)}"
            case e.ActionGiven(action):
                titles = {each.action.title for each in self.events if isinstance(each, e.ActionGiven)}
                more = f"; and {counted(len(titles) - 1, 'more action')}" if len(titles) > 1 else ""
                return f"{self.does('has', 'have')} {action.title}: {actions.in_words(action)}{more}"
            case e.ActionRemoved(title):
                return f"{self.does('no longer has', 'no longer have')} {title}"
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
            case e.Revived(spell):
                return f"Revived {self.who}" + (f" with {spell}" if spell else "")
        return f"{self.entry.verb.capitalize()}: {self.who}"
