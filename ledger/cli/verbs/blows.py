from typing import Any

import click

from ledger.cli import completion, kit
from ledger.commands.blows import Attack, Crit, Hit

_blow = kit.stacked(
    click.argument("amount"),
    click.option("--by", metavar="NAME", shell_complete=completion.names, help="Who struck."),
    click.option(
        "--type", "types", metavar="TYPES", multiple=True, shell_complete=completion.types,
        help="Such as fire, or silver,magic.",
    ),
    click.option("--extra", "extras", metavar="AMOUNT[:TYPE]", multiple=True, help="A further part. Repeats."),
    kit.group("--half", "Those who saved for half."),
    kit.numbers("--faces", "From real dice: the main part with its repeats, sneak dice, extras."),
    kit.flag("--nonlethal", "Comes off VP alone; with none left, costs 1 WP."),
    kit.flag("--poison", "Takes hold if the blow wounds."),
    kit.flag("--disease", "Takes hold if the blow wounds."),
    kit.flag("--touch", "Poison or disease takes hold without a wound."),
    kit.flag("--threat", "Costs vigor, not wounds."),
    kit.flag("--frantic", "The target defends frantically."),
    kit.flag("--sneak", "A sneak attack; needs --by."),
    kit.flag("--halve-dr", "Halves DR."),
)  # fmt: skip


@kit.write("hit", "hit ish 12 --by orc", 'hit "Goblin*" 6d6 --type fire --half g2,g5')
@kit.targets()
@_blow
def hit(**given: Any) -> Hit:
    """Record a blow that landed.

    AMOUNT is the number rolled at the table, or dice for the program to roll. Several targets share one roll.
    """
    return Hit(**given)


@kit.write("crit", "crit ogre 1d12+4 -x 3", "crit ana 19 --by orc")
@kit.targets()
@kit.number("--multiplier", "Default 2.", "-x", default=2)
@_blow
def crit(**given: Any) -> Crit:
    """Record a confirmed critical.

    Dice are rolled as the rule set says. A typed number is the final roll, and is never multiplied.
    """
    return Crit(**given)


@kit.write("attack", "attack guard 1d4+4 --total 23 --natural 15 --called-shot --by eydis --sneak")
@kit.character("target")
@kit.number("--total", "The attack roll with its bonus.", required=True)
@kit.number("--natural", "The face of the d20.")
@kit.flag("--swift", "A hit from the Threat DC, as with a bow.")
@kit.flag("--called-shot", "Critical on a natural 15 to 20.")
@_blow
def attack(**given: Any) -> Attack:
    """Decide an attack: miss, threat or hit.

    The target needs a Threat DC and a Hit DC: see `wounds set --help`.
    """
    return Attack(**given)
