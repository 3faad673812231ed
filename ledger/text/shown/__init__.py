"""From an answer to lines of text."""
