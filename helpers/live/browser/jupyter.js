// The explorer's host in Jupyter.
// Each message keeps JupyterLab busy for part of a display frame, so the kernel is told where the
// controls are when the hand pauses or lets go, and a few times a second while it moves.
const PAUSE_MS = 60, LONGEST_MS = 400;
const OUR_KEYS = /^(Arrow\w+|Page\w+|Home|End|Enter| )$/;

// ipywidgets' own view of a slider, which leaves the telling to us.
async function createRail(manager, reference) {
  const slider = await manager.get_model(reference.replace("IPY_MODEL_", ""));
  const view = await manager.create_view(slider, {});
  if (!view.el.matches(".widget-slider")) throw new Error("ipywidgets could not draw one");
  view.touch = () => {};
  const thumb = () => view.el.querySelector(".noUi-handle, .ui-slider-handle");
  thumb()?.setAttribute("role", "slider");
  return { slider, view, element: view.el, thumb };
}

export async function render({ model, el }) {
  let rails;
  try {
    rails = await Promise.all(model.get("sliders").map((each) => createRail(model.widget_manager, each)));
  } catch (error) {
    el.textContent = `This front end cannot show an explorer's sliders. Try JupyterLab. (${error})`;
    return;
  }
  const sliders = rails.map(({ slider }) => slider);
  const currentKey = () => [...sliders.map((slider) => slider.get("index")), ...model.get("held")];

  let timer, untoldSince = null;
  function tell() {
    clearTimeout(timer);
    untoldSince = null;
    for (const each of [...sliders, model]) each.save_changes();
  }
  function moved() {
    explorer.moveTo(currentKey());
    untoldSince ??= performance.now();
    clearTimeout(timer);
    // Never at once: until its listeners have returned, a model would save its previous value.
    timer = setTimeout(tell, Math.min(PAUSE_MS, untoldSince + LONGEST_MS - performance.now()));
  }

  const root = el.appendChild(document.createElement("div"));
  const explorer = await createExplorer(root, model.get("stage"), model.get("first"), {
    rails,
    move(changes) {
      const key = Object.assign(currentKey(), changes);
      sliders.forEach((slider, position) => slider.set("index", key[position]));
      model.set("held", key.slice(sliders.length));
    },
    choose: (index) => [model.set("chosen", index), tell()],
    ask: (request) => model.send(request),
    window: () => el.closest(".jp-WindowedPanel-outer, #site"),
  });
  for (const slider of sliders) slider.on("change:index", moved);
  model.on("change:held", moved);
  model.on("change:chosen", () => explorer.setChosen(model.get("chosen")));
  model.on("msg:custom", explorer.receive);
  explorer.setChosen(model.get("chosen"));
  explorer.moveTo(currentKey());
  for (const type of ["pointerup", "focusout"]) root.addEventListener(type, tell);

  // Or each move searches the notebook for what is under the pointer, and wakes every cell's editor.
  for (const { element } of rails) {
    element.addEventListener("pointerdown", ({ target, pointerId }) => target.setPointerCapture(pointerId));
  }
  root.addEventListener("selectionchange", (event) => event.stopPropagation());

  // The notebook takes these keys for its own shortcuts before a control sees them.
  const listening = new AbortController();
  addEventListener("keydown", ({ target, key, shiftKey, ctrlKey, metaKey }) => {
    if (!root.contains(target)) return;
    const ours = OUR_KEYS.test(key) && !(shiftKey || ctrlKey || metaKey);
    target.toggleAttribute("data-lm-suppress-shortcuts", ours);
    if (!ours) tell(); // it may be about to run a cell
  }, { capture: true, signal: listening.signal });

  return () => {
    listening.abort();
    clearTimeout(timer);
    explorer.dispose();
    for (const { slider, view } of rails) [slider.off("change:index", moved), view.remove()];
    root.remove(); // JupyterLab holds on to a closed view's element
  };
}
