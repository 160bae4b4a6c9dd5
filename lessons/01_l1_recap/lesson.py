# %% [markdown] slide="The question"
# # 1. Where least squares breaks, and the L1 penalty
#
# Least squares finds the weights that fit our data best. **When are those weights unreliable, and
# what can we do about it?**

# %% [markdown] slide="By the end you can"
# **Objectives** (about 50 minutes)
#
# - name two kinds of data on which least squares is unreliable;
# - explain why the $L_1$ penalty sets some weights to exactly zero;
# - fit a model with this penalty, the lasso, in a few lines of numpy;
# - say when the lasso is the better choice, and when ridge regression is.

# %% [markdown] tags=["no-slide"]
# Lesson 0 explains how to use the cells, the sliders and the exercises.

# %% tags=["homework"]
import matplotlib.pyplot as plt
import numpy as np

import ridge_helpers as rh

import checks as check

plt.style.use(rh.style.SHEET)  # large type and thick lines

# %% [markdown] slide="Notation" tags=["class"]
# ## Least squares
#
# The matrix $X$ has $n$ rows (data points) and $p$ columns (**features**). The vector $y$ holds the
# $n$ **targets**. With **weights** $w$ and an **intercept** $b$, the **fitted values** are $Xw + b$.
#
# **Ordinary least squares (OLS)** minimises the sum of squared errors,
#
# $$\mathrm{SSE} = \|y - Xw - b\|_2^2 = \sum_i \big(y_i - (Xw)_i - b\big)^2.$$
#
# Here $\|\cdot\|_2$ is the length of a vector. The mean squared error is
# $\mathrm{MSE} = \mathrm{SSE}/n$.

# %% [markdown] slide="Centre, then solve" tags=["class"]
# We **centre** the data: from $y$ and from each column of $X$, we subtract its mean. The best
# intercept is then 0 (lesson 2 proves this).
#
# $Xw$ is a linear combination of the columns. It is nearest to $y$ when the **residual** $r = y - Xw$
# is orthogonal to every column: $X^\top (y - Xw) = 0$. This gives the **normal equations**,
#
# $$X^\top X \, w_{\mathrm{OLS}} = X^\top y.$$

# %% [markdown]
# We write one function to centre the data, one to solve the normal equations, and one for the MSE.


# %% slide="OLS in code"
def centre(X, y):
    return X - X.mean(axis=0), y - y.mean()


def ols(X, y):
    return np.linalg.solve(X.T @ X, X.T @ y)


def mse(y, predicted):
    return np.mean((y - predicted) ** 2)


# %% [markdown] slide="First failure: multicollinearity" tags=["class"]
# ## First failure: multicollinearity
#
# Two thermometers in one room give almost the same readings. As features, they are nearly copies of
# each other: their **correlation** $\rho$ ("rho") is close to 1.
#
# More generally, one feature may be nearly a linear combination of the others. This is called
# **multicollinearity**, or simply **collinearity**.

# %% [markdown] slide="How to make correlated features"
# To simulate two features with correlation $\rho$, draw $x_1$ and $e$ independently from the
# standard normal distribution. Then mix them:
#
# $$x_2 = \rho \, x_1 + \sqrt{1 - \rho^2} \; e.$$
#
# The variance of $x_2$ is $\rho^2 + (1 - \rho^2) = 1$, and its covariance with $x_1$ is $\rho$. So
# their correlation is $\rho$.

# %% slide="Correlated features in code"
rng = np.random.default_rng(0)
rho = 0.999
x1 = rng.normal(size=80)
e = rng.normal(size=80)
x2 = rho * x1 + np.sqrt(1 - rho**2) * e
print(f"correlation in this sample: {np.corrcoef(x1, x2)[0, 1]:.3f}")

# %% [markdown]
# We make the targets from true weights, an intercept and random noise. The helper `rh.data.pair`
# follows exactly these steps, so we use it from now on. Its first argument is the random seed.

# %%
w_true = np.array([1.0, 1.0])
noise = rng.normal(scale=0.6, size=80)
y = np.column_stack([x1, x2]) @ w_true + 1.2 + noise

X, y_helper = rh.data.pair(0, rho=rho, w=w_true)
print("the helper gives the same targets:", np.allclose(y_helper, y))

# %% [markdown] slide="Five samples, five answers"
# `rh.data.pair` draws 80 rows of two features with correlation $\rho$. Both true weights are 1. We
# fit OLS to five such samples.

