# The one solved source of the notebook. Keep it private. docs/assignments.md explains its tags.

# %% [markdown]
# # The desk's records arrive
#
# {{byline}}
#
# *In Colab, first choose File, Save a copy in Drive. Until you do, your work is not saved.*
#
# Your memo went down well, and the lending desk has sent its records. They say something that the
# prototype never did: whether each loan was **repaid**. They also have text, gaps, and businesses
# that borrowed more than once. The manager now asks: **to whom should we lend, what is a model
# worth to us, and does your short list still stand?**
#
# The records are simulated, from a new truth, so the answers from class do not carry over.
#
# | | you write | minutes |
# |---|---|---|
# | Part 1. The pipeline | one function, one answer | 25 |
# | Part 2. An honest score | two functions, one answer | 30 |
# | Part 3. The decision | two functions, one answer | 30 |
# | Part 4. The short list, again | one function | 15 |
# | The revised memo | five or six sentences | 20 |
#
# Work alone, with the lessons *A real table* and *From probabilities to decisions* at hand. The six
# functions are **autograded**, 5 points each, on data that you have not seen. So keep their names,
# and have them work from their arguments. Each is checked at once, and none needs another to pass.
# The written answers and the memo count as participation.
#
# **Your name.** Double-click the next cell and type it.

# %% Your name [markdown] tags=["answer"] id="members"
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
from .simulator import CATEGORICAL, DRIVERS, NUMERIC, OTHER, section_seed, simulate

# %% The instant checks tags=["embed", "display"]
from coursekit.assignments.checks import Checker
from .trials import EXERCISES

check = Checker(EXERCISES, r"""{{keys}}""")

# %% The plots tags=["embed", "display"]
from .plots import plot_calibration, plot_frequencies, plot_losses

# %%
import numpy as np
import pandas as pd
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.metrics import log_loss
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

SECTION = "{{section}}"

# %%
records = simulate(section_seed(SECTION))
numeric, categorical = list(NUMERIC), list(CATEGORICAL)

X = records[numeric + categorical]
y = records["defaulted"].to_numpy()
groups = records["business"].to_numpy()
amounts = records["amount"].to_numpy()

print(f"{len(y):,} loans to {len(set(groups)):,} businesses, of which {y.mean():.0%} defaulted")
pd.DataFrame(
    {
        "meaning": NUMERIC | CATEGORICAL | OTHER,
        "distinct values": records.nunique(),
        "blanks": records.isna().sum(),
    }
)

# %% [markdown]
# ## Part 1. The pipeline (25 minutes)
#
# ### 1a. Prepare every column (autograded)
#
# Return an unfitted transformer that turns a table like `records` into numbers.
#
# - In the `numeric` columns, fill each gap with the median, add an indicator for each column that
#   had gaps, and then standardize them all, indicators included.
# - In the `categorical` columns, make a blank a level of its own. Then give every level a column of
#   zeros and ones: none dropped, none pooled, none scaled. A level that was not seen in training
#   must become all zeros, not an error.
# - Drop any other column.
#
# The lesson pools rare levels. Leave that out here: in Part 2 you will see what they do.
#
# Useful: `ColumnTransformer`, `make_pipeline`, and the options of `SimpleImputer` and
# `OneHotEncoder`.


# %% tags=["exercise"] id="make_preprocessor"
def make_preprocessor(numeric, categorical):
    """An unfitted transformer, given two lists of column names."""
    # BEGIN SOLUTION
    fill_numbers = SimpleImputer(strategy="median", add_indicator=True)
    name_blanks = SimpleImputer(strategy="constant", fill_value="blank")
    for_numbers = make_pipeline(fill_numbers, StandardScaler())
    for_text = make_pipeline(name_blanks, OneHotEncoder(handle_unknown="ignore"))
    steps = [("numeric", for_numbers, numeric), ("categorical", for_text, categorical)]
    return ColumnTransformer(steps)
    # END SOLUTION


