// Starts the worker when it is first wanted, and queues runs for it. No run needs what an earlier
// one left behind, so stopping is simply ending the worker.
export function createPython(address) {
  let worker = null, started = false;
  const waiting = [];

  function end(outcome) {
    worker?.terminate();
    [worker, started] = [null, false];
    for (const { finish } of waiting.splice(0)) finish(outcome);
  }

  function start() {
    if (worker) return;
    worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.postMessage(`${new URL(address, location)}`);
    const fail = (failure) => end({ failure, started });
    worker.onerror = ({ message }) => fail(message ?? "its files did not arrive");
    worker.onmessage = ({ data }) => {
      if (data.started) {
        started = true;
        for (const run of waiting) run.tell("running");
      } else if (data.outcome) waiting.shift()?.finish(data.outcome);
      else if (data.failure) fail(data.failure);
      else waiting[0]?.show(data);
    };
  }

  return {
    start,
    stop: () => end({ stopped: true }),
    run: (request, show, tell) => new Promise((finish) => {
      start();
      tell(started ? "running" : "starting");
      waiting.push({ show, tell, finish });
      worker.postMessage(JSON.stringify(request));
    }),
  };
}
