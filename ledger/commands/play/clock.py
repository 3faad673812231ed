"""Commands that pass time."""

from typing import Annotated

from msgspec.structs import replace

from ledger.commands.declaring.command import Command, Limited, for_each
from ledger.commands.declaring.declaration import Excepting, Lift, Override, argument, flag
from ledger.writing import limits
from ledger.writing.context import Context, Plan
from ledger.writing.lookup import Targets
from projections.character import Character
from projections.gametime.dates import read_time
from projections.gametime.durations import DAY, HOUR, MINUTE, check_duration, write_duration
from projections.refusal import Refusal, Verb, advise, advise_with_blanks
from projections.rules.core import nights
from projections.rules.core.nights import NIGHT, next_night
from projections.rules.recovery import rest
from projections.stored import events as e
from projections.stored.entries import Recorded, TimePassed
from projections.words import listed

ByDefaultTheParty = Annotated[Targets, argument("targets", "Default: the party.")]
Until = Annotated[str | None, flag("time", 'Such as 22:00, "Day 3 06:00" or "1 Rova 4707 8am".')]


def _until(context: Context, typed: str) -> TimePassed:
    state = context.state
    moment = read_time(typed, state.calendar, state.start, state.now)
    if moment > state.now:
        check_duration(moment - state.now)
    return TimePassed(until=moment)


def able_to_rest(characters: list[Character]) -> list[Character]:
    return [c for c in characters if not (c.dead or c.retired or rest.barred(c))]


def _until_rested(context: Context, characters: list[Character], start: int) -> int:
    due = [next_night(context.state.options, c, start) for c in able_to_rest(characters)]
    return max(1, max(due, default=start + NIGHT) - start)


def _typed(seconds: int) -> str:
    return write_duration(max(0, seconds)).replace(" ", "")


def remark_on_those_left_out(context: Context, resting: list[Character], verb: Verb, **length: int | str) -> None:
    party = [c for c in able_to_rest(context.state.everyone()) if c.role == "party"]
    included = {c.id for c in resting}
    if hurt := [c.name for c in party if c.id not in included and context.rules.is_hurt(c)]:
        said = f"This left out {listed(hurt)}, who {'is' if len(hurt) == 1 else 'are'} hurt. If they spent it so too"
        context.advice.append(advise(said, verb, targets=hurt, meanwhile=True, **length))


class Wait(Limited, frozen=True, tag="wait"):
    """Let time pass, with nobody resting."""

    _examples = ("wait 2h", "wait --until 22:00")
    _title = "Let time pass"

    duration: Annotated[
        int | str | None,
        argument("duration", "Such as 90m or 2 weeks.", takes_the_rest=True, is_the_amount=True, label="How long"),
    ] = None
    until: Until = None
    override: Override = None
    lift: Lift = ()

    def _plan(self, context: Context) -> Plan:
        limits.at_most_one(duration=self.duration, until=self.until)
        if self.duration is not None:
            passed = TimePassed(limits.seconds(self.duration))
        elif self.until is not None:
            passed = _until(context, self.until)
        else:
            raise Refusal("Say how long to wait.", "Give a length such as 2h, or `until`.", code="missing-field")
        _remark_on_nights_lost(context, passed)
        return Plan("wait", happening=passed, override=limits.override(self.override))

    def _with_amount(self, amount: int | str, old: Recorded) -> Command:
        return replace(self, duration=str(amount), until=None)


def _remark_on_nights_lost(context: Context, passed: TimePassed) -> None:
    state = context.state
    length = passed.seconds if passed.until is None else passed.until - state.now
    until_bedtime = (nights.BEDTIME.number(state.options) * HOUR - state.now) % DAY
    hurt = [c.name for c in able_to_rest(state.everyone()) if context.rules.is_hurt(c) and c.role == "party"]
    if hurt and length >= until_bedtime + NIGHT:
        context.remarks.append(f"Nobody rested, so {listed(hurt)} had no night's healing.")
        context.advice.append(advise_with_blanks("For days with their nights, undo this and then", "downtime", "days"))