# %%
if check(make_preprocessor):
    width = make_preprocessor(numeric, categorical).fit_transform(X).shape[1]
    print(f"{X.shape[1]} columns become {width}.")
    print(f"Dropping the incomplete rows would keep {len(X.dropna()) / len(X):.0%} of the loans.")
    default_rates = {
        name: (y[X[name].isna()].mean(), y[X[name].notna()].mean())
        for name in X.columns[X.isna().any()]
    }
    for name, (if_blank, otherwise) in default_rates.items():
        print(f"{name}: {if_blank:.0%} default when it is blank, and {otherwise:.0%} when not.")

# %% [markdown]
# **Question 1.** Which blanks carry information, and why might they? If the desk dropped its
# incomplete rows, how would the loans that remain mislead it?

# %% Question 1 [markdown] tags=["answer"] id="question-1"
# BEGIN SOLUTION
# A blank revenue means that no tax return was filed, and blank collateral that nothing was pledged.
# Both are facts about the business, and those loans default far more often. A blank credit score is
# an accident at the bureau, and says little. Dropping incomplete rows would remove the riskiest
# borrowers, so the desk would underrate its risk and could not score the next such applicant.
# END SOLUTION

# %% [markdown]
# ## Part 2. An honest score (30 minutes)
#
# The desk will use the model on businesses that it has **not lent to before**. Here is a logistic
# model with our penalty $c$, spelt so that it is right in every version of scikit-learn.


# %%
def logistic(c, l1=False):
    """Minimizes the negative log-likelihood plus c times the squared L2 norm, or the L1 norm."""
    return penalized_logistic(alpha=c if l1 else 2 * c, l1=l1)


# %% [markdown]
# ### 2a. Probabilities for strangers (autograded)
#
# Split the rows into `n_folds` folds of about equal size, so that all of a group's rows fall in the
# same fold. Give each row its probability of a default ($y = 1$), from a copy of `model` that was
# fitted on the other folds. `X` is a DataFrame; `y` and `groups` are arrays.
#
# Useful: `cross_val_predict` and its `cv`, `groups` and `method`.


# %% tags=["exercise"] id="held_out_probabilities"
def held_out_probabilities(model, X, y, groups, n_folds):
    """An array with one probability per row, in the order of the rows."""
    # BEGIN SOLUTION
    by_business = {"cv": GroupKFold(n_folds), "groups": groups}
    return cross_val_predict(model, X, y, method="predict_proba", **by_business)[:, 1]
    # END SOLUTION


# %%
if check(held_out_probabilities) and check(make_preprocessor, quiet=True):
    # A group for every row is the same as having no groups.
    each_alone = np.random.RandomState(0).permutation(len(y))
    by_loan, by_business = {}, {}
    for c in (0.02, 0.1, 0.5, 2, 10, 50, 250):
        model = make_pipeline(make_preprocessor(numeric, categorical), logistic(c))
        by_loan[c] = np.asarray(held_out_probabilities(model, X, y, each_alone, 5))
        by_business[c] = np.asarray(held_out_probabilities(model, X, y, groups, 5))

    kinds = {"folds of shuffled loans": by_loan, "folds of whole businesses": by_business}
    losses = pd.DataFrame({kind: {c: log_loss(y, q[c]) for c in q} for kind, q in kinds.items()})
    plot_losses(losses, log_loss(y, np.full(len(y), y.mean())))

# %% [markdown]
# ### 2b. Choose the penalty (autograded)
#
# `held_out` is a dictionary from each penalty $c$ to its held-out probabilities. The desk will
# compare a probability with a threshold, so the numbers matter, not only their order. Return the
# penalty whose probabilities are best by the score that suits that use.


# %% tags=["exercise"] id="best_penalty"
def best_penalty(y, held_out):
    """One number: a key of held_out."""
    # BEGIN SOLUTION
    return min(held_out, key=lambda penalty: log_loss(y, held_out[penalty]))
    # END SOLUTION


# %%
def ready():
    """Whether the held-out probabilities can be had."""
    needed = (make_preprocessor, held_out_probabilities, best_penalty)
    return all(check(function, quiet=True) for function in needed)


