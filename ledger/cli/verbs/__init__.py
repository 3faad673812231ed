"""One module for each group of verbs. A module is imported only when one of its verbs is typed."""
