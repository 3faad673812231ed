"""A split party, nights from noon to noon, and lifting one limit."""

import pytest

import ledger as w


@pytest.fixture
def two(ana):
    ana.play("add Bo --level 3 --con 14 --vp 20\nhit party 30")
    return ana


@pytest.mark.parametrize("line", ["rest ana --for 30h", "sleep ana", "downtime ana --days 3"])
def test_the_command_that_is_offered_for_those_left_out_gives_them_the_same(two, line):
    offered = next(each for each in two(line).splitlines() if "left out Bo" in each)
    clock = two.json("status")["clock"]
    two(offered.partition("wounds ")[2])
    now = two.json("status")
    ana, bo = ((c["vp"], c["wp"], c["nights"], c["next_night"]) for c in now["characters"])
    assert (bo, now["clock"]) == (ana, clock)


def test_days_that_were_spent_otherwise_cannot_be_spent_again(two):
    two.play("wait 1d\nhit bo 1\nwait 2d")
    assert "downtime Bo --days 2 --meanwhile" in two.refused("downtime bo --days 3 --meanwhile")
    two.play("downtime bo --days 2 --meanwhile --care bo\n!busy downtime bo --days 1 --meanwhile\nexpect bo wp=13")
    two.play("amend 8 --amount 1\nexpect bo wp=8")


@pytest.mark.parametrize(("until", "clock"), [("Day 5", "Day 5 09:00"), ("Day 5 08:59", "Day 4 09:00")])
def test_downtime_passes_whole_days_up_to_a_date(two, until, clock):
    two.play(f"wait 1h\n!time-passed downtime --until 22:00\ndowntime --until '{until}'")
    assert two.json("status")["clock"]["text"] == clock


def test_a_sleep_that_runs_over_names_the_option_that_would_spare_it(ana):
    ana.play("wait --until 02:00\nrest")
    assert "night_limit=daily" in ana("sleep --dry-run")
    ana("house-rule night_limit=daily")
    assert "It is now Day 3 06:00." in ana("sleep")


def test_each_hint_adds_its_own_limit_and_an_amendment_keeps_them():
    with w.Campaign.create("c.db", "dying-points") as campaign:
        for command in (
            w.Add("Bo", 1, con=10, vp=5),
            w.Hit("Bo", 18),
            w.Add("Cy", 9, con=18, vp=90),
            w.Effect("Cy", "bleed:1"),
        ):
            campaign.record(command)
        command = w.Wait("6s")
        for limits in (["dying"], ["dying", "bleeding"]):
            with pytest.raises(w.LimitRefusal) as refused:
                campaign.record(command)
            command = refused.value.suggestions[-1].command
            assert list(command.lift) == limits
        waited = campaign.record(command)
        assert waited.remarks == ["The override lifts the limits dying and bleeding."]
        campaign.record(w.Amend(waited.entry, amount="12s"))
        assert campaign.character("Cy").vp == 88


def test_an_override_that_names_another_limit_starts_no_new_stretch(two):
    two.play("rest\nwait 1h\nrest --override why --lift dying\namend 7 --amount 9h\nexpect ana nights=1")
    assert "lifts the limit night" in two("rest --override why")
    assert "needs a reason" in two.refused("rest --lift night")
