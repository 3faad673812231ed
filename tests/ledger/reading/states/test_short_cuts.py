"""Checkpoints change no answer, and spare the folding that they are there to spare."""

import tempfile
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ledger as w
from ledger.reading.states import rerun, timeline
from ledger.reading.states.view import View
from ledger.store import codec
from tests import generated_play as play
from tests.harness import RULE_SETS

anyone = st.sampled_from([*play.NAMES, "Imp 1", "Imp 2"])
coming_and_going = st.one_of(
    st.builds(w.Retire, anyone),
    st.builds(w.Recall, anyone),
    st.builds(w.Hit, anyone, play.damage, by=anyone),
    st.builds(w.Rename, anyone, st.sampled_from(["Imp 1", "Imp 2", "Bo"])),
    st.builds(w.Add, st.just("Imp"), st.just(1), con=st.just(10), vp=st.just(4), role=st.just("npc"), count=st.just(1),
              encounter=st.sampled_from([None, "pit"])),
    st.sampled_from([w.Enter("pit"), w.BeginSession(), w.Heal("all", "heal", caster_level=15), w.Note("Crêpes")]),
    st.builds(w.Void, st.lists(play.entries, min_size=2, max_size=2)),
    st.builds(w.Insert, play.entries, st.builds(w.Retire, anyone)),
)  # fmt: skip
playing = play.plain | play.fighting | coming_and_going | coming_and_going


def or_refused(ask, *arguments, **more):
    try:
        return ask(*arguments, **more)
    except w.Refusal as refusal:
        return refusal.message


def about_the_past(campaign):
    numbers, names = range(1, campaign.newest + 1), [*play.NAMES, "Imp 1"]
    yield campaign._fresh().present
    yield campaign.audit()
    for number in numbers[::2]:
        yield campaign.why(number)
        yield campaign.status(at=number)
        yield campaign.log(last=3, before=number)
    for name in names:
        yield or_refused(campaign.log, name, last=1000)
        yield or_refused(campaign.why_value, name, "vp")
    for more in ({"search": "crepes"}, {"search": "imp 1"}, {"search": "round 2"}, {"kind": "hit"}, {"session": 1}):
        yield or_refused(campaign.log, last=1000, **more)
    for moment in ("Day 1 08:00", "Day 1 20:00", "Day 2", "Day 3"):
        yield or_refused(campaign.status, on=moment)
        yield or_refused(campaign.log, last=1000, since=moment)
        yield or_refused(campaign.log, last=1000, until=moment)
    yield or_refused(campaign.recap, 1)
    yield or_refused(campaign.replay, 1)


def close_together(chapter):
    return patch.multiple(timeline, ENTRIES_PER_CHECKPOINT=chapter, ROWS_PER_SNAPSHOT=2 * chapter)


def from_the_first_entry():
    return patch.object(View, "_known", lambda *_: None), close_together(10**9)


@pytest.mark.parametrize("rules", RULE_SETS)
@settings(max_examples=12)
@given(
    first=st.lists(playing, min_size=25, max_size=40),
    then=st.lists(playing | play.correcting | play.correcting, min_size=6, max_size=14),
    chapter=st.integers(2, 6),
)
def test_every_short_cut_gives_what_a_fold_from_the_first_entry_gives(rules, first, then, chapter):
    no_states, no_checkpoints = from_the_first_entry()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "c.db")
        with close_together(chapter):
            with w.Campaign.create(path, rules) as campaign, campaign.transaction():
                play.cast(campaign)
                for command in first:
                    play.attempt(campaign, command)
            for command in then:
                with w.Campaign.open(path) as campaign:
                    play.attempt(campaign, command)
            with w.Campaign.open(path) as campaign:
                with_short_cuts = list(about_the_past(campaign))
                assert campaign.verify(outcomes=True).differences == []
                with patch.multiple(rerun, FORESIGHT=chapter, _MOST_STATES=2, _SHORTEST_STRETCH=chapter):
                    assert campaign.verify(outcomes=True).differences == []
        no_snapshots = patch("ledger.store.snapshots.code_key", lambda: "none")
        one_chapter = patch.object(rerun, "_SHORTEST_STRETCH", 10**9)
        with no_states, no_checkpoints, no_snapshots, one_chapter, w.Campaign.open(path) as campaign:
            assert list(about_the_past(campaign)) == with_short_cuts
            # So each correction also told its table what a whole fold would have.
            assert campaign.verify(outcomes=True).differences == []


