"""Whose file is this? Canvas, Moodle and a plain folder each say so in its path."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import PurePath

from reglab.grading.intake.student import Account, File, Posting, Student, System
from reglab.grading.text import comparable, fold

# name_[LATE_]userid_fileid_filename. Marked anonymously, it starts [LATE_]anon_code_fileid_.
CANVAS_IDS = re.compile(
    r"(?:^|(?<=_))(?=(?P<id>anon_[A-Za-z0-9]+|(?<=_)\d+)"
    r"_(?:(?P<file>\d{1,20})_.|(?:text|link)\.html$))"
)
CANVAS_LATE = re.compile(r"(?:^|_)(?:LATE|late)$")
# Full name_participantid_assignsubmission_file, as a folder or as the start of a file's name.
MOODLE = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_.*")
COPY = re.compile(r"^(copy[ _]of[ _])+|( ?\(\d+\)|-Copy\d+|( -)? copy( \d+)?)+$", re.IGNORECASE)
EXTENSION = re.compile(r"\.ipynb.*|\.\w+$", re.IGNORECASE)
# A name made only of these words and a small number is what anybody might call their file.
COMMON_WORDS = {"homework", "hw", "assignment", "untitled", "notebook", "submission", "solution"}
COMMON_WORDS |= {"answer", "checkpoint", "final", "fixed", "corrected", "revised", "updated"}
COMMON_WORDS |= {"edited", "draft", "done", "late", "new", "my", "v"}
# Loose in a plain folder, these are somebody's work. Other files are only if they name a student.
DOCUMENTS = (".ipynb", ".pdf", ".py", ".html", ".doc", ".docx", ".zip")
PHOTOGRAPHS = (".jpg", ".jpeg", ".png", ".heic", ".heif", ".webp", ".gif", ".tif", ".tiff")
Sender = tuple[Student, Posting | None]


@dataclass
class Item:
    """One file of a download, by its path. A student's own ZIP has several `files`."""

    parts: tuple[str, ...]
    files: list[File]

    @property
    def is_notebook(self) -> bool:
        return not all(file.is_attachment for file in self.files)

    @property
    def typed_id(self) -> str:
        return next((file.typed.student_id for file in self.files if file.typed.student_id), "")

    @property
    def suffix(self) -> str:
        return PurePath(self.parts[-1]).suffix.lower()


