import pytest

import ledger as w
from tests.ledger.transcripts import cases


@cases("""
== the same dice keep their faces, and a critical adds to them
hit ana 1d6+1 --extra 1d6:fire --faces 2,5
amend 4 --target bo
expect bo vp=12
amend 4 -- hit ana 1d6+3 --extra 1d6:cold
expect ana vp=10
amend 4 --crit 2 --faces 1,1,1
expect ana vp=11 wp=12

== a moment stays put when an earlier length changes
wait 2h
rest --until 20:00
expect ana nights=1
amend 4 --amount 5h
expect ana nights=0

== one whom a group skipped is judged again
hit ana 99
hit party 3
void 4
expect ana vp=17

== an amended add keeps its characters, by name first
add Rat --level 1 --con 4 --vp 0 --count 2 --npc
hit rat2 1
amend 4 -- add Rat --level 1 --con 9 --vp 0 --count 1 --npc
!unknown-name expect rat2 wp=8
amend 4 -- add Bat --level 1 --con 9 --vp 0 --count 2 --npc
expect bat2 wp=8

== the past cannot take a name that another has later
add Cy --level 1 --con 10 --vp 0
!name-taken amend 2 -- add Cy --level 3 --con 14 --vp 20
!name-taken insert --after 2 -- rename ana Cy
!not-allowed insert --after 2 -- undo

== insertions keep their order, and their place if it is voided
hit ana 10
insert --after 4 -- temp ana 5
insert --after 4 -- hit ana 3
void 4
expect ana vp=20 temp=2

== a caster's level stays as it was
hit ana 20
heal ana cure-light --by bo --faces 1
amend 3 -- add Bo --level 1 --con 14 --vp 20
expect ana vp=4

== time that passes ends a combat whose end was voided
combat start
combat end
rest
void 5
!no-combat next
expect ana nights=1
""")
def test_refold(ana, script):
    ana.play(f"add Bo --level 3 --con 14 --vp 20\n{script}")


@pytest.fixture
def tangled(ana):
    ana.play(
        "hit ana 10\nhit ana 1\nundo\nhit ana 15 --author Player\nnote hello\namend 6 --amount 40 --reason harder\n"
        "void 7\ndispute 6 'too hard'"
    )
    return ana


@pytest.mark.parametrize(
    ("line", "way_forward"),
    [
        ("void 99", "wounds log"),
        ("void 1", "house-rule"),
        ("void 4", "was undone"),
        ("void 5", "wounds redo"),
        ("void 7", "wounds void 9"),
        ("amend 1 --amount 1", "house-rule"),
        ("amend 8 --amount 1", "wounds amend 6"),
        ("amend 10 --amount 1", "wounds void 10"),
        ("amend 2 --amount 1", "command after --"),
        ("amend 3", "--amount"),
        ("insert --after 4 -- hit ana 1", "was undone"),
        ("resolve 6 no", "wounds resolve 10"),
        ("undo 99", "only 7 steps"),
        ("redo", "nothing to redo"),
        ("undo --if-newest 9", "Someone else"),
    ],
)
def test_a_bad_aim_is_refused_with_what_to_do_instead(tangled, line, way_forward):
    assert way_forward in tangled.refused(line)


def test_no_correction_changes_or_removes_a_stored_row(tangled):
    for line in ("amend 3 --amount 2", "void 8", "insert --after 3 -- temp ana 4", "undo 3", "redo 2", "void 2"):
        before = tangled.sql("SELECT rowid, * FROM stored_events")
        tangled(line)
        after = tangled.sql("SELECT rowid, * FROM stored_events")
        assert after[: len(before)] == before
        assert len(after) > len(before)


def test_why_shows_what_stands_what_was_first_recorded_and_who_changed_it(tangled):
    why = tangled.json("why 6")
    assert [step["text"] for step in why["first"]["steps"]] == [
        "damage 15: rolled at the table",
        "VP 10 - 10 = 0",
        "WP 14 - 5 = 9",
    ]
    assert (why["first"]["author"], why["now"]["source"], why["now"]["changes"][0]["after"]["wp"]) == ("Player", 8, -16)
    assert [each["headline"] for each in why["related"]] == ["Amended #6: harder", "Disputed #6: too hard"]


@pytest.mark.parametrize(
    ("flags", "entries"),
    [("", [1, 2, 3, 6, 8, 9, 10]), ("--last 2", [9, 10]), ("--kind hit", [3, 6]), ("ana --last 4", [3, 6, 8, 10]),
     ("--all", [1, 2, 3, 4, 5, 6, 6, 7, 8, 9, 10]), ("--kind undo", [5]), ("--since 'Day 2'", [])],
)  # fmt: skip
def test_the_log_filters(tangled, flags, entries):
    assert [each["entry"] for each in tangled.json(f"log {flags}")["entries"]] == entries


def test_a_correction_says_what_it_strands_and_frees_and_a_dry_run_says_the_same(ana):
    ana.play("hit ana 5\nrest")
    rehearsed, real = ana.json("amend 3 --amount 99 --dry-run"), ana.json("amend 3 --amount 99")
    assert (rehearsed["changes"], rehearsed["stranded"]) == (real["changes"], real["stranded"])
    assert real["changes"][0]["summary"] == ["VP 20 -> 0", "WP 14 -> -65", "1 night lost", "now dead"]
    assert real["stranded"] == [{"entry": 4, "name": "Ana", "reason": "Ana is dead.", "code": "dead"}]
    assert ana.json("void 5")["freed"] == [4]


