# %% [markdown] slide="The question"
# # 7. What ridge really shrinks: the SVD
#
# We say that ridge shrinks the weights. But as the penalty increases, a single weight can change its
# sign, or even grow. **If ridge does not shrink each weight, what does it shrink, and by how much?**

# %% [markdown] slide="By the end you can"
# **Objectives** (about 50 minutes)
#
# - write ridge with one shrinkage factor for each principal direction;
# - compute the effective degrees of freedom of a ridge fit;
# - compare ridge with principal-component regression and early stopping;
# - compute all $n$ leave-one-out errors from a single fit.

# %% tags=["homework"]
import matplotlib.pyplot as plt
import numpy as np

import ridge_helpers as rh
from ridge_helpers.figures import paths

import checks as check

plt.style.use(rh.style.SHEET)  # large type for our own plots

# %% [markdown]
# We use the two correlated features of lesson 3. The function `sample` makes them with correlation
# `rho`, and centres both $X$ and $y$.


# %%
def sample(rho):
    X, y = rh.data.pair(0, rho=rho)
    return X - X.mean(axis=0), y - y.mean()


X, y = sample(0.95)

# %% [markdown] slide="A weight that changes sign"
# ## A weight that changes sign
#
# Our centred data, `X` and `y`, have two features with correlation 0.95. If ridge moved each weight
# towards zero, a negative weight would stay negative.

# %% step=true
for lam in [0, 10, 30, 100]:
    w = rh.ridge(X, y, lam).w
    print(f"lam = {lam:3}:  w1 = {w[0]:.2f},  w2 = {w[1]:5.2f}")

# %% [markdown]
# Instead, $w_2$ passes through zero and then grows. Because the features are correlated, the best value
# of each weight depends on the other weight. We need new coordinates in which this does not happen.

# %% [markdown] slide="Principal directions"
# ## The singular value decomposition
#
# The **principal directions** $v_j$ are perpendicular eigenvectors of $X^\top X$, of length 1. We call
# their eigenvalues $s_j^2$, from largest to smallest. So $X^\top X v_j = s_j^2 v_j$, and
#
# $$\|X v_j\|_2^2 = v_j^\top X^\top X v_j = s_j^2.$$
#
# The vector $X v_j$ holds each row's position along $v_j$. Its length $s_j$, the **singular value**,
# measures how widely the rows are spread in that direction. A direction is **strong** if $s_j$ is large,
# and **weak** if it is small.

# %% tags=["figure"]
from figures import draw_directions

draw_directions(X, y)

# %% [markdown] slide="What to notice" tags=["notice"]
# - Along $v_1$, both features increase. The rows are widely spread, so moving $w$ along $v_1$ changes the
#   error quickly.
# - Along $v_2$, one feature increases and the other decreases. The rows vary little, so moving $w$ along
#   $v_2$ changes the error slowly.

# %% [markdown] slide="From directions to the SVD"
# Assume that every $s_j > 0$ (lesson 9 covers the other case). Divide each $X v_j$ by its length, to get
# $u_j = X v_j / s_j$. The $u_j$ are also perpendicular to each other. For example,
#
# $$(X v_1)^\top X v_2 = v_1^\top (X^\top X v_2) = s_2^2 \, v_1^\top v_2 = 0.$$
#
# Make the $u_j$ the columns of a matrix $U$, and the $v_j$ the columns of $V$. Then $U^\top U = I$ and
# $V^\top V = I$. Since $V$ is square, $V V^\top = I$ too.

# %% [markdown] slide="The singular value decomposition"
# Let $S$ be the diagonal matrix of the $s_j$. The $p$ equations $X v_j = s_j u_j$ are the columns of one
# matrix equation, $XV = US$. Multiply it on the right by $V^\top$:
#
# $$X = U S V^\top.$$
#
# This is the **singular value decomposition** (SVD). The matrix $U$ is $n \times p$, and $S$ and $V$ are
# $p \times p$.

# %% [markdown] slide="The SVD in numpy"
# numpy returns $V^\top$, so the directions are the *rows* of `Vt`. It may return $-v_j$ and $-u_j$ in
# place of $v_j$ and $u_j$, which changes none of our results. `full_matrices=False` gives $U$ only
# $p$ columns.

