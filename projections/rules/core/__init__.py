"""What every other rule stands on: the parts of a rule set, pools, abilities, uses and checks."""
