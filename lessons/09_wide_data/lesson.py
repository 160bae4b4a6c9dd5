# %% [markdown] slide="The question"
# # 9. Wide data: more features than rows
#
# A medical study may measure thousands of genes in only a few dozen patients. Data with more features than rows,
# $p > n$, are called **wide**. Usually, infinitely many weight vectors then fit the training rows exactly.
# **Which weights does ridge choose, and do they predict well?**

# %% [markdown] slide="By the end you can"
# **Objectives** (about 50 minutes)
#
# - solve ridge with an $n \times n$ system, however large $p$ is;
# - say which exact fit ridge approaches as $\lambda \to 0$;
# - explain what happens to the test error near $p = n$;
# - fit curves with a kernel;
# - select groups of features with the elastic net.

# %% tags=["homework"]
import matplotlib.pyplot as plt
import numpy as np

import ridge_helpers as rh

import checks as check

plt.style.use(rh.style.SHEET)

# %% [markdown] slide="An experiment with real patients"
# ## The test error as we add rows
#
# We use the diabetes data of lesson 5 (Efron, Hastie, Johnstone and Tibshirani, 2004), with $p = 64$ features.
#
# We train on $n$ patients, and test on the others. The score is the **root mean squared error** (RMSE), the square root
# of the MSE. It varies a lot between random splits, so we take the median of five.

# %% [markdown]
# In this function, the argument `fit` is another function. It takes the training rows and returns a fitted model.

# %% slide="The test error with n training rows"
X_all, y_all = rh.data.diabetes(products=True)


def diabetes_rmse(fit, n):
    scores = []
    for seed in range(5):
        rng = np.random.default_rng(seed)
        order = rng.permutation(len(y_all))  # shuffled row numbers
        train, test = order[:n], order[n:]
        model = fit(X_all[train], y_all[train])
        r = y_all[test] - model.predict(X_all[test])
        scores.append(np.sqrt(np.mean(r**2)))
    return np.median(scores)


# %% [markdown]
# We start with no penalty. When many weight vectors fit exactly, `rh.ridge` returns the shortest one. We will see later why
# that is a natural choice.


# %% slide="First, with no penalty"
def no_penalty(X, y):
    """OLS, or the shortest exact fit if there are many."""
    return rh.ridge(X, y, 0, standardize=True)


sizes = [10, 20, 30, 40, 50, 65, 80, 100, 150, 200, 300]
rmse = []
for n in sizes:
    rmse.append(diabetes_rmse(no_penalty, n))

# %% [markdown] slide="Predict"
# We plot the test error against the number of training rows. The dashed line is the error of always predicting the mean of $y$.
#
# > **Predict.** Will the test error fall every time we add patients?

# %% alt="With no penalty, the test error rises to a high peak at 65 training rows, and then falls. It is below the error of predicting the mean only for the largest training set."
plt.plot(sizes, rmse, "s-", color=rh.style.VERMILION, label="λ = 0")
baseline = y_all.std()  # the RMSE of predicting the mean
plt.axhline(baseline, color="grey", ls="--", label="predict the mean")
plt.xlabel("training rows n")
plt.ylabel("test RMSE")
plt.ylim(bottom=0)
plt.legend()
plt.show()

# %% [markdown] slide="What to notice" tags=["notice"]
# - At first, more patients make the predictions **worse**.
# - The error is highest when the number of rows equals the number of unknowns: $p$ weights and one intercept.
# - With far fewer rows, the data are wide, but the error is well below the peak.

# %% [markdown]
# To explain this curve, we need a form of ridge that suits wide data. To keep the formulas short, our simulated examples have
# no intercept. Exercise 2 adds it.

# %% [markdown] slide="The weights are a combination of the rows"
# ## The dual form
#
# For $\lambda > 0$, we can rearrange the ridge equations of lesson 2:
#
# $$\begin{aligned}
# (X^\top X + \lambda I) \, w &= X^\top y \\
# \lambda w &= X^\top (y - Xw) \\
# w &= X^\top a, \quad \text{where } a = (y - Xw) / \lambda.
# \end{aligned}$$
#
# So $w = \sum_i a_i x_i$ is a **linear combination of the rows** $x_i$. We only have to find the $n$ numbers $a_i$, however
# many features there are.