# %% step=true
U, s, Vt = np.linalg.svd(X, full_matrices=False)
eigenvalues = np.linalg.eigvalsh(X.T @ X)  # smallest first
print("s^2:        ", (s**2).round(2))
print("eigenvalues:", np.flip(eigenvalues).round(2))
print("X = U S Vt: ", np.allclose(X, U @ np.diag(s) @ Vt))
print("U.T U = I:  ", np.allclose(U.T @ U, np.eye(2)))

# %% [markdown] slide="Ridge, one direction at a time"
# ## One factor for each direction
#
# Substitute $X = U S V^\top$ into the ridge equations, using $U^\top U = I$ and $I = V V^\top$. Then
# multiply on the left by $V^\top$, and take row $j$:
#
# $$\begin{aligned}
# (X^\top X + \lambda I) \, w &= X^\top y \\
# V (S^2 + \lambda I) V^\top w &= V S U^\top y \\
# (S^2 + \lambda I) \, V^\top w &= S U^\top y \\
# (s_j^2 + \lambda) \, v_j^\top w &= s_j \, u_j^\top y.
# \end{aligned}$$
#
# Each equation has only one unknown, $v_j^\top w$. This is the **component** of $w$ along $v_j$.

# %% [markdown] slide="The shrinkage factor"
# At $\lambda = 0$ we get the components of OLS, $\hat\theta_j = u_j^\top y / s_j$. For any $\lambda$,
#
# $$v_j^\top w = \frac{s_j \, u_j^\top y}{s_j^2 + \lambda} = f_j \, \hat\theta_j, \qquad f_j = \frac{s_j^2}{s_j^2 + \lambda}.$$
#
# A vector is the sum of its parts along the $v_j$, so
#
# $$w(\lambda) = \sum_j f_j \, \hat\theta_j v_j.$$
#
# **Ridge multiplies each component of OLS by a shrinkage factor $f_j$ between 0 and 1.**

# %% [markdown] slide="The shrinkage factors in code"
# The factor is one half when $\lambda = s_j^2$. We compare the new formula with the closed form of
# lesson 2.


# %% step=true
def factors(s, lam):
    return s**2 / (s**2 + lam)


theta_hat = U.T @ y / s
by_svd = Vt.T @ (factors(s, 10) * theta_hat)
by_solve = np.linalg.solve(X.T @ X + 10 * np.eye(2), X.T @ y)
print("the same weights:", np.allclose(by_svd, by_solve))

# %% [markdown] slide="Predict"
# The figure draws $w$ as the sum of its strong part, $f_1 \hat\theta_1 v_1$, and its weak part,
# $f_2 \hat\theta_2 v_2$.
#
# > **Predict.** As $\lambda$ increases, $w_2$ changes sign. Does either part change direction? If the
# > correlation is low, what happens to the two factors, and to the path of $w$?

# %% tags=["figure", "move"]
from figures import draw_shrinkage

draw_shrinkage(sample, factors)

# %% [markdown] slide="What to notice" tags=["notice"] stops=[[{"lam": 0}, {"lam": 10}], [{"lam": 25.1}, {"lam": 100}], {"lam": 50.1, "rho": 0.2}]
# - Neither part ever grows or changes direction.
# - At high correlation, the **weak** part shrinks first. So the path bends towards the strong part, where
#   $w_2$ is positive.
# - At low correlation, the two factors decrease together, and the path is nearly straight.

# %% [markdown] slide="Why a weight can change sign"
# A single weight is a **sum** of parts, one from each direction. The parts can have opposite signs, and
# they shrink at different rates. Here are the two parts of $w_2$.

# %% step=true
ols_parts = theta_hat * Vt[:, 1]  # Vt[:, 1] has entry 2 of each v_j
print("lam  strong    weak      w2")
for lam in [0, 10, 30, 100]:
    strong, weak = factors(s, lam) * ols_parts
    print(f"{lam:3} {strong:7.3f} {weak:7.3f} {strong + weak:7.3f}")

# %% [markdown]
# Both parts shrink. But the negative part shrinks faster, and so the sum becomes positive. An optional
# section finds the exact $\lambda$ at which this happens.

