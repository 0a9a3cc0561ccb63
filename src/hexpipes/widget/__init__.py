"""Notebook widgets. Each is a thin host of one of the screens in ``screens/``."""

from hexpipes._common.extras import require

require("notebook", "anywidget", "platformdirs", "numpy", "threadpoolctl")

from hexpipes.widget.editors import BoardEditor, TableEditor
from hexpipes.widget.games import GameWidget, TranquilityWidget

__all__ = ["BoardEditor", "GameWidget", "TableEditor", "TranquilityWidget"]