# %% step=true
for seed in range(5):
    X, y = rh.data.pair(seed, rho=0.999, w=[1, 1])
    X, y = centre(X, y)
    w = ols(X, y)
    print(f"w1 = {w[0]:5.2f}   w2 = {w[1]:5.2f}   sum = {w.sum():.2f}")

# %% [markdown]
# Each weight changes a lot from sample to sample, and one sample even makes $w_1$ negative. To see the
# whole pattern, we keep $X$ fixed, draw new noise 100 times, and fit OLS each time.


# %%
def refits(rho):
    rng = np.random.default_rng(1)
    X, y = rh.data.pair(0, rho=rho)  # we keep only X
    weights = []
    for _ in range(100):
        y = X @ w_true + rng.normal(scale=0.6, size=len(X))
        X_centred, y_centred = centre(X, y)
        weights.append(ols(X_centred, y_centred))
    return X_centred, np.array(weights)


# %% [markdown]
# The figure shows the features, the 100 pairs of weights, and the fitted values. In the last of these
# plots, each row of $X$ has a vertical bar from its smallest fitted value to its largest.

# %% [markdown] slide="Predict" tags=["class"]
# > **Predict.** We fit OLS 100 times, with new noise in $y$. Each fit gives one point $(w_1, w_2)$. If
# > $\rho$ rises to 0.999, will this cloud of points become longer, wider, or both? Will the fitted
# > values vary more?

# %% tags=["figure", "move", "class"]
from figures import draw_cloud

draw_cloud(refits, w_true)

# %% [markdown] slide="What to notice" tags=["notice", "class"] stops=[[{"rho": 0.997}, {"rho": 0.999}], {"rho": 0.99}, [{"rho": 0}, {"rho": 0.999}]]
# - The cloud becomes **longer**, but not wider: $w_1$ rises as $w_2$ falls. Their sum varies little.
# - OLS is correct on average (★), but in practice we have only one sample.
# - The fitted values do not vary more. A good fit does not imply reliable weights.

# %% [markdown] slide="Why the weights vary so much"
# ### Why the weights vary so much
#
# Start at $w_{\mathrm{OLS}}$, whose residual is $r$. Add $d$ to $w_1$ and subtract $d$ from $w_2$.
# This is a move in the direction $v = (1, -1)$:
#
# $$\begin{aligned}
# \mathrm{SSE}(w_{\mathrm{OLS}} + d\,v) &= \|r - d\,Xv\|_2^2 \\
# &= \|r\|_2^2 - 2d\, v^\top X^\top r + d^2 \|Xv\|_2^2 \\
# &= \|r\|_2^2 + d^2 \|x_1 - x_2\|_2^2, && \text{since } X^\top r = 0.
# \end{aligned}$$
#
# If the columns $x_1$ and $x_2$ are nearly equal, even a large $d$ hardly increases the SSE. So a
# small change in the noise can move the minimum a long way.

# %% [markdown] slide="The determinant goes to zero" tags=["class"]
# ### The determinant goes to zero
#
# For two centred columns $x_1$ and $x_2$ whose correlation in the sample is $\rho$,
#
# $$\det(X^\top X) = \|x_1\|_2^2 \, \|x_2\|_2^2 - (x_1^\top x_2)^2 = \|x_1\|_2^2 \, \|x_2\|_2^2 \, (1 - \rho^2).$$
#
# To solve the normal equations, we divide by this determinant. When $\rho$ is near 1, we divide by a
# small number, which magnifies the noise.
#
# At $\rho = 1$ the **determinant is zero**. Then $X^\top X$ is **singular**: it has no inverse,
# and OLS has no unique solution.

# %% [markdown] slide="Exact copies: many solutions"
# At $\rho = 1$ the two columns are exact copies, so the fit depends only on $w_1 + w_2$. Solutions
# still **exist**, but they are **not unique**. Each $w$ below has the smallest possible MSE.

# %% step=true
X, y = rh.data.pair(0, rho=1, w=[1, 1])
X, y = centre(X, y)
total = ols(X[:, :1], y)[0]  # OLS with only the first copy
for d in (0, 1, 1000):
    w = np.array([total + d, -d])
    print(f"w = ({w[0]:7.2f}, {w[1]:5.0f})   MSE = {mse(y, X @ w):.3f}")

