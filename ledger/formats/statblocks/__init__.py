"""Stat blocks of Pathfinder and 3.5."""
