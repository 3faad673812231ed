"""Made-up creatures, laid out in many ways and read back."""

import random
import textwrap

import pytest
from msgspec.structs import replace

import ledger as w
from ledger.commands.characters.arrivals import sheet_of
from ledger.formats.detection import read_records
from projections.stored.sheet import SIZES, Reduction, Regeneration, Sheet

ENERGIES = ["acid", "cold", "electricity", "fire", "sonic"]
BYPASSES = {
    "-": (),
    "—": (),
    "cold iron": (("cold iron",),),
    "good or silver": (("good",), ("silver",)),
    "magic and slashing": (("magic", "slashing"),),
    "cold iron, epic, and good": (("cold iron", "epic", "good"),),
    "good and epic or lawful and epic": (("good", "epic"), ("lawful", "epic")),
    "+2": (("magic",),),
}
STOPPERS = {
    "acid or fire": Regeneration(4, ("acid", "fire")),
    "good weapons and spells, silver weapons": Regeneration(4, ("good", "silver")),
    "epic and good": Regeneration(4, (), (("epic", "good"),)),
}
NAMES = ["Mirelurk", "Elder Bog Hound", "2nd-Rank Pikeman", "Zoë d'Arc", "Marsh Hag (Beast Form)", "Keeper of the Ford"]
UNPLAYED = ["polymorph", "mind-affecting effects", "fire absorption", "cold (60 points)"]


class Made:
    def __init__(self, chance):
        self.chance, self.name = chance, chance.choice(NAMES)
        self.level, self.hp = chance.randint(1, 20), chance.randint(1, 1500)
        kinds = chance.sample(ENERGIES, 5)
        self.immune, self.vulnerable = kinds[: chance.randint(0, 2)], kinds[2 : 2 + chance.randint(0, 1)]
        self.resist = [(kind, chance.choice([5, 10])) for kind in kinds[3 : 3 + chance.randint(0, 2)]]
        self.dr = [(5 * at + 5, each) for at, each in enumerate(chance.sample(list(BYPASSES), chance.randint(0, 2)))]
        self.traits = chance.sample(["evasion", "ferocity"], chance.randint(0, 1))
        self.stopper, self.fast_healing = chance.choice([None, *STOPPERS]), chance.choice([None, 3])
        self.unplayed = chance.choice(UNPLAYED)
        scores = {field: chance.randint(1, 40) for field in ("strength", "dex", "con", "intelligence", "wis", "cha")}
        bonuses = {field: chance.randint(-3, 15) for field in ("fort", "ref", "will", "init")}
        self.sheet = Sheet(
            **scores,
            **bonuses,
            size=chance.choice(SIZES),
            dr=tuple(Reduction(amount, BYPASSES[words]) for amount, words in self.dr) or None,
            resist=tuple(self.resist) or None,
            immune=tuple(self.immune) or None,
            vulnerable=tuple(self.vulnerable) or None,
            traits=tuple(self.traits) or None,
            fast_healing=self.fast_healing,
            regeneration=STOPPERS.get(self.stopper),
        )

    def common(self):
        s = self.sheet
        saves = f"Fort {s.fort:+}, Ref {s.ref:+}, Will {s.will:+}"
        scores = f"Str {s.strength}, Dex {s.dex}, Con {s.con}, Int {s.intelligence}, Wis {s.wis}, Cha {s.cha}"
        healing = [f"fast healing {self.fast_healing}"] if self.fast_healing else []
        return saves, scores, healing + ([f"regeneration 4 ({self.stopper})"] if self.stopper else [])

    def as_pathfinder(self):
        chance, (saves, scores, healing) = self.chance, self.common()
        lists = {
            "Defensive Abilities": self.traits,
            "DR": [f"{amount}/{words}" for amount, words in self.dr],
            "Immune": [*self.immune, self.unplayed],
            "Resist": [f"{kind} {amount}" for kind, amount in self.resist],
            "SR": ["14"],
            "Weaknesses": [f"vulnerable to {kind}" for kind in self.vulnerable],
        }
        clauses = [f"{label} {', '.join(each)}" for label, each in lists.items() if each]
        chance.shuffle(clauses)
        rule = chance.choice([[], ["-" * 20]])
        top = chance.choice([[f"{self.name} CR 4", "XP 1,200"], [self.name, "Female human ranger 5"], [self.name]])
        return [
            *top,
            f"N {self.sheet.size.title()} aberration",
            f"Init {self.sheet.init:+}; Senses scent",
            *(*rule, "Defense", *rule),
            "; ".join([f"hp {self.hp:,} ({self.level}d8+11)", *healing]),
            saves + chance.choice(["", "; +4 vs. fire"]),
            *chance.choice([clauses, ["; ".join(clauses)]]),
            *(*rule, "Offense", *rule),
            "Melee bite +4 (1d6 plus 2 cold)",
            scores,
            "Languages Common",
        ]

    def as_third_edition(self):
        chance, (saves, scores, healing) = self.chance, self.common()
        backwards = chance.random() < 0.5
        qualities = [
            *(f"{chance.choice(['damage reduction', 'DR'])} {amount}/{words}" for amount, words in self.dr),
            *(f"{kind} immunity" if backwards else f"immunity to {kind}" for kind in self.immune),
            *(f"{kind} resistance {n}" if backwards else f"resistance to {kind} {n}" for kind, n in self.resist),
            *(f"{kind} vulnerability" if backwards else f"vulnerability to {kind}" for kind in self.vulnerable),
        ]
        for other in (*self.traits, *healing, f"immunity to {self.unplayed}", "darkvision 60 ft.", "cold subtype"):
            qualities.insert(chance.randint(0, len(qualities)), other)
        fields = {
            "Hit Dice": f"{self.level}d8+11 ({self.hp} hp)",
            "Initiative": f"{self.sheet.init:+}",
            "Special Qualities": ", ".join(qualities),
            "Saves": saves,
            "Abilities": scores,
        }
        colon, size = chance.choice([": ", ":\t", " :\t"]), chance.choice(["", "-Size"])
        return [
            self.name,
            f"{self.sheet.size.title()}{size} Aberration",
            *(colon.join(each) for each in fields.items()),
        ]


