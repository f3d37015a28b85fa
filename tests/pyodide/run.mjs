// Runs pytest under Pyodide, the 32-bit WebAssembly Python of JupyterLite: `make pyodide`.
import { fileURLToPath } from "node:url";
import { loadPyodide } from "../../build/pyodide/node_modules/pyodide/pyodide.mjs";

const pyodide = await loadPyodide();
pyodide.mountNodeFS("/project", fileURLToPath(new URL("../..", import.meta.url)));
pyodide.globals.set("arguments", pyodide.toPy(process.argv.slice(2)));
process.exitCode = pyodide.runPython(`
import os, sys
os.chdir("/project")
sys.dont_write_bytecode = True
sys.path[:0] = ["/project", "/project/build/pyodide/site", "/project/tests/pyodide"]

import numpy, pytest
assert numpy.dtype(numpy.intp).itemsize == 4, "these tests are meant for a 32-bit platform"
plugins = ["-p", "absent_libraries", "-p", "no:cacheprovider", "-p", "no:faulthandler"]
int(pytest.main(["-q", "-rfE", "--capture=sys", *plugins, *arguments]))
`);
