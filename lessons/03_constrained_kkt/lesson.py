# %% [markdown] slide="The question" tags=["class"]
# # 3. Ridge as a budget: constraints and the KKT conditions
#
# In lesson 2, ridge put a penalty on large weights. Suppose that we forbid large weights instead,
# and ask for the best fit whose weights have length at most $C$. **Is this a new method, or is it ridge
# again?**

# %% [markdown] slide="By the end you can"
# **Objectives** (about 50 minutes)
#
# - state the four conditions that the solution meets, and check them in code;
# - find the penalty $\lambda$ that belongs to a given $C$;
# - draw the problem and its solution in matplotlib, with a slider for $C$;
# - explain from a picture why the lasso gives weights of exactly zero, and ridge does not.

# %% tags=["homework"]
import matplotlib.pyplot as plt
import numpy as np

import ridge_helpers as rh
from ridge_helpers.figures import budgets, geometry

import checks as check

plt.style.use(rh.style.SHEET)  # large type and thick lines

# %% [markdown] slide="λ does not fix the length of w"
# ## The penalty does not fix the length of the weights
#
# The length of $w$ is its **norm** $\|w\|_2$. We fit ridge with $\lambda = 10$ to three samples of
# different sizes. `rh.data.pair` simulates two correlated features. `rh.ridge` uses the formula of
# lesson 2, and `.w` gives its weights.

# %% step=true
for n in [20, 80, 2000]:
    X, y = rh.data.pair(0, n=n)
    ols = np.linalg.norm(rh.ridge(X, y, lam=0).w)
    ridge = np.linalg.norm(rh.ridge(X, y, lam=10).w)
    print(f"n = {n:4}:  OLS norm {ols:.2f},  ridge norm {ridge:.2f}")

# %% [markdown]
# Compared with ordinary least squares (OLS), the same $\lambda$ shrinks the weights a lot in the small
# sample, and only a little in the large one. The reason is that the sum of squared errors (SSE) grows with
# $n$, and the penalty does not. If we want weights of a certain length, we can ask for that directly.

# %% [markdown] slide="The constrained problem" tags=["class"]
# ## The constrained problem
#
# Choose a number $C > 0$, which we call the **budget**, and solve
#
# $$\min_w \; \mathrm{SSE}(w) = \|y - Xw\|_2^2 \quad \text{subject to} \quad \|w\|_2 \le C.$$
#
# The condition $\|w\|_2 \le C$ is a **constraint**: only weights that meet it are allowed.
#
# As in lesson 2, $X$ and $y$ are centred. We also assume that $X$ has **full column rank**: no column is a
# linear combination of the others. Then OLS has exactly one solution.

# %% [markdown] slide="Two correlated features"
# We use two features with correlation 0.95. Then $w$ is a point in a plane, and we can draw the whole
# problem.

# %% step=true
data = rh.data.pair(0)
X = data.X - data.X.mean(axis=0)
y = data.y - data.y.mean()
w_ols = np.linalg.solve(X.T @ X, X.T @ y)
norm_ols = np.linalg.norm(w_ols)
print(f"w_ols = {w_ols.round(4)},  norm {norm_ols:.4f}")

# %% [markdown] slide="A disc and some ellipses" tags=["class"]
# With two features, the allowed weights form a **disc** of radius $C$ around the origin.
#
# The SSE is smallest at $w_{\mathrm{OLS}}$. Its **contours**, the curves on which it is constant, are
# ellipses around that point:
#
# $$\mathrm{SSE}(w) = \mathrm{SSE}(w_{\mathrm{OLS}}) + (w - w_{\mathrm{OLS}})^\top X^\top X \, (w - w_{\mathrm{OLS}}).$$
#
# Our pictures show the mean squared error, $\mathrm{MSE} = \mathrm{SSE}/n$, which has the same contours.

# %% [markdown]
# The formula is $J(w + v) = J(w) + v^\top A v$ from lesson 2, with $\lambda = 0$ and $v$ the step away
# from OLS. Correlated features give long, narrow ellipses: this is the valley of lesson 2, seen from above.

# %% [markdown] slide="How to read the picture" tags=["class"]
# In the next picture:
#
# - The blue dot is the solution, and the orange contour passes through it.
# - The black cross is the allowed point that is nearest to OLS.
# - The arrows show the directions in which the MSE and $\|w\|_2^2$ rise fastest: their gradients.
# - The constraint is called **active** if it changes the solution.
# - The second panel shows a number $\lambda$ for each $C$. We explain it afterwards.

