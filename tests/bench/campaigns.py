"""Builds what the benchmark measures: long campaigns, and a journal of the same length for hledger."""

import random
from contextlib import suppress
from datetime import date, timedelta
from itertools import count

import ledger as w

HEROES = ["Ana", "Bo", "Cy", "Di", "Ed", "Fay"]


def _episode(chance):
    """A fight against two new monsters, with five actions and three effects, and the healing and rest after it."""
    yield w.Add("Orc", 3, con=12, hit_die=8, ac=13, role="mook", count=2)
    yield w.StartCombat()
    for turn in range(15):
        target = chance.choice(HEROES) if turn % 3 == 0 else "Orc*" if turn % 7 == 0 else "npcs"
        if target in HEROES:
            yield w.Crit(target, "1d6+1") if chance.random() < 0.1 else w.Hit(target, "2d6+3", types=["slashing"])
        elif turn % 3 == 2:
            yield w.Do(chance.choice(HEROES), "darts", "npcs")
        else:
            yield w.Hit(target, "1", by=chance.choice(HEROES)) if turn < 13 else w.Hit(target, "6d6+4", types=["fire"])
        yield w.Next()
        if turn == 1:
            yield w.Effect(chance.choice(HEROES), "stoneskin", rounds=3)
            yield w.Effect(chance.choice(HEROES), "rage")
            yield w.Effect("npcs", "bleed:1")
    yield w.Heal(chance.choice(HEROES), "cure-moderate")
    yield w.EndCombat()
    yield w.Retire("npcs")
    # So that under the deadlier rule sets too, the heroes are alive for the next fight.
    yield from (w.Revive(name) for name in HEROES)
    yield w.Heal("party", "heal", caster_level=15)
    yield w.Hit(chance.choice(HEROES), "1d4")
    yield w.SecondWind()
    yield w.Sleep()
    yield w.Wait("2h")
    yield w.Note("The road goes on")


def build(path, entries, rules="bloodied"):
    """The last entry is a blow on Ana."""
    chance = random.Random(1)
    with w.Campaign.create(path, rules, author="bench") as campaign, campaign.transaction():
        for name in HEROES:
            newest = campaign.record(w.Add(name, 8, con=16, hit_die=10, ac=18)).entry
        newest = campaign.record(w.Action("party", "darts", attack="+8/+3", damage="1d3:piercing", ranged=True)).entry
        for episode in count(1):
            if newest >= entries - 60:
                break
            began = newest
            for command in _episode(chance):
                with suppress(w.Refusal):
                    newest = campaign.record(command).entry
            if episode % 5 == 0:
                # The episode's first blow, on a hero, was misheard. Then a new session begins.
                campaign.record(w.Amend(began + 3, amount="2d6"))
                newest = campaign.record(w.BeginSession()).entry
        while newest < entries:
            newest = campaign.record(w.Hit("Ana", 0)).entry


def stat_blocks(how_many):
    """Made up, and as long as printed ones. One in a hundred is a troll."""
    feats = "Alertness, Cleave, Dodge, Improved Initiative, Iron Will, Power Attack, Toughness, Weapon Focus (bite)"
    return "".join(
        f"{'Beast' if number % 100 else 'Troll'} of the {number}th Vale CR 5\nCE Large humanoid (giant)\nInit +2\n"
        "hp 63 (6d8+36); regeneration 5 (acid or fire)\nFort +11, Ref +4, Will +3\n"
        "Defensive Abilities rock catching, channel resistance +2; DR 5/silver; Immune cold, sleep; SR 16\n"
        f"Str 21, Dex 14, Con 23, Int 6, Wis 9, Cha 6\nFeats {feats}\n\n"
        for number in range(how_many)
    )


def journal(path, transactions):
    chance = random.Random(1)
    with open(path, "w") as file:
        for number in range(transactions):
            day = date(2000, 1, 1) + timedelta(number // 28)
            file.write(
                f"{day} blow {number}\n    party:{chance.choice(HEROES)}  {chance.randint(1, 20)}\n    monsters\n\n"
            )
