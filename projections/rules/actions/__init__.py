"""What a creature can do: having an action, attacking, and what lands."""