# %% [markdown] slide="The dual form"
# Substitute $w = X^\top a$ into $\lambda a = y - Xw$, and solve for $a$:
#
# $$\begin{aligned}
# \lambda a &= y - XX^\top a \\
# (XX^\top + \lambda I) \, a &= y \\
# w(\lambda) = X^\top a &= X^\top (XX^\top + \lambda I)^{-1} y.
# \end{aligned}$$
#
# This is the **dual form**. It solves an $n \times n$ system. The formula of lesson 2, called the **primal form**, solves a
# $p \times p$ system. For wide data, the dual needs about $n^2 p$ operations and the primal about $p^3$.

# %% [markdown] tags=["homework"]
# The function `dual` computes the ridge weights by the dual form, with no intercept.


# %% slide="The dual form in code" tags=["homework"]
def dual(X, y, lam):
    n = len(X)
    a = np.linalg.solve(X @ X.T + lam * np.eye(n), y)
    return X.T @ a


# %% [markdown]
# The two forms should give the same weights. We check this on random wide data.

# %% step=true
rng = np.random.default_rng(0)
X = rng.normal(size=(30, 200))
y = rng.normal(size=30)
primal = np.linalg.solve(X.T @ X + 5 * np.eye(200), X.T @ y)
print("dual = primal:", np.allclose(dual(X, y, 5), primal))

# %% [markdown]
# Now try data of the size of a gene study. Each number takes 8 bytes, so $X^\top X$ would not fit in the memory of most laptops.

# %% slide="The memory needed for 50,000 features"
genes = rng.normal(size=(30, 50_000))
n, p = genes.shape
print(f"X.T @ X would need {8 * p**2 / 1e9:.0f} GB")
print(f"X @ X.T needs {8 * n**2 / 1e3:.0f} kB")

# %% [markdown]
# The dual form still works. We can test its answer by checking that the gradient $\nabla J$ of the ridge objective is zero.

# %%
w = dual(genes, y, 5)
gradient = -2 * genes.T @ (y - genes @ w) + 2 * 5 * w
print("the gradient is zero:", np.allclose(gradient, 0))

# %% [markdown] slide="Let λ fall to zero"
# ## The least-norm fit
#
# When $p > n$, the matrix $X^\top X$ is singular, so the primal form fails at $\lambda = 0$. But $XX^\top$ is invertible if the
# rows are linearly independent. So the dual form has a limit:
#
# $$w(0) = X^\top (XX^\top)^{-1} y.$$
#
# Multiplying by $X$ gives $X w(0) = y$, so these weights fit every row exactly. Every other exact fit is $w(0) + v$, for some $v$
# with $Xv = 0$.

# %% [markdown] slide="It is the shortest exact fit"
# Take another exact fit, $w(0) + v$. Since $w(0) = X^\top a$ and $Xv = 0$, we have $w(0)^\top v = a^\top X v = 0$. Therefore
#
# $$\begin{aligned}
# \|w(0) + v\|_2^2 &= \|w(0)\|_2^2 + 2 \, w(0)^\top v + \|v\|_2^2 \\
# &= \|w(0)\|_2^2 + \|v\|_2^2.
# \end{aligned}$$
#
# So every other exact fit is longer than $w(0)$. We call $w(0)$ the **least-norm** (or minimum-norm) fit.

# %% [markdown]
# numpy's `lstsq` finds the least-norm fit in a different way, by the singular value decomposition (SVD). Ridge should approach
# that fit as $\lambda$ falls.

# %%
shortest = np.linalg.lstsq(X, y)[0]
for lam in (100, 1, 0.01):
    distance = np.linalg.norm(dual(X, y, lam) - shortest)
    print(f"lam = {lam:4}:  {distance:.5f} from the least-norm fit")
print("equal at lam = 0:", np.allclose(dual(X, y, 0), shortest))

# %% [markdown] slide="Predict"
# Take one row, $x = (1, 2)$, with no noise. The exact fits form a line. The disc contains all weight vectors that are shorter
# than the ridge weights.
#
# > **Predict.** As $\lambda$ falls to 0, the disc grows. Will it cross the line? Will it reach the true weights?

# %% tags=["figure"]
from figures import draw_one_row

draw_one_row(dual, x=np.array([1.0, 2.0]), w_true=np.array([3.0, 0.25]))

