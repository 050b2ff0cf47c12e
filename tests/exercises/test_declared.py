"""Holds for every exercise in helpers/exercises/lessons, whoever adds it."""

import pytest

from helpers.exercises import all_exercises, check

SLIPS = [
    pytest.param(name, wrong, message, id=f"{name}-{number}")
    for name, exercise in all_exercises().items()
    for number, (wrong, message) in enumerate(exercise.wrong_answers())
]


@pytest.mark.parametrize(("name", "wrong", "message"), SLIPS)
def test_each_slip_gets_its_own_message(name, wrong, message):
    result = check(wrong, name)
    assert not result.passed
    assert result.message == message


@pytest.mark.parametrize("name", all_exercises())
def test_each_exercise_knows_a_slip_and_survives_nonsense(name):
    exercise = all_exercises()[name]
    messages = [message for _, message in exercise.wrong_answers()]
    assert messages
    assert len(set(messages)) == len(messages)
    assert "not attempted yet" in check(..., name).message
    for nonsense in (None, "nonsense", float("nan"), [[1, 2], [3]], {}, lambda *_: "text"):
        assert not check(nonsense, name).passed
