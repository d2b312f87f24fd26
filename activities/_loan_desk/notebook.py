# The one solved source of the notebook. Keep it private. docs/assignments.md explains its tags.

# %% [markdown]
# # The loan desk
#
# {{byline}}
#
# *In Colab, first choose File, Save a copy in Drive. Until you do, your work is not saved.*
#
# A credit union's small-business lending desk collects twelve attributes of each applicant, and
# has time to verify only a few by hand. **Which should those be? And why do some of its model's
# weights swing every time it is refitted?** Member records cannot be shared, so you have simulated
# applicants. That has one advantage: at the end you can check your advice against the truth.
#
# | | you write | minutes |
# |---|---|---|
# | Set-up | your names | 2 |
# | Part 1. Diagnose | two functions, one answer | 9 |
# | Part 2. Ridge against lasso | two functions, one answer | 12 |
# | Part 3. The short list | two functions, one answer | 10 |
# | The memo | four or five sentences | 7 |
#
# The six functions are **autograded**, 5 points each, and none needs more than six lines. The
# grader calls them on applicants that you have not seen, so keep their names, and have them work
# from their arguments, which are NumPy arrays. The cell after each one checks it at once. The
# written answers and the memo count as participation.
#
# **Group members.** Double-click the next cell and type your names, separated by commas.

# %% Group members [markdown] tags=["answer"] id="members"
# BEGIN SOLUTION
# Model solution
# END SOLUTION

# %% [markdown]
# ## Set-up
#
# Run the next five cells. The first three are machinery. Leave them folded: the simulator's code
# would spoil the ending.

# %% The simulator tags=["embed"]
from regcourse.sklearn_versions import penalized_logistic
from .simulator import ATTRIBUTES, COPY_OF, EFFECTS, section_seed, simulate

# %% The instant checks tags=["embed", "display"]
from coursekit.assignments.checks import Checker
from .trials import EXERCISES

check = Checker(EXERCISES, r"""{{keys}}""")

# %% The plots tags=["embed", "display"]
from .plots import plot_frequencies, plot_paths, plot_scaling, plot_swings

# %%
import numpy as np
import pandas as pd
from sklearn.linear_model import Lasso, LinearRegression, LogisticRegression, Ridge
from sklearn.model_selection import KFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

SECTION = "{{section}}"

# %%
applicants = simulate(section_seed(SECTION))
names = list(ATTRIBUTES)

X = applicants[names].to_numpy()  # the attributes, in their own units
Z = StandardScaler().fit_transform(X)  # the same, standardized
y = applicants["review_score"].to_numpy()  # an underwriter's score; higher is safer
approved = applicants["approved"].to_numpy()  # 1 or 0
correlations = applicants[names].corr()

print(f"{len(applicants)} applicants, of whom {approved.mean():.0%} were approved")
pd.DataFrame(
    {
        "meaning": [attribute.meaning for attribute in ATTRIBUTES.values()],
        "unit": [attribute.unit for attribute in ATTRIBUTES.values()],
        "mean": [f"{mean:,.5g}" if mean < 1e4 else f"{mean:,.0f}" for mean in X.mean(axis=0)],
        "standard deviation": [f"{sd:.2g}" if sd < 10 else f"{sd:,.0f}" for sd in X.std(axis=0)],
    },
    index=names,
)

# %% [markdown]
# ## Part 1. Diagnose (9 minutes)
#
# ### 1a. The condition number (autograded)
#
# Return $\kappa(X)$, the largest singular value of $X$ divided by the smallest, for the matrix
# exactly as it is given. `np.linalg` has what you need.


# %% tags=["exercise"] id="condition_number"
def condition_number(X):
    """One number: the condition number of X."""
    # BEGIN SOLUTION
    singular_values = np.linalg.svd(X, compute_uv=False)
    return singular_values.max() / singular_values.min()
    # END SOLUTION


# %%
if check(condition_number):
    kappa_raw, kappa_standardized = condition_number(X), condition_number(Z)
    print(f"κ in the attributes' own units: {kappa_raw:,.0f}")
    print(f"κ after standardizing: {kappa_standardized:.0f} (above about 30 is a warning)")

