"""Who may connect, how often, and from where."""
