"""From a declaration to a form, and from a form back to a command."""
