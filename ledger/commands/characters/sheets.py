"""Commands that add a character, or change the numbers on their sheet."""

from collections.abc import Sequence
from typing import Annotated

from msgspec.structs import replace

from ledger.commands.declaring.command import Command
from ledger.commands.declaring.declaration import ForEncounter, Hidden, Name, argument, flag, implied
from ledger.commands.declaring.defended import Defended, Words
from ledger.writing import defences, limits, lookup
from ledger.writing.context import Context, Plan
from ledger.writing.dice import MOST_SIDES, read_dice
from ledger.writing.newcomers import Namer
from projections.refusal import Refusal, advise
from projections.rules.characters.roster import MOST_LEVELS
from projections.stored import events as e
from projections.stored.sheet import SIZES, UNLIVING_TRAITS, Role, Sheet
from projections.words import counted, many

_MOST_ROLLS_SHOWN = _MOST_OFFERED = _LARGEST_USUAL_DIE = 20


def offer_to_join(context: Context, added: Sequence[e.Added]) -> None:
    """Or they would be left out of the order in silence."""
    arriving = [event.name for event in added if not event.encounter]
    if context.state.combat and 0 < len(arriving) <= _MOST_OFFERED:
        context.advice.append(
            advise("To bring them into the combat", "combat join", initiatives=dict.fromkeys(arriving))
        )


class _WithSheet(Defended, frozen=True, kw_only=True):
    con: Annotated[int | None, flag("number", "Constitution.")] = None
    strength: Annotated[int | None, flag("number", "Strength. Default 10.", "--str", label="Str")] = None
    size: Annotated[str | None, flag("choice", "From fine to colossal.", shown_as="SIZE", choices=SIZES)] = None
    fort: Annotated[int | None, flag("number", "Fortitude bonus. Default: the Con modifier.")] = None
    will: Annotated[int | None, flag("number", "Will bonus.")] = None
    init: Annotated[int | None, flag("number", "Initiative bonus.", label="Initiative")] = None
    armor: Annotated[int | None, flag("number", "Adds to DR, where a table plays it so.")] = None
    threat_dc: Annotated[int | None, flag("number", "An attack threatens from this.", label="Threat DC")] = None
    hit_dc: Annotated[int | None, flag("number", "An attack hits from this.", label="Hit DC")] = None
    dex: Annotated[int | None, flag("number", "Dexterity.")] = None
    intelligence: Annotated[int | None, flag("number", "Intelligence.", "--int", label="Int")] = None
    wis: Annotated[int | None, flag("number", "Wisdom.")] = None
    cha: Annotated[int | None, flag("number", "Charisma.")] = None
    ref: Annotated[int | None, flag("number", "Reflex bonus. Default: the Dex modifier, or 0.")] = None
    hardness: Annotated[int | None, flag("number", "Comes off every blow, after DR.")] = None
    ac: Annotated[int | None, flag("number", "Armor class.", label="AC")] = None
    touch_ac: Annotated[int | None, flag("number", "Default: the AC.", label="Touch AC")] = None
    flat_ac: Annotated[int | None, flag("number", "Flat-footed AC. Default: the AC.", label="Flat-footed AC")] = None
    caster_level: Annotated[int | None, flag("number", "Default: the level.")] = None
    cr: Annotated[str | int | None, flag("text", "Challenge rating.", shown_as="1/2", label="CR")] = None
    hit_dice: Annotated[
        str | None, flag("text", "As printed, for spawn to roll.", shown_as="4d8+12", label="Printed Hit Dice")
    ] = None

    def _sheet(self, context: Context) -> Sheet:
        sheet = replace(
            self._defences(),
            hardness=limits.optional(self.hardness, "hardness"),
            ac=limits.optional_signed(self.ac, "AC"),
            touch_ac=limits.optional_signed(self.touch_ac, "touch AC"),
            flat_ac=limits.optional_signed(self.flat_ac, "flat-footed AC"),
            caster_level=limits.optional(self.caster_level, "a caster level", 1, MOST_LEVELS),
            cr=None if self.cr is None else defences.challenge_rating(self.cr),
            hit_dice=None if self.hit_dice is None else read_dice(self.hit_dice).text or None,
            dex=limits.optional(self.dex, "Dex"),
            intelligence=limits.optional(self.intelligence, "Int"),
            wis=limits.optional(self.wis, "Wis"),
            cha=limits.optional(self.cha, "Cha"),
            ref=limits.optional_signed(self.ref, "Reflex"),
            con=limits.optional(self.con, "Con"),
            strength=limits.optional(self.strength, "Str"),
            size=None if self.size is None else defences.size(self.size),
            fort=limits.optional_signed(self.fort, "Fortitude"),
            will=limits.optional_signed(self.will, "Will"),
            init=limits.optional_signed(self.init, "initiative"),
            armor=limits.optional(self.armor, "armor"),
            threat_dc=limits.optional_signed(self.threat_dc, "a DC"),
            hit_dc=limits.optional_signed(self.hit_dc, "a DC"),
        )
        defences.remark_on_own_types(sheet, context.remarks)
        return sheet


