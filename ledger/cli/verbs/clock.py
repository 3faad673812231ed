from typing import Any

import click

from ledger.campaign import Campaign
from ledger.cli import kit
from ledger.commands.clock import Downtime, Rest, SecondWind, Sleep, Wait

_until = click.option("--until", metavar="TIME", help='Such as 22:00, "Day 3 06:00" or "1 Rova 4707 8am".')
_days = kit.stacked(
    kit.targets("party"),
    kit.number("--days", "How many."),
    kit.flag("--until-healed", "Until every pool is full."),
    kit.group("--bed", "These rest all day."),
    kit.group("--care", "These are under long-term care."),
    kit.override,
)


@kit.write("wait", "wait 2h", "wait --until 22:00")
@click.argument("duration", nargs=-1)
@_until
@kit.override
def wait(duration: tuple[str, ...], **given: Any) -> Wait:
    """Let time pass, with nobody resting."""
    return Wait(" ".join(duration) or None, **given)


@kit.write("rest", "rest", "rest ana --for 24h --care", "rest bo --meanwhile")
@kit.targets("party")
@click.option("--for", "duration", metavar="DURATION", help="Default 8h.")
@_until
@kit.flag("--until-rested", "Until each has been granted a night.")
@kit.flag("--care", "Under long-term care.")
@kit.flag("--meanwhile", "They rested during the time just gone; the clock stays.")
@kit.override
def rest(**given: Any) -> Rest:
    """Rest: by default the party, for 8 hours.

    A night counts once in 24 hours. An override starts a new stretch, which the last night does not hold back.
    """
    return Rest(**given)


@kit.write("sleep", "sleep")
@kit.targets("party")
@kit.override
def sleep(**given: Any) -> Sleep:
    """Stay up until bedtime, then rest until rested."""
    return Sleep(**given)


@kit.write("second-wind", "second-wind ish")
@kit.targets("party")
@kit.override
def second_wind(**given: Any) -> SecondWind:
    """Recover VP in 5 minutes."""
    return SecondWind(**given)


@kit.write("downtime", "downtime --days 21 --bed ana --care bo")
@_days
def downtime(**given: Any) -> Downtime:
    """Pass days, each with its night's rest, in one entry."""
    return Downtime(**given)


@kit.write("travel", "travel --days 3")
@_days
def travel(**given: Any) -> Downtime:
    """The same as downtime."""
    return Downtime(**given)


@kit.read("forecast", "forecast")
@kit.targets("party")
def forecast(campaign: Campaign, **given: Any) -> object:
    """Show when each character would be whole.

    For ordinary days, bed and care: the fewest days of downtime that leave every pool full.
    """
    from ledger.text.downtime import forecast

    return campaign.forecast(**given), forecast
