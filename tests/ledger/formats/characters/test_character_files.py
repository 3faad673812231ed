import io
import random
import resource
import zipfile
from contextlib import suppress
from pathlib import Path
from xml.sax.saxutils import escape

import pytest

import ledger as w
from ledger.formats.files.calendar import read_calendar
from ledger.formats.files.importable import text_in
from tests.ledger.formats.samples import CALENDAR, HERO_LAB, OLD_BLOCK, PATHFINDER_BLOCK, PCGEN

BLOCK = '<statblocks><statblock format="xml" folder="statblocks_xml" filename="{}.xml"/></statblocks>'
INDEX = f"""<document><characters><character name="Zoë, the Bold">{BLOCK.format(1)}
<minions><character name="Bones"/></minions></character>%s</characters></document>"""


def portfolio(sheet=HERO_LAB, others="", method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        archive.writestr("index.xml", INDEX % others)
        archive.writestr("statblocks_xml/1.xml", sheet)
    return packed.getvalue()


def saved(data):
    Path("in.dat").write_bytes(data if isinstance(data, bytes) else data.encode())
    return "import in.dat"


def imported(game, data, rules="bloodied"):
    game(f"init --rules {rules}")
    receipt = game.json(saved(data))
    return {each["name"]: each["after"] for each in receipt["changes"]}, " ".join(receipt["remarks"])


@pytest.mark.parametrize(
    "data",
    [HERO_LAB, HERO_LAB.replace("UTF-8", "ISO-8859-1").encode("latin-1"), portfolio()],
    ids=["xml", "latin", "por"],
)
def test_hero_lab(game, data):
    found, left_out = imported(game, data)
    zoe, bones = found.values()
    assert (zoe["name"], zoe["role"], zoe["level"], zoe["vp"], zoe["vp_max"]) == ("Zoë the Bold", "party", 6, 41, 50)
    assert (
        "; ".join(zoe["sheet"])
        == "Con 14; Str 10; size small; Fort +7; Will -1; Init +5; DR 2/-; resist fire 10; immune cold"
    )
    assert (zoe["feats"], bones["wp"], bones["sheet"]) == (
        ["Diehard", "Uncanny Dodge"],
        None,
        ["traits undead", "fast healing 1"],
    )
    assert left_out == "Left out of Zoë the Bold: resistance to Fearless +2; 3 nonlethal damage"


@pytest.mark.parametrize(("rules", "pools"), [("hit-points", (5, None, 3)), ("ultimate-combat", (0, 21, None))])
def test_damage_already_taken_comes_off_each_rule_sets_pools_but_not_a_copy_from_the_bestiary(game, rules, pools):
    zoe = imported(game, HERO_LAB.replace('damage="9"', 'damage="45"'), rules)[0]["Zoë the Bold"]
    assert (zoe["vp"], zoe["wp"], zoe["nonlethal"]) == pools
    game.play("undo")
    game("bestiary add in.dat")
    [copy] = game.json("spawn zoe")["changes"]
    assert copy["after"]["vp"] == zoe["vp_max"]


def test_an_older_portfolio_holds_stat_blocks(game):
    hero = "Tamsin Reed\nFemale human ranger 5\nN Medium humanoid\nhp 33 (5d10)\nStr 14, Dex 11, Con 15"
    heroes = "".join(f"<hero><statblock>{escape(block)}</statblock></hero>" for block in (hero, PATHFINDER_BLOCK))
    found, _ = imported(game, f'<document signature="Hero Lab Portfolio">{heroes}</document>')
    assert [(c["name"], c["role"], c["vp"]) for c in found.values()] == [
        ("Tamsin Reed", "party", 33),
        ("Warden Slag", "npc", 115),
    ]


def test_pcgen(game):
    found, left_out = imported(game, PCGEN)
    bjorn = found["Björn"]
    assert (bjorn["role"], bjorn["level"], bjorn["vp"], bjorn["feats"]) == ("party", 7, 66, ["Diehard"])
    sheet = "Con 16; Str 22; size large; CR 6; Ref +4; Init -1; DR 10/magic, 2/-; immune fire"
    assert "; ".join(bjorn["sheet"]) == sheet
    assert "resistance to cold (no amount is given)" in left_out


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("PCGVERSION:2.0\nCHARACTERNAME:Bo", "PCGen .pcg"),
        ('{"name": "Bo", "type": "character", "system": {}}', "Foundry actor"),
        ('<?xml version="1.0"?><svg/>', "another program"),
        (HERO_LAB[:-40], "broken"),
        (PCGEN.replace(">66<", ">0<"), "Björn: The sheet has no hit points"),
        (portfolio(others=f'<character name="Lost">{BLOCK.format(2)}</character>'), "Lost: The file holds no totals"),
        (portfolio(method=zipfile.ZIP_BZIP2), "not packed as Hero Lab"),
    ],
    ids=lambda each: None if len(each) < 50 else "file",
)
def test_a_file_that_has_no_totals_is_refused_by_name(game, data, cause):
    game("init")
    assert cause in game.refused(saved(data))


def laughs():
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    return f'<!DOCTYPE document [<!ENTITY e0 "ha">{entities}]><document>&e9;</document>'


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (laughs, "has a DTD"),
        (lambda: portfolio(laughs()), "has a DTD"),
        (lambda: portfolio(b" " * 60_000_000), "unpacks to"),
        (lambda: f"<document>{'<a/>' * 5_000_000}</document>", "tags and attributes"),
    ],
)
def test_a_file_that_would_swell_is_refused_within_a_cap_on_memory(game, make, cause):
    game("init")
    cap = (300 * 2**20,) * 2
    result = game.process(*saved(make()).split(), preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, cap))
    assert (result.code, cause in result.err) == (1, True), result.err


@pytest.mark.parametrize(
    "sample",
    [HERO_LAB, PCGEN, PATHFINDER_BLOCK, OLD_BLOCK, portfolio(method=zipfile.ZIP_STORED)],
    ids=["herolab", "pcgen", "pathfinder", "third", "por"],
)
def test_a_mangled_file_is_imported_or_refused(sample):
    chance, imports = random.Random(1), 0
    pieces = [b"", b"", b"-", b"0", b"9" * 30, b"(", b")", b",", b"/", b"\n", b"*", b"and ", b"DR ", b"\xff"]
    with w.Campaign.create("c.db") as campaign:
        for _ in range(300):
            data = sample if isinstance(sample, bytes) else sample.encode()
            for _ in range(chance.randint(1, 3)):
                at, put = chance.randrange(len(data)), chance.choice(pieces)
                data = data[:at] + put + data[at + chance.choice([0, 1, len(put), len(put), 12]) :]
            with suppress(w.Refusal):
                campaign.record(w.Import(text_in(data, "mangled")), dry_run=True)
                imports += 1
    assert 0 < imports < 300


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"customMod": 3', '"customMod": 3, "startingYear": 2', "startingYear"),
        ('"Thaw",', '"Thaw", "numericRepresentationOffset": 4,', "count from 5"),
        ('"Thaw",', '"Thaw", "startingWeekday": 1,', "startingWeekday"),
        ('"Récolte",', '"Récolte", "numericRepresentation": 7,', "is numbered 7"),
        ('"day": 4', '"day": 25', "its current day"),
    ],
)
def test_a_calendar_with_a_setting_that_would_move_a_date_is_refused(old, new, cause):
    with pytest.raises(w.Refusal, match=cause):
        read_calendar(CALENDAR.replace(old, new), "file")
