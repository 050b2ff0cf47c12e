// Keeps the frames that Python drew, and fetches ahead along the control in use.
// A frame's key lists the stop at each position of `sizes`. Anything after those is the seed.
const MAX_FRAMES = 800, FIRST_BATCH = 6, LARGEST_BATCH = 20, IN_FLIGHT = 2, LEAN = 0.88;
// JupyterLab spends as long on a request as Python does on several frames. So a slider's stops,
// but for the nearest, come in a run of replies to one request.
const RUN = 4;
// A grid is too large to fetch whole: so many stops round a resting hand, or beside a moving one.
const GRID_REACH = 10, GRID_BESIDE = 1.6, REST_MS = 150;

const count = (from, to) => Array.from({ length: to - from + 1 }, (_, step) => from + step);

// `ask({id, keys, urgent, replies})` requests frames, most wanted first. Give as many as is
// convenient to `receive({id, frames, more})`, in at most so many replies.
// `show(frame, current)` gets the best frame that there is.
function createFrames(sizes, first, ask, show) {
  const frames = new Map(), failed = new Set(), requests = new Map();
  let key = first.key, shown = first, active = [], heading = [], visible = false;
  let retry, resting, patience = 2000, batchSize = FIRST_BATCH;
  if (!first.failed) frames.set(`${key}`, first);

  function stopsAt(position) {
    const here = key[position], last = sizes[position] - 1;
    if (position >= sizes.length) return [here, here + 1];
    if (active.length === 1) return count(0, last);
    return count(Math.max(0, here - GRID_REACH), Math.min(last, here + GRID_REACH));
  }

  // Where the control in use can go, nearest first, and leaning the way that the hand is going.
  function withinReach() {
    const speed = Math.hypot(...heading), [x, y] = active, reach = [];
    const most = active.length === 1 ? Infinity : speed ? GRID_BESIDE : GRID_REACH;
    for (const across of stopsAt(x)) {
      for (const up of active.length > 1 ? stopsAt(y) : [0]) {
        const steps = [across - key[x], up - (key[y] ?? 0)];
        const ahead = speed && (steps[0] * heading[0] + steps[1] * (heading[1] ?? 0)) / speed;
        const cost = Math.hypot(...steps) - LEAN * ahead;
        if (cost > most) continue;
        const near = key.map((stop, position) => (position === x ? across : position === y ? up : stop));
        reach.push({ near, name: `${near}`, cost });
      }
    }
    return reach.sort((a, b) => a.cost - b.cost);
  }

  const distance = (frame) => Math.hypot(...frame.key.map((stop, position) =>
    (stop - key[position]) * (active.includes(position) ? 1 : 1e6)));
  const settled = () => `${shown.key}` === `${key}`;

  function update(arrived = []) {
    const reach = withinReach();
    if (!settled()) {
      const exact = frames.get(`${key}`) ?? arrived.find((frame) => !distance(frame));
      shown = exact ?? [...arrived, ...reach.map(({ name }) => frames.get(name))]
        .filter((frame) => frame && !frame.failed)
        .reduce((best, frame) => (distance(frame) < distance(best) ? frame : best), shown);
    }
    show(shown, settled());
    return reach;
  }

  function fetchAhead(reach) {
    const asked = new Set([...requests.values()].flatMap(({ names }) => names));
    const wanted = reach.filter(({ name }, rank) => !asked.has(name) &&
      (rank ? visible && !frames.has(name) && !failed.has(name) : !settled()));
    while (wanted.length && requests.size < IN_FLIGHT) {
      const rank = reach.indexOf(wanted[0]), urgent = !rank, oneWay = active.length === 1;
      // Leave room for the hand to jump.
      if (oneWay && !urgent && [...requests.values()].some((other) => !other.urgent)) return;
      const replies = oneWay && rank > 1 ? RUN : 1;
      const id = Math.random(), batch = wanted.splice(0, replies * batchSize);
      requests.set(id, { names: batch.map(({ name }) => name), urgent });
      retryAfter(patience);
      ask({ id, keys: batch.map(({ near }) => near), urgent, replies });
    }
  }

  // An interrupt can lose a request. Asking ever less often spares a kernel that is merely busy.
  function retryAfter(delay) {
    clearTimeout(retry);
    retry = setTimeout(() => {
      if (requests.size) patience = Math.min(2 * patience, 30000);
      requests.clear();
      fetchAhead(update());
    }, delay);
  }

  function receive({ id, frames: arrived, more }) {
    for (const frame of arrived) {
      if (frame.failed) failed.add(`${frame.key}`);
      else frames.set(`${frame.key}`, frame);
    }
    const reach = update(arrived);
    if (frames.size > MAX_FRAMES) {
      const inUse = new Set(reach.map(({ name }) => name));
      for (const old of frames.keys()) {
        if (frames.size > MAX_FRAMES && !inUse.has(old)) frames.delete(old);
      }
    }
    const request = requests.get(id);
    if (!request) return;
    // Ask for what one reply holds. With more, the next request skips frames that the hand needs.
    const isCutShort = `${arrived.at(-1)?.key}` !== request.names.at(-1);
    batchSize = Math.min(LARGEST_BATCH, (isCutShort ? arrived.length : batchSize) + 1);
    if (!more) requests.delete(id);
    patience = 2000;
    if (arrived.length || !settled()) fetchAhead(reach);
    else retryAfter(250);
  }

  // Returns whether that is a change of control.
  function turnTo(positions) {
    const moving = positions.filter((position) => sizes[position] !== 1);
    if (`${moving}` === `${active}`) return false;
    [active, heading] = [moving, moving.map(() => 0)];
    return true;
  }

  return {
    receive,
    settled,
    moveTo(next, positions) {
      turnTo(positions);
      heading = active.map((position, way) => 0.7 * heading[way] + next[position] - key[position]);
      key = next;
      clearTimeout(resting);
      resting = setTimeout(() => [heading.fill(0), fetchAhead(update())], REST_MS);
      fetchAhead(update());
    },
    attend: (positions) => turnTo(positions) && fetchAhead(update()),
    setVisible(now) {
      visible = now;
      fetchAhead(update());
    },
    dispose: () => [retry, resting].forEach((timer) => clearTimeout(timer)),
  };
}
