import sys
from pathlib import Path

import hexpipes

sys.path.append(str(Path(__file__).parent / "_ext"))

project = "hexpipes"
author = "The hexpipes developers"
release = hexpipes.__version__
html_show_copyright = False

extensions = ["sphinx.ext.autodoc", "picture"]
exclude_patterns = ["_build"]
html_theme = "furo"
default_role = "py:obj"
autodoc_member_order = "bysource"
# Shows rules=STANDARD by name. It cannot read attrs classes, so their signatures are written out.
autodoc_preserve_defaults = True
