from fractions import Fraction
from math import hypot
from random import Random

from coursekit.bank.numbers import d, in_words, listed, numbers, require, row, several, steps, term
from coursekit.bank.problems import Mistake, Problem, Topic

TOPIC = Topic("ridge", "Ridge")
OBJECTIVE = r"$\|X\beta - y\|^2 + c\,\|\beta\|_2^2$"


@TOPIC.template(
    "Price a fit",
    "regularization.qmd#sec-penalty",
    misfit=steps(10, 90, 5),
    beta=several(steps(-5, 5), 3),
    c=numbers("0.5 2 3 4 5 10"),
)
def objective(misfit: Fraction, beta: tuple[Fraction, ...], c: Fraction) -> Problem:
    size = sum(b**2 for b in beta)
    return Problem(
        rf"""A model has the intercept $7$ and the coefficients $\beta = {row(beta)}$.
        Its squared errors add up to ${d(misfit)}$.
        What is the value of ridge's objective, the misfit plus $c\,R(\beta)$, at $c = {d(c)}$?""",
        misfit + c * size,
        rf"""Ridge's penalty is the sum of the squared coefficients, and leaves out the intercept:
        $R(\beta) = {" + ".join(f"{term(b)}^2" for b in beta)} = {d(size)}$.
        The objective is ${d(misfit)} + {d(c)} \times {d(size)} = {d(misfit + c * size)}$.""",
        [
            Mistake(
                misfit + c * (size + 7**2),
                "You penalized the intercept.",
                "It goes free, so that the model can always predict the mean.",
            ),
            Mistake(
                misfit + c * sum(map(abs, beta)),
                "You used the lasso's penalty.",
                "Ridge adds up the squares of the coefficients, not their sizes.",
            ),
            Mistake(
                misfit + c * Fraction(hypot(*beta)),
                "You took the square root of the penalty.",
                r"Ridge uses the squared length, $\|\beta\|_2^2$.",
            ),
        ],
    )


@TOPIC.template(
    "Shrink an estimate",
    "regularization.qmd#sec-ridge-one",
    s=numbers("10 20 40 50 80 100 200"),
    estimate=steps(-6, 12, 0.5),
    strength=numbers("0.2 0.25 0.5 1.5 2 3 4 9"),
)
def shrink(s: Fraction, estimate: Fraction, strength: Fraction) -> Problem:
    c, answer = s * strength, estimate / (1 + strength)
    require((answer * 20).denominator == 1)
    return Problem(
        rf"""A regression has one column, with $s = x^\top x = {d(s)}$.
        Least squares gives $\hat\beta = {d(estimate)}$.
        Ridge minimizes {OBJECTIVE}.
        What is its coefficient at $c = {d(c)}$?""",
        answer,
        f"""Ridge divides the estimate by $1 + c/s = 1 + {d(c)}/{d(s)} = {d(1 + strength)}$.
        So its coefficient is ${d(estimate)}/{d(1 + strength)} = {d(answer)}$.""",
        [
            Mistake(
                estimate / (1 + c),
                "You divided by $1 + c$, not $1 + c/s$.",
                "What counts is the size of $c$ beside $s$, the column's sum of squares.",
            ),
            Mistake(
                estimate - answer,
                "You found the part that ridge removes.",
                "It keeps the share $s/(s + c)$, and removes the share $c/(s + c)$.",
            ),
            Mistake(
                estimate / (1 + strength / 2),
                "You used $c/(2s)$.",
                "That 2 belongs to the lasso. In ridge both terms are squares, so it cancels.",
            ),
        ],
    )


@TOPIC.template(
    "Share weight between twins",
    "regularization.qmd#sec-ridge",
    s=steps(10, 50, 5),
    estimate=steps(1, 20),
    c=steps(5, 100, 5),
)
def ridge_twins(s: Fraction, estimate: Fraction, c: Fraction) -> Problem:
    product = s * estimate
    answer = product / (2 * s + c)
    return Problem(
        rf"""$X$ has two columns, and both are the same vector $x$,
        with $x^\top x = {d(s)}$ and $x^\top y = {d(product)}$.
        Ridge minimizes {OBJECTIVE}.
        What is $\beta_1$ at $c = {d(c)}$?""",
        answer,
        rf"""Every entry of $X^\top X$ is ${d(s)}$,
        so the first row of $(X^\top X + cI)\,\beta = X^\top y$ reads
        ${d(s + c)}\,\beta_1 + {d(s)}\,\beta_2 = {d(product)}$.
        The even split is the cheapest, so $\beta_2 = \beta_1$.
        Then $\beta_1 = {d(product)}/({d(s + c)} + {d(s)}) = {d(answer)}$.""",
        [
            Mistake(
                product / (s + c),
                "You treated the column as if it were alone.",
                "The one-column formula carries over only to perpendicular columns.",
            ),
            Mistake(
                product / (s + c) / 2,
                "You halved the one-column answer.",
                "Splitting a total evenly halves its penalty, so the pair shrinks less than that.",
            ),
            Mistake(
                2 * answer,
                r"You found $\beta_1 + \beta_2$.",
                "Each twin gets half of that total.",
            ),
        ],
    )


