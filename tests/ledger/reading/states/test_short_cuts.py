"""Checkpoints change no answer, and spare the folding that they are there to spare."""

import tempfile
from itertools import chain, pairwise
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ledger as w
from ledger.reading.checking import in_parallel
from ledger.reading.states import ahead, rerun, timeline
from ledger.reading.states.view import View
from ledger.store import codec
from projections import effort
from projections.rules.damage import ticks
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
ACTIONS = [
    *(w.Set(name, ac=13) for name in play.NAMES),
    w.Action("all", "claw", attack="+4", count=2, damage="1d4", rend="2", crit="17-20", gives="bleed:1"),
    w.Action("all", "breath", damage="1d6:fire", save="ref:13", recharge="1d4"),
    w.Action("all", "touch", attack="+5", touch=True, drain="1:12", gives="wyvern-poison"),
    w.Action("all", "mend", heal="cure-light"),
    w.Set("Ana", role="party"),
]
deeds = st.builds(
    w.Do, play.names, st.sampled_from(["claw", "claw", "breath", "touch", "mend"]), anyone, free=st.booleans()
)
# These judge later attacks again.
rejudging = st.builds(
    w.Insert,
    st.integers(10, 30),
    st.builds(w.Set, play.names, ac=st.integers(5, 22)) | st.just(w.Effect("all", "bless")),
)
playing = play.plain | play.fighting | coming_and_going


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
    first=st.lists(st.tuples(playing, playing, deeds), min_size=8, max_size=13),
    then=st.lists(st.tuples(playing | deeds, play.correcting | rejudging), min_size=3, max_size=7),
    chapter=st.integers(2, 6),
)
def test_every_short_cut_gives_what_a_fold_from_the_first_entry_gives(rules, first, then, chapter):
    no_states, no_checkpoints = from_the_first_entry()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "c.db")
        with close_together(chapter):
            with w.Campaign.create(path, rules) as campaign, campaign.transaction():
                play.cast(campaign)
                for command in ACTIONS:
                    campaign.record(command)
                for command in chain(*first):
                    play.attempt(campaign, command)
            for command in chain(*then):
                with w.Campaign.open(path) as campaign:
                    or_refused(campaign.record, then[0][1], dry_run=True)
                    play.attempt(campaign, command)
            with w.Campaign.open(path) as campaign:
                with_short_cuts = list(about_the_past(campaign))
                assert campaign.verify(outcomes=True).differences == []
                with patch.multiple(rerun, FORESIGHT=chapter, _MOST_STATES=2, _SHORTEST_STRETCH=chapter):
                    assert campaign.verify(outcomes=True).differences == []
        no_snapshots = patch("ledger.store.snapshots.code_key", lambda: "none")
        one_chapter = patch.object(rerun, "_SHORTEST_STRETCH", 10**9)
        with no_states, no_checkpoints, no_snapshots, one_chapter, w.Campaign.open(path) as campaign:
            for whole, short in zip(about_the_past(campaign), with_short_cuts, strict=True):
                assert whole == short
            # So each correction also told its table what a whole fold would have.
            assert campaign.verify(outcomes=True).differences == []


@pytest.fixture
def years(anywhere):
    """210 entries in chapters of 10. An orc is hit in entry 5 and retired; Ana is hit in 4, and rests in 7."""
    # On one core, since these tests count what is read and reported.
    with close_together(10), patch.object(ahead, "SHORTEST_RUN", 10**9):
        anywhere.play(
            "init\nadd Ana --level 3 --con 14 --vp 20\nadd Orc --level 1 --con 10 --vp 9 --npc\n"
            "hit ana 5\nhit orc 2\nretire orc\nrest\nsession\nnote rafters\nsession\n" + "hit ana 0\nwait 1h\n" * 100
        )
        anywhere("log --search gathers-the-words")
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


def test_a_correction_is_found_by_the_time_at_which_it_was_made_when_time_has_since_been_struck_out(ana):
    with close_together(4):
        ana.play("wait 2d\nhit ana 1\nvoid 4\n" + "hit ana 0\n" * 20 + "void 3\nwait 1d")
        assert [each["entry"] for each in ana.json("log --since 'Day 2'")["entries"]] == [5, 27]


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


@pytest.fixture
def in_three_runs(monkeypatch):
    """Gives what each verification's workers came to: None if it was then done again in one run."""
    came_to, checked = [], in_parallel.checked
    monkeypatch.setattr(in_parallel, "SHORTEST_RUN", 20)
    monkeypatch.setattr(in_parallel.processes, "cores", lambda: 3)
    monkeypatch.setattr(in_parallel, "checked", lambda *given: (came_to.append(checked(*given)), came_to[-1])[1])
    return came_to


