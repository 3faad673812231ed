"""What a creature can do, as books and character files print it."""
