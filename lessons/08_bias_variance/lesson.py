# %% [markdown] slide="The question"
# # 8. Why ridge works: bias, variance and Bayes
#
# In lesson 2, ridge came closer to the true weights than ordinary least squares (OLS). In lesson 3,
# it was much further from them. Ridge never fits the training rows better than OLS does.
# **When does it give better weights, and why?**

# %% [markdown] slide="By the end you can"
# **Objectives** (about 50 minutes)
#
# - recognise bias and variance in a picture, and calculate both for ridge;
# - prove that some $\lambda > 0$ always has a smaller average error than OLS;
# - interpret $\lambda$ as an assumption about the size of the weights;
# - say when ridge is worse than OLS, even with cross-validation.

# %% tags=["homework"]
import matplotlib.pyplot as plt
import numpy as np

import ridge_helpers as rh

import checks as check

plt.style.use(rh.style.SHEET)

# %% [markdown] slide="Repeat the experiment"
# ## Bias and variance in pictures
#
# A method can do well on one sample by chance. To judge the method, we repeat the experiment many
# times.
#
# We measure a sine wave at the same 15 points, with new random noise each time. To each sample we fit
# a polynomial of degree 11. Each new fit is called a **refit**.

# %% [markdown]
# As in lesson 2, the features are the powers of $x$. We will draw the curves on a fine `grid` of points.

# %%
x = np.linspace(-1, 1, 15)
grid = np.linspace(-1, 1, 200)
exponents = np.arange(1, 12)
x_powers = np.power.outer(x, exponents)  # one column per power
grid_powers = np.power.outer(grid, exponents)

# %% [markdown]
# This function makes 40 noisy samples, and returns the fitted curve for each. The seed is fixed, so
# every value of `lam` is tried on the same samples.


# %%
def refitted_curves(lam):
    rng = np.random.default_rng(0)
    curves = []
    for _ in range(40):
        y = np.sin(np.pi * x) + 0.3 * rng.normal(size=len(x))
        curves.append(rh.ridge(x_powers, y, lam).predict(grid_powers))
    return np.array(curves)


# %% [markdown]
# First we draw a thin line for each refit, and a thick line for their average. In matplotlib, `alpha`
# makes a line partly transparent.


# %%
def plot_refits(lam, colour):
    curves = refitted_curves(lam)
    for curve in curves:
        plt.plot(grid, curve, color=colour, linewidth=1, alpha=0.3)
    average = curves.mean(axis=0)
    plt.plot(grid, average, color=colour, linewidth=4, label="average refit")


# %% [markdown]
# Then we add the true curve and the labels. We begin with $\lambda = 0$, which is OLS.


# %% alt="Forty OLS curves differ widely, most of all near the two ends, but their average follows the true sine wave."
def plot_truth(title):
    plt.plot(grid, np.sin(np.pi * grid), "k--", label="truth")
    plt.gca().set(xlabel="x", ylabel="y", ylim=(-2, 2), title=title)
    plt.xticks([-1, 0, 1])
    plt.legend(loc="upper center")


plot_refits(0, rh.style.VERMILION)
plot_truth("OLS: 40 refits")
plt.show()

# %% [markdown] slide="Two kinds of error"
# A method can be wrong in two ways.
#
# - **Bias** is the difference between the average refit and the truth.
# - **Variance** measures how much the refits differ from their own average.
#
# The OLS curves have almost no bias, but a large variance. In practice we have only one sample, so we get
# one refit, and not the average.

# %% [markdown] slide="Predict"
# Now fit the same 40 samples by ridge, with a large penalty.
#
# > **Predict.** Will the curves be closer to each other, or further apart? Will their average still
# > follow the truth?

# %% alt="Forty ridge curves with a penalty of 3 lie close together, but all are much flatter than the true sine wave."
plot_refits(3, rh.style.BLUE)
plot_truth("Ridge with λ = 3: 40 refits")
plt.show()

# %% [markdown] slide="What to notice" tags=["notice"]
# - The curves are close to each other, so the variance is small.
# - The curves are all too flat, so the bias is large.
# - Averaging more refits would not help, because every refit makes the same mistake.

# %% [markdown]
# Finally, try a small penalty. You can change the number in this cell to try others.

# %% alt="Forty ridge curves with a penalty of 0.01 form a narrow band around the true sine wave."
plot_refits(0.01, rh.style.BLUE)
plot_truth("Ridge with λ = 0.01: 40 refits")
plt.show()

# %% [markdown] slide="The bias-variance trade-off"
# A small penalty removes much of the variance of OLS, and it adds very little bias.
#
# A larger $\lambda$ gives less variance and more bias. This is the **bias-variance trade-off**. To find
# the best balance, we need to measure both.

# %% [markdown] slide="The risk"
# ## The risk: the average error of the weights
#
# Keep a centred $X$ fixed, and generate new noise $\varepsilon$ for each sample:
#
# $$y = X w_{\mathrm{true}} + \varepsilon.$$
#
# The entries of $\varepsilon$ are independent, with mean 0 and standard deviation $\sigma$.
#
# The **expectation** $\mathbb{E}$ is the mean over all possible samples. The **risk** of the ridge
# weights $w(\lambda)$ is
#
# $$R(\lambda) = \mathbb{E} \, \|w(\lambda) - w_{\mathrm{true}}\|_2^2.$$

