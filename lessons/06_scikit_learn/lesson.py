# %% [markdown] slide="The question"
# # 6. Ridge in scikit-learn and in other libraries
#
# You have chosen a penalty carefully. A colleague types the same number into another library. A second
# colleague uses your library, but records one feature in different units. **Do they get the same model
# as you?**

# %% [markdown] slide="By the end you can"
# **Objectives** (about 50 minutes)
#
# - fit `Ridge`, and say what `fit_intercept=False` does;
# - predict how a change of unit affects a ridge fit;
# - tune a pipeline, score it on a test set and draw the result;
# - convert another library's penalty to our $\lambda$, and test the conversion.

# %% tags=["homework"]
import matplotlib.pyplot as plt
import numpy as np
from sklearn.linear_model import Ridge, SGDRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import ridge_helpers as rh

import checks as check

plt.style.use(rh.style.SHEET)  # large type for our own plots

# %% [markdown] slide="The data"
# We simulate two correlated features. The true weights are $(2, -1)$, and the true intercept is 0.

# %% step=true
n = 80
rng = np.random.RandomState(42)  # numpy's older random generator
X = rng.randn(n, 2)  # standard normal numbers
X[:, 1] = 0.85 * X[:, 0] + 0.35 * X[:, 1]
y = X @ [2, -1] + 0.8 * rng.randn(n)
print(f"correlation = {np.corrcoef(X[:, 0], X[:, 1])[0, 1]:.2f}")

# %% [markdown] slide="The same alpha, different models"
# ## The same `alpha`, different models
#
# In scikit-learn, an object that fits a model is called an **estimator**. `Ridge` and `SGDRegressor`
# both minimise squared error with $L_2$ regularisation, and both call the penalty `alpha`. We give them
# the same `alpha`, and print their weights, `coef_`.

# %% [markdown]
# `SGDRegressor` uses the stochastic gradient descent of lesson 4. Its other settings here fix its random
# seed, and make it run long enough to converge.

# %% step=true
ridge = Ridge(alpha=0.25)
sgd = SGDRegressor(alpha=0.25, max_iter=5000, tol=None, random_state=0)
print("Ridge:        w =", ridge.fit(X, y).coef_.round(2))
print("SGDRegressor: w =", sgd.fit(X, y).coef_.round(2))

# %% [markdown] slide="Three questions about a penalty"
# The two estimators do not even agree on the sign of $w_2$, but neither is wrong. The value of
# a penalty defines a model only when we can answer three questions:
#
# 1. How is the **intercept** treated?
# 2. In which **units** are the features?
# 3. What exactly is the **objective** that is minimised?

# %% [markdown] slide="The Ridge estimator"
# ## The `Ridge` estimator
#
# `Ridge` minimises the objective of this course. Its `alpha`, written $\alpha$, is our $\lambda$:
#
# $$\|y - Xw - b\|_2^2 + \alpha \|w\|_2^2.$$
#
# The method `fit` stores $w$ as `coef_`, and $b$ as `intercept_`.

# %% step=true
model = Ridge(alpha=0.25)
model.fit(X, y)
print(f"w = {model.coef_.round(4)},  b = {model.intercept_:.4f}")

# %% [markdown]
# `Ridge` does the same calculation as lesson 2: it centres the data and solves the ridge equations.
# We check the weights, and also the predictions that the method `predict` returns.

# %%
X_centred = X - X.mean(axis=0)
y_centred = y - y.mean()
matrix = X_centred.T @ X_centred + 0.25 * np.eye(2)
w = np.linalg.solve(matrix, X_centred.T @ y_centred)
predicted = y.mean() + X_centred @ w
print("same weights:    ", np.allclose(model.coef_, w))
print("same predictions:", np.allclose(model.predict(X), predicted))

# %% [markdown] slide="fit_intercept=False"
# ## The intercept
#
# We do not want to penalise the intercept. Some people think that `fit_intercept=False` is the way to
# ask for this. On our data, the setting changes the weights very little.

# %% step=true
without_b = Ridge(alpha=0.25, fit_intercept=False).fit(X, y)
print(f"w = {without_b.coef_.round(4)},  b = {without_b.intercept_}")

# %% [markdown] slide="Predict"
# > **Predict.** We add the same constant $c$ to every $y_i$, for example $c = 10$. The effect of each
# > feature on $y$ stays the same. Which weights change: those fitted with an intercept, those fitted
# > without one, both or neither?

