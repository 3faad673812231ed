"""From a typed line to a request."""
