# %% [markdown] slide="The question" tags=["class"]
# # 2. Ridge in closed form
#
# In lesson 1, ordinary least squares (OLS) had no unique answer when one feature was a copy of
# another. **Is there a penalty that gives exactly one answer on any data, by a formula?**
#
# A solution that we can write as a formula is called a **closed form**.

# %% [markdown] slide="By the end you can"
# **Objectives** (about 50 minutes)
#
# - derive the ridge formula, including the intercept;
# - prove that its answer is unique for every $\lambda > 0$;
# - write it in numpy, and check it against scikit-learn;
# - plot the weights against $\lambda$, and add a slider to your plot;
# - show data on which ridge is better than OLS, and explain why.

# %% tags=["homework"]
import matplotlib.pyplot as plt
import numpy as np
from sklearn.linear_model import Ridge

import ridge_helpers as rh

import checks as check

plt.style.use(rh.style.SHEET)  # large type and thick lines

# %% [markdown] slide="OLS fails on two copies"
# ## A failure, and a simple repair
#
# OLS solves the normal equations $X^\top X w = X^\top y$. With two identical columns, $X^\top X$ is
# **singular**: its determinant is zero, and it has no inverse.

# %% step=true
X = np.array([[-1.0, -1.0], [0.0, 0.0], [1.0, 1.0]])
y = np.array([-2.0, 0.0, 2.0])
try:
    np.linalg.solve(X.T @ X, X.T @ y)
except np.linalg.LinAlgError as error:
    print("numpy cannot solve it:", error)

# %% [markdown] slide="Add a little to the diagonal"
# Now add a small number to each diagonal entry of $X^\top X$, and try again. `np.eye(2)` is the
# $2 \times 2$ identity matrix $I$.

# %% step=true
A = X.T @ X + 0.1 * np.eye(2)
w = np.linalg.solve(A, X.T @ y)
print("w =", w.round(3))

# %% [markdown]
# The two copies now get equal weights. We will see that this answer
# is the exact solution of a different minimisation problem.

# %% [markdown] slide="The ridge objective" tags=["class"]
# ## Why square the weights?
#
# **Ridge regression**, also called **$L_2$ regularisation**, minimises the **objective**
#
# $$J(w, b) = \|y - Xw - b\|_2^2 + \lambda \|w\|_2^2, \quad \text{where} \quad \|w\|_2^2 = \sum_j w_j^2.$$
#
# The first term is the sum of squared errors (SSE). The second is the **penalty**, which is large
# when the weights are large. We choose its strength $\lambda \ge 0$.
#
# The intercept $b$ is **not penalised**: adding a constant to $y$ should change only $b$.

# %% [markdown]
# The lasso of lesson 1 uses $|w_j|$ where ridge uses $w_j^2$. The figure compares the two penalties
# for one weight, and their slopes.

# %% tags=["figure"]
from figures import draw_penalties

draw_penalties()

# %% [markdown] slide="What the square does"
# - **Large weights get a large penalty.** Doubling a weight multiplies its penalty by four. So ridge
#   avoids huge weights that cancel each other.
# - **Small weights get almost none.** Making a small weight exactly zero would hardly lower the
#   penalty. So ridge keeps every feature.
# - **The square is smooth.** It has no corner and its slope is linear, so we can find the minimum by
#   solving linear equations.

# %% [markdown] slide="Centre the data"
# ## First, the intercept
#
# Let $\bar{x}$ hold the means of the columns of $X$, and let $\bar{y}$ be the mean of $y$. Subtracting
# them gives the **centred** data $X_c$ and $y_c$. The residuals $r = y - Xw - b$ then have two parts:
#
# $$r = \underbrace{(y_c - X_c w)}_{r_c} + \underbrace{(\bar{y} - \bar{x}^\top w - b)}_{\bar{r}}.$$
#
# The entries of $r_c$ add up to zero, because those of $y_c$ and of each centred column do. The number
# $\bar{r}$ is the same in every row.

# %% [markdown] slide="The best intercept"
# Square the residuals of all $n$ rows, and add them. The term with $\sum_i r_{c,i}$ is zero:
#
# $$\begin{aligned}
# J(w, b) &= \textstyle \sum_i r_{c,i}^2 + 2 \bar{r} \sum_i r_{c,i} + n \bar{r}^2 + \lambda \|w\|_2^2 \\
# &= \|y_c - X_c w\|_2^2 + \lambda \|w\|_2^2 + n \bar{r}^2.
# \end{aligned}$$
#
# Only $n \bar{r}^2$ depends on $b$. So the best $b$ makes $\bar{r} = 0$, whatever $w$ is.
#
# **Find $w$ from the centred data, then set $b = \bar{y} - \bar{x}^\top w$.**

