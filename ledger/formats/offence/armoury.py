"""Gathers one creature's attacks and special attacks into its actions."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from ledger.formats.offence import afflictions, amounts, attack_lines, specials, weapons
from ledger.formats.offence.attack_lines import Attack
from ledger.writing import limits
from projections.stored.actions import MOST_ACTIONS, MOST_ATTACKS, Action
from projections.stored.sheet import ALIGNMENTS
from projections.words import name_key

# In 3.5 its numbers are in its paragraph alone.
_OLD_DRAIN = re.compile(r"\bgains? (one|two) negative levels?\. The DC is (\d{1,3}) for the Fortitude save\b")


def _one_line(printed: str) -> str:
    return " ".join(limits.printable(printed[: limits.MOST_TEXT]).split())


def _way_in(affliction: afflictions.Afflicting) -> str:
    """Such as "bite". Empty if its paragraph names anything more."""
    found = re.fullmatch(r" ?([a-z]+) ?- ?injury\W*", affliction.delivery)
    return found[1] if found else ""


class Armoury:
    """Give it the abilities first, and then the special attacks, since the attacks take their numbers from those."""

    def __init__(self, left_out: list[str], subtypes: str = "", dr: Sequence[str] = ()) -> None:
        self.left_out, self.actions = left_out, list[Action]()
        self._alignments = [word for word in ALIGNMENTS if word in re.findall(r"[a-z]+", subtypes.lower())]
        # Its natural attacks count as these, if its own DR yields to them.
        self._inborn = [word for word in ("magic", "epic") if any(re.search(rf"(?i)\b{word}\b", each) for each in dr)]
        self._specials: dict[str, str] = {}  # what each has in brackets
        self._further: list[tuple[str, str]] = []  # those whose name has come before, with other numbers
        self._afflictions: list[afflictions.Afflicting] = []
        self._played: set[str] = set()
        self._rends_with = ""  # in 3.5, whose special attacks give only its damage

    def take_special_attacks(self, printed: str) -> None:
        for item in amounts.parts(_one_line(printed), at="[,;]"):
            if self._rends_with:
                item = re.sub(rf"(?i)^rend ({amounts.DICE})$", rf"rend (2 {self._rends_with}s, \1)", item)
            printed_name, _, rest = item.partition("(")
            name, numbers = printed_name.strip().lower(), rest.rpartition(")")[0]
            if name not in self._specials:
                self._specials[name] = numbers
            elif numbers not in ("", self._specials[name]):
                self._further.append((name, numbers))

    def take_ability(self, title: str, text: str) -> None:
        title, text = _one_line(title), _one_line(text)
        self._afflictions += afflictions.read(title, text)
        if title.lower() == "rend" and (found := re.search(r"\bhits with (?:both|two or more) ([a-z]+?)s?\b", text)):
            self._rends_with = found[1]
        if title.lower() == "energy drain":
            self._take_energy_drain(text)

    def _take_energy_drain(self, text: str) -> None:
        if re.search(r"\bonce (?:per|a|each) round\b", text):
            self.left_out.append("that its energy drain works once a round")
        if found := _OLD_DRAIN.search(text):
            self._specials["energy drain"] = f"{1 if found[1] == 'one' else 2} levels, DC {found[2]}"

    def take_line(self, printed: str, *, ranged: bool = False) -> attack_lines.Line:
        line = attack_lines.read(_one_line(printed), ranged=ranged)
        self.left_out += [f"the attack {each} (it cannot be read)" for each in line.unread]
        for at, group in enumerate(line.groups):
            parts = [self.take(each) for each in group]
            if len(parts) > 1 and sum(len(each.attack) * each.count for each in parts) <= MOST_ATTACKS:
                title, titles = "ranged" if parts[0].ranged else "melee", tuple(each.title for each in parts)
                routine = Action.with_no_attack(title, routine=titles, not_played=tuple(line.unread), imported=True)
                self._keep(routine, first_number=2 if at else 1)
        return line

    def take_weapon(self, name: str, bonuses: str, body: str, *, ranged: bool, letters: str = "") -> None:
        """From a file that has these apart."""
        name, body = _one_line(name), _one_line(body)
        how, plain = "ranged" if ranged else "", bonuses.replace(" ", "")
        is_readable = re.fullmatch(r"[+-]?\d{1,3}(?:/[+-]?\d{1,3}){0,20}", plain)
        if is_readable and (found := attack_lines.attack(name, plain, body, how, weapons.by_letters(letters))):
            self.take(found)
        else:
            printed = f"{name} {bonuses} ({body})".removeprefix("attack ")
            self.left_out.append(_one_line(f"the attack {printed} (it cannot be read)"))

    def take(self, attack: Attack) -> Action:
        action = attack.action
        if attack.kind_is_unknown:
            self.left_out.append(f"whether {action.title} is bludgeoning, piercing or slashing")
        if action.takes_points:
            inborn = self._inborn if weapons.is_natural(action.title) else []
            action = replace(action, types=tuple(dict.fromkeys([*action.types, *inborn, *self._alignments])))
        if rending := specials.with_rend(action, self._specials.get("rend", "")):
            action = rending
            self._played.add("rend")
        for rider in attack.riders:
            if not (rider.lower() == "rend" and action.rend):
                action = self._with_rider(action, rider) or replace(action, not_played=(*action.not_played, rider))
        return self._keep(action)

    def _with_rider(self, action: Action, rider: str) -> Action | None:
        name = rider.lower()
        if found := self._affliction(name, action.title):
            return found.given_by(action)
        if (harm := amounts.harm(rider)) and harm.type == "bleed":
            name, numbers = "bleed", rider
        else:
            numbers = self._specials.get(name, "")
        if played := specials.with_rider(action, name, numbers):
            self._played.add(name)
        return played

    def _affliction(self, name: str, attack: str) -> afflictions.Afflicting | None:
        """Of several with one name, it takes the one that names this attack."""
        named = [each for each in self._afflictions if name == each.title or each.delivery.startswith(f"{name}:")]
        if len(named) > 1:
            named = [each for each in named if attack.removesuffix("s") in each.delivery]
        if named and weapons.is_made(attack):
            # What is on a weapon is not the venom of its wielder's bite.
            named = [each for each in named if not weapons.is_natural(_way_in(each))]
        return named[0] if len(named) == 1 else None

    def _keep(self, action: Action, first_number: int = 1) -> Action:
        taken, number = {name_key(each.title) for each in self.actions}, first_number
        while name_key(title := action.title if number == 1 else f"{action.title} {number}") in taken:
            number += 1
        action = replace(action, title=title, not_played=tuple(each[:300] for each in action.not_played[:20]))
        if len(self.actions) < MOST_ACTIONS:
            self.actions.append(action)
        elif (too_many := f"its actions past the first {MOST_ACTIONS}") not in self.left_out:
            self.left_out.append(too_many)
        return action

    def finished(self) -> list[Action]:
        if breath := specials.breath_weapon(self._specials.get("breath weapon", "")):
            self._keep(breath)
            self._played.add("breath weapon")
        for name, numbers in self._further:
            if name == "breath weapon" and (breath := specials.breath_weapon(numbers)):
                self._keep(breath)
            else:
                self.left_out.append(f"a further {name} ({numbers[:200]})")
        for each in self._afflictions:
            if each.terms and not each.is_delivered:
                # Such as a cloud or a beard. Only the GM can say when it touches someone.
                self._keep(each.given_by(Action.with_no_attack(each.title, imported=True)))
        self._played |= {"ferocity", *(each.title for each in self._afflictions if each.is_delivered)}
        names = dict.fromkeys([*self._specials, *(each.title for each in self._afflictions)])
        if others := [name for name in names if name.strip("-") and name not in self._played]:
            self.left_out.append(f"special attacks ({', '.join(others)})")
        in_part = (each for each in self.actions if each.not_played and not each.routine)
        self.left_out += [f"part of {each.title} ({', '.join(each.not_played)})" for each in in_part]
        return self.actions
