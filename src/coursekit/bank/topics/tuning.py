from fractions import Fraction
from functools import partial

from coursekit.bank.numbers import d, numbers, require, several, steps
from coursekit.bank.pictures import plot_curves, plot_error_bars
from coursekit.bank.problems import Mistake, Picture, Problem, Topic

TOPIC = Topic("tuning", "Choosing the penalty")
CANDIDATES = numbers("0.01 0.03 0.1 0.3 1 3 10 30 100 300 1000 3000")
NOISE = 20


@TOPIC.template(
    "Read a cross-validation curve",
    "regularization.qmd#sec-choose",
    first=range(2, 6),
    best=range(2, 5),
    signal=steps(12, 30, 2),
    overfit=numbers("14 16 18"),
    score=["Mean squared error", "R²"],
)
def read_curve(first: int, best: int, signal: Fraction, overfit: Fraction, score: str) -> Problem:
    grid = CANDIDATES[first : first + 7]
    # Ridge's expected errors on perpendicular columns. Least squares would fit `overfit` of the
    # noise, and the best penalty keeps the share signal/(signal + overfit) of each coefficient.
    kept = [signal / (signal + overfit * c / grid[best]) for c in grid]
    training = [NOISE + (signal + overfit) * (1 - f) ** 2 - overfit for f in kept]
    validation = [NOISE + signal * (1 - f) ** 2 + overfit * f**2 for f in kept]
    is_error = score != "R²"
    if not is_error:
        training, validation = (
            [1 - error / (NOISE + signal) for error in errors] for errors in (training, validation)
        )
    name, top = ("error", "lowest") if is_error else ("$R^2$", "highest")
    return Problem(
        f"""A ridge model is fitted at seven penalties.
        The figure shows its {name} on the training rows and under cross-validation.
        Which $c$ should you expect to predict new rows best?""",
        grid[best],
        f"""Only the cross-validated curve is measured on rows that the fit did not see.
        Its {name} is {top} at $c = {d(grid[best])}$.
        A weaker penalty overfits, and a stronger one underfits.""",
        [
            Mistake(
                grid[0],
                "You followed the training curve.",
                "It always votes for the weakest penalty, so it cannot choose.",
            ),
            Mistake(
                grid[-1],
                "You chose where the two curves are closest.",
                "They come together when a model is too simple to fit anything, signal or noise.",
            ),
        ],
        Picture(
            f"Line chart of {score.replace('Mean', 'mean')} against the penalty c. "
            + " ".join(
                f"At {d(c)}: training {float(fit):.2f}, cross-validated {float(held):.2f}."
                for c, fit, held in zip(grid, training, validation, strict=True)
            ),
            partial(plot_curves, grid, training, validation, score),
        ),
    )


@TOPIC.template(
    "Apply the one-standard-error rule",
    "trusting-a-short-list.qmd#sec-one-se",
    parameter=["alpha", "C"],
    first=range(3),
    best=[1, 2],
    reach=[1, 2],
    lowest=steps(10, 36),
    error=numbers("1 2"),
)
def one_standard_error(
    parameter: str, first: int, best: int, reach: int, lowest: Fraction, error: Fraction
) -> Problem:
    # From the weakest penalty to the strongest, in standard errors above the minimum.
    within = numbers("0.2 0.6")[-reach:]
    rises = [*numbers("1.5 0.5")[-best:], Fraction(0), *within, *numbers("1.5 2.7 4 5")][:7]
    means = [lowest + error * rise for rise in rises]
    grid = CANDIDATES[first : first + 7]
    is_inverse = parameter == "C"
    by_strength, plotted = (grid[::-1], means[::-1]) if is_inverse else (grid, means)
    chosen = best + reach
    model, score = (
        ("an L1-penalized logistic model", "Error rate (%)")
        if is_inverse
        else ("a lasso", "Mean squared error")
    )
    direction = "smaller" if is_inverse else "larger"
    return Problem(
        f"""The figure shows the cross-validated error of {model}
        at seven values of scikit-learn's `{parameter}`.
        Each bar reaches one standard error above and below its mean.
        Which `{parameter}` does the one-standard-error rule choose?""",
        by_strength[chosen],
        f"""The lowest mean is ${d(lowest)}$, where `{parameter}` is ${d(by_strength[best])}$.
        The top of its bar, ${d(lowest)} + {d(error)} = {d(lowest + error)}$, is the limit.
        The rule takes the strongest penalty whose mean is within the limit,
        and a stronger penalty is a {direction} `{parameter}`.
        At ${d(by_strength[chosen])}$ the mean is ${d(means[chosen])}$,
        and at ${d(by_strength[chosen + 1])}$ it is ${d(means[chosen + 1])}$, which is too high.
        So the rule chooses ${d(by_strength[chosen])}$.""",
        [
            Mistake(
                by_strength[best],
                "You took the minimum.",
                "The rule goes on from there, to the strongest penalty that is nearly as good.",
            ),
            Mistake(
                by_strength[best - 1],
                "You moved towards the weaker penalty.",
                f"The rule wants a simpler model, which is a {direction} `{parameter}`.",
            ),
            Mistake(
                by_strength[chosen + 1],
                "You went on while the bars overlapped.",
                "It is the mean itself that must lie under the top of the best point's bar.",
            ),
        ],
        Picture(
            f"Line chart of cross-validated error against {parameter}, "
            f"with bars of plus and minus {d(error)}. "
            + " ".join(f"At {d(x)}: {d(mean)}." for x, mean in zip(grid, plotted, strict=True)),
            partial(plot_error_bars, grid, plotted, [error] * 7, parameter, score),
        ),
    )


