import pytest

from tests.projections.rules.transcripts import cases


@cases("""
== a rolled part is at least 1, and a typed 0 is 0
hit ana 1d4-9
hit ana 0
expect ana vp=19

== halving comes first, then vulnerability, then resistance
set ana --vulnerable fire --resist fire:4 --dr 9/-
hit ana 13 --type fire --half ana
expect ana vp=15

== the best DR that is not bypassed meets all weapon parts once, and armor adds
set ana --dr "6/magic and silver" --dr "3/good or evil" --armor 1
hit ana 8 --type silver,evil
expect ana vp=19
hit ana 3 --type silver,magic --extra 3 --extra 2:cold
expect ana vp=15
hit ana 3 --type silver,magic,good
expect ana vp=13

== a type must be usual, or in someone's defences
! hit ana 5 --type jade
set ana --dr 5/jade
hit ana 5 --type Jade
expect ana vp=15

== nonlethal excess is lost, and poison needs a wound
hit ana 99 --nonlethal --poison
expect ana vp=0 wp=14 -poisoned
crit ana 1 -x 3 --nonlethal --poison
expect ana wp=11 +poisoned
hit ana 0 --disease --touch
expect ana +diseased

== temporary points go oldest first, and a source replaces only a lower amount
temp ana 5 --source aid --for 1m
temp ana 5 --source hope
temp ana 5 --source AID
hit ana 6
wait 1m
expect ana vp=20 temp=4
temp ana 5 --source hope
expect ana temp=5

== typed temporary points absorb their energy alone
temp ana 10 --only fire
hit ana 3
hit ana 12 --type fire
expect ana vp=15 temp=0

== damage past a lowered maximum is forgotten
hit ana 20
set ana --vp-max 5
set ana --vp-max 20
expect ana vp=15

== Con damage kills on reaching the score
con-damage ana 13
rest --for 24h
expect ana con_damage=11 wp=14
con-damage ana 2
expect ana -dead
con-damage ana 1
expect ana +dead

== the unliving lose only VP, and neither rest nor sicken
add Husk --level 2 --unliving --hit-die 8 --rolls 4,5
hit husk 99 --nonlethal
crit husk 6 --poison --touch
expect husk vp=1 wp=null -poisoned
! rest husk
! first-aid husk
hit husk 1
expect husk +dead

== a night needs 8 unbroken hours, and 24 since the last
hit ana 30
rest --for "7h 59m 59s"
expect ana wp=4
rest --for 1s
expect ana wp=5
wait "15h 59m 59s"
rest
expect ana wp=5
rest --for 1s
expect ana wp=6

== acting breaks a stretch, and so does a combat
rest --for 4h
act ana
rest --for 4h
combat start
combat end
rest --for 4h
expect ana nights=0

== a lower gap applies between stretches, not within one
house-rule night_gap=8
rest --for 31h
expect ana nights=1
act ana
rest
expect ana nights=2

== going into care restarts the count of days
hit ana 33
rest --for 20h
rest --for 23h --care
expect ana wp=3
rest --for 1h --care
expect ana wp=7

== resting meanwhile needs the whole time free
hit ana 1
wait 8h
! rest --meanwhile --for "8h 1s"
rest --meanwhile
! rest --meanwhile
expect ana vp=20

== a thousand years leave the next night where it should be
downtime --days 365000
expect ana nights=365000
rest --for "21h 59m"
expect ana nights=365000
""")
def test_rule(ana, script):
    ana.play(script)


@cases("""
== a condition ends just before its turn comes round
next
condition ana dazed --rounds 1
next
next
expect ana +dazed
next
expect ana -dazed

== it ends at that place even if nobody is there any more
next
condition ana dazed --rounds 1
combat leave bo
next
next
expect ana +dazed
next
expect ana -dazed

== it can last until a turn starts, or ends
condition ana prone --until-start bo
condition ana shaken --until-end bo
next
expect ana -prone +shaken
next
expect ana -shaken

== after the combat it runs by the clock
condition ana dazed --rounds 3
combat end
wait 11s
expect ana +dazed
wait 1s
expect ana -dazed

== a delay does not heal twice
hit troll 20
next
next
combat move troll=-5
next
expect troll vp=5

== a listed type stops regeneration through the next turn, and outside a combat for one blow
hit troll 99
expect troll wp=-9 -dead
next
next
hit troll 1 --type fire
next
next
next
expect troll vp=4 wp=-8
combat end
hit troll 1 --type fire
hit troll 99
expect troll -dead
hit troll 1 --type fire
expect troll +dead

== a slip leaves the fight as it was
! combat start
! rest
! wait 1m
! combat join ana
! condition ana bloodied
! condition ana prone --remove
combat end
! next
! combat end
! combat start --surprised all
combat start ana
hit ana 99
! next
combat end
""")
def test_rule_of_combat(ana, script):
    ana.play(
        "add Bo --level 1 --con 10 --vp 5\nadd Troll --level 4 --con 10 --vp 20 --regeneration 5/fire --npc\n"
        f"combat start ana=20 bo=10 troll=10\n{script}"
    )


@pytest.mark.parametrize(
    ("start", "wakes"), [("14:00", "Day 2 06:00"), ("05:59", "Day 1 13:59"), ("06:00", "Day 2 06:00")]
)
def test_sleep_waits_for_bedtime_unless_it_is_still_night(game, start, wakes):
    game.play(f"init --start {start}\nadd Ana --level 1 --con 10 --vp 1")
    assert game.json("sleep")["clock_after"]["text"] == wakes
