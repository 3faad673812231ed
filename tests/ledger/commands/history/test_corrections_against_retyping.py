"""Random corrections, against a fresh campaign into which the corrected commands are typed.

The model below decides which entries stand with plain lists, and shares no code with the product."""

from contextlib import ExitStack

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule
from msgspec.structs import replace

import ledger as w
from tests import generated_play as play
from tests.generated_play import attempt, new_campaign, seen
from tests.harness import RULE_SETS

unrolled = play.plain | play.lasting | play.creatures | play.sheets


def corrected(done):
    """From (number, command, check owed) in the order typed, to the (number, command, check) that stand."""

    def struck(number):
        return any(isinstance(c, w.Void) and c.entry == number and not struck(n) for n, c, _ in done)

    def at(number, command, check):
        for n, c, owed in done:
            if isinstance(c, w.Amend) and c.entry == number and not struck(n):
                command, check = c.command, owed
        if not struck(number) and not isinstance(command, w.Void | w.Amend):
            yield number, command, check
        for n, c, owed in done:
            if isinstance(c, w.Insert) and c.after == number:
                yield from at(n, c.command, owed)

    return [each for n, c, owed in done if not isinstance(c, w.Insert) for each in at(n, c, owed)]


def check_in(event):
    return getattr(event, "check", None) or getattr(event, "against", None)


def retype(campaign, command, check):
    """False if the rules refuse it, in which case only its time passes."""
    if isinstance(command, w.Check) and command.name in [c.name for c in campaign.status().characters]:
        owed = [each.check for each in campaign.character(command.name).owes]
        # A second check cannot be typed before the first.
        assume(check not in owed[1:])
        if check not in owed:
            return False
    if attempt(campaign, command):
        return True
    if isinstance(command, w.Rest | w.SecondWind):
        campaign.record(w.Wait(getattr(command, "duration", 300)))
    return False


