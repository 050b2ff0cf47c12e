"""Starts a private Jupyter server and a browser, for the browser tests and the benchmarks."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests import ports

PROJECT = Path(__file__).parents[2]
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
CHROMIUM = next(filter(None, map(shutil.which, BROWSERS)), None)

FIREFOX = os.environ.get("REGLAB_FIREFOX")  # a path, for the tests to use in place of Chromium

SETTINGS = {
    "docmanager-extension/plugin": {"autosave": False},
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
}


@dataclass
class Server:
    root: Path
    port: int
    token: str

    def url(self, path):
        return f"http://127.0.0.1:{self.port}/{path}?token={self.token}"


def wait_for_port(port, process, log):
    deadline = time.monotonic() + 90
    while process.poll() is None and time.monotonic() < deadline:
        try:
            return socket.create_connection(("127.0.0.1", port)).close()
        except OSError:
            time.sleep(0.1)
    raise RuntimeError(f"The server did not start:\n{log.read_text(encoding='utf-8')}")


def copy_course(root):
    """The lessons, somewhere safe to run and save them."""
    shutil.copytree(PROJECT / "notebooks", root / "notebooks", ignore=shutil.ignore_patterns(".*"))
    return root


@contextmanager
def jupyter(root, command=(sys.executable, "-m", "jupyterlab"), settings=None):
    """Serve `root` on loopback, out of reach of the user's own Jupyter configuration."""
    with tempfile.TemporaryDirectory() as folder:
        home, server = Path(folder), Server(root, ports.free_port(), secrets.token_hex())
        for plugin, values in (SETTINGS | (settings or {})).items():
            file = home / "JUPYTERLAB_SETTINGS_DIR/@jupyterlab" / f"{plugin}.jupyterlab-settings"
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(json.dumps(values), encoding="utf-8")
        names = ["JUPYTERLAB_SETTINGS_DIR", "JUPYTERLAB_WORKSPACES_DIR", "IPYTHONDIR"]
        names += ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR"]
        environment = os.environ | {name: str(home / name) for name in names}
        (home / "JUPYTER_CONFIG_DIR").mkdir()
        for name in ("jupyter_config.py", "voila.py"):
            shutil.copy(ports.__file__, home / "JUPYTER_CONFIG_DIR" / name)
        options = [
            "--no-browser",
            "--allow-root",
            "--ip=127.0.0.1",
            f"--port={server.port}",
            "--ServerApp.port_retries=0",
            "--LabApp.expose_app_in_browser=True",
            "--LabApp.extension_manager=readonly",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        ]
        with (home / "log").open("wb") as log:
            process = subprocess.Popen(
                [*command, *options],
                cwd=root,
                env=environment | {"JUPYTER_TOKEN": server.token},
                stdout=log,
                stderr=log,
            )
        try:
            wait_for_port(server.port, process, home / "log")
            yield server
        finally:
            process.terminate()
            process.wait(60)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-quic"])
        try:
            yield browser
        finally:
            browser.close()


@contextmanager
def firefox():
    """Playwright drives a stock Firefox through WebDriver BiDi."""
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as downloads:
        options = {"executable_path": FIREFOX, "downloads_path": downloads}
        with playwright.firefox.launch(channel="moz-firefox", **options) as browser:
            browser.downloads = Path(downloads)
            yield browser
