"""Boards and tiles as text, and games as JSON."""
