"""Acting, first aid, and settling a check that is owed."""

from projections.character import Character
from projections.events import Acted, Checked, FirstAidGiven
from projections.refusal import Advice, Refusal, advise, refusal_of
from projections.rules.judges import judges
from projections.rules.protocol import Workings
from projections.workings import CORE, Rule

CHECK = Rule("check.roll", CORE, "A check is d20 + bonus against the DC as it stands when rolled. Meeting it passes.")
FIRST_AID = Rule("check.first-aid", CORE, "First aid is a Heal check at DC 15.")
RULES = (CHECK, FIRST_AID)


def con_bonus(c: Character) -> int:
    return c.con_modifier - c.con_damage // 2


def fortitude(c: Character) -> int:
    return con_bonus(c) if c.sheet.fort is None else c.sheet.fort - c.con_damage // 2


def settle_it(c: Character) -> Advice:
    return advise("Settle the check", "check", "roll", name=c.name)


def ways_to_stabilise(c: Character) -> tuple[Advice, Advice]:
    return settle_it(c), advise("Give first aid", "first-aid", name=c.name)


def require_living(c: Character, or_else: str) -> None:
    if not c.living:
        raise refusal_of(c.name, f"is unliving, and {or_else}", code="unliving")


def require_conscious(work: Workings, c: Character, to: str) -> None:
    if "unconscious" in work.rules.conditions(c):
        raise refusal_of(
            c.name, f"is unconscious, and cannot {to}", "Healing or first aid may wake them.", code="unconscious"
        )


@judges(Acted)
def act(work: Workings, c: Character, _: Acted) -> None:
    require_conscious(work, c, "act")
    c.last_busy, c.rested_until = work.moment("acted"), None
    work.rules.act(work, c)


@judges(Checked)
def check(work: Workings, c: Character, event: Checked) -> None:
    if event.check not in c.owed:
        raise Refusal(f"{c.name} owes no {event.check} check.", code="no-check-owed")
    owed = work.rules.check(work.state.options, c, event.check)
    total = event.face + owed.bonus if event.total is None else event.total
    face = total if owed.plain else event.face
    if owed.plain and not 1 <= face <= 20:
        raise Refusal(f"A {owed.title} is a plain d20, so its total is 1 to 20.")
    margin = total - owed.dc
    natural = owed.naturals and face == (20 if margin < 0 else 1)
    if natural:
        margin = 0 if face == 20 else -1
    working = f"d20 [{face}] {owed.bonus:+} = " if face and not owed.plain else ""
    verdict = ("passes" if margin >= 0 else "fails") + (f" on a natural {face}" if natural else "")
    work.announce(CHECK, "{}: {}{} against DC {} {}", owed.title, working, total, owed.dc, verdict)
    c.cancel_check(event.check)
    work.rules.checked(work, c, event.check, face, margin)


@judges(FirstAidGiven)
def first_aid(work: Workings, c: Character, event: FirstAidGiven) -> None:
    require_living(c, "the Heal skill does nothing for them")
    if not work.rules.needs_first_aid(c):
        raise Refusal(
            f"First aid has nothing to do for {c.name}.", "It restores no points: healing does.", code="nothing-to-do"
        )
    if event.total is not None and event.total < 15:
        work.announce(FIRST_AID, "Heal {} against DC 15 fails", event.total)
        return
    work.explain(FIRST_AID, "Heal {}against DC 15 passes", "" if event.total is None else f"{event.total} ")
    work.rules.first_aid(work, c)
