import re

import nbformat
import pytest

from reglab import project
from reglab.cli import main
from reglab.colab import Repository, repository_at


@pytest.mark.parametrize(
    ("address", "branch"),
    [
        ("https://github.com/a-class/the.course", "main"),
        ("https://GitHub.com/a-class/the.course.git/", "main"),
        (" github.com/a-class/the.course\n", "main"),
        ("git@github.com:a-class/the.course.git", "main"),
        ("https://github.com/a-class/the.course/tree/term/2", "term/2"),
    ],
)
def test_an_address_is_read_as_people_copy_it(address, branch):
    assert repository_at(address) == Repository("a-class/the.course", branch)


@pytest.mark.parametrize(
    "address",
    ["https://example.org/a/b", "https://me:hunter2@github.com/a/b", 'github.com/a/b"; x', ""],
)
def test_any_other_is_refused_and_not_repeated(address, tmp_path, capsys):
    assert main(["share", str(tmp_path), "--repository", address]) == 1
    assert "only from GitHub" in (said := capsys.readouterr().err) and "hunter2" not in said
    assert not [*tmp_path.iterdir()]


def test_every_link_leads_to_a_lesson_that_installs_the_course(tmp_path):
    assert main(["share", str(tmp_path), "--repository", "https://github.com/a/b"]) == 0
    to_colab = r"\(https://colab.research.google.com/github/a/b/blob/main/(.*?)\)"
    linked = re.findall(to_colab, (tmp_path / "README.md").read_text(encoding="utf-8"))
    assert len(linked) == len(project.notebooks())
    for lesson in project.lessons():
        notebook = nbformat.read(tmp_path / "colab" / lesson.name, 4)
        nbformat.validate(notebook)
        assert '%pip install -q "git+https://github.com/a/b@main"' in notebook.cells[0].source
        assert len(notebook.cells) == len(nbformat.read(lesson, 4).cells) + 1
        text = " ".join(cell.source for cell in notebook.cells)
        assert {*linked} >= {*re.findall(to_colab, text)} != set()
        assert not re.search(r"\]\(\w+\.ipynb", text)