@TOPIC.template(
    "Find the one-standard-error limit",
    "trusting-a-short-list.qmd#sec-one-se",
    root=numbers("2 3 4 5"),
    mean=steps(8, 60),
    error=steps(0.5, 8, 0.5),
)
def error_limit(root: Fraction, mean: Fraction, error: Fraction) -> Problem:
    folds, sd = root**2, error * root
    require(sd < mean * Fraction(3, 5))
    return Problem(
        f"""You choose a penalty by cross-validation with ${d(folds)}$ folds.
        At the best penalty, the folds' errors have mean ${d(mean)}$
        and standard deviation ${d(sd)}$.
        What is the highest mean error that the one-standard-error rule would accept?""",
        mean + error,
        rf"""The standard error of the mean is the standard deviation
        over the square root of the number of folds: ${d(sd)}/\sqrt{{{d(folds)}}} = {d(error)}$.
        The rule accepts a mean up to that far above the best:
        ${d(mean)} + {d(error)} = {d(mean + error)}$.""",
        [
            Mistake(
                mean + sd,
                "You added a standard deviation.",
                r"A mean of $k$ folds is steadier than one fold, so divide by $\sqrt{k}$.",
            ),
            Mistake(
                mean + sd / folds,
                r"You divided by $k$, not $\sqrt{k}$.",
                "It is the variance of a mean that is divided by the number of folds, $k$.",
            ),
            Mistake(
                mean - error,
                "You subtracted the standard error.",
                "No penalty has a mean below the best. The rule accepts one a little above it.",
            ),
        ],
    )


