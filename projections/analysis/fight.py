"""One simulated fight. It only chooses and rolls: what comes of each deed is for the fold to say."""

from collections.abc import Callable
from functools import cached_property
from typing import Literal

from msgspec import Struct

from projections.analysis import tactics
from projections.analysis.tactics import Aiming
from projections.character import Character
from projections.dice import SEEDS
from projections.fold import fold, unrecorded
from projections.rules.core.declarations import Check
from projections.rules.damage import saves
from projections.rules.turns import combat
from projections.rules.turns.turn_order import current
from projections.rulesets import RULE_SETS
from projections.state import State
from projections.stored import entries as a
from projections.stored import events as e
from projections.stored.actions import Action
from projections.workings import Workings

MOST_ROUNDS = 100
_MOST_ROUNDS_DYING = 1000
_MOST_CHECKS_A_TURN = 200


class Lineup(Struct, dict=True):
    """The state just before the fight. With a combat open in it, the fight is the rest of that."""

    state: State
    newest: int  # entry
    party: list[str]
    foes: list[str]
    aiming: Aiming

    @cached_property
    def heroes(self) -> list[str]:
        """Those of the party whose fate matters."""
        return [who for who in self.party if not self.state.active[who].is_summoned]

    @cached_property
    def harmful(self) -> dict[str, list[Action]]:
        return {who: tactics.harmful(self.state.active[who]) for who in self.party + self.foes}

    @cached_property
    def healing(self) -> dict[str, list[Action]]:
        return {who: tactics.healing(self.state.active[who]) for who in self.party + self.foes}


class Ending(Struct, frozen=True):
    result: Literal["won", "lost", "drawn"]  # by the party
    round: int
    fell: list[str]  # of the heroes, as are the next
    died: list[str]


class Fight:
    """`witness` is shown each entry that the rules accept, with its steps."""

    def __init__(
        self, lineup: Lineup, chance: tactics.Chance, witness: Callable[[Workings], None] | None = None
    ) -> None:
        self.lineup, self.chance, self.witness = lineup, chance, witness
        self.state, self.place, self.rules = lineup.state.copy(), lineup.newest, RULE_SETS[lineup.state.rules]
        self.down = {who for who in lineup.party + lineup.foes if self._is_down(self.state.active[who])}
        self.fell = set(self.down)

    def play(self) -> Ending:
        self._begin()
        last_round = max(1, current(self.state).round) + MOST_ROUNDS - 1
        while not self._is_decided() and self._next_turn(last_round):
            self._take_the_turn()
        result, round_ = self._result(), current(self.state).round
        self._roll_on(round_ + _MOST_ROUNDS_DYING)
        fell = [who for who in self.lineup.heroes if who in self.fell]
        return Ending(result, round_, fell, [who for who in fell if self.state.active[who].dead])

    def _begin(self) -> None:
        if self.state.combat is None:
            fighters = self.lineup.party + self.lineup.foes
            self._record(a.CombatStarted(), *(e.Joined(None, self._roll(20), who=who) for who in fighters))
        elif self._has_acted_this_round(self.state.combat.turn):
            return
        self._take_the_turn()

    def _has_acted_this_round(self, who: str) -> bool:
        c = self.state.active.get(who)
        return c is None or c.last_acted == self.state.now

    def _is_decided(self) -> bool:
        return self.down.issuperset(self.lineup.party) or self.down.issuperset(self.lineup.foes)

    def _result(self) -> Literal["won", "lost", "drawn"]:
        if self.down.issuperset(self.lineup.party):
            return "lost"
        return "won" if self.down.issuperset(self.lineup.foes) else "drawn"

    def _next_turn(self, last_round: int) -> bool:
        """What ends or ticks just before a turn may take its fighter out, and then the next one is up."""
        while (turn := combat.following(self.rules, self.state)) and turn.round <= last_round:
            if self._record(turn):
                return True
        return False

    def _take_the_turn(self) -> None:
        who, lineup = current(self.state).turn, self.lineup
        self._roll_the_checks(who)
        if who in self.down or who not in lineup.harmful or self._is_decided():
            return
        allies, enemies = (lineup.party, lineup.foes) if who in lineup.party else (lineup.foes, lineup.party)
        if lineup.healing[who] and (dying := next(filter(self._is_dying, allies), None)):
            for action in lineup.healing[who]:
                if self._do(who, action, [self.state.active[dying]]):
                    return
        conscious = [self.state.active[each] for each in enemies if each not in self.down]
        for action in lineup.harmful[who]:
            if self._do(who, action, tactics.targets(self.rules, action, conscious, lineup.aiming, self.chance)):
                return

    def _do(self, who: str, action: Action, targets: list[Character]) -> bool:
        """False if the rules refuse it."""
        if not self._record(None, e.Did(action.title, self._roll(SEEDS), tuple(c.id for c in targets), who=who)):
            return False
        for target in targets:
            while (c := self.state.active.get(target.id)) and c.saves:
                if not self._record(None, e.Saved(c.saves[0].name, self._roll(20), who=c.id)):
                    break
        return True

    def _roll_the_checks(self, who: str) -> None:
        for _ in range(_MOST_CHECKS_A_TURN):
            check = self._first_due(who)
            if check is None or not self._record(None, self._rolled(self.state.active[who], check)):
                return

    def _first_due(self, who: str) -> Check | None:
        c, fight = self.state.active.get(who), current(self.state)
        if c is None or not (c.owed or c.effects or c.coups or c.drains or c.saves):
            return None
        has_rolled = fight.check_made_in.get(who) == fight.round
        owed = saves.all_owed(self.rules, self.state, c)
        return next((check for check in owed if not (check.once_a_round and has_rolled)), None)

    def _rolled(self, c: Character, check: Check) -> e.Event:
        if check.name not in c.owed:
            return e.Saved(check.name, self._roll(20), who=c.id)
        then = None
        if dice := self.rules.conditions.dice_on_failing.get(check.name):
            then = e.Roll(dice.text, dice.bonus, dice.sides, tuple(map(self._roll, dice.sides)))
        return e.Checked(check.name, self._roll(20), None, then, who=c.id)

    def _roll_on(self, last_round: int) -> None:
        """Unaided, until no hero's life hangs on a roll."""
        while any(map(self._is_in_peril, self.lineup.heroes)) and self._next_turn(last_round):
            self._roll_the_checks(current(self.state).turn)

    def _is_in_peril(self, who: str) -> bool:
        c = self.state.active[who]
        if c.dead or not (c.owed or c.coups or who in self.down):
            return False
        return self._is_dying(who) or any(check.is_deadly for check in saves.all_owed(self.rules, self.state, c))

    def _is_dying(self, who: str) -> bool:
        c = self.state.active.get(who)
        return c is not None and not c.dead and "dying" in self.rules.conditions.of(c)

    def _is_down(self, c: Character) -> bool:
        return c.dead or c.retired or self.rules.is_unconscious(c)

    def _roll(self, sides: int) -> int:
        return 1 + int(self.chance() * sides)

    def _record(self, happening: a.Happening | None, *events: e.Event) -> bool:
        """False if the rules refuse any of it."""
        self.place += 1
        entry = unrecorded(self.state, happening, *events)
        work = fold(self.state, entry, self.place, explains=self.witness is not None)
        for who, (_, after) in work.changes.items():
            if self._is_down(after):
                self.down.add(who)
                self.fell.add(who)
            else:
                self.down.discard(who)
        is_accepted = not work.refused
        if self.witness and is_accepted:
            self.witness(work)
        return is_accepted
