"""The verbs and flags that only some rule sets have, each with what to use under the others."""

_AT_THE_TABLE = "Settle the attack roll at the table, and record what lands with hit or crit."
_LEAVE_IT_OUT = "Leave it out: the source and the caster level say what a spell heals."
INSTEAD = {
    "second-wind": "Use rest, or heal with a potion or a spell.",
    "treat": "The Heal skill gives first aid, or long-term care in a rest or a downtime.",
    "mercy": "Lay on hands without it, and remove a condition with condition.",
    "multiplier": "Leave it out: here every critical doubles.",
    "attack": _AT_THE_TABLE,
    "threat": _AT_THE_TABLE,
    "frantic": _AT_THE_TABLE,
    "threat-dc": _AT_THE_TABLE,
    "hit-dc": _AT_THE_TABLE,
    "sneak": "Give sneak attack dice as `extras`.",
    "halve-dr": "Name what bypasses the DR in `types`.",
    "augment": _LEAVE_IT_OUT,
    "spell-level": _LEAVE_IT_OUT,
    "to": "Leave it out: here the rules say which pool it goes to.",
}
