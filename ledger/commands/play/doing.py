"""The command that does an action."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from msgspec.structs import replace

from ledger.commands.declaring.command import Command, Limited
from ledger.commands.declaring.declaration import Excepting, Field, Lift, Override, argument, fields_of, flag
from ledger.writing import action_words, limits, lookup
from ledger.writing.action_words import Several
from ledger.writing.context import Context, Plan
from ledger.writing.dice import Amount
from ledger.writing.lookup import Identity, Targets
from projections.character import Character
from projections.dice import SEEDS
from projections.refusal import Refusal, advise, refusal_of
from projections.rules.actions import repertoire
from projections.rules.actions.loads import healing_of
from projections.rules.actions.repertoire import Stroke
from projections.state import in_order
from projections.stored import events as e
from projections.stored.entries import Recorded
from projections.stored.terms import Harm
from projections.words import counted, many

_MOST_EXTRAS = 20


class WithBlowFlags(Command, frozen=True, kw_only=True):
    """What an action may always have, or have for one time."""

    extras: Annotated[
        str | Sequence[Amount],
        flag(
            "amount",
            "A further part, never multiplied.",
            "--extra",
            shown_as="AMOUNT[:TYPE]",
            repeats=True,
            label="Extra parts",
        ),
    ] = ()
    nonlethal: Annotated[bool, flag("switch", "Meant to subdue.")] = False
    threat: Annotated[bool, flag("switch", "With no attack roll, it costs vigor and not wounds.")] = False
    swift: Annotated[bool, flag("switch", "A hit from the Threat DC, as with a bow.")] = False
    called_shot: Annotated[bool, flag("switch", "Critical on a natural 15 to 20.")] = False
    sneak: Annotated[bool, flag("switch", "A sneak attack.")] = False
    halve_dr: Annotated[bool, flag("switch", "Halves DR.", label="Halve DR")] = False
    frantic: Annotated[bool, flag("switch", "The target defends frantically.")] = False

    def _flags(self, *also: str) -> tuple[str, ...]:
        names = ("nonlethal", "threat", "swift", "called_shot", "sneak", "halve_dr", "frantic", *also)
        return tuple(name.replace("_", "-") for name in names if getattr(self, name))

    def _extras(self, context: Context) -> tuple[Harm, ...]:
        limits.number(len(many(self.extras)), "the extras of one action", 0, _MOST_EXTRAS)
        return tuple(action_words.extra(context, each) for each in many(self.extras))


class Do(WithBlowFlags, Limited, frozen=True, tag="do"):
    """Do an action: roll it, judge it, and land all that follows.

    Each attack goes at the first target who is still conscious. Whatever you do not type, or type as -, is rolled. A
    correction judges it again with the same dice."""

    _examples = (
        "do wight slam ana",
        "do val longsword orc --roll 19:12,7 --bonus 2",
        'do "Goblin*" bow ana',
        "do drake breath party --saves ana=14",
        "do val drink",
    )
    _title = "Do an action"
    _players_may = True

    doers: Annotated[
        Targets, argument("targets", "Who does it. Several take no typed dice.", shown_as="DOERS", label="Who does it")
    ]
    title: Annotated[str, argument("action", "The action, by any unique start of its title.", shown_as="TITLE")]
    targets: Annotated[
        Targets | None, argument("targets", "Default, if it harms nobody: the doer.", label="On whom")
    ] = None
    roll: Annotated[
        Several | None,
        flag("text", "Each attack's d20, with its confirmation's after a colon.", shown_as="19:12,7", label="Each d20"),
    ] = None
    total: Annotated[
        Several | None, flag("text", "In place of the d20s: each attack's whole total.", shown_as="25,13")
    ] = None
    amount: Annotated[
        Several | None,
        flag(
            "text",
            "Each attack's main damage, or the healing. A critical does not multiply it. Extra parts are still rolled.",
            shown_as="12,9",
        ),
    ] = None
    hit: Annotated[bool, flag("switch", "Your word: every attack hits.", label="All hit")] = False
    miss: Annotated[bool, flag("switch", "Your word: every attack misses.", label="All miss")] = False
    crit: Annotated[bool, flag("switch", "Your word: every attack is a critical.", label="All are criticals")] = False
    bonus: Annotated[int | None, flag("number", "Moves each attack this time, as for flanking or cover.")] = None
    miss_chance: Annotated[int | None, flag("number", "The percentage of hits that are lost this time.")] = None
    saves: Annotated[
        str | Mapping[str, int | None] | None, flag("faces", "The faces of targets' saves.", shown_as="ana=14,g2=3")
    ] = None
    once: Annotated[bool, flag("switch", "Only the first attack: a standard action.", label="One attack only")] = False
    free: Annotated[
        bool, flag("switch", "Once, and not as their action: an attack of opportunity.", label="Attack of opportunity")
    ] = False
    seed: Annotated[int | None, flag("number", "Fixes every die, as in the script of a simulated fight.")] = None
    excepting: Excepting = None
    override: Override = None
    lift: Lift = ()

    def _plan(self, context: Context) -> Plan:
        doers = in_order(context.targets(self.doers))
        if len(doers) > 1:
            self._require_no_typed_dice()
            context.leniency.skippable |= {c.id for c in doers}
        did = self._as_typed(context)
        events = [replace(did, who=c.id, title=action_words.title_meant(c, self.title)) for c in doers]
        strokes = [self._strokes(context, c, event) for c, event in zip(doers, events, strict=True)]
        landings = sum(1 if each.bonus is not None else len(did.targets) for own in strokes for each in own)
        limits.number(landings, "the blows of one entry", 0, limits.MOST_TARGETS)
        if any(strokes):
            self._require_a_use_for_each(context, doers[0], did, [each for own in strokes for each in own])
        return Plan("do", events, override=limits.override(self.override))

    def _require_no_typed_dice(self) -> None:
        for name in ("roll", "total", "amount", "saves"):
            if getattr(self, name) is not None:
                raise Refusal(f"Several doers take no `{name}`.", "Record each by itself.", code="conflict")

    def _as_typed(self, context: Context) -> e.Did:
        limits.at_most_one(hit=self.hit, miss=self.miss, crit=self.crit, roll=self.roll)
        limits.at_most_one(hit=self.hit, miss=self.miss, crit=self.crit, total=self.total)
        word: Literal["", "hit", "miss", "critical"] = "critical" if self.crit else "hit" if self.hit else ""
        targets = self._targets(context)
        return e.Did(
            "",
            limits.optional(self.seed, "a seed", 1, SEEDS) or context.roller.sealed_seed(),
            tuple(c.id for c in targets),
            tuple(c.id for c in targets if c.id in context.grouped),
            action_words.rolls(self.roll, self.total),
            () if self.amount is None else action_words.amounts(self.amount),
            self._saves(context, targets),
            "miss" if self.miss else word,
            limits.optional_signed(self.bonus, "`bonus`") or 0,
            limits.optional(self.miss_chance, "a miss chance", 0, 100) or 0,
            self._extras(context),
            self._flags(),
            once=self.once or self.free,
            free=self.free,
        )

    def _targets(self, context: Context) -> list[Character]:
        targets = context.targets(self.targets, self.excepting) if self.targets else []
        for c in targets:
            if c.retired:
                raise refusal_of(c.name, "is retired", advise("Bring them back", "recall", name=c.name), code="retired")
            if c.encounter:
                bring_in = advise("Bring them in", "enter", encounter=c.encounter)
                raise refusal_of(c.name, f"waits for the encounter {c.encounter}", bring_in, code="waiting")
        return targets

    def _saves(self, context: Context, targets: list[Character]) -> tuple[tuple[str, int], ...]:
        faces = {}
        for name, face in lookup.faces_by_name(self.saves or {}).items():
            c = context.one(name)
            if c.id not in (each.id for each in targets):
                raise Refusal(f"`saves` names {c.name}, who is not among the targets.", code="conflict")
            if face is not None:
                faces[c.id] = limits.number(face, "the face of a d20", 1, 20)
        return tuple(faces.items())

    def _strokes(self, context: Context, doer: Character, did: e.Did) -> list[Stroke]:
        """None if they cannot do it, which the rules then say."""
        try:
            return repertoire.strokes(context.rules, doer, repertoire.named(doer, did.title), once=did.once)
        except Refusal:
            return []

    def _require_a_use_for_each(self, context: Context, doer: Character, did: e.Did, strokes: list[Stroke]) -> None:
        """What was typed must not silently do nothing. A refold is more lenient, since the table did type it."""
        attacks = sum(each.bonus is not None for each in strokes)
        for name, typed, most in (
            ("roll" if self.roll else "total", did.rolls, attacks),
            ("amount", did.amounts, len(strokes)),
        ):
            if len(typed) > most:
                made = f"makes {counted(attacks, 'attack')}" if attacks or name != "amount" else "lands once"
                hints = ["A threat and its confirmation are one value, as in 19:12."] if name != "amount" else []
                if attacks and (condition := repertoire.kept_to_one_attack(context.rules, doer)):
                    made += f", since {doer.name} is {condition}"
                raise Refusal(f"`{name}` has {counted(len(typed), 'value')}, and this {made}.", *hints, code="conflict")
        for stroke, amount in zip(strokes, did.amounts, strict=False):
            action = stroke.action
            spell = healing_of(doer, action)[0] if action.heals else None
            is_rolled = action.damage or (spell and (not spell.source or context.rules.healing.rolls_healing(spell)))
            if amount is not None and not is_rolled:
                raise Refusal(f"{action.title} rolls nothing that `amount` could stand for.", code="conflict")
        if self.threat and attacks:
            raise Refusal("Its attack roll says whether it is a threat, so leave out `threat`.", code="conflict")
        if did.word and (did.bonus or did.miss_chance):
            context.remarks.append("Your word stands, so no bonus or miss chance counts.")
        elif did.bonus and self.total is not None:
            context.remarks.append("The bonus is not added to a total that you typed.")
        if self.saves and all(each.action.gives and not each.action.save for each in strokes):
            hint = "A save against what it gives is rolled for an NPC, and a hero owes it afterwards."
            raise Refusal("`saves` is for a save against the action itself, and it has none.", hint, code="conflict")
        needs = {
            "an attack": (attacks, ("hit", "miss", "crit", "bonus", "miss_chance", "swift", "called_shot")),
            "a save": (any(each.action.save for each in strokes), ("saves",)),
            "harm": (any(each.action.harms for each in strokes), ("extras", "nonlethal", "sneak", "halve_dr")),
        }
        for what, (is_there, names) in needs.items():
            for name in names:
                if getattr(self, name) and not is_there:
                    raise Refusal(f"`{name}` is for {what}, which this action does not have.", code="conflict")

    def _with_amount(self, amount: int | str, old: Recorded) -> Command | None:
        hint = "To change what was typed, give the whole `command`. Its dice stay as they fell."
        raise Refusal("An action has no one amount.", hint, code="conflict")

    def _target_field(self) -> Field | None:
        return next(field for field in fields_of(Do) if field.name == "targets")

    def _with_targets(self, targets: list[Identity]) -> Command:
        """A save stays with whoever rolled it."""
        saves = {who: face for who, face in lookup.faces_by_name(self.saves or {}).items() if who in targets}
        return replace(self, targets=targets, saves=saves or None)
