"""The verbs that record no entry."""
