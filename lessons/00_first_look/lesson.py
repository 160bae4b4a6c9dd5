# %% [markdown] slide="The question"
# # 0. A first look at ridge regression
#
# A model can fit its data very well, and still predict new data badly. Ridge regression fits the
# data a little less well, on purpose. **Can that give better predictions?**

# %% [markdown] slide="By the end you can"
# **Objectives** (about 10 minutes, with no derivations)
#
# - say what ridge regression does to a fitted line;
# - explain the words *overfitting* and *regularisation*;
# - fit and test a ridge model on real data with scikit-learn.

# %% [markdown] tags=["no-slide"]
# ## How to use these lessons
#
# - **Cells.** In a notebook, Shift+Enter runs one cell. Run the cells in order, or choose *Run all*
#   from the menu. You can edit any cell and run it again.
# - **Predict, then look.** Answer each **Predict** question before you use the figure below it. Then
#   open *What to notice* to check your answer.
# - **Sliders** appear when a figure's cell has run. Drag a slider, or click it and use the arrow keys.
# - **Folded code.** The folded cell above a figure holds the code that draws it. You do not need to
#   read that code, but you can open it and change it.
# - **Exercises** start in lesson 1. Replace the `raise` line with your code and run the cell. A check
#   tells you whether your answer is correct. A hint and a solution are folded below it.
#
# The module `rh` is the course's helper. It supplies example data and tools for the figures.

# %%
import matplotlib.pyplot as plt
import numpy as np

import ridge_helpers as rh

plt.style.use(rh.style.SHEET)  # large type and thick lines

# %% [markdown] slide="Fitting a line"
# ## Fitting a line
#
# We want to predict a **target** $y$ from a **feature** $x$ with a line, $wx + b$. The slope $w$ is
# called a **weight**, and $b$ is the **intercept**.
#
# **Ordinary least squares (OLS)** chooses the line with the smallest **sum of squared errors** over
# the points $(x_i, y_i)$:
#
# $$\mathrm{SSE} = \sum_i (y_i - w x_i - b)^2.$$

# %% [markdown] slide="Ridge regression"
# **Ridge regression** adds a **penalty** for a large weight. It chooses the line with the smallest
# value of
#
# $$\mathrm{SSE} + \lambda w^2.$$
#
# We choose the number $\lambda \ge 0$ ("lambda"), which sets the strength of the penalty. There is no
# penalty on the intercept $b$.

# %% [markdown]
# Here are six points on which to compare the two methods.

# %%
x_points = np.array([1.0, 2.0, 3.0, 4.0, 5.0, 6.0])
y_points = np.array([2.0, 1.5, 3.5, 3.0, 5.0, 4.5])

# %% [markdown] slide="Predict"
# > **Predict.** Which line does ridge choose when $\lambda = 0$? Which line does it choose when
# > $\lambda$ is very large?

# %% tags=["figure"]
from figures import draw_line

draw_line(x_points, y_points)

# %% [markdown] slide="What to notice" tags=["notice"] stops=[{"lam": 0}, [{"lam": 10}, {"lam": 1000}], {"lam": 100}]
# - At $\lambda = 0$ there is no penalty, so ridge is the same as OLS.
# - As $\lambda$ grows, the weight **shrinks** towards zero. The line becomes almost horizontal, at
#   the mean of $y$.
# - The SSE grows too. Ridge never fits these points better than OLS does.

# %% [markdown] slide="Why accept a worse fit?"
# ## Why accept a worse fit?
#
# Measurements contain random errors, called **noise**. If we measured again, each point would be in a
# slightly different place. A good model should not depend too much on that noise.
#
# To test the two methods, we move one point and fit both lines again.

# %% [markdown] slide="Predict"
# > **Predict.** The last point has moved up from its old place (×). Suppose that it moves down
# > instead, so that both lines become flatter. Which slope will change more?

# %% tags=["figure", "move"]
from figures import draw_drag

draw_drag(x_points, y_points, lam=30)

# %% [markdown] slide="What to notice" tags=["notice"] stops=[[{"point": [6, 8.5]}, {"point": [6, 0]}], {"point": [6, 4.5]}]
# - Whether the point moves up or down, the OLS slope changes more. Ridge is **less sensitive to
#   noise**.
# - This has a cost: ridge shrinks the slope even if there is no noise. So $\lambda$ must not be too
#   large.

# %% [markdown] slide="Overfitting and regularisation"
# ## Overfitting and regularisation
#
# A model **overfits** when it follows the noise in its data. It then fits those data well, but
# predicts new data badly.
#
# **Regularisation** is any change to a method that limits how closely it can follow the noise. A
# penalty on the weights is one example.

# %% [markdown] slide="L2 regularisation"
# With $p$ features, the model has $p$ weights, and overfitting becomes easier. Ridge then minimises
#
# $$\mathrm{SSE} + \lambda \, (w_1^2 + \dots + w_p^2) \; = \; \mathrm{SSE} + \lambda \|w\|_2^2.$$
#
# Here $\|w\|_2$ is the length of the vector $w$, also called its **$L_2$ norm**. So this penalty is
# called **$L_2$ regularisation**.

