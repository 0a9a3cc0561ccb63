"""Entering boards that were played at a table.

The state is text (``texts.py``). ``cutting.py`` cuts one text into words, ``typed_board.py`` gives
each word its cell, and ``entries.py`` judges all the texts together. ``editing.py`` changes them,
and the screens are ``board.py`` and ``table.py``.
"""