# %% tags=["figure"]
from figures import draw_shifted


def fit(target, fit_intercept):
    # rh.ridge fits the same model as Ridge, and is faster on small data.
    return rh.ridge(X, target, lam=0.25, fit_intercept=fit_intercept)


draw_shifted(X, y, fit)

# %% [markdown] slide="What to notice" tags=["notice"] stops=[{"c": -10}, {"c": 10}, {"c": 0}]
# - With an intercept, $b$ increases by $c$. The weights and the error **do not change**.
# - Without an intercept, the weights move along a straight line. The predictions stay around zero, so
#   the error becomes large.
# - The fits nearly agree at $c = 0$ only because the true intercept is 0.

# %% [markdown] slide="Why the weights change"
# `fit_intercept=False` **removes** the intercept: it sets $b = 0$ and does not centre the data.
#
# Let $\mathbf{1}$ be a column of ones, and $\bar{x}$ the column means. Then
# $X^\top \mathbf{1} = n \bar{x}$, so the weights for the target $y + c \mathbf{1}$ are
#
# $$\begin{aligned}
# w_c &= (X^\top X + \lambda I)^{-1} X^\top (y + c \mathbf{1}) \\
# &= w_{c=0} + c \, n \, (X^\top X + \lambda I)^{-1} \bar{x}.
# \end{aligned}$$
#
# As $c$ varies, this is a straight line. The default, `fit_intercept=True`, fits $b$ and does not
# penalise it.

# %% [markdown]
# Could we centre $X$ only? Then $\bar{x} = 0$ and the weights would not change, but every prediction
# would be too low by the mean of $y$. Could we add a column of ones to $X$? Then its weight would be
# penalised like any other. So use `fit_intercept=False` only if you have centred both $X$ and $y$, or
# if you know that $b = 0$.

# %% [markdown] slide="A change of unit"
# ## The units
#
# Suppose that we record feature 2 in centimetres instead of metres. Its column is multiplied by
# $a = 100$, so the same predictions need the weight $w_2 / a$.
#
# We fit in the new unit, and then convert the weight back to the original unit for comparison.

# %% [markdown]
# For this experiment we use two moderately correlated features with equal true weights. To
# **standardise** a column means to subtract its mean and divide by its standard deviation. Even when
# `rh.ridge` standardises, it returns weights for the columns that we gave it.

# %% step=true
X_pair, y_pair = rh.data.pair(0, rho=0.6, w=(1.5, 1.5))


def refit(a, lam, standardize):
    X_new = X_pair * [1, a]  # multiply column 2 by a
    fitted = rh.ridge(X_new, y_pair, lam, standardize=standardize)
    return fitted.w * [1, a]  # back to the original unit


# %% [markdown] slide="Predict"
# > **Predict.** We compare OLS, ridge on the raw (unscaled) columns, and ridge on standardised columns.
# > Which of the three fits depend on $a$? When $a$ is large, is $w_2$ shrunk more, or less? What
# > happens to $w_1$?

# %% tags=["figure", "move"]
from figures import draw_rescaled

draw_rescaled(X_pair, y_pair, refit, lam=60)

# %% [markdown] slide="What to notice" tags=["notice"] stops=[{"a": 1}, {"a": 0.01}, {"a": 100}, {"a": 2.51}]
# - **Only raw ridge** depends on $a$.
# - For small $a$, raw ridge shrinks $w_2$ almost to zero, and $w_1$ increases.
# - For large $a$, raw ridge hardly penalises $w_2$. Then $w_1$ decreases, and $w_2$ becomes **larger**
#   than in OLS.
# - The disc of lesson 3 becomes an ellipse (shaded).

# %% [markdown] slide="The unit sets the feature's penalty"
# The column $a x_2$ with the weight $w_2 / a$ gives the same SSE as before, but a different penalty:
#
# $$\lambda w_1^2 + \lambda \Big(\frac{w_2}{a}\Big)^2 = \lambda w_1^2 + \frac{\lambda}{a^2} \, w_2^2.$$
#
# **When you choose a feature's unit, you also choose its penalty.**
#
# Standardising divides $a x_2$ by its standard deviation. The standard deviation is also $a$ times as
# large, so $a$ cancels.

# %% [markdown]
# To test the formula, we keep the original data, and add the two penalties $\lambda$ and $\lambda / a^2$ to
# the diagonal of $X^\top X$.

