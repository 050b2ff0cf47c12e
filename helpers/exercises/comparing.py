"""Reading, comparing and describing the numbers in an answer."""

import numpy as np

from helpers.maths.inputs import Array

# An expected answer this small is taken for a zero that the arithmetic missed.
ROUNDING_NOISE = 1e-12


def to_numbers(value: object) -> Array | None:
    """The value as floats, or None if it is not a real number or a rectangular array of them."""
    try:
        array = np.asarray(value)
        if array.dtype == object:
            return np.array([item + 0.0 for item in array.flat], dtype=float).reshape(array.shape)
        return np.real_if_close(array).astype(float, casting="same_kind")
    except (TypeError, ValueError, OverflowError):
        return None


def agree(got: Array | None, expected: Array | None, relative: float, absolute: float) -> bool:
    if got is None or expected is None or got.shape != expected.shape:
        return False
    return np.allclose(got, expected, rtol=relative, atol=absolute, equal_nan=True)


def largest(*arrays: Array) -> float:
    return max(float(np.abs(array[np.isfinite(array)]).max(initial=0)) for array in arrays)


def slack_near_zero(share: float, *expected: Array) -> float:
    """The absolute tolerance. It shrinks with a small answer, which 0 would otherwise pass for."""
    size = largest(*expected)
    return share if size < ROUNDING_NOISE else share * min(size, 1)


def in_words(shape: tuple[int, ...]) -> str:
    if len(shape) == 1:
        return f"a flat array of {shape[0]} number{'' if shape[0] == 1 else 's'}"
    return f"an array of shape {shape}" if shape else "a single number"


def type_in_words(value: object) -> str:
    """For what `to_numbers` refuses. A list as such is welcome, so say that this one is mixed."""
    name = type(value).__name__
    return f"mixed {name}" if isinstance(value, list | tuple) else name


def fault_of_form(got: Array, shape: tuple[int, ...]) -> str | None:
    """Completes "Your answer is ..." for numbers that cannot be right whatever their values."""
    if got.shape != shape:
        return f"{in_words(got.shape)}, but should be {in_words(shape)}."
    if not np.isfinite(got).all():
        return "NaN or infinite. Look for a division by zero, an overflow or the log of zero."
    return None


def show(value: object) -> str:
    if isinstance(value, np.ndarray | np.generic | float):
        text = np.array2string(
            np.asarray(value),
            separator=", ",
            formatter={"float_kind": "{:z.6g}".format},
            threshold=60,
        )
        return " ".join(text.split())
    return getattr(value, "__name__", None) or repr(value)
