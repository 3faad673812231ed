"""Attack lines, special attacks and poisons. The creatures are made up."""

import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger.formats.detection import read_records
from ledger.formats.offence import attack_lines
from projections.views.actions import in_words


def creature(*offence, kind="aberration", defence="", abilities=(), wrap=0):
    lines = [
        *("Gnasher CR 4", f"CE Large {kind}", "AC 17, touch 9, flat-footed 16 (+1 Dex, +8 natural)", "hp 30 (4d8+12)"),
        *("Fort +4, Ref +2, Will +5", defence, "OFFENSE", *offence, "STATISTICS", "Str 18, Dex 12, Con 16", *abilities),
    ]
    [record] = read_records("\n".join(textwrap.fill(line, wrap) if wrap else line for line in lines))
    return record.creature()


def actions(found):
    return {each.title: in_words(each) for each in found.actions}


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("2 talons +5 (1d6+2)", {"talons": "2 x +5 melee, 1d6+2 slashing"}),
        (
            "mwk cold iron rapier +9/+4 (1d6/18–20)",
            {"cold iron rapier": "+9/+4 melee, 1d6 piercing cold iron, 18-20/x2"},
        ),
        (
            "2 +1 frost picks +12 (1d4/19-20/×4 plus 1d6 cold)",
            {"frost picks": "2 x +12 melee, 1d4 piercing (+1 weapon), 19-20/x4, plus 1d6 cold"},
        ),
        ("2 sickles +9/+9/+4 (1d6)", {"sickles": "+9/+9/+4 melee, 1d6 slashing"}),
        ("+14 touch (3d6 cold)", {"touch": "+14 melee touch, 3d6 cold"}),
        ("ghost touch club +1 (1d6)", {"ghost touch club": "+1 melee, 1d6 bludgeoning ghost-touch"}),
        ("incorporeal touch +4 (1d6 Strength damage)", {"incorporeal touch": "+4 melee touch, 1d6 Str"}),
        ("swarm (2d6 plus distraction)", {"swarm": "2d6, not played: distraction"}),
        ("sap -1 (1d6-1 nonlethal)", {"sap": "-1 melee, 1d6-1 bludgeoning, nonlethal"}),
        ("sting +3 (1 plus 1d4 bleed/19-20)", {"sting": "+3 melee, 1 piercing, 19-20/x2, gives bleed (1d4 damage)"}),
        ("touch +7 (1d4 Wisdom drain)", {"touch": "+7 melee touch, not played: 1d4 Wisdom drain"}),
        ("gore +7 (1d8 plus 2d6 vs. good)", {"gore": "+7 melee, 1d8 piercing, not played: 2d6 vs. good"}),
        ("2 wings +7 each (1d6)", {"wings": "2 x +7 melee, 1d6 bludgeoning"}),
        (". . Masterwork Scimitar +7 (1d6/18-20/x2)", {"scimitar": "+7 melee, 1d6 slashing, 18-20/x2"}),
        (
            "+1 flaming pick +9 (1d6)",
            {"flaming pick": "+9 melee, 1d6 piercing (+1 weapon), not played: what flaming adds"},
        ),
        (
            "sap +8 (1d6)",
            {"sap": "+8 melee, 1d6 bludgeoning, not played: that a sap usually makes a nonlethal attack"},
        ),
        ("bomb +9 touch (4d6 fire)", {"bomb": "+9 melee touch, 4d6 fire"}),
        ("club +7 (3d6) vs. elves", {"club": "+7 melee, 3d6 bludgeoning, not played: vs. elves"}),
        ("+1 pick +17*/+12*/+7* (2d6+15*)", {"pick": "+17/+12/+7 melee, 2d6+15 piercing (+1 weapon)"}),
        ("pick +17^/+12^/+7 (2d6)", {}),
        ("hooked hammer +9/+9 (1d8+3/×3, 1d6+1/×4)", {}),
        ("quarterstaff +9/+9 (1d6+3 and 1d6+1)", {}),
        ("kama flurry of blows +5/+5 (1d6)", {"kama flurry of blows": "+5/+5 melee, 1d6 slashing"}),
        ("flurry of blows +5/+5 (1d6)", {"flurry of blows": "+5/+5 melee, 1d6 bludgeoning"}),
        ("spiked steel shield +5 (1d6)", {"spiked steel shield": "+5 melee, 1d6 piercing"}),
        ("two talons +5 (1d6)", {"talons": "2 x +5 melee, 1d6 slashing"}),
        ("up to 6 tentacles +5 (1d6)", {"tentacles": "6 x +5 melee, 1d6 bludgeoning"}),
        ("two handed club +5 (1d6)", {"two handed club": "+5 melee, 1d6 bludgeoning"}),
        (
            "eye ray +9 (3d6 force)",
            {"eye ray": "+9 melee, 3d6 force, not played: that a ray usually makes a touch attack"},
        ),
        ("touch +6 (7d6)", {"touch": "+6 melee touch, 7d6, not played: that DR does not stop a touch attack"}),
        ("acid spit +9 (2d6)", {"acid spit": "+9 melee, 2d6, not played: that its damage may be acid"}),
        ("club +4", {"club": "+4 melee, not played: its damage, which is not printed with it"}),
        (
            "Club +9 (1d6/20/x2) and . . Mace, Light +8 (1d4/20/x2)",
            {"club": "+9 melee, 1d6 bludgeoning", "light mace": "+8 melee, 1d4 bludgeoning"},
        ),
        (
            "club +2 (1d6), gore -3 (1d4) or2 slams +2 (1d4) and gore +2 (1d4)",
            {
                "club": "+2 melee, 1d6 bludgeoning",
                "gore": "-3 melee, 1d4 piercing",
                "melee": "club, then gore",
                "slams": "2 x +2 melee, 1d4 bludgeoning",
                "gore 2": "+2 melee, 1d4 piercing",
                "melee 2": "slams, then gore 2",
            },
        ),
    ],
)
@pytest.mark.parametrize("wrap", [0, 31])
def test_an_attack_line(line, expected, wrap):
    assert actions(creature(f"Melee {line}", wrap=wrap)) == expected


