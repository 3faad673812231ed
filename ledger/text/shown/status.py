"""The table of pools."""

from msgspec.structs import replace

from ledger.text.layout import GLUE, bar, cells, pad, style, width, wrap
from ledger.text.shown.accounts import NOBODY, owing
from projections.views.sight import PlayersStatus
from projections.views.status import CharacterStatus, Encounters, Status
from projections.words import listed

_WIDEST_NAME = 20
_ROOM_FOR_CONDITIONS = 22


def status(view: Status) -> list[str]:
    room, combat, characters = width(80), view.combat, view.characters
    weekday = f" ({view.clock.weekday})" if view.clock.weekday else ""
    lines = wrap(
        "", f"{style(view.clock.text + weekday, bold=True)}   {view.rules} rules   entry {view.entry}", room=room
    )
    leads: dict[str, str] = {}
    if combat:
        lines += wrap(
            "",
            f"{f'Round {combat.round}' if combat.round else 'Surprise round'}: {combat.turn or 'nobody'}'s turn",
            room=room,
        )
        size = max((len(str(fighter.initiative)) for fighter in combat.order), default=0)
        leads = {
            fighter.name: f"{'>' if fighter.name == combat.turn else ' '} {fighter.initiative!s:>{size}} "
            for fighter in combat.order
        }
        rank = {name: at for at, name in enumerate(leads)}
        characters = sorted(characters, key=lambda c: rank.get(c.name, len(rank)))
    if not characters:
        return [*lines, NOBODY]
    lines += ["", *table(characters, view.pools, leads, winds=not combat)]
    if len(characters) == 1 and (c := characters[0]):
        lines += [
            "",
            *wrap(
                "",
                "; ".join([f"Level {c.level} {c.role.replace('party', 'party member')}", *c.sheet, *c.feats]),
                2,
                room,
            ),
        ]
        for effect in c.effects:
            lines += wrap("", f"{effect.name} (#{effect.entry}): {'; '.join(effect.does) or 'a mark'}", 2, room)
    if not combat and (nights := _next_nights(characters)):
        lines += ["", *wrap("", f"Next night, resting from now: {nights}", 2, room)]
    return lines + owing([c for c in characters if c.owes], indent="", room=room)


def of_the_players(view: PlayersStatus) -> list[str]:
    lines, combat = status(replace(view, characters=[replace(c, owes=[]) for c in view.characters])), view.combat
    if combat:
        lines += ["", *wrap("Order: ", ", ".join(each.name for each in combat.order))]
    for each in view.others:
        lines += wrap(f"{each.name}: ", ", ".join(filter(None, [each.health, *each.conditions])) or "here")
    return lines + [f"{c.name} owes a {each.title}, DC {each.dc}." for c in view.characters for each in c.owes]


def of_the_retired(view: Status) -> list[str]:
    return status(replace(view, combat=None)) if view.characters else ["Nobody is retired."]


def encounters(view: Encounters) -> list[str]:
    lines = []
    for each in view.encounters:
        waiting = [replace(c, encounter="") for c in each.characters]
        lines += [
            "",
            *wrap(style(each.name, bold=True) + "  ", each.challenge_in_words()),
            *table(waiting, view.pools, {}),
        ]
    return lines[1:] or ["Nobody waits. To prepare an encounter, give --encounter NAME to add, import or spawn."]


def _next_nights(characters: list[CharacterStatus]) -> str:
    by_time: dict[str, list[str]] = {}
    for c in [c for c in characters if c.role == "party"] or characters:
        if c.next_night and not c.retired:
            by_time.setdefault(c.next_night.text, []).append(c.name)
    return "; ".join(time + (f" ({listed(names)})" if len(by_time) > 1 else "") for time, names in by_time.items())


def _state(c: CharacterStatus) -> str:
    words = ["retired", *c.conditions_with_time_left()] if c.retired else c.conditions_with_time_left()
    if c.hidden:
        words.insert(0, "hidden")
    if c.encounter:
        words.insert(0, f"waits for {c.encounter}")
    extras = {"temp": c.temp, **{f"{kind} temp": left for kind, left in c.wards.items()}}
    facts = [f"{label} {amount}" for label, amount in extras.items() if amount]
    if c.secrets:
        facts.append(f"secret: {listed(c.secrets)}")
    # Each is kept whole on a line, unless it has parts of its own.
    whole = [fact.replace(" ", GLUE).replace(f",{GLUE}", ", ") for fact in (*words, *facts, *c.losses(), *c.counters())]
    return ", ".join(whole)


def table(
    characters: list[CharacterStatus],
    pools: dict[str, str],
    leads: dict[str, str],
    *,
    winds: bool = False,
    head: bool = True,
    like: list[CharacterStatus] | None = None,
) -> list[str]:
    """`leads` go before the names. Conditions take what room is left, or the next line. Columns fit those in `like`."""
    room, like = width(80), like or characters
    lead = max(map(len, leads.values()), default=0)
    name_size = max(4, min(_WIDEST_NAME, max(cells(c.name) for c in like)))
    sizes = {pool: max(len(_figure(c, pool)) for c in like) for pool in pools}
    winds = winds and any(c.second_winds is not None for c in characters)
    spare = room - lead - name_size - sum(sizes.values()) - 3 * len(pools) - _ROOM_FOR_CONDITIONS
    if winds:
        spare -= len("  Winds")
    length = max(4, min(12, spare // len(pools)))
    spans = {pool: max(len(label), length + 1 + sizes[pool]) for pool, label in pools.items()}
    titles = [" " * (lead + name_size), *(pad(label, spans[pool]) for pool, label in pools.items())]
    if winds:
        titles.append("Winds")
    lines = [style("  ".join(titles).rstrip(), dim=True)] if head else []
    for c in characters:
        name = pad(leads.get(c.name, ""), lead) + style(c.name, bold=leads.get(c.name, "").startswith(">"))
        if cells(c.name) > name_size:
            lines += wrap("", name, room=room)
            name = ""
        row = [pad(name, lead + name_size)]
        for pool in pools:
            value, most = getattr(c, pool), getattr(c, f"{pool}_max")
            drawn = bar(value, most, length) if most else " " * length
            row.append(pad(f"{drawn} {_figure(c, pool):>{sizes[pool]}}", spans[pool]))
        if winds:
            row.append(pad("-" if c.second_winds is None else f"{c.second_winds}/{c.second_winds_max}", 5))
        lines += wrap("  ".join(row) + "  ", _state(c), lead + 2, room)
    return lines


def _figure(c: CharacterStatus, pool: str) -> str:
    return "-" if getattr(c, pool) is None else f"{getattr(c, pool)}/{getattr(c, f'{pool}_max')}"