# %% [markdown] slide="What to notice" tags=["notice"] stops=[{"lam": 1}, {"lam": 0}, {"lam": 0}]
# - The ridge weights are always a multiple of the row.
# - At $\lambda = 0$, the disc just touches the line of exact fits.
# - Ridge never reaches the truth. The part of $w_{\mathrm{true}}$ that is perpendicular to the row has no effect on $y$, so no
#   $\lambda$ can recover it.

# %% [markdown] slide="An experiment with more and more features"
# ## The test error as we add features
#
# In this simulation, $y$ depends on many independent features, each with mean 0 and variance 1. Each true weight is smaller
# than the one before. We keep $n$ fixed, and give the model only the first $p$ features.
#
# The noise in $y$ has variance $\sigma^2$. The features that we leave out act as extra noise, so the total noise variance is
#
# $$\sigma_p^2 = \sigma^2 + \sum_{j > p} w_{\mathrm{true}, j}^2.$$

# %% [markdown]
# We scale the true weights to length 1. We also generate many random matrices $X$, so that we can average over them.

# %%
n = 30
sigma = 0.3
w_true = 0.9 ** np.arange(150)
w_true = w_true / np.linalg.norm(w_true)
samples = rng.normal(size=(80, n, 150))  # 80 matrices of n rows

# %% [markdown] slide="A formula for the test error"
# The features of a new row are independent and have variance 1. So the expected test MSE is the noise variance plus the squared
# errors of the weights. Lesson 8 gives their squared bias and variance:
#
# $$\text{test MSE} = \sigma_p^2 + \underbrace{\|w_{\mathrm{unseen}}\|_2^2 + \sum_j (1 - f_j)^2 \theta_j^2}_{\text{squared bias}} + \underbrace{\sigma_p^2 \sum_j \frac{f_j^2}{s_j^2}}_{\text{variance}}.$$
#
# One term is new. $w_{\mathrm{unseen}}$ is the part of the first $p$ true weights that is perpendicular to every training row. It is
# zero unless $p > n$.

# %% [markdown] slide="The symbols in the formula"
# As in lesson 8:
#
# - $s_j$ is a singular value of $X$, and $v_j$ is its direction. There are $\min(n, p)$ of them.
# - $f_j = s_j^2 / (s_j^2 + \lambda)$ is the shrinkage factor.
# - $\theta_j$ is the component of the first $p$ true weights along $v_j$.
#
# The $v_j$ span the same space as the rows. So, by Pythagoras' theorem,
# $\|w_{\mathrm{unseen}}\|_2^2 = \sum_{j \le p} w_{\mathrm{true}, j}^2 - \sum_j \theta_j^2$.

# %% [markdown]
# This function evaluates the formula for one matrix `X`. A single SVD serves every penalty in `lams`.


# %%
def expected_mse(X, lams):
    p = X.shape[1]
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    theta = Vt @ w_true[:p]
    noise = sigma**2 + np.sum(w_true[p:] ** 2)
    unseen = np.sum(w_true[:p] ** 2) - np.sum(theta**2)
    mse = []
    for lam in lams:
        f = s**2 / (s**2 + lam)
        bias2 = unseen + np.sum((1 - f) ** 2 * theta**2)
        variance = noise * np.sum(f**2 / s**2)
        mse.append(noise + bias2 + variance)
    return mse


# %% [markdown]
# The next function averages the result over our matrices, using only their first `p` columns.


# %%
def average_mse(p, lams):
    results = []
    for sample in samples:
        results.append(expected_mse(sample[:, :p], lams))
    return np.mean(results, axis=0)


# %% [markdown]
# We can check the formula by direct simulation. Generate $2n$ new rows, fit the first $n$ by `dual`, and test on the others.


# %%
def simulated_mse(p, lam):
    X = rng.normal(size=(2 * n, len(w_true)))
    y = X @ w_true + sigma * rng.normal(size=2 * n)
    w = dual(X[:n, :p], y[:n], lam)
    return np.mean((y[n:] - X[n:, :p] @ w) ** 2)


# %% [markdown]
# Both results are averages over random samples, so we expect them to differ by a few per cent.

# %%
for p in (10, 30, 90):
    scores = []
    for _ in range(400):
        scores.append(simulated_mse(p, lam=2))
    formula = average_mse(p, lams=[2])[0]
    simulated = np.mean(scores)
    print(f"p = {p}:  formula {formula:.2f}, simulated {simulated:.2f}")

