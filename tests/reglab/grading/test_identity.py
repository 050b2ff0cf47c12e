"""Identity is never guessed into a merge or a split."""

import shutil
import struct
import zipfile
import zlib

import pytest

pytest.importorskip("nbgrader", reason="needs the instructor extra")

from nbgrader.api import Gradebook

from reglab.cli import main
from reglab.errors import UserError
from reglab.grading.intake.naming import Item, Naming
from reglab.grading.intake.student import File, Kind
from reglab.grading.intake.uploads import uploads_in
from reglab.grading.seeds import Seed
from tests.reglab.grading.classroom import (
    Student,
    grade,
    mark_by_hand,
    photograph,
    results,
    saved,
    settle,
    uploaded,
    zipped,
)
from tests.reglab.grading.exports import CANVAS, WORKSHEET
from tests.reglab.grading.mishaps import known_slip


def senders(paths, known=(), download="submissions"):
    """A path may end with the id typed in it, after an equals sign."""
    items = []
    for path, _, typed in (path.partition("=") for path in paths):
        kind = Kind.WORK if ".ipynb" in path else Kind.ATTACHMENT
        items.append(
            Item(tuple(path.split("/")), [File(path, "abcdef", kind, typed=Seed(typed, ""))])
        )
    return Naming("hw1", lambda student: student.name in known).senders(items, download)


@pytest.mark.parametrize(
    ("path", "student", "system", "late"),
    [
        ("onestudent_101_9001_hw1.ipynb", "onestudent_101", "canvas", False),
        ("submissions/둘학생_LATE_102_9002_hw1 (1)-2.ipynb", "둘학생_102", "canvas", True),
        ("two_part_103_9003_hw_1_2_final.ipynb", "two_part_103", "canvas", False),
        ("two-part--student_late_103_9003_hw1.ipynb", "two-part--student_103", "canvas", True),
        ("शर्माअमित_103_9003_hw1.ipynb", "शर्माअमित_103", "canvas", False),
        ("team_2_101_9001_hw1.ipynb", "team_2_101", "canvas", False),
        ("one_101_9001_20271234_hw1.ipynb=20271234", "one_101", "canvas", False),
        ("onestudent_101_text.html", "onestudent_101", "canvas", False),
        ("LATE_anon_aB3x9_9004_hw1.ipynb", "anon_aB3x9", "canvas", True),
        ("Student Öne_7_assignsubmission_file_/hw1.ipynb", "Student Öne_7", "moodle", False),
        ("Student Two_8_assignsubmission_file/a_1_2_b.ipynb", "Student Two_8", "moodle", False),
        ("Participant_9_assignsubmission_file_hw1.ipynb", "Participant_9", "moodle", False),
        ("s001.ipynb", "s001", None, False),
        ("class/week 2/s001_hw1 (2).ipynb.txt", "s001", None, False),
        ("s001/hw1/hw1.ipynb", "s001", None, False),
        ("first.last.ipynb", "first.last", None, False),
        ("CS_101_20271234_hw1.ipynb", "CS_101_20271234", None, False),
        ("cs_101_20271234_hw1.ipynb=20271234", "cs_101_20271234", None, False),
        ("Copy of hw1.ipynb=s007", "s007", None, False),
        ("hw1_final_v2.ipynb=s007", "s007", None, False),
        ("Homework 1.ipynb=s007", "s007", None, False),
        ("homework/Untitled1.ipynb=s007", "s007", None, False),
        ("v1234.ipynb=s007", "v1234", None, False),
    ],
)
def test_whose_file_it_is(path, student, system, late):
    ((sender, posting),) = senders([path])
    assert sender.name == student
    assert (sender.account and sender.account.system) == system
    assert bool(posting and posting.late) == late


