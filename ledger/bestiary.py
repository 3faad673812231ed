"""The GM's own store of creatures, which all their campaigns share."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from ledger.checked_calls import public
from ledger.formats.records import Creature
from ledger.formats.shelf import Shelf
from ledger.store.database import Location
from ledger.writing import limits
from ledger.writing.defences import challenge_rating
from projections.refusal import Refusal, advise
from projections.rules.characters.challenge import xp_for
from projections.views.sheets import ActionStatus, action_status
from projections.words import name_key, shown, words_in_any_order


class Beast(Struct, frozen=True):
    name: str
    cr: str  # "" if none was given
    level: int
    hp: int | None  # None if they are rolled from a hit die


class Beasts(Struct, frozen=True):
    creatures: list[Beast]
    outdated: list[str] = []  # those that were added before attacks were read, and would gain by being added again


class BeastInFull(Beast, frozen=True):
    sheet: list[str]
    feats: list[str]
    left_out: list[str]
    actions: list[ActionStatus] = []
    printed: str = ""
    outdated: bool = False


class Stocked(Struct, frozen=True):
    added: list[BeastInFull]
    replaced: list[str]
    skipped: list[str]


class Bestiary:
    """At `location`, or else at WOUNDS_BESTIARY, or in the user's data folder. `Spawn` reads one of the last two."""

    def __init__(self, location: Location | None = None) -> None:
        self._location = location

    @public
    def add(self, texts: Mapping[str, str], *, skip_bad: bool = False) -> Stocked:
        """Adds all that `Import` could read in these texts, which are given by what to call each, or else nothing."""
        from ledger.commands.characters.arrivals import each_taken
        from ledger.formats.detection import read_records

        found: dict[str, tuple[Creature, BeastInFull]] = {}
        skipped: list[str] = []
        for source, text in texts.items():
            for creature, beast in each_taken(read_records(text), source, _checked, skipped if skip_bad else None):
                found[name_key(beast.name)] = (replace(creature, damage=0, nonlethal=0), beast)
        replaced = Shelf(self._location).put(creature for creature, _ in found.values())
        added = [beast for _, beast in found.values()]
        return Stocked(added, [beast.name for beast in added if name_key(beast.name) in replaced], skipped)

    @public
    def list(self, text: str = "", *, cr: str | int | None = None) -> Beasts:
        """Those whose names have every word of `text`. `cr` is one rating, or a range such as "1/2-3"."""
        found = Shelf(self._location).holding(limits.text(text, "the text", 200))
        found = [each for each in found if cr is None or _is_within(_in_brief(each).cr, str(cr))]
        return Beasts(list(map(_in_brief, found)), [each.fields["name"] for each in found if each.actions is None])

    @public
    def show(self, name: str) -> BeastInFull:
        """By its name, or a unique start of that."""
        return _checked(Shelf(self._location).one(limits.word(name, "a name")))[1]

    @public
    def remove(self, name: str) -> Beast:
        """By its whole name. Campaigns keep the copies that they have."""
        shelf = Shelf(self._location)
        beast = _in_brief(shelf.one(limits.word(name, "a name")))
        if name_key(beast.name) != name_key(name) and words_in_any_order(beast.name) != words_in_any_order(name):
            whole = advise("If that is the one", "bestiary remove", name=beast.name)
            raise Refusal(f"{shown(name)} is only the start of {beast.name}.", whole, code="unknown-name")
        shelf.remove(beast.name)
        return beast


def _is_within(cr: str, typed: str) -> bool:
    lowest, is_a_range, highest = (_rating(each) for each in typed.replace("–", "-").partition("-"))
    if not (is_a_range and cr):
        return cr == _rating(typed)
    low, high = (xp_for(challenge_rating(each)) for each in (lowest or "0", highest or "999"))
    return low <= xp_for(cr) <= high


def _rating(typed: str | int) -> str:
    plain = "".join(str(typed).split())
    return {"0.5": "1/2", ".5": "1/2", "½": "1/2", "0.25": "1/4", "¼": "1/4", "⅓": "1/3"}.get(plain, plain)


def _in_brief(creature: Creature) -> Beast:
    fields = creature.fields
    return Beast(fields["name"], creature.cr or fields.get("cr", ""), fields["level"], fields.get("vp"))


def _checked(creature: Creature) -> tuple[Creature, BeastInFull]:
    from ledger.commands.characters.arrivals import sheet_of

    brief, sheet = _in_brief(creature), sheet_of(creature)
    phrases = sheet.phrases() if sheet.con else ["unliving", *sheet.phrases()]
    feats = list(creature.fields.get("feats", ()))
    offence = ([action_status(each) for each in creature.actions or ()], creature.block, creature.actions is None)
    return creature, BeastInFull(
        brief.name, brief.cr, brief.level, brief.hp, phrases, feats, creature.left_out, *offence
    )
