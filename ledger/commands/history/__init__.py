"""The verbs about earlier entries."""
