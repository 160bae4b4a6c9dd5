# %% [markdown] slide="The question" tags=["class"]
# # 5. Choosing $\lambda$ by cross-validation
#
# We can now fit ridge regression for any given $\lambda$. But with real data nobody tells us which
# $\lambda$ to use, and we have no true weights to compare with. **How can we choose $\lambda$ from the
# data, and how good is the resulting model?**

# %% [markdown] slide="By the end you can"
# **Objectives** (about 50 minutes)
#
# - say why the training error cannot choose $\lambda$;
# - write $k$-fold cross-validation, and draw and read its curve;
# - choose $\lambda$, refit the model, and report its error on new data;
# - write the same search with scikit-learn, and avoid its common bugs.

# %% tags=["homework"]
import matplotlib.pyplot as plt
import numpy as np

import ridge_helpers as rh

import checks as check

plt.style.use(rh.style.SHEET)  # large type and thick lines

# %% [markdown] slide="First, set aside a test set" tags=["class", "homework"]
# ## The data and the test set
#
# We predict how far diabetes progresses in one year. The features are ten measurements of a patient,
# with their squares and products. First we set aside random rows as a **test set**, which we use only at
# the end. The other rows are the **training set**.

# %% step=true tags=["homework"]
data = rh.data.diabetes(products=True)
order = np.random.default_rng(0).permutation(len(data.y))  # shuffle the rows
X, y = data.X[order[:180]], data.y[order[:180]]
X_test, y_test = data.X[order[180:]], data.y[order[180:]]
n, p = X.shape
print(f"{n} training rows, {len(y_test)} test rows, {p} features")

# %% [markdown]
# The data come from Efron, Hastie, Johnstone and Tibshirani (2004). A test set is usually smaller than
# this one, often a fifth or a quarter of the rows. We made it large for two reasons. With few training
# rows, the choice of $\lambda$ matters more. And with many test rows, the final score is more precise.

# %% [markdown] slide="Scaling is part of the fit" tags=["class"]
# The features have different units, so we **standardise** (or **scale**) them: from each column we
# subtract its mean, and we divide by its standard deviation. These two numbers come from the rows that we
# fit. New rows must be scaled with the same numbers.


# %% step=true tags=["homework"]
def fit_predict(X_fit, y_fit, X_new, lam):
    """Fit ridge on standardised features, and predict for X_new."""
    mean = X_fit.mean(axis=0)
    sd = X_fit.std(axis=0)
    model = rh.ridge((X_fit - mean) / sd, y_fit, lam)
    return model.predict((X_new - mean) / sd)


def mse(actual, predicted):
    return np.mean((actual - predicted) ** 2)


# %% [markdown] slide="The training error cannot choose λ" tags=["class"]
# ## The training error cannot choose $\lambda$
#
# A first idea is to try several values of $\lambda$, and to keep the one with the lowest
# **training error**: the MSE on the rows that were fitted.

# %% step=true
for lam in [0, 1, 100, 10_000]:
    predicted = fit_predict(X, y, X, lam)
    print(f"lam = {lam:5}: training MSE = {mse(y, predicted):.0f}")

# %% [markdown] step=true
# This chooses $\lambda = 0$ on every data set, because OLS is *defined* as the fit with the lowest
# training error.

# %% [markdown] slide="A validation set" tags=["class"]
# ## A validation set
#
# What we want to know is the error on new patients. To estimate it, we **hold out** some training rows:
# we fit without them, and then predict them. Rows that are held out in order to choose $\lambda$ are a
# **validation set**.

# %% step=true
X_fit, y_fit = X[:120], y[:120]
X_valid, y_valid = X[120:], y[120:]
for lam in [0, 1, 100, 10_000]:
    predicted = fit_predict(X_fit, y_fit, X_valid, lam)
    error = mse(y_valid, predicted)
    print(f"lam = {lam:5}: validation MSE = {error:.0f}")

# %% [markdown]
# Why does this work? Suppose that the patients are drawn independently from one population. The model
# has not seen a validation row, so that row is just like a new patient, and its squared error has the
# same expected value. The mean over the validation rows therefore has that expected value too:
#
# $$\mathbb{E}\big[\text{validation MSE}\big] = \mathbb{E}\big[(y_{\mathrm{new}} - \hat y_{\mathrm{new}})^2\big].$$
#
# Here $\mathbb{E}$ is the expected value, and $\hat y$ is the model's prediction. We say that the
# validation MSE is an **unbiased** estimate of the error on new data.

# %% [markdown] slide="A logarithmic grid" tags=["class"]
# The list of values of $\lambda$ that we try is called a **grid**. We use a **logarithmic grid**, in
# which each value is a fixed multiple of the one before. The reason is that going from $\lambda = 1$ to 2
# can clearly change the fit, while going from 1001 to 1002 changes almost nothing.

