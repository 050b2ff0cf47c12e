// Runs one Python module in Pyodide. Its arguments are the module, Python's library, and ZIPs of
// what else it imports. Its input is the job, after four bytes that give the length.
// Python has a second thread, so that the first can end it when the input closes.

async function runPython(job, module, stdLibURL, ...archives) {
  const { loadPyodide } = await import(new URL("../pyodide.mjs", import.meta.url).href);
  const env = { HOME: "/tmp", PYTHONHASHSEED: "0", PYTHONPATH: "/lab", PYTHONUTF8: "1" };
  const pyodide = await loadPyodide({ indexURL: Deno.cwd(), stdLibURL, env });
  for (const archive of archives) {
    pyodide.unpackArchive(Deno.readFileSync(archive), "zip", { extractDir: "/lab" });
  }
  const input = [job];
  pyodide.setStdin({ stdin: () => input.pop() });
  pyodide.setStdout({ write: (bytes) => Deno.stdout.writeSync(bytes) });
  pyodide.runPython("import importlib; importlib.invalidate_caches()");
  await pyodide.runPythonAsync(`import ${module}; ${module}.main()`);
}

async function read(count) {
  const bytes = new Uint8Array(count);
  for (let filled = 0; filled < count; ) {
    filled += (await Deno.stdin.read(bytes.subarray(filled))) ?? Deno.exit(1);
  }
  return bytes;
}

if (self.name === "python") {
  self.onmessage = async ({ data }) => postMessage(await runPython(data, ...Deno.args));
} else {
  const worker = new Worker(import.meta.url, { type: "module", name: "python" });
  worker.onmessage = () => Deno.exit(0);
  worker.postMessage(await read(new DataView((await read(4)).buffer).getUint32(0)));
  await read(1);
}
