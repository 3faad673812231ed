"""Forms that open filled in: an entry as it stands, and a sheet."""

from contextlib import suppress
from typing import Any

from werkzeug.datastructures import MultiDict

from ledger.campaign import Campaign
from ledger.commands.declaring import spelling
from ledger.commands.declaring.command import Command
from ledger.commands.declaring.declaration import verb_of
from ledger.commands.history.standing import AsItStands
from ledger.text.typed import lines, parsing
from ledger.text.typed.verbs import HelpWanted
from ledger.web.forms.forms import Values
from ledger.web.forms.wording import INNER, as_fields
from projections.refusal import LedgerError

_NUMBERS = (
    *("con", "strength", "dex", "intelligence", "wis", "cha", "size", "fort", "ref", "will", "init"),
    *("armor", "hardness", "fast_healing", "regeneration", "threat_dc", "hit_dc"),
    *("ac", "touch_ac", "flat_ac", "caster_level", "cr", "hit_dice"),
)
_LISTS = ("dr", "immune", "vulnerable", "traits")


def fill_in(campaign: Campaign, entry: int, values: Values) -> AsItStands:
    """Returns how everyone stood at that point, since the form is to name them as they were called then."""
    is_an_insertion = values["verb"] == "insert"
    found = campaign.as_it_stands(entry, _typed_as, after=is_an_insertion)
    if found.command and not is_an_insertion and values.get(f"{INNER}verb", "") in ("", verb_of(type(found.command))):
        if not any(name.startswith(INNER) and name != f"{INNER}verb" for name in values):
            values.pop(f"{INNER}verb", None)
            values.update(MultiDict(list(as_fields(spelling.as_data(found.command), INNER))))
            _apply_advice(values)
    return found


def _apply_advice(values: Values) -> None:
    """Advice may offer to change one thing, which the whole form then shows."""
    if multiplier := values.pop("crit", None):
        values[f"{INNER}verb"], values[f"{INNER}multiplier"] = "crit", multiplier


def _typed_as(line: str) -> Command | None:
    """None unless the stored words are a whole command."""
    with suppress(LedgerError, HelpWanted):
        request = parsing.parse_at_a_prompt(lines.split(line, comments=False), parsing.no_files("a form")).request
        command = request if verb_of(type(request)) not in ("amend", "insert") else getattr(request, "command", None)
        return command if isinstance(command, Command) else None
    return None


def sheet_of(campaign: Campaign, name: str) -> Values:
    sheet, own_maximum = campaign.sheet_as_set(name)
    given: dict[str, Any] = {field: getattr(sheet, field) for field in (*_NUMBERS, *_LISTS)}
    given |= {"resist": [f"{kind}:{amount}" for kind, amount in sheet.resist or ()], "vp_max": own_maximum}
    given["role"] = campaign.character(name).role
    return MultiDict([pair for pair in as_fields({"verb": "set", **given}) if pair[0] != "verb"])