# %% [markdown]
# ### 1b. Refit on resamples (autograded)
#
# The bootstrap imitates the desk's refits. One resample is $n$ rows drawn **with replacement**
# from the $n$ that you have. Fit least squares, with an intercept, to each resample, and collect
# the weights without the intercept.
#
# Useful: `rng.choice(n, size=n)` draws row numbers, and a fitted `LinearRegression()` keeps its
# weights in `.coef_`.


# %% tags=["exercise"] id="bootstrap_ols"
def bootstrap_ols(Z, y, n_resamples, rng):
    """An array with one row per resample and one column per attribute."""
    refits = []
    for _ in range(n_resamples):
        # BEGIN SOLUTION: Draw the rows, fit them, and append the weights to refits.
        drawn = rng.choice(len(y), size=len(y))
        refits.append(LinearRegression().fit(Z[drawn], y[drawn]).coef_)
        # END SOLUTION
    return np.array(refits)


# %%
if check(bootstrap_ols):
    resampled_weights = np.asarray(bootstrap_ols(Z, y, 100, np.random.default_rng(0)))
    plot_swings(resampled_weights, correlations)

    odd = Z.copy()  # the same applicants, with deposits that no longer match their revenue
    odd[:, names.index("bank_deposits")] += 1
    usual_swing, odd_swing = ((rows @ resampled_weights.T).std(axis=1).mean() for rows in (Z, odd))
    print(f"Scores differ between applicants by about {y.std():.0f} points (one SD).")
    print(f"From refit to refit, an applicant's predicted score swings by {usual_swing:.1f}.")
    print(f"With deposits one SD higher than revenue suggests, it swings by {odd_swing:.1f}.")

# %% [markdown]
# **Question 1.** Standardizing removed most of κ. What did it remove, and what is left? Use the
# plot and the numbers under it to tell the desk why some weights swing, and whether its
# predictions swing with them.

# %% Question 1 [markdown] tags=["answer"] id="question-1"
# BEGIN SOLUTION
# Standardizing removed the units: collateral is in dollars and the overdraft rate is a tiny
# fraction. What is left is collinearity. Revenue and deposits are near-copies, as are total debt
# and the debt payment, so the data fix each pair's sum but not its split. Predictions depend on
# the sum, and stay steady as long as new applicants' copies agree as closely as these do.
# END SOLUTION

# %% [markdown]
# ## Part 2. Ridge against lasso (12 minutes)
#
# As in the notes, we minimize $\|X\beta - y\|^2 + c\,R(\beta)$. For ridge, scikit-learn's `alpha`
# is our $c$, so here is the whole ridge path.


# %%
def ridge_weights(Z, y, penalties):
    """An array with one row per penalty c and one column per attribute."""
    return np.array([Ridge(alpha=c).fit(Z, y).coef_ for c in penalties])


# %% [markdown]
# ### 2a. The lasso path (autograded)
#
# Do the same for the lasso. Take care: with $n$ rows, scikit-learn's `Lasso` minimizes
#
# $$\frac{1}{2n}\|X\beta - y\|^2 + \text{alpha} \cdot \|\beta\|_1,$$
#
# so work out which `alpha` matches our $c$. Use the columns as given, with no further scaling.
# Near-copies slow the solver down, so pass `max_iter=100_000`.


# %% tags=["exercise"] id="lasso_weights"
def lasso_weights(Z, y, penalties):
    """An array with one row per penalty c, in the order given, and one column per attribute."""
    # BEGIN SOLUTION
    lassos = [Lasso(alpha=c / (2 * len(y)), max_iter=100_000) for c in penalties]
    return np.array([lasso.fit(Z, y).coef_ for lasso in lassos])
    # END SOLUTION


# %%
if check(lasso_weights):
    grid = np.geomspace(0.1, 100_000, 37)
    plot_paths(grid, ridge_weights(Z, y, grid), lasso_weights(Z, y, grid), correlations)

# %% [markdown]
# ### 2b. Score a penalty on held-out rows (autograded)
#
# Here the attributes arrive in their own units. Standardize them, fit the lasso with penalty $c$
# to the training rows, and return its mean squared error on the test rows. Nothing may be learned
# from the test rows, not even a mean.
#
# Useful: `make_pipeline(first_step, second_step)` has `.fit` and `.predict`, like any model.


