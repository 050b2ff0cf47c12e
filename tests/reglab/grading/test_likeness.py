"""Pairs that are the same beyond chance. The two pieces of work were written apart, by models."""

import json
import re
from pathlib import Path

import pytest

pytest.importorskip("nbgrader", reason="needs the instructor extra")

from reglab.cli import main
from reglab.grading.editions import Editions
from reglab.grading.homework import Homework
from reglab.grading.marking.likeness import alike
from reglab.grading.marking.repair import Template
from reglab.grading.notebook import read_notebook
from tests.reglab.grading.classroom import Student, grade

ONE, OTHER = json.loads(Path(__file__).with_name("two_answers_to_hw2.json").read_bytes())


@pytest.fixture(scope="module")
def hw2(marking, tmp_path_factory):
    course = tmp_path_factory.mktemp("likeness") / "course"
    assert main(["assign", "hw2", "--course", str(course)]) == 0
    return course


def student(course, name, code=None, writing=None):
    made = Student(course, name, "hw2")
    for work, kind in ((code, "code"), (writing, "markdown")):
        for key, source in (work or {}).items():
            if made.cell(key)["cell_type"] == kind:
                made.cell(key)["source"] = source
    return made


def pairs(course, students):
    homework = Homework(course / "source/hw2/hw2.ipynb", "")
    notebooks = [(s.id, read_notebook(s.to_bytes())) for s in students]
    found = alike(notebooks, Template(homework, Editions(homework, course / "received/hw2")))
    return {(pair.one, pair.other): sorted(pair.shares) for pair in found}


def test_work_done_apart_and_the_model_s_own_way_are_not_listed(hw2):
    class_ = [student(hw2, "a", ONE, ONE), student(hw2, "b", OTHER, OTHER)]
    assert pairs(hw2, [*class_, student(hw2, "c"), student(hw2, "d")]) == {}


def test_renaming_respacing_and_new_numbers_hide_nothing(hw2):
    def disguised(source):
        source = re.sub(r"#.*", "", source).replace(" = ", "=").replace(", ", ",")
        return re.sub(r"(?<![.\w])([a-zA-Z]\w?)\b(?<!\bin)(?<!\bif)(?<!\bas)", r"my_\1", source)

    code = {key: disguised(source) for key, source in ONE.items()}
    words = {key: re.sub(r"\d", "7", source).upper() for key, source in OTHER.items()}
    class_ = [student(hw2, "a", ONE, ONE), student(hw2, "b", OTHER, OTHER)]
    found = pairs(hw2, [*class_, student(hw2, "c", code, words)])
    assert found == {("a", "c"): ["code"], ("b", "c"): ["writing"]}


def test_a_ring_of_four_is_listed_but_what_half_the_class_has_is_not(hw2):
    ring = [student(hw2, f"r{n}", ONE) for n in range(4)]
    taught = [student(hw2, f"t{n}", OTHER) for n in range(12)]
    assert {name for pair in pairs(hw2, ring + taught) for name in pair} == {s.id for s in ring}


def test_the_summary_names_the_pair_and_no_mark_changes(hw2, tmp_path):
    alone = grade(hw2, student(hw2, "s001", ONE, ONE).hand_in(tmp_path), homework="hw2")
    both = grade(hw2, student(hw2, "s002", ONE, ONE).hand_in(tmp_path), homework="hw2")
    assert both["s001"] == alone["s001"]
    summary = (hw2 / "grades/hw2-summary.txt").read_text(encoding="utf-8")
    assert "s001 and s002: 100% of their own code and 100% of their own writing" in summary
    assert "s002" not in (hw2 / "feedback/hw2/s001.txt").read_text(encoding="utf-8")
