"""The grammar of a stat block's defences. A term counts only if all of it is understood, and is otherwise listed.

    defences = clause, { ";" clause }        A label in capitals begins a clause too.
    clause   = term, { "," term }
    term     = [ head ] item | a defence that names itself, such as "cold immunity" or "fast healing 3"
    head     = "Immune" | "resistance to" | "DR" | ...        It holds for the terms after it in its clause.

Every pattern is bounded or anchored, so the work grows with the text and no faster."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

from ledger.formats.statblocks import bypasses
from ledger.formats.statblocks.protections import BY_TYPE, Protections
from ledger.writing import defences
from projections.stored.sheet import ENERGY, PHYSICAL, USUAL_TYPES

_MENTION = re.compile(
    r"(?i)\b(?:DR \d|damage reduction|immun|vulnerab|regenerat|fast healing|hardness|(?:celestial|fiendish) resistance|"
    r"divine health|purity of body|diamond body|staggered|single actions only|"
    r"(?:undead|construct|elemental|ooze|plant) traits|evasion|uncanny dodge|ferocity|"
    r"(?:acid|cold|electricity|fire|sonic|energy) resist|resist\w{0,5} (?:to )?(?:acid|cold|electricity|fire|sonic))"
)
_REMARK = re.compile(r" ?\(([^()]{0,300})\)")
_SAYS_NOTHING = re.compile(r"(?i)\s?\((?:Ex|Su|Sp|see\s[^()]{0,300})\)|[*†]")
_LABEL = re.compile(
    r"\b(?:Defensive\s[Aa]bilities|Special\sDefenses|Miss\s[Cc]hance|DR|Damage\s[Rr]eduction|Immune|"
    r"(?<!Elven.)Immunities(?!\s?[,;]|\s?$)|Resistances(?!\s?[,;]|\s?$)|SR|Hardness|Weakness(?:es)?|"
    r"Fort|Ref|Will|Resist(?=:?\s(?![Nn]ature|[Ll]evel|[Ll]ife)))\b|(?<=[^,]\n)(?:Vulnerab|[Ii]mmune\s|resist\s|dr\s\d|weakness)"
)
_HEADS = {
    "": r"defensive abilities|special defenses",
    "dr": r"dr|damage reduction",
    "immune": r"immun(?:e|ity|ities)(?: to)?",
    "resist": r"(?:energy |damage )?resist(?:ances?|ant)?(?: to)?",
    "vulnerable": r"vulnerab(?:le|ility|ilities)(?: to)?",
    "weakness": r"weakness(?:es)?",
}
_HEAD = re.compile("(?i)(?:and )?(?:" + "|".join(f"({words})" for words in _HEADS.values()) + r")(?:\b|(?=\d)):? ?")
_IS_NO_HEAD = re.compile(r"(?i)resist(?:ance)?(?: (?:nature|level|life)| ?\()|(?:resistances?|immunit(?:y|ies))$")
_SAVE = re.compile(r"(?i)(?:saves:? )?(?:fort(?:itude)?|ref(?:lex)?|will):? ?(?:[+-]? ?\d{1,9}|-{1,3}$)")
_NUMBERED = re.compile(
    r"(?i)(?:([a-z]{2,20}) )??(fast healing|regeneration|hardness):? ?\(?(\d{1,6})"
    r"(?:(?<=\(\d)\)|(?<=\(\d\d)\))?(?: ?/(.+)|(.*))"
)
_NAMED_BACKWARDS = re.compile(
    r"(?i)(.{3,80}?) (immunity|immunities|vulnerability|vulnerable|resistance)((?: \(?\d{1,6}\)?)?)"
)
_ENERGY = r"(?:acid|cold|electricity|fire|sonic)"
_LIST_BEFORE_ITS_HEAD = re.compile(rf"(?i)(^|\s)((?:{_ENERGY},\s){{1,4}}(?:and\s)?{_ENERGY})\sresistance\s(\d{{1,6}})")
_BEFORE_ANOTHER_IMMUNITY = re.compile(
    r"\n(?=mind-|petrif|polymorph|death (?:eff|spell)|energy drain|ability d|magic\b|nonlethal|precision|flank|charm)"
)
_REDUCTION = re.compile(r"(\d{1,6})(?: ?/ ?| )(.*)")
_DAMAGING = (*ENERGY[:-1], *PHYSICAL)
_TRAITS = {
    **{word: word.replace(" ", "-") for word in ("incorporeal", "evasion", "improved evasion", "ferocity")},
    "amorphous": "no-criticals",
}
_IMMUNITY_BY_NAME = {"purity of body": "disease", "divine health": "disease", "diamond body": "poison"}
_OTHER_WORDS = {"electrical": "electricity", "sound": "sonic"}
_CRITICALS = ("critical hits", "criticals", "critical hit")
_LISTED_AS = {"immune": "immunity to ", "resist": "resistance to ", "vulnerable": "vulnerability to ", "dr": "DR "}
_LONGEST_TERM = 400
_MOST_LINES = 6  # of one term


def _masked(text: str) -> str:
    """A comma or a label inside brackets is part of a remark."""
    return re.sub(r"\([^()]{0,300}\)", lambda remark: "_" * len(remark[0]), text)


def items(text: str, at: str = r"[,;]") -> list[str]:
    cuts = list(re.finditer(at, _masked(text)))
    spans = zip((0, *(cut.end() for cut in cuts)), (*(cut.start() for cut in cuts), len(text)), strict=True)
    return [item for start, end in spans if (item := text[start:end].strip())]


def _clauses(text: str) -> Iterator[str]:
    starts = [0, *(label.start() for label in _LABEL.finditer(_masked(text))), len(text)]
    for start, end in pairwise(starts):
        yield from items(text[start:end], ";")


def _one_line(text: str) -> str:
    return " ".join(_SAYS_NOTHING.sub("", text).split()).strip(" .:")


def _kind(words: str, allowed: tuple[str, ...] = _DAMAGING) -> str | None:
    words = _OTHER_WORDS.get(words.lower(), words)
    kind = defences.usual_type(re.sub(r"(?i) (?:damage|weapons|effects|attacks)$", "", words))
    return kind if kind in allowed else None


def _immunity_to(words: str) -> str | None:
    of_a_condition = defences.condition_immunity(re.sub(r"(?i)^magic(?:al)? (?=sleep)| effects$", "", words))
    return of_a_condition or _kind(words, (*_DAMAGING, "poison", "disease", "bleed"))


def _names_a_type(term: str) -> bool:
    is_another_quality = term.lower().endswith("subtype") or term.lower().startswith("spell resistance")
    return defences.usual_type(term.partition(" ")[0]) is not None and not is_another_quality


def read(text: str, found: Protections) -> None:
    for clause in _clauses(text):
        _Clause(found).read(clause)


def read_one(label: str, text: str, found: Protections) -> None:
    """A defence from a character file, which may repeat its label, as "Damage Resistance, Fire (10)" does."""
    term = re.sub(r"(?i)^((?:energy|damage) resistance) \(([a-z]{3,12} \d{1,6})\)", r"\1 \2", text)
    _Clause(found).read(f"{label} {term}")


def read_among_others(names: Iterable[str], found: Protections) -> None:
    """Attacks and qualities, of which only those that sound like defences are read or listed."""
    for name in names:
        if _MENTION.search(name):
            read_one("", name, found)


class _Clause:
    def __init__(self, found: Protections) -> None:
        self.found, self.head = found, ""
        self._is_after_and = False
        self._without_amounts: list[str] = []  # in "acid, cold, and fire 10" the last amount is for all

    def read(self, clause: str) -> None:
        # In "acid, cold, and sonic resistance 10" the head comes last, and is for all.
        if not re.match(r"(?i)immun|resist|vulner|weak", clause):
            clause = _LIST_BEFORE_ITS_HEAD.sub(r"\1resistance \2 \3", clause)
        terms = items(re.sub(r"(?i)\b((?:energy|damage) resistance),", r"\1", clause), ",")[::-1]
        while terms:
            self._term(self._with_the_rest_of_its_bypass(terms.pop(), terms))
        self._turn_to("")

    def _with_the_rest_of_its_bypass(self, term: str, later: list[str]) -> str:
        """The commas of "DR 20/cold iron, epic, and good" end no term."""
        if "/" not in _masked(term):
            return term
        for count, following in enumerate(later[:-_MOST_LINES:-1], 1):
            first, *others = re.split(r"(?i)\b(?:and|or)\b", _REMARK.sub("", _one_line(following)), maxsplit=1)
            if bypasses.usual_types(first) is None:
                break
            if others and bypasses.usual_types(others[0]):
                return ", ".join([term, *(later.pop() for _ in range(count))])
        return term

    def _turn_to(self, head: str) -> None:
        self.found.left_out += [f"resistance to {kind} (no amount is given)" for kind in self._without_amounts]
        self.head, self._without_amounts = head, []

    def _term(self, term: str) -> None:
        """A line's end may have cost a comma. So if the whole is not understood, each of its lines may be."""
        lines = term.split("\n")
        ways = [[term]]
        if len(lines) <= _MOST_LINES:
            ways += [["\n".join(lines[:at]), "\n".join(lines[at:])] for at in range(1, len(lines))] + [lines]
        for pieces in ways:
            if self._understands(pieces):
                break
        else:
            # What comes before the start of another immunity stands, though that one is not played.
            pieces = _BEFORE_ANOTHER_IMMUNITY.split(term, 1)
        for piece in pieces:
            self._take(_one_line(piece))

    def _understands(self, pieces: list[str]) -> bool:
        trial = _Clause(Protections([]))
        trial.head = self.head
        # A list, so that each is tried.
        return all([trial._take(_one_line(piece)) for piece in pieces])  # noqa: C419

    def _take(self, term: str, *, is_first: bool = False) -> bool:
        """Whether all of it was understood. What was not has been listed."""
        if term.lower().startswith("or ") and self.head in ("immune", "resist", "vulnerable"):
            return self._list(f'the choice in "{term}" (check what was read before it)', as_it_is=True)
        self._is_after_and = term.lower().startswith("and ")
        term = re.sub(r"(?i)^(?:and|or) ", "", term)
        if len(term) > _LONGEST_TERM:
            return self._list(f"{term[:_LONGEST_TERM]}...", as_it_is=True)
        if not term.strip("-") or self._names_itself(term):
            return True
        if (head := _HEAD.match(term)) and not _IS_NO_HEAD.match(term):
            self._turn_to(list(_HEADS)[(head.lastindex or 1) - 1])
            return self._take(term[head.end() :], is_first=True)
        if self.head == "dr" and (_REDUCTION.match(term.removeprefix("(")) or is_first):
            return self._reductions(term)
        readers: dict[str, Callable[[str], bool]] = {
            "immune": self._immunity,
            "resist": self._resistance,
            "vulnerable": self._vulnerability,
        }
        if self.head not in readers:
            return self._list(term, as_it_is=True)
        parts = items(term, r"(?i)\band\b|&")
        if len(parts) > 1:
            return all([self._take(part, is_first=is_first) for part in parts])  # noqa: C419
        # In 3.5 a list runs on into other qualities, so only what it has surely got is listed under its head.
        return readers[self.head](term) or self._list(term, as_it_is=not (is_first or _names_a_type(term)))

    def _list(self, term: str, *, as_it_is: bool = False) -> bool:
        self.found.left_out.append(term if as_it_is else _LISTED_AS[self.head] + term)
        return False

    def _names_itself(self, term: str) -> bool:
        plain, found = term.lower(), self.found
        if save := _SAVE.match(term):
            remark = _REMARK.fullmatch(term, save.end())
            if remark:
                found.left_out.append(f"the remark on {term}")
            return bool(remark) or save.end() == len(term)
        if trait := _TRAITS.get(plain):
            found.add("traits", trait)
        elif plain in _IMMUNITY_BY_NAME:
            found.add("immune", _IMMUNITY_BY_NAME[plain])
        elif plain.endswith(" traits") and plain.removesuffix(" traits") in BY_TYPE:
            found.take_the_traits_of(plain.removesuffix(" traits"))
        elif re.fullmatch(r"(?:improved )?uncanny dodge(?: ?\(.*\))?", plain):
            found.uncanny_dodge = True
        elif numbered := _NUMBERED.fullmatch(term):
            return self._numbered(numbered[1] or "", numbered[2].lower(), int(numbered[3]), numbered[4] or numbered[5])
        elif backwards := _NAMED_BACKWARDS.fullmatch(term):
            return self._named_backwards(backwards[1], backwards[2].lower(), backwards[3])
        else:
            return False
        return True

    def _numbered(self, adjective: str, defence: str, amount: int, rest: str) -> bool:
        remark = _REMARK.fullmatch(rest)
        is_for_types = defence == "regeneration" and (remark or not rest.startswith(" "))
        if _HEAD.fullmatch(adjective) or (rest and not (remark or is_for_types or bypasses.LIMIT.match(rest))):
            return False
        self.found.set_number(defence.replace(" ", "_"), amount)
        limits = [remark[1] if remark else rest.strip()]
        if is_for_types and rest:
            self.found.stopped_by, limits = bypasses.stoppers(limits[0])
        self.found.left_out += [f"the limit on {defence} ({limit})" for limit in (adjective, *limits) if limit]
        return True

    def _named_backwards(self, words: str, defence: str, amount: str) -> bool:
        kinds = items(words, r"(?i)\band\b")
        if not all(map(_immunity_to if defence.startswith("immun") else _kind, kinds)) or bool(amount) != (
            defence == "resistance"
        ):
            return False
        own = _Clause(self.found)
        own.read(f"{defence} {' and '.join(kinds)}{amount}")
        if self._is_after_and and self.head:
            self.found.left_out.append(f"whether the types before {words} are of its {defence} (check what was read)")
        self._turn_to("")
        return True

    def _reductions(self, term: str) -> bool:
        """Two may share a term, as in "5/adamantine or 10/good"."""
        inside = _REMARK.fullmatch(term)
        several = items(inside[1] if inside else term, r"(?i)\s(?:and\s|or\s)?(?=\d{1,6}\s?/)")
        return all([self._reduction(each) for each in several])  # noqa: C419

    def _reduction(self, term: str) -> bool:
        plain = _REMARK.sub("", term)
        limit = bypasses.LIMIT.search(plain)
        printed = _REDUCTION.fullmatch(plain[: limit.start()] if limit else plain)
        typed = printed and bypasses.reduction(printed[1], printed[2].strip())
        if not typed:
            return self._list(f"{term} (it cannot be read)")
        self.found.add("dr", typed)
        limits = [*_REMARK.findall(term), *([plain[limit.start() :].strip()] if limit else [])]
        self.found.left_out += [f"the limit on DR ({each})" for each in limits]
        own_words = {word for group in defences.reduction(typed).bypass for word in group} - set(USUAL_TYPES)
        self.found.left_out += [
            f"what {word} is (only blows of that very type bypass its DR)" for word in sorted(own_words)
        ]
        return not own_words

    def _immunity(self, term: str) -> bool:
        """A remark such as (partial) or (120 points) makes it less than immunity, and so it is not understood."""
        if term.lower() == "weapon damage":
            self.found.add("immune", *PHYSICAL)
        elif term.lower() in _CRITICALS:
            self.found.add("traits", "no-criticals")
        elif kind := _immunity_to(term):
            self.found.add("immune", kind)
        else:
            return False
        return True

    def _resistance(self, term: str) -> bool:
        if kind := _kind(term):
            self._without_amounts.append(kind)
            return True
        # Hero Lab puts the amount in brackets.
        term = re.sub(r"\((\d{1,6})\)", r"\1", term)
        *words, rest = re.split(r"(\d{1,6})", _REMARK.sub("", term))
        kinds = [_kind(each.strip(" :")) for each in words[::2]]
        if not (kinds and all(kinds)) or (rest and not bypasses.LIMIT.match(rest)):
            return False
        self.found.add("resist", *(f"{each}:{words[1]}" for each in self._without_amounts))
        self.found.add("resist", *(f"{each}:{amount}" for each, amount in zip(kinds, words[1::2], strict=True)))
        self._without_amounts = []
        self.found.left_out += [
            f"the limit on resistance ({each.strip()})" for each in (*_REMARK.findall(term), rest) if each
        ]
        return True

    def _vulnerability(self, term: str) -> bool:
        """Only what is called a vulnerability adds half: "susceptible to cold" is a rule of its own."""
        kind = _kind(re.sub(r"(?i) ?\((?:\+?50%|takes? half again)[^()]*\)", "", term))
        if kind:
            self.found.add("vulnerable", kind)
        return kind is not None
