# %% [markdown] slide="The question" tags=["class"]
# # 10. Your own data: from a spreadsheet to predictions
#
# You have a table, and you want to predict one of its columns. Fitting ridge takes one line of code.
# Most of the work goes into another question: **how large will the error be on new rows?**

# %% [markdown] slide="By the end you can"
# **Objectives** (about 45 minutes; you need lessons 1 to 6)
#
# - turn a spreadsheet into a scikit-learn pipeline;
# - measure its error, and compare it with a baseline;
# - predict new rows, each with an interval.
#
# Run every cell, including the folded ones. You do not need to read those.

# %% tags=["homework"]
import numpy as np
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import Ridge
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler

import ridge_helpers as rh
from ridge_helpers.figures import validation

import checks as check

# %% [markdown] slide="Choose a table" tags=["class"]
# ## Read the table
#
# For your own CSV or xlsx file, change `PATH` and `TARGET`, and run the whole notebook.

# %% step=true
PATH = rh.data.HITTERS  # or your file, such as "houses.xlsx"
TARGET = "Salary"  # the column to predict
DROP = []  # columns to leave out, such as ["agent fee"]
GROUP = None  # a column such as "patient", to predict for new groups
TIME = None  # a column of dates or years, to predict later rows
LOG = False  # True fits the logarithm of the target
NEW_PATH = None  # a second file, with rows to predict

# %% [markdown] tags=["folded"]
# Where to put your file
#
# In Colab, drag the file into the Files panel (the folder icon). On your own computer, put it in the same
# folder as this notebook. In both cases its name is enough: `PATH = "houses.xlsx"`.
#
# For a file in another folder, give its full path.
#
# | System | Example |
# |---|---|
# | Windows | `r"C:\Users\NAME\Downloads\houses.xlsx"` |
# | macOS | `"/Users/NAME/Downloads/houses.xlsx"` |
# | Linux | `"/home/NAME/Downloads/houses.xlsx"` |
#
# If `read_table` is not sure what a cell means, it stops and tells you which argument to add. A CSV file
# from Chinese Excel may need `encoding="gbk"` (Simplified) or `encoding="cp950"` (Traditional).

# %% tags=["folded"]
# Check the settings, and list the columns that are not features
assert not (GROUP and TIME), "Set GROUP or TIME, but not both."
assert LOG in (True, False), "LOG must be True or False, without quotation marks."
left_out = DROP or []
if isinstance(left_out, str | int):  # one name, without brackets
    left_out = [left_out]
if GROUP or TIME:  # we use this column to split the rows
    left_out = [*left_out, GROUP or TIME]


def readable(value, digits=3):
    """A rounded number, written as 13,600,000 and not as 1.36e+07."""
    rounded = float(rh.short(value, digits))
    return f"{rounded:,.15g}"


# %% [markdown] slide="From a table to X and y"
# `read_table` turns each category into an **indicator**: a feature such as `town=Bath`, which is 1 in that
# category and 0 elsewhere.

# %% step=true
table = rh.read_table(PATH, TARGET, drop=left_out)
X, y, names = table.X, table.y, table.names

# %% [markdown] slide="Check every row and column"
# Read this summary, and ask three questions.
#
# - **Will every feature be known when you predict?** If not, put it in `DROP`, or the error will look too low.
# - **Is any number really a label**, such as a postcode? Add `categories=["postcode"]` to `read_table`.
# - **Which rows were left out?** Your results may not apply to such rows.

# %% [markdown] slide="The example table" tags=["class"]
# In the example, **Hitters**, a row is a baseball player, and `Salary` is in thousands of dollars.
#
# - `AtBat` counts his turns to hit the ball in one season. `Hits`, `HmRun`, `Runs`, `RBI` and `Walks` count
#   kinds of success in attack.
# - A first letter `C`, as in `CAtBat`, means the total over his career of `Years` seasons.
# - `PutOuts` and `Assists` count successes in defence, and `Errors` counts mistakes.
# - `League`, `Division` and `NewLeague` say where his team plays.

# %% [markdown] slide="Optional: features from dates" tags=["folded"]
# If you set TIME: features from dates
#
# With `TIME`, the time itself becomes a feature, the **trend**. It counts the days $t$ since the first date.
#
# A **season** is a pattern that repeats every year, week or day. For a period of $P$ days, we add the
# features $\sin(2\pi k t/P)$ and $\cos(2\pi k t/P)$, with $k = 1, 2, 3$ waves per period. A year has 365.25 days.
#
# We add a season only if the table covers its period twice, and the dates are close enough together to
# show the waves.


# %% tags=["folded"]
# With TIME: add a trend and seasons
def read_times(rows):
    return rows.times(TIME)  # if an error asks for an argument, add it here


