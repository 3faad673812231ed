"""Adding characters, and changing them by hand."""
