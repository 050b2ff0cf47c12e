"""A class on a real JupyterHub, on loopback: python -m tests.benchmarks.hub [STUDENTS]

Needs Linux, git, the `bench` group and configurable-http-proxy on PATH. Everyone pulls the
students' copy through nbgitpuller, runs a lesson and drags, all at the same moment. The measured
students send a browser's messages without being browsers, which would take the processor from the
hub. While they drag, one more student does the same in Chromium.
"""

import asyncio
import json
import os
import secrets
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode

import psutil
from tornado.httpclient import AsyncHTTPClient

from reglab.clean import WIDGET_VIEW
from reglab.owned import OwnedFiles
from reglab.share import student_copy
from tests.benchmarks.hub_student import Student
from tests.browser.lab import Notebook
from tests.browser.server import chromium, wait_for_port
from tests.ports import free_port

LESSON = "course/notebooks/05_regularized_loss.ipynb"
MOST_STUDENTS = 60
SECONDS_PER_STEP = 600
CLASS, SECONDS_TO_ARRIVE, SECONDS_BETWEEN_DRAGS = 300, 120, 10


def publish(folder):
    OwnedFiles(folder, "share").replace_all(student_copy())
    git = ["git", "-c", "user.name=Instructor", "-c", "user.email=instructor@example.org"]
    for command in (["init", "-b", "main"], ["add", "."], ["commit", "-m", "The course"]):
        subprocess.run([*git, *command], cwd=folder, check=True, capture_output=True)
    return {"repo": folder.as_uri(), "branch": "main", "urlpath": f"lab/tree/{LESSON}"}


@contextmanager
def running_hub(folder, secret):
    port = free_port()
    options = ["--allow-root", "--LabApp.expose_app_in_browser=True"]
    options += ["--LabApp.extension_manager=readonly", "--LabApp.news_url=None"]
    options += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    scopes = ["admin:users", "admin:servers", "access:servers"]
    config = {
        "JupyterHub": {
            "bind_url": f"http://127.0.0.1:{port}",
            "hub_bind_url": f"http://127.0.0.1:{(hub_port := free_port())}",
            "authenticator_class": "dummy",
            "spawner_class": "simple",
            "services": [{"name": "benchmark", "api_token": secret}],
            "load_roles": [{"name": "benchmark", "scopes": scopes, "services": ["benchmark"]}],
        },
        "ConfigurableHTTPProxy": {"api_url": f"http://127.0.0.1:{free_port()}"},
        "DummyAuthenticator": {"password": secret},
        "SimpleLocalProcessSpawner": {"home_dir_template": f"{folder}/home/{{username}}"},
        "Spawner": {
            "cmd": [sys.executable, "-m", "jupyterhub.singleuser"],
            "args": options,
            "environment": {"OPENBLAS_NUM_THREADS": "1"},
            "http_timeout": SECONDS_PER_STEP,
        },
    }
    (folder / "hub.json").write_text(json.dumps(config), encoding="utf-8")
    with (folder / "log").open("wb") as log:
        command = [sys.executable, "-m", "jupyterhub", "--config", "hub.json"]
        process = psutil.Popen(command, cwd=folder, stdout=log, stderr=log)
    try:
        for listening in (hub_port, port):
            wait_for_port(listening, process, folder / "log")
        yield f"http://127.0.0.1:{port}", process
    finally:
        descendants = process.children(recursive=True)
        process.terminate()
        for straggler in psutil.wait_procs([process, *descendants], timeout=60)[1]:
            straggler.kill()


def usage(processes):
    """Megabytes, with shared pages divided among their users, and processor seconds."""
    megabytes = sum(process.memory_full_info().pss for process in processes) / 1e6
    return megabytes, sum(sum(process.cpu_times()[:4]) for process in processes)


def split_processes(hub, students):
    """The processes of the measured students, and the hub with its proxy."""
    names, theirs, shared = {student.name for student in students}, [], [hub]
    for child in hub.children():
        user = child.environ().get("JUPYTERHUB_USER")
        if user is None:
            shared.append(child)
        elif user in names:
            theirs += [child, *child.children(recursive=True)]
    return theirs, shared