# %% [markdown]
# We leave out the intercept, because it has no effect on the weights when $X$ is centred. To
# estimate the risk, we take the two correlated features of lesson 3 and generate many samples.

# %% slide="Many samples with two correlated features"
X = rh.data.pair(0).X
X = X - X.mean(axis=0)
sigma = 0.6
rng = np.random.default_rng(8)
noise = sigma * rng.normal(size=(20_000, len(X)))  # one row per sample

# %% [markdown]
# `solve` accepts many target vectors at once, one in each column of `Y.T`. So a single call refits every sample.


# %% step=true
def refits(w_true, lam, samples=20_000):
    """The ridge weights, with one row per sample."""
    Y = X @ w_true + noise[:samples]  # each row is one sample's y
    A = X.T @ X + lam * np.eye(2)
    return np.linalg.solve(A, X.T @ Y.T).T


# %% [markdown] slide="One penalty, two different results"
# We try the penalty of lesson 3 on two true weight vectors of almost the same length. The weights have
# opposite signs in one, and are equal in the other.

# %% step=true
w_opposite = np.array([2.5, -1.8])
w_equal = np.array([2.18, 2.18])
for w_true in (w_opposite, w_equal):
    for lam in (0, 8.87):
        errors = refits(w_true, lam) - w_true
        risk = np.sum(errors**2, axis=1).mean()
        print(f"w_true = {w_true},  lam = {lam:4}:  risk {risk:.3f}")

# %% [markdown]
# The two cases differ in the direction of $w_{\mathrm{true}}$. OLS has the same risk in both.
# Ridge is much worse than OLS in the first case, and better in the second. A formula for the risk will
# show why.

# %% [markdown] slide="Two rules of probability"
# ## Formulas for the bias and the variance
#
# The variance of a random number $z$ is $\mathrm{Var}(z) = \mathbb{E} (z - \mathbb{E} z)^2$, the square
# of its standard deviation. We need two rules, in which the $c_i$ are constants.
#
# 1. $\mathbb{E} \sum_i c_i z_i = \sum_i c_i \, \mathbb{E} z_i$.
# 2. If the $z_i$ are independent, $\mathrm{Var}(\sum_i c_i z_i) = \sum_i c_i^2 \, \mathrm{Var}(z_i)$.
#
# If the vector $c$ has length 1, then $\sum_i c_i^2 = 1$. So $c^\top \varepsilon = \sum_i c_i \varepsilon_i$ has mean 0 and
# variance $\sigma^2$.

# %% [markdown] slide="Risk = bias² + variance"
# Write $w$ for $w(\lambda)$, and $\bar w = \mathbb{E} \, w$ for the average refit. Add and subtract
# $\bar w$, then expand the square:
#
# $$\begin{aligned}
# R &= \mathbb{E} \, \|(\bar w - w_{\mathrm{true}}) + (w - \bar w)\|_2^2 \\
# &= \|\bar w - w_{\mathrm{true}}\|_2^2 + 2 (\bar w - w_{\mathrm{true}})^\top \mathbb{E}(w - \bar w) + \mathbb{E} \, \|w - \bar w\|_2^2 \\
# &= \underbrace{\|\bar w - w_{\mathrm{true}}\|_2^2}_{\text{squared bias}} + \underbrace{\mathbb{E} \, \|w - \bar w\|_2^2}_{\text{variance}}.
# \end{aligned}$$
#
# The middle term is zero, because $\mathbb{E}(w - \bar w) = \bar w - \bar w = 0$.

# %% [markdown] slide="What we need from lesson 7"
# To calculate the two terms for ridge, we use the singular value decomposition (SVD), $X = USV^\top$. The columns
# $u_j$ of $U$ and $v_j$ of $V$ have length 1. We assume that every singular value $s_j$ is positive.
#
# Along the principal direction $v_j$, ridge multiplies the OLS weights by the shrinkage factor $f_j$, as lesson 7 showed:
#
# $$v_j^\top w(\lambda) = f_j \, \frac{u_j^\top y}{s_j}, \qquad f_j = \frac{s_j^2}{s_j^2 + \lambda}.$$
#
# A direction is **strong** if $s_j$ is large, and **weak** if $s_j$ is small.

# %% [markdown] slide="One direction at a time"
# Let $\theta_j = v_j^\top w_{\mathrm{true}}$ be the component of the true weights along $v_j$. Substitute
# for $y$, and use $u_j^\top X = s_j v_j^\top$:
#
# $$\begin{aligned}
# v_j^\top w(\lambda) &= (f_j / s_j) \, u_j^\top (X w_{\mathrm{true}} + \varepsilon) \\
# &= f_j \theta_j + (f_j / s_j) \, u_j^\top \varepsilon.
# \end{aligned}$$
#
# Only $u_j^\top \varepsilon$ is random, and it has mean 0 and variance $\sigma^2$.
#
# So $v_j^\top w(\lambda)$ has variance $\sigma^2 f_j^2 / s_j^2$. Its mean is $f_j \theta_j$, which differs from $\theta_j$ by
# $(1 - f_j) \, \theta_j$.

