// Python, on a thread of its own. The first message says where it is, and each later one is a run.
async function fetched(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} gave ${response.status}`);
  return response.arrayBuffer();
}

async function load(indexURL) {
  const [{ loadPyodide }, { default: createPyodideModule }] =
    await Promise.all(["pyodide.js", "pyodide.asm.js"].map((name) => import(indexURL + name)));
  return loadPyodide({ indexURL, createPyodideModule, env: { HOME: "/home/pyodide", PYTHONPATH: "/lab" } });
}

async function start(indexURL) {
  const archives = [`${indexURL}numpy.zip`, new URL("lab.zip", import.meta.url)];
  const [pyodide, ...arrived] = await Promise.all([load(indexURL), ...archives.map(fetched)]);
  for (const archive of arrived) pyodide.unpackArchive(archive, "zip", { extractDir: "/lab" });
  pyodide.setStdin({ error: true });
  pyodide.runPython("import importlib; importlib.invalidate_caches()");
  const cells = pyodide.pyimport("cells");
  cells.warm_up((early) => postMessage({ early }));
  postMessage({ started: true });
  return cells;
}

let python;
onmessage = async ({ data }) => {
  try {
    if (!python) return await (python = start(data));
    const outcome = (await python).run(data, (printed) => postMessage({ printed }));
    postMessage({ outcome: JSON.parse(outcome) });
  } catch (error) {
    postMessage({ failure: `${error}` });
  }
};
