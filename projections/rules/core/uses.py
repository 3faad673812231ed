"""Uses a day, and charges."""

from msgspec.structs import replace

from projections.character import Character
from projections.gametime.durations import DAY
from projections.lasting import Counter
from projections.refusal import LimitRefusal, Refusal, advise, advise_with_blanks, refusal_of
from projections.rules.core import nights
from projections.stored.events import CounterSet, CounterUsed
from projections.words import counted, listed, word_key
from projections.workings import RULING, Rule, Workings

USES = Rule(
    "uses.daily", RULING,
    "A night renews daily uses, so they fall under the 24-hour limit. Nothing renews charges. A heal spends one use "
    "of its caster's counter that is called after its source.",
)  # fmt: skip
NPCS = Rule(
    "uses.npcs", RULING,
    "An NPC's daily uses also come back 24 hours after the first of them was spent, since nobody records their rest.",
)  # fmt: skip
RULES = (USES, NPCS)


def find(c: Character, name: str) -> Counter | None:
    key = word_key(name)
    return next((each for each in c.uses if word_key(each.name) == key), None)


def of_a_source(c: Character, source: str) -> Counter | None:
    """The counter that is called after a source of healing."""
    return find(c, source) or (find(c, "channel energy") if source == "channel" else None)


def _put(c: Character, old: Counter, new: Counter) -> None:
    c.uses = tuple(new if each is old else each for each in c.uses)


def _named(c: Character, name: str) -> Counter:
    if counter := find(c, name):
        return counter
    hints = [f"They have {listed(each.name for each in c.uses)}."] if c.uses else []
    give_it = advise_with_blanks("Give them one", "uses", "count", name=c.name, counter=name)
    raise refusal_of(c.name, f"has no counter called {name}", *hints, give_it, code="uses")


def set_counter(work: Workings, c: Character, event: CounterSet) -> None:
    if not event.count:
        gone = _named(c, event.counter)
        c.uses = tuple(each for each in c.uses if each is not gone)
    elif old := find(c, event.counter):
        _put(c, old, replace(old, most=event.count, charges=old.charges or event.charges))
    else:
        c.uses += (Counter(event.counter, event.count, charges=event.charges),)
    work.explain(USES, "the maximum of {} is {}", event.counter, event.count)


def use(work: Workings, c: Character, event: CounterUsed) -> None:
    if not event.restore:
        spend(work, c, event.counter, event.count)
        return
    counter = _named(c, event.counter)
    if not counter.spent:
        raise Refusal(f"{c.name} has spent nothing of {counter.name}.", code="nothing-to-do")
    restored = replace(counter, spent=max(0, min(counter.spent, counter.most) - event.count))
    work.explain(USES, "{} {} + {} = {}", counter.name, counter.left, restored.left - counter.left, restored.left)
    _put(c, counter, restored)


def spend(work: Workings, c: Character, name: str, count: int = 1) -> None:
    counter = _named(c, name)
    if count > counter.left and not work.lifts("uses"):
        raise _too_few(work, c, counter, count)
    taken = min(count, counter.left)
    work.explain(USES, "{} {} - {} = {}", counter.name, counter.left, taken, counter.left - taken)
    first_spent = counter.first_spent if counter.spent else work.state.now
    _put(c, counter, replace(counter, spent=counter.spent + taken, first_spent=first_spent))


def _too_few(work: Workings, c: Character, counter: Counter, count: int) -> Refusal:
    left = counted(counter.left, "charge" if counter.charges else "use")
    message = f"{c.name} has {left} of {counter.name} left" + (f", and this takes {count}." if count > 1 else ".")
    if c.role != "party" and counter.spent and not counter.charges:
        return LimitRefusal(message, f"They come back at {work.when(counter.first_spent + DAY)}.", code="uses")
    if counter.charges or not c.living:
        give_back = advise("Give some back", "use", "count", name=c.name, counter=counter.name, restore=True)
        return LimitRefusal(message, "No rest renews them.", give_back, code="uses")
    night = work.when(nights.next_night(work.state.options, c, work.state.now))
    return LimitRefusal(message, f"They renew with a night's rest, which can end no sooner than {night}.", code="uses")


def renew(work: Workings, c: Character) -> None:
    for counter in c.uses:
        if counter.spent and not counter.charges:
            work.explain(USES, "the night renews {}", counter.name)
            _put(c, counter, replace(counter, spent=0))


def renewed_by_time(work: Workings, c: Character) -> list[Counter]:
    if c.role == "party" or c.dead or not work.follows("npcs-renew-uses"):
        return []
    return [each for each in c.uses if each.spent and not each.charges and each.first_spent + DAY <= work.state.now]


def renew_with_time(work: Workings, c: Character) -> None:
    for counter in renewed_by_time(work, c):
        work.explain(NPCS, "{} comes back at {:time}", counter.name, counter.first_spent + DAY)
        _put(c, counter, replace(counter, spent=0))
