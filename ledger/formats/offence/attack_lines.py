"""The grammar of an attack line. Every format, and any editor, reads its attacks through this.

    line    = group, { "or", group }                  A group of several is also a routine.
    group   = attack, { ("," | "and"), attack }
    attack  = [ count ] [ enhancement ] name bonuses [ "melee" | "ranged" ] [ "touch" ] [ "(" body ")" ]
    body    = damage [ critical ] { ("plus" | "and" | ","), rider }

A line is at most 10,000 characters, and no pattern here looks back over more than one attack."""

import re

from msgspec import Struct

from ledger.formats.offence import amounts, weapons
from projections.stored.actions import MOST_ATTACKS, Action
from projections.stored.sheet import ABILITIES, ENERGY
from projections.stored.terms import Harm

BONUSES = r"[+-] ?\d{1,3}(?: ?/ ?[+-]? ?\d{1,3}){0,20}"
_HOW = r"(?: ?\b(?:melee|ranged|touch|incorporeal|each)\b){0,4}"
_BODY = r" ?\((?P<body>_*)\)"
# It is matched where brackets have been masked. The end of "1d6-1" or "18-20" is no bonus.
_AFTER_THE_NAME = re.compile(
    rf"(?<!\d)(?P<bonuses>{BONUSES})(?P<how>{_HOW})(?:{_BODY}|(?= ?(?:$|[,;]|or\b|and\b)))"
    r"|(?:(?<=swarm)|(?<=troop)) ?\((?P<sure>_*)\)",
    re.IGNORECASE,
)
_BETWEEN = re.compile(r"(?i)[,;]|\bor\b|\band\b")
_A_BONUS = re.compile(r"\+\d\d|[a-z] \+\d ?[/,;]|\+\d[^/]?/$")  # and no enhancement, as in "+1/+1 double axe"
_FOOTNOTE_MARK = re.compile(r"[*†‡]")
_SORT_COMES_LAST = re.compile(r"\b([A-Z][a-z]{1,20}), (Composite|Light|Heavy|Hand|Short|Bastard|Spiked)\b(?= [(+-])")
_IN_WORDS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8}
_NAME = re.compile(rf"(?:(?:up to )?(?P<count>\d{{1,2}}|{'|'.join(_IN_WORDS)}) (?!handed|bladed))?(?P<name>.*)")
_CRITICAL = re.compile(r"(?i)[/,] ?(?:(?P<threat>\d\d) ?- ?20|20(?= ?/))|[/,]? ?(?<![a-z])[x×] ?(?P<multiplier>[2-9])")


class Attack(Struct):
    """One attack as it is printed. Its riders are words, whose numbers are printed elsewhere."""

    action: Action
    riders: list[str]
    kind_is_unknown: bool


class Line(Struct):
    groups: list[list[Attack]]
    unread: list[str]


def read(printed: str, *, ranged: bool = False) -> Line:
    text, line, at = _as_books_print_it(printed), Line([[]], []), 0
    outline = amounts.masked(text)
    for found in _AFTER_THE_NAME.finditer(outline):
        cuts = list(_BETWEEN.finditer(outline, at, found.start()))
        start = cuts[-1].end() if cuts else at
        is_another_choice = any(cut[0].lower() == "or" for cut in cuts)
        if at and not cuts and (run_in := re.match(r" or(?!c\b)", text[at:])):
            is_another_choice, start = True, at + run_in.end()
        elif remark := _BETWEEN.sub(" ", text[at:start]).strip():
            _keep_remark(line, " ".join(remark.split()))
        if is_another_choice and line.groups[-1]:
            line.groups.append([])
        body = text[slice(*found.span("sure" if found["bonuses"] is None else "body"))]
        how = f"{found['how'] or ''} {'ranged' if ranged else ''}".lower()
        if one := attack(text[start : found.start()], found["bonuses"] or "", body, how):
            line.groups[-1].append(one)
        else:
            line.unread.append(text[start : found.end()].strip())
        at = found.end()
    if rest := re.sub(r"(?i)^(?:[,; ]|or\b|and\b)*", "", text[at:]).strip(" ,;-"):
        _keep_remark(line, rest)
    return Line([group for group in line.groups if group], line.unread)


def _as_books_print_it(printed: str) -> str:
    text = " ".join(_FOOTNOTE_MARK.sub("", printed).split()).rstrip(".")
    # Hero Lab once listed all that is carried with "and . .", and under names such as "Crossbow, Light".
    return _SORT_COMES_LAST.sub(r"\2 \1", text.replace(" and . . ", " or "))


def _keep_remark(line: Line, words: str) -> None:
    """Words after an attack, such as "vs. humans", bear on it. Anything with numbers may be an attack of its own."""
    if line.groups[-1] and not re.search(r"[\d(]", words):
        line.groups[-1][-1].riders.append(words)
    else:
        line.unread.append(words)


