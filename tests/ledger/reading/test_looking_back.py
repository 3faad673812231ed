"""Sessions, search, doubtful entries and recaps."""

import re
from html import unescape
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ledger as w
from tests import generated_play as play
from tests.harness import RULE_SETS

FIGHT = """add Ogre --level 4 --con 10 --vp 10 --dr 2/- --mook
    session The mill
    combat start ana=20 ogre=5
    hit ogre 5 --note "From the RÁFTERS"
    next
    hit ana 9
    heal ana potion 5 --by ogre
    hit ogre 1"""  # entries 3 to 10


def entries(game, words):
    return [each["entry"] for each in game.json(f"log {words}")["entries"]]


def doubtful(game):
    return game.json("audit")["doubtful"]


@pytest.fixture
def fight(ana):
    ana.play(FIGHT)
    return ana


def test_the_log_finds_by_doer_text_time_and_session(fight):
    fight.play("combat end\nretire ogre\nwait 30d\nsession\nhit ana 1\namend 6 --amount 6 --reason 'a longer fall'")
    assert entries(fight, "--by ogr") == [8, 9]
    assert entries(fight, "--search 'the rafters'") == [6, 16]
    assert entries(fight, "--search FALL") == [6, 16]
    assert entries(fight, "--search 'heals ana'") == [9]
    assert entries(fight, "--session 0") == [1, 2, 3]
    assert entries(fight, "--session 2") == [14, 15, 16]
    assert entries(fight, "--until 'Day 1' --kind hit") == [6, 8, 10]
    assert entries(fight, "--since '3 weeks ago' --kind hit") == [15]
    assert entries(fight, "'O*' --kind hit") == [6, 10]
    assert "no session 3" in fight.refused("log --session 3")


def test_an_inserted_session_takes_the_entries_that_follow_its_place(fight):
    fight.play("insert --after 7 -- session Later")
    assert entries(fight, "--session 2 --kind hit") == [8, 10]
    assert entries(fight, "--session 1 --kind hit") == [6]


def test_a_correction_lists_what_it_makes_doubtful_and_each_can_be_struck_or_let_stand(fight):
    assert "wounds void 8,9\n" in fight("amend 6 --amount 25")
    assert doubtful(fight) == [8, 9]
    fight.play("resolve 8 a dying swing\n!bad-aim resolve 8 again\n!bad-aim resolve 6 no doubt")
    assert doubtful(fight) == [9]
    fight.play("void 12\nvoid 9,8,10\nexpect ana vp=20")
    assert doubtful(fight) == []
    fight.play("void 14\nexpect ana vp=16")
    assert doubtful(fight) == [8, 9]
    fight("void 11")
    assert doubtful(fight) == []


@pytest.mark.parametrize("release", ["1.1.0", "1.0.0"])
def test_a_doer_who_was_down_when_it_was_written_is_no_cause_for_doubt(ana, release):
    """Release 1.0.0 stored no word of that."""
    with patch("ledger.writing.drafts.VERSION", release), pytest.MonkeyPatch.context() as old:
        if release == "1.0.0":
            old.setattr("ledger.writing.drafts.doubts", type("Blind", (), {"doer_who_is_down": lambda *_: None}))
        ana.play("add Ogre --level 4 --con 10 --vp 10 --npc\nhit ogre 1\nhit ana 1 --by ogre")
        ana.play("hit ogre 99\nhit ana 2 --by ogre")
    assert doubtful(ana) == []
    ana("amend 6 --amount 1")
    assert [each["entry"] for each in ana.json("amend 4 --amount 99")["doubtful"]] == doubtful(ana) == [5]


def test_the_deed_of_one_whose_adding_is_struck_out_is_doubtful(ana):
    ana.play("add Ogre --level 4 --con 10 --vp 10 --npc\nhit ana 1 --by ogre")
    [doubt] = ana.json("void 3")["doubtful"]
    assert (doubt["entry"], doubt["reason"]) == (4, "The entry that added them no longer stands.")


def test_a_void_of_several_is_all_or_nothing(fight):
    fight.play("void 8\n!bad-aim void 6,8\n!no-entry void 6,99\nexpect ogre vp=7")


def test_a_whole_amendment_is_not_refused_for_one_on_whom_it_was_stranded(fight):
    fight.play("hit ana,ogre 1\namend 6 --amount 99\namend 11 -- hit ana,ogre 3\nexpect ana vp=13")


