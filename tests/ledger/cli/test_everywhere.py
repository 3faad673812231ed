"""What holds for every verb: names, dice, limits, errors and the shape of the output."""

import subprocess
import sys
from pathlib import Path

import pytest

from ledger.text.typed import lines
from tests.harness import ROOT, RULE_SETS, Game


@pytest.fixture
def crowd(ana):
    ana.play(
        "add Dan --level 1 --con 10 --vp 9\nadd Daniel --level 1 --con 10 --vp 9\n"
        "add 'Éowyn Søn' --level 1 --con 10 --vp 9\n"
        "add Goblin --level 1 --con 10 --vp 9 --mook --count 12"
    )
    return ana


@pytest.mark.parametrize(
    ("targets", "names"),
    [
        ("dan", ["Dan"]),
        ("DANI", ["Daniel"]),
        ("eowynson", ["Éowyn Søn"]),
        ("g1,gob12,g1", ["Goblin 1", "Goblin 12"]),
        ("'g*1*' --except g10,g11", ["Goblin 1", "Goblin 12"]),
        ("all --except npcs --except 'd*'", ["Ana", "Éowyn Søn"]),
    ],
)
def test_names(crowd, targets, names):
    assert [change["name"] for change in crowd.json(f"hit {targets} 1")["changes"]] == names


def test_a_group_skips_whom_a_name_would_refuse(crowd):
    crowd("hit dan 99")
    assert "Dan is dead" in crowd.refused("hit ana,dan 1")
    assert [each["name"] for each in crowd.json("hit party 1")["skipped"]] == ["Dan"]
    assert "none of them" in crowd.refused("second-wind npcs")


def test_the_retired_match_only_whole_and_keep_their_name_and_number(crowd):
    crowd("retire g12,daniel")
    assert "Nobody is called" in crowd.refused("hit dani 1")
    assert "--count 1" in crowd.refused("add daniel --level 1 --con 9 --vp 0")
    assert crowd.json("add Goblin --level 1 --con 9 --vp 0 --count 1 --npc")["changes"][0]["name"] == "Goblin 13"
    crowd("recall daniel")
    assert [c["name"] for c in crowd.json("status party")["characters"]] == ["Ana", "Dan", "Daniel", "Éowyn Søn"]


