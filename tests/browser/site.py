"""Serves a built site on loopback, and uses its cells as a student would."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import expect

from tests.browser.lab import PATIENCE_MS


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
