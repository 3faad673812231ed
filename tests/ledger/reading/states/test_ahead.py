"""A long refold is shared among the cores, and comes to the same whatever they guess."""

import threading
from unittest.mock import patch

import pytest

import ledger as w
from ledger.reading.states import ahead, timeline
from ledger.reading.states.chapters import Walk

STRONGER = w.Amend(2, w.Add("Ana", 3, con=18, hit_die=8))
A_DAY = "hit ana 3\nhit bo 2\ncombat start ana=9 bo=5\nnext\ncombat end\nheal all heal --cl 15\nsleep\nwait 2h\n"


class AtOnce(threading.Thread):
    """So that all a worker's answers are in before the walk goes on."""

    def start(self):
        self.run()


@pytest.fixture
def months(anywhere, monkeypatch):
    """Thirty chapters of ten entries, and three cores."""
    monkeypatch.setattr(timeline, "ENTRIES_PER_CHECKPOINT", 10)
    monkeypatch.setattr(timeline, "ROWS_PER_SNAPSHOT", 20)
    monkeypatch.setattr(ahead, "SHORTEST_RUN", 5)
    monkeypatch.setattr(ahead.processes, "cores", lambda: 3)
    anywhere.play("init\nadd Ana --level 3 --con 14 --hit-die 8\nadd Bo --level 3 --con 12 --vp 20\nwait 1h\n")
    anywhere.play(A_DAY * 22 + "level-up ana --roll 5\n" + A_DAY * 15)
    return anywhere


def chapters_folded_here(game, correction):
    with patch.object(Walk, "_folded", autospec=True, side_effect=Walk._folded) as folded:
        with w.Campaign.open(game.location) as campaign:
            campaign.record(correction)
        numbers = [call.args[1] for call in folded.call_args_list]
    # It folds from the first entry, and so says whether the table was told the truth.
    assert game.json("verify --outcomes")["differences"] == []
    return numbers


@pytest.mark.parametrize("correction", [STRONGER, w.Amend(4, w.Wait("3d")), w.Insert(4, w.Set("Bo", ac=19))])
def test_the_other_cores_fold_most_of_the_later_chapters(months, monkeypatch, correction):
    monkeypatch.setattr(ahead, "Thread", AtOnce)
    folded = chapters_folded_here(months, correction)
    assert set(folded) >= set(range(1, 13))
    assert len(folded) <= 18


def test_a_wrong_guess_is_not_believed(months, monkeypatch):
    monkeypatch.setattr(ahead, "Thread", AtOnce)
    monkeypatch.setattr(ahead, "_carried", lambda _old, _new, later: later)
    assert chapters_folded_here(months, STRONGER) == list(range(1, 31))


def test_a_guess_that_the_rules_cannot_fold_is_passed_over_in_silence(months, monkeypatch, capfd):
    def watching_nobody(_old, _new, later):
        later.timed["nobody"] = None
        return later

    monkeypatch.setattr(ahead, "Thread", AtOnce)
    monkeypatch.setattr(ahead, "_carried", watching_nobody)
    assert chapters_folded_here(months, STRONGER) == list(range(1, 31))
    assert "Traceback" not in capfd.readouterr().err


def test_the_answer_is_the_same_however_the_cores_keep_pace(months):
    with w.Campaign.open(months.location) as campaign:
        on_three = campaign.record(STRONGER, dry_run=True)
    with patch.object(ahead.processes, "cores", lambda: 1), w.Campaign.open(months.location) as campaign:
        on_one = campaign.record(STRONGER, dry_run=True)
    assert on_three.changes == on_one.changes != []


def test_no_process_is_started_for_a_correction_that_heals(months):
    with patch.object(ahead.processes, "workers", side_effect=AssertionError):
        assert chapters_folded_here(months, w.Amend(5, amount="4")) == [1]
