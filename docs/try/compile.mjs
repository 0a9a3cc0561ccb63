// Compiles a folder of Python with Pyodide's own Python: node compile.mjs PYODIDE FOLDER

import { pathToFileURL } from "node:url";

const [pyodideFolder, folder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${pyodideFolder}/pyodide.mjs`));
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/trees", folder);
const isDone = pyodide.runPython(`
import compileall, py_compile
undated = py_compile.PycInvalidationMode.UNCHECKED_HASH
compileall.compile_dir("/trees", quiet=1, legacy=True, invalidation_mode=undated)
`);
process.exit(isDone ? 0 : 1);
