"""The state at any point of the history, by the quickest way."""