# %%
a = 3
centred = X_pair - X_pair.mean(axis=0)
matrix = centred.T @ centred + np.diag([60, 60 / a**2])
w = np.linalg.solve(matrix, centred.T @ (y_pair - y_pair.mean()))
print("two penalties: ", w.round(4))
print("change of unit:", refit(a, 60, standardize=False).round(4))

# %% [markdown] slide="Pipelines"
# ## Pipelines
#
# `Ridge` does not standardise; `StandardScaler` does. A **pipeline** joins them into one estimator. Its
# `fit` stores each column's mean and standard deviation, and its `predict` applies these to new rows.

# %% step=true
pipeline = make_pipeline(StandardScaler(), Ridge(alpha=60))

# %% [markdown] slide="The same row in two units"
# We predict the same new row twice: once with feature 2 in metres, and once in centimetres.

# %% step=true
X_cm = X_pair * [1, 100]
models = {"Ridge alone": Ridge(alpha=60), "pipeline": pipeline}
for name, model in models.items():
    in_m = model.fit(X_pair, y_pair).predict([[0, 1]])
    in_cm = model.fit(X_cm, y_pair).predict([[0, 100]])
    print(f"{name:>11}: {in_m[0]:.2f} (1 m), {in_cm[0]:.2f} (100 cm)")

# %% [markdown]
# Only the pipeline gives the same prediction in both units. Its steps are `pipeline[0]`, the scaler,
# and `pipeline[1]`, the ridge model. The ridge model receives standardised columns, so each weight in
# its `coef_` is the effect of **one standard deviation** of a feature. Exercise 3 converts these
# weights to the original units.
#
# Standardising assumes that a change of one standard deviation is about equally important in every
# feature. If all the columns already have the same unit, as the pixels of an image do, raw ridge may be
# the better choice.

# %% [markdown]
# ## Tune, test and draw
#
# We repeat lesson 5's procedure with scikit-learn's tools.

# %%
from sklearn.linear_model import LinearRegression, RidgeCV
from sklearn.metrics import mean_squared_error, r2_score
from sklearn.model_selection import (
    GridSearchCV,
    KFold,
    train_test_split,
)

# %% [markdown] slide="First, hold out a test set"
# The diabetes data (Efron, Hastie, Johnstone and Tibshirani, 2004) record how the disease progressed in
# each patient. The features are ten measurements, with their squares and products. We keep a quarter of
# the rows as a test set.

# %% step=true
X_all, y_all = rh.data.diabetes(products=True)
split = train_test_split(X_all, y_all, test_size=0.25, random_state=0)
X_train, X_test, y_train, y_test = split
print("training:", X_train.shape, " test:", X_test.shape)

# %% [markdown] slide="RidgeCV and its default grid"
# `RidgeCV` chooses `alpha` by cross-validation, leaving out one row at a time, and then refits. By
# default it tries only **three** values: 0.1, 1 and 10. Its `best_score_` is the negative of the
# held-out MSE.

# %% step=true
wide_grid = np.logspace(-2, 5, 29)
tuners = {"default": RidgeCV(), "wide": RidgeCV(alphas=wide_grid)}
for name, tuner in tuners.items():
    model = make_pipeline(StandardScaler(), tuner)
    model.fit(X_train, y_train)  # fits the scaler, then the tuner
    mse = -tuner.best_score_
    print(f"{name:>7}: alpha = {tuner.alpha_:3.0f}, MSE = {mse:.0f}")

# %% [markdown]
# The default search chooses the largest value of its grid, and gives no warning. The wide grid finds a
# lower error, so always pass your own grid.
#
# `RidgeCV` is fast because it uses a formula that lesson 7 derives. If you pass `cv=5`, it uses five
# folds instead of that formula. It does not shuffle the rows, and unless you set `scoring`, its score
# becomes the mean of the folds' $R^2$.

# %% [markdown] slide="GridSearchCV tunes the whole pipeline"
# With `RidgeCV`, the scaler is fitted first, so it uses rows that are later held out. This is a
# small **data leak**. `GridSearchCV` avoids it, because it refits the whole pipeline in every fold.
#
# The name `ridge__alpha`, with two underscores, means the setting `alpha` of the step `ridge`.

# %% [markdown]
# Each value in the grid replaces the pipeline's own `alpha`. scikit-learn always maximises a score, so we
# ask for the negative MSE. The folds are not those of `RidgeCV`, so do not compare the two MSEs.

