"""Scoring whole arrays of boards."""
