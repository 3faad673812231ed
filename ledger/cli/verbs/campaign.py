from contextlib import ExitStack, suppress
from typing import Any

import click

from ledger.campaign import Campaign
from ledger.cli import completion, kit
from ledger.cli.session import Rehearsal, Session, show
from ledger.commands import founding
from ledger.commands.characters import HouseRule
from ledger.commands.expectations import expect as check
from ledger.text.receipts import receipt
from ledger.text.rules import rulebook
from ledger.writing.drafts import signature_of
from projections.gametime.calendars import CALENDARS
from projections.refusal import Refusal
from projections.rulesets import DEFAULT, RULE_SETS
from projections.words import listed


@kit.verb(
    "init", "init", 'init --rules dying-points --calendar golarion --start "1 Rova 4707 08:00"', common=kit.writing
)
@click.option(
    "--rules", default=DEFAULT, metavar="SET", shell_complete=completion.among(RULE_SETS),
    help=f"{listed(RULE_SETS, 'or')}. Default {DEFAULT}.",
)  # fmt: skip
@click.option("--set", "settings", metavar="OPTION=VALUE", multiple=True, help="A house option. Repeats.")
@click.option(
    "--calendar", default="days", metavar="NAME_OR_FILE", shell_complete=completion.among(CALENDARS),
    help=f"{', '.join(CALENDARS)}, or a Simple Calendar export. Default days.",
)  # fmt: skip
@click.option("--start", metavar="TIME", help="Default: 08:00 on the first day.")
def init(
    session: Session, rules: str, settings: tuple[str, ...], calendar: str, start: str | None, **options: Any
) -> None:
    """Start a campaign. It never overwrites one."""
    if not founding.built_in(calendar):
        session.allow_files("init --calendar FILE")
    if session.opened and not (session.founding and not options["dry_run"]):
        raise Refusal("This campaign has already begun.", "In a script, `init` can only be the first command.")
    first = founding.Init(rules, dict(map(kit.setting, settings)), calendar, start)
    signed = signature_of(typed=session.typed(), dry_run=options["dry_run"], **session.signature(options))
    with suppress(Rehearsal), ExitStack() as stack:
        answer = (session.opened or stack.enter_context(Campaign._founding(session.location)))._begin(first, signed)
        if options["dry_run"]:
            raise Rehearsal
    session.founding = False
    hint = [] if session.confined else ["    Next: wounds add NAME --level 3 --con 14 --hit-die 8"]
    show(answer, lambda view: receipt(view) + hint, options["as_json"])


@kit.write("house-rule", "house-rule conscious_dc=below-zero")
@click.argument("setting", metavar="OPTION=VALUE", shell_complete=completion.options)
def house_rule(setting: str) -> HouseRule:
    """Change an option from now on. `wounds rules` lists them."""
    return HouseRule(*kit.setting(setting))


@kit.read("rules", "rules")
def rules(campaign: Campaign) -> object:
    """Show the rules in force, with rulings and options marked."""
    return campaign.rules(), rulebook


@kit.verb("expect", "expect ana vp=2 wp=-1 +bloodied -dead", negatives=True)
@kit.character()
@click.argument("facts", metavar="FACT...", nargs=-1, required=True)
def expect(session: Session, name: str, facts: tuple[str, ...], as_json: bool) -> None:
    """Check the ledger against a paper sheet.

    It writes nothing, and is refused unless every fact holds. A FACT is +CONDITION, -CONDITION, owes=CHECK,
    or a value of vp, wp, dp, vp_max, wp_max, dp_max, temp, con_damage, second_winds, level or nights.
    """
    c = session.campaign.character(name)
    check(c, facts)
    if as_json or not session.confined:
        show({"name": c.name, "facts": facts, "ok": True}, lambda _: [f"{c.name} is as expected."], as_json)
