from tests.projections.rules.transcripts import cases


@cases("""
== each threshold of wounds is "more than"
hit ana 8
expect ana vp=11 owes=morale
hit ana 1
expect ana owes=conscious,morale
hit ana 7
expect ana wp=0 -dying
hit ana 1
expect ana +dying owes=death
hit ana 15
expect ana wp=-16 -dead
adjust ana wp-=1 --reason bleeding
expect ana +dead

== an attack misses below the Threat DC, and hits from the Hit DC
attack ana 3 --total 11
expect ana vp=11 wp=16
attack ana 3 --total 12
attack ana 3 --total 21
expect ana vp=5 wp=16
attack ana 3 --total 22
attack ana 3 --total 12 --swift
expect ana vp=5 wp=10

== a critical is a natural 20, or 15 on a called shot
attack ana 1d4 --total 12 --natural 19 --faces 1
attack ana 1d4 --total 12 --natural 14 --called-shot --faces 1
expect ana vp=9 wp=16
attack ana 1d4+1 --total 12 --natural 15 --called-shot --faces 1,1
expect ana wp=13
house-rule crit_doubles=all
attack ana 1d4+1 --total 12 --natural 20 --faces 1,1
expect ana wp=9

== frantic defense leaves an odd point, and the rest meets DR
set ana --armor 1
hit ana 8 --frantic
expect ana vp=1 wp=14

== the reaction comes back with one's turn, and a sneak attack with the next
combat start rogue=2 ana=1
hit ana 1 --frantic --sneak --by rogue
! hit ana 1 --frantic
! hit ana 1 --sneak --by rogue
next
hit ana 1 --frantic --sneak --by rogue
expect ana vp=7

== sneak dice come at each five levels begun
hit ana 1d4 --sneak --by rogue --faces 1,1
level-up rogue --roll 1
hit ana 1d4 --sneak --by rogue --faces 1,1,1
expect ana wp=11

== both checks pass on meeting their DC
house-rule morale_dc=12
hit ana 9
check ana --total 10
check ana --total 12
expect ana -unconscious -demoralized
hit ana 1
check ana --total 10
check ana --total 11
expect ana +demoralized
rest
expect ana -demoralized
hit ana 1
check ana --total 9
expect ana +unconscious owes=none
hit ana 2 --threat
expect ana vp=11 wp=4

== a mook falls past half, without a roll
add Thug --level 1 --con 10 --vp 0 --mook
hit thug 5
expect thug -unconscious
hit thug 1
expect thug +unconscious owes=none

== three passes are stable, and a wound starts it afresh
hit ana 17
check ana --roll 10
check ana --roll 1
check ana --roll 19
expect ana +dying
check ana --total 10
expect ana +stable
hit ana 1
check ana --roll 9
check ana --roll 9
expect ana +dying
check ana --roll 9
expect ana +dead

== a 20 is stable, and healing wakes only at the maximum or less
hit ana 18
! check ana --total 21
check ana --roll 20
! first-aid ana
heal ana potion
expect ana wp=-1 +stable +unconscious
heal ana potion
expect ana wp=0 -stable -unconscious

== size multiplies the maximum
set ana --size tiny
expect ana wp_max=8
set ana --size large
expect ana wp_max=16
set ana --size colossal
expect ana wp_max=128

== what does not go together is refused
! crit ana 1 --threat
! crit ana 1 -x 3
! hit ana 1 --threat --frantic
! hit ana 1 --sneak
! attack rogue 1 --total 30
! treat ana
""")
def test_rule(game, script):
    game.play(
        "init --rules dragon-heresy\nadd Ana --level 3 --con 16 --vp 11 --threat-dc 12 --hit-dc 22\n"
        f"add Rogue --level 5 --con 10 --vp 5 --npc\n{script}"
    )