@pytest.mark.parametrize(
    ("paths", "students"),
    [
        (["s10/hw1.ipynb", "s10/scan.pdf"], ["s10", "s10"]),
        (["s10/my answers.ipynb=s10", "s10/scan.pdf"], ["s10", "s10"]),
        (["hw1.ipynb=s10", "scan.pdf"], ["s10", "s10"]),
        (["in/hw1.ipynb=s10", "in/hw1 (1).ipynb=s11"], ["s10", "s11"]),
        (["s02.ipynb", "s02.jpg", "S02_page 2.HEIC", "s03.pdf"], ["s02", "s02", "s02", "s03"]),
        (["s01.ipynb", "group B/s02.ipynb=s02", "s03/s01.ipynb=s01"], ["s01", "s02", "s03"]),
        (["s02.ipynb", "scan.pdf", "export.csv"], ["s02", "unknown_abcdef", None]),
        (["s01.ipynb", "s02.ipynb", "ml_101_2027_hw1.ipynb"], ["s01", "s02", "ml_101_2027"]),
        (["a_101_9001_hw1.ipynb", "b_102_9002_hw1.ipynb", "s03.ipynb"], ["a_101", "b_102", "s03"]),
    ],
)
def test_a_download_is_read_as_a_whole(paths, students):
    assert [sender and sender[0].name for sender in senders(paths)] == students


def test_a_zip_named_after_a_student_is_their_own():
    paths = ["course/lab/hw1.ipynb", "course/helpers/ridge.py"]
    assert [sender.name for sender, _ in senders(paths, ["bbell"], "bbell")] == ["bbell"] * 2


def test_a_name_that_anybody_might_choose_neither_splits_nor_merges(course, tmp_path):
    grade(course, Student(course, "s001").hand_in(tmp_path / "in"))
    rows = grade(course, saved(tmp_path / "hw1_korrigiert.ipynb", Student(course, "s001")))
    assert set(results(rows).values()) == {"same_id"}
    settle(course, "korrigiert", "--belongs-to", "s001")
    grade(course, saved(tmp_path / "Aufgabe.ipynb", Student(course, "s002")))
    rows = grade(course, saved(tmp_path / "Aufgabe.ipynb", Student(course, "")))
    assert results(rows) == {"Aufgabe": "several_ids", "s001": "16"}


def test_a_mistaken_decision_can_be_undone_with_its_marks(course, tmp_path):
    for name in ("s001", "s002"):
        Student(course, name).write(f"The derivation of {name}.").hand_in(tmp_path / "in")
    grade(course, tmp_path / "in")
    mark_by_hand(course, "s001", "derivation", 4)
    mark_by_hand(course, "s002", "derivation", 2)
    assert list(settle(course, "s002", "--belongs-to", "s001")) == ["s001"]
    rows = settle(course, "s001", "--belongs-to", "s002", "--file", 2)
    assert results(rows) == {"s001": "20", "s002": "18"}


def test_another_assignments_worksheet_accuses_nobody(course, tmp_path, capsys):
    download = {"Student Öne_27_assignsubmission_file_/hw1.ipynb": Student(course, "s001")}
    sheet = saved(tmp_path / "sheet.csv", WORKSHEET)
    rows = grade(course, saved(tmp_path / "in.zip", download), "--gradebook", sheet)
    assert (list(results(rows).values()), len(uploaded(course))) == (["16"], 1)
    assert "for another assignment" in capsys.readouterr().out


@pytest.mark.parametrize("name", ["CS_101_{}_hw1", "cs_101_{}_hw1", "Copy_of_hw1"])
def test_two_students_in_two_runs_stay_two(course, tmp_path, name):
    first, second = Student(course, "20271234"), Student(course, "20275678")
    known_slip(second)
    for student in (first, second):
        rows = grade(course, saved(tmp_path / f"{name.format(student.id)}.ipynb", student))
    assert [(key[-8:], row["score"], row["note"]) for key, row in rows.items()] == [
        ("20271234", "16", ""),
        ("20275678", "14", ""),
    ]