# %% [markdown] slide="Why shrink the weak directions?"
# The formula for a component of OLS, $\hat\theta_j = u_j^\top y / s_j$, divides by $s_j$. When $s_j$ is
# small, a little noise in $y$ causes a large error in $\hat\theta_j$.
#
# **The less accurately OLS estimates a component, the more ridge shrinks it.**

# %% [markdown] slide="The hat matrix"
# ## Degrees of freedom
#
# Multiply $w(\lambda)$ by $X$. Use $X v_j = s_j u_j$ and $s_j \hat\theta_j = u_j^\top y$:
#
# $$X w(\lambda) = \sum_j f_j \, \hat\theta_j s_j u_j = \sum_j f_j \, u_j u_j^\top y.$$
#
# If $y$ is not centred, the intercept adds its mean to every row. So the fitted values are
# $\hat{y} = Hy$, with the **hat matrix**
#
# $$H = \frac{1}{n} \mathbf{1} \mathbf{1}^\top + \sum_j f_j \, u_j u_j^\top.$$
#
# Here $\mathbf{1}$ is a column of $n$ ones.

# %% [markdown]
# $H$ has this name because it turns $y$ into $\hat y$, which is read "y hat". Its first term computes the
# mean of $y$. The other terms are not affected by that mean: each $u_j$ is a combination of centred
# columns, so $u_j^\top \mathbf{1} = 0$.

# %% [markdown] slide="Effective degrees of freedom"
# If $y_i$ increases by 1, its own fitted value increases by $H_{ii}$, the **leverage** of row $i$. The sum
# of the leverages measures how closely the model can follow the data.
#
# The diagonal of $u_j u_j^\top$ adds up to $\|u_j\|_2^2 = 1$. So the leverages add up to
# $1 + \mathrm{df}$. The 1 comes from the intercept, and df is the **effective degrees of freedom**:
#
# $$\mathrm{df}(\lambda) = \sum_j f_j.$$
#
# This is $p$ for OLS, and decreases towards 0 as $\lambda$ increases.

# %% [markdown] slide="Longley's data"
# Longley (1967) gives US employment from 1947 to 1962. The six features are prices (GNPDEFL), gross
# national product (GNP), unemployment (UNEMP), the armed forces (ARMED), population (POP) and YEAR. We
# standardise them, and use the result `Z` as our $X$.

# %% step=true
longley = rh.data.longley()
Z = (longley.X - longley.X.mean(axis=0)) / longley.X.std(axis=0)
jobs = longley.y / 1000  # employment, in millions
n = len(jobs)
U_z, s_z, Vt_z = np.linalg.svd(Z, full_matrices=False)
print(f"n = {n},  s^2 =", (s_z**2).round(3).tolist())

# %% [markdown] slide="Degrees of freedom for Longley's data"
# The model always has six weights. But a factor is above one half only if $s_j^2 > \lambda$, so df is
# roughly the count of those directions.

# %% step=true
for lam in [0, 0.1, 1, 100]:
    df = factors(s_z, lam).sum()
    count = np.sum(s_z**2 > lam)
    print(f"lam = {lam:3}:  df = {df:.2f},  count = {count}")

# %% [markdown] slide="Predict"
# The plot of the weights against $\lambda$ is also called the **ridge trace**.
#
# > **Predict.** We increase $\lambda$ from 0. Do the weights first change greatly when $\lambda$ is near
# > the smallest $s_j^2$, or near the largest?

# %%
title = "The ridge trace of Longley's data"
paths.ridge_trace(Z, jobs, longley.names, start=0, title=title)

# %% [markdown] slide="What to notice" tags=["notice"] stops=[{"lam": 0.01}, [{"lam": 0}, {"lam": 0.1}], {"lam": 10}]
# - The weights have already changed greatly at $\lambda = 0.01$, near the **smallest** $s_j^2$.
# - YEAR and GNP start with large weights of opposite signs. GNP's weight becomes positive.
# - At $\lambda = 10$, YEAR, GNP, POP and GNPDEFL have almost equal weights. All four increase over
#   time.

