"""Commands for temporary points and conditions."""

from collections.abc import Sequence
from typing import Annotated

from ledger.commands.command import Command, first_event, for_each, identity, targets_of
from ledger.commands.declaration import Excepting, Whom, argument, flag
from ledger.writing import defences, limits
from ledger.writing.context import Context, Plan
from ledger.writing.dice import Amount, read_dice
from projections import events as e
from projections.entries import Recorded
from projections.refusal import Refusal
from projections.rules.blows import REGENERATION_OFF
from projections.sheet import ENERGY, USUAL_CONDITIONS
from projections.words import likely_slip, listed, shown, word_key

Lasting = Annotated[int | str | None, flag("duration", "How long it lasts, such as 10m or 1h.", "--for")]


class Temp(Command, frozen=True, tag="temp"):
    """Grant temporary points."""

    _examples = ("temp ana 1d8+3 --source aid --for 3m", "temp ana 60 --only fire")

    targets: Whom
    amount: Annotated[Amount, argument("amount", "A number, or dice for the program to roll.", is_the_amount=True)]
    source: Annotated[str, flag("text", "Grants from one source do not stack.")] = ""
    duration: Lasting = None
    only: Annotated[str | None, flag("type", "They absorb this energy type alone.")] = None
    faces: Annotated[Sequence[int] | None, flag("numbers", "From real dice.")] = None
    excepting: Excepting = None

    def _plan(self, context: Context) -> Plan:
        only = "" if self.only is None else defences.damage_type(self.only)
        if only and only not in ENERGY:
            raise Refusal(f"{only!r} is not an energy type.", f"Choose {listed(ENERGY, 'or', most=9)}.")
        roll = context.roller.throw("points", read_dice(self.amount), self.faces)
        limits.number(roll.total(), "temporary points", 1, 2 * limits.MOST)
        source = limits.word(self.source, "a source") if self.source else ""
        event = e.TempGranted(roll, source, 0 if self.duration is None else limits.seconds(self.duration), only)
        return Plan("temp", for_each(context.targets(self.targets, self.excepting), event))

    @classmethod
    def _as_recorded(cls, recorded: Recorded, context: Context) -> Command | None:
        match first_event(recorded):
            case e.TempGranted(roll, source, seconds, only):
                return cls(targets_of(recorded), roll.dice or roll.bonus, source, seconds or None, only or None)
        return None


class Condition(Command, frozen=True, tag="condition"):
    """Give or remove a condition, such as prone.

    With no duration it lasts until it is removed."""

    _examples = ("condition ana dazed --rounds 1", "condition troll stunned --until-start monk")

    targets: Whom
    condition: Annotated[
        str,
        argument("choice", "Any word that the rules do not work out.", shown_as="WORD", choices=USUAL_CONDITIONS),
    ]
    rounds: Annotated[int | None, flag("number", "Until this turn comes round for the Nth time.")] = None
    duration: Lasting = None
    until_start: Annotated[str | None, flag("character", "Until this character's next turn starts.")] = None
    until_end: Annotated[str | None, flag("character", "Until this character's next turn ends.")] = None
    remove: Annotated[bool, flag("switch", "End it now.")] = False
    excepting: Excepting = None

    def _plan(self, context: Context) -> Plan:
        limits.at_most_one(
            rounds=self.rounds,
            duration=self.duration,
            remove=self.remove,
            until_start=self.until_start,
            until_end=self.until_end,
        )
        word, targets = self._word(context), context.targets(self.targets, self.excepting)
        if self.remove:
            return Plan("condition", for_each(targets, e.ConditionRemoved(word)))
        whose = self.until_start if self.until_end is None else self.until_end
        event = e.ConditionGiven(
            word,
            rounds=limits.optional(self.rounds, "`rounds`", 1) or 0,
            seconds=0 if self.duration is None else limits.seconds(self.duration),
            turn_of="" if whose is None else context.one(whose).id,
            turn_end=self.until_end is not None,
        )
        return Plan("condition", for_each(targets, event))

    def _word(self, context: Context) -> str:
        word = "-".join(limits.word(self.condition, "a condition").lower().split())
        if not word_key(word):
            raise Refusal(f"{shown(self.condition)} is not a condition.")
        for known in ("dead", "surprised", REGENERATION_OFF, *context.rules.worked_out):
            if word_key(known) == word_key(word):
                raise Refusal(
                    f"The rules work out {known} themselves, so it cannot be given or removed.",
                    "Adjust the pool behind it, or use another word, such as asleep.",
                    code="not-allowed",
                )
        if word not in USUAL_CONDITIONS and not self.remove and (near := likely_slip(word, USUAL_CONDITIONS)):
            context.remarks.append(f"{word} is taken as a condition of its own. Did you mean {near}?")
        return word

    @classmethod
    def _as_recorded(cls, recorded: Recorded, context: Context) -> Command | None:
        match first_event(recorded):
            case e.ConditionRemoved(word):
                return cls(targets_of(recorded), word, remove=True)
            case e.ConditionGiven(word, rounds, seconds, turn_of, turn_end):
                given = cls(targets_of(recorded), word, rounds or None, seconds or None)
                return given._with("until_end" if turn_end else "until_start", identity(turn_of))
        return None
