"""What people click and type on, as plain objects that know no notebook.

Start with ``screen.py``. A host, such as ``widget/``, carries reports from ``screen.js`` to a
screen, and frames back.
"""
