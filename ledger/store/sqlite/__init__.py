"""A campaign, or the bestiary, in one SQLite file."""
