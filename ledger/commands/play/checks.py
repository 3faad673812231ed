"""Commands for what the wounded must get through: an action that may cost them, and a check that they owe."""

from collections.abc import Sequence
from typing import Annotated

from ledger.commands.declaring.command import Command
from ledger.commands.declaring.declaration import Name, flag
from ledger.writing import limits, terms
from ledger.writing.context import Context, Plan
from ledger.writing.lookup import Identity
from projections.character import Character
from projections.lasting import Effect
from projections.refusal import Refusal
from projections.rules.effects import effects, namesakes
from projections.stored import events as e
from projections.stored.entries import Recorded
from projections.views import status
from projections.words import listed, word_key


class Act(Command, frozen=True, tag="act"):
    """Record an action, which may cost the wounded."""

    _examples = ("act ana",)
    _title = "Take an action that costs the wounded"
    _players_may = True

    name: Name

    def _plan(self, context: Context) -> Plan:
        return Plan("act", [e.Acted(who=context.one(self.name).id)])


class Check(Command, frozen=True, tag="check"):
    """Settle the first check that a character owes.

    Given neither a face nor a total, the program rolls."""

    _examples = ("check ana --roll 14",)
    _title = "Roll what is owed"
    _players_may = True

    name: Name
    roll: Annotated[int | None, flag("number", "The face of the d20.", shown_as="FACE", label="The die shows")] = None
    total: Annotated[int | None, flag("number", "The roll with its bonus.", is_the_amount=True)] = None
    against: Annotated[str | None, flag("effect", "Settle the save against this effect or action, or drain.")] = None
    faces: Annotated[
        Sequence[int] | None,
        flag(
            "numbers", "From real dice: the damage or the rounds of stun, if it fails.", label="What your own dice show"
        ),
    ] = None

    def _plan(self, context: Context) -> Plan:
        limits.at_most_one(roll=self.roll, total=self.total)
        c = context.one(self.name)
        check, face, total = self._which(context, c), 0, limits.optional_signed(self.total, "a total")
        if total is None:
            face = context.roller.face("check", 20, self.roll)
        # An action may have the name of one of the rule set's checks, such as stun.
        if check not in c.owed and any(word_key(owed.name) == word_key(check) for owed in c.saves):
            return Plan("check", [e.Saved(check, face, total, self._faces(context, None), who=c.id)])
        if dice := context.rules.conditions.dice_on_failing.get(check):
            then = context.roller.throw("then", dice, self.faces)
            return Plan("check", [e.Checked(check, face, total, then, who=c.id)])
        effect = effects.find(c, check)
        faces = self._faces(context, effect)
        if check in context.rules.conditions.checks:
            return Plan("check", [e.Checked(check, face, total, who=c.id)])
        dose = namesakes.dose_of(context.state, effect) if effect else None
        return Plan("check", [e.Saved(check, face, total, faces, dose, who=c.id)])

    def _which(self, context: Context, c: Character) -> str:
        if self.against is not None:
            return terms.name_of(context, self.against)
        if owed := status.owed(context.state, c):
            return owed[0].check
        others = [other.name for other in context.state.everyone() if status.owed(context.state, other)]
        who_does = f"Owing one: {listed(others)}." if others else "Nobody owes one."
        raise Refusal(f"{c.name} owes no check.", who_does, code="no-check-owed")

    def _faces(self, context: Context, effect: Effect | None) -> tuple[int, ...]:
        dice = [("tick", sides) for sides in effect.terms.damage_dice] if effect else []
        if self.faces is not None and not dice:
            raise Refusal("No dice follow from failing this, so leave out `faces`.", code="conflict")
        were_real_dice = self.faces is not None or (context.changing and context.roller.has_kept("tick"))
        return tuple(context.roller.faces(dice, self.faces)) if were_real_dice else ()

    def _with_amount(self, amount: int | str, old: Recorded) -> Command | None:
        return Command._with_amount(self._with("roll", None), amount, old)

    def _with_targets(self, targets: list[Identity]) -> Command:
        """Another character settles whatever they owe."""
        return (
            self if targets == [self.name] else Command._with_targets(Check(self.name, self.roll, self.total), targets)
        )
