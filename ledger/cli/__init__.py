"""The `wounds` command: a thin layer on `Campaign`."""
