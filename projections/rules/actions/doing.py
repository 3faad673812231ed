"""Doing an action: what it asks of the doer, each of its attacks in turn, and what it costs."""

from collections.abc import Hashable
from contextlib import suppress

from msgspec.structs import astuple, replace

from projections.character import Character, pack
from projections.lasting import Load, OwedSave
from projections.refusal import LimitRefusal, Refusal, refusal_of
from projections.rules.actions import attacks, landing, loads, repertoire
from projections.rules.actions.landing import Cast
from projections.rules.actions.repertoire import FULL_ATTACK, Stroke
from projections.rules.core import abilities, checks, modifiers, uses
from projections.rules.core.attack_rolls import ATTACK, Result
from projections.rules.damage import defences, traits
from projections.rules.effects import namesakes
from projections.stored.actions import Action, Typed
from projections.stored.events import Acted, Blow, Did
from projections.stored.terms import Harm
from projections.words import name_key
from projections.workings import CORE, RULING, Attack, Rule, Share, Workings

DOING = Rule(
    "action.doing", CORE,
    "An action is an act unless it is free, and costs what that costs in the state that it leaves. It reveals a hidden "
    "doer. In a combat, one that recharges cannot be done again until that many more rounds have begun.",
)  # fmt: skip
REND = Rule(
    "action.rend", CORE, "An action rends once, when a second of its attacks hits one target. Nothing adds to that."
)
ONCE_A_TURN = Rule(
    "action.once-a-turn", RULING, "A flag that is good once a turn, such as a sneak attack, goes with the first hit."
)
_ACTED, _NOTHING_TYPED = Acted(), Typed()
RULES = (DOING, ATTACK, FULL_ATTACK, loads.DAMAGE, REND, ONCE_A_TURN, landing.DRAIN, namesakes.ANOTHER, checks.SAVE)


def do(work: Workings, c: Character, did: Did) -> list[Share]:
    action = repertoire.named(c, did.title)
    _require_able(work, c, did)
    strokes = repertoire.strokes(work.rules, c, action, once=did.once)
    if len(strokes) == 1 and not did.once and _has_several(action):
        why = repertoire.kept_to_one_attack(work.rules, c)
        with work.secretly(c.has_the_secret(why)):
            work.announce(FULL_ATTACK, "{}, so one attack only", why)
    for part in dict.fromkeys([stroke.action for stroke in strokes]):
        if part.spend or part.heal or part.recharge:
            _pay_for(work, c, part, did)
    deed = _Deed(work, c, did)
    for number, stroke in enumerate(strokes):
        deed.make(stroke, number)
    work.who, c.hidden = c.id, False
    c.last_busy, c.rested_until = work.moment("acted"), None
    if not (did.free or c.dead):
        # What they have just done to themselves may have left them in no state to pay.
        with suppress(Refusal):
            checks.act(work, c, _ACTED)
    return deed.cast.keep_the_others()


def _has_several(action: Action) -> bool:
    return len(action.routine) > 1 or len(action.attack) * action.count > 1


def _require_able(work: Workings, c: Character, did: Did) -> None:
    checks.require_conscious(work, c, "act")
    if c.conditions or c.effects:
        unable = next((each for each in modifiers.on(work.rules, c) if each.row.cannot_act), None)
        if unable and not work.lifts("unable"):
            raise LimitRefusal(f"{c.name} is {unable.name}, and cannot act.", code="unable")
    if c.owed and not did.free:
        # Only to see whether an act would be refused. Its cost comes after the action.
        steps = len(work.steps)
        work.rules.conditions.act(work, c.copy())
        del work.steps[steps:]


def _pay_for(work: Workings, c: Character, action: Action, did: Did) -> None:
    if action.spend:
        uses.spend(work, c, action.spend)
    elif counter := uses.of_a_source(c, action.heal):
        uses.spend(work, c, counter.name)
    combat, key = work.state.combat, name_key(action.title)
    if not (action.recharge and combat):
        return
    if (ready := c.ready_in_round(action, combat)) and not work.lifts("recharge"):
        raise LimitRefusal(f"{c.name} cannot do {action.title} again until round {ready}.", code="recharge")
    ready = combat.round + work.dice.roll(f"{did.seed}:{c.id}:{key}:recharge", action.recharge).total()
    work.announce(DOING, "{} is ready again in round {}", action.title, ready)
    c.recharging = (*(each for each in c.recharging if each[0] != key), (key, combat.number, ready))


