from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier

from hexpipes._common.files import write_bytes


def test_threads_that_write_in_one_folder_keep_their_own_data(tmp_path, monkeypatch):
    both_drafted, replace = Barrier(2, timeout=30), Path.replace

    def replace_together(draft, target):
        both_drafted.wait()
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", replace_together)
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(write_bytes, [tmp_path / "a", tmp_path / "b"], [b"a", b"b"]))
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"a": b"a", "b": b"b"}
