"""Notebook widgets. The rules and the drawing stay in Python; the script only reports input."""

from hexpipes._common.extras import require

require("notebook", "anywidget")

from hexpipes.widget.editor import BoardEditor
from hexpipes.widget.game import GameWidget
from hexpipes.widget.table import TableEditor
from hexpipes.widget.tranquility import TranquilityWidget

__all__ = ["BoardEditor", "GameWidget", "TableEditor", "TranquilityWidget"]
