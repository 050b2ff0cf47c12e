"""A solved homework: an nbgrader notebook whose hidden tests declare exercises."""

import ast
import copy
import re
import threading
from dataclasses import replace
from pathlib import Path
from types import CodeType
from typing import Any

import nbformat
from nbformat import NotebookNode
from nbgrader import preprocessors, utils

from helpers.exercises.functions import Function
from helpers.exercises.result import Exercise
from reglab.errors import UserError
from reglab.grading.course import CODE_STUB
from reglab.grading.questions import Question, find_questions, grade_id, grading, is_check, is_data
from reglab.grading.seeds import Seed, with_seed
from reglab.grading.stored import digest

HIDDEN = re.compile(r"BEGIN HIDDEN TESTS[^\n]*\n(.*?)\n[^\n]*END HIDDEN TESTS", re.DOTALL)
# An instructor's cells may draw from numpy's global generator, which threads would share.
ONE_AT_A_TIME = threading.Lock()


class Homework:
    def __init__(self, path: Path, salt: str) -> None:
        self.name, self.salt = path.stem, salt
        try:
            self.source = nbformat.read(path, as_version=4)
            for cell in self.source.cells:
                cell.source = with_seed(cell.source, Seed("", salt))
            self.release = self._release()
            self._trusted_code = self._compile()
            self.questions = self._questions()
        except Exception as error:
            # Whatever the notebook's own code or nbgrader raises, its author is the one to mend it.
            raise UserError(
                f"{path} cannot be used as a homework. {type(error).__name__}: {error}"
            ) from error
        self.fingerprint = digest([(c.source, grading(c)) for c in self.source.cells])
        self.points = sum(question.points for question in self.questions)

    def exercises(self, seed: Seed) -> dict[str, Exercise]:
        """Each automatic question's exercise for one student's data, by grade id."""
        given: dict[str, Any] = {"STUDENT_ID": seed.student_id, "__name__": "__main__"}
        found = {}
        with ONE_AT_A_TIME:
            for cell, hidden_tests in self._trusted_code:
                if hidden_tests is None:
                    exec(with_seed(cell.source, seed), given)
                    continue
                scope = dict(given)
                exec(hidden_tests, scope)
                if "question" not in scope:
                    raise ValueError(f"the hidden tests of {grade_id(cell)} set no `question`.")
                found[grade_id(cell)] = scope["question"]
        return found

    def _release(self) -> NotebookNode:
        notebook = copy.deepcopy(self.source)
        for step in (
            preprocessors.CheckCellMetadata(),
            preprocessors.LockCells(),
            preprocessors.ClearSolutions(code_stub={"python": CODE_STUB}),
            preprocessors.ClearOutput(),
            preprocessors.ClearHiddenTests(),
            preprocessors.ClearMarkScheme(),
            preprocessors.ComputeChecksums(),
        ):
            notebook, _ = step.preprocess(notebook, {})
        notebook.metadata.pop("widgets", None)
        for cell in notebook.cells:
            cell.source = cell.source.rstrip()
            if utils.is_solution(cell):
                cell.pop("attachments", None)
        return notebook

    def _compile(self) -> list[tuple[NotebookNode, CodeType | None]]:
        """The read-only cells and the hidden tests, less the asserts that try the solution."""
        code: list[tuple[NotebookNode, CodeType | None]] = []
        for cell in self.source.cells:
            if is_check(cell):
                tree = ast.parse("\n".join(HIDDEN.findall(cell.source)), grade_id(cell))
                tree.body = [node for node in tree.body if not isinstance(node, ast.Assert)]
                code.append((cell, compile(tree, grade_id(cell), "exec")))
            elif is_data(cell):
                code.append((cell, None))
        return code

    def _questions(self) -> list[Question]:
        exercises = self.exercises(Seed("", self.salt))
        for exercise in exercises.values():
            if isinstance(exercise, Function) and not exercise.expected:
                raise ValueError(f"{exercise.name} has no cases.")
        questions = find_questions(self.release.cells)
        if not questions:
            raise ValueError("it has no graded cell. See docs/homework.md.")
        names = {key: exercise.name for key, exercise in exercises.items()}
        return [replace(question, name=names.get(question.grade_id, "")) for question in questions]
