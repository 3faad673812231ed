"""Where entries are kept. The only package that imports eventsourcing."""