# %% [markdown] slide="Expand the objective" tags=["class"]
# ## Then, the weights
#
# From here on, $X$ and $y$ in a formula mean the centred data: we have subtracted the mean from each
# column. Their best intercept is 0, so $J$ depends only on $w$. Expand it:
#
# $$\begin{aligned}
# J(w) &= (y - Xw)^\top (y - Xw) + \lambda \, w^\top w \\
# &= y^\top y - y^\top X w - w^\top X^\top y + w^\top X^\top X w + \lambda \, w^\top w \\
# &= y^\top y - 2 \, (X^\top y)^\top w + w^\top X^\top X w + \lambda \, w^\top w.
# \end{aligned}$$
#
# In the last step, $y^\top X w = w^\top X^\top y$, because a single number equals its own transpose.

# %% [markdown] slide="Two rules for gradients"
# The **gradient** $\nabla$ is the vector of the derivatives with respect to each weight $w_j$. For a
# fixed vector $a$ and a symmetric matrix $M$,
#
# $$\begin{aligned}
# \frac{\partial}{\partial w_j} \, a^\top w &= a_j, && \text{so } \nabla (a^\top w) = a \\
# \frac{\partial}{\partial w_j} \, w^\top M w &= (Mw)_j + (M^\top w)_j, && \text{so } \nabla (w^\top M w) = 2Mw.
# \end{aligned}$$
#
# The second line is the product rule: $w$ appears twice, and each appearance gives one term.

# %% [markdown] slide="Differentiate each term" tags=["class"]
# Find the gradient $\nabla$ of each of the four terms of $J$, and add the results:
#
# $$\begin{aligned}
# \nabla (y^\top y) &= 0 \\
# \nabla \big( {-2} \, (X^\top y)^\top w \big) &= -2 X^\top y \\
# \nabla (w^\top X^\top X w) &= 2 X^\top X w \\
# \nabla (\lambda \, w^\top w) &= 2 \lambda w \\
# \nabla J(w) &= -2 X^\top y + 2 X^\top X w + 2 \lambda w.
# \end{aligned}$$

# %% [markdown] slide="Set the gradient to zero" tags=["class"]
# At a minimum the gradient is zero. With $I$ for the identity matrix,
#
# $$\begin{aligned}
# -2 X^\top y + 2 X^\top X w + 2 \lambda w &= 0 \\
# (X^\top X + \lambda I) \, w &= X^\top y \\
# w(\lambda) &= (X^\top X + \lambda I)^{-1} X^\top y.
# \end{aligned}$$
#
# This is the **ridge formula**. It is the OLS formula with $\lambda$ added to each diagonal entry of
# $X^\top X$.

# %% [markdown] slide="Data for a test"
# ## Check the gradient
#
# It is easy to lose a sign or a factor of 2, so we test the gradient. Simulate 100 rows of three
# independent features, with known weights.

# %% step=true
rng = np.random.default_rng(42)
X_raw = rng.normal(size=(100, 3))
noise = 0.3 * rng.normal(size=100)
w_true = np.array([2, -1, 0.5])
b_true = 1.5
y_raw = X_raw @ w_true + b_true + noise

# %% [markdown] slide="The objective in code"
# Centre the data, and write $J$ from its definition. In code we write `lam` for $\lambda$, because
# `lambda` is a reserved word in Python.

# %% step=true
X = X_raw - X_raw.mean(axis=0)
y = y_raw - y_raw.mean()


def J(w, lam):
    return np.sum((y - X @ w) ** 2) + lam * np.sum(w**2)


# %% [markdown] slide="Check the gradient"
# Move one weight up and down by a small $h$, and measure the slope of $J$. This is a **finite
# difference**. It agrees with our formula.

# %% step=true
w = np.array([1.0, 2.0, 3.0])
lam, h = 1.0, 1e-5
formula = -2 * X.T @ y + 2 * X.T @ X @ w + 2 * lam * w
for j in range(3):
    step = np.zeros(3)
    step[j] = h
    slope = (J(w + step, lam) - J(w - step, lam)) / (2 * h)
    print(f"formula {formula[j]:7.2f},  measured {slope:7.2f}")

# %% [markdown] slide="The inverse always exists" tags=["class"]
# ## Exactly one answer
#
# Does the inverse in the ridge formula exist? Let $A = X^\top X + \lambda I$. For $\lambda > 0$ and any
# vector $v \ne 0$,
#
# $$v^\top A v = (Xv)^\top (Xv) + \lambda \, v^\top v = \|Xv\|_2^2 + \lambda \|v\|_2^2 > 0.$$
#
# A symmetric matrix with this property is **positive definite**. It has an inverse: otherwise some
# $v \ne 0$ would give $Av = 0$, and so $v^\top A v = 0$.
#
# We assumed nothing about $X$. It may have identical columns, or more columns than rows.