@pytest.mark.parametrize(
    "line",
    ["staff +2/+2 (1d6+3/1d6+1)", "axe +5 (1d12+4/3)", "axe +2/32 (1d8)", "see below", "1d4+1 tentacles +5 (1d4)"],
)
def test_what_cannot_be_read_is_listed_and_does_not_refuse_the_creature(line):
    found = creature(f"Melee {line}")
    assert (found.actions, f"the attack {line} (it cannot be read)" in found.left_out) == ([], True)


@given(st.text("+-/(), 12dxor×plus touch", max_size=60))
def test_no_line_breaks_the_grammar(line):
    assert all(each.action.title for group in attack_lines.read(line).groups for each in group)


def test_natural_attacks_count_as_magic_with_such_a_dr_and_all_as_their_alignment():
    found = creature("Melee gore +1 (1d4), club +1 (1d4)", kind="outsider (chaotic, fire)", defence="DR 5/magic")
    assert [each.types for each in found.actions[:2]] == [("piercing", "magic", "chaotic"), ("bludgeoning", "chaotic")]


@pytest.mark.parametrize(
    ("rider", "special", "said"),
    [
        ("energy drain", "energy drain (2 levels, DC 16)", "2 negative levels (DC 16)"),
        ("bleed", "bleed (1d4)", "gives bleed (1d4 damage)"),
        (
            "burn",
            "burn (1d6, DC 14)",
            "plus 1d6 fire, gives burn (Reflex DC 14 negates; 1d6 fire every round; for 1d4 rounds)",
        ),
        (
            "paralysis",
            "paralysis (1d4 minutes, DC 13, not cats)",
            "gives paralysis (paralyzed; Fortitude DC 13 negates; for 1d4 x 1m), not played: paralysis: not cats",
        ),
        ("paralysis", "paralysis", "not played: paralysis"),
        ("grab", "rend (2 slams, 1d6+7 plus 1d6 cold)", "rend 1d6+7, not played: rend: 1d6 cold, grab"),
    ],
)
def test_a_rider_takes_its_numbers_from_the_special_attacks(rider, special, said):
    found = creature(f"Melee 2 slams +5 (1d6 plus {rider})", f"Special Attacks howl, {special}")
    assert actions(found) == {"slams": f"2 x +5 melee, 1d6 bludgeoning, {said}"}
    assert any(each.startswith("special attacks (howl") for each in found.left_out)


