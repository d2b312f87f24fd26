from fractions import Fraction
from math import sqrt

from coursekit.bank.numbers import d, listed, numbers, require, steps, term
from coursekit.bank.problems import Mistake, Problem, Topic

TOPIC = Topic("collinearity", "Collinearity")


@TOPIC.template(
    "Trade weight between copies",
    "regularization.qmd#sec-collinearity",
    multiple=numbers("2 3 4 5 10"),
    first=steps(-9, 12),
    second=steps(1, 9),
    other_first=steps(-20, 20),
)
def exact_copies(
    multiple: Fraction, first: Fraction, second: Fraction, other_first: Fraction
) -> Problem:
    total = first + multiple * second
    answer = (total - other_first) / multiple
    require(answer.denominator == 1)
    return Problem(
        rf"""Two columns record one quantity in different units, so that $x_2 = {d(multiple)}\,x_1$.
        One least-squares solution has $\beta_1 = {d(first)}$ and $\beta_2 = {d(second)}$.
        Another has $\beta_1 = {d(other_first)}$.
        What is its $\beta_2$?""",
        answer,
        rf"""The fitted values are
        $\beta_1 x_1 + \beta_2 x_2 = (\beta_1 + {d(multiple)}\beta_2)\,x_1$,
        so the data determine only $\beta_1 + {d(multiple)}\beta_2$.
        In the first solution that is
        ${d(first)} + {d(multiple)} \times {d(second)} = {d(total)}$.
        The second must match it, so
        $\beta_2 = ({d(total)} - {term(other_first)})/{d(multiple)} = {d(answer)}$.""",
        [
            Mistake(
                first + second - other_first,
                r"You kept $\beta_1 + \beta_2$ fixed.",
                "That is right for identical columns, but here one is a multiple of the other.",
            ),
            Mistake(
                second + (first - other_first) * multiple,
                "You put the multiple on the wrong column.",
                rf"A unit of $\beta_2$ does the work of ${d(multiple)}$ units of $\beta_1$.",
            ),
            Mistake(
                2 * second - answer,
                "You moved both coefficients the same way.",
                "When one rises the other must fall, or the fitted values would change.",
            ),
        ],
    )


@TOPIC.template(
    "Compute a condition number",
    "regularization.qmd#sec-condition",
    smallest=numbers("0.1 0.2 0.5 2"),
    middle=steps(3, 9),
    largest=steps(10, 30),
    known=["eigenvalues", "singular values"],
)
def condition_number(
    smallest: Fraction, middle: Fraction, largest: Fraction, known: str
) -> Problem:
    sigmas, kappa = (largest, middle, smallest), largest / smallest
    if known == "eigenvalues":
        power = 1
        statement = rf"""The eigenvalues of $X^\top X$ are {listed(sigma**2 for sigma in sigmas)}.
            What is the condition number of $X$?"""
        working = rf"""The singular values of $X$ are the square roots of those eigenvalues:
            {listed(sigmas)}.
            The condition number is the largest over the smallest:
            $\kappa(X) = {d(largest)}/{d(smallest)} = {d(kappa)}$."""
        other_matrix = Mistake(
            kappa**2,
            r"You found $\kappa(X^\top X)$.",
            r"That is the square of $\kappa(X)$, because eigenvalues are squared singular values.",
        )
    else:
        power = 2
        statement = rf"""The singular values of $X$ are {listed(sigmas)}.
            What is the condition number of $X^\top X$?"""
        working = rf"""The largest singular value over the smallest is
            $\kappa(X) = {d(largest)}/{d(smallest)} = {d(kappa)}$.
            Forming $X^\top X$ squares each singular value, so
            $\kappa(X^\top X) = {d(kappa)}^2 = {d(kappa**2)}$."""
        other_matrix = Mistake(
            kappa, r"You found $\kappa(X)$.", r"Forming $X^\top X$ squares the condition number."
        )
    return Problem(
        statement,
        kappa**power,
        working,
        [
            other_matrix,
            Mistake(
                kappa**-power,
                "You divided the smallest by the largest.",
                "A condition number is never below 1.",
            ),
            Mistake(
                (largest / middle) ** power,
                "You divided by the middle value.",
                "The condition number is a worst case, so it uses the smallest.",
            ),
        ],
    )


