from fractions import Fraction
from functools import partial
from itertools import pairwise

from coursekit.bank.numbers import (
    d,
    in_words,
    listed,
    numbers,
    require,
    row,
    several,
    steps,
)
from coursekit.bank.pictures import plot_path
from coursekit.bank.problems import Mistake, Picture, Problem, Topic

TOPIC = Topic("lasso", "The lasso")
OBJECTIVE = r"$\|X\beta - y\|^2 + c\,\|\beta\|_1$"


def _towards_zero(value: Fraction, amount: Fraction) -> Fraction:
    return max(abs(value) - amount, Fraction(0)) * (1 if value > 0 else -1)


@TOPIC.template(
    "Threshold an estimate",
    "regularization.qmd#sec-threshold",
    s=numbers("2 4 5 10 20"),
    estimate=steps(-9, 9, 0.5),
    c=steps(1, 12),
)
def soft_threshold(s: Fraction, estimate: Fraction, c: Fraction) -> Problem:
    cut = c / (2 * s)
    require(c < abs(estimate) * 2 and cut < abs(estimate))
    answer = _towards_zero(estimate, cut)
    return Problem(
        rf"""A regression has one column, with $s = x^\top x = {d(s)}$.
        Least squares gives $\hat\beta = {d(estimate)}$.
        The lasso minimizes {OBJECTIVE}.
        What is its coefficient at $c = {d(c)}$?""",
        answer,
        rf"""The lasso takes $c/(2s) = {d(c)}/{d(2 * s)} = {d(cut)}$ off the size of the estimate.
        That leaves ${d(abs(estimate))} - {d(cut)} = {d(abs(answer))}$, which is above zero.
        The sign is kept, so the coefficient is ${d(answer)}$.""",
        [
            Mistake(
                _towards_zero(estimate, c),
                "You subtracted $c$, not $c/(2s)$.",
                "The penalty competes with the squared error, whose steepness depends on $s$.",
            ),
            Mistake(
                _towards_zero(estimate, c / s),
                "You subtracted $c/s$, not $c/(2s)$.",
                r"The slope of $s(\beta - \hat\beta)^2$ has a factor of 2.",
            ),
            Mistake(
                2 * estimate - answer,
                "You moved the estimate away from zero.",
                "The threshold comes off its size, whatever its sign.",
            ),
            Mistake(
                estimate / (1 + c / s),
                "You used ridge's formula.",
                "Ridge multiplies an estimate, and the lasso subtracts from it.",
            ),
        ],
    )


@TOPIC.template(
    "Threshold several estimates",
    "regularization.qmd#sec-threshold",
    n=numbers("20 50 100 200"),
    estimates=several(steps(-1.5, 1.5, 0.1), 3),
    cut=steps(0.2, 0.6, 0.1),
)
def lasso_size(n: Fraction, estimates: tuple[Fraction, ...], cut: Fraction) -> Problem:
    fit = [_towards_zero(estimate, cut) for estimate in estimates]
    require(fit.count(Fraction(0)) == 1 and cut not in map(abs, estimates))
    sizes = [abs(coefficient) for coefficient in fit]
    require(min(fit) < 0)
    return Problem(
        rf"""Three standardized columns of $n = {d(n)}$ rows are perpendicular to each other.
        Their least-squares coefficients are ${row(estimates)}$.
        The lasso minimizes {OBJECTIVE}.
        At $c = {d(2 * n * cut)}$, what is $\|\beta\|_1$ for its solution?""",
        sum(sizes),
        rf"""Perpendicular columns can be treated one at a time, and each has $s = n$.
        The threshold is $c/(2s) = {d(2 * n * cut)}/{d(2 * n)} = {d(cut)}$.
        Move each estimate that far towards zero, stopping if it gets there: ${row(fit)}$.
        So $\|\beta\|_1 = {" + ".join(map(d, sizes))} = {d(sum(sizes))}$.""",
        [
            Mistake(
                sum(abs(abs(estimate) - cut) for estimate in estimates),
                "You pushed an estimate through zero.",
                "One that is smaller than the threshold stops at exactly zero.",
            ),
            Mistake(
                sum(abs(estimate) for estimate in estimates if abs(estimate) > cut),
                "You dropped the small estimate, and left the others whole.",
                "The lasso also shrinks the coefficients that it keeps.",
            ),
            Mistake(
                sum(abs(_towards_zero(estimate, 2 * cut)) for estimate in estimates),
                "You subtracted $c/s$, not $c/(2s)$.",
                r"The slope of $s(\beta - \hat\beta)^2$ has a factor of 2.",
            ),
            Mistake(
                sum(fit),
                "You added the coefficients with their signs.",
                "The L1 norm adds their sizes.",
            ),
        ],
    )


@TOPIC.template(
    "Empty the model",
    "regularization.qmd#sec-exercises",
    n=numbers("20 50 100 200 500"),
    products=several(steps(-95, 95, 5), 3),
)
def empty_model(n: Fraction, products: tuple[Fraction, ...]) -> Problem:
    largest = max(map(abs, products))
    require(max(products) > 0 and len(set(map(abs, products))) == 3)
    overlooked_sign = Mistake(
        2 * max(products),
        "You passed over the negative product.",
        "A feature holds on by the size of $x^\\top y$, whatever its sign.",
    )
    return Problem(
        rf"""Three standardized columns have $n = {d(n)}$ rows, and $y$ is centred.
        Their products with the outcome, $x^\top y$, are {listed(products)}.
        The lasso minimizes {OBJECTIVE}.
        What is the smallest $c$ at which all three coefficients are zero?""",
        2 * largest,
        rf"""When the other coefficients are zero, each column faces the one-column problem.
        It stays at zero if $|x^\top y|/s \le c/(2s)$, that is, if $c \ge 2\,|x^\top y|$.
        That must hold for every column, so the largest in size decides:
        $c = 2 \times {d(largest)} = {d(2 * largest)}$.""",
        [
            Mistake(largest, "You left out the factor of 2.", "The threshold is $c/(2s)$."),
            Mistake(
                2 * min(map(abs, products)),
                "You used the weakest column.",
                "The model is not empty until the strongest has gone too.",
            ),
            Mistake(
                largest / n,
                "You found scikit-learn's `alpha`.",
                "That is $c/(2n)$, and the question asks for $c$.",
            ),
            *([overlooked_sign] if max(products) < largest else []),
        ],
    )