class Corrections(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.open, self.done, self.undone = ExitStack(), [], []

    def teardown(self):
        self.open.close()

    @initialize(rules=play.rule_sets, commands=st.lists(unrolled, min_size=6, max_size=10))
    def begin(self, rules, commands):
        self.rules, self.campaign = rules, self.open.enter_context(new_campaign(rules))
        for command in commands:
            self.write(command)

    def write(self, command):
        if receipt := attempt(self.campaign, command):
            rows = self.campaign._journal.entry(receipt.entry).events
            self.done.append((receipt.entry, command, check_in(rows[0]) if rows else None))
            self.undone = []

    def pick(self, back):
        return self.done[-1 - back % len(self.done)][0]

    @rule(command=unrolled)
    def record(self, command):
        self.write(command)

    @precondition(lambda self: self.done)
    @rule(back=st.integers(0, 20), command=unrolled, kind=st.sampled_from([w.Amend, w.Insert, w.Void]))
    def correct(self, back, command, kind):
        self.write(w.Void(self.pick(back)) if kind is w.Void else kind(self.pick(back), command))
        self.compare()

    @precondition(lambda self: self.done)
    @rule(steps=st.integers(1, 3))
    def undo(self, steps):
        steps = min(steps, len(self.done))
        self.campaign.record(w.Undo(steps))
        self.undone += [self.done.pop() for _ in range(steps)]
        self.compare()

    @rule()
    def redo(self):
        assert bool(attempt(self.campaign, w.Redo())) == bool(self.undone)
        if self.undone:
            self.done.append(self.undone.pop())
            self.compare()

    def compare(self):
        with new_campaign(self.rules) as fresh:
            refused = [number for number, command, check in corrected(self.done) if not retype(fresh, command, check)]
            assert seen(self.campaign) == seen(fresh)
        assert self.campaign.audit().stranded == sorted(refused)


TestCorrections = Corrections.TestCase
TestCorrections.settings = settings(max_examples=60, stateful_step_count=25)


def on_ana(commands):
    return commands.map(lambda each: replace(each, **{each.__struct_fields__[0]: "Ana"}))


@pytest.mark.parametrize("rules", RULE_SETS)
@settings(max_examples=40)
@given(
    forgotten=on_ana(play.sheets),
    later=st.lists(
        on_ana(play.sheets | play.creatures | st.builds(w.Hit, play.names, play.damage)), min_size=3, max_size=6
    ),
)
def test_a_forgotten_sheet_or_effect_bears_on_all_that_follows(rules, forgotten, later):
    with new_campaign(rules) as campaign, new_campaign(rules) as fresh:
        after = campaign.newest
        taken = [command for command in later if attempt(campaign, command)]
        assume(attempt(campaign, w.Insert(after, forgotten)))
        for command in (forgotten, *taken):
            attempt(fresh, command)
        assert seen(campaign) == seen(fresh)


# Nobody falls in these fights. A turn is stored with its fighter's name, so after a fall it would not be retyped alike.
HEROES = ["Cy", "Di", "Eve"]
heroes = st.sampled_from(HEROES)
groups = st.sampled_from(["party", "Cy,Di", "E*", "Cy"])
blows = st.builds(w.Hit, groups, play.damage, types=st.sampled_from([(), ("fire",)])) | st.builds(
    w.Hit, st.just("party"), play.damage, half=heroes
)
leaving_the_turns_alone = st.one_of(
    blows,
    st.builds(w.Temp, groups, st.integers(1, 9), duration=st.sampled_from([6, 12, 3600])),
    st.builds(w.Condition, groups, st.just("dazed"), rounds=st.integers(1, 3)),
    st.builds(w.Heal, groups, st.just("heal"), caster_level=st.just(1)),
)
of_the_turns = st.one_of(
    st.just(w.Next()),
    st.builds(w.StartCombat, st.fixed_dictionaries({name: st.integers(1, 20) for name in HEROES})),
    st.just(w.EndCombat()),
    st.builds(w.Retire, heroes),
    st.builds(w.Recall, heroes),
    st.builds(w.Wait, play.hours),
)
changes = st.one_of(
    st.fixed_dictionaries({"amount": st.integers(1, 16)}),
    st.fixed_dictionaries({"target": st.just("party")}),
    st.fixed_dictionaries({"crit": st.just(2)}),
)


def begin_the_fight(campaign):
    for name in HEROES:
        campaign.record(w.Add(name, 5, con=200, vp=30, resist="fire:3", fast_healing=1))
    campaign.record(w.StartCombat(dict(zip(HEROES, (3, 2, 1), strict=True))))


def with_change(blow, change):
    if "crit" in change:
        return w.Crit(blow.targets, blow.amount, multiplier=change["crit"], types=blow.types, half=blow.half)
    return replace(blow, amount=change.get("amount", blow.amount), targets=change.get("target", blow.targets))


@settings(max_examples=60)
@given(
    rules=play.rule_sets,
    before=st.lists(leaving_the_turns_alone | st.just(w.Next()), max_size=4),
    blow=blows,
    after=st.lists(leaving_the_turns_alone | of_the_turns | st.just(w.Next()), min_size=4, max_size=16),
    change=changes,
    forgotten=leaving_the_turns_alone,
)
def test_a_corrected_fight_is_the_fight_typed_again(rules, before, blow, after, change, forgotten):
    with new_campaign(rules) as campaign, new_campaign(rules) as fresh:
        begin_the_fight(campaign)
        for command in before:
            campaign.record(command)
        entry = campaign.record(blow).entry
        taken = [command for command in after if attempt(campaign, command)]
        campaign.record(w.Amend(entry, **change))
        campaign.record(w.Insert(entry, forgotten))

        begin_the_fight(fresh)
        for command in (*before, with_change(blow, change), forgotten, *taken):
            fresh.record(command)
        assert seen(campaign) == seen(fresh)
