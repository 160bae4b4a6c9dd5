# %% [markdown] slide="The question"
# # 4. Ridge by gradient descent
#
# Lesson 2 found the ridge solution by solving one linear system. For a large model that is too
# expensive. **Gradient descent** reaches the same solution in many small steps, each of which lowers
# the objective. **How long should the steps be, and how do we know when to stop?**

# %% [markdown] slide="By the end you can"
# **Objectives** (about 50 minutes)
#
# - derive the update rule, and write it as a loop of five lines;
# - plot the loss and the path of the weights, and tell whether the descent has finished;
# - compute how long a step can safely be, and say how $\lambda$ changes the speed;
# - explain why steps that use only a few rows are noisy, and how to reduce the noise.

# %% tags=["homework"]
import matplotlib.pyplot as plt
import numpy as np

import ridge_helpers as rh

import checks as check

plt.style.use(rh.style.SHEET)  # large type and thick lines

# %% [markdown] slide="When the formula is too expensive"
# ## When the formula is too expensive
#
# With $p$ features, the closed form needs the matrix $X^\top X$, which holds $p^2$ numbers. A gradient
# holds only $p$ numbers, and we can compute it without that matrix. Each number takes 8 bytes.

# %% step=true
for p in [1_000, 100_000, 10_000_000]:
    matrix = 8 * p * p / 1e9  # in gigabytes
    vector = 8 * p / 1e9
    print(f"p = {p:,}: X'X {matrix:,g} GB, gradient {vector:f} GB")

# %% [markdown]
# A model of text, with one feature for each word or pair of words, can have millions of features. And
# a neural network has no closed form at any size. Both are fitted by gradient descent. Ridge is a good
# problem on which to learn the method, because we know the exact answer and can compare every step
# with it.

# %% [markdown] slide="The loss"
# ## The update rule
#
# Centre $X$ and $y$, as in lesson 2. In this lesson, $J$ is the ridge objective divided by the number of
# rows $n$. We call it the **loss**:
#
# $$J(w) = \frac{\|y - Xw\|_2^2 + \lambda \|w\|_2^2}{n} = \mathrm{MSE}(w) + \frac{\lambda}{n} \|w\|_2^2.$$
#
# Its minimum is still at the ridge solution $w(\lambda)$. Its gradient is that of lesson 2, divided
# by $n$:
#
# $$\nabla J(w) = -\frac{2}{n} X^\top (y - Xw) + \frac{2\lambda}{n} \, w.$$

# %% [markdown]
# Why divide by $n$? A sum of squared errors grows with the number of rows, and so does its gradient. A
# mean does not, so the same length of step suits a small data set and a large one.

# %% [markdown] slide="Step against the gradient"
# A small change $\Delta w$ in the weights changes the loss by about $\nabla J^\top \Delta w$. Among all
# changes of the same length, the one opposite to the gradient lowers the loss most. So we repeat
#
# $$w^{(t+1)} = w^{(t)} - \eta \, \nabla J(w^{(t)}).$$
#
# Here $w^{(t)}$ is the weight vector after $t$ steps. The number $\eta > 0$ (eta) is the
# **learning rate**. It sets the length of the steps.

# %% [markdown] slide="The penalty is weight decay"
# Substitute $\nabla J = \nabla \mathrm{MSE} + \frac{2\lambda}{n} w$, and collect the terms in $w^{(t)}$:
#
# $$\begin{aligned}
# w^{(t+1)} &= w^{(t)} - \eta \, \nabla \mathrm{MSE}(w^{(t)}) - \frac{2\eta\lambda}{n} \, w^{(t)} \\
# &= \Big(1 - \frac{2\eta\lambda}{n}\Big) \, w^{(t)} - \eta \, \nabla \mathrm{MSE}(w^{(t)}).
# \end{aligned}$$
#
# So each step shrinks the weights by a fixed fraction, and adds the step that least squares would take.
# In deep learning, this form of L2 regularisation is called **weight decay**.

# %% [markdown] slide="The data and the penalty"
# ## The loop
#
# We use 80 rows of two features with correlation 0.95, and we minimise
#
# $$J(w) = \mathrm{MSE}(w) + 0.25 \, \|w\|_2^2.$$
#
# The 0.25 is $\lambda / n$, not $\lambda$. **With $n = 80$, this is ridge with $\lambda = 20$.**

