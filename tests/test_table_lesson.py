"""Lesson 10 on made-up tables unlike Hitters, and what its figures draw."""

import pickle
import re
import subprocess
import sys
from pathlib import Path

import matplotlib as mpl
import numpy as np
import pandas as pd
import pytest
from course import checks_of, figures_of, folder_of
from numpy.testing import assert_allclose
from sklearn.linear_model import Ridge, RidgeCV
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from ridge_helpers.drawing.describe import drawn
from tools import audit, lesson

ODD = ["cost $ per $", "100%_<b>x</b>", r"\beta & #1"]


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # the lesson saves its results in the working folder

    def run(frame, new=None, **settings):
        """The variables that the lesson leaves behind. Its figures are tested apart, for speed."""
        checks_of(10)
        if frame is not None:
            settings |= {"PATH": "table.csv", "TARGET": "y"}
            frame.to_csv("table.csv", index=False)
        if new is not None:
            settings["NEW_PATH"] = "new.csv"
            new.to_csv("new.csv", index=False)
        names = {}
        for cell in lesson.cells(folder_of(10)):
            if cell.cell_type == "code" and not {"figure", "exercise"} & set(lesson.tags(cell)):
                exec(re.sub(r"validation\.fold_curve.*", "", cell.source), names)
                if re.match("PATH = |KEEP = ", cell.source):
                    names |= settings
        return names

    return run


def table(n=60, p=3):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(n, p)) + rng.normal(size=(n, 1))
    frame = pd.DataFrame(np.where(rng.random((n, p)) < 0.1, np.nan, X)).add_prefix("x")
    frame.insert(0, "kind", ["rare", *rng.choice(["a", "b"], n - 1)])
    return frame.assign(y=X[:, 0] + rng.normal(size=n))


def spectra(n=80, p=12):
    """Nearly equal columns, with the target in a small difference between two of them."""
    rng = np.random.default_rng(0)
    small = rng.normal(size=(n, p))
    frame = pd.DataFrame(rng.normal(size=(n, 1)) + 1e-3 * small).add_prefix("x")
    return frame.assign(y=small[:, 0] - small[:, 1] + 0.3 * rng.normal(size=n))


def skewed(n):
    """log y is normal around a line, so the true mean and quantiles of y are known."""
    x, noise = np.random.default_rng(0).normal(size=(2, n))
    return pd.DataFrame({"x": x, "y": np.exp(5 + 0.5 * x + 0.8 * noise)})


def shops(days=30, hours_apart=0):
    """Three random walks at very different levels."""
    rng = np.random.default_rng(0)
    parts = []
    for i, name in enumerate(["north", "south", "west"]):
        dates = pd.date_range("2020-01-01", periods=days) + pd.Timedelta(hours=i * hours_apart)
        walk = 100 * i + rng.normal(size=days).cumsum()
        weather = rng.choice(["dry", "wet"], days)
        parts.append(pd.DataFrame({"date": dates, "weather": weather, "shop": name, "y": walk}))
    return pd.concat(parts, ignore_index=True)


def cv_rmse(v, name):
    return np.sqrt(np.mean(v["scores"][name]))


def residuals_on_test(v):
    return v["y"][v["test"]] - v["on_test"][v["KEEP"]]


def daily(days):
    dates = pd.Timestamp("2020-01-01") + pd.to_timedelta(days, "D")
    return pd.DataFrame({"date": dates, "y": days / 100 + 9 * np.sin(2 * np.pi * days / 365.25)})


@pytest.mark.parametrize(("n", "p"), [(60, 4), (24, 40)])
def test_errors_and_model_are_those_of_a_grid_search(run, n, p):
    v = run(table(n, p))
    X, y, model = v["X"], v["y"], make_pipeline(v["prepare"], Ridge(v["lam"]))
    grid, folds = {"ridge__alpha": v["lams"][20::15]}, v["split"](v["train"])
    search = GridSearchCV(model, grid, cv=folds, scoring="neg_mean_squared_error").fit(X, y)
    assert_allclose(v["ridge_mse"].mean(axis=0)[20::15], -search.cv_results_["mean_test_score"])
    assert_allclose(v["forecast"], model.fit(X, y).predict(X[:5]))
    assert_allclose(v["W"][30], Ridge(v["lams"][30]).fit(v["Z"], y[v["train"]]).coef_, atol=1e-9)


