"""Where one student stands, question by question."""

from dataclasses import dataclass, field

from reglab.grading.intake.student import File, Kind, Student
from reglab.grading.marking.verdicts import Mark
from reglab.grading.questions import Question
from reglab.grading.status import Hold, Status


@dataclass
class Line:
    """One question, with any mark by hand taken into account. It has a score or a hold."""

    question: Question
    mark: Mark
    score: float | None
    hold: Hold | None
    by_hand: bool = False
    comment: str = ""


@dataclass
class Standing:
    """Either a `hold` stops the whole notebook being marked, or `file` has been, in `lines`."""

    student: Student
    hold: Hold | None = None
    file: File | None = None
    lines: list[Line] = field(default_factory=list)
    id_note: str = ""

    @property
    def status(self) -> Status:
        """Anything unusual comes before the routine wait for a marker."""
        waiting = [hold.status for hold in [self.hold, *(line.hold for line in self.lines)] if hold]
        return min(waiting, key=lambda s: s is Status.NEEDS_MARKING, default=Status.GRADED)

    @property
    def so_far(self) -> float:
        return round(sum(line.score or 0 for line in self.lines), 6)

    @property
    def score(self) -> float | None:
        """They have one only when every question has."""
        return self.so_far if self.status is Status.GRADED else None

    @property
    def is_held(self) -> bool:
        """Whether more is needed than the routine marking of a written answer."""
        return bool(self.hold or any(line.hold and line.hold.reason for line in self.lines))

    @property
    def flags(self) -> list[str]:
        """What an instructor should read."""
        if self.hold:
            return [self.hold.reason]
        flags = []
        if self.id_note and any(line.mark.attempted for line in self.lines):
            flags.append(self.id_note)
        questions: dict[str, list[str]] = {}
        for line in self.lines:
            reason = line.hold.reason if line.hold else line.mark.note
            if reason and not line.by_hand:
                questions.setdefault(reason, []).append(line.question.label)
        flags += [f"{', '.join(names)}: {reason}" for reason, names in questions.items()]
        for file in self.student.of_kind(Kind.DAMAGED, Kind.OTHER_HOMEWORK, Kind.UNTOUCHED):
            if self.file and self.file.kind is Kind.WORK and file.rank > self.file.rank:
                reason = file.problem.reason if file.problem else "it is untouched"
                flags.append(f"the later {file.name} does not count ({reason})")
        return flags

    @property
    def note(self) -> str:
        notes = ["late", *self.flags] if self.student.is_late else self.flags
        if self.file and (attachments := self.student.attachments):
            notes.append(f"also handed in {', '.join(file.name for file in attachments[:5])}")
        if waiting := sum(line.question.points for line in self.lines if line.hold):
            notes.append(f"{self.so_far:g} so far, with {waiting:g} to mark by hand")
        return "; ".join(notes)
