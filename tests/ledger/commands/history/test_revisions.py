"""An entry is judged by the revision of the rules that it was written under, and a correction by today's."""

import shutil

import pytest

import ledger as w
from ledger.store.errors import Collision
from ledger.writing import drafts
from projections.stored.entries import FORMAT
from projections.stored.revisions import REVISION
from tests.harness import ROOT

OLD = ROOT / "tests/released/format-2/every-entry/rulings-hit-points.db"


def number_of(game, command):
    return next(each["entry"] for each in game.json("log --last 200")["entries"] if each["command"].endswith(command))


def test_an_inserted_immunity_meets_a_plain_blow_as_if_typed_in_that_order(ana):
    ana.play("hit ana 10\ninsert --after 2 -- set ana --immune bludgeoning,piercing,slashing\nexpect ana vp=20")


def test_a_spell_keeps_the_caster_level_that_it_was_cast_at(ana):
    ana.play("add Kyra --level 5 --con 12 --vp 40\ndrain kyra 2\nhit ana 19\nheal ana cure-light --by kyra --faces 4")
    ana.play("expect ana vp=8\nvoid 4\nexpect ana vp=8")


def test_an_amended_blow_has_todays_rule_and_the_old_turns_after_it_do_not_kill_the_troll(game):
    shutil.copy(OLD, game.location)
    blow = number_of(game, "hit Troll 150")
    assert game.json(f"why {blow}")["now"]["changes"][0]["after"]["vp"] == -22
    assert game.json(f"amend {blow} --amount 150")["about"][0]["changes"][0]["after"]["vp"] == -87
    fire = game.json(f"why {number_of(game, 'hit Troll 1 fire')}")["now"]["changes"][0]
    assert (fire["before"]["vp"], fire["after"]["conditions"]) == (-77, ["dead"])


def test_every_entry_stores_its_revision_and_format(ana):
    ana.play("hit ana 1\nundo\nnote hm")
    with w.Campaign.open(ana.location) as campaign:
        stored = {(each.entry.revision, each.entry.format) for each in campaign._journal.read(1, campaign.newest)}
    assert stored == {(REVISION, FORMAT)}


@pytest.mark.parametrize("newer", ["REVISION", "FORMAT"])
def test_an_entry_of_a_newer_revision_or_format_is_refused(ana, monkeypatch, newer):
    with monkeypatch.context() as patched:
        patched.setattr(drafts, newer, getattr(drafts, newer) + 1)
        ana("hit ana 1")
    result = ana.attempt("status")
    assert (result.code, f"Entry 3 was written by a newer release of wounds ({newer.lower()}" in result.err) == (
        3,
        True,
    )


def test_an_append_onto_another_head_of_the_same_number_is_refused(ana):
    with w.Campaign.open(ana.location) as campaign:
        last = campaign._journal.entry(2)
        next_one = drafts.Signature("GM", "", "", False).entry(3, 0, drafts.Plan("note"))
        with pytest.raises(Collision):
            campaign._journal.append(next_one, last.hash[::-1])
        assert campaign._journal.append(next_one, last.hash).entry.number == 3


def test_a_void_of_several_is_worked_out_from_the_earliest(ana):
    ana.play("hit ana 1\nhit ana 2\nhit ana 4\ndispute 5 why\namend 5 --amount 8")
    with w.Campaign.open(ana.location) as campaign:
        # This leaves a state from between the two, from which a refold must not start.
        campaign.why(5)
        assert campaign.record(w.Void([3, 5])).changes[0].after.vp == 18


def test_what_is_owed_is_asked_for_once_and_not_when_no_roll_can_pass(game):
    game.play("init --rules hit-points\nadd Ana --level 3 --con 14 --hp 20\nadd Bo --level 3 --con 14 --hp 20")
    game("combat start bo=20 ana=10")
    assert "wounds check Ana --roll" in game("hit ana 22")
    assert "Owed" not in game("hit bo 1")
    assert "wounds check Ana --roll" in game("next")
    after_the_check = game("check ana --roll 2")
    assert ("wounds next" in after_the_check, "Owed" in after_the_check) == (True, False)
    assert game.json("hit bo 1")["owing"][0]["name"] == "Ana"


def test_a_hopeless_check_asks_for_no_roll(ana):
    ana("hit ana 36")
    said = ana("act ana")
    assert (said.count("No roll can pass it"), "--roll" in said) == (1, False)