# %% [markdown] slide="The risk of ridge"
# The $v_j$ are perpendicular and have length 1, so we can add the squared errors along them:
#
# $$R(\lambda) = \underbrace{\sum_j (1 - f_j)^2 \, \theta_j^2}_{\text{squared bias}} + \underbrace{\sigma^2 \sum_j \frac{f_j^2}{s_j^2}}_{\text{variance}}.$$
#
# - OLS has every $f_j = 1$. It has no bias, but a small $s_j$ makes its variance very large.
# - As $\lambda$ rises, each $f_j$ falls. The variance falls and the bias grows.
# - Only the bias depends on the true weights.

# %% [markdown]
# In code, each sum is one line.

# %% slide="The two sums in code"
U, s, Vt = np.linalg.svd(X, full_matrices=False)


def bias_variance(w_true, lam):
    f = s**2 / (s**2 + lam)
    theta = Vt @ w_true
    bias2 = np.sum((1 - f) ** 2 * theta**2)
    variance = sigma**2 * np.sum(f**2 / s**2)
    return bias2, variance


# %% [markdown]
# `refits` does not use the SVD, so it gives an independent test of the formulas. The number of samples is
# finite, so we expect small differences.

# %% slide="The formulas agree with simulation"
for w_true in (w_opposite, w_equal):
    print(f"w_true = {w_true}")
    bias2, variance = bias_variance(w_true, 8.87)
    print(f"  formula:    bias^2 {bias2:.4f},  variance {variance:.4f}")
    W = refits(w_true, 8.87)
    bias2 = np.sum((W.mean(axis=0) - w_true) ** 2)
    variance = np.sum(W.var(axis=0))
    print(f"  simulation: bias^2 {bias2:.4f},  variance {variance:.4f}")

# %% [markdown]
# The two cases have the same variance, and differ only in their bias.
#
# The next figure has two panels. In one, each dot is the pair of weights from one refit. The other shows the
# two sums and their total against $\lambda$. Its vertical bar divides the risk at the chosen $\lambda$ into
# variance and squared bias.

# %% [markdown] slide="Predict"
# The true weights now have length 1, and a slider sets their angle from the $w_1$ axis. The strong
# direction is near 45°, and the weak direction is near 135°.
#
# > **Predict.** At which angle can ridge reduce the risk most? Which curve stays the same when the
# > angle changes?

# %% tags=["figure", "move"]
from figures import draw_cloud

draw_cloud(refits, bias_variance)

# %% [markdown] slide="What to notice" tags=["notice"] stops=[[{"lam": 0}, {"lam": 10}], {"lam": 10, "angle": 45}, [{"lam": 10, "angle": 135}, {"lam": 0.398, "angle": 135}], {"lam": 10, "angle": 95}]
# - The OLS refits spread along the weak direction. Ridge shrinks that direction first.
# - At 45° the truth has almost no weak component, so the bias is small. Ridge gains most here.
# - At 135° the bias is large. Only a small $\lambda$ helps.
# - The variance does not depend on the angle.

# %% [markdown] slide="The slope of the risk"
# ## Some penalty always helps
#
# Is there always a $\lambda > 0$ with less risk than OLS? Put $f_j = s_j^2 / (s_j^2 + \lambda)$ into the
# risk, and differentiate by the quotient rule:
#
# $$\begin{aligned}
# R(\lambda) &= \sum_j \frac{\lambda^2 \theta_j^2 + \sigma^2 s_j^2}{(s_j^2 + \lambda)^2} \\
# R'(\lambda) &= \sum_j \frac{2 \lambda \theta_j^2 (s_j^2 + \lambda) - 2 (\lambda^2 \theta_j^2 + \sigma^2 s_j^2)}{(s_j^2 + \lambda)^3} \\
# &= 2 \sum_j \frac{s_j^2 \, (\lambda \theta_j^2 - \sigma^2)}{(s_j^2 + \lambda)^3}.
# \end{aligned}$$

# %% [markdown] slide="Some penalty always helps"
# Term $j$ of $R'(\lambda)$ is negative when $\lambda \theta_j^2 < \sigma^2$. So the risk keeps falling from
# $\lambda = 0$ at least until $\lambda$ reaches the bound $\sigma^2 / \max_j \theta_j^2$.
#
# **If there is any noise, some $\lambda > 0$ has less risk than OLS, whatever the true weights are.**
# This is the theorem of Hoerl and Kennard (1970).

# %% [markdown]
# Here is the reason in words. Near $\lambda = 0$, the fall in variance is proportional to $\lambda$, but the
# squared bias is proportional to $\lambda^2$. For a small enough $\lambda$, the fall is the larger of the two.
#
# To check the theorem, we search a grid for the penalty with the least risk. This penalty should not be below the bound.

# %% slide="How much can the best penalty gain?"
lams = np.append(0, np.geomspace(1e-3, 1e3, 601))
for w_true in (w_opposite, w_equal):
    risks = []
    for lam in lams:
        bias2, variance = bias_variance(w_true, lam)
        risks.append(bias2 + variance)
    best = lams[np.argmin(risks)]
    bound = sigma**2 / np.max((Vt @ w_true) ** 2)
    gain = 1 - min(risks) / risks[0]  # risks[0] is the risk of OLS
    print(f"w_true = {w_true}:  bound {bound:.3f}")
    print(f"  best lam {best:.3f}, with {gain:.0%} less risk than OLS")

# %% [markdown]
# The theorem holds in both cases, although the gain is very small in the first. But the best $\lambda$ depends
# on $w_{\mathrm{true}}$, and in practice we do not know $w_{\mathrm{true}}$.
#
# We may still know roughly how large the weights are. **Bayesian statistics** expresses such knowledge with
# probabilities, and it leads to ridge by a second route.

