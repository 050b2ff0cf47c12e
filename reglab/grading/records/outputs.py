"""Writes a homework's tables, feedback and uploads, and says what is in them."""

from pathlib import Path

from reglab.errors import UserError
from reglab.files import write_whole
from reglab.grading.course import Course
from reglab.grading.homework import Homework
from reglab.grading.intake.roll import Roll
from reglab.grading.intake.student import System
from reglab.grading.marking.likeness import Pair
from reglab.grading.records import summary, tables
from reglab.grading.records.feedback import feedback, feedback_zip
from reglab.grading.records.standing import Standing
from reglab.grading.stored import digest_of_bytes, read_record, write_record
from reglab.grading.text import listing, printable, say


class Outputs:
    """Remembers what it wrote, so that a file which somebody else wrote or edited is kept."""

    def __init__(self, course: Course, homework: Homework) -> None:
        self.course, self.homework = course, homework
        name, grades = homework.name, course.root / "grades"
        self.totals, self.questions = grades / f"{name}.csv", grades / f"{name}-questions.csv"
        self.summary, self.upload = grades / f"{name}-summary.txt", grades / f"{name}-gradebook.csv"
        self.zip, self.feedback = grades / f"{name}-feedback.zip", course.root / "feedback" / name
        self.record = course.received(name) / ".written.json"
        record = read_record(self.record) if self.record.exists() else {}
        self.written: dict[str, str] = record.get("files", {})
        self.finals: dict[str, float] = record.get("finals", {})

    def refuse_as_input(self, path: Path) -> None:
        ours = [self.totals, self.questions, self.summary, self.upload]
        if any(output.exists() and output.samefile(path) for output in ours):
            raise UserError(
                f"{path} is a file that `reglab grade` writes. Save your export under another name."
            )

    def withdraw_uploads(self) -> None:
        """Before anything changes, so that no upload is ever older than the marks."""
        self._remove(self.upload)
        self._remove(self.zip)

    def write(self, standings: list[Standing], roll: Roll, alike: list[Pair]) -> None:
        homework = self.homework
        texts = {s.student.key: feedback(homework, s) for s in standings}
        for path in self.feedback.glob("*.txt"):
            if path.stem not in texts and self._name(path) in self.written:
                self._remove(path)
        for key, text in texts.items():
            self._write(self.feedback / f"{key}.txt", text)
        self._write(self.totals, tables.totals(homework, standings))
        self._write(self.questions, tables.by_question(homework, standings))
        news = summary.changes(self.finals, standings)
        news += summary.to_do(self.course, homework, standings)
        news += summary.alike(alike)
        uploads = self._write_uploads(standings, texts, roll)
        counts = summary.status_counts(homework, standings)
        mistakes = summary.commonest_mistakes(standings)
        whole = [counts, *news, *uploads, *summary.section("Commonest mistakes", mistakes)]
        whole += summary.question_means(homework, standings)
        self._write(self.summary, "".join(f"{printable(line)}\n" for line in whole))
        say(*summary.section("Commonest mistakes", mistakes[:5]), *news, *uploads, "", counts)
        say(f"Marks are in {self.totals}, and feedback in {self.feedback}")
        self.finals = {s.student.name: s.score for s in standings if s.score is not None}
        self.save_record()

    def save_record(self) -> None:
        write_record(self.record, {"files": self.written, "finals": self.finals})

    def note_as_ours(self, path: Path) -> None:
        self.written[self._name(path)] = digest_of_bytes(path.read_bytes())

    def _write_uploads(
        self, standings: list[Standing], texts: dict[str, str], roll: Roll
    ) -> list[str]:
        lines = []
        if roll.roster:
            table, remarks = tables.upload(self.homework, standings, roll.roster, roll.rows)
            self._write(self.upload, table)
            lines += summary.section(f"To upload: {self.upload}", remarks)
        systems: list[System] = [s.student.account.system for s in standings if s.student.account]
        final = [standing.student for standing in standings if standing.score is not None]
        if systems and final:
            system = max(systems, key=systems.count)
            rows = roll.rows if roll.roster and roll.roster.system is system else {}
            entries = [(student, rows.get(student.key), texts[student.key]) for student in final]
            archive, unreached = feedback_zip(entries, self.homework.name, system)
            self._write(self.zip, archive)
            remarks = [f"feedback for {len(final) - len(unreached)} students with final marks"]
            if unreached:
                remarks.append(f"send these theirs by hand: {listing(unreached)}")
            lines += summary.section(f"To upload: {self.zip}", remarks)
        return lines

    def _name(self, path: Path) -> str:
        return path.relative_to(self.course.root).as_posix()

    def _keep_if_not_ours(self, path: Path) -> None:
        if digest_of_bytes(path.read_bytes()) != self.written.get(self._name(path)):
            self.course.keep_file(path)

    def _write(self, path: Path, content: str | bytes) -> None:
        data = content.encode() if isinstance(content, str) else content
        if not path.exists() or path.read_bytes() != data:
            self._remove(path)
            write_whole(path, data)
        self.written[self._name(path)] = digest_of_bytes(data)

    def _remove(self, path: Path) -> None:
        if path.exists():
            self._keep_if_not_ours(path)
            path.unlink()