@pytest.mark.parametrize(
    ("numbers", "said"),
    [
        (
            "every 1d4 rounds, 30-ft. cone, 6d6 cold damage, Reflex half DC 17",
            "6d6 cold, area, recharges in 1d4 rounds",
        ),
        ("60-foot line, DC 17, 4d8 acid, 1/day", "4d8 acid, area, not played: 1/day"),
        ("60-ft. line, 4d6 cold or 4d6 fire, Reflex DC 17 half", None),
    ],
)
def test_a_breath_weapon_in_any_order(numbers, said):
    found = actions(creature(f"Special Attacks breath weapon ({numbers})"))
    assert found.get("breath weapon") == (said and f"Reflex DC 17 for half, {said}")


@pytest.mark.parametrize("wrap", [0, 38, 55])
def test_each_attack_gives_its_own_poison_and_one_that_none_delivers_is_an_action(wrap):
    abilities = (
        "Poison (Ex) Gore—injury; save Fort DC 14,; frequency 1/round for 4 rounds; "
        "effect 1d2 Str plus nausea; cure 1 save.",
        "Poison (Ex) Sting—injury; save Fort DC 15; frequency 1/minute for 6 minutes; effect 1 Dex; cure 2 saves.",
        "Spores (Su) Disease—inhaled; save Fort DC 16; onset 1d3 days; frequency 1/day; effect 1d2 Con; cure —.",
    )
    found = actions(
        creature("Melee gore +1 (1 plus poison) or sting +1 (1 plus poison)", abilities=abilities, wrap=wrap)
    )
    assert found["gore"].endswith(
        "(1d2 Str every round; 4 times; Fortitude DC 14; cured by 1 save), not played: poison: nausea"
    )
    assert found["sting"].endswith("(1 Dex every 1m; 6 times; Fortitude DC 15; cured by 2 saves in a row)")
    assert found["spores"] == "gives spores (disease; 1d2 Con every 1d; onset 1d3 x 1d; Fortitude DC 16)"


def test_one_paragraph_may_have_two_poisons_and_a_word_broken_over_a_line():
    poison = (
        "Poison (Ex) Bite—injury; save Fort DC 18; frequency 1/round for 8 rounds; effect 1d2 Con dam-\nage; "
        "cure 2 saves. Sting—injury; save Fort DC 15; frequency 1/round for 4 rounds; effect 1d4 Dex; cure 1 save."
    )
    found = actions(creature("Melee bite +1 (1 plus poison) or sting +1 (1 plus poison)", abilities=[poison]))
    assert "(1d2 Con every round; 8 times; Fortitude DC 18;" in found["bite"]
    assert "(1d4 Dex every round; 4 times; Fortitude DC 15;" in found["sting"]


def test_the_import_lists_unplayed_riders_and_the_special_attacks_of_later_3_5_books():
    found = creature("Melee gore +1 (1 plus trip)", "Atk Options deadly charge 4d6+14", "Special Actions howl")
    assert found.left_out == ["special attacks (deadly charge 4d6+14, howl)", "part of gore (trip)"]


OLD_BLOCK = """Marsh Hulk
Hit Dice: 5d8+20 (42 hp)
Armor Class: 15, touch 9, flat-footed 15
Attack: Claw +8 melee (1d6+5) or gore +8 melee (1d4+5)
Full Attack: 2 claws +8 melee (1d6+5) and gore +3 melee (1d4+2)
Special Attacks: Rend 2d6+7
Abilities: Str 21, Dex 10, Con 18
"""


def test_a_3_5_single_attack_with_other_numbers_is_an_action_of_its_own():
    [record] = read_records(OLD_BLOCK)
    found = record.creature()
    assert list(actions(found)) == ["claws", "gore", "melee", "gore 2"]
    assert actions(found)["gore 2"] == "+8 melee, 1d4+5 piercing"
    assert "its other AC" not in found.left_out


@pytest.mark.parametrize(
    ("when", "is_played"), [("If it hits with both claw attacks", True), ("If it wins a grapple check", False)]
)
def test_a_3_5_rend_is_played_if_its_paragraph_says_that_two_hits_bring_it(when, is_played):
    [record] = read_records(f"{OLD_BLOCK}Rend (Ex): {when}, it tears the flesh.")
    found = record.creature()
    assert ("rend 2d6+7" in actions(found)["claws"]) == is_played
    assert ("special attacks (rend 2d6+7)" in found.left_out) != is_played