# %% step=true
grid = {"ridge__alpha": [1, 10, 100, 1000, 10_000]}
folds = KFold(5, shuffle=True, random_state=0)
scoring = "neg_mean_squared_error"
search = GridSearchCV(pipeline, grid, cv=folds, scoring=scoring)
search.fit(X_train, y_train)
print(f"{search.best_params_},  MSE = {-search.best_score_:.0f}")

# %% [markdown] slide="Score the test set, once"
# `search` has refitted the best pipeline on all the training rows. Now we use the test set, and compare
# ridge with OLS (`LinearRegression`).

# %% step=true
ols = make_pipeline(StandardScaler(), LinearRegression())
ols.fit(X_train, y_train)
models = {"OLS": ols, "ridge": search}
for name, model in models.items():
    predicted = model.predict(X_test)
    mse = mean_squared_error(y_test, predicted)
    r2 = r2_score(y_test, predicted)
    print(f"test MSE = {mse:.0f},  test R^2 = {r2:.2f}  for {name}")

# %% [markdown]
# On this test set, ridge has the lower MSE and therefore the higher $R^2$. The test MSE depends on which
# rows were held out, so report it with its standard error, as in lesson 5.

# %%
squared_errors = (y_test - search.predict(X_test)) ** 2
standard_error = squared_errors.std(ddof=1) / np.sqrt(len(y_test))
print(f"ridge: {squared_errors.mean():.0f} +/- {standard_error:.0f}")

# %% [markdown]
# Estimators also have a method `score`, but be careful with it. For `Ridge` and for our pipeline it
# returns $R^2$. For `GridSearchCV` it returns the score that you chose with `scoring`.

# %%
best_pipeline = search.best_estimator_
print(f"pipeline's score: {best_pipeline.score(X_test, y_test):.2f}")
print(f"search's score:   {search.score(X_test, y_test):.0f}")

# %% [markdown] slide="Draw the result"
# A score does not show which predictions are wrong. So we plot each test patient's prediction against
# the observed value. The first layer of the picture is the diagonal, where the two are equal.


# %% step=true
def plot_diagonal():
    plt.axline((0, 0), slope=1, color="grey", linestyle="--")
    plt.xlabel("observed y")
    plt.ylabel("predicted y")
    plt.title("Predictions for the test set")


# %% [markdown] slide="Add the predictions"
# The second layer has one point for each patient. We draw it once for each model.


# %% step=true
def plot_points(model, name, color, marker):
    predicted = model.predict(X_test)
    plt.plot(y_test, predicted, marker, color=color, label=name, ms=5)


# %% [markdown]
# The marker `"s"` is a square and `"o"` is a circle, and `ms` sets their size.

# %% alt="Predicted against observed values for the test patients. The points of both models rise less steeply than the diagonal, and those of OLS are more widely scattered than those of ridge."
plot_diagonal()
plot_points(ols, "OLS", rh.style.VERMILION, "s")
plot_points(search, "ridge", rh.style.BLUE, "o")
plt.legend(loc="upper left")
plt.show()

# %% [markdown] slide="What to notice" tags=["notice"]
# - The vertical distance from a point to the diagonal is that patient's error.
# - The predictions of ridge vary less than those of OLS.
# - Both models tend to predict too high for low $y$, and too low for high $y$. This is usual when the
#   features explain only part of $y$.

# %% [markdown] slide="One rule converts every penalty"
# ## The objective
#
# Libraries multiply the two terms of the objective by different positive constants, $A$ and $B$.
# Dividing an objective by $A$ does not move its minimum. So
#
# $$A \cdot \mathrm{SSE} + B \, \|w\|_2^2 \quad \text{is ridge with} \quad \lambda = \frac{B}{A}.$$
#
# To convert a penalty, find the objective in the library's documentation, and divide $B$ by $A$.

# %% [markdown] slide="Conversions within scikit-learn"
# | Estimator | It minimises | Our $\lambda$ |
# |---|---|---|
# | `Ridge(alpha)` | $\mathrm{SSE} + \alpha \Vert w\Vert_2^2$ | $\alpha$ |
# | `SGDRegressor(alpha)` | $\frac{1}{2n} \mathrm{SSE} + \frac{\alpha}{2} \Vert w\Vert_2^2$ | $n \alpha$ |
# | `ElasticNet(alpha, l1_ratio=0)` | $\frac{1}{2n} \mathrm{SSE} + \frac{\alpha}{2} \Vert w\Vert_2^2$ | $n \alpha$ |
# | `LinearSVR(C)`, squared loss | $\mathtt{C} \cdot \mathrm{SSE} + \frac{1}{2} \Vert w\Vert_2^2$ | $1 / (2 \mathtt{C})$ |