class Add(_WithSheet, frozen=True, tag="add"):
    """Add a party member, an NPC or a crowd."""

    _examples = (
        "add Ana --level 3 --con 14 --hit-die 8 --rolls 5,7",
        "add Goblin --level 1 --con 12 --vp 0 --mook --count 8",
    )
    _title = "Add a character"

    name: Annotated[str, argument("text", "Up to 80 characters, with no comma, * or =.", shown_as="NAME")]
    level: Annotated[int, flag("number", "Or Hit Dice.")]
    unliving: Annotated[bool, flag("switch", "A construct or undead, which has no Con.")] = False
    vp: Annotated[
        int | None, flag("number", "The VP or hit point maximum, feats included.", "--vp", "--hp", label="Maximum")
    ] = None
    hit_die: Annotated[int | None, flag("number", "Work their maximum out from this die.")] = None
    rolls: Annotated[
        Sequence[int], flag("numbers", "Hit die results from level 2 on, or one for every level. The rest are rolled.")
    ] = ()
    favored_levels: Annotated[int, flag("number", "Each grants 1 VP.", label="Favored class levels")] = 0
    feats: Annotated[Words, flag("feat", "A feat that they have.", "--feat", repeats=True)] = ()
    role: Annotated[
        Role,
        implied(
            "choice",
            "One of the party, an NPC, or a mook.",
            switches={"npc": "Not one of the party.", "mook": "An NPC who drops early, and is retired once fallen."},
        ),
    ] = "party"
    count: Annotated[int | None, flag("number", "Add this many, numbered.")] = None
    encounter: ForEncounter = None
    hidden: Hidden = False

    def _plan(self, context: Context) -> Plan:
        limits.at_most_one(vp=self.vp, hit_die=self.hit_die)
        namer = Namer(context)
        events = [self._rolled(context, event) for event in namer.assign(self._events(context, namer))]
        offer_to_join(context, events)
        return Plan("add", events)

    def _events(self, context: Context, namer: Namer) -> list[e.Added]:
        self._require_complete(context.rules.vitality.label)
        level, sheet = limits.number(self.level, "a level", 1, MOST_LEVELS), self._sheet(context)
        if sheet.regeneration and not sheet.regeneration.amount:
            sheet = replace(sheet, regeneration=None)
        event = e.Added(
            limits.name(self.name),
            self.role,
            level,
            sheet,
            vp=limits.optional(self.vp, "VP"),
            hit_die=limits.optional(self.hit_die, "a hit die", 1, MOST_SIDES) or 0,
            favored=limits.number(self.favored_levels, f"favored levels at level {level}", 0, level),
            feats=tuple(limits.word(feat, "a feat") for feat in many(self.feats)),
            encounter=lookup.encounter_to_wait_for(context.state, self.encounter),
            hidden=self.hidden,
        )
        if len(self.rolls) > level:
            raise Refusal(f"Level {level} takes at most {counted(level, 'roll')}, not {len(self.rolls)}.")
        if self.count is None:
            return [event]
        count = limits.number(self.count, "`count`", 1, limits.MOST_COUNT)
        return [replace(event, name=namer.numbered(event.name)) for _ in range(count)]

    def _require_complete(self, vitality: str) -> None:
        limits.at_most_one(con=self.con, unliving=self.unliving)
        is_unliving = self.unliving or not set(UNLIVING_TRAITS).isdisjoint(defences.traits(many(self.traits or ())))
        limits.at_most_one(vp=self.vp, rolls=self.rolls or None)
        if self.con is None and not is_unliving:
            hint = "Give `con`, or `unliving` for a construct or undead."
            raise Refusal("A character needs a Con score.", hint, code="missing-field")
        if self.ac is None and (self.touch_ac, self.flat_ac) != (None, None):
            raise Refusal("`touch_ac` and `flat_ac` need `ac`.", code="missing-field")
        if self.vp is None and self.hit_die is None:
            hint = "Give the total with `vp`, or the die with `hit_die`."
            raise Refusal(f"A character needs {vitality}.", hint, code="missing-field")
        limits.optional(self.con, "Con", 1)

    def _rolled(self, context: Context, event: e.Added) -> e.Added:
        """Every level gets a result, even a first that the options ignore today: a refold never rolls."""
        if event.vp is not None:
            return event
        given = dict(enumerate(self.rolls, 1 if len(self.rolls) == event.level else 2))
        levels = range(1, event.level + 1)
        rolls = tuple(context.roller.face(f"level {at} {event.who}", event.hit_die, given.get(at)) for at in levels)
        rolled = [str(rolls[at - 1]) for at in levels[1:] if at not in given]
        if rolled:
            more = " ..." if len(rolled) > _MOST_ROLLS_SHOWN else ""
            context.remarks.append(f"Rolled for {event.name}: {', '.join(rolled[:_MOST_ROLLS_SHOWN])}{more}")
        return replace(event, rolls=rolls)