# %% [markdown] slide="Predict" tags=["class"]
# > **Predict.** The solution is not the allowed point that is nearest to OLS. Why not? As $C$ changes, will
# > the angle between the two arrows change? Where will the solution be when the disc contains OLS?

# %% tags=["class", "move"]
geometry.by_budget(X, y, C=1.0)

# %% [markdown] slide="What to notice" tags=["notice", "class"] stops=[{"C": 1.5}, [{"C": 0.5}, {"C": 2}], {"C": 3.5}]
# - The solution is where a contour just **touches** the disc. The nearest point has a larger MSE, because
#   the error rises quickly across the valley.
# - The two arrows always point in **opposite** directions.
# - When the disc contains OLS, the solution is OLS, and $\lambda = 0$.

# %% [markdown] slide="Square the constraint" tags=["class"]
# ## From the picture to the KKT conditions
#
# Neither side of $\|w\|_2 \le C$ is negative, so we can square both sides. The same weights are allowed:
#
# $$g(w) = \|w\|_2^2 - C^2 \le 0.$$
#
# The square is easier to differentiate. Its gradient $\nabla g = 2w$ exists everywhere, but the norm itself
# has no gradient at the origin.
#
# On the **boundary** of the disc, $g = 0$ and $\nabla g$ points straight outwards.

# %% [markdown] slide="The gradients lie on one line" tags=["class"]
# **If the solution is inside the disc**, we can move from it in any direction. No move can lower the SSE,
# so $\nabla \mathrm{SSE} = 0$.
#
# **If it is on the boundary**, we can move along the boundary, both ways. Neither move can lower the SSE, so
# its slope along the boundary is zero. Then $\nabla \mathrm{SSE}$ is perpendicular to the boundary, as $\nabla g$ is.
#
# In both cases there is a number $\lambda$ (zero in the first case) such that
#
# $$\nabla \mathrm{SSE}(w) + \lambda \nabla g(w) = 0.$$
#
# Opposite gradients, as in our picture, mean that $\lambda > 0$.

# %% [markdown] slide="Why λ cannot be negative"
# Can $\lambda$ be negative? From a solution on the boundary, move a small distance $d$ towards the
# origin. This step is $-d \, w / C$, and it stays in the disc. Since $\nabla \mathrm{SSE} = -2\lambda w$,
# the change in the SSE is about the gradient times the step:
#
# $$\nabla \mathrm{SSE}^\top \Big( {-\frac{d}{C}} \, w \Big) = \frac{2 \lambda d}{C} \, \|w\|_2^2 = 2 \lambda C d.$$
#
# If $\lambda$ were negative, this allowed step would lower the SSE, and $w$ would not be the solution.
# So $\lambda \ge 0$.

# %% [markdown]
# This is what the two arrows showed. The norm rises outwards, and the error rises inwards. We could lower
# the error only by leaving the disc.

# %% [markdown] slide="The Lagrangian"
# The sum $\nabla \mathrm{SSE} + \lambda \nabla g$ is the gradient of one function, called the
# **Lagrangian**. The number $\lambda$ is its **Lagrange multiplier**.
#
# $$\begin{aligned}
# \mathcal{L}(w, \lambda) &= \mathrm{SSE}(w) + \lambda \, g(w) \\
# &= \|y - Xw\|_2^2 + \lambda \|w\|_2^2 - \lambda C^2.
# \end{aligned}$$
#
# The last term does not depend on $w$. The other two terms are the ridge objective.

# %% [markdown] slide="The four KKT conditions"
# We have found four facts about the solution. They are the **Karush–Kuhn–Tucker (KKT) conditions**.
#
# | Condition | Formula | In words |
# |---|---|---|
# | Stationarity | $\nabla \mathrm{SSE}(w) + \lambda \nabla g(w) = 0$ | the two terms cancel |
# | Primal feasibility | $g(w) \le 0$ | $w$ is in the disc |
# | Dual feasibility | $\lambda \ge 0$ | $\lambda$ is not negative |
# | Complementary slackness | $\lambda \, g(w) = 0$ | $\lambda = 0$, or $w$ is on the boundary |

# %% [markdown]
# *Feasible* means allowed. *Primal* refers to the original
# unknown $w$, and *dual* to the multiplier $\lambda$. A constraint has *slack* when $g(w) < 0$, that is, when
# part of the budget is unused.

