// Sends a file to the kernel in pieces, and says "Received" only when the kernel has said so.
const PIECE_BYTES = 1_000_000; // well under Jupyter's limit on one message
const PATIENCE_MS = 2000;

function render({ model, el }) {
  const input = Object.assign(document.createElement("input"), { type: "file" });
  const status = Object.assign(document.createElement("p"), { role: "status" });
  input.ariaLabel = "Upload a table";
  input.style.color = "transparent"; // hides its own "No file chosen"
  el.append(input, status);
  // A restarted kernel never answers an old box. The file waits here for the box that replaces it.
  const unsent = (globalThis.reglabUnsent ??= new Map());
  const place = model.get("folder");
  let sending, timer;

  async function sendPiece(upload, offset) {
    const { file, id } = upload;
    const piece = await file.slice(offset, offset + PIECE_BYTES).arrayBuffer();
    status.textContent = `Sending ${file.name}: ${Math.floor((100 * offset) / (file.size || 1))}%`;
    timer = setTimeout(() => {
      status.textContent = `⚠ ${file.name} has NOT arrived: the kernel is busy, or was restarted. `
        + "If it was restarted, run the notebook down to here, and the file will be sent again.";
    }, PATIENCE_MS);
    model.send({ id, name: file.name, size: file.size, offset }, undefined, [piece]);
  }

  function unreadable(file) {
    unsent.delete(place);
    status.textContent = `⚠ ${file.name} could not be read. Choose it again.`;
  }

  function start(file) {
    clearTimeout(timer);
    unsent.set(place, file);
    sending = { file, id: String(Math.random()) };
    sendPiece(sending, 0).catch(() => timer || unreadable(file));
  }

  function hear(reply) {
    if (reply.id !== sending?.id) return;
    timer = clearTimeout(timer);
    if (reply.text === undefined) {
      return sendPiece(sending, reply.offset).catch(() => timer || unreadable(sending.file));
    }
    unsent.delete(place);
    status.textContent = reply.text;
  }

  model.on("msg:custom", hear);
  input.addEventListener("change", () => {
    if (input.files.length) start(input.files[0]);
    input.value = ""; // so that choosing a corrected file of the same name counts as a change
  });
  if (unsent.has(place)) start(unsent.get(place));
  return () => [clearTimeout(timer), model.off("msg:custom", hear)];
}

export default { render };
