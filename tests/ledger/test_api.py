"""What a bot does to a `Campaign` that the command line never would."""

import asyncio
import io
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import get_args, get_type_hints

import msgspec
import psycopg
import pytest

import ledger as w
from ledger import results
from ledger.commands.declaring import catalogue
from projections.refusal import Verb

ANA = "init\nadd Ana --level 3 --con 14 --vp 100"


@pytest.fixture
def campaign(anywhere):
    anywhere.play(ANA)
    with w.Campaign.open(anywhere.location) as campaign:
        yield campaign


def stored(game):
    """The number of entries and Ana's VP, as another program finds them."""
    return game.json("verify --outcomes")["entries"], game.json("status")["characters"][0]["vp"]


def test_a_transaction_keeps_all_or_nothing(campaign, anywhere):
    with pytest.raises(w.Refusal), campaign.transaction():
        campaign.record(w.Hit("Ana", 5))
        campaign.record(w.Hit("Zed", 5))
    assert (campaign.newest, campaign.character("ana").vp) == stored(anywhere) == (2, 100)


def test_a_transaction_inside_another_fails_alone(campaign, anywhere):
    with campaign.transaction():
        campaign.record(w.Hit("Ana", 1))
        with pytest.raises(w.Refusal), campaign.transaction():
            with campaign.transaction():
                campaign.record(w.Hit("Ana", 10))
            campaign.record(w.Hit("Zed", 1))
        assert campaign.record(w.Hit("Ana", 2)).changes[0].after.vp == 97
    assert stored(anywhere) == (4, 97)


def test_threads_that_share_a_campaign_take_turns(campaign, anywhere):
    def turn(_):
        campaign.log()
        return campaign.record(w.Hit("Ana", 1)).entry

    with ThreadPoolExecutor(4) as threads:
        assert sorted(threads.map(turn, range(60))) == list(range(3, 63))
    assert stored(anywhere) == (62, 40)


def test_another_thread_waits_outside_a_transaction(campaign, anywhere, monkeypatch):
    with ThreadPoolExecutor(1) as thread, pytest.raises(w.Refusal, match="Zed"), campaign.transaction():
        campaign.record(w.Hit("Ana", 10))
        with monkeypatch.context() as patch:
            patch.setattr("ledger.store.gate.WAIT_SECONDS", 0.01)
            assert "Another thread" in thread.submit(campaign.status).exception().message
        waiting = thread.submit(campaign.record, w.Hit("Ana", 1))
        campaign.record(w.Hit("Zed", 1))
    assert (waiting.result().entry, stored(anywhere)) == (3, (3, 99))


def test_another_task_cannot_write_into_a_transaction(campaign, anywhere):
    async def awaits_inside():
        with campaign.transaction():
            await asyncio.sleep(0)
            campaign.record(w.Hit("Ana", 10))

    async def meanwhile():
        with pytest.raises(w.Refusal, match="Another task"):
            campaign.record(w.Hit("Ana", 1))

    async def both():
        await asyncio.gather(awaits_inside(), meanwhile())

    asyncio.run(both())
    assert stored(anywhere) == (3, 90)


def hang_up(game):
    """Ends the other connections to the test's server, as a restart would."""
    with psycopg.connect(game.location.partition("?")[0]) as connection:
        others = "pg_stat_activity WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()"
        assert connection.execute(f"SELECT pg_terminate_backend(pid, 5000) FROM {others}").fetchall()


def test_a_transaction_that_the_store_gave_up_does_not_pass_for_kept(campaign, anywhere):
    with pytest.raises(w.StoreError, match="none of it is kept"), campaign.transaction():
        campaign.record(w.Hit("Ana", 10))
        if "://" in anywhere.location:
            hang_up(anywhere)
        else:
            # SQLite may do this by itself when the disk fills.
            campaign._store.query("ROLLBACK")
        with suppress(w.StoreError):
            campaign.record(w.Hit("Ana", 1))
    assert (campaign.newest, campaign.character("ana").vp) == stored(anywhere) == (2, 100)


def test_an_entry_that_fails_halfway_leaves_no_row_in_a_transaction_that_goes_on(ana):
    with w.Campaign.open(ana.location) as campaign, campaign.transaction():
        # An overflow fails the entry's second row, and SQLite keeps the first.
        campaign._store.query(
            "CREATE TEMP TRIGGER fail BEFORE INSERT ON stored_events WHEN NEW.originator_id <> 'campaign' "
            "BEGIN SELECT abs(-9223372036854775807 - 1); END"
        )
        with pytest.raises(w.StoreError):
            campaign.record(w.Hit("Ana", 10))
        campaign._store.query("DROP TRIGGER fail")
        campaign.record(w.Hit("Ana", 1))
    assert stored(ana) == (3, 19)


@pytest.mark.parametrize("anywhere", ["postgres"], indirect=True)
def test_an_open_campaign_outlives_its_connection(campaign, anywhere):
    campaign.status()
    hang_up(anywhere)
    assert campaign.record(w.Hit("Ana", 1)).entry == 3


