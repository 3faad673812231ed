from typing import Any

import click

from ledger.cli import completion, kit
from ledger.commands import characters as c


def _defence(name: str, example: str, **more: Any) -> kit.Decorator:
    return click.option(
        name, metavar=example, multiple=True, help="Repeats.", callback=lambda _, __, values: values or None, **more
    )


_sheet = kit.stacked(
    kit.number("--con", "Constitution."),
    kit.number("--str", "Strength. Default 10.", "strength"),
    click.option("--size", metavar="SIZE", shell_complete=completion.sizes, help="From fine to colossal."),
    kit.number("--fort", "Fortitude bonus. Default: the Con modifier."),
    kit.number("--will", "Will bonus."),
    kit.number("--init", "Initiative bonus."),
    kit.number("--armor", "Adds to DR, where a table plays it so."),
    _defence("--dr", "5/silver"),
    _defence("--resist", "fire:10"),
    _defence("--immune", "TYPE", shell_complete=completion.types),
    _defence("--vulnerable", "TYPE", shell_complete=completion.types),
    kit.number("--fast-healing", "VP at the start of each turn."),
    click.option("--regeneration", metavar="5/acid,fire", help="The amount, and the types that stop it."),
    kit.number("--threat-dc", "An attack threatens from this."),
    kit.number("--hit-dc", "An attack hits from this."),
)


@kit.write(
    "add", "add Ana --level 3 --con 14 --hit-die 8 --rolls 5,7", "add Goblin --level 1 --con 12 --vp 0 --mook --count 8"
)
@click.argument("name")
@kit.number("--level", "Or Hit Dice.", required=True)
@kit.flag("--unliving", "A construct or undead, in place of --con.")
@kit.number("--vp", "The VP maximum, feats included.")
@kit.number("--hit-die", "Work VP out from this die, in place of --vp.")
@kit.numbers("--rolls", "Hit die results from level 2 on, or one for every level. Missing ones are rolled.")
@kit.number("--favored-levels", "Each grants 1 VP.", default=0)
@click.option("--feat", "feats", metavar="FEAT", multiple=True, shell_complete=completion.feats, help="Repeats.")
@kit.flag("--npc", "Not one of the party.")
@kit.flag("--mook", "An NPC who drops early, and is retired once fallen.")
@kit.number("--count", "Add this many, numbered.")
@_sheet
def add(npc: bool, mook: bool, rolls: list[int] | None, **given: Any) -> c.Add:
    """Add a party member, an NPC or a crowd."""
    return c.Add(role="mook" if mook else "npc" if npc else "party", rolls=rolls or (), **given)


@kit.write("set", "set ana --con 12", "set ana --dr 10/adamantine --resist none")
@kit.character()
@_sheet
@kit.number("--vp-max", "A new VP maximum.")
def set_(**given: Any) -> c.Set:
    """Change a sheet from now on.

    A defence flag replaces that list, and `none` empties it. To mend a mistake from the start, amend the `add`.
    """
    return c.Set(**given)


@kit.write("level-up", "level-up ana --roll 6 --favored")
@kit.character()
@kit.number("--roll", "The hit die's result. Without it, the program rolls.")
@kit.number("--hit-die", "Default: the last one used.")
@kit.flag("--favored", "A favored class level: 1 VP more.")
def level_up(**given: Any) -> c.LevelUp:
    """Gain a level."""
    return c.LevelUp(**given)


@kit.write("feat", "feat ana toughness")
@kit.character()
@click.argument("feat", shell_complete=completion.feats)
@kit.override
def feat(**given: Any) -> c.Feat:
    """Take a feat. `wounds rules` lists those with an effect."""
    return c.Feat(**given)


@kit.write("con-damage", "con-damage ana 3", "con-damage ana -2", context_settings={"ignore_unknown_options": True})
@kit.character()
@click.argument("amount", metavar="N", type=int)
def con_damage(**given: Any) -> c.ConDamage:
    """Take Con damage, or with a negative N restore it."""
    return c.ConDamage(**given)


@kit.write("adjust", 'adjust ana wp=-3 vp+=4 --reason "as on her paper sheet"')
@kit.character()
@click.argument("changes", metavar="CHANGE...", nargs=-1, required=True)
@click.option("--reason", required=True, metavar="TEXT", help="Shows in audit.")
def adjust(**given: Any) -> c.Adjust:
    """Set or move vp, wp, dp or second_winds by hand."""
    return c.Adjust(**given)


@kit.write("rename", "rename g3 Snaggle")
@kit.character()
@click.argument("new_name", metavar="NEW")
def rename(**given: Any) -> c.Rename:
    """Rename a character, who keeps their history."""
    return c.Rename(**given)


@kit.write("retire", "retire npcs --except troll")
@kit.targets()
def retire(**given: Any) -> c.Retire:
    """Take characters out of play, keeping their history."""
    return c.Retire(**given)


@kit.write("recall", 'recall "Goblin 3"')
@click.argument("name")
def recall(name: str) -> c.Recall:
    """Bring back someone retired, by their whole name."""
    return c.Recall(name)


@kit.write("revive", "revive ana")
@kit.character()
def revive(name: str) -> c.Revive:
    """Bring the dead back, with 0 VP and 1 WP."""
    return c.Revive(name)