# For each column: a step that uses one row at a time, a step that learns from them all, and what.
# None of the second kind only shifts or rescales, since the pipeline's scaler would undo that.
PREPARATIONS = {
    "age": [
        ('X["age"].fillna(40)', 'X["age"].fillna(X["age"].median())', "the median age"),
        ('X["age"] > 65', 'X["age"] > X["age"].mean()', "the mean age"),
        (
            'X["age"].clip(upper=80)',
            'X["age"].clip(upper=X["age"].quantile(0.9))',
            "a quantile of age",
        ),
    ],
    "pay": [
        ('X["pay"] / 1000', 'pd.qcut(X["pay"], 10, labels=False)', "the deciles of pay"),
        ('np.log(X["pay"])', 'X["pay"].rank()', "the ranking of pay"),
        ('X["pay"] > 50_000', 'X["pay"] > X["pay"].median()', "the median pay"),
    ],
    "town": [
        (
            'X["town"] == "Ames"',
            'y.groupby(X["town"]).transform("mean")',
            "each town's mean outcome",
        ),
        (
            'X["town"].isin(["Ames", "Boone"])',
            'X["town"].map(X["town"].value_counts())',
            "the count of each town",
        ),
        (
            'X["town"] != "Boone"',
            'X["town"].map(y.groupby(X["town"]).median())',
            "each town's median outcome",
        ),
    ],
    "debt": [
        ('X["debt"].fillna(0)', 'X["debt"].fillna(X["debt"].mean())', "the mean debt"),
        ('X["debt"] > 5000', 'X["debt"] > X["debt"].quantile(0.75)', "a quantile of debt"),
        ('X["debt"] ** 0.5', 'X["debt"].rank(pct=True)', "the ranking of debt"),
    ],
    "calls": [
        (
            'X["calls"].clip(upper=20)',
            'X["calls"].clip(upper=X["calls"].median())',
            "the median number of calls",
        ),
        (
            'pd.cut(X["calls"], [-1, 9, 999], labels=False)',
            'pd.cut(X["calls"], 4, labels=False)',
            "the edges of its four bins",
        ),
        (
            '(X["calls"] - 12) ** 2',
            '(X["calls"] - X["calls"].mean()) ** 2',
            "the mean number of calls",
        ),
    ],
    "plan": [
        ('X["plan"] == "gold"', 'X["plan"] == X["plan"].mode()[0]', "the commonest plan"),
        (
            'X["plan"].map({"basic": 0, "plus": 15, "gold": 30})',
            'y.groupby(X["plan"]).transform("max")',
            "each plan's largest outcome",
        ),
        (
            'X["plan"] != "basic"',
            'X.groupby("plan")["plan"].transform("size")',
            "the count of each plan",
        ),
    ],
}
NO_LEAK = "None of them"


@TOPIC.template(
    "Find the leak",
    "regularization.qmd#sec-standardize",
    columns=several(list(PREPARATIONS), 3),
    versions=lambda random: tuple(random.choices(range(3), k=3)),
    leak=[1, 2, 3, 7, None],
)
def find_leak(columns: tuple[str, ...], versions: tuple[int, ...], leak: int | None) -> Problem:
    chosen = [PREPARATIONS[name][version] for name, version in zip(columns, versions, strict=True)]
    lines = [
        *(f'X["{columns[i]}"] = {chosen[i][leak == i + 1]}' for i in range(3)),
        "X_train, X_test, y_train, y_test = train_test_split(X, y)",
        "pipe = make_pipeline(SimpleImputer(), StandardScaler(), Ridge())",
        'search = GridSearchCV(pipe, {"ridge__alpha": [1, 10, 100]})',
        "search.fit(X, y)" if leak == 7 else "search.fit(X_train, y_train)",
        "print(search.score(X_test, y_test))",
    ]
    code = "\n".join(f"{number}. `{line}`" for number, line in enumerate(lines, 1))
    if leak is None:
        working = """Lines 1 to 3 come before the split, but each treats every row on its own.
        The imputer, the scaler and the penalty are all fitted in line 7, to the training rows.
        The test rows are used once, to score, so nothing leaks."""
    elif leak == 7:
        working = """Line 7 fits the search to all the rows, the test rows among them.
        Line 8 then scores the model on rows that it has already seen.
        The search should be given `X_train` and `y_train`.
        Lines 1 to 3 are safe, because each treats every row on its own."""
    else:
        working = f"""Line {leak} computes {chosen[leak - 1][2]} from all the rows,
        so the test rows help to prepare the training rows.
        A step that learns anything from the data belongs inside the pipeline.
        The other two steps before the split are safe, because each treats every row on its own."""
    mistakes = [
        Mistake(
            f"Line {number}",
            "You blamed a step that learns nothing.",
            f"Line {number} treats each row on its own, so it is safe before the split.",
        )
        for number in (1, 2, 3)
    ]
    mistakes += [
        Mistake(
            "Line 7",
            "You blamed the search.",
            "It is given only the training rows, and cuts its folds from those.",
        ),
        Mistake(
            NO_LEAK,
            "You trusted the pipeline to cover everything.",
            "It protects only the steps inside it, and only if it is fitted to the training rows.",
        ),
    ]
    answer = f"Line {leak}" if leak else NO_LEAK
    return Problem(
        f"""`X` is a table of customers, and `y` is what each one spent.
        Which line, if any, lets the test rows influence the fitted model?

        {code}""",
        answer,
        working,
        [mistake for mistake in mistakes if mistake.answer != answer],
        in_order=True,
    )