# %% [markdown] step=true
# This explains our first experiment. For `SGDRegressor`, $A = 1/(2n)$ and $B = \alpha / 2$, so its
# penalty was $n$ times as large as that of `Ridge`.

# %% [markdown] slide="Test the conversion"
# We ask three estimators for the same $\lambda$. `ElasticNet` combines the $L_1$ and $L_2$ penalties, and
# `l1_ratio` is the fraction that is $L_1$.

# %% [markdown]
# Some versions give a warning when `l1_ratio` is exactly 0, so we use a very small value. Lesson 9
# explains `ElasticNet`, and an optional section of this lesson tests `LinearSVR`.

# %%
from sklearn.linear_model import ElasticNet

# %% step=true
lam = 20
alpha = lam / n
ridge = Ridge(alpha=lam)
sgd = SGDRegressor(alpha=alpha, max_iter=5000, tol=None, random_state=0)
net = ElasticNet(alpha=alpha, l1_ratio=1e-6, tol=1e-10)
print("Ridge:        w =", ridge.fit(X, y).coef_.round(2))
print("SGDRegressor: w =", sgd.fit(X, y).coef_.round(2))
print("ElasticNet:   w =", net.fit(X, y).coef_.round(2))

# %% [markdown]
# The three estimators now give the same weights.

# %% [markdown] slide="Strength, radius and inverse strength"
# These three settings are easy to confuse:
#
# - `alpha` is the **strength** of the penalty. A larger value gives a smaller $\|w\|_2$.
# - The budget $C$ of lesson 3 is a **radius**: $\|w\|_2$ cannot exceed it.
# - scikit-learn's `C`, as in `LinearSVR`, is an **inverse strength**. It multiplies the loss, and is
#   not a limit on $\|w\|_2$.

# %% [markdown] slide="Conversions from other libraries"
# ### Other libraries
#
# | Setting | What it does | Our $\lambda$ |
# |---|---|---|
# | a penalty $\alpha$ added to the MSE | minimises $\mathrm{MSE} + \alpha \Vert w\Vert_2^2$ | $n \alpha$ |
# | PyTorch's `SGD`, with `weight_decay` $= \alpha$ | adds $\alpha w$ to $\nabla \mathrm{MSE}$ | $n \alpha / 2$ |
# | R's `glmnet`, with `lambda` $= \lambda_{\mathrm{glmnet}}$ | standardises $X$ and $y$ | $n \lambda_{\mathrm{glmnet}} / \mathrm{sd}(y)$ |
#
# For glmnet, use this $\lambda$ after `StandardScaler`. The standard deviation $\mathrm{sd}(y)$ is
# `y.std()`.

# %% [markdown]
# The first row is the objective of lesson 4. glmnet also has a setting called `alpha`, but that is the
# fraction of $L_1$ in its penalty: ridge is `alpha=0`.
#
# Optional sections derive the last two rows. **This lesson does not run PyTorch or glmnet.** Before you
# rely on a conversion, fit both libraries to one small data set and compare their weights.

# %% [markdown] slide="Old code: normalize=True"
# ## Two pitfalls in old code
#
# Many tutorials use `Ridge(normalize=True)`, which scikit-learn 1.2 removed. It divided each centred
# column by its **length**, which is $\sqrt{n}$ times its standard deviation.
#
# That is the same as standardising, and then multiplying each column by $a = 1 / \sqrt{n}$. So the penalty
# on the standardised columns was $\alpha / a^2 = n \alpha$.

# %% [markdown] slide="Replacing normalize=True"
# We imitate the old setting with `alpha=0.25`, and compare its predictions with those of two pipelines.

# %% step=true
X_centred = X - X.mean(axis=0)
X_old = X_centred / np.linalg.norm(X_centred, axis=0)
old = Ridge(alpha=0.25).fit(X_old, y).predict(X_old)
for alpha in [0.25, 0.25 * n]:
    model = make_pipeline(StandardScaler(), Ridge(alpha=alpha))
    new = model.fit(X, y).predict(X)
    print(f"alpha = {alpha:4}: the same? {np.allclose(new, old)}")