def test_the_numbers_of_the_sheet_and_the_highest_caster_level():
    found = creature(
        "Spell-Like Abilities (CL 4th)", "Cleric Spells Prepared (CL 7th; concentration +9)", "wand (CL 9th)"
    )
    numbers = [found.fields[each] for each in ("ac", "touch_ac", "flat_ac", "caster_level", "hit_dice")]
    assert numbers == [17, 9, 16, 7, "4d8+12"]


SIDE_BY_SIDE = """\tMarsh Hulk\tHulk Hunter
Size/Type:\tLarge Giant\tLarge Giant
Hit Dice:\t5d8+20 (42 hp)\t9d8+36 (76 hp)
Armor Class:\t15 (-1 size, +6 natural), touch 9, flat-footed 15\t19 (+4 armor), touch 10, flat-footed 18
Attack:\tSlam +8 melee (1d6+5)\tSlam +12 melee (1d6+6) or javelin +7 ranged (1d8+6)
Full Attack:\t2 slams +8 melee (1d6+5) and gore +3 melee (1d4)\t2 slams +12 melee (1d6+6)
Special Qualities:\tRegeneration 3\tRegeneration 3
Saves:\tFort +8, Ref +1, Will +1\tFort +10, Ref +4, Will +4
Abilities:\tStr 21, Dex 10, Con 18\tStr 23, Dex 12, Con 18

Regeneration (Ex): Fire and acid deal
normal damage to it.

Making One
Hit Dice: Increase all current and future Hit Dice to d12s.
"""


def test_a_3_5_table_gives_each_column_its_attacks_and_the_prose_below_and_a_template_is_no_creature():
    first, second = (each.creature() for each in read_records(SIDE_BY_SIDE))
    assert (list(actions(first)), list(actions(second))) == (["slams", "gore", "melee"], ["slams", "javelin"])
    assert [(each.fields["flat_ac"], each.fields["regeneration"]) for each in (first, second)] == [
        (15, "3/fire or acid"),
        (18, "3/fire or acid"),
    ]


@pytest.mark.parametrize(
    ("printed", "other", "field", "value"),
    [
        ("Con 16", "Con 16/22", "con", 22),
        ("Str 18, Dex 12, ", "Str 18 (with gloves),", "con", 16),
        ("Ref +2", "Ref —", "will", 5),
        ("hp 30", "hp 30, currently 7", "vp", 30),
        ("OFFENSE", "Immune fire\nmind-affecting effects", "immune", ["fire"]),
        ("OFFENSE", "DR 15/good-aligned silvered", "dr", ["15/good and silver"]),
        (
            "OFFENSE",
            "Defensive Abilities acid, cold, and sonic resistance 10",
            "resist",
            ["acid:10", "cold:10", "sonic:10"],
        ),
        ("OFFENSE", "Defensive Abilities purity of body", "immune", ["disease"]),
    ],
)
def test_ordinary_ways_to_print_a_block(printed, other, field, value):
    [record] = read_records(creature().block.replace(printed, other))
    assert record.creature().fields[field] == value


def test_whatever_stops_a_regeneration_is_kept_or_listed():
    [record] = read_records(creature().block.replace("(4d8+12)", "(4d8+12); regeneration 5 (fire or weapons)"))
    found = record.creature()
    assert (found.fields["regeneration"], found.left_out) == ("5/fire", ["the limit on regeneration (weapons)"])


def test_an_older_portfolio_has_heroes_with_a_cr_and_companions():
    block = creature("Melee gore +1 (1d4)").block
    pet = f"<pick><minion><statblock>{block.replace('Gnasher', 'Pet')}</statblock></minion></pick>"
    kind = '<pick><field id="acType" menuthing="typHero"/></pick>'
    hero = f"<hero><container>{kind}{pet}</container><statblock>{block}</statblock></hero>"
    found = [each.creature() for each in read_records(f"<document><portfolio>{hero}</portfolio></document>")]
    assert [(each.fields["name"], each.fields["role"], list(actions(each))) for each in found] == [
        ("Gnasher", "party", ["gore"]),
        ("Pet", "party", ["gore"]),
    ]