# %% tags=["exercise"] id="held_out_error"
def held_out_error(X_train, y_train, X_test, y_test, c):
    """One number: the mean squared error on the test rows."""
    # BEGIN SOLUTION
    lasso = Lasso(alpha=c / (2 * len(y_train)), max_iter=100_000)
    pipeline = make_pipeline(StandardScaler(), lasso).fit(X_train, y_train)
    return np.mean((pipeline.predict(X_test) - y_test) ** 2)
    # END SOLUTION


# %% [markdown]
# The next cell uses your function to choose $c$ by five-fold cross-validation. Then it fits the
# lasso with that $c$ twice: to standardized columns, and to columns left in their own units.

# %%
if check(held_out_error) and check(lasso_weights, quiet=True):
    penalties = np.geomspace(10, 1000, 9)
    fold_errors = [
        [held_out_error(X[train], y[train], X[test], y[test], c) for c in penalties]
        for train, test in KFold(5).split(X)
    ]
    cv_errors = np.mean(fold_errors, axis=0)
    best_c = penalties[np.argmin(cv_errors)]

    standardized = np.ravel(lasso_weights(Z, y, np.array([best_c])))
    forgetful = np.ravel(lasso_weights(X - X.mean(axis=0), y, np.array([best_c])))
    forgetful = forgetful * X.std(axis=0)  # the same fit, in points per standard deviation

    misses = []
    for train, test in KFold(5).split(X):
        centred = X - X[train].mean(axis=0)
        weights = np.ravel(lasso_weights(centred[train], y[train], np.array([best_c])))
        misses.extend(y[train].mean() + centred[test] @ weights - y[test])
    forgetful_error = np.mean(np.square(misses))

    print(f"Cross-validation picks c = {best_c:.0f}.")
    for label, weights, error in [
        ("Standardized", standardized, cv_errors.min()),
        ("Not standardized", forgetful, forgetful_error),
    ]:
        dropped = ", ".join(np.array(names)[weights == 0]) or "nothing"
        print(f"{label}: held-out error {error:.0f}. The lasso drops {dropped}.")
    plot_scaling(penalties, cv_errors, standardized, forgetful, names)

# %% [markdown]
# **Question 2.** How does ridge treat a pair of near-copies, and how does the lasso? Which strong
# attribute is lost when you forget to standardize, why that one (see the table in Set-up), and
# what does it cost in error?

# %% Question 2 [markdown] tags=["answer"] id="question-2"
# BEGIN SOLUTION
# As c grows, ridge soon gives both copies the same weight, and it zeroes nothing. The lasso pays
# the same for any same-sign split, so small accidents of the sample decide the split, and it often
# gives everything to one copy. Without standardizing it loses overdraft_rate: values so small need
# a weight in the thousands, and the penalty charges for the weight, not for its effect. The
# held-out error rises by all that the attribute explained. A far smaller c would bring it back,
# but would barely penalize the rest: no one c suits all the units.
# END SOLUTION

# %% [markdown]
# ## Part 3. The short list (10 minutes)
#
# The desk's real decision is yes or no, so now predict `approved`. We minimize
# $-\ell(\beta) + c\,\|\beta\|_1$, where $\ell$ is the log-likelihood. scikit-learn has changed how
# it spells this model twice, so use this helper, which is right in every version.


# %%
def l1_logistic(C):
    """An unfitted model that minimizes C * (negative log-likelihood) + (L1 norm of the weights)."""
    return penalized_logistic(alpha=1 / C, l1=True, tol=1e-6)


# %% [markdown]
# ### 3a. One sparse fit (autograded)
#
# Fit the model with our penalty $c$ and return its weights. Compare the helper's objective with
# ours to find `C`. A fitted classifier keeps its weights in `.coef_[0]`.


# %% tags=["exercise"] id="approval_weights"
def approval_weights(Z, approved, c):
    """An array with one weight per attribute."""
    # BEGIN SOLUTION
    return l1_logistic(C=1 / c).fit(Z, approved).coef_[0]
    # END SOLUTION


# %% [markdown]
# Cross-validation aims at prediction, and tends to keep extra attributes that do no harm. The desk
# pays for each attribute that it verifies, so we choose a deliberately strong penalty.

