import os

import pytest

# Test workers already fill the cores, and BLAS threads on top of them only get in the way.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@pytest.fixture(scope="module")
def browser():
    """Module-scoped, since Playwright holds the event loop that nbclient needs elsewhere."""
    from tests.browser.server import CHROMIUM, FIREFOX, chromium, firefox

    if not (CHROMIUM or FIREFOX):
        pytest.skip("no Chromium or Chrome on PATH")
    with firefox() if FIREFOX else chromium() as running:
        yield running


@pytest.fixture(scope="session")
def bubblewrap():
    pytest.importorskip("nbgrader", reason="needs the instructor extra")
    from reglab.errors import UserError
    from reglab.grading.sandbox.bubblewrap import Bubblewrap

    try:
        Bubblewrap()
    except UserError as error:
        pytest.skip(f"needs a bubblewrap that can start: {error}")


@pytest.fixture(scope="session")
def marking():
    """The tests of marking use whichever sandbox `reglab grade` would. Wine can start neither."""
    pytest.importorskip("nbgrader", reason="needs the instructor extra")
    from reglab.grading.sandbox.launcher import Launcher

    with pytest.MonkeyPatch.context() as patch:
        if "WINEPREFIX" in os.environ:
            patch.setattr("reglab.grading.run.sandbox", lambda *_: Launcher())
        yield