def test_outcomes_are_checked_in_runs_whatever_reaches_across_their_borders(years, in_three_runs):
    years.play("amend 139 --amount 3\nvoid 141\nundo\namend 4 --amount 6\n" + "hit ana 0\nundo\n" * 2)
    years.play("hit ana 0\n" * 400 + "amend 5 --amount 3")
    early = years.json("verify")["hash"]
    years("hit ana 1")
    verdict = years.json(f"verify --outcomes --hash {early}")
    assert (verdict["entries"], verdict["noted_hash_entry"], verdict["differences"]) == (620, 619, [])
    assert (len(in_three_runs[0]), verdict["hash"]) == (3, years.json("verify")["hash"])


def test_a_cached_state_that_is_wrong_is_not_believed(years, in_three_runs, monkeypatch):
    borders = in_parallel._borders

    def wrong(*given):
        for border in borders(*given):
            border.state.now += 1
            yield border

    monkeypatch.setattr(in_parallel, "_borders", wrong)
    assert (years.json("verify --outcomes")["differences"], in_three_runs) == ([], [None])


@pytest.mark.parametrize("entry", [70, 71, 100])
def test_damage_in_or_between_runs_is_named(years, in_three_runs, entry):
    with w.Campaign.open(years.location) as campaign, campaign._store.transaction():
        campaign._store.query("DELETE FROM {events} WHERE originator_id = 'campaign' AND originator_version = ?", entry)
    assert f"entry {entry} is missing" in years.attempt("verify --outcomes").err


def test_a_snapshot_is_taken_after_much_work_in_one_row(ana):
    ana.play("add Rat --level 1 --con 10 --vp 9999 --npc\neffect rat burn --damage 1 --every 6s --times 1000")
    ana("wait 1h")
    with patch.object(ticks, "by_the_clock", wraps=ticks.by_the_clock) as tick:
        ana("expect rat vp=9399")
    assert tick.call_count == 0


@pytest.mark.parametrize("long_work", [w.Wait("1h"), w.Amend(2, w.Add("Ana", 3, con=14, vp=30))])
def test_long_work_reports_its_progress_and_can_be_stopped_with_nothing_lost(years, long_work):
    years.play("set ana --resist fire:5\neffect ana burn --damage 1:fire --every 6s --times 1000")
    shares = []

    def onlooker(share):
        shares.append(share)
        if share > 0.5:
            raise effort.Abandoned

    with w.Campaign.open(years.location) as campaign:
        before = campaign.status()
        with effort.watched(onlooker), pytest.raises(w.Refusal, match="nothing was recorded"):
            campaign.record(long_work)
        assert (shares == sorted(shares), len(shares) > 5, campaign.status()) == (True, True, before)
        campaign.record(long_work)
    years("verify --outcomes")


def shares_reported_by(work):
    shares = []
    with effort.watched(shares.append):
        work()
    return shares


def test_the_steps_of_a_long_job_do_not_throw_its_bar_back(years, tmp_path):
    years.play("set ana --resist fire:5\n" + "effect ana burn --damage 1:fire --every 6s --times 150\nwait 1h\n" * 100)
    years.play("hit ana 0\n" * 10)
    with w.Campaign.open(years.location) as campaign:
        campaign.export(tmp_path / "backup.jsonl")
        jobs = [
            lambda: campaign.record(w.Amend(2, w.Add("Ana", 3, con=14, vp=30))),
            lambda: campaign.log("ana", last=1000),
            lambda: w.Campaign.restore(tmp_path / "copy.db", tmp_path / "backup.jsonl").close(),
        ]
        for job in jobs:
            shares = shares_reported_by(job)
            longest_step_back = max(before - after for before, after in pairwise(shares))
            assert (longest_step_back < 0.01, len(shares) > 200, shares[-1] > 0.9) == (True, True, True)


def test_confirming_a_correction_does_not_repeat_the_work_of_its_preview(years):
    stronger = w.Amend(2, w.Add("Ana", 3, con=14, vp=30))
    with w.Campaign.open(years.location) as campaign:
        campaign.record(stronger, dry_run=True)
        years("hit ana 1")
        with patch.object(codec, "decode", wraps=codec.decode) as decode:
            campaign.record(stronger)
    assert decode.call_count < 50
    assert entries_read(years, "why 105") < 50
    years.play("expect ana vp=29")
    years("verify --outcomes")


def test_a_preview_lends_nothing_to_the_entry_that_takes_its_number(years):
    with w.Campaign.open(years.location) as campaign:
        campaign.record(w.Amend(2, w.Add("Ana", 3, con=14, vp=30)), dry_run=True)
        campaign.record(w.Amend(2, w.Add("Ana", 3, con=14, vp=40)))
        assert campaign.character("ana").vp == 40
        while campaign.newest % 10 != 9:
            campaign.record(w.Hit("Ana", 0))
        campaign.record(w.Amend(2, w.Add("Ana", 3, con=14, vp=50)), dry_run=True)
        campaign.record(w.Hit("Ana", 7))
        campaign.record(w.Amend(2, w.Add("Ana", 3, con=14, vp=50)))
        assert campaign.character("ana").vp == 43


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