def attack(name: str, bonuses: str, body: str, how: str = "", kinds: tuple[str, ...] | None = None) -> Attack | None:
    """None if it cannot be read. `how` may hold ranged and touch, and `kinds` are its damage's, if a file says."""
    count, title, enhancement = _named(name, how)
    each = tuple(int(bonus.replace(" ", "")) for bonus in bonuses.split("/")) if bonuses else ()
    # In "2 scimitars +9/+9/+4", the bonuses are already those of both.
    if len(each) > 1 and each.count(each[0]) >= count:
        count = 1
    threat, multiplier, rest = _critical(body)
    is_in_order = all(later <= each[0] for later in each) and len(each) * count <= MOST_ATTACKS
    # Then it is not all one attack, or its bonuses are not all where they should be.
    has_numbers_in_its_name = re.search(r"\b\d*d\d", title) or _A_BONUS.search(amounts.masked(name.strip()))
    if not (title and count and is_in_order and 2 <= threat <= 20):
        return None
    if has_numbers_in_its_name or _has_two_ends(body, rest):
        return None
    damage, extras, riders = _damage(rest)
    own_kinds = kinds or weapons.kinds_of(title)
    is_a_weapons = bool(damage and not (damage.type in ABILITIES or damage.type in ENERGY))
    types = [*(own_kinds or ()), *weapons.makes_of(title), *enhancement] if is_a_weapons else []
    flags = ["touch"] if "touch" in how or re.search(r"(?<!ghost )\btouch", title) else []
    if damage and damage.type == "nonlethal":
        flags.append("nonlethal")
    elif damage and damage.type and damage.type not in ABILITIES:
        types.append(damage.type)
    not_played = weapons.not_played(title, f"{how} {title} {body}".lower(), is_magical=bool(enhancement))
    if damage and not (damage.type or own_kinds):
        not_played += _doubts_of_its_type(title, is_a_touch="touch" in flags)
    if own_kinds and not body.strip():
        not_played.append("its damage, which is not printed with it")
    action = Action(
        title=title,
        attack=each,
        count=count,
        ranged="ranged" in how,
        threat=threat,
        multiplier=multiplier,
        damage=damage and (damage if damage.type in ABILITIES else Harm(damage.amount)),
        extras=extras,
        types=tuple(dict.fromkeys(types)),
        flags=tuple(flags),
        not_played=tuple(not_played),
        imported=True,
    )
    return Attack(action, riders, kind_is_unknown=is_a_weapons and own_kinds is None and "touch" not in flags)


def _doubts_of_its_type(title: str, *, is_a_touch: bool) -> list[str]:
    """Of damage that is printed with none."""
    if energies := [word for word in title.split() if word in ENERGY]:
        return [f"that its damage may be {energies[0]}"]
    return ["that DR does not stop a touch attack"] if is_a_touch else []


def _has_two_ends(body: str, without_its_critical: str) -> bool:
    """As a double weapon has, of which each attack uses one."""
    criticals = list(_CRITICAL.finditer(body))
    has_two_criticals = any(sum(bool(each[part]) for each in criticals) > 1 for part in ("threat", "multiplier"))
    second_damage = r"\d ?/ ?\d|(?:,|\band) ?\d+d\d+ ?[+-] ?\d+ *$"
    return has_two_criticals or bool(re.search(second_damage, without_its_critical))


def _named(printed: str, how: str) -> tuple[int, str, list[str]]:
    """Its count, its title and its enhancement."""
    plain = " ".join(re.sub(r"\([^()]*\)|\[[^\[\]]*\]|[*†,]", " ", printed).lower().split())
    found = _NAME.fullmatch(plain)
    assert found
    enhancement = re.findall(r"\+[1-9]\b", found["name"])
    title = " ".join(re.sub(r"\+\d+/?|\b(?:mwk|masterwork)\b\.?", " ", found["name"]).split()).strip("/. ")
    title = title or ("touch" if "touch" in how else "")
    count = _IN_WORDS.get(found["count"]) or int(found["count"] or 1)
    return count, title[:70].strip() if re.search(r"\w", title) else "", enhancement[:1]


def _critical(body: str) -> tuple[int, int, str]:
    """The threat range and the multiplier, wherever they stand, and the body without them."""
    threat, multiplier = 20, 2
    for found in _CRITICAL.finditer(body):
        threat, multiplier = int(found["threat"] or threat), int(found["multiplier"] or multiplier)
    return threat, multiplier, _CRITICAL.sub(" ", body)


def _damage(body: str) -> tuple[Harm | None, tuple[Harm, ...], list[str]]:
    """The main part, the extras, and the riders."""
    spelt_out = re.sub(rf"(?i)\+ ?(?=\d+d\d+ (?:{'|'.join(ENERGY)}))", " plus ", body)
    main, extras, riders = None, [], []
    for at, part in enumerate(amounts.parts(" ".join(spelt_out.split()))):
        harm = amounts.harm(part)
        if harm is None or harm.type == "bleed" or (at and harm.type == "nonlethal"):
            riders.append(part)
        elif at:
            extras.append(harm)
        else:
            main = harm
    return main, tuple(extras), riders
