"""From a command to an entry: names, dice, limits, drafts and corrections."""