@pytest.fixture
def years(anywhere):
    """210 entries in chapters of 10. An orc is hit in entry 5 and retired; Ana is hit in 4, and rests in 7."""
    with close_together(10):
        anywhere.play(
            "init\nadd Ana --level 3 --con 14 --vp 20\nadd Orc --level 1 --con 10 --vp 9 --npc\n"
            "hit ana 5\nhit orc 2\nretire orc\nrest\nsession\nnote rafters\nsession\n" + "hit ana 0\nwait 1h\n" * 100
        )
        yield anywhere


def entries_read(game, line):
    with patch.object(codec, "decode", wraps=codec.decode) as decode:
        game(line)
    return decode.call_count


@pytest.mark.parametrize(
    "line",
    ["why 105", "log orc", "why orc vp", "status --on 'Day 3'", "log --search rafters", "log --kind add",
     "recap --session 1", "audit", "replay --from 100 --to 102", "amend 4 --amount 6",
     "amend 5 --amount 3", "void 5"],
)  # fmt: skip
def test_a_command_on_the_far_past_reads_only_a_few_chapters(years, line):
    assert entries_read(years, line) < 50
    assert entries_read(years, "why 155") < 25


def test_a_correction_that_never_heals_is_followed_to_the_end(years):
    assert entries_read(years, "amend 2 -- add Ana --level 3 --con 14 --vp 30") > 200
    # As it stands, and as first recorded.
    assert entries_read(years, "why 155") < 35
    assert years.json("why 155")["now"]["changes"][0]["after"]["vp"] == 30


def test_a_correction_to_one_who_retired_reaches_the_chapter_that_recalls_them(years):
    years.play("recall orc\n" + "hit ana 0\n" * 40)
    # Apart, so that the checkpoints of the recall have been stored.
    years.play("amend 5 --amount 7\nexpect orc vp=2")


def test_a_new_number_for_one_who_retired_is_not_forgotten_at_a_later_chapter(years):
    years.play("add Imp --count 2 --level 1 --con 10 --vp 5 --npc\n" + "hit ana 0\n" * 40)
    years("amend 3 -- add 'Imp 9' --level 1 --con 10 --vp 9 --npc")
    assert "Added Imp 10" in years("add Imp --count 1 --level 1 --con 10 --vp 5 --npc")


def test_one_who_was_recalled_is_no_longer_among_the_retired_of_later_checkpoints(years):
    years.play("recall orc\n" + "hit ana 0\n" * 80)
    assert years.json("status --retired --at 235")["characters"] == []


def test_checking_the_outcomes_does_not_read_the_past_again_for_each_undo(years):
    years.play("hit ana 0\nhit ana 1\nundo\n" * 20)
    # Each of the 270 once, and each undo and what it took back once more.
    assert entries_read(years, "verify --outcomes") == 270 + 2 * 20


def test_checking_the_outcomes_keeps_a_state_that_is_still_needed_however_many_undos_come_between(years):
    years.play("hit ana 0\n" + "hit ana 0\nhit ana 1\nundo\n" * 20 + "amend 211 --amount 1")
    assert entries_read(years, "verify --outcomes") < 272 + 2 * 20 + 70


def on_the_cache(game, statement):
    with w.Campaign.open(game.location) as campaign:
        database = campaign._fresh().journal.database
        with database.transaction():
            database.query(statement)


@pytest.mark.parametrize(
    "harm",
    ["DELETE FROM {snapshots}", "DELETE FROM {snapshots} WHERE originator_version = 3",
     "UPDATE {snapshots} SET state = 'x' WHERE originator_version > 9", "UPDATE {snapshots} SET topic = 'a b c d'",
     "UPDATE {snapshots} SET originator_version = 1000 - originator_version"],
)  # fmt: skip
def test_checkpoints_that_are_deleted_or_damaged_change_no_answer_and_come_back(years, harm):
    lines = ["why 105 --json", "log orc --json", "log --search rafters --json"]
    before = [years(line) for line in lines]
    on_the_cache(years, harm)
    assert [years(line) for line in lines] == before
    assert entries_read(years, "why 155") < 25


def test_the_retired_are_in_one_checkpoint_and_not_in_each(ana):
    with close_together(10):
        ana.play("add Orc --level 1 --con 10 --vp 9 --npc\nretire orc\n" + "hit ana 0\n" * 100)
    stored = ana.sql("SELECT state FROM snapshots WHERE originator_id = 'checkpoint'")
    assert [b"Orc" in state for (state,) in stored] == [True] + [False] * 9


def test_frames_of_a_replay_share_whoever_has_not_changed(ana):
    ana.play("add Rat --level 1 --con 10 --vp 5 --npc --count 3\ncombat start\nhit r1 1\nhit r2 1")
    with w.Campaign.open(ana.location) as campaign:
        _, first, second = (frame.characters for frame in campaign.replay().frames)
    assert [ours is theirs for ours, theirs in zip(first, second, strict=True)] == [True, True, False, True]