# %% [markdown]
# Now we fill a table of test errors, with one row per value of $p$ and one column per penalty.

# %%
ps = [1, 2, 3, 5, 7, 9, 12, 15, 18, 21, 24, 26, 28, 30]
ps += [32, 34, 37, 41, 47, 55, 70, 90, 115, 150]
lams = np.append(0, np.geomspace(0.01, 100, 21))
errors = []
for p in ps:
    errors.append(average_mse(p, lams))

# %% [markdown] slide="Predict"
# One panel shows the test MSE against $p / n$. The other shows the smallest singular value of $X$ (the median over
# many random matrices).
#
# > **Predict.** Can one value of $\lambda$ remove the peak? Does a larger $\lambda$ always give a lower test error?

# %% tags=["figure", "move"]
from figures import draw_double_descent

draw_double_descent(ps, lams, errors, samples)

# %% [markdown] slide="What to notice" tags=["notice"] stops=[{"lam": 1}, {"lam": 100}, {"lam": 1}]
# - A moderate $\lambda$ removes the peak. Ridge has $f_j < 1/2$ when $s_j < \sqrt{\lambda}$, and the smallest $s_j$
#   occur near $p = n$.
# - A very large $\lambda$ adds too much bias, and the error rises again.
# - The lowest error is at $p < n$, because we put the most useful features first.

# %% [markdown] slide="Double descent"
# ### Double descent
#
# At $\lambda = 0$ the test error falls, rises to a peak at $p = n$, and then falls again. This shape is called **double descent**.
#
# The peak comes from the variance, which is $\sigma_p^2 \sum_j 1 / s_j^2$ at $\lambda = 0$. One very small singular value is enough
# to make it very large, and a square random matrix usually has one.

# %% [markdown]
# Why is a square matrix the worst case? When $p \ge n$, there is a small singular value if some row is almost a linear combination
# of the other rows. At $p = n$, the other $n - 1$ rows span all directions except one. The last row can differ from them only in that
# one direction, and by chance the difference is often small. Each extra feature adds another direction in which the row can
# differ, so a small singular value becomes less likely. For $p < n$, the same argument applies to the columns.
#
# Two details of the figure need care. First, the height of the peak at $\lambda = 0$ depends on the few worst matrices in our
# sample. Over all possible matrices, the mean is infinite. Second, the error rises again for very large $p$, because
# $w_{\mathrm{unseen}}$ grows.

# %% [markdown] slide="The patients again, with a tuned penalty"
# In practice we do not know the best $\lambda$. So we return to the patients, and let cross-validation choose it.


# %% step=true
def tuned(X, y):
    cv = rh.kfold_cv(X, y, standardize=True)
    return cv.fit  # the model, refitted with the best lam


# %% [markdown]
# The table compares the two methods on the same splits.

# %% slide="No penalty against a tuned penalty"
print("rows   RMSE with no penalty   RMSE of tuned ridge")
for size in (20, 40, 65, 100, 300):
    before = diabetes_rmse(no_penalty, size)
    after = diabetes_rmse(tuned, size)
    print(f"{size:4} {before:22.0f} {after:21.0f}")
print(f"RMSE of predicting the mean: {y_all.std():.0f}")

# %% [markdown]
# With a tuned penalty, each larger training set gives a smaller error. Ridge can do better than predicting the mean even when there
# are fewer patients than features.

# %% [markdown] slide="The dual form needs only inner products"
# ## Kernel ridge regression
#
# The **inner product** of two rows $x$ and $x'$ is $x^\top x'$. The entries of $XX^\top$ are the inner products of the training
# rows. The prediction at a new row $x$ is
#
# $$\hat y(x) = x^\top w = x^\top X^\top a = \sum_i a_i \, x^\top x_i.$$
#
# So both fitting and predicting use the features **only through inner products**.

# %% [markdown] slide="Kernels"
# To fit a curve, we replace each row $x$ by new features $\phi(x)$, such as its powers. The dual form then needs only the **kernel**
# $K(x, x') = \phi(x)^\top \phi(x')$.
#
# The **kernel matrix** $K$ has an entry $K(x_i, x_j)$ for each pair of training rows. It takes the place of $XX^\top$:
#
# $$a = (K + \lambda I)^{-1} y, \qquad \hat y(x) = \sum_i a_i \, K(x, x_i).$$
#
# This is **kernel ridge regression**.

