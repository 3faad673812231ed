"""Sets up what `projections.analysis` works out, and runs it on every core. Nothing here writes."""
