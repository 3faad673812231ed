"""Commands that pass time."""

from ledger.commands.base import Command, Context, Duration, Plan, at_most_one, each, override, seconds
from ledger.writing import limits
from ledger.writing.names import Targets
from projections import events as e
from projections.character import Character
from projections.entries import TimePassed
from projections.gametime.dates import read_time
from projections.gametime.durations import DAY, HOUR, MINUTE, MOST_DAYS, check_duration
from projections.refusal import Refusal
from projections.rules import rest
from projections.views.downtime import days_to_heal
from projections.words import listed, many


def _until(context: Context, typed: str) -> TimePassed:
    state = context.state
    moment = read_time(typed, state.calendar, state.start, state.now)
    if moment > state.now:
        check_duration(moment - state.now)
    return TimePassed(until=moment)


def _able(characters: list[Character]) -> list[Character]:
    return [c for c in characters if not (c.dead or c.retired or rest.barred(c))]


def _until_rested(context: Context, characters: list[Character], start: int) -> int:
    nights = [rest.next_night(context.state.options, c, start) for c in _able(characters)]
    return max(1, max(nights, default=start + rest.NIGHT) - start)


class Wait(Command, frozen=True):
    """Time passes and nobody rests."""

    duration: Duration | None = None
    until: str | None = None
    override: str | None = None

    def _plan(self, context: Context) -> Plan:
        at_most_one({"a duration": self.duration, "--until": self.until})
        if self.duration is not None:
            passed = TimePassed(seconds(self.duration))
        elif self.until is not None:
            passed = _until(context, self.until)
        else:
            raise Refusal("Say how long to wait.", "Such as `wounds wait 2h`, or `wounds wait --until 22:00`.")
        state = context.state
        to_bed = (int(state.options["bedtime"]) * HOUR - state.now) % DAY
        hurt = [c.name for c in _able(state.everyone()) if context.rules.is_hurt(c) and c.role == "party"]
        if hurt and (passed.seconds or (passed.until or 0) - state.now) >= to_bed + rest.NIGHT:
            context.remarks.append(
                f"Nobody rested, so {listed(hurt)} healed nothing. "
                "For days with their nights: wounds undo, then wounds downtime --days N"
            )
        return Plan("wait", action=passed, override=override(self.override))


class Rest(Command, frozen=True):
    """By default the party, for 8 hours."""

    targets: Targets = "party"
    duration: Duration | None = None
    until: str | None = None
    until_rested: bool = False
    care: bool = False
    meanwhile: bool = False
    excepting: Targets | None = None
    override: str | None = None

    def _plan(self, context: Context) -> Plan:
        at_most_one({"--for": self.duration, "--until": self.until, "--until-rested": self.until_rested})
        at_most_one({"--meanwhile": self.meanwhile, "--until": self.until, "--until-rested": self.until_rested})
        resting, reason = context.targets(self.targets, self.excepting), override(self.override)
        length = rest.NIGHT if self.duration is None else seconds(self.duration)
        if self.until_rested and not reason:
            length = _until_rested(context, resting, context.state.now)
        passed = TimePassed(length) if self.until is None else _until(context, self.until)
        event = e.Rested(self.care, meanwhile=length if self.meanwhile else 0, fresh=bool(reason))
        return Plan("rest", each(resting, event), None if self.meanwhile else passed, reason)


class Sleep(Command, frozen=True):
    """Stays up until bedtime, unless it is within 8 hours after one, and then rests until rested."""

    targets: Targets = "party"
    excepting: Targets | None = None
    override: str | None = None

    def _plan(self, context: Context) -> Plan:
        resting, now = context.targets(self.targets, self.excepting), context.state.now
        since_bedtime = (now - int(context.state.options["bedtime"]) * HOUR) % DAY
        awake = 0 if since_bedtime < rest.NIGHT else DAY - since_bedtime
        passed = TimePassed(awake + _until_rested(context, resting, now + awake))
        return Plan("sleep", each(resting, e.Rested(after=awake)), passed, override(self.override))


class SecondWind(Command, frozen=True):
    targets: Targets = "party"
    excepting: Targets | None = None
    override: str | None = None

    def _plan(self, context: Context) -> Plan:
        context.require("second-wind")
        events = each(context.targets(self.targets, self.excepting), e.SecondWindTaken())
        return Plan("second-wind", events, TimePassed(5 * MINUTE), override(self.override))


class Downtime(Command, frozen=True):
    """Ordinary days, except for those in bed or under care. One entry, however long."""

    targets: Targets = "party"
    days: int | None = None
    until_healed: bool = False
    bed: Targets | None = None
    care: Targets | None = None
    excepting: Targets | None = None
    override: str | None = None

    def _plan(self, context: Context) -> Plan:
        at_most_one({"--days": self.days, "--until-healed": self.until_healed})
        everyone = context.targets([*many(self.targets), *many(self.bed or ()), *many(self.care or ())], self.excepting)
        regimens: dict[str, e.Regimen] = dict.fromkeys(context.ids(self.bed), "bed")
        regimens.update(dict.fromkeys(context.ids(self.care), "care"))
        events = [e.DaysSpent(regimens.get(c.id, "ordinary"), who=c.id) for c in everyone]
        if self.days is not None:
            days = limits.number(self.days, "--days (1,000 years)", 1, MOST_DAYS)
        elif self.until_healed:
            found = [days_to_heal(context.state, c, regimens.get(c.id, "ordinary")) for c in _able(everyone)]
            if never := [why for days, _, why in found if days is None]:
                raise Refusal(never[0], "Give --days N.")
            # With nobody able to rest, one day is planned so that the rules say why.
            days = max((days or 0 for days, _, _ in found), default=1)
            if not days:
                raise Refusal(
                    "Every pool is already full, of all who can rest.", "To pass days anyway: wounds downtime --days N"
                )
        else:
            raise Refusal("Say how long the downtime is.", "Give --days N, or --until-healed.")
        return Plan("downtime", events, TimePassed(days * DAY), override(self.override))