# %% step=true tags=["homework"]
lams = np.logspace(-1, 4, 51)  # 51 values from 10**-1 to 10**4
print("the first four:", lams[:4].round(3))

# %% [markdown] slide="Predict"
# > **Predict.** The validation error is large when $\lambda$ is very small, and also when it is very
# > large. Are the predictions wrong in the same way in both cases? (In the figure, a perfect prediction
# > would lie on the dashed diagonal.)

# %% tags=["figure"]
from figures import draw_one_split

draw_one_split(lams, X, y, len(y_fit), fit_predict)

# %% [markdown] slide="What to notice" tags=["notice"] stops=[{"lam": 0.1}, {"lam": 10000}, {"lam": 50.1}]
# - With a small $\lambda$, the predictions are widely scattered. The model has fitted the noise in its
#   training rows. This is **overfitting**.
# - With a large $\lambda$, every prediction is close to the mean, and both errors are high. This is
#   **underfitting**.
# - The lowest validation error lies between the two.

# %% [markdown] slide="k-fold cross-validation" tags=["class"]
# ## Cross-validation
#
# With a small validation set, the result depends on which rows happen to be in it. But a large one
# leaves too few rows to fit. In **$k$-fold cross-validation (CV)**, every row is used for both purposes:
#
# 1. Shuffle the training rows, and divide them into $k$ groups of nearly equal size, called **folds**.
# 2. Hold out each fold in turn, and fit on all the other folds.
# 3. Average the $k$ held-out errors.

# %% [markdown] tags=["homework"]
# The function `split_folds` makes the folds. It returns $k$ pairs of arrays. Each pair holds the numbers
# of the rows to fit, and the numbers of the rows to hold out.

# %% tags=["source", "homework"]
from ridge_helpers.taught import split_folds

# %% [markdown]
# The picture shows 20 rows divided into five folds. We normally shuffle the rows first. A data file is
# often sorted, and then a block of neighbouring rows may be very different from the rest. (Do not shuffle
# rows that are in time order. If one patient has several rows, keep them in one fold. Lesson 10 shows how.)
# %% tags=["figure", "class"]
from figures import draw_layout

draw_layout(lambda shuffle: split_folds(20, 5, shuffle))

# %% [markdown] slide="The CV error and its standard error" tags=["class"]
# For one $\lambda$, each of the $k$ folds gives one held-out MSE. Their mean is the **CV error**:
#
# $$\mathrm{CV}(\lambda) = \frac{\mathrm{MSE}_1 + \dots + \mathrm{MSE}_k}{k}.$$
#
# Its **standard error (SE)** says how uncertain this mean is. With sd for the standard deviation,
#
# $$\mathrm{SE}(\lambda) = \frac{\mathrm{sd}(\mathrm{MSE}_1, \dots, \mathrm{MSE}_k)}{\sqrt{k}}.$$

# %% [markdown]
# This is the usual formula for the standard error of a mean, and it assumes that the $k$ errors are
# independent. They are not quite independent, because the $k$ fits share rows. So the SE is only a rough
# guide.

# %% [markdown] slide="The loop over the folds" tags=["class"]
# For each fold, `split_folds` gives the rows to fit (`train`) and the rows to hold out (`held`). We scale
# inside the loop, in `fit_predict`, so the held-out rows have no effect on the fit.


# %% step=true tags=["homework"]
def fold_errors(X, y, lam, folds):
    """The held-out MSE of each fold, for one value of lam."""
    errors = []
    for train, held in folds:
        predicted = fit_predict(X[train], y[train], X[held], lam)
        errors.append(mse(y[held], predicted))
    return np.array(errors)


folds = split_folds(n, k=5)
print("at lam = 100:", fold_errors(X, y, 100, folds).round())

# %% [markdown] slide="The loop over the grid" tags=["class"]
# Now repeat this for every $\lambda$ in the grid, always with the same folds. The simplest choice of
# $\lambda$ is the one with the **minimum** CV error.

# %% step=true tags=["homework"]
cv = np.zeros(len(lams))
se = np.zeros(len(lams))
for index, lam in enumerate(lams):
    errors = fold_errors(X, y, lam, folds)
    cv[index] = errors.mean()
    se[index] = errors.std(ddof=1) / np.sqrt(len(folds))

best = cv.argmin()  # the position of the smallest value
lam_min = lams[best]
print(f"lam = {lam_min:.0f}: CV = {cv[best]:.0f}, SE = {se[best]:.0f}")

# %% [markdown]
# (`ddof=1` makes numpy divide by $k - 1$ instead of $k$, as is usual for the variance of a sample.)

# %% [markdown] slide="The one-standard-error rule" tags=["class"]
# Another common choice is the **one-standard-error rule**. Add one SE to the minimum CV error. Then take
# the largest $\lambda$ whose CV error is not above that limit. This gives **smaller, more stable
# weights**, but a higher CV error. For the **best predictions**, take the minimum.

