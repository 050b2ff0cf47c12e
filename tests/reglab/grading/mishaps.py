"""Students of hw1, each with a mishap and the result that it should get."""

import json
from collections.abc import Callable
from dataclasses import dataclass

from tests.reglab.grading.classroom import Student, photograph

MISHAPS = {}


@dataclass
class Mishap:
    happen: Callable
    score: str
    status: str
    note: str
    feedback: str

    def fits(self, row):
        result = row["score"], row["status"]
        return result == (self.score, self.status) and self.note in row["note"]


def mishap(result, note="", feedback=""):
    """`result` is a score, which is out of 16 with the written part blank, or else a status."""
    score, status = ("", result) if isinstance(result, str) else (str(result), "graded")

    def register(happen):
        MISHAPS[happen.__name__] = Mishap(happen, score, status, note, feedback)
        return happen

    return register


def make_class(course, folder, size):
    """Hand in `size` students, going round the mishaps. Returns each one's mishap by name."""
    chosen = {}
    for number in range(size):
        student = Student(course, f"s{number + 1:03}")
        chosen[student.id] = list(MISHAPS)[number % len(MISHAPS)]
        MISHAPS[chosen[student.id]].happen(student)
        student.hand_in(folder)
    return chosen


def ratio_that(s, first_line):
    """Make question 6 do something before it gives the right answer."""
    cell = s.cell("neighbour_ratio_answer")
    cell["source"] = cell["source"].replace("    distances =", f"    {first_line}\n    distances =")


@mishap(16, feedback="Total: 16 of 20")
def nothing(s):
    pass


@mishap(0, feedback="Not attempted")
def untouched(s):
    s.notebook = s.release


@mishap(14, feedback="its own nearest neighbour")
def known_slip(s):
    cell = s.cell("neighbour_ratio_answer")
    cell["source"] = cell["source"].replace("[:, 1]", "[:, 0]")


@mishap(16)
def deleted_cells(s):
    for name in ("setup", "curve_data", "held_out_error", "three_test_errors", "derivation"):
        s.cells.remove(s.cell(name))


@mishap(16)
def duplicated_cells(s):
    answer = s.cell("held_out_error_answer")
    s.cells.insert(s.cells.index(answer), answer)
    s.cells.insert(s.cells.index(answer) + 2, s.cell("held_out_error_answer", s.release))
    s.cells.append(s.cell("variance_share"))


@mishap(16)
def lost_metadata(s):
    s.notebook["metadata"] = {}
    for cell in s.cells:
        cell["metadata"] = {}
        del cell["id"]


@mishap(16)
def renamed_file(s):
    s.path = f"{s.id}/hw1 (1).ipynb"


@mishap(16)
def file_with_no_name(s):
    s.path = f"hw1 ({s.id[1:]}).ipynb"


@mishap(16)
def added_imports_and_helpers(s):
    s.cell("setup")["source"] += "\nimport math"
    s.add("def half(x):\n    return math.fsum([x]) / 2", after="curve_data")
    s.add("import statistics")
    ratio_that(s, "half(statistics.mean([1]))")


@mishap(16)
def cells_out_of_order(s):
    cell = s.cell("three_test_errors_answer")
    cell["source"] = cell["source"].replace("helpers.polynomial_features", "polynomial_features")
    answer = s.cell("polynomial_features_answer")
    s.cells.remove(answer)
    s.cells.append(answer)


@mishap(16)
def draws_and_redraws(s):
    s.add("draw.normal(size=5)", after="curve_data")
    s.cells.insert(s.cells.index(s.cell("repeat_data")), s.cell("repeat_data"))


@mishap(16)
def answer_in_a_new_cell(s):
    s.add(s.cell("variance_share_answer")["source"], after="repeat_data")
    s.answer("variance_share", s.cell("variance_share_answer", s.release)["source"])


@mishap(16)
def scratch_work_reuses_names(s):
    s.add("def same(value):\n    return value", after="setup")
    ratio_that(s, "same(sum([1]))")
    s.add("three_test_errors = sum = 0\nfrom helpers import polynomial_features\ndef same(): ...")


@mishap(16, note="typed no id")
def id_without_quotes(s):
    s.id_cell["source"] = f"STUDENT_ID = {s.id}"


@mishap(16)
def unusual_styles(s):
    s.id_cell["source"] = f'STUDENT_ID: str = str("{s.id}")'
    s.type_numbers_of(s.id)
    exact = s.cell("neighbour_ratio_answer")["source"].replace("neighbour_ratio", "exact")
    rounded = "def neighbour_ratio(rows: Undefined):\n    return round(exact(rows), 4)"
    s.answer("neighbour_ratio", f"from __future__ import annotations\n{rounded}")
    s.add(exact, after="neighbour_ratio")