def test_different_ids_under_one_name_wait_for_the_instructor(course, tmp_path, capsys):
    first, second = Student(course, "s001"), Student(course, "s002")
    known_slip(second)
    downloads = [saved(tmp_path / f"{s.id}/Aufgabe.ipynb", s) for s in (first, second)]
    grade(course, downloads[0])
    assert results(grade(course, downloads[1])) == {"Aufgabe": "several_ids"}
    assert "Say whose each is: reglab settle hw1 Aufgabe" in capsys.readouterr().out
    settle(course, "Aufgabe", "--belongs-to", "s002", "--file", 2)
    settled = results(settle(course, "Aufgabe", "--belongs-to", "s001"))
    assert settled == {"s001": "16", "s002": "14"}
    assert [results(grade(course, source)) for source in downloads] == [settled, settled]


def test_files_with_neither_name_nor_id_are_never_one_students(course, tmp_path):
    first, second = Student(course, ""), Student(course, "")
    known_slip(second)
    grade(course, saved(tmp_path / "hw1.ipynb", first))
    unknown = results(grade(course, saved(tmp_path / "hw1.ipynb", second)))
    assert list(unknown.values()) == ["unknown_student"] * 2
    for name, student in zip(unknown, ["s001", "s002"]):
        rows = settle(course, name, "--belongs-to", student)
    assert sorted(results(rows).values()) == ["14", "16"]


@pytest.mark.parametrize("gradebook_comes", ["first", "with the email", "last"])
def test_an_emailed_file_joins_the_canvas_student(course, tmp_path, gradebook_comes):
    def gradebook(when):
        export = saved(tmp_path / "export.csv", CANVAS)
        return ["--gradebook", export] if when == gradebook_comes else []

    slipped = Student(course, "0002")
    known_slip(slipped)
    download = saved(tmp_path / "in.zip", {"two_102_9002_hw1.ipynb": slipped})
    email = saved(tmp_path / "0002.ipynb", Student(course, "0002"))
    grade(course, download, *gradebook("first"))
    rows = grade(course, email, *gradebook("with the email"))
    if gradebook_comes == "last":
        assert results(rows) == {"0002": "same_id", "two_102": "same_id"}
    assert results(grade(course, download, *gradebook("last"))) == {"two_102": "16"}
    assert uploaded(course)[1:] == [["둘, 학생", "102", "0002", "s002", "A", "8.00"]]


def test_a_mark_by_hand_follows_the_work_when_two_entries_become_one(course, tmp_path):
    student = Student(course, "s001").write("My derivation.")
    grade(course, student.hand_in(tmp_path / "email"))
    mark_by_hand(course, "s001", "derivation", 3)
    grade(course, saved(tmp_path / "in.zip", {"one_101_9001_hw1.ipynb": student}))
    assert results(settle(course, "one_101", "--belongs-to", "s001")) == {"one_101": "19"}


def test_two_who_share_an_id_stay_held_until_the_instructor_separates_them(course, tmp_path):
    copied = Student(course, "s001")
    grade(course, saved(tmp_path / "in.zip", {"two_102_9002_hw1.ipynb": copied}))
    grade(course, copied.hand_in(tmp_path / "email"))
    assert set(results(settle(course, "s001", "--use", 1)).values()) == {"same_id"}
    assert results(settle(course, "s001", "--separate")) == {"s001": "16", "two_102": "wrong_id"}


def test_a_name_that_is_not_in_the_gradebook_takes_nobodys_place(course, tmp_path):
    export = saved(tmp_path / "export.csv", CANVAS)
    download = {"s001.ipynb": Student(course, "s001"), "fertig.ipynb": Student(course, "s002")}
    rows = grade(course, saved(tmp_path / "in.zip", download), "--gradebook", export)
    assert results(rows) == {"fertig": "same_id", "s001": "16"}
    assert main(["settle", "hw1", "fertig", "--belongs-to", "s02", "--course", str(course)]) == 1
    settle(course, "fertig", "--belongs-to", "s002")
    assert [row[1] for row in uploaded(course)[1:]] == ["101", "102"]


