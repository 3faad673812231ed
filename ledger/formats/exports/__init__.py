"""Spreadsheets, recaps and saved pages."""
