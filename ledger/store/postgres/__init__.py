"""A campaign on a PostgreSQL server."""
