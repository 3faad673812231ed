"""The command that tells the ledger what a creature can do."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec.structs import replace

from ledger.commands.declaring.declaration import Excepting, Whom, argument, flag, given_in
from ledger.commands.play.care import source_name
from ledger.commands.play.doing import WithBlowFlags
from ledger.writing import action_words, blow_words, limits, terms
from ledger.writing.action_words import Several
from ledger.writing.context import Context, Plan
from ledger.writing.dice import Amount
from projections.character import Character
from projections.refusal import Refusal
from projections.rules.actions import repertoire
from projections.rules.actions.loads import healing_of
from projections.rules.characters.roster import MOST_LEVELS
from projections.rules.recovery.healing import SOURCES
from projections.stored import actions as stored
from projections.stored import events as e
from projections.views.actions import in_words
from projections.words import listed, many

_MOST_EFFECTS = 20
_OF_A_BLOW = ("damage", "extras")
# A field, and those of which it needs one.
_NEEDS = {
    **dict.fromkeys(("count", "crit", "rend", "swift", "called_shot"), ("attack",)),
    **dict.fromkeys(("nonlethal", "area", "threat", "frantic", "sneak", "halve_dr"), _OF_A_BLOW),
    **dict.fromkeys(("vp_only", "mercy", "augment"), ("heal",)),
    "types": (*_OF_A_BLOW, "rend"),
    "negates": ("save",),
    "caster_level": ("heal", "gives"),
    "to": ("heal", *_OF_A_BLOW),
}


class Action(WithBlowFlags, frozen=True, tag="action"):
    """Give someone an action to do: an attack, a breath, a spell or a potion.

    It takes the place of one with the same title. With neither an attack nor a save, it simply lands on each target."""

    _examples = (
        "action val longsword --attack +11/+6 --damage 1d8+4:slashing --crit 19-20",
        "action troll claws --attack +8 --count 2 --damage 1d6+5 --rend 1d6+7",
        "action troll melee --routine bite,claws",
        "action drake breath --damage 6d6:fire --save ref:16 --recharge 1d4",
        "action val drink --heal potion --spend potions",
        'action wolf --line "bite +2 (1d6+1 plus trip)"',
    )
    _title = "Give an action"
    _players_may = True

    targets: Whom
    title: Annotated[str, argument("action", "What it is called.", shown_as="TITLE")] = ""
    attack: Annotated[
        Several | None, flag("text", "An attack for each bonus.", shown_as="+11/+6", in_every_rule_set=True)
    ] = None
    count: Annotated[int | None, flag("number", "Make all those attacks this many times.")] = None
    ranged: Annotated[bool, flag("switch", "It is not melee.")] = False
    touch: Annotated[bool, flag("switch", "Against touch AC. Its poison or disease needs no wound.")] = False
    crit: Annotated[
        str | None, flag("text", "Threat range and multiplier. Default 20/x2.", shown_as="19-20/x3", label="Critical")
    ] = None
    damage: Annotated[
        Amount | None,
        flag("amount", "Such as 1d8+4:slashing or 1d6:str.", shown_as="AMOUNT[:TYPE]", is_the_amount=True),
    ] = None
    types: Annotated[
        str | Sequence[str],
        flag("type", "Such as silver,magic or +1.", "--type", shown_as="TYPES", repeats=True, label="Type"),
    ] = ()
    area: Annotated[bool, flag("switch", "A burst, as anything with a Reflex save for half is.")] = False
    rend: Annotated[Amount | None, flag("amount", "Dealt once, when two of its attacks hit one target.")] = None
    gives: Annotated[
        str | Sequence[str],
        flag(
            "effect",
            "A known effect, for whomever it lands on.",
            shown_as="EFFECT[:ARG]",
            repeats=True,
            label="Effects that it gives",
        ),
    ] = ()
    drain: Annotated[int | str | None, flag("text", "Negative levels, and their DC.", shown_as="N[:DC]")] = None
    save: Annotated[str | None, flag("text", "Each target saves for half.", shown_as="ref:20")] = None
    negates: Annotated[bool, flag("switch", "A passed save leaves no damage.")] = False
    heal: Annotated[
        Amount | None, flag("choice", "A named source, or dice.", shown_as="SOURCE", choices=(*SOURCES,))
    ] = None
    caster_level: Annotated[int | None, flag("number", "Caster level. Default: the doer's.", "--cl")] = None
    vp_only: Annotated[bool, flag("switch", "Its healing mends no wounds.", label="Heals no wounds")] = False
    mercy: Annotated[bool, flag("switch", "Lay on hands lifts bloodied.")] = False
    augment: Annotated[int | None, flag("number", "1 or 2: the VP share heals wounds.")] = None
    to: Annotated[
        str | None,
        flag("choice", "The one pool that it is aimed at.", shown_as="POOL", choices=("vp", "wp"), label="Aimed at"),
    ] = None
    spend: Annotated[
        str | None, flag("counter", "It takes one use of this counter of the doer's.", label="It spends a use of")
    ] = None
    recharge: Annotated[Amount | None, flag("amount", "In a combat, the rounds until it can be done again.")] = None
    routine: Annotated[
        str | Sequence[str] | None, flag("action", "It is these actions in order: a full attack.", shown_as="A,B")
    ] = None
    remove: Annotated[bool, flag("switch", "Take it away.")] = False
    excepting: Excepting = None
    line: Annotated[
        str | None,
        flag("text", "In place of the rest: attacks as a stat block or a sheet prints them.", label="As it is printed"),
    ] = None

    def _plan(self, context: Context) -> Plan:
        if self.line is not None:
            return self._as_printed(context, self.line)
        self._require_sense()
        doers = context.targets(self.targets, self.excepting)
        if self.remove:
            return Plan("action", [e.ActionRemoved(action_words.title_meant(c, self.title), who=c.id) for c in doers])
        return Plan("action", [e.ActionGiven(self._for(context, c), who=c.id) for c in doers])

    def _as_printed(self, context: Context, line: str) -> Plan:
        limits.at_most_one(**{name: True for name in given_in(self) if name not in ("targets", "excepting", "ranged")})
        from ledger.formats.offence.typed_lines import actions_in
        from ledger.formats.statblocks.blocks import plain

        left_out: list[str] = []
        actions = actions_in(
            plain(limits.text(line.expandtabs(1), "a line", needed=True)), left_out, ranged=self.ranged
        )
        if left_out:
            context.remarks.append(limits.printable(f"Not played: {'; '.join(left_out)[:2000]}."))
        doers = context.targets(self.targets, self.excepting)
        context.remarks += [f"And {each.title}: {in_words(each)}" for each in actions[1:]]
        if replaced := [each.title for each in actions if any(repertoire.find(c, each.title) for c in doers)]:
            context.remarks.append(f"This replaces their {listed(replaced, most=20)}.")
        return Plan("action", [e.ActionGiven(action, who=c.id) for c in doers for action in actions])

    def _require_sense(self) -> None:
        """Refuses values that would silently do nothing."""
        given = [name for name in given_in(self) if name not in ("targets", "title", "excepting")]
        if not self.title:
            raise Refusal("An action needs a `title`, or else a `line`.", code="missing-field")
        for alone in ("remove", "routine"):
            if alone in given:
                limits.at_most_one(**dict.fromkeys([alone, *given], True))
                return
        limits.at_most_one(attack=self.attack, save=self.save, heal=self.heal)
        limits.at_most_one(attack=self.attack, threat=self.threat)
        for harm in ("damage", "extras", "drain"):
            limits.at_most_one(heal=self.heal, **{harm: harm in given})
        for name in given:
            if name in _NEEDS and set(_NEEDS[name]).isdisjoint(given):
                needed = listed((f"`{each}`" for each in _NEEDS[name]), "or")
                raise Refusal(f"`{name}` needs {needed}.", code="missing-field")
        if {"attack", "save", "damage", "extras", "gives", "drain", "heal", "spend"}.isdisjoint(given):
            hint = "Say what it does, as with `attack` and `damage`, `heal` or `gives`."
            raise Refusal(f"{action_words.title(self.title)} would do nothing.", hint, code="missing-field")

    def _for(self, context: Context, doer: Character) -> stored.Action:
        title = action_words.title(self.title)
        if self.routine is not None:
            parts = action_words.pieces(self.routine)
            return stored.Action.with_no_attack(
                title, routine=tuple(action_words.title_meant(doer, each) for each in parts)
            )
        limits.number(len(many(self.gives)), "the effects of one action", 0, _MOST_EFFECTS)
        drain, drain_dc = (0, 0) if self.drain is None else action_words.drain(self.drain)
        action = stored.Action(
            title=title,
            **self._to_hit(),
            **self._to_harm(context),
            gives=tuple(action_words.gift(context, each, doer) for each in many(self.gives)),
            drain=drain,
            drain_dc=drain_dc,
            at_wounds=bool(blow_words.aimed_at(context.rules, self.to)),
            caster_level=limits.optional(self.caster_level, "a caster level", 1, MOST_LEVELS) or 0,
            spend="" if self.spend is None else terms.as_word(self.spend, "a counter's name"),
            recharge=None if self.recharge is None else terms.quantity(self.recharge),
        )
        limits.number(len(action.attack) * action.count, "the attacks of one action", 0, stored.MOST_ATTACKS)
        if action.rend and len(action.attack) * action.count < 2:
            raise Refusal("`rend` needs two attacks or more.", "Give `count`.", code="missing-field")
        return action if self.heal is None else self._healing(context, doer, action, self.heal)

    def _to_hit(self) -> dict[str, Any]:
        threat, multiplier = action_words.critical("20" if self.crit is None else self.crit)
        return {
            "attack": () if self.attack is None else action_words.bonuses(self.attack),
            "count": limits.optional(self.count, "`count`", 1, stored.MOST_ATTACKS) or 1,
            "ranged": self.ranged,
            "threat": threat,
            "multiplier": multiplier,
            "save": None if self.save is None else terms.save(self.save),
            "negates": self.negates,
        }

    def _to_harm(self, context: Context) -> dict[str, Any]:
        damage, types = (None, ()) if self.damage is None else action_words.damage(context, self.damage)
        types = tuple(dict.fromkeys((*types, *action_words.types(context, many(self.types)))))
        flags = [*self._flags("touch", "area", "vp_only", "mercy"), *(kind for kind in types if kind == "nonlethal")]
        return {
            "damage": damage,
            "extras": self._extras(context),
            "types": tuple(kind for kind in types if kind != "nonlethal"),
            "flags": tuple(dict.fromkeys(flags)),
            "rend": None if self.rend is None else terms.quantity(self.rend),
        }

    def _healing(self, context: Context, doer: Character, action: stored.Action, source: Amount) -> stored.Action:
        name, augment = source_name(str(source)), limits.optional(self.augment, "`augment`", 1, 2) or 0
        action = replace(action, heal=name, heal_dice=None if name else terms.quantity(source), augment=augment)
        spell, _ = healing_of(doer, action)
        if not spell.source and (spell.to or context.rules.healing.needs_a_source(spell)):
            hint = "Name a source or dice in its place, or give `vp_only`."
            raise Refusal("A plain number does not say how many wound points it heals.", hint, code="missing-field")
        return action
