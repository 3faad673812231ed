from tests.projections.rules.transcripts import cases


@cases("""
== bloodied begins at 0 WP, and death at minus Con
hit ana 33
expect ana wp=1 -bloodied
hit ana 1
expect ana +bloodied +staggered
hit ana 13
expect ana -dead
hit ana 1
expect ana +dead -bloodied
! heal ana potion
revive ana
expect ana vp=0 wp=1 -dead

== a critical repeats its dice and modifier, but not its extras
crit ana 1d6+2 -x 3 --extra 1d4 --faces 1,2,3,4
expect ana vp=4 wp=11

== a critical takes WP past DR, but not past immunity to every part
set ana --dr 50/- --immune fire
crit ana 9 --type fire
expect ana wp=14
crit ana 9 --type fire --extra 1:cold
expect ana vp=19 wp=12

== the check to stay conscious passes on meeting the DC, and Con damage counts against it
house-rule conscious_dc=below-zero
hit ana 34
act ana
! act ana
check ana --roll 9
expect ana -unconscious
con-damage ana 2
act ana
check ana --roll 10
expect ana +unconscious -staggered
! act ana
heal ana cure-serious --cl 4
expect ana wp=1 -unconscious

== first aid needs 15, and lasts until WP are lost
! first-aid ana
hit ana 35
act ana
first-aid ana --total 14
expect ana owes=conscious
first-aid ana --total 15
! first-aid ana
act ana
expect ana wp=-2 owes=none +staggered
hit ana 1
expect ana -first-aid

== a mercy needs level 6
hit ana 44
! heal ana lay-on-hands --cl 5 --mercy
! heal ana potion --cl 6 --mercy
! heal ana 5 --vp-only --cl 6 --mercy
heal ana lay-on-hands --cl 6 --mercy
act ana
expect ana wp=-6 +mercy -bloodied

== magic heals a WP more at each fifth level, up to twice its dice
hit ana 46
heal ana cure-moderate --cl 4
expect ana wp=-10
heal ana cure-moderate --cl 5
expect ana wp=-7
heal ana cure-moderate --cl 20
expect ana wp=-3
heal ana heal
expect ana wp=8

== a total must be one that the dice can give
hit ana 20
! heal ana potion 1
! heal ana potion 10
! heal ana 9
heal ana potion 9
heal ana potion 10 --override maximised
expect ana vp=19

== a second wind needs new damage or a finished combat, and a use
! second-wind ana --override anyway
hit ana 19
second-wind ana
! second-wind ana
combat start
! second-wind ana
combat end
second-wind ana
hit ana 1
! second-wind ana
second-wind ana --override blessed
expect ana vp=15 second_winds=0

== another's combat does not count
add Bo --level 1 --con 10 --vp 1
hit ana 19
second-wind ana
combat start bo
combat end
! second-wind ana

== treating starts within 24 hours of the damage, and 24 after the last that worked
hit ana 30
wait 24h
treat ana --total 29
expect ana vp=5 wp=5
hit ana 1
wait "22h 59m 59s"
! treat ana
wait 1s
treat ana --total 30
expect ana wp=7
hit ana 1
wait "24h 1s"
! treat ana

== feats follow later levels
! feat ana improved-second-wind
feat ana combat-endurance
feat ana toughness
! feat ana Toughness
feat ana "Second Wind, Improved"
expect ana vp_max=23 wp_max=17 second_winds=3
level-up ana --roll 1 --favored
expect ana vp_max=28 wp_max=18
set ana --con 13
! feat ana improved-second-wind

== the first level can be made to count
add Bo --level 2 --con 12 --hit-die 8 --rolls 3
house-rule first_level_vp=max
expect bo vp_max=13
expect ana vp_max=20

== a word that is no feat is not taken for one
feat ana -
hit ana 34
act ana
expect ana owes=conscious
""")
def test_rule(ana, script):
    ana.play(script)


def test_only_the_first_blow_on_the_flat_footed_is_a_threat(ana):
    ana.play("add Bo --level 1 --con 10 --vp 9 --feat uncanny-dodge\nadd Orc --level 1 --con 10 --vp 0 --npc")
    ana("combat start orc=1 ana=2 bo=3 --surprised party")
    assert ["threat" in ana(line) for line in ("hit ana 1", "hit ana 1", "hit bo 1")] == [True, False, False]
