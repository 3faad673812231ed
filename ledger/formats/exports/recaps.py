"""A recap in words: plain, in Markdown, or as a page."""

import re

from msgspec.structs import replace

from projections.gametime.durations import write_duration
from projections.refusal import Refusal
from projections.views.recap import DOWN, Deeds, Fate, Fight, HardestBlow, Recap, Section
from projections.views.status import CharacterStatus
from projections.words import counted, crowds, listed, shown

FORMATS = ("text", "markdown", "html")
_MOST_LINES = 8  # of a section, so that it all fits on one screen
_MOST_FATES = 6  # of one fight
_MOST_FOES = 3  # whose falls are told one by one
# What is markup anywhere, what would make a link, and what would be at the start or the end of a line.
_MARKUP = re.compile(r"[\\`*_\[\]<>|~&!@$]|:(?=//)|(?<=[wW]{3})\.|^[-+#=]|(?:(?<=^\d)|(?<=^\d\d)|(?<=^\d{3}))[.)]|#+$")


def written(recap: Recap, format: str) -> Recap:
    kind = {"md": "markdown"}.get(format.lower(), format.lower())
    if kind not in FORMATS:
        raise Refusal(f"A recap is {listed(FORMATS, 'or')}, not {shown(format)}.")
    heading = f"Session {recap.session}" + (f": {recap.title}" if recap.title else "")
    if recap.session == "all":
        heading = "The whole campaign"
    recap = replace(recap, heading=heading, when=_when(recap), sections=_sections(recap), format=kind)
    if kind == "html":
        # Jinja is slow to import.
        from ledger.formats.exports.html import recap_page

        return replace(recap, text=recap_page(recap))
    return replace(recap, text=_as_markdown(recap) if kind == "markdown" else _as_text(recap))


def _when(recap: Recap) -> str:
    passed = recap.ended.elapsed - recap.began.elapsed
    nights = max((each.nights for each in recap.heroes), default=0)
    rest = f", with {counted(nights, 'night')} of rest" if nights else ""
    return f"{recap.began.text} to {recap.ended.text} ({write_duration(passed)}{rest})" if passed else recap.began.text


def _sections(recap: Recap) -> list[Section]:
    tallied = [_deeds(each) for each in recap.heroes if each.dealt or each.took or each.healed]
    hardest = [_hardest(recap.hardest_blow)] if recap.hardest_blow else []
    between = _fates(recap.between)
    sections = {
        "Fights": _fights(recap.fights),
        "Experience": _experience(recap),
        "Along the way": [between] if between else [],
        "The heroes (blows on foes as rolled)" if recap.for_players else "The heroes": [*tallied, *hardest],
        "Rulings": _few(recap.rulings, "ruling"),
        "Notes": _few(recap.notes, "note"),
        "How the party stands": [_standing(c, recap.pools) for c in recap.party],
    }
    return [Section(title, lines) for title, lines in sections.items() if lines]


def _fights(fights: list[Fight]) -> list[str]:
    """However many there were, one in which a hero died is told."""
    deadly = [it for it in fights if any(map(_is_a_heros_end, it.fates))]
    first = fights if len(fights) <= _MOST_LINES else fights[: _MOST_LINES - 1]
    said = [_fight(each) for each in fights if each in first or each in deadly]
    return said + ([f"And {counted(len(fights) - len(said), 'more fight')}."] if len(said) < len(fights) else [])


def _experience(recap: Recap) -> list[str]:
    each = f", or {recap.xp // recap.sharing:,} for each of {recap.sharing}" if recap.sharing > 1 else ""
    said = [f"The foes who fell are worth {recap.xp:,} XP{each}."] if recap.xp else []
    if recap.xp and recap.without_cr:
        said.append(f"With no CR, {crowds(recap.without_cr)} counted for nothing.")
    return said


def _few(lines: list[str], noun: str) -> list[str]:
    if len(lines) <= _MOST_LINES:
        return lines
    return [*lines[: _MOST_LINES - 1], f"And {counted(len(lines) - _MOST_LINES + 1, f'more {noun}')}."]


def _fight(fight: Fight) -> str:
    against = f"Against {crowds(fight.foes)}" if fight.foes else "A fight"
    length = counted(fight.rounds, "round") + ("" if fight.is_over else " so far")
    return f"{against}, {'resumed' if fight.is_resumed else fight.began.text}: {length}. {_fates(fight.fates)}".strip()


def _fates(fates: list[Fate]) -> str:
    """What befell the heroes is told one by one. Of others only their ends are, and many of those in one breath."""
    ends = {each.name: each for each in fates if not each.is_a_hero}
    fallen = [each for each in ends.values() if each.what in DOWN]
    are_many = len(fallen) > _MOST_FOES
    told, half = [each for each in fates if each.is_a_hero or (each in fallen and not are_many)], _MOST_FATES // 2
    said = [_told(each) for each in told]
    if len(told) > _MOST_FATES:
        said[half:-half] = ["...", *(_told(each) for each in told[half:-half] if _is_a_heros_end(each))]
    if are_many:
        said.append(f"Brought down: {crowds([each.name for each in fallen])}.")
    return " ".join(said)


def _is_a_heros_end(fate: Fate) -> bool:
    return fate.is_a_hero and fate.what in ("died", "was destroyed")


def _told(fate: Fate) -> str:
    when = f" in round {fate.round}" if fate.round else ""
    if fate.round is None and fate.known_at:
        when = f" by {fate.known_at.text}"
    return f"{fate.name} {fate.what}{when}{f', struck by {fate.by}' if fate.by else ''}."


def _hardest(blow: HardestBlow) -> str:
    by = f", by {blow.by}" if blow.by else ""
    return f"The hardest blow was {'a critical of ' if blow.critical else ''}{blow.points} on {blow.on}{by}."


def _deeds(deeds: Deeds) -> str:
    counts = {"dealt {:,}": deeds.dealt, "took {:,}": deeds.took, "gave {:,} in healing": deeds.healed}
    return f"{deeds.name} {listed(words.format(count) for words, count in counts.items() if count)}."


def _standing(c: CharacterStatus, pools: dict[str, str]) -> str:
    if "dead" in c.conditions:
        return f"{c.name} is dead."
    figures = [(label, getattr(c, key), getattr(c, f"{key}_max")) for key, label in pools.items()]
    hurt = [f"{label} {left}/{most}" for label, left, most in figures if left != most]
    state = [*hurt, *c.conditions, *c.losses()]
    return f"{c.name}: {', '.join(state)}." if state else f"{c.name} is unhurt."


def _as_text(recap: Recap) -> str:
    lines = [recap.heading, recap.when]
    for section in recap.sections:
        lines += ["", section.title, *(f"  {line}" for line in section.lines)]
    return "\n".join(lines)


def _as_markdown(recap: Recap) -> str:
    """Bold titles and lists, since chats draw neither tables nor every size of heading."""
    lines = [f"## {_escaped(recap.heading)}", _escaped(recap.when)]
    for section in recap.sections:
        lines += ["", f"**{section.title}**", *(f"- {_escaped(line)}" for line in section.lines)]
    return "\n".join(lines)


def _escaped(text: str) -> str:
    return _MARKUP.sub(lambda found: f"\\{found[0]}", text)