class Set(_WithSheet, frozen=True, tag="set"):
    """Change a sheet from now on.

    A list of defences replaces the old one, and the word none empties it. To mend a mistake from the start, amend the
    entry that added them."""

    _examples = ("set ana --con 12", "set ana --dr 10/adamantine --resist none")
    _title = "Edit the sheet"

    name: Name
    vp_max: Annotated[
        int | None, flag("number", "A new VP or hit point maximum.", "--vp-max", "--hp-max", label="Maximum")
    ] = None

    role: Annotated[
        Role | None,
        implied("choice", "", switches={"party": "Into the party.", "npc": "As an NPC.", "mook": "As a mook."}),
    ] = None

    def _plan(self, context: Context) -> Plan:
        sheet, vp_max = self._sheet(context), limits.optional(self.vp_max, "VP")
        who = context.one(self.name).id
        if sheet == Sheet() and vp_max is None and self.role is None:
            raise Refusal("There is nothing to change.", "Give a new value, such as `con`.", code="missing-field")
        return Plan("set", [e.SheetChanged(sheet, vp_max, self.role, who=who)])


class LevelUp(Command, frozen=True, tag="level-up"):
    """Gain a level."""

    _examples = ("level-up ana --roll 6 --favored",)
    _title = "Gain a level"

    name: Name
    roll: Annotated[
        int | None, flag("number", "The hit die's result. Without it, the program rolls.", label="The hit die shows")
    ] = None
    hit_die: Annotated[int | None, flag("number", "Default: the last one used.")] = None
    favored: Annotated[bool, flag("switch", "A favored class level: 1 VP more.", label="Favored class")] = False

    def _plan(self, context: Context) -> Plan:
        c = context.one(self.name)
        sides = limits.optional(self.hit_die, "a hit die", 1, MOST_SIDES) or c.hit_die
        if not sides and self.roll is None:
            hint = "Give the result with `roll`, or the die with `hit_die`."
            raise Refusal(f"{c.name}'s hit die is not known.", hint, code="missing-field")
        if not sides and (self.roll or 0) > _LARGEST_USUAL_DIE:
            raise Refusal(f"No usual hit die shows {self.roll}.", "If theirs does, give `hit_die`.", code="past-limit")
        roll = context.roller.face("level", sides or MOST_SIDES, self.roll)
        return Plan("level-up", [e.LevelGained(roll, sides, self.favored, who=c.id)])
