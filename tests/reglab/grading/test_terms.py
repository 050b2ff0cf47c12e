"""Random terms, played against a model that knows what each student really handed in.

TERMS=200 in the environment plays more of them.
"""

import os
import pickle
import random
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from unittest.mock import patch

import pytest

pytest.importorskip("nbgrader", reason="needs the instructor extra")

from sqlalchemy.orm import Session

from reglab.grading.course import Course
from reglab.grading.intake.roll import Roll
from reglab.grading.sandbox.execution import Executor
from reglab.grading.status import Hold
from tests.reglab.grading.classroom import (
    Student,
    edit_homework,
    feedback,
    grade,
    mark_by_hand,
    marks,
    photograph,
    saved,
    settle,
    uploaded,
)
from tests.reglab.grading.exports import CANVAS
from tests.reglab.grading.mishaps import known_slip

STEPS = 20
RUNS = {}


@pytest.fixture(autouse=True)
def each_notebook_runs_once(monkeypatch):
    run = Executor.run

    def remembered(self, cells, *more, **given):
        key = pickle.dumps((cells, given))
        if key not in RUNS:
            RUNS[key] = run(self, cells, *more, **given)
        return RUNS[key]

    monkeypatch.setattr(Executor, "run", remembered)


@dataclass(frozen=True)
class File:
    """`code` is what its code is worth, if it is a notebook that can be marked."""

    data: bytes
    code: int | None = None
    writing: str = ""
    is_photograph: bool = False


@dataclass
class Person:
    login: str
    user: int
    on_canvas: dict = field(default_factory=dict)
    received: list = field(default_factory=list)
    newest_file_id: int = 0
    counting: File | None = None
    by_hand: dict = field(default_factory=dict)  # the score given to each view
    routes: set = field(default_factory=set)
    has_typed_an_id_on_canvas: bool = False
    from_old_downloads: set = field(default_factory=set)
    rival: File | None = None  # an emailed notebook, which their first upload may not be newer than
    may_be_held: bool = False
    dropped: bool = False

    @property
    def label(self):
        return f"student_{self.user}"

    def receive(self, files, file_id=0):
        is_old = 0 < file_id < self.newest_file_id
        self.newest_file_id = max(self.newest_file_id, file_id)
        follows_an_email = bool(file_id and self.counting and "canvas" not in self.routes)
        self.routes.add("canvas" if file_id else "email")
        for file in files:
            if file in self.received:
                continue
            self.received.append(file)
            self.has_typed_an_id_on_canvas |= bool(file_id and file.code)
            if file.code and is_old and self.counting:
                self.may_be_held |= self.counting.data in self.from_old_downloads
            elif file.code:
                self.rival = self.counting if follows_an_email else None
                self.counting, self.may_be_held = file, follows_an_email
                self.from_old_downloads = {file.data} if is_old else set()
            elif is_old and not file.is_photograph:
                self.may_be_held = True
            self.may_be_held |= is_old and not all(f.code or f.is_photograph for f in self.received)


class Interruption(BaseException):
    pass