# %% [markdown] slide="The minimum is unique" tags=["class"]
# A zero gradient does not always mean a minimum. To check, write the last two terms of $J$ as
# $w^\top A w$. Start at $w = w(\lambda)$, where $Aw = X^\top y$, and move by any $v \ne 0$:
#
# $$\begin{aligned}
# J(w + v) &= y^\top y - 2 \, (X^\top y)^\top (w + v) + (w + v)^\top A \, (w + v) \\
# &= J(w) + 2 v^\top (Aw - X^\top y) + v^\top A v \\
# &= J(w) + v^\top A v \; > \; J(w).
# \end{aligned}$$
#
# For $\lambda > 0$, every other point has a larger $J$. So $w(\lambda)$ is the only minimum.

# %% [markdown]
# In the language of calculus: the **Hessian** $\nabla^2 J$, the matrix of second derivatives, equals
# $2A$. It is positive definite, so $J$ curves upwards in every direction.

# %% [markdown] slide="The shape of the objective" tags=["class"]
# ## The shape of the objective
#
# With two features, we can draw $J$ as a surface above the plane of $w_1$ and $w_2$. Take two
# identical features. The predictions then depend only on $w_1 + w_2$.
#
# We draw three surfaces: the SSE, the penalty, and their sum $J$. Below each we draw its **contours**, the
# curves on which it is constant.

# %% [markdown]
# As in lesson 1, `rh.data.pair` simulates two features with correlation `rho` and true weights `w`.
# Its first argument is the random seed. Here `rho=1` makes the two features identical.

# %%
copies = rh.data.pair(1, rho=1, w=(1, 1))
X_copies = copies.X - copies.X.mean(axis=0)
y_copies = copies.y - copies.y.mean()

# %% [markdown]
# To draw a surface, we compute its height on a grid of points. `np.meshgrid` returns two tables: `W1`
# holds the $w_1$ of every grid point, and `W2` holds its $w_2$.

# %%
values = np.linspace(-3, 4, 41)
W1, W2 = np.meshgrid(values, values)
SSE = np.zeros(W1.shape)
for row in range(41):
    for column in range(41):
        w = np.array([W1[row, column], W2[row, column]])
        SSE[row, column] = np.sum((y_copies - X_copies @ w) ** 2)

# %% [markdown]
# This function draws one surface in place 1, 2 or 3 of a row. It draws the contours below the surface, at
# the height `offset`. The remaining lines set the labels and the view.


# %%
def draw_surface(place, heights, title, colour):
    ax = plt.subplot(1, 3, place, projection="3d")
    ax.plot_surface(W1, W2, heights, color=colour)
    levels = heights.min() + np.array([20, 200, 600, 1200])
    ax.contour(W1, W2, heights, levels, offset=-4000, colors=colour)
    ax.set(title=title, zlim=(-4000, 5000))
    ax.set_box_aspect((1, 1, 1.25))
    ax.set(xticks=[], yticks=[], zticks=[])
    ax.set_xlabel("$w_1$", labelpad=-12)
    ax.set_ylabel("$w_2$", labelpad=-12)
    ax.view_init(elev=20, azim=-60)


# %% [markdown]
# We use a large penalty, $\lambda = 100$, so that its effect is easy to see.

# %% tags=["class"] alt="Three surfaces above the plane of two weights: the SSE is a valley with a level floor, the penalty is a round bowl, and their sum is a bowl with one lowest point. Their contours are parallel lines, circles and ellipses."
penalty = 100 * (W1**2 + W2**2)
draw_surface(1, SSE, "SSE\n(a valley)", rh.style.VERMILION)
draw_surface(2, penalty, "+ penalty\n(a round bowl)", "darkgrey")
draw_surface(3, SSE + penalty, "= $J$\n(a bowl)", rh.style.BLUE)
plt.subplots_adjust(left=0, right=1, wspace=0)
plt.show()

# %% [markdown] slide="A valley and a bowl" tags=["class"]
# - The SSE is a **valley**. It is steep across the valley, and level along it. So a whole line of
#   weights has the smallest SSE.
# - The penalty is a round **bowl**. It curves upwards equally in every direction.
# - Their sum $J$ also curves upwards in every direction, so it has one lowest point.

# %% [markdown] slide="Every eigenvalue rises by λ" tags=["class"]
# How steep is $J$ in each direction? Let $v_j$ be an eigenvector of $X^\top X$, of length 1. Its
# eigenvalue is $\|Xv_j\|_2^2 \ge 0$, which we call $s_j^2$. Move a distance $d$ from the minimum $w$,
# along $v_j$:
#
# $$\begin{aligned}
# A v_j &= X^\top X v_j + \lambda v_j = (s_j^2 + \lambda) \, v_j \\
# J(w + d \, v_j) &= J(w) + (s_j^2 + \lambda) \, d^2.
# \end{aligned}$$
#
# The penalty adds **the same $\lambda$ to every eigenvalue**. A valley has a small eigenvalue along it,
# and a large one across it.