# %%
STRONG_PENALTY = 30  # our c, not scikit-learn's C

if check(approval_weights):
    one_fit = np.ravel(approval_weights(Z, approved, STRONG_PENALTY))
    print("One fit keeps:", ", ".join(np.array(names)[one_fit != 0]))

# %% [markdown]
# ### 3b. How often is each attribute kept? (autograded)
#
# One fit's list may be luck. Resample as in 1b, call `approval_weights` on each resample, and
# return the fraction of resamples in which each weight is not zero. The short list is every
# attribute that is kept at least half the time.


# %% tags=["exercise"] id="selection_frequency"
def selection_frequency(Z, approved, c, n_resamples, rng):
    """An array with one number between 0 and 1 per attribute."""
    survivors = []
    for _ in range(n_resamples):
        # BEGIN SOLUTION: Draw the rows, fit them, and append which weights are not zero.
        drawn = rng.choice(len(approved), size=len(approved))
        survivors.append(approval_weights(Z[drawn], approved[drawn], c) != 0)
        # END SOLUTION
    # BEGIN SOLUTION: Return each attribute's average over the resamples.
    return np.mean(survivors, axis=0)
    # END SOLUTION


# %%
REVEAL = False  # When your group agrees on its list, change this to True and run the cell again.

if check(selection_frequency):
    frequency = np.ravel(
        selection_frequency(Z, approved, STRONG_PENALTY, 100, np.random.default_rng(0))
    )
    short_list = [name for name, kept in zip(names, frequency, strict=True) if kept >= 0.5]
    print("The short list:", ", ".join(short_list))
    plot_frequencies(frequency, names, truth=(EFFECTS, COPY_OF) if REVEAL else None)

    # The list was chosen on your applicants, so it is scored on new ones.
    newcomers = simulate(section_seed(SECTION + " later"), rows=5000)

    def accuracy(columns):
        model = make_pipeline(StandardScaler(), LogisticRegression())
        model.fit(applicants[columns], approved)
        return model.score(newcomers[columns], newcomers["approved"])

    short_accuracy, full_accuracy = accuracy(short_list), accuracy(names)
    print(f"Of {len(newcomers):,} new decisions, the short list predicts {short_accuracy:.0%}.")
    print(f"All twelve attributes predict {full_accuracy:.0%}.")

# %% [markdown]
# **Question 3.** Agree on a list, then set `REVEAL = True` above. What did the short list get
# right, and what does it cost in accuracy? What can the frequencies not tell you about a pair of
# near-copies?

# %% Question 3 [markdown] tags=["answer"] id="question-3"
# BEGIN SOLUTION
# The list has every driver, or its copy, and nothing irrelevant, and it predicts new decisions
# about as well as all twelve attributes do. It can hold both members of a pair: count them as one.
# Within a pair, the frequencies cannot say which is the driver: the two share the resamples
# between them, and the copy, which has no effect of its own, can be kept more often. Dropped does
# not mean irrelevant, and kept does not mean causal.
# END SOLUTION

# %% [markdown]
# ## The memo (7 minutes)
#
# **Memo to the desk.** In four or five sentences, for a manager who has never heard of the lasso:
# which attributes should the desk verify, why did its weights swing, and what is the one caveat
# that matters most before it acts on your list? Ask what `approved` records, and whom your list
# could harm.

# %% Memo to the desk [markdown] tags=["answer"] id="memo"
# BEGIN SOLUTION
# Verify five things: the credit score, the overdraft rate, area income, one of revenue and
# deposits, and one of total debt and the debt payment; the other attributes added nothing that
# held up when we refitted. The two members of each pair carry almost the same information, which
# is why your weights swing while their total does not, so verify whichever is cheaper or harder to
# fake. The caveat that matters most is that this list predicts your past decisions, and does not
# show that they were fair. Area income describes a neighbourhood, not an applicant, and can stand
# in for race or national origin. Have it reviewed for fair lending before anyone relies on it.
# END SOLUTION

# %% [markdown]
# ## Hand in
#
# Restart and run all cells, and read the report below. Then download the notebook (in Colab:
# File, Download, Download .ipynb), upload it to Gradescope once for the group, and add your
# partners to the submission.

# %% tags=["display"]
check.show_what_is_left()