class Rest(Limited, frozen=True, tag="rest"):
    """Rest: by default the party, for 8 hours.

    A night counts once in 24 hours. An override starts a new stretch of rest, which the last night does not hold
    back."""

    _examples = ("rest", "rest ana --for 24h --care", "rest bo --meanwhile")

    targets: ByDefaultTheParty = "party"
    duration: Annotated[int | str | None, flag("duration", "Default 8h.", "--for", label="How long")] = None
    until: Until = None
    until_rested: Annotated[bool, flag("switch", "Until each has been granted a night.")] = False
    care: Annotated[bool, flag("switch", "Under long-term care.", label="Under care")] = False
    meanwhile: Annotated[
        bool, flag("switch", "They rested during the time just gone; the clock stays.", label="In time just gone")
    ] = False
    excepting: Excepting = None
    override: Override = None
    lift: Lift = ()

    def _plan(self, context: Context) -> Plan:
        limits.at_most_one(duration=self.duration, until=self.until, until_rested=self.until_rested)
        limits.at_most_one(meanwhile=self.meanwhile, until=self.until, until_rested=self.until_rested)
        resting, reason = context.targets(self.targets, self.excepting), limits.override(self.override)
        length = NIGHT if self.duration is None else limits.seconds(self.duration)
        is_fresh = self._lifts("night")
        if self.until_rested and not is_fresh:
            length = context.time_taken_before() or _until_rested(context, resting, context.state.now)
        event = e.Rested(self.care, fresh=is_fresh)
        if self.meanwhile:
            return Plan("rest", for_each(resting, replace(event, meanwhile=length)), override=reason)
        passed = TimePassed(length) if self.until is None else _until(context, self.until)
        in_all = length if passed.until is None else passed.until - context.state.now
        remark_on_those_left_out(context, resting, "rest", duration=_typed(in_all))
        return Plan("rest", for_each(resting, event), passed, reason)

    def _with_amount(self, amount: int | str, old: Recorded) -> Command:
        return replace(self, duration=str(amount), until=None, until_rested=False)


class Sleep(Limited, frozen=True, tag="sleep"):
    """Stay up until bedtime, then rest until rested.

    Within 8 hours after a bedtime, they lie down at once."""

    _examples = ("sleep",)

    targets: ByDefaultTheParty = "party"
    excepting: Excepting = None
    override: Override = None
    lift: Lift = ()

    def _plan(self, context: Context) -> Plan:
        resting = context.targets(self.targets, self.excepting)
        awake, in_all = self._lengths(context, resting)
        events = for_each(resting, e.Rested(after=awake))
        remark_on_those_left_out(context, resting, "rest", duration=_typed(in_all - awake))
        if in_all - awake > NIGHT and nights.LIMIT.is_set_to("rolling", context.state.options):
            context.remarks.append("They slept in, since 24 hours had to pass from their last night.")
            once_a_day = advise("For one night from noon to noon", "house-rule", option="night_limit", value="daily")
            context.advice.append(once_a_day)
        return Plan("sleep", events, TimePassed(in_all), limits.override(self.override))

    def _lengths(self, context: Context, resting: list[Character]) -> tuple[int, int]:
        if context.changing and isinstance(before := context.changing.events[0], e.Rested):
            return before.after, context.time_taken_before()
        now = context.state.now
        since_bedtime = (now - nights.BEDTIME.number(context.state.options) * HOUR) % DAY
        awake = 0 if since_bedtime < NIGHT else DAY - since_bedtime
        return awake, awake + _until_rested(context, resting, now + awake)


class SecondWind(Limited, frozen=True, tag="second-wind"):
    """Recover VP in 5 minutes."""

    _examples = ("second-wind ish",)

    targets: ByDefaultTheParty = "party"
    excepting: Excepting = None
    override: Override = None
    lift: Lift = ()

    def _plan(self, context: Context) -> Plan:
        events = for_each(context.targets(self.targets, self.excepting), e.SecondWindTaken())
        return Plan("second-wind", events, TimePassed(5 * MINUTE), limits.override(self.override))
