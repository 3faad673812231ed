import csv
import io
import textwrap
from pathlib import Path

import pytest

from tests.harness import Game
from tests.ledger.formats.samples import CALENDAR, OLD_BLOCK, PATHFINDER_BLOCK, ROSTER, SAVINGS

WARDEN = [
    "Warden Slag", "npc", 11, 115,
    "Con 20; Str 28; Dex 16; Int 9; Wis 4; Cha 12; size huge; CR 9; "
    "AC 23; touch AC 11; flat-footed AC 20; Fort +12; Ref +6; "
    "Will -1; Init +3; DR 10/adamantine and good, 5/-; resist acid 10, sonic 5; "
    "immune fire; vulnerable cold, sonic; regeneration 5/acid,cold iron",
    ["Diehard", "Toughness", "Uncanny Dodge"],
]  # fmt: skip
LURKER = [
    "Fen Lurker", "npc", 7, 66,
    "Con 20; Str 21; Dex 12; Int 6; Wis 10; Cha 6; size large; Fort +10; Ref +3; "
    "Will +2; Init +1; DR 5/silver or good; resist acid 10, sonic 5; "
    "immune cold, poison; vulnerable fire; regeneration 3/fire,acid",
    ["Toughness"],
]  # fmt: skip
PARTY = [
    ["Björn", "party", 3, 20, "Con 14; DR 5/silver", ["Diehard", "Toughness"]],
    ["Zoë d’Arc", "party", 2, 8, "Con 12", []],
    ["Bone Mule", "mook", 2, 9, "", []],
]


@pytest.fixture
def game():
    game = Game()
    game("init")
    return game


def save(content):
    Path("in.txt").write_bytes(content if isinstance(content, bytes) else content.encode())
    return "import in.txt"


def imported(game, content, flags=""):
    added = [change["after"] for change in game.json(f"{save(content)} {flags}")["changes"]]
    return [[c["name"], c["role"], c["level"], c["vp_max"], "; ".join(c["sheet"]), c["feats"]] for c in added]


@pytest.mark.parametrize("saving", SAVINGS.values(), ids=SAVINGS)
def test_files_read_the_same_however_they_were_saved(game, saving):
    assert imported(game, saving(PATHFINDER_BLOCK + "\n" + OLD_BLOCK)) == [WARDEN, LURKER]
    assert imported(game, saving(ROSTER)) == PARTY
    Path("moons.json").write_bytes(saving(CALENDAR))
    assert Game("other.db").json("init --calendar moons.json")["clock"]["text"] == "5 Récolte 12 08:00"
    Path("script.txt").write_bytes(saving("# Zoë’s turn\nhit “Zoë d’Arc” 3\nexpect zoe vp=5\n"))
    game("run script.txt")


@pytest.mark.parametrize("width", range(24, 70, 3))
def test_a_block_may_be_broken_at_any_word(game, width):
    wrapped = "\n".join(textwrap.fill(line, width, break_on_hyphens=False) for line in PATHFINDER_BLOCK.splitlines())
    assert imported(game, wrapped) == [WARDEN]


def test_what_is_left_out_is_said(game):
    said = game(save(PATHFINDER_BLOCK)).partition("Left out")[2]
    assert all(item in said for item in ("electricity (60 points)", "SR 20", "fear of water", "3 feats"))


