"""One homework's way through a run: take in, mark whatever has changed, and report on everyone."""

import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack
from dataclasses import asdict, dataclass
from importlib.metadata import version
from pathlib import Path

from reglab.errors import UserError
from reglab.grading.course import SECONDS, Course
from reglab.grading.editions import Editions
from reglab.grading.homework import Homework
from reglab.grading.intake.download import read_download
from reglab.grading.intake.export_file import read_roster
from reglab.grading.intake.identity import Claims, Identity
from reglab.grading.intake.roll import Roll
from reglab.grading.intake.roster import Roster
from reglab.grading.intake.student import File, Student
from reglab.grading.marking.likeness import Pair, alike
from reglab.grading.marking.marker import Marker, Work
from reglab.grading.marking.repair import Template
from reglab.grading.marking.verdicts import Mark
from reglab.grading.notebook import read_notebook
from reglab.grading.records import attachments
from reglab.grading.records.database import open_database, register
from reglab.grading.records.formgrader import formgrader_copy
from reglab.grading.records.ledger import Ledger
from reglab.grading.records.outputs import Outputs
from reglab.grading.records.standing import Standing
from reglab.grading.sandbox.choice import sandbox
from reglab.grading.sandbox.execution import Executor
from reglab.grading.sandbox.launcher import Launcher
from reglab.grading.status import Hold, Status
from reglab.grading.stored import digest, read_record, write_record
from reglab.grading.text import say
from reglab.grading.upgrade import upgrade

MAX_WORKERS = 8


@dataclass(frozen=True)
class Options:
    """As `reglab grade` takes them. The gradebook and the time limit are remembered."""

    submissions: Path | None = None
    gradebook: Path | None = None
    column: str | None = None
    out_of: float | None = None
    time_limit: float | None = None
    sandbox: str | None = None
    no_sandbox: bool = False


@dataclass
class Job:
    student: Student
    file: File
    identity: Identity
    among_strays: bool

    def fingerprint(self, setting: object) -> str:
        attached = [(file.digest, file.arrival) for file in self.student.attachments]
        return digest(setting, self.file.digest, attached, self.identity, self.among_strays)


