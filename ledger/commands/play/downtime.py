"""The command that passes days."""

from typing import Annotated

from msgspec.structs import replace

from ledger.commands.declaring.command import Command, Limited
from ledger.commands.declaring.declaration import Excepting, Lift, Override, flag
from ledger.commands.play.clock import ByDefaultTheParty, able_to_rest, remark_on_those_left_out
from ledger.writing import limits, lookup
from ledger.writing.context import Context, Plan
from ledger.writing.lookup import Identity, Targets
from projections.character import Character
from projections.gametime.dates import read_time
from projections.gametime.durations import DAY, MOST_DAYS
from projections.refusal import Refusal, advise_with_blanks
from projections.stored import events as e
from projections.stored.entries import Recorded, TimePassed
from projections.views.downtime import days_to_heal


class Downtime(Limited, frozen=True, tag="downtime"):
    """Pass days, each with its night's rest, in one entry.

    They are ordinary days, except for those in bed or under care."""

    _examples = ("downtime --days 21 --bed ana --care bo", "travel --days 3")
    _also_typed = ("travel",)

    targets: ByDefaultTheParty = "party"
    days: Annotated[int | None, flag("number", "How many.")] = None
    until_healed: Annotated[bool, flag("switch", "Until every pool is full.")] = False
    bed: Annotated[Targets | None, flag("targets", "These rest all day.", label="In bed")] = None
    care: Annotated[Targets | None, flag("targets", "These are under long-term care.", label="Under care")] = None
    excepting: Excepting = None
    override: Override = None
    until: Annotated[str | None, flag("time", "Whole days up to this date.")] = None
    meanwhile: Annotated[
        bool, flag("switch", "They spent the days just gone so; the clock stays.", label="In time just gone")
    ] = False
    lift: Lift = ()

    def _plan(self, context: Context) -> Plan:
        limits.at_most_one(days=self.days, until_healed=self.until_healed, until=self.until)
        limits.at_most_one(meanwhile=self.meanwhile, until_healed=self.until_healed, until=self.until)
        named = [word for each in (self.targets, self.bed, self.care) for word in lookup.words_of(each)]
        everyone = context.targets(named, self.excepting)
        regimens: dict[str, e.Regimen] = {c.id: "ordinary" for c in everyone}
        regimens.update(dict.fromkeys(context.ids(self.bed), "bed"))
        regimens.update(dict.fromkeys(context.ids(self.care), "care"))
        if self.days is not None:
            days = limits.number(self.days, "`days`", 1, MOST_DAYS)
        elif seconds := context.time_taken_before():
            days = seconds // DAY
        elif self.until is not None:
            days = _days_until(context, self.until)
        elif self.until_healed:
            days = _days_until_healed(context, able_to_rest(everyone), regimens)
        else:
            raise Refusal(
                "Say how long the downtime is.", "Give `days`, `until` or `until_healed`.", code="missing-field"
            )
        events = [e.DaysSpent(regimens[c.id], who=c.id) for c in everyone]
        if self.meanwhile:
            events = [replace(event, meanwhile=days * DAY) for event in events]
            return Plan("downtime", events, override=limits.override(self.override))
        remark_on_those_left_out(context, everyone, "downtime", days=days)
        return Plan("downtime", events, TimePassed(days * DAY), limits.override(self.override))

    def _with_amount(self, amount: int | str, old: Recorded) -> Command:
        days = limits.read_number(str(amount).removesuffix("d"), "a number of days")
        return replace(self, days=days, until=None, until_healed=False)

    def _with_targets(self, targets: list[Identity]) -> Command:
        """A regimen stays with whoever had it, but that of a lone target goes with the entry."""

        def following(regimen: Targets | None) -> list[Identity]:
            was_alone = len({*self.targets, *(self.bed or ()), *(self.care or ())}) == 1
            return targets if regimen and was_alone else [who for who in targets if who in (regimen or ())]

        return replace(self, targets=targets, bed=following(self.bed), care=following(self.care))


def _days_until(context: Context, typed: str) -> int:
    state = context.state
    moment = read_time(typed, state.calendar, state.start, state.now, date_alone=state.now % DAY)
    if moment - state.now < DAY:
        then, now = state.calendar.write(moment), state.calendar.write(state.now)
        if moment <= state.now:
            raise Refusal(f"{then} has already passed: it is {now}.", code="time-passed")
        hint = "For less than a day, use wait or rest."
        raise Refusal(f"{then} is not a whole day from now: it is {now}.", hint, code="time-passed")
    return limits.number((moment - state.now) // DAY, "the days of a downtime", 1, MOST_DAYS)


def _days_until_healed(context: Context, resting: list[Character], regimens: dict[str, e.Regimen]) -> int:
    if not resting:
        # One day is planned, so that the rules say why nobody can rest.
        return 1
    longest = 0
    for c in resting:
        healing = days_to_heal(context.state, c, regimens[c.id])
        if healing.days is None:
            raise Refusal(healing.why_never, "Give `days`.", code="not-allowed")
        longest = max(longest, healing.days)
    if not longest:
        raise Refusal(
            "Every pool is already full, of all who can rest.",
            advise_with_blanks("To pass days anyway", "downtime", "days"),
            code="nothing-to-do",
        )
    return longest
