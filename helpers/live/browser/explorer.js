// Puts an explorer together in `root`. The host, which is Jupyter or the website, owns the key:
//   host.rails            for each slider, its `element` and a function that finds its `thumb`
//   host.move(changes)    sets positions of the key, and then calls `moveTo` with the whole of it
//   host.choose(index)    records a prediction, and then calls `setChosen`
//   host.ask(request)     fetches frames, and then calls `receive`
//   host.window()         the element that must be able to show all of the explorer, if any
const STUCK_MS = 300, PASSING_MS = 80, MARGIN = 12;

function add(parent, tag, className, textContent = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent }));
}

function addButton(parent, text, onclick) {
  return Object.assign(add(parent, "button", "", text), { type: "button", onclick });
}

async function createExplorer(root, stage, first, host) {
  const background = new Image();
  background.src = `data:image/png;base64,${stage.background}`;
  await background.decode();
  root.className = "reglab-explorer";
  const question = stage.prediction && add(root, "div", "reglab-prediction");
  const controls = add(root, "div", "reglab-controls"), picture = add(root, "div", "reglab-picture");
  const canvas = add(picture, "canvas", "");
  canvas.setAttribute("role", "img");
  canvas.setAttribute("aria-label", stage.alt);
  const prediction = question && createPrediction(question, picture, stage, host.choose);
  const sizes = stage.stops.map(({ labels }) => labels.length), seedAt = [sizes.length];
  const frames = createFrames(sizes, first, host.ask, show);
  let key = first.key, shown = first, layout, laidOutFor, hovering, stuck = null;

  // Not for a pointer that only passes over: one frame of a new sample may take a second to fit.
  function fetchAheadNear(element, positions) {
    element.addEventListener("pointerenter", () => (hovering = setTimeout(frames.attend, PASSING_MS, positions)));
    element.addEventListener("pointerleave", () => clearTimeout(hovering));
    element.addEventListener("focusin", () => frames.attend(positions));
    return element;
  }

  const pauses = [], followers = stage.controls.map((control) => {
    const [position, isHandle] = control.at;
    const element = isHandle ? add(picture, "div", "reglab-handle") : add(controls, "div", "reglab-slider");
    fetchAheadNear(element, control.at).hidden = control.at.every((each) => sizes[each] === 1);
    if (element.hidden) return () => {};
    if (isHandle) return createHandle(element, control, stage.stops, host.move);
    const follow = createSlider(element, control, stage.stops[position], host.rails[position], host.move);
    const player = { current: () => key, move: host.move, frames };
    if (control.play) pauses.push(createPlay(element, control, sizes[position] - 1, player));
    return follow;
  });
  const follow = () => followers.forEach((each) => each(key, layout));
  const pause = () => pauses.forEach((each) => each());

  const bar = add(controls, "div", "reglab-bar"), readout = add(bar, "div", "reglab-readout");
  readout.setAttribute("aria-live", "polite");
  const firstSample = addButton(bar, "First sample", () => {
    firstSample.nextSibling.focus();
    host.move({ [seedAt]: first.key.at(-1) });
  });
  Object.assign(firstSample, { className: "reglab-first", hidden: true });
  if (key.length > sizes.length) {
    fetchAheadNear(addButton(bar, "New sample", () => host.move({ [seedAt]: key.at(-1) + 1 })), seedAt);
  }
  const held = stage.controls.filter(({ at }) => at.length > 1).flatMap(({ at }) => at);
  if (held.length) {
    addButton(bar, "Put back", () => host.move(Object.fromEntries(held.map((at) => [at, first.key[at]]))));
  }
  const enlarged = () => root.matches(":fullscreen");
  const screen = addButton(bar, "Full screen", () =>
    (enlarged() ? document.exitFullscreen() : root.requestFullscreen()));
  screen.hidden = !document.fullscreenEnabled;
  root.onfullscreenchange = () => (screen.textContent = enlarged() ? "Leave full screen" : "Full screen");
  add(picture, "div", "reglab-behind", "drawing…");
  const notice = add(picture, "div", "reglab-notice", "Waiting for the kernel to draw this setting. "
    + "If it has stopped or restarted, choose Run ▸ Run All Cells.");
  notice.hidden = true;

  // A picture that lags says so at once. The notice is for one that has stopped changing.
  function show(frame, current) {
    const state = !current ? "waiting" : frame.failed ? "failed" : "ready";
    if (root.dataset.state !== state) root.dataset.state = state;
    if (frame !== shown) layout?.paint(frame.shapes);
    if (readout.textContent !== frame.text) readout.textContent = frame.text;
    if (stuck !== null && (current || frame !== shown)) {
      clearTimeout(stuck);
      [stuck, notice.hidden] = [null, true];
    }
    if (!current) stuck ??= setTimeout(() => (notice.hidden = false), STUCK_MS);
    shown = frame;
  }

  function fit() {
    const frame = enlarged() ? root : host.window(), width = controls.clientWidth;
    if (!width) return;
    root.classList.toggle("reglab-stacked", mustStack(stage, width));
    if (width !== laidOutFor?.width) readout.style.minHeight = "";
    // The text may grow but never shrinks back, so the picture does not bob under the hand.
    readout.style.minHeight = `${readout.offsetHeight}px`;
    const taken = controls.offsetHeight + (question?.offsetHeight ?? 0) + MARGIN;
    const size = fitted(stage, { width, height: (frame?.clientHeight ?? Infinity) - taken, enlarge: enlarged() });
    const name = `${size.stacked} ${size.scale} ${devicePixelRatio}`;
    if (name !== laidOutFor?.name) {
      picture.style.setProperty("--reglab-scale", size.scale);
      layout = layOut(canvas, stage, background, size);
      layout.paint(shown.shapes);
      prediction?.layOut(layout);
      follow();
    }
    laidOutFor = { width, name };
  }

  const listening = new AbortController(), refit = () => requestAnimationFrame(fit);
  const resized = new ResizeObserver(refit);
  resized.observe(root);
  resized.observe(controls);
  if (question) resized.observe(question);
  addEventListener("resize", refit, { signal: listening.signal });
  const scrolled = new IntersectionObserver((entries) => {
    const visible = entries.at(-1).isIntersecting;
    if (visible) refit();
    else pause();
    frames.setVisible(visible);
  }, { rootMargin: "100px" });
  scrolled.observe(root);
  frames.attend(stage.controls[0].at);
  follow();

  return {
    receive: frames.receive,
    setChosen: (index) => prediction?.setChosen(index),
    // `cause` is a position that the student set, where others have changed with it.
    moveTo(next, cause = next.findIndex((stop, position) => stop !== key[position])) {
      if (`${next}` === `${key}`) return;
      key = next;
      follow();
      firstSample.hidden = key[seedAt] === first.key[seedAt];
      prediction?.noteMove();
      frames.moveTo(key, stage.controls.find(({ at }) => at.includes(cause))?.at ?? seedAt);
    },
    dispose() {
      for (const observer of [resized, scrolled]) observer.disconnect();
      listening.abort();
      clearTimeout(hovering);
      frames.dispose();
      pause();
    },
  };
}