# %% [markdown]
# The next figure shows the contours of $J$ from above. Its second panel shows how $J$ rises along each of
# the two eigenvectors. You can choose between the exact copies and two **near-copies**, whose
# correlation is 0.999.

# %%
near_copies = rh.data.pair(1, rho=0.999, w=(1, 1))
cases = {"near-copies": near_copies, "exact copies": copies}

# %% [markdown] slide="Predict" tags=["class"]
# The wide pale lines show $\lambda = 0$. With $\lambda = 1$, the minimum has moved along the valley.
#
# > **Predict.** As $\lambda$ rises further, will the minimum continue in this direction? What shape will
# > the contours have?

# %% tags=["figure", "class", "move"]
from figures import draw_valley

draw_valley(cases)

# %% [markdown] slide="What to notice" tags=["notice", "class"] stops=[[{"lam": 0.1}, {"lam": 1}], [{"lam": 10}, {"lam": 1000}], [{"features": "exact copies", "lam": 0}, {"features": "exact copies", "lam": 1}]]
# - A small $\lambda$ changes the shape a lot along the valley, and very little across it.
# - The minimum first moves **along the valley**, until the weights are almost equal. A much larger
#   $\lambda$ moves it towards the origin, and makes the contours round.
# - With exact copies, $\lambda = 0$ gives a whole line of minima. Any $\lambda > 0$ gives one minimum.

# %% [markdown] slide="Ridge in code"
# ## The code
#
# Centre the data, solve for the weights, and compute the intercept.


# %% step=true
def fit_ridge(X, y, lam):
    x_mean = X.mean(axis=0)
    y_mean = y.mean()
    X_centred = X - x_mean
    y_centred = y - y_mean
    A = X_centred.T @ X_centred + lam * np.eye(X.shape[1])
    w = np.linalg.solve(A, X_centred.T @ y_centred)
    b = y_mean - x_mean @ w
    return w, b


# %% [markdown]
# `np.linalg.solve` solves $Aw = X^\top y$ directly, which takes less work than computing the inverse.
# An optional section at the end compares the
# accuracy of the two.

# %% [markdown] slide="Compare with scikit-learn"
# Fit the three independent features. scikit-learn's name for $\lambda$ is `alpha`.

# %% step=true
w_ols, b_ols = fit_ridge(X_raw, y_raw, lam=0)
w, b = fit_ridge(X_raw, y_raw, lam=1)
model = Ridge(alpha=1).fit(X_raw, y_raw)
print("truth       ", w_true, b_true)
print("OLS         ", w_ols.round(4), b_ols.round(4))
print("our ridge   ", w.round(4), b.round(4))
print("scikit-learn", model.coef_.round(4), model.intercept_.round(4))

# %% [markdown]
# Each line shows $w$ and then $b$. Our function agrees with scikit-learn, and both
# are close to OLS. These features are independent and have variance 1, so each eigenvalue $s_j^2$ is
# roughly as large as $n = 100$. Adding 1 to it changes little, so these data do not need ridge.

# %% [markdown] slide="Data for which ridge is useful"
# ## When ridge is better than OLS
#
# `rh.data.pair` simulates two features with correlation 0.95. The true weights `pair.w` are equal, and
# the true intercept is `pair.b`. One sample could mislead us, so we keep $X$ and make 1000 versions of
# $y$, each with new noise.

# %% step=true
pair = rh.data.pair(0, rho=0.95, w=(2.18, 2.18))
rng = np.random.default_rng(1)
versions = []
for _ in range(1000):
    noise = rng.normal(0, 0.6, size=len(pair.y))
    versions.append(pair.X @ pair.w + pair.b + noise)

# %% [markdown] slide="The error of the weights"
# Average $\|w(\lambda) - w_{\mathrm{true}}\|_2^2$ over the versions. The line with $\lambda = 0$ is OLS.

# %% step=true
for lam in [0, 1, 5, 10, 50]:
    errors = []
    for y_version in versions:
        w, b = fit_ridge(pair.X, y_version, lam)
        errors.append(np.sum((w - pair.w) ** 2))
    print(f"lam = {lam:2}:  average error = {np.mean(errors):.3f}")

# %% [markdown]
# A moderate penalty removes more than half of the error of OLS, because the noise can no longer move
# the weights far along the valley. A large penalty makes the weights much too small, and is worse than
# no penalty. On some other data even a moderate penalty is worse than OLS, as you will show in exercise 4.