@pytest.mark.parametrize(
    ("old", "new", "column", "read"),
    [
        ("Slag CR 9", "SlagCR 1/2", 0, "Warden Slag"),
        ("Slag CR 9", "Slag\nCR 9/MR 3", 0, "Warden Slag"),
        ("115 (11 HD; 9d10+2d8+57)", "1,015 each (9d6+4d12++48 plus 15 false life)", slice(2, 4), [13, 1015]),
        ("Con 20", "Con 14/18", 4, WARDEN[4].replace("Con 20", "Con 18")),
        ("Con 20", "Con --", 4, WARDEN[4].removeprefix("Con 20; ")),
        ("10/adamantine and good, 5/—", "20/cold iron, epic, and good", 4,
         WARDEN[4].replace("10/adamantine and good, 5/-", "20/cold iron and epic and good")),
        ("10/adamantine and good", "10 adamantine and good (130 points)", 4, WARDEN[4]),
        ("Immune fire", "Immune ﬁre", 4, WARDEN[4]),
        ("DiehardB", "Dodge", 5, ["Toughness", "Uncanny Dodge"]),
    ],
)  # fmt: skip
def test_the_forms_that_books_have(game, old, new, column, read):
    assert imported(game, PATHFINDER_BLOCK.replace(old, new))[0][column] == read


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [("hp 115", "hp many", 7), ("Con 20", "Con ?", 17), ("Fort +12", "Fort high", 8)],
)  # fmt: skip
def test_a_value_that_cannot_be_read_refuses_its_record_with_the_line(game, old, new, line):
    text = PATHFINDER_BLOCK.replace(old, new) + "\n" + OLD_BLOCK
    assert f"in.txt:{line}:" in game.refused(save(text))
    assert imported(game, text, "--skip-bad") == [LURKER]


def test_a_description_or_a_page_number_is_not_a_name(game):
    text = OLD_BLOCK.replace("Size/Type: ", "It waits under the reeds, and when grown it\nweighs 650 pounds\n122\n")
    assert imported(game, text) == [LURKER]


def test_a_whole_number_may_be_formatted(game):
    assert imported(game, ROSTER.replace(",14,20,", ",1.4E+01,20.00,").replace(",7,", ",7.0,")) == PARTY


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
@pytest.mark.parametrize("name", ["ñuÞórr", "BjörnÜ", "Þórr¿?"])
def test_an_odd_name_is_not_taken_for_another_encoding(game, name, encoding):
    assert imported(game, f"name,level,con,vp\n{name},1,2,3".encode(encoding))[0][0] == name


def test_a_name_that_is_taken_gets_the_next_number(game):
    assert [c[0] for c in imported(game, OLD_BLOCK + "\n" + OLD_BLOCK)] == ["Fen Lurker", "Fen Lurker 1"]
    assert [c[:2] for c in imported(game, OLD_BLOCK, "--count 2 --mook")] == [
        ["Fen Lurker 2", "mook"],
        ["Fen Lurker 3", "mook"],
    ]


@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_roster_may_have_any_separator_a_title_and_empty_rows(game, delimiter):
    headings, *rows = csv.reader(io.StringIO(ROSTER))
    csv.writer(out := io.StringIO(), delimiter=delimiter).writerows(
        [["The Tuesday group", "", ""], [], [f" {heading.upper()} " for heading in headings], [""] * 4, *rows]
    )
    assert imported(game, out.getvalue()) == PARTY


@pytest.mark.parametrize(
    ("rules", "heading", "warns"),
    [("ultimate-combat", "Max HP", True), ("ultimate-combat", "Vigor", False), ("hit-points", "HP", False)],
)
def test_a_rosters_hit_points_do_not_count_con_twice_in_silence(rules, heading, warns):
    game = Game()
    game(f"init --rules {rules}")
    said = " ".join(game(save(f"name,level,con,{heading}\nBo,5,16,48")).split())
    assert ("taken as" in said) is warns
    assert said.endswith("taken as Vigor. If they include the Con modifier, set that to 33.") is warns
    game("expect bo vp=48")


@pytest.mark.parametrize("label", ["Total", "TOTALS:", "Grand total", "Subtotal", "Sum", "Party average", "Avg."])
def test_a_row_of_sums_is_not_taken_for_a_character(game, label):
    text = f"name,level,con,vp\nSumi,1,10,8\nTotal Eclipse,1,12,6\n{label},2,22,14"
    assert "in.txt:4: The row sums up" in game.refused(save(text))
    assert [c[0] for c in imported(game, text, "--skip-bad")] == ["Sumi", "Total Eclipse"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name,level,vp\nAna,1,2", "no column for con"),
        ("name,level,con,vp\nAna,1,1.5,2", "in.txt:2: Give a whole number for con"),
        ("name,level,con,vp\nAna,1,10,2,7", "more cells"),
        ("name,level,con,vp,vp\nAna,1,10,2,7", "twice"),
        ("name,level,con,vp\nAna,1,,2", "needs a Con"),
        ("name,level,con,vp\nAna,1,+2,2", "a modifier"),
        ("Dear diary", "neither stat blocks nor a roster"),
        (b"%PDF\0\0\0\x81\x8d", "not text"),
    ],
)
def test_a_file_that_cannot_be_read_gets_the_cause(game, text, cause):
    assert cause in game.refused(save(text))