# %% [markdown]
# Often we can calculate the kernel without calculating the features. For example, with one input, take
# $\phi(x) = (1, \sqrt2 \, x, x^2)$. Then
#
# $$\phi(x)^\top \phi(x') = 1 + 2xx' + x^2 (x')^2 = (1 + xx')^2.$$
#
# With many inputs, the kernel $(1 + x^\top x')^2$ includes all their squares and products in the same way, and we never have to
# build those columns. This shortcut is called the **kernel trick**.

# %% [markdown] slide="The Gaussian kernel"
# A common choice is the **Gaussian kernel**, with width $\ell$:
#
# $$K(x, x') = \exp\Big(-\frac{\|x - x'\|_2^2}{2\ell^2}\Big).$$
#
# It is near 1 for rows that are close together, and near 0 for rows that are much more than $\ell$ apart.
#
# It corresponds to infinitely many features, but we still solve only an $n \times n$ system.

# %% [markdown]
# An optional section at the end finds those features. We try the method with one input, on noisy measurements of a sine wave.


# %% slide="Noisy measurements of a sine wave"
def wave(x):
    return np.sin(2 * x)


rng = np.random.default_rng(3)
x_train = rng.uniform(-3, 3, size=30)
y_train = wave(x_train) + 0.3 * rng.normal(size=30)

# %% [markdown]
# `np.subtract.outer` makes a table of differences, with one row for each point of `x1` and one column for each point of `x2`. The argument
# `width` is $\ell$.


# %% slide="Kernel ridge in code"
def gaussian(x1, x2, width):
    differences = np.subtract.outer(x1, x2)
    return np.exp(-(differences**2) / (2 * width**2))


# %% [markdown]
# The code for the fit is the dual form, with the kernel in place of each inner product.


# %% step=true
def kernel_ridge(x_new, lam, width):
    K = gaussian(x_train, x_train, width)
    a = np.linalg.solve(K + lam * np.eye(len(K)), y_train)
    return gaussian(x_new, x_train, width) @ a


# %% [markdown]
# We check it against scikit-learn. There the Gaussian kernel is called `"rbf"` (radial basis function), and `gamma` is
# $1 / (2\ell^2)$. scikit-learn expects a column of inputs, which `reshape(-1, 1)` makes.

# %%
from sklearn.kernel_ridge import KernelRidge

x_new = np.linspace(-3, 3, 7)
model = KernelRidge(alpha=0.1, kernel="rbf", gamma=1 / (2 * 0.7**2))
model.fit(x_train.reshape(-1, 1), y_train)
theirs = model.predict(x_new.reshape(-1, 1))
ours = kernel_ridge(x_new, lam=0.1, width=0.7)
print("same as KernelRidge:", np.allclose(ours, theirs))

# %% [markdown] slide="Predict"
# The fitted curve is a sum of bell-shaped curves. There is one at each training row, with height $a_i$ and width $\ell$.
#
# > **Predict.** What does the fit do between the rows if $\ell$ is very small? What if $\ell$ is very large?

# %% tags=["figure"]
from figures import draw_kernel_fit

draw_kernel_fit(kernel_ridge, x_train, y_train, wave)

# %% [markdown] slide="What to notice" tags=["notice"] stops=[{"width": 0.03}, {"width": 10}, {"width": 1.97, "lam": 0.0001}, {"width": 0.6}]
# - With a small width, the fit follows the noise, and returns towards zero between rows.
# - With a large width, the fit cannot follow the wave.
# - A smaller $\lambda$ lets the fit bend more, so tune $\lambda$ and $\ell$ together.
# - Far from the data, the fit returns to **zero**. It does not continue the wave.

# %% [markdown] slide="Both penalties together"
# ## Groups of features: the elastic net
#
# In wide data, most features may be useless, and the useful ones may form strongly correlated groups. Ridge keeps every feature. The
# lasso often keeps only one feature of a group, as in lesson 1.
#
# The **elastic net** uses both the $L_1$ penalty of the lasso and the $L_2$ penalty of ridge. It minimises
#
# $$\|y - Xw\|_2^2 + \lambda_1 \|w\|_1 + \lambda \|w\|_2^2.$$

