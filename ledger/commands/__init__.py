"""Every verb, declared once: its fields, their kinds, its help and its examples, and how it becomes an entry."""
