"""A colour means one thing in the whole course, and the line style or marker says it again.

Each role is a set of matplotlib line properties. The hues are Okabe and Ito's, which readers with
any common colour blindness can tell apart.
"""

from typing import Any

Role = dict[str, Any]

INK, GREY = "#333333", "#8c8c8c"
BLUE, RED, GREEN, PURPLE = "#0072b2", "#d55e00", "#009e73", "#b3569a"
AMBER, SKY = "#e69f00", "#56b4e9"

TRUTH: Role = {"label": "truth", "color": INK, "ls": (0, (4, 3)), "lw": 1.2}
FIT: Role = {"label": "fit", "color": GREEN, "lw": 2.2, "zorder": 3}
GHOST: Role = {"label": "reference", "color": "#c4c4c4", "lw": 5, "zorder": 1}
WEIGHTS: Role = {"label": "weights", "color": GREEN, "lw": 7, "solid_capstyle": "butt"}
PENALTY: Role = {"label": "penalty", "color": PURPLE, "ls": "-.", "lw": 1.8}

DOT: Role = {"ls": "none", "marker": "o", "ms": 5.5, "mec": "white", "mew": 0.6, "zorder": 4}
TRAINING_DATA: Role = DOT | {"label": "training data", "color": BLUE}
TEST_DATA: Role = DOT | {"label": "test data", "color": RED, "marker": "s", "ms": 2.6, "mew": 0}
TEST_DATA |= {"alpha": 0.4, "zorder": 1}
TEST_POINTS: Role = TEST_DATA | {"alpha": 0.8, "ms": 3.6}

TRAINING_ERROR: Role = {"label": "training error", "color": BLUE, "lw": 1.8}
TEST_ERROR: Role = {"label": "test error", "color": RED, "ls": (0, (4, 1.5)), "lw": 1.8}
VALIDATION_ERROR: Role = {"label": "validation error", "color": AMBER, "ls": (0, (1, 1)), "lw": 2.2}
BIAS: Role = {"label": "bias²", "color": INK, "ls": (0, (5, 1.5, 1, 1.5)), "lw": 1.6}
VARIANCE: Role = {"label": "variance", "color": SKY, "lw": 2.2}
NOISE_FLOOR: Role = {
    "label": "error of the truth",
    "color": GREY,
    "ls": ":",
    "lw": 1.4,
    "zorder": 1,
}

# Under a pixel wide, which a canvas paints several times as fast.
CONTOURS: Role = {"label": "contours", "color": "#999999", "lw": 0.7, "zorder": 1}
MINIMUM: Role = DOT | {"label": "minimum", "color": GREEN, "marker": "*", "ms": 14, "zorder": 5}
RESIDUALS: Role = {"label": "residuals", "color": BLUE, "lw": 1.3}

CURSOR: Role = {"label": "cursor", "color": GREY, "lw": 1, "zorder": 1}
GUIDE: Role = {"label": "guide", "color": "#d0d0d0", "lw": 0.8, "zorder": 0}


def named(role: Role, label: str, **changes: Any) -> Role:
    return role | {"label": label} | changes