if check(best_penalty) and ready():
    shuffled_c, best_c = best_penalty(y, by_loan), best_penalty(y, by_business)
    q = by_business[best_c]
    promised, delivered = losses.loc[shuffled_c]
    print(f"Shuffled folds pick c = {shuffled_c}, and promise a log loss of {promised:.3f}.")
    print(f"On businesses that it has not met, that model gets {delivered:.3f}.")
    print(f"Grouped folds pick c = {best_c}, which gets {log_loss(y, q):.3f}.")
    outcomes = pd.DataFrame({"predicted": q, "observed": y})
    plot_calibration(outcomes.groupby(pd.qcut(q, 10), observed=True).mean())

# %% [markdown]
# **Question 2.** The business's number is not among the features. So how do shuffled folds let the
# model recognize a business (see the table in Set-up), and why do they favour a weaker penalty?

# %% Question 2 [markdown] tags=["answer"] id="question-2"
# BEGIN SOLUTION
# There are hundreds of streets, with only a few businesses on each, so a street's column nearly
# names the business. A business that defaults once tends to default again, and shuffled folds train
# on its other loans. A weak penalty lets the model memorize that, and is rewarded for it. For a new
# business the street's weight is noise, so grouped folds choose a penalty that shrinks it away.
# END SOLUTION

# %% [markdown]
# ## Part 3. The decision (30 minutes)
#
# The desk has worked out its terms. A loan that is repaid earns `profit_rate` times its amount, and
# one that defaults loses `loss_rate` times its amount. **Every loan that it makes** also takes
# `cost` dollars of staff time, repaid or not. A refusal earns and costs nothing.

# %%
TERMS = {"profit_rate": 0.12, "loss_rate": 0.6, "cost": 400}

# %% [markdown]
# ### 3a. A threshold for each loan (autograded)
#
# The desk should lend when the expected profit is positive. For each amount, return the probability
# of default at which the expected profit is exactly zero. This is the lesson's threshold, with a
# false alarm and a miss that depend on the amount: work out both on paper first. A loan too small
# to cover its cost gets a negative threshold, which means never.


# %% tags=["exercise"] id="lending_thresholds"
def lending_thresholds(amounts, profit_rate, loss_rate, cost):
    """An array with one threshold per amount."""
    # BEGIN SOLUTION
    if_repaid, if_not = profit_rate * amounts - cost, loss_rate * amounts + cost
    return if_repaid / (if_repaid + if_not)
    # END SOLUTION


# %%
if check(lending_thresholds):
    sizes = np.array([5_000, 20_000, 80_000])
    for size, threshold in zip(sizes, lending_thresholds(sizes, **TERMS), strict=True):
        print(f"Lend {size:,} dollars if the chance of default is below {threshold:.1%}.")

# %% [markdown]
# ### 3b. What a rule would have earned (autograded)
#
# `lend` is True for the applications that a rule accepts, and `defaulted` is 1 for those that would
# go bad. Return the desk's average profit per application, refusals included.


# %% tags=["exercise"] id="average_profit"
def average_profit(lend, defaulted, amounts, profit_rate, loss_rate, cost):
    """One number, in dollars."""
    # BEGIN SOLUTION
    if_lent = np.where(defaulted == 1, -loss_rate, profit_rate) * amounts - cost
    return np.mean(lend * if_lent)
    # END SOLUTION


# %%
if check(average_profit) and check(lending_thresholds, quiet=True) and ready():
    rules = {
        "Lend to all, as the desk did": np.full(len(y), True),
        "Lend if q is below 0.5": q < 0.5,
        "Lend if q is below its threshold": q < np.asarray(lending_thresholds(amounts, **TERMS)),
    }
    profits = [average_profit(lend, y, amounts, **TERMS) for lend in rules.values()]
    accuracies = [np.mean(lend == (y == 0)) for lend in rules.values()]
    for (rule, lend), profit, accuracy in zip(rules.items(), profits, accuracies, strict=True):
        print(f"{rule}: accepts {lend.mean():.1%}, and is right about {accuracy:.0%}.")
        print(f"    It earns {profit:,.0f} dollars per application.")

# %% [markdown]
# **Question 3.** Which rule earns most, and which is least often right? Explain how both can be
# true, why a small loan faces a stricter threshold, and why your calibration plot matters.