# %% [markdown] slide="Real data"
# ## Ridge on real data
#
# We predict how far diabetes progresses in one year (data from Efron, Hastie, Johnstone and
# Tibshirani, 2004). Each patient has ten measurements, such as age and blood pressure. We add the
# squares and products of these measurements as extra features.
#
# We fit on half of the patients, the **training set**. The other half, the **test set**, shows how
# well a model predicts new patients.

# %% slide="Step 1: split the data"
from sklearn.model_selection import train_test_split

X, y = rh.data.diabetes(products=True)  # one row of X per patient
X_train, X_test, y_train, y_test = train_test_split(
    X,
    y,
    test_size=0.5,
    random_state=0,  # the same random split on every run
)
print("training patients:", len(X_train))
print("features:", X.shape[1])

# %% [markdown] slide="Step 2: fit the models"
# A **pipeline** joins several steps into one model. Our ridge pipeline has two:
#
# 1. `StandardScaler` gives every feature the same scale, so that the penalty does not depend on the
#    units of measurement.
# 2. `RidgeCV` tries several values of $\lambda$, which scikit-learn calls `alpha`. It leaves out
#    each training patient in turn, and predicts that patient from the others. It keeps the $\lambda$
#    that predicts best. This is **cross-validation**.

# %% slide="Step 2 in code"
from sklearn.linear_model import LinearRegression, RidgeCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

ols = make_pipeline(StandardScaler(), LinearRegression())  # OLS
ols.fit(X_train, y_train)

lams = [0.1, 1, 10, 100, 1000, 10000]
ridge = make_pipeline(StandardScaler(), RidgeCV(alphas=lams))
ridge.fit(X_train, y_train)
print("chosen lambda:", ridge[-1].alpha_)  # [-1] is the last step

# %% [markdown] slide="Predict"
# We score each model by its **mean squared error (MSE)**: the SSE divided by the number of patients.
# A smaller MSE is better.
#
# > **Predict.** Which model has the smaller MSE on the training set? Which has the smaller MSE on the
# > test set?

# %% alt="Bars of the training MSE and the test MSE, for OLS and for ridge. OLS has the lower training bar, and ridge has the lower test bar."
from sklearn.metrics import mean_squared_error


def plot_errors(model, labels, color):
    train_mse = mean_squared_error(y_train, model.predict(X_train))
    test_mse = mean_squared_error(y_test, model.predict(X_test))
    bars = plt.bar(labels, [train_mse, test_mse], color=color)
    plt.bar_label(bars, fmt="%.0f")


plot_errors(ols, ["OLS\ntraining", "OLS\ntest"], rh.style.VERMILION)
plot_errors(ridge, ["ridge\ntraining", "ridge\ntest"], rh.style.BLUE)
plt.ylabel("mean squared error")
plt.show()

# %% [markdown] slide="What to notice" tags=["notice"]
# - OLS has the smaller training MSE, but its test MSE is more than twice its training MSE. This is
#   overfitting.
# - Ridge fits the training patients less well, and **predicts the new patients much better**.
# - So do not judge a model by its training error.

# %% [markdown]
# **Try it.** In the cell that splits the data, change `random_state`, and run the cells from there
# again. Does the same model win? Then set `products=False`, which leaves only the ten measurements.
# With so few features OLS overfits much less, and the two models predict about equally well.

# %% [markdown] slide="Summary"
# ## Summary
#
# - A model that follows the noise in its training set **overfits**.
# - **Ridge regression** minimises $\mathrm{SSE} + \lambda \|w\|_2^2$. The penalty shrinks the weights
#   and makes them less sensitive to noise.
# - It is most useful when there are many features and few data points.
# - Scale the features, choose $\lambda$ by cross-validation, and judge the model on a test set.

# %% [markdown] slide="The core of the course"
# ## A map of the course
#
# The other lessons take about 50 minutes each. You need matrices, gradients and a little numpy.
# Lessons 1 to 5 are the core:
#
# | Lesson | Question |
# |---|---|
# | 1 | When does OLS fail, and which penalties help? |
# | 2 | What is the formula for the ridge weights? |
# | 3 | Why is a penalty equivalent to a limit on the weights? |
# | 4 | How does gradient descent find the weights? |
# | 5 | How does cross-validation choose $\lambda$? |

# %% [markdown] slide="Further lessons"
# After the core, choose the lessons that you need. To use ridge in a project, go to 6 and 10.
#
# | Lesson | Question |
# |---|---|
# | 6 | How do we use ridge correctly in scikit-learn? |
# | 7 | Which combinations of weights does ridge shrink most? |
# | 8 | When does ridge help, and when does it do harm? |
# | 9 | What happens with more features than data points? |
# | 10 | How do you analyse your own data? |

# %% [markdown] tags=["no-slide"]
# ## Further reading
#
# - [Getting Started](https://scikit-learn.org/stable/getting_started.html), in the scikit-learn
#   documentation, introduces `fit`, `predict` and the library's other main tools.
# - *Ordinary Least Squares and Ridge Regression*, in scikit-learn's gallery of examples, fits both
#   methods many times to a very small noisy sample, and shows that ridge is more stable.
# - *An Introduction to Statistical Learning with Applications in Python* (James, Witten, Hastie,
#   Tibshirani and Taylor, 2023) is a textbook on regression and many other methods, with Python labs
#   and little advanced mathematics.
