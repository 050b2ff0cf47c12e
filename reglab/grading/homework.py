"""A solved homework: an nbgrader notebook whose hidden tests declare exercises."""

import ast
import copy
import inspect
import re
import threading
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager, suppress
from dataclasses import dataclass, field, replace
from itertools import product
from pathlib import Path
from types import CodeType
from typing import Any

import nbformat
import numpy as np
from nbformat import NotebookNode
from nbgrader import preprocessors, utils

from helpers.exercises.functions import Function
from helpers.exercises.result import Exercise
from reglab.errors import UserError
from reglab.grading.course import CODE_STUB
from reglab.grading.data_files import files_named
from reglab.grading.questions import Question, find_questions, grade_id, grading, is_check, is_data
from reglab.grading.seeds import Seed, with_seed
from reglab.grading.stored import digest, digest_of_bytes

HIDDEN = re.compile(r"BEGIN HIDDEN TESTS[^\n]*\n(.*?)\n[^\n]*END HIDDEN TESTS", re.DOTALL)
ONE_AT_A_TIME = threading.Lock()


@dataclass
class AnswerKey:
    """For one student's data, by grade id: each exercise, and any `question_given`."""

    seed: Seed
    folder: Path
    exercises: dict[str, Exercise] = field(default_factory=dict)
    given: dict[str, Callable[..., Exercise]] = field(default_factory=dict)
    follows_through: bool = False

    def exercise_given(self, key: str, answers: dict[str, object]) -> Exercise | None:
        """None if these earlier answers are not ones that the author can carry on from."""
        if any(answer is None for answer in answers.values()):
            return None
        with instructors_code(self.folder), np.errstate(all="ignore"), suppress(Exception):
            return self.given[key](**answers)
        return None


@contextmanager
def instructors_code(folder: Path) -> Iterator[None]:
    """It may read a file beside it, or draw from numpy's global generator. Threads share both."""
    with ONE_AT_A_TIME, chdir(folder):
        yield


class Homework:
    def __init__(self, path: Path, salt: str) -> None:
        self.name, self.salt, self.folder = path.stem, salt, path.resolve().parent
        try:
            self.source = nbformat.read(path, as_version=4)
            for cell in self.source.cells:
                cell.source = with_seed(cell.source, Seed("", salt))
            self.files = files_named(self.source.cells, self.folder)
            self.release = self._release()
            self.students_files = files_named(self.release.cells, self.folder)
            self._trusted_code = self._compile()
            self.questions = self._questions()
        except Exception as error:
            # Whatever the notebook's own code or nbgrader raises, its author is the one to mend it.
            raise UserError(
                f"{path} cannot be used as a homework. {type(error).__name__}: {error}"
            ) from error
        cells = [(cell.source, grading(cell)) for cell in self.source.cells]
        self.fingerprint = digest(cells, *map(digest_of_bytes, self.files.values()))
        self.points = sum(question.points for question in self.questions)

    def answer_key(self, seed: Seed) -> AnswerKey:
        data: dict[str, Any] = {"STUDENT_ID": seed.student_id, "__name__": "__main__"}
        key = AnswerKey(seed, self.folder)
        with instructors_code(self.folder):
            for cell, hidden_tests in self._trusted_code:
                if hidden_tests is None:
                    exec(with_seed(cell.source, seed), data)
                    continue
                scope = dict(data)
                exec(hidden_tests, scope)
                if "question" not in scope:
                    raise ValueError(f"the hidden tests of {grade_id(cell)} set no `question`.")
                key.exercises[grade_id(cell)] = scope["question"]
                if "question_given" in scope:
                    key.given[grade_id(cell)] = scope["question_given"]
        key.follows_through = data.get("FOLLOW_THROUGH") is True
        return key

    def _release(self) -> NotebookNode:
        notebook = copy.deepcopy(self.source)
        for step in (
            preprocessors.CheckCellMetadata(),
            preprocessors.LockCells(),
            preprocessors.ClearSolutions(code_stub={"python": CODE_STUB}),
            preprocessors.ClearOutput(),
            preprocessors.ClearHiddenTests(),
            preprocessors.ClearMarkScheme(),
        ):
            notebook, _ = step.preprocess(notebook, {})
        files = files_named(notebook.cells, self.folder).items()
        for cell, (name, content) in product(filter(is_data, notebook.cells), files):
            # So that a notebook shows which edition of a file its answers are for.
            if Path(name).name in cell.source:
                cell.source = f"{cell.source.rstrip()}\n# {name} is {digest_of_bytes(content)}"
        notebook, _ = preprocessors.ComputeChecksums().preprocess(notebook, {})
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
        key = self.answer_key(Seed("", self.salt))
        exercises, values = key.exercises, set[str]()
        for question, exercise in exercises.items():
            if isinstance(exercise, Function) and not exercise.expected:
                raise ValueError(f"{exercise.name} has no cases.")
            wanted = inspect.signature(key.given.get(question, lambda: None)).parameters
            for name in wanted.keys() - values:
                raise ValueError(f"`question_given` takes {name}, which is not an earlier value.")
            values |= set() if isinstance(exercise, Function) else {exercise.name}
        questions = find_questions(self.release.cells)
        if not questions:
            raise ValueError("it has no graded cell. See docs/homework.md.")
        names = {key: exercise.name for key, exercise in exercises.items()}
        return [replace(question, name=names.get(question.grade_id, "")) for question in questions]
