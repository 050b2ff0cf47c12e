"""The course folder: nbgrader's layout, with our own records beside it."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from filelock import FileLock, Timeout

from reglab.errors import UserError
from reglab.files import write_whole
from reglab.grading.stored import digest_of_bytes, read_record, write_record
from reglab.grading.text import say

SECONDS = 10.0  # of processor time for a statement or an answer, unless the instructor says
CODE_STUB = "# YOUR CODE HERE"
FIRST_SCREEN = """
# The Formgrader opens on the homework that `reglab grade` has marked.
from reglab.grading.records import first_screen

first_screen.install()
"""
NBGRADER_CONFIG = f'''"""Read by nbgrader's Formgrader when JupyterLab is started in this folder."""

from pathlib import Path

c = get_config()
c.CourseDirectory.root = str(Path(__file__).resolve().parent)
c.CourseDirectory.course_id = "default_course"
c.ClearSolutions.code_stub = {{"python": "{CODE_STUB}"}}
{FIRST_SCREEN}'''


def require_tools() -> None:
    if missing := [name for name in ("nbgrader", "deno") if find_spec(name) is None]:
        raise UserError(
            f"this needs {missing[0]}, from the `instructor` extra. In the project's folder, run: "
            'pip install ".[instructor]"'
        )


@dataclass(frozen=True)
class Course:
    root: Path
    salt: str

    @classmethod
    def open(cls, folder: Path) -> "Course":
        if not (folder / "course.json").exists():
            raise UserError(f"{folder} is not a course folder. `reglab assign` makes one.")
        course = cls(folder.resolve(), read_record(folder / "course.json")["salt"])
        if not course.nbgrader_config.exists():
            write_whole(course.nbgrader_config, NBGRADER_CONFIG)
        return course

    @classmethod
    def open_or_create(cls, folder: Path) -> "Course":
        if not (folder / "course.json").exists():
            write_record(folder / "course.json", {"salt": secrets.token_hex(8)})
        return cls.open(folder)

    @property
    def nbgrader_config(self) -> Path:
        return self.root / "nbgrader_config.py"

    @property
    def database(self) -> Path:
        return self.root / "gradebook.db"

    def source(self, homework: str) -> Path:
        return self.root / "source" / homework / f"{homework}.ipynb"

    def release(self, homework: str) -> Path:
        return self.root / "release" / homework / f"{homework}.ipynb"

    def received(self, homework: str) -> Path:
        # Not nbgrader's submitted/, which its Autograde button runs with no sandbox.
        return self.root / "received" / homework

    def autograded(self, homework: str, student: str) -> Path:
        return self.root / "autograded" / student / homework / f"{homework}.ipynb"

    def keep(self, name: str, content: bytes) -> Path:
        """Put something that is about to be replaced or removed where it can be found again."""
        kept = self.root / "replaced" / name
        kept = kept.with_stem(f"{kept.stem}-{digest_of_bytes(content)}")
        write_whole(kept, content)
        return kept

    def keep_file(self, path: Path) -> None:
        kept = self.keep(path.name, path.read_bytes())
        say(f"The earlier {path.relative_to(self.root)} is kept as {kept}")

    def write_keeping_old(self, path: Path, content: bytes) -> None:
        if path.exists() and path.read_bytes() != content:
            self.keep_file(path)
        write_whole(path, content)

    @contextmanager
    def locked(self) -> Iterator[None]:
        try:
            held = FileLock(self.root / ".lock").acquire(blocking=False)
        except Timeout:
            raise UserError(f"another reglab command is at work in {self.root}.") from None
        with held:
            yield