# %% [markdown] slide="Principal-component regression"
# ## Other filters
#
# Any rule for choosing the factors $f_j$ gives weights $\sum_j f_j \hat\theta_j v_j$. Such a rule is
# called a **filter**. Its df is still $\sum_j f_j$.
#
# **Principal-component regression** (PCR) fits OLS to the columns $X v_j$ of the strongest directions
# only. These columns are perpendicular, so removing some does not change the weights of the others. So
# $f_j = 1$ for a direction that is kept, and $f_j = 0$ for the rest.

# %% [markdown] step=true
# To compare PCR with ridge, we keep the directions with $s_j^2 > \lambda$.


# %%
def pcr_factors(s, lam):
    return np.where(s**2 > lam, 1.0, 0.0)  # 1 if true, otherwise 0


# %% [markdown]
# We check this filter at $\lambda = 1$, against an actual regression on the columns that are kept.

# %%
theta_z = U_z.T @ jobs / s_z
by_filter = Vt_z.T @ (pcr_factors(s_z, 1) * theta_z)

V_kept = Vt_z[s_z**2 > 1].T  # one column for each direction kept
regression = rh.ridge(Z @ V_kept, jobs, lam=0)
by_regression = V_kept @ regression.w
print("the same weights:", np.allclose(by_filter, by_regression))

# %% [markdown] slide="Early stopping is also a filter"
# **Early stopping** runs gradient descent on the MSE, with no penalty, and stops after $t$ steps. It
# starts from $w^{(0)} = 0$, with learning rate $\eta$.
#
# The curvature along $v_j$ is $2 s_j^2 / n$. As in lesson 4, each step multiplies the difference from
# OLS by $1 - 2 \eta s_j^2 / n$:
#
# $$\begin{aligned}
# v_j^\top w^{(t)} - \hat\theta_j &= (1 - 2 \eta s_j^2 / n)^t \, (0 - \hat\theta_j) \\
# f_j = v_j^\top w^{(t)} / \hat\theta_j &= 1 - (1 - 2 \eta s_j^2 / n)^t.
# \end{aligned}$$

# %% [markdown]
# The factor of a strong direction is close to 1 after a few steps. A weak direction needs many more. We
# check the formula against 50 actual steps of gradient descent.

# %%
lr = 0.1


def descent_factors(s, steps):
    return 1 - (1 - 2 * lr * s**2 / n) ** steps


by_filter = Vt_z.T @ (descent_factors(s_z, 50) * theta_z)
by_descent = rh.gradient_descent(Z, jobs, 0, lr=lr, epochs=50).w
print("the same weights:", np.allclose(by_filter, by_descent))

# %% [markdown] slide="How many steps match a penalty?"
# If $s_j^2$ is much smaller than $\lambda$, the factor of ridge is about $s_j^2 / \lambda$. The factor of
# descent starts at 0, and each step adds about $2 \eta s_j^2 / n$. They agree when
#
# $$t \cdot \frac{2 \eta s_j^2}{n} = \frac{s_j^2}{\lambda}, \quad \text{that is,} \quad t = \frac{n}{2 \eta \lambda}.$$
#
# Our learning rate $\eta$, called `lr` in the code, is 0.1.

# %% step=true
lam = 1
steps = round(n / (2 * lr * lam))
print(f"lam = {lam} matches t = {steps} steps")

# %% [markdown] slide="Predict"
# The figure starts at $\lambda = 1$, with the matching $t$.
#
# > **Predict.** We reduce $\lambda$ from 1 to 0.01. Does descent need more steps to match it, or fewer?
# > How many? And as $\lambda$ decreases, do the weights of PCR change smoothly?

# %% tags=["figure"]
from figures import draw_filters

draw_filters(Z, jobs, longley.names, factors, pcr_factors, descent_factors, lam, steps)

# %% [markdown] slide="What to notice" tags=["notice"] stops=[{"lam": 0.01, "steps": 8000}, {"lam": 0.01, "steps": 8000}, [{"lam": 0.178}, {"lam": 0.316}]]
# - At $\lambda = 0.01$, descent needs 100 times as many steps.
#   Fewer steps act like a larger penalty, so **early stopping is
#   a form of regularisation**.
# - Ridge and descent then agree for small $s^2$, but descent reaches 1 sooner. Their weights are
#   similar, not equal.
# - PCR's weights **jump** whenever $\lambda$ passes an $s_j^2$.

