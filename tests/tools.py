"""Skipping the tests that need a program which pip cannot install."""

import os

import pytest


def needs(name, found):
    """A mark that skips a test unless the program was found, or the machine is said to have it."""
    is_there = found or os.getenv("HEXPIPES_HAS_TOOLS")
    return pytest.mark.skipif(not is_there, reason=f"needs {name}")