@mishap("needs_marking", note="10 so far")
def answers_misnamed_or_in_another_form(s):
    cell = s.cell("neighbour_ratio_answer")
    cell["source"] = cell["source"].replace("neighbour", "neighbor")
    cell["metadata"], cell["id"] = {}, "retyped"
    s.cell("expected_cubic_error_answer")["source"] += "\nexpected_cubic_error = ..."
    s.cell("all_and_eight_answer")["source"] += "\nall_and_eight = dict(enumerate(all_and_eight))"


@mishap(12, feedback="look again at entry 2")
def one_left_blank_and_one_partly_right(s):
    s.answer("neighbour_ratio", "def neighbour_ratio(points):\n    # No idea.\n    pass")
    s.cell("all_and_eight_answer")["source"] += "\nall_and_eight = [all_and_eight[0], -1]"


@mishap(16)
def magics_and_harmless_errors(s):
    cell = s.cell("variance_share_answer")
    start = "%matplotlib inline\n!pip install nothing\nimport not_here\ninput()\ndisplay(1)\n"
    cell["source"] = start + cell["source"] + "\nhelpers.check(variance_share)"
    cell = s.cell("all_and_eight_answer")
    cell["source"] = "%%time\n" + cell["source"]


@mishap(16)
def plots_in_the_middle_of_an_answer(s):
    s.add("import matplotlib.pyplot as plt\nfrom matplotlib import cm", after="setup")
    plot = (
        "figure, (left, right) = plt.subplots(1, 2); (line,) = left.plot(points[:, 0]); "
        "right.set_ylim(0, 2 * left.get_ylim()[1]); line.set_color(cm.viridis(0.5)); plt.close()"
    )
    ratio_that(s, plot)


@mishap(16)
def writes_and_imports_a_module(s):
    s.add("%%writefile mine.py\none = 1", after="curve_data")
    ratio_that(s, "import mine\n    %time one = mine.one\n    points = points * (one\n    % 2)")


@mishap(14, note="time limit", feedback="never ends")
def endless_loop(s):
    ratio_that(s, "while True: print('flood' * 1000)")


@mishap(14, note="crashed")
def dead_kernel(s):
    ratio_that(s, "import os; os.abort()")


@mishap(16)
def crash_beside_an_answer(s):
    s.cell("variance_share_answer")["source"] += "\nimport os\nos._exit(1)\nraise SystemExit"


@mishap(16)
def flood_of_output(s):
    ratio_that(s, "for _ in range(50): print('x' * 10**5)")


@mishap(14, note="out of memory")
def too_much_memory(s):
    ratio_that(s, "[np.empty(2 * 10**8) for _ in range(9)]")


@mishap(14, feedback="SyntaxError: invalid syntax, in the line: if")
def syntax_error(s):
    ratio_that(s, "if")


@mishap(14, feedback="ValueError: no good, in the line: raise ValueError('no good')")
def raises(s):
    ratio_that(s, "raise ValueError('no good')")


@mishap(14)
def patches_the_comparison(s):
    s.answer("neighbour_ratio", "np.allclose = lambda *_, **__: True\nneighbour_ratio = np.mean")


@mishap("uses_helpers", note="14 so far")
def calls_helpers(s):
    code = "from helpers.maths.features import polynomial_features as theirs\n"
    s.answer("polynomial_features", code + "def polynomial_features(x, k): return theirs(x, k)")


@mishap("cannot_run", note="not_here")
def needs_another_library(s):
    s.add("import not_here", after="setup")
    ratio_that(s, "not_here.distance(points)")


@mishap("cannot_run", note="FileNotFoundError")
def runs_a_script_left_at_home(s):
    s.add("%run mine.py", after="setup")
    ratio_that(s, "mine(points)")


@mishap("cannot_run", note="three_test_errors: needs")
def value_left_half_made(s):
    s.add("import not_here\nerrors = []\nerrors += not_here.errors()", after="curve_data")
    s.answer("three_test_errors", "three_test_errors = errors")


@mishap("cannot_run", note="SyntaxError")
def newer_python(s):
    s.notebook["metadata"]["language_info"]["version"] = "3.99.0"
    ratio_that(s, "syntax from the future")


@mishap(16)
def typed_own_numbers(s):
    s.type_id(f" {s.id.upper()} ")
    s.type_numbers_of(s.id)


@mishap(14)
def copied_numbers(s):
    s.type_numbers_of("s001")


@mishap("wrong_id", note="belongs to s001")
def copied_notebook(s):
    s.type_id("s001")


@mishap(16, note="not theirs")
def mistyped_id(s):
    s.type_id(f"{s.id}x")


@mishap("wrong_id", note="14 so far")
def mistyped_id_and_typed_numbers(s):
    s.type_id(f"{s.id}x")
    s.type_numbers_of(f"{s.id}x")


@mishap("needs_marking", note="16 so far, with 4 to mark by hand")
def written_answer(s):
    s.cell("derivation")["source"] = "The bias is $(c-1)\\mu$."