# %% step=true tags=["homework"]
data = rh.data.pair(42)  # two correlated features
X = data.X - data.X.mean(axis=0)
y = data.y - data.y.mean()
n = len(y)
lam = 0.25 * n
w_ridge = rh.ridge(X, y, lam).w  # the closed form
print(f"n = {n}, lam = {lam:g}, w_ridge = {w_ridge.round(4)}")

# %% [markdown]
# Many books and programs add the penalty to the MSE in this way, and they often call the 0.25 "lambda"
# too. Before you compare two penalties, check whether each is added to the mean or to the sum of the
# squared errors.

# %% [markdown] slide="Gradient descent in five lines"
# An **epoch** is one pass through all the rows. Our gradient uses every row, so here one epoch is one
# step. We start from $w = 0$, and run 120 epochs with $\eta = 0.05$.

# %% step=true
w = np.zeros(2)
for _ in range(120):  # "_" is a counter that we do not use
    residuals = y - X @ w
    gradient = -2 / n * X.T @ residuals + 2 * lam / n * w
    w = w - 0.05 * gradient

print("after 120 epochs, w =", w.round(4))

# %% [markdown] slide="Keep the whole path"
# To study the descent, we put the same loop in a function that keeps the weights of every epoch. In
# code, the learning rate is called `lr`.


# %% step=true
def descent_path(X, y, lam, lr, epochs):
    """Row t of the result holds the weights after t epochs."""
    n, p = X.shape
    w = np.zeros(p)
    path = [w]
    for _ in range(epochs):
        residuals = y - X @ w
        gradient = -2 / n * X.T @ residuals + 2 * lam / n * w
        w = w - lr * gradient
        path.append(w)
    return np.array(path)


# %% [markdown] slide="Watch the loss"
# ## Has the descent converged?
#
# A descent has **converged** when its weights are as close to the solution as we need. The usual way
# to judge this is to watch the loss.


# %% step=true
def J(w):
    return np.mean((y - X @ w) ** 2) + lam / n * np.sum(w**2)


path = descent_path(X, y, lam, lr=0.05, epochs=120)
losses = np.array([J(w) for w in path])
print("loss at epoch 100:", losses[100].round(3))
print("loss at epoch 120:", losses[120].round(3))

# %% [markdown]
# A plot of the loss against the epoch is called the **loss curve**. If `plt.plot` is given one array,
# it draws the values against 0, 1, 2 and so on, which here are the epochs. The dashed line is
# the loss of the closed form.

# %% alt="The loss falls quickly in the first epochs, and from about epoch 80 it seems to lie on the dashed line of its minimum."
J_min = J(w_ridge)
plt.plot(losses, color="black", label="gradient descent")
plt.axhline(J_min, color=rh.style.BLUE, linestyle="--", label="minimum")
plt.xlabel("epoch")
plt.ylabel("loss J")
plt.title("The loss curve becomes flat")
plt.legend()
plt.show()

# %% [markdown] slide="The weights are still moving"
# The loss curve is flat, so the descent seems to have converged. To check, we measure the distance from
# the last weights to the closed form, as a percentage of the length of `w_ridge`.

# %% step=true
distance = np.linalg.norm(path[-1] - w_ridge)
print("descent:    ", path[-1].round(4))
print("closed form:", w_ridge.round(4))
print(f"relative distance: {distance / np.linalg.norm(w_ridge):.1%}")

# %% [markdown] slide="The excess loss"
# The loss rises with the *square* of the distance from the minimum. The square of a small distance is
# very small, so the weights can still be wrong when the loss looks right.
#
# To see small differences, plot the **excess loss** $J(w) - J_{\min}$ on a logarithmic axis. Here
# $J_{\min}$ is the loss of the closed form.

# %% alt="On a logarithmic axis the excess loss falls along a straight line, and it is still falling at epoch 120."
plt.plot(losses - J_min, color="black")
plt.yscale("log")
plt.xlabel("epoch")
plt.ylabel(r"excess loss $J - J_{\min}$")
plt.title("The excess loss is still falling")
plt.show()

# %% [markdown]
# A straight line on a logarithmic axis means that each epoch removes the same *fraction* of the excess
# that remains. The first few epochs remove a larger fraction. The path of the weights will show why.