# %% [markdown] slide="Stationarity is ridge" tags=["class"]
# Put the two gradients into the stationarity condition, $\nabla \mathrm{SSE} + \lambda \nabla g = 0$. We get
# the equation of lesson 2:
#
# $$\begin{aligned}
# -2X^\top(y - Xw) + 2\lambda w &= 0 \\
# (X^\top X + \lambda I) \, w &= X^\top y.
# \end{aligned}$$
#
# **The constrained solution is the ridge solution $w(\lambda)$**, and this $\lambda$ is the ridge penalty.
# We choose $C$, and the data then decide $\lambda$.

# %% [markdown] slide="The norm falls as λ rises"
# ## Finding $\lambda$
#
# By complementary slackness, either $\lambda = 0$ or $\|w(\lambda)\|_2 = C$. So how does the norm depend on
# $\lambda$? Let $A = X^\top X + \lambda I$, and differentiate $Aw = X^\top y$ with respect to $\lambda$.
# We write $w'$ for the derivative of $w$. The derivative of $A$ is $I$, so the product rule gives
#
# $$\begin{aligned}
# w + A w' &= 0 \\
# w' &= -A^{-1} w \\
# \big( \|w\|_2^2 \big)' = 2 w^\top w' &= -2 \, w^\top A^{-1} w < 0.
# \end{aligned}$$

# %% [markdown] slide="One λ for each budget"
# The derivative $-2 \, w^\top A^{-1} w$ is negative for any $w \ne 0$, because $A$ is positive definite, and so
# is its inverse.
#
# So as $\lambda$ rises, the norm falls continuously from $\|w_{\mathrm{OLS}}\|_2$ towards 0. For each budget $C$
# in this range, exactly one $\lambda$ gives $\|w(\lambda)\|_2 = C$.

# %% [markdown] slide="The search for λ"
# The function `find_lam` looks for a **bracket**, an interval that contains the right $\lambda$, and then
# narrows it.
#
# 1. If OLS is in the disc, return $\lambda = 0$.
# 2. Start with the interval from 0 to 1. **Double** its upper end until $w$ at that end is in the disc.
# 3. **Halve** the interval, and keep the half in which the norm crosses $C$. Repeat. This is called
#    **bisection**.

# %% [markdown]
# Here is the code. It returns $\lambda$ and the list of all the intervals that it tried. The words after `:`
# and `->` in its first lines only describe the types of its arguments and results.

# %% slide="The search in code" tags=["source"]
from ridge_helpers.taught import find_lam

# %% [markdown] slide="Run the search"
# `find_lam` needs a function that gives the weights for any $\lambda$. That is the ridge formula.


# %% step=true
def weights(lam):
    return np.linalg.solve(X.T @ X + lam * np.eye(2), X.T @ y)


C = 1.0
lam, brackets = find_lam(weights, C)
w = weights(lam)
print(f"lam = {lam:.6f},  w = {w.round(4)}")

# %% [markdown]
# `find_lam` first calls `weights(0)`, which needs full column rank. With the identical features of
# lesson 2, $X^\top X$ is singular, and `solve` raises `LinAlgError`. For such data use
# `rh.constrained_ridge(X, y, C)`. It runs the same search, but starts from the shortest of the many OLS solutions.

# %% [markdown] slide="Predict"
# The top bar is the starting interval. The search stops when it knows about twelve digits of $\lambda$.
#
# > **Predict.** With a smaller budget, will the search need more doublings, more halvings, or more of both?

# %% tags=["figure"]
from figures import draw_brackets

draw_brackets(find_lam, weights)

# %% [markdown] slide="What to notice" tags=["notice"] stops=[[{"C": 2}, {"C": 0.4}], {"C": 1}]
# - A smaller budget needs a larger $\lambda$, and so more doublings. A $\lambda$ that is twice as
#   large needs one more.
# - The number of halvings hardly changes. Each decimal digit needs a little more than three of them.

# %% [markdown] slide="The two gradients in numbers"
# ## Check the four conditions
#
# The search looked only at the norm. If our theory is right, the two terms of stationarity must also cancel.

# %% step=true
gradient = -2 * X.T @ (y - X @ w)
print("gradient of the SSE:    ", gradient.round(4))
print("lam times gradient of g:", (lam * 2 * w).round(4))

