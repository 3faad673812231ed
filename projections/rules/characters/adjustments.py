"""What the GM sets by hand."""

from projections.character import Character, Pool, Tally
from projections.refusal import Refusal, advise_with_blanks
from projections.rules.core import pools
from projections.stored.events import Adjusted, Operator
from projections.workings import RULING, Rule, Workings

GM = Rule("sheet.gm", RULING, "What the GM sets by hand is neither damage nor rest, but conditions are judged again.")
RULES = (GM,)


def adjust(work: Workings, c: Character, event: Adjusted) -> None:
    before = c.copy()
    known = {each.key: each for each in (*work.rules.healable, *work.rules.counters)}
    for key, operator, amount in event.changes:
        adjusted = known[key]
        if adjusted is not work.rules.vitality and not c.living:
            raise Refusal(f"{c.name} is unliving, and has no {adjusted.label}.", code="unliving")
        if isinstance(adjusted, Tally):
            was, now = _adjust_tally(c, adjusted, operator, amount)
        else:
            was, now = _adjust_pool(work, c, adjusted, operator, amount)
        with work.secretly(True):
            work.explain(GM, "{} {} is set to {}: {}", adjusted.label, was, now, event.reason)
    pools.settle(work, c, before)


def _applied(current: int, operator: Operator, amount: int) -> int:
    return {"=": amount, "+=": current + amount, "-=": current - amount}[operator]


def _adjust_tally(c: Character, tally: Tally, operator: Operator, amount: int) -> tuple[int, int]:
    current = tally.damage(c)
    if operator == "=" and amount < 0:
        raise Refusal(f"{c.name} can have at least 0 {tally.label}.")
    tally.set_damage(c, max(0, _applied(current, operator, amount)))
    return current, tally.damage(c)


def _adjust_pool(work: Workings, c: Character, pool: Pool, operator: Operator, amount: int) -> tuple[int, int]:
    current, maximum = pool.left(c), pool.maximum(c)
    value = _applied(current, operator, amount)
    within = min(maximum, value if pool.goes_below_zero else max(0, value))
    if operator == "=" and within != value:
        bound = f"at most {maximum}" if value > maximum else "at least 0"
        field = "vp_max" if pool is work.rules.vitality else "con"
        raise Refusal(
            f"{c.name} can have {bound} {pool.label}.",
            advise_with_blanks("To change a maximum", "set", field, name=c.name),
        )
    pool.set_damage(c, maximum - within)
    return current, within