def test_hero_labs_weapons_and_a_mount_with_no_hit_dice():
    [record] = read_records("""<document><character name="Dob" role="npc"><health hitdice="+4" hitpoints="19"/>
        <classes level="3"><class casterlevel="2"/></classes><armorclass ac="14" touch="11" flatfooted="13"/>
        <attributes><attribute name="Constitution"><attrvalue modified="12"/></attribute></attributes>
        <melee><weapon name="Hoof x2 (Horse)" typetext="B" attack="+3 x2" crit="×2" damage="1d4+1"/>
        <weapon name="Dagger" typetext="P/S" attack="+2" crit="17-20/×2+1d10 fire" damage="1d4"/></melee>
        <ranged><weapon name="Dagger" typetext="P" attack="+2" crit="×3" damage="1d4">
        <rangedattack attack="+5"/></weapon>
        <weapon name="Net" attack="N/A" damage="-"/></ranged></character></document>""")
    found = record.creature()
    assert actions(found) == {
        "hoof": "+3/+3 melee, 1d4+1 bludgeoning",
        "dagger": "+2 melee, 1d4 piercing slashing, 17-20/x2, not played: 1d10 fire more on a critical",
        "dagger 2": "+5 ranged, 1d4 piercing, 20/x3",
    }
    assert [found.fields[each] for each in ("level", "caster_level", "flat_ac")] == [3, 2, 13]
    assert "the attack Net N/A (-) (it cannot be read)" in found.left_out


def test_pcgens_weapons():
    def weapon(name, category, ways):
        common = f"<name><short>{name}</short></name><category>{category}</category><type>S</type>"
        common += "<critical><range>19-20</range><multiplier>2</multiplier></critical>"
        return f"<weapon><common>{common}</common>{ways}</weapon>"

    numbers = "<to_hit>+7/+2</to_hit><damage>2d6+4</damage>"
    two_handed = f"<melee><w1_h1_p><to_hit>N/A</to_hit></w1_h1_p><w1_h2>{numbers}</w1_h2></melee>"
    weapons = weapon("*Greatsword", "Martial-Melee", two_handed)
    weapons += weapon("Disc", "Exotic-Ranged", f"<ranges><range>{numbers}</range></ranges>")
    [record] = (
        read_records(f"""<character><basics><name>Dob</name><classes><levels_total>6</levels_total></classes></basics>
        <abilities><ability><name><short>CON</short></name><score>12</score></ability></abilities>
        <hit_points><points>40</points></hit_points><weapons>{weapons}</weapons></character>""")
    )
    assert actions(record.creature()) == {
        "greatsword": "+7/+2 melee, 2d6+4 slashing, 19-20/x2",
        "disc": "+7/+2 ranged, 2d6+4 slashing, 19-20/x2",
    }


def test_an_armor_class_under_the_hit_points_is_read_and_not_listed_as_left_out():
    lines = ["Gnasher CR 4", "CE Large aberration", "hp 30 (4d8+12)", "AC 17, touch 9, flat-footed 16 (+1 Dex,"]
    [record] = read_records("\n".join([*lines, "+8 natural)", "Fort +4, Ref +2, Will +5; SR 9", "Str 18, Con 16"]))
    assert (record.creature().fields["ac"], record.left_out) == (17, ["SR 9"])


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("Dagger +5 1d4+1 19-20/x2", "+5 melee, 1d4+1 piercing slashing, 19-20/x2"),
        ("+1 Longbow\t+9/+4\t1d8+3\t×3", "+9/+4 ranged, 1d8+3 piercing (+1 weapon), 20/x3"),
        ("Grandfather, +7, 2d6 + 4, 18–20, S", "+7 melee, 2d6+4 slashing, 18-20/x2"),
        ("pick -1 1d6-1 20/x4 p", "-1 melee, 1d6-1 piercing, 20/x4"),
        ("Rapier +6 to hit, 1d6+2 piercing, crit 18-20", "+6 melee, 1d6+2 piercing, 18-20/x2"),
        ("Longbow +7/+2 1d8 x3 100 ft. P", "+7/+2 ranged, 1d8 piercing, 20/x3"),
        ("Sling +3 20 ft. 1d4", "+3 ranged, 1d4 bludgeoning"),
        ("Sap +4 1d6+3 nonlethal", "+4 melee, 1d6+3 bludgeoning, nonlethal"),
        ("Spork +5 19-20 1d4 P or S", "+5 melee, 1d4 piercing slashing, 19-20/x2"),
        ("Axe +5 1d8+3 +1d6 fire x3", "+5 melee, 1d8+3 slashing, 20/x3, plus 1d6 fire"),
    ],
)
def test_a_row_of_a_character_sheet_gives_an_action(ana, row, expected):
    ana(["action", "ana", "--line", row])
    assert [each["text"] for each in ana.json("sheet ana")["characters"][0]["actions"]] == [expected]