# %% [markdown] slide="All four conditions in code"
# This function tests all four, and allows for small rounding errors.


# %% step=true
def check_kkt(C):
    lam, brackets = find_lam(weights, C)
    w = weights(lam)
    gradient = -2 * X.T @ (y - X @ w)
    g = w @ w - C**2
    print(f"C^2 = {C**2:.3f},  ||w||^2 = {w @ w:.3f},  lam = {lam:.3f}")
    print("  stationarity:", np.allclose(gradient + lam * 2 * w, 0))
    print("  g <= 0:", g <= 1e-9, "  lam >= 0:", lam >= 0)
    print("  lam * g = 0:", abs(lam * g) < 1e-8)


# %% [markdown]
# Try a small budget, a large one, and the borderline case $C = \|w_{\mathrm{OLS}}\|_2$.

# %% slide="Three budgets"
check_kkt(1.0)
check_kkt(4.0)
check_kkt(np.linalg.norm(weights(0)))  # the norm of OLS

# %% [markdown] slide="Active or inactive"
# Complementary slackness, $\lambda \, g = 0$, holds in three different ways.
#
# - With the small budget the constraint is **active**: $g = 0$ and $\lambda > 0$.
# - With the large budget it is **inactive**: $g < 0$ and $\lambda = 0$.
# - In the borderline case, $g$ and $\lambda$ are both zero. The condition says that *at least* one is zero.

# %% [markdown] slide="Draw it yourself"
# ## Draw it yourself
#
# We now draw the picture of the constrained problem with plain matplotlib, in three layers:
#
# 1. the contours of the MSE;
# 2. the disc, and the contour that touches it;
# 3. the OLS and ridge points, with their names.

# %% [markdown] slide="The MSE on a grid"
# Contours need the MSE on a grid. `W1` and `W2` hold the $w_1$ and the $w_2$ of every grid point.


# %% step=true
def mse(w):
    return np.mean((y - X @ w) ** 2)


w1_values = np.linspace(-1.5, 4, 140)
w2_values = np.linspace(-3, 1.5, 120)
W1, W2 = np.meshgrid(w1_values, w2_values)
MSE = np.zeros(W1.shape)
for row in range(120):
    for column in range(140):
        MSE[row, column] = mse([W1[row, column], W2[row, column]])

# %% [markdown]
# **Layer 1.** `plt.contour` draws one curve for each value in `levels`, and `plt.clabel` writes the values on
# the curves. Both axes must have the same scale, or the disc would look like an ellipse.


# %% alt="Contours of the MSE in the plane of the two weights: long, narrow ellipses, each labelled with its value."
def draw_contours():
    levels = [0.45, 0.55, 0.8, 1.5, 3, 6]
    contours = plt.contour(W1, W2, MSE, levels, colors="silver")
    contours.set_linewidth(1)
    plt.axis("scaled")  # the same scale on both axes
    plt.yticks([-3, -2, -1, 0, 1])
    plt.xlabel("$w_1$")
    plt.ylabel("$w_2$")
    return contours


contours = draw_contours()
plt.clabel(contours, colors="black", fontsize=12)
plt.title("Layer 1: the contours of the MSE")
plt.show()

# %% [markdown]
# **Layer 2.** The disc is a circle of radius $C$ around the origin. The contour that touches it is the one
# whose level is the MSE of the solution $w$.


# %% alt="The same contours with a blue disc around the origin. One orange contour touches the disc at a single point."
def draw_disc(C, w):
    disc = plt.Circle((0, 0), C, edgecolor=rh.style.BLUE, linewidth=2)
    disc.set_facecolor((rh.style.BLUE, 0.15))  # mostly transparent
    plt.gca().add_patch(disc)  # gca means "get the current axes"
    plt.contour(W1, W2, MSE, [mse(w)], colors=rh.style.ORANGE)


draw_contours()
draw_disc(C, w)
plt.title("Layer 2: the disc and the touching contour")
plt.show()

# %% [markdown]
# **Layer 3.** `plt.annotate` writes a name at one place, and draws a line from there to the point.
# `style` will be `rh.style.OLS` or `rh.style.RIDGE`, which hold the course's colour and marker for each.


# %%
def draw_point(point, name, place, style):
    colour = style["color"]
    marker = style["marker"]
    plt.plot(point[0], point[1], marker, color=colour, markersize=6)
    line = {"arrowstyle": "-", "color": colour}
    text = plt.annotate(name, point, place, arrowprops=line)
    text.set(color=colour, fontsize=18)


