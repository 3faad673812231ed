"""Commands that record a blow."""

from collections.abc import Sequence
from itertools import islice
from typing import Annotated, Any, ClassVar

from msgspec.structs import asdict, replace

from ledger.commands.declaring.command import Command
from ledger.commands.declaring.declaration import Excepting, Name, Whom, argument, flag, verb_of
from ledger.writing import blow_words, defences, limits, lookup, terms
from ledger.writing.context import Context, Plan
from ledger.writing.dice import Amount, part_purpose, read_dice, sides_of
from ledger.writing.lookup import Identity, Targets
from projections.character import Character
from projections.refusal import Refusal, reader
from projections.rules.core.declarations import Throw
from projections.rules.damage.damage_types import enhancement
from projections.stored import events as e
from projections.stored.entries import Recorded
from projections.stored.sheet import ENERGY, PHYSICAL
from projections.stored.terms import Terms
from projections.words import many

_MOST_EXTRAS = 100
_STORED_AS_FLAGS = (
    "swift",
    "called_shot",
    "nonlethal",
    "poison",
    "disease",
    "touch",
    "threat",
    "frantic",
    "sneak",
    "halve_dr",
    "area",
)

Damage = Annotated[
    Amount, argument("amount", "A number rolled at the table, or dice for the program to roll.", is_the_amount=True)
]