# %% [markdown] slide="Second failure: too many features" tags=["class"]
# ## Second failure: too many features
#
# Now we simulate 60 independent features. Only the first three are **relevant**: the other true
# weights are zero. The noise has variance 1, so no model can expect an MSE below 1 on new rows.
#
# We fit OLS to a **training set** of $n = 40$ rows, using the first $p$ features. We measure its error
# on a **test set** of 1,000 other rows.


# %% slide="The simulated data"
def simulate(seed, w):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(1040, len(w)))  # 40 + 1000 rows
    y = X @ w + rng.normal(size=1040)
    return X, y


w_sparse = np.zeros(60)
w_sparse[:3] = [3, -2, 1.5]
X_all, y_all = simulate(0, w_sparse)

# %% [markdown] slide="Training rows and test rows"
# We centre the training rows. From the test rows we subtract the same **training** means, because
# every part of a model must be learned from the training set alone.

# %% step=true
X_train, y_train = centre(X_all[:40], y_all[:40])
X_test = X_all[40:] - X_all[:40].mean(axis=0)
y_test = y_all[40:] - y_all[:40].mean()

# %% [markdown]
# We start with the three relevant features, and add the others one at a time.

# %%
feature_counts = range(3, 40)
train_errors = []
test_errors = []
for p in feature_counts:
    w = ols(X_train[:, :p], y_train)
    train_errors.append(mse(y_train, X_train[:, :p] @ w))
    test_errors.append(mse(y_test, X_test[:, :p] @ w))

# %% [markdown]
# The last test errors are very large, so we draw the MSE only up to 8.

# %% tags=["class"] alt="As the number of features rises from 3 to 39, the training MSE of OLS falls to zero, while its test MSE rises from 1 and leaves the top of the plot."
plt.plot(feature_counts, test_errors, color=rh.style.PURPLE)
plt.plot(feature_counts, train_errors, "--", color=rh.style.GREY)
plt.legend(["test set", "training set"])
plt.title("OLS with 40 training rows")
plt.xlabel("number of features $p$")
plt.ylabel("MSE")
plt.ylim(0, 8)
plt.show()

# %% [markdown] slide="Overfitting" tags=["class"]
# As $p$ grows, the training error falls and the test error rises. This is **overfitting**. At
# $p = n - 1$, the weights and the intercept fit all $n$ rows exactly, including their noise. With
# still more features, $X^\top X$ is singular.
#
# Both failures have the same cause: **there are directions in which $w$ can move far while the fit
# hardly changes.** One remedy is **regularisation**: we add a penalty for large weights to the SSE.

# %% [markdown] slide="The lasso"
# ## The lasso
#
# The **lasso** penalises the sum of the absolute values of the weights, which is their **$L_1$ norm**.
# This is called **$L_1$ regularisation**:
#
# $$\min_w \; \|y - Xw\|_2^2 + \lambda \|w\|_1, \quad \text{where} \quad \|w\|_1 = \sum_j |w_j|.$$
#
# The function that we minimise is called the **objective**. We choose $\lambda \ge 0$, the strength of
# the penalty (`lam` in code). With $\lambda = 0$, the lasso is OLS.

# %% [markdown] slide="One weight"
# Start with one feature, whose column has length 1, and call its OLS weight $z$. The SSE is then
# $(w - z)^2$ plus a constant. So we minimise
#
# $$(w - z)^2 + \lambda |w|.$$
#
# The function $|w|$ is continuous, but it has a **corner** at 0, where it is **not differentiable**.

# %% [markdown] slide="Three cases"
# We set the derivative of $(w - z)^2 + \lambda |w|$ to zero on each side of the corner:
#
# $$\begin{aligned}
# w > 0: &\quad 2(w - z) + \lambda = 0, && \text{so } w = z - \lambda/2, \text{ if } z > \lambda/2; \\
# w < 0: &\quad 2(w - z) - \lambda = 0, && \text{so } w = z + \lambda/2, \text{ if } z < -\lambda/2.
# \end{aligned}$$
#
# If $|z| \le \lambda/2$, neither side contains a minimum. The minimum is then at the corner, $w = 0$.

# %% [markdown] slide="Soft thresholding"
# One rule covers all three cases. Move $z$ towards 0 by an amount $\delta$ ("delta"), and stop if you
# reach 0:
#
# $$S_\delta(z) = \operatorname{sign}(z) \, \max(|z| - \delta, \; 0).$$
#
# This rule is called **soft thresholding**, and $\delta$ is the **threshold**. Our minimum is at
# $w = S_{\lambda/2}(z)$.

