from fractions import Fraction

from coursekit.bank.numbers import d, numbers, require, steps, term
from coursekit.bank.problems import Mistake, Problem, Topic

TOPIC = Topic("units", "Units and scaling")
PENALTIES = {"ridge": r"\|\beta\|_2^2", "the lasso": r"\|\beta\|_1"}
# How many of each unit make a metre.
LENGTHS = {"millimetres": 1000, "centimetres": 100, "metres": 1}
CHANGES = [(old, new) for old in LENGTHS for new in LENGTHS if old != new]
STRENGTHS = steps(0.1, 0.9, 0.1) + steps(1, 99) + steps(100, 950, 50)


def _rescaled(factor: Fraction) -> str:
    return f"multiplied by ${d(factor)}$" if factor > 1 else f"divided by ${d(1 / factor)}$"


def _product(c: Fraction, factor: Fraction) -> str:
    operation = rf" \times {d(factor)}" if factor > 1 else f"/{d(1 / factor)}"
    return f"${d(c)}{operation} = {d(c * factor)}$"


@TOPIC.template(
    "Change a column's unit",
    "regularization.qmd#sec-scaling",
    model=list(PENALTIES),
    change=CHANGES,
    c=STRENGTHS,
)
def column_units(model: str, change: tuple[str, str], c: Fraction) -> Problem:
    old, new = change
    factor = Fraction(LENGTHS[new], LENGTHS[old])
    power = 2 if model == "ridge" else 1
    return Problem(
        rf"""You fit {model}, minimizing $\|X\beta - y\|^2 + c\,{PENALTIES[model]}$
        with $c = {d(c)}$.
        The only column is a length in {old}, and is not standardized.
        You convert it to {new}.
        Which $c$ now gives the same predictions?""",
        c * factor**power,
        f"""The column's values are {_rescaled(factor)},
        so for the same predictions its coefficient must be {_rescaled(1 / factor)}.
        Then ${PENALTIES[model]}$ is {_rescaled(factor**-power)}, while the misfit stays the same.
        To keep the balance, $c$ must make up for that: {_product(c, factor**power)}.""",
        [
            Mistake(
                c,
                "You left $c$ as it was.",
                "Least squares does not mind the unit, but a penalty on the coefficient does.",
            ),
            Mistake(
                c * factor ** (3 - power),
                "You did not square the factor." if power == 2 else "You squared the factor.",
                "Ridge charges for the square of a coefficient, and the lasso for its size.",
            ),
            Mistake(
                c * factor**-power,
                "You moved $c$ the wrong way.",
                "Smaller values need a larger coefficient, which the same $c$ punishes harder.",
            ),
        ],
    )


@TOPIC.template(
    "Change the outcome's unit",
    "regularization.qmd#sec-ames-lasso",
    model=list(PENALTIES),
    change=CHANGES,
    c=STRENGTHS,
)
def outcome_units(model: str, change: tuple[str, str], c: Fraction) -> Problem:
    old, new = change
    factor = Fraction(LENGTHS[new], LENGTHS[old])
    if model == "ridge":
        answer = c
        ending = f"So is ridge's penalty. The balance has not changed, and $c$ stays at ${d(c)}$."
        other_model = Mistake(
            c * factor,
            "You rescaled $c$ as for the lasso.",
            "Ridge's penalty is a square, like the misfit, so the two change together.",
        )
    else:
        answer = c * factor
        ending = f"""The lasso's penalty is not a square, and is {_rescaled(factor)},
            so $c$ must supply the rest: {_product(c, factor)}."""
        other_model = Mistake(
            c,
            "You left $c$ as it was.",
            "That works for ridge. The lasso's penalty is not a square, and the misfit is.",
        )
    return Problem(
        rf"""You fit {model}, minimizing $\|X\beta - y\|^2 + c\,{PENALTIES[model]}$
        with $c = {d(c)}$.
        The columns are standardized, and $y$ is a length in {old}.
        You convert $y$ to {new}.
        Which $c$ now gives the same predictions, in the new unit?""",
        answer,
        f"""The outcomes are {_rescaled(factor)},
        and for the same predictions so are the coefficients.
        The squared error is then {_rescaled(factor**2)}.
        {ending}""",
        [
            other_model,
            Mistake(
                c * factor**2,
                "You rescaled $c$ like the squared error.",
                "The coefficients change with $y$, so the penalty term already changes by itself.",
            ),
        ],
    )


@TOPIC.template(
    "Predict for a new row",
    "regularization.qmd#sec-standardize",
    mean=steps(80, 150, 10),
    sd=numbers("20 40"),
    test_shift=numbers("-10 -5 5 10"),
    test_spread=numbers("0.8 1.25"),
    z=steps(-2, 2.5, 0.5),
    intercept=steps(100, 300, 50),
    slope=steps(20, 60, 10),
)
def new_row(
    mean: Fraction,
    sd: Fraction,
    test_shift: Fraction,
    test_spread: Fraction,
    z: Fraction,
    intercept: Fraction,
    slope: Fraction,
) -> Problem:
    test_mean, test_sd = mean + test_shift, sd * test_spread
    area, answer = mean + z * sd, intercept + slope * z
    require(area >= 25 and answer >= 50)
    return Problem(
        f"""A pipeline standardizes floor area and fits ridge,
        with the intercept ${d(intercept)}$ and the coefficient ${d(slope)}$.
        In the training rows, area has mean ${d(mean)}$ and standard deviation ${d(sd)}$.
        In the test rows, it has mean ${d(test_mean)}$ and standard deviation ${d(test_sd)}$.
        What does the pipeline predict for a test row whose area is ${d(area)}$?""",
        answer,
        rf"""The scaler is part of the model,
        so it uses the training rows' mean and standard deviation:
        $({d(area)} - {d(mean)})/{d(sd)} = {d(z)}$.
        The prediction is ${d(intercept)} + {d(slope)} \times {term(z)} = {d(answer)}$.""",
        [
            Mistake(
                intercept + slope * (area - test_mean) / test_sd,
                "You standardized with the test rows.",
                "They stand for the future, and nothing may be learned from them.",
            ),
            Mistake(
                intercept + slope * area,
                "You used the raw area.",
                "The coefficient is per standard deviation, so a new row must be scaled too.",
            ),
            Mistake(
                intercept + slope * area / sd,
                "You scaled the area without centring it.",
                "The intercept is the prediction at the mean area, so subtract that mean first.",
            ),
        ],
    )
