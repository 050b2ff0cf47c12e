// Gives each cell that can run here an editor, and makes its buttons work.
import { downloadNotebook } from "./download.js";
import { addEditor, styled } from "./editor.js";
import { printInto, showOutcome, showVerdict } from "./outcome.js";
import { createPython } from "./python.js";

const DOING = {
  starting: "Starting Python. The first time, that is a download of up to 20 MB…",
  running: "Running…",
  searching: "Not right yet. Looking for the cause…",
};
const FLICKER_MS = 60; // a cause that is found sooner comes with its verdict

export async function wakeCells(plan, work) {
  await styled;
  const python = createPython(plan.python), { lesson } = plan;

  function requestFor(id) {
    const records = work.all().filter(({ source }) => source !== undefined), saved = {};
    for (const each of records) (saved[each.lesson] ??= []).push(each.source);
    const cells = plan.cells.map((cell) => {
      const record = records.find((each) => each.lesson === lesson && each.cell === cell.id);
      return { id: cell.id, original: cell.source, source: record?.source ?? cell.source };
    });
    const explorers = structuredClone(plan.explorers);
    for (const box of document.querySelectorAll(".explorer")) {
      if (box.dataset.cell in explorers) Object.assign(explorers[box.dataset.cell].key, box.key);
    }
    const below = cells.splice(cells.findIndex((cell) => cell.id === id) + 1);
    return { cells, below, explorers, saved };
  }

  function wake(box, original, number) {
    const id = box.dataset.cell, part = (name) => box.querySelector(`.${name}`);
    const [runButton, stop, restore, status, outputs] = ["run", "stop", "restore", "status", "outputs"].map(part);
    const record = () => ({ source: original, ...work.read(lesson, id) });
    const keep = (fields) => [work.write(lesson, id, { passed: record().passed, ...fields }), refresh()];
    let shownFor = original, doing = null;

    function refresh() {
      const { source, passed, before } = record();
      editor.show(source);
      restore.hidden = source === original && before === undefined;
      restore.textContent = source === original ? "Back to mine" : "Start again";
      outputs.classList.toggle("stale", source !== shownFor);
      const stale = source !== shownFor && outputs.firstElementChild && "The output below is from before your change.";
      status.textContent = DOING[doing] || stale || (passed === source && !part("verdict") ? "✓ You have passed this one." : "");
      stop.hidden = !doing;
      runButton.setAttribute("aria-disabled", Boolean(doing));
    }

    async function run() {
      if (doing) return;
      shownFor = record().source;
      outputs.style.minHeight = `${outputs.offsetHeight}px`; // so that the page does not jump
      outputs.replaceChildren();
      const tell = (now) => [(doing = now), refresh()];
      let unexplained;
      function show({ printed, early }) {
        if (!early) return printInto(outputs, printed);
        clearTimeout(unexplained);
        unexplained = setTimeout(() => [showVerdict(outputs, early), tell("searching")], FLICKER_MS);
      }
      const outcome = await python.run(requestFor(id), show, tell);
      clearTimeout(unexplained);
      if (document.activeElement === stop) runButton.focus();
      outputs.style.minHeight = "";
      showOutcome(outputs, id, box.matches(".exercise"), outcome);
      const { source, before } = record();
      if (outcome.verdict && source === shownFor) keep({ source, before, passed: outcome.passed ? source : undefined });
      tell(null);
    }

    const editor = addEditor(part("highlight"), {
      value: record().source,
      label: `Python code, cell ${number}`,
      edited: (source) => [keep({ source }), python.start()],
      run,
      leave: () => runButton.focus(),
    });
    Object.assign(runButton, { onclick: run, disabled: false });
    stop.onclick = python.stop;
    restore.onclick = () => {
      const { source, before } = record();
      keep(source === original ? { source: before } : { source: original, before: source });
    };
    work.onChange(refresh);
    refresh();
  }

  plan.cells.forEach(({ id, source }, place) => {
    const box = document.getElementById(`cell-${id}`);
    if (box?.querySelector(".run")) wake(box, source, place + 1);
  });
  for (const button of document.querySelectorAll(".download")) {
    button.disabled = false;
    button.onclick = () =>
      downloadNotebook(plan.notebook, lesson, work.all().filter((each) => each.lesson === lesson))
        .catch((error) => alert(`The notebook could not be fetched. Your work is kept. (${error})`));
  }
}
