"""Random campaigns with marked secrets, none of which may reach a player."""

import re

from hypothesis import strategies as st

import ledger as w
from tests import generated_play as play

# Words have zz in them. The boss's numbers begin with 77 and have five digits or more, and its defence is 613.
MARKED = re.compile(r"(?i)zz|\b77,?\d{3}|\b613\b")
SET_UP = 19  # entries
cy_or_boss, anyone = st.sampled_from(["Cy", "Boss"]), st.sampled_from(["Cy", "Cy", "Zzimp", "Boss", "all", "Cy,Boss"])
doers = st.sampled_from(["Cy", "Zzimp", "Boss", None])
later = st.integers(SET_UP + 1, SET_UP + 12)
blows = st.builds(w.Hit, anyone, st.integers(1, 25), by=doers) | st.builds(w.Crit, anyone, st.integers(1, 9), by=doers)
secretly = st.one_of(
    blows,
    st.builds(w.Hit, anyone, st.just("2d6"), area=st.just(True), inflicts=st.just("zzplague")),
    st.builds(w.Heal, anyone, st.just("cure-light"), by=doers),
    st.builds(w.Condition, cy_or_boss, st.just("zzsecret"), secret=st.just(True), rounds=st.just(1)),
    st.builds(w.Condition, st.just("Cy"), st.just("dazed"), until_end=st.just("Zzimp")),
    st.builds(w.Effect, cy_or_boss, st.sampled_from(["zzplague", "zzward"]), remove=st.booleans()),
    st.builds(w.Effect, st.just("Cy"), st.sampled_from(["shield-other", "stoneskin"]), by=doers),
    st.builds(w.Effect, st.sampled_from(["Boss", "Zzimp"]), st.just("shield-other"), by=st.just("Cy")),
    st.builds(w.Adjust, cy_or_boss, st.just("vp-=1"), st.just("zzreason")),
    st.builds(w.MoveInCombat, st.just("Cy"), before=st.just("Zzimp")),
    st.builds(w.Void, later, st.just("zzreason")),
    st.builds(w.Amend, later, blows, reason=st.just("zzreason")),
    st.builds(w.Insert, later, blows, reason=st.just("zzreason")),
    st.builds(w.Dispute, later, st.just("zzchallenge")),
    st.builds(w.Resolve, later, st.just("zzruling")),
    st.builds(w.Kill, anyone, st.just("zzreason")),
    st.builds(w.Amend, later, st.just(w.Condition("Cy", "zzsecret", secret=True))),
    st.builds(w.Do, st.just("Boss"), st.sampled_from(["maul", "roar"]), anyone, free=st.just(True)),
    st.builds(w.Do, st.just("Cy"), st.sampled_from(["axe", "blast"]), anyone, free=st.just(True)),
    st.builds(w.Action, st.just("Boss"), st.just("zzplan"), damage=st.just("77123")),
    st.builds(w.Set, st.just("Boss"), ac=st.just(613)),
    st.sampled_from([w.Note("zznote"), w.Next(), w.Next(), w.Check("Cy", roll=2), w.EndCombat(), w.Undo()]),
    st.sampled_from([w.Rest("all", override="zzreason"), w.Wait(3600), w.Kill("Boss", "zzreason"), w.Retire("Zzimp")]),
)
ATTEMPTS = [
    {"verb": "act", "name": "Cy"},
    {"verb": "check", "name": "Cy", "roll": 2},
    {"verb": "check", "name": "Z"},
    {"verb": "use", "name": "Cy", "counter": "z"},
    {"verb": "heal", "targets": "Cy", "source": "potion"},
    {"verb": "heal", "targets": "Cy", "source": "potion", "by": "Z"},
    {"verb": "dispute", "entry": SET_UP, "text": "no"},
    {"verb": "hit", "targets": "Z", "amount": 1},
    *(
        {"verb": "do", "doers": "Cy", "title": title, "targets": whom, "free": True}
        for title in ("axe", "blast", "z")
        for whom in ("Boss", "npcs", "Z", "*i*")
    ),
    {"verb": "action", "targets": "Cy", "title": "hex", "gives": "z"},
    {"verb": "next"},
]


def set_up(campaign):
    campaign.record(w.Add("Cy", 9, con=18, vp=40, ac=12))
    campaign.record(w.Add("Boss", 9, con=77_777, vp=779_999, dr="613/-", ac=613, ref=613, role="npc"))
    campaign.record(w.Add("Zzimp", 2, con=10, vp=9, role="npc"))
    campaign.record(w.Add("Zzlich", 2, con=10, vp=9, role="npc", encounter="zztomb"))
    campaign.record(w.Hide("Zzimp"))
    campaign.record(w.Define("zzplague", damage="1", save="fort:30", every=6, times=3, secret=True))
    campaign.record(w.Define("zzward", temp=3, dr="1/-", absorbs=5, rounds=2, secret=True))
    campaign.record(w.Import("Ghoul CR 1\nhp 77001 (2d8+4)\nAC 613\nStr 13, Con 14\nTreasure zzhoard\n"))
    campaign.record(w.Action("Boss", "maul", attack="+613", damage="1d4", gives="zzplague"))
    campaign.record(w.Action("Boss", "roar", damage="2", save="will:15", gives="zzward"))
    campaign.record(w.Action("Zzimp", "zzsting", attack="+613", damage="1d4"))
    campaign.record(w.Action("Cy", "axe", attack="+9/+4", damage="1d8"))
    campaign.record(w.Action("Cy", "blast", damage="2d6", save="ref:14"))
    campaign.record(w.StartCombat({"Zzimp": 30, "Cy": 20, "Boss": 613}))
    assert campaign.record(w.Hit("Cy,Boss", 3, by="Zzimp"), note="zznote").entry == SET_UP


plays = st.lists(secretly | secretly | play.fighting, min_size=12, max_size=25)


def attempt(campaign, command):
    # To take back the hiding would be to reveal.
    if command != w.Undo() or campaign.log(last=1)[0].entry > SET_UP:
        play.attempt(campaign, command)


def require_none_in(text, asked=None):
    assert not MARKED.findall(text), (asked, re.search(r"(?i).{0,150}(zz|\b77|613).{0,60}", text)[0])