@pytest.mark.parametrize("verb", ["import", "run"])
def test_a_file_past_the_limit_is_refused(game, verb):
    with open("huge.txt", "wb") as file:
        file.truncate(50_000_001)
    assert "50 MB" in game.refused(f"{verb} huge.txt")


def test_a_calendar_file_gives_its_leap_festival_and_weekdays_and_is_not_needed_again():
    Path("moons.json").write_text(CALENDAR, "utf-8")
    game = Game("other.db")
    assert game.json("init --calendar moons.json --start '1 Thaw 12'")["clock"]["weekday"] == "Market"
    Path("moons.json").unlink()
    days = [game.json(f"wait {length}")["clock_after"] for length in ("20d", "1d", "45d")]
    assert [(day["text"], day["weekday"]) for day in days] == [
        ("Lantern Night 12 08:00", None), ("1 Récolte 12 08:00", "Market"), ("1 Récolte 13 08:00", "Idle"),
    ]  # fmt: skip


def test_a_calendar_whose_day_is_not_24_hours_is_refused():
    Path("long.json").write_text(CALENDAR.replace('"hoursInDay": 24', '"hoursInDay": 25'), "utf-8")
    assert "25 hours" in Game("other.db").refused("init --calendar long.json")


@pytest.mark.parametrize("cell", ['"1,150"', '"1,150.00"', "1 150", "1'150"])
def test_a_rosters_thousands_may_be_grouped(game, cell):
    Path("big.csv").write_text(f"name,level,con,hp\nTitan,20,30,{cell}\n")
    assert game.json("import big.csv")["changes"][0]["after"]["vp"] == 1150


def test_a_point_that_may_group_thousands_is_refused(game):
    Path("big.csv").write_text("name;level;con;hp\nTitan;20;30;1.150\n")
    assert "may be 1150 or 1.15" in game.refused("import big.csv")


BLOCK = (
    "{} CR 1\nN Medium {}\nhp 9 (2d8)\nFort +1, Ref +1, Will +1\n{}\nStr 10, Dex 10, Con 10, Int 10, Wis 10, Cha 10\n"
)


@pytest.mark.parametrize(
    ("kind", "defences", "immune", "traits"),
    [
        ("outsider (earth, elemental)", "", "bleed, poison, paralysis, sleep, stun", ["no-criticals"]),
        ("outsider", "Immune elemental traits", "bleed, poison, paralysis, sleep, stun", ["no-criticals"]),
        ("ooze", "", "poison, paralysis, sleep, stun, fear", ["no-criticals"]),
        ("aberration", "Immune plant traits", "poison, paralysis, sleep, stun, fear", []),
        ("dragon", "Immune fire, magic sleep effects, paralysis, stunning", "fire, sleep, paralysis, stun", []),
    ],
)
def test_a_type_or_its_traits_bring_its_immunities(game, kind, defences, immune, traits):
    Path("it.txt").write_text(BLOCK.format("Thing", kind, defences))
    after = game.json("import it.txt")["changes"][0]["after"]
    assert (f"immune {immune}" in after["sheet"], after["traits"]) == (True, traits)


def test_spawn_finds_the_same_words_in_any_order(game):
    Path("it.txt").write_text(BLOCK.format("Dragon, Red, Young", "dragon", ""))
    game("bestiary add it.txt")
    assert [game.json('spawn "young red dragon"')["headline"] for _ in range(2)] == [
        "Added Dragon Red Young",
        "Added Dragon Red Young 1",
    ]
