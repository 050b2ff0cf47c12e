"""What release 0480f61 wrote. These files are never made again: they stand for users' own.

course.zip    a course folder, and the downloads that it was given. hw1 has Canvas and plain
              students, a mended file, two resubmissions, an attachment and marks by hand; quiz
              is the example in docs/homework.md
start.zip     a `reglab start` folder with two lessons left in it, one untouched and one saved
lessons.json  each lesson's code cells
"""

import zipfile
from pathlib import Path

import pytest


@pytest.fixture
def unpacked(tmp_path):
    def unpack(name):
        with zipfile.ZipFile(Path(__file__).with_name(name)) as archive:
            archive.extractall(tmp_path)
        return tmp_path

    return unpack
