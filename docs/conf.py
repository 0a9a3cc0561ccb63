import shutil
import sys
from pathlib import Path

import hexpipes

HERE = Path(__file__).parent
sys.path.append(str(HERE / "_ext"))
# A page must lie in this folder, and a link to it would not survive on Windows.
shutil.copy(HERE.parent / "examples" / "family_game.ipynb", HERE)

project = "hexpipes"
author = "The hexpipes developers"
release = hexpipes.__version__
html_show_copyright = False

extensions = ["sphinx.ext.autodoc", "sphinx.ext.napoleon", "myst_nb", "picture"]
exclude_patterns = ["_build", "try"]
html_theme = "furo"
nb_execution_mode = "force"
nb_execution_raise_on_error = True
nb_execution_timeout = 120
nb_ipywidgets_js = {}  # no live widget is shown, so the pages load no outside script
default_role = "py:obj"
python_use_unqualified_type_names = True
autodoc_member_order = "bysource"
# Shows rules=STANDARD by name. It cannot read attrs classes, so their signatures are written out.
autodoc_preserve_defaults = True
