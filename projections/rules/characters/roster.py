"""Adding characters, and changing their sheets."""

from collections import Counter

from msgspec.structs import asdict, replace

from projections.character import Character
from projections.refusal import LimitRefusal, Refusal, advise, refusal_of
from projections.rules.core import abilities, modifiers, pools, uses, withdrawal
from projections.rules.core.rule_set import RuleSet
from projections.rules.effects import effects
from projections.rules.turns import endings
from projections.stored import events as e
from projections.stored.sheet import UNLIVING_TRAITS
from projections.words import name_key, nearest, word_key
from projections.workings import RULING, Rule, Workings

OTHER_FEAT = Rule("sheet.feat", RULING, "A feat that the rule set does not name is recorded, and has no effect.")
UPDATING = Rule(
    "sheet.updating", RULING,
    "Importing again changes what the file gives. Damage, effects, counters and actions that were given by hand stay.",
)  # fmt: skip
RULES = (OTHER_FEAT, UPDATING)
MOST_LEVELS = 1000


def add(work: Workings, event: e.Added) -> Character:
    _require_free(work, event.name, event.who, "Choose another, or give `count` 1 for the next number.")
    if work.state.find(event.who):
        raise Refusal(f"{event.name} has already been added.", code="name-taken")
    rolls = event.rolls or (0,) * event.level
    c: Character = work.rules.character(
        event.who,
        event.name,
        event.role,
        work.state.added,
        event.sheet,
        rolls,
        event.first_die or event.hit_die,
        event.hit_die,
        event.favored,
    )
    _require_fitting_traits(c)
    c.given_modifier, c.last_busy = work.rules.maxima.con_for_each_level(c), work.moment("was added")
    # A creature's listed feats may come in any order, and a prerequisite may be among them.
    for name in sorted(event.feats, key=lambda name: _feats_needed_for(work.rules, name)):
        _learn(work, c, name, is_granted=event.feats_granted)
    pools.fit(work, c, given=event.vp)
    if not c.living and not c.vp_max:
        raise Refusal(
            f"{c.name} is unliving, so with 0 {work.rules.vitality.label} they would be destroyed at once.",
            "Give `vp` as 1 or more.",
            code="unliving",
        )
    c.encounter, c.printed_in = event.encounter, (event.entry, c.id) if event.printed else event.printed_in
    c.set_actions(event.actions)
    c.printed_points = event.printed_points
    if event.hidden:
        conceal(work, c, e.Concealed())
    work.state.added += 1
    work.state.claim_name(c)
    return c


def _feats_needed_for(rules: RuleSet, name: str) -> int:
    feat = rules.feat(name)
    return 1 + _feats_needed_for(rules, feat.needs_feat) if feat and feat.needs_feat else 0


def _require_fitting_traits(c: Character) -> None:
    unliving = [trait for trait in c.sheet.traits or () if trait in UNLIVING_TRAITS]
    if len(unliving) > 1:
        raise Refusal(f"{c.name} cannot be both undead and a construct.", code="conflict")
    if unliving and c.living:
        hint = "Add them with no `con`, or amend the entry that added them."
        raise Refusal(f"{c.name} has a Con score, so they cannot have the trait {unliving[0]}.", hint, code="conflict")


def _require_free(work: Workings, name: str, who: str, hint: str) -> None:
    holder = work.state.named(name)
    if holder and holder.id != who:
        raise Refusal(
            f"The name {holder.name} is taken" + (", by someone retired." if holder.retired else "."),
            hint,
            code="name-taken",
        )


def refit(work: Workings, c: Character, before: Character, given: int | None = None) -> None:
    pools.fit(work, c, given)
    pools.settle(work, c, before)


def change_sheet(work: Workings, c: Character, event: e.SheetChanged) -> None:
    if event.sheet.con is not None and not c.living:
        raise Refusal(
            f"{c.name} is unliving, and has no Con.",
            "If that is a mistake, amend the entry that added them.",
            code="unliving",
        )
    before = c.copy()
    changes = {name: value for name, value in asdict(event.sheet).items() if value is not None}
    if work.follows("saves-follow-scores"):
        changes |= abilities.saves_that_follow(work, c.sheet, event.sheet)
    c.sheet = replace(c.sheet, **changes)
    _require_fitting_traits(c)
    if c.sheet.regeneration and not c.sheet.regeneration.amount:
        c.sheet = replace(c.sheet, regeneration=None)
    if event.role:
        c.role, c.hidden = event.role, c.hidden and event.role != "party"
    if event.vp_max is not None:
        c.printed_points = None
    effects.heed_immunities(work, c)
    refit(work, c, before, event.vp_max)


def update(work: Workings, c: Character, event: e.Updated) -> None:
    """What the file does not give stays as it is, and so do the actions that were given by hand."""
    now, before = event.now, c.copy()
    if (now.sheet.con is not None) != c.living:
        raise Refusal(f"The file and the campaign differ on whether {c.name} has a Con score.", code="conflict")
    c.rolls = (*c.rolls, *(now.rolls or (0,) * now.level)[c.level :])[: now.level]
    c.hit_die, c.favored = now.hit_die or c.hit_die, min(now.level, now.favored or c.favored)
    feats = Counter(feat.name if (feat := work.rules.feat(name)) else name for name in now.feats)
    for name in (feats - Counter(c.feats)).elements():
        _learn(work, c, name, is_granted=True)
    fresh = {name_key(each.title): each for each in now.actions}
    kept = [fresh.pop(name_key(each.title), None) if each.imported else each for each in c.actions]
    by_hand = {name_key(each.title) for each in c.actions if not each.imported}
    c.set_actions((*filter(None, kept), *(each for key, each in fresh.items() if key not in by_hand)))
    c.printed_in = (event.entry, c.id) if now.printed else c.printed_in
    change_sheet(work, c, e.SheetChanged(now.sheet, now.vp))
    c.printed_points = now.printed_points or c.printed_points
    _tell_what_changed(work, before, c)
    others = (("touch", c.sheet.touch_ac, now.sheet.touch_ac), ("flat-footed", c.sheet.flat_ac, now.sheet.flat_ac))
    for name, ac, in_the_file in others:
        if c.sheet.ac != before.sheet.ac and ac is not None and in_the_file is None:
            work.announce(UPDATING, "{} AC is still {}, since the file gives none", name, ac)