# %% [markdown] slide="The coefficient path"
# ## Draw it yourself: the coefficient path
#
# The weights are also called coefficients. A plot of each weight against $\lambda$ is a **coefficient
# path**. We take the three independent features, and add a near-copy of the first.

# %% step=true
rng = np.random.default_rng(0)
near_copy = X_raw[:, 0] + 0.01 * rng.normal(size=100)
X_four = np.column_stack([X_raw, near_copy])
names = ["x1", "x2", "x3", "near-copy of x1"]

# %% [markdown] slide="Compute the path"
# Fit once for each $\lambda$. `np.logspace(-5, 4, 91)` gives 91 values from $10^{-5}$ to $10^4$, with
# equal ratios between them.

# %% step=true
lams = np.logspace(-5, 4, 91)
path = np.zeros((91, 4))  # one row per lam, one column per feature
for row in range(91):
    w, b = fit_ridge(X_four, y_raw, lams[row])
    path[row] = w

# %% [markdown] slide="Plot the path"
# Each column of `path` becomes one curve. The axis for $\lambda$ is logarithmic.


# %% step=true
def draw_curves():
    for j in range(4):
        plt.plot(lams, path[:, j], label=names[j])
    plt.axhline(0, color="grey", linewidth=1)
    plt.xscale("log")
    plt.xlabel("penalty λ")
    plt.ylabel("weight")
    plt.legend(loc="upper right", frameon=True, framealpha=1)


# %% [markdown] slide="Predict"
# > **Predict.** We have three independent features and a near-copy of the first. As $\lambda$ rises
# > from almost 0, do all four weights move towards zero at the same rate?

# %% alt="Four weights against the penalty. The weights of x1 and its near-copy start far apart and meet at a small penalty. All four approach zero at a large penalty."
draw_curves()
plt.title("The coefficient path of ridge")
plt.show()

# %% [markdown] slide="What to notice" tags=["notice"]
# - The four weights do not move at the same rate. At first, `x1` and its near-copy have very different weights. A small $\lambda$ makes them
#   almost equal, while the other two hardly change.
# - Then comes a range in which $\lambda$ matters little.
# - All four **shrink** (move towards zero) when $\lambda$ is comparable to the large eigenvalues.

# %% [markdown] slide="Mark one λ on the path"
# ## Add a slider
#
# A slider needs a function that draws the whole picture for one value. Ours draws the curves, then marks
# one $\lambda$ and its four weights.


# %% step=true alt="The same coefficient path, with a dotted line at λ = 1 and a dot on each of the four curves."
def draw_path(lam):
    w, b = fit_ridge(X_four, y_raw, lam)
    draw_curves()
    plt.axvline(lam, color="black", linestyle=":", linewidth=1.5)
    plt.plot([lam, lam, lam, lam], w, "o", color="black")
    plt.title(f"λ = {lam:.3g}:  w = {w.round(2)}")
    plt.show()


draw_path(1.0)

# %% [markdown]
# The library `ipywidgets` supplies the slider. `interactive` calls `draw_path` again whenever you move the
# slider and release it. For a logarithmic slider, `min` and `max` are exponents of ten.
#
# This slider needs a running notebook. If you save the notebook and open it again, you may see "model not
# found" in its place. That is normal: run the cells again from the top, and the slider comes back.

# %% tags=["widget"]
import ipywidgets as widgets

slider = widgets.FloatLogSlider(value=1, min=-5, max=4, step=0.25)
slider.description = "λ"
slider.continuous_update = False  # draw only when released
widgets.interactive(draw_path, lam=slider)

# %% [markdown] slide="A polynomial is a linear model" tags=["class"]
# ## Ridge can also predict better
#
# A polynomial is a linear model whose features are the powers of $x$:
#
# $$b + w_1 x + w_2 x^2 + \dots + w_{12} x^{12}.$$
#
# We fit it to 15 noisy points of a sine wave, the **training rows**. Powers such as $x^{10}$ and
# $x^{12}$ are almost identical, and there are almost as many features as rows.
#
# We measure its mean squared error (MSE) on these rows, and on 500 new **test rows**.


# %%
def wave(x):
    return np.sin(np.pi * x)


rng = np.random.default_rng(2)
x_train = np.linspace(-1, 1, 15)
y_train = wave(x_train) + rng.normal(0, 0.3, size=15)
x_test = np.linspace(-1, 1, 500)
y_test = wave(x_test) + rng.normal(0, 0.3, size=500)

# %% [markdown]
# `powers` builds the 12 features. `predict` fits ridge to the training rows, and returns its predictions
# at any points `x`.


# %%
def powers(x):
    columns = []
    for degree in range(1, 13):
        columns.append(x**degree)
    return np.column_stack(columns)


