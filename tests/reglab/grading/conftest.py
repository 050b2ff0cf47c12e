import pytest

from reglab.cli import main
from tests.reglab.grading.classroom import PLAIN_HOMEWORK, copy_course


@pytest.fixture(scope="session")
def assigned(marking, tmp_path_factory):
    """A course with the hw1 beside this file handed out. Tests work on copies of it."""
    folder = tmp_path_factory.mktemp("assigned") / "my course"
    assert main(["assign", str(PLAIN_HOMEWORK), "--course", str(folder)]) == 0
    return folder


@pytest.fixture
def course(assigned, tmp_path):
    return copy_course(assigned, tmp_path)
