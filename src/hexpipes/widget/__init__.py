"""Widgets for entering boards and playing games in a notebook.

`BoardEditor` takes one board and `TableEditor` an evening's. `GameWidget` and `TranquilityWidget`
play the two games. They need the extra ``notebook``, and run in JupyterLab, Notebook 7, marimo and
Voila. Display one to use it, and read its value from Python::

    from hexpipes.widget import BoardEditor

    editor = BoardEditor()
    editor  # as the last line of a cell; afterwards, editor.board is what you entered

A widget outlives a reload or a closed tab. After a restart of the kernel, run its code again, and
it offers the drafts of its kind, the latest first: click *Restore*. They include what was typed
into the shown board while Python was not answering. *Undo* does not take a restore back, but the
work that it replaced is offered in its turn.

- The browser keeps the last 50 drafts for each address. Clearing the site's data removes them.
- A game's coming tiles and hidden cards never reach the browser, so the last 200 games are kept as
  files. They are in ``hexpipes/drafts``, in the user's state folder where the kernel runs
  (``~/.local/state`` on Linux). A service that wipes its disk, as Colab does, loses them. A game is
  offered only to a widget whose bots have the same names.
- A saved notebook shows a dated copy of the widget, with its boards as text, unless the widget is
  inside a layout box. Jupyter stops updating that copy once the page is reloaded.
"""

from hexpipes._common.extras import require

require("notebook", "anywidget", "platformdirs", "numpy", "threadpoolctl")

from hexpipes.widget.editors import BoardEditor, TableEditor
from hexpipes.widget.games import GameWidget, TranquilityWidget

__all__ = ["BoardEditor", "GameWidget", "TableEditor", "TranquilityWidget"]
