"""What every command that is recorded has in common."""

from collections.abc import Iterable
from typing import Any, ClassVar, Self

from msgspec.structs import replace

from ledger.commands.declaring import resolved
from ledger.commands.declaring.declaration import Field, Request, fields_of, given_in, verb_of
from ledger.writing import drafts, limits
from ledger.writing.context import Context, Plan
from ledger.writing.drafts import Draft, Writer
from ledger.writing.lookup import Identity
from ledger.writing.recording import Dependence
from projections.character import Character
from projections.refusal import Refusal
from projections.rulesets import require
from projections.stored.entries import LIMITS, Limit, Recorded
from projections.stored.events import Event
from projections.words import listed, many, shown, word_key


class Command(Request, frozen=True):
    """Something to record: give it to `Campaign.record`."""

    _writes = True
    _players_may: ClassVar[bool] = False  # record it for their own character
    _fits_in_the_past: ClassVar[bool] = True  # by an amendment or an insertion
    _depends_on: ClassVar[Dependence] = "nothing"

    def _plan(self, context: Context) -> Plan:
        """Resolves names and rolls dice. The rules judge the result."""
        raise NotImplementedError

    def _checked_plan(self, context: Context) -> Plan:
        self._require_in_rules(context)
        plan = self._plan(context)
        # What was rebuilt from an older entry cannot always be written down, and can be rebuilt again.
        is_rebuilt = context.changing is not None and not context.changing.entry.resolved
        return plan if is_rebuilt else replace(plan, resolved=resolved.stored(self, plan, context))

    def _require_in_rules(self, context: Context) -> None:
        require(context.rules, verb_of(type(self)))
        for field in fields_of(type(self)):
            if field.feature in context.rules.lacking and field.name in given_in(self):
                require(context.rules, field.name)

    def _draft(self, writer: Writer) -> Draft:
        return drafts.at_the_end(writer, self._checked_plan)

    # An amendment of one thing is the stored command with that thing replaced.

    def _with_amount(self, amount: int | str, old: Recorded) -> "Command | None":
        """None if it has no amount."""
        for field in fields_of(type(self)):
            if field.is_the_amount and field.kind == "number":
                return self._with(field.name, limits.read_number(str(amount), f"`{field.name}`"))
            if field.is_the_amount:
                return self._with(field.name, str(amount))
        return None

    def _target_field(self) -> Field | None:
        arguments = {field.kind: field for field in reversed(fields_of(type(self))) if field.is_argument}
        return arguments.get("targets") or arguments.get("retired") or arguments.get("character")

    def _with_targets(self, targets: list[Identity]) -> "Command":
        field = self._target_field()
        assert field is not None
        if field.kind in ("targets", "retired"):
            return self._with(field.name, targets)
        if len(targets) > 1:
            raise Refusal(f"`{verb_of(type(self))}` takes one character.")
        return self._with(field.name, targets[0])

    def _with(self, field: str, value: Any) -> Self:
        return replace(self, **{field: value})


class Limited(Command, frozen=True):
    """A command that a limit may refuse. Each declares the fields `override` and `lift`."""

    def _checked_plan(self, context: Context) -> Plan:
        lifts = self._limits_named()
        return replace(super()._checked_plan(context), lifts=lifts)

    def _limits_named(self) -> tuple[Limit, ...]:
        by_key = {word_key(limit): limit for limit in LIMITS}
        typed = [
            word
            for each in many(given_in(self).get("lift", ()))
            for word in limits.text(each, "a limit", 200).split(",")
        ]
        if typed and "override" not in given_in(self):
            raise Refusal("`lift` needs a reason.", "Give it with `override`.", code="missing-field")
        for word in typed:
            if word_key(word) not in by_key:
                raise Refusal(f"There is no limit {shown(word)}.", f"Choose {listed(LIMITS, 'or')}.")
        return tuple(dict.fromkeys(by_key[word_key(word)] for word in typed))

    def _lifts(self, limit: Limit) -> bool:
        return "override" in given_in(self) and limit in (self._limits_named() or LIMITS)


def for_each(characters: Iterable[Character], event: Event) -> list[Event]:
    return [replace(event, who=c.id) for c in characters]