def time_features(times, table_times):
    if times.dtype == float:  # numbers such as years: a trend only
        return {str(TIME): times}
    day = np.timedelta64(1, "D")
    first = table_times.min()
    days = (times - first) / day
    gaps = np.diff(np.unique(table_times)) / day
    first_date = np.datetime_as_string(first, unit="auto")
    features = {f"days since {first_date}": days}
    for season, period in [("year", 365.25), ("week", 7), ("day", 1)]:
        for waves in [1, 2, 3]:
            if gaps.sum() >= 2 * period and 2 * np.median(gaps) < period / waves:
                angle = 2 * np.pi * waves * days / period
                features[f"sine, {waves} per {season}"] = np.sin(angle)
                features[f"cosine, {waves} per {season}"] = np.cos(angle)
    return features


def features_of(rows):
    """The features of the table, or of new rows."""
    if not TIME:
        return rows.X
    added = time_features(read_times(rows), times)
    return np.column_stack([rows.X, *added.values()])


if TIME:
    times = read_times(table)
    X = features_of(table)
    names = table.names + list(time_features(times, times))
    for name in names[len(table.names) :]:
        print("added the feature:", name)
assert names, "No feature is left. If the table has dates, set TIME."

# %% [markdown] slide="The test set"
# ## Split the rows
#
# We put a fifth of the rows aside as the **test set**. They must be **as new to the model as future rows
# will be**. So set `GROUP` if you will predict for new patients or schools, or `TIME` for later dates.

# %% step=true
every_row = np.arange(len(y))
train, test = train_test_split(every_row, test_size=0.2, random_state=0)

# %% [markdown] slide="Optional: groups and dates" tags=["folded"]
# If you set GROUP or TIME: how the rows are split
#
# If one patient has rows in both the training set and the test set, the error will look too low. So with
# `GROUP`, the rows of a group stay together, in the test set and in every fold. scikit-learn's
# `GroupKFold` does the same.
#
# With `TIME`, the rows of one date form a group, and we never shuffle. The test set is the last fifth of
# the dates, and `TimeSeriesSplit` fits each fold only on earlier dates.

# %% tags=["folded"]
# Define split(rows), which gives the folds, and keep groups together
from sklearn.model_selection import KFold, TimeSeriesSplit

group = every_row  # in a plain table, each row is a group of its own
if GROUP:
    group = table.groups(GROUP)
if TIME:  # number the dates 0, 1, 2, ... from the earliest
    _, group = np.unique(times, return_inverse=True)
groups = np.unique(group)
assert len(groups) >= 5, "We need at least five rows, groups or dates."
if GROUP or TIME:  # split again, with whole groups
    _, test_groups = train_test_split(groups, test_size=0.2, shuffle=not TIME, random_state=0)
    in_test = np.isin(group, test_groups)
    train, test = every_row[~in_test], every_row[in_test]
train, test = np.sort(train), np.sort(test)
print(f"{len(train):,} training rows, {len(test):,} test rows")
is_large = X.size >= 100_000  # a large table gets fewer folds and bootstrap samples


