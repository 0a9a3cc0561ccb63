"""Build the site: ``python docs/try/build.py FOLDER``.

It needs Node with npm, and hexpipes installed. Pyodide comes from npm, and the wheels from PyPI.
"""

import argparse
import hashlib
import json
import re
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

import hexpipes as hp
from hexpipes.render.colors import painted
from hexpipes.render.svg import Picture, element
from hexpipes.render.tiles import tile_picture
from hexpipes.tranquility.render.faces import card_face

# NumPy's wheel must be for this Pyodide's Python and platform.
PYODIDE, PYTHON, PLATFORM = "314.0.8", "3.14", "pyemscripten_2026_0_wasm32"
WHEELS = "attrs==26.1.0", "threadpoolctl==3.8.0", "numpy==2.6.0"
# Pyodide's own package lacks the text of its licence, and this one from the same project has it.
WHEEL_WITH_PYODIDES_LICENCE = "micropip==0.11.1"

HERE, PACKAGE = Path(__file__).resolve().parent, Path(hp.__file__).parent
# Not every host knows .mjs for a script.
PYODIDE_FILES = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
    "python_stdlib.zip": "python_stdlib.zip",
    "pyodide-lock.json": "pyodide-lock.json",
}
NEEDED_TO_START = "pyodide.asm.wasm", "python_stdlib.zip", "library.zip"
UNUSED = shutil.ignore_patterns(
    "__pycache__", "tests", "*.pyi", "*.a", "*.h", "*.dist-info", "f2py"
)


def run(*command: object, folder: Path) -> None:
    program = shutil.which(str(command[0])) or sys.exit(f"the build needs {command[0]}")
    done = subprocess.run([program, *map(str, command[1:])], cwd=folder, capture_output=True)
    if done.returncode:
        sys.exit(f"{command[0]} failed:\n{done.stderr.decode(errors='replace')}")


def fetch(work: Path) -> None:
    """Pyodide into ``package``, and each wheel into a folder of its name."""
    run("npm", "pack", "--prefer-offline", f"pyodide@{PYODIDE}", folder=work)
    run("tar", "-xzf", f"pyodide-{PYODIDE}.tgz", folder=work)
    target = f"--python-version={PYTHON}", f"--platform={PLATFORM}", "--only-binary=:all:"
    wheels = *WHEELS, WHEEL_WITH_PYODIDES_LICENCE
    run(sys.executable, "-m", "pip", "download", "--no-deps", *target, *wheels, folder=work)
    for wheel in work.glob("*.whl"):
        shutil.unpack_archive(wheel, work / wheel.name.split("-")[0], "zip")


def pack_python(work: Path, release: Path) -> None:
    """As byte code, since compiling would take a browser longer than all else that it does."""
    trees = work / "trees"
    for source in work / "attrs", work / "threadpoolctl":
        shutil.copytree(source, trees / "library", ignore=UNUSED, dirs_exist_ok=True)
    for source in PACKAGE, HERE / "try_it":
        shutil.copytree(source, trees / "library" / source.name, ignore=UNUSED)
    shutil.copytree(work / "numpy", trees / "numpy", ignore=UNUSED)
    run("node", HERE / "compile.mjs", work / "package", trees, folder=work)
    for tree in trees.iterdir():
        with zipfile.ZipFile(release / f"{tree.name}.zip", "w") as archive:
            for path in sorted(tree.rglob("*")):
                if path.is_file() and path.suffix != ".py":
                    entry = zipfile.ZipInfo(path.relative_to(tree).as_posix())  # it has no date
                    archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED)


def licences(work: Path) -> str:
    python = Path(sysconfig.get_path("stdlib"), "LICENSE.txt"), Path(sys.base_prefix, "LICENSE.txt")
    files = {
        "hexpipes": HERE.parents[1] / "LICENSE",
        f"Pyodide {PYODIDE}": next((work / "micropip").glob("*.dist-info/licenses/LICENSE")),
        "Python": next(path for path in python if path.exists()),
    }
    for name in (wheel.split("==")[0] for wheel in WHEELS):
        for path in sorted((work / name).glob("*.dist-info/licenses/**/*")):
            if path.is_file():
                files[path.relative_to(work / name).as_posix()] = path
    texts = (f"{'=' * 79}\n{name}\n\n{path.read_text('utf-8')}" for name, path in files.items())
    return "\n".join([(HERE / "notice.txt").read_text("utf-8"), *texts])


def icons() -> dict[str, Picture]:
    tiles = {
        f"tile-{t}": tile_picture(hp.STANDARD_TILES.tile(t)) for t in ("978", "564", "173", "924")
    }
    return tiles | {"island": card_face(42)}


def assemble(work: Path, release: Path) -> None:
    """All but the two files that name the release."""
    shutil.copytree(
        HERE / "page", release, ignore=shutil.ignore_patterns("index.html", "offline.js")
    )
    for name in "screen.js", "screen.css":
        shutil.copy(PACKAGE / "screens" / name, release)
    for name, new_name in PYODIDE_FILES.items():
        shutil.copyfile(work / "package" / name, release / new_name)
    pack_python(work, release)
    size = sum((release / name).stat().st_size for name in NEEDED_TO_START)
    (release / "sizes.js").write_text(f"export const BYTES_TO_START = {size};\n")
    (release / "licences.txt").write_text(licences(work), "utf-8-sig")
    for name, picture in icons().items():
        box = f"-1 -1 {picture.width + 2:.0f} {picture.height + 2:.0f}"
        options = {"xmlns": "http://www.w3.org/2000/svg", "font_family": "sans-serif"}
        svg = element("svg", painted(picture.markup, hp.Theme()), viewBox=box, **options)
        (release / f"{name}.svg").write_text(svg)


def publish(release: Path, folder: Path) -> None:
    """Put the release in a folder named by its contents, in place of any earlier one."""
    templates = [(HERE / "page" / name).read_text("utf-8") for name in ("index.html", "offline.js")]
    digest = hashlib.sha256("".join(templates).encode())
    for path in sorted(release.iterdir()):
        digest.update(path.read_bytes())
    name = f"release-{digest.hexdigest()[:12]}"
    page, offline = (text.replace("$release", name) for text in templates)
    (release / "page.txt").write_text(page, "utf-8")  # some hosts redirect what ends in .html
    files = json.dumps(sorted(path.name for path in release.iterdir()))
    for earlier in folder.glob("release-*"):
        shutil.rmtree(earlier)
    shutil.copytree(release, folder / name)
    (folder / "index.html").write_text(page, "utf-8")
    (folder / "offline.js").write_text(offline.replace("$files", files), "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, help="new, empty, or an earlier build")
    folder = parser.parse_args().folder
    ours = re.compile(r"index\.html|offline\.js|release-[0-9a-f]{12}|\..*")
    names = [path.name for path in folder.glob("*") if not path.name.startswith(".")]
    if folder.is_file() or (
        names and not ("offline.js" in names and all(map(ours.fullmatch, names)))
    ):
        parser.error(f"{folder} holds other files; name a new or empty folder")
    with TemporaryDirectory() as temporary:
        work = Path(temporary)
        fetch(work)
        assemble(work, work / "release")
        publish(work / "release", folder)
    print(f"Built. To try it: python -m http.server --bind 127.0.0.1 --directory {folder}")


if __name__ == "__main__":
    main()