def test_a_corrections_dry_run_rolls_what_it_will(ana, monkeypatch):
    monkeypatch.delenv("WOUNDS_SEED")
    ana("hit ana 1")
    assert ana.json("amend 3 --amount 9d999 --dry-run")["changes"] == ana.json("amend 3 --amount 9d999")["changes"]


def test_a_stranded_turn_still_passes_its_round(ana):
    ana.play(
        "add Orc --level 1 --con 10 --vp 0 --npc\ncombat start orc=9 ana=1\nnext\nhit orc 1\nnext\namend 6 --amount 99"
    )
    status = ana.json("status")
    assert (status["combat"]["round"], status["clock"]["elapsed"], ana.json("audit")["stranded"]) == (2, 6, [7])


def test_status_at_an_entry_is_as_seen_and_on_a_time_as_corrected(ana):
    ana.play("hit ana 30\nrest --for 3d\namend 3 --amount 33")
    flags = ("--at 3", "--on 'Day 1 15:59'", "--on 'Day 1 16:00'", "--on 'Day 2 08:00'", "--on 'Day 4'")
    assert [ana.json(f"status {each}")["characters"][0]["wp"] for each in flags] == [4, 1, 2, 3, 7]
    assert "outside the campaign" in ana.refused("status --on 'Day 5'")


def test_status_on_todays_date_needs_no_year(game):
    game.play("init --calendar golarion --start '2 Rova 4707'\nwait 1h")
    assert game.json("status --on '2 Rova'")["clock"]["text"] == "2 Rova 4707 09:00"


def test_why_a_value_goes_back_to_when_it_was_last_full(ana):
    ana.play("hit ana 21\nrest\nhit ana 25\nsecond-wind ana\nhit ana 9\nsecond-wind ana\nhit ana 14")
    behind = {subject: ana.json(f"why ana {subject}") for subject in ("wp", "rest", "second-wind", "staggered")}
    assert [each["entry"] for each in behind["wp"]["entries"]] == [5, 7, 9]
    assert [each["entry"] for each in behind["staggered"]["entries"]] == [9]
    assert behind["rest"]["answer"][0] == "Ana's last night was granted at Day 1 16:00 (#4)."
    assert "has used 2 of 2 second winds (#8" in behind["second-wind"]["answer"][1]


def test_why_folds_like_days_into_one_line(ana):
    ana.play("hit ana 30\ndowntime --days 400")
    assert [step["text"] for step in ana.json("why 4")["now"]["steps"]] == [
        "night at Day 2 06:00: +20 VP, +1 WP, reaching 5 WP",
        "9 nights from Day 3 06:00 to Day 11 06:00: +1 WP each, reaching 14 WP, and every pool is full",
        "390 nights from Day 12 06:00: nothing to heal",
    ]


def test_replay_is_one_combat_as_corrected(ana):
    ana.play("combat start\nhit ana 1\ncombat end\nhit ana 1\ncombat start\nhit ana 1\ninsert --after 3 -- hit ana 2")
    frames = ana.json("replay --combat 1")["frames"]
    assert [(each["account"]["entry"], each["characters"][0]["vp"]) for each in frames] == [
        (3, 20),
        (9, 18),
        (4, 17),
        (5, 17),
    ]
    assert [each["account"]["entry"] for each in ana.json("replay")["frames"]] == [7, 8]
    assert [each["account"]["entry"] for each in ana.json("replay --from 4 --to 6")["frames"]] == [4, 5, 6]


def test_audit_lists_what_stands_under_its_own_number(ana):
    ana.play(
        "rest\namend 3 -- rest --override glade\nadjust ana vp=1 --reason fell\nhouse-rule bedtime=1\n"
        "dispute ana no\ndispute 3 no\nresolve 7 yes\nwait 1h --override x\nundo"
    )
    audit = ana.json("audit")
    keys = ("overrides", "adjustments", "house_rules", "corrections", "open_disputes")
    assert [audit[key] for key in keys] == [[3], [5], [6], [4], [8]]


def test_what_if_shows_where_it_differs_and_refuses_other_dice(game):
    game.play("init --rules dying-points\nadd Ana --level 1 --con 10 --vp 0\nhit ana 9\nheal ana potion")
    answer = game.json("what-if day_of_healing=full-day")
    assert (answer["differing"], answer["changes"][0]["summary"]) == ([4], ["WP 3 -> 4"])
    assert "dice" in game.refused("what-if big_crits=size")


def test_a_void_of_several_is_worked_out_from_the_earliest(ana, monkeypatch):
    monkeypatch.setattr("ledger.reading.states.timeline.ROWS_PER_SNAPSHOT", 2)
    with w.Campaign.open(ana.location) as campaign:
        for amount in (1, 2, 4, 8):
            campaign.record(w.Hit("Ana", amount))
        campaign.record(w.Void([3, 6]))
        assert campaign.character("Ana").vp == 14
