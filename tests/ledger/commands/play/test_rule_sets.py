"""What holds of every rule set, outside the fold."""

import csv
import io
import re

import pytest

from projections.rules.core.features import INSTEAD
from projections.rulesets import NAMES, every_rule_set
from tests.harness import ROOT, RULE_SETS


def test_the_tests_know_every_rule_set_and_every_feature_has_an_owner():
    assert list(NAMES) == RULE_SETS == [rules.name for rules in every_rule_set()]
    assert {word for rules in every_rule_set() for each in rules.features for word in each.words} == set(INSTEAD)


def test_no_shared_rule_or_view_asks_which_rule_set_it_is_in():
    asking = re.compile(r"(rules|rules\.name) (==|!=|in) |rulesets\.\w+ import|" + "|".join(f'== "{n}"' for n in NAMES))
    shared = [
        *ROOT.glob("projections/rules/**/*.py"),
        *ROOT.glob("projections/views/*.py"),
        ROOT / "projections/fold.py",
    ]
    assert len(shared) > 30
    assert [path.name for path in shared if asking.search(path.read_text("utf-8"))] == []


@pytest.mark.parametrize(
    ("rules", "line", "instead"),
    [
        ("unearthed", "second-wind ana", "VP return by the hour"),
        ("ultimate-combat", "treat ana", "long-term care"),
        ("ultimate-combat", "heal ana potion --augment 1", "give --to as wp"),
        ("hit-points", "attack ana 3 --total 12", "with hit or crit"),
        ("hit-points", "heal ana potion --to wp", "there is one pool"),
        ("bloodied", "adjust ana hp=3 --reason why", "It has VP (vp) and WP (wp)"),
    ],
)
def test_what_a_rule_set_lacks_is_refused_with_what_to_use_there(game, rules, line, instead):
    game.play(f"init --rules {rules}\nadd Ana --level 3 --con 14 --vp 20\nhit ana 5")
    assert instead in " ".join(game.refused(line).split())


def test_a_table_with_one_pool_is_shown_no_other(game):
    game.play("init --rules hit-points\nadd Ana --level 3 --con 14 --hit-die 8 --rolls 5,5\ncombat start")
    game.play("hit ana 27\ncheck ana --roll 20\nhit ana 4 --nonlethal\ncombat end")
    lines = ["status", "status ana", "forecast", "replay", "log", "why ana hp", "why ana nonlethal", "why 4", "why 6"]
    said = "".join(map(game, [*lines, "what-if edition=3.5", "downtime --days 9"]))
    assert "HP by day  -3" in said
    assert re.findall(r".*\b[VW]P\b.*", said.replace("VP or WP, read", "")) == []
    rows = list(csv.DictReader(io.StringIO(game("export --format csv").removeprefix("\ufeff"))))
    assert [(row["vp"], row["wp"], row["nonlethal"]) for row in rows if row["entry"] == "6"] == [("-3", "", "4")]


def test_a_correction_that_fails_a_stun_save_uses_the_die_that_was_thrown_with_it(game):
    game.play("init --rules unearthed\nadd Ana --level 3 --con 14 --vp 20\ncrit ana 1\ncheck ana --roll 9 --faces 4")
    game.play("wait '3 rounds'\nexpect ana -stunned\namend 3 --amount 9\nexpect ana +stunned")
    game.play("amend 4 -- check ana --roll 2\nexpect ana +stunned\nwait '1 round'\nexpect ana -stunned")


def test_an_amendment_keeps_the_pool_that_a_spell_was_aimed_at(game):
    game.play("init --rules ultimate-combat\nadd Ana --level 3 --con 14 --vp 20\nadd Bo --level 3 --con 14 --vp 20")
    game.play("hit party 2d6 negative --to wp\nheal ana potion --to wp\namend 4 --amount 5d6\namend 5 --target bo")
    game.play("expect ana vigor=20 wp=23\nexpect bo vigor=20 wp=24")
