import tempfile
from itertools import pairwise
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import ledger as w
from tests import generated_play as play
from tests.generated_play import attempt, new_campaign, seen
from tests.harness import RULE_SETS, Game

pytestmark = pytest.mark.parametrize("rules", RULE_SETS)
anything = st.lists(play.plain | play.fighting | play.correcting, min_size=10, max_size=40)
before = st.lists(play.plain, min_size=3, max_size=10)


def played(campaign, commands):
    for command in commands:
        attempt(campaign, command)
    return campaign


def troll_is_dying(rules, commands):
    """Then it is left out of a whole rest, but regeneration lets it join the later pieces of one."""
    with new_campaign(rules) as campaign:
        return "dying" in played(campaign, commands).character("Troll").conditions


@given(commands=anything)
def test_undo_then_redo_changes_nothing(rules, commands):
    with new_campaign(rules) as campaign:
        played(campaign, commands).record(w.Note("so that there is something to undo"))
        present = seen(campaign), campaign.audit().stranded
        steps = next(steps for steps in (5, 3, 1) if attempt(campaign, w.Undo(steps)))
        campaign.record(w.Redo(steps))
        assert (seen(campaign), campaign.audit().stranded) == present


@given(commands=st.lists(play.fighting | play.plain, min_size=10, max_size=30))
def test_undoing_any_command_in_a_fight_gives_back_the_earlier_state(rules, commands):
    with new_campaign(rules) as campaign:
        campaign.record(w.StartCombat(surprised="Ana"))
        for command in commands:
            earlier = campaign._timeline.present.copy()
            if attempt(campaign, command):
                campaign.record(w.Undo())
                assert campaign._timeline.present == earlier
                campaign.record(w.Redo())


@given(commands=anything, every=st.integers(1, 12))
def test_a_state_from_snapshots_equals_one_folded_from_the_start(rules, commands, every):
    def answers(campaign):
        return (
            campaign._fresh().present,
            campaign.log(last=15, everything=True),
            campaign.status(at=campaign.newest - 2),
        )

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "c.db")
        with patch.multiple("ledger.reading.states.timeline", ROWS_PER_SNAPSHOT=every, ENTRIES_PER_CHECKPOINT=7):
            with w.Campaign.create(path, rules) as campaign:
                play.cast(campaign)
            for command in commands:
                with w.Campaign.open(path) as campaign:
                    attempt(campaign, command)
            with w.Campaign.open(path) as campaign:
                cached = answers(campaign)
        Game(path).sql("DELETE FROM snapshots")
        with w.Campaign.open(path) as campaign:
            assert answers(campaign) == cached
            assert campaign.verify(outcomes=True).differences == []


@given(commands=before, pieces=st.lists(st.integers(1, 100_000), min_size=2, max_size=6), care=st.booleans())
def test_cutting_a_rest_into_pieces_changes_nothing(rules, commands, pieces, care):
    assume(not troll_is_dying(rules, commands))
    with new_campaign(rules) as whole, new_campaign(rules) as cut:
        played(whole, [*commands, w.Rest("all", sum(pieces), care=care), w.Rest("all", "20h")])
        played(cut, [*commands, *(w.Rest("all", piece, care=care) for piece in pieces), w.Rest("all", "20h")])
        assert seen(cut) == seen(whole)


@given(
    commands=st.lists(
        play.plain | st.builds(w.Rest, st.just("all"), st.integers(1, 23 * 3600)), min_size=15, max_size=40
    )
)
def test_nobody_gets_two_nights_less_than_24_hours_apart(rules, commands):
    with new_campaign(rules) as campaign:
        nights = {}
        for command in [w.Rest("all"), *commands]:
            attempt(campaign, command)
            for c in campaign._timeline.present.everyone():
                nights.setdefault(c.id, {})[c.nights] = c.last_night.time
        for granted in nights.values():
            for (count, time), (later_count, later) in pairwise(granted.items()):
                assert later - time >= (later_count - count) * 24 * 3600