# %% [markdown] slide="Predict"
# ## The path of the weights
#
# We draw the path over **contours**, which are curves of equal MSE or of equal loss.
#
# > **Predict.** Will the weights move in a straight line? Will they end at the minimum of the MSE?

# %% tags=["figure"]
from figures import draw_by_epoch

draw_by_epoch(X, y, lam, path)

# %% [markdown] slide="What to notice" tags=["notice"] stops=[[{"epoch": 10}, {"epoch": 60}], {"epoch": 15}, {"epoch": 120}]
# - The long contours show a **valley**. The path drops quickly into it, then moves slowly along it.
# - Each step is perpendicular to a contour of $J$, so the path bends. At first $w_2$ even moves the
#   wrong way.
# - It ends at ridge, not OLS. At ridge, weight decay cancels the least-squares step.

# %% [markdown]
# ### Draw the path yourself
#
# A contour plot needs the value of $J$ at every point of a grid. matplotlib expects one row of the
# array for each value on the vertical axis, which is $w_2$, and one column for each value of $w_1$.

# %%
w1_values = np.linspace(-0.2, 0.9, 56)
w2_values = np.linspace(-0.5, 0.3, 41)
J_grid = np.zeros((len(w2_values), len(w1_values)))
for row, w2 in enumerate(w2_values):
    for column, w1 in enumerate(w1_values):
        J_grid[row, column] = J(np.array([w1, w2]))

# %% [markdown]
# The first layer of the picture is the contours. We give both axes the same scale, because otherwise a
# right angle would not look like one.


# %%
def plot_contours():
    levels = J_min + np.array([0.003, 0.01, 0.03, 0.06, 0.12, 0.2, 0.3])
    plt.contour(w1_values, w2_values, J_grid, levels, colors="silver", linewidths=1)
    plt.gca().set_aspect("equal")
    plt.xlabel("$w_1$")
    plt.ylabel("$w_2$")


# %% [markdown]
# The second layer is the path, which is also called the **trajectory**. Column 0 of `path` holds $w_1$
# and column 1 holds $w_2$. The style `".-"` draws a dot at each epoch, and joins the dots with a line.


# %%
def plot_path(path):
    plt.plot(path[:, 0], path[:, 1], ".-", color="black", linewidth=1)
    plt.text(0, -0.07, "start", ha="center")
    w1, w2 = w_ridge
    plt.plot(w1, w2, "o", color=rh.style.BLUE)
    plt.text(w1 + 0.04, w2, "ridge", color=rh.style.BLUE)


# %% [markdown]
# Now draw both layers. To see another learning rate, change `lr` and run the cell again.

# %% alt="Elliptical contours of the loss, and a dotted path that starts at the origin, bends, and approaches the ridge solution in shorter and shorter steps."
plot_contours()
plot_path(descent_path(X, y, lam, lr=0.05, epochs=120))
plt.title("The steps get shorter as the gradient gets smaller")
plt.show()

# %% [markdown] slide="Predict"
# ## Choosing the learning rate
#
# The movement along the valley is slow, so we might try a larger learning rate $\eta$.
#
# > **Predict.** Does a larger $\eta$ always reach the solution in fewer epochs? If something goes
# > wrong, will it happen along the valley or across it?

# %% tags=["figure", "move"]
from figures import draw_by_rate

draw_by_rate(X, y, lam, lambda lr: descent_path(X, y, lam, lr, 120))

# %% [markdown] slide="What to notice" tags=["notice"] stops=[[{"lr": 0.1}, {"lr": 0.2}], {"lr": 0.66}, {"lr": 0.7}]
# - While $\eta$ is small, doubling it roughly halves the number of epochs.
# - With a larger $\eta$, each step goes too far **across** the valley, and the path **oscillates** from
#   side to side.
# - Above a certain limit the oscillation grows at every step, and so does the loss. The descent
#   **diverges**.

