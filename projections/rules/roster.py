"""Adding characters, and changing their sheets."""

from msgspec.structs import asdict, replace

from projections import events as e
from projections.character import Character
from projections.refusal import LimitRefusal, Refusal
from projections.rules import combat, pools
from projections.table import RULING, Rule, Table
from projections.words import nearest, quote, word_key

GM = Rule("sheet.gm", RULING, "What the GM sets by hand is neither damage nor rest, but conditions are judged again.")
OTHER_FEAT = Rule("sheet.feat", RULING, "A feat that the rule set does not name is recorded, and has no effect.")
RULES = (GM, OTHER_FEAT)
MOST_LEVELS = 1000


def add(t: Table, event: e.Added) -> Character:
    _require_free(t, event.name, event.who)
    if t.state.find(event.who):
        raise Refusal(f"{event.name} has already been added.")
    rolls = event.rolls or (0,) * event.level
    c = Character(
        event.who,
        event.name,
        event.role,
        t.state.added,
        event.sheet,
        rolls,
        event.hit_die,
        event.hit_die,
        event.favored,
    )
    c.given_modifier, c.last_busy = c.con_modifier, t.moment("was added")
    # A creature's listed feats may come in any order, and a prerequisite may be among them.
    for name in sorted(event.feats, key=lambda name: bool((feat := t.rules.feat(name)) and feat.needs_feat)):
        _learn(t, c, name)
    pools.fit(t, c, given=event.vp)
    if not c.living and not c.vp_max:
        raise Refusal(f"{c.name} is unliving, so with 0 VP they would be destroyed at once.", "Give --vp 1 or more.")
    t.state.added += 1
    t.state.claim_name(c)
    return c


def _require_free(t: Table, name: str, who: str) -> None:
    holder = t.state.named(name)
    if holder and holder.id != who:
        raise Refusal(
            f"The name {holder.name} is taken" + (", by someone retired." if holder.retired else "."),
            "Choose another, or on `add` give --count 1 for the next number.",
        )


def refit(t: Table, c: Character, before: Character, given: int | None = None) -> None:
    pools.fit(t, c, given)
    pools.settle(t, c, before)


def change_sheet(t: Table, c: Character, event: e.SheetChanged) -> None:
    if event.sheet.con is not None and not c.living:
        raise Refusal(
            f"{c.name} is unliving, and has no Con.", "If that is a mistake, amend the entry that added them."
        )
    before = c.copy()
    c.sheet = replace(c.sheet, **{name: value for name, value in asdict(event.sheet).items() if value is not None})
    if c.sheet.regeneration and not c.sheet.regeneration.amount:
        c.sheet = replace(c.sheet, regeneration=None)
    refit(t, c, before, event.vp_max)


def gain_level(t: Table, c: Character, event: e.LevelGained) -> None:
    if c.level >= MOST_LEVELS:
        raise Refusal(f"The limit for a level is {MOST_LEVELS:,}.")
    before = c.copy()
    c.rolls, c.favored, c.hit_die = (*c.rolls, event.roll), c.favored + event.favored, event.hit_die or c.hit_die
    t.tell(pools.LEVELS, "level {}, with a hit die result of {}", c.level, event.roll)
    refit(t, c, before)


def take_feat(t: Table, c: Character, event: e.FeatTaken) -> None:
    before = c.copy()
    _learn(t, c, event.feat)
    refit(t, c, before)


def _learn(t: Table, c: Character, name: str) -> None:
    feat = t.rules.feat(name)
    if feat is None:
        near = nearest(name, (each.name for each in t.rules.feats))
        t.tell(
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
    if not t.override and (c.con < feat.needs_con or (feat.needs_feat and feat.needs_feat not in c.feats)):
        lacks = f"has Con {c.con}" if c.con < feat.needs_con else f"lacks {feat.needs_feat}"
        raise LimitRefusal(f"{feat.name} needs Con {feat.needs_con} and {feat.needs_feat}, and {c.name} {lacks}.")
    t.say(feat.rule, "takes {}", feat.name)
    c.feats += (feat.name,)


def damage_con(t: Table, c: Character, event: e.ConDamaged) -> None:
    if not c.living:
        raise Refusal(f"{c.name} is unliving, and has no Con.")
    before = c.copy()
    c.con_damage = max(0, c.con_damage + event.amount)
    t.say(pools.CON_DAMAGE, "Con damage {} {:+} = {}", before.con_damage, event.amount, c.con_damage)
    pools.settle(t, c, before)


def adjust(t: Table, c: Character, event: e.Adjusted) -> None:
    before = c.copy()
    for pool, operator, amount in event.changes:
        lost, most = _ADJUSTABLE[pool]
        maximum, label = getattr(c, most), t.rules.pools.get(pool, "second winds")
        if pool != "vp" and not c.living:
            raise Refusal(f"{c.name} is unliving, and has no {label}.")
        current = c.winds if pool == "second_winds" else maximum - getattr(c, lost)
        value = {"=": amount, "+=": current + amount, "-=": current - amount}[operator]
        within = min(maximum, value if pool in ("wp", "dp") else max(0, value))
        if operator == "=" and within != value:
            bound = f"at most {maximum}" if value > maximum else "at least 0"
            raise Refusal(f"{c.name} can have {bound} {label}.", "To change a maximum: wounds set --help")
        t.say(GM, "{} {} is set to {}: {}", label, current, within, event.reason)
        setattr(c, lost, maximum - within)
    pools.settle(t, c, before)


_ADJUSTABLE = {
    "vp": ("vp_damage", "vp_max"),
    "wp": ("wp_damage", "wp_max"),
    "dp": ("dp_damage", "dp_max"),
    "second_winds": ("winds_used", "winds_max"),
}


def rename(t: Table, c: Character, event: e.Renamed) -> None:
    _require_free(t, event.name, c.id)
    c.name = event.name
    t.state.claim_name(c)


def retire(t: Table, c: Character, _: e.Retired) -> None:
    if t.seated(c):
        combat.stand_down(t, c)
    c.retired = True


def recall(t: Table, c: Character, _: e.Recalled) -> None:
    if not c.retired:
        raise Refusal(f"{c.name} is not retired.")
    c.retired = False
    # Options may have changed in the meantime.
    refit(t, c, c.copy())


def revive(t: Table, c: Character, _: e.Revived) -> None:
    if not c.dead:
        raise Refusal(f"{c.name} is not dead.")
    if not (c.con if c.living else c.vp_max):
        raise Refusal(f"{c.name} would die again at once.", f"First raise Con or VP: wounds set {quote(c.name)} ...")
    c.dead, c.dp_damage, c.con_damage = False, 0, 0
    c.vp_damage, c.wp_damage = (c.vp_max, c.wp_max - 1) if c.living else (c.vp_max - 1, 0)
    c.last_busy = t.moment("was revived")
    t.say(pools.DEATH, "revived")
