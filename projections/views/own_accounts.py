"""An entry as players are told it. Each field is one that they may see, and is named here."""

from msgspec.structs import replace

from projections.character import Character
from projections.rules.actions import loads
from projections.rules.core import checks, pools
from projections.rules.damage import blows, ticks
from projections.rules.effects import namesakes
from projections.state import State
from projections.stored import entries as a
from projections.stored import events as e
from projections.views import accounts, attacks, changes, status
from projections.views.accounts import Account
from projections.views.attacks import AttackLine
from projections.views.changes import Change
from projections.views.headlines import Headline
from projections.views.sight import Sight, glimpse, owed
from projections.views.steps import reasons
from projections.words import listed
from projections.workings import Step, Workings

_OF_THE_GM = "An entry of the GM's"
_ARITHMETIC = (blows.ROLL, blows.HALF, blows.SPILL, pools.DAMAGE, pools.TEMP, checks.CHECK)


# What players can watch happen to an NPC. Any other entry may have its numbers in its headline.
_IN_PLAIN_VIEW = (e.Blow, e.Did, e.ConditionGiven, e.ConditionRemoved, e.Killed, e.Acted)
PARTY = "party"


class OwnAccounts:
    """Of what happened to one player's character, or with `PARTY` of all that the party can see.

    With None, it is of anyone in view with all their numbers, as a saved replay has it."""

    def __init__(self, present: State, own: str | None, *, with_health: bool = True) -> None:
        self.sight, self.own, self.with_health = Sight(present), own, with_health

    def shows(self, work: Workings) -> bool:
        """Whether they can tell that this entry is there at all."""
        happening = work.recorded.entry.happening
        if self._changes(work):
            return True
        if self.own not in (None, PARTY):
            return False
        if isinstance(happening, a.TurnStarted):
            return any(self.sight.sees(c) for c in [work.state.find(happening.who)] if c)
        return isinstance(happening, a.CombatEnded) or (self.own == PARTY and self._is_in_plain_view(work))

    def _is_in_plain_view(self, work: Workings) -> bool:
        seen = [c for event in work.done if (c := work.state.find(event.who)) and self.sight.sees(c)]
        return bool(seen) and self.is_open(work) and all(isinstance(event, _IN_PLAIN_VIEW) for event in work.done)

    def _knows_the_numbers_of(self, work: Workings, who: str) -> bool:
        return not work.is_an_npc(who) if self.own == PARTY else self.own in (None, who)

    def is_open(self, work: Workings) -> bool:
        """Whether they may be told what was done, beside what came of it."""
        return not any(_is_secret(work, event) for event in work.recorded.events)

    def account(self, work: Workings) -> Account:
        entry, is_open = work.recorded.entry, self.is_open(work)
        named = {*accounts.named_in(work.recorded), *work.changes}
        known, concerned = self.sight.state(work.state, also=named), self._concerned(work)
        steps = [replace(step, advice=None) for step in work.steps if step.who in concerned and _is_told(work, step)]
        steps += _nameless_saves(work, concerned)
        if any(type(event) is e.Did and event.who in concerned for event in work.done):
            # What their own action rolled, for all its targets.
            steps[:0] = [step for step in work.steps if step.rule is loads.DAMAGE and not step.who]
        return Account(
            entry=work.place,
            verb=entry.verb if is_open else "",
            headline=_headline(work, known, named) if is_open else _OF_THE_GM,
            standing=accounts.how_it_stands(entry),
            clock=status.clock(known, accounts.time_of(work)),
            clock_after=status.clock(known, known.now),
            round=known.combat.round if known.combat else None,
            turn=known.name_of(known.combat.turn) if known.combat and known.combat.turn else None,
            critical=any(harm.is_critical for harm in work.harms if harm.who in concerned),
            changes=self._changes(work, known),
            steps=reasons(known, steps),
            attacks=self._attacks(work, known),
            sights=self._sights(work, known),
            source=entry.number,
            command="",
            author=self.author_of(entry),
            recorded=entry.utc,
            note="",
            override="",
            secret=not is_open,
        )

    def author_of(self, entry: a.Entry) -> str:
        """The GM's is often the name of a login."""
        c = self.sight.present.named(entry.author)
        return entry.author if c and c.role == "party" else "the GM"

    def _sights(self, work: Workings, known: State) -> list[str]:
        """Of the NPCs at whom the party, or their own character, has aimed."""
        is_their_deed = any(type(event) is e.Did and event.who == self.own for event in work.done)
        if not (self.own == PARTY or is_their_deed):
            return []
        found = []
        for who, (before, after) in work.changes.items():
            if before and after.role != "party" and self.sight.sees(after):
                was, now = (glimpse(known, self.sight.known(c), with_health=self.with_health) for c in (before, after))
                said = ["saves" if passed else "fails the save" for saver, passed in work.saves if saver == who]
                words = [word for word in (now.health, *now.conditions) if word not in (was.health, *was.conditions)]
                said += [f"is {listed(filter(None, words))}"] if words else []
                found += [f"{now.name} {' and '.join(said)}."] if said else []
        return found

    def as_first_recorded(self, work: Workings, now: Account) -> Account | None:
        """Its pools alone, since the correction may have made a secret of anything else. None if they are the same."""
        first = self._changes(work)
        if not first or now.secret or not self.is_open(work):
            return None
        was = changes.of_the_pools(work.rules, first[0])
        if was == changes.of_the_pools(work.rules, now.changes[0]):
            return None
        return replace(
            now,
            headline="Before it was corrected",
            standing="first recorded",
            changes=[Change(now.changes[0].name, was, None, None)],
            steps=[],
            attacks=[],
            sights=[],
            source=work.recorded.entry.number,
            author=self.author_of(work.recorded.entry),
            recorded=work.recorded.entry.utc,
        )

    def _attacks(self, work: Workings, known: State) -> list[AttackLine]:
        """With the numbers of their own character alone. A saved replay has everyone's."""
        lines = []
        for each in work.attacks:
            doer, target = (self._knows_the_numbers_of(work, who) for who in (each.by, each.target))
            if (doer or target) and each.by in known.active and each.target in known.active:
                lines.append(attacks.line(known, each, knows_the_doer=doer, knows_the_target=target))
        return lines

    def _concerned(self, work: Workings) -> list[str]:
        changes = work.changes.items()
        return [who for who, (_, c) in changes if self._knows_the_numbers_of(work, who) and self.sight.sees(c)]

    def _changes(self, work: Workings, known: State | None = None) -> list[Change]:
        """Of those whom it changed, or was openly aimed at."""
        aimed_at = set(e.aimed_at(work.recorded.events)) if self.is_open(work) else set()
        every = {who: self._change(work, known or work.state, who) for who in self._concerned(work)}
        return [change for who, change in every.items() if change.summary or who in aimed_at]

    def _change(self, work: Workings, known: State, who: str) -> Change:
        before, after = work.changes[who]
        change = changes.change(known, known, (before and self.sight.known(before), self.sight.known(after)))
        return replace(
            change,
            before=before and change.before and replace(change.before, owes=owed(work.state, before)),
            after=change.after and replace(change.after, owes=owed(work.state, after)),
        )


