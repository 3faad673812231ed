"""A secret and a thing that does not exist get the same answer."""

from pathlib import Path

import pytest
from msgspec import json

import ledger as w

ANA = w.Player("Ana")


@pytest.fixture
def campaign(ana):
    ana.play("add Spy --level 3 --con 10 --vp 9 --npc\nhide spy\nhit ana 1")
    with w.Campaign.open(ana.location) as campaign:
        yield campaign


def text(answer):
    return json.encode(answer).decode()


def answer_to(call):
    try:
        return text(call())
    except w.Refusal as refusal:
        return f"{refusal.code}: {refusal.message}"


def test_the_players_recap_has_their_own_words_and_a_ruling_only_if_it_is_marked(campaign):
    for ruling, is_marked in (("the ring is cursed", False), ("it stands", True)):
        dispute = campaign.record(w.Dispute(5, "I had cover"), asker=ANA).entry
        campaign.record(w.Resolve(dispute, ruling, players=is_marked))
    campaign.record(w.Dispute(5, "was it the ring?"))
    assert campaign.recap(asker=ANA).rulings == [
        'On #5: "I had cover" The GM has ruled.',
        'On #5: "I had cover" Ruled: it stands',
    ]
    assert text(campaign.recap().rulings).count("ring") == 2


def test_the_reason_for_a_death_or_an_override_is_the_gms(campaign, ana):
    campaign.record(w.Heal("Ana", "potion", 99, override="Spy allows it"))
    death = campaign.record(w.Kill("Ana", "poisoned by Spy")).entry
    told = campaign.log(asker=ANA)
    assert (told[-1].headline, told[-2].verb) == ("Ana dies", "heal")
    ana("replay --from 1 --html fight.html")
    assert "Spy" not in text([told, campaign.why(death, asker=ANA), campaign.why_value("Ana", "dead", asker=ANA)])
    assert "poisoned" not in Path("fight.html").read_text()


@pytest.mark.parametrize("correction", [w.Amend(6, w.Condition("Ana", "charmed", secret=True)), w.Void(6), w.Undo(2)])
def test_what_was_first_recorded_in_the_open_is_not_shown_once_it_is_corrected(campaign, correction):
    campaign.record(w.Condition("Ana", "charmed"))
    campaign.record(w.Hit("Ana", 2))
    campaign.record(correction)
    assert "charmed" not in "".join(answer_to(lambda n=n: campaign.why(n, asker=ANA)) for n in range(1, 10))
    assert "charmed" not in text(campaign.log(everything=True, asker=ANA))


def test_a_player_still_sees_what_a_corrected_blow_first_took(campaign):
    campaign.record(w.Amend(5, amount=4))
    why = campaign.why(5, asker=ANA)
    assert (why.first.changes[0].summary, why.now.changes[0].summary) == (["VP 20 -> 19"], ["VP 20 -> 16"])


@pytest.mark.parametrize(
    "ask",
    [
        lambda c, word: c.why_value("Ana", word, asker=ANA),
        lambda c, word: c.record(w.Check("Ana", roll=5, against=word), dry_run=True, asker=ANA),
    ],
)
def test_guessing_a_secrets_name_tells_nothing(campaign, ask):
    campaign.record(w.Effect("Ana", "cursed", save="will:20", damage="1d6", traits="evasion", secret=True))
    assert answer_to(lambda: ask(campaign, "cursed")).replace("cursed", "blessed") == answer_to(
        lambda: ask(campaign, "blessed")
    )
    assert campaign.character("Ana", asker=ANA).traits == []
    assert campaign.record(w.Check("Ana", roll=20, against="save"), asker=ANA).headline == "Ana rolls a save"


@pytest.mark.parametrize(
    "ask", [lambda c, n: c.why(n, asker=ANA), lambda c, n: c.record(w.Dispute(n, "no"), dry_run=True, asker=ANA)]
)
def test_a_secret_entry_is_as_anothers_and_as_none(campaign, ask):
    secret = campaign.record(w.Condition("Ana", "cursed", secret=True)).entry
    assert len({answer_to(lambda n=n: ask(campaign, n)) for n in (secret, 3, 99)}) == 1
    assert campaign.record(w.Dispute("Ana", "no"), asker=ANA).headline == "Disputed #5: no"
    assert [each.entry for each in campaign.log(last=1, asker=ANA)] == [5]


def test_a_secret_bar_on_rest_is_not_in_a_players_forecast(campaign):
    before = campaign.forecast(asker=ANA)
    campaign.record(w.Effect("Ana", "cursed", no_rest=True, secret=True))
    assert campaign.forecast(asker=ANA) == before != campaign.forecast()


def test_a_number_does_not_count_the_hidden(campaign):
    def seen():
        status = campaign.status(asker=ANA)
        assert [each.name for each in status.combat.order][1:] == [each.name for each in status.others]
        return [each.name for each in status.others]

    campaign.record(w.Spawn("Spy", as_name="Cutpurse", count=3))
    campaign.record(w.StartCombat({"Ana": 20, "Cutpurse*": 5}, hidden="Cutpurse*"))
    assert "see Cutpurse 3 as Cutpurse." in campaign.record(w.Reveal("Cutpurse 3")).remarks[0]
    campaign.record(w.Hit("Ana", 2, by="Cutpurse 3"))
    assert (seen(), campaign.log(asker=ANA)[-1].headline) == (["Cutpurse"], "Cutpurse hits Ana for 2")
    assert "Cutpurse 3" not in campaign.recap(asker=ANA).text
    campaign.record(w.Reveal("Cutpurse 1"))
    assert seen() == ["Cutpurse 1", "Cutpurse 2"]
    campaign.record(w.Reveal("Cutpurse 2"))
    assert seen() == ["Cutpurse 1", "Cutpurse 2", "Cutpurse 3"]


def test_a_secret_defence_is_not_named_as_it_meets_a_blow(campaign):
    campaign.record(w.Effect("Ana", "gift", regeneration="2/fire", traits="evasion", immune="cold", secret=True))
    campaign.record(w.StartCombat())
    for kind in ("fire", "cold"):
        campaign.record(w.Hit("Ana", 8, types=kind, area=True))
    told = text([campaign.log(asker=ANA), campaign.status(asker=ANA)])
    assert [word for word in ("regenerat", "evasion", "immune") if word in told] == []
