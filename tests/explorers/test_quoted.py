"""The text under each explorer: the settings that it names are declared, and give its numbers."""

import itertools
import re
from importlib import import_module

import nbformat
import pytest

from helpers import check
from reglab import project
from reglab.site.needs import needed_stops

NUMBER = r"−?\d[\d,]*(?:\.\d+)?(?:e-?\d+)?(?<!,)"
# Numbers that are not in the line of text. The lesson's own test file works each one out.
WORKED_OUT = {
    "nudge": {"1.40"},
    "landscape": {"0.675"},
    "one_line": {"12.5"},
    "spectra": {"930"},
    "units": {"10,000"},
    "one_split": {"0.000001"},
    "cross_validation": {"0.0000068", "0.000083"},
}
# The exercises that are done with an explorer's slider.
FOUND_WITH = {
    "many_fits": ("degree", "best_degree"),
    "learning_curves": ("n", "points_needed"),
    "two_penalties": ("p4", "halving_price"),
    "trade": ("lam", "best_trade"),
    "descent": ("tau", "largest_tau"),
    "steepness": ("lam", "ninety_per_cent"),
    "paths": ("lam", "exactly_three"),
}


def passages():
    for path in project.lessons():
        cells = nbformat.read(path, 4).cells
        for cell, below in itertools.pairwise(cells):
            if found := re.match(r"\w+ = explore\.(\w+)\(\)", cell.source):
                text = re.split(r"(?m)^#", below.source)[0]
                needs, name = cell.metadata.get("needs", {}), f"{path.stem[:2]}-{found[1]}"
                yield pytest.param(path.stem[3:], found[1], text, needs, id=name)


def as_float(number):
    return float(number.replace("−", "-").replace(",", ""))


def is_reading(number):
    """Readouts have three figures or more, where settings and round figures have fewer."""
    figures = re.sub(r"e.*|\D", "", number).lstrip("0")
    return len(figures) >= 3 and not re.fullmatch(r"\d00+", number)


@pytest.mark.parametrize(("module", "name", "text", "needs"), list(passages()))
def test_the_text_can_be_followed(module, name, text, needs):
    explorer = getattr(import_module(f"helpers.explorers.{module}"), name)()
    numbers, choices = {*map(as_float, re.findall(NUMBER, text))}, {}
    needed = needed_stops(explorer.widget.stage, explorer.key, needs)
    question = (explorer.widget.stage["prediction"] or {}).get("question", "")
    for (key, stops), indices in zip(explorer.stops.items(), needed):
        called, on_page = re.escape(explorer.sliders[key].description), {stops[i] for i in indices}
        named = re.findall(rf"(?<!\w){called} (?:= |to |at |from )?({NUMBER})", text + question)
        assert {*map(as_float, named)} <= on_page, f"{called} needs all of {named}"
        choices[key] = {explorer.values[key], *(stop for stop in on_page if stop in numbers)}
        if FOUND_WITH.get(name, [""])[0] == key:
            assert any(check(value, FOUND_WITH[name][1]) for value in on_page)
    if "New sample" in text:
        choices["seed"] = needed[-1]
        assert len(needed[-1]) > (5 if "five times" in text else 1)

    shown = set()
    for values in itertools.product(*choices.values()):
        shown |= {*re.findall(NUMBER, explorer.drawing(**dict(zip(choices, values))).text)}
    answers = " ".join(re.findall(r"(?s)<details>.*?</details>", text))
    quoted = {*filter(is_reading, re.findall(NUMBER, re.sub(r"\$.*?\$", "", answers)))}
    settings = {value for values in choices.values() for value in values}
    unexplained = {number for number in quoted - shown if as_float(number) not in settings}
    assert unexplained <= WORKED_OUT.get(name, set())
