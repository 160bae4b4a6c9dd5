# %% [markdown] slide="The question" tags=["class"]
# # 10. Your own data: from a spreadsheet to predictions
#
# You have a table, and you want to predict one of its columns. Fitting ridge takes one line of code.
# Most of the work goes into another question: **how large will the error be on new rows?**

# %% [markdown] slide="By the end you can"
# **Objectives** (about 50 minutes; you need lessons 1 to 6)
#
# - turn a spreadsheet into $X$ and $y$, and split its rows correctly;
# - prepare numbers and categories in a scikit-learn pipeline;
# - compare ridge with OLS, the lasso and a simple baseline;
# - report the error and the weights, and predict new rows.

# %% tags=["homework"]
import tempfile
from pathlib import Path

import numpy as np
from sklearn.compose import TransformedTargetRegressor, make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.metrics import root_mean_squared_error
from sklearn.model_selection import KFold, TimeSeriesSplit, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler

import ridge_helpers as rh
from ridge_helpers.figures import validation

import checks as check

# %% [markdown] slide="Choose a table" tags=["class"]
# ## Read the table
#
# The example table is **Hitters**: the records and salaries of baseball players. For your own CSV or
# xlsx file, change `PATH` and `TARGET`, and run the whole notebook.

# %% step=true
PATH = rh.data.HITTERS  # or your file, such as "houses.xlsx"
TARGET = "Salary"  # the column to predict
DROP = []  # columns to leave out, such as ["agent fee"]
GROUP = None  # a column such as "patient", to predict for new groups
TIME = None  # a column of dates or years, to predict later rows
LOG = False  # True fits the logarithm of the target
NEW_PATH = None  # a second file, with rows to predict

# %% [markdown]
# In Colab, first drag your file into the Files panel (the folder icon). In Windows, write a full path
# as `r"C:\data\houses.xlsx"`. We explain the other settings when we reach them. Hitters comes from
# *An Introduction to Statistical Learning*, and its salaries are in thousands of dollars.

# %% [markdown] slide="From a table to X and y"
# `read_table` turns each category into an **indicator**: a feature such as `town=Bath`, which is 1 for
# the rows in that category and 0 for the others. A column with two categories needs only one indicator.
#
# First we list the columns that must not become features.

# %% step=true
assert not (GROUP and TIME), "Set GROUP or TIME, but not both."
left_out = list(DROP)
if GROUP or TIME:
    left_out.append(GROUP or TIME)  # we use it to split the rows

# %% [markdown] slide="Check every row and column"
# `read_table` prints what it did with every row and column.

# %% step=true
table = rh.read_table(PATH, TARGET, drop=left_out)
X, y, names = table.X, table.y, table.names

# %% [markdown]
# If `read_table` is not sure what a cell means, it stops and tells you which argument to add. A CSV file
# from Chinese Excel may need `encoding="gbk"` (Simplified) or `encoding="cp950"` (Traditional).
#
# Read the printed summary, and ask three questions.
#
# - **Will every feature be known when you predict?** If a column is computed from the target, or recorded
#   after it, the model will look excellent and be useless. Put that column in `DROP`.
# - **Is any number really a label**, such as a postcode? Add `categories=["postcode"]` to `read_table`.
# - **Which rows were left out?** If they differ from the others, your results may not apply to them.

# %% [markdown] slide="Features from dates"
# ### Features from dates (optional)
#
# If you set `TIME`, the time itself becomes a feature, the **trend**.
#
# A **season** is a pattern that repeats every year, week or day. We describe it by sines and cosines with
# one, two and three waves in that period. We add a season only if the table covers its period twice, and
# the dates are close enough together to show the waves.


# %%
def time_features(times, table_times):
    if times.dtype == float:  # numbers such as years: a trend only
        return {"trend": times}
    day = np.timedelta64(1, "D")
    days = (times - table_times.min()) / day
    gaps = np.diff(np.unique(table_times)) / day
    features = {"trend (days)": days}
    for season, period in [("year", 365.25), ("week", 7), ("day", 1)]:
        for waves in [1, 2, 3]:
            if gaps.sum() >= 2 * period and 2 * np.median(gaps) < period / waves:
                angle = 2 * np.pi * waves * days / period
                features[f"sine, {waves} per {season}"] = np.sin(angle)
                features[f"cosine, {waves} per {season}"] = np.cos(angle)
    return features


# %%
def read_times(rows):
    return rows.times(TIME)  # if an error asks, add its argument here


