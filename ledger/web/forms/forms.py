"""A command's form, made from its declaration."""

import inspect
from collections.abc import Sequence
from itertools import groupby
from typing import Literal, get_args

from msgspec import Struct
from werkzeug.datastructures import MultiDict

from ledger.commands.declaring import catalogue
from ledger.commands.declaring.command import Command
from ledger.commands.declaring.declaration import Field, fields_of, verb_of
from ledger.web.forms.wording import INNER, title_of
from projections.refusal import Refusal
from projections.rules.core.rule_set import RuleSet
from projections.stored.sheet import USUAL_TYPES, Role
from projections.views.status import CharacterStatus
from projections.words import crowds, shown
from projections.words import kind_of as crowd_of

Values = MultiDict[str, str]
Control = Literal["text", "select", "checks", "switch", "contents", "fighters", "hidden"]
CORRECTIONS = ("void", "amend", "insert")  # these are shown before they are made

# What a GM usually fills in, beside what is required. The rest is folded away.
_USUAL = {
    "by", "types", "multiplier", "roll", "total", "rounds", "duration", "remove", "reason", "con", "vp", "vp_max",
    "hit_die", "fort", "ref", "will", "init", "size", "dr", "role", "count", "encounter", "caster_level", "days", "bed",
    "care", "until_healed", "before", "after", "initiative", "value", "restore", "dc", "as_name", "charges", "secret",
    "mook", "party", "skip_bad", "favored", "keep", "unliving", "players", "spell", "permanent",
    "inflicts", "hidden", "together", "ac", "cr", "attack", "damage",
}  # fmt: skip
_USUAL_WITH_TWO_DCS = {"strength", "touch_ac", "threat_dc", "hit_dc"}  # wounds and threats are worked out from these
_USUAL_FOR_AN_EFFECT = {"by", "caster_level", "rounds", "duration", "secret", "damage", "save"}
_ONLY_IF_GIVEN = ("seed", "override", "lift", "excepting", "newest", "more")
_IN_THE_LIST = ("surprised", "hidden")  # of fighters
_OPEN_CHOICES = ("condition", "source")  # other words will do too
_SHEET = ("name", "level", "con", "vp", "vp_max", "hit_die", "ac", "fort", "ref", "will", "init", "size", "dr", "role")
# The encounter decides who is listed for a fight.
_FIRST = {"add": _SHEET, "set": _SHEET, "combat start": ("encounter",), "combat join": ("encounter",)}
_ROLES = {"party": "One of the party", "npc": "An NPC or monster", "mook": "A mook, who drops early"}
_GROUPS = [("party", "The whole party"), ("npcs", "All NPCs")]


class Cast(Struct, frozen=True):
    """What a form can offer."""

    rules: RuleSet
    characters: list[CharacterStatus]
    fighting: list[str] = []
    encounters: dict[str, list[CharacterStatus]] = {}
    words: dict[str, list[str]] = {}  # by the kind of field


class Fighter(Struct, frozen=True):
    """One character, or a crowd with their names joined by commas."""

    name: str
    label: str
    role: str
    is_in: bool
    initiative: str
    is_surprised: bool
    is_hidden: bool
    was_hidden: bool  # before the fight, and so stays


class Widget(Struct):
    name: str
    label: str
    help: str
    control: Control
    values: list[str]
    required: bool = False
    is_usual: bool = False
    is_asked: bool = False  # it is what the GM came to fill in
    is_a_number: bool = False
    options: Sequence[tuple[str, str]] = ()  # for text, these are only suggestions
    fighters: Sequence[Fighter] = ()


class Form(Struct):
    verb: str
    title: str
    summary: str
    widgets: list[Widget]
    prefix: str = ""
    inner: "Form | None" = None
    inner_verbs: Sequence[tuple[str, str]] = ()

    def widget(self, name: str, label: str | None = None, help: str | None = None) -> Widget:
        """For a form that is laid out by hand, and may have its own words."""
        found = next(each for each in self.widgets if each.name == name)
        found.label, found.help = label or found.label, found.help if help is None else help
        return found

    @property
    def confirms(self) -> bool:
        return self.verb in CORRECTIONS


def commands_under(rules: RuleSet) -> list[type[Command]]:
    return [kind for kind in catalogue.commands() if verb_of(kind) not in rules.lacking]


def kind_of(verb: str) -> type[Command]:
    kind = catalogue.find(verb[:80])
    if kind is None or not issubclass(kind, Command):
        raise Refusal(f"There is no command {shown(verb)}.", code="unknown-verb")
    return kind


def summary_of(kind: type[Command]) -> str:
    return inspect.cleandoc(kind.__doc__ or "").partition("\n")[0]


def form_of(values: Values, cast: Cast, prefix: str = "") -> Form:
    kind = kind_of(values.get(f"{prefix}verb", "hit" if prefix else ""))
    verb, fields = verb_of(kind), fields_of(kind)
    form = Form(verb, title_of(verb), summary_of(kind), [], prefix)
    if any(field.kind == "command" for field in fields) and not prefix:
        form.inner = form_of(values, cast, INNER)
        in_the_past = [verb_of(each) for each in commands_under(cast.rules) if each._fits_in_the_past]
        form.inner_verbs = sorted(((each, title_of(each)) for each in in_the_past), key=lambda pair: pair[1])
        # The whole command is there to be changed, so the ways to change one thing are not.
        fields = tuple(field for field in fields if field.kind in ("entry", "text"))
    for field in fields:
        is_given = any(values.getlist(prefix + field.name)) or field.name in values.getlist("asks")
        is_in_the_list = field.name in _IN_THE_LIST and field.kind == "targets"
        is_left_out = is_in_the_list or (field.name in _ONLY_IF_GIVEN and not is_given)
        if not (is_left_out or field.feature in cast.rules.lacking):
            form.widgets.append(_widget(verb, field, values, cast, prefix))
    _arrange(form, values)
    return form


