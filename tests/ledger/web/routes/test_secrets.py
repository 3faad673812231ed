"""Random campaigns with marked secrets, none of which may reach a seat or the shared screen."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ledger as w
from ledger.web.app import make_app
from ledger.web.serving import guard
from ledger.web.serving.network import ServedTable
from tests import generated_play as play
from tests.harness import RULE_SETS
from tests.ledger.web.visiting import as_gm, as_player

# Words have zz in them. The boss's numbers begin with 77 and have five digits or more, and its defence is 613.
MARKED = re.compile(r"(?i)zz|\b77,?\d{3}|\b613\b")
SET_UP = 13  # entries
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
]


def set_up(campaign):
    campaign.record(w.Add("Cy", 9, con=18, vp=40))
    campaign.record(w.Add("Boss", 9, con=77_777, vp=779_999, dr="613/-", role="npc"))
    campaign.record(w.Add("Zzimp", 2, con=10, vp=9, role="npc"))
    campaign.record(w.Add("Zzlich", 2, con=10, vp=9, role="npc", encounter="zztomb"))
    campaign.record(w.Hide("Zzimp"))
    campaign.record(w.Define("zzplague", damage="1", save="fort:30", every=6, times=3, secret=True))
    campaign.record(w.Define("zzward", temp=3, dr="1/-", absorbs=5, rounds=2, secret=True))
    campaign.record(w.StartCombat({"Zzimp": 30, "Cy": 20, "Boss": 613}))
    assert campaign.record(w.Hit("Cy,Boss", 3, by="Zzimp"), note="zznote").entry == SET_UP


def all_that_a_seat_gets(client, headers, newest):
    routes = ["/players", "/seat", "/seat/history", "/api/status", "/api/log?all", "/api/log?search=z", "/api/recap"]
    routes += [f"/api/status?at={newest - 1}", "/api/status?retired", "/api/status?targets=Z", "/api/log?kind=effect"]
    routes += [f"/seat/why?subject={each}" for each in ("vp", "wp", "temp", "rest", "second-wind", "dazed", "z")]
    routes += [f"/{way}/why/{entry}" for entry in range(5, newest + 1) for way in ("seat", "api")]
    for route in routes:
        yield route, client.get(route, headers=headers)
    for command in ATTEMPTS:
        yield command, client.post("/api/commands", json={"command": command, "dry_run": True}, headers=headers)
        yield command, client.post("/seat/do", data=command, headers=headers)


@pytest.fixture(autouse=True)
def _never_too_often(monkeypatch):
    monkeypatch.setattr(guard.Throttle, "allows", lambda *_: True)


@pytest.mark.parametrize("rules", RULE_SETS)
@settings(max_examples=15)
@given(commands=st.lists(secretly | secretly | play.fighting, min_size=12, max_size=25))
def test_no_secret_reaches_a_seat_or_the_shared_screen(rules, commands):
    with play.new_campaign(rules) as campaign:
        set_up(campaign)
        for command in commands:
            # To take back the hiding would be to reveal.
            if command != w.Undo() or campaign.log(last=1)[0].entry > SET_UP:
                play.attempt(campaign, command)
        table = ServedTable(campaign)
        client = make_app(table).test_client()
        assert len(set(MARKED.findall(client.get("/api/log?last=200", headers=as_gm()).text))) > 3
        statuses = set()
        for asked, response in all_that_a_seat_gets(client, as_player(table, "Cy"), campaign.newest):
            statuses.add(response.status_code)
            assert not MARKED.findall(response.text), (
                asked,
                re.search(r"(?i).{0,150}(zz|\b77|613).{0,60}", response.text),
            )
        assert {200, 403} <= statuses <= {200, 400, 403}