if TIME:
    times = read_times(table)
    for name, column in time_features(times, times).items():
        X = np.column_stack([X, column])
        names = names + [name]
        print("added the feature:", name)
assert names, "No feature is left. If the table has dates, set TIME."

# %% [markdown] slide="Split the rows"
# ## Split the rows
#
# A held-out row must be **as new to the model as a future row will be**. If one patient has rows on both
# sides, the error will look too low. So we split **units**: sets of rows that stay together.
#
# - If the rows are independent, each row is a unit.
# - If you will predict for new patients or schools, set `GROUP`. Each group is a unit.
# - If you will predict the future, set `TIME`. Each date is a unit, and we never shuffle.

# %% [markdown] slide="The test set"
# We put a fifth of the units aside as the **test set**, before we look at any picture.

# %% step=true
unit = np.arange(len(y))
if GROUP:
    unit = table.groups(GROUP)
if TIME:  # number the dates 0, 1, 2, ... from the earliest
    _, unit = np.unique(times, return_inverse=True)
units = np.unique(unit)
assert len(units) >= 5, "We need at least five rows, groups or dates."
train_units, test_units = train_test_split(units, test_size=0.2, shuffle=not TIME, random_state=0)
train = np.flatnonzero(np.isin(unit, train_units))  # row numbers
test = np.flatnonzero(np.isin(unit, test_units))
print(f"{len(train):,} training rows, {len(test):,} test rows")

# %% [markdown] slide="The folds"
# `split` gives the rows to fit and to hold out in each fold. `KFold` on groups does the job of
# scikit-learn's `GroupKFold`, and `TimeSeriesSplit` fits only on earlier dates.


