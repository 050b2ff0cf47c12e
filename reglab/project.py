"""Where the course's own files are: inside a wheel's `reglab`, or beside it in a checkout."""

from importlib import resources
from pathlib import Path

from reglab.errors import UserError

PACKAGE = Path(__file__).parent
_FROM_WHEEL = (PACKAGE / "lessons").is_dir()

LESSONS = PACKAGE / "lessons" if _FROM_WHEEL else PACKAGE.parent / "notebooks"
PYPROJECT = (PACKAGE if _FROM_WHEEL else PACKAGE.parent) / "pyproject.toml"
REFERENCE = ("glossary.ipynb", "formulas.ipynb")
# Only these kinds of file leave the packages, so no notebook does.
SUFFIXES = {".py", ".js", ".css", ".csv", ".json", ".md", ".txt", ".j2", ".woff2"}
NOT_CODE = ("reglab/homework/", "reglab/lessons/")


def package_files(package: str) -> dict[str, bytes]:
    folder = Path(str(resources.files(package)))
    paths = {path.relative_to(folder.parent).as_posix(): path for path in sorted(folder.rglob("*"))}
    return {
        name: path.read_bytes()
        for name, path in paths.items()
        if path.suffix in SUFFIXES and "/." not in name and not name.startswith(NOT_CODE)
    }


def notebooks() -> list[Path]:
    """All that a student gets: the lessons, and the pages that they link to."""
    return [*lessons(), *(LESSONS / name for name in REFERENCE)]


def lessons() -> list[Path]:
    """One notebook for each number. Another with that number is somebody's copy of it."""
    numbered: dict[str, list[Path]] = {}
    for path in sorted(LESSONS.glob("[0-9][0-9]_*.ipynb")):
        numbered.setdefault(path.name[:2], []).append(path)
    found = []
    for paths in numbered.values():
        original = min(paths, key=lambda path: len(path.name))
        if not all(path.name.startswith(original.stem) for path in paths):
            names = " and ".join(path.name for path in paths)
            raise UserError(f"{names} in {LESSONS} have the same number. Move your own elsewhere.")
        found.append(original)
    return found