# %% [markdown] slide="The error in the weights"
# We can calculate the limit on $\eta$. Let $e^{(t)} = w^{(t)} - w(\lambda)$ be the error in the weights. The
# **Hessian** of $J$, its matrix of second derivatives, is the same at every point:
#
# $$\nabla^2 J = \tfrac{2}{n} (X^\top X + \lambda I).$$
#
# So the gradient is $\nabla J(w) = (\nabla^2 J) \, w - \frac{2}{n} X^\top y$. It is zero at
# $w(\lambda)$, so we can replace $\frac{2}{n} X^\top y$ by $(\nabla^2 J) \, w(\lambda)$:
#
# $$\nabla J(w^{(t)}) = (\nabla^2 J) \, \big(w^{(t)} - w(\lambda)\big) = (\nabla^2 J) \, e^{(t)}.$$

# %% [markdown] slide="One direction at a time"
# Put this gradient in the update rule, and subtract $w(\lambda)$ from both sides:
#
# $$e^{(t+1)} = e^{(t)} - \eta \, (\nabla^2 J) \, e^{(t)}.$$
#
# The Hessian is symmetric, so it has perpendicular unit eigenvectors $v_j$: the axes of the elliptical
# contours. The eigenvalue $c_j$ is the **curvature** of $J$ along $v_j$. Multiply both sides by
# $v_j^\top$, and use $v_j^\top (\nabla^2 J) = c_j v_j^\top$:
#
# $$v_j^\top e^{(t+1)} = (1 - \eta c_j) \; v_j^\top e^{(t)}.$$

# %% [markdown] slide="The limit on the learning rate"
# The number $v_j^\top e$ is the **component** of the error along $v_j$. Each step multiplies it by the
# factor $1 - \eta c_j$.
#
# | If | the factor is | and the component |
# |---|---|---|
# | $0 < \eta c_j < 1$ | between 0 and 1 | shrinks |
# | $1 < \eta c_j < 2$ | between −1 and 0 | oscillates and shrinks |
# | $\eta c_j > 2$ | below −1 | oscillates and grows |
#
# Every component must shrink. If $L$ is the largest curvature, we need $\boxed{\eta < 2/L}$.

# %% [markdown] slide="The limit for our data"
# The largest curvature $L$ is across the valley. The smallest, which we call $m$, is along it. Compare
# $2/L$ with the rate at which the descent began to diverge.


# %% step=true tags=["homework"]
def curvatures(X, lam):
    """The smallest and the largest eigenvalue of the Hessian."""
    n, p = X.shape
    hessian = 2 / n * (X.T @ X + lam * np.eye(p))
    eigenvalues = np.linalg.eigvalsh(hessian)
    return eigenvalues.min(), eigenvalues.max()


m, L = curvatures(X, lam)
print(f"m = {m:.3f}, L = {L:.3f}, the limit is 2/L = {2 / L:.3f}")

# %% [markdown]
# The same factors explain the two parts of our first path. At $\eta = 0.05$, the component across the
# valley disappears quickly, and the component along the valley disappears slowly.

# %%
across = 1 - 0.05 * L
along = 1 - 0.05 * m
print(f"across: factor {across:.3f}, {across**30:.0%} remains after 30 epochs")
print(f"along:  factor {along:.3f}, {along**30:.0%} remains after 30 epochs")

# %% [markdown] slide="When to stop"
# In practice we do not know $w(\lambda)$, but we do know the gradient $\nabla J = (\nabla^2 J) \, e$. The
# penalty makes every curvature at least $2\lambda/n$. So $\|\nabla J\|_2 \ge \frac{2\lambda}{n} \|e\|_2$, or
#
# $$\|e\|_2 \le \frac{n}{2\lambda} \|\nabla J\|_2.$$
#
# So **stop when the gradient is small**, and not when the loss looks flat.

# %% step=true
w = path[-1]
gradient = -2 / n * X.T @ (y - X @ w) + 2 * lam / n * w
bound = n / (2 * lam) * np.linalg.norm(gradient)
print(f"bound {bound:.4f}, true distance {distance:.4f}")

# %% [markdown] slide="The condition number"
# ## The number of epochs
#
# The largest curvature limits $\eta$, and the smallest then sets the speed. With the safe choice
# $\eta = 1/L$, the factor along the valley is $1 - m/L = 1 - 1/\kappa$. The ratio
#
# $$\kappa = \frac{L}{m}$$
#
# is the **condition number** ($\kappa$ is kappa). If it is large, the valley is long and narrow, the
# factor is close to 1, and the descent is slow.

