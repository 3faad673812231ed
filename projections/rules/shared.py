"""What every rule set has: a judge for each kind of event, and the rules that those cite."""

from projections.rules.actions import doing, landing, repertoire
from projections.rules.characters import adjustments, roster
from projections.rules.core import abilities, checks, doubts, modifiers, pools, uses
from projections.rules.core.judges import Judge, by_kind
from projections.rules.damage import blows, ticks, traits
from projections.rules.effects import conditions, effects, known_effects
from projections.rules.recovery import first_aid, healing, mending, rest, revival
from projections.rules.turns import combat, turn_order
from projections.stored import events as e

JUDGES = by_kind(
    Judge(e.Adjusted, adjustments.adjust),
    Judge(e.SheetChanged, roster.change_sheet, for_the_dead=True),
    Judge(e.Updated, roster.update, for_the_dead=True),
    Judge(e.LevelGained, roster.gain_level),
    Judge(e.FeatTaken, roster.take_feat),
    Judge(e.ConDamaged, roster.damage_con),
    Judge(e.Renamed, roster.rename, for_the_dead=True),
    Judge(e.Retired, roster.retire, for_the_dead=True),
    Judge(e.Recalled, roster.recall, for_the_dead=True),
    Judge(e.Entered, roster.enter),
    Judge(e.Concealed, roster.conceal, for_the_dead=True),
    Judge(e.Killed, roster.kill),
    Judge(e.AbilityDamaged, abilities.damage),
    Judge(e.Drained, abilities.drain, for_the_dead=True),
    Judge(e.Acted, checks.act),
    Judge(e.Checked, checks.check),
    Judge(e.FirstAidGiven, first_aid.give),
    Judge(e.CounterSet, uses.set_counter),
    Judge(e.CounterUsed, uses.use),
    Judge(e.Blow, blows.strike),
    Judge(e.Critical, blows.strike),
    Judge(e.Coup, blows.strike),
    Judge(e.Saved, landing.save),
    Judge(e.ActionGiven, repertoire.give),
    Judge(e.ActionRemoved, repertoire.remove),
    Judge(e.Did, doing.do),
    Judge(e.TempGranted, conditions.grant_temp),
    Judge(e.ConditionGiven, conditions.give_condition),
    Judge(e.EffectGiven, effects.give_effect),
    Judge(e.EffectEnded, effects.remove),
    Judge(e.ConditionRemoved, effects.remove),
    Judge(e.Healed, healing.heal, for_the_dead=True),
    Judge(e.Rested, rest.rest, gradual=True),
    Judge(e.DaysSpent, rest.spend_days, gradual=True),
    Judge(e.Revived, revival.revive, for_the_dead=True),
    Judge(e.Joined, turn_order.join),
    Judge(e.Moved, turn_order.move),
    Judge(e.Left, turn_order.leave),
)
SHARED_RULES = {
    "Pools": (*pools.RULES, *adjustments.RULES, *roster.RULES),
    "A blow, in order": blows.RULES,
    "Actions": doing.RULES,
    "What moves the numbers": modifiers.RULES,
    "Rest": rest.RULES,
    "Checks and healing": (*checks.RULES, first_aid.FIRST_AID, *healing.RULES, *revival.RULES),
    "Traits": traits.RULES,
    "Combat": (*turn_order.RULES, *combat.RULES, *mending.RULES, *doubts.RULES),
    "Conditions and effects": (*conditions.RULES, *effects.RULES, *ticks.RULES),
    "Abilities, levels and uses": (*abilities.RULES, *uses.RULES),
    "Known effects": known_effects.RULES,
}