# %% [markdown] slide="The Gaussian density"
# ## The Bayesian view of ridge
#
# A **density** $P(z)$ says how probable the values near $z$ are. The **Gaussian** (or normal) density with mean 0
# and standard deviation $\sigma$ is
#
# $$P(z) = \frac{1}{\sqrt{2\pi\sigma^2}} \exp\Big(-\frac{z^2}{2\sigma^2}\Big).$$
#
# For independent numbers, we multiply the densities. So a vector $\varepsilon$ of Gaussian noise has
# $P(\varepsilon) \propto \exp(-\|\varepsilon\|_2^2 / (2\sigma^2))$. The sign $\propto$ means "is proportional to".

# %% [markdown] slide="Prior and likelihood"
# The **prior** describes what we believe before we see $y$. We assume independent Gaussian weights, with mean 0 and
# standard deviation $\tau$. We call $\tau$ the prior's **width**.
#
# $$P(w) \propto \exp\Big(-\frac{\|w\|_2^2}{2\tau^2}\Big)$$
#
# The **likelihood** $P(y \mid w)$ is the density of $y$ when $w$ is given. We assume that the noise
# $y - Xw$ is Gaussian too.
#
# $$P(y \mid w) \propto \exp\Big(-\frac{\|y - Xw\|_2^2}{2\sigma^2}\Big)$$

# %% [markdown] slide="The posterior"
# The **posterior** $P(w \mid y)$ describes what we believe after we see $y$.
#
# The density of $w$ and $y$ together can be written as $P(w \mid y) \, P(y)$, or as $P(y \mid w) \, P(w)$. Setting
# these equal gives **Bayes' rule**:
#
# $$P(w \mid y) = \frac{P(y \mid w) \, P(w)}{P(y)}.$$
#
# The denominator does not depend on $w$. So the posterior is proportional to the likelihood times the prior.

# %% [markdown] slide="Ridge gives the most probable weights"
# The **mode** of a density is its highest point. The posterior is highest where its negative logarithm is lowest:
#
# $$\begin{aligned}
# -\log P(w \mid y) &= \frac{\|y - Xw\|_2^2}{2\sigma^2} + \frac{\|w\|_2^2}{2\tau^2} + \text{constant} \\
# &= \frac{1}{2\sigma^2} \Big( \|y - Xw\|_2^2 + \frac{\sigma^2}{\tau^2} \|w\|_2^2 \Big) + \text{constant}.
# \end{aligned}$$
#
# **The posterior mode is the ridge solution with $\lambda = \sigma^2 / \tau^2$.** The penalty is large when
# there is much noise, or when we expect small weights.

# %% [markdown]
# The mode is also called the **maximum a posteriori** (MAP) estimate.
#
# This result agrees with our formula for the risk. If the true weights are drawn from the prior, then the mean of
# each $\theta_j^2$ is $\tau^2$. Every term of $R'(\lambda)$ then has the factor $\lambda \tau^2 - \sigma^2$, which
# is zero at $\lambda = \sigma^2 / \tau^2$. So this penalty also has the least risk, on average over the prior.

# %% [markdown] slide="The covariance matrix"
# The posterior also tells us how uncertain the weights are.
#
# For a random vector $w$ with mean $m$, the **covariance matrix** is
# $\Sigma = \mathbb{E} \, (w - m)(w - m)^\top$. Its diagonal holds the variances. Its other entries say how
# two weights vary together.
#
# The Gaussian density with this mean and covariance is proportional to
#
# $$\exp\big(-\tfrac12 (w - m)^\top \Sigma^{-1} (w - m)\big).$$

# %% [markdown] slide="The posterior is Gaussian"
# The ridge objective $J(w) = \|y - Xw\|_2^2 + \lambda \|w\|_2^2$ is quadratic. Its minimum is at $w(\lambda)$, and its Hessian
# (the matrix of second derivatives) is $2(X^\top X + \lambda I)$. So
#
# $$J(w) = (w - w(\lambda))^\top (X^\top X + \lambda I)(w - w(\lambda)) + \text{constant}.$$
#
# The posterior is proportional to $\exp(-J(w) / (2\sigma^2))$. This has the form of a Gaussian density, with
#
# $$m = w(\lambda), \qquad \Sigma = \sigma^2 (X^\top X + \lambda I)^{-1}.$$

# %% [markdown]
# This function returns $m$ and $\Sigma$ for centred data. It uses `inv` because we need the inverse matrix itself.


# %%
def posterior(X, y, sigma, tau):
    lam = sigma**2 / tau**2
    A = X.T @ X + lam * np.eye(X.shape[1])
    mean = np.linalg.solve(A, X.T @ y)
    covariance = sigma**2 * np.linalg.inv(A)
    return mean, covariance


# %% [markdown]
# Take one sample, with true weights $(1, 0)$. We chose this sample because its fits have errors of a typical size.
# We use only its first few rows, so that the effect of the prior is easy to see.

# %%
w_true = np.array([1.0, 0.0])
y = X @ w_true + noise[12_070]
n = 20
X_few = X[:n] - X[:n].mean(axis=0)
y_few = y[:n] - y[:n].mean()

# %% [markdown]
# The square roots of the diagonal of $\Sigma$ are the standard deviations of the weights. They can serve as error
# bars, if the prior is reasonable.