# %% [markdown]
# For large $\kappa$, we have $(1 - 1/\kappa)^\kappa \approx 0.37$. So every $\kappa$ steps divide the error
# by about three, and the number of epochs is roughly proportional to $\kappa$.
#
# Multicollinearity makes $m$ very small, and so makes $\kappa$ very large. The same valley that made the
# OLS weights unstable in lesson 1 also makes them slow to find.

# %% [markdown] slide="Predict"
# > **Predict.** For each $\lambda$ we use the rate $\eta = 1/L$. A larger $\lambda$ raises $L$, so it
# > gives a smaller $\eta$. Will the descent need more epochs, or fewer?

# %% tags=["figure"]
from figures import draw_by_penalty

draw_by_penalty(X, y, lambda lam: descent_path(X, y, lam, 1 / curvatures(X, lam)[1], 150))

# %% [markdown] slide="What to notice" tags=["notice"] stops=[[{"lam": 20}, {"lam": 100}], {"lam": 1000}, {"lam": 100}]
# - A larger $\lambda$ needs fewer epochs. The penalty adds $2\lambda/n$ to both $L$ and $m$, so
#   their ratio $\kappa$ falls towards 1.
# - The contours become nearly circles. On a circle, each step points straight at the centre.
# - The solution changes too. So choose $\lambda$ for good predictions (lesson 5), and not for speed.

# %% [markdown] slide="The full batch"
# ## Mini-batches
#
# So far each step has used every row. This is called **full-batch** gradient descent. Shuffling the
# rows does not change it, because the gradient is a sum over the rows, and a sum does not depend on
# their order.

# %% step=true
order = np.random.default_rng(0).permutation(n)  # shuffled row numbers
shuffled = descent_path(X[order], y[order], lam, lr=0.05, epochs=120)
print("the same path:", np.allclose(shuffled, path))

# %% [markdown] slide="Stochastic gradient descent"
# **Stochastic gradient descent (SGD)** divides the shuffled rows into **mini-batches** of $B$ rows. It
# takes one step for each batch, using only the rows of that batch:
#
# $$\nabla J_{\mathrm{batch}}(w) = -\frac{2}{B} X_{\mathrm{batch}}^\top (y_{\mathrm{batch}} - X_{\mathrm{batch}} \, w) + \frac{2\lambda}{n} \, w.$$
#
# The batch is random ("stochastic" means random), and on average its gradient equals $\nabla J$. One
# epoch now gives $n/B$ steps, for about the same amount of arithmetic.

# %% [markdown]
# Note that the penalty is still divided by $n$, and not by $B$. The batch only estimates the MSE, and
# the loss that we want to minimise has not changed.

# %% [markdown] slide="A batch is right only on average"
# At the ridge solution, the full gradient is zero. Here are the gradients of five batches of 16 rows at
# that point.

# %% step=true
total = np.zeros(2)
for rows in np.split(order, 5):  # five equal parts
    residuals = y[rows] - X[rows] @ w_ridge
    gradient = -2 / 16 * X[rows].T @ residuals + 2 * lam / n * w_ridge
    total = total + gradient
    print(f"{gradient[0]:5.2f}, {gradient[1]:5.2f}")
print("their mean is zero:", np.allclose(total / 5, 0))

# %% [markdown] slide="A decaying learning rate"
# No batch has a zero gradient, so SGD keeps moving even at the solution. To make these movements
# smaller, we can lower the learning rate as the epochs pass. We use the rate
#
# $$\frac{\eta}{1 + \mathtt{decay} \cdot \mathtt{epoch}},$$
#
# where `decay` is a positive number that we choose. This is a **decaying learning rate**. It is not
# related to weight decay.

# %% [markdown]
# Here is the full loop. It is `descent_path` with two additions: an inner loop over the batches, and
# the decaying rate. If you leave out `batch_size` and `decay`, it does the same as `descent_path`. In
# the notebook you can edit this cell, and the next figure then uses your version.

# %% tags=["source"]
from ridge_helpers.taught import descend

# %% [markdown] slide="Predict"
# > **Predict.** Compare batches of 5 rows with the full batch of 80. Which has the lower loss after 10
# > epochs? And after 120? Which of the two does a decaying rate help?
# %% tags=["figure"]
from figures import draw_by_batch