def test_a_recap_tells_what_mattered(fight):
    fight.play("""next
        crit ogre 40
        dispute 8 I had cover
        resolve 13 the cart was too low
        combat end
        level-up ana --roll 4
        session
        hit ana 1""")
    assert fight("recap --session 1").splitlines() == [
        "Session 1: The mill",
        "Day 1 08:00 to Day 1 08:00:12 (12s)",
        "",
        "Fights",
        "  Against Ogre, Day 1 08:00: 2 rounds. Ogre died in round 2, struck by Ana.",
        "",
        "Along the way",
        "  Ana reached level 4.",
        "",
        "The heroes",
        "  Ana dealt 43 and took 9.",
        "  The hardest blow was a critical of 40 on Ogre, by Ana.",
        "",
        "Rulings",
        '  On #8: "I had cover" Ruled: the cart was too low',
        "",
        "Notes",
        "  #6: From the RÁFTERS",
        "",
        "How the party stands",
        "  Ana: VP 22/26.",
    ]
    assert "Ana dealt 45 and took 9." in fight("recap --session 1 --players")


def test_a_players_recap_counts_a_blow_that_was_stopped_and_none_counts_friendly_fire(fight):
    fight.play("next\nhit ogre 2\nhit ana 1 --by ana")
    assert [fight.json(f"recap {flag}")["heroes"][0]["dealt"] for flag in ("", "--players")] == [3, 7]


def test_names_and_notes_stay_text_in_markdown_and_html(ana):
    name = "<b>[x](http://e.org) _a_ `c` @all"
    ana.play(f"rename ana '{name}'\nsession '# <script>x</script>'\nnote '1. **bold** | &amp; ~~s~~'")
    page, markdown = ana("recap --format html"), ana("recap --format markdown")
    assert (name in unescape(page), "<script" in page, "<b>[" in page, page.isascii()) == (True, False, False, True)
    ours = re.sub(r"(?m)^## |^- |^\*\*|\*\*$", "", markdown)
    assert not re.search(r"[<>\[\]_`*|&~@]|://", re.sub(r"\\.", "", ours))
    assert name in re.sub(r"\\(.)", r"\1", markdown)


secretly = st.one_of(
    st.builds(
        w.Hit,
        st.sampled_from(["Cy", "Quasit", "Boss", "all"]),
        st.integers(1, 60),
        by=st.sampled_from(["Cy", "Quasit", None]),
    ),
    st.builds(w.Condition, st.sampled_from(["Cy", "Boss"]), st.just("zzsecret"), secret=st.just(True)),
    st.builds(w.Condition, st.just("Cy"), st.just("dazed"), until_end=st.just("Quasit")),
    st.builds(w.Effect, st.just("Cy"), st.just("zzcurse"), damage=st.just("1"), times=st.just(2), secret=st.just(True)),
    st.builds(w.Effect, st.just("Cy"), st.just("shield-other"), by=st.just("Quasit")),
    st.builds(w.Adjust, st.sampled_from(["Cy", "Boss"]), st.just("vp-=1"), st.just("zzreason")),
    st.builds(w.Dispute, play.entries, st.sampled_from(["no", "the quasit missed"])),
    st.builds(w.Resolve, play.entries, st.sampled_from(["yes", "Quasit hit"])),
    st.builds(w.Void, play.entries, st.just("zzreason")),
    st.sampled_from(
        [w.Note("zznote"), w.Kill("Boss", "zzreason"), w.StartCombat(), w.Next(), w.Heal("all", "heal", by="Cy")]
    ),
)


@pytest.mark.parametrize("rules", RULE_SETS)
@given(commands=st.lists(secretly | secretly | play.fighting, min_size=10, max_size=30))
def test_a_recap_for_the_players_holds_no_note_secret_hidden_name_or_npcs_number(rules, commands):
    with play.new_campaign(rules) as campaign:
        campaign.record(w.Add("Cy", 9, con=18, vp=90))
        campaign.record(w.Add("Boss", 9, con=77_777, vp=777_777, dr="7/-", role="npc"))
        campaign.record(w.Add("Quasit", 2, con=10, vp=9, role="npc"))
        campaign.record(w.Add("Zzlich", 2, con=10, vp=9, role="npc", encounter="zztomb"))
        campaign.record(w.Hide("Quasit"))
        campaign.record(w.Hit("Boss", 1007, by="Cy"), note="zznote")
        for command in commands:
            # To take back the hiding would be to reveal.
            if getattr(command, "entry", 0) != 9 or isinstance(command, w.Dispute):
                play.attempt(campaign, command)
        for_players, for_the_gm = (repr(campaign.recap(for_players=each)).lower() for each in (True, False))
    assert not re.search(r"zz|quasit|77,?7|\b1,?000\b", for_players)
    assert "zznote" in for_the_gm or any(getattr(each, "entry", 0) == 10 for each in commands)
