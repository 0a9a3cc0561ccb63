"""The scorebook: its value (``book.py``), its readers, its CSV and its pictures."""
