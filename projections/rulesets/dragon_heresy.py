"""Vigor as defence, from "Wounds, Vigor, and Fragility"."""

from msgspec.structs import replace

from projections.character import Pool
from projections.refusal import Refusal, advise_with_blanks, refusal_of
from projections.rules.core import pools
from projections.rules.core.armor import Armor
from projections.rules.core.attack_rolls import Aim, Verdict, explain_armor, no_armor_class
from projections.rules.core.declarations import Check, Dice, Option, Options, Result, Throw
from projections.rules.core.features import Feature
from projections.rules.core.judges import Judge
from projections.rules.core.parts import Blows, Conditions, FirstLevel, Maxima
from projections.rules.core.rule_set import RuleSet
from projections.rules.damage import blows
from projections.rules.damage.blows import Landing
from projections.rules.recovery import rest, second_wind, vigor
from projections.stored.events import Attacked, Blow, Critical
from projections.stored.sheet import by_size
from projections.workings import ARTICLE, CORE, RULING, Rule, Workings

POOLS = Rule("dragon-heresy.pools", ARTICLE, "The wound maximum is Con + Str modifier, more or less for size.")
SIZE = Rule(
    "dragon-heresy.size", RULING,
    "It is multiplied by 1/8 if fine, 1/4 diminutive, 1/2 tiny, 2 huge, 4 gargantuan and 8 colossal. "
    "Vigor comes from every level, the first at its highest.",
)  # fmt: skip
HIT = Rule("dragon-heresy.hit", ARTICLE, "A hit goes past vigor: damage less DR becomes wounds.")
THREAT = Rule("dragon-heresy.threat", ARTICLE, "A threat costs vigor 1 for 1, before DR.")
FRANTIC = Rule(
    "dragon-heresy.frantic", ARTICLE,
    "Frantic defense turns a hit into vigor loss, at 2 for each point, before DR. It takes the reaction, "
    "and is not for mooks, the surprised or the unconscious.",
)  # fmt: skip
ATTACK = Rule(
    "dragon-heresy.attack", RULING,
    "An attack misses below the Threat DC, threatens from it, and hits from the Hit DC, or from the Threat DC if "
    "swift. It is critical on a natural 20, or on 15 to 20 as a called shot. What vigor cannot cover is a hit.",
)  # fmt: skip
ACTIONS = Rule(
    "dragon-heresy.actions", RULING,
    "An action's attacks are decided so too, with no natural 1 or 20, confirmation or multiplier. One that is no miss "
    "is critical from its threat range, and a touch is swift. Given DCs move as AC does, and a sheet without them uses "
    "its touch AC and its AC. A threat gives effects, but neither rends nor drains.",
)  # fmt: skip
CRITICAL = Rule("dragon-heresy.critical", ARTICLE, "A critical rolls every die twice, sneak attack and extras too.")
SNEAK = Rule(
    "dragon-heresy.sneak", ARTICLE,
    "A sneak attack is swift, halves DR, and adds 1d6 for each five levels begun, at most 4d6. Once a turn.",
)  # fmt: skip
WOUNDS = Rule(
    "dragon-heresy.wounds", ARTICLE,
    "Any wound calls for a morale check, and more than half the maximum for one to stay conscious, which a mook "
    "fails. More than the maximum is dying, and more than twice it dead.",
)  # fmt: skip
MORALE = Rule(
    "dragon-heresy.morale", RULING,
    "Both checks are at DC 10 by default. The demoralized stay so until a combat ends or a night is granted.",
)  # fmt: skip
DEATH = Rule(
    "dragon-heresy.death", CORE,
    "A death check is a plain d20 at DC 10. Three passes are stable and three failures dead. "
    "A 1 is two failures. A wound while dying is one, or two on a critical.",
)  # fmt: skip
WAKING = Rule(
    "dragon-heresy.waking", RULING,
    "A 20 on a death check, first aid or any wound healed makes the dying stable. "
    "The last two wake anyone whose wounds are at most the maximum.",
)  # fmt: skip

CRIT_DOUBLES = Option(
    "crit_doubles", "dice", "What a critical doubles", {"dice": "The dice alone", "all": "The dice and modifiers"}
)
MORALE_DC = Option("morale_dc", 10, "The DC of a morale check")
CONSCIOUS_DC = Option("conscious_check_dc", 10, "The DC of the check to stay conscious")
_REACTION = "reaction-spent"


class HeresyCharacter(second_wind.WithSecondWind):
    passes: int = 0  # of death checks
    failures: int = 0


