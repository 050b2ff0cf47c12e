
// The explorer's host on a page, with recorded frames in place of a kernel.
async function unpackFrames(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}

function createRail({ labels }, start, moved) {
  const element = Object.assign(document.createElement("input"), { type: "range", max: labels.length - 1 });
  element.value = start;
  element.addEventListener("input", () => moved(element.valueAsNumber));
  return { element, thumb: () => element };
}

async function bringToLife(box, { stage, start, samples, frames: packed }) {
  const { shapes, frames } = await unpackFrames(packed);
  const recorded = new Map(frames.map(([key, ...frame]) => [`${key.slice(0, start.length)}`, frame]));
  const seedAt = stage.stops.length, handles = stage.controls.filter(({ at }) => at.length > 1);
  function frameAt(key) {
    const frame = recorded.get(`${key.map((stop, at) => (at === seedAt ? stop % samples : stop))}`);
    return frame && { key, text: frame[0], shapes: frame[1].map((number) => shapes[number]) };
  }
  // The page has frames for one handle at a time, so taking one puts the others back.
  function alone(key, position) {
    if (!handles.some(({ at }) => at.includes(position))) return key;
    const resting = handles.flatMap(({ at }) => (at.includes(position) ? [] : at));
    return key.map((stop, at) => (resting.includes(at) ? start[at] : stop));
  }

  let key = start;
  function move(changes) {
    const cause = Number(Object.keys(changes)[0]);
    key = alone(Object.assign([...key], changes), cause);
    if (key.length > seedAt) key[seedAt] %= samples;
    box.key = key; // for the page's Python
    rails.forEach(({ element }, position) => (element.value = key[position]));
    explorer.moveTo(key, cause);
  }
  const rails = stage.stops.filter(({ places }) => !places)
    .map((stops, position) => createRail(stops, start[position], (stop) => move({ [position]: stop })));
  const root = document.createElement("div"), { lesson, cell } = box.dataset;
  const choices = stage.prediction?.choices.map(({ text }) => text) ?? [];
  let chosen = -1;
  function recall() {
    const kept = choices.indexOf(work.read(lesson, cell).choice);
    if (kept !== chosen) explorer.setChosen((chosen = kept) < 0 ? null : chosen);
  }
  const explorer = await createExplorer(root, stage, frameAt(key), {
    rails,
    move,
    choose: (index) => [work.write(lesson, cell, { choice: choices[index] }), recall()],
    ask: ({ id, keys }) =>
      queueMicrotask(() => explorer.receive({ id, frames: keys.map(frameAt).filter(Boolean) })),
    window: () => document.documentElement,
  });
  recall();
  work.onChange(recall);
  box.querySelector("img").replaceWith(root);
}

window.playExplorer = (id, recording) => {
  const box = document.getElementById(id);
  bringToLife(box, recording).catch((error) => {
    box.querySelector(".aside").textContent = `This browser cannot move the picture (${error}).`;
  });
};