# %%
tau = 0.5
mean, covariance = posterior(X_few, y_few, sigma, tau)
deviations = np.sqrt(np.diag(covariance))
print(f"tau = {tau}, {n} rows")
print("posterior mean (and mode):", mean.round(2))
print("standard deviations:      ", deviations.round(2))

# %% [markdown]
# The next figure starts with the same rows and the same $\tau$.

# %% [markdown] slide="Predict"
# The prior, the likelihood and the posterior all have a Gaussian shape. Each ellipse contains 95% of one of them.
#
# > **Predict.** With a very narrow prior, will the posterior's ellipse still contain the truth? Does the prior
# > matter more with few rows, or with many?

# %% tags=["figure"]
from figures import draw_beliefs

draw_beliefs(posterior, X, y, sigma, w_true, tau, n)

# %% [markdown] slide="What to notice" tags=["notice"] stops=[{"tau": 5}, {"tau": 0.397}, {"tau": 0.05}, {"n": 80}]
# - With a wide prior, the posterior is almost the likelihood.
# - A narrower prior shortens the long axis first. That is the weak direction.
# - A very narrow prior gives a small ellipse that misses the truth.
# - With more rows, the likelihood is narrower, and the prior usually matters less.

# %% [markdown] slide="Pitfall: a tuned λ has no guarantee"
# ## A pitfall: "ridge is always better than OLS"
#
# The theorem of Hoerl and Kennard says that a good $\lambda$ **exists**. It does not say that we can find it.
#
# In practice we **tune** $\lambda$: we choose it from the data. That choice depends on the noise, so the theorem
# does not apply. Let us measure the risk when leave-one-out cross-validation chooses $\lambda$ for each sample.

# %% [markdown]
# We give `RidgeCV` one column of targets per sample. With `alpha_per_target=True`, it chooses a separate penalty for
# each column. The function returns the risk of tuned ridge divided by the risk of OLS, so a ratio below 1 means that
# ridge is better.

# %%
from sklearn.linear_model import RidgeCV


def risk_ratio(w_true, samples=5000):
    Y = X @ w_true + noise[:samples]
    model = RidgeCV(np.geomspace(1e-3, 100, 26), alpha_per_target=True)
    ridge_errors = model.fit(X, Y.T).coef_ - w_true
    ols_errors = refits(w_true, 0, samples) - w_true
    return np.sum(ridge_errors**2) / np.sum(ols_errors**2)


# %% [markdown]
# We vary the weak component $\theta_2$ of the true weights, and keep the strong component $\theta_1$ fixed. The rows of
# `Vt` are $v_1$ and $v_2$.


# %%
def plot_ratios(theta1, style):
    sizes = [0, 0.15, 0.3, 0.5, 0.7, 0.9, 1.2, 1.6, 2.2, 3]
    ratios = []
    for theta2 in sizes:
        ratios.append(risk_ratio(theta1 * Vt[0] + theta2 * Vt[1]))
    label = f"strong component θ₁ = {theta1}"
    plt.plot(sizes, ratios, style, color=rh.style.BLUE, label=label)


# %% [markdown] slide="Predict"
# We plot the risk of tuned ridge divided by the risk of OLS. Below 1, ridge is better. The horizontal axis is
# $\theta_2$, the component of the true weights along the weak direction.
#
# > **Predict.** Where is this ratio highest: at a small, a medium or a large $\theta_2$?

# %% alt="The risk of tuned ridge over that of OLS starts below 1, rises above 1 for a weak component of medium size, and then falls back towards 1. The peak is much higher when the strong component is 0 than when it is 3."
plot_ratios(0, "o-")
plot_ratios(3, "^:")
plt.axhline(1, color=rh.style.VERMILION, ls="--", label="same as OLS")
plt.xlabel("weak component θ₂ of the true weights")
plt.ylabel("risk of tuned ridge / risk of OLS")
plt.ylim(0, 1.8)
plt.legend(loc="lower right")
plt.show()

# %% [markdown] slide="What to notice" tags=["notice"]
# - Small $\theta_2$: OLS finds mostly noise in the weak direction, so shrinking helps.
# - Medium $\theta_2$: cross-validation often shrinks too much. Ridge can be **much worse** than OLS.
# - Large $\theta_2$: cross-validation chooses a small $\lambda$, so ridge is close to OLS.
# - A large $\theta_1$ keeps the ratio closer to 1.

# %% [markdown]
# Here are the ratios for three true weight vectors that lie close to the weak direction. Whether $\theta_2$ is
# small or large depends on $\sigma / s_2$, the standard deviation of the OLS weights in that direction.

# %%
print(f"sigma / s2 = {sigma / s[1]:.2f}")
for weights in ([0.1, -0.1], [0.5, -0.5], [2.5, -1.8]):
    theta2 = abs(Vt[1] @ weights)
    ratio = risk_ratio(np.array(weights))
    print(f"w_true {weights}:  theta2 {theta2:.2f},  ratio {ratio:.2f}")

# %% [markdown]
# Remember that the risk measures the error of the **weights**. Cross-validation aims at good **predictions**, and an
# error along a weak direction changes the predictions very little. Exercise 3 shows why.

