"""The kinds of damage that natural attacks and weapons deal, from the Core Rulebook and the Bestiary."""

import re

_KINDS = {"B": "bludgeoning", "P": "piercing", "S": "slashing"}
# A weapon that deals one kind or another, as its wielder likes, has both.
_NATURAL = {
    "BPS": "bite",
    "BS": "claw, foreclaw",
    "S": "talon",
    "P": "gore, horn, sting, tusk",
    "B": "slam, hoof, hooves, tentacle, wing, pincer, tail slap, tail",
    "": "swarm, touch",
}
_WEAPONS = {
    "B": "club, greatclub, mace, quarterstaff, staff, sling, sling staff, hammer, warhammer, sap, flail, nunchaku, "
    "sai, bolas, gauntlet, unarmed, shield, shield bash, rock, boulder, earth breaker",
    "P": "spear, shortspear, longspear, crossbow, dart, javelin, blowgun, pick, short sword, shortsword, rapier, "
    "trident, lance, ranseur, bow, longbow, shortbow, siangham, spiked chain, shuriken, starknife, punching dagger, "
    "spiked gauntlet, armor spikes, spiked armor, spiked shield",
    "S": "sickle, axe, handaxe, battleaxe, greataxe, waraxe, kukri, longsword, scimitar, falchion, glaive, greatsword, "
    "guisarme, kama, bastard sword, two-bladed sword, curve blade, whip, katana",
    "BP": "morningstar, hooked hammer",
    "PS": "dagger, halberd, scythe, urgrosh",
}
# Words in a weapon's name that get past DR.
_MAKES = {
    **{word: word for word in ("cold iron", "silver", "mithral", "adamantine")},
    "silvered": "silver",
    "ghost touch": "ghost-touch",
    "holy": "good",
    "unholy": "evil",
    "axiomatic": "lawful",
    "anarchic": "chaotic",
}
_NOT_PLAYED = "holy unholy axiomatic anarchic bane burst vorpal disruption disrupting thundering vicious brilliant"


# What these bring is played if it is printed. If it is not, the creature may be an exception, so the GM is asked.
_POWERS_PRINTED_AS = {
    "flaming": "fire",
    "frost": "cold",
    "shock": "electric",
    "shocking": "electric",
    "corrosive": "acid",
    "wounding": "bleed",
    "merciful": "nonlethal",
}
_WEAPONS_PRINTED_AS = {
    "nonlethal": "sap, whip",
    "touch": "bomb, pistol, musket, pepperbox, blunderbuss, revolver, rifle, shotgun, ray, net, web, lasso, "
    "splash weapon, acid splash, flask, alchemist's fire, holy water, tanglefoot bag",
}


def _by_name(table: dict[str, str]) -> dict[str, str]:
    return {name: letters for letters, names in table.items() for name in names.split(", ")}


def _any_of(names: list[str], ending: str = "") -> re.Pattern[str]:
    return re.compile(rf"\b({'|'.join(sorted(names, key=len, reverse=True))}){ending}\b")


_NATURAL_BY_NAME = _by_name(_NATURAL)
_BY_NAME = _NATURAL_BY_NAME | _by_name(_WEAPONS)
_NAME, _MAKE = _any_of(list(_BY_NAME), "(?:e?s)?"), _any_of(list(_MAKES))
_POWER, _PRINTED_POWER = _any_of(_NOT_PLAYED.split()), _any_of(list(_POWERS_PRINTED_AS))
_SHOOTS = re.compile(r"(?i)bow\b|\b(?:sling|javelin|dart|shuriken|blowgun|pistol|musket|ranged|thrown)s?\b")
_MARK_BY_NAME = _by_name(_WEAPONS_PRINTED_AS)
_MARKED = _any_of(list(_MARK_BY_NAME), "s?")


def by_letters(letters: str) -> tuple[str, ...]:
    """From such as B/P, as character files have it."""
    return tuple(kind for letter, kind in _KINDS.items() if letter in re.sub("(?i)and|or", "", letters).upper())


def _known_as(title: str) -> str:
    """The last word is the thing itself, as in "claw dagger", unless a phrase follows, as in "staff of claws"."""
    # A flurry is of whatever weapon is named with it.
    weapon = re.sub(r"\bflurry(?: of blows)?(?: with)?", "", title).strip() or "unarmed"
    found = _NAME.findall(re.split(r" (?:with|of) ", weapon)[0])
    return str(found[-1]) if found else ""


def kinds_of(title: str) -> tuple[str, ...] | None:
    """None if it is not known."""
    name = _known_as(title)
    if name.startswith("shield") and "spike" in title:
        name = "spiked shield"
    return by_letters(_BY_NAME[name]) if name else None


def is_natural(title: str) -> bool:
    return _known_as(title) in _NATURAL_BY_NAME


def is_made(title: str) -> bool:
    """A weapon that is known, and no part of a body."""
    return _known_as(title) not in ("", "unarmed", *_NATURAL_BY_NAME)


def shoots(name: str) -> bool:
    """For where nothing else says whether an attack is ranged."""
    return _SHOOTS.search(name) is not None


def makes_of(title: str) -> list[str]:
    return [_MAKES[word] for word in _MAKE.findall(title)]


def not_played(title: str, printed: str, *, is_magical: bool) -> list[str]:
    """What its name promises, and the whole attack as it is `printed` does not give."""
    powers = _POWER.findall(title)
    if is_magical:
        powers += [word for word in _PRINTED_POWER.findall(title) if _POWERS_PRINTED_AS[word] not in printed]
    unmarked = [name for name in _MARKED.findall(title) if _MARK_BY_NAME[name] not in printed]
    return [
        *(f"what {word} adds" for word in powers),
        *(f"that a {name} usually makes a {_MARK_BY_NAME[name]} attack" for name in unmarked),
    ]
