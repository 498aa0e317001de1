// Run by Node.js beside the unpacked runtime. Bytecode starts sooner but is larger, so it is for what every visit needs.
import { loadPyodide } from "./package/pyodide.mjs";

const python = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
python.mountNodeFS("/library", process.argv[2]);
python.runPython(`
from pathlib import Path
from py_compile import PycInvalidationMode, compile

mode = PycInvalidationMode.UNCHECKED_HASH
for name in ("lark", "numpy", "pydantic", "pydantic_core", "ruamel"):
    for source in list(Path("/library", name).rglob("*.py")):
        compile(source, source.with_suffix(".pyc"), doraise=True, invalidation_mode=mode)
        source.unlink()
# Its source stays, since its models read their descriptions from there.
for source in Path("/library/tsl_sim").rglob("*.py"):
    compile(source, doraise=True, invalidation_mode=mode)
`);