class _Deed:
    """One doer's strokes in one entry."""

    def __init__(self, work: Workings, doer: Character, did: Did) -> None:
        self.work, self.doer, self.did = work, doer, did
        self.cast = Cast(work, doer)
        self.targets = [c for who in did.targets or (doer.id,) if (c := self.cast.copy_of(who))]
        if not self.targets:
            raise refusal_of(work.state.name_of(did.targets[0]), "is not in play", code="retired")
        self.attacks_made = 0
        self.hits: list[tuple[str, str]] = []  # the action's title, and its target
        self.rending: set[str] = set()  # the titles of those that have hit, and can rend
        self.rent: set[str] = set()
        self.reminded: set[str] = set()

    def make(self, stroke: Stroke, number: int) -> None:
        did, action = self.did, stroke.action
        if not did.targets and action.harms:
            raise Refusal(f"{action.title} needs a target.", "Say whom it is aimed at.", code="missing-field")
        if (action.flags or did.flags or did.extras) and not action.heals:
            spent = self.work.rules.blows.once_a_turn if self.hits else ()
            flags = tuple(flag for flag in dict.fromkeys((*action.flags, *did.flags)) if flag not in spent)
            action = replace(action, flags=flags, extras=action.extras + did.extras)
        key = f"{did.seed}:{self.doer.id}:{number}"
        self.work.dice.pause(key, self._so_far)
        amount = did.amounts[number] if number < len(did.amounts) else None
        if stroke.bonus is None:
            self._land_on_each(action, key, amount)
        else:
            self._attack(action, stroke.label, stroke.bonus, key, amount)

    def _so_far(self) -> Hashable:
        """All that the strokes to come may depend on, and all that is told of those that are made."""
        work, combat = self.work, self.work.state.combat
        touched = [*self.cast.copies.values(), *(after for _, after in work.changes.values())]
        results = frozenset((each.target, each.result) for each in work.attacks if each.result in ("hit", "critical"))
        hits = frozenset((hit, self.hits.count(hit) > 1) for hit in self.hits if hit[0] in self.rending)
        shares = tuple(map(astuple, [*work.shares, *self.cast.shares]))
        return tuple(map(pack, touched)), results, bool(self.hits), hits, shares, combat and combat.spent

    def _next_target(self) -> Character:
        for c in self.targets[:-1]:
            if not (c.dead or self.work.rules.is_unconscious(c)):
                return c
        return self.targets[-1]

    def _attack(self, action: Action, label: str, bonus: int, key: str, amount: int | None) -> None:
        work, did = self.work, self.did
        typed = did.rolls[self.attacks_made] if self.attacks_made < len(did.rolls) else _NOTHING_TYPED
        self.attacks_made += 1
        target = self._next_target()
        attack = Attack(self.doer.id, label, target.id, "passed over")
        work.attacks.append(attack)
        if target.dead:
            return
        roll, verdict = attacks.decide(work, self.doer, target, action, bonus, did, typed, key)
        attack.result, attack.against = self._unless_immune(target, action, verdict.result), verdict.against
        if work.explains:
            attack.roll, attack.confirmation = str(roll or ""), str(verdict.confirmation or "")
            work.who = self.doer.id
            with work.secretly(True):
                work.explain(ATTACK, "{:attack}", attack)
                if attack.confirmation:
                    work.explain(ATTACK, "to confirm it: {}", attack.confirmation)
        if attack.result in ("miss", "lost"):
            return
        if attack.result == "threat":
            flags = tuple(flag for flag in action.flags if flag not in work.rules.blows.once_a_turn)
            action = replace(action, flags=(*flags, "threat"), drain=0)
        multiplier = action.multiplier if attack.result == "critical" else 0
        self._deal(attack, target, loads.rolled(work, self.doer, action, key, amount, multiplier))
        self._remind(action)
        if attack.result != "threat":
            self.hits.append((action.title, target.id))
            self._rend(action, target, key)

    def _unless_immune(self, target: Character, action: Action, result: Result) -> Result:
        if result == "critical" and (trait := traits.against_criticals(target, Blow(types=action.types))):
            self.work.who = target.id
            self.work.announce(traits.NO_CRITICALS, "{}: no critical", trait)
            return "hit"
        return result

    def _deal(self, attack: Attack, target: Character, load: Load) -> None:
        harms, steps = len(self.work.harms), len(self.work.steps)
        landing.land(self.cast, target, load)
        if not self.work.explains:
            return
        for harm in self.work.harms[harms : harms + 1]:
            attack.rolled, attack.through = harm.rolled, harm.through
        for step in self.work.steps[steps:]:
            # The attack's own line says what was taken, and only nothing at all calls for the reason.
            step.notable = step.notable and not (step.rule is defences.DR and attack.through)
        attack.saps = tuple((key, roll.total()) for key, roll in load.saps if not abilities.is_immune(target, key))

    def _remind(self, action: Action) -> None:
        if action.not_played and action.title not in self.reminded:
            self.reminded.add(action.title)
            self.work.who = self.doer.id
            self.work.announce(DOING, "{}, not played: {}", action.title, ", ".join(action.not_played))

    def _rend(self, action: Action, target: Character, key: str) -> None:
        if not action.rend:
            return
        self.rending.add(action.title)
        is_due = action.title not in self.rent and self.hits.count((action.title, target.id)) > 1
        if not is_due or target.dead:
            return
        self.rent.add(action.title)
        nonlethal = tuple(flag for flag in action.flags if flag == "nonlethal")
        rend = Action.with_no_attack("rend", damage=Harm(action.rend), types=action.types, flags=nonlethal)
        attack = Attack(self.doer.id, "rend", target.id, "hit", is_a_rend=True)
        self.work.attacks.append(attack)
        self.work.who = self.doer.id
        self.work.explain(REND, "a second hit with {} rends", action.title)
        self._deal(attack, target, loads.rolled(self.work, self.doer, rend, f"{key}:rend", None))

    def _land_on_each(self, action: Action, key: str, amount: int | None) -> None:
        work = self.work
        if action.save and action.save[0] == "ref" and not action.negates:
            action = replace(action, flags=(*action.flags, "area"))
        load = loads.rolled(work, self.doer, action, key, amount)
        if brings := loads.in_words(load):
            work.who = ""
            work.announce(loads.DAMAGE, "{}'s {} {}.", self.doer.name, action.title, brings)
        refusals = []
        for target in self.targets:
            steps, before = len(work.steps), target.copy()
            try:
                self._land_on(target, action, load, key)
            except Refusal as refusal:
                # One that an override would lift is the GM's to decide. Any other leaves just this target out.
                if isinstance(refusal, LimitRefusal):
                    raise
                del work.steps[steps:]
                target.go_back_to(before)
                refusals.append(refusal)
                work.who = target.id
                work.announce(DOING, "left out: {}", refusal.message)
        if len(refusals) == len(self.targets):
            raise refusals[0]
        self._remind(action)

    def _land_on(self, target: Character, action: Action, load: Load, key: str) -> None:
        work = self.work
        work.who = target.id
        if target.dead and not action.heals:
            work.announce(FULL_ATTACK, "already dead, and passed over")
            return
        if target.id in self.did.grouped:
            blow, spell = load.blow and replace(load.blow, grouped=True), load.healing
            load = replace(load, blow=blow, healing=spell and replace(spell, grouped=True))
            if blow and (refusal := traits.left_out_of_the_group(work, target, blow)):
                raise refusal
        if action.save is None:
            landing.land(self.cast, target, load)
            return
        owed = OwedSave(action.title, *action.save, f"{key}:save:{target.id}", load, action.negates)
        face = dict(self.did.saves).get(target.id, 0)
        if face or target.role != "party":
            landing.settle(self.cast, target, owed, face)
        else:
            work.explain(checks.SAVE, "owes a save at DC {}", owed.dc)
            target.saves += (owed,)