draw_by_batch(X, y, lam, lambda size, decay: descend(X, y, lam, 0.05, 120, size, decay))

# %% [markdown] slide="What to notice" tags=["notice"] stops=[{"batch_size": 5}, [{"batch_size": 20}, {"batch_size": 80}], [{"rate": "decaying"}, {"batch_size": 80, "rate": "decaying"}]]
# - Batches of 5 are better at first. Then their loss stops falling, at a level called the
#   **noise floor**.
# - Larger batches have a lower floor. The full batch has none, so in the end it is better.
# - A decaying rate helps small batches. It only slows the full batch.

# %% [markdown] slide="Pitfall: the rate depends on the units"
# ## A pitfall: the units of the features
#
# **A safe learning rate can become unsafe when the units change.** Suppose that the first feature is
# recorded in centimetres instead of metres. We keep $\eta = 0.05$.

# %% step=true
X_cm = X * [100, 1]  # multiply the first column by 100
path_cm = descent_path(X_cm, y, lam, lr=0.05, epochs=4)
for epoch in range(5):
    print(f"epoch {epoch}: w1 = {path_cm[epoch, 0]:,.0f}")

# %% [markdown] slide="Standardise the features first"
# The rate $1/L$ is still safe, but it is very slow, because $L$ and $\kappa$ are now very large. It is
# better to **standardise** the features: divide each centred column by its standard deviation.

# %% step=true
X_scaled = X_cm / X_cm.std(axis=0)
for name, Z in [("centimetres", X_cm), ("standardised", X_scaled)]:
    m, L = curvatures(Z, lam)
    w = descent_path(Z, y, lam, lr=1 / L, epochs=120)[-1]  # last row
    exact = rh.ridge(Z, y, lam).w
    gap = np.linalg.norm(w - exact) / np.linalg.norm(exact)
    print(f"{name}: kappa = {L / m:.0f}, relative distance {gap:.0%}")

# %% [markdown]
# Scaling a feature changes the size of its weight, so it also changes the penalty and the ridge
# solution. Lesson 6 returns to this.
#
# For your own data, the helper has `rh.gradient_descent`. It runs `descend`, and it also centres the
# data, finds the intercept, and reports a learning rate that is too large.

# %%
try:
    rh.gradient_descent(X_cm, y, lam, lr=0.05, epochs=120)
except ValueError as error:
    print(error)

# %% [markdown] slide="Summary"
# ## Summary
#
# - Gradient descent on $\mathrm{MSE} + \frac{\lambda}{n} \|w\|_2^2$ finds the ridge solution. The penalty
#   acts as weight decay.
# - A flat loss curve does not prove convergence. Check that the gradient is small.
# - The descent converges if $0 < \eta < 2/L$. The number of epochs grows with $\kappa = L/m$, and a
#   larger $\lambda$ lowers $\kappa$.
# - Mini-batches give cheap but noisy steps. A decaying learning rate reduces the noise.

# %% [markdown] tags=["exercises"]
# ## Exercises
#
# As in the lesson, the loss is $J(w) = \mathrm{MSE}(w) + \frac{\lambda}{n} \|w\|_2^2$ and the learning
# rate is $\eta$. The smallest and largest curvatures of $J$ are $m$ and $L$, and $\kappa = L/m$.

# %% [markdown] tags=["task", "pencil"]
# ### Exercise 1 (pencil): two steps by hand
#
# A data set has one feature and two rows: $x = (1, -1)$ and $y = (2, -2)$. With $\lambda = 2$, the loss is
# $J(w) = (2 - w)^2 + w^2$.
#
# 1. Find the derivative of $J$, and the $w$ at which $J$ is smallest.
# 2. Start from $w = 0$, and take two steps of gradient descent with $\eta = 1/8$.
# 3. Do the same with $\eta = 1/2$. What happens?

# %% [markdown] tags=["hint"]
# With one weight, the gradient is the ordinary derivative. One step replaces $w$ by $w - \eta J'(w)$.

# %% [markdown] tags=["solution"]
# 1. $J'(w) = 4w - 4$, which is zero at $w = 1$.
# 2. The weight goes from $0$ to $1/2$, and then to $3/4$. Each step halves the distance to the minimum.
# 3. The weight goes from $0$ to $2$, and then back to $0$. It oscillates for ever. The curvature is
#    $L = J''(w) = 4$, so $\eta = 1/2$ is exactly the limit $2/L$.

