"""Who is in the gradebook that Canvas or Moodle exported, and which row is whose."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from reglab.grading.intake.student import Student, System
from reglab.grading.text import comparable, fold


@dataclass(frozen=True)
class Row:
    """`cells` say who it is when the row is uploaded. `mark` is what the export had for them."""

    name: str
    account_id: str
    ids: tuple[str, ...]
    cells: tuple[str, ...]
    mark: str


@dataclass
class Roster:
    """Moodle's export of all grades has no `system`, since its rows carry no account's id."""

    system: System | None
    headings: list[str]
    column: str
    out_of: float
    rows: list[Row]

    @classmethod
    def restored(cls, fields: dict[str, Any]) -> "Roster":
        roster = cls(**fields)
        roster.system = fields["system"] and System(fields["system"])
        roster.rows = [
            Row(row["name"], row["account_id"], tuple(row["ids"]), tuple(row["cells"]), row["mark"])
            for row in fields["rows"]
        ]
        return roster

    @cached_property
    def _index(self) -> dict[tuple[str, str], list[Row]]:
        index: dict[tuple[str, str], list[Row]] = {}
        for row in self.rows:
            labels = {("account", row.account_id), ("name", words(row.name))}
            labels |= {("id", fold(student_id)) for student_id in row.ids}
            labels |= {("like", comparable(student_id)) for student_id in row.ids}
            for kind, label in labels:
                if label:
                    index.setdefault((kind, label), []).append(row)
        return index

    def row_of(self, student: Student) -> Row | None:
        account = student.account
        if account and account.system is self.system:
            row = self._only([("account", account.id)])
            # Moodle numbers a group's folder by the group, and that may also be a student's number.
            if row and self.system is System.MOODLE:
                is_same = set(words(row.name).split()) <= set(words(account.name).split())
                return row if is_same else None
            return row
        labels = id_labels(student.ids)
        if not account:
            labels += [("account", student.name), ("name", words(student.name))]
        elif account.system is System.MOODLE and not self.system:
            labels.append(("name", words(account.name)))
        return self._only(labels)

    def row_with_id(self, student_id: str) -> Row | None:
        return self._only(id_labels([student_id]))

    def _only(self, labels: list[tuple[str, str]]) -> Row | None:
        """The row that the first known label points to, unless it points to several."""
        rows = next((self._index[label] for label in labels if label in self._index), [])
        return rows[0] if len(rows) == 1 else None


def id_labels(ids: list[str]) -> list[tuple[str, str]]:
    return [("id", fold(each)) for each in ids] + [("like", comparable(each)) for each in ids]


def words(name: str) -> str:
    """A name in any order, without the punctuation that a file's name loses."""
    return " ".join(sorted(re.sub(r"[^\w\s]", "", fold(name.replace("_", " "))).split()))