# %% Question 3 [markdown] tags=["answer"] id="question-3"
# BEGIN SOLUTION
# The thresholds from the terms earn most, and are least often right. On a typical loan a default
# costs about {{loss_to_profit}} times what repayment earns, so it pays to refuse several good loans
# to avoid one bad one, and accuracy counts the two mistakes alike. The fixed cost eats more of a
# small loan's profit, which leaves less to cover its risk. The formula treats q as a true chance,
# and the plot shows that it roughly is.
# END SOLUTION

# %% [markdown]
# ## Part 4. The short list, again (15 minutes)
#
# ### 4a. Resample whole businesses (autograded)
#
# A business's loans are not independent, so resampling single loans would make the evidence look
# firmer than it is. Draw as many businesses as there are, with replacement, and return the row
# numbers of all their loans. A business that is drawn twice gives its rows twice.
#
# Useful: `np.unique`, `rng.choice`, `np.flatnonzero` and `np.concatenate`.


# %% tags=["exercise"] id="resample_businesses"
def resample_businesses(groups, rng):
    """An array of row numbers."""
    # BEGIN SOLUTION
    businesses = np.unique(groups)
    chosen = rng.choice(businesses, size=len(businesses))
    return np.concatenate([np.flatnonzero(groups == business) for business in chosen])
    # END SOLUTION


# %% [markdown]
# The next cell fits an L1 model to each resample, with a deliberately strong penalty, as in class.
# A category counts as kept when any of its levels has a weight that is not zero. Whether a number
# is blank counts apart from its value. `REVEAL` marks the **drivers**, which affect repayment.

# %%
REVEAL = False  # When you have read off your list, change this to True and run the cell again.

if check(resample_businesses) and check(make_preprocessor, quiet=True):
    rng, kept = np.random.default_rng(0), []
    with_gaps = [name for name in numeric if X[name].isna().any()]
    for _ in range(30):
        rows = resample_businesses(groups, rng)
        model = make_pipeline(make_preprocessor(numeric, categorical), logistic(35, l1=True))
        model.fit(X.iloc[rows], y[rows])
        features = model[0].get_feature_names_out()[model[-1].coef_[0] != 0]
        indicators = {feature for feature in features if "missingindicator" in feature}
        kept.append(
            {name: any(name in f for f in set(features) - indicators) for name in X}
            | {f"{name} is blank": any(name in f for f in indicators) for name in with_gaps}
        )
    frequency = pd.DataFrame(kept).mean()
    short_list = list(frequency.index[frequency >= 0.9])
    print("Kept in nine resamples out of ten:", ", ".join(short_list))
    plot_frequencies(frequency, DRIVERS if REVEAL else None)

# %% [markdown]
# ## The revised memo (20 minutes)
#
# In class, the desk's *decisions* were predicted by the credit score, the overdraft rate, area
# income, revenue and debt. These records lack the overdraft rate, but they have the rest.
#
# **Memo to the desk.** In five or six sentences, for the same manager: what rule should the desk
# follow, and what is it worth? What should it now verify, and what changes from your first memo?
# End with the caveat that matters most. Ask yourself which applicants these records lack.

# %% Memo to the desk [markdown] tags=["answer"] id="memo"
# BEGIN SOLUTION
# Lend when the model puts the chance of default below the break-even level, which is about
# {{threshold}} for a typical loan and less for a small one. On past loans to businesses that the
# model had not seen, that rule would have earned {{gain}} dollars more per application than lending
# to all. Verify the credit score, the debt ratio, how long customers take to pay, the industry, and
# whether there is a tax return and collateral. Area income predicted your past decisions but tells
# us little or nothing about repayment, so drop it; the wait for invoices, which we passed over,
# does matter. These records hold only the loans that you approved, so they cannot say how the
# applicants whom you refused would have done: use the rule to refuse more wisely, not yet to accept
# more.
# END SOLUTION

# %% [markdown]
# ## Hand in
#
# Restart and run all cells, and read the report below. Then download the notebook (in Colab:
# File, Download, Download .ipynb) and upload it to Gradescope.

# %% tags=["display"]
check.show_what_is_left()