def test_a_heading_is_no_part_of_a_magic_weapons_name(ana):
    ana(["action", "ana", "--line", "Melee +1 longsword +10/+5 (1d8+4/19–20 plus 1d6 fire)"])
    ana(["action", "ana", "--line", "Ranged +4 (1d6)"])
    assert ana.json("status ana")["characters"][0]["actions"] == ["longsword", "ranged"]


def test_the_range_of_a_melee_weapon_is_listed_as_not_played(ana):
    assert "Not played: throwing it 10 ft" in ana(["action", "ana", "--line", "Dagger +5 1d4+1 19-20/x2 10 ft."])


@pytest.mark.parametrize(
    "row",
    [
        "Dagger +5 +3 1d4",
        "Club 5 1d6-1",
        "Club 5 1d6 - 1",
        "Rapier +6, 1d6+2 fancy, crit 18-20",
        "Rapier +6, 1d6+2 fancy, crit 18 - 20",
        "Rapier crit 18-20",
        "Axe +5 1d8 1d6",
    ],
)
def test_a_row_with_anything_more_is_refused_and_not_guessed_at(ana, row):
    assert "No attack can be read" in ana.refused(["action", "ana", "--line", row])


def test_a_line_of_several_attacks_tells_of_each_and_of_those_that_it_replaces(ana):
    ana("action ana bite --attack +8 --damage 1d8+5")
    said = ana(["action", "ana", "--line", "greatclub +9 (2d8+7), bite +3 (1d8+2)"])
    for words in ("and 2 more actions", "And bite: +3 melee, 1d8+2", "And melee:", "This replaces their bite."):
        assert words in " ".join(said.split())


@pytest.mark.parametrize("save", ["DC 17", "Fort 17", "Fortitude DC 17"])
def test_a_poisons_save_is_fortitude_however_it_is_printed(save):
    poison = f"Poison (Ex) Sting—injury; save {save}; frequency 1/round for 6 rounds; effect 1d4 Con; cure 1 save."
    assert "Fortitude DC 17" in actions(creature("Melee sting +1 (1 plus poison)", abilities=[poison]))["sting"]


def test_a_3_5_energy_drain_is_read_from_its_paragraph():
    [record] = read_records(
        "Barrow Thing\nMedium Undead\nHit Dice: 4d12 (26 hp)\nArmor Class: 15, touch 11, flat-footed 14\n"
        "Attack: Slam +3 melee (1d4+1 plus energy drain)\nSpecial Attacks: Energy drain\n"
        "Special Qualities: Single actions only\nAbilities: Str 12, Dex 12, Con —, Int 11, Wis 13, Cha 15\n"
        "Energy Drain (Su): Those whom it hits gain two negative levels. The DC is 15 for the Fortitude save."
    )
    [slam] = record.creature().actions
    assert (slam.drain, slam.drain_dc, slam.not_played) == (2, 15, ())
    assert [each.lower() for each in record.left_out] == ["single actions only"]


def test_that_a_creature_is_always_staggered_is_listed():
    assert creature("Melee slam +1 (1)", abilities=["SQ staggered"]).left_out == ["staggered"]


def test_a_block_for_a_group_says_that_it_gives_one_creature():
    [record] = read_records("Gnashers (4) CR 1\nCE Small fey\nhp 6 each (1d10+1)\nStr 18, Dex 12, Con 16")
    assert any(each.startswith("that there are 4 of them") for each in record.creature().left_out)


