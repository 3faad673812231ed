"""A poison or a disease, from its paragraph among the special abilities."""

import re

from msgspec import Struct
from msgspec.structs import replace

from ledger.formats.offence import amounts
from ledger.writing import terms
from projections.gametime.durations import DAY, HOUR, MINUTE, ROUND
from projections.refusal import Refusal
from projections.stored.actions import Action, Gift
from projections.stored.terms import MOST_TICKS, Affliction, Onset, Terms
from projections.words import listed

_UNITS = {"round": ROUND, "minute": MINUTE, "min": MINUTE, "hour": HOUR, "day": DAY, "week": 7 * DAY}
_UNIT = rf"({'|'.join(_UNITS)})s?\.?"
# The end of a line may have cost the semicolon before a label.
_LABEL = re.compile(
    r"(?i)(?:^|[;,.:] ?|(?<=injury) |(?:(?<=\d)|(?<=rounds)|(?<=day)|(?<=days)) (?!save))"
    r"(save|onset|frequency|(?:initial |secondary )?effect|cure):? "
)
_SAVE = re.compile(r"(?i)(fort|ref|will)[a-z]{0,6}\.? (?:DC )?(\d{1,3})\b")
_ANOTHER = re.compile(r"(?i)\. (?=[a-z][a-z ,:]{0,40}- ?(?:injury|contact|inhaled|ingested)\b)")
_DICE = re.compile(r"\b\d{1,3}d\d{1,3}(?:[+-]\d{1,3})?(?: (?:rounds|points))?")
_BROKEN_WORD = re.compile(r"(?<=[a-z])- (?=[a-z])")
_FREQUENCY = re.compile(rf"(?i)1 ?/ ?{_UNIT}(?: for (\d{{1,3}}) {_UNIT})?")


class Afflicting(Struct, eq=False):
    title: str  # of its paragraph, in lower case
    delivery: str  # such as "bite-injury"
    terms: Terms | None  # None if none of it can be played
    not_played: list[str]
    is_delivered: bool = False  # by one of the attacks

    def given_by(self, action: Action) -> Action:
        self.is_delivered = True
        gives = (Gift(self.terms.name, defined=self.terms),) if self.terms else ()
        not_played = tuple(f"{self.title}: {each}" for each in self.not_played)
        return replace(action, gives=action.gives + gives, not_played=action.not_played + not_played)


def read(title: str, paragraph: str) -> list[Afflicting]:
    """A paragraph may have one for each of several attacks."""
    found = [each for text in _ANOTHER.split(paragraph) if (each := _read_one(title, text))]
    if not found:
        return []
    # Such as the damage of the blow that carries it.
    if dice_before_it := dict.fromkeys(_DICE.findall(_LABEL.split(paragraph)[0])):
        found[0].not_played.append(f"the {listed(dice_before_it)} in its paragraph")
    return found


def _read_one(title: str, text: str) -> Afflicting | None:
    """None unless it has the form of one."""
    delivery, *labelled = _LABEL.split(_BROKEN_WORD.sub("", text))
    fields: dict[str, str] = {}
    for label, value in zip(labelled[::2], labelled[1::2], strict=True):
        fields.setdefault(label.lower(), value.strip(" ,;."))
    if "save" not in fields or "frequency" not in fields:
        return None
    found = Afflicting(title.lower().removesuffix(" use"), delivery.lower()[-200:], None, [])
    try:
        found.terms = _terms(found, fields)
    except Refusal:
        found.terms = None
    if found.terms is None:
        found.not_played = ["; ".join(f"{label} {value}" for label, value in fields.items())[:300]]
    elif "secondary effect" in fields:
        found.not_played.append(f"secondary effect {fields['secondary effect'][:200]}")
    return found


def _terms(found: Afflicting, fields: dict[str, str]) -> Terms | None:
    # By the core rules, a poison or a disease is saved against with Fortitude.
    is_fortitude = fields["save"].upper().startswith("DC") and found.title in ("poison", "disease")
    save = _SAVE.match(f"Fort {fields['save']}" if is_fortitude else fields["save"])
    frequency = _frequency(fields["frequency"])
    damage = []
    for part in amounts.parts(fields.get("effect", "")):
        bare, _, remark = part.partition(" (")
        harm = amounts.harm(bare)
        if harm and harm.type != "bleed":
            damage.append(harm)
            part = remark.rstrip(")")
        if part:
            found.not_played.append(part[:200])
    if not (save and frequency and damage):
        return None
    every, times = frequency
    kind: Affliction = "disease" if "disease" in found.title or (every >= DAY and not times) else "poison"
    if "poison" in found.title:
        kind = "poison"
    return terms.require_sense(
        Terms(
            "-".join(found.title.split()),
            kind=kind,
            damage=tuple(damage),
            every=0 if every == ROUND else every,
            times=times,
            onset=_onset(fields.get("onset", "immediate")),
            save=terms.save(f"{save[1]}:{save[2]}"),
            cure=_cure(fields.get("cure", ""), found.not_played),
        )
    )


def _frequency(printed: str) -> tuple[int, int] | None:
    """Its period, and its times, which are 0 until it is cured."""
    if printed.lower() == "once":
        return ROUND, 1
    # A period of a day is often printed without its stroke.
    found = _FREQUENCY.fullmatch("1/day" if printed == "1 day" else printed)
    if found is None:
        return None
    every = _UNITS[found[1].lower()]
    times = int(found[2]) * _UNITS[found[3].lower()] // every if found[2] else 0
    return (every, times) if times <= MOST_TICKS and bool(times) == bool(found[2]) else None


def _onset(printed: str) -> Onset | None:
    return None if printed.lower() in ("immediate", "-", "none") else terms.onset(printed)


def _cure(printed: str, not_played: list[str]) -> int:
    if found := re.match(r"(?i)(?:cure )?(\d{1,2}) (?:consecutive )?saves?(?:$|\.)", printed):
        return int(found[1])
    if printed.strip("-"):
        not_played.append(f"cure {printed[:200]}")
    return 0