TWIN_CORRELATION = 0.8
PATH_ROWS = 500


@TOPIC.template(
    "Read a lasso path",
    "regularization.qmd#sec-ames-lasso",
    drops=several(range(100, 1000, 100), 5),
    twins=several(range(5), 2),
    negative=several(range(5), 2),
    c=range(250, 800, 100),
)
def read_path(
    drops: tuple[int, ...], twins: tuple[int, int], negative: tuple[int, int], c: int
) -> Problem:
    def coefficient(j: int, penalty: int) -> float:
        """The exact path of two correlated columns and three that are perpendicular to all."""
        size: float = max(drops[j] - penalty, 0)
        if j in twins:
            shared = max(min(drops[i] for i in twins) - penalty, 0)
            size += shared / (1 + TWIN_CORRELATION) - shared
        return size / (2 * PATH_ROWS) * (-1 if j in negative else 1)

    def named(features: list[int]) -> str:
        return in_words(f"x{j + 1}" for j in sorted(features))

    kept = [j for j in range(5) if drops[j] > c]
    positive = [j for j in kept if j not in negative]
    require(2 <= len(kept) <= 3 and bool(positive))
    start = [coefficient(j, 0) for j in range(5)]
    largest = sorted(range(5), key=lambda j: -abs(start[j]))[: len(kept)]
    require(sorted(largest) != kept)
    # The figure is twelve lines of text high, and the names at the lines' starts must not touch.
    line = (max(start) - min(start)) / 12
    require(all(above - below > line for below, above in pairwise(sorted(start))))
    bends = [0, *sorted(drops)]
    paths = {f"x{j + 1}": [coefficient(j, bend) for bend in bends] for j in range(5)}
    ends = in_words(f"x{j + 1} at ${d(drops[j])}$" for j in kept)
    return Problem(
        f"""The figure shows a lasso path for five standardized features.
        Which features does the lasso keep at $c = {d(c)}$?""",
        named(kept),
        f"""A feature is kept while its line is off zero, whether above or below.
        Go to $c = {d(c)}$, and see which lines have yet to reach their dots.
        Those that reach zero later are {ends}.
        The others are at zero already.""",
        [
            Mistake(
                named([j for j in range(5) if j not in kept]),
                "You listed the features that were dropped.",
                "A line that has reached zero is out of the model.",
            ),
            Mistake(
                named(positive),
                "You counted only the positive coefficients.",
                "A negative coefficient is in the model too.",
            ),
            Mistake(
                named(largest),
                "You chose the largest least-squares coefficients.",
                "With correlated columns, the sizes at $c = 0$ do not fix the order of the drops.",
            ),
        ],
        Picture(
            "Line chart of five coefficients against the penalty c. "
            + " ".join(
                f"{name} starts at {path[0]:.2f} and reaches zero at c = {drop}."
                for (name, path), drop in zip(paths.items(), drops, strict=True)
            ),
            partial(plot_path, bends, paths),
        ),
    )


@TOPIC.template(
    "Blend the two penalties",
    "from-scratch.qmd#sec-descent",
    s=numbers("10 20 30 40 50 60 80"),
    product=steps(20, 95, 5),
    c=numbers("10 20 40 50 80 100"),
    mix=numbers("0.2 0.25 0.4 0.5 0.6 0.75 0.8"),
)
def elastic_net(s: Fraction, product: Fraction, c: Fraction, mix: Fraction) -> Problem:
    cut, added = c * mix / 2, c * (1 - mix)
    require(product > cut)
    answer = (product - cut) / (s + added)
    return Problem(
        rf"""The elastic net adds $c\,m\,\|\beta\|_1 + c\,(1 - m)\,\|\beta\|_2^2$
        to the squared error $\|X\beta - y\|^2$.
        There is one column, with $s = x^\top x = {d(s)}$ and $x^\top y = {d(product)}$.
        What is its coefficient at $c = {d(c)}$ and $m = {d(mix)}$?""",
        answer,
        rf"""The L1 part subtracts from $x^\top y$, as the lasso does:
        it takes off $cm/2 = {d(c)} \times {d(mix)}/2 = {d(cut)}$.
        The L2 part adds to $s$, as ridge does:
        it adds $c(1 - m) = {d(c)} \times {d(1 - mix)} = {d(added)}$.
        The coefficient is
        $({d(product)} - {d(cut)})/({d(s)} + {d(added)}) = {d(answer)}$.""",
        [
            Mistake(
                (product - cut) / s,
                "You left out the L2 part.",
                "It adds $c(1 - m)$ to the denominator.",
            ),
            Mistake(
                product / (s + added),
                "You left out the L1 part.",
                r"It takes $cm/2$ off $x^\top y$.",
            ),
            Mistake(
                _towards_zero(product, 2 * cut) / (s + added),
                "You subtracted $cm$, not $cm/2$.",
                "The slope of the squared error has a factor of 2.",
            ),
        ],
    )
