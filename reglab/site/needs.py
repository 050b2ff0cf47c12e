"""The settings that a lesson's text asks for, as the metadata of an explorer's cell declares them.

{"λ": [0.02, 100], "degree": "all", "tip": [[0.5, 1]], "samples": 3}
"""

from typing import Any

from reglab.errors import UserError

Needs = dict[str, Any]


def needed_stops(stage: dict[str, Any], start: list[int], needs: Needs) -> list[list[int]]:
    """For each position of a key, the stops that the page must have. The start is always one."""
    needed = [[stop] for stop in start]
    controls = {control["name"]: control["at"] for control in stage["controls"]}
    names = [*controls, *["samples"] * (len(start) > len(stage["stops"]))]
    if not isinstance(needs, dict):
        raise UserError(f'its needs must look like {{"{names[0]}": [1, 2]}}, not {needs!r}.')
    for name, wanted in needs.items():
        if name not in names:
            raise UserError(f"it needs {name!r}, but has only {', '.join(map(repr, names))}.")
        if name in controls:
            ways = {at: [*map(float, stage["stops"][at]["labels"])] for at in controls[name]}
            moving = {at: values for at, values in ways.items() if len(values) > 1}
            for at, stop in _stops(name, moving, wanted):
                needed[at].append(stop)
        elif isinstance(wanted, int) and 0 < wanted <= 1000:
            needed[-1] += range(start[-1], start[-1] + wanted)
        else:
            raise UserError(f"its samples must be a count from 1 to 1000, not {wanted!r}.")
    return [list(dict.fromkeys(stops)) for stops in needed]


def _stops(name: str, ways: dict[int, list[float]], wanted: Any) -> list[tuple[int, int]]:
    if wanted == "all":
        return [(at, stop) for at, values in ways.items() for stop in range(len(values))]
    found = []
    for setting in wanted if isinstance(wanted, list) else [wanted]:
        parts = setting if isinstance(setting, list) else [setting]
        if len(parts) != len(ways) or any(p not in way for p, way in zip(parts, ways.values())):
            raise UserError(f"it needs {name} at {setting!r}, which is not one of its stops.")
        found += [(at, values.index(part)) for part, (at, values) in zip(parts, ways.items())]
    return found
