"""`--lesson=6` runs only that lesson's tests. With NO_SKIPS set, as in CI, a skip is a failure."""

import os

import pytest

from reglab import project

pytest_plugins = ["tests.ports"]

FOR_EVERY_LESSON = (
    "tests/browser/test_lessons",
    "tests/exercises/test_in_lessons",
    "tests/explorers/test_quoted",
    "tests/notebooks/test_",
    "tests/reglab/site/test_pages",
)


def pytest_addoption(parser):
    parser.addoption("--lesson", type=int, help="run only the tests of the lesson with this number")


def chosen_lesson(config):
    """Such as "06_gradient_shrinkage", or None."""
    if (number := config.getoption("lesson")) is None:
        return None
    for lesson in project.lessons():
        if int(lesson.name[:2]) == number:
            return lesson.stem
    raise pytest.UsageError(f"There is no lesson {number}.")


def pytest_configure(config):
    chosen_lesson(config)  # before the workers start, which would hide the error


def pytest_ignore_collect(collection_path, config):
    if (lesson := chosen_lesson(config)) and collection_path.is_file():
        name = collection_path.relative_to(config.rootpath).as_posix()
        return not (lesson[3:] in name or name.startswith(FOR_EVERY_LESSON)) or None
    return None


def pytest_collection_modifyitems(config, items):
    if lesson := chosen_lesson(config):
        signs = lesson[3:], f"[{lesson[:2]}-"
        items[:] = [item for item in items if any(sign in item.nodeid for sign in signs)]


def fail_if_skipped(report):
    if report.skipped and os.environ.get("NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"Skipped, which NO_SKIPS forbids: {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return fail_if_skipped((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return fail_if_skipped((yield))