# %% [markdown] tags=["task", "pencil"]
# ### Exercise 2 (pencil): the best learning rate
#
# Each step of full-batch descent multiplies one component of the error by $1 - \eta c_j$, where the
# curvature $c_j$ lies between $m$ and $L$. After many steps, the speed depends only on the largest
# $|1 - \eta c_j|$. Find the $\eta$ that makes this as small as possible, in terms of $m$ and $L$. Then
# write the resulting factor in terms of $\kappa$.

# %% [markdown] tags=["hint"]
# Only the smallest and the largest curvature matter. Sketch $|1 - \eta m|$ and $|1 - \eta L|$ against
# $\eta$.

# %% [markdown] tags=["solution"]
# As $\eta$ grows beyond $1/L$, $|1 - \eta m|$ falls and $|1 - \eta L|$ rises. The larger of the two is
# smallest where they are equal:
# $1 - \eta m = \eta L - 1$. So $\eta = 2/(L + m)$, and the factor is
# $(L - m)/(L + m) = (\kappa - 1)/(\kappa + 1)$. You can test this with the lesson's slider for $\eta$:
# the excess loss falls most steeply near this rate.
#
# For large $\kappa$, the best rate is only twice as fast as $\eta = 1/L$, and it is very close to the
# limit $2/L$. So when $\kappa$ is large, every constant rate is slow.

# %% [markdown] tags=["task"]
# ### Exercise 3 (code): make the descent agree with scikit-learn
#
# The loop in the next cell applies weight decay as neural-network libraries do: it adds
# `weight_decay * w` to the gradient of the MSE. The loop converges, but its weights differ from those of
# scikit-learn's `Ridge(alpha=weight_decay)`. (`alpha` is scikit-learn's name for our $\lambda$.)
#
# Neither program has a bug. Find the `alpha` that makes them agree, for any number of rows.

# %% tags=["exercise"]
from sklearn.linear_model import Ridge

weight_decay = 0.1
w = np.zeros(2)
for _ in range(2000):
    gradient = -2 / n * X.T @ (y - X @ w) + weight_decay * w
    w = w - 0.1 * gradient
print("the loop:", w.round(4))
print("Ridge:   ", Ridge(alpha=weight_decay).fit(X, y).coef_.round(4))


def matching_alpha(weight_decay, n):
    """The alpha at which Ridge agrees with this loop, on n rows."""
    # BEGIN SOLUTION
    return n * weight_decay / 2
    # END SOLUTION


check.matching_alpha(matching_alpha)

# %% [markdown] tags=["hint"]
# Compare the loop's `gradient` with $\nabla J(w) = -\frac{2}{n} X^\top (y - Xw) + \frac{2\lambda}{n} w$.

# %% [markdown] tags=["solution"]
# The two gradients are the same when `weight_decay` equals $2\lambda/n$. Solve this for $\lambda$. The $n$
# appears because the loop averages the squared errors, while `Ridge` adds them. The 2 appears because
# the gradient of $\|w\|_2^2$ is $2w$, while the loop uses only $w$.

# %% [markdown] tags=["task"]
# ### Exercise 4 (code): learn the intercept too
#
# If the rows arrive one batch at a time, we cannot centre them in advance, so the descent must also
# learn the intercept $b$. Write one step of descent in both $w$ and $b$, on data that are not centred,
# for the loss $J(w, b) = (\|y - Xw - b\|_2^2 + \lambda \|w\|_2^2) / n$. Compute both gradients before you
# change $w$ or $b$.


# %% tags=["exercise"]
def step_both(X, y, lam, lr, w, b):
    """The pair (w, b) after one step."""
    # BEGIN SOLUTION
    n = len(y)
    residuals = y - X @ w - b
    gradient_w = -2 / n * X.T @ residuals + 2 * lam / n * w
    gradient_b = -2 * residuals.mean()
    return w - lr * gradient_w, b - lr * gradient_b
    # END SOLUTION


check.step_both(step_both)

# %% [markdown] tags=["hint"]
# The intercept is like the weight of a column of ones, but it does not appear in the penalty.

