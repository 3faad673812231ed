"""The verbs of a fight, and of the time between fights."""
