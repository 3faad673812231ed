from tests.projections.rules.transcripts import cases


@cases("""
== wounded begins at the first wound, and dying at more than the maximum
hit ana 10
expect ana -wounded
hit ana 1
expect ana +wounded
hit ana 11
expect ana wp=0 dp=10 -unconscious
hit ana 1
expect ana dp=9 +unconscious +dying

== death is at more than the dying points
crit ana 22
expect ana dp=0 -dead
check ana --total 14
expect ana +dead

== the save is DC 15, and any damage ends stable
crit ana 13
check ana --total 15
expect ana +stable owes=none
hit ana 1
expect ana vp=9 +dying -stable

== a natural 1 fails and a natural 20 passes
set ana --fort 30
crit ana 13
check ana --roll 1
expect ana dp=8 +dying
set ana --fort -30
check ana --roll 20
expect ana +stable

== wound and dying damage count together
crit ana 15
heal ana cure-light
expect ana wp=1 dp=8 +stable +unconscious
heal ana cure-light
expect ana wp=2 dp=9 -stable -unconscious

== a lower maximum starts dying
crit ana 12
set ana --str 8
expect ana wp=0 dp=9 +dying

== the Will save is 5 + wounds, and lapses with the combat
crit ana 4
act ana
check ana --total 9
expect ana -partial-action
act ana
check ana --total 8
expect ana +partial-action
combat start
expect ana owes=will:9 -partial-action
combat end
expect ana owes=none

== the Unearthed save changes nothing up to 4, is stable from 5, and awake from 10
house-rule dying_save=unearthed
crit ana 13
check ana --total 10
check ana --total 15
expect ana +dying owes=fortitude:12
check ana --total 17
expect ana +stable +unconscious
hit ana 1
check ana --total 19
expect ana +stable +unconscious
hit ana 1
check ana --total 20
expect ana +stable -unconscious
hit ana 1
check ana --total 9
expect ana +dead

== a dying party member holds the clock, and cannot rest even with an override
add Bo --level 1 --con 10 --vp 1
crit ana 13
! wait 1m
! rest bo
! rest ana --override please
rest --override "they leave her"
expect ana nights=0 +dying
expect bo nights=1

== Diehard is stable at once, and owes no Will save
feat ana diehard
crit ana 3
act ana
expect ana owes=none
crit ana 10
expect ana +stable -dying +unconscious

== a night, a full day and care heal once, twice and four times
hit ana 20
rest
expect ana vp=2 wp=3
rest --for 16h
expect ana vp=4 wp=4
rest --for 24h --care
expect ana vp=10 wp=8

== a spell rolls nothing, and can be augmented
add Cleric --level 1 --con 10 --vp 1
house-rule day_of_healing=full-day
hit ana 30
! heal ana potion 5
! heal ana potion --augment 2 --by cleric
heal ana potion --augment 1
expect ana vp=0 wp=6 dp=4
feat cleric great-healer
heal ana potion --augment 2 --by cleric
expect ana wp=12 dp=10

== dice with no next size are refused
house-rule big_crits=size
! crit ana 1d20 -x 3
crit ana 1d12 -x 3 --faces 1,2,3
expect ana wp=6

== what belongs to other rule sets is refused
hit ana 1
! second-wind ana
! treat ana
! heal ana lay-on-hands --mercy
! hit ana 1 --sneak
! adjust ana second_winds=1 --reason no
""")
def test_rule(game, script):
    game.play(f"init --rules dying-points\nadd Ana --level 2 --con 10 --vp 10\n{script}")
