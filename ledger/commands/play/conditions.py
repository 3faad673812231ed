"""Commands for temporary points and conditions."""

from collections.abc import Sequence
from typing import Annotated

from ledger.commands.declaring.command import Command, for_each
from ledger.commands.declaring.declaration import Excepting, Whom, argument, flag
from ledger.writing import limits, terms
from ledger.writing.context import Context, Plan
from ledger.writing.dice import Amount, read_dice
from projections.rules.effects.spans import rounds_in
from projections.stored import events as e
from projections.stored.sheet import USUAL_CONDITIONS

Lasting = Annotated[
    int | str | None, flag("duration", "How long it lasts, such as 10m or 1h.", "--for", label="How long")
]
Rounds = Annotated[
    Amount | None, flag("amount", "Until this turn comes round for the Nth time. Dice will do.", shown_as="N")
]


def _length(context: Context, rounds: Amount | None, duration: int | str | None) -> tuple[int, int]:
    """In rounds and in seconds. In a combat, a length of time counts as rounds."""
    if duration is None:
        return 0 if rounds is None else terms.rounds(context, rounds), 0
    seconds = limits.seconds(duration)
    return rounds_in(seconds), seconds


class Temp(Command, frozen=True, tag="temp"):
    """Grant temporary points."""

    _examples = ("temp ana 1d8+3 --source aid --for 3m", "temp ana 60 --only fire")
    _title = "Temporary points"

    targets: Whom
    amount: Annotated[Amount, argument("amount", "A number, or dice for the program to roll.", is_the_amount=True)]
    source: Annotated[str, flag("text", "Grants from one source do not stack.")] = ""
    duration: Lasting = None
    only: Annotated[str | None, flag("type", "They absorb this energy type alone.")] = None
    faces: Annotated[Sequence[int] | None, flag("numbers", "From real dice.", label="What your own dice show")] = None
    excepting: Excepting = None
    rounds: Rounds = None

    def _plan(self, context: Context) -> Plan:
        limits.at_most_one(rounds=self.rounds, duration=self.duration)
        only = "" if self.only is None else terms.energy(self.only)
        roll = context.roller.throw("points", read_dice(self.amount), self.faces)
        limits.number(roll.total(), "temporary points", 1, 2 * limits.MOST)
        source = limits.word(self.source, "a source") if self.source else ""
        rounds, seconds = _length(context, self.rounds, self.duration)
        event = e.TempGranted(roll, source, seconds, only, rounds)
        return Plan("temp", for_each(context.targets(self.targets, self.excepting), event))


class Condition(Command, frozen=True, tag="condition"):
    """Give or remove a condition, such as prone.

    With no duration it lasts until it is removed. If it is already there, the later end holds."""

    _examples = ("condition ana dazed --rounds 1", "condition troll stunned --until-start monk")

    targets: Whom
    condition: Annotated[
        str,
        argument("choice", "Any word that the rules do not work out.", shown_as="WORD", choices=USUAL_CONDITIONS),
    ]
    rounds: Rounds = None
    duration: Lasting = None
    until_start: Annotated[
        str | None, flag("character", "Until this character's next turn starts.", label="Until the turn of")
    ] = None
    until_end: Annotated[
        str | None, flag("character", "Until this character's next turn ends.", label="Through the turn of")
    ] = None
    remove: Annotated[bool, flag("switch", "End it now.")] = False
    excepting: Excepting = None
    replace: Annotated[bool, flag("switch", "If it is already there, take the new end even if it is sooner.")] = False
    secret: Annotated[bool, flag("switch", "Players are not shown it.")] = False

    def _plan(self, context: Context) -> Plan:
        limits.at_most_one(remove=self.remove, secret=self.secret)
        limits.at_most_one(
            rounds=self.rounds,
            duration=self.duration,
            remove=self.remove,
            until_start=self.until_start,
            until_end=self.until_end,
        )
        word = terms.condition(context, self.condition, removing=self.remove)
        targets = context.targets(self.targets, self.excepting)
        if self.remove:
            removed = e.Lifted(word) if word in context.rules.liftable else e.ConditionRemoved(word)
            return Plan("condition", for_each(targets, removed))
        rounds, seconds = _length(context, self.rounds, self.duration)
        whose = self.until_start if self.until_end is None else self.until_end
        event = e.ConditionGiven(
            word,
            rounds=rounds,
            seconds=seconds,
            turn_of="" if whose is None else context.one(whose).id,
            turn_end=self.until_end is not None,
            keep_later=not self.replace,
            secret=self.secret,
        )
        return Plan("condition", for_each(targets, event))