# %% [markdown] slide="Leave one out, without refitting"
# ## Leave-one-out errors from a single fit
#
# **Leave-one-out** cross-validation has one fold for each row, so it seems to need $n$ fits. Let $\hat{y}_{(i)}$
# be the prediction for row $i$ by the model fitted without that row.
#
# Now put row $i$ back, but replace its target $y_i$ by $\hat{y}_{(i)}$. The model fitted without row $i$
# already minimises the other rows' squared errors plus the penalty. On the changed row its error is zero,
# the smallest possible. **So this model is also the ridge fit to the changed data.**

# %% [markdown] slide="The leave-one-out formula"
# $H$ does not depend on $y$. So replacing $y_i$ by $\hat{y}_{(i)}$ changes the fitted value of row $i$
# by $H_{ii} \, (\hat{y}_{(i)} - y_i)$. The new fitted value is $\hat{y}_{(i)}$. Subtract both sides
# from $y_i$, and solve:
#
# $$\begin{aligned}
# \hat{y}_{(i)} &= \hat{y}_i + H_{ii} \, (\hat{y}_{(i)} - y_i) \\
# y_i - \hat{y}_{(i)} &= y_i - \hat{y}_i + H_{ii} \, (y_i - \hat{y}_{(i)}) \\
# y_i - \hat{y}_{(i)} &= \frac{y_i - \hat{y}_i}{1 - H_{ii}}.
# \end{aligned}$$
#
# The held-out error is the training residual $r_i = y_i - \hat y_i$, divided by $1 - H_{ii}$.

# %% [markdown] slide="The formula in code"
# We need only the diagonal of $H$, which is $H_{ii} = 1/n + \sum_j f_j U_{ij}^2$. One SVD is enough for
# every row and every $\lambda$. This is why scikit-learn's `RidgeCV` is fast.


# %% step=true
def residuals_and_leverages(lam):
    f = factors(s_z, lam)
    fitted = jobs.mean() + U_z @ (f * (U_z.T @ jobs))
    leverages = 1 / n + U_z**2 @ f
    return jobs - fitted, leverages


# %% [markdown] slide="Check it against n fits"
# The formula is exact. To check it, we leave out each row in turn and refit.

# %% step=true
refitted = np.zeros(n)
for i in range(n):
    others = np.arange(n) != i  # True for every row except i
    model = rh.ridge(Z[others], jobs[others], lam=0.1)
    refitted[i] = jobs[i] - model.predict(Z)[i]

residuals, leverages = residuals_and_leverages(lam=0.1)
by_formula = residuals / (1 - leverages)
print("the same errors:", np.allclose(by_formula, refitted))
print(f"leverages: {leverages.min():.2f} to {leverages.max():.2f}")

# %% [markdown] slide="Generalised cross-validation"
# The mean of the leverages is $(1 + \mathrm{df}) / n$. If we replace every leverage by this mean, the
# leave-one-out MSE becomes the **generalised cross-validation** (GCV) error:
#
# $$\mathrm{GCV}(\lambda) = \frac{\mathrm{MSE}_{\mathrm{train}}}{\big(1 - (1 + \mathrm{df}) / n\big)^2}.$$
#
# This is the training MSE, multiplied by a number that increases with the degrees of freedom.

# %% [markdown]
# We compute the training MSE, the leave-one-out MSE and GCV for a grid of penalties.

# %%
lams = np.logspace(-5, 0, 51)
train, loo, gcv = [], [], []
for lam in lams:
    residuals, leverages = residuals_and_leverages(lam)
    train.append(np.mean(residuals**2))
    loo.append(np.mean((residuals / (1 - leverages)) ** 2))
    gcv.append(np.mean((residuals / (1 - leverages.mean())) ** 2))

# %% [markdown]
# For your own data, `rh.loocv` computes the last two of these. We check that it agrees, and print the
# $\lambda$ that each of them chooses.