# %% [markdown] slide="Summary"
# ## Summary
#
# - Risk is squared bias plus variance. Ridge adds bias and reduces variance.
# - Ridge helps most when the true weights are small along the weak directions.
# - Some $\lambda > 0$ always has less risk than OLS, but it depends on the true weights.
# - With $\lambda$ chosen from the data, the risk can be lower or higher than that of OLS.
# - Ridge is the posterior mode for a Gaussian prior, with $\lambda = \sigma^2 / \tau^2$.

# %% [markdown] tags=["exercises"]
# ## Exercises
#
# As in the lesson, $y = X w_{\mathrm{true}} + \varepsilon$, and the noise has standard deviation $\sigma$. The risk of ridge is
#
# $$R(\lambda) = \sum_j (1 - f_j)^2 \, \theta_j^2 + \sigma^2 \sum_j \frac{f_j^2}{s_j^2},$$
#
# where $f_j = s_j^2 / (s_j^2 + \lambda)$ and $\theta_j = v_j^\top w_{\mathrm{true}}$. The first sum is the squared bias, and the
# second is the variance.

# %% [markdown] tags=["task", "pencil"]
# ### Exercise 1 (pencil): calculate a risk
#
# There is one feature, with singular value $s = 2$. The true weight is $\theta = 1$, and $\sigma = 2$. Calculate the squared
# bias, the variance and the risk, first for OLS and then for $\lambda = 4$. Which method is better? Does the answer
# change if $\theta = 3$?

# %% [markdown] tags=["hint"]
# Each sum has only one term. Calculate $f$ first. OLS is the case $\lambda = 0$.

# %% [markdown] tags=["solution"]
# OLS has $f = 1$. Its squared bias is 0 and its variance is $4/4 = 1$, so its risk is 1.
#
# Ridge has $f = 4 / (4 + 4) = 1/2$. Its squared bias is $1/4$ and its variance is $1/4$, so its risk is $1/2$. Ridge is better.
#
# With $\theta = 3$, only the squared bias of ridge changes. It becomes $9/4$, so the risk is $5/2$. Now OLS is better.

# %% [markdown] tags=["task", "pencil"]
# ### Exercise 2 (pencil): which penalties help?
#
# There is one feature, with any singular value $s$ and any true weight $\theta$. For which $\lambda > 0$ does
# ridge have less risk than OLS? When is this true of every $\lambda > 0$?

# %% [markdown] tags=["hint"]
# Write out $R(\lambda) < \sigma^2 / s^2$. Multiply both sides by $(s^2 + \lambda)^2$, simplify, and divide by $\lambda$.

# %% [markdown] tags=["solution"]
# The inequality is $\lambda^2 \theta^2 + \sigma^2 s^2 < \sigma^2 s^2 + 2\sigma^2 \lambda + \sigma^2 \lambda^2 / s^2$.
# It simplifies to $\lambda \, (\theta^2 - \sigma^2 / s^2) < 2\sigma^2$.
#
# If $|\theta| \le \sigma / s$, this holds for every $\lambda > 0$. The true weight is then no larger than the standard deviation
# of OLS, and even the estimate $w = 0$ is at least as good as OLS.
#
# Otherwise, ridge is better for $\lambda < 2\sigma^2 / (\theta^2 - \sigma^2 / s^2)$. This limit is more than twice the best
# penalty, $\sigma^2 / \theta^2$.

# %% [markdown] tags=["task"]
# ### Exercise 3 (code): the error of the predictions
#
# Often the predictions matter more than the weights. Suppose that we fit ridge to $y$, with no intercept. We then measure
# new targets $y_{\mathrm{new}}$ at the same rows, with new noise. Write a function that returns the exact expectation of
# $\|y_{\mathrm{new}} - Xw(\lambda)\|_2^2 / n$. Why does a weak direction do less harm here than in the risk?


# %% tags=["exercise"]
def prediction_error(X, w_true, sigma, lam):
    """The expected MSE of ridge on new targets at the rows of X."""
    # BEGIN SOLUTION
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    f = s**2 / (s**2 + lam)
    theta = Vt @ w_true
    bias2 = np.sum(s**2 * (1 - f) ** 2 * theta**2)
    variance = sigma**2 * np.sum(f**2)
    return sigma**2 + (bias2 + variance) / len(X)
    # END SOLUTION


check.prediction_error(prediction_error)

# %% [markdown] tags=["hint"]
# Since $X v_j = s_j u_j$, an error in the weights along $v_j$ gives an error $s_j$ times as large in the predictions. The
# new noise is independent of the fit, so add its variance.

# %% [markdown] tags=["solution"]
# Term $j$ of the risk is multiplied by $s_j^2$, which cancels the $1/s_j^2$ in the variance. For OLS, every direction
# then adds $\sigma^2 / n$, whether it is strong or weak. This is why multicollinearity can give bad weights but good
# predictions, as in lesson 1. The predictions are no longer safe if new rows lie far out along a weak direction.

# %% [markdown] tags=["task"]
# ### Exercise 4 (code): where ridge stops being better
#
# You are given a centred `X`, the noise level `sigma` and a penalty $\lambda > 0$. Ridge has less risk than OLS if the true
# weights are small enough. Find the **shortest** vector $w_{\mathrm{true}}$ for which the two risks are equal.


# %% tags=["exercise"]
def break_even(X, sigma, lam):
    """The shortest w_true for which ridge and OLS have equal risk."""
    # BEGIN SOLUTION
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    f = s**2 / (s**2 + lam)
    variance_removed = sigma**2 * np.sum((1 - f**2) / s**2)
    length = np.sqrt(variance_removed) / (1 - f[-1])
    return length * Vt[-1]  # the weakest direction is the last
    # END SOLUTION


