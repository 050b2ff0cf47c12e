"""Puts lessons into their pages, with the front page and the files that they share."""

from pathlib import Path

import jinja2
from pygments.formatters import HtmlFormatter

from helpers.live.widget import EXPLORER_CSS, EXPLORER_JS
from reglab import project
from reglab.colab import Repository
from reglab.site.lesson import TEMPLATES, Lesson
from reglab.site.runtime import Runtime

STATIC = Path(__file__).with_name("static")
DOWNLOAD = "regularization-lab.zip"
EDITOR_BYTES = 110_000


class Pages:
    def __init__(self, runtime: Runtime | None, repository: Repository | None) -> None:
        self.runtime, self.repository, self.assets = runtime, repository, _assets()
        self.shared_bytes = sum(map(len, self.assets.values())) + EDITOR_BYTES
        self.templates = jinja2.Environment(
            loader=jinja2.FileSystemLoader(TEMPLATES), autoescape=True
        )
        # A page opened from a disk may not import a module, but it may hold one.
        script = "\n".join([EXPLORER_JS, *map(_static, ("work.js", "player.js", "page.js"))])
        self.templates.globals.update(script=script, runtime=runtime, download=DOWNLOAD)

    def weight(self, lesson: Lesson, pages: int) -> int:
        """The bytes that its page loads, with some to spare for its neighbours' longer titles."""
        page = self._lesson_page(lesson, [lesson] * pages)
        return len(page) + sum(map(len, lesson.files.values())) + self.shared_bytes + 10_000

    def files(self, lessons: list[Lesson]) -> dict[str, bytes]:
        files = self.assets | {".nojekyll": b""}
        files["index.html"] = self._render("index.html.j2", lessons=lessons)
        for lesson in lessons:
            files |= lesson.files | {f"{lesson.name}.html": self._lesson_page(lesson, lessons)}
            if self.runtime:
                files[f"media/{lesson.name}.ipynb"] = lesson.notebook
        return files | (self.runtime.files if self.runtime else {})

    def _lesson_page(self, lesson: Lesson, lessons: list[Lesson]) -> bytes:
        notebook = f"{lesson.name}.ipynb"
        is_shared = any(path.name == notebook for path in project.lessons())
        colab = self.repository.link(notebook) if self.repository and is_shared else None
        return self._render("lesson.html.j2", lesson=lesson, lessons=lessons, colab=colab)

    def _render(self, template: str, **values: object) -> bytes:
        return self.templates.get_template(template).render(**values).encode()


def _static(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")


def _assets() -> dict[str, bytes]:
    light, dark = (
        "\n".join(HtmlFormatter(style=style).get_token_style_defs(".highlight"))
        for style in ("xcode", "github-dark")
    )
    styles = [
        EXPLORER_CSS,
        f"@media not (prefers-color-scheme: dark) {{ {light} }}",
        f"@media (prefers-color-scheme: dark) {{ {dark} }}",
        *map(_static, ("site.css", "cells.css")),
    ]
    font = {name: (STATIC / name).read_bytes() for name in ("stix-two-math.woff2", "OFL.txt")}
    return font | {"site.css": "\n".join(styles).encode()}