# %% step=true tags=["homework"]
limit = cv[best] + se[best]
allowed = lams[cv <= limit]
lam_1se = allowed.max()
cv_1se = fold_errors(X, y, lam_1se, folds).mean()
print(f"one-SE rule: lam = {lam_1se:.0f}, CV = {cv_1se:.0f}")

# %% [markdown]
# ### Draw the CV curve
#
# We build the picture in two layers. The first is the CV error against $\lambda$, on a logarithmic axis.
# `plt.errorbar` draws the curve, with a bar from one SE below each point to one SE above it.


# %%
def plot_cv_curve():
    plt.errorbar(lams, cv, yerr=se, color=rh.style.PURPLE, elinewidth=1)
    plt.xscale("log")
    plt.xlabel("penalty λ")
    plt.ylabel("CV error ± 1 SE")


# %% [markdown]
# The second layer marks the two choices of $\lambda$, and the limit of the one-standard-error rule.
# The style `"o"` is a dot, `"k^"` is a black triangle, and `ls="--"` is a dashed line. `zorder=3` puts a
# marker in front of the curve.


# %%
def plot_choices():
    plt.plot(lam_min, cv[best], "o", zorder=3, label="minimum")
    plt.plot(lam_1se, cv_1se, "k^", zorder=3, label="one-SE rule")
    plt.axhline(limit, color="grey", ls="--", label="minimum + 1 SE")
    plt.legend(loc="upper center")


# %% [markdown]
# Now draw both layers.

# %% tags=["class"] alt="The CV error against lambda is U-shaped, with error bars. A dot marks its minimum, and a triangle marks the largest lambda whose error is under a dashed line one standard error higher."
plot_cv_curve()
plot_choices()
plt.title("The CV error has a broad minimum")
plt.show()

# %% [markdown]
# The dashed line is only a convention. A $\lambda$ under it may still predict worse than the best one.
# The error bars are long partly because some folds are harder than others for *every* $\lambda$. That part
# cancels when we compare two values of $\lambda$ on the same folds, as exercise 3 does.

# %% [markdown] slide="The same in one call"
# The course's helper `rh.kfold_cv` runs both loops in one call, and is much faster. In its result, `mse`
# is the CV curve, and `fit` is the model refitted on all the given rows at the best $\lambda$.

# %% step=true
result = rh.kfold_cv(X, y, lams, k=5, standardize=True)
print("the same curve:", np.allclose(result.mse, cv))

# %% [markdown]
# ## The number of folds, and the shuffle
#
# We made two arbitrary choices: the number of folds, and the shuffle of the rows. How much do they
# matter? To see the effect of $k$ alone, we average the curves of several shuffles for each $k$. The
# `seed` selects the shuffle.