class _Maxima(Maxima[HeresyCharacter]):
    def first_level(self, work: Workings, c: HeresyCharacter) -> FirstLevel:
        return "max"

    def passing_con_for_each_level(self, options: Options, c: HeresyCharacter) -> int:
        return vigor.passing_con(options, c)

    def fit(self, work: Workings, c: HeresyCharacter) -> int:
        base, size = c.con + c.str_modifier, c.sheet.size or "medium"
        c.wp_max = by_size(base, size)
        if c.living:
            work.explain(POOLS, "Con {} and {:+} for Str: a wound maximum of {}", c.con, c.str_modifier, max(1, base))
            if c.wp_max != max(1, base):
                work.explain(SIZE, "{}: {}", size, c.wp_max)
        return 0


class _Blows(Blows[HeresyCharacter]):
    once_a_turn = ("sneak", "frantic")

    def decide(self, work: Workings, aim: Aim) -> Verdict:
        sheet, flags = aim.target.sheet, aim.action.flags
        threat_dc = _dc(work, aim, "Threat DC", sheet.threat_dc, aim.touch)
        if aim.roll.total < threat_dc:
            return Verdict("miss", f"Threat DC {threat_dc}")
        if aim.roll.face >= min(aim.action.threat, 15 if "called-shot" in flags else 20):
            return Verdict("critical", f"Threat DC {threat_dc}")
        if {"swift", "sneak", "touch"} & set(flags):
            return Verdict("hit", f"Threat DC {threat_dc}")
        hit_dc = _dc(work, aim, "Hit DC", sheet.hit_dc, aim.normal)
        return Verdict("hit" if aim.roll.total >= hit_dc else "threat", f"DCs {threat_dc} and {hit_dc}")

    def throws(self, options: Options, blow: Blow, typed: list[Throw], attacker_level: int) -> list[Throw]:
        if "threat" in blow.flags and (type(blow) is not Blow or {"frantic", "sneak"} & set(blow.flags)):
            raise Refusal(
                "`threat` goes with a plain hit alone: not with a critical, an attack, `frantic` or `sneak`.",
                code="conflict",
            )
        if "sneak" in blow.flags and not blow.by:
            raise Refusal("A sneak attack needs its attacker.", "Name them with `by`.", code="missing-field")
        if "sneak" in blow.flags and typed[0].dice.terms:
            count = min(4, (attacker_level + 4) // 5)
            typed = [typed[0], Throw(Dice(f"{count}d6", ((count, 6),), 0), "sneak"), *typed[1:]]
        return [replace(throw, times=2) for throw in typed] if _critical(blow) else typed

    def is_a_critical(self, blow: Blow) -> bool:
        return _critical(blow)

    def repeats_modifier(self, options: Options) -> bool:
        return CRIT_DOUBLES.is_set_to("all", options)

    def strike(self, work: Workings, c: HeresyCharacter, blow: Blow) -> Landing | None:
        if isinstance(blow, Attacked):
            result = _decide(work, c, blow)
        else:
            result = "threat" if "threat" in blow.flags else "hit"
        if result == "miss":
            return None
        frantic, critical = result == "hit" and "frantic" in blow.flags, _critical(blow)
        if frantic:
            _FranticDefense.react(work, c)
        if "sneak" in blow.flags:
            _sneak(work, blow)
        if critical and blow.parts[0].faces:
            work.explain(CRITICAL, "a critical rolls every die twice")
        landing = Landing(work, c, blow, multiplier=2 if critical else 0)
        if frantic or (result == "threat" and not work.rules.is_unconscious(c)):
            _spend_vigor(landing, 2 if frantic else 1, FRANTIC if frantic else THREAT)
        landing.reduce(halved_by=SNEAK if {"sneak", "halve-dr"} & set(blow.flags) else None)
        if landing.nonlethal:
            landing.bruise()
        else:
            landing.wound(sum(landing.amounts), HIT)
        landing.finish()
        if landing.wounded and not c.dead:
            _after_wound(landing, c)
        return landing

    def land(self, work: Workings, c: HeresyCharacter, landing: Landing) -> None:
        """As a threat, but it owes no check."""
        if c.living and not (work.rules.is_unconscious(c) or landing.nonlethal):
            _spend_vigor(landing, 1, THREAT)
        if landing.nonlethal:
            landing.bruise()
        else:
            landing.wound(sum(landing.amounts), HIT)
        landing.finish()
        if landing.wounded and not c.dead and "dying" in landing.before.marks:
            _after_wound(landing, c)


class _Conditions(Conditions[HeresyCharacter]):
    checks = ("morale", "conscious", "death")
    worked_out = ("demoralized", "unconscious", "dying", "stable")

    def endurance(self, c: HeresyCharacter) -> int:
        return c.wp + c.wp_max

    def settle(self, work: Workings, c: HeresyCharacter, before: HeresyCharacter, damaged: bool) -> None:
        if self.endurance(c) < 0:
            work.explain(WOUNDS, "dead: {} wounds are more than twice the maximum of {}", c.wp_damage, c.wp_max)
            pools.die(work, c)
        elif c.wp < min(0, before.wp) and "dying" not in c.marks:
            work.explain(
                WOUNDS, "unconscious and dying: {} wounds are more than the maximum of {}", c.wp_damage, c.wp_max
            )
            c.unmark("stable")
            c.mark("unconscious", "dying")
            c.owed, c.passes, c.failures = ("death",), 0, 0
        elif (c.wp_damage < before.wp_damage or before.wp < 0 <= c.wp) and self.needs_first_aid(c):
            self.first_aid(work, c)
        if c.wp_damage <= c.wp_max // 2:
            c.cancel_check("conscious")
        if not c.wp_damage:
            c.cancel_check("morale")

    def of(self, c: HeresyCharacter) -> list[str]:
        return [mark for mark in c.marks if mark in self.worked_out]

    def check(self, options: Options, c: HeresyCharacter, name: str) -> Check:
        if name == "morale":
            return Check(name, "morale check", MORALE, MORALE_DC.number(options), "will")
        if name == "conscious":
            return Check(name, "check to stay conscious", WOUNDS, CONSCIOUS_DC.number(options), "fort")
        tally = f"once a round; {c.passes} passed, {c.failures} failed"
        return Check(name, "death check", DEATH, 10, "", once_a_round=True, remark=tally)

    def checked(self, work: Workings, c: HeresyCharacter, result: Result) -> None:
        if result.name == "death":
            c.owe("death")
            if result.margin >= 0:
                c.passes += 1
            if result.face == 20 or c.passes >= 3:
                _stabilise(work, c, WAKING if result.face == 20 else DEATH)
            else:
                failures = 1 if result.margin < 0 else 0
                _count_failures(work, c, 2 if result.face == 1 else failures)
        elif result.margin < 0 and result.name == "morale":
            work.explain(MORALE, "demoralized")
            c.mark("demoralized")
        elif result.margin < 0:
            _knock_out(work, c, "falls unconscious")

    def needs_first_aid(self, c: HeresyCharacter) -> bool:
        return "dying" in c.marks or ("unconscious" in c.marks and c.wp >= 0)

    def first_aid(self, work: Workings, c: HeresyCharacter) -> None:
        if c.wp < 0:
            _stabilise(work, c, WAKING)
        else:
            work.explain(WAKING, "awake: {} wounds are at most the maximum of {}", c.wp_damage, c.wp_max)
            c.unmark("unconscious", "dying", "stable")
            c.cancel_check("death")


class _Morale(Feature):
    def end_combat(self, c: HeresyCharacter) -> None:
        c.unmark("demoralized")

    def night(self, c: HeresyCharacter) -> None:
        c.unmark("demoralized")


class _Attacks(Feature):
    words = ("attack", "threat", "threat-dc", "hit-dc", "sneak", "halve-dr", "swift", "called-shot")

    def judges(self) -> tuple[Judge[Attacked]]:
        return (Judge(Attacked, blows.strike),)


class _FranticDefense(Feature):
    words = ("frantic",)

    @staticmethod
    def react(work: Workings, c: HeresyCharacter) -> None:
        bars = {"unconscious": "is unconscious", "surprised": "is surprised", _REACTION: "has used their reaction"}
        marks = ("unconscious", *c.marks) if c.knocked_out else c.marks
        bar = "is a mook" if c.role == "mook" else next((why for mark, why in bars.items() if mark in marks), "")
        if bar:
            hint = "Record the blow without `frantic`."
            raise refusal_of(c.name, f"{bar}, and cannot defend frantically", hint, code="not-allowed")
        if work.is_fighting(c):
            c.mark(_REACTION)

    def begin_turn(self, c: HeresyCharacter) -> None:
        c.unmark(_REACTION)

    def end_combat(self, c: HeresyCharacter) -> None:
        c.unmark(_REACTION)


def _critical(blow: Blow) -> bool:
    if isinstance(blow, Attacked):
        return blow.natural >= (15 if "called-shot" in blow.flags else 20)
    return isinstance(blow, Critical)


def _dc(work: Workings, aim: Aim, name: str, given: int | None, in_its_place: Armor) -> int:
    if given is None and aim.target.sheet.ac is None:
        raise no_armor_class(aim.target)
    armor = in_its_place if given is None else Armor(given, aim.normal.moved_by)
    explain_armor(work, name, armor)
    return armor.value


def _decide(work: Workings, c: HeresyCharacter, attack: Attacked) -> str:
    threat_dc, hit_dc = c.sheet.threat_dc, c.sheet.hit_dc
    swift = "swift" in attack.flags or "sneak" in attack.flags
    if threat_dc is not None and attack.total < threat_dc:
        work.announce(ATTACK, "a miss: {} is below Threat DC {}", attack.total, threat_dc)
        return "miss"
    if threat_dc is not None and (swift or _critical(attack)):
        result = f"a critical hit, on a natural {attack.natural}" if _critical(attack) else "a swift hit"
        work.announce(ATTACK, "{}: {} meets Threat DC {}", result, attack.total, threat_dc)
        return "hit"
    if threat_dc is None or hit_dc is None:
        raise Refusal(
            f"{c.name} has no {'Threat' if threat_dc is None else 'Hit'} DC to attack against.",
            advise_with_blanks("Give them", "set", "threat_dc", "hit_dc", name=c.name),
            code="not-allowed",
        )
    result = "hit" if attack.total >= hit_dc else "threat"
    work.announce(ATTACK, "a {}: {} against Threat DC {} and Hit DC {}", result, attack.total, threat_dc, hit_dc)
    return result


def _sneak(work: Workings, blow: Blow) -> None:
    if combat := work.state.combat:
        used = dict(combat.spent).get(blow.by, work.place)
        if used != work.place:
            raise Refusal(
                f"{work.state.name_of(blow.by)} has made this turn's sneak attack (#{used}).",
                "Record the blow without `sneak`.",
                code="not-allowed",
            )
        combat.spent += ((blow.by, work.place),)


def _spend_vigor(landing: Landing, cost: int, rule: Rule) -> None:
    work, c, damage = landing.work, landing.c, sum(landing.amounts)
    # Regeneration keeps an unliving creature's last point.
    kept = 1 if landing.regenerating and not c.living else 0
    covered = min(damage, (c.temp + c.vp - kept) // cost)
    work.announce(rule, "{} vigor turns aside {} of {}", covered * cost, covered, damage)
    pools.spend_vitality(work, c, covered * cost, rule)
    for index, amount in enumerate(landing.amounts):
        landing.amounts[index] -= min(amount, covered)
        covered -= min(amount, covered)


def _after_wound(landing: Landing, c: HeresyCharacter) -> None:
    work = landing.work
    if "dying" in landing.before.marks:
        failures = 2 if landing.multiplier else 1
        _count_failures(work, c, min(failures, 2 - c.failures) if landing.regenerating else failures)
    elif work.rules.is_unconscious(c):
        return
    elif c.wp_damage <= c.wp_max // 2:
        work.explain(WOUNDS, "wounded: owes a morale check")
        c.owe("morale")
    elif c.role == "mook":
        _knock_out(work, c, "a mook with more than half its maximum in wounds falls unconscious")
    else:
        work.explain(WOUNDS, "{} wounds are more than half of {}: owes two checks", c.wp_damage, c.wp_max)
        c.owed = ("conscious", "morale")


def _knock_out(work: Workings, c: HeresyCharacter, why: str) -> None:
    work.explain(WOUNDS, why)
    c.mark("unconscious")
    c.owed = ()


def _count_failures(work: Workings, c: HeresyCharacter, failures: int) -> None:
    c.failures += failures
    work.announce(DEATH, "death checks: {} passed, {} failed", c.passes, c.failures)
    if c.failures >= 3:
        pools.die(work, c)


def _stabilise(work: Workings, c: HeresyCharacter, rule: Rule) -> None:
    work.explain(rule, "stable")
    c.unmark("dying")
    c.mark("stable")
    c.cancel_check("death")


RULE_SET = RuleSet(
    name="dragon-heresy",
    article="Wounds, Vigor, and Fragility",
    summary="The wounds, frantic defense and sneak attack of Dragon Heresy. The article is not the whole game.",
    character=HeresyCharacter,
    pools=(
        Pool("vp", "Vigor", "vp_max", "vp_damage", also_called=("vigor", "vitality")),
        Pool(
            "wp", "Wounds left", "wp_max", "wp_damage", goes_below_zero=True, holds_wounds=True, also_called=("wounds",)
        ),
    ),
    options=(CRIT_DOUBLES, MORALE_DC, CONSCIOUS_DC, vigor.CON_DAMAGE, *rest.OPTIONS),
    features=(second_wind.SecondWind(), _Attacks(), _FranticDefense(), _Morale()),
    rules=(
        *(POOLS, SIZE, HIT, THREAT, FRANTIC, ATTACK, ACTIONS, CRITICAL, SNEAK, WOUNDS, MORALE, DEATH, WAKING),
        *vigor.RULES,
        *second_wind.RULES,
    ),
    not_played=("The rest of Dragon Heresy. Rest and healing are those of bloodied.",),
    maxima=_Maxima(),
    blows=_Blows(),
    conditions=_Conditions(),
    healing=vigor.VigorHealing(),
)