# %% [markdown]
# One function now solves the problem for any budget, and draws all three layers. Text between dollar signs is
# drawn as mathematics. The `r` before a string tells Python to keep its backslashes, and `rf` does the
# same for an f-string.


# %% alt="The contours, the disc and the touching contour, with the ridge solution marked where they touch and OLS marked at the centre of the ellipses."
def draw_picture(C):
    lam, brackets = find_lam(weights, C)
    w = weights(lam)
    draw_contours()
    draw_disc(C, w)
    draw_point(w_ols, r"$w_{\rm OLS}$", (-0.3, -2.7), rh.style.OLS)
    draw_point(w, r"$w_{\rm ridge}$", (2.9, 0.7), rh.style.RIDGE)
    plt.title(rf"$\|w\|_2 \leq {C:g}, \quad \lambda = {lam:.2f}$")
    plt.show()


draw_picture(1.0)

# %% [markdown]
# ## Add a slider
#
# As in lesson 2, `interactive` calls our function again whenever you move the slider and release it. At
# which budget does $\lambda$ reach zero? Compare it with the norm of OLS.
#
# This slider needs a running notebook. If you save the notebook and open it again, you may see "model not
# found" in its place. That is normal: run the cells again from the top, and the slider comes back.

# %% tags=["widget"]
import ipywidgets as widgets

slider = widgets.FloatSlider(value=1, min=0.1, max=4, step=0.1)
slider.continuous_update = False  # draw only when released
widgets.interactive(draw_picture, C=slider)

# %% [markdown] slide="Labels in LaTeX"
# ## Labels in LaTeX
#
# So far, matplotlib has drawn the mathematics itself, with a built-in system called **mathtext**. With the
# setting `text.usetex`, it calls the program **LaTeX** instead, so that a figure matches the text of a report.

# %% [markdown] tags=["no-slide"]
# LaTeX must be installed separately, and you do not need it for this course. In Colab, you can tick the box
# in the next cell and run the cell to install it. That takes a few minutes.

# %% tags=["form"]
from figures import install_latex

INSTALL_LATEX = False  # @param {type:"boolean"}
if INSTALL_LATEX:
    install_latex()

# %% [markdown]
# Without LaTeX, setting `text.usetex` to `True` causes an error. So we ask `rh.use_latex()`, which tries to
# draw a small formula and returns `True` if that works. If it returns `False`, matplotlib uses mathtext,
# and only the letters look different.
#
# The settings apply only inside the `with` block. LaTeX can take several seconds the first time.

# %% alt="The same picture of the disc, the contours and the two points, with its labels in a serif typeface."
settings = {"text.usetex": rh.use_latex(), "font.family": "serif"}
with plt.rc_context(settings):
    draw_picture(1.0)

# %% [markdown] tags=["no-slide"]
# The course's cover picture has the same three layers, and a panel of text. Its code is in the folded cell.

# %% tags=["figure"]
from figures import draw_signature

draw_signature(X, y, C)

# %% [markdown] slide="Other norms" tags=["class"]
# ## Other shapes of budget
#
# There are other ways to measure the length of $w$. The **$L_q$ norm** is
#
# $$\|w\|_q = \Big(\sum_j |w_j|^q\Big)^{1/q}.$$
#
# As $q \to \infty$, it becomes the largest $|w_j|$. The weights with $\|w\|_q \le C$ form the **ball** of that
# norm.
#
# The $L_2$ ball is our disc, and gives ridge. The $L_1$ ball gives the **lasso**, whose penalty is
# $\lambda \sum_j |w_j|$.

# %% tags=["figure"]
from figures import draw_balls

draw_balls()

# %% [markdown]
# The next two figures use features with a lower correlation.

# %%
X_mild, y_mild = rh.data.pair(0, rho=0.5, w=(2.4, 0.7))

# %% [markdown] slide="Predict" tags=["class"]
# These are new data. The best point in the $L_1$ ball has $w_2 = 0$.
#
# > **Predict.** If $C$ grows a little, will $w_2$ stay at exactly zero? Will the $L_2$ ball or the $L_\infty$
# > ball also give a zero?

# %% tags=["class"]
budgets.shapes(X_mild, y_mild)

