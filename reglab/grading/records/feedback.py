"""Each student's feedback, and the ZIP that takes it back to Canvas or Moodle."""

import re

import nbformat

from reglab.files import zipped
from reglab.grading.homework import Homework
from reglab.grading.intake.roster import Row
from reglab.grading.intake.student import Account, Student, System
from reglab.grading.records.markup import fenced
from reglab.grading.records.standing import Line, Standing
from reglab.grading.status import Status

# The reasons for these name other students, or are not the student's concern.
FOR_THE_INSTRUCTOR = (Status.SEVERAL_IDS, Status.SAME_ID, Status.UNKNOWN_STUDENT, Status.ERROR)


def feedback(homework: Homework, standing: Standing) -> str:
    text = [f"{homework.name}: feedback for {standing.student.name}", ""]
    if standing.hold and standing.hold.status in FOR_THE_INSTRUCTOR:
        text.append("This has not been marked yet.")
    elif standing.hold:
        text.append(f"This could not be marked: {standing.hold.reason}.")
    elif standing.score is None:
        text.append("Your total is not final: some parts are still to be marked by hand.")
    else:
        text.append(f"Total: {standing.score:g} of {homework.points:g}")
    for line in standing.lines:
        score = "?" if line.score is None else f"{line.score:g}"
        text += ["", f"{line.question.title}: {score} of {line.question.points:g}"]
        text += [f"    {remark}" for remark in [*remarks(line), *line.comment.splitlines()]]
    return "\n".join(text) + "\n"


def remarks(line: Line) -> list[str]:
    mark = line.mark
    if line.score is None:
        return ["Your instructor will mark this by hand."]
    said = ["Marked by hand."] if line.by_hand else []
    # A marker who gave full marks, or had to decide, has overruled the check.
    if line.by_hand and (mark.hold or line.score >= line.question.points):
        return said
    if not mark.attempted:
        return said or ["Not attempted."]
    said += filter(None, [*mark.mistakes, mark.remark])
    if mark.example:
        said += ["It fails on this input:", *(f"    {line}" for line in mark.example)]
    return said or ["Correct."]


def feedback_zip(
    texts: list[tuple[Student, Row | None, str]], homework: str, system: System
) -> tuple[bytes, list[str]]:
    """The ZIP for one system's bulk upload, and the names of those whom it cannot reach."""
    files, unreached = {}, []
    for student, row, text in texts:
        account = student.account
        if row and not account:
            account = Account(system, row.account_id, row.name)
        entry = None
        if account and account.system is system is System.CANVAS:
            entry = for_canvas(student, account, text)
        elif account and account.system is system:
            entry = for_moodle(account, homework, text)
        if entry:
            files[entry[0]] = entry[1]
        else:
            unreached.append(student.name)
    return zipped(files), unreached


def for_moodle(account: Account, homework: str, text: str) -> tuple[str, bytes]:
    """Moodle splits the folder's name at its underscores."""
    name = re.sub(r"[_/\\\W]+", " ", account.name).strip() or "Participant"
    return f"{name}_{account.id}_assignsubmission_file/{homework}-feedback.txt", text.encode()


def for_canvas(student: Student, account: Account, text: str) -> tuple[str, bytes] | None:
    """Canvas wants the id of a file that the student sent, and gives the feedback its name.

    So the feedback has to be that kind of file.
    """
    sent = {f.posting.suffix.lower(): f.file_id for f in student.files if f.posting and f.file_id}
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(fenced(text))])
    notebook.cells[0].id = "feedback"
    contents = {
        ".ipynb": nbformat.writes(notebook).encode(),
        ".zip": zipped({"feedback.txt": text.encode()}),
        ".txt": text.encode(),
    }
    start = account.id if account.id.startswith("anon_") else f"student_{account.id}"
    for suffix, content in contents.items():
        if suffix in sent:
            return f"{start}_{sent[suffix]}_feedback{suffix}", content
    return None