# %% [markdown] tags=["homework"]
# The function below computes the soft threshold $S_\delta(z)$. `np.clip` limits $z$ to the interval
# $[-\delta, \delta]$, so subtracting its result moves $z$ towards 0 by at most $\delta$.

# %% tags=["source", "homework"] step=true
from ridge_helpers.taught import soft_threshold

# %% [markdown] slide="Predict"
# > **Predict.** Let $z = 1.2$. What is the smallest $\lambda$ for which the best $w$ is zero? If
# > $\lambda$ increases further, does the best $w$ become negative?
# %% tags=["figure"]
from figures import draw_corner

draw_corner(soft_threshold)

# %% [markdown] slide="What to notice" tags=["notice"] stops=[[{"lam": 2.4}, {"lam": 4}], {"z": -1}, {"z": 2}]
# - The minimum reaches the corner at $\lambda = 2|z| = 2.4$. For any larger $\lambda$, it **stays**
#   there.
# - Every $z$ between $-\lambda/2$ and $\lambda/2$ gives a weight of exactly zero.
# - Every other $z$ gives a weight that is $\lambda/2$ closer to zero than $z$.

# %% [markdown] slide="Many weights: ISTA"
# ## Many weights: ISTA
#
# With several features, the best value of each weight depends on the others. So we start from $w = 0$
# and repeat two steps:
#
# $$\begin{aligned}
# z &= w - \eta \, \nabla \mathrm{SSE}(w) && \text{(reduce the SSE)} \\
# w &\leftarrow S_{\eta\lambda}(z) && \text{(soft-threshold each entry).}
# \end{aligned}$$
#
# Here $\nabla \mathrm{SSE}(w) = 2X^\top(Xw - y)$ is the gradient, and $\eta$ ("eta") is the step size,
# or **learning rate**. This is **ISTA**, the iterative shrinkage-thresholding algorithm.

# %% [markdown] slide="ISTA is a proximal gradient method"
# ISTA is a **proximal gradient method**. Such a method takes a gradient step on the smooth part of the
# objective. It then takes a **proximal step**: it finds a point that stays near $z$ and has a small
# penalty. For the $L_1$ penalty, that step is soft thresholding.
#
# With the learning rate $\eta = 1/L$, no step increases the objective. The number $L$ is the largest
# curvature (second derivative) of the SSE in any direction.

# %% [markdown]
# The optional section at the end explains the code's formula for $L$, and proves this claim.

# %% [markdown] tags=["homework"]
# The function `ista` repeats a gradient step and a soft threshold, with learning rate $1/L$. It
# returns the weights after every step, so its last row is the answer.

# %% tags=["source", "homework"] slide="ISTA in code"
from ridge_helpers.taught import ista

# %% [markdown] slide="The lasso works with p > n"
# We give the lasso all 60 features and the same 40 training rows. The relevant features are columns
# 0, 1 and 2, with true weights $3$, $-2$ and $1.5$.

# %% step=true
lam = 30
w_lasso = ista(X_train, y_train, lam)[-1]  # after the last step
kept = np.flatnonzero(w_lasso)  # the positions that are not zero
print("columns kept: ", kept)
print("their weights:", w_lasso[kept].round(2))

# %% [markdown]
# Most weights are exactly zero: the solution is **sparse**. So the lasso performs **feature
# selection** while it fits. It has kept the three relevant features and shrunk their weights. It has
# also kept a few irrelevant features, with small weights. How well does it predict?

# %%
lasso_error = mse(y_test, X_test @ w_lasso)
print(f"test MSE of OLS, 3 relevant features: {test_errors[0]:6.2f}")
print(f"test MSE of the lasso, 60 features:   {lasso_error:6.2f}")
print(f"test MSE of OLS, 39 features:         {test_errors[-1]:6.2f}")

# %% [markdown]
# The lasso is far better than OLS with many features. But it is clearly worse than OLS with only the
# relevant features, whose MSE is close to the limit of 1. In practice, we do not know which features
# are relevant. (We chose $\lambda$ by hand. Lesson 5 chooses it from the data.)
#
# Finally, we check our loop against scikit-learn. Its `Lasso` divides the SSE by $2n$, so its `alpha`
# is our $\lambda / (2n)$.

# %%
from sklearn.linear_model import Lasso

n = len(y_train)
model = Lasso(alpha=lam / (2 * n), tol=1e-10)
model.fit(X_train, y_train)
print("the same weights:", np.allclose(w_lasso, model.coef_))