# %% [markdown] slide="What to notice" tags=["notice", "class"] stops=[[{"C": 0.3}, {"C": 1}], {"C": 0.65}, {"norm": "L∞"}, {"norm": "L2"}]
# - Contours of many different slopes can touch a corner, so the solution stays there over a range of $C$.
# - The corners of the $L_1$ ball lie on the axes, where one weight is **zero**.
# - At a corner of the $L_\infty$ ball, the weights are **equal** in size.
# - The $L_2$ ball has no corner.

# %% [markdown] slide="Predict"
# Now we keep $C = 1$ and change $y$. This moves the OLS point. The contours keep their shape, which depends
# only on $X$.
#
# > **Predict.** You will drag the OLS point, the small square, straight up and down. Will both solutions
# > move whenever it moves?

# %% tags=["figure"]
from figures import draw_dragged

draw_dragged(X_mild, C=1.0)

# %% [markdown] slide="What to notice" tags=["notice"] stops=[[{"ols": [2.2, -0.4]}, {"ols": [2.2, 2]}], [{"ols": [2.2, 0]}, {"ols": [2.2, -1]}], {"ols": [0.4, 0.2]}]
# - The lasso's solution **stays at the corner**, with $w_2 = 0$, until OLS is far above or below
#   the horizontal axis.
# - The ridge solution moves at every step. Its $w_2$ changes sign without staying at zero.
# - If you drag OLS into a ball, the solution for that ball is OLS itself.

# %% [markdown] slide="A budget can be wrong"
# ## A common mistake
#
# It is a mistake to think that the best weights in the disc must be close to the true weights. Our first data
# were simulated with the true weights `data.w`, so we can measure the distance. `rh.constrained_ridge`
# runs the search for $\lambda$, and returns the fit.

# %% step=true
print(f"norm of the true weights: {np.linalg.norm(data.w):.2f}")
for budget in [1.0, 2.0, 4.0]:
    fit = rh.constrained_ridge(X, y, budget)
    distance = np.linalg.norm(fit.w - data.w)
    print(f"C = {budget}:  {distance:.2f} from the true weights")

# %% [markdown]
# The largest budget gives OLS. The true weights lie far outside the two smaller discs, so here ridge is
# **worse** than OLS. The KKT conditions tell us that a point is the best within a budget. They do not tell
# us that the budget is a good one. Lesson 5 uses the data to choose $\lambda$, and so the budget.

# %% [markdown] slide="Summary"
# ## Summary
#
# - A budget $C$ and a penalty $\lambda$ give the same solutions. Which $\lambda$ belongs to which $C$ depends
#   on the data.
# - If OLS is outside the disc, the solution is where a contour touches the disc.
# - The KKT conditions describe that point, and their multiplier is $\lambda$.
# - A smaller budget needs a larger $\lambda$.
# - The lasso's ball has corners on the axes, which give exact zeros. The disc has none.

# %% [markdown] tags=["exercises"]
# ## Exercises

# %% [markdown] tags=["task", "pencil"]
# ### Exercise 1 (pencil): active or inactive?
#
# On some data, $w_{\mathrm{OLS}} = (3, 4)$. We minimise the SSE subject to $\|w\|_2 \le C$, first with $C = 6$
# and then with $C = 2$. In each case, is the constraint active? Is $\lambda$ zero or positive? What is the
# norm of the solution?

# %% [markdown] tags=["hint"]
# Compute $\|w_{\mathrm{OLS}}\|_2$. Is OLS in the disc?

# %% [markdown] tags=["solution"]
# $\|w_{\mathrm{OLS}}\|_2 = 5$. With $C = 6$, OLS is allowed. The constraint is inactive, $\lambda = 0$, and the
# norm is 5.
#
# With $C = 2$, OLS is not allowed, so the constraint is active and $\lambda > 0$. By complementary slackness
# the norm is exactly 2. To find the solution itself, we would also need $X^\top X$.

# %% [markdown] tags=["task", "pencil"]
# ### Exercise 2 (pencil): one feature
#
# With a single centred feature $x$, ridge gives $w(\lambda) = x^\top y / (x^\top x + \lambda)$. Find the
# $\lambda$ that belongs to the constraint $|w| \le C$, for every $C > 0$.

# %% [markdown] tags=["hint"]
# There are two cases: OLS is allowed, or it is not. Remember that $x^\top y$ may be negative.