# %%
result = rh.loocv(Z, jobs, lams)
print("the same leave-one-out MSE:", np.allclose(loo, result.mse))
print("the same GCV:              ", np.allclose(gcv, result.gcv))
print(f"leave-one-out chooses lam = {lams[np.argmin(loo)]:.4f}")
print(f"GCV chooses           lam = {lams[np.argmin(gcv)]:.4f}")

# %% [markdown]
# To draw the result, we write a function that plots one curve and marks its lowest point.


# %%
def plot_curve(errors, name, style):
    color = rh.style.PURPLE
    plt.plot(lams, errors, style, color=color, label=name)
    best = np.argmin(errors)
    plt.plot(lams[best], errors[best], "o", color=color)


# %% [markdown]
# We add the training error, and use a logarithmic axis for $\lambda$.

# %% alt="Three errors against the penalty. The training MSE only increases. The leave-one-out MSE and GCV are higher, and each has a shallow minimum at nearly the same small penalty."
plot_curve(loo, "leave-one-out", "-")
plot_curve(gcv, "GCV", "--")
plt.plot(lams, train, color="grey", label="training")
plt.xscale("log")
plt.xlabel("penalty λ")
plt.ylabel("MSE")
plt.title("Leave-one-out and GCV choose a similar λ")
plt.legend()
plt.show()

# %% [markdown] slide="What to notice" tags=["notice"]
# - The training error only increases with $\lambda$.
# - Leave-one-out and GCV differ because the leverages are not equal, but they choose a similar $\lambda$.

# %% [markdown]
# At the chosen $\lambda$, the weights in the ridge trace are still large and changing quickly. The penalty that
# predicts best does not always give weights that are easy to interpret.
#
# Our leave-one-out MSE has two weaknesses. First, the formula keeps $X$ fixed, so it cannot standardise
# each training set separately, as lesson 5 did. Second, these rows are successive years. Leaving one out
# tests how well we predict a missing year from the others, and not how well we predict the future.

# %% [markdown] slide="A pitfall"
# ## A pitfall
#
# **A weak direction can still be important.** The $s_j$ depend only on $X$, so these filters do not know
# which directions predict $y$. We return to the two correlated features, and compute how much of the
# variance of $X$ and of $y$ each direction explains.

# %% step=true
of_X = s**2 / np.sum(s**2)
of_y = (U.T @ y) ** 2 / np.sum(y**2)
print(f"strong direction: {of_X[0]:3.0%} of X, {of_y[0]:3.0%} of y")
print(f"weak direction:   {of_X[1]:3.0%} of X, {of_y[1]:3.0%} of y")

# %% [markdown]
# A common rule for PCR is to keep enough directions to explain 95% of the variance of $X$. Here that rule
# would remove the weak direction, although it explains more of $y$ than the strong direction does.
#
# Ridge also shrinks the weak direction most, so it can make the weights less accurate on data like
# these. It helps when the weak components of OLS are mostly noise. Lesson 8 makes this precise.

# %% [markdown] slide="Summary"
# ## Summary
#
# - Ridge multiplies each component of OLS by $f_j = s_j^2 / (s_j^2 + \lambda)$. Weak directions shrink
#   first.
# - A weight is a sum over directions, so it can grow or change sign.
# - The factors add up to the effective degrees of freedom.
# - PCR and early stopping are other filters on the same directions.
# - A leave-one-out error is the residual divided by $1 - H_{ii}$. GCV replaces each leverage $H_{ii}$ by
#   their mean.

# %% [markdown] tags=["exercises"]
# ## Exercises

# %% [markdown] tags=["task", "pencil"]
# ### Exercise 1 (pencil): two shrinkage factors
#
# A centred matrix $X$ has the singular values $s_1 = 3$ and $s_2 = 1$. The components of OLS along the
# two principal directions are both 4. For ridge with $\lambda = 3$, find the two shrinkage factors, the
# two components, and the effective degrees of freedom.

# %% [markdown] tags=["hint"]
# The shrinkage factor is $f_j = s_j^2 / (s_j^2 + \lambda)$. Remember to square the singular values.

# %% [markdown] tags=["solution"]
# The factors are $f_1 = 9 / 12 = 0.75$ and $f_2 = 1 / 4 = 0.25$. So the components of ridge are
# $0.75 \times 4 = 3$ and $0.25 \times 4 = 1$. The effective degrees of freedom are $f_1 + f_2 = 1$.