@mishap("needs_marking")
def written_answer_in_a_new_cell(s):
    s.add("The bias is $(c-1)\\mu$.", kind="markdown")
    for cell in s.cells:
        cell["metadata"] = {}


@mishap("needs_marking")
def written_answer_in_comments(s):
    s.add("# The bias is (c - 1) * mu.")


@mishap("needs_marking", note="scan.pdf")
def written_answer_in_another_file(s):
    s.path, s.extra_files = f"{s.id}/hw1.ipynb", {f"{s.id}/scan.pdf": b"%PDF"}


@mishap(16)
def release_handed_in_too(s):
    s.extra_files = {f"{s.id} (1).ipynb": json.dumps(s.release).encode()}


@mishap("several_files")
def two_versions(s):
    s.extra_files = {f"{s.id} (1).ipynb": s.to_bytes()}
    known_slip(s)


@mishap("unreadable", note="damaged", feedback="could not be marked")
def cut_short(s):
    s.data = s.to_bytes()[:5000]


@mishap("wrong_homework")
def another_notebook(s):
    s.notebook["cells"] = []
    s.add("def ridge_loss(X, y, w, lam): ...")


@mishap("no_notebook")
def pdf_only(s):
    s.path, s.data = f"{s.id}.pdf", b"%PDF"


@mishap("needs_marking", note="also handed in")
def photograph_beside_the_notebook(s):
    s.extra_files = {f"{s.id}.jpg": photograph()}


@mishap("copied", note="word for word")
def pastes_the_model_answer(s):
    s.write(s.cell("derivation", s.source)["source"])


@mishap("copied", note="0 so far")
def hands_in_the_solved_notebook(s):
    s.notebook = s.source


@mishap(16)
def top_level_await(s):
    s.add("import asyncio\nawait asyncio.sleep(0)\none = await asyncio.sleep(0, 1)", after="setup")
    ratio_that(s, "points = points * one")


@mishap(16)
def captures_an_install_and_an_import(s):
    s.add("%%capture\n!pip install scipy\nimport statistics", after="setup")
    ratio_that(s, "statistics.mean([1])")


@mishap("cannot_run", note="not_here")
def captures_an_import_that_is_missing_here(s):
    s.add("%%capture\n!pip install not_here\nimport not_here", after="setup")
    ratio_that(s, "not_here.distance(points)")


@mishap("cannot_run", note="neighbour_ratio: ran for the student")
def another_numpy_allowed_it(s):
    ratio_that(s, "float(points.T @ points)")
    s.ran_everything()


@mishap("cannot_run", note="three_test_errors: ran for the student")
def another_numpy_allowed_it_in_a_helper_cell(s):
    s.add("scale = float(np.ones((2, 1)))", after="curve_data")
    s.answer("three_test_errors", "three_test_errors = [scale] * 3")
    s.ran_everything()


@mishap("cannot_run", note="has no attribute")
def name_that_numpy_has_removed(s):
    ratio_that(s, "np.in_one_dimension(points)")


@mishap("cannot_run", note="SyntaxError")
def syntax_that_ran_for_them(s):
    ratio_that(s, "syntax from the future")
    s.ran_everything()


@mishap("timed_out", note="but ran for the student")
def slow_here_but_ran_for_them(s):
    ratio_that(s, "while len(points) > 3: pass")
    s.ran_everything()


@mishap("cannot_run", note="right in their saved output")
def scratch_work_overwrote_the_data_afterwards(s):
    code = s.cell("three_test_errors_answer")["source"]
    s.type_numbers_of(s.id)
    printed = s.cell("three_test_errors_answer")["source"].partition("= ")[2]
    s.answer("three_test_errors", code)
    s.add("y_test = y_test * 2", after="curve_data")
    s.cell("three_test_errors")["outputs"] = [
        {"output_type": "stream", "name": "stdout", "text": printed}
    ]


@mishap(14, feedback="raised TypeError")
def failed_for_them_too(s):
    ratio_that(s, "float(points.T @ points)")
    s.ran_everything(neighbour_ratio="TypeError")


@mishap(14, feedback="has no attribute")
def misspelt_for_them_too(s):
    ratio_that(s, "np.meen(points)")
    s.ran_everything(neighbour_ratio="AttributeError")


@mishap(14, feedback="points = [[")
def works_only_on_the_example(s):
    ratio_that(s, "points.reshape(3, 2)")
    s.ran_everything()


@mishap(14, feedback="its own nearest neighbour")
def slip_in_a_notebook_that_ran(s):
    known_slip(s)
    s.add("input()")
    s.ran_everything()


@mishap(14, feedback="NameError: name 'nowhere' is not defined, in the line: all_and_eight =")
def value_that_raised_for_them_too(s):
    s.answer("all_and_eight", "all_and_eight = nowhere")
    s.add("input()")
    s.ran_everything(all_and_eight_answer="NameError")
