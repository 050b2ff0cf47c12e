"""Lesson 13's own cells, on the houses and on the tables that students really bring."""

import csv
import re
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from matplotlib.font_manager import fontManager
from sklearn.metrics import confusion_matrix, log_loss
from sklearn.preprocessing import StandardScaler

import helpers
from helpers.explorers import your_own_data as explore
from helpers.explorers.panels import panels
from helpers.explorers.shared.names import label_rows
from helpers.live.bitmap import render
from tests.explorers.own_data import lesson_steps
from tests.explorers.reading import quoted, sklearn_weights, value
from tests.oracles.logistic import sklearn_logistic
from tests.tables.saved import BROUGHT

pytestmark = pytest.mark.filterwarnings("error::UserWarning")  # a missing glyph is one


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs the lesson on the houses, on a file, or on features and a target y."""
    monkeypatch.chdir(tmp_path)

    def run(features=None, y=None, target="y", path="", **options):
        if features is not None:
            path = tmp_path / "table.csv"
            with path.open("w", encoding="utf-8", newline="") as file:
                header = [*(f"f{j}" for j in range(features.shape[1])), "y"]
                csv.writer(file).writerows([header, *np.column_stack([features, y]).tolist()])
        with np.printoptions():
            *_, names = lesson_steps(path, target, **options)
        return SimpleNamespace(**names, printed=" ".join(capsys.readouterr().out.split()))

    return run


def random_table(n, d, seed=0):
    rng = np.random.default_rng(seed)
    features = rng.normal(size=(n, d))
    return features, features[:, 0] + rng.normal(size=n)


def bars(dial, **values):
    labels = [text.get_text() for text in dial.scene.figure.axes[0].get_yticklabels()]
    return dict(zip(labels, dial.drawing(**values)["weights"].get_path().vertices[1::5, 0]))


def scaled(lesson):
    scaler = StandardScaler().fit(lesson.table.X[lesson.train, 1:])
    return (scaler.transform(lesson.table.X[rows, 1:]) for rows in (lesson.train, lesson.test))


def test_the_houses(run):
    lesson = run(target="Sale_Price", until="**To read.**")
    dial, lam, (features, held_out) = lesson.dial, lesson.lams[lesson.best], scaled(lesson)
    assert sorted([*lesson.train, *lesson.test]) == list(range(341))
    assert quoted(13, f"{lesson.n} training rows for {lesson.d} features")
    w = sklearn_weights(features, lesson.y, lam)
    by_name = dict(zip(lesson.table.feature_names, w[1:]))
    assert bars(dial)["Gr_Liv_Area"] == pytest.approx(by_name["Gr_Liv_Area"])
    assert lesson.scores["chosen λ"] == pytest.approx(w[0] + held_out @ w[1:])
    training = np.mean((w[0] + features @ w[1:] - lesson.y) ** 2)
    assert value(dial, "training error") == pytest.approx(training, rel=5e-3)
    feet = pd.read_csv(helpers.HOUSES_CSV)["Gr_Liv_Area"].to_numpy()[lesson.train]
    per_foot = by_name["Gr_Liv_Area"] / feet.std()
    assert f"{per_foot:.3g} Gr_Liv_Area" in lesson.printed
    assert lesson.validation[0] > max(6 * lesson.validation.min(), lesson.validation[-1])
    at_zero, chosen = bars(dial, lam=0), bars(dial)
    assert at_zero["Gr_Liv_Area"] < 0 and max(chosen, key=chosen.get) == "Gr_Liv_Area"
    misses = [np.sqrt(np.mean((z - lesson.y_test) ** 2)) for z in lesson.scores.values()]
    assert quoted(
        13, f"from about {round(misses[2], -3):,.0f} dollars to about {round(misses[0], -3):,.0f}"
    )
    assert lesson.printed.count(": better") == 2 and "Before you believe" not in lesson.printed
    assert "could be luck" in lesson.printed
    assert quoted(
        13, f"{len(lesson.fitted)} training rows for only {lesson.B.shape[1] - 1} features"
    )
    assert np.mean((lesson.scores["chosen λ"] - lesson.y_test) ** 2) == pytest.approx(
        lesson.validation.min() / 2, rel=0.1
    )
    assert lesson.alone < 0 < lesson.together


def test_the_penalty_helps_the_houses_however_they_are_split():
    table = helpers.load_table(helpers.HOUSES_CSV, "Sale_Price")
    lams, folds = explore.lams_and_folds(table)
    misses = []
    for train, test in map(table.split, range(1, 21)):
        X = helpers.standardize(table.X, like=table.X[train])
        best = helpers.k_fold(X[train], table.y[train], lams, folds).mean(axis=0).argmin()
        ws = helpers.ridge_path(X[train], table.y[train], [lams[best], 0])
        misses.append(np.sqrt(np.mean((ws @ X[test].T - table.y[test]) ** 2, axis=1)))
    chosen, plain = np.transpose(misses)
    assert (chosen < plain).all()
    low, high = (f"{round(miss, -3):,.0f}" for miss in (chosen.min(), chosen.max()))
    assert quoted(13, f"from about {low} to {high}"), (low, high)


def test_two_classes_agree_with_scikit_learn(run):
    lesson = run(path=helpers.PENGUINS_CSV, target="sex")
    features, held_out = scaled(lesson)
    model = sklearn_logistic(lesson.n, lesson.d, lesson.lams[lesson.best]).fit(features, lesson.y)
    expected = dict(zip(lesson.table.feature_names, model.coef_[0]))
    assert bars(lesson.dial) == pytest.approx(expected, abs=1e-6)
    assert (
        f"test error {log_loss(lesson.y_test, model.predict_proba(held_out)):#.3g}"
        in lesson.printed
    )
    picture = explore.predictions(lesson.table, lesson.test, lesson.scores["chosen λ"])
    counts = [int(text.get_text()) for text in picture.figure.axes[0].texts]
    assert counts == confusion_matrix(lesson.y_test, model.predict(held_out)).ravel().tolist()
    assert helpers.sigmoid(lesson.fits["baseline"][0]) == pytest.approx(lesson.y.mean())
    probability = model.predict_proba(lesson.x_new[:, 1:])[0, 1]
    assert f"probability of male: {probability:.2f}" in lesson.printed


@pytest.mark.parametrize(
    ("name", "target", "said", "not_said"),
    [
        (
            "code_9999",
            "price",
            "'area' is 9999 in 30 rows.*chosen λ.*missing=..area",
            ": better ag",
        ),
        ("sorted_id", "diagnosis", "but see below.*believe it: 'patient'.*ignore=", ": better Bef"),
        ("near_copy", "price", "but see below.*believe it: 'price_in_thousands'", ": better ag"),
        ("one_outlier", "price", "baseline wins 22 rows and loses 2: better against", "luck"),
        ("exact_sum", "visitors", "no penalty wins 0 .* the same fit.*worked out from", "luck"),
        ("rare_label", "passed", "'club' is .* all of one class", "boundary"),
    ],
)
def test_tables_that_could_mislead(run, name, target, said, not_said):
    printed = run(path=BROUGHT / f"{name}.csv", target=target).printed
    assert re.search(said, printed) and not_said not in printed


def test_separable_classes_have_no_unpenalized_fit(run):
    features, _ = random_table(100, 2)
    lesson = run(features, features.sum(axis=1) > 0)
    assert "a boundary separates" in lesson.printed
    assert list(lesson.fits) == ["chosen λ", "baseline"]


def test_the_test_rows_change_no_choice(run):
    features, y = random_table(40, 3)
    first = run(features, y)
    features[first.test], y[first.test] = 50 * features[first.test], -y[first.test]
    second = run(features, y)
    assert (first.ws == second.ws).all() and (first.validation == second.validation).all()
    assert (second.scores["chosen λ"] != first.scores["chosen λ"]).all()


def test_hundreds_of_columns_and_a_target_in_millions(run):
    features, y = random_table(60, 300)
    lesson = run(features, 1e7 * y)
    assert len(bars(lesson.dial)) == 15 and "f0" in bars(lesson.dial)
    assert lesson.validation[-1] == pytest.approx(lesson.validation[-6], rel=0.01)


def test_ten_rows_and_nothing_to_learn(run):
    lesson = run(np.array([[0.5, 1.5] * 5]).T, np.array([1, 1, 2, 2, 3, 3, 4, 4, 5, 5]))
    assert ": better" not in lesson.printed and ": worse" not in lesson.printed


def test_a_rare_class_is_on_both_sides(run):
    features, y = random_table(200, 2)
    lesson = run(features, y >= np.sort(y)[-5])
    assert (lesson.y.sum(), lesson.y_test.sum()) == (4, 1)


@pytest.mark.parametrize("y, message", [(np.arange(9), "10 or more"), (np.arange(30) < 4, "5 or")])
def test_too_few_rows_are_refused(run, y, message):
    with pytest.raises(ValueError, match=message):
        run(random_table(len(y), 2)[0], y)


def test_repeated_rows_flatter_for_most_seeds():
    def flatters(seed):
        rng, lams = np.random.default_rng(seed), np.logspace(-2, 5, 8)
        X, y = helpers.add_intercept(rng.normal(size=(60, 80))), rng.normal(size=60)
        once, thrice = (
            helpers.k_fold(X.repeat(k, axis=0), y.repeat(k), lams).mean(axis=0).min()
            for k in (1, 3)
        )
        return thrice < 0.4 * y.var() and once > 0.7 * y.var()

    assert sum(map(flatters, range(10))) >= 8


def labelled(*names):
    figure, (axes,) = panels("")
    key = label_rows(axes, dict(enumerate(names, 1)))
    render(figure)
    assert all(text.get_window_extent().width < 1.8 * figure.dpi for text in axes.get_yticklabels())
    return [text.get_text() for text in axes.get_yticklabels()], key


def test_names_stay_text():
    names = [r"$\oops$ to $5", "<b>a_b^c</b>"]
    assert labelled(*names) == (names, [])


def test_long_names_are_shortened_and_written_out():
    names = [f"How satisfied were you with {what} during your stay?" for what in ("meals", "beds")]
    labels, key = labelled(*names, "W" * 25)
    assert labels[0].startswith("[1] How") and labels[1].startswith("[2] How")
    assert key == [f"[1] {names[0]}", f"[2] {names[1]}", f"[3] {'W' * 25}"]


def test_korean_names_use_an_installed_font():
    if not any("CJK" in font.name or "Nanum" in font.name for font in fontManager.ttflist):
        pytest.skip("no Korean font is installed")
    assert labelled("면적(m²)", "area") == (["면적(m²)", "area"], [])


def test_korean_names_with_no_font_go_to_the_page(monkeypatch):
    bundled = [font for font in fontManager.ttflist if "mpl-data" in font.fname]
    monkeypatch.setattr(fontManager, "ttflist", bundled)
    assert labelled("면적", "area") == (["[1]", "area"], ["[1] 면적"])


def test_a_total_with_no_label_is_named(run):
    features, y = (np.abs(part) for part in random_table(100, 2))
    lesson = run(np.vstack([features, features.sum(axis=0)]), np.append(y, y.sum()))
    assert "add to load_table: skip_rows=[102]" in lesson.printed.partition("believe it")[2]


def test_one_remedy_deals_with_every_suspect_and_harms_no_other_column(run):
    features, y = random_table(120, 2)
    rating = np.where(np.arange(120) % 9, np.arange(120) % 5, 99)
    leak = np.where(np.arange(120) % 3, y, np.nan)
    features[::7, 1], y = 9999, np.round(99 + 3 * y)
    first = run(np.column_stack([features, rating, leak]), y)
    remedy = re.search(r"add to load_table: (.*?}) ", first.printed)[1]
    assert remedy == "ignore=['f3'], missing={'f1': 9999, 'f2': 99}"
    second = run(np.column_stack([features, rating, leak]), y, options=remedy)
    assert len(second.table.y) == 120 and "No column is suspect" in second.printed


def test_an_unrelated_random_walk_is_never_plainly_better(run):
    for seed in range(8):
        walks = np.random.default_rng(seed).normal(size=(120, 2)).cumsum(axis=0)
        lesson = run(walks[:, :1], walks[:, 1])
        assert "as in a time series" in lesson.printed.partition("believe it")[2]
    assert lesson.table.split(shuffle=False)[1].tolist() == list(range(96, 120))
