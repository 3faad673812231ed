"""What the party is told of a correction, and of a save against a secret."""

import ledger as w


def news(game, entry):
    with w.Campaign.open(game.location) as campaign:
        return campaign.news(entry)


def test_what_is_now_a_secret_is_not_named_where_its_open_entry_was_taken_back(ana):
    ana.play("condition ana doppelganger\nundo")
    assert "doppelganger" in news(ana, 4).headline
    ana("condition ana doppelganger --secret")
    assert (news(ana, 4).headline, news(ana, 4).changes) == ("The GM took back #3", [])


def test_an_amendment_that_makes_a_secret_does_not_name_it(ana):
    ana.play("condition ana lycanthrope\namend 3 -- condition ana lycanthrope --secret")
    assert "lycanthrope" not in repr(news(ana, 4))


def test_an_amendment_that_only_the_unseen_would_notice_is_no_news(ana):
    ana.play("add Spy --level 1 --con 10 --vp 5 --npc\nhide spy\ncombat start ana=20 spy=12")
    ana("amend 5 -- combat start ana=20 spy=19")
    assert news(ana, 6) is None


def test_undoing_a_correction_is_called_that(ana):
    ana.play("hit ana 5\nvoid 3\nundo")
    assert news(ana, 5).headline == "The GM took back a correction"


def test_a_player_is_told_how_their_save_against_a_secret_went(ana):
    ana.play("effect ana graverot --secret --save fort:16 --damage 1:con --every 1d\ncheck ana --roll 1")
    told = news(ana, 4)
    assert "d20 [1] +2 = 3 against DC 16 fails" in [step.text for step in told.steps]
    assert "graverot" not in repr(told)