# %% [markdown] tags=["task", "pencil"]
# ### Exercise 2 (pencil): an SVD by hand
#
# Two standardised columns have correlation $\rho > 0$. So the diagonal entries of $X^\top X$ are $n$,
# and the other two entries are $n\rho$. Find the principal directions, the singular values and
# $\mathrm{df}(\lambda)$. For a fixed $\lambda > 0$, what happens to df as $\rho$ approaches 1?

# %% [markdown] tags=["hint"]
# Multiply $X^\top X$ by the vector $(1, 1)$, and then by $(1, -1)$.

# %% [markdown] tags=["solution"]
# For every $\rho > 0$, the directions are $v_1 = (1, 1) / \sqrt{2}$ and $v_2 = (1, -1) / \sqrt{2}$. The
# singular values are $s_1 = \sqrt{n (1 + \rho)}$ and $s_2 = \sqrt{n (1 - \rho)}$. So
#
# $$\mathrm{df} = \frac{n (1 + \rho)}{n (1 + \rho) + \lambda} + \frac{n (1 - \rho)}{n (1 - \rho) + \lambda}.$$
#
# As $\rho \to 1$, this tends to $2n / (2n + \lambda)$, which is less than 1. So ridge treats two nearly
# identical features as about one feature. OLS uses two degrees of freedom for every $\rho < 1$.

# %% [markdown] tags=["task"]
# ### Exercise 3 (code): the penalty for a given df
#
# "Three degrees of freedom" is easier to understand than a value of $\lambda$. You are given a centred
# `X`, and a number `df` with $0 < \mathrm{df} < p$. Find the $\lambda$ that gives these effective degrees
# of freedom, to at least four significant digits. The columns may hold very large or very small numbers.


# %% tags=["exercise"]
def lam_for_df(X, df):
    """Return the lam at which the shrinkage factors add up to df."""
    # BEGIN SOLUTION
    s = np.linalg.svd(X, compute_uv=False)
    ratio = len(s) / df - 1
    low = ratio * s.min() ** 2
    high = ratio * s.max() ** 2
    for _ in range(60):
        middle = np.sqrt(low * high)
        if np.sum(s**2 / (s**2 + middle)) > df:
            low = middle
        else:
            high = middle
    return high
    # END SOLUTION


check.lam_for_df(lam_for_df)

# %% [markdown] tags=["hint"]
# df decreases as $\lambda$ increases, as the norm of $w$ did in lesson 3. Find one $\lambda$ that is too
# small and one that is too large, and then use bisection.

# %% [markdown] tags=["solution"]
# You can find the first interval by doubling, but the singular values give one directly. If they were
# all equal to $s$, the answer would be $(p / \mathrm{df} - 1) \, s^2$. So the answer lies between the
# values of this formula for the smallest and the largest $s_j$. That interval may cover many powers of
# ten, so we take its middle on a logarithmic scale.

# %% [markdown] tags=["task", "pencil"]
# ### Exercise 4 (pencil): ridge on the residuals
#
# Fit ridge. Then fit ridge again, with the same $X$ and $\lambda$, using the residuals as the target. Add
# the two weight vectors. What are the shrinkage factors of the result? What are they after $t$ such
# fits? If you did the same with OLS, would the second fit change anything?

# %% [markdown] tags=["hint"]
# After the first fit, what fraction of $u_j^\top y$ remains in the residuals?

# %% [markdown] tags=["solution"]
# The fraction $1 - f_j$ remains, and the second fit multiplies it by $f_j$. So the total factor is
# $f_j + f_j (1 - f_j) = 1 - (1 - f_j)^2$. After $t$ fits it is $1 - (1 - f_j)^t$. This has the same form as
# early stopping, and the weights tend to those of OLS.
#
# For OLS, every $f_j = 1$, so the second fit has zero weights. In other words, the hat matrix of OLS is a
# projection, $H^2 = H$. The hat matrix of ridge is not.