check.break_even(break_even)

# %% [markdown] tags=["hint"]
# The variance that ridge removes does not depend on the true weights. For a given length of $w_{\mathrm{true}}$, which
# direction gives the largest bias?

# %% [markdown] tags=["solution"]
# The weakest direction has the smallest $f_j$. So, for a given length, the squared bias is largest when
# $w_{\mathrm{true}}$ lies along that direction. Choose the length at which the squared bias equals the variance removed.
# Ridge is better than OLS for **every** shorter $w_{\mathrm{true}}$, in any direction.

# %% [markdown] tags=["task", "pencil"]
# ### Exercise 5 (pencil, then code): learning one row at a time
#
# Your current posterior for $w$ is Gaussian, with mean $m$ and covariance $\Sigma$. One more row $x$ arrives, with
# target $y = x^\top w + \varepsilon$ and Gaussian noise. Use the current posterior as the prior, and derive the new mean and
# covariance. With this rule you can compute ridge one row at a time, without storing any rows.


# %% tags=["exercise"]
def learn_row(mean, covariance, x, y, sigma):
    """The pair (mean, covariance) after one row x with target y."""
    # BEGIN SOLUTION
    inverse = np.linalg.inv(covariance) + np.outer(x, x) / sigma**2
    new_covariance = np.linalg.inv(inverse)
    residual = y - x @ mean
    new_mean = mean + new_covariance @ x * residual / sigma**2
    return new_mean, new_covariance
    # END SOLUTION


check.learn_row(learn_row)

# %% [markdown] tags=["hint"]
# Up to a constant, the negative logarithm of the new posterior is
# $\tfrac12 (w - m)^\top \Sigma^{-1} (w - m) + (y - x^\top w)^2 / (2\sigma^2)$. Its Hessian is the inverse of the new
# covariance. Its minimum is at the new mean.

# %% [markdown] tags=["solution"]
# The gradient of the negative logarithm is $\Sigma^{-1}(w - m) - x \, (y - x^\top w) / \sigma^2$. Differentiating again gives
# $\Sigma_{\mathrm{new}}^{-1} = \Sigma^{-1} + xx^\top / \sigma^2$.
#
# The gradient can be written as $\Sigma_{\mathrm{new}}^{-1}(w - m) - x \, (y - x^\top m) / \sigma^2$. Setting it to zero gives
# $m_{\mathrm{new}} = m + \Sigma_{\mathrm{new}} \, x \, (y - x^\top m) / \sigma^2$. This is like a step of
# stochastic gradient descent, with the covariance in place of the learning rate. The mean moves most in the directions
# where we are least certain.

# %% [markdown]
# ## Optional: checking the posterior on a grid
#
# We can check `posterior` without any algebra. At every point of a grid of weights, multiply the prior by the likelihood.

# %%
points = []
heights = []
for w1 in np.linspace(-3, 3, 61):
    for w2 in np.linspace(-3, 3, 61):
        w = np.array([w1, w2])
        r = y_few - X_few @ w
        prior = np.exp(-(w @ w) / (2 * tau**2))
        likelihood = np.exp(-(r @ r) / (2 * sigma**2))
        points.append(w)
        heights.append(prior * likelihood)

# %% [markdown]
# Now calculate the mean and the covariance of the points, counting each point in proportion to its height.

# %%
grid_mean = np.average(points, axis=0, weights=heights)
grid_cov = np.cov(points, rowvar=False, aweights=heights, ddof=0)
print("same mean:      ", np.allclose(grid_mean, mean))
print("same covariance:", np.allclose(grid_cov, covariance))

# %% [markdown]
# ## Optional: choosing $\lambda$ by marginal likelihood
#
# Which width $\tau$ should the prior have? The denominator of Bayes' rule can tell us. It is the likelihood, averaged over
# the prior:
#
# $$P(y) = \int P(y \mid w) \, P(w) \, dw.$$
#
# This is the **marginal likelihood**, also called the **evidence**. If the prior is too narrow, it excludes the weights that
# fit $y$. If it is too wide, most of its weights fit $y$ badly. In both cases $P(y)$ is small, so we choose the prior with
# the largest $P(y)$.

# %% [markdown]
# We do not have to calculate the integral. Under the prior, $y = Xw + \varepsilon$ is a sum of independent Gaussian vectors,
# so it is Gaussian too. Its coordinate along $u_j$ is
#
# $$z_j = u_j^\top y = s_j \, v_j^\top w + u_j^\top \varepsilon.$$
#
# By the two rules of probability, and with $\lambda = \sigma^2 / \tau^2$, each $z_j$ has mean 0 and variance
#
# $$s_j^2 \tau^2 + \sigma^2 = \sigma^2 (1 + s_j^2 / \lambda) = \sigma^2 / (1 - f_j).$$
#
# The $z_j$ are independent. The reason is that the densities of $w$ and $\varepsilon$ depend only on their lengths. So they
# have the same form in any perpendicular axes, and their coordinates along those axes are independent.

