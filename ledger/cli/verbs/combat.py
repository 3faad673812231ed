from typing import Any

import click

from ledger.cli import completion, kit
from ledger.commands.combat import EndCombat, JoinCombat, LeaveCombat, MoveInCombat, Next, StartCombat
from ledger.writing import limits


def _initiatives(words: tuple[str, ...]) -> dict[str, int | None]:
    """`Ana=15,Bo=12` gives each their own, and `Ana,Bo=12` both the same."""
    found: dict[str, int | None] = {}
    for word in words:
        waiting: list[str] = []
        for piece in word.split(","):
            name, sign, value = piece.partition("=")
            waiting.append(name)
            if sign:
                if found.get(name) is not None:
                    raise click.UsageError(f"{name} is given two initiatives.")
                found |= dict.fromkeys(waiting, limits.read_number(value, "an initiative"))
                waiting = []
        found |= {name: found.get(name) for name in waiting}
    return found


def _fighters(**more: Any) -> kit.Decorator:
    return kit.stacked(
        click.argument(
            "fighters", metavar="[TARGETS[=INITIATIVE]]...", nargs=-1, shell_complete=completion.targets, **more
        ),
        kit.group("--except", "Leave these out.", "excepting"),
    )


@click.group(epilog='\b\nExample:\n  wounds combat start Ana=15 Bo=9 "Goblin*" --surprised party')
def combat() -> None:
    """Start or end a combat, or change who is in it."""


@kit.write("start", 'combat start Ana=15 Bo=9 "Goblin*=12" troll --surprised party')
@_fighters()
@kit.group("--surprised", "Those who sit out a surprise round.")
def start(fighters: tuple[str, ...], **given: Any) -> StartCombat:
    """Start a combat.

    With no names, everyone living is in it. A missing initiative is rolled.
    """
    return StartCombat(_initiatives(fighters), **given)


@kit.write("join", "combat join ogre=11")
@_fighters(required=True)
def join(fighters: tuple[str, ...], excepting: str | None) -> JoinCombat:
    """Bring someone into the combat."""
    return JoinCombat(_initiatives(fighters), excepting)


@kit.write("leave", "combat leave g3,g4")
@kit.targets()
def leave(**given: Any) -> LeaveCombat:
    """Take someone out of the combat."""
    return LeaveCombat(**given)


@kit.write("move", "combat move ana=8")
@click.argument("fighter", metavar="NAME=INITIATIVE", shell_complete=completion.names)
def move(fighter: str) -> MoveInCombat:
    """Move someone in the order, for a delay or a readied action."""
    name, _, initiative = fighter.partition("=")
    if not initiative:
        raise click.UsageError("Type it as NAME=INITIATIVE.")
    return MoveInCombat(name, limits.read_number(initiative, "an initiative"))


@kit.write("end", "combat end")
@kit.flag("--keep", "Do not retire the fallen mooks.")
def end(keep: bool) -> EndCombat:
    """End the combat, and retire its fallen mooks."""
    return EndCombat(keep)


for _part in (start, join, leave, move, end):
    combat.add_command(_part)


@kit.write("next", "next")
def next_() -> Next:
    """Start the next turn."""
    return Next()