def test_a_closed_campaign_says_so(campaign):
    with campaign.transaction(), pytest.raises(w.Refusal, match="inside its transaction"):
        campaign.close()
    campaign.close()
    for call in (lambda: campaign.newest, campaign.verify, lambda: campaign.record(w.Note("late"))):
        with pytest.raises(w.Refusal, match="is closed"):
            call()


@pytest.mark.parametrize(
    ("call", "named"),
    [
        (lambda c: c.why("2"), "In why, `entry` has the wrong type. Expected `int`, got `str`"),
        (lambda c: c.status(at=True), "`at`"),
        (lambda c: c.verify(progress=None), "`progress` must be a function"),
        (lambda c: c.export(3), "`out`"),
        (lambda c: c.export(io.StringIO(), "csv"), "`out`"),
        (lambda c: c.restore("new.db", 3), "`source`"),
        (lambda c: c.open(None), "`location`"),
        (lambda c: c.create("new.db", options=["bedtime=21"]), "`options`"),
        (lambda c: c.record(w.Next), "`command` must be a command"),
        (lambda c: c.record("hit ana 3"), "`command`"),
        (lambda c: c.record(w.Note("x"), author=1234567890123), "`author`"),
        (lambda c: c.record(w.Hit(3, "Ana")), "In Hit, `targets`"),
        (lambda c: c.record(w.Hit(["Ana", None], 3)), "`targets`"),
        (lambda c: c.record(w.Hit("Ana", 5.5)), "`amount`"),
        (lambda c: c.record(w.Hit("Ana", 1, nonlethal="no")), "`nonlethal`"),
        (lambda c: c.record(w.Amend(2, 3)), "In Amend, `command`"),
        (lambda c: c.record(w.Insert(2, w.Downtime(days=1, bed=True))), "In Downtime, `bed`"),
    ],
)
def test_an_argument_of_the_wrong_type_is_refused_by_name(ana, call, named):
    with w.Campaign.open(ana.location) as campaign:
        with pytest.raises(w.Refusal, match=named):
            call(campaign)
        assert campaign.newest == 2


def test_one_word_can_stand_for_a_list(ana):
    with w.Campaign.open(ana.location) as campaign:
        campaign.record(w.Set("Ana", resist="fire:5", immune="cold"))
        assert campaign.record(w.Hit("Ana", 9, types="fire", extras="7:cold")).changes[0].after.vp == 16


def test_export_and_restore_take_paths(ana, tmp_path):
    with w.Campaign.open(ana.location) as campaign:
        assert campaign.export("backup.jsonl") == 2
    with w.Campaign.restore("copy.db", tmp_path / "backup.jsonl") as copy:
        assert copy.expect("ana", "vp=20", "-dead").name == "Ana"
        with pytest.raises(w.Refusal) as caught:
            copy.expect("ana", "vp=19")
    assert caught.value.code == "not-as-expected"


def test_a_limit_is_a_refusal_of_its_own_kind_whose_suggestion_lifts_it(ana):
    ana.play("hit ana 19\nsecond-wind ana")
    with w.Campaign.open(ana.location) as campaign:
        with pytest.raises(w.LimitRefusal) as caught:
            campaign.record(w.SecondWind("Ana"))
        assert campaign.record(caught.value.suggestions[-1].command).override


def test_there_is_no_campaign_in_memory(tmp_path):
    with pytest.raises(w.Refusal):
        w.Campaign.create(":memory:")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("command", "field"),
    [
        (w.Hit("Nobody", 3), "targets"),
        (w.Hit("Ana", 3, by="Nobody"), "by"),
        (w.Hit("Ana", "2d6", faces=[1, 9]), "faces"),
        (w.Hit("Ana", 3, extras=["lots:fire"]), "extras"),
        (w.Heal("Ana", "potion", 99), "total"),
        (w.Rest(until="teatime"), "until"),
        (w.Set("Ana", resist="fire"), "resist"),
        (w.Effect("Ana", "venom", damage="1d2:str", save="luck:12"), "save"),
        (w.Insert(2, w.Temp("Ana", "lots")), "command.amount"),
        (w.Next(), ""),
    ],
)
def test_a_refusal_names_its_field(ana, command, field):
    with w.Campaign.open(ana.location) as campaign, pytest.raises(w.Refusal) as refused:
        campaign.record(command)
    assert refused.value.field == field


def test_advice_names_only_verbs_that_there_are():
    assert [verb for verb in get_args(Verb) if catalogue.find(verb) is None] == []


def test_every_type_within_a_result_can_be_imported():
    def within(kind):
        if isinstance(kind, type) and issubclass(kind, msgspec.Struct):
            yield kind
        for each in get_args(kind):
            yield from within(each)

    exported = [getattr(results, name) for name in results.__all__]
    fields = [hint for kind in exported for hint in get_type_hints(kind).values()]
    assert {kind for hint in fields for kind in within(hint)} - {*exported, w.Command} == set()
