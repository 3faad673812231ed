"""The house option of wound thresholds, from Pathfinder Unchained."""

from projections.character import Character
from projections.rules.core.declarations import Option, Options
from projections.workings import RULING, Rule, Workings

THRESHOLDS = Rule(
    "modifiers.wound-thresholds", RULING,
    "With wound_thresholds on, a character at or below 3/4, 1/2 and 1/4 of their WP, or with none of their VP, has -1, "
    "-2 and -3 on attacks, saves, Con checks, AC and caster level. Gritty doubles that. Pathfinder Unchained's wider "
    "range for disabled, and its feats, are not played.",
)  # fmt: skip
OPTION = Option(
    "wound_thresholds", "off", "Whether the hurt fight worse, as in Pathfinder Unchained",
    {"off": "No", "on": "Yes, by -1 to -3", "gritty": "Yes, by -2 to -6"},
)  # fmt: skip
SCORES = ("attack", "saves", "con-checks", "ac")
_NAMES = ("above every wound threshold", "grazed", "wounded", "critically wounded")


def fit(options: Options, c: Character) -> None:
    c.for_each_threshold = list(OPTION.choices).index(str(OPTION.of(options)))


def name_for(c: Character) -> str:
    return _NAMES[c.thresholds_passed]


def tell_of_a_change(work: Workings, c: Character, before: Character) -> None:
    if c.dead or c.wound_penalty == before.wound_penalty:
        return
    if c.wound_penalty:
        work.announce(
            THRESHOLDS, "{}: -{} on attacks, saves, Con checks, AC and caster level", name_for(c), c.wound_penalty
        )
    else:
        work.announce(THRESHOLDS, "{}", name_for(c))
