"""Commands that record a blow."""

from collections.abc import Sequence
from itertools import islice

from msgspec.structs import replace

from ledger.commands.base import Command, Context, Plan, Words, optional
from ledger.writing import defences, limits
from ledger.writing.dice import Amount, part_purpose, read_dice, sides_of
from ledger.writing.names import Targets
from projections import events as e
from projections.refusal import Refusal
from projections.rules.protocol import Throw
from projections.sheet import ENERGY, USUAL_TYPES
from projections.words import listed, many, nearest

_MOST_EXTRAS = 100


class _BlowCommand(Command, frozen=True, kw_only=True):
    by: str | None = None
    types: Words = ()
    extras: str | Sequence[Amount] = ()  # each AMOUNT or AMOUNT:TYPE
    half: Targets | None = None
    excepting: Targets | None = None
    faces: Sequence[int] | None = None
    nonlethal: bool = False
    poison: bool = False
    disease: bool = False
    touch: bool = False
    threat: bool = False
    frantic: bool = False
    sneak: bool = False
    halve_dr: bool = False

    def _events(self, context: Context, targets: Targets, amount: Amount, blow: e.Blow) -> list[e.Event]:
        flags = context.flags(
            nonlethal=self.nonlethal, poison=self.poison, disease=self.disease, touch=self.touch,
            threat=self.threat, frantic=self.frantic, sneak=self.sneak, halve_dr=self.halve_dr,
        )  # fmt: skip
        struck, halved = context.targets(targets, self.excepting), context.ids(self.half)
        named = [word for word in ",".join(many(self.half or ())).split(",") if word.strip()]
        for word in named:
            if not context.ids(word) & {c.id for c in struck}:
                raise Refusal(f"--half names {word.strip()!r}, who is not among the targets.")
        types = tuple(_known_type(context, kind) for kind in defences.damage_types(many(self.types)))
        typed = many(self.extras)
        limits.number(len(typed), "the extras of one blow", 0, _MOST_EXTRAS)
        extras = [_extra(context, extra) for extra in typed]
        blow = replace(blow, types=types, flags=blow.flags + flags, by=context.one(self.by).id if self.by else "")
        blow = rolled(context, blow, [Throw(read_dice(amount)), *extras], self.faces)
        attacker = context.state.find(blow.by)
        if attacker and (attacker.dead or "unconscious" in context.rules.conditions(attacker)):
            context.remarks.append(
                f"{attacker.name} is {'dead' if attacker.dead else 'unconscious'}, but --by only names them."
            )
        return [replace(blow, who=c.id, half=c.id in halved) for c in struck]


def rolled(context: Context, blow: e.Blow, typed: list[Throw], faces: Sequence[int] | None) -> e.Blow:
    """The blow with its parts, thrown as the rule set says."""
    attacker = context.state.find(blow.by)
    throws = context.rules.throws(context.state.options, blow, typed, attacker.level if attacker else 1)
    sides = [sides_of(throw.dice, throw.times) for throw in throws]
    dice = [(part_purpose(throw.kind), each) for throw, own in zip(throws, sides, strict=True) for each in own]
    fallen = iter(context.roller.faces(dice, faces))
    parts = [
        e.Part(throw.dice.text, throw.dice.bonus, tuple(own), tuple(islice(fallen, len(own))), throw.kind, throw.type,
               throw.times - 1 if own else 0)
        for throw, own in zip(throws, sides, strict=True)
    ]  # fmt: skip
    return replace(blow, parts=tuple(parts))


def _extra(context: Context, typed: Amount) -> Throw:
    amount, colon, kind = str(typed).partition(":")
    return Throw(read_dice(amount), "extra", _known_type(context, defences.damage_type(kind)) if colon else "")


def _known_type(context: Context, kind: str) -> str:
    if kind in USUAL_TYPES or any(kind in c.sheet.types() for c in context.state.active.values()):
        return kind
    near = nearest(kind, USUAL_TYPES)
    raise Refusal(
        f"{kind!r} is not a usual damage type, and is in nobody's defences."
        + (f" Did you mean {near}?" if near else ""),
        f"Energy is {listed(ENERGY, 'or', most=9)}. Others are {listed(USUAL_TYPES[len(ENERGY) :], most=30)}.",
    )


def multiplier(context: Context, value: int) -> int:
    if limits.number(value, "a multiplier", 2) != 2:
        context.require("multiplier")
    return value


class Hit(_BlowCommand, frozen=True):
    """A blow that landed. `amount` is a number rolled at the table, or dice."""

    targets: Targets
    amount: Amount

    def _plan(self, context: Context) -> Plan:
        return Plan("hit", self._events(context, self.targets, self.amount, e.Blow()))


class Crit(_BlowCommand, frozen=True):
    """A confirmed critical."""

    targets: Targets
    amount: Amount
    multiplier: int = 2

    def _plan(self, context: Context) -> Plan:
        blow = e.Critical(multiplier=multiplier(context, self.multiplier))
        return Plan("crit", self._events(context, self.targets, self.amount, blow))


class Attack(_BlowCommand, frozen=True):
    """An attack roll, for a rule set that decides from it what the blow comes to."""

    target: str
    amount: Amount
    total: int
    natural: int | None = None
    swift: bool = False
    called_shot: bool = False

    def _plan(self, context: Context) -> Plan:
        context.require("attack")
        blow = e.Attacked(
            flags=context.flags(swift=self.swift, called_shot=self.called_shot),
            total=limits.signed(self.total, "an attack total"),
            natural=optional(self.natural, limits.number, "a d20", 1, 20) or 0,
        )
        return Plan("attack", self._events(context, context.one(self.target).name, self.amount, blow))