# %% [markdown] slide="The lasso and ridge"
# ## The lasso and ridge
#
# **Ridge regression** uses **$L_2$ regularisation** instead. It penalises the sum of the squared
# weights:
#
# $$\min_w \; \|y - Xw\|_2^2 + \lambda \|w\|_2^2.$$
#
# Lesson 2 solves this problem. For now we use the helper's solvers, `rh.ridge` and `rh.lasso`, which
# also centre the data for us. A plot of the weights against $\lambda$ is called a **coefficient
# path**. ("Coefficient" is another word for weight.)

# %% [markdown] slide="The diabetes data"
# We predict the progress of diabetes in 442 patients (Efron, Hastie, Johnstone and Tibshirani, 2004).
# The features are age, sex, body mass index (`bmi`), blood pressure (`bp`) and six blood tests.
#
# The tests are total cholesterol (`chol`), two of its parts (`ldl` and `hdl`), the total divided by
# `hdl` (`ratio`), triglycerides (`trig`) and blood sugar (`sugar`).

# %% [markdown] slide="Scale the features"
# The size of a weight depends on the unit of its feature. So we scale each column to a standard
# deviation of 1.

# %% step=true
X, y = rh.data.diabetes()
X = X / X.std(axis=0)
names = ["age", "sex", "bmi", "bp"]
names += ["chol", "ldl", "hdl", "ratio", "trig", "sugar"]

# %% [markdown] slide="Predict"
# > **Predict.** At $\lambda = 0$, both methods give the OLS weights of the ten features. At
# > $\lambda = 100{,}000$, all the weights are very small. How many are **exactly** zero for each method?

# %% tags=["figure"]
from figures import draw_lasso_beside_ridge

draw_lasso_beside_ridge(X, y, names, high=100_000, start=1000)

# %% [markdown] slide="What to notice" tags=["notice"] stops=[[{"lam": 4640}, {"lam": 31600}], [{"lam": 0}, {"lam": 100}], {"lam": 10000}]
# - The lasso's weights become **exactly** zero, one after another. Ridge keeps all ten features.
# - `chol` and `ldl` are strongly correlated. Their large OLS weights partly cancel, and both shrink
#   early.
# - The same $\lambda$ has a different effect in each method, so compare only the shapes.

# %% [markdown]
# ### With two near-copies
#
# We return to the two simulated features, and fit both methods to 20 samples.


# %%
def both_fits(rho):
    lasso_weights = []
    ridge_weights = []
    for seed in range(20):
        X, y = rh.data.pair(seed, rho=rho, w=w_true)
        lasso_weights.append(rh.lasso(X, y, lam=20).w)
        ridge_weights.append(rh.ridge(X, y, lam=20).w)
    return lasso_weights, ridge_weights


# %% [markdown] slide="Predict"
# > **Predict.** Two features have correlation $\rho = 0.999$, and both true weights are 1. Each bar
# > shows one sample's weights. If $\rho$ falls to 0.95, how often will the lasso drop a feature?

# %% tags=["figure"]
from figures import draw_shares

draw_shares(both_fits)

# %% [markdown] slide="What to notice" tags=["notice"] stops=[{"rho": 0.999}, {"rho": 0.95}, {"rho": 0.999}]
# - At $\rho = 0.999$ the lasso often keeps only one feature, and **its choice changes** from sample
#   to sample.
# - The lasso drops a feature only if the correlation is very strong. At $\rho = 0.95$ it keeps both
#   features in every sample.
# - Ridge gives the two features almost equal weights in every sample.

# %% [markdown] slide="Why the two penalties differ"
# Divide a total weight of 2 between the features as
# $w = (1 + d, \; 1 - d)$, with $|d| \le 1$:
#
# $$\begin{aligned}
# \|w\|_1 &= (1 + d) + (1 - d) = 2 \\
# \|w\|_2^2 &= (1 + d)^2 + (1 - d)^2 = 2 + 2d^2.
# \end{aligned}$$
#
# The SSE hardly depends on $d$, and the $L_1$ penalty does not depend on it at all. So the noise still
# decides the lasso's $d$. The $L_2$ penalty is smallest at $d = 0$, where the weights are equal.

# %% [markdown] slide="Which method predicts better?"
# ### Which method predicts better?
#
# The true weights are **sparse** if most of them are zero, and **dense** if most are not. We simulate
# 60 independent features and 40 training rows again, and vary the number of relevant features. The
# true $w$ always has the same length, so more relevant features means smaller weights.
#
# Each method gets its own $\lambda$: the one that best predicts a **validation set**. These rows are
# in neither the training set nor the test set.