@pytest.mark.parametrize(
    ("line", "code", "cause"),
    [
        ("hit da 1", 1, "Dan or Daniel"),
        ("hit anna 1", 1, "Did you mean Ana?"),
        ("hit ana 1000001", 1, "1,000,000"),
        (f"hit ana {'9' * 9000}", 1, "1,000,000"),
        ("hit ana 1001d6", 1, "1,000"),
        ("crit ana 1d6 -x 999999", 1, "1,000"),
        ("hit ana 2d6 --faces 3", 1, "2 faces"),
        ("hit ana 1d6 --faces 7", 1, "cannot show 7"),
        ("hit ana 1 --half dan", 1, "not among the targets"),
        ("hit ana 1 --frantic", 1, "belongs to dragon-heresy"),
        ("set ana --threat-dc 9", 1, "belongs to dragon-heresy"),
        ("add party --level 1 --con 9 --vp 0", 1, "names a group"),
        ("add a=b --level 1 --con 9 --vp 0", 1, "cannot be a name"),
        ("add X --level 1001 --con 9 --vp 0", 1, "1,000"),
        ("note '\x1b[2J'", 1, "control character"),
        ("note '\udcff'", 1, "control character"),
        (f"note {'x' * 10_001}", 1, "10,000"),
        ("rest --override ''", 1, "cannot be empty"),
        ("house-rule night_gap=7", 1, "8 to 24"),
        ("expect ana vp=18 -dead", 1, "expected vp=18, actual vp=20 (+2)"),
        ("init", 1, "never overwritten"),
        ("hti ana 1", 2, "no verb"),
        ("hit ana", 2, "AMOUNT"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_bad_input_gets_its_cause_and_writes_nothing(crowd, line, code, cause):
    error = crowd.refused(line, code)
    assert cause in error
    assert "\x1b" not in error


def test_only_init_makes_a_campaign(game):
    assert "wounds init" in game.refused("hit ana 1")
    game("init --dry-run")
    assert not list(Path().iterdir())


def test_a_refusal_says_which_entry_used_the_limit_and_when_it_lifts(game):
    game.play("init\nadd Ish --level 2 --con 12 --vp 8\nhit ish 8\nsecond-wind ish")
    assert game.refused("second-wind ish").splitlines() == [
        "Refused: Ish has used 1 of 1 second winds (#4, Day 1 08:05).",
        "They renew with a night's rest, which can end no sooner than Day 1 16:05.",
        "To allow it anyway: wounds second-wind ish --override REASON --lift second-wind",
    ]


def test_a_seed_repeats_for_one_entry_and_differs_between_entries(ana):
    rolls = [ana.json(f"temp ana 9d999 {flag}")["headline"] for flag in ("--dry-run", "", "")]
    assert rolls[0] == rolls[1] != rolls[2]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_status_and_a_fireball_fit_80_columns(game, rules, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    game.play(
        f"init --rules {rules}\nadd 'Brother Anselm of the Long Road' --level 9 --con 18 --vp 140\n"
        "add Goblin --level 1 --con 12 --vp 4 --mook --count 11\ncombat start\ncondition all dazed --rounds 2"
    )
    fireball = game("hit all 11 --type fire --half g2,g5").splitlines()
    assert len(fireball) < 24
    assert max(map(len, fireball + game("status").splitlines())) <= 80


@pytest.mark.parametrize(
    "line",
    ["hit nobody 1", "fly ana", "hit ana", "hit 'ana 1", "expect ana vp=1", "! hit ana 1", "init", "import x", "export",
     "run x", "restore x", "demo", "shell", "serve", "replay --html x", "amend 3 -- import x", "-c other.db status"],
)  # fmt: skip
def test_a_bad_line_fails_the_whole_script_and_is_shown(ana, line):
    Path("x").write_text("name,level,con,vp\nBo,1,10,1")
    Path("bad.txt").write_text(f"# a comment\nhit ana 1\n{line}\n")
    error = ana.refused("run bad.txt")
    assert "bad.txt:3:" in error
    assert f"| {line}" in error


def test_a_script_that_begins_with_init_and_fails_leaves_nothing(game):
    Path("bad.txt").write_text("init\nhit ana 1")
    game.refused("run bad.txt")
    assert [path.name for path in Path().iterdir()] == ["bad.txt"]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("hit D'Arcy 5 --by O'Neil # ouch", ["hit", "D'Arcy", "5", "--by", "O'Neil"]),
        ("note 'Ana's turn' “so it is” ''", ["note", "Ana's turn", "so it is", ""]),
        ("add X –level 2 --reason='a b' Goblin\\ 1", ["add", "X", "--level", "2", "--reason=a b", "Goblin 1"]),
    ],
)
def test_a_line_is_split_as_it_was_meant(line, words):
    assert lines.split(line) == words


def test_the_demo_plays_into_a_new_file_only(game):
    first, second = (game.process("demo") for _ in range(2))
    assert (first.code, "now hits Troll" in first.out, "already exists" in second.err) == (0, True, True)
    done = subprocess.run(
        [sys.executable, "-c", "from ledger.cli.main import main; main()", "demo"], capture_output=True
    )
    assert (done.returncode, Game("demo.db").json("audit")["corrections"]) == (0, [22])


def test_a_blow_imports_nothing_that_only_other_verbs_need(ana):
    program = (
        "import sys; from ledger.cli.main import run; run(['hit', 'ana', '1']); run(['status']); print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert "ledger.campaign" in loaded
    assert {"rich", "flask", "prompt_toolkit", "psycopg", "charset_normalizer"}.isdisjoint(loaded)
    assert [name for name in loaded if name.startswith("projections.rulesets.")] == ["projections.rulesets.bloodied"]


def test_projections_are_pure_and_only_the_store_imports_eventsourcing():
    def importing(folder, modules):
        starts = tuple(f"{word} {module}" for word in ("from", "import") for module in modules)
        files = (ROOT / folder).rglob("*.py")
        return {
            file.relative_to(ROOT).parts[1]
            for file in files
            for line in file.read_text("utf-8").splitlines()
            if line.strip().startswith(starts)
        }

    assert not importing("projections", ("ledger", "eventsourcing", "click", "random", "os", "time", "datetime"))
    assert importing("ledger", ("eventsourcing",)) == {"store"}
