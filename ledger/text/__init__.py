"""A typed line to a command, and a result or a refusal to words. It returns strings, and prints nothing."""
