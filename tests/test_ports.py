"""No kernel or server loses its port to another program between choosing it and binding it."""

import socket
import sys

import pytest
from jupyter_client.connect import LocalPortCache
from nbformat.v4 import new_code_cell, new_notebook

from reglab.running import run_notebook


def port_dealt_to_another_program():
    with socket.create_server(("127.0.0.1", 0)) as other:
        return other.getsockname()[1]


@pytest.mark.skipif(sys.platform != "linux", reason="ports are reserved only on Linux")
def test_ports_chosen_for_the_tests_kernels_go_to_nobody_else_and_can_be_bound():
    chosen = {LocalPortCache.instance().find_available_port("127.0.0.1") for _ in range(100)}
    assert len(chosen) == 100
    assert not chosen & {port_dealt_to_another_program() for _ in range(3000)}
    for port in chosen:
        socket.create_server(("127.0.0.1", port)).close()


@pytest.mark.skipif(sys.platform == "win32", reason="on Windows a kernel needs ports")
def test_our_commands_run_a_notebook_though_its_ports_would_be_taken(tmp_path, monkeypatch):
    notebook = new_notebook(cells=[new_code_cell("print(6 * 7)")])
    with socket.create_server(("127.0.0.1", 0)) as other:
        monkeypatch.setattr(
            LocalPortCache, "find_available_port", lambda *_: other.getsockname()[1]
        )
        run_notebook(notebook, tmp_path / "a.ipynb", tmp_path)
    assert notebook.cells[0].outputs[0].text == "42\n"
