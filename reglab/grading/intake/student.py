"""Every file that one student has handed in for a homework, and which of them counts."""

import re
from dataclasses import dataclass, field
from enum import StrEnum, auto
from pathlib import PurePath
from typing import Any

from reglab.grading.seeds import Seed
from reglab.grading.status import Hold, Status
from reglab.grading.text import listing


class System(StrEnum):
    CANVAS = auto()
    MOODLE = auto()


@dataclass(frozen=True)
class Account:
    system: System
    id: str
    name: str = field(compare=False)

    @property
    def label(self) -> str:
        return f"{self.name}_{self.id}" if self.name else self.id


@dataclass(frozen=True)
class Posting:
    """How a file came through Canvas or Moodle. Canvas numbers files in the order it gets them."""

    late: bool = False
    file_id: int = 0
    suffix: str = ""


class Kind(StrEnum):
    WORK = auto()
    UNTOUCHED = auto()
    OTHER_HOMEWORK = auto()
    OWN_NOTEBOOK = auto()  # begun by the student, perhaps for the written part
    DAMAGED = auto()
    ATTACHMENT = auto()


@dataclass
class File:
    """A file, known by the digest of its bytes. With no digest, only its name was recorded.

    Downloads are numbered as they are given. `arrival` is the one that first brought the file,
    and `renewed` the one in which it was last put forward again. `work` is a digest of the
    student's own cells, and `problem` says why a file is of no use.
    """

    name: str
    digest: str
    kind: Kind
    arrival: int = 0
    renewed: int = 0
    typed: Seed = Seed("", "")
    work: str = ""
    problem: Hold | None = None
    posting: Posting | None = None

    @classmethod
    def restored(cls, fields: dict[str, Any]) -> "File":
        file = cls(**fields)
        file.kind, file.typed = Kind(file.kind), Seed(*file.typed)
        file.problem = Hold.restored(fields["problem"])
        file.posting = fields["posting"] and Posting(**fields["posting"])
        return file

    @property
    def rank(self) -> int:
        return max(self.arrival, self.renewed)

    @property
    def file_id(self) -> int:
        return self.posting.file_id if self.posting else 0

    @property
    def is_readable_notebook(self) -> bool:
        return self.kind in (Kind.WORK, Kind.UNTOUCHED, Kind.OTHER_HOMEWORK, Kind.OWN_NOTEBOOK)

    @property
    def is_attachment(self) -> bool:
        return self.kind in (Kind.ATTACHMENT, Kind.OWN_NOTEBOOK) and not self.renewed

    @property
    def suffix(self) -> str:
        suffix = ".ipynb" if self.is_readable_notebook else PurePath(self.name).suffix.lower()
        return suffix if re.fullmatch(r"\.[a-z0-9]{1,10}", suffix) else ".file"

    @property
    def stored_name(self) -> str:
        return self.digest + self.suffix