# %% [markdown]
# If you replace `normalize=True` by a scaler and keep the old `alpha`, the penalty becomes $n$ times too
# weak, and there is no warning.
#
# In every conversion, $n$ is the number of rows **in that fit**. Five-fold cross-validation trains on
# four fifths of the rows, and the final fit uses them all. So no single converted `alpha` is right
# for both, and it is better to tune again.

# %% [markdown] slide="Old code: write scoring=, not score="
# Old code may choose the score with `score=` or `score_func=`. The correct name is **`scoring=`**, in both
# `GridSearchCV` and `RidgeCV`. This mistake is easy to find, because it raises an error.

# %% step=true
try:
    RidgeCV(score="r2")
except TypeError:
    print('score="r2" raises a TypeError')

tuner = RidgeCV(alphas=wide_grid, scoring="r2").fit(X, y)
print(f'scoring="r2" works, and chooses alpha = {tuner.alpha_:.2f}')

# %% [markdown] slide="Summary"
# ## Summary
#
# - `Ridge`'s `alpha` is our $\lambda$. For other estimators, write the objective as
#   $A \cdot \mathrm{SSE} + B \|w\|_2^2$. Then $\lambda = B / A$.
# - `fit_intercept=False` removes the intercept. The default fits it without a penalty.
# - A feature's unit sets its penalty, so standardise inside a pipeline.
# - Tune on a wide grid. Then score the test set once, and draw the predictions.
# - Test a conversion by comparing weights.

# %% [markdown] tags=["exercises"]
# ## Exercises

# %% [markdown] tags=["task", "pencil"]
# ### Exercise 1 (pencil): convert a penalty
#
# `SGDRegressor` minimises $\frac{1}{2n} \mathrm{SSE} + \frac{\alpha}{2} \|w\|_2^2$. A colleague fits
# `SGDRegressor(alpha=0.01)` to 200 rows. Which `alpha` gives the same weights in `Ridge`? Which would it
# be for 1,000 rows?

# %% [markdown] tags=["hint"]
# `Ridge` minimises $\mathrm{SSE} + \lambda \|w\|_2^2$. Multiply the colleague's objective by a constant,
# so that it has this form.

# %% [markdown] tags=["solution"]
# Multiplying by $2n$ gives $\mathrm{SSE} + n \alpha \|w\|_2^2$, so $\lambda = n \alpha$. For 200 rows,
# use `Ridge(alpha=2)`. For 1,000 rows, use `Ridge(alpha=10)`.

# %% [markdown] tags=["task", "pencil"]
# ### Exercise 2 (pencil): every row twice
#
# By mistake, every row of your data appears twice. If `alpha` stays the same, what happens to the
# weights of `Ridge`? What happens to those of `SGDRegressor`, when it has converged? Finally, what
# happens to the `alpha` that `RidgeCV` chooses by leaving out one row at a time?

# %% [markdown] tags=["hint"]
# The SSE doubles, and so does $n$. For the last question, think about which rows remain in the training
# set when one row is held out.

# %% [markdown] tags=["solution"]
# `Ridge` now minimises $2 \, \mathrm{SSE} + \alpha \|w\|_2^2$. This is the original problem with
# $\lambda = \alpha / 2$, so it shrinks the weights less. `SGDRegressor` divides the SSE by the number of
# rows, so its objective and its weights do not change.
#
# Each row that `RidgeCV` holds out has a copy in the training set, so the held-out error is closer to a
# training error. `RidgeCV` therefore tends to choose too small a penalty, and to report too low an error.

# %% [markdown] tags=["task"]
# ### Exercise 3 (code): weights in the original units
#
# A colleague wants to use your model in a spreadsheet. You have a fitted
# `make_pipeline(StandardScaler(), Ridge(...))`. Find the `w` and `b` for which `X @ w + b` equals the
# pipeline's predictions, where `X` is not standardised.


# %% tags=["exercise"]
def original_units(pipeline):
    """Return the weights w and intercept b for unscaled features."""
    # BEGIN SOLUTION
    scaler = pipeline[0]
    ridge = pipeline[1]
    w = ridge.coef_ / scaler.scale_
    b = ridge.intercept_ - scaler.mean_ @ w
    return w, b
    # END SOLUTION


check.original_units(original_units)

# %% [markdown] tags=["hint"]
# The scaler is `pipeline[0]`, and it computes `(X - scaler.mean_) / scaler.scale_`. Substitute this into
# the model `pipeline[1]`, and collect the terms that do not contain `X`.

