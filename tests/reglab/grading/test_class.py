"""A class with every mishap, marked by the real command, which is interrupted on the way."""

import csv
import itertools
import json
import re
from types import SimpleNamespace
from unittest.mock import patch

import numpy as np
import pytest

pytest.importorskip("nbgrader", reason="needs the instructor extra")

from reglab.cli import main
from reglab.grading.records.ledger import Ledger
from tests.reglab.grading.classroom import Student, copy_course, feedback, grade, marks, saved
from tests.reglab.grading.mishaps import MISHAPS, make_class


@pytest.fixture(scope="module")
def marked(assigned, tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    course, handed_in = copy_course(assigned, folder), folder / "handed in"
    students = make_class(course, handed_in, len(MISHAPS))
    enter, count = Ledger.enter, itertools.count()

    def enter_five(*arguments):
        if next(count) == 5:
            raise KeyboardInterrupt
        enter(*arguments)

    command = ["grade", "hw1", str(handed_in), "--course", str(course), "--time-limit", "2"]
    with patch.object(Ledger, "enter", enter_five):
        assert main(command) == 130
    finished = {path: path.stat().st_mtime_ns for path in course.glob("autograded/*/hw1/*")}
    grade(course, handed_in)
    who = {mishap: student for student, mishap in students.items()}
    return SimpleNamespace(course=course, rows=marks(course), who=who, finished=finished)


@pytest.mark.parametrize("name", MISHAPS)
def test_each_mishap_gets_the_right_mark_or_status(marked, name):
    student = marked.who[name]
    assert MISHAPS[name].fits(marked.rows[student]), marked.rows[student]
    assert MISHAPS[name].feedback in feedback(marked.course, student)


def test_the_class_gets_the_same_marks_in_webassembly(marked, assigned, tmp_path):
    course, handed_in = copy_course(assigned, tmp_path), marked.course.with_name("handed in")
    rows = grade(course, handed_in, "--time-limit", 1, "--sandbox", "webassembly")
    assert [name for name, who in marked.who.items() if not MISHAPS[name].fits(rows[who])] == []
    tables = [each / "grades/hw1-questions.csv" for each in (course, marked.course)]
    assert tables[0].read_bytes() == tables[1].read_bytes()


def test_everyone_has_one_row(marked):
    assert list(marked.rows) == sorted(marked.who.values())
    assert list(marked.rows["s001"]) == ["student", "score", "max_score", "status", "note"]


def test_the_second_run_resumed(marked):
    kept = [path for path, time in marked.finished.items() if path.stat().st_mtime_ns == time]
    assert len(kept) == len(marked.finished) == 5


def test_the_summary_counts_mistakes(marked):
    summary = (marked.course / "grades" / "hw1-summary.txt").read_text(encoding="utf-8")
    assert "2  neighbour_ratio: Each point counts as its own nearest neighbour." in summary


def test_the_summary_has_one_line_of_what_to_do_for_each_hold(marked):
    summary = (marked.course / "grades" / "hw1-summary.txt").read_text(encoding="utf-8")
    lines = summary.partition("Held, and what to do\n")[2].partition("\n\n")[0].splitlines()
    advised = {line.split()[0] for line in lines if re.search("Formgrader|reglab", line)}
    assert len(advised) == len(lines)
    held = {s for s, row in marked.rows.items() if row["status"] not in ("graded", "needs_marking")}
    assert advised == held | {marked.who["answers_misnamed_or_in_another_form"]}


def test_feedback_goes_by_question_and_shows_one_small_input(marked):
    text = feedback(marked.course, marked.who["known_slip"])
    assert re.findall(r"(?m)^Question (\d)", text) == list("123456789")
    question = text.partition("Question 6 (Nothing is near): 0 of 2")[2].partition("Question 7")[0]
    points = np.array(json.loads(re.search(r"points = (.*)", question)[1]))
    distances = np.sort(np.linalg.norm(points[:, None] - points, axis=2))
    expected = float(re.search(r"expected: (.*)", question)[1])
    assert expected == pytest.approx(np.mean(distances[:, 1] / distances[:, -1]), rel=1e-4)
    assert points.size <= 10
    assert text.count("expected:") == 1


def test_feedback_never_gives_a_students_own_value_away(marked):
    assert "expected:" not in feedback(marked.course, marked.who["copied_numbers"])


def test_the_table_by_question(marked):
    with (marked.course / "grades/hw1-questions.csv").open(encoding="utf-8") as file:
        header, *rows = csv.reader(file)
    table = {row[0]: row[1:] for row in rows}
    assert (header[6], header[-1]) == ("Q6 neighbour_ratio (2)", "total (20)")
    assert table[marked.who["known_slip"]] == [*"222220220", "14"]
    assert table[marked.who["written_answer"]] == [*"22222222", "", ""]
    assert table[marked.who["pdf_only"]] == [""] * 10


def test_an_ordinary_canvas_class_needs_a_person_only_for_its_written_parts(course, tmp_path):
    ordinary = [m for m in MISHAPS.values() if m.status == "graded" and m.note != "time limit"]
    download, export, expected = {}, [["Student", "ID", "SIS Login ID", "hw1 (7)"]], {}
    export.append(["Points Possible", "", "", "20"])
    for number, mishap in zip(range(1, 121), itertools.cycle(ordinary)):
        student = Student(course, f"s{number:03}").write("My derivation.")
        mishap.happen(student)
        files = [student.to_bytes(), *student.extra_files.values()]
        for at, data in enumerate(files):
            download[f"student_{1000 + number}_{90000 + 2 * number + at}_hw1.ipynb"] = data
        export.append([f"Student {number}", str(1000 + number), student.id, ""])
        wrote = b"My derivation." in files[0]
        expected[f"student_{1000 + number}"] = f"{mishap.score} so far, with 4 to" if wrote else ""
    gradebook = saved(tmp_path / "export.csv", "\n".join(map(",".join, export)))
    rows = grade(course, saved(tmp_path / "submissions.zip", download), "--gradebook", gradebook)
    assert {row["status"] for row in rows.values()} == {"needs_marking", "graded"}
    assert [name for name, note in expected.items() if note not in rows[name]["note"]] == []
    assert "Held" not in (course / "grades/hw1-summary.txt").read_text(encoding="utf-8")