def _tell_what_changed(work: Workings, before: Character, c: Character) -> None:
    was = [*before.sheet.phrases(), *before.feats]
    if new := [phrase for phrase in (*c.sheet.phrases(), *c.feats) if phrase not in was]:
        work.announce(UPDATING, "now {}", ", ".join(new))
    earlier = {each.title: each for each in before.actions}
    for action in c.actions:
        if action.title not in earlier:
            work.announce(UPDATING, "{} is now {:action}", action.title, action)
        elif action != earlier[action.title]:
            work.announce(
                UPDATING, "{} is now {:action} (it was {:action})", action.title, action, earlier[action.title]
            )
    if gone := [each.title for each in before.actions if each.title not in (now.title for now in c.actions)]:
        work.announce(UPDATING, "no longer has {}", ", ".join(gone))


def gain_level(work: Workings, c: Character, event: e.LevelGained) -> None:
    if c.level >= MOST_LEVELS:
        raise Refusal(f"The limit for a level is {MOST_LEVELS:,}.", code="past-limit")
    before = c.copy()
    c.rolls, c.hit_die = (*c.rolls, event.roll), event.hit_die or c.hit_die
    if event.favored:
        c.favored += 1
    work.announce(pools.LEVELS, "level {}, with a hit die result of {}", c.level, event.roll)
    refit(work, c, before)


def take_feat(work: Workings, c: Character, event: e.FeatTaken) -> None:
    before = c.copy()
    _learn(work, c, event.feat)
    refit(work, c, before)


def _learn(work: Workings, c: Character, name: str, *, is_granted: bool = False) -> None:
    feat = work.rules.feat(name)
    if feat is None:
        if word_key(name) == "uncannydodge":
            work.explain(modifiers.DENIED, "takes {}", name)
        elif near := nearest(name, (each.name for each in work.rules.feats)):
            words = "{} is recorded, and has no effect here. Did you mean {}?"
            work.announce(OTHER_FEAT, words, name, near, advice=advise("If so", "undo"))
        else:
            work.announce(OTHER_FEAT, "{} is recorded, and has no effect here", name)
        if word_key(name) not in map(word_key, c.feats):
            c.feats += (name,)
        return
    if feat.name in c.feats and not feat.stacks_in(work.state.options):
        raise Refusal(f"{c.name} already has {feat.name}, and it does not stack.", code="nothing-to-do")
    lacks_something = c.con < feat.needs_con or (feat.needs_feat and feat.needs_feat not in c.feats)
    if lacks_something and not (is_granted or work.lifts("prerequisite")):
        lacks = f"has Con {c.con}" if c.con < feat.needs_con else f"lacks {feat.needs_feat}"
        needs = f"Con {feat.needs_con} and {feat.needs_feat}" if feat.needs_con else feat.needs_feat
        raise LimitRefusal(f"{feat.name} needs {needs}, and {c.name} {lacks}.", code="prerequisite")
    work.explain(feat.rule, "takes {}", feat.name)
    c.feats += (feat.name,)


def damage_con(work: Workings, c: Character, event: e.ConDamaged) -> None:
    if not c.living:
        raise Refusal(f"{c.name} is unliving, and has no Con.", code="unliving")
    abilities.change(work, c, "con", event.amount)


def rename(work: Workings, c: Character, event: e.Renamed) -> None:
    _require_free(work, event.name, c.id, "Choose another.")
    c.name, c.former_names = event.name, (*c.former_names, name_key(c.name))
    work.state.claim_name(c)


def retire(work: Workings, c: Character, _: e.Retired) -> None:
    withdrawal.stand_down(work, c)
    c.retired = True


def recall(work: Workings, c: Character, _: e.Recalled) -> None:
    if not c.retired:
        raise Refusal(f"{c.name} is not retired.", code="nothing-to-do")
    c.retired = False
    endings.catch_up(work, c)
    uses.renew_with_time(work, c)
    # Options may have changed in the meantime.
    refit(work, c, c.copy())


def enter(work: Workings, c: Character, _: e.Entered) -> None:
    if not c.encounter:
        raise refusal_of(c.name, "is already in play", code="nothing-to-do")
    c.encounter, c.last_busy = "", work.moment("came into play")
    # Options may have changed in the meantime.
    refit(work, c, c.copy())


def conceal(work: Workings, c: Character, event: e.Concealed) -> None:
    if c.role == "party":
        raise refusal_of(c.name, "is one of the party, whom the players always see", code="not-allowed")
    if c.hidden != event.revealed:
        raise refusal_of(c.name, "is already hidden" if c.hidden else "is not hidden", code="nothing-to-do")
    c.hidden = not event.revealed


def kill(work: Workings, c: Character, event: e.Killed) -> None:
    work.explain(pools.DEATH, "dead outright")
    pools.die(work, c, of_damage=False)
