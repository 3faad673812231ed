import json
import os
import random
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import ledger as w
from tests.harness import python


def block(name, cr="3", hp=30):
    return (
        f"{name} CR {cr}\nCE Large humanoid\nhp {hp} (4d8+12)\nSR 12\nStr 21, Dex 8, Con 15, Int 6, Wis 10, Cha 7\n\n"
    )


def stored():
    return Path(os.environ["WOUNDS_BESTIARY"])


def listed(*arguments, **more):
    return [each.name for each in w.Bestiary().list(*arguments, **more).creatures]


@pytest.fixture
def trolls(game):
    Path("beasts.txt").write_text(block("Troll", "5") + block("Moss Troll") + block("Mite", "1/4"))
    game("bestiary add beasts.txt")
    return game


def test_it_is_searched_shown_replaced_and_emptied_with_no_campaign(trolls):
    assert (listed("troll"), listed(cr="1/4"), listed("troll moss")) == (
        ["Moss Troll", "Troll"],
        ["Mite"],
        ["Moss Troll"],
    )
    assert "Left out: SR 12" in trolls("bestiary show moss")
    assert w.Bestiary().add({"again": block("TROLL", hp=63)}).replaced == ["TROLL"]
    assert w.Bestiary().show("troll").hp == 63
    assert "wounds bestiary remove Mite" in trolls.attempt("bestiary remove mit").err
    trolls("bestiary remove moss troll")
    assert (listed(), Path(trolls.location).exists()) == (["Mite", "TROLL"], False)


def test_one_bad_record_adds_nothing_unless_it_is_skipped():
    texts = {"good": block("Ogre"), "bad": block("Imp") + block("Blob", hp="many")}
    with pytest.raises(w.Refusal, match="bad:9"):
        w.Bestiary().add(texts)
    assert (listed(), stored().exists()) == ([], False)
    assert len(w.Bestiary().add(texts, skip_bad=True).skipped) == 1
    assert listed() == ["Imp", "Ogre"]


def test_a_damaged_one_is_named_and_never_replaced_or_misread(trolls):
    sound, chance, refused = stored().read_bytes(), random.Random(1), 0
    expected = [w.Bestiary().show(name) for name in listed()]
    flips = [chance.randrange(len(sound)) for _ in range(60)] + [sound.index(b'"vp":30') + 5]
    flipped = [sound[:at] + bytes([sound[at] ^ 1]) + sound[at + 1 :] for at in flips]
    for damaged in (*flipped, sound[:5000], b"x", b"not a bestiary at all" * 50):
        stored().write_bytes(damaged)
        try:
            assert [w.Bestiary().show(name) for name in listed()] == expected
        except w.StoreError as error:
            refused += 1
            assert str(stored()) in error.message
            assert trolls.attempt("bestiary add beasts.txt").code == 3
            assert stored().read_bytes() == damaged
    assert refused >= 4


def test_a_campaign_in_its_place_and_a_newer_format_are_left_alone(trolls, monkeypatch):
    with closing(sqlite3.connect(stored())) as connection:
        connection.execute("PRAGMA user_version = 3")
    assert "newer release" in trolls.attempt("bestiary list").err
    trolls("init")
    monkeypatch.setenv("WOUNDS_BESTIARY", trolls.location)
    assert "some other file" in trolls.attempt("bestiary add beasts.txt").err


def test_a_campaign_refolds_without_it(trolls):
    trolls.play("init\nspawn troll\nhit troll 5")
    stored().write_bytes(b"ruined")
    trolls.play("amend 3 --amount 7\nspawn troll\nexpect Troll vp=23\nverify --outcomes")


KILLED = """
import os, sqlite3, sys
import ledger
connect = sqlite3.connect
def dying(*arguments, **more):
    connection = connect(*arguments, **more)
    connection.execute("PRAGMA cache_size = 1")
    connection.set_trace_callback(lambda statement: statement == "COMMIT" and os._exit(9))
    return connection
sqlite3.connect = dying
ledger.Bestiary().add({"many": open(sys.argv[1]).read()})
"""


@pytest.mark.parametrize("is_the_first", [True, False])
def test_a_kill_during_an_add_leaves_it_as_it_was(is_the_first):
    if not is_the_first:
        w.Bestiary().add({"text": block("Troll")})
    Path("many.txt").write_text("".join(block(f"Imp {number}") for number in range(300)))
    assert python(KILLED, "many.txt").code == 9
    w.Bestiary().add({"text": block("Ogre")})
    assert listed() == (["Ogre"] if is_the_first else ["Ogre", "Troll"])


def test_several_writers_at_once_lose_nothing(game):
    for writer in range(4):
        Path(f"{writer}.txt").write_text("".join(block(f"Imp {writer} {number}") for number in range(100)))
    writers = [game.start("bestiary", "add", f"{writer}.txt", "--json") for writer in range(4)]
    assert [len(json.loads(each.communicate(timeout=60)[0])["added"]) for each in writers] == [100] * 4
    assert len(listed()) == 400