@dataclass
class Naming:
    """`is_known` says whether a student is in the gradebook, or has handed this in before."""

    homework: str
    is_known: Callable[[Student], bool]

    def senders(self, items: list[Item], download: str) -> list[Sender | None]:
        """One for each item. None is for a file that is nobody's homework."""
        notebooks = [item for item in items if item.is_notebook]
        if len(notebooks) == 1 and self.is_vouched_for(self.name_in((download, "")), notebooks[0]):
            items = [Item((download, *item.parts), item.files) for item in items]  # Their own ZIP.
        canvas = self.from_canvas(items)
        found = [from_moodle(item) or sender for item, sender in zip(items, canvas)]
        plain = iter(self.from_plain([item for item, sender in zip(items, found) if not sender]))
        return [sender or next(plain) for sender in found]

    def from_canvas(self, items: list[Item]) -> list[Sender | None]:
        """One name can look like Canvas's by chance, so the download is judged as a whole."""
        readings = [canvas_readings(item.parts[-1]) for item in items]
        lengths = Counter(len(str(post.file_id)) for each in readings for _, post in each)

        def likelihood(item: Item, reading: tuple[Student, Posting]) -> tuple[int, ...]:
            student, posting = reading
            return (
                self.is_known(student),
                not self.is_student_number(posting.file_id, item),
                student.account is not None and len(student.account.id) > 2,
                lengths[len(str(posting.file_id))],
            )

        best = [
            max(each, key=partial(likelihood, item), default=None)
            for item, each in zip(items, readings)
        ]
        fits = [
            reading is not None and not self.is_student_number(reading[1].file_id, item)
            for item, reading in zip(items, best)
        ]
        misfits = sum(item.is_notebook and not fit for item, fit in zip(items, fits))
        if sum(fits) >= max(misfits, 1):
            return list(best)
        return [r if r and fit and self.is_known(r[0]) else None for r, fit in zip(best, fits)]

    def is_student_number(self, file_id: int, item: Item) -> bool:
        """As in cs_101_20271234_hw1.ipynb."""
        return str(file_id) == comparable(item.typed_id) or self.is_known(named(str(file_id)))

    def from_plain(self, items: list[Item]) -> list[Sender | None]:
        while self.has_wrapper(items):
            items = [Item(item.parts[1:], item.files) for item in items]
        loose = [len(item.parts) == 1 and not item.is_notebook for item in items]
        owners = [None if is_loose else self.owner(item) for item, is_loose in zip(items, loose)]
        present = {fold(label): s for s in owners if s for label in [s.name, *s.ids]}
        notebooks = [item for item in items if item.is_notebook]
        # A folder with one "hw1.ipynb" in it is one student's own.
        is_one_students = len(notebooks) == 1 and not self.name_in(notebooks[0].parts)
        only = self.owner(notebooks[0]) if is_one_students else None
        owners = [s or self.owner_of_loose(item, present, only) for item, s in zip(items, owners)]
        return [(student, None) if student else None for student in owners]

    def has_wrapper(self, items: list[Item]) -> bool:
        """Whether one folder holds everything, and is not itself a student's."""
        if len({item.parts[0] for item in items}) != 1 or any(len(i.parts) < 2 for i in items):
            return False
        folder = named(self.name_in(items[0].parts))
        if not folder.name:
            return True
        typed = {comparable(item.typed_id) for item in items if item.typed_id}
        if len(typed) < 2 and (self.is_known(folder) or comparable(folder.name) in typed):
            return False
        names = [(item, self.name_in(item.parts[1:])) for item in items]
        return len(typed) > 1 or any(
            name and (item.is_notebook or self.is_known(named(name))) for item, name in names
        )

    def name_in(self, parts: tuple[str, ...]) -> str:
        """The first part of the path, less extension, signs of a copy and the homework's name."""
        name = COPY.sub("", parts[0] if len(parts) > 1 else EXTENSION.sub("", parts[0])).strip()
        title = re.escape(self.homework)
        name = re.sub(rf"(?i)^{title}(?:$|[-_ ]+)|[-_ ]+{title}$", "", name)
        return "" if is_anybodys(name) and not self.is_known(named(name)) else name

    def is_vouched_for(self, name: str, item: Item) -> bool:
        """Whether the gradebook, an earlier hand-in or the typed id shows this to be a student."""
        return bool(name) and (fold(name) == fold(item.typed_id) or self.is_known(named(name)))

    def owner(self, item: Item) -> Student:
        """If the path names nobody, the id typed in the notebook has to."""
        names = [name for at in range(len(item.parts)) if (name := self.name_in(item.parts[at:]))]
        if names and not is_like_an_id(names[0]):  # It may be a folder such as "section B".
            names = [name for name in names if self.is_vouched_for(name, item)] or names
        name = names[0] if names else item.typed_id
        if not name:
            return nameless(item)
        student = named(name)
        if is_like_an_id(item.typed_id) and fold(item.typed_id) in tokens(name)[1:]:
            student.ids.append(item.typed_id)
        return student

    def owner_of_loose(
        self, item: Item, present: dict[str, Student], only: Student | None
    ) -> Student | None:
        """Whose is s02.jpg, s02_page2.jpg or scan.pdf, beside the notebooks?"""
        name = self.name_in(item.parts)
        if fold(name) in present or (name and self.is_known(named(name))):
            return present.get(fold(name)) or named(name)
        words = [word for word in tokens(name) if word in present or self.is_known(named(word))]
        words = [word for word in words if len(word) > 2]  # not the number of a page
        if len(words) == 1:
            return present.get(words[0]) or named(words[0])
        if item.suffix not in DOCUMENTS + PHOTOGRAPHS:
            return None
        if only:
            return only
        # Cameras and scanners put a space or an underscore before their numbers.
        return named(name) if name.isalnum() and is_like_an_id(name) else nameless(item)


def from_moodle(item: Item) -> Sender | None:
    for part in item.parts:
        if match := MOODLE.fullmatch(part):
            return with_account(System.MOODLE, match["id"], match["name"]), Posting()
    return None


def canvas_readings(file_name: str) -> list[tuple[Student, Posting]]:
    """There are several if the student's name ends in a number, or their file's starts with one."""
    readings = []
    for match in CANVAS_IDS.finditer(file_name):
        name, late = CANVAS_LATE.subn("", file_name[: match.start()].removesuffix("_"))
        # Canvas writes a name in lower case, with no spaces or full stops.
        if name == name.lower() and not re.search(r"[\s.]|_\d+_", name):
            posting = Posting(bool(late), int(match["file"] or 0), PurePath(file_name).suffix)
            readings.append((with_account(System.CANVAS, match["id"], name), posting))
    return readings


def with_account(system: System, account_id: str, name: str) -> Student:
    account = Account(system, account_id, name)
    return Student(account.label, account)


def named(name: str) -> Student:
    return Student(name, ids=[name])


def nameless(item: Item) -> Student:
    """Named by its bytes, so that two such files are never taken for one student's."""
    return Student(f"unknown_{item.files[0].digest[:6]}")


def tokens(name: str) -> list[str]:
    """The name whole, and then each of its words."""
    return list(dict.fromkeys([fold(name), *re.split(r"[-_ ]+", fold(name))]))


def is_anybodys(name: str) -> bool:
    words = {word.removesuffix("s") for word in re.findall(r"[^\W\d_]+", fold(name))}
    return bool(words) and words <= COMMON_WORDS and not is_like_an_id(name)


def is_like_an_id(text: str) -> bool:
    return bool(re.search(r"\d\d", text))