class _Blow(Command, frozen=True, kw_only=True):
    more: Annotated[
        str | Sequence[Amount],
        argument(
            "type",
            "Types, such as fire, +3 or nonlethal. Before them, hit takes more amounts.",
            shown_as="MORE",
            repeats=True,
            label="Further amounts or types",
        ),
    ] = ()
    by: Annotated[str | None, flag("character", "Who struck.")] = None
    types: Annotated[
        str | Sequence[str],
        flag("type", "Such as fire, or silver,magic.", "--type", shown_as="TYPES", repeats=True, label="Type"),
    ] = ()
    extras: Annotated[
        str | Sequence[Amount],
        flag("amount", "A further part.", "--extra", shown_as="AMOUNT[:TYPE]", repeats=True, label="Extra parts"),
    ] = ()
    half: Annotated[Targets | None, flag("targets", "Those who saved for half.", label="Saved for half")] = None
    excepting: Excepting = None
    faces: Annotated[
        Sequence[int] | None,
        flag(
            "numbers",
            "From real dice: the main part with its repeats, sneak dice, extras.",
            label="What your own dice show",
        ),
    ] = None
    area: Annotated[bool, flag("switch", "A burst with a Reflex save, which evasion and swarms heed.")] = False
    nonlethal: Annotated[bool, flag("switch", "Meant to subdue. The rule set says what that does.")] = False
    poison: Annotated[bool, flag("switch", "Takes hold if the blow wounds.", label="Only mark as poisoned")] = False
    disease: Annotated[bool, flag("switch", "Takes hold if the blow wounds.", label="Only mark as diseased")] = False
    touch: Annotated[bool, flag("switch", "Poison or disease takes hold without a wound.")] = False
    inflicts: Annotated[
        str | Sequence[str],
        flag(
            "effect",
            "A known effect that it gives.",
            "--inflict",
            shown_as="EFFECT",
            repeats=True,
            label="Poison or effect that it gives",
        ),
    ] = ()
    threat: Annotated[bool, flag("switch", "Costs vigor, not wounds.")] = False
    frantic: Annotated[bool, flag("switch", "The target defends frantically.")] = False
    sneak: Annotated[bool, flag("switch", "A sneak attack, which needs its attacker named.")] = False
    halve_dr: Annotated[bool, flag("switch", "Halves DR.", label="Halve DR")] = False
    to: Annotated[
        str | None,
        flag(
            "choice",
            "For negative energy: wp takes 1 for each die.",
            shown_as="POOL",
            choices=("vp", "wp"),
            label="Aimed at",
        ),
    ] = None

    by_nobody: Annotated[
        bool, flag("switch", "As by a trap. In a combat it is else taken to be of whoever's turn it is.")
    ] = False

    def _events(self, context: Context, targets: Targets, amount: Amount, blow: e.Blow) -> list[e.Event]:
        amounts, plain_types = blow_words.amounts_and_types(context.state, targets, amount, many(self.more))
        if len(amounts) > 1 and type(blow) is not e.Blow:
            raise Refusal(
                "Only a plain hit can be a full attack, with several amounts.",
                "Record each of these by itself.",
                code="conflict",
            )
        limits.number(len(amounts), "the blows of a full attack", 1, _MOST_EXTRAS)
        struck, halved = context.targets(targets, self.excepting), context.ids(self.half)
        for word in lookup.words_of(self.half):
            if context.ids([word]).isdisjoint(c.id for c in struck):
                raise Refusal(f"`half` names {word.strip()!r}, who is not among the targets.", code="conflict")
        limits.number(len(many(self.extras)), "the extras of one blow", 0, _MOST_EXTRAS)
        limits.at_most_one(by=self.by, by_nobody=self.by_nobody)
        types = defences.damage_types([*many(self.types), *plain_types])
        flags = [name for name in _STORED_AS_FLAGS if getattr(self, name, False)]
        if "nonlethal" in types and not self.nonlethal:
            flags.append("nonlethal")
        blow = replace(
            blow,
            types=tuple(defences.known_type(context.state, kind) for kind in types if kind != "nonlethal"),
            flags=tuple(name.replace("_", "-") for name in flags),
            by=context.one(self.by).id if self.by else "",
            to=blow_words.aimed_at(context.rules, self.to),
            by_nobody=self.by_nobody,
        )
        extras = [_extra(context, extra) for extra in many(self.extras)]
        blows = _rolled(context, blow, [[Throw(read_dice(each)), *extras] for each in amounts], self.faces)
        limits.number(len(blows) * len(struck), "the blows of one entry", 0, limits.MOST_TARGETS)
        _remark_on_a_fallen_attacker(context, blow)
        _remark_on_a_weapon_of_energy(context, blow.types)
        seed = context.roller.sealed_seed() if self.inflicts else 0
        events: list[e.Event] = []
        for c in struck:
            own: dict[str, Any] = {"who": c.id, "half": c.id in halved, "inflicts": self._inflicted(context, c)}
            events += [replace(each, seed=seed, grouped=c.id in context.grouped, **own) for each in blows]
        return events

    def _inflicted(self, context: Context, struck: Character) -> tuple[Terms, ...]:
        limits.number(len(many(self.inflicts)), "the effects of one blow", 0, _MOST_EXTRAS)
        if isinstance(before := context.event_before(struck.id), e.Blow):
            return before.inflicts
        found = []
        for typed in many(self.inflicts):
            known = terms.known(context, typed, struck, context.one(self.by) if self.by else None, None)
            if known is None:
                raise terms.unknown(context, typed, "To inflict one of your own, define it first.")
            found.append(terms.require_sense(known))
        return tuple(found)

    def _with_amount(self, amount: int | str, old: Recorded) -> Command | None:
        if any(isinstance(event, e.Blow) and event.nth for event in old.events):
            hint = "To change its blows, give the whole `command`."
            raise Refusal("A full attack has several amounts.", hint, code="conflict")
        return super()._with_amount(amount, old)

    def _with_targets(self, targets: list[Identity]) -> Command:
        """A save stays with whoever made it, but that of a lone target goes with the blow."""
        halved, was_alone = list(many(self.half or ())), len(many(getattr(self, "targets", "one"))) == 1
        still_halved = targets if halved and was_alone else [who for who in targets if who in halved]
        return super()._with_targets(targets)._with("half", still_halved)


def _rolled(context: Context, blow: e.Blow, typed: list[list[Throw]], faces: Sequence[int] | None) -> list[e.Blow]:
    """A blow for each list of typed parts, thrown as the rule set says."""
    attacker, options = context.state.find(blow.by), context.state.options
    thrown = [context.rules.blows.throws(options, blow, each, attacker.level if attacker else 1) for each in typed]
    dice = [(part_purpose(t.kind), sides) for throws in thrown for t in throws for sides in sides_of(t.dice, t.times)]
    fallen = iter(context.roller.faces(dice, faces))

    def part(throw: Throw) -> e.Part:
        sides = tuple(sides_of(throw.dice, throw.times))
        own_faces, repeats = tuple(islice(fallen, len(sides))), throw.times - 1 if sides else 0
        return e.Part(throw.dice.text, throw.dice.bonus, sides, own_faces, throw.kind, throw.type, repeats)

    return [replace(blow, parts=tuple(map(part, throws)), nth=nth) for nth, throws in enumerate(thrown)]