# %% [markdown] tags=["solution"]
# There is no weight decay on the intercept. If there were, adding a constant to $y$ would change the
# weights. It is still better to centre the data when you can. A feature whose values are all far from 0
# is nearly collinear with the column of ones, and this makes $\kappa$ large.

# %% [markdown] tags=["task"]
# ### Exercise 5 (code): momentum
#
# Gradient descent with **momentum**, also called the heavy-ball method, adds a fraction $\beta$ of the
# previous step to each new step:
#
# $$w^{(t+1)} = w^{(t)} - \eta \, \nabla J(w^{(t)}) + \beta \, (w^{(t)} - w^{(t-1)}).$$
#
# Write this for centred data. Start from $w = 0$, and take the previous step to be zero at the start.
# Then try it on `X` and `y` with $\lambda = 0$ and $\eta = 1/L$, where `m, L = curvatures(X, 0)`. Which
# $\beta$ between 0 and 1 ends closest to `rh.ridge(X, y, 0).w` after 100 steps?


# %% tags=["exercise"]
def heavy_ball(X, y, lam, lr, beta, steps):
    """The weights after this many steps with momentum beta."""
    # BEGIN SOLUTION
    n, p = X.shape
    w = np.zeros(p)
    step = np.zeros(p)
    for _ in range(steps):
        gradient = -2 / n * X.T @ (y - X @ w) + 2 * lam / n * w
        step = -lr * gradient + beta * step
        w = w + step
    return w
    # END SOLUTION


check.heavy_ball(heavy_ball)

# %% [markdown] tags=["hint"]
# Keep two vectors: the weights, and the previous step $w^{(t)} - w^{(t-1)}$. Both start at zero.

# %% [markdown] tags=["solution"]
# Along the valley, all the steps point the same way, so momentum adds them together. With $\eta = 1/L$,
# the error falls fastest over many steps when $\beta = (1 - 1/\sqrt{\kappa})^2$. The number of steps is
# then proportional to $\sqrt{\kappa}$ instead of $\kappa$.
#
# With a larger $\beta$, the weights go past the minimum and oscillate around it. Your best $\beta$ may be
# a little larger than the formula's, because the weights may be passing the minimum just at step 100.

# %% [markdown]
# ## Optional: the height of the noise floor
#
# We can estimate the noise floor of SGD with a simple model. Consider one direction, with curvature $c$,
# and let $e$ be the component of the error along it. The gradient of a batch is the full gradient $ce$
# plus some noise. So one step gives
#
# $$e^{(t+1)} = (1 - \eta c) \, e^{(t)} - \eta \cdot \text{noise}.$$
#
# Suppose that the noise is independent from step to step. It is a mean over $B$ rows, so its variance is
# $\gamma^2 / B$, where $\gamma^2$ is the variance for one row. The variances of independent terms add. So
# the variance $u$ of the error stops changing when
#
# $$u = (1 - \eta c)^2 \, u + \frac{\eta^2 \gamma^2}{B}.$$
#
# Since $1 - (1 - \eta c)^2 = \eta c \, (2 - \eta c)$, the solution is
#
# $$u = \frac{\eta \, \gamma^2}{B c \, (2 - \eta c)}.$$
#
# For small $\eta$, this is nearly proportional to $\eta / B$. So there are two ways to lower the floor:
# use larger batches, or use a smaller learning rate.
#
# The noise is independent only if each batch is drawn separately from all the rows. `descend` uses each
# row exactly once in an epoch, so the noise of its batches partly cancels by the end of the epoch, which
# is when we record $w$. Its floor is therefore lower than this formula gives, especially for large
# batches.

# %% [markdown]
# ## Further reading
#
# - Gabriel Goh, [Why Momentum Really Works](https://distill.pub/2017/momentum/), *Distill*, 2017. It
#   solves gradient descent exactly on a quadratic loss, as we did, and uses the same model to explain
#   the momentum of exercise 5.
# - *Dive into Deep Learning*, the section
#   *Minibatch Stochastic Gradient Descent*. It
#   explains why a processor handles a batch of rows more efficiently than one row at a time.
# - The scikit-learn user guide, *Stochastic Gradient Descent*. It introduces `SGDRegressor`, which fits
#   linear models by SGD on very large data sets.
