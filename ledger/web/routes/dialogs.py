"""What opens over a room: a command's form, a sheet, an entry, a creature, and the list of all that can be done."""

from contextlib import suppress

from flask import Blueprint, Response, request
from werkzeug.datastructures import MultiDict

from ledger.bestiary import Bestiary
from ledger.campaign import Campaign
from ledger.commands.declaring.declaration import verb_of
from ledger.commands.play.doing import Do
from ledger.formats.exports import charts
from ledger.table.table import Table
from ledger.web import fighting
from ledger.web.forms import amending, blow, forms, submissions
from ledger.web.forms.forms import Cast, Values
from ledger.web.pages import render
from ledger.web.routes import api
from ledger.writing import limits
from projections.refusal import Refusal
from projections.rules.recovery.healing import SOURCES
from projections.rulesets import RULE_SETS
from projections.stored.sheet import USUAL_CONDITIONS
from projections.views.status import Encounter, Status

_OWN_HISTORY = 8
_MOST_CHARTED = 300
_MOST_RETIRED = 200
_MADE_FOR = ("check", "condition", "effect", "action", "rest", "downtime")  # each has a template of its own


def _effects_in(campaign: Campaign) -> list[str]:
    statements = [each.rule.partition(".") for each in campaign.rules().statements]
    return [name for group, _, name in statements if group in ("known", "defined")]


def cast_of(campaign: Campaign, status: Status, waiting: list[Encounter], verbs: set[str]) -> Cast:
    rules, encounters = RULE_SETS[status.rules], {each.name: each.characters for each in waiting}
    words = {
        "effect": _effects_in(campaign),
        "counter": list(dict.fromkeys(name for c in status.characters for name in c.uses)),
        "feat": [feat.name for feat in rules.feats],
        "encounter": list(encounters),
        "creature": [c.name for c in status.characters],
    }
    if "recall" in verbs:
        words["retired"] = [c.name for c in campaign.status(retired=True).characters[::-1][:_MOST_RETIRED]]
    fighting = [each.name for each in status.combat.order] if status.combat else []
    return Cast(rules, status.characters, fighting, encounters, words)


def _form(campaign: Campaign, asked: Values) -> str:
    values: Values = MultiDict(blow.spelt_out(asked) if blow.is_the_panel(asked) else asked)
    verb, status, waiting = values.get("verb"), campaign.status(), campaign.encounters().encounters
    if verb in ("combat start", "combat join") and "listed" not in values:
        values["together"] = "on"
    was: Values = MultiDict()
    place = values.get("entry" if verb == "amend" else "after", type=int)
    if verb in ("amend", "insert") and place:
        then = amending.fill_in(campaign, place, values)
        status, waiting = then.status, then.encounters
    if verb == "set" and values.get("name"):
        was = amending.sheet_of(campaign, values["name"])
        values.update(was)
    cast = cast_of(campaign, status, waiting, {verb or "", values.get("inner.verb", "")})
    form = forms.form_of(values, cast)
    about = place or values.get("entry", type=int) or values.get("dispute", type=int)
    is_about_one = about and len(values.getlist("entry")) < 2
    entry = campaign.heading(about) if about and is_about_one else None
    if place and entry and (verb, entry.verb) == ("amend", "do"):
        # The GM needs to see the d20s that are to be changed.
        entry = campaign.why(place).now
    passes_time = verb in ("rest", "sleep", "downtime") and any(c.role == "party" for c in status.characters)
    outlooks = campaign.forecast().characters if passes_time else []
    owed = [each for c in status.characters if verb == "check" and c.name == values.get("name") for each in c.owes]
    owed = [each for each in owed if values.get("against") in (None, "", each.check)]
    is_plain = not any(
        name in values for name in ("in_full", "override", "remove")
    ) and "override" not in values.getlist("asks")
    is_made_for_it = verb in _MADE_FOR and is_plain and (verb != "check" or owed)
    shown = {"form": form, "values": values, "was": was, "entry": entry, "outlooks": outlooks, "owed": owed}
    return render("form", **shown, status=status, own_fields=f"deeds/{verb}.html" if is_made_for_it else None)


def routes(table: Table) -> Blueprint:
    dialogs = Blueprint("dialogs", __name__)

    @dialogs.get("/form")
    def form() -> str:
        with table.held() as campaign:
            return _form(campaign, request.args)

    @dialogs.get("/find")
    def find() -> str:
        with table.held() as campaign:
            status, effects = campaign.status(), _effects_in(campaign)
            fighters = [each.name for each in status.combat.order] if status.combat else []
            sheets = campaign.sheet(fighters).characters if fighters else []
        commands = [(verb_of(kind), forms.summary_of(kind)) for kind in forms.commands_under(RULE_SETS[status.rules])]
        known = {"effects": effects, "conditions": USUAL_CONDITIONS, "sources": SOURCES}
        return render("find", commands=commands, characters=status.characters, sheets=sheets, **known)

    @dialogs.get("/sheet")
    def sheet() -> str:
        with table.held() as campaign:
            c, status = campaign.character(request.args.get("name", "")), campaign.status()
            shown = {"c": c, "sheet": campaign.sheet(c.name).characters[0], "given": campaign.sheet_as_set(c.name)[0]}
            entries, template = (
                campaign.log(c.name, last=_OWN_HISTORY)[::-1],
                "editing" if "edit" in request.args else "sheet",
            )
            return render(template, **shown, status=status, rules=RULE_SETS[status.rules], entries=entries)

    @dialogs.get("/chances")
    def chances() -> Response:
        found = {}
        with suppress(Refusal), table.aside() as campaign:
            do = submissions.command_of(blow.spelt_out(request.args))
            if isinstance(do, Do):
                found = fighting.chances(campaign, do, request.args.getlist("at"))
        return api.as_json(found)

    @dialogs.get("/charts")
    def character_charts() -> str:
        with table.held() as campaign:
            c, labels = campaign.character(request.args.get("name", "")), campaign.status().pools
            history = campaign.log(c.name, last=_MOST_CHARTED)
            title = "The campaign" if len(history) < _MOST_CHARTED else f"Their newest {_MOST_CHARTED} entries"
            drawn = [
                charts.pools(title, c.id, labels, history),
                charts.forecast(campaign.forecast(c.name).characters[0]),
            ]
            if campaign.outline().fights:
                fight = campaign.replay()
                drawn.insert(0, charts.pools("The last fight", c.id, labels, (each.account for each in fight.frames)))
            return render("charts", c=c, charts=[chart for chart in drawn if chart])

    @dialogs.get("/why/<int:entry>")
    def why(entry: int) -> str:
        with table.held() as campaign:
            return render("why", why=campaign.why(entry), outline=campaign.outline(), seat=None)

    @dialogs.get("/entry")
    def by_number() -> str:
        return why(limits.read_number(request.args.get("number", "").strip().removeprefix("#"), "an entry's number", 1))

    @dialogs.get("/why")
    def why_value() -> str:
        with table.held() as campaign:
            why = campaign.why_value(request.args.get("name", ""), request.args.get("subject", ""))
            return render("provenance", why=why)

    @dialogs.get("/what-if")
    def what_if() -> str:
        with table.held() as campaign:
            view = campaign.what_if(request.args.get("option", ""), request.args.get("value", ""))
            return render("what_if", view=view, option=RULE_SETS[view.status.rules].option(view.option))

    @dialogs.get("/creature")
    def creature() -> str:
        return render("creature", beast=Bestiary().show(request.args.get("name", "")))

    @dialogs.get("/bestiary/add")
    def stock() -> str:
        return render("stock")

    return dialogs
