"""The rules that the rule sets share: blows, rest, checks, turns, effects and the clock."""