@given(commands=before, hour=st.integers(0, 23), days=st.integers(1, 25), regimen=st.sampled_from(["", "bed", "care"]))
def test_downtime_equals_the_same_days_typed_as_wait_and_rest(rules, commands, hour, days, regimen):
    assume(not troll_is_dying(rules, commands))
    with new_campaign(rules, start=f"{hour}:00") as one, new_campaign(rules, start=f"{hour}:00") as typed:
        played(one, commands)
        now = hour + played(typed, commands).status().clock.elapsed / 3600
        if not attempt(one, w.Downtime("all", days, **({regimen: "all"} if regimen else {}))):
            assert not attempt(typed, w.Rest("all"))
            return
        now, end = round(now * 3600), round(now * 3600) + days * 86_400
        while now < end:
            since_bedtime = (now - 22 * 3600) % 86_400
            asleep = since_bedtime < 8 * 3600
            length = min(end - now, (8 * 3600 if asleep else 86_400) - since_bedtime)
            typed.record(w.Rest("all", length, care=regimen == "care") if asleep or regimen else w.Wait(length))
            now += length
        assert seen(played(one, [w.Rest("all", "9h")])) == seen(played(typed, [w.Rest("all", "9h")]))


@given(commands=before, wounds=st.integers(1, 13), regimen=st.sampled_from(["ordinary", "bed", "care"]))
def test_the_forecast_is_the_fewest_days_that_leave_every_pool_full(rules, commands, wounds, regimen):
    def whole_after(days):
        receipt = campaign.record(
            w.Downtime("Cy", days, **{regimen: "Cy"} if regimen != "ordinary" else {}), dry_run=True
        )
        c = next(change.after for change in receipt.changes if change.name == "Cy")
        return (c.vp, c.wp, c.dp) == (c.vp_max, c.wp_max, c.dp_max) and not c.nonlethal

    with new_campaign(rules) as campaign:
        campaign.record(w.Add("Cy", 2, con=14, vp=30))
        falls = [w.Adjust("Cy", change, "a fall") for change in ("vp=3", f"wp-={wounds}", f"nonlethal={9 * wounds}")]
        played(campaign, [w.Rest("Cy"), *commands, *falls])
        days = getattr(campaign.forecast("Cy").characters[0], regimen)
        assert whole_after(days)
        assert days == 1 or not whole_after(days - 1)


with_effects = st.lists(play.lasting | play.sealed | play.plain, min_size=4, max_size=12)
lengths = st.lists(st.integers(1, 30) | st.integers(1, 200_000), min_size=2, max_size=6)


@given(commands=with_effects, pieces=lengths, resting=st.booleans())
def test_with_effects_in_play_time_passed_in_pieces_is_time_passed_at_once(rules, commands, pieces, resting):
    def passing(campaign, seconds):
        # Someone whom a tick leaves dying rests no more, but the time passes all the same.
        if not (resting and attempt(campaign, w.Rest("all", seconds, excepting="Troll"))):
            campaign.record(w.Wait(seconds))

    with new_campaign(rules) as whole, new_campaign(rules) as cut:
        passing(played(whole, commands), sum(pieces))
        played(cut, commands)
        for piece in pieces:
            passing(cut, piece)
        assert seen(cut) == seen(whole)


@given(
    poison=play.afflictions,
    amounts=st.tuples(play.damage, st.integers(10, 16)),
    later=st.lists(st.builds(w.Wait, st.sampled_from([6, 60, 86_400 * 3])) | play.sealed, min_size=2, max_size=6),
)
def test_an_amended_bite_is_the_bite_typed_afresh_with_the_same_seeds(rules, poison, amounts, later):
    with new_campaign(rules) as amended, new_campaign(rules) as fresh:
        bite = amended.record(w.Hit("Ana", amounts[0], inflicts=poison)).entry
        fresh.record(w.Hit("Ana", amounts[1], inflicts=poison))
        for command in later:
            # Seeds follow from the entry's number, so both must take the same commands.
            assume(bool(attempt(amended, command)) == bool(attempt(fresh, command)))
        amended.record(w.Amend(bite, amount=amounts[1]))
        assert seen(amended) == seen(fresh)
