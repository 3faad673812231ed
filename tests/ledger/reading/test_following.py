"""Following a campaign, and reading one character's stream."""

import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec.structs import replace

import ledger as w

EVENING = [
    w.Add("Ana", 3, con=14, vp=20),
    w.Add("Orc", 1, con=12, vp=6, role="npc"),
    w.StartCombat({"Ana": 15, "Orc": 9}),
    w.Hit("Orc", 30),
    w.Hit("Ana", "2d6", by="Orc"),
    w.Next(),
    w.Amend(5, amount=2),
    w.Insert(4, w.Temp("Ana", 3)),
    w.Void([5, 6]),
    w.Dispute(7, "too soon"),
    w.Resolve(11, "no"),
    w.Undo(3),
    w.Redo(),
    w.EndCombat(),
    w.Downtime(days=2),
]


def test_a_follower_is_told_what_the_writer_was(anywhere):
    anywhere("init")
    with w.Campaign.open(anywhere.location) as writer, w.Campaign.open(anywhere.location) as reader:
        news, told, followed = reader.follow(1, timeout=0), [], []
        for command in EVENING:
            told.append(writer.record(command))
            followed += news
        # Remarks and advice come from reading the command, and are not stored.
        bare = [[replace(each, remarks=[], advice=[]) for each in got] for got in (told, followed)]
        assert bare[0] == bare[1]
        assert list(reader.follow(1, timeout=0)) == followed
        assert list(reader.follow(9, timeout=0)) == followed[8:]


def test_it_waits_for_an_entry_without_holding_the_campaign(ana):
    with w.Campaign.open(ana.location) as campaign, ThreadPoolExecutor() as pool:
        coming = pool.submit(next, campaign.follow(2, timeout=30))
        campaign.record(w.Hit("Ana", 3))
        assert coming.result().headline == "Ana is hit for 3"


def test_it_says_when_what_it_followed_is_gone(ana):
    shutil.copy(ana.location, "earlier.db")
    ana("hit ana 3")
    with w.Campaign.open(ana.location) as campaign:
        news = campaign.follow(3, timeout=0)
        shutil.copy("earlier.db", ana.location)
        ana("hit ana 4")
        with pytest.raises(w.StoreError) as raised:
            next(news)
        assert raised.value.code == "replaced"
        with pytest.raises(w.Refusal, match="no entry #9"):
            campaign.follow(9)


def test_a_stream_holds_all_that_was_recorded_of_one_character(anywhere):
    anywhere.play(
        "init\nadd Ana --level 3 --con 14 --vp 20\nadd Bo --level 1 --con 9 --vp 5\nhit party 3\nundo\nkill ana"
    )
    with w.Campaign.open(anywhere.location) as campaign:
        events = campaign.events("ana")
    assert [(each.version, each.entry) for each in events] == [(1, 2), (2, 4), (3, 6)]
    assert events[1].data["parts"] == [{"bonus": 3}]


def test_a_row_that_was_changed_by_hand_is_not_given_out(ana):
    ana("hit ana 3")
    with w.Campaign.open(ana.location) as campaign:
        campaign.status()
        ana.sql("UPDATE stored_events SET state = CAST(replace(state, ':3}', ':1}') AS BLOB) WHERE topic LIKE 'hit%'")
        with pytest.raises(w.StoreError, match="damaged"):
            campaign.events("Ana")