# %% [markdown] tags=["solution"]
# Let $\tilde w$ and $\tilde b$ be the weights and the intercept inside the pipeline. Its prediction is
# $\tilde b + \sum_j \tilde w_j (x_j - \bar x_j) / \mathrm{sd}(x_j)$. So
# $w_j = \tilde w_j / \mathrm{sd}(x_j)$. The intercept changes too: $b = \tilde b - \sum_j w_j \bar x_j$.

# %% [markdown] tags=["task"]
# ### Exercise 4 (code): reproduce a model from R
#
# A paper reports the model `glmnet(X, y, alpha=0, lambda=lam_glmnet)`, with default values for the other
# settings. Use the lesson's conversion table to return a fitted scikit-learn model. Its `predict` must
# take unscaled rows and give the same predictions as glmnet.


# %% tags=["exercise"]
def from_glmnet(X, y, lam_glmnet):
    """Return a fitted model that predicts as glmnet's ridge does."""
    # BEGIN SOLUTION
    lam = len(y) * lam_glmnet / y.std()
    model = make_pipeline(StandardScaler(), Ridge(alpha=lam))
    return model.fit(X, y)
    # END SOLUTION


check.from_glmnet(from_glmnet)

# %% [markdown] tags=["hint"]
# Ask the lesson's three questions, about the intercept, the units and the objective. glmnet fits an
# intercept and does not penalise it. Its `alpha=0` only selects ridge.

# %% [markdown] tags=["solution"]
# glmnet treats the intercept as `Ridge` does. It standardises the columns, so we need the scaler. Its
# objective gives $\lambda = n \lambda_{\mathrm{glmnet}} / \mathrm{sd}(y)$.
#
# So at a fixed $\lambda_{\mathrm{glmnet}}$, the unit of $y$ affects how much glmnet shrinks. This does not
# happen with `Ridge`: multiplying $y$ by a constant multiplies all its weights by that constant.

# %% [markdown] tags=["task"]
# ### Exercise 5 (code): a penalty for each feature
#
# You want to give each feature its own penalty $\lambda_j > 0$, and minimise
# $\mathrm{SSE} + \sum_j \lambda_j w_j^2$. The $\lambda_j$ are in the numpy array `lams`. You cannot
# pass it as `alpha`, because `Ridge` reads an array as one penalty for each *column of `y`*. Instead, use
# `Ridge(alpha=1)` and change the units of the features. Return the weights in the original units.


# %% tags=["exercise"]
def uneven_ridge(X, y, lams):
    """Return the weights when feature j has the penalty lams[j]."""
    # BEGIN SOLUTION
    a = 1 / np.sqrt(lams)
    model = Ridge(alpha=1).fit(X * a, y)
    return a * model.coef_
    # END SOLUTION


check.uneven_ridge(uneven_ridge)

# %% [markdown] tags=["hint"]
# Multiplying a column by $a$ changes its penalty from $\lambda$ to $\lambda / a^2$. Which $a_j$ changes a
# penalty of 1 to $\lambda_j$?

# %% [markdown] tags=["solution"]
# Multiply column $j$ by $a_j = 1 / \sqrt{\lambda_j}$ and fit. Then multiply weight $j$ by $a_j$, to return
# to the original unit. Standardising is the special case $\lambda_j = \lambda \, \mathrm{sd}(x_j)^2$.

# %% [markdown]
# ## Optional: `LinearSVR` and its `C`
#
# `LinearSVR` is a support-vector machine for regression. It ignores errors smaller than its setting
# `epsilon`. With `epsilon=0` and a squared loss, it minimises
# $\mathtt{C} \cdot \mathrm{SSE} + \frac{1}{2} \|w\|_2^2$. So $A = \mathtt{C}$, $B = 1/2$ and
# $\lambda = 1 / (2 \mathtt{C})$. It also penalises its intercept, so we give it centred data.

# %%
from sklearn.svm import LinearSVR


def svr_weights(C):
    loss = "squared_epsilon_insensitive"
    svr = LinearSVR(C=C, loss=loss, epsilon=0, dual=False)
    return svr.fit(X_centred, y_centred).coef_


print("LinearSVR: w =", svr_weights(C=1 / (2 * lam)).round(2))
print("Ridge:     w =", Ridge(alpha=lam).fit(X, y).coef_.round(2))

