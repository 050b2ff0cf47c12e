"""Serves a built site on loopback, and uses its cells as a student would."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import expect

from tests.browser.lab import PATIENCE_MS
from tests.browser.server import FIREFOX


@contextmanager
def served(folder):
    """Yields the site's address, which is below the server's root, and each file that is sent."""
    sent = []

    class Handler(SimpleHTTPRequestHandler):
        def copyfile(self, source, target):
            sent.append(source.name)
            super().copyfile(source, target)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder.parent)) as server:
        server.handle_error = lambda *_: None  # a page that is left drops its connections
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{folder.name}/", sent
        finally:
            server.shutdown()


def downloaded(button, name):
    """The text of the file that a button saves."""
    if not FIREFOX:
        with button.page.expect_download() as download:
            button.click()
        assert download.value.suggested_filename == name
        return download.value.path().read_text(encoding="utf-8")
    file = button.page.context.browser.downloads / name  # its driver reports no downloads
    file.unlink(missing_ok=True)
    button.click()
    for _ in range(PATIENCE_MS // 100):
        if file.exists() and file.read_bytes().endswith(b"\n}"):
            break
        button.page.wait_for_timeout(100)
    return file.read_text(encoding="utf-8")


class Cell:
    def __init__(self, node):
        self.node, self.page = node, node.page
        self.editor, self.outputs = node.locator("textarea"), node.locator(".outputs")
        self.run_button, self.status = node.locator(".run"), node.locator(".status")

    @classmethod
    def holding(cls, page, words):
        first = page.locator(".cell", has=page.locator(".highlight", has_text=words)).first
        return cls(page.locator(f"[id='{first.get_attribute('id')}']"))

    def button(self, name):
        return self.node.get_by_role("button", name=name)

    def write(self, source):
        self.editor.fill(source)
        return self

    def finished(self):
        expect(self.run_button).to_have_attribute("aria-disabled", "false", timeout=PATIENCE_MS)
        return self.outputs.text_content().strip()

    def run(self):
        self.run_button.click()
        return self.finished()