# %% [markdown] tags=["task", "pencil"]
# ### Exercise 5 (pencil, then code): leave a whole fold out
#
# Suppose that a model is fitted without the rows of one fold. First extend the lesson's leave-one-out
# formula to find its errors (target minus prediction) on those rows. Then write the function. It is given
# the $n \times n$ hat matrix `H`, the targets `y`, and the fold's row numbers `rows`. It is not given
# $X$, so you cannot refit.


# %% tags=["exercise"]
def fold_errors(H, y, rows):
    """Return the errors on `rows` when they are all left out."""
    # BEGIN SOLUTION
    residuals = y - H @ y
    block = H[np.ix_(rows, rows)]
    return np.linalg.solve(np.eye(len(rows)) - block, residuals[rows])
    # END SOLUTION


check.fold_errors(fold_errors)

# %% [markdown] tags=["hint"]
# Replace all the targets of the fold by their held-out predictions. Each replacement changes the fitted
# value of every row in the fold. The block `H[np.ix_(rows, rows)]` of $H$ says by how much.

# %% [markdown] tags=["solution"]
# Let $r$ be the fold's training residuals, $r_{\mathrm{out}}$ its held-out errors, and
# $H_{\mathrm{fold}}$ its block of $H$. The replacement changes the targets by $-r_{\mathrm{out}}$, so it
# changes their fitted values by $-H_{\mathrm{fold}} \, r_{\mathrm{out}}$. The new fitted values are the
# held-out predictions, so $r_{\mathrm{out}} = r + H_{\mathrm{fold}} \, r_{\mathrm{out}}$. Therefore
# $r_{\mathrm{out}} = (I - H_{\mathrm{fold}})^{-1} r$. For a single row, this is $r_i / (1 - H_{ii})$.

# %% [markdown]
# ## Optional: where a weight crosses zero
#
# We return to the two correlated features. Let $w_{2,1}$ and $w_{2,2}$ be the parts of the OLS weight
# $w_2$ that come from $v_1$ and $v_2$. The ridge weight is zero when
#
# $$w_{2,1} \, \frac{s_1^2}{s_1^2 + \lambda} + w_{2,2} \, \frac{s_2^2}{s_2^2 + \lambda} = 0.$$
#
# Multiply by both denominators, and solve for $\lambda$:
#
# $$\begin{aligned}
# 0 &= w_{2,1} \, s_1^2 \, (s_2^2 + \lambda) + w_{2,2} \, s_2^2 \, (s_1^2 + \lambda) \\
# \lambda &= -\frac{(w_{2,1} + w_{2,2}) \, s_1^2 s_2^2}{w_{2,1} \, s_1^2 + w_{2,2} \, s_2^2}.
# \end{aligned}$$
#
# The weight changes sign only if this value is positive. We compute it, and fit ridge there.

# %%
numerator = np.sum(ols_parts) * s[0] ** 2 * s[1] ** 2
denominator = np.sum(ols_parts * s**2)
crossing = -numerator / denominator
w = rh.ridge(X, y, crossing).w
print(f"lam = {crossing:.1f},  w2 is zero: {np.isclose(w[1], 0)}")

# %% [markdown]
# The two parts also explain how a weight can grow. Suppose that $y$ depends only on feature 1, with no
# noise. OLS gives $w_2 = 0$, because two large parts cancel. Ridge shrinks the weak part first, and then
# they no longer cancel.

# %%
y_first = 3 * X[:, 0]
parts = (U.T @ y_first / s) * Vt[:, 1]
print(f"OLS:  strong = {parts[0]:.2f},  weak = {parts[1]:.2f}")
for lam in [3, 30, 300]:
    w = rh.ridge(X, y_first, lam).w
    print(f"lam = {lam:3}:  w2 = {w[1]:.2f}")

# %% [markdown]
# ## Further reading
#
# - *Principal Component Regression vs Partial Least Squares Regression*, one of scikit-learn's examples,
#   shows PCR failing when a weak direction predicts the target, and a method that does better there.
# - Wessel van Wieringen, *Lecture notes on ridge regression*, is a longer mathematical treatment, which
#   also covers more general penalties and logistic regression.
# - Alnur Ali, J. Zico Kolter and Ryan Tibshirani, *A Continuous-Time View of Early Stopping for Least
#   Squares* (arXiv 1810.10082), is an advanced paper that compares the errors of early stopping and ridge.