@TOPIC.template(
    "Read a condition number",
    "regularization.qmd#sec-longley",
    raw=steps(20_000, 990_000, 10_000),
    scaled=steps(1.5, 5, 0.5) + steps(60, 200, 20),
)
def read_kappa(raw: Fraction, scaled: Fraction) -> Problem:
    mild = "The collinearity is mild, and the first number mostly reflects the columns' scales."
    real = f"The collinearity is serious, and ${d(scaled)}$ is the fairer measure of it."
    if scaled > 30:
        answer, verdict = real, "well above"
        misjudged = Mistake(
            mild,
            "You were reassured by the size of the fall.",
            "What matters is how much is left, and a standardized $\\kappa$ above 30 is a warning.",
        )
    else:
        answer, verdict = mild, "far below"
        misjudged = Mistake(
            real,
            "You took a small condition number for a large one.",
            "The best possible is 1, and the usual warning level is about 30.",
        )
    return Problem(
        f"""statsmodels reports a condition number of ${d(raw)}$
        for a regression on raw columns and a constant.
        With the columns standardized, it is ${d(scaled)}$.
        What should you conclude?""",
        answer,
        rf"""Columns on different scales, or far from zero,
        give a large $\kappa$ even when they are uncorrelated.
        Standardizing removes both effects, and what is left comes from collinearity.
        Here that is ${d(scaled)}$, which is {verdict} the usual warning level of about 30.""",
        [
            misjudged,
            Mistake(
                f"The collinearity is serious, and ${d(raw)}$ is the fairer measure of it.",
                "You judged collinearity on the raw columns.",
                "A change of units would change that number, and leave the correlations alone.",
            ),
            Mistake(
                f"The fitted values are unreliable, as noise in them can grow ${d(raw)}$ times.",
                r"You applied $\kappa$ to the fitted values.",
                "They are a projection of $y$, and move no farther than $y$ does.",
            ),
        ],
    )


@TOPIC.template(
    "Inflate a standard error",
    "regularization.qmd#sec-longley",
    explained=numbers("0.75 0.84 0.96 0.99"),
    alone=steps(0.1, 5, 0.1) + steps(6, 50),
    spread=["variance", "standard error"],
)
def inflation(explained: Fraction, alone: Fraction, spread: str) -> Problem:
    vif = 1 / (1 - explained)
    root = Fraction(sqrt(vif))
    if spread == "variance":
        factor = vif
        step = "It multiplies the variance, which becomes"
        wrong_scale = Mistake(
            alone * root,
            "You took the square root of the VIF.",
            "That is the factor for a standard error, and the question asks for a variance.",
        )
    else:
        factor = root
        step = rf"""It multiplies the variance,
            so the standard error is multiplied by $\sqrt{{{d(vif)}}} = {d(root)}$, and becomes"""
        wrong_scale = Mistake(
            alone * vif,
            "You multiplied the standard error by the VIF.",
            "The VIF multiplies the variance, so take its square root first.",
        )
    return Problem(
        f"""Regressing one column on the other columns gives $R^2 = {d(explained)}$.
        If it were uncorrelated with them, and all else were the same,
        the {spread} of its least-squares coefficient would be ${d(alone)}$.
        What is the actual {spread}?""",
        alone * factor,
        rf"""The variance inflation factor (VIF) is $1/(1 - {d(explained)}) = {d(vif)}$.
        {step} ${d(alone)} \times {d(factor)} = {d(alone * factor)}$.""",
        [
            wrong_scale,
            Mistake(
                alone / factor,
                "You made the coefficient more precise.",
                "Overlap with other columns leaves less of this one to learn from.",
            ),
        ],
    )