@pytest.mark.parametrize("layout", [Made.as_pathfinder, Made.as_third_edition])
@pytest.mark.parametrize("seed", range(4))
def test_creatures_read_back_as_they_were_made_however_they_are_laid_out(layout, seed):
    chance = random.Random(seed)
    made, blocks = [Made(chance) for _ in range(100)], []
    for each in made:
        width = chance.choice([400, 400, 34, 45, 60, 72])
        lines = [textwrap.fill(line, width, break_on_hyphens=False, expand_tabs=False) for line in layout(each)]
        blocks.append("\n".join(lines) + chance.choice(["\n", "\n\n"]))
    creatures = [record.creature() for record in read_records("".join(blocks))]
    assert len(creatures) == len(made)
    for each, creature, block in zip(made, creatures, blocks, strict=True):
        found = (
            *(creature.fields[field] for field in ("name", "level", "vp")),
            replace(sheet_of(creature), hit_dice=None),
        )
        assert found == (each.name, each.level, each.hp, each.sheet), block
        assert each.unplayed in " ".join(creature.left_out), block


@pytest.mark.parametrize(
    ("line", "read", "listed"),
    [
        ("DR 5/silver\nevasion", ["DR 5/silver", "traits evasion"], []),
        ("DR 5/magic, cold resistance 5", ["DR 5/magic", "resist cold 5"], []),
        ("DR 10/good, fire", ["DR 10/good"], ["fire"]),
        ("DR 5/silver and holy water", [], ["DR 5/silver and holy water (it cannot be read)"]),
        ("DR 5/jade", ["DR 5/jade"], ["what jade is (only blows of that very type bypass its DR)"]),
        ("DR 10/adamantine (90 points)", ["DR 10/adamantine"], ["the limit on DR (90 points)"]),
        ("Immune fire\ncold", ["immune fire, cold"], []),
        ("Immune cold\niron", [], ["immunity to cold iron"]),
        ("Immune fire; cold", ["immune fire"], ["cold"]),
        ("Resist acid, cold, and fire 10", ["resist acid 10, cold 10, fire 10"], []),
        ("Resist fire 10 (in lava)", ["resist fire 10"], ["the limit on resistance (in lava)"]),
        (
            "Weaknesses cold, vulnerable to fire and sunlight",
            ["vulnerable fire"],
            ["cold", "vulnerability to sunlight"],
        ),
        ("Defensive Abilities critical hits, resist level drain", [], ["critical hits", "resist level drain"]),
        ("Resist Elven Immunities, cold 5", ["resist cold 5"], ["resistance to Elven Immunities"]),
        ("Resist cold 10 or fire 10", [], ["resistance to cold 10 or fire 10"]),
        ("DR 5/magic\nMiss Chance 20%", ["DR 5/magic"], ["Miss Chance 20%"]),
        ("Fast Healing (2); Immunities, scent", ["fast healing 2"], ["Immunities", "scent"]),
        ("planar fast healing 2", ["fast healing 2"], ["the limit on fast healing (planar)"]),
    ],
)
def test_every_word_of_a_defence_is_read_or_listed(line, read, listed):
    text = f"Thing CR 1\nN Medium fey\nhp 9 (2d8)\n{line}\nStr 9, Dex 9, Con 9"
    [beast] = w.Bestiary().add({"text": text}).added
    assert (beast.sheet[4:], beast.left_out) == (read, listed)


@pytest.mark.parametrize(
    ("top", "name"),
    [
        ("Snapper\nMale Human Fighter 4 Rogue (Scout,\nThug) 3", "Snapper"),
        ("Snapper\nWolf (Book of Beasts 278)", "Snapper"),
        ("Lord Vexmaw of the\nSunken Choir CR 5", "Lord Vexmaw of the Sunken Choir"),
        ("Vexmaw\n\nA hulking brute dripping with slime\n\nCR 5", "Vexmaw"),
        ("Name: Vexmaw – CR 5", "Vexmaw"),
    ],
)
def test_the_name_is_found_among_what_stands_round_it(top, name):
    [record] = read_records(f"{top}\nN Medium fey\nhp 9 (2d8)\nStr 9, Dex 9, Con 9")
    assert record.creature().fields["name"] == name


def test_a_defence_that_is_out_of_place_is_read_or_listed():
    text = "Imp CR 1\nN Tiny fey\nAC 18; DR 5/silver\nhp 4/9 (2d8)\nStr 9, Dex 9, Con 9\nImmune fire\nDR 5/silver"
    [beast] = w.Bestiary().add({"text": text}).added
    assert (beast.hp, beast.sheet[4:]) == (9, ["AC 18", "DR 5/silver"])
    assert beast.left_out[:2] == [
        "the remark on its hit points (currently 4)",
        "Immune fire (it is not among the defences)",
    ]


def test_hit_points_that_tactics_quote_start_no_block():
    text = "Thing CR 1\nhp 30 (4d8)\nTACTICS\nWhen not raging,\nhp 22 (4d8)\nSTATISTICS\nStr 9, Dex 9, Con 9"
    assert [record.creature().fields["vp"] for record in read_records(text)] == [30]