# %%
curve_by_k = {}
for k in [2, 3, 4, 5, 10, 20]:
    curves = []
    for seed in range(40 // k):  # about 40 fits for each k
        result = rh.kfold_cv(X, y, lams, k=k, seed=seed, standardize=True)
        curves.append(result.mse)
    curve_by_k[k] = np.mean(curves, axis=0)

# %% [markdown] slide="Predict"
# > **Predict.** With $k = 2$, each model is fitted on only half of the training rows. Will its CV curve be
# > higher or lower than with $k = 20$? Will the difference be larger at small $\lambda$ or at large
# > $\lambda$?

# %% tags=["figure"]
from figures import draw_by_k

draw_by_k(lams, curve_by_k, n)

# %% [markdown] slide="What to notice" tags=["notice"] stops=[{"k": 2}, {"k": 3}, [{"k": 5}, {"k": 10}]]
# - With few folds the curve is higher, because each model is fitted on fewer rows.
# - The difference is largest at small $\lambda$, where the model overfits. The best $\lambda$ changes
#   little.
# - More folds take more time, and change the curve less and less. Five or ten folds are usual.

# %% [markdown]
# Lesson 7 takes $k = n$, so that each fold is one row. For ridge, this needs only one fit. Now we keep
# $k = 5$, and compute the curve for many different shuffles.

# %%
curves = []
for seed in range(51):
    result = rh.kfold_cv(X, y, lams, k=5, seed=seed, standardize=True)
    curves.append(result.mse)
curves = np.array(curves)  # one row per shuffle, one column per lam

# %% [markdown] slide="Predict" tags=["class"]
# Each shuffle of the same patients gives different folds, and so a different CV curve.
#
# > **Predict.** Will every shuffle choose the same $\lambda$? If not, will some of the choices predict much
# > worse than others?

# %% tags=["figure", "move", "class"]
from figures import draw_by_shuffle

draw_by_shuffle(lams, curves)

# %% [markdown] slide="What to notice" tags=["notice", "class"] stops=[[{"seed": 23}, {"seed": 26}], {"seed": 23}, {"seed": 4}]
# - The chosen $\lambda$ varies by more than a factor of two.
# - All these choices are **almost equally good**: the mean curve is flat near its minimum.
# - A shuffle can lower the whole curve, but the model is no better. Never choose a shuffle for its score.

# %% [markdown] slide="Refit, and use the test set once" tags=["class"]
# ## Refit, and use the test set once
#
# The $k$ fits of cross-validation were needed only to choose $\lambda$. We now **refit** on all the training
# rows with that $\lambda$. Only then do we use the test set.

# %% step=true
predicted = fit_predict(X, y, X_test, lam_min)
squared_errors = (y_test - predicted) ** 2
test_mse = squared_errors.mean()
test_se = squared_errors.std(ddof=1) / np.sqrt(len(y_test))
print(f"test MSE = {test_mse:.0f}, SE = {test_se:.0f}")

# %% [markdown] step=true
# Report this error, and not the minimum of the CV curve. The test set had no part in choosing $\lambda$.

# %% [markdown]
# We chose the minimum of the CV curve *because* it was low, so on average it is a little too low
# (exercise 5). Here the test error is lower still. That can happen, because the final model is fitted on
# more rows than the models of the folds, and because both numbers are uncertain. So always report the
# standard error too.

# %% [markdown] slide="Compare with simpler models"
# To judge an error, compare it with simpler models, called **baselines**. For a fair comparison, OLS and
# ridge get the same features: either all of them, or only the ten measurements.

# %% step=true
print(f"always predict the mean: {mse(y_test, y.mean()):.0f}")
for count in [p, 10]:  # the first ten columns are the measurements
    Z, Z_test = X[:, :count], X_test[:, :count]
    ols = rh.ridge(Z, y, 0)
    ridge = rh.kfold_cv(Z, y, lams, standardize=True).fit
    ols_mse = mse(y_test, ols.predict(Z_test))
    ridge_mse = mse(y_test, ridge.predict(Z_test))
    print(f"{count} features: OLS {ols_mse:.0f}, ridge {ridge_mse:.0f}")

# %% [markdown] slide="What the comparison shows"
# - With all the features, OLS is worse than predicting the mean. Ridge is much better than both.
# - With the ten measurements, OLS overfits very little, and ridge is only slightly better.
# - Both ten-feature models have a lower test error than ridge on all the features. The squares and
#   products do not help here. Ridge removes most of the error that they add, but not all of it.

# %% [markdown]
# We report these numbers, but we must not use them to choose a model. If we did, the test set would
# become a validation set, and its error would be too low on average. To choose between the two sets of
# features, compare their CV errors before you use the test set.

# %% [markdown] slide="The pooled R² score"
# ## The same search with scikit-learn
#
# scikit-learn uses scores for which higher is better, such as $R^2$. Cross-validation gives each row one
# held-out prediction $\hat y_i$. Using all these predictions together gives the **pooled** $R^2$:
#
# $$R^2 = 1 - \frac{\sum_i (y_i - \hat y_i)^2}{\sum_i (y_i - \bar y)^2}.$$
#
# It is 1 for perfect predictions, 0 for always predicting the mean $\bar y$, and negative for anything
# worse.

# %% [markdown]
# Divide the top and the bottom of the fraction by $n$. If the folds have equal size, this gives
# $R^2 = 1 - \mathrm{CV}(\lambda) / \mathrm{var}(y)$. The variance of $y$ does not depend on $\lambda$. So
# the highest pooled $R^2$ and the lowest CV error choose the same $\lambda$.

# %% [markdown] slide="The parts that scikit-learn provides"
# | In scikit-learn | What it does |
# |---|---|
# | `train_test_split` | sets aside a test set |
# | `KFold(...).split(X)` | makes the folds, like `split_folds` |
# | `Ridge(alpha=...)` | ridge regression; `alpha` is our $\lambda$ |
# | `StandardScaler` | standardises the features |
# | `make_pipeline` | joins steps into one model, like `fit_predict` |
# | `r2_score` | computes $R^2$ |

# %%
from sklearn.linear_model import Ridge
from sklearn.metrics import r2_score
from sklearn.model_selection import KFold, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

# %% [markdown] slide="Score one alpha"
# The function `pooled_r2` collects the held-out prediction of every row, and scores them all together.


# %% step=true
def pooled_r2(X, y, alpha, folds):
    """The R^2 of the held-out predictions of all the folds."""
    predicted = np.zeros(len(y))
    for train, held in folds:
        model = make_pipeline(StandardScaler(), Ridge(alpha=alpha))
        model.fit(X[train], y[train])
        predicted[held] = model.predict(X[held])
    return r2_score(y, predicted)


# %% [markdown] slide="Search the grid"
# The function `search_alpha` makes the folds once, and keeps the best `alpha`.


# %% step=true
def search_alpha(X, y, alphas, k=5):
    """The alpha with the highest pooled R^2, and that R^2."""
    kfold = KFold(n_splits=k, shuffle=True, random_state=0)
    folds = list(kfold.split(X))
    best_alpha, best_r2 = None, -np.inf
    for alpha in alphas:
        r2 = pooled_r2(X, y, alpha, folds)
        if r2 > best_r2:
            best_alpha, best_r2 = alpha, r2
    if best_alpha in (min(alphas), max(alphas)):
        print("Warning: the best alpha is on the edge of the grid.")
    return best_alpha, best_r2


# %% [markdown] slide="Split, search, refit, score"
# Here is a complete analysis, which you can copy for your own data. It starts again from all the
# patients, and makes its own test set from a quarter of them.

# %% step=true
parts = train_test_split(data.X, data.y, test_size=0.25, random_state=0)
X_train, X_new, y_train, y_new = parts
alphas = np.logspace(0, 4, 9)
alpha, r2 = search_alpha(X_train, y_train, alphas)
model = make_pipeline(StandardScaler(), Ridge(alpha=alpha))
model.fit(X_train, y_train)
test_r2 = r2_score(y_new, model.predict(X_new))
print(f"alpha {alpha:.0f}: pooled R^2 {r2:.2f}, test R^2 {test_r2:.2f}")

# %% [markdown] slide="Why is the test score lower?"
# The test $R^2$ is much lower than the pooled $R^2$, for two reasons. A score from a small test set is very
# uncertain. And $R^2 = 1 - \mathrm{MSE} / \mathrm{var}(y)$, so the same MSE gives a lower $R^2$ when $y$
# varies less, as it does in this test set.

# %% step=true
print(f"variance of y in the training set: {y_train.var():.0f}")
print(f"variance of y in the test set:     {y_new.var():.0f}")

# %% [markdown] slide="Five bugs that give no error message"
# ## Five bugs that give no error message
#
# | | The bug | What our search does instead |
# |---|---|---|
# | 1 | Scaling before splitting | scales inside each fold |
# | 2 | A best `alpha` on the grid's edge | prints a warning |
# | 3 | New folds for each `alpha` | makes the folds once |
# | 4 | Starting with `best_r2 = 0` | starts with `-np.inf` |
# | 5 | `np.zeros_like(y)`, for an integer `y` | uses `np.zeros(len(y))` |

# %% [markdown]
# With any of these bugs, the search still runs and returns a number that looks reasonable. We look at
# the first two now. An optional section after the exercises shows the other three.

# %% [markdown] slide="Bug 1: data leakage"
# ### Bug 1: data leakage
#
# If we scale all the rows before making the folds, the held-out rows influence the fit. This is
# **data leakage**. With scaling the effect is usually small, because scaling does not use $y$. Selecting
# features does use $y$, so its leakage is much larger. We show it on pure noise, where nothing can be
# predicted.

# %% step=true
rng = np.random.default_rng(0)
X_noise = rng.normal(size=(50, 2000))
y_noise = rng.normal(size=50)
noise_folds = split_folds(50, k=5)
print(f"MSE of predicting the mean: {y_noise.var():.2f}")

# %% [markdown] slide="Wrong: select features before the loop"
# We keep the 20 columns that match $y$ best, and then cross-validate. The model seems to predict the
# noise well.


# %% step=true
def best_columns(X, y):
    match = np.abs(X.T @ y)  # large if a column is correlated with y
    return np.argsort(match)[-20:]  # positions of the 20 largest


kept = best_columns(X_noise, y_noise)  # the bug: this uses every row
Z = X_noise[:, kept]
errors = fold_errors(Z, y_noise, lam=10, folds=noise_folds)
print(f"CV error, with leakage: {errors.mean():.2f}")

# %% [markdown] slide="Correct: select features inside the loop"
# Some columns match $y$ by chance. The wrong version chose those that match on the held-out rows too.
# **Every step that learns from data must be inside the loop.**

# %% step=true
errors = []
for train, held in noise_folds:
    kept = best_columns(X_noise[train], y_noise[train])
    Z = X_noise[:, kept]
    predicted = fit_predict(Z[train], y_noise[train], Z[held], lam=10)
    errors.append(mse(y_noise[held], predicted))
print(f"CV error, without leakage: {np.mean(errors):.2f}")

# %% [markdown] step=true
# Now we see that the model is no better than predicting the mean.

# %% [markdown]
# (Our diabetes data have a little leakage of the kind that does not use $y$. Their squares and products
# were made from measurements that had been standardised over all the patients.)

# %% [markdown] slide="Bug 2: the edge of the grid"
# ### Bug 2: the edge of the grid
#
# If the best value is the first or the last of the grid, a better one may lie outside the grid. Extend
# the grid in that direction, and search again.

# %% step=true
for grid in [[0.1, 1, 10], [0.1, 1, 10, 100, 1000]]:
    alpha, r2 = search_alpha(X, y, grid)
    print(f"grid {grid}: alpha = {alpha}, R^2 = {r2:.2f}")

# %% [markdown] slide="Summary"
# ## Summary
#
# - The training error always prefers $\lambda = 0$. Choose $\lambda$ on held-out rows.
# - Make the folds once, and search a logarithmic grid. Check that the best $\lambda$ is not on its edge.
# - The CV curve is flat near its minimum, so only the rough size of $\lambda$ matters.
# - Keep every step that learns from data inside the loop.
# - Refit on all the training rows, and use the test set once.

# %% [markdown] slide="Where next"
# This completes the core of the course. You can now derive ridge regression, draw it, compute it and
# choose its penalty.
#
# - To **use** it, go to lessons 6 (scikit-learn) and 10 (your own data).
# - To see **why it works**, go to lessons 7 (shrinkage), 8 (bias and variance) and 9 (wide data).

# %% [markdown] tags=["exercises"]
# ## Exercises

# %% [markdown] tags=["task", "pencil"]
# ### Exercise 1 (pencil): choose from a table
#
# The table gives the held-out MSE of three folds, for four values of $\lambda$.
#
# | $\lambda$ | 1 | 10 | 100 | 1000 |
# |---|---|---|---|---|
# | fold 1 | 13 | 8 | 9 | 14 |
# | fold 2 | 12 | 10 | 11 | 17 |
# | fold 3 | 17 | 12 | 13 | 20 |
#
# 1. Compute the CV error of each $\lambda$. Which $\lambda$ has the minimum?
# 2. Compute the standard error at that $\lambda$. The one-standard-error rule chooses the largest
#    $\lambda$ whose CV error is within one standard error of the minimum. Which $\lambda$ is that?

# %% [markdown] tags=["hint"]
# The CV error is the mean of a column. The standard error is the column's standard deviation divided by
# $\sqrt{3}$. For the variance, divide the sum of the squared deviations by $3 - 1$.

# %% [markdown] tags=["solution"]
# 1. The CV errors are 14, 10, 11 and 17, so the minimum is at $\lambda = 10$.
# 2. The errors 8, 10 and 12 have standard deviation 2, so the SE is $2/\sqrt{3} \approx 1.15$. The limit
#    is $10 + 1.15$, and the largest $\lambda$ with a CV error under it is $100$.
#
# Notice that $\lambda = 100$ is worse than $\lambda = 10$ on every fold, although it is under the limit.
# Exercise 3 returns to this.

# %% [markdown] tags=["task", "pencil"]
# ### Exercise 2 (pencil): a negative $R^2$
#
# As $\lambda \to \infty$, ridge predicts the mean of the rows that it was fitted on. Take $k = n$, so that
# each fold is one row, and let $\hat y_i$ be the held-out prediction for row $i$. Find the pooled score
# $R^2 = 1 - \sum_i (y_i - \hat y_i)^2 / \sum_i (y_i - \bar y)^2$ of this model, and show that it is
# negative. Could you compute a separate $R^2$ for each fold instead?

# %% [markdown] tags=["hint"]
# Without row $i$, the mean is $(n \bar y - y_i) / (n - 1)$. Subtract this from $y_i$.

# %% [markdown] tags=["solution"]
# The held-out residual is $\frac{n}{n-1} (y_i - \bar y)$, so $R^2 = 1 - (\frac{n}{n-1})^2 < 0$. Removing a
# row with a high $y_i$ lowers the mean, and so moves the prediction away from that row. When the features
# say little about $y$, every $\lambda$ can therefore have a negative $R^2$. This is why a search must not
# start with a best score of 0.
#
# A separate $R^2$ for each fold is not defined. It would divide by the variance of one row, which is zero.

# %% [markdown] tags=["task"]
# ### Exercise 3 (code): compare two penalties fold by fold
#
# Two error bars can overlap even when one $\lambda$ is better than the other on every fold. A difficult
# fold is difficult for both, so we should look at the *difference* on each fold. Given the errors of two
# models on the same folds, compute the standard error of their mean difference.
#
# Then try your function on `fold_errors(X, y, lam_1se, folds)` and `fold_errors(X, y, lam_min, folds)`,
# which are the errors at the choice of the one-standard-error rule and at the minimum of the CV curve.
# Compare the result with the error bar `se[best]`, and with the mean difference itself.


# %% tags=["exercise"]
def paired_se(first, second):
    """The standard error of the mean difference between two arrays."""
    # BEGIN SOLUTION
    differences = first - second
    return differences.std(ddof=1) / np.sqrt(len(differences))
    # END SOLUTION


check.paired_se(paired_se)

# %% [markdown] tags=["hint"]
# Subtract one array from the other, to get $k$ differences. Then use the formula for the standard error
# of a mean.

# %% [markdown] tags=["solution"]
# Subtracting cancels what the two models share, which is the difficulty of each fold. So the standard
# error of the difference is smaller than the error bar: we know the shape of the CV curve better than we
# know its height.
#
# Here the choice of the one-standard-error rule is worse on most of the folds. Its mean difference is
# smaller than the error bar, but larger than the standard error of the difference. Five folds are too few
# to be sure, but this suggests that it really predicts less well. So a $\lambda$ under the dashed line of
# the lesson's CV curve need not be as good as the best one.

# %% [markdown] tags=["task"]
# ### Exercise 4 (code): find three bugs
#
# This function should return one cross-validated MSE for each value in `lams`. It gives no error message,
# but it has three of the five bugs listed in the lesson. Delete the `raise` line, and try to find all
# three by reading the code. Then run the check, which names one bug at a time.


# %% tags=["exercise"]
def pooled_mse(X, y, lams, k):
    """For each lam, the MSE of all the held-out predictions."""
    # BEGIN SOLUTION
    folds = split_folds(len(y), k)
    scores = []
    for lam in lams:
        predicted = np.zeros(len(y))
        for train, held in folds:
            Z = (X - X[train].mean(axis=0)) / X[train].std(axis=0)
            model = rh.ridge(Z[train], y[train], lam)
            predicted[held] = model.predict(Z[held])
        scores.append(np.mean((y - predicted) ** 2))
    return np.array(scores)
    # END SOLUTION
    # STUB: Z = (X - X.mean(axis=0)) / X.std(axis=0)
    # STUB: scores = []
    # STUB: for index, lam in enumerate(lams):
    # STUB:     predicted = 0 * y
    # STUB:     for train, held in split_folds(len(y), k, seed=index):
    # STUB:         model = rh.ridge(Z[train], y[train], lam)
    # STUB:         predicted[held] = model.predict(Z[held])
    # STUB:     scores.append(np.mean((y - predicted) ** 2))
    # STUB: return np.array(scores)


check.pooled_mse(pooled_mse)

# %% [markdown] tags=["hint"]
# Ask three questions about each line. Which rows does it use? Does it make an array of integers or of
# floats? Does it do the same for every $\lambda$?

# %% [markdown] tags=["solution"]
# - `Z` was scaled with all the rows, including the held-out ones (bug 1).
# - `seed=index` made new folds for each $\lambda$ (bug 3).
# - `0 * y` has the same type as `y`, just like `np.zeros_like(y)`. If `y` holds integers, each stored
#   prediction loses its fractional part (bug 5).

# %% [markdown] tags=["task", "pencil"]
# ### Exercise 5 (pencil): why the minimum of the curve is too low
#
# Let $\mathrm{Err}(\lambda)$ be the true error on new data. Suppose that
# $\mathbb{E}[\mathrm{CV}(\lambda)] = \mathrm{Err}(\lambda)$ for each $\lambda$ in the grid, and let
# $\hat\lambda$ be the value with the lowest CV error. Show that
# $\mathbb{E}[\mathrm{CV}(\hat\lambda)] \le \mathbb{E}[\mathrm{Err}(\hat\lambda)]$. Why is the difference
# usually small when we choose only $\lambda$? When would it be large?

# %% [markdown] tags=["hint"]
# Compare both sides with $\mathrm{Err}(\lambda^*)$, where $\lambda^*$ is the value in the grid with the
# lowest true error.

# %% [markdown] tags=["solution"]
# By the definition of $\hat\lambda$, we have $\mathrm{CV}(\hat\lambda) \le \mathrm{CV}(\lambda^*)$. By the
# definition of $\lambda^*$, we have $\mathrm{Err}(\lambda^*) \le \mathrm{Err}(\hat\lambda)$. Take expected
# values:
#
# $$\mathbb{E}[\mathrm{CV}(\hat\lambda)] \le \mathbb{E}[\mathrm{CV}(\lambda^*)] = \mathrm{Err}(\lambda^*) \le \mathbb{E}[\mathrm{Err}(\hat\lambda)].$$
#
# Neighbouring values of $\lambda$ give very similar models, so their CV errors contain almost the same
# noise, and the difference is small. It grows with the number of *unrelated* models that we compare, such
# as different subsets of the features.

# %% [markdown]
# ## Optional: the other three bugs
#
# Our `search_alpha` avoids bugs 3, 4 and 5. Here we make each mistake on purpose, to see what it does.

# %% [markdown]
# ### Bug 3: new folds for each $\lambda$
#
# If the rows are shuffled inside the loop over $\lambda$, each $\lambda$ is scored on different folds. To
# show the effect, we take the first $\lambda$ from the first of our shuffles, the second $\lambda$ from the
# second shuffle, and so on. Near the minimum, the shuffle changes the error more than $\lambda$ does. So
# the search chooses the $\lambda$ that happened to get the easiest folds.

# %% tags=["figure"]
from figures import draw_jagged

draw_jagged(lams, curves, mixed=np.diag(curves))

# %% [markdown]
# ### Bug 4: a best score that starts at 0
#
# A held-out $R^2$ can be negative. If it is negative for every `alpha`, then `r2 > best_r2` is never true,
# and the search returns the value that it started with. Here we shuffle $y$, so that no feature can
# predict it.

# %%
y_shuffled = np.random.default_rng(1).permutation(y)
best_alpha, best_r2 = 1, 0  # the bug: best_r2 should start at -np.inf
for alpha in [1, 100, 10_000]:
    r2 = pooled_r2(X, y_shuffled, alpha, folds)
    print(f"alpha = {alpha:5}: R^2 = {r2:.2f}")
    if r2 > best_r2:
        best_alpha, best_r2 = alpha, r2
print("the search returns alpha =", best_alpha)

# %% [markdown]
# The search returns the worst of the three values.

# %% [markdown]
# ### Bug 5: an integer target
#
# `np.zeros_like(y)` copies the type of `y` as well as its shape. If `y` holds integers, every prediction
# that we store in this array loses its fractional part. To see the effect, we turn $y$ into a grade from 0
# to 3.

# %%
grade = (y // 100).astype(int)
integers = np.zeros_like(grade)  # the bug
floats = np.zeros(n)
for train, held in folds:
    predicted = fit_predict(X[train], grade[train], X[held], lam_min)
    integers[held] = predicted
    floats[held] = predicted
print(f"stored as integers: R^2 = {r2_score(grade, integers):.2f}")
print(f"stored as floats:   R^2 = {r2_score(grade, floats):.2f}")

# %% [markdown]
# ## Optional: the pooled R² and the mean R²
#
# Instead of pooling the predictions, we could compute one $R^2$ for each fold and take the mean.
# scikit-learn does this when you ask for `scoring="r2"`. It is a different score. Each fold's error is
# divided by that fold's own variance, so a fold whose patients have similar $y$ counts for more.


# %%
def mean_r2(X, y, lam, folds):
    """The mean of the R^2 scores of the separate folds."""
    scores = []
    for train, held in folds:
        predicted = fit_predict(X[train], y[train], X[held], lam)
        scores.append(r2_score(y[held], predicted))
    return np.mean(scores)


# %% [markdown]
# We compare the two scores at the same $\lambda$, first with large folds and then with small ones.

# %%
for k in [5, 36]:
    k_folds = split_folds(n, k)
    pooled = pooled_r2(X, y, lam_min, k_folds)
    mean = mean_r2(X, y, lam_min, k_folds)
    print(f"{n // k:2} rows per fold: pooled {pooled:.2f}, mean {mean:.2f}")

# %% [markdown]
# With small folds, each model is fitted on more rows. Its predictions improve, and the pooled score rises.
# But the mean score falls, because the variance of a few rows can be very small. When the folds are small,
# use the pooled score or the MSE.

# %% [markdown]
# ## Optional: `GridSearchCV` and `RidgeCV`
#
# scikit-learn can also run the whole search for us. Lesson 6 explains its two tools for this. Here we only
# check them against our own loop, with the same folds. They maximise a score, so they use the
# **negative MSE**. To save time, we give them only the part of the grid near the minimum.

# %%
from sklearn.linear_model import RidgeCV
from sklearn.model_selection import GridSearchCV

nearby = lams[best - 2 : best + 3]
scoring = "neg_mean_squared_error"

# %% [markdown]
# `GridSearchCV` with a pipeline does exactly what our loop does. The name `ridge__alpha` means the `alpha`
# of the pipeline's `Ridge` step.

# %%
pipeline = make_pipeline(StandardScaler(), Ridge())
grid = {"ridge__alpha": nearby}
search = GridSearchCV(pipeline, grid, cv=folds, scoring=scoring)
search.fit(X, y)
alpha = search.best_params_["ridge__alpha"]
print(f"our loop:     lam = {lam_min:.0f}, score = {-cv[best]:.1f}")
print(f"GridSearchCV: lam = {alpha:.0f}, score = {search.best_score_:.1f}")

# %% [markdown]
# `RidgeCV` is shorter to write, but it cannot scale inside its folds, so we have to scale first.

# %%
Z = StandardScaler().fit_transform(X)
model = RidgeCV(nearby, cv=folds, scoring=scoring).fit(Z, y)
print(f"RidgeCV: lam = {model.alpha_:.0f}, score = {model.best_score_:.1f}")

# %% [markdown]
# It chooses the same $\lambda$, with a slightly different score. The difference is the leakage of bug 1:
# the held-out rows were used to compute the scales.

# %% [markdown]
# ## Further reading
#
# All three are in the scikit-learn documentation.
#
# - *Cross-validation: evaluating estimator performance*, in the user guide. It covers `train_test_split`,
#   the different ways to make folds, and shuffling.
# - *Common pitfalls and recommended practices*, in the user guide. It shows wrong code beside correct code,
#   starting with a test set that is not scaled in the same way as the training set.
# - *Nested versus non-nested cross-validation*, in the examples. It shows that a score which was used to
#   choose a model is too optimistic, as in exercise 5, and how a second loop of folds corrects this.
