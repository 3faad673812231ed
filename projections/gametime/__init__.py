"""Game time: whole seconds since midnight of the calendar's day 0."""
