// Runs compiler.py in Pyodide, whose files are in the current folder, on one ZIP.
const [pyodideURL, compiler, source, target] = Deno.args;
const { loadPyodide } = await import(pyodideURL);
const pyodide = await loadPyodide({ indexURL: Deno.cwd() });
pyodide.FS.writeFile("source.zip", Deno.readFileSync(source));
pyodide.runPython(Deno.readTextFileSync(compiler));
pyodide.globals.get("compile_archive")("source.zip", "target.zip");
Deno.writeFileSync(target, pyodide.FS.readFile("target.zip"));
