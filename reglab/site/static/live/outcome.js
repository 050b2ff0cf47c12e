// What a run shows under its cell.
function add(parent, tag, className, textContent = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent }));
}

export function printInto(outputs, text) {
  const printed = outputs.querySelector(".output") ?? add(outputs, "pre", "output");
  printed.append(text);
  printed.tabIndex = 0;
}

export function showVerdict(outputs, html) {
  outputs.querySelector(".verdict")?.remove();
  if (html) add(outputs, "div", "verdict").innerHTML = html; // helpers.check has escaped it
}

export function showOutcome(outputs, id, isExercise, outcome) {
  const { verdict, error, cell, lacking, below, stopped, failure, started } = outcome;
  const note = (text) => add(outputs, "p", "aside", text);
  if (stopped) note("Stopped. All that you typed is still here.");
  else if (failure && started) note(`Python crashed, and will start again at the next run. Your code is kept. (${failure})`);
  else if (failure) note(`Python could not be loaded. Check your connection, and try again. (${failure})`);
  if (lacking?.length) {
    note(`This page's Python has numpy, but not ${lacking.join(" or ")}. The lines that use it did nothing.`);
  }
  if (error && cell !== id) {
    const link = Object.assign(document.createElement("a"), { href: `#cell-${cell}`, textContent: "an earlier cell" });
    note("This cell needs ").append(link, ", which stopped:");
  }
  if (error) add(outputs, "pre", "output error", error).tabIndex = 0;
  showVerdict(outputs, verdict);
  if (below?.length) note(`A cell sees only the cells above it. Move ${below.join(" and ")} up, from further down the page.`);
  if (isExercise && !(verdict || error || stopped || failure)) {
    note("Nothing was checked. The cell must end with its helpers.check line, which “Start again” shows.");
  }
}