def _arrange(form: Form, values: Values) -> None:
    first = {form.prefix + name: place for place, name in enumerate(_FIRST.get(form.verb, ()))}
    form.widgets.sort(key=lambda each: first.get(each.name, len(first)))
    is_a_filled_in_sheet = form.verb == "set" and values.get("name")
    if is_a_filled_in_sheet:
        form.title, form.widgets[0].control = f"Edit the sheet of {values['name']}", "hidden"


def _widget(verb: str, field: Field, values: Values, cast: Cast, prefix: str) -> Widget:
    given = [each for each in values.getlist(prefix + field.name) if each]
    is_asked = field.name in values.getlist("asks")
    usual = _USUAL_FOR_AN_EFFECT if verb in ("effect", "define") else _USUAL
    if "hit-dc" not in cast.rules.lacking:
        usual = usual | _USUAL_WITH_TWO_DCS
    widget = Widget(prefix + field.name, field.label, field.help, "text", given, field.required)
    widget.is_asked = is_asked
    widget.is_usual = bool(field.required or field.is_argument or given or is_asked or field.name in usual)
    if field.name in ("vp", "vp_max"):
        widget.label, widget.help = f"{cast.rules.vitality.label} maximum", "Feats included."
    match field.kind:
        case "switch":
            widget.control = "switch"
        case "character" | "targets" | "retired":
            _of_characters(widget, field, cast)
        case "initiatives":
            widget.control, widget.fighters = "fighters", _fighters(verb, values, cast, widget.name)
            widget.help = "An initiative that is left empty is rolled."
        case "contents":
            widget.control, widget.label, widget.help = "contents", "Stat blocks or a roster", "Or choose a file."
        case "choice":
            _of_choices(widget, field)
        case "option":
            widget.control, widget.options = "select", [(each.name, each.text) for each in cast.rules.options]
        case "encounter" if verb.startswith(("combat", "enter")):
            widget.options = [(name, name) for name in cast.encounters]
            widget.control = "select" if cast.encounters or field.required else "hidden"
        case _:
            _of_text(widget, field, verb, cast)
    return widget


def _of_characters(widget: Widget, field: Field, cast: Cast) -> None:
    names = cast.words.get("retired", []) if field.kind == "retired" else [c.name for c in cast.characters]
    groups = _GROUPS if field.kind == "targets" and field.default == "party" else []
    if not widget.values and groups:
        widget.values = ["party"]
    known = {*names, *dict(groups)}
    widget.options = [
        *groups,
        *((name, name) for name in (*names, *(v for v in widget.values if v not in known)) if name),
    ]
    widget.control = "select" if field.kind == "character" else "checks"
    if field.is_argument:
        widget.label, widget.help = widget.label if field.kind == "targets" else "Who", ""


def _of_choices(widget: Widget, field: Field) -> None:
    choices = get_args(Role) if field.switches else field.choices
    widget.options = [(each, _ROLES.get(each, each) if field.switches else each) for each in choices]
    if field.repeats:
        widget.control = "checks"
    elif field.name not in _OPEN_CHOICES:
        widget.control = "select"
        if not widget.values and isinstance(field.default, str):
            widget.values, widget.required = [field.default], True


def _of_text(widget: Widget, field: Field, verb: str, cast: Cast) -> None:
    words = USUAL_TYPES if field.kind == "type" else cast.words.get(field.kind, ())
    widget.options = [(each, each) for each in words]
    widget.is_a_number = field.kind in ("number", "entry")
    if field.shown_as and field.shown_as != field.shown_as.upper():
        widget.help += f" Such as {field.shown_as}."
    if field.repeats:
        widget.help += " Put ; between several."
    if len(widget.values) > 1:
        widget.values = [("; " if field.repeats else ",").join(widget.values)]
    is_settled_already = field.kind in ("entry", "entries", "entry-or-character") and widget.values
    if is_settled_already or (verb == "import" and field.name == "source"):
        widget.control = "hidden"


def _fighters(verb: str, values: Values, cast: Cast, name: str) -> list[Fighter]:
    """A fight starts with everyone who is up, or with the party and an encounter."""

    def given(field: str) -> list[str]:
        return [each for each in values.getlist(name.replace("initiatives", field)) if each]

    is_joining, named = verb == "combat join", given("initiatives")
    waiting = cast.encounters.get(next(iter(given("encounter")), ""), [])
    able = [c for c in (*cast.characters, *waiting) if "dead" not in c.conditions]
    able = [c for c in able if not (is_joining and c.name in cast.fighting)]

    def crowd(c: CharacterStatus) -> str:
        is_alone = c.role == "party" or c.name in named or not given("together")
        return c.id if is_alone else f"{crowd_of(c.name)} {c.encounter}"

    fighters = []
    for _, members in groupby(able, crowd):
        first, *_ = together = list(members)
        who = ",".join(c.name for c in together)
        if first.encounter:
            is_in = first.name not in ",".join(given("excepting")).split(",")
        elif any(each not in (c.name for c in waiting) for each in ",".join(named).split(",") if each):
            is_in = who in named
        else:
            is_in = not is_joining and (first.role == "party" or not waiting)
        label, initiative = crowds([c.name for c in together]), values.get(f"{name}.{who}", "")
        is_surprised, is_hidden = who in given("surprised"), who in given("hidden")
        was_hidden = all(c.hidden for c in together)
        fighters.append(Fighter(who, label, first.role, is_in, initiative, is_surprised, is_hidden, was_hidden))
    return fighters
