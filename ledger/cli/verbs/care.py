from typing import Any

import click

from ledger.cli import completion, kit
from ledger.commands.care import Act, Check, Condition, FirstAid, Heal, Temp, Treat

_heal_total = kit.number("--total", "The Heal check's total. Without it, the check succeeded.")
_lasting = click.option("--for", "duration", metavar="DURATION", help="Such as 10m or 1h.")


@kit.write("heal", "heal ana potion 7", "heal party channel --by cleric", "heal ana 2d8+3 --cl 3")
@kit.targets()
@click.argument("source", shell_complete=completion.sources)
@click.argument("called", metavar="[TOTAL]", type=int, required=False)
@kit.number("--total", "The same as TOTAL.")
@kit.numbers("--faces", "From real dice.")
@kit.number("--cl", "Caster level. Default: the caster's level, else the source's lowest.", "caster_level")
@click.option("--by", metavar="NAME", shell_complete=completion.names, help="The caster.")
@kit.flag("--mercy", "Lay on hands lifts bloodied.")
@kit.number("--augment", "1 or 2: the VP share heals wounds.")
@kit.number("--spell-level", "For a source that is dice.")
@kit.flag("--vp-only", "Heal no wounds. A plain number needs this.")
@kit.override
def heal(called: int | None, total: int | None, **given: Any) -> Heal:
    """Heal with a spell, a potion or dice.

    SOURCE is dice, or potion, cure-light, cure-moderate, cure-serious, cure-critical, any of those four after
    mass-, heal, lay-on-hands or channel. TOTAL is the roll with its bonus; without it the program rolls.
    """
    if called is not None and total is not None:
        raise click.UsageError("Give the total once.")
    return Heal(total=total if called is None else called, **given)


@kit.write("first-aid", "first-aid ana --total 17")
@kit.character()
@_heal_total
def first_aid(**given: Any) -> FirstAid:
    """Wake the bloodied or stabilise the dying (Heal DC 15)."""
    return FirstAid(**given)


@kit.write("treat", "treat ana --total 24")
@kit.character()
@_heal_total
@kit.override
def treat(**given: Any) -> Treat:
    """Treat deadly wounds: Heal DC 20, one hour."""
    return Treat(**given)


@kit.write("act", "act ana")
@kit.character()
def act(name: str) -> Act:
    """Record an action, which may cost the wounded."""
    return Act(name)


@kit.write("check", "check ana --roll 14")
@kit.character()
@click.option("--roll", type=int, metavar="FACE", help="The face of the d20.")
@kit.number("--total", "The roll with its bonus.")
def check(**given: Any) -> Check:
    """Settle the first check that a character owes.

    Given neither a face nor a total, the program rolls.
    """
    return Check(**given)


@kit.write("temp", "temp ana 1d8+3 --source aid --for 3m", "temp ana 60 --only fire")
@kit.targets()
@click.argument("amount")
@click.option("--source", default="", metavar="TEXT", help="Grants from one source do not stack.")
@_lasting
@click.option("--only", metavar="TYPE", shell_complete=completion.types, help="They absorb this energy type alone.")
@kit.numbers("--faces", "From real dice.")
def temp(**given: Any) -> Temp:
    """Grant temporary points."""
    return Temp(**given)


@kit.write("condition", "condition ana dazed --rounds 1", "condition troll stunned --until-start monk")
@kit.targets()
@click.argument("condition", metavar="WORD", shell_complete=completion.conditions)
@kit.number("--rounds", "Until this turn comes round for the Nth time.")
@_lasting
@click.option("--until-start", metavar="NAME", shell_complete=completion.names, help="Until NAME's next turn starts.")
@click.option("--until-end", metavar="NAME", shell_complete=completion.names, help="Until NAME's next turn ends.")
@kit.flag("--remove", "End it now.")
def condition(**given: Any) -> Condition:
    """Give or remove a condition, such as prone.

    WORD is any condition that the rules do not work out themselves. With no duration it lasts until removed.
    """
    return Condition(**given)
