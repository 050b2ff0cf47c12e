"""Reads what a sandboxed script says, line by line, and holds it to its limits from outside."""

import queue
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import IO

import psutil

from reglab.grading.sandbox.launcher import family

START_SECONDS = 120
POLL_SECONDS, LONGEST_TICK = 0.05, 0.5
# Python's own limit is 2 GiB. In WebAssembly, files and JavaScript's arrays lie outside that.
MOST_MEMORY = 5 * 2**29


class TooSlow(Exception):
    pass


class Clock:
    """Counts the time for which we were awake, so a machine that sleeps costs nobody theirs."""

    def __init__(self, allowed: float) -> None:
        self.allowed, self._elapsed, self._last = allowed, 0.0, time.monotonic()

    def elapsed(self) -> float:
        before, self._last = self._last, time.monotonic()
        self._elapsed += min(self._last - before, LONGEST_TICK)
        return self._elapsed

    def has_run_out(self) -> bool:
        return self.elapsed() > self.allowed


class Meter:
    """Counts a step's processor time, which a busy machine does not inflate, and watches memory."""

    def __init__(self, process: psutil.Process, seconds: float) -> None:
        self.processes, self.seconds = family(process), seconds
        self.step_began: float | None = None

    def check(self) -> None:
        used, memory = 0.0, 0
        for process in self.processes:
            with suppress(psutil.Error):
                used += sum(process.cpu_times()[:2])
                memory += process.memory_info().rss
        if self.step_began is None:
            self.step_began = used
        if memory > MOST_MEMORY:
            raise MemoryError
        if used - self.step_began > self.seconds:
            raise TooSlow


def lines(
    process: psutil.Popen,
    clock: Clock,
    seconds: float,
    patience: float,
    most_bytes: int,
    cancelled: threading.Event,
) -> Iterator[bytes]:
    """Between two lines the script has `seconds` of processor time, and `patience` on the clock."""
    chunks: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    # Windows cannot wait on a pipe for a limited time.
    threading.Thread(target=relay, args=(process.stdout, chunks, most_bytes), daemon=True).start()
    pending, total, due, meter = b"", 0, clock.elapsed() + START_SECONDS, None
    while total < most_bytes:
        if cancelled.is_set():
            raise InterruptedError
        if clock.has_run_out() or clock.elapsed() > due:
            raise TimeoutError
        if meter:
            meter.check()
        try:
            chunk = chunks.get(timeout=POLL_SECONDS)
        except queue.Empty:
            continue
        if not chunk:
            return
        total += len(chunk)
        *whole, pending = (pending + chunk).split(b"\n")
        yield from map(bytes.strip, whole)
        if whole:
            meter = meter or Meter(process, seconds)
            meter.step_began, due = None, clock.elapsed() + patience
    raise ValueError("It says too much.")


def relay(pipe: IO[bytes], chunks: queue.SimpleQueue[bytes], most_bytes: int) -> None:
    with suppress(OSError, ValueError):  # The listener has closed it.
        while most_bytes > 0 and (chunk := pipe.read(2**20)):
            chunks.put(chunk)
            most_bytes -= len(chunk)
    chunks.put(b"")