@dataclass
class Student:
    """`key` is the student in paths and in nbgrader's database.

    `ids` are certainly theirs: the name of their file, and what a gradebook gives for them.
    The instructor has said that files with the `accepted_ids` typed in them are theirs, and that
    they are none of the people in `separate_from`. `given_away` holds the digests of files that
    proved to be somebody else's, and `heir` that somebody's key, if no file is left.
    """

    name: str
    account: Account | None = None
    ids: list[str] = field(default_factory=list)
    key: str = ""
    files: list[File] = field(default_factory=list)
    accepted_ids: list[str] = field(default_factory=list)
    separate_from: list[str] = field(default_factory=list)
    given_away: list[str] = field(default_factory=list)
    heir: str = ""
    dropped: bool = False

    @classmethod
    def restored(cls, fields: dict[str, Any]) -> "Student":
        student = cls(**fields)
        student.files = list(map(File.restored, fields["files"]))
        if account := fields["account"]:
            student.account = Account(System(account["system"]), account["id"], account["name"])
        return student

    @property
    def is_nameless(self) -> bool:
        return not (self.account or self.ids)

    @property
    def is_late(self) -> bool:
        posted = sorted(
            (file for file in self.files if file.posting), key=lambda file: file.arrival
        )
        return bool(posted and posted[-1].posting and posted[-1].posting.late)

    def of_kind(self, *kinds: Kind) -> list[File]:
        return [file for file in self.files if file.kind in kinds]

    @property
    def attachments(self) -> list[File]:
        return [file for file in self.files if file.is_attachment]

    def attachment_labels(self) -> list[str]:
        """They change with any attachment, but not when a file known by name gets its bytes."""
        return sorted(f"{file.arrival} {file.name}" for file in self.attachments)

    def newest_work(self) -> list[File]:
        work = [file for file in self.files if file.kind is Kind.WORK or file.renewed]
        newest = max((file.rank for file in work), default=0)
        found = [file for file in work if file.rank == newest]
        first_posted = min((file.arrival for file in self.files if file.posting), default=None)
        if any(file.posting and file.rank == first_posted for file in found):
            # Nothing shows whether their first upload is older or newer than what they had emailed.
            emailed = [file for file in work if file.rank < newest]
            found = sorted(emailed, key=lambda file: file.rank)[-1:] + found
        return found

    def counting(self) -> File | Hold:
        """The notebook to mark, or why there is no one notebook."""
        newest = self.newest_work()
        if not newest:
            return self._without_work()
        if len({file.work for file in newest}) > 1:
            names = listing(file.name for file in newest)
            return Hold(Status.SEVERAL_FILES, f"different answers are in {names}")
        for file in self.of_kind(Kind.DAMAGED):
            if file.problem and file.rank == newest[-1].rank:
                return file.problem  # Of the two that came together, it may be the real one.
        return newest[-1]

    def _without_work(self) -> File | Hold:
        for file in reversed(self.of_kind(Kind.DAMAGED, Kind.OTHER_HOMEWORK, Kind.OWN_NOTEBOOK)):
            if file.problem:
                return file.problem
        untouched = self.of_kind(Kind.UNTOUCHED)
        others = listing(file.name for file in self.of_kind(Kind.ATTACHMENT))
        if untouched and others:
            return Hold(Status.NO_NOTEBOOK, f"the notebook is untouched, but see {others}")
        if untouched:
            return untouched[-1]
        return Hold(Status.NO_NOTEBOOK, f"there is no notebook among {others}")

    def receive(self, files: list[File], arrival: int, by_itself: bool) -> None:
        """Add one download's files. What has been seen before displaces nothing."""
        counted = self.newest_work()
        is_choice = by_itself and isinstance(self.counting(), Hold)
        last_id = max((file.file_id for file in self.files), default=0)
        is_old_download = 0 < max(file.file_id for file in files) < last_id
        known = {file.digest: file for file in self.files}
        is_counted_again = any(file.digest == old.digest for file in files for old in counted)
        new, seen = [], []
        for file in files:
            if file.digest in known:
                seen.append(known[file.digest])
                if file.posting and not is_old_download:
                    known[file.digest].posting = file.posting
            else:
                file.arrival = 0 if is_old_download else arrival
                self._add(file, is_counted_again)
                known[file.digest] = file
                new.append(file)
        if is_old_download:
            return
        # Beside a new notebook, the counted one is its rival. A rival by itself is the one meant.
        renewed = []
        if is_choice or any(file.kind is Kind.WORK for file in new):
            renewed = [file for file in seen if file in counted]
        # Canvas shows that an earlier version was sent again. Was that meant?
        resent = [f for f in seen if f.kind is Kind.WORK and f.file_id > last_id > 0]
        if resent and not is_counted_again and any(file.posting for file in counted):
            renewed = counted + resent
        for file in renewed:
            file.renewed = arrival

    def _add(self, file: File, with_the_same_notebook: bool) -> None:
        for at, old in enumerate(self.files):
            if with_the_same_notebook and not old.digest and old.name == file.name:
                file.arrival, self.files[at] = old.arrival, file
                return
        self.files.append(file)

    def adopt(self, file: File) -> None:
        """Add a file that had been taken for somebody else's."""
        for own in self.files:
            if own.digest and own.digest == file.digest:
                own.arrival = min(own.arrival, file.arrival)
                own.renewed = max(own.renewed, file.renewed)
                own.posting = own.posting or file.posting
                return
        self.files.append(file)
