"""What the Table shows of a fight: its rows and crowds, whose actions are offered, and their chances."""

from collections import Counter
from contextlib import suppress
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from ledger.campaign import Campaign
from ledger.commands.play.doing import Do
from projections.analysis.odds import TargetOdds
from projections.refusal import Refusal
from projections.views.sheets import ActionStatus
from projections.views.status import CharacterStatus, Status
from projections.words import crowds, kind_of, percent

_MOST_WEIGHED = 24  # targets


class Row(Struct, frozen=True):
    """One character, or a crowd that shares an initiative."""

    members: list[CharacterStatus]
    initiative: int | None

    @property
    def names(self) -> list[str]:
        return [c.name for c in self.members]


class Offer(Struct, frozen=True):
    """The actions of whoever is about to act."""

    label: str
    actions: list[tuple[ActionStatus, list[str]]]  # each with those who would do it


def is_down(c: CharacterStatus) -> bool:
    return "dead" in c.conditions or "unconscious" in c.conditions


def rows_of(status: Status) -> list[Row]:
    initiatives = {each.name: each.initiative for each in status.combat.order} if status.combat else {}
    rank = {name: at for at, name in enumerate(initiatives)}
    ordered = sorted(status.characters, key=lambda c: (rank.get(c.name, len(rank)), c.role != "party"))

    def crowd(c: CharacterStatus) -> tuple[str, int | None]:
        is_alone = c.role == "party" or c.name not in initiatives
        return c.id if is_alone else kind_of(c.name), initiatives.get(c.name)

    return [Row(list(members), initiative) for (_, initiative), members in groupby(ordered, crowd)]


def still_to_act(status: Status, rows: list[Row]) -> list[CharacterStatus]:
    """Whoever's turn it is, and those of their crowd who come after them."""
    turn = status.combat.turn if status.combat else None
    return next((row.members[row.names.index(turn) :] for row in rows if turn and turn in row.names), [])


def after_the_crowd(status: Status, rows: list[Row]) -> str | None:
    """Whose turn Next goes on to, where that passes the rest of a crowd."""
    passed = still_to_act(status, rows)
    if len(passed) < 2 or status.combat is None:
        return None
    order = [c for row in rows if row.initiative is not None for c in row.members]
    end = order.index(passed[-1]) + 1
    this_round = [c for c in order[end:] if status.combat.round or "surprised" not in c.conditions]
    able = (
        c for c in (*this_round, *order[:end]) if "dead" not in c.conditions and not (c.role == "mook" and is_down(c))
    )
    return next((c.name for c in able), None)


def offer(campaign: Campaign, status: Status, rows: list[Row], chosen: str) -> Offer | None:
    """`chosen` is the id of one whom the GM has picked, in place of whoever's turn it is."""
    doers = [c for c in status.characters if c.id == chosen] or [
        c for c in still_to_act(status, rows) if not is_down(c)
    ]
    if not doers:
        return None
    [sheet] = campaign.sheet(doers[0].name).characters if doers[0].actions else [None]
    actions = sorted(sheet.actions if sheet else [], key=lambda action: not action.routine)
    return Offer(
        crowds([c.name for c in doers]), [(it, [c.name for c in doers if it.title in c.actions]) for it in actions]
    )


def chances(campaign: Campaign, do: Do, targets: list[str]) -> dict[str, str]:
    """For each target, in a few words. Each attack is weighed by itself, which is quick, and leaves a rend out."""
    doers = str(do.doers[0]).split(",")
    actions = {each.title: each for each in campaign.sheet(doers[0]).characters[0].actions}
    if do.title not in actions:
        return {}
    strokes = Counter(_single_strokes(replace(do, doers=doers[0], roll=None, amount=None), actions))
    found = {}
    for name in [each for each in targets if each not in doers][:_MOST_WEIGHED]:
        with suppress(Refusal):
            odds = [(campaign.odds(replace(it, targets=name)).targets[0], n * len(doers)) for it, n in strokes.items()]
            found[name] = _in_words(odds, has_attacks=any(actions[each.title].attack for each in strokes))
    return found


def _single_strokes(do: Do, actions: dict[str, ActionStatus]) -> list[Do]:
    strokes = []
    for part in (actions[title] for title in actions[do.title].routine or [do.title] if title in actions):
        single = replace(do, title=part.title, once=True)
        bonuses = [(do.bonus or 0) + bonus - part.attack[0] for bonus in part.attack * part.count]
        strokes += [replace(single, bonus=bonus or None) for bonus in bonuses] or [single]
    return strokes[:1] if do.once or do.free else strokes


def _in_words(odds: list[tuple[TargetOdds, int]], *, has_attacks: bool) -> str:
    means: dict[str, float] = {"damage": 0.0}
    for each, times in odds:
        means["damage"] += times * (each.vp_lost.mean + (each.wp_lost.mean if each.wp_lost else 0))
        for what, spread in each.also_lost.items():
            is_points = "points" in what or what == "DP"
            means["damage" if is_points else what] = means.get("damage" if is_points else what, 0) + times * spread.mean
    said = [f"{mean:.1f} {what}" for what, mean in means.items() if mean > 0.05] or ["no damage"]
    hits = " / ".join(dict.fromkeys(percent(each.hit) for each, _ in odds))
    return (f"{hits} to hit, " if has_attacks else "") + ", ".join(said)
