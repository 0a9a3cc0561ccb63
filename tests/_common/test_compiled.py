import shutil
import subprocess
import sys
from pathlib import Path

import hexpipes

KERNEL = """
from hexpipes._common.compiled import kernel
from hexpipes.constant import ANSWER

@kernel
def answer():
    return ANSWER
"""


def answer_of(folder, answer, first=""):
    """What a kernel gives in a copy of the package, when another file holds that constant."""
    package = folder / "hexpipes"
    if not package.exists():
        skipped = shutil.ignore_patterns("__pycache__", "*.npz")
        shutil.copytree(Path(hexpipes.__file__).parent, package, ignore=skipped)
        (package / "reader.py").write_text(KERNEL)
    (package / "constant.py").write_text(f"ANSWER = {answer}")
    code = f"{first}\nfrom hexpipes.reader import answer; print(answer())"
    command = [sys.executable, "-B", "-c", code]
    return int(subprocess.check_output(command, cwd=folder))


def test_a_changed_constant_in_another_file_is_noticed(tmp_path):
    assert answer_of(tmp_path, 1) == 1
    assert list(tmp_path.rglob("*.nbi"))
    assert answer_of(tmp_path, 22) == 22


def test_kernels_run_where_nothing_can_be_written(tmp_path):
    # Without its locators, Numba finds no folder, as on a read-only machine.
    first = "from numba.core.caching import CacheImpl; CacheImpl._locator_classes = []"
    assert answer_of(tmp_path, 1, first) == 1
    assert not list(tmp_path.rglob("*.nbi"))
