"""What is given for a time: conditions, effects, their durations and their sealed dice."""
