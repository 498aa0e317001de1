// Run by Node.js beside the unpacked runtime. tsl-sim keeps its source, which its models read their descriptions from.
import { loadPyodide } from "./package/pyodide.mjs";

const python = await loadPyodide();
python.mountNodeFS("/library", process.argv[2]);
python.runPython(`
from pathlib import Path
from py_compile import PycInvalidationMode, compile

for source in list(Path("/library").rglob("*.py")):
    is_ours = source.is_relative_to("/library/tsl_sim")
    target = None if is_ours else source.with_suffix(".pyc")
    compile(source, target, doraise=True, invalidation_mode=PycInvalidationMode.UNCHECKED_HASH)
    if not is_ours:
        source.unlink()
`);
