"""Commands for what is lost or spent outside the pools: abilities, levels, uses, and life itself."""

from collections.abc import Sequence
from typing import Annotated

from ledger.commands.declaring.command import Command, Limited, for_each
from ledger.commands.declaring.declaration import Excepting, Lift, Name, Override, Whom, argument, flag
from ledger.writing import defences, limits, terms
from ledger.writing.context import Context, Plan
from ledger.writing.dice import Amount, read_dice
from projections.refusal import Refusal
from projections.rules.characters.roster import MOST_LEVELS
from projections.stored import events as e
from projections.stored.sheet import ABILITIES
from projections.words import listed, shown

CounterName = Annotated[str, argument("counter", "Any word, such as channel or wand.")]


class AbilityDamage(Command, frozen=True, tag="ability-damage"):
    """Damage an ability, or restore it."""

    _examples = ("ability-damage val str 1d6", "ability-damage val str 4 --restore")

    targets: Whom
    ability: Annotated[str, argument("choice", "From str to cha.", shown_as="ABILITY", choices=ABILITIES)]
    amount: Annotated[Amount, argument("amount", "A number, or dice for the program to roll.", is_the_amount=True)]
    restore: Annotated[bool, flag("switch", "Heal that much.")] = False
    faces: Annotated[Sequence[int] | None, flag("numbers", "From real dice.", label="What your own dice show")] = None
    excepting: Excepting = None

    def _plan(self, context: Context) -> Plan:
        ability = defences.ability_called(self.ability)
        if ability is None:
            raise Refusal(f"{shown(self.ability)} is not an ability.", f"Choose {listed(ABILITIES, 'or')}.")
        roll = context.roller.throw("points", read_dice(self.amount), self.faces)
        limits.number(roll.total(), "ability damage", 1)
        event = e.AbilityDamaged(ability, roll, self.restore)
        return Plan("ability-damage", for_each(context.targets(self.targets, self.excepting), event))


class Drain(Command, frozen=True, tag="drain"):
    """Give negative levels, or take them off."""

    _examples = ("drain ana 2 --dc 16", "drain ana 1 --restore")
    _title = "Negative levels"

    targets: Whom
    levels: Annotated[int, argument("number", "How many.", is_the_amount=True)]
    dc: Annotated[int | None, flag("number", "Each owes a Fortitude save at this DC, 24 hours later.", label="DC")] = (
        None
    )
    restore: Annotated[bool, flag("switch", "Take them off, the newest first.")] = False
    excepting: Excepting = None
    permanent: Annotated[bool, flag("switch", "They owe no save, and outlast death.")] = False

    def _plan(self, context: Context) -> Plan:
        limits.at_most_one(dc=self.dc, restore=self.restore, permanent=self.permanent)
        levels = limits.number(self.levels, "negative levels", 1, MOST_LEVELS)
        event = e.Drained(levels, limits.optional(self.dc, "a DC", 1) or 0, self.restore, self.permanent)
        return Plan("drain", for_each(context.targets(self.targets, self.excepting), event))


class Uses(Command, frozen=True, tag="uses"):
    """Give someone uses a day, or charges.

    A night renews daily uses. Giving a counter again moves only its maximum, and 0 removes it."""

    _examples = ("uses kyra channel 5", "uses kyra wand 50 --charges")
    _title = "Set daily uses or charges"

    name: Name
    counter: CounterName
    count: Annotated[int, argument("number", "The maximum.", is_the_amount=True)]
    charges: Annotated[bool, flag("switch", "Nothing renews them.")] = False

    def _plan(self, context: Context) -> Plan:
        counter, count = terms.as_word(self.counter, "a counter's name"), limits.number(self.count, "uses")
        return Plan("uses", [e.CounterSet(counter, count, self.charges, who=context.one(self.name).id)])


class Use(Limited, frozen=True, tag="use"):
    """Spend uses or charges, or give them back."""

    _examples = ("use kyra channel", "use kyra wand 3 --restore")
    _title = "Spend a use"
    _players_may = True

    name: Name
    counter: CounterName
    count: Annotated[int, argument("number", "How many. Default 1.", is_the_amount=True)] = 1
    restore: Annotated[bool, flag("switch", "Give them back.")] = False
    override: Override = None
    lift: Lift = ()

    def _plan(self, context: Context) -> Plan:
        counter, count = terms.as_word(self.counter, "a counter's name"), limits.number(self.count, "uses", 1)
        event = e.CounterUsed(counter, count, self.restore, who=context.one(self.name).id)
        return Plan("use", [event], override=limits.override(self.override))


class Kill(Command, frozen=True, tag="kill"):
    """Record a death outright, as from a failed save."""

    _examples = ("kill ana --reason drowned",)

    targets: Whom
    reason: Annotated[str, flag("text", "How they died.")] = ""
    excepting: Excepting = None

    def _plan(self, context: Context) -> Plan:
        event = e.Killed(limits.text(self.reason, "a reason"))
        return Plan("kill", for_each(context.targets(self.targets, self.excepting), event))