@TOPIC.template(
    "Add up bias and variance",
    "regularization.qmd#sec-ridge-one",
    s=numbers("2 4 6 8 10 12 16 20 24 40"),
    kept=numbers("0.2 0.4 0.6 0.8"),
    beta=numbers("0.5 1 2 3 4 5 10"),
    unpenalized=numbers("0.5 1 2 3 4 5 10"),
)
def bias_and_variance(
    s: Fraction, kept: Fraction, beta: Fraction, unpenalized: Fraction
) -> Problem:
    c, bias, variance = s / kept - s, (1 - kept) * beta, kept**2 * unpenalized
    require(c.denominator == 1)
    error = bias**2 + variance
    verdict = "less than" if error < unpenalized else "more than"
    require(error != unpenalized)
    return Problem(
        rf"""One column has $s = x^\top x = {d(s)}$, and its true coefficient is ${d(beta)}$.
        The noise in each row is independent, with variance $\tau^2 = {d(s * unpenalized)}$.
        Ridge is fitted with $c = {d(c)}$.
        What is the expected squared error of its coefficient?""",
        error,
        rf"""Least squares is unbiased, with variance
        $\tau^2/s = {d(s * unpenalized)}/{d(s)} = {d(unpenalized)}$.
        Ridge multiplies the estimate by $s/(s + c) = {d(s)}/{d(s + c)} = {d(kept)}$.

        On average, then, ridge falls short by ${d(1 - kept)} \times {d(beta)} = {d(bias)}$,
        and its variance is ${d(kept)}^2 \times {d(unpenalized)} = {d(variance)}$.
        The squared bias plus the variance is ${d(bias)}^2 + {d(variance)} = {d(error)}$,
        which is {verdict} the ${d(unpenalized)}$ of least squares.""",
        [
            Mistake(
                variance,
                "You left out the bias.",
                "A shrunken estimate is steadier, but it is wrong on average.",
            ),
            Mistake(
                bias**2,
                "You left out the variance.",
                "Ridge reduces the effect of the noise, and does not remove it.",
            ),
            Mistake(
                bias**2 + kept * unpenalized,
                "You did not square the factor in the variance.",
                "Multiplying an estimate by a number multiplies its variance by the square.",
            ),
        ],
    )


def _ratios(random: Random) -> tuple[Fraction, ...]:
    """Three values of σ/√c, largest first, for which ridge's factor is a short decimal."""
    return tuple(sorted(random.choices(numbers("1/7 1/3 1/2 1 2 3 7"), k=3), reverse=True))


@TOPIC.template(
    "Count degrees of freedom",
    "svd.qmd#sec-freedom",
    unit=steps(0.1, 0.9, 0.1) + steps(1, 10) + steps(20, 100, 10) + numbers("1.2 1.4 12 14"),
    ratios=_ratios,
)
def degrees_of_freedom(unit: Fraction, ratios: tuple[Fraction, ...]) -> Problem:
    c, sigmas = unit**2, [unit * ratio for ratio in ratios]
    factors = [sigma**2 / (sigma**2 + c) for sigma in sigmas]
    each = (
        f"${d(sigma**2)}/{d(sigma**2 + c)} = {d(factor)}$"
        for sigma, factor in zip(sigmas, factors, strict=True)
    )
    return Problem(
        f"""$X$ has three centred columns, with the singular values {listed(sigmas)}.
        Ridge is fitted with $c = {d(c)}$.
        What are its effective degrees of freedom, not counting the intercept?""",
        sum(factors),
        rf"""Ridge keeps the share $\sigma^2/(\sigma^2 + c)$ of each direction.
        Here the shares are {in_words(each)}.
        The degrees of freedom are their sum:
        ${" + ".join(map(d, factors))} = {d(sum(factors))}$.""",
        [
            Mistake(
                3,
                "You counted the coefficients.",
                "That is right for least squares. Ridge fits only a fraction of each direction.",
            ),
            Mistake(
                sum(sigma / (sigma + c) for sigma in sigmas),
                "You did not square the singular values.",
                r"Ridge adds $c$ to the eigenvalues of $X^\top X$, which are $\sigma^2$.",
            ),
            Mistake(
                3 - sum(factors),
                "You added up the shares that ridge removes.",
                r"Those are $c/(\sigma^2 + c)$. The degrees of freedom count what it keeps.",
            ),
        ],
    )


@TOPIC.template(
    "Turn a prior into a penalty",
    "priors.qmd#sec-normal",
    noise=steps(0.1, 3, 0.1) + steps(4, 30) + steps(40, 300, 10),
    ratio=numbers("0.2 0.5 1.5 2 2.5 3 4 5 6 8 10 20"),
)
def prior_width(noise: Fraction, ratio: Fraction) -> Problem:
    width = noise / ratio
    return Problem(
        rf"""The noise in a regression is independent and normal,
        with standard deviation $\tau = {d(noise)}$.
        Each coefficient has an independent normal prior,
        with mean $0$ and standard deviation $\gamma = {d(width)}$.
        For which $c$ does the posterior's mode minimize {OBJECTIVE}?""",
        ratio**2,
        rf"""The weight $c$ is the variance of the noise over the variance of the prior.
        The standard deviations have the ratio $\tau/\gamma = {d(noise)}/{d(width)} = {d(ratio)}$,
        so $c = {d(ratio)}^2 = {d(ratio**2)}$.""",
        [
            Mistake(
                ratio,
                "You divided the standard deviations.",
                "The weight is a ratio of variances, so square each of them.",
            ),
            Mistake(
                ratio**-2,
                "You turned the ratio upside down.",
                "A wider prior is a weaker belief in small effects, and so a weaker penalty.",
            ),
            Mistake(
                ratio**2 / 2,
                "You kept a factor of one half.",
                "The likelihood's exponent and the prior's both have it, so it cancels.",
            ),
        ],
    )
