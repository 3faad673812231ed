"""What moves time: the clock, combat and its order."""
