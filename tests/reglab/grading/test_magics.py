"""The runner's reading of a cell, against IPython's own."""

import pytest
from IPython.core.interactiveshell import InteractiveShell

from reglab.grading.sandbox import magics


@pytest.mark.parametrize(
    "cell",
    [
        "%pwd\nanswer = 7",
        "%%time\nanswer = 7",
        "%%capture\n%time answer = 7",
        "answer = %time 3 + 4",
        "for n in range(8):\n    %time answer = n",
        "%time base = 15\nanswer = (base\n% 8)",
        "%time text = 1\ntext = '''\n%time\n'''\nanswer = len(text)",
        "%time one = 1\nanswer = 7 * (one\n!= 2)",
        "\n    answer = 3\n    answer += 4",
        "    # A stray indent.\nif True:\n    answer = 7",
        ">>> def seven():\n...     return 7\n...\n>>> answer = seven()",
    ],
)
def test_a_cell_means_what_it_does_in_ipython(cell):
    shell = InteractiveShell(user_ns={})
    shell.run_cell(cell).raise_error()
    names = {}
    names["get_ipython"] = lambda: magics.shell_for(names)
    exec(compile(magics.parse(cell, "cell")[0], "cell", "exec"), names)
    assert names["answer"] == shell.user_ns["answer"] == 7


def test_a_magic_that_we_lack_counts_as_missing_and_a_slip_as_a_slip():
    with pytest.raises(ImportError, match="%pylab"):
        magics.shell_for({}).run_line_magic("pylab", "")
    with pytest.raises(SyntaxError):
        magics.parse("%matplotlib inline\nif", "cell")