# %% [markdown]
# Rows 0 to 39 are for training, the next 500 rows for validation, and the last 500 for the test. The
# argument `method` will be `rh.lasso` or `rh.ridge`.


# %%
def tuned_error(method, X, y):
    fits = []
    errors = []
    for lam in (1, 3, 10, 30, 100):
        fit = method(X[:40], y[:40], lam)
        fits.append(fit)
        errors.append(mse(y[40:540], fit.predict(X[40:540])))
    best = fits[np.argmin(errors)]
    return mse(y[540:], best.predict(X[540:]))


# %% [markdown]
# The result of one sample depends on chance, so we average over 15 samples.


# %%
def average_error(method, relevant):
    w = np.zeros(60)
    w[:relevant] = 3 / np.sqrt(relevant)  # so that w has length 3
    errors = []
    for seed in range(15):
        X, y = simulate(seed, w)
        errors.append(tuned_error(method, X, y))
    return np.mean(errors)


# %% [markdown] slide="Predict"
# > **Predict.** Which method has the smaller test error when only 3 of the 60 features are relevant?
# > Which has the smaller test error when all 60 are relevant, each with a small weight?

# %% alt="Test MSE against the number of relevant features. The lasso's curve starts far below ridge's, rises, and crosses it. Ridge's curve is almost level."
counts = [1, 3, 10, 20, 30, 45, 60]
lasso_errors = []
ridge_errors = []
for count in counts:
    lasso_errors.append(average_error(rh.lasso, count))
    ridge_errors.append(average_error(rh.ridge, count))

plt.plot(counts, lasso_errors, "D-", color=rh.style.GREEN)
plt.plot(counts, ridge_errors, "o-", color=rh.style.BLUE)
plt.legend(["lasso", "ridge"])
plt.xlabel("number of relevant features (sparse to dense)")
plt.ylabel("test MSE")
plt.ylim(bottom=0)
plt.show()

# %% [markdown] slide="What to notice" tags=["notice"]
# - With a few large true weights, **the lasso is better**: it can remove the irrelevant features.
# - With many small true weights, **ridge is better**. Its error hardly depends on how many features
#   are relevant.
# - Neither method is always better. On real data, compare them on rows that were not used for fitting.

# %% [markdown] slide="Pitfall: zero does not mean unrelated"
# ## A pitfall
#
# **A zero weight does not mean that a feature is unrelated to $y$.** It means that the feature adds
# too little to the features that were kept. For two diabetes features, we print the correlation with
# $y$ and the lasso's weight.

# %% step=true
w = rh.lasso(X, y, lam=3000).w
for j in (1, 7):
    name = names[j]
    correlation = np.corrcoef(X[:, j], y)[0, 1]
    print(f"{name}: correlation {correlation:.2f}, weight {w[j]:.1f}")

# %% [markdown]
# The lasso drops `ratio`, although it is clearly correlated with $y$. The features `hdl` and `trig`
# already give much of the same information. The lasso keeps `sex`, which has almost no correlation
# with $y$. So the selected features are one useful set for prediction. They are not a list of causes.

# %% [markdown] slide="Summary"
# ## Summary
#
# - With multicollinearity, or with $p$ close to $n$, the OLS weights depend strongly on the noise.
# - Regularisation accepts a worse fit in return for smaller weights.
# - The lasso ($L_1$) **selects** features, because $|w|$ has a corner. ISTA computes its weights.
# - Ridge ($L_2$) **shrinks** the weights and keeps every feature. It gives near-copies similar weights.
# - The lasso tends to predict better when the true weights are sparse, and ridge when they are dense.

# %% [markdown] tags=["exercises"]
# ## Exercises
#
# As in the lesson, the lasso minimises $\|y - Xw\|_2^2 + \lambda \|w\|_1$, and ridge minimises
# $\|y - Xw\|_2^2 + \lambda \|w\|_2^2$.

# %% [markdown] tags=["task", "pencil"]
# ### Exercise 1 (pencil): one weight
#
# Let $\lambda = 2$. For each of $z = 3$, $z = 0.6$ and $z = -1.5$, find the $w$ that minimises
#
# 1. the lasso's objective, $(w - z)^2 + \lambda |w|$;
# 2. ridge's objective, $(w - z)^2 + \lambda w^2$.
#
# Which method gives a weight of exactly zero?