class Run:
    """Making one reads and checks what is stored and what is given. The course must be locked."""

    def __init__(self, course: Course, name: str, options: Options) -> None:
        if not course.source(name).exists():
            raise UserError(f"{name} has not been assigned in {course.root}.")
        upgrade(course, name)
        self.course, self.options, self.folder = course, options, course.received(name)
        self.homework = Homework(course.source(name), course.salt)
        self.template = Template(self.homework, Editions(self.homework, self.folder))
        self.outputs = Outputs(course, self.homework)
        self.roll = Roll(self.folder, self._roster())

    def grade(self, decision: Callable[[], None] | None = None) -> list[Standing]:
        """`decision` is a change that the instructor makes to the roll, before the marking."""
        source, roll = self.options.submissions, self.roll
        if not source and not roll.students and not self.outputs.totals.exists():
            raise UserError(
                f"nothing has been handed in for {self.folder.name}. Name a folder or ZIP."
            )
        with open_database(self.course) as database, ExitStack() as stack:
            download = source and stack.enter_context(read_download(source, self.template, roll))
            self.outputs.withdraw_uploads()
            register(self.homework, self.course, database)
            self._remember_options()
            ledger = Ledger(self.course, self.homework, database)
            ledger.keep_only(set(roll.students), roll)  # A student's folder may have been deleted.
            roll.match_to_roster()
            if download:
                say(*download.add_to(roll))
            if decision:
                decision()
            roll.match_to_roster()
            standings = self._mark(ledger)
        self.outputs.write(standings, roll, self._alike(standings))
        self._say_what_is_next(standings)
        return standings

    def _alike(self, standings: list[Standing]) -> list[Pair]:
        files = {s.student.name: self.roll.path(s.student, s.file) for s in standings if s.file}
        notebooks = ((name, read_notebook(path.read_bytes())) for name, path in files.items())
        return alike(notebooks, self.template)

    def _roster(self) -> Roster | None:
        options, remembered = self.options, self.folder / ".gradebook.json"
        if options.gradebook:
            self.outputs.refuse_as_input(options.gradebook)
            return read_roster(
                options.gradebook, self.homework.name, options.column, options.out_of
            )
        return Roster.restored(read_record(remembered)) if remembered.exists() else None

    def _remember_options(self) -> None:
        """So that a later run without them neither takes marks away nor leaves the upload out."""
        self.template.editions.current.save(self.folder)
        if self.options.gradebook and self.roll.roster:
            write_record(self.folder / ".gradebook.json", asdict(self.roll.roster))
        if self.options.time_limit:
            write_record(self.folder / ".settings.json", {"seconds": self.options.time_limit})

    def _seconds(self) -> float:
        settings = self.folder / ".settings.json"
        return read_record(settings)["seconds"] if settings.exists() else SECONDS

    def _triage(self) -> tuple[dict[str, Job], dict[str, Hold]]:
        """Everyone has either one notebook to mark, or a hold."""
        active, claims = self.roll.active, Claims(self.roll, self.course.salt)
        has_strays = any(s.is_nameless and s.attachments for s in active)
        jobs, holds = {}, {}
        for student in active:
            file = claims.doubt(student) or student.counting()
            if isinstance(file, Hold):
                holds[student.key] = file
            else:
                identity = claims.identity(student, file)
                jobs[student.key] = Job(student, file, identity, has_strays)
        return jobs, holds

    def _mark(self, ledger: Ledger) -> list[Standing]:
        jobs, holds = self._triage()
        ledger.keep_only(set(jobs), self.roll)
        editions, release = self.template.editions.earlier, version("regularization-lab")
        setting = digest(self.homework.fingerprint, editions, self._seconds(), release)
        fingerprints = {key: job.fingerprint(setting) for key, job in jobs.items()}
        done = ledger.up_to_date(fingerprints)
        due = [job for key, job in jobs.items() if key not in done]
        say(f"{len(jobs) + len(holds)} submissions: {len(due)} to mark, {len(done)} unchanged.")
        if due:
            holds |= self._mark_all(due, fingerprints, ledger)
        lines = ledger.all_lines(jobs.keys() - holds.keys())
        return [
            Standing(student, holds[key])
            if (key := student.key) in holds
            else Standing(student, None, jobs[key].file, lines[key], jobs[key].identity.note)
            for student in self.roll.active
        ]

    def _mark_all(
        self, due: list[Job], fingerprints: dict[str, str], ledger: Ledger
    ) -> dict[str, Hold]:
        """Workers mark, and only this thread writes. Returns those who could not be marked."""
        options = self.options
        private = filter(None, [self.course.root, options.submissions, options.gradebook])
        launcher = Launcher() if options.no_sandbox else sandbox(private, options.sandbox)
        say(f"Marking in {launcher.name}.")
        executor = Executor(launcher, self._seconds(), self.homework.students_files)
        marker = Marker(self.template, executor)
        marker.verify()
        failed = {}
        cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
        pool = ThreadPoolExecutor(min(cores, MAX_WORKERS))
        try:
            futures = {pool.submit(self._mark_one, marker, job): job.student for job in due}
            for count, future in enumerate(as_completed(futures), start=1):
                student = futures.pop(future)
                if problem := future.exception():
                    reason = f"marking failed ({type(problem).__name__}: {problem})"
                    failed[student.key] = Hold(Status.ERROR, reason)
                else:
                    ledger.enter(student.key, fingerprints[student.key], *future.result())
                say(f"[{count}/{len(due)}] {student.name}")
        finally:
            marker.executor.cancelled.set()
            pool.shutdown(cancel_futures=True)
        return failed

    def _mark_one(self, marker: Marker, job: Job) -> tuple[dict[str, Mark], str]:
        student, identity = job.student, job.identity
        notebook = read_notebook(self.roll.path(student, job.file).read_bytes())
        work = Work(notebook, identity, student.attachment_labels(), job.among_strays)
        placed, marks = marker.mark(work)
        files = [(file, self.roll.path(student, file)) for file in student.attachments]
        shown = attachments.shown(files, marker.executor)
        note = identity.note and f"This student {identity.note}."
        return marks, formgrader_copy(self.template, placed, marks, identity.typed, note, shown)

    def _say_what_is_next(self, standings: list[Standing]) -> None:
        unverified = sum(bool(s.student.account and not s.student.ids) for s in standings)
        if unverified and not self.roll.roster:
            say(f"{unverified} typed ids are unchecked for want of a --gradebook.")
        if waiting := sum(any(line.hold for line in s.lines) for s in standings):
            say(f"{waiting} wait to be marked by hand. Run `jupyter lab` in {self.course.root}")
            say("and open Nbgrader > Formgrader. Then run `reglab grade` again.")