def test_both_grids_reach_a_tiny_lam(run):
    v = run(spectra())
    assert v["best"] > 0 and v["lam"] < 1e-3
    assert cv_rmse(v, "ridge") < 0.4 and cv_rmse(v, "lasso") < 0.4
    rival = make_pipeline(StandardScaler(), RidgeCV(np.geomspace(1e-8, 1e5, 80)))
    errors = rival.fit(v["X"][v["train"]], v["y"][v["train"]]).predict(v["X"][v["test"]])
    assert np.linalg.norm(residuals_on_test(v)) < 1.1 * np.linalg.norm(errors - v["y"][v["test"]])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("method", ["lasso", "OLS"])
@pytest.mark.parametrize("make", [table, spectra])
def test_the_model_that_is_kept_is_the_one_that_was_compared(run, method, make):
    v = run(make(), KEEP=method)
    compared = v["weights"](method, v["Z_all"], v["y"], [v["lam"]])[0]
    assert_allclose(v["model"].predict(v["X"]), v["Z_all"] @ compared + v["y"].mean(), atol=1e-6)


@pytest.mark.parametrize("label", [int, "clinic {}".format])
def test_a_group_is_not_a_feature_and_is_never_on_both_sides(run, label):
    group = pd.Series(np.arange(60) // 4).map(label)
    v = run(table().assign(subject=group), GROUP="subject")
    assert not any("subject" in name for name in v["names"])
    for fit, held in [(v["train"], v["test"]), *v["split"](v["train"])]:
        assert len(held) and set(group[fit]).isdisjoint(group[held])


def test_a_rare_category_is_not_enlarged_or_ranked(run):
    frame = table()
    frame.loc[0, "y"] += 30
    v = run(frame)
    order, names = v["order"], v["Z_names"]
    assert np.ptp(v["Z_all"][:, names.index("kind=rare")]) == pytest.approx(1)
    columns = v["X"][:, order], v["is_indicator"][order]
    scene = figures_of(10).draw_weights(v["w"], v["refits"], *columns, names, "y")
    labels = " ".join(label.get_text() for label in scene.ax.get_yticklabels())
    assert "rare" not in labels and f"kind=a ({(frame['kind'] == 'a').sum()} rows)" in labels


def test_log_keeps_the_original_units(run, tmp_path):
    x = np.linspace(0, 4, 50)
    v = run(pd.DataFrame({"x": x, "y": np.exp(3 + x)}), pd.DataFrame({"x": [1, 2]}), LOG=True)
    saved = pd.read_csv(tmp_path / "new_predicted.csv")["predicted y"]
    assert_allclose(saved, np.exp([4, 5]), rtol=0.01)
    assert np.abs(residuals_on_test(v)).max() < 5 and v["on_test"]["mean"][0] > 100


def test_log_predicts_the_mean_and_its_interval_has_the_true_quantiles(run):
    x = np.array([-1.0, 0, 1])
    run(skewed(3000), pd.DataFrame({"x": x}), LOG=True)
    saved, median = pd.read_csv("new_predicted.csv"), np.exp(5 + 0.5 * x)
    assert_allclose(saved["predicted y"], median * np.exp(0.8**2 / 2), rtol=0.07)
    assert_allclose(saved["lower y"], median * np.exp(-1.645 * 0.8), rtol=0.07)
    assert_allclose(saved["upper y"], median * np.exp(1.645 * 0.8), rtol=0.07)


def test_with_log_one_extreme_row_does_not_choose_lam(run):
    rng = np.random.default_rng(0)
    x = rng.normal(size=1000)
    frame = pd.DataFrame({"x": x, "y": np.exp(x + 0.3 * rng.normal(size=1000))})
    frame.loc[0, "x"] = 12  # its prediction is far above every observed value
    v = run(frame, LOG=True)
    assert 0 in v["train"] and v["lams"][v["best"]] < 200
    assert v["slopes"] == pytest.approx([1], abs=0.25)


def test_log_refuses_a_target_below_zero(run):
    with pytest.raises(AssertionError, match=r"above 0, but row \d+ has -"):
        run(table(), LOG=True)


def test_rounding_noise_gets_no_large_weight(run):
    x = np.random.default_rng(1).normal(size=60)
    v = run(table().assign(constant=(x + 0.3) - x, zero=(x + 0.3) - x - 0.3))
    assert "constant" not in v["names"] and np.abs(v["w"]).max() < 3


def test_only_the_past_is_fitted(run):
    dates = daily(np.random.default_rng(1).integers(20, size=60))["date"]
    v = run(table().assign(date=dates), TIME="date")
    for fit, held in [(v["train"], v["test"]), *v["split"](v["train"])]:
        assert dates[fit].max() < dates[held].min()


def test_dates_alone_give_a_trend_a_season_and_a_second_baseline(run):
    past, future = daily(np.arange(0, 1500, 5)), daily(np.arange(1500, 1800, 30))
    v = run(past.iloc[::-1], future[["date"]], TIME="date")
    assert_allclose(v["forecast"], future["y"], atol=0.1)
    assert not any("week" in name for name in v["names"])  # five days apart cannot show a week
    steps = past["y"].diff().to_numpy()[::-1]
    expected = [np.mean(steps[held] ** 2) for _, held in v["split"](v["train"])]
    assert_allclose(v["scores"]["same as last time"], expected)
    assert_allclose(v["y"][v["test"]] - v["on_test"]["same as last time"], steps[v["test"]])


def test_years_alone_give_a_trend(run):
    frame = pd.DataFrame({"year": np.arange(1990, 2020), "y": 2.0 * np.arange(30)})
    v = run(frame, pd.DataFrame({"year": [2025]}), TIME="year")
    assert v["names"] == ["year"] and v["forecast"] == pytest.approx([70], abs=0.1)


@pytest.mark.parametrize("hours_apart", [0, 1])
def test_each_series_is_compared_with_its_own_last_value(run, hours_apart):
    frame = shops(hours_apart=hours_apart)
    frame["step"] = frame.groupby("shop")["y"].diff()
    frame = frame.sample(frac=1, random_state=0)
    v, steps = run(frame.drop(columns="step"), TIME="date"), frame["step"].to_numpy()
    expected = [np.mean(steps[held] ** 2) for _, held in v["split"](v["train"])]
    assert_allclose(v["scores"]["same as last time"], expected)
    assert_allclose(v["y"][v["test"]] - v["on_test"]["same as last time"], steps[v["test"]])


def test_series_that_cannot_be_told_apart_get_no_last_value(run, capsys):
    v = run(shops().drop(columns="shop"), TIME="date")
    assert list(v["on_test"]) == ["mean", "ridge"] and "same as last time" not in v["scores"]
    assert "some rows share a date" in capsys.readouterr().out


def test_the_five_worst_predictions_have_their_rows_in_the_file(run, capsys):
    frame = table()
    frame["y"] = (1e7 * frame["y"]).round()
    frame.loc[0, "y"] = np.nan  # a row that is left out must not shift the numbers
    v, printed = run(frame), capsys.readouterr().out
    rows, observed, x1 = (
        np.array(re.findall(rf"(?m)^(.*)  {label}$", printed)[0].replace(",", "").split(), float)
        for label in ("row in the file", "observed", "x1")
    )
    assert_allclose(frame["y"][rows.astype(int) - 2], observed)
    assert_allclose(frame["x1"][rows.astype(int) - 2], x1, rtol=1e-5)
    assert_allclose(observed, v["y"][v["test"]][np.argsort(-abs(residuals_on_test(v)))[:5]])
    assert not re.search(r"\de\+\d", printed)


def test_what_the_text_says_about_hitters(run):
    v = run(None)
    worst = {v["table"].rows[row]: v["X"][row] for row in v["test"][v["worst"]]}
    player = dict(zip(v["names"], worst[297], strict=True))
    assert player["AtBat"] < 20 and player["PutOuts"] > 200
    weights, predictions = v["W"][[0, v["best"]]], v["held_predictions"].T[[0, v["best"]]]
    assert np.linalg.norm(weights[0]) > 2 * np.linalg.norm(weights[1])
    assert np.corrcoef(predictions)[0, 1] > 0.95


def test_the_saved_interval_holds_nine_new_rows_in_ten(run):
    frame = table(4000)
    old, new = frame[:1000], frame[1000:].reset_index()
    run(old, new.drop(columns="y"))
    saved = pd.read_csv("new_predicted.csv")
    assert new["y"].between(saved["lower y"], saved["upper y"]).mean() == pytest.approx(0.9, 0.03)


def test_the_interval_of_an_overfitted_model_comes_from_held_out_rows(run):
    frame = table(540, 60).fillna(0)
    old, new = frame[:40], frame[40:]
    v = run(old, new.drop(columns="y"), KEEP="OLS")
    assert_allclose(v["model"].predict(v["X"]), v["y"], atol=1e-8)
    assert new["y"].between(v["lower"], v["upper"]).mean() > 0.8


def test_the_standard_error_is_the_spread_of_the_rmse_and_counts_a_group_once(run):
    v = run(table(500))
    samples = np.random.default_rng(0).normal(0, 3, (500, len(v["test"]))) ** 2
    errors = [float(v["standard_error"](squares)) for squares in samples]
    assert np.mean(errors) == pytest.approx(np.sqrt(samples.mean(axis=1)).std(), rel=0.1)
    grouped = run(table(2000).assign(subject=np.arange(2000) // 4), GROUP="subject")
    assert float(grouped["standard_error"](np.repeat(samples[0], 4))) == errors[0]


def test_one_test_group_gives_no_standard_error(run, capsys):
    run(table().assign(subject=np.arange(60) % 5), GROUP="subject")
    assert "standard error unknown" in capsys.readouterr().out


def powers_of_a_year():
    year = np.linspace(1980, 2020, 120)
    y = ((year - 2000) / 20) ** 4 + np.random.default_rng(0).normal(0, 0.01, 120)
    return pd.DataFrame({f"year^{k}": year**k for k in range(1, 5)}).assign(y=y)


def test_ols_keeps_weak_directions(run):
    frame = powers_of_a_year()
    v = run(frame, KEEP="OLS")
    curve = np.polynomial.Polynomial.fit(frame["year^1"], frame["y"], 4)
    assert_allclose(v["model"].predict(v["X"]), curve(frame["year^1"]), atol=1e-5)
    assert cv_rmse(v, "OLS") < 0.012


def by_equation(printed, features):
    """What a reader gets from the printed equation alone."""
    function, intercept, terms = re.findall(r"(?ms)^y = (exp)?\(\n +(\S+)\n(.*?)^\)", printed)[0]
    total = float(intercept)
    for line in terms.splitlines():
        pattern = r"  ([-+]) (\S+) × (.*?)(?:  \(if missing: (\S+)\))?$"
        sign, size, name, missing = re.match(pattern, line).groups()
        total = total + float(sign + size) * features[name].fillna(float(missing or "nan"))
    return np.exp(total) if function else total


def dated(n=80):
    frame = table(n).assign(date=pd.date_range("2020-01-01", periods=n))
    return frame.assign(y=np.exp(frame["y"] / 2 + np.arange(n) / 50))


@pytest.mark.parametrize(
    ("frame", "settings"),
    [
        (table(), {}),
        (table()[["kind", "y"]], {"KEEP": "OLS"}),
        (spectra(), {"KEEP": "lasso"}),
        (powers_of_a_year(), {"KEEP": "OLS"}),
        (dated(), {"LOG": True, "TIME": "date"}),
    ],
)
def test_the_printed_equation_gives_the_models_predictions(run, capsys, frame, settings):
    v = run(frame, **settings)
    found = by_equation(capsys.readouterr().out, pd.DataFrame(v["X"], columns=v["names"]))
    assert_allclose(found, v["model"].predict(v["X"]), atol=0.01 * v["y"].std(), equal_nan=False)


def test_the_features_from_dates_are_those_that_the_text_defines(run):
    v = run(dated(), TIME="date")
    features, days = pd.DataFrame(v["X"], columns=v["names"]), np.arange(80)
    assert_allclose(features["days since 2020-01-01"], days)
    assert_allclose(features["sine, 2 per week"], np.sin(2 * np.pi * 2 * days / 7), atol=1e-12)


def test_an_exact_fit_and_a_large_offset_are_printed_with_useful_digits(run, capsys):
    frame = table()[["x0", "x1"]].dropna()
    run(frame.assign(y=101_325 + 2 * frame["x0"]), pd.DataFrame({"x0": [1], "x1": [1]}), KEEP="OLS")
    printed = capsys.readouterr().out
    assert "    101325\n  + 2 × x0\n" in printed and "first prediction: 101,327," in printed


@pytest.mark.filterwarnings("ignore:overflow")
def test_an_overflow_is_named(run):
    frame = skewed(40)
    frame["copy"] = frame["x"] + 1e-9 * np.sin(np.arange(40))
    with pytest.raises(AssertionError, match="too large"):
        run(frame, pd.DataFrame({"x": [0, 0], "copy": [1, -1]}), LOG=True, KEEP="OLS")


def test_a_clipped_row_is_counted(run, capsys):
    run(table()[["x0", "y"]], pd.DataFrame({"x0": [0, 8, 1000]}))
    printed = capsys.readouterr().out
    assert "fitted range: 2" in printed and "another value: 1" in printed


LOAD_ALONE = """
import pickle, sys
sys.modules["ridge_helpers"] = None  # importing it now fails
for path, X in pickle.load(sys.stdin.buffer):
    with open(path, "rb") as file:
        model = pickle.load(file)
    assert len(model.features) == X.shape[1]
    print(*model.predict(X))
"""


def test_every_saved_model_predicts_in_a_new_process_with_scikit_learn_alone(run, capsys):
    jobs, expected = [], []
    for method in "ridge", "lasso", "OLS":
        for log in False, True:
            v = run(dated(40), KEEP=method, LOG=log, TIME="date")
            (path,) = re.findall("saved the model as (.*)", capsys.readouterr().out)
            jobs.append((path, v["X_new"]))
            expected.append(v["forecast"])
    command = [sys.executable, "-W", "error", "-c", LOAD_ALONE]
    printed = subprocess.check_output(command, input=pickle.dumps(jobs))
    assert_allclose(np.loadtxt(printed.decode().splitlines()), expected)


def test_results_go_to_the_named_folder_and_replace_nothing(run, capsys):
    folder = Path("ridge_results")
    folder.mkdir()
    taken = [folder / "table_model.pkl", folder / "table_sample_predicted.csv"]
    for file in taken:
        file.write_text("mine")
    v = run(table())
    predictions, model = re.findall("saved the .* as (.*)", capsys.readouterr().out)
    assert [file.read_text() for file in taken] == ["mine", "mine"]
    assert Path(model) == folder / "table_model-2.pkl"
    assert_allclose(pd.read_csv(predictions)["upper y"], v["upper"])
    run(table())  # the same results are not saved twice
    assert len(list(folder.iterdir())) == 4


@pytest.mark.parametrize("drop", ["notes", ["notes"], ("notes",)])
def test_drop_takes_one_name_or_several(run, drop):
    frame = table(30).assign(notes=np.arange(30.0) % 7, subject=np.arange(30) // 2)
    assert run(frame[["x0", "notes", "subject", "y"]], DROP=drop, GROUP="subject")["names"] == [
        "x0"
    ]


@pytest.mark.parametrize("setting", [{"KEEP": "Ridge regression"}, {"LOG": "False"}])
def test_a_wrong_setting_is_named(run, setting):
    with pytest.raises(AssertionError, match=f"{next(iter(setting))} must be"):
        run(table(30), **setting)


def test_the_notebook_can_be_handed_in():
    cells = lesson.cells(folder_of(10))
    assert sum("answer" in lesson.tags(cell) for cell in cells) == 3
    assert any("Colab" in cell.source and "Download" in cell.source for cell in cells)


def test_optional_text_and_code_are_folded_and_the_open_code_is_short():
    cells = lesson.cells(folder_of(10))
    lines = []
    for cell in cells[: next(i for i, c in enumerate(cells) if "exercises" in lesson.tags(c))]:
        if "folded" in lesson.tags(cell) and cell.cell_type == "markdown":
            assert re.match(r"<details>\n<summary><b>\w.*</b></summary>\n\n\S", cell.source)
        elif "folded" in lesson.tags(cell):
            assert cell.metadata.jupyter.source_hidden and re.match(r"# @title \w", cell.source)
        elif cell.cell_type == "code" and "figure" not in lesson.tags(cell):
            lines += filter(None, cell.source.splitlines())
    assert len(lines) <= 105


def mark(scene, label):
    return drawn(next(a for ax in scene.axes for a in ax.lines if a.get_label() == label))


def test_weights_shows_the_largest_under_their_names_even_when_tex_is_on():
    w = np.r_[1, -3, 2, np.linspace(0, 0.5, 100)]
    X, indicator, names = np.ones((5, 103)), np.zeros(103, bool), ODD + ["x"] * 100
    with mpl.rc_context({"text.usetex": True}):
        scene = figures_of(10).draw_weights(w, w + [[-1], [0], [1]], X, indicator, names, "$y_%")
        scene.still()
    labels = scene.ax.get_yticklabels()
    assert len(labels) == 15
    assert [t.get_text().rpartition(":")[0] for t in labels[:3]] == [ODD[1], ODD[2], ODD[0]]
    assert not any(t.get_usetex() or t.get_parse_math() for t in labels)
    assert_allclose(mark(scene, "spread")[:2], [[-5, 0], [-1, 0]], atol=1e-9)


def test_the_slider_shows_the_predictions_of_its_lam():
    lams, y = np.array([0.1, 1, 10]), np.arange(4.0)
    scene = (
        figures_of(10)
        .draw_explorer(lams, np.eye(3), ODD, y, y[:, None] + [1, 2, 3], np.array([[1, 4, 9]]), "y")
        .at(lam=10)
    )
    assert_allclose(mark(scene, "held-out predictions")[:, 1], y + 3)
    assert scene.readout.endswith("RMSE = 3")


def test_long_names_and_large_prices_can_be_read():
    names = ["district=(missing)", "kind of building that was sold=with lift"]
    names += [f"temperature at the northern sensor {n}" for n in ("one", "two")]
    lams, y = np.array([0.1, 1, 10]), np.linspace(5e6, 3e7, 9)
    W, predicted = np.outer([3e6, 2e6, 1e6], [1, 2, 3, -1]), y[:, None] + [1, 2, 3]
    mse, target = np.full((1, 3), 13_600_000.0**2), "total transaction price"
    scene = figures_of(10).draw_explorer(lams, W, names, y, predicted, mse, target)
    assert audit.faults(scene) == [] and scene.readout.endswith("13,600,000")
    first, second, third, fourth = (text.get_text() for text in scene.axes[0].texts)
    assert first == names[0] and second == "kind of…=with lift"
    assert third.endswith("one") and fourth.endswith("two")
    right = scene.axes[1]
    assert "millions" in right.get_xlabel() and right.xaxis.get_major_formatter()(2e7, 0) == "20"


def test_the_worst_miss_survives_sampling():
    y = np.arange(50_000.0)
    scene = figures_of(10).draw_diagnostics(y, y - 99 * (y == 777), "y")
    assert mark(scene, "residuals")[:, 1].max() == pytest.approx(99)


def test_a_wild_method_is_pinned_to_the_edge():
    scene = figures_of(10).draw_comparison(
        {"mean": np.array([4.0, 4]), "OLS": np.array([1e8, 1e8])}, "y"
    )
    assert mark(scene, "OLS")[0, 0] == pytest.approx(scene.ax.get_xlim()[1])
    assert scene.ax.get_xlim()[1] < 5 and scene.ax.get_yticklabels()[1].get_text() == "OLS: 10,000"