# %% [markdown] tags=["solution"]
# If $|x^\top y| / x^\top x \le C$, then OLS is allowed and $\lambda = 0$. Otherwise $|w(\lambda)| = C$, so
# $x^\top x + \lambda = |x^\top y| / C$. One formula covers both cases:
#
# $$\lambda = \max(0, \; |x^\top y| / C - x^\top x).$$
#
# For a small budget, $\lambda$ is roughly proportional to $1/C$.

# %% [markdown] tags=["task"]
# ### Exercise 3 (code): find $\lambda$ from the weights
#
# A colleague gives you centred `X` and `y` and their ridge weights `w`, but has forgotten $\lambda$.
# Compute it without a search.


# %% tags=["exercise"]
def multiplier(X, y, w):
    """Return the lam for which w is the ridge solution."""
    # BEGIN SOLUTION
    residual = y - X @ w
    return w @ X.T @ residual / (w @ w)
    # END SOLUTION


check.multiplier(multiplier)

# %% [markdown] tags=["hint"]
# Stationarity says that $X^\top(y - Xw) = \lambda w$. Multiply both sides by $w^\top$.

# %% [markdown] tags=["solution"]
# Multiplying by $w^\top$ gives $w^\top X^\top(y - Xw) = \lambda \, w^\top w$. Both sides are single numbers, so
# we can divide by $w^\top w$. This works even if one of the weights is zero.

# %% [markdown] tags=["task", "pencil"]
# ### Exercise 4 (pencil, then code): the norm falls, but one weight can grow
#
# Prove, without derivatives, that if $\lambda_1 < \lambda_2$ then
# $\|w(\lambda_2)\|_2 \le \|w(\lambda_1)\|_2$.
#
# Then show that a single weight does not have to fall. Return data on which some $|w_j|$ is larger for ridge than
# for OLS. You may use `rh.data.pair(0, rho=..., w=(..., ...))`, where `rho` is the correlation and `w` holds
# the true weights.


# %% tags=["exercise"]
def growing_weight():
    """Return X and y on which ridge makes some |w_j| grow."""
    # BEGIN SOLUTION
    X, y = rh.data.pair(0, rho=0.95, w=(3, 0), noise=0)
    return X, y
    # END SOLUTION


check.growing_weight(growing_weight)

# %% [markdown] tags=["hint"]
# $w(\lambda_1)$ minimises the objective with $\lambda_1$, so on that objective it is at least as good as
# $w(\lambda_2)$. Write down this inequality and the matching one for $\lambda_2$, and add them.
#
# For the data, take two similar features, and give one of them a true weight of zero.

# %% [markdown] tags=["solution"]
# Let $\mathrm{SSE}_1$ and $N_1$ be the SSE and the squared norm of $w(\lambda_1)$, and similarly for
# $\lambda_2$. Then
#
# $$\begin{aligned}
# \mathrm{SSE}_1 + \lambda_1 N_1 &\le \mathrm{SSE}_2 + \lambda_1 N_2 \\
# \mathrm{SSE}_2 + \lambda_2 N_2 &\le \mathrm{SSE}_1 + \lambda_2 N_1.
# \end{aligned}$$
#
# Adding them gives $(\lambda_2 - \lambda_1)(N_2 - N_1) \le 0$, so $N_2 \le N_1$. The same proof works for any
# penalty, including the lasso's.
#
# On the data in the code, OLS has $w_2 = 0$. Ridge makes the weights of similar features more equal, so $w_2$
# grows.

# %% [markdown] tags=["task"]
# ### Exercise 5 (code): Newton's method instead of bisection
#
# When the constraint is active, $\lambda$ solves $F(\lambda) = 0$, where
# $F(\lambda) = \|w(\lambda)\|_2^2 - C^2$. **Newton's method** solves such an equation by repeating the step
#
# $$\lambda \leftarrow \lambda - F(\lambda) / F'(\lambda).$$
#
# Write one step, for centred data. The check repeats your step, starting from $\lambda = 0$.


# %% tags=["exercise"]
def newton_step(X, y, C, lam):
    """Return the value of lam after one step of Newton's method."""
    # BEGIN SOLUTION
    A = X.T @ X + lam * np.eye(X.shape[1])
    w = np.linalg.solve(A, X.T @ y)
    derivative = -2 * w @ np.linalg.solve(A, w)
    return lam - (w @ w - C**2) / derivative
    # END SOLUTION


check.newton_step(newton_step)

