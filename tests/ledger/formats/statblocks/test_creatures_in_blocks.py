from pathlib import Path

import pytest


def imported(game, text):
    Path("in.txt").write_text(text, "utf-8")
    game("init")
    receipt = game.json("import in.txt")
    return [change["after"] for change in receipt["changes"]], " ".join(receipt["remarks"])


def block(kind="Medium aberration", defences="", con="12"):
    scores = f"Str 9, Dex 15, Con {con}, Int -, Wis 11, Cha 3"
    return f"Thing CR 1\nN {kind}\nhp 9 (2d8)\nFort +1, Ref +4, Will +0\n{defences}\n{scores}"


@pytest.mark.parametrize(
    ("text", "traits"),
    [
        (block("Medium undead (incorporeal)", con="-"), ["undead", "incorporeal"]),
        (block("Large construct", "Immune undead traits", con="-"), ["construct"]),
        (block("Medium outsider (augmented undead)"), []),
        (block("Tiny magical beast (swarm)"), ["swarm"]),
        (block("Large ooze"), ["no-criticals"]),
        (block(defences="Defensive Abilities ferocity, improved evasion; Immune critical hits"),
         ["ferocity", "improved-evasion", "no-criticals"]),
        (block(defences="Defensive Abilities orc ferocity, incorporeal (in moonlight); Immune undead traits"), []),
    ],
)  # fmt: skip
def test_traits_come_from_the_type_the_subtypes_and_the_defences(game, text, traits):
    assert imported(game, text)[0][0]["traits"] == traits


@pytest.mark.parametrize(
    ("defences", "read", "listed"),
    [
        ("Defensive Abilities hardness 8", ["hardness 8", "Dex 15", "Wis 11", "Cha 3", "Ref +4"], ""),
        ("DR 10/+3", ["DR 10/magic"], ""),
        ("DR 5/adamantine or 10/good", ["DR 5/adamantine, 10/good"], ""),
        ("DR 5/magic slashing", ["DR 5/magic and slashing"], ""),
        ("DR 10/magic against ranged weapons", ["DR 10/magic"], "against ranged weapons"),
        ("Immune fire\n268", [], "immunity to fire 268"),
        ("DR varies; Resist fire", [], "DR varies (it cannot be read); resistance to fire"),
        ("Defensive Abilities regeneration 9 (good and epic or acid)", ["regeneration 9/acid or good and epic"], ""),
    ],
)
def test_a_defence_is_read_or_else_listed(game, defences, read, listed):
    [creature], remarks = imported(game, block(defences=defences))
    assert (set(read) <= set(creature["sheet"]), listed in remarks) == (True, True)


TABLE = """\tBog Pup\tBog Hound
Size/Type:\tSmall Animal\tLarge Undead
Hit Dice:\t1d8+1 (5 hp)\t6d12 (39 hp)
Initiative:\t+2
Special Qualities:\tScent\tDamage reduction 5/silver, undead traits
Saves:\tFort +3, Ref +4, Will +1\tFort +2, Ref +4, Will +6
Abilities:\tStr 9, Dex 15, Con 13, Int 2, Wis 12, Cha 6\tStr 21, Dex 15, Con -, Int 2, Wis 12, Cha 6
"""


@pytest.mark.parametrize("gap", ["\t", "   ", " | "])
def test_columns_side_by_side_are_a_creature_each(game, gap):
    found, _ = imported(game, TABLE.replace("\t", gap))
    facts = [(c["name"], c["vp"], c["traits"], "DR 5/silver" in c["sheet"], "Init +2" in c["sheet"]) for c in found]
    assert facts == [("Bog Pup", 5, [], False, True), ("Bog Hound", 39, ["undead"], True, True)]


def test_a_roster_takes_traits_as_a_column(game):
    [ghost], _ = imported(game, "Name,Level,Con,VP,Traits,Hardness\nGhost,4,,20,Undead; Incorporeal,2")
    assert (ghost["traits"], "hardness 2" in ghost["sheet"]) == (["undead", "incorporeal"], True)


WRAPPED = """\
                     Bog Pup                       Bog Hound
Hit Dice:            1d8+1 (5 hp)                  6d12 (39 hp)
Abilities:           Str 9, Dex 15, Con 13         Str 21, Dex 15, Con 12
Full Attack:         2 claws +1 melee              Slam +2 melee
                     (1d4+1)
Special Qualities:   Damage reduction 5/silver,    Scent,
                     immunity to cold
                                                   immunity to fire
Saves:               Fort +3                       Fort +2
"""


def test_a_wrapped_line_stays_in_its_own_column(game):
    found, _ = imported(game, WRAPPED + "\n" + TABLE.replace("Bog", "Fen"))
    defences = [[each for each in c["sheet"] if each.startswith(("DR", "immune"))] for c in found]
    assert defences == [["DR 5/silver", "immune cold"], ["immune fire"], [], ["DR 5/silver"]]


def test_a_defence_that_stands_under_no_column_refuses_the_table(game):
    Path("in.txt").write_text(WRAPPED.replace("                     immunity to cold", "immunity to cold"))
    game("init")
    assert "Paste one column at a time" in game.refused("import in.txt")