def _nameless_saves(work: Workings, concerned: list[str]) -> list[Step]:
    """Whoever rolls against a secret was told the bonus and the DC, and so may know how it went."""
    found = []
    for step in work.steps:
        tick = ticks.ticked(step)
        if tick and tick.save and not tick.sealed and step.secret and step.who in concerned:
            found.append(Step(checks.CHECK, step.who, "{}", (tick.save,), True))
    return found


def _is_told(work: Workings, step: Step) -> bool:
    """Any rule may tell of a secret defence in meeting it, so its bearer is told the bare arithmetic alone."""
    if step.rule in _ARITHMETIC or step.secret:
        return not step.secret
    effects = [effect for side in work.changes[step.who] if side for effect in side.effects]
    return not any(effect.terms.secret and effect.terms.defences for effect in effects)


def _is_secret(work: Workings, event: e.Event) -> bool:
    sides = [side for side in work.changes.get(event.who, ()) if side]
    match event:
        case e.EffectGiven(terms):
            return terms.secret or _is_a_secret_of(sides, terms.name)
        case e.ConditionGiven(word, secret=secret):
            return secret or _is_a_secret_of(sides, word)
        case e.EffectEnded(word) | e.ConditionRemoved(word):
            return _is_a_secret_of(sides, word)
        case e.ActionGiven(action):
            return work.is_an_npc(event.who) or any(gift.defined and gift.defined.secret for gift in action.gives)
        case e.ActionRemoved() | e.Updated():
            return work.is_an_npc(event.who)
    return isinstance(event, e.Adjusted | e.Concealed)


def _is_a_secret_of(sides: list[Character], word: str) -> bool:
    return any(side.has_the_secret(word) for side in sides)


def _headline(work: Workings, known: State, named: set[str]) -> str:
    entry = work.recorded.entry
    bare = a.Entry(entry.number, "", "", "", "", entry.verb, "", entry.clock, entry.clock_after, entry.happening)
    refused = {id(event) for event, _ in work.refused}
    events = [_as_told(work, event) for event in work.recorded.events if id(event) not in refused]
    unseen = named - known.active.keys()
    words = Headline(known, a.Recorded(bare, events), work.ends - work.began, folded=True, unnamed=unseen).of_deed()
    return words.replace("someone", "Someone", 1) if words.startswith("someone ") else words


def _as_told(work: Workings, event: e.Event) -> e.Event:
    """Without the GM's own words."""
    before = work.changes.get(event.who, (None, None))[0]
    if isinstance(event, e.Killed):
        return e.Killed(who=event.who)
    if isinstance(event, e.Added):
        return replace(event, encounter="")
    if isinstance(event, e.Saved) and before:
        # A correction may have given that dose another name.
        effect = namesakes.saved_against(before, event)
        if before.has_the_secret(event.against) or (effect and effect.terms.secret):
            return e.Saved("", who=event.who)
    return event
