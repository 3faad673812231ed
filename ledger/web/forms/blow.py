"""The panel for an action, a blow or a healing, which is a short form of four commands."""

import re
from urllib.parse import parse_qsl, urlencode

from werkzeug.datastructures import MultiDict

from ledger.web.forms.forms import Values
from ledger.web.forms.submissions import WrongField
from ledger.writing.dice import read_dice
from projections.refusal import Refusal
from projections.rules.characters.roster import MOST_LEVELS
from projections.rules.core.rule_set import RuleSet
from projections.rules.recovery.healing import SOURCES
from projections.stored.events import Healed
from projections.stored.sheet import USUAL_TYPES
from projections.words import shown

_OF_A_BLOW = ("targets", "by", "types", "half", "area", "nonlethal", "threat", "frantic")
# The panel has one box for each of these.
_BOX_OF = {"more": "amount", "total": "amount", "caster_level": "amount", "vp_only": "source"}
# A potion is its spell at the lowest caster level, whoever hands it over.
POTIONS = {f"potion of {name}": name for name in ("cure-moderate", "cure-serious")}
_AN_ACTION = "do?"
_TWO_WORD_TYPES = [kind.replace("-", " ") for kind in USUAL_TYPES if not kind.isalpha()]


def mode_for(doers: list[str], title: str) -> str:
    """The button for an action carries its doers, so that what is sent is what was shown."""
    return _AN_ACTION + urlencode({"doers": ",".join(doers), "title": title})


def is_the_panel(values: Values) -> bool:
    return "mode" in values


def spelt_out(panel: Values) -> Values:
    """As the command's own form would have it."""
    if panel["mode"].startswith(_AN_ACTION):
        return _action(panel)
    # Spaces part the blows of a full attack, but not the terms of one roll.
    amounts = re.sub(r"\s*([+-])\s*", r"\1", panel.get("amount", "")).split()
    if panel["mode"] == "heal":
        return _healing(panel, " ".join(amounts))
    full: Values = MultiDict({"verb": [panel["mode"]], "amount": amounts[:1], "more": amounts[1:]})
    for name in (*_OF_A_BLOW, "multiplier") if panel["mode"] == "crit" else _OF_A_BLOW:
        if name in panel:
            full.setlist(name, panel.getlist(name))
    full["types"] = _with_commas(panel.get("types", ""))
    if panel.get("by") == "" and "in_a_fight" in panel:
        full["by_nobody"] = "on"
    return full


def _with_commas(types: str) -> str:
    """In the box, spaces part the types too."""
    return ",".join(re.findall(rf"(?i){'|'.join(_TWO_WORD_TYPES)}|[^\s,;]+", types))


def _action(panel: Values) -> Values:
    full: Values = MultiDict([("verb", "do"), *parse_qsl(panel["mode"].removeprefix(_AN_ACTION))])
    full.setlist("targets", list(filter(None, panel.getlist("targets"))))
    for name, box in (("roll", "roll"), ("amount", "dealt")):
        full[name] = ",".join(panel.get(box, "").replace(",", " ").split())
    full.update({name: panel[name] for name in ("bonus", "once", "free") if name in panel})
    if panel.get("word") in ("hit", "miss", "crit"):
        full[panel["word"]] = "on"
    if not full.getlist("targets"):
        full.pop("targets", None)
    return full


def box_for(panel: Values, field: str) -> str:
    """Where a fault in one of the command's fields is shown."""
    if panel["mode"].startswith(_AN_ACTION):
        return "dealt" if field == "amount" else field
    return _BOX_OF.get(field, field)


def _healing(panel: Values, amount: str) -> Values:
    full: Values = MultiDict({name: panel.getlist(name) for name in ("targets", "by", "source", "to") if name in panel})
    full["verb"], source = "heal", panel.get("source", "")
    if source in POTIONS:
        source = full["source"] = POTIONS[source]
        full.pop("by", None)
    if source not in SOURCES:
        if not amount:
            raise WrongField("amount", "Give dice or a number.")
        full["source"] = amount
        if source == "points" and "d" not in amount.lower():
            full["vp_only"] = "on"
    elif "d" in amount.lower():
        full["caster_level"] = str(_caster_level_for(source, amount))
    else:
        full["total"] = amount
    return full


def _caster_level_for(source: str, typed: str) -> int:
    """Dice that are typed for a spell say how strong a caster it had."""
    try:
        dice = read_dice(typed)
    except Refusal as refusal:
        raise WrongField("amount", refusal.message, *refusal.details) from None
    for level in range(1, MOST_LEVELS):
        if SOURCES[source].dice(level).text == dice.text:
            return level
    raise WrongField("amount", f"At no level does {source} roll {shown(typed)}.", "Type the total, or leave it empty.")


def rolls_dice(full: Values, rules: RuleSet) -> bool:
    if full["verb"] == "heal":
        source = full.get("source", "")
        spell = Healed(source, 1, 1, who="", to="wp" if full.get("to") else "")
        return rules.healing.rolls_healing(spell) and not (full.get("total") or source == "heal" or source.isdigit())
    return any(re.search(r"(?i)d[\d%]", each) for each in (*full.getlist("amount"), *full.getlist("more")))