class Term:
    def __init__(self, course, folder, seed):
        self.course, self.folder, self.random = course, folder, random.Random(seed)
        self.people = [Person(f"s00{n}", 100 + n) for n in (1, 2, 3)]
        self.blank = {person.login: Student(course, person.login) for person in self.people}
        self.count, self.points, self.has_gradebook = 9000, 4, False
        self.downloads, self.log = [], []

    def new_files(self, person):
        self.count += 1
        kind = self.random.choice(["notebook"] * 5 + ["with photograph", "photograph", "damaged"])
        files = {}
        if "photograph" in kind:
            files["jpg"] = File(photograph() + b"%d" % self.count, is_photograph=True)
        if kind == "damaged":
            files["ipynb"] = File(b'{"cells": %d' % self.count)
        elif kind != "photograph":
            student = pickle.loads(pickle.dumps(self.blank[person.login]))
            student.notebook["metadata"]["saved"] = self.count
            code = self.random.choice([14, 16])
            writing = self.random.choice(["", "First go.", "First go.", "Second go."])
            if code == 14:
                known_slip(student)
            if writing:
                student.write(writing)
            files["ipynb"] = File(student.to_bytes(), code, writing)
        return files

    def download(self):
        """Some students hand in, and Canvas packs the latest of everyone's."""
        for person in self.random.sample(self.people, self.random.randint(1, 3)):
            files = self.new_files(person)
            person.on_canvas = {
                f"{person.label}_{self.count}_hw1.{suffix}": file for suffix, file in files.items()
            }
        source = self.folder / f"submissions ({self.count}).zip"
        saved(source, {n: file.data for p in self.people for n, file in p.on_canvas.items()})
        brought = [
            (p, list(p.on_canvas.values()), int(next(iter(p.on_canvas)).split("_")[2]))
            for p in self.people
            if p.on_canvas
        ]
        self.downloads.append((source, brought))
        if self.random.random() < 0.85:  # or it lies forgotten, to be found later
            self.give(source, brought)

    def email(self):
        person = self.random.choice(self.people)
        suffix, file = self.new_files(person).popitem()
        names = [person.login, f"{person.login} (1)"] + ["Copy of hw1"] * bool(file.code)
        source = self.folder / f"{self.count}/{self.random.choice(names)}.{suffix}"
        self.downloads.append((saved(source, file.data), [(person, [file], 0)]))
        self.give(*self.downloads[-1])

    def repeat(self):
        if self.downloads:
            self.give(*self.random.choice(self.downloads))

    def give(self, source, brought):
        if any(person.dropped for person, *_ in brought) and not self.has_gradebook:
            return
        held = {s.name for s in self.roll().students.values() if isinstance(s.counting(), Hold)}
        self.run(grade, source)
        for person, files, file_id in brought:
            # As the manual says, passing one of several notebooks alone chooses it.
            if files == [person.rival] and not file_id and held & {person.label, person.login}:
                person.counting, person.rival, person.may_be_held = person.rival, None, False
            person.receive(files, file_id)

    def gradebook(self):
        if self.rows():
            self.run(grade, "--gradebook", saved(self.folder / "export.csv", CANVAS))
            self.has_gradebook = True

    def mark(self):
        for person in self.people:
            rows = self.rows(person)
            if len(rows) == 1 and self.is_in_formgrader(*rows) and self.random.random() < 0.7:
                score = self.random.randint(0, self.points)
                mark_by_hand(self.course, *rows, "derivation", score)
                person.by_hand[self.view(person)] = score
                self.log.append(f"{person.login} is given {score}")
        if self.rows():
            self.run(grade)

    def edit(self):
        if self.rows():
            points = {4: 3, 3: 4}[self.points]
            edit_homework(self.course, f'"points": {self.points}', f'"points": {points}')
            self.points = points
            self.log.append(f"the written part is out of {points}")
            self.run(grade)

    def go_back(self):
        person = self.random.choice(self.people)
        if len(rows := self.rows(person)) == 1 and person.counting:
            (name,) = rows
            file = self.random.choice([file for file in person.received if file.code])
            roll = self.roll()
            stored = [roll.path(roll.students[name], f) for f in roll.students[name].files]
            self.run(settle, name, "--use", 1 + [p.read_bytes() for p in stored].index(file.data))
            person.counting, person.may_be_held, person.from_old_downloads = file, False, set()

    def drop_or_restore(self):
        person = self.random.choice(self.people)
        if self.has_gradebook and person.received:
            self.run(settle, person.login, "--restore" if person.dropped else "--drop")
            person.dropped = not person.dropped

    def run(self, command, *arguments):
        """One time in four the command dies at a random write, and is then repeated."""
        self.log.append(f"{command.__name__} {' '.join(map(str, arguments))}")
        if self.random.random() < 0.25:
            writes_left = self.random.randint(0, 25)
            self.log.append(f"    first dying after {writes_left} writes")

            def dying(write):
                def counted(*arguments, **options):
                    nonlocal writes_left
                    writes_left -= 1
                    if writes_left < 0:
                        raise Interruption
                    return write(*arguments, **options)

                return counted

            with (
                patch.object(Path, "replace", dying(Path.replace)),
                patch.object(Session, "commit", dying(Session.commit)),
                suppress(Interruption),
            ):
                command(self.course, *arguments)
            self.check_upload()
        command(self.course, *arguments)

    def roll(self):
        return Roll(Course.open(self.course).received("hw1"))

    def rows(self, person=None):
        rows = marks(self.course) if (self.course / "grades/hw1.csv").exists() else {}
        return {
            n: row for n, row in rows.items() if not person or n in (person.label, person.login)
        }

    def is_in_formgrader(self, name):
        return (self.course / "autograded" / name / "hw1/hw1.ipynb").exists()

    def view(self, person):
        photographs = frozenset(file for file in person.received if file.is_photograph)
        writing = person.counting.writing
        # With nothing written, the marker can only have gone by the code.
        return (
            writing,
            photographs,
            self.points,
            not (writing or photographs) and person.counting.code,
        )

    def right_mark(self, person):
        """None while there is none."""
        if not person.counting:
            return None
        writing, photographs, *_ = view = self.view(person)
        if view in person.by_hand:
            return person.counting.code + person.by_hand[view]
        return None if writing or photographs or person.by_hand else person.counting.code

    def check(self):
        assert len(self.rows()) == sum(len(self.rows(person)) for person in self.people)
        for person in self.people:
            self.check_marks(person)
        self.check_files()
        self.check_upload()
        assert (self.course / "grades/hw1-gradebook.csv").exists() == self.has_gradebook

    def check_marks(self, person):
        rows, right = self.rows(person), self.right_mark(person)
        is_split = len(person.routes) > 1 and not self.has_gradebook
        assert len(rows) == (0 if person.dropped or not person.received else 1 + is_split)
        if is_split and not person.has_typed_an_id_on_canvas:
            return  # Nothing can show that the two are one.
        for name, row in rows.items():
            if row["score"]:
                assert float(row["score"]) == right, f"{name} has a wrong final mark"
                assert f"Total: {row['score']} of {16 + self.points}" in feedback(self.course, name)
            else:
                assert right is None or is_split or person.may_be_held, (
                    f"{name} is held for nothing"
                )

    def check_files(self):
        roll, owners = self.roll(), {f.data: p.login for p in self.people for f in p.received}
        kept = [{roll.path(s, f).read_bytes() for f in s.files} for s in roll.students.values()]
        assert set().union(*kept) == owners.keys(), "work was lost"
        assert all(len({owners[data] for data in files}) <= 1 for files in kept), (
            "two people merged"
        )

    def check_upload(self):
        if (self.course / "grades/hw1-gradebook.csv").exists():
            final = {
                str(person.user): f"{10 * float(row['score']) / float(row['max_score']):.2f}"
                for person in self.people
                for row in self.rows(person).values()
                if row["score"]
            }
            assert {row[1]: row[-1] for row in uploaded(self.course)[1:]} == final


@pytest.mark.parametrize("seed", range(int(os.environ.get("TERMS", 4))))
def test_a_term(course, tmp_path, seed):
    term = Term(course, tmp_path, seed)
    often = [term.download, term.email, term.repeat, term.mark]
    seldom = [term.gradebook, term.gradebook, term.edit, term.go_back, term.drop_or_restore]
    try:
        for _ in range(STEPS):
            term.random.choice(often * 3 + seldom)()
            term.check()
    finally:
        print("\nThe term:", *term.log, sep="\n")
