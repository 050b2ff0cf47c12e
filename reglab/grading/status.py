"""Why a student, or one of their answers, has no final mark."""

from dataclasses import dataclass
from enum import StrEnum, auto


class Status(StrEnum):
    GRADED = auto()

    # An answer waits in the Formgrader.
    NEEDS_MARKING = auto()
    WRONG_ID = auto()
    COPIED = auto()
    USES_HELPERS = auto()
    CANNOT_RUN = auto()
    TIMED_OUT = auto()
    QUESTION_CHANGED = auto()

    # There is no one notebook to mark.
    UNREADABLE = auto()
    TOO_LARGE = auto()
    NO_NOTEBOOK = auto()
    WRONG_HOMEWORK = auto()
    SEVERAL_FILES = auto()

    # It is not certain whose it is.
    SEVERAL_IDS = auto()
    SAME_ID = auto()
    UNKNOWN_STUDENT = auto()

    ERROR = auto()


@dataclass(frozen=True)
class Hold:
    status: Status
    reason: str = ""

    @classmethod
    def restored(cls, fields: dict[str, str] | None) -> "Hold | None":
        return cls(Status(fields["status"]), fields["reason"]) if fields else None


class Ungradable(Exception):
    def __init__(self, status: Status, reason: str) -> None:
        super().__init__(f"{status}: {reason}")
        self.hold = Hold(status, reason)
