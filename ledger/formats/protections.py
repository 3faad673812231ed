"""A stat block's DR, resistances, immunities, vulnerabilities and healing, from the words that books use."""

import re
from typing import Any

from ledger.writing import defences
from projections.refusal import Refusal
from projections.sheet import ENERGY, PHYSICAL

_REMARK = re.compile(r" ?\(([^()]{0,300})\)")
_DAMAGING = (*ENERGY[:-1], *PHYSICAL)
_TRAITS = {
    **{f"{kind} traits": kind for kind in ("undead", "construct", "incorporeal", "swarm")},
    **{word: word.replace(" ", "-") for word in ("incorporeal", "evasion", "improved evasion", "ferocity")},
    **dict.fromkeys(
        ("amorphous", "ooze traits", "elemental traits", "critical hits", "criticals", "critical hit"), "no-criticals"
    ),
}
_DR_LIMIT = re.compile(r"(?i) (?:against|vs\.?|versus|while|when|only|except|in|from|if)\b.*")
_QUALITY = re.compile(
    r"(?i)\b(damage reduction|DR(?= \d)|immunit(?:y|ies) to|immune to|"
    r"(?<!spell )(?<!turn )resistances? to|vulnerab[a-z]{1,7} to)"
)


def items(text: str, *, split_on_and: bool = True) -> list[str]:
    """A list's items. A comma inside brackets does not end one."""
    masked = _REMARK.sub(lambda remark: "_" * len(remark[0]), text)
    cuts = list(re.finditer(r"(?i)[,;]|\band\b" if split_on_and else "[,;]", masked))
    spans = zip((0, *(cut.end() for cut in cuts)), (*(cut.start() for cut in cuts), len(text)), strict=True)
    return [item for start, end in spans if (item := text[start:end].strip())]


def _kind(words: str, allowed: tuple[str, ...] = _DAMAGING) -> str | None:
    kind = defences.usual_type(re.sub(r"(?i) (?:damage|weapons|effects|attacks)$", "", words.strip(" .*")))
    return kind if kind in allowed else None


def _is_a_reduction(typed: str) -> bool:
    if not re.fullmatch(r"\d{1,9} ?[/ ] ?(?:\+\d|\D){1,150}", typed):
        return False
    try:
        defences.reduction(typed)
    except Refusal:
        return False
    return True