def predict(x, lam):
    w, b = fit_ridge(powers(x_train), y_train, lam)
    return powers(x) @ w + b


# %% [markdown] slide="Predict" tags=["class"]
# > **Predict.** At $\lambda = 0$ the curve passes very close to every training row. Will it still do so
# > at the $\lambda$ with the smallest test error? What will it look like when $\lambda$ is very large?

# %% tags=["figure", "class"]
from figures import draw_overfit

draw_overfit(predict, (x_train, y_train), (x_test, y_test), wave)

# %% [markdown] slide="What to notice" tags=["notice", "class"] stops=[{"lam": 0}, {"lam": 0.01}, {"lam": 1000}]
# - At $\lambda = 0$ the curve follows the noise, and is far from the truth near both ends. This is
#   **overfitting**.
# - The curve with the smallest test error is **further** from the training rows, and closer to the truth.
# - A very large $\lambda$ leaves only the intercept: a horizontal line at the mean of $y$.

# %% [markdown] slide="A common mistake: a column of ones"
# ## A common mistake
#
# In OLS, we can get the intercept by adding a column of ones to $X$. Its weight is then $b$. **But the
# ridge formula penalises that weight too.** This function makes the mistake:


# %% step=true
def fit_with_ones(X, y, lam):
    X_ones = np.column_stack([X, np.ones(len(y))])
    A = X_ones.T @ X_ones + lam * np.eye(X_ones.shape[1])
    solution = np.linalg.solve(A, X_ones.T @ y)
    return solution[:-1], solution[-1]  # w and b


# %% [markdown] slide="The effect of the mistake"
# Add 1000 to every target. This should add 1000 to $b$, and leave $w$ unchanged.

# %% step=true
for shift in [0, 1000]:
    print("y +", shift)
    w, b = fit_ridge(X_raw, y_raw + shift, lam=10)
    print(f"  centred: b = {b:6.1f}, w = {w.round(2)}")
    w, b = fit_with_ones(X_raw, y_raw + shift, lam=10)
    print(f"  ones:    b = {b:6.1f}, w = {w.round(2)}")

# %% [markdown]
# With centring, only $b$ changes. With the column of ones, $b$ is too small and the weights change
# greatly. Python gives no warning.
#
# Changing the *unit* of a feature changes the size of its weight, and so it changes the ridge fit.
# Lesson 6 shows what to do about that.

# %% [markdown] slide="Summary" tags=["class"]
# ## Summary
#
# - On centred data, $w(\lambda) = (X^\top X + \lambda I)^{-1} X^\top y$. Then
#   $b = \bar{y} - \bar{x}^\top w$, where $\bar{x}$ and $\bar{y}$ are the means before centring.
# - For $\lambda > 0$ the matrix is positive definite, so the minimum is unique.
# - Ridge adds $\lambda$ to every eigenvalue of $X^\top X$. This matters most for the small eigenvalues.
# - Ridge never fits the training rows better than OLS, but it can predict new rows better.

# %% [markdown] tags=["exercises"]
# ## Exercises

# %% [markdown] tags=["task", "pencil"]
# ### Exercise 1 (pencil): ridge by hand
#
# One feature has the values $x = (-1, 0, 1)$, and the targets are $y = (-2, 0, 2)$. Both are already
# centred. Use the ridge formula to find the weight for $\lambda = 0$, $\lambda = 2$ and $\lambda = 6$.
# Does any $\lambda$ make it exactly zero?

# %% [markdown] tags=["hint"]
# With one feature, $X^\top X = \sum_i x_i^2$ and $X^\top y = \sum_i x_i y_i$ are single numbers. The
# inverse is then an ordinary division.

# %% [markdown] tags=["solution"]
# $X^\top X = 2$ and $X^\top y = 4$, so $w(\lambda) = 4 / (2 + \lambda)$. The three weights are 2, 1 and
# 0.5. The weight approaches zero as $\lambda$ grows, but never reaches it.

# %% [markdown] tags=["task", "pencil"]
# ### Exercise 2 (pencil): uncorrelated features
#
# Suppose that the centred features are uncorrelated and have variance 1, so that $X^\top X = nI$.
# Write $w(\lambda)$ in terms of $w_{\mathrm{OLS}}$. Which $\lambda$ halves every weight? How does
# this rule differ from the lasso's soft thresholding in lesson 1?

# %% [markdown] tags=["hint"]
# Both $X^\top X$ and $X^\top X + \lambda I$ are now multiples of $I$.