# %% [markdown] slide="Similar columns get similar weights"
# Suppose that two columns, $X_1$ and $X_2$, have positive weights. At the minimum, the derivative with respect to each weight is zero.
# Write $r = y - Xw$. Subtract the second equation from the first, and divide by 2:
#
# $$\begin{aligned}
# -2 X_1^\top r + \lambda_1 + 2\lambda w_1 &= 0 \\
# -2 X_2^\top r + \lambda_1 + 2\lambda w_2 &= 0 \\
# \lambda \, (w_1 - w_2) &= (X_1 - X_2)^\top r.
# \end{aligned}$$
#
# So if $\lambda > 0$, **nearly equal columns get nearly equal weights**. The lasso has $\lambda = 0$, and then $w_1 - w_2$ disappears
# from the equation.

# %% [markdown]
# We build data of this kind. The first 15 features form three groups of five. The features in a group are noisy copies of one hidden
# variable. All the other features have a true weight of zero.

# %%
rng = np.random.default_rng(1)
X = rng.normal(size=(40, 60))
hidden = rng.normal(size=(40, 3))
group_weights = [1.0, -1.0, 0.6]
w_groups = np.zeros(60)
for j in range(15):
    group = j // 5  # 0, 1 or 2
    X[:, j] = hidden[:, group] + 0.05 * X[:, j]
    w_groups[j] = group_weights[group]
y = X @ w_groups + rng.normal(size=40)

# %% [markdown]
# scikit-learn's `ElasticNet` divides our objective by $2n$, as lesson 6 showed. It multiplies $\|w\|_1$ by `alpha * l1_ratio`, and
# $\|w\|_2^2 / 2$ by `alpha * (1 - l1_ratio)`. So these two numbers must equal $\lambda_1 / (2n)$ and $\lambda / n$.

# %%
from sklearn.linear_model import ElasticNet


def elastic_net(X, y, lam1, lam):
    l1 = lam1 / (2 * len(y))
    l2 = lam / len(y)
    model = ElasticNet(alpha=l1 + l2, l1_ratio=l1 / (l1 + l2))
    model.set_params(fit_intercept=False, tol=1e-10, max_iter=100_000)
    return model.fit(X, y).coef_


# %% [markdown]
# To test the conversion, we check that the derivative of our objective is zero for every non-zero weight. For a negative weight, the
# term $\lambda_1$ changes sign.

# %%
lam1 = 30
lam = 5
w = elastic_net(X, y, lam1, lam)
slopes = -2 * X.T @ (y - X @ w) + lam1 * np.sign(w) + 2 * lam * w
print("all zero:", np.allclose(slopes[w != 0], 0, atol=1e-5))

# %% [markdown]
# The next figure draws each weight as a bar. The text below it gives the number of non-zero weights for each method, and the
# error $\|w - w_{\mathrm{true}}\|_2$.

# %% [markdown] slide="Predict"
# The data have three groups of five similar features, and many useless features. We keep $\lambda_1$ fixed and change $\lambda$.
#
# > **Predict.** When $\lambda$ becomes large, will the elastic net keep fewer of the useless features, or more?

# %% tags=["figure"]
from figures import draw_groups

draw_groups(dual, elastic_net, X, y, lam1, w_groups)

# %% [markdown] slide="What to notice" tags=["notice"] stops=[{"lam": 1}, {"lam": 3.98}, {"lam": 1}, {"lam": 100}]
# - The lasso keeps only one or two features of each group.
# - Ridge keeps whole groups, but also every useless feature.
# - With a small $\lambda$, the elastic net keeps whole groups and few useless features.
# - With a large $\lambda$, the elastic net shrinks the groups too much and keeps **more** useless features.

# %% [markdown] slide="Pitfall: a perfect fit proves nothing"
# ## A pitfall: a perfect fit proves nothing
#
# If the rows are linearly independent, as they usually are in wide data, then **any** target can be fitted exactly. Here the 50,000
# features in `genes` and the target are unrelated random numbers.

# %% step=true
target = rng.normal(size=30)
w = dual(genes[:20], target[:20], lam=1)  # train on 20 rows
r = target - genes @ w
print(f"training MSE: {np.mean(r[:20] ** 2):.3f}")
print(f"test MSE:     {np.mean(r[20:] ** 2):.3f}")
print(f"test MSE of predicting zero: {np.mean(target[20:] ** 2):.3f}")

# %% [markdown]
# Only the test rows show that the model has learnt nothing.
#
# Notice also that the fit is almost exact although $\lambda = 1$. The diagonal entries of $XX^\top$ are about $p$, so adding 1 to them
# changes very little. With many features, the grid of $\lambda$ for cross-validation must include much larger values.

