"""Runs a notebook from top to bottom."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

from reglab.errors import UserError

CELL_SECONDS = 300


def read_notebook(path: Path) -> nbformat.NotebookNode:
    try:
        return nbformat.read(path, as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise UserError(f"{path} is not a notebook: {error}") from None


def run_notebook(
    notebook: nbformat.NotebookNode,
    path: Path,
    folder: Path,
    epilogue: Callable[[], str] = str,
) -> None:
    """Fill in the outputs, working in `folder`, with this Python and no other kernel.

    `epilogue` then gives code of ours to run in that kernel, for as long as it takes.
    """
    last = nbformat.v4.new_code_cell()

    def prepare(cell: nbformat.NotebookNode, **_: object) -> None:
        if cell is last:
            last.source = epilogue()

    notebook.cells.append(last)
    try:
        with _kernel_manager() as manager:
            NotebookClient(
                notebook,
                manager,
                timeout_func=lambda cell: None if cell is last else CELL_SECONDS,
                on_cell_start=prepare,
                record_timing=False,
                store_widget_state=False,
                coalesce_streams=True,
                extra_arguments=["--log-level=ERROR"],
            ).execute(cwd=str(folder), cleanup_kc=True)
    except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
        raise UserError(f"{path} did not run to the end.\n{error}") from None
    finally:
        notebook.cells.pop()


@contextmanager
def _kernel_manager() -> Iterator[AsyncKernelManager]:
    """On socket files where there are any: a port can be taken while the kernel is starting."""
    specs = KernelSpecManager(kernel_dirs=[])
    if sys.platform == "win32":
        yield AsyncKernelManager(kernel_spec_manager=specs)
    else:
        # Not in $TMPDIR, which may be longer than the 100 or so bytes of a socket's path.
        with TemporaryDirectory(dir="/tmp") as folder:
            yield AsyncKernelManager(kernel_spec_manager=specs, transport="ipc", ip=f"{folder}/k")