# %% [markdown] tags=["hint"]
# For the lasso, use soft thresholding with $\delta = \lambda/2$. For ridge, set the derivative with
# respect to $w$ to zero.

# %% [markdown] tags=["solution"]
# 1. The threshold is $\delta = 1$, so the lasso gives $2$, $0$ and $-0.5$.
# 2. From $2(w - z) + 2\lambda w = 0$ we get $w = z/(1 + \lambda) = z/3$. So ridge gives $1$, $0.2$ and
#    $-0.5$.
#
# Only the lasso gives a zero. It subtracts a fixed amount from the size of $z$, while ridge divides
# $z$ by a fixed number.

# %% [markdown] tags=["task", "pencil"]
# ### Exercise 2 (pencil): many copies
#
# A model has $p$ features that are all exact copies of each other, and their weights must add up
# to 1. What is the smallest possible value of the lasso's penalty, and of ridge's penalty? Which weights
# give these values? How does each value change when we add more copies?

# %% [markdown] tags=["hint"]
# For the lasso, compare $\sum_j |w_j|$ with $|\sum_j w_j|$. For ridge, write $w_j = 1/p + d_j$, where
# the $d_j$ add up to 0.

# %% [markdown] tags=["solution"]
# For the lasso, $\sum_j |w_j| \ge |\sum_j w_j| = 1$, with equality whenever no weight is negative. So
# the smallest penalty is $\lambda$ for any number of copies, and the best weights are not unique.
#
# For ridge, $\sum_j w_j^2 = 1/p + \sum_j d_j^2$. This is smallest only when every weight is $1/p$, and
# the penalty is then $\lambda/p$. So $p$ copies act like one feature with a weaker penalty.

# %% [markdown] tags=["task"]
# ### Exercise 3 (code): different weights with the same fit
#
# The matrix `X` has more columns than rows, and `w` is a vector of weights. Return other weights that
# give the same prediction as `w` for every row of `X`. Their distance from `w` must be at least 100.


# %% tags=["exercise"]
def twin(X, w):
    """Return weights far from w that have the same fitted values."""
    # BEGIN SOLUTION
    from scipy.linalg import null_space

    v = null_space(X)[:, 0]  # a vector of length 1 with X v = 0
    return w + 200 * v
    # END SOLUTION


check.twin(twin)

# %% [markdown] tags=["hint"]
# You need a vector $v \ne 0$ with $Xv = 0$. Each column of `scipy.linalg.null_space(X)` is such a
# vector, with length 1.

# %% [markdown] tags=["solution"]
# The $n$ equations $Xv = 0$ have $p > n$ unknowns, so they have a solution $v \ne 0$. Adding any
# multiple of $v$ to $w$ does not change $Xw$, so the training rows cannot tell us which weights are
# better. But on new rows, the two predictions can be very different.

# %% [markdown] tags=["task", "pencil"]
# ### Exercise 4 (pencil, then code): where the path ends
#
# When $\lambda$ is at least some value $\lambda_{\max}$, every lasso weight is zero. Find a formula
# for $\lambda_{\max}$, for centred `X` and `y`, and write it in code. If all columns have the same
# standard deviation, which feature's weight is the last to reach zero?


# %% tags=["exercise"]
def lam_max(X, y):
    """Return the smallest lam for which all lasso weights are zero."""
    # BEGIN SOLUTION
    return 2 * np.abs(X.T @ y).max()
    # END SOLUTION


check.lam_max(lam_max)

# %% [markdown] tags=["hint"]
# Write down one step of ISTA, starting from $w = 0$. For which $\lambda$ is the result still 0?

# %% [markdown] tags=["solution"]
# At $w = 0$ the gradient is $-2X^\top y$, so one step gives $S_{\lambda/L}(2X^\top y / L)$. ISTA stays
# at a point only if that point is a minimum. It stays at 0 exactly when $2|x_j^\top y| \le \lambda$ for
# every column $x_j$. So
# $\lambda_{\max} = 2 \max_j |x_j^\top y|$.
#
# If the columns have the same standard deviation, $x_j^\top y$ is proportional to the correlation of
# feature $j$ with $y$. So the last feature is the one that is most strongly correlated with $y$. In
# the lesson's diabetes data, that feature is `bmi`.