# %% [markdown]
# Centring sets the coordinate of $y$ along $(1, \dots, 1)$ to zero, which leaves $n - 1$ random coordinates. Of these, $p$ are
# the $z_j$. The others contain only noise, with variance $\sigma^2$, and their squares add up to $\|y\|_2^2 - \sum_j z_j^2$.
#
# Multiply the densities of all $n - 1$ coordinates, and take the logarithm:
#
# $$\begin{aligned}
# -2 \log P(y) &= (n - 1) \log(2\pi\sigma^2) - \sum_j \log(1 - f_j) + \frac{Q}{\sigma^2}, \\
# Q &= \sum_j (1 - f_j) \, z_j^2 + \Big(\|y\|_2^2 - \sum_j z_j^2\Big) = \|y\|_2^2 - \sum_j f_j z_j^2.
# \end{aligned}$$
#
# A smaller $\lambda$ reduces $Q$, but it increases the term $-\sum_j \log(1 - f_j)$.

# %% [markdown]
# Usually we do not know $\sigma$ either, so we choose it in the same way. At a fixed $\lambda$, the derivative of
# $-2 \log P(y)$ with respect to $\sigma^2$ is
#
# $$\frac{n - 1}{\sigma^2} - \frac{Q}{\sigma^4}.$$
#
# This is zero at $\sigma^2 = Q / (n - 1)$. So we only have to search for $\lambda$.
#
# We try this on the diabetes data of lesson 5 (Efron, Hastie, Johnstone and Tibshirani, 2004). The features are ten
# measurements, with their squares and products. All weights share one $\tau$, so we standardise the features.
# In the code, `Z` takes the place of $X$.

# %%
Z, target = rh.data.diabetes(products=True)
Z = (Z - Z.mean(axis=0)) / Z.std(axis=0)
y_centred = target - target.mean()
U_Z, s_Z, Vt_Z = np.linalg.svd(Z, full_matrices=False)
z = U_Z.T @ y_centred
n = len(y_centred)

# %% [markdown]
# The function follows the formula. At the best $\sigma^2$, the term $Q / \sigma^2$ equals $n - 1$.


# %%
def evidence(lam):
    """The log evidence, and the best noise variance, at this lam."""
    f = s_Z**2 / (s_Z**2 + lam)
    Q = np.sum(y_centred**2) - np.sum(f * z**2)
    variance = Q / (n - 1)
    total = (n - 1) * np.log(2 * np.pi * variance)
    total = total - np.sum(np.log(1 - f)) + (n - 1)
    return -total / 2, variance


# %% [markdown]
# We calculate the evidence for a grid of penalties. For comparison, we also calculate the leave-one-out error of lesson 7.

# %%
lams = np.geomspace(1, 1e4, 201)
log_evidence = []
for lam in lams:
    value, variance = evidence(lam)
    log_evidence.append(value)
loo_mse = rh.loocv(Z, y_centred, lams).mse

# %% [markdown]
# > **Predict.** The evidence uses no held-out rows. Will it prefer the smallest $\lambda$, as the training error does?

# %% tags=["figure"]
from figures import draw_evidence

draw_evidence(lams, np.array(log_evidence), loo_mse)

# %% [markdown] tags=["notice"]
# - The evidence does not prefer the smallest $\lambda$. It averages over all the weights that the prior allows, so one very
#   close fit cannot make it large.
# - The grey band joins the two choices of $\lambda$. The leave-one-out error hardly changes across it.
# - The evidence assumes a Gaussian prior and Gaussian noise. Cross-validation does not need these assumptions.

# %% [markdown]
# The evidence also gives estimates of $\sigma$ and $\tau$.

# %%
lam = lams[np.argmax(log_evidence)]
value, variance = evidence(lam)
print(f"lam = {lam:.0f}")
print(f"sigma = {np.sqrt(variance):.1f}")
print(f"tau = {np.sqrt(variance / lam):.2f}")

# %% [markdown]
# SciPy can check our formula without the SVD. The covariance of $Xw + \varepsilon$ is $\tau^2 XX^\top + \sigma^2 I$. The columns
# of `B` are $n - 1$ perpendicular axes for the centred vectors. We write $y$ and its covariance in those axes.

# %%
from scipy.linalg import null_space
from scipy.stats import multivariate_normal

B = null_space(np.ones((1, n)))
y_covariance = variance / lam * Z @ Z.T + variance * np.eye(n)
gaussian = multivariate_normal(cov=B.T @ y_covariance @ B)
print(f"our log evidence:     {value:.3f}")
print(f"SciPy's log evidence: {gaussian.logpdf(B.T @ y_centred):.3f}")

# %% [markdown]
# scikit-learn's `BayesianRidge` also maximises the evidence. It counts $n$ coordinates in place of $n - 1$, which
# makes very little difference here. Be careful with its names: `alpha_` is $1/\sigma^2$, and `lambda_` is $1/\tau^2$.

# %%
from sklearn.linear_model import BayesianRidge

model = BayesianRidge().fit(Z, y_centred)
print(f"lam = {model.lambda_ / model.alpha_:.0f}")

# %% [markdown]
# ## Further reading
#
# - scikit-learn's example *Single estimator versus bagging: bias-variance decomposition* draws many refits of a decision
#   tree, and shows that bias and variance are not special to linear models.
# - scikit-learn's example [Curve Fitting with Bayesian Ridge Regression](https://scikit-learn.org/0.22/auto_examples/linear_model/plot_bayesian_ridge_curvefit.html)
#   fits a polynomial to a sine wave, and compares two fits by their marginal likelihood.
