"""The verbs that ask what could happen."""

from collections.abc import Sequence
from typing import Annotated

from ledger.commands.declaring.command import Command
from ledger.commands.declaring.declaration import argument, flag
from ledger.commands.questions.questions import Question
from ledger.writing.lookup import Targets


class ShowOdds(Question, frozen=True, tag="odds"):
    """Show what a hit, crit or do can come to.

    It goes over all the dice that you did not type, and the save that an action asks for. Nothing is recorded."""

    _examples = ("odds -- do val longsword orc", "odds -- hit guard 1d4+4 fire")

    command: Annotated[Command, argument("command", "A hit, crit or do.")]


class Simulate(Question, frozen=True, tag="simulate"):
    """Play a fight many times, to see how deadly it is.

    The party fights an encounter, or those whom you name, or else the rest of the open combat. Ctrl-C gives the answer
    so far. Nothing is recorded."""

    _examples = (
        "simulate --encounter crypt",
        "simulate --against troll --rules all --set wound_thresholds=on",
        "simulate --encounter crypt --seed 1 --show-run 7",
    )

    encounter: Annotated[str | None, flag("encounter", "The foes are those who wait for it.", shown_as="NAME")] = None
    against: Annotated[Targets | None, flag("targets", "The foes.")] = None
    runs: Annotated[int, flag("number", "Default 1,000, and at most 1,000,000.")] = 1000
    seed: Annotated[int | None, flag("number", "The same seed gives the same answer. Default: any.")] = None
    rules: Annotated[str | Sequence[str] | None, flag("text", "Rule sets to compare, or all.", shown_as="SET,...")] = (
        None
    )
    settings: Annotated[
        str | Sequence[str],
        flag("text", "A house option, for the rule sets that have it.", "--set", shown_as="OPTION=VALUE", repeats=True),
    ] = ()
    tactics: Annotated[
        str,
        flag(
            "choice",
            "Strike at random, which is the default, or at the weakest.",
            shown_as="spread|focus",
            choices=("spread", "focus"),
        ),
    ] = "spread"
    show_run: Annotated[int | None, flag("number", "Print this run alone, as a script.", shown_as="K")] = None
