"""Runs every benchmark in turn, each in a process of its own."""

import subprocess
import sys

NAMES = ["sliders", "handles", "endurance", "website", "leave_one_out", "table", "grading", "hub"]

for name in NAMES:
    print(f"\n## {name}\n", flush=True)
    subprocess.run([sys.executable, "-m", f"tests.benchmarks.{name}"], check=True)