# %% [markdown] tags=["hint"]
# In the lesson we found that $F'(\lambda) = -2 \, w^\top A^{-1} w$, where $A = X^\top X + \lambda I$. Use
# `solve` a second time to get $A^{-1} w$.

# %% [markdown] tags=["solution"]
# $F$ is decreasing and convex. So from $\lambda = 0$ the steps increase towards the solution, and never pass
# it. Near the solution, each step roughly doubles the number of correct digits. Bisection needs more than
# three steps for each digit.

# %% [markdown]
# ## Optional: from a penalty to a budget
#
# We showed that the solution meets the KKT conditions. Now we show the reverse: a point that meets them is
# the solution. Suppose that $w$ and $\lambda$ meet all four, and let $u$ be any point of the disc. Then
#
# $$\begin{aligned}
# \mathrm{SSE}(u) &\ge \mathrm{SSE}(u) + \lambda \, g(u) && \text{because } \lambda \ge 0 \text{ and } g(u) \le 0 \\
# &\ge \mathrm{SSE}(w) + \lambda \, g(w) && \text{because } w \text{ minimises the ridge objective} \\
# &= \mathrm{SSE}(w) && \text{by complementary slackness.}
# \end{aligned}$$
#
# So no allowed point has a smaller SSE than $w$.
#
# Now take any $\lambda \ge 0$, and set $C = \|w(\lambda)\|_2$. All four conditions hold, so every ridge solution
# solves a constrained problem. In the next figure the slider sets $\lambda$, and the disc has this radius.

# %% [markdown]
# > **Predict.** Can any $\lambda$ put OLS inside the disc, away from its boundary? Can any $\lambda$ put the
# > solution exactly at the origin?

# %%
geometry.by_penalty(X, y, lam=10)

# %% [markdown] tags=["notice"]
# - The solution follows the same path as it did when we set $C$.
# - At $\lambda = 0$ the boundary passes through OLS, and the disc grows no further. So the dot in the second
#   panel never enters the grey band.
# - As $\lambda$ grows the disc becomes very small, but its radius never reaches zero.

# %% [markdown]
# ## Optional: what the multiplier measures
#
# The multiplier tells us how much the SSE falls when we allow a little more. Suppose that the constraint is
# active, and that a slightly larger budget changes the solution by $\Delta w$. By stationarity,
#
# $$\Delta \mathrm{SSE} \approx \nabla \mathrm{SSE}^\top \Delta w = -2\lambda \, w^\top \Delta w \approx -\lambda \, \Delta (C^2).$$
#
# So $\lambda$ is the fall in SSE per unit of $C^2$. Economists call it a **shadow price**. To test this, we add
# a small $h$ to $C^2$.

# %%
h = 1e-6
w_larger = rh.constrained_ridge(X, y, np.sqrt(C**2 + h)).w
sse_before = np.sum((y - X @ w) ** 2)
sse_after = np.sum((y - X @ w_larger) ** 2)
fall = (sse_before - sse_after) / h
print(f"fall in SSE per unit of C^2 = {fall:.3f},  lam = {lam:.3f}")

# %% [markdown]
# The multiplier depends on how we write the constraint. Some books do not square it: they write
# $\|w\|_2 - C \le 0$, with a multiplier $\mu$. On the boundary, stationarity then says
#
# $$\nabla \mathrm{SSE} + \mu \, \frac{w}{C} = 0, \quad \text{so} \quad \mu = 2 \lambda C.$$
#
# The solution is the same, but $\mu$ is not the ridge penalty. Since $w / C$ has length 1, $\mu$ is the length of
# $\nabla \mathrm{SSE}$.

# %%
mu = np.linalg.norm(-2 * X.T @ (y - X @ w))
print(f"mu = {mu:.4f},  2 lam C = {2 * lam * C:.4f}")

# %% [markdown]
# ## Further reading
#
# - HandWiki, [Karush–Kuhn–Tucker conditions](https://handwiki.org/wiki/Karush%E2%80%93Kuhn%E2%80%93Tucker_conditions).
#   The conditions for a general problem with many constraints, and where their name comes from.
# - Wessel N. van Wieringen, *Lecture notes on ridge regression*. It treats ridge as constrained estimation, and
#   relates it to Bayesian regression, as lesson 8 will.
# - Matplotlib, [Text rendering with LaTeX](https://matplotlib.org/stable/tutorials/text/usetex.html). What
#   `text.usetex` needs, and how to choose its fonts.
