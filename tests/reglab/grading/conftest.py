import pytest

from reglab.cli import main
from tests.reglab.grading.classroom import copy_course


@pytest.fixture(scope="session")
def assigned(tmp_path_factory):
    """A course with hw1 handed out. Tests work on copies of it."""
    pytest.importorskip("nbgrader", reason="needs the instructor extra")
    folder = tmp_path_factory.mktemp("assigned") / "my course"
    assert main(["assign", "hw1", "--course", str(folder)]) == 0
    return folder


@pytest.fixture
def course(assigned, bubblewrap, tmp_path):
    return copy_course(assigned, tmp_path)
