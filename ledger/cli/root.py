"""The table of verbs, and running one command from its words."""

from importlib import import_module

import click

from ledger.cli.session import Session
from ledger.writing.version import VERSION
from projections.words import nearest, shown

# By heading in --help: the module that holds each verb.
SECTIONS = {
    "Campaign": {
        "campaign": "init house-rule rules expect",
        "files": "run demo import export restore verify",
        "serving": "shell serve",
    },
    "Characters": {"characters": "add set level-up feat con-damage adjust rename retire recall revive"},
    "Play": {
        "blows": "hit crit attack",
        "care": "heal first-aid treat act check temp condition",
        "combat": "combat next",
    },
    "Time": {"clock": "wait rest sleep second-wind downtime travel forecast"},
    "History": {
        "corrections": "undo redo void amend insert dispute resolve note",
        "history": "status log why replay audit what-if",
    },
}
MODULES = {verb: module for section in SECTIONS.values() for module, verbs in section.items() for verb in verbs.split()}


class _Verbs(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in MODULES:
            return None
        verbs = vars(import_module(f"ledger.cli.verbs.{MODULES[cmd_name]}")).values()
        return next(verb for verb in verbs if isinstance(verb, click.Command) and verb.name == cmd_name)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name = args[0].lower()
        if name not in MODULES and not ctx.resilient_parsing:
            near = nearest(name, MODULES)
            ctx.fail(f"There is no verb {shown(args[0])}." + (f" Did you mean {near}?" if near else ""))
        ctx.ensure_object(Session).words = [name, *args[1:]]
        return name, self.get_command(ctx, name), args[1:]

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, section in SECTIONS.items():
            verbs = [self.get_command(ctx, verb) for verbs in section.values() for verb in verbs.split()]
            with formatter.section(heading):
                formatter.write_dl([(str(verb.name), verb.get_short_help_str(80)) for verb in verbs if verb])


@click.group(
    cls=_Verbs,
    context_settings={"help_option_names": ["-h", "--help"], "token_normalize_func": str.lower},
    epilog="""\b
A NAME may be cut short (ish, or g3 for Goblin 3). TARGETS is names joined by
commas, a pattern such as "Goblin*", or party, npcs or all. An AMOUNT is a
number rolled at the table, or dice for the program to roll (2d6+3).

\b
Start with `wounds demo`, and see `wounds VERB --help` for an example of each.
Exit codes: 0 done, 1 refused, 2 mistyped, 3 the store is damaged or out of reach.""",
)
@click.option("-c", "--campaign", metavar="FILE_OR_URL", help="Default: WOUNDS_CAMPAIGN, else campaign.db here.")
@click.version_option(VERSION, prog_name="wounds", help="Show the version.")
@click.pass_context
def wounds(ctx: click.Context, campaign: str | None) -> None:
    """A campaign ledger for d20 games with wound and vitality points."""
    if campaign is not None:
        ctx.obj.choose(campaign, at_the_top=ctx.meta["top"])


def perform(session: Session, words: list[str], *, top: bool = False) -> None:
    """Runs one command. Only the process's own command line (`top`) may choose the campaign."""
    if not top and words and words[0].lower() in ("wounds", "help"):
        words = [*words[1:], "--help"] if words[0].lower() == "help" else words[1:]
    try:
        with wounds.make_context("wounds", list(words) or ["--help"], obj=session) as ctx:
            ctx.meta["top"] = top
            wounds.invoke(ctx)
    except click.exceptions.Exit:
        pass
