"""Encounters that wait, copies, and the hidden."""

import pytest

import ledger as w

WIGHTS = "add Wight --level 4 --unliving --vp 26 --npc --count 2 --encounter Crypt"
OGRE = "Ogre CR 3\nCE Large humanoid\nhp 30 (4d8+12)\nStr 21, Dex 8, Con 15, Int 6, Wis 10, Cha 7\nFeats Toughness"


def names(game, line="status"):
    return [c["name"] for c in game.json(line)["characters"]]


def order(game):
    return {each["name"]: each["initiative"] for each in game.json("status")["combat"]["order"]}


def test_those_who_wait_match_only_by_their_whole_name_and_take_only_changes_of_sheet(ana):
    ana.play(f"""{WIGHTS}
        !unknown-name set wig --con 3
        !waiting hit "Wight 1" 1
        !waiting condition "Wight 1" prone
        !nobody hit npcs 1
        set "Wight 1" --dr 5/-
        feat "Wight 1" Toughness
        rename "Wight 1" Bones
        retire "Wight 2"
        combat start""")
    assert (names(ana), list(order(ana))) == (["Ana"], ["Ana"])
    assert [(each["name"], len(each["characters"])) for each in ana.json("encounters")["encounters"]] == [("Crypt", 1)]
    ana("combat join --encounter cr")
    assert (set(order(ana)), ana.json("encounters")["encounters"]) == ({"Ana", "Bones"}, [])


@pytest.mark.parametrize(
    ("words", "fighters"),
    [
        ("", {"Ana", "Bo", "Wight 1", "Wight 2"}),
        ('"Wight*=15"', {"Ana", "Bo", "Wight 1", "Wight 2"}),
        ("ana=3 w1=15", {"Ana", "Wight 1", "Wight 2"}),
        ("--except w2,bo", {"Ana", "Wight 1"}),
    ],
)
def test_an_encounter_fights_the_party_unless_others_are_named(ana, words, fighters):
    ana.play(f"add Bo --level 1 --con 9 --vp 3\nadd Cook --level 1 --con 9 --vp 3 --npc\n{WIGHTS}")
    ana(f"combat start --encounter crypt {words}")
    assert set(order(ana)) == fighters
    assert "15" not in words or order(ana)["Wight 1"] == 15
    assert ("Wight 2" in names(ana)) == ("Wight 2" in fighters)


def test_nobody_who_waits_is_shown_by_a_recall_or_on_the_way_into_an_ambush(ana):
    ana.play(f"{WIGHTS}\nretire 'Wight 1'\nrecall wight")
    assert names(ana) == ["Ana"]
    ana("combat start --encounter crypt --hidden w1")
    assert [c["hidden"] for c in ana.json("status npcs")["characters"]] == [True, False]


def test_one_who_waited_enters_under_the_options_of_that_time(ana):
    ana.play("""add Orc --level 2 --con 10 --hit-die 8 --rolls 3 --npc --encounter gate
        house-rule first_level_vp=max
        enter gate
        expect orc vp=11""")


def test_a_copy_is_fresh_and_has_the_whole_sheet(ana):
    ana.play("""add Priest --level 4 --con 12 --vp 20 --dr 2/- --feat Toughness --mook --count 3
        uses p3 channel 4
        use p3 channel
        effect p3 rage
        hit p3 500
        retire npcs
        spawn priest --encounter temple
        enter temple
        expect "Priest 4" vp=20 vp_max=20 wp=16 uses.channel=4 -dead
        spawn ana --as Mirror""")
    [copy, mirror] = ana.json("status npcs")["characters"]
    assert (copy["role"], copy["sheet"], mirror["role"]) == ("mook", ["Con 12", "DR 2/-"], "npc")


@pytest.mark.parametrize(("rules", "vp"), [("bloodied", 30), ("ultimate-combat", 22)])
def test_a_creature_of_the_bestiary_comes_in_under_each_campaigns_own_rules(game, rules, vp):
    w.Bestiary().add({"text": OGRE})
    game.play(f"init --rules {rules}\nspawn og\nspawn ogre\nexpect Ogre vp={vp}\nexpect 'Ogre 1' vp={vp}")


@pytest.mark.parametrize(("rules", "vp"), [("bloodied", 11), ("ultimate-combat", 0), ("unearthed", 12)])
def test_split_takes_the_wound_points_out_of_the_printed_hit_points(rules, vp):
    with w.Campaign.create("c.db", rules) as campaign:
        campaign.record(w.Import(OGRE, split=True))
        assert campaign.character("Ogre").vp_max == vp


def test_split_is_refused_where_there_are_no_wound_points():
    with w.Campaign.create("c.db", "hit-points") as campaign, pytest.raises(w.Refusal, match="no WP"):
        campaign.record(w.Import(OGRE, split=True))


def test_recall_takes_lists_patterns_and_prefixes_among_the_retired(ana):
    ana.play("add Orc --level 1 --con 9 --vp 3 --mook --count 3\nadd Anaconda --level 1 --con 9 --vp 3 --npc")
    ana("retire npcs")
    assert names(ana, "status --retired") == ["Orc 1", "Orc 2", "Orc 3", "Anaconda"]
    ana.play("recall an,o2\nrecall 'Orc*'\n!nothing-to-do recall ana")
    assert (len(names(ana)), ana("status --retired")) == (5, "Nobody is retired.\n")


def test_players_are_shown_neither_the_hidden_nor_their_turn_nor_those_who_wait(ana):
    ana.play(f"""{WIGHTS}
        add Spy --level 2 --con 10 --vp 9 --npc
        !not-allowed hide ana
        hide spy
        combat start spy=20 ana=1
        hit ana 3 --by spy
        condition ana dazed --until-end spy""")
    with w.Campaign.open(ana.location) as campaign:
        seen = repr([campaign.status(asker=w.Player()), campaign.log(asker=w.Player("Ana"))])
        assert "Someone hits Ana for 3" in seen
        assert ("Spy" in seen, "Wight" in seen) == (False, False)
        campaign.record(w.Reveal("Spy"))
        assert campaign.status(asker=w.Player()).combat.turn == "Spy"


def test_someone_who_is_added_during_a_fight_is_offered_a_place_in_it(ana):
    ana("combat start")
    assert "wounds combat join Ogre" in ana("add Ogre --level 4 --con 15 --vp 30 --npc")