class Protections:
    def __init__(self, left_out: list[str]) -> None:
        self.left_out = left_out
        self.lists: dict[str, list[str]] = {"dr": [], "resist": [], "immune": [], "vulnerable": []}
        self.fast_healing: int | None = None
        self.regeneration = 0
        self.stopped_by: list[str] = []
        self.uncanny_dodge = False
        self.traits: list[str] = []
        self.hardness: int | None = None

    def values(self) -> dict[str, Any]:
        if self.regeneration and not self.stopped_by:
            self.left_out.append("what stops its regeneration (set that on its sheet)")
        regeneration = f"{self.regeneration}/{' or '.join(self.stopped_by) or '-'}" if self.regeneration else None
        lists = {name: found or None for name, found in self.lists.items()}
        others = {"traits": list(dict.fromkeys(self.traits)) or None, "hardness": self.hardness}
        return {**lists, **others, "fast_healing": self.fast_healing, "regeneration": regeneration}

    def trait_or_left_out(self, item: str) -> None:
        """One that has a remark in brackets may hold only at times, so it is left to the GM."""
        plain = " ".join(re.sub(r"(?i) ?\((?:Ex|Su|see [^()]{0,300})\)", "", item).strip(" .*").lower().split())
        if hardness := re.fullmatch(r"hardness:? ?(\d{1,6})( ?\(.*)?", plain):
            self.hardness = int(hardness[1])
            if hardness[2]:
                self.left_out.append(f"the remark on hardness{hardness[2]}")
        elif trait := _TRAITS.get(plain):
            self.traits.append(trait)
        elif plain.strip("-") and not re.match(r"(?:fast healing|regeneration) \d", plain):
            self.left_out.append(item)

    def labelled(self, label: str, text: str) -> None:
        """The value after one of Pathfinder's labels."""
        if label == "dr":
            self._reduction(text)
        elif label.startswith("immun"):
            self._immunities(items(text))
        elif label.startswith("resist"):
            self._resistances(items(text))
        elif label.startswith("weakness"):
            self._weaknesses(items(text))
        elif label.startswith("vulnerab"):
            self._weaknesses(items(f"vulnerable to {text}"))
        elif label.startswith("defensive"):
            self.uncanny_dodge |= "uncanny dodge" in text.lower()
            self.healing(text)
            for each in items(text, split_on_and=False):
                if not re.search(r"(?i)uncanny dodge|(?:healing|regeneration) \d", each):
                    self.trait_or_left_out(each)
        elif label == "hardness":
            first, *others = items(text) or [""]
            for each in (f"hardness {first}", *others):
                self.trait_or_left_out(each)
        elif label == "sr":
            self.left_out.append(f"SR {text}")

    def qualities(self, text: str) -> None:
        """3.5 runs all of them into one list, where a defence goes on for as long as the items are types."""
        self.uncanny_dodge = "uncanny dodge" in text.lower()
        self.healing(text)
        pieces = _QUALITY.split(text)
        for each in items(pieces[0], split_on_and=False):
            if not re.match(r"(?i)fast healing|regeneration", each):
                self.trait_or_left_out(each)
        for label, rest in zip(pieces[1::2], pieces[2::2], strict=True):
            first, *others = items(rest, split_on_and=False) or [""]
            if label.lower().startswith("d"):
                self._reduction(first)
                for each in others:
                    self.trait_or_left_out(each)
            elif label.lower().startswith("i"):
                self._immunities(items(rest))
            elif label.lower().startswith("r"):
                self._resistances(items(rest))
            else:
                self._weaknesses(items(f"vulnerable to {rest}"))

    def healing(self, text: str) -> None:
        for found in re.finditer(r"(?i)\b(fast healing|regeneration)\b ?(\d{1,9})?(?: ?\(([^()]{0,300})\))?", text):
            if not found[2]:
                self.left_out.append(f"{found[0].strip()} (no amount is given)")
            elif found[1].lower() == "regeneration":
                self.regeneration = int(found[2])
                self.stop_regeneration(found[3] or "")
            else:
                self.fast_healing = int(found[2])
                if found[3]:
                    self.left_out.append(f"the limit on fast healing ({found[3]})")

    def stop_regeneration(self, words: str, *, is_prose: bool = False) -> None:
        """In prose, "fire and acid deal normal damage" means either."""
        words = words.lower().partition("see ")[0]
        for clause in re.split(r",|;|\bor\b" + (r"|\band\b" if is_prose or "," in words else ""), words):
            found = (defences.usual_type(word) for word in re.findall(r"cold[ -]iron|[a-z]+", clause))
            kinds = list(dict.fromkeys(kind for kind in found if kind and kind != "spell"))
            for group in kinds if is_prose else [" and ".join(kinds)]:
                if group and group not in self.stopped_by:
                    self.stopped_by.append(group)

    def _reduction(self, text: str) -> None:
        self.left_out += [f"the limit on DR ({remark})" for remark in _REMARK.findall(text)]
        for each in re.split(r"(?:[,;]|,? and|,? or) ?(?=\d)", _REMARK.sub("", text)):
            typed, _, more = each.partition(";")
            if limit := _DR_LIMIT.search(typed):
                self.left_out.append(f"the limit on DR ({limit[0].strip()})")
            typed = _DR_LIMIT.sub("", typed).strip(" .,*")
            if _is_a_reduction(typed):
                self.lists["dr"].append(typed)
            else:
                self.left_out.append(f"DR {typed} (it cannot be read)")
            for item in items(more, split_on_and=False):
                self.trait_or_left_out(item)

    def _immunities(self, found: list[str]) -> None:
        for item in found:
            if item.lower() == "weapon damage":
                self.lists["immune"] += PHYSICAL
                continue
            if _kind(item.partition(" ")[0]) and item.partition(" ")[2][:1].isdigit():
                self.left_out.append(f"immunity to {item} (is that a page number?)")
                continue
            # A remark such as (partial) or (120 points) makes it less than immunity.
            kind = _kind(
                re.sub(r"(?i)^to | ?\(see [^()]{0,300}\)", "", item), (*_DAMAGING, "poison", "disease", "bleed")
            )
            self._keep_or_leave_out("immune", kind, item)

    def _resistances(self, found: list[str]) -> None:
        waiting = []
        for item in found:
            plain = _REMARK.sub("", item).strip(" .*")
            words = plain.rstrip("0123456789")
            if not (kind := _kind(words)):
                self.trait_or_left_out(item)
                continue
            waiting.append(kind)
            if words != plain:
                self.lists["resist"] += [f"{each}:{plain[len(words) :]}" for each in waiting]
                waiting = []
        self.left_out += [f"resistance to {kind} (no amount is given)" for kind in waiting]

    def _weaknesses(self, found: list[str]) -> None:
        """Only what is called a vulnerability adds half: "susceptible to cold" is a rule of its own."""
        listing = False
        for item in found:
            plain = _REMARK.sub("", item)
            words = re.sub(r"(?i)^vulnerab[a-z]{1,7} (?:to )?| vulnerability$", "", plain)
            listing = words != plain or (listing and len(words.split()) <= 2)
            kind = _kind(words) if listing else None
            self._keep_or_leave_out("vulnerable", kind, item)

    def _keep_or_leave_out(self, defence: str, kind: str | None, item: str) -> None:
        if kind:
            self.lists[defence].append(kind)
        elif defence == "immune" or item.lower().endswith(("traits", "evasion", "ferocity")):
            self.trait_or_left_out(item)
        else:
            self.left_out.append(item)
