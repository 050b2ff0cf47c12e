// Saves the lesson as a notebook, with the student's work in it.
const note = (id, source) => ({ cell_type: "markdown", id, metadata: {}, source });
const code = (cell, source) => ({ ...cell, cell_type: "code", source, outputs: [], execution_count: null });

export async function downloadNotebook(address, name, records) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} gave ${response.status}`);
  const notebook = await response.json(), left = new Map(records.map((each) => [each.cell, each]));
  notebook.cells = notebook.cells.flatMap((cell, place) => {
    const { source, choice } = left.get(cell.id) ?? {};
    left.delete(cell.id);
    if (choice) return [cell, note(`prediction-${place}`, `*You predicted:* \`${choice}\``)];
    return source === undefined || source === [cell.source].flat().join("") ? cell : code(cell, source);
  });
  for (const { cell: id, source } of left.values()) {
    if (source === undefined) continue;
    const why = note(`earlier-${notebook.cells.length}`, "You wrote this in a cell that the lesson no longer has.");
    notebook.cells.push(why, code({ id, metadata: {} }, source));
  }
  const href = URL.createObjectURL(new Blob([JSON.stringify(notebook, null, 1)], { type: "application/x-ipynb+json" }));
  Object.assign(document.createElement("a"), { href, download: `${name}.ipynb` }).click();
}
