"""Invented creatures, characters and months."""

PATHFINDER_BLOCK = """Warden, Slag CR 9
XP 6,400
LE Huge outsider (earth, evil)
Init +3; Senses darkvision 60 ft.; Perception +14
DEFENSE
AC 23, touch 11, flat-footed 20 (+3 Dex, +12 natural, –2 size)
hp 115 (11 HD; 9d10+2d8+57); regeneration 5 (acid or cold iron)
Fort +12, Ref +6, Will –1; +4 vs. fear
Defensive Abilities improved uncanny dodge, split (sonic, DR 2 each); DR 10/adamantine and good, 5/—; Immune fire, \
mind-affecting effects, electricity (60 points); Resist acid 10, sonic 5; SR 20
Weaknesses vulnerable to cold and sonic, fear of water
OFFENSE
Speed 30 ft.
Melee slam +18 (2d8+9 plus 1d4 Con drain)
TACTICS
Base Statistics Without its forge, it has hp 93; Str 22, Dex 16, Con 16.
STATISTICS
Str 28, Dex 16, Con 20, Int 9, Wis 4, Cha 12
Base Atk +10; CMB +21; CMD 34
Feats Cleave, DiehardB, Power Attack, Toughness[B], Weapon Focus (slam, bite), M
Skills Climb +20
SPECIAL ABILITIES
Cinders (Su) It is immune to cold for a round, and can call a servant of up to CR 3
from any forge.
"""
OLD_BLOCK = """Fen Lurker
Size/Type: Large Giant (Aquatic)
Hit Dice: 7d8+35 (66 hp)
Initiative: +1
Speed: 30 ft. (6 squares)
Special Qualities: Darkvision 90 ft., damage reduction 5/silver or good, immunity to cold and poison,
regeneration 3, resistance to acid 10 and sonic 5, spell resistance 14, vulnerability to fire
Saves: Fort +10, Ref +3, Will +2
Abilities: Str 21, Dex 12, Con 20, Int 6, Wis 10, Cha 6
Feats: Alertness, Toughness
Environment: Cold marshes
Regeneration (Ex): Fire and acid deal normal damage to a fen lurker.
"""
ROSTER = """Name,Lvl,Constitution,HP,Hit Die,Rolls,DR,Feats,Role,Player
Björn,3,14,20,,,5/silver,"Diehard, Toughness",,
Zoë d’Arc,2,12,,d8,7,,,,
Bone Mule,2,—,9,,,,,mook,
"""
CALENDAR = """{"calendar": {
"currentDate": {"year": 12, "month": 2, "day": 4},
"leapYear": {"rule": "custom", "customMod": 3},
"months": [
 {"name": "Thaw", "numberOfDays": 20, "numberOfLeapYearDays": 20},
 {"name": "Lantern Night", "numberOfDays": 0, "numberOfLeapYearDays": 1, "intercalary": true},
 {"name": "Récolte", "numberOfDays": 25, "numberOfLeapYearDays": 25}],
"time": {"hoursInDay": 24, "minutesInHour": 60, "secondsInMinute": 60},
"weekdays": [{"name": "Plough"}, {"name": "Market"}, {"name": "Idle"}, {"name": "Bell"}],
"year": {"numericRepresentation": 12, "firstWeekday": 1, "yearZero": 12}}}
"""
SAVINGS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "empty lines": lambda text: ("\n\n" + text.replace("\n", "\n \n")).encode(),
}
HERO_LAB = """<?xml version="1.0" encoding="UTF-8"?>
<document><public><program name="Hero Lab"/>
<character role="pc" name="Zoë, the Bold"><size name="Small"/><classes level="4"/>
 <health hitdice="2d8+4d10+12" hitpoints="50" damage="9" nonlethal="3"/>
 <attributes>
  <attribute name="Strength"><attrvalue text="10" base="10" modified="10"/></attribute>
  <attribute name="Constitution"><attrvalue text="12/14" base="12" modified="14"/></attribute>
 </attributes>
 <saves><save name="Fortitude Save" abbr="Fort" save="+7"/><save name="Will Save" abbr="Will" save="-1"/></saves>
 <defensive><special name="Improved Uncanny Dodge (Lv &gt;=9) (Ex)"/></defensive>
 <damagereduction><special name="Damage Reduction (2/-)" shortname="2/&amp;#151;"/></damagereduction>
 <immunities><special name="Immunity to Cold"/></immunities>
 <resistances><special name="Damage Resistance, Fire (10)"/><special name="Fearless +2"/></resistances>
 <initiative total="+5"/><feats><feat name="Diehard"/></feats>
 <minions><character role="pc" name="Bones"><types><type name="Undead"/></types>
  <health hitdice="2d8" hitpoints="9"><special name="Fast Healing 1 (Ex)"/></health>
  <attributes><attribute name="Constitution"><attrvalue text="-" base="10" modified="10"/></attribute></attributes>
 </character></minions>
</character></public></document>
"""
PCGEN = """<?xml version="1.0" encoding="UTF-8"?>
<character><basics><name>Björn</name><classes><levels_total>7</levels_total></classes><cr>6</cr>
 <size><long>Large</long></size><type>Dragon</type></basics>
 <abilities>
  <ability><name><long>Strength</long><short>STR</short></name><score>22</score></ability>
  <ability><name><long>Constitution</long><short>CON</short></name><score>16</score></ability>
 </abilities>
 <hit_points><points>66</points><damage_reduction>10/Magic; 2/-</damage_reduction></hit_points>
 <initiative><total>-1</total></initiative>
 <saving_throws><saving_throw><name><short>ref</short></name><total>+4</total></saving_throw></saving_throws>
 <feats><feat><name>Diehard</name><hidden>F</hidden></feat></feats>
 <ability_objects><ability_object><name>Immunity To Fire</name></ability_object>
  <ability_object><name>Resistance to Cold</name></ability_object></ability_objects>
</character>
"""