# %% [markdown] slide="Summary"
# ## Summary
#
# - The ridge weights are a linear combination of the rows, so an $n \times n$ system is enough to find them.
# - As $\lambda \to 0$, they approach the least-norm exact fit.
# - Near $p = n$, that fit has a very large variance. A tuned penalty removes the peak in test error.
# - With a kernel in place of inner products, ridge fits curves.
# - The elastic net selects features, and keeps correlated groups together.

# %% [markdown] tags=["exercises"]
# ## Exercises
#
# As in the lesson, the dual form of ridge is $w = X^\top a$, where $(XX^\top + \lambda I) \, a = y$. At $\lambda = 0$ it gives the
# least-norm fit, $w(0)$.

# %% [markdown] tags=["task", "pencil"]
# ### Exercise 1 (pencil): the dual form with one row
#
# There is one row, $x = (3, 4)$, with target $y = 50$. Find $a$ and $w$, first for $\lambda = 25$ and then for $\lambda = 0$. Find another
# $w$ that fits the row exactly, and check that it is longer than $w(0)$.

# %% [markdown] tags=["hint"]
# With one row, $XX^\top$ is the single number $x^\top x$, and $a$ is a single number too.

# %% [markdown] tags=["solution"]
# $XX^\top = 9 + 16 = 25$, so $a = 50 / (25 + \lambda)$ and $w = a x$.
#
# At $\lambda = 25$, we get $a = 1$ and $w = (3, 4)$. At $\lambda = 0$, we get $a = 2$ and $w(0) = (6, 8)$, which has length 10.
#
# Another exact fit is $w = (0, 12.5)$. Its length is 12.5.

# %% [markdown] tags=["task"]
# ### Exercise 2 (code): the dual form with an intercept
#
# Add an unpenalised intercept to the dual form, and return the predictions at the rows of `X_new`. You may call `dual`. Do not build a
# $p \times p$ matrix. Why is `solve` now unsafe at $\lambda = 0$, even when $p > n$?


# %% tags=["exercise"]
def dual_predict(X, y, lam, X_new):
    """Predictions at X_new of ridge with an intercept, for lam > 0."""
    # BEGIN SOLUTION
    x_mean = X.mean(axis=0)
    y_mean = y.mean()
    w = dual(X - x_mean, y - y_mean, lam)
    return y_mean + (X_new - x_mean) @ w
    # END SOLUTION


check.dual_predict(dual_predict)

# %% [markdown] tags=["hint"]
# Centre `X` and `y`, as in lesson 2. Which means should you subtract from the new rows? What is the sum of the centred training rows?

# %% [markdown] tags=["solution"]
# Subtract the **training** means from the new rows.
#
# The centred rows add up to zero, so they are linearly dependent and $XX^\top$ is singular. At $\lambda = 0$, use `lstsq` instead. The
# centred rows span only $n - 1$ directions. This is why the error on the diabetes data in the lesson was highest at $n = p + 1$.

# %% [markdown] tags=["task", "pencil"]
# ### Exercise 3 (pencil): which exact fit does gradient descent find?
#
# Suppose that we run gradient descent on wide data, with $\lambda = 0$. It starts from $w = 0$, and converges to an exact fit. Show that
# this is the least-norm fit, although there is no penalty. Which fit does it reach from a different starting point?

# %% [markdown] tags=["hint"]
# The gradient $\nabla \mathrm{SSE} = -2 X^\top (y - Xw)$ is a linear combination of the rows.

# %% [markdown] tags=["solution"]
# Each step adds a linear combination of the rows, so $w$ always has the form $X^\top a$. An exact fit of this form has
# $XX^\top a = y$, so it is $w(0)$.
#
# For a different starting point, let $v$ be its part that is perpendicular to all the rows. No step changes $v$, so gradient descent
# reaches $w(0) + v$. The objective has many minima, and the starting point decides which one we get.

# %% [markdown] tags=["task", "pencil"]
# ### Exercise 4 (pencil, then code): leave-one-out for kernels
#
# The fitted values of kernel ridge are $Hy$, with the hat matrix $H = K (K + \lambda I)^{-1}$. So the shortcut of lesson 7 applies: the
# leave-one-out residual of row $i$ is its training residual divided by $1 - H_{ii}$. Simplify this until $\lambda$ appears only in
# $K + \lambda I$. Then return all the leave-one-out residuals, without refitting.


