from fractions import Fraction

from coursekit.bank.numbers import d, numbers, steps
from coursekit.bank.problems import Mistake, Problem, Topic

TOPIC = Topic("libraries", "Libraries and books")
ROWS = numbers("20 25 40 50 100 200 250 400 500 1000 2000")


@TOPIC.template(
    "Convert c for scikit-learn",
    "conventions.qmd#sec-sklearn",
    call=["Lasso", "Lasso", "Ridge"],
    n=ROWS,
    c=steps(2, 20, 2) + steps(30, 200, 10) + steps(300, 900, 100),
)
def sklearn_alpha(call: str, n: Fraction, c: Fraction) -> Problem:
    if call == "Lasso":
        penalty, answer = r"\|\beta\|_1", c / (2 * n)
        working = rf"""`Lasso` divides the squared error by $2n$.
            Dividing our whole objective by $2n$ does not move its minimum,
            so `alpha` is $c/(2n) = {d(c)}/{d(2 * n)} = {d(answer)}$."""
        mistakes = [
            Mistake(c, "You passed $c$ as it is.", "That is right for `Ridge`, not for `Lasso`."),
            Mistake(
                c / n, "You divided by $n$, not $2n$.", "`Lasso` halves the mean squared error."
            ),
            Mistake(
                2 * n * c,
                "You multiplied by $2n$.",
                "`Lasso` scales the misfit down, so the penalty must be scaled down to match.",
            ),
        ]
    else:
        penalty, answer = r"\|\beta\|_2^2", c
        working = f"""`Ridge` minimizes our objective as it stands, whatever the number of rows.
            So `alpha` is $c = {d(c)}$."""
        mistakes = [
            Mistake(
                c / (2 * n),
                "You used the conversion for `Lasso`.",
                "The two classes give `alpha` different meanings.",
            ),
            Mistake(c / n, "You divided by $n$.", "`Ridge` adds up the squared errors, as we do."),
        ]
    return Problem(
        rf"""You want to minimize $\|X\beta - y\|^2 + c\,{penalty}$
        with $c = {d(c)}$, on $n = {d(n)}$ rows.
        Which `alpha` do you give scikit-learn's `{call}`?""",
        answer,
        working,
        mistakes,
    )


@TOPIC.template(
    "Borrow a λ from a paper",
    "conventions.qmd#sec-books",
    divisor=["n", "2n"],
    penalty=["lasso", "ridge", "halved ridge"],
    n=ROWS,
    weight=steps(0.01, 0.09, 0.01) + steps(0.1, 0.9, 0.1),
)
def book_lambda(divisor: str, penalty: str, n: Fraction, weight: Fraction) -> Problem:
    norm = r"\|\beta\|_1" if penalty == "lasso" else r"\|\beta\|_2^2"
    is_halved = penalty == "halved ridge"
    their_weight, share = (r"\tfrac{\lambda}{2}", 2) if is_halved else (r"\lambda", 1)
    scale = 2 * n if divisor == "2n" else n
    answer = scale * weight / share
    mistakes = [
        Mistake(
            weight,
            r"You took $\lambda$ to be $c$.",
            "They are the same only when the objectives are written in the same way.",
        ),
        Mistake(
            weight / share / scale,
            f"You divided by ${divisor}$.",
            "Our misfit is larger than theirs, so our penalty must be larger to match.",
        ),
    ]
    if is_halved:
        why = "It is still there after you multiply through."
        mistakes.append(Mistake(2 * answer, "You overlooked the half in the penalty.", why))
    if divisor == "2n":
        why = "Their misfit is half of the mean squared error."
        mistakes.append(Mistake(answer / 2, "You multiplied by $n$, not $2n$.", why))
    return Problem(
        rf"""A paper minimizes $\tfrac{{1}}{{{divisor}}}\|X\beta - y\|^2 + {their_weight}\,{norm}$
        on $n = {d(n)}$ rows, with $\lambda = {d(weight)}$.
        Which $c$ gives the same fit in $\|X\beta - y\|^2 + c\,{norm}$?""",
        answer,
        rf"""Multiply the paper's objective by ${divisor} = {d(scale)}$,
        which does not move its minimum.
        Its misfit is then ours, and the weight on its penalty is
        $c = {d(scale)} \times {d(weight)}{"/2" if is_halved else ""} = {d(answer)}$.""",
        mistakes,
    )


@TOPIC.template(
    "Keep alpha as the rows grow",
    "conventions.qmd#sec-sklearn",
    alpha=steps(0.01, 0.09, 0.01) + steps(0.1, 0.9, 0.1),
    n=ROWS,
    growth=numbers("3 4 5 10"),
)
def more_rows(alpha: Fraction, n: Fraction, growth: Fraction) -> Problem:
    rows = n * growth
    return Problem(
        rf"""You tune scikit-learn's `Lasso` on ${d(n)}$ rows, and choose `alpha={d(alpha)}`.
        Then you refit it on ${d(rows)}$ rows, with the same `alpha`.
        In $\|X\beta - y\|^2 + c\,\|\beta\|_1$, what is $c$ for the second fit?""",
        2 * rows * alpha,
        rf"""`Lasso` divides the squared error by $2n$, where $n$ counts the rows of this fit.
        So $c$ is $2n$ times `alpha`:
        $2 \times {d(rows)} \times {d(alpha)} = {d(2 * rows * alpha)}$.
        The same `alpha` means a larger $c$ on more rows.""",
        [
            Mistake(
                2 * n * alpha,
                "You used the first fit's number of rows.",
                "`Lasso` divides by the number of rows that it is given each time.",
            ),
            Mistake(
                rows * alpha,
                "You multiplied by $n$, not $2n$.",
                "`Lasso` halves the mean squared error.",
            ),
            Mistake(alpha, "You took `alpha` to be $c$.", "That holds for `Ridge`, not `Lasso`."),
        ],
    )