def test_each_line_of_a_late_3_5_block_is_another_choice_and_one_in_its_tactics_is_not():
    lines = ["Melee club +9 (1d6) or", "Melee pick +8 (1d6)", "Ranged dart +5 (1d4) or", "Ranged sling +4 (1d4)"]
    found = creature(*lines, "TACTICS", "Without its rage, it has these; Melee club +7 (1d4); Ranged dart +3 (1)")
    assert list(actions(found)) == ["club", "pick", "dart", "sling"]


def test_a_special_attack_that_is_printed_twice_is_played_or_listed():
    breaths = "breath weapon (30-ft. cone, 6d6 cold, DC 17, 1/day), breath weapon (60-ft. line, 8d6 acid, DC 19, 1/day)"
    found = creature(f"Special Attacks {breaths}, constrict (1d6), constrict (2d6)")
    assert [(each.title, each.types) for each in found.actions] == [
        ("breath weapon", ("cold",)),
        ("breath weapon 2", ("acid",)),
    ]
    assert "a further constrict (2d6)" in found.left_out


def test_the_natural_attacks_of_one_with_epic_dr_are_epic():
    found = creature("Melee slam +9 (1d6), club +9 (1d6)", defence="DR 5/epic")
    assert [each.types for each in found.actions[:2]] == [("bludgeoning", "epic"), ("bludgeoning",)]


@pytest.mark.parametrize(
    ("line", "listed"),
    [
        ("Aura fire (10 ft., 2d6 fire)", "its aura"),
        ("Init +8/-12, dual initiative", "its second turn (dual initiative)"),
        ("SQ ki pool (7 points, magic)", "the DR that its ki pool gets past"),
    ],
)
def test_what_bears_on_a_fight_from_outside_the_offence_is_listed(line, listed):
    assert listed in creature("Melee slam +9 (1d6)", abilities=[line]).left_out
    assert listed not in creature("Melee slam +9 (1d6)").left_out


def test_the_venom_of_a_bite_is_not_on_a_weapon():
    venom = "Poison (Ex) Bite—injury; save Fort DC 16; frequency 1/round for 6 rounds; effect 1d2 Str; cure 1 save."
    sword, bite, _ = creature("Melee rapier +9 (1d6 plus poison), bite +4 (1d6 plus poison)", abilities=[venom]).actions
    assert [(len(each.gives), each.not_played) for each in (sword, bite)] == [(0, ("poison",)), (1, ())]


def test_the_other_numbers_in_the_paragraph_of_an_affliction_are_listed():
    spines = (
        "Spines (Ex) They deal 1d8+2 points of damage. Spine Rot: Disease—injury; save Fort DC 17; frequency 1/day; "
        "effect 1d4 Str; secondary effect 1d4 Con; cure 3 consecutive saves."
    )
    [action] = creature(abilities=[spines]).actions
    assert action.not_played == ("spines: secondary effect 1d4 Con", "spines: the 1d8+2 points in its paragraph")


def test_a_paralysis_that_is_not_saved_against_with_fortitude_is_not_played():
    found = creature("Melee slam +9 (1d6 plus paralysis)", "Special Attacks paralysis (1d4 rounds, Will DC 16)")
    assert [(each.gives, each.not_played) for each in found.actions] == [((), ("paralysis",))]


def test_a_limit_on_energy_drain_and_a_lower_caster_level_are_listed():
    lines = ["Spell-Like Abilities (CL 11th)", "Spells Known (CL 1st)"]
    found = creature(*lines, abilities=["Energy Drain (Su) It can trigger only once per round."])
    assert found.fields["caster_level"] == 11
    assert {"its other caster level, 1", "that its energy drain works once a round"} <= set(found.left_out)


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("Longbow +10", {"attack": "+10 ranged, 1d8 piercing"}),
        ("+11/+6 ranged", {"attack": "+11/+6 ranged, 1d8"}),
        ("+11 (melee)", {"attack": "+11 melee, 1d8"}),
        ("Rapier +9 / Shortbow +8", {}),
        ('"Rapier +9, Club +8"', {}),
    ],
)
def test_the_attack_of_a_roster(cell, expected):
    [record] = read_records(f"name,level,con,vp,attack,damage\nAna,3,12,20,{cell},1d8\n")
    found = record.creature()
    assert (actions(found), "cannot be read" in str(found.left_out)) == (expected, not expected)
