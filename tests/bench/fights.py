"""A simulation of four against four, with two attacks each."""

import ledger as w
from tests.bench.timing import against, against_the_floor, wounds


def build(path):
    with w.Campaign.create(path, author="bench") as campaign, campaign.transaction():
        for name, role in (("Hero", "party"), ("Foe", "npc")):
            campaign.record(w.Add(name, 6, con=14, vp=35, ac=18, init=2, role=role, count=4))
        campaign.record(w.Action("all", "sword", attack="+11/+6", damage="1d8+6:slashing", crit="19-20"))


def simulation(rounds):
    build("fights.db")
    line = "simulate --against npcs --seed 1"
    against_the_floor({"1,000 simulated fights": wounds("fights.db", line)}, rounds)
    more = {"10,000 simulated fights": wounds("fights.db", f"{line} --runs 10000")}
    against("1,000", wounds("fights.db", line), more, 1)
