import sys
from typing import Any

import click

from ledger.campaign import Campaign
from ledger.cli import completion, kit
from ledger.cli.session import Session, show
from ledger.text import history as render
from ledger.text.layout import is_terminal
from ledger.text.status import status as render_status
from projections.refusal import Refusal


def _entry(name: str, key: str, text: str) -> kit.Decorator:
    return click.option(name, key, type=kit.entry_number, metavar="ENTRY", help=text)


@kit.read("status", "status", "status party --at 12", 'status --on "Day 2 09:00"')
@kit.targets(None)
@_entry("--at", "at", "As the table saw it just after this entry.")
@click.option("--on", metavar="TIME", help="At this game time, with every correction.")
def status(campaign: Campaign, **given: Any) -> object:
    """Show the pools, conditions and turn order.

    For one character it shows their sheet too.
    """
    return campaign.status(**given), render_status


@kit.read("log", "log", "log ana --kind crit --last 5")
@kit.targets(None)
@kit.number("--last", "How many. Default 20.", default=20)
@click.option("--kind", metavar="VERB", help="Only entries of this verb.")
@click.option("--since", metavar="TIME", help="Only from this game time on.")
@click.option("--all", "everything", is_flag=True, help="Also what was undone, voided or replaced.")
def log(campaign: Campaign, **given: Any) -> object:
    """Show the newest entries, with their results."""
    return {"entries": campaign.log(**given)}, lambda view: render.log(view["entries"]) or ["No entry fits."]


@kit.read("why", "why 7", "why ana wp", "why ana rest")
@click.argument("what", metavar="ENTRY_OR_NAME", shell_complete=completion.names)
@click.argument("subject", nargs=-1, shell_complete=completion.among(("vp", "wp", "dp", "rest", "second-wind")))
def why(campaign: Campaign, what: str, subject: tuple[str, ...]) -> object:
    """Explain an entry, or a character's present value.

    For an ENTRY: each step from the dice to the pools with its rule, who recorded it, and its disputes and
    corrections. For a NAME, SUBJECT is vp, wp, dp, rest, second-wind or a condition.
    """
    if subject:
        return campaign.why_value(what, " ".join(subject)), render.provenance
    if not what.lstrip("#").isdecimal():
        raise click.UsageError("After a name, say what to explain: vp, wp, dp, rest, second-wind or a condition.")
    return campaign.why(kit.entry_number(what)), render.explanation


@kit.verb("replay", "replay", "replay --from 5 --to 12 --step", "replay --combat 2 --html fight.html")
@kit.number("--combat", "Counting from 1. Default: the last.")
@_entry("--from", "first", "The first entry.")
@_entry("--to", "last", "The last entry.")
@kit.flag("--step", "One entry at a time, with the arrow keys.")
@click.option("--html", type=click.Path(), metavar="FILE", help="Write one self-contained page.")
def replay(session: Session, step: bool, html: str | None, as_json: bool, **given: Any) -> None:
    """Go through a fight blow by blow."""
    if step or html is not None:
        session.allow_files("replay --step" if step else "replay --html")
    if step and (html is not None or as_json or not (sys.stdin.isatty() and is_terminal(sys.stdout))):
        raise Refusal("--step needs a terminal, and goes with neither --html nor --json.", "Leave it out.")
    fight = session.campaign.replay(**given)
    if html is not None:
        from ledger.formats.outfiles import if_it_is_a_backup, replacing
        from ledger.web.pages import fight_page

        with replacing(html, session.location, if_it_is_a_backup, "Name another file.") as file:
            file.write(fight_page(fight).encode())
        show(
            {"file": html, "entries": len(fight.frames)},
            lambda _: [f"Wrote {fight.title.lower()} to {html!r}."],
            as_json,
        )
    elif step and fight.frames:
        from ledger.cli.stepper import step_through

        step_through(fight)
    else:
        show(fight, render.replay, as_json)


@kit.read("audit", "audit")
def audit(campaign: Campaign) -> object:
    """List overrides, corrections, disputes and the stranded."""
    return campaign.audit(), render.audit


@kit.read("what-if", "what-if conscious_dc=below-zero")
@click.argument("setting", metavar="OPTION=VALUE", shell_complete=completion.options)
def what_if(campaign: Campaign, setting: str) -> object:
    """Show what would differ had an option always been so."""
    return campaign.what_if(*kit.setting(setting)), render.what_if