# %% tags=["exercise"]
def kernel_loo(K, y, lam):
    """The leave-one-out residuals, given the kernel matrix K."""
    # BEGIN SOLUTION
    G = np.linalg.inv(K + lam * np.eye(len(y)))
    a = G @ y
    return a / np.diag(G)
    # END SOLUTION


check.kernel_loo(kernel_loo)

# %% [markdown] tags=["hint"]
# Let $G = (K + \lambda I)^{-1}$. Use $K = (K + \lambda I) - \lambda I$ to write $I - H$ in terms of $G$.

# %% [markdown] tags=["solution"]
# $H = KG = I - \lambda G$. So the training residuals are $\lambda G y = \lambda a$, and $1 - H_{ii} = \lambda G_{ii}$. When we divide,
# $\lambda$ cancels and leaves $a_i / G_{ii}$. If $K$ is invertible, this formula works even at $\lambda = 0$, where the usual one gives $0/0$.

# %% [markdown] tags=["task", "pencil"]
# ### Exercise 5 (pencil): useless features act as a penalty
#
# Add a large number $q$ of random columns to $X$. Their entries are independent, with mean 0 and variance $c$. Now take the least-norm fit,
# with no penalty. Show that the weights of the original features are close to a ridge solution, and find its $\lambda$.

# %% [markdown] tags=["hint"]
# Let $N$ be the matrix of new columns. Each entry of $NN^\top$ is a sum of $q$ independent products. What is the mean of one product, for
# an entry on the diagonal and for an entry off it?

# %% [markdown] tags=["solution"]
# The products have mean $c$ on the diagonal, and mean 0 off it. So $NN^\top \approx q c I$.
#
# The original features get the weights $X^\top (XX^\top + NN^\top)^{-1} y$. This is close to the dual form with $\lambda = q c$. The useless
# columns fit what the original features leave unexplained.
#
# This helps to explain double descent: beyond $p = n$, the extra features have the same effect as a ridge penalty.

# %% [markdown]
# ## Optional: the features of the Gaussian kernel
#
# Take one input, and $\ell = 1$. Expand the square in the exponent, and then use the power series $e^z = \sum_j z^j / j!$ with $z = xx'$:
#
# $$\begin{aligned}
# K(x, x') &= e^{-x^2/2} \, e^{-(x')^2/2} \, e^{xx'} \\
# &= \sum_{j=0}^{\infty} \frac{e^{-x^2/2} \, x^j}{\sqrt{j!}} \cdot \frac{e^{-(x')^2/2} \, (x')^j}{\sqrt{j!}}.
# \end{aligned}$$
#
# This is an inner product $\phi(x)^\top \phi(x')$. There is one feature $\phi_j(x) = e^{-x^2/2} \, x^j / \sqrt{j!}$ for each
# $j = 0, 1, 2, \dots$, so there are infinitely many. The function below builds the first 50.

# %%
from math import factorial, sqrt


def series_features(x):
    columns = []
    for j in range(50):
        columns.append(np.exp(-(x**2) / 2) * x**j / sqrt(factorial(j)))
    return np.column_stack(columns)


# %% [markdown]
# The later features are extremely small on our data. So ordinary ridge on these 50 should agree with kernel ridge.

# %%
w = dual(series_features(x_train), y_train, lam=0.1)
from_series = series_features(x_new) @ w
from_kernel = kernel_ridge(x_new, lam=0.1, width=1)
print("same predictions:", np.allclose(from_series, from_kernel))

# %% [markdown]
# ## Further reading
#
# - Preetum Nakkiran, [More Data Can Hurt for Linear Regression: Sample-wise Double Descent](https://ar5iv.labs.arxiv.org/html/1912.07242),
#   uses bias and variance to explain why adding rows can increase the test error of the least-norm fit.
# - [Optimal ridge penalty for real-world high-dimensional data can be zero or negative due to the implicit ridge regularization](https://ar5iv.labs.arxiv.org/html/1805.10939)
#   proves the result of exercise 5, and shows wide data on which no positive penalty helps.
# - scikit-learn's example *Comparison of kernel ridge and Gaussian process regression* compares kernel ridge with a Bayesian method that
#   also uses kernels.
