"""Follows a session entry by entry, and keeps what a recap tells."""

from projections.character import Character
from projections.rules.core import doubts
from projections.state import State
from projections.stored import entries as a
from projections.views import status
from projections.views.recap import Deeds, Fate, Fight, HardestBlow
from projections.views.sight import Sight
from projections.workings import Harmed, Workings


class Chronicle:
    """With a `sight`, it is for the players."""

    def __init__(self, sight: Sight | None) -> None:
        self.sight, self.for_players = sight, sight is not None
        self.fights: dict[int, Fight] = {}
        self.between: list[Fate] = []
        self.hardest: HardestBlow | None = None
        self.deeds: dict[str, Deeds] = {}
        self.notes: list[str] = []
        self.house_rules: list[str] = []
        self.overrides: list[str] = []
        self.open_entries: set[int] = set()  # those that touched a hero, and nothing that players may not know
        self.fallen: dict[str, Character] = {}  # the foes who fell and stayed down, as they are shown
        self._others: dict[int, dict[str, str]] = {}  # by fight, the name of each NPC in it
        self._harmed: dict[str, set[str]] = {}  # by an NPC, the others whom they have attacked
        self._opposed: set[str] = set()  # who have fought the party

    def shows(self, c: Character) -> bool:
        return self.sight is None or self.sight.sees(c)

    def _known(self, c: Character) -> Character:
        return self.sight.known(c) if self.sight else c

    def _name_of(self, c: Character | None) -> str:
        return self._known(c).name if c and self.shows(c) else ""

    def follow(self, work: Workings) -> None:
        entry, fight = work.recorded.entry, self._fight(work)
        for before, after in work.changes.values():
            if before and self.shows(after):
                (fight.fates if fight else self.between).extend(self._what_befell(work, before, after))
            if before and after.role == "party" and after.nights > before.nights:
                self._of(after).nights += after.nights - before.nights
        for attack in work.attacks:
            self._note_the_sides(work, attack.by, attack.target)
        for harm in work.harms:
            self._note_the_sides(work, harm.by, harm.who)
            self._count_harm(work, harm)
        if entry.verb in ("heal", "do"):
            self._count_healing(work)
        if self._is_open(work):
            self.open_entries.add(work.place)
        if isinstance(entry.happening, a.OptionSet):
            self.house_rules.append(f"House rule: {entry.happening.option}={entry.happening.value}.")
        if entry.override and not self.for_players:
            self.overrides.append(f"Override at #{work.place}: {entry.override}")
        if entry.note and not self.for_players:
            self.notes.append(f"#{work.place}: {entry.note}")

    def _fight(self, work: Workings) -> Fight | None:
        state, combat = work.state, work.state.combat
        for fight in self.fights.values():
            fight.is_over = combat is None or combat.number != fight.number
        if combat is None:
            return None
        if combat.number not in self.fights:
            self.fights[combat.number] = Fight(
                combat.number, status.clock(state, state.now), is_resumed=work.recorded.entry.verb == "session"
            )
        fight, foes = self.fights[combat.number], self._others.setdefault(combat.number, {})
        fight.rounds = max(1, combat.round)
        for who in combat.positions:
            c = state.active[who]
            if who not in foes and c.role != "party" and self.shows(c) and not c.is_summoned:
                foes[who] = self._name_of(c)
        return fight

    def set_the_allies_apart(self) -> None:
        """Once all is followed. An NPC who only ever fought other NPCs, who did fight the party, is no foe."""
        allies = {who for who, harmed in self._harmed.items() if harmed & self._opposed} - self._opposed
        for number, fight in self.fights.items():
            fight.foes = [name for who, name in self._others[number].items() if who not in allies]
        self.fallen = {who: c for who, c in self.fallen.items() if who not in allies}

    def _note_the_sides(self, work: Workings, doer: str, target: str) -> None:
        if doer and work.is_an_npc(doer) and work.is_an_npc(target):
            self._harmed.setdefault(doer, set()).add(target)
        elif doer:
            self._opposed |= {doer, target}

    def _how(self, state: State, c: Character) -> str:
        conditions = status.conditions(state, self._known(c))
        return next((word for word in ("dead", "dying", "unconscious") if word in conditions), "")

    def _what_befell(self, work: Workings, before: Character, after: Character) -> list[Fate]:
        state, is_a_hero = work.state, after.role == "party"
        fates = []
        was, is_now = self._how(state, before), self._how(state, after)
        if what := _turn_of_fate(was, is_now, after.living):
            doer = state.find(next((harm.by for harm in work.harms if harm.who == after.id), ""))
            round_, now = state.combat.round if state.combat else None, status.clock(state, state.now)
            fates.append(Fate(self._name_of(after), is_a_hero, what, round_, self._name_of(doer), now))
            # One who was down already has paid their XP, perhaps in an earlier session.
            if not is_now:
                self.fallen.pop(after.id, None)
            elif not (was or is_a_hero or before.is_summoned):
                self.fallen[after.id] = self._known(after)
        if after.level > before.level and is_a_hero:
            fates.append(Fate(after.name, is_a_hero, f"reached level {after.level}"))
        return fates

    def _of(self, hero: Character) -> Deeds:
        deeds = self.deeds.setdefault(hero.id, Deeds(hero.name))
        deeds.name = hero.name
        return deeds

    def _count_harm(self, work: Workings, harm: Harmed) -> None:
        target, doer = work.state.find(harm.who), work.state.find(harm.by)
        if target is None or not self.shows(target):
            return
        # What an NPC lost would give its defences and its points away.
        points = harm.rolled if self.for_players and target.role != "party" else harm.through
        if target.role == "party":
            self._of(target).took += harm.lost
        if doer and doer.role == "party" and target.role != "party":
            self._of(doer).dealt += points
        if harm.is_a_blow and harm.through and points > (self.hardest.points if self.hardest else 0):
            self.hardest = HardestBlow(work.place, self._name_of(doer), self._name_of(target), points, harm.is_critical)

    def _count_healing(self, work: Workings) -> None:
        """A healing that names no caster counts for whoever took it."""
        caster = next(iter(doubts.doers(work.state, work.recorded)), "")
        for before, after in work.changes.values():
            healer = work.state.find(caster) if caster else after
            is_known = after.role == "party" or not self.for_players
            if before and healer and healer.role == "party" and is_known:
                self._of(healer).healed += sum(
                    max(0, pool.damage(before) - pool.damage(after)) for pool in work.rules.pools
                )

    def _is_open(self, work: Workings) -> bool:
        touched = [after for _, after in work.changes.values()]
        doer = work.state.find(doubts.doer(work.state, work.recorded))
        is_secret = any(step.secret for step in work.steps)
        is_all_seen = all(map(self.shows, [*touched, doer] if doer else touched))
        return is_all_seen and not is_secret and any(c.role == "party" for c in touched)


def _turn_of_fate(was: str, now: str, is_living: bool) -> str:
    if now == "dead" and was != "dead":
        return "died" if is_living else "was destroyed"
    if was == "dead" and now != "dead":
        return "was revived"
    if bool(was) == bool(now):
        return ""
    return "fell" if now else "rose again"