# %% [markdown] tags=["solution"]
# $w_{\mathrm{OLS}} = X^\top y / n$ and $w(\lambda) = X^\top y / (n + \lambda)$, so
#
# $$w(\lambda) = \frac{n}{n + \lambda} \, w_{\mathrm{OLS}}.$$
#
# So $\lambda = n$ halves every weight. Here ridge **multiplies** each weight by the same factor, which is
# never zero. The lasso **subtracts** the same amount from the size of each weight, so the small weights
# become exactly zero.

# %% [markdown] tags=["task"]
# ### Exercise 3 (code): write the gradient
#
# In the lesson we centred the data, so we never differentiated with respect to $b$. Now take data that are
# **not** centred, and
#
# $$J(w, b) = \|y - Xw - b\|_2^2 + \lambda \|w\|_2^2.$$
#
# Return the gradient of $J$ with respect to $w$, and its derivative with respect to $b$.


# %% tags=["exercise"]
def gradient(X, y, lam, w, b):
    """Return dJ/dw (an array) and dJ/db (a number)."""
    # BEGIN SOLUTION
    residual = y - X @ w - b
    dJ_dw = -2 * X.T @ residual + 2 * lam * w
    dJ_db = -2 * residual.sum()
    return dJ_dw, dJ_db
    # END SOLUTION


check.gradient(gradient)

# %% [markdown] tags=["hint"]
# Write $J = \sum_i r_i^2 + \lambda \sum_j w_j^2$ with $r = y - Xw - b$, and use the chain rule. Which
# terms contain $b$?

# %% [markdown] tags=["solution"]
# We have $\partial r_i / \partial w_j = -X_{ij}$ and $\partial r_i / \partial b = -1$. So
# $\nabla_w J = -2X^\top r + 2\lambda w$ and $\partial J / \partial b = -2 \sum_i r_i$.
#
# Setting the second to zero gives $b = \bar{y} - \bar{x}^\top w$ again. It also shows that the residuals of
# a ridge fit add up to zero, for every $\lambda$.

# %% [markdown] tags=["task"]
# ### Exercise 4 (code): find data on which ridge is worse
#
# In the lesson, ridge was better than OLS on the features `rh.data.pair(0, rho=0.95).X` with true weights
# $(2.18, 2.18)$. Correlated features alone do not guarantee this. Return a matrix `X` and true weights
# `w_true` such that:
#
# - `X` has two columns, and their correlation is at least 0.9;
# - the length of `w_true` is at most 3.1, as in the lesson;
# - the average of $\|w - w_{\mathrm{true}}\|_2^2$ is at least twice as large for ridge as for OLS.
#
# The check computes that average for you, with $\lambda = 5$ and noise of standard deviation 0.6.


# %% tags=["exercise"]
def losing_case():
    """Return X and w_true for which ridge is worse than OLS."""
    # BEGIN SOLUTION
    X = rh.data.pair(0, rho=0.95).X
    w_true = np.array([2.18, -2.18])
    return X, w_true
    # END SOLUTION


check.losing_case(losing_case)

# %% [markdown] tags=["hint"]
# You can keep the features of the lesson. A small $\lambda$ makes the weights of two similar features
# almost equal. For which true weights is that a large mistake?

# %% [markdown] tags=["solution"]
# Ridge shrinks most along the valley, the direction $(1, -1)$, which has the small eigenvalue. If the
# true weights are equal, they have no part in that direction, and ridge removes only noise there. If
# they are opposite, ridge removes much of the true weights.
#
# The features and the length of $w_{\mathrm{true}}$ are the same as in the lesson. Only its **direction**
# has changed. A small enough $\lambda$ still helps, as lesson 8 proves.

# %% [markdown] tags=["task", "pencil"]
# ### Exercise 5 (pencil, then code): shrink towards a guess
#
# Ridge shrinks the weights towards zero, but you may have a better guess $w_0$, such as last year's
# weights. For centred data, derive the $w$ that minimises
#
# $$\|y - Xw\|_2^2 + \lambda \|w - w_0\|_2^2,$$
#
# and write it in code. Is it unique? What does it approach as $\lambda \to \infty$?


# %% tags=["exercise"]
def ridge_towards(X, y, lam, w0):
    """Minimise ||y - Xw||^2 + lam ||w - w0||^2, and return w."""
    # BEGIN SOLUTION
    A = X.T @ X + lam * np.eye(X.shape[1])
    return np.linalg.solve(A, X.T @ y + lam * w0)
    # END SOLUTION


check.ridge_towards(ridge_towards)

# %% [markdown] tags=["hint"]
# Repeat the derivation of the ridge formula. Only the gradient of the penalty changes.

# %% [markdown] tags=["solution"]
# The gradient of the penalty is now $2\lambda (w - w_0)$, so
# $(X^\top X + \lambda I) \, w = X^\top y + \lambda w_0$. The matrix is the same as for ridge, so the minimum
# is unique for $\lambda > 0$. As $\lambda \to \infty$, the terms with $\lambda$ dominate, and $w$ approaches
# $w_0$.