@reader
def _extra(context: Context, typed: Amount) -> Throw:
    amount, colon, kind = str(typed).partition(":")
    return Throw(
        read_dice(amount), "extra", defences.known_type(context.state, defences.damage_type(kind)) if colon else ""
    )


def _remark_on_a_weapon_of_energy(context: Context, types: tuple[str, ...]) -> None:
    energy = [kind for kind in types if kind in ENERGY]
    if energy and (enhancement(types) or not set(PHYSICAL).isdisjoint(types)):
        context.remarks.append(
            f"All of it counts as {energy[0]}, and so meets no DR. "
            f"A weapon's added energy is an extra part: 1d6:{energy[0]}"
        )


def _remark_on_a_fallen_attacker(context: Context, blow: e.Blow) -> None:
    attacker = context.state.find(blow.by)
    if attacker and (attacker.dead or context.rules.is_unconscious(attacker)):
        state = "dead" if attacker.dead else "unconscious"
        context.remarks.append(f"{attacker.name} is {state}. The blow stands, since they are only named as its dealer.")


class Hit(_Blow, frozen=True, tag="hit"):
    """Record a blow that landed.

    Several targets share one roll. Several amounts are a full attack, in which each blow meets DR by itself."""

    _examples = (
        "hit ish 12 --by orc",
        "hit troll 12 9 11 magic slashing",
        'hit "Goblin*" 6d6 fire --area --half g2,g5',
    )

    targets: Whom
    amount: Damage

    def _plan(self, context: Context) -> Plan:
        return Plan("hit", self._events(context, self.targets, self.amount, e.Blow()))


class Crit(_Blow, frozen=True, tag="crit"):
    """Record a confirmed critical.

    Dice are rolled as the rule set says. A typed number is the final roll, and is never multiplied."""

    _examples = ("crit ogre 1d12+4 -x 3", "crit ana 19 --by orc")
    _title = "Critical"
    _event: ClassVar[type[e.Critical]] = e.Critical

    targets: Whom
    amount: Damage
    multiplier: Annotated[int, flag("number", "Default 2.", "--multiplier", "-x")] = 2

    def _plan(self, context: Context) -> Plan:
        blow = self._event(multiplier=limits.number(self.multiplier, "a multiplier", 2))
        return Plan(verb_of(type(self)), self._events(context, self.targets, self.amount, blow))


class Coup(Crit, frozen=True, tag="coup"):
    """Record a coup de grace.

    It is a critical, after which a survivor owes a Fortitude save or dies."""

    _examples = ("coup guard 1d8+4 -x 3", "coup troll 22 fire --by ana")
    _title = "Coup de grace"
    _event: ClassVar[type[e.Critical]] = e.Coup


def as_critical(blow: Command, multiplier: int) -> Crit | None:
    """None unless it is a hit or a critical."""
    if isinstance(blow, Crit):
        return replace(blow, multiplier=multiplier)
    return Crit(**asdict(blow), multiplier=multiplier) if isinstance(blow, Hit) else None


class Attack(_Blow, frozen=True, tag="attack"):
    """Decide an attack: miss, threat or hit.

    The target needs a Threat DC and a Hit DC on their sheet."""

    _examples = ("attack guard 1d4+4 --total 23 --natural 15 --called-shot --by eydis --sneak",)
    _title = "Decide an attack"

    target: Name
    amount: Damage
    total: Annotated[int, flag("number", "The attack roll with its bonus.")]
    natural: Annotated[int | None, flag("number", "The face of the d20.")] = None
    swift: Annotated[bool, flag("switch", "A hit from the Threat DC, as with a bow.")] = False
    called_shot: Annotated[bool, flag("switch", "Critical on a natural 15 to 20.")] = False

    def _plan(self, context: Context) -> Plan:
        blow = e.Attacked(
            total=limits.signed(self.total, "an attack total"),
            natural=limits.optional(self.natural, "a d20", 1, 20) or 0,
        )
        return Plan("attack", self._events(context, [Identity(context.one(self.target).id)], self.amount, blow))