# %% step=true
def split(rows):
    units = np.unique(unit[rows])
    k = 10 if X.size < 100_000 else 5  # fewer folds for a large table
    splitter = KFold(min(k, len(units)), shuffle=True, random_state=0)
    if TIME:  # hold out k blocks from the later half
        k = min(k, len(units) // 2)
        splitter = TimeSeriesSplit(k, test_size=len(units) // (2 * k))
    folds = []
    for fit, held in splitter.split(units):
        in_fit = np.isin(unit[rows], units[fit])
        in_held = np.isin(unit[rows], units[held])
        folds.append((rows[in_fit], rows[in_held]))
    return folds


# %% [markdown] slide="Prepare the features"
# ## Prepare the features
#
# - We fill each missing value with the mean of its column.
# - We standardise the numbers, as in lesson 6.
# - We only centre the indicators. Standardising would enlarge the column of a rare category, and its
#   weight would have almost no penalty.
# - We **clip** (limit) extreme values, so that one unusual held-out row cannot decide $\lambda$. This
#   changes no fitted row: none of $n$ rows can be more than $\sqrt{n}$ standard deviations from their mean.

# %% [markdown] slide="A pipeline for the preparation"
# A **column transformer** applies different steps to different columns.

# %% step=true
zero_or_one = np.isin(X[train], [0, 1]) | np.isnan(X[train])
is_indicator = zero_or_one.all(axis=0)  # True or False per column
scale = make_column_transformer(
    (StandardScaler(), ~is_indicator),  # ~ means "not"
    (StandardScaler(with_std=False), is_indicator),
)
limit = max(10, np.sqrt(len(y)))
clip = FunctionTransformer(lambda Z: np.clip(Z, -limit, limit))
fill = SimpleImputer(keep_empty_features=True)
prepare = make_pipeline(fill, scale, clip)
Z = prepare.fit_transform(X[train])  # the prepared features

# %% [markdown] slide="The logarithm of the target"
# If the target is positive and has a few very large values, try `LOG = True`. The model then fits
# $\log y$, and `back` converts its predictions. All errors and predictions stay **in the original units**,
# so you can compare the two settings.

# %% step=true
assert not LOG or y.min() > 0, "LOG needs a target that is above 0."


def forward(values):
    return np.log(values) if LOG else values


def back(values):  # the limit of 100 prevents an overflow
    return np.exp(np.minimum(values, 100)) if LOG else values


# %% [markdown] slide="A grid that follows the data"
# ## Choose $\lambda$
#
# Ridge adds $\lambda$ to each eigenvalue of $Z^\top Z$. So its grid runs from far below the smallest
# positive eigenvalue to far above the largest. The lasso's grid ends where every weight becomes zero.

# %% step=true
eigenvalues = np.linalg.svd(Z, compute_uv=False) ** 2  # of Z.T @ Z
largest = eigenvalues.max()
assert largest > 0, "No feature varies in the training rows."
smallest = eigenvalues[eigenvalues > 1e-10 * largest].min()
lams = np.geomspace(smallest / 1000, largest * 1000, 60)
all_zero = 2 * np.abs(Z.T @ forward(y[train])).max()
lowest = all_zero * np.sqrt(smallest / largest) / 100
lasso_lams = np.geomspace(lowest, all_zero, 20)
grids = {"ridge": lams, "lasso": lasso_lams, "OLS": [0]}

# %% [markdown] slide="The weights of each method"
# `weights` fits one method, and returns one row of weights for each $\lambda$.


# %% step=true
def weights(method, Z, target, lams):
    if method == "ridge":
        return rh.ridge_path(Z, target, lams).w
    if method == "lasso":
        return np.array([rh.lasso(Z, target, lam).w for lam in lams])
    return np.array([LinearRegression().fit(Z, target).coef_])


# %% [markdown] slide="Cross-validation"
# The means and standard deviations are **learned from data**, so `search` fits `prepare` again in every
# fold. It returns the held-out MSE (one row per fold, one column per $\lambda$) and the held-out
# predictions. `GridSearchCV` gives the same errors, but is slower: it prepares again for every $\lambda$.


# %% slide="Prepare, fit and predict in each fold"
def search(method, rows):
    fold_mse, predictions = [], []
    for fit, held in split(rows):
        Z_fit = prepare.fit_transform(X[fit])
        Z_held = prepare.transform(X[held])
        target = forward(y[fit])
        W = weights(method, Z_fit, target, grids[method])
        b = target.mean()  # the intercept, since Z_fit is centred
        predicted = back(Z_held @ W.T + b)
        errors = y[held].reshape(-1, 1) - predicted
        fold_mse.append(np.mean(errors**2, axis=0))
        predictions.append(predicted)
    return np.array(fold_mse), np.vstack(predictions)


# %% slide="The best λ for ridge"
ridge_mse, held_predictions = search("ridge", train)
best = ridge_mse.mean(axis=0).argmin()
print("best lam:", rh.short(lams[best]))
if best == 0:
    print("This is the smallest lam: a penalty does not help here.")
if best == len(lams) - 1:
    print("This is the largest lam: the features do not help here.")

# %%
validation.fold_curve(lams, ridge_mse)

# %% [markdown]
# If the curve is flat near its minimum, the exact value of $\lambda$ matters little. For the next
# figure, we need the weights at every $\lambda$, their names, and the targets of the held-out rows.

# %%
W = weights("ridge", Z, forward(y[train]), lams)
order = np.argsort(is_indicator, kind="stable")  # Z has numbers first
Z_names = [names[j] for j in order]
held_y = np.concatenate([y[held] for fit, held in split(train)])

# %% [markdown] slide="Predict" tags=["class"]
# > **Predict.** The figure shows the ridge weights, and the predictions for held-out rows. It starts at
# > the $\lambda$ that cross-validation chose. If we make $\lambda$ very small, which will change more: the
# > weights or the predictions? What will the predictions be at the largest $\lambda$?

# %% tags=["figure", "move", "class"]
from figures import draw_explorer

draw_explorer(lams, W, Z_names, held_y, held_predictions, ridge_mse, table.target)

# %% [markdown] slide="What to notice" tags=["notice", "class"] stops=[{"lam": 0.00029}, {"lam": 1480000}]
# - At a small $\lambda$, correlated features often have large weights of opposite sign, which cancel. The
#   weights then change much more than the predictions: **very different weights can give similar
#   predictions**.
# - At the largest $\lambda$, all the weights are almost zero. The model predicts almost the same value
#   for every row.

# %% [markdown] slide="Compare the methods"
# ## Compare the methods
#
# A **baseline** is a prediction that needs no features. Ours is the mean of the fitted rows. Each method
# gets the same folds, and its own best $\lambda$. On a large table, this is the slow step.

# %% step=true
MEAN = "mean"  # the baseline's name
scores = {MEAN: [], "ridge": ridge_mse[:, best]}  # an MSE per fold
for fit, held in split(train):
    scores[MEAN].append(np.mean((y[held] - y[fit].mean()) ** 2))
best_lam = {"ridge": lams[best]}
for method in ["OLS", "lasso"]:
    fold_mse, _ = search(method, train)
    column = fold_mse.mean(axis=0).argmin()
    scores[method] = fold_mse[:, column]
    best_lam[method] = grids[method][column]

# %% [markdown] slide="A baseline for dates"
# With `TIME`, there is a second baseline: predict the **same as last time**, which is the mean target on
# the previous date. It uses the latest value, which our models do not have. If it wins, and you will know
# that value when you predict, add it to your file as a column.

# %% step=true
LAST = "same as last time"
if TIME:
    mean_per_date = np.bincount(unit, weights=y) / np.bincount(unit)
    scores[LAST] = []
    for _, held in split(train):
        errors = y[held] - mean_per_date[unit[held] - 1]
        scores[LAST].append(np.mean(errors**2))

# %% [markdown] slide="Which method wins?"
# We report the **RMSE**, the square root of the MSE, because it has the units of the target. A difference
# is convincing only if it is large and appears in most folds.

# %% step=true
cv_rmse = {}
for name, mse in scores.items():
    cv_rmse[name] = np.sqrt(np.mean(mse))
    if name != "ridge":
        wins = np.sum(scores["ridge"] < mse)
        print(f"ridge beats {name} in {wins} of {len(mse)} folds")
print("lowest cross-validated RMSE:", min(cv_rmse, key=cv_rmse.get))

# %% tags=["figure"]
from figures import draw_comparison

draw_comparison(scores, table.target)

# %% [markdown] slide="An exact lasso"
# scikit-learn's `Lasso` can stop far from the minimum if the features are very strongly correlated. So we
# make a version whose `fit` calls the exact solver, `rh.lasso`. Its `alpha` is our $\lambda / (2n)$.


# %% step=true
class ExactLasso(Lasso):
    def fit(self, Z, target):
        exact = rh.lasso(Z, target, 2 * len(Z) * self.alpha)
        self.coef_, self.intercept_ = exact.w, exact.b
        return self


# %% [markdown] slide="The model to keep"
# If OLS or the lasso wins clearly, change `KEEP`. The whole model is one scikit-learn object: it prepares
# the features, fits the weights and converts the predictions to the original units.

# %% step=true
KEEP = "ridge"  # or "lasso", or "OLS"


def fit_model(lam, rows):
    last_step = {
        "ridge": Ridge(alpha=lam, solver="svd"),
        "lasso": ExactLasso(alpha=lam / (2 * len(rows))),
        "OLS": LinearRegression(),
    }
    pipeline = make_pipeline(prepare, last_step[KEEP])
    model = TransformedTargetRegressor(pipeline, func=forward, inverse_func=back)
    return model.fit(X[rows], y[rows])


# %% [markdown] slide="Use the test set once"
# ## Use the test set once
#
# The cross-validated error tends to be too low, because the same folds chose $\lambda$ and the method.
# The test rows chose nothing. If you change a setting after you see their error, that is no longer true.

# %% step=true
predicted = fit_model(best_lam[KEEP], train).predict(X[test])
on_test = {KEEP: predicted, MEAN: np.full(len(test), y[train].mean())}
if TIME:
    on_test[LAST] = mean_per_date[unit[test] - 1]
for name, values in on_test.items():
    rmse = rh.short(root_mean_squared_error(y[test], values))
    cv = rh.short(cv_rmse[name])
    print(f"{name}: test RMSE {rmse}, cross-validated RMSE {cv}")

# %% [markdown]
# The error on a small test set depends a lot on which rows are in it, so report both numbers. Then look
# at the **residuals**: the observed values minus the predictions.

# %% tags=["figure"]
from figures import draw_diagnostics

draw_diagnostics(y[test], predicted, table.target)

# %% [markdown]
# The residuals should form a horizontal band. If they follow a curve, add squares or products of features
# to your file. If they spread out as the prediction grows, `LOG = True` may help. Look up the five worst
# predictions in your file, because a very large error is sometimes a typing mistake.

# %%
residuals = y[test] - predicted
for i in np.argsort(-np.abs(residuals))[:5]:
    row, value = test[i], rh.short(predicted[i], 4)
    print(f"row {table.rows[row]}: observed {y[row]:g}, predicted {value}")

# %% [markdown] slide="The final model"
# ## The final model and its weights
#
# The test is done, so the final model can learn from **all** the rows. We choose $\lambda$ again, and fit.

# %% step=true
every_row = np.arange(len(y))
fold_mse, _ = search(KEEP, every_row)
lam = grids[KEEP][fold_mse.mean(axis=0).argmin()]
model = fit_model(lam, every_row)
w = model.regressor_[-1].coef_  # from the pipeline's last step
print(f"final model: {KEEP} with lam = {rh.short(lam)}")

# %% [markdown] slide="How much do the weights vary?"
# Would another sample give the same weights? The **bootstrap** imitates a new sample. It draws units
# from our table at random, so that some come several times and others never. Then it fits again.

# %% step=true
Z_all = prepare.fit_transform(X)
rng = np.random.default_rng(0)
refits = []
for _ in range(200 if X.size < 100_000 else 30):
    drawn = rng.choice(units, size=len(units))
    copies = np.bincount(drawn, minlength=len(units))
    rows = np.repeat(every_row, copies[unit])
    refit = weights(KEEP, Z_all[rows], forward(y[rows]), [lam])
    refits.append(refit[0])

# %% [markdown] slide="How to read the weights"
# The weight of a numerical feature is the change in the prediction per standard deviation. The weight of an
# indicator is the change from 0 to 1. With `LOG`, these are changes in $\log y$, where 0.1 means about 10%.
#
# The figure ranks both kinds by the size of the weight times the standard deviation of its column in $Z$.
# It gives the number of rows in each category. It leaves out an indicator with fewer than ten 1s or ten
# 0s, because so few rows cannot give a reliable weight.

# %% tags=["figure"]
from figures import draw_weights

draw_weights(w, refits, X[:, order], is_indicator[order], Z_names, table.target, LOG)

# %% [markdown] slide="What a weight does not mean"
# **What a weight does not mean**
#
# - **A weight does not show a cause.** It describes the model's predictions, with the other features fixed.
# - **A small weight does not make a feature unimportant.** Correlated features share their weight.
# - **The bars are not confidence intervals.** They show how the weights vary between samples, but not how
#   far the penalty has moved them. With `TIME`, they are usually too narrow.

# %% [markdown]
# ## Predict new rows
#
# Set `NEW_PATH` to a file with the same feature columns, in any order. Until you do, we practise on a
# temporary file with the first five rows of the table.

# %%
source = NEW_PATH
if not NEW_PATH:
    source = table.save_sample(Path(tempfile.mkdtemp(), "new_rows.csv"))
source = Path(source).expanduser()

# %% [markdown] slide="Predict new rows"
# `read_new` reads a file of new rows. The model prepares them with the means and standard deviations
# that it learned. A category that it has never seen counts as a missing value.

# %% step=true
new = table.read_new(source)
X_new = new.X

# %%
if TIME:
    for column in time_features(read_times(new), times).values():
        X_new = np.column_stack([X_new, column])

# %% step=true
forecast = model.predict(X_new)
print("first prediction:", rh.short(forecast[0], 4))

# %% [markdown]
# A prediction is less reliable if a feature is outside the range that the model has seen, as a future
# date always is. We count such rows, and save all the rows with their predictions.
#
# **In Colab, download the saved file at once**, because Colab deletes your files when the runtime ends. It
# is beside your `NEW_PATH` file in the Files panel: click its three dots, and choose Download.

# %%
outside = (X_new < np.nanmin(X, axis=0)) | (X_new > np.nanmax(X, axis=0))
print("rows outside the fitted range:", outside.any(axis=1).sum())
saved = new.save(forecast, source.with_name(f"{source.stem}_predicted.csv"))
print(f"saved {saved.name} in the same folder as {source.name}")

# %% [markdown]
# ## Write up your analysis
#
# Double-click each answer cell, and write a few sentences. Then you can hand in this notebook.
#
# **1. The data.** What is one row, and what do you predict? Which rows and columns did you leave out, and
# why? Why does your split match the way that the model will be used?

# %% [markdown] tags=["answer"]
# *Write your answer here.*

# %% [markdown]
# **2. The error.** Which method did you keep, and why? Give its test RMSE with units, and compare it with
# the baseline. What do the five worst predictions have in common?

# %% [markdown] tags=["answer"]
# *Write your answer here.*

# %% [markdown]
# **3. The model.** Explain one weight in words, with its units. For which new rows would you not trust
# the model?

# %% [markdown] tags=["answer"]
# *Write your answer here.*

# %% [markdown] slide="Summary"
# ## Summary
#
# - Leave out any column that will not be known when you predict.
# - Hold out rows that are as new as future rows: whole groups, or later dates.
# - Fill missing values and standardise inside each fold.
# - Compare with a baseline, and use the test set once.
# - Weights describe the model. They do not show causes.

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
# - scikit-learn's example *Common pitfalls in the interpretation of coefficients of linear models*
#   explains what a weight means when the other features are held constant.
# - scikit-learn's example [Time-related feature engineering](https://scikit-learn.org/1.3/auto_examples/applications/plot_cyclical_feature_engineering.html)
#   predicts the demand for shared bicycles, and compares several ways to describe seasons.
