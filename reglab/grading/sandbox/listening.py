"""Reads what a sandboxed script says, line by line, and gives up on one that falls silent."""

import os
import select
import subprocess
import threading
import time
from collections.abc import Iterator

START_SECONDS = 120
POLL_SECONDS, LONGEST_TICK = 0.1, 0.5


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


def lines(
    process: subprocess.Popen[bytes],
    clock: Clock,
    patience: float,
    most_bytes: int,
    cancelled: threading.Event,
) -> Iterator[bytes]:
    """Raises TimeoutError if the clock runs out, or after `patience` seconds with no new line."""
    assert process.stdout is not None
    poll = select.poll()
    poll.register(process.stdout, select.POLLIN)
    pending, total, due = b"", 0, clock.elapsed() + START_SECONDS
    while total < most_bytes:
        if cancelled.is_set():
            raise InterruptedError
        if clock.has_run_out() or clock.elapsed() > due:
            raise TimeoutError
        if not poll.poll(1000 * POLL_SECONDS):
            continue
        chunk = os.read(process.stdout.fileno(), 2**20)
        if not chunk:
            return
        total += len(chunk)
        *whole, pending = (pending + chunk).split(b"\n")
        yield from whole
        if whole:
            due = clock.elapsed() + patience
    raise ValueError("It says too much.")
