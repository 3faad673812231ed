"""Readers for what other tools and people write."""