def visit_in_chromium(url, secret, link, home, is_ready, may_drag):
    with chromium() as browser:
        page = browser.new_page()
        page.set_default_timeout(1000 * SECONDS_PER_STEP)
        page.goto(f"{url}/hub/user-redirect/git-pull?{urlencode(link)}")
        page.fill("[name=username]", home.name)
        page.fill("[name=password]", secret)
        page.click("#login_submit")
        page.wait_for_url("**/lab/**")
        notebook = Notebook(page).wait_until_idle().run_all()
        is_ready.set()
        may_drag.wait(10 * SECONDS_PER_STEP)
        for cell in notebook.explorer_cells():
            view = notebook.view(cell)
            before = view.pixels()
            assert view.drag(0.9).wait().pixels() != before
        notebook.command("docmanager:save")
    assert WIDGET_VIEW not in (home / LESSON).read_text(encoding="utf-8")
    assert not list(home.rglob("hw*.ipynb"))


async def teach(count, folder):
    AsyncHTTPClient.configure(None, max_clients=2 * count)
    link, secret = publish(folder / "course"), secrets.token_hex()
    with running_hub(folder, secret) as (url, hub):
        students = [Student(f"s{i + 1:03}", url, secret) for i in range(count)]
        rows, spent = {}, [0, 0]

        async def step(name, action):
            started = time.perf_counter()
            await asyncio.wait_for(asyncio.gather(*map(action, students)), SECONDS_PER_STEP)
            seconds = time.perf_counter() - started
            (memory, theirs), (hub_memory, hubs) = map(usage, split_processes(hub, students))
            each = (theirs - spent[0]) / count, (hubs - spent[1]) / count
            rows[name], spent[:] = (seconds, memory / count, hub_memory, *each), (theirs, hubs)

        is_ready, may_drag = threading.Event(), threading.Event()
        visitor = folder / "home/visitor"
        visit = asyncio.create_task(
            asyncio.to_thread(visit_in_chromium, url, secret, link, visitor, is_ready, may_drag)
        )
        try:
            while not (is_ready.is_set() or visit.done()):
                await asyncio.sleep(0.1)
            spent[1] = usage(split_processes(hub, [])[1])[1]
            await step("Start a server and pull the course", lambda s: s.arrive(link))
            await step("Open lesson 5 and run every cell", lambda s: s.run(LESSON))
            may_drag.set()
            await step("Drag each explorer from end to end", lambda s: s.drag())
        finally:
            may_drag.set()
            await visit
        return rows, students


def report(rows, students):
    print(f"{len(students)} students and one in Chromium, on {os.cpu_count()} cores: no errors.\n")
    print(
        "| All at once | Seconds for all | MB a student | Hub and proxy, MB "
        "| Processor seconds a student | Hub's and proxy's, a student |\n|---|--:|--:|--:|--:|--:|"
    )
    for name, (seconds, memory, hub_memory, theirs, hubs) in rows.items():
        whole = f"{seconds:.0f} | {memory:.0f} | {hub_memory:.0f}"
        print(f"| {name} | {whole} | {theirs:.2f} | {hubs:.2f} |")
    arriving, running, dragging = (sum(row[3:]) for row in rows.values())
    _, memory, hub_memory, *_ = [*rows.values()][-1]
    waits = [wait for student in students for wait in student.waits]
    per_drag = dragging / students[0].drags
    print(
        f"\nEach student made {students[0].drags} drags and got {students[0].frames} frames. A "
        f"request waited {1000 * statistics.median(waits):.0f} ms (median) and "
        f"{1000 * statistics.quantiles(waits, n=20)[-1]:.0f} ms (95th percentile).\n\n"
        f"| Scaled up to {CLASS} students | Needs |\n|---|--:|\n"
        f"| Memory, with one lesson open each | {(CLASS * memory + hub_memory) / 1000:.0f} GB |\n"
        f"| All start and run a lesson within {SECONDS_TO_ARRIVE} s "
        f"| {CLASS * (arriving + running) / SECONDS_TO_ARRIVE:.0f} cores |\n"
        f"| All drag through new frames every {SECONDS_BETWEEN_DRAGS} s "
        f"| {CLASS * per_drag / SECONDS_BETWEEN_DRAGS:.0f} cores |"
    )


def main():
    count = int(sys.argv[1]) if sys.argv[1:] else 30
    if not 1 <= count <= MOST_STUDENTS:
        sys.exit(f"Choose from 1 to {MOST_STUDENTS} students.")
    if not shutil.which("configurable-http-proxy"):
        sys.exit("JupyterHub needs configurable-http-proxy on PATH, from npm or conda-forge.")
    with tempfile.TemporaryDirectory() as folder:
        try:
            report(*asyncio.run(teach(count, Path(folder))))
        except Exception:
            for log in Path(folder).glob("log"):
                print(log.read_text(encoding="utf-8")[-4000:], file=sys.stderr)
            raise


if __name__ == "__main__":
    main()