# %% [markdown]
# ## Optional: ridge is OLS with extra rows
#
# The penalty is a sum of squares, like the SSE. So we can write it as the squared error of $p$ extra rows,
# one for each feature:
#
# $$\|y - Xw\|_2^2 + \|0 - \sqrt{\lambda} \, w\|_2^2 =
# \left\| \begin{bmatrix} y \\ 0 \end{bmatrix} - \begin{bmatrix} X \\ \sqrt{\lambda} \, I \end{bmatrix} w \right\|_2^2.$$
#
# In extra row $j$, feature $j$ equals $\sqrt{\lambda}$, the other features are 0, and the target is 0. That
# row is fitted best by $w_j = 0$. The result is often called the **augmented data**.
#
# Put the extra rows under the centred data, and call `lstsq`, numpy's least-squares solver. The first
# thing that it returns is the weights.


# %%
def fit_extra_rows(X, y, lam):
    p = X.shape[1]
    X_more = np.vstack([X, np.sqrt(lam) * np.eye(p)])
    y_more = np.concatenate([y, np.zeros(p)])
    return np.linalg.lstsq(X_more, y_more)[0]


w, b = fit_ridge(X, y, lam=25)
print("same as ridge:", np.allclose(fit_extra_rows(X, y, 25), w))

# %% [markdown]
# ## Optional: which method is most accurate?
#
# We now have three ways to compute the weights: `inv`, `solve` and the extra rows. In exact arithmetic they
# are equal. But a computer rounds every result to about 16 digits. To see the effect, we make a hard
# problem: ten almost identical features and a very small $\lambda$.

# %%
rng = np.random.default_rng(0)
ten_copies = np.column_stack([X[:, 0]] * 10)
X_hard = ten_copies + 1e-6 * rng.normal(size=(100, 10))
tiny_lam = 1e-10
A = X_hard.T @ X_hard + tiny_lam * np.eye(10)
c = X_hard.T @ y  # the right-hand side of A w = c

# %% [markdown]
# We need the exact answer to compare with. Python's `Fraction` does arithmetic with no rounding. So we
# convert the data to fractions, and compute the matrix and the right-hand side again.

# %%
from fractions import Fraction

to_fractions = np.vectorize(Fraction)  # converts every entry
X_exact = to_fractions(X_hard)
A_exact = X_exact.T @ X_exact + to_fractions(tiny_lam * np.eye(10))
c_exact = X_exact.T @ to_fractions(y)

# %% [markdown]
# numpy's solvers do not accept fractions, so we solve by elimination, as you would by hand. Equation $j$
# removes $w_j$ from all the other equations. At the end, each equation contains only one weight.

# %%
for j in range(10):
    for other in range(10):
        if other != j:
            factor = A_exact[other, j] / A_exact[j, j]
            A_exact[other] = A_exact[other] - factor * A_exact[j]
            c_exact[other] = c_exact[other] - factor * c_exact[j]
w_exact = (c_exact / A_exact.diagonal()).astype(float)

# %% [markdown]
# Now measure the **relative error** of each method: its distance from the exact weights, divided by their
# length. The digits of such an error depend on the computer, so we only compare it with two limits.

# %%
answers = {
    "inv": np.linalg.inv(A) @ c,
    "solve": np.linalg.solve(A, c),
    "extra rows": fit_extra_rows(X_hard, y, tiny_lam),
}
print("relative error is below:  1e-2   1e-7")
for name, w in answers.items():
    error = np.linalg.norm(w - w_exact) / np.linalg.norm(w_exact)
    print(f"{name:24} ", error < 1e-2, " ", error < 1e-7)

# %% [markdown]
# Here `solve` and `inv` both give only a few correct digits. Both start from $X^\top X$, and the small
# differences between the features are partly lost when that matrix is rounded. The
# method with extra rows never computes $X^\top X$, and it is much more accurate.
#
# On ordinary data all three are accurate enough. Prefer `solve` to `inv`, because it does less work. If the
# features are almost identical and $\lambda$ is very small, use the extra rows.

# %% [markdown]
# ## Further reading
#
# - Wessel N. van Wieringen, *Lecture notes on ridge regression*. A full mathematical treatment, which
#   includes the mean squared error of the ridge weights and more general penalties.
# - scikit-learn, [Plot Ridge coefficients as a function of the regularization](https://scikit-learn.org/0.23/auto_examples/linear_model/plot_ridge_path.html).
#   A short program that draws the coefficient path for ten strongly collinear features.
# - *Using Interact*, in the ipywidgets user guide. It shows how to make sliders, check boxes and text boxes
#   for the arguments of your own functions.