def test_a_blank_written_part_waits_while_a_scan_has_no_owner(course, tmp_path):
    download = {f"{name}.ipynb": Student(course, name) for name in ("s001", "s002")}
    source = saved(tmp_path / "in.zip", download | {"IMG_1234.jpg": photograph()})
    *students, stray = results(grade(course, source)).items()
    assert [status for _, status in students] == ["needs_marking"] * 2
    settled = results(settle(course, stray[0], "--belongs-to", "s002"))
    assert settled == {"s001": "16", "s002": "needs_marking"}
    assert results(grade(course, source)) == settled


def traces(course, student):
    with Gradebook(f"sqlite:///{course}/gradebook.db") as gradebook:
        in_database = [s.id for s in gradebook.students if s.id == student]
    files = [*course.glob(f"autograded/{student}"), *course.glob(f"feedback/*/{student}.*")]
    tables = [path for path in course.glob("grades/*.csv") if student.encode() in path.read_bytes()]
    return in_database + files + tables


@pytest.fixture
def marked(course, tmp_path):
    Student(course, "s002").hand_in(tmp_path / "in")
    handed_in = Student(course, "s001").write("My derivation.").hand_in(tmp_path / "in")
    grade(course, handed_in, "--gradebook", saved(tmp_path / "export.csv", CANVAS))
    mark_by_hand(course, "s001", "derivation", 4, "Lucid.")
    assert results(grade(course))["s001"] == "20"
    assert len(traces(course, "s001")) == 6
    return handed_in


def test_dropping_a_student_takes_them_out_of_everything_until_restored(course, marked):
    assert list(settle(course, "s001", "--drop")) == ["s002"]
    assert list(grade(course, marked)) == ["s002"]
    assert traces(course, "s001") == []
    assert results(settle(course, "s001", "--restore"))["s001"] == "20"


@pytest.mark.parametrize("run_between", [True, False])
def test_deleting_a_students_folder_drops_them_too(course, marked, tmp_path, run_between):
    shutil.rmtree(course / "received/hw1/s001")
    if run_between:
        grade(course)
        assert traces(course, "s001") == []
    assert (
        results(grade(course, Student(course, "s001").hand_in(tmp_path / "again")))["s001"] == "16"
    )
    assert b"Lucid." in next(course.glob("replaced/by-hand-*")).read_bytes()


def zip_with_a_korean_name(path, unicode_path):
    """As Korean Windows writes it: cp949, with no flag. Some programs add the name in UTF-8."""
    name = "김민수.ipynb"
    old, stand_in = name.encode("cp949"), "xxxxxx.ipynb"
    member = zipfile.ZipInfo(stand_in)
    if unicode_path:
        field = struct.pack("<BL", 1, zlib.crc32(old)) + name.encode()
        member.extra = struct.pack("<HH", 0x7075, len(field)) + field
    return saved(path, zipped({member: b"{}"}).replace(stand_in.encode(), old))


def test_a_zips_unicode_path_is_read(tmp_path):
    with uploads_in(zip_with_a_korean_name(tmp_path / "in.zip", True)) as (upload,):
        assert (upload.name, upload.read()) == ("김민수.ipynb", b"{}")


def test_names_that_would_be_garbled_are_refused(tmp_path):
    source = zip_with_a_korean_name(tmp_path / "in.zip", False)
    with pytest.raises(UserError, match="cp949"), uploads_in(source):
        pass


def test_a_garbled_name_in_a_students_own_zip_costs_nothing(course, tmp_path):
    own = zipped({"xxxx.ipynb": Student(course, "s001")}).replace(b"xxxx", "숙제".encode("cp949"))
    assert results(grade(course, saved(tmp_path / "in.zip", {"s001.zip": own}))) == {"s001": "16"}
