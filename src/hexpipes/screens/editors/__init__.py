"""Entering boards that were played at a table, in a form with one text field for each column.

The state is the fields' texts (``texts.py``). ``columns.py`` reads one board's, and ``entries.py``
judges all the boards together. ``editing.py`` changes them, and the screens are ``board.py`` and
``table.py``. ``drafts.py`` saves them.
"""