# %% [markdown]
# Next we use the same number in three ways: as `alpha`, as the radius of lesson 3, and as the `C` of
# `LinearSVR`. The table shows $\|w\|_2$ for each.

# %%
print("value   as alpha  as radius       as C")
for value in [0.01, 0.1, 1, 10, 100]:
    as_alpha = np.linalg.norm(Ridge(alpha=value).fit(X, y).coef_)
    as_radius = np.linalg.norm(rh.constrained_ridge(X, y, C=value).w)
    as_C = np.linalg.norm(svr_weights(C=value))
    print(f"{value:5} {as_alpha:10.2f} {as_radius:10.2f} {as_C:10.2f}")

# %% [markdown]
# With a radius, the norm never exceeds the value. With `C`, the norm also increases with the value,
# which is why the two are often confused. But in the first three rows the norm is larger than `C`, so
# `C` is not a limit.

# %% [markdown]
# ## Optional: weight decay
#
# With `weight_decay` $= \alpha$, PyTorch's `SGD` adds $\alpha w$ to the gradient of the loss. This term
# is the gradient of $\frac{\alpha}{2} \|w\|_2^2$. If the loss is the MSE, then $A = 1/n$ and
# $B = \alpha / 2$, so $\lambda = n \alpha / 2$. We imitate the update with numpy. This tests our
# algebra, and not PyTorch itself.

# %%
weight_decay = 2 * lam / n
w = np.zeros(2)
for _ in range(500):
    gradient = 2 / n * X_centred.T @ (X_centred @ w - y_centred)
    w = w - 0.1 * (gradient + weight_decay * w)
print("weight decay: w =", w.round(4))
print("Ridge:        w =", Ridge(alpha=lam).fit(X, y).coef_.round(4))

# %% [markdown]
# PyTorch also applies the decay to the intercept, unless you exclude it. Its `AdamW` optimiser applies
# the decay separately from the gradient, so this conversion does not hold for `AdamW`.

# %% [markdown]
# ## Optional: why glmnet's conversion contains sd(y)
#
# glmnet standardises the columns of $X$. It also divides both $y$ and $\lambda_{\mathrm{glmnet}}$ by
# $\mathrm{sd}(y)$. It then minimises the objective of `ElasticNet` over weights $\tilde w$, and returns
# $w = \mathrm{sd}(y) \, \tilde w$. For centred $y$, substituting $\tilde w = w / \mathrm{sd}(y)$ gives
#
# $$\begin{aligned}
# & \frac{1}{2n} \Big\|\frac{y}{\mathrm{sd}(y)} - X \tilde w\Big\|_2^2 + \frac{\lambda_{\mathrm{glmnet}}}{2 \, \mathrm{sd}(y)} \|\tilde w\|_2^2 \\
# ={} & \frac{1}{\mathrm{sd}(y)^2} \Big( \frac{1}{2n} \|y - Xw\|_2^2 + \frac{\lambda_{\mathrm{glmnet}}}{2 \, \mathrm{sd}(y)} \|w\|_2^2 \Big).
# \end{aligned}$$
#
# The factor in front does not move the minimum, so
# $\lambda = B / A = n \lambda_{\mathrm{glmnet}} / \mathrm{sd}(y)$.
#
# glmnet's variances divide by $n$, as those of numpy and `StandardScaler` do. R's own function `sd`
# divides by $n - 1$. We follow glmnet's steps with `ElasticNet`. Again, this tests only our algebra.

# %%
lam_glmnet = 0.3
Z = StandardScaler().fit_transform(X)
net = ElasticNet(alpha=lam_glmnet / y.std(), l1_ratio=1e-9, tol=1e-10)
net.fit(Z, y / y.std())
ridge = Ridge(alpha=n * lam_glmnet / y.std()).fit(Z, y)
print("glmnet's steps: w =", (y.std() * net.coef_).round(4))
print("Ridge:          w =", ridge.coef_.round(4))

# %% [markdown]
# ## Further reading
#
# - [Linear Models](https://scikit-learn.org/1.10/modules/linear_model.html), in the scikit-learn user
#   guide, describes the library's linear estimators and the notation that it uses for them.
# - *Common pitfalls and recommended practices*, in the same guide, shows mistakes such as scaling the
#   training set but not the test set, each with a corrected version.
# - *Common pitfalls in the interpretation of coefficients of linear models*, one of scikit-learn's
#   examples, explains what a weight does and does not tell you when features are correlated.
