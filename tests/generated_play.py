"""Random play, for the property tests."""

import tempfile
from contextlib import contextmanager
from pathlib import Path

from hypothesis import strategies as st
from msgspec.structs import replace

import ledger as w
from tests.harness import RULE_SETS

NAMES = ["Ana", "Bo", "Troll"]
rule_sets = st.sampled_from(RULE_SETS)
names = st.sampled_from(NAMES)
hours = st.integers(1, 30).map(lambda count: count * 3600)
damage = st.integers(0, 16)

# One named target and no dice, so that typing one again means the same.
plain = st.one_of(
    st.builds(w.Hit, names, damage, nonlethal=st.booleans(), types=st.sampled_from([(), ("fire",)])),
    st.builds(w.Hit, names, damage),
    st.builds(w.Crit, names, damage),
    st.builds(w.Heal, names, st.just("heal"), caster_level=st.integers(1, 2)),
    st.builds(w.Act, names),
    st.builds(w.Check, names, roll=st.integers(1, 20)),
    st.builds(w.FirstAid, names),
    st.builds(w.Temp, names, st.integers(1, 6), duration=hours),
    st.builds(w.Set, names, con=st.integers(6, 18)),
    st.builds(w.ConDamage, names, st.integers(1, 4)),
    st.builds(w.Revive, names),
    st.builds(w.Wait, hours),
    st.builds(w.Rest, names, hours, care=st.booleans()),
    st.builds(w.SecondWind, names),
)
# No seed matters to these, since they have neither dice nor a save that the program might roll.
lasting = st.one_of(
    st.builds(w.Effect, names, st.just("burn"), damage=st.sampled_from(["2", "3:fire", "1:con", "2:str"]),
              every=st.sampled_from([6, 3 * 3600, 86_400]), times=st.integers(1, 6)),
    st.builds(w.Effect, names, st.sampled_from(["rage", "bears-endurance", "stoneskin", "bleed:1", "summoned"])),
    st.builds(w.Effect, names, st.just("shield-other"), by=names, caster_level=st.just(3)),
    st.builds(w.Effect, names, st.just("fast"), no_rest=st.just(True), duration=hours),
    st.builds(w.Effect, names, st.sampled_from(["rage", "burn", "bleed"]), remove=st.just(True)),
    st.builds(w.AbilityDamage, names, st.sampled_from(["con", "str", "wis"]), st.integers(1, 5)),
    st.builds(w.Drain, names, st.just(1), dc=st.just(12)),
    st.builds(w.Uses, names, st.just("rage"), st.integers(0, 2)),
    st.builds(w.Use, names, st.just("rage")),
)  # fmt: skip
types = st.sampled_from(["fire", "+3", "positive", "negative", "bleed", "slashing", "ghost-touch"])
creatures = st.one_of(
    st.builds(w.Hit, names, damage, more=st.lists(damage, min_size=1, max_size=2), types=types),
    st.builds(w.Hit, names, damage, types=types, area=st.booleans()),
    st.builds(w.Hit, names, st.just("3d6"), types=st.just("negative"), to=st.just("wp")),
    st.builds(w.Heal, names, st.just("cure-moderate"), to=st.just("wp")),
    st.builds(w.Heal, names, st.just("cure-moderate"), faces=st.just([3, 4])),
    st.builds(w.Coup, names, damage),
    st.builds(w.Set, names, traits=st.sampled_from(["swarm", "incorporeal", "improved-evasion", "ferocity", "none"])),
    st.builds(w.Set, names, hardness=st.integers(0, 3)),
)
immunities = st.sampled_from(["bludgeoning,piercing,slashing", "fire", "poison", "fear,fatigue", "stun", "none"])
# What decides how a later entry is judged. A spell keeps its caster level in a refold, so these give it.
sheets = st.one_of(
    st.builds(w.Set, names, immune=immunities),
    st.builds(w.Set, names, resist=st.just("fire:3"), dr=st.sampled_from(["4/silver", "none"]), init=st.integers(0, 3)),
    st.builds(w.Set, names, fort=st.integers(0, 5), regeneration=st.sampled_from(["2/fire", "none"])),
    st.builds(w.Effect, names, st.just("ward"), immune=immunities, traits=st.sampled_from(["swarm", "evasion"])),
    st.builds(w.Effect, names, st.just("mend"), regeneration=st.just("2/fire"), duration=hours),
    st.builds(
        w.Effect, names, st.sampled_from(["delay-poison", "stoneskin", "bears-endurance"]), caster_level=st.just(2)
    ),
    st.builds(
        w.Effect, names, st.just("venom"), kind=st.just("poison"), damage=st.just("1"), every=hours, times=st.just(4)
    ),
    st.builds(w.Condition, names, st.sampled_from(["shaken", "exhausted", "fatigued", "asleep"])),
    st.builds(w.Heal, names, st.just("cure-light"), faces=st.just([4])),
    st.builds(w.Heal, names, st.just("breath-of-life"), faces=st.just([1] * 5)),
    st.builds(w.Drain, names, st.just(1), permanent=st.booleans()),
    st.builds(w.Kill, names),
    st.builds(w.Revive, names, st.sampled_from(["raise-dead", "resurrection"])),
)
afflictions = st.sampled_from(["wyvern-poison", "filth-fever", "arsenic", "burning", "false-life", "bleed:1d2"])
sealed = st.builds(w.Effect, names, afflictions) | st.builds(w.Hit, names, damage, inflicts=afflictions)
fighting = st.one_of(
    lasting,
    sealed,
    creatures,
    sheets,
    st.builds(w.MoveInCombat, names, before=names),
    st.just(w.Next()),
    st.just(w.Next()),
    st.builds(w.Hit, st.sampled_from([*NAMES, "all"]), st.sampled_from(["2d6", "1d8+4"])),
    st.builds(w.Condition, names, st.just("dazed"), rounds=st.integers(1, 2)),
    st.builds(w.Condition, names, st.just("shaken"), until_end=names),
    st.builds(w.Temp, names, st.integers(1, 6), duration=st.just(6)),
    st.builds(w.MoveInCombat, names, st.integers(1, 20)),
    st.builds(w.LeaveCombat, names),
    st.builds(w.JoinCombat, st.dictionaries(names, st.none(), min_size=1, max_size=1)),
    st.builds(w.StartCombat, surprised=st.none() | names),
    st.just(w.EndCombat()),
)
entries = st.integers(2, 30)
correcting = st.one_of(
    st.builds(w.Undo, st.integers(1, 3)),
    st.builds(w.Redo, st.integers(1, 2)),
    st.builds(w.Void, entries),
    st.builds(w.Amend, entries, plain),
    st.builds(w.Insert, entries, plain),
)


def cast(campaign):
    """None is in the party, so that nobody's dying holds the clock."""
    campaign.record(w.Add("Ana", 3, con=14, vp=12, role="npc"))
    campaign.record(w.Add("Bo", 2, con=11, vp=6, dr=["2/-"], role="mook"))
    campaign.record(w.Add("Troll", 4, con=16, vp=10, regeneration="3/fire", role="npc"))


@contextmanager
def new_campaign(rules, **more):
    with (
        tempfile.TemporaryDirectory() as folder,
        w.Campaign.create(Path(folder, "c.db"), rules, **more) as campaign,
        campaign.transaction(),
    ):
        cast(campaign)
        yield campaign


def attempt(campaign, command):
    try:
        return campaign.record(command)
    except w.Refusal:
        return None


def seen(campaign):
    """All that `status` shows, but the numbers of entries."""
    status = campaign.status()
    characters = [replace(c, effects=[replace(each, entry=0) for each in c.effects]) for c in status.characters]
    return status.clock, status.combat, status.options, characters
