"""The pinned message, made from what players may see."""

from ledger.discord.messages import MOST_CHARACTERS, plain, size
from projections.views.sight import PlayersStatus
from projections.views.status import CharacterStatus

_LONGEST_NAME, _LONGEST_STATE = 40, 150
_ROOM = MOST_CHARACTERS - 200  # the rest is for saying what was left out, or that it cannot be pinned


def tracker(status: PlayersStatus) -> str:
    combat, heroes = status.combat, {c.name: _state(c, status.pools) for c in status.characters}
    states = heroes | {each.name: [each.health or "", *each.conditions] for each in status.others}
    fighting, turn = ([each.name for each in combat.order], combat.turn) if combat else ([], None)
    order = [*fighting, *(name for name in states if name not in fighting)]
    states |= {name: ["not in the fight", *states[name]] for name in order[len(fighting) :] if combat}
    lines = {name: _line(name, states[name], is_up=name == turn) for name in order}
    heading = f"**{plain(status.clock.text, _LONGEST_STATE)}**"
    if combat:
        heading = f"**{f'Round {combat.round}' if combat.round else 'Surprise round'}** · {heading}"
    # If not all fit, it keeps whoever's turn it is, then the party, then those whose turns come soonest.
    at, room, kept = order.index(turn) if turn else 0, _ROOM - size(heading), set()
    for name in dict.fromkeys([*filter(None, [turn]), *heroes, *order[at:], *order[:at]]):
        room -= size(lines[name]) + 1
        if room >= 0:
            kept.add(name)
    left_out = [f"… and {len(order) - len(kept)} more, who do not fit here."] if len(kept) < len(order) else []
    return "\n".join([heading, *(lines[name] for name in order if name in kept), *left_out])


def _state(c: CharacterStatus, pools: dict[str, str]) -> list[str]:
    left = {label: (getattr(c, key), getattr(c, f"{key}_max")) for key, label in pools.items()}
    figures = [f"{label} {now}/{most}" for label, (now, most) in left.items() if now is not None]
    return [*figures, f"temp {c.temp}" if c.temp else "", *c.conditions_with_time_left(), *c.losses()]


def _line(name: str, state: list[str], *, is_up: bool) -> str:
    name, words = plain(name, _LONGEST_NAME), plain(", ".join(filter(None, state)), _LONGEST_STATE)
    return (f"▶ **{name}**" if is_up else f"▫ {name}") + (f": {words}" if words else "")