def split(rows):
    """The rows to fit and the rows to hold out, for each fold."""
    present = np.unique(group[rows])
    k = min(5 if is_large else 10, len(present))
    splitter = KFold(k, shuffle=True, random_state=0)
    if TIME:  # hold out k blocks from the later half
        k = min(k, len(present) // 2)
        splitter = TimeSeriesSplit(k, test_size=len(present) // (2 * k))
    folds = []
    for fit, held in splitter.split(present):
        in_fit = np.isin(group[rows], present[fit])
        in_held = np.isin(group[rows], present[held])
        folds.append((rows[in_fit], rows[in_held]))
    return folds


def resample(rng):
    """The rows of one bootstrap sample, which draws whole groups."""
    drawn = rng.choice(groups, size=len(groups))
    copies = np.bincount(drawn, minlength=len(groups))
    return np.repeat(every_row, copies[group])


# %% [markdown] slide="Prepare the features"
# ## Prepare the features
#
# We standardise the numbers, as in lesson 6. We only centre the indicators, because standardising would
# leave a rare category with almost no penalty.

# %% step=true
zero_or_one = np.isin(X[train], [0, 1]) | np.isnan(X[train])
is_indicator = zero_or_one.all(axis=0)  # True or False per column
scale = make_column_transformer(
    (StandardScaler(), ~is_indicator),  # ~ means "not"
    (StandardScaler(with_std=False), is_indicator),
)

# %% [markdown] slide="A pipeline for the preparation"
# The pipeline fills each missing value with its column's mean, and then scales. Last, it **clips** (limits)
# extreme values, so that one unusual held-out row cannot decide $\lambda$.

# %% step=true
fill = SimpleImputer(keep_empty_features=True)
limit = max(10, np.sqrt(len(y)))  # no fitted row can be this far out
limits = {"a_min": -limit, "a_max": limit}
clip = FunctionTransformer(np.clip, kw_args=limits)
prepare = make_pipeline(fill, scale, clip)
Z = prepare.fit_transform(X[train])  # the prepared features

# %% [markdown] slide="Optional: the logarithm of the target" tags=["folded"]
# If you set LOG: the logarithm of the target
#
# If the target is positive and has a few very large values, try `LOG = True`. The model then fits $\log y$.
#
# We **choose $\lambda$ and the method by the errors in $\log y$**, the scale that we fit. In the original
# units, one very large prediction could have more squared error than all the other rows together, and so
# decide $\lambda$ alone.

# %% [markdown] slide="Optional: back to the original units" tags=["folded"]
# If you set LOG: back to the original units
#
# The exponential of a predicted $\log y$ is **too small on average**. For example, the logarithms of 1 and
# 100 have the mean $\log 10$, but the mean of 1 and 100 is 50.5.
#
# So we multiply every prediction by one **correction factor**. We choose it so that the predictions for the
# fitted rows add up to their observed total.
#
# The test error, the predictions and their intervals are in the original units. Be careful with a row outside
# the fitted range: the exponential can make its prediction far too large.

# %% tags=["folded"]
# With LOG: check the target, and define the correction factor
if LOG:
    row = table.rows[y.argmin()]
    assert y.min() > 0, f"LOG needs a target that is above 0, but row {row} has {y.min():g}."
target_name = f"log {table.target}" if LOG else table.target


def correction_factor(observed, predicted_logs):
    return observed.sum() / np.exp(predicted_logs).sum()


def check_size(values):
    message = "A prediction is too large to compute. Use ridge, or set LOG = False."
    assert np.isfinite(values).all(), message


def log_interval(model, predicted, margin):
    """The margin was measured on the log scale, before the correction."""
    check_size(predicted)
    centre = predicted / model.factor
    return centre / np.exp(margin), centre * np.exp(margin)


# %% [markdown] slide="A grid that follows the data"
# ## Choose $\lambda$
#
# Ridge adds $\lambda$ to each eigenvalue of $Z^\top Z$, so our grid extends far beyond them on both sides.

# %% step=true
target = np.log(y) if LOG else y  # the values that we fit
eigenvalues = np.linalg.svd(Z, compute_uv=False) ** 2  # of Z.T @ Z
largest = eigenvalues.max()
assert largest > 0, "No feature varies in the training rows."
smallest = eigenvalues[eigenvalues > 1e-10 * largest].min()
lams = np.geomspace(smallest / 1000, largest * 1000, 60)

# %% tags=["folded"]
# Define weights(...) and the grids, for ridge, OLS and the lasso
all_zero = 2 * np.abs(Z.T @ target[train]).max()  # from this lam on, every lasso weight is 0
lowest = all_zero * np.sqrt(smallest / largest) / 100
lasso_lams = np.geomspace(lowest, all_zero, 20) if all_zero > 0 else [1]
grids = {"ridge": lams, "lasso": lasso_lams, "OLS": [0]}


def weights(method, Z, target, lams):
    """One row of weights for each lam."""
    if method == "ridge":
        return rh.ridge_path(Z, target, lams).w
    if method == "lasso":
        return np.array([rh.lasso(Z, target, lam).w for lam in lams])
    # LinearRegression ignores weak directions in some versions of scikit-learn.
    centred = Z - Z.mean(axis=0)
    w = np.linalg.lstsq(centred, target - target.mean(), rcond=None)[0]
    return np.array([w])


# %% [markdown] slide="Cross-validation"
# The means and standard deviations are **learned from data**, so we fit `prepare` again in every fold.
#
# A **residual** is an observed value minus its prediction. The **RMSE** is the square root of the MSE, so it has
# the units of the target.


# %% slide="Prepare, fit and predict in each fold"
def search(method, rows):
    fold_mse, residuals = [], []  # each has one column per lam
    for fit, held in split(rows):  # the row numbers of each fold
        Z_fit = prepare.fit_transform(X[fit])
        Z_held = prepare.transform(X[held])
        # W has one row of weights for each lam in the method's grid
        W = weights(method, Z_fit, target[fit], grids[method])
        predicted = Z_held @ W.T + target[fit].mean()
        errors = target[held].reshape(-1, 1) - predicted
        fold_mse.append(np.mean(errors**2, axis=0))
        residuals.append(errors)
    return np.array(fold_mse), np.vstack(residuals)


# %% slide="The best λ for ridge"
ridge_mse, ridge_residuals = search("ridge", train)
best = ridge_mse.mean(axis=0).argmin()
validation.fold_curve(lams, ridge_mse)

# %% [markdown] tags=["folded"]
# More about the search
#
# - If the curve is flat near its minimum, the exact value of $\lambda$ matters little.
# - The intercept is the mean of the fitted targets, because `Z_fit` is centred.
# - Clipping changes no fitted row: none of $n$ rows can be more than $\sqrt{n}$ standard deviations from their mean.
# - scikit-learn's `GridSearchCV` gives the same errors. It is slower, because it prepares the features again
#   for every $\lambda$.

# %% tags=["folded"]
# Check the best lam, and collect what the next figure needs
if best == 0:
    print("The best lam is the smallest: a penalty does not help here.")
if best == len(lams) - 1:
    print("The best lam is the largest: the features do not help here.")
W = weights("ridge", Z, target[train], lams)
order = np.argsort(is_indicator, kind="stable")  # Z has the numbers first
Z_names = [names[j] for j in order]
held_rows = np.concatenate([held for fit, held in split(train)])
held_target = target[held_rows]
held_predictions = held_target.reshape(-1, 1) - ridge_residuals

# %% [markdown] slide="Predict" tags=["class"]
# > **Predict.** The figure starts at the best $\lambda$. If we make $\lambda$ very small, which will change
# > more: the weights or the held-out predictions? What will the predictions be at the largest $\lambda$?

# %% tags=["figure", "move", "class"]
from figures import draw_explorer

draw_explorer(lams, W, Z_names, held_target, held_predictions, ridge_mse, target_name)

# %% [markdown] slide="What to notice" tags=["notice", "class"] stops=[{"lam": 0}, {"lam": 1e+99}]
# - At the smallest $\lambda$, correlated features often have large weights of opposite sign. In Hitters the
#   predictions change much less: **very different weights can give similar predictions**.
# - At the largest $\lambda$, all the weights are almost zero, and every row gets almost the same prediction.

# %% [markdown] slide="Compare the methods"
# ## Compare the methods
#
# We run `search` for OLS and the lasso too. The **baseline** always predicts the mean.
# A difference is convincing only if it is large and appears in most folds.

# %% [markdown] slide="Optional: a baseline for dates" tags=["folded"]
# If you set TIME: a second baseline
#
# With `TIME`, we also predict the **same as last time**. If the table has several series, such as one for
# each shop, each row needs the last value of its own series. If some rows share a date and no category tells them
# apart, we leave this baseline out.
#
# This baseline uses the latest value, which our models do not have. If it wins, and you will know that value when you
# predict, add it to your file as a column.

# %% tags=["folded"]
# Define the baselines
MEAN, LAST = "mean", "same as last time"


def possible_series():
    """Ways to divide the rows into series: not at all, by one category, or by all of them."""
    columns = {}
    for j, name in enumerate(table.names):
        if is_indicator[j] and "=" in name:
            columns.setdefault(name.partition("=")[0], []).append(j)
    yield np.zeros(len(y))
    for chosen in [*columns.values(), is_indicator]:
        indicators = np.nan_to_num(X[:, chosen])
        yield np.unique(indicators, axis=0, return_inverse=True)[1].ravel()


def previous_rows(series):
    """Each row's previous row in its series, or -1. None if a series has a date twice."""
    ordered = np.lexsort((group, series))
    earlier, later = ordered[:-1], ordered[1:]
    same_series = series[earlier] == series[later]
    if np.any(same_series & (group[earlier] == group[later])):
        return None
    previous = np.full(len(y), -1)
    previous[later[same_series]] = earlier[same_series]
    return previous


def last_values(values, previous, fit, held):
    """The first row of a series has no last value, and gets the mean."""
    return np.where(previous[held] >= 0, values[previous[held]], values[fit].mean())


def best_previous_rows():
    """The division into series that predicts the training rows best, so that the baseline is fair."""
    best_previous, least_mse = None, np.inf
    for series in possible_series():
        previous = previous_rows(series)
        if previous is None or np.mean(previous >= 0) < 0.5:  # too short to be series
            continue
        mse = np.mean((target[held_rows] - last_values(target, previous, train, held_rows)) ** 2)
        if mse < least_mse:
            best_previous, least_mse = previous, mse
    return best_previous


previous = best_previous_rows() if TIME else None
if TIME and previous is None:
    print(f"No baseline '{LAST}': some rows share a date, and no category tells them apart.")
    print("If a column of numbers names the series, add it to categories=[...] in read_table.")


def baselines(values, fit, held):
    """Each baseline's predictions for the held-out rows."""
    predictions = {MEAN: np.full(len(held), values[fit].mean())}
    if previous is not None:
        predictions[LAST] = last_values(values, previous, fit, held)
    return predictions


# %% tags=["folded"]
# Cross-validate each method on the same folds, with its own best lam
scores = {}  # one MSE per fold
for fit, held in split(train):
    for name, predicted in baselines(target, fit, held).items():
        scores.setdefault(name, []).append(np.mean((target[held] - predicted) ** 2))
scores["ridge"] = ridge_mse[:, best]
best_lam = {"ridge": lams[best]}
held_residuals = {"ridge": ridge_residuals[:, best]}
for method in ["OLS", "lasso"]:
    fold_mse, residuals = search(method, train)
    column = fold_mse.mean(axis=0).argmin()
    scores[method] = fold_mse[:, column]
    best_lam[method] = grids[method][column]
    held_residuals[method] = residuals[:, column]

for name, mse in scores.items():
    if name != "ridge":
        wins = np.sum(scores["ridge"] < mse)
        print(f"ridge beats {name} in {wins} of {len(mse)} folds")
if LOG:  # this number can be compared with the figure of a run without LOG
    factor = correction_factor(y[train], Z @ W[best] + target[train].mean())
    errors = y[held_rows] - factor * np.exp(held_predictions[:, best])
    rmse = np.sqrt(np.mean(errors**2))
    print("cross-validated RMSE of ridge, in the original units:", readable(rmse))

# %% tags=["figure"]
from figures import draw_comparison

draw_comparison(scores, target_name)

# %% [markdown] slide="The model to keep"
# The whole model is one pipeline: the preparation, and then ridge.

# %% step=true
KEEP = "ridge"  # or "lasso", or "OLS", if it wins clearly


def fit_model(lam, rows):
    if LOG or KEEP != "ridge":
        return fit_other_model(lam, rows)  # in a folded cell below
    ridge = Ridge(alpha=lam, solver="svd")
    model = make_pipeline(clone(prepare), ridge)
    return model.fit(X[rows], y[rows])


# %% [markdown] slide="Optional: OLS and the lasso" tags=["folded"]
# If you change KEEP: OLS and the lasso
#
# On very strongly correlated features, scikit-learn's `Lasso` can stop far from the minimum, and some
# versions of `LinearRegression` ignore weak directions. So we compute the weights with `rh.lasso` or
# `np.linalg.lstsq`, and store them in the scikit-learn object.
#
# The `alpha` of `Lasso` is our $\lambda / (2n)$.

# %% tags=["folded"]
# Define fit_other_model(...) and standard_error(...)
from sklearn.compose import TransformedTargetRegressor
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import Lasso, LinearRegression

assert KEEP in grids, f"KEEP must be one of {list(grids)}."


def fit_other_model(lam, rows):
    """The model has only scikit-learn's own parts, so it can be loaded without this notebook."""
    own_prepare = clone(prepare)
    Z_fit = own_prepare.fit_transform(X[rows])
    last_steps = {
        "ridge": Ridge(alpha=lam, solver="svd"),
        "lasso": Lasso(alpha=lam / (2 * len(rows))),
        "OLS": LinearRegression(),
    }
    last = last_steps[KEEP]
    last.coef_ = weights(KEEP, Z_fit, target[rows], [lam])[0]
    last.intercept_ = target[rows].mean() - Z_fit.mean(axis=0) @ last.coef_
    pipeline = make_pipeline(own_prepare, last)
    if not LOG:
        return pipeline
    factor = correction_factor(y[rows], last.predict(Z_fit))
    last.intercept_ += np.log(factor)  # this multiplies every prediction by the factor
    model = TransformedTargetRegressor(DummyRegressor(), func=np.log, inverse_func=np.exp)
    model.fit(X[rows], y[rows])  # this sets up the logarithm only
    model.regressor = model.regressor_ = pipeline
    model.factor = factor
    return model


def standard_error(squares):
    """The standard error of the RMSE, as text. A group counts as one observation."""
    check_size(squares)
    _, test_group = np.unique(group[test], return_inverse=True)
    totals = np.bincount(test_group, weights=squares - squares.mean())
    if len(totals) < 2:
        return "unknown (the test set is too small)"
    mse_error = totals.std(ddof=1) * np.sqrt(len(totals)) / len(squares)
    if mse_error == 0:
        return "0"
    rmse = np.sqrt(squares.mean())
    return readable(mse_error / (2 * rmse), 2)  # the slope of the square root is 1 / (2 * rmse)


# %% [markdown] slide="Use the test set once"
# ## Use the test set once
#
# The cross-validated error tends to be too low, because the same folds chose $\lambda$. The test rows chose
# nothing, unless you change a setting after seeing their error.
#
# The **standard error** says how much the RMSE would vary between test sets.

# %% step=true
tested = fit_model(best_lam[KEEP], train)
on_test = baselines(y, train, test)  # predictions, by name
on_test[KEEP] = tested.predict(X[test])
for name, predicted in on_test.items():
    squares = (y[test] - predicted) ** 2
    rmse = readable(np.sqrt(squares.mean()))
    se = standard_error(squares)
    print(f"{name}: test RMSE {rmse}, standard error {se}")

# %% tags=["figure"]
from figures import draw_diagnostics

draw_diagnostics(y[test], on_test[KEEP], table.target)

# %% [markdown]
# The residuals should form a horizontal band. If they follow a curve, add squares or products of features
# to your file. If they spread out to the right, try `LOG = True`.

# %% tags=["folded"]
# Show the five worst predictions, and the first features of their rows
y_digits = 4 + int(np.log10(np.abs(y).max() / y.std()))  # more if the values are close together
worst = np.argsort(-np.abs(y[test] - on_test[KEEP]))[:5]
lines = {
    "row in the file": [str(row) for row in table.rows[test[worst]]],
    "observed": [readable(value, 10) for value in y[test[worst]]],
    "predicted": [readable(value, y_digits) for value in on_test[KEEP][worst]],
}
lines = list(lines.items())
for j, name in enumerate(names[:20]):
    lines.append((name, [readable(value, 6) for value in X[test[worst], j]]))
width = max(len(text) for name, texts in lines for text in texts)
print("The five worst predictions, one in each column:")
for name, texts in lines:
    print(*[text.rjust(width) for text in texts], name, sep="  ")

# %% [markdown]
# A large error can come from a mistake in the data. In Hitters, row 297 has very few at-bats but hundreds of
# put-outs, which take many games. Check such a row at its source. Never delete it only because it fits badly.

# %% [markdown] slide="A prediction interval"
# ## An interval for each row
#
# We find the **margin** that 90% of the held-out residuals stay within. A prediction plus or minus this
# margin is a 90% **prediction interval**.


# %% step=true
def interval(model, X_new, residuals):
    # "weibull" widens the margin a little if there are few residuals
    margin = np.quantile(np.abs(residuals), 0.9, method="weibull")
    predicted = model.predict(X_new)
    if LOG:
        return log_interval(model, predicted, margin)
    return predicted - margin, predicted + margin


# %% slide="Check the interval on the test rows"
lower, upper = interval(tested, X[test], held_residuals[KEEP])
inside = (lower <= y[test]) & (y[test] <= upper)
print(f"{inside.sum():,} of {len(test):,} test rows are inside")

# %% [markdown] slide="When the interval fails"
# The 90% is an average over **new rows that are like the old ones**. A small test set checks it only roughly.
#
# - It can be much lower for future dates, another population, features outside the fitted range, or a very
#   small table.
# - All rows get the same margin (the same ratio, with `LOG`). It is too narrow for rows that are hard to
#   predict. For others it is too wide, and can include impossible values.

# %% [markdown] slide="The final model"
# ## The final model
#
# The test is done, so we choose $\lambda$ again and fit on **all** the rows.

# %% step=true
fold_mse, residuals = search(KEEP, every_row)
column = fold_mse.mean(axis=0).argmin()
lam = grids[KEEP][column]
final_residuals = residuals[:, column]
model = fit_model(lam, every_row)
print(f"final model: {KEEP} with lam = {readable(lam)}")

# %% [markdown]
# Undoing the standardisation gives the model's **equation in the original units**.

# %% tags=["folded"]
# Print the equation: divide each weight by the scale of its feature, and correct the intercept
pipeline = model.regressor_ if LOG else model
own_prepare, last = pipeline[0], pipeline[-1]
w = last.coef_
Z_all = own_prepare.transform(X)
filled = own_prepare[0].transform(X)
means = own_prepare[0].statistics_
deviations = np.ones(len(names))  # the indicators were only centred
if not is_indicator.all():
    deviations[~is_indicator] = own_prepare[1].transformers_[0][1].scale_
slopes = w[np.argsort(order)] / deviations
slopes[np.abs(slopes) * filled.std(axis=0) < 1e-12 * target.std()] = 0  # only rounding error
intercept = last.intercept_ - slopes @ means


def written(value, digits):
    return np.format_float_positional(value, digits, fractional=False, trim="-")


# Use enough digits that rounding changes the predictions far less than the model's own error.
allowed = min(target.std() / 1000, final_residuals.std() / 100)
allowed = max(allowed, 1e-9 * target.std())  # an exact fit has no error to compare with
exact = last.predict(Z_all)
for digits in range(3, 18):
    rounded = np.array([float(written(value, digits)) for value in [intercept, *slopes]])
    if np.abs(rounded[0] + filled @ rounded[1:] - exact).max() <= allowed:
        break

print(table.target, "= exp(" if LOG else "= (")
print("   ", written(intercept, digits))
for j in np.flatnonzero(slopes):
    sign = "+" if slopes[j] > 0 else "-"
    term = f"  {sign} {written(abs(slopes[j]), digits)} × {names[j]}"
    if np.isnan(X[:, j]).any():
        term += f"  (if missing: {written(means[j], digits + 2)})"
    print(term)
print(")")
if LOG:
    print(f"The first number includes the correction factor, {model.factor:.3f}.")

# %% [markdown] slide="How much do the weights vary?"
# Would another sample give the same weights? The **bootstrap** draws rows at random, with repeats, and fits
# again. The figure shows how the prediction changes if a number rises by one standard deviation, or an
# indicator from 0 to 1.

# %% step=true
rng = np.random.default_rng(0)
refits = []
for _ in range(30 if is_large else 200):
    rows = resample(rng)  # row numbers, some of them repeated
    refit = weights(KEEP, Z_all[rows], target[rows], [lam])
    refits.append(refit[0])

# %% tags=["figure"]
from figures import draw_weights

draw_weights(w, refits, X[:, order], is_indicator[order], Z_names, target_name)

# %% [markdown] slide="Optional: how to read the weights" tags=["folded"]
# More about the figure
#
# The figure ranks the features by the size of the weight times the standard deviation of its column in $Z$. It gives
# the number of rows in each category. It leaves out an indicator with fewer than ten 1s or ten 0s, because so
# few rows cannot give a reliable weight.
#
# With `LOG`, the weights are changes in $\log y$, where 0.1 means about 10%.
#
# With `GROUP` or `TIME`, the bootstrap draws whole groups or dates. Neighbouring dates are not independent,
# so with `TIME` the bars, and the standard error of the test RMSE, are usually too small.

# %% [markdown] slide="What a weight does not mean"
# - **A weight does not show a cause.** It describes the model, with the other features fixed.
# - **A small weight does not make a feature unimportant.** Correlated features share their weight.
# - **The bars are not confidence intervals.** They do not show how far the penalty has moved the weights.

# %% [markdown] slide="Predict new rows"
# ## Predict new rows
#
# Set `NEW_PATH` to a file with the same feature columns. Until then, we practise on the table's first five rows.

# %% tags=["folded"]
# Choose the file of new rows, and define save_results(...)
import pickle
import tempfile
from pathlib import Path

RESULTS = Path("ridge_results")  # a folder beside this notebook
table_name = Path(PATH).stem
if NEW_PATH:
    source = Path(NEW_PATH).expanduser()
else:
    source = table.save_sample(Path(tempfile.mkdtemp(), f"{table_name}_sample.csv"))


def store(content, name):
    """Write a file in RESULTS. If a different file has that name, add a number to the name."""
    RESULTS.mkdir(exist_ok=True)
    first = RESULTS / name
    path, number = first, 1
    while path.exists() and path.read_bytes() != content:
        number += 1
        path = first.with_stem(f"{first.stem}-{number}")
    if not path.exists():
        path.write_bytes(content)
    return path


def save_results(new, forecast, lower, upper):
    """Save the predictions and the model, and say where they are."""
    beside_source = source.with_name(f"{source.stem}_predicted.csv")
    saved = new.save(forecast, beside_source, lower=lower, upper=upper)
    if not NEW_PATH:
        saved = store(saved.read_bytes(), beside_source.name)
    model.features = names
    model_file = store(pickle.dumps(model), f"{table_name}_model.pkl")
    if PATH == rh.data.HITTERS and not NEW_PATH:
        print(f"saved the predictions and the model in the folder {RESULTS}")
    else:
        print("saved the predictions as", saved)
        print("saved the model as", model_file)


def describe_new_rows(X_new, forecast, lower, upper):
    first = [readable(values[0], y_digits) for values in (forecast, lower, upper)]
    print(f"first prediction: {first[0]}, with the interval from {first[1]} to {first[2]}")
    outside = (X_new < np.nanmin(X, axis=0)) | (X_new > np.nanmax(X, axis=0))
    print(f"rows outside the fitted range: {outside.any(axis=1).sum():,}")
    clipped = np.abs(own_prepare.transform(X_new)) >= limit
    if clipped.any():
        count = clipped.any(axis=1).sum()
        print(f"rows with a clipped feature, for which the equation gives another value: {count:,}")


# %% step=true
new = table.read_new(source)
X_new = features_of(new)  # new.X, and with TIME the trend and seasons
forecast = model.predict(X_new)
lower, upper = interval(model, X_new, final_residuals)
describe_new_rows(X_new, forecast, lower, upper)
save_results(new, forecast, lower, upper)

# %% [markdown]
# The folder `ridge_results` is beside this notebook. **In Colab, download your results at once**, because Colab
# deletes them later: in the Files panel, click a file's three dots and choose Download.

# %% [markdown] tags=["folded"]
# Use the saved model in another notebook
#
# The model needs only scikit-learn, in the same version. Give it one column for each name in
# `model.features`, in the original units. An indicator is 0 or 1. A missing value is `np.nan`, and so are the
# indicators of a category that the model has never seen.
#
# ```python
# import pickle
#
# with open("ridge_results/hitters_model.pkl", "rb") as file:
#     model = pickle.load(file)
# print(model.features)
# ```
#
# Then call `model.predict` on your rows. Load only files that you trust, because loading one can run code.
#
# This notebook never replaces a file. If a name is taken, the new file gets a number, as in `hitters_model-2.pkl`.

# %% [markdown]
# ## Write up your analysis
#
# Double-click each answer cell, and write a few sentences.
#
# **1. The data.** What is one row, and what do you predict? What did you leave out, and why? Why does your
# split match the model's use?

# %% [markdown] tags=["answer"]
# *Write your answer here.*

# %% [markdown]
# **2. The error.** Which method did you keep, and why? Compare its test RMSE with the baseline, with units and
# standard errors. What do the five worst predictions have in common?

# %% [markdown] tags=["answer"]
# *Write your answer here.*

# %% [markdown]
# **3. The model.** Explain one weight in the equation, with its units. For which new rows would you not trust
# the interval?

# %% [markdown] tags=["answer"]
# *Write your answer here.*

# %% [markdown] slide="Summary"
# ## Summary
#
# - Hold out rows that are as new as future rows.
# - Prepare the features inside each fold.
# - Compare with a baseline, and use the test set once.
# - Give each prediction an interval.
# - Weights do not show causes.

# %% [markdown] tags=["exercises"]
# ## Exercises

# %% [markdown] tags=["task"]
# ### Exercise 1 (code): fill with medians
#
# If a column has a few very large values, its median is more typical than its mean. A model was fitted
# on `X_fit`, and will predict `X_new`. Fill the missing values (NaN) in `X_new` with medians.


# %% tags=["exercise"]
def fill_medians(X_fit, X_new):
    """Return X_new with each NaN replaced by a median."""
    # BEGIN SOLUTION
    imputer = SimpleImputer(strategy="median")
    imputer.fit(X_fit)
    return imputer.transform(X_new)
    # END SOLUTION


check.fill_medians(fill_medians)

# %% [markdown] tags=["hint"]
# `SimpleImputer` has an argument `strategy`. Which of the two tables should it learn from?

# %% [markdown] tags=["solution"]
# The medians are part of the model, so they come from `X_fit` alone. The prediction for a new row then
# does not depend on the other new rows.

# %% [markdown] tags=["task", "pencil"]
# ### Exercise 2 (pencil): one column, entered twice
#
# A table holds the same height in centimetres and in inches. Show that ridge on standardised features
# gives the two columns equal weights, and predicts as if there were one column with half the penalty.
# What happens to the place of height in a ranking of the weights?

# %% [markdown] tags=["hint"]
# After standardising, the two columns are identical. So the SSE depends only on the sum
# $a = w_1 + w_2$. For a fixed $a$, which $w_1$ and $w_2$ give the smallest penalty?

# %% [markdown] tags=["solution"]
# $w_1^2 + w_2^2 = a^2/2 + (w_1 - w_2)^2/2$ is smallest at $w_1 = w_2 = a/2$. The penalty is then
# $(\lambda/2) \, a^2$. Each column shows only half of the total weight, so height can move down the ranking.

# %% [markdown] tags=["task"]
# ### Exercise 3 (code): select features without a leak
#
# A colleague keeps the features that are most correlated with the target in the whole table, and then
# cross-validates. This is a **leak**: the held-out rows helped to build the model. Write the correct
# version for one fold. Keep `count` features, and fit ridge with $\lambda = 1$ after standardising them.

# %% tags=["exercise"]
from sklearn.feature_selection import SelectKBest, f_regression


def screened_error(X, y, fit, held, count):
    """Learn from the rows `fit`. Return the MSE on the rows `held`."""
    # BEGIN SOLUTION
    select = SelectKBest(f_regression, k=count)
    model = make_pipeline(select, StandardScaler(), Ridge(alpha=1))
    model.fit(X[fit], y[fit])
    return np.mean((y[held] - model.predict(X[held])) ** 2)
    # END SOLUTION


check.screened_error(screened_error)

# %% [markdown] tags=["hint"]
# `SelectKBest(f_regression, k=count)` keeps the features with the strongest correlation, positive or
# negative. It can be the first step of a pipeline.

# %% [markdown] tags=["solution"]
# Among many useless features, some match the target by chance. If you select them on the whole table,
# they also match it on the held-out rows, and the error is too low. A pipeline selects on `fit` alone.

# %% [markdown]
# ## Further reading
#
# - Hitters comes from *An Introduction to Statistical Learning*.
# - scikit-learn's example *Common pitfalls in the interpretation of coefficients of linear models*
#   explains what a weight means when the other features are held constant.
# - scikit-learn's example [Time-related feature engineering](https://scikit-learn.org/1.3/auto_examples/applications/plot_cyclical_feature_engineering.html)
#   predicts the demand for shared bicycles, and compares several ways to describe seasons.
