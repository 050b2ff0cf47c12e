"""The copy of a submission that nbgrader's Formgrader shows.

The Formgrader puts a notebook's HTML into a page that can change marks and run code as the
instructor. So nothing of the student's reaches it but text, formulas and bitmap pictures. The copy
is all markdown, so no button finds anything in it to run.
"""

import json
import re
from typing import Any

from nbconvert.filters import markdown2html

from reglab.grading.marking.repair import Placed, Template
from reglab.grading.marking.verdicts import Mark
from reglab.grading.notebook import Cell
from reglab.grading.questions import Question
from reglab.grading.records.attachments import picture, students_cell
from reglab.grading.records.markup import PICTURE_LINK, fenced
from reglab.grading.seeds import Seed, with_seed

RUBRIC = re.compile(r"(?ims)^\W*(rubric|mark(ing)? scheme)\b.*")
SOLUTION_MARKER = re.compile(r"(?m)^.*(BEGIN|END) SOLUTION.*\n?")
STYLE = """<style>
body > .container { width: auto; }
.navbar > .container { display: flex; justify-content: space-between; width: auto; }
div.prompt { display: none; }
.rendered_html pre { margin: 0.5em 0; padding: 0.5em; background: #f7f7f7; }
.rendered_html pre, .rendered_html pre code { white-space: pre-wrap; }
.rendered_html pre code, .rendered_html pre span { background: none; }
.rendered_html p { text-align: left; }
.beside { display: flex; gap: 1.5em; align-items: flex-start; }
.beside > .answer { flex: 3; min-width: 0; }
.beside > .model { flex: 2; min-width: 0; position: sticky; top: 60px; overflow: auto;
  max-height: calc(100vh - 70px); padding: 0.2em 1em; background: #f1f7ee; }
div.text_cell_render { overflow: visible; }
.rendered_html img.handed-in { max-width: 100%; margin: 0.5em 0; border: 1px solid #ccc;
  background: white; cursor: zoom-in; }
.rendered_html .answer img.handed-in:focus { max-width: 88vw; position: relative; z-index: 1; }
#not-saved { position: fixed; top: 55px; left: 10%; right: 10%; z-index: 2000; display: none; }
</style>"""
# By itself the Formgrader says nothing when a mark is refused.
NOT_SAVED = """<div id="not-saved" class="alert alert-danger" role="alert">That was not saved. \
The work may have changed since this page was opened: reload it.</div>

<script>$(document).ajaxError(() => $("#not-saved").show());</script>"""


def formgrader_copy(
    template: Template,
    placed: list[Placed],
    marks: dict[str, Mark],
    typed: Seed,
    note: str,
    attachments: list[str],
) -> str:
    """`attachments` are blocks of markdown, for the last written answer or else the top."""
    homework = template.homework
    checks: dict[int | None, Question] = {q.grade_cell: q for q in homework.questions if q.name}
    answers: dict[int | None, Question] = {q.answer_cell: q for q in homework.questions}
    last_written = next((q for q in reversed(homework.questions) if not q.name), None)
    top = [STYLE, NOT_SAVED]
    if note:
        top.append(fenced(note))
    if not last_written:
        top += attachments
    cells = [markdown_cell("\n\n".join(top))]
    for item in placed:
        blocks = as_markdown(item.cell, item.own, typed)
        if question := checks.get(item.origin):
            blocks = [fenced(verdict(marks[question.grade_id]))]
        elif question := answers.get(item.origin):
            mark = marks[question.grade_id]
            if not question.name and (mark.note or (mark.hold and mark.hold.reason)):
                blocks.insert(0, fenced(verdict(mark)))
            if question is last_written:
                blocks += attachments
            if mark.score != question.points:
                blocks = [beside(blocks, model_answer(template, question))]
        cell = markdown_cell("\n\n".join(blocks))
        if item.origin is not None:
            release = homework.release.cells[item.origin]
            cell["metadata"] = release.metadata
            if not item.own and "attachments" in release:
                cell["attachments"] = release.attachments
        cells.append(cell)
    cells = [{"id": f"cell-{at}", **cell} for at, cell in enumerate(cells)]
    metadata = homework.release.metadata
    return json.dumps({"nbformat": 4, "nbformat_minor": 5, "metadata": metadata, "cells": cells})


def markdown_cell(source: str) -> dict[str, Any]:
    return {"cell_type": "markdown", "metadata": {}, "source": source}


def as_markdown(cell: Cell, is_own: bool, typed: Seed) -> list[str]:
    if is_own:
        return students_cell(cell)
    source = with_seed(cell.source, typed)
    return [fenced(source, "python") if cell.is_code else source]


def verdict(mark: Mark) -> str:
    if mark.hold:
        first = f"Held for you: {mark.hold.reason or 'a written answer'}."
    elif mark.attempted:
        first = ("Partly right." if mark.score else "Wrong.") if mark.is_wrong else "Correct."
    else:
        first = "Not attempted."
    note = [mark.note] if mark.hold and mark.note else []
    return "\n".join([first, *note, *mark.mistakes, *filter(None, [mark.remark]), *mark.example])


def model_answer(template: Template, question: Question) -> list[str]:
    solved = template.solved[question.answer_cell]
    source = SOLUTION_MARKER.sub("", solved.source)
    rubric = [found[0]] if (found := RUBRIC.search(question.prompt)) else []
    pictures = list(map(picture, solved.pictures))
    text = fenced(source, "python") if solved.is_code else PICTURE_LINK.sub("", source)
    return [*rubric, "**Model answer**", text, *pictures]


def beside(answer: list[str], model: list[str]) -> str:
    """Each block is made HTML alone and on one line, so that none can swallow the next."""

    def column(name: str, blocks: list[str]) -> str:
        html = "".join(map(markdown2html, blocks)).replace("\n", "&#10;")
        return f'<div class="{name}">{html}</div>'

    return f'<div class="beside">{column("answer", answer)}{column("model", model)}</div>'
