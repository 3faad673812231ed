"""Adding characters, and changing their sheets."""

from msgspec.structs import asdict, replace

from projections import events as e
from projections.character import Character
from projections.refusal import LimitRefusal, Refusal
from projections.rules import combat, pools
from projections.words import nearest, quote, word_key
from projections.workings import RULING, Rule, Workings

GM = Rule("sheet.gm", RULING, "What the GM sets by hand is neither damage nor rest, but conditions are judged again.")
OTHER_FEAT = Rule("sheet.feat", RULING, "A feat that the rule set does not name is recorded, and has no effect.")
RULES = (GM, OTHER_FEAT)
MOST_LEVELS = 1000


def add(work: Workings, event: e.Added) -> Character:
    _require_free(work, event.name, event.who)
    if work.state.find(event.who):
        raise Refusal(f"{event.name} has already been added.")
    rolls = event.rolls or (0,) * event.level
    c = Character(
        event.who,
        event.name,
        event.role,
        work.state.added,
        event.sheet,
        rolls,
        event.hit_die,
        event.hit_die,
        event.favored,
    )
    c.given_modifier, c.last_busy = c.con_modifier, work.moment("was added")
    # A creature's listed feats may come in any order, and a prerequisite may be among them.
    for name in sorted(event.feats, key=lambda name: bool((feat := work.rules.feat(name)) and feat.needs_feat)):
        _learn(work, c, name)
    pools.fit(work, c, given=event.vp)
    if not c.living and not c.vp_max:
        raise Refusal(f"{c.name} is unliving, so with 0 VP they would be destroyed at once.", "Give --vp 1 or more.")
    work.state.added += 1
    work.state.claim_name(c)
    return c


def _require_free(work: Workings, name: str, who: str) -> None:
    holder = work.state.named(name)
    if holder and holder.id != who:
        raise Refusal(
            f"The name {holder.name} is taken" + (", by someone retired." if holder.retired else "."),
            "Choose another, or on `add` give --count 1 for the next number.",
        )


def refit(work: Workings, c: Character, before: Character, given: int | None = None) -> None:
    pools.fit(work, c, given)
    pools.settle(work, c, before)


def change_sheet(work: Workings, c: Character, event: e.SheetChanged) -> None:
    if event.sheet.con is not None and not c.living:
        raise Refusal(
            f"{c.name} is unliving, and has no Con.", "If that is a mistake, amend the entry that added them."
        )
    before = c.copy()
    c.sheet = replace(c.sheet, **{name: value for name, value in asdict(event.sheet).items() if value is not None})
    if c.sheet.regeneration and not c.sheet.regeneration.amount:
        c.sheet = replace(c.sheet, regeneration=None)
    refit(work, c, before, event.vp_max)


def gain_level(work: Workings, c: Character, event: e.LevelGained) -> None:
    if c.level >= MOST_LEVELS:
        raise Refusal(f"The limit for a level is {MOST_LEVELS:,}.")
    before = c.copy()
    c.rolls, c.favored, c.hit_die = (*c.rolls, event.roll), c.favored + event.favored, event.hit_die or c.hit_die
    work.announce(pools.LEVELS, "level {}, with a hit die result of {}", c.level, event.roll)
    refit(work, c, before)


def take_feat(work: Workings, c: Character, event: e.FeatTaken) -> None:
    before = c.copy()
    _learn(work, c, event.feat)
    refit(work, c, before)


def _learn(work: Workings, c: Character, name: str) -> None:
    feat = work.rules.feat(name)
    if feat is None:
        near = nearest(name, (each.name for each in work.rules.feats))
        work.announce(
            OTHER_FEAT,
            "{} is recorded, and has no effect here{}",
            name,
            f". Did you mean {near}? Then: wounds undo" if near else "",
        )
        if word_key(name) not in map(word_key, c.feats):
            c.feats += (name,)
        return
    if feat.name in c.feats and not feat.stacks:
        raise Refusal(f"{c.name} already has {feat.name}, and it does not stack.")
    if not work.override and (c.con < feat.needs_con or (feat.needs_feat and feat.needs_feat not in c.feats)):
        lacks = f"has Con {c.con}" if c.con < feat.needs_con else f"lacks {feat.needs_feat}"
        raise LimitRefusal(f"{feat.name} needs Con {feat.needs_con} and {feat.needs_feat}, and {c.name} {lacks}.")
    work.explain(feat.rule, "takes {}", feat.name)
    c.feats += (feat.name,)


def damage_con(work: Workings, c: Character, event: e.ConDamaged) -> None:
    if not c.living:
        raise Refusal(f"{c.name} is unliving, and has no Con.")
    before = c.copy()
    c.con_damage = max(0, c.con_damage + event.amount)
    work.explain(pools.CON_DAMAGE, "Con damage {} {:+} = {}", before.con_damage, event.amount, c.con_damage)
    pools.settle(work, c, before)


def adjust(work: Workings, c: Character, event: e.Adjusted) -> None:
    before = c.copy()
    for pool, operator, amount in event.changes:
        lost, most = _ADJUSTABLE[pool]
        maximum, label = getattr(c, most), work.rules.pools.get(pool, "second winds")
        if pool != "vp" and not c.living:
            raise Refusal(f"{c.name} is unliving, and has no {label}.")
        current = c.winds if pool == "second_winds" else maximum - getattr(c, lost)
        value = {"=": amount, "+=": current + amount, "-=": current - amount}[operator]
        within = min(maximum, value if pool in ("wp", "dp") else max(0, value))
        if operator == "=" and within != value:
            bound = f"at most {maximum}" if value > maximum else "at least 0"
            raise Refusal(f"{c.name} can have {bound} {label}.", "To change a maximum: wounds set --help")
        work.explain(GM, "{} {} is set to {}: {}", label, current, within, event.reason)
        setattr(c, lost, maximum - within)
    pools.settle(work, c, before)


_ADJUSTABLE = {
    "vp": ("vp_damage", "vp_max"),
    "wp": ("wp_damage", "wp_max"),
    "dp": ("dp_damage", "dp_max"),
    "second_winds": ("winds_used", "winds_max"),
}


def rename(work: Workings, c: Character, event: e.Renamed) -> None:
    _require_free(work, event.name, c.id)
    c.name = event.name
    work.state.claim_name(c)


def retire(work: Workings, c: Character, _: e.Retired) -> None:
    if work.is_fighting(c):
        combat.stand_down(work, c)
    c.retired = True


def recall(work: Workings, c: Character, _: e.Recalled) -> None:
    if not c.retired:
        raise Refusal(f"{c.name} is not retired.")
    c.retired = False
    # Options may have changed in the meantime.
    refit(work, c, c.copy())


def revive(work: Workings, c: Character, _: e.Revived) -> None:
    if not c.dead:
        raise Refusal(f"{c.name} is not dead.")
    if not (c.con if c.living else c.vp_max):
        raise Refusal(f"{c.name} would die again at once.", f"First raise Con or VP: wounds set {quote(c.name)} ...")
    c.dead, c.dp_damage, c.con_damage = False, 0, 0
    c.vp_damage, c.wp_damage = (c.vp_max, c.wp_max - 1) if c.living else (c.vp_max - 1, 0)
    c.last_busy = work.moment("was revived")
    work.explain(pools.DEATH, "revived")
