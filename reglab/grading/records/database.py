"""nbgrader's database, in which the Formgrader keeps the marks given by hand."""

import os
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager

from nbgrader.api import Gradebook, InvalidEntry, SubmittedAssignment, SubmittedNotebook
from nbgrader.preprocessors import SaveCells
from sqlalchemy.exc import DBAPIError
from sqlalchemy.orm import selectinload

from reglab.errors import UserError
from reglab.grading.course import Course
from reglab.grading.homework import Homework
from reglab.grading.stored import digest


@contextmanager
def open_database(course: Course) -> Iterator[Gradebook]:
    # nbgrader runs `alembic` to make a database, and the environment may not be activated.
    scripts, path = sysconfig.get_path("scripts"), os.environ.get("PATH", os.defpath)
    if scripts not in path.split(os.pathsep):
        os.environ["PATH"] = os.pathsep.join([scripts, path])
    try:
        with Gradebook(f"sqlite:///{course.database}") as database:
            yield database
    except (DBAPIError, InvalidEntry) as error:
        cause = getattr(error, "orig", error)
        raise UserError(f"{course.database} could not be read or written: {cause}") from None


def register(homework: Homework, course: Course, database: Gradebook) -> None:
    """Tell the database about the cells and their points."""
    database.update_or_create_assignment(homework.name)
    names = {"notebook": homework.name, "assignment": homework.name}
    names["db_url"] = f"sqlite:///{course.database}"
    try:
        SaveCells().preprocess(homework.release, {"nbgrader": names})
    except RuntimeError:
        raise UserError(
            f"{homework.name} has marks already, so its questions can be corrected but not added, "
            "removed or renamed. Undo that change, or assign the notebook under a new name."
        ) from None
    database.db.expire_all()


def submitted(database: Gradebook, homework: str) -> dict[str, SubmittedNotebook]:
    """Each student's entry by their key, as it stands now: somebody may be marking."""
    database.db.expire_all()
    query = (
        database.db.query(SubmittedAssignment.student_id, SubmittedNotebook)
        .join(SubmittedAssignment.notebooks)
        .filter(SubmittedAssignment.assignment.has(name=homework))
        .options(selectinload(SubmittedNotebook.grades), selectinload(SubmittedNotebook.comments))
    )
    return dict(query.all())


def grade_id_for(seen: str, homework: str, student: str, question: str) -> str:
    """A grade's id starts with the digest of what the marker sees.

    So one transaction changes the work and what is known of it, and a marking page that was left
    open on older work can no longer save a mark.
    """
    return seen + digest(homework, student, question)