# %% [markdown] tags=["task"]
# ### Exercise 5 (code, harder): one weight at a time
#
# scikit-learn solves the lasso by **coordinate descent**. It sets one weight to its best value while
# the others stay fixed, and then goes to the next weight. One pass through all the weights is called a
# **sweep**. Write one sweep, for centred `X` and `y`.


# %% tags=["exercise"]
def sweep(X, y, lam, w):
    """Set each weight in turn to its best value; return the weights."""
    # BEGIN SOLUTION
    w = w.copy()
    for j in range(len(w)):
        x = X[:, j]
        r = y - X @ w + x * w[j]  # the residual without feature j
        z = (x @ r) / (x @ x)
        w[j] = soft_threshold(z, lam / (2 * (x @ x)))
    return w
    # END SOLUTION


check.sweep(sweep)

# %% [markdown] tags=["hint"]
# Let $r$ be the residual without feature $j$. Write $\|r - x_j w_j\|_2^2$ as
# $x_j^\top x_j \, (w_j - z)^2$ plus a constant, and find $z$. You then have a problem with one weight,
# which soft thresholding solves.

# %% [markdown] tags=["solution"]
# Here $z = x_j^\top r / (x_j^\top x_j)$. Divide the objective by $x_j^\top x_j$. Apart from a constant,
# it becomes $(w_j - z)^2 + \lambda |w_j| / (x_j^\top x_j)$. So the threshold is
# $\lambda / (2 x_j^\top x_j)$. Unlike ISTA, this method needs no learning rate.

# %% [markdown]
# ## Optional: why ISTA works
#
# We show that a step of ISTA never increases the lasso's objective,
# $J(w) = \mathrm{SSE}(w) + \lambda \|w\|_1$. The idea is to replace $J$ by a simpler function that is
# never below it, and to minimise that function. This technique is called **majorisation**.
#
# **Step 1: an upper bound on the SSE.** Let $w$ be the current weights, and let $u$ be any other
# weights. Expand $\|(y - Xw) - X(u - w)\|_2^2$ to get
#
# $$\mathrm{SSE}(u) = \mathrm{SSE}(w) + \nabla \mathrm{SSE}(w)^\top (u - w) + \|X(u - w)\|_2^2.$$
#
# Let $s_1$ be the smallest number such that $\|Xv\|_2 \le s_1 \|v\|_2$ for every $v$. It is the largest
# **singular value** of $X$, and numpy computes it as `np.linalg.norm(X, 2)`. Put $L = 2 s_1^2$. We bound
# the last term, and then complete the square:
#
# $$\begin{aligned}
# \mathrm{SSE}(u) &\le \mathrm{SSE}(w) + \nabla \mathrm{SSE}(w)^\top (u - w) + \tfrac{L}{2} \|u - w\|_2^2 \\
# &= \tfrac{L}{2} \|u - z\|_2^2 + \text{constant}, \quad \text{where } z = w - \nabla \mathrm{SSE}(w)/L.
# \end{aligned}$$
#
# **Step 2: minimise the bound.** Add the penalty $\lambda \|u\|_1$ to both sides:
#
# $$J(u) \le \tfrac{L}{2} \sum_j \Big[ (u_j - z_j)^2 + \tfrac{2\lambda}{L} |u_j| \Big] + \text{constant}.$$
#
# Each term of the sum is our problem with one weight, with $2\lambda/L$ in place of $\lambda$. So the
# bound is smallest at $u = S_{\lambda/L}(z)$. This is exactly one step of ISTA with $\eta = 1/L$.
#
# **Step 3: compare.** At $u = w$, the bound equals $J(w)$. So its minimum is at most $J(w)$. And at the
# new weights, $J$ is at most that minimum. Therefore the step cannot increase $J$. We can watch this
# happen on the 40 training rows.

# %%
lam = 30
iterates = ista(X_train, y_train, lam)
for t in (0, 1, 2, 10, 100, 1000):
    w = iterates[t]
    sse = np.sum((y_train - X_train @ w) ** 2)
    penalty = lam * np.sum(np.abs(w))
    print(f"step {t:4}:  J = {sse + penalty:.1f}")

# %% [markdown]
# ## Further reading
#
# - *Common pitfalls in the interpretation of coefficients of linear models*, in scikit-learn's gallery
#   of examples, explains what a weight does and does not tell us, especially with correlated features.
# - *Statistical Learning with Sparsity: The Lasso and Generalizations* (Hastie, Tibshirani and
#   Wainwright, 2015) is an advanced book on the theory, the algorithms and the uses of the lasso.
