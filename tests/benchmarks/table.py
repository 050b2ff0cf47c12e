"""Time lesson 13's own cells on a tall table and a wide one, each run in a process of its own."""

import csv
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import openpyxl

RUNS = 5  # of which the one with the median time to read is shown
OURS = """
import contextlib, io, pathlib, re, sys, time
import pandas  # as for the peer, its import is not timed
from tests.explorers.own_data import lesson_steps
with contextlib.redirect_stdout(io.StringIO()):
    steps = lesson_steps(sys.argv[1], "y")
    next(steps)  # the set-up cell, which has run before a student names a file
    start, seconds = time.perf_counter(), {}
    for names in steps:
        for name in {"table", "dial", "scores"} & names.keys():
            seconds.setdefault(name, time.perf_counter() - start)
assert len(names["table"].y) > 1900 and names["two_classes"] == (sys.argv[2] == "True")
status = pathlib.Path("/proc/self/status")
peak = status.exists() and re.search(r"VmHWM:\\s*(\\d+)", status.read_text())
memory = f"{int(peak[1]) // 1000} MB" if peak else ""
print(*(f"{s:.2f} s" for s in seconds.values()), memory, sep=" | ")
"""
PEER = """
import sys, time, numpy as np, pandas
from sklearn.linear_model import LogisticRegressionCV, RidgeCV
from sklearn.preprocessing import scale
path, start = sys.argv[1], time.perf_counter()
frame = pandas.{}
read = time.perf_counter() - start
frame = frame.dropna().sample(frac=0.8, random_state=0).drop(columns="id", errors="ignore")
y = frame.pop("y")
X = scale(pandas.get_dummies(frame, drop_first=True).to_numpy(float))
alphas = np.logspace(-6, 6, 37) * len(X) / X.shape[1]
if sys.argv[2] == "True":
    LogisticRegressionCV(alphas=2 * alphas, cv=3, scoring="neg_log_loss").fit(X, y)
else:
    RidgeCV(alphas).fit(X, y)
print(f"{{read:.2f}} s | {{time.perf_counter() - start:.1f}} s")
"""


def make_rows(two_classes, digits=4, untidy=False, shape=(100_000, 50)):
    """Numbers only or, if untidy, with an id, five text columns and gaps in all the others."""
    rng, (n, width) = np.random.default_rng(0), shape
    features = rng.normal(size=(n, width - 1)) + rng.normal(size=(n, 1))  # correlated
    y = features @ rng.normal(0, 0.3, width - 1) + rng.logistic(size=n)
    table = np.column_stack([50 + 30 * features, y > 0 if two_classes else y]).round(digits)
    yield ["id" if untidy else "x1", *(f"x{j}" for j in range(2, width)), "y"]
    for number, values in enumerate(table):
        row = values.tolist()
        if untidy:
            row[:6] = [f"s{number:06}", *(f"구역 {int(value) % 4}" for value in row[:5])]
            if number % 20 == 0:
                row[rng.integers(6, width)] = "NA"
        yield row


def write_csv(path, rows, separator=",", encoding="utf-8"):
    if separator == ";":
        rows = ([str(cell).replace(".", ",") for cell in row] for row in rows)
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=separator).writerows(rows)


def write_xlsx(path, rows):
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    book.save(path)


# For each file: how its rows are made, how they are written, and how pandas is told to read them.
CASES = {
    "CSV, 4 decimals": ({}, write_csv, "read_csv(path)"),
    "CSV, 15 decimals": ({"digits": 15}, write_csv, "read_csv(path)"),
    "CSV, cp949, decimal commas, text and gaps": (
        {"untidy": True},
        lambda path, rows: write_csv(path, rows, ";", "cp949"),
        "read_csv(path, sep=';', decimal=',', encoding='cp949')",
    ),
    "xlsx": ({}, write_xlsx, "read_excel(path, engine='calamine')"),
    "CSV, 2,000 by 500": ({"shape": (2000, 500)}, write_csv, "read_csv(path)"),
}


def measure(code, path, two_classes):
    command = [sys.executable, "-W", "ignore", "-c", code, str(path), str(two_classes)]
    runs = [subprocess.check_output(command, encoding="utf-8").strip() for _ in range(RUNS)]
    return sorted(runs, key=lambda run: float(run.split()[0]))[RUNS // 2]


def main():
    print(
        "| File | Target | Read | To the slider | To the test's verdict | Peak memory "
        "| pandas, told the format: read | and scikit-learn: λ chosen |"
    )
    print("|---" * 8 + "|")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table"
        for name, (options, write, call) in CASES.items():
            for two_classes, target in enumerate(["a number", "two classes"]):
                write(path, make_rows(two_classes, **options))
                run = (path, bool(two_classes))
                peer = measure(PEER.format(call), *run)
                file = f"{name}, {path.stat().st_size / 1e6:.0f} MB"
                print(f"| {file} | {target} | {measure(OURS, *run)} | {peer} |", flush=True)


if __name__ == "__main__":
    main()
