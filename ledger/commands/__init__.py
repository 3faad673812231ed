"""A command turns what was asked into the facts to record: it resolves names and rolls dice."""
