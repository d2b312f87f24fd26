from fractions import Fraction

from coursekit.bank.numbers import d, numbers, steps
from coursekit.bank.problems import Mistake, Problem, Topic

TOPIC = Topic("logistic", "Logistic models")
# Strengths with short reciprocals. Few decimals have one, so the others are written as 1/k.
DECIMALS = [
    size * Fraction(10) ** power
    for size in numbers("1 1.25 1.6 2 2.5 4 5 6.25 8")
    for power in range(-3, 3)
]
FRACTIONS = [1 / k for k in steps(3, 150) if 1 / k not in DECIMALS]


@TOPIC.template(
    "Convert between c and C",
    "regularization.qmd#sec-logistic",
    penalty=["L1", "L2"],
    wanted=["c", "C"],
    known=3 * DECIMALS + FRACTIONS,
)
def logistic_c(penalty: str, wanted: str, known: Fraction) -> Problem:
    norm, halving = (r"\|\beta\|_1", 1) if penalty == "L1" else (r"\|\beta\|_2^2", 2)
    answer = 1 / (halving * known)
    shown = d(known) if known in DECIMALS else str(known)
    ours = rf"$-\ell(\beta) + c\,{norm}$"
    if wanted == "C":
        statement = f"""You want to minimize {ours} with $c = {shown}$.
            Which `C` do you give scikit-learn's `LogisticRegression`, with an {penalty} penalty?"""
    else:
        statement = f"""scikit-learn's `LogisticRegression` is fitted
            with an {penalty} penalty and `C={shown}`.
            For which $c$ does that fit minimize {ours}?"""
    other = "c" if wanted == "C" else "C"
    if penalty == "L1":
        theirs = norm
        divisor = f"({shown})" if "/" in shown else shown
        result = f"${wanted} = 1/{other} = 1/{divisor} = {d(answer)}$"
        other_penalty = Mistake(
            answer / 2, "You used the rule for L2.", "The library halves only the squared norm."
        )
    else:
        theirs = rf"\tfrac{{1}}{{2}}{norm}"
        result = rf"${wanted} = 1/(2{other}) = 1/(2 \times {shown}) = {d(answer)}$"
        other_penalty = Mistake(
            2 * answer,
            "You used $C = 1/c$.",
            "That holds for L1 only, because the library halves the L2 penalty.",
        )
    return Problem(
        statement,
        answer,
        rf"""The library minimizes $-C\,\ell(\beta) + {theirs}$.
        Divide that by $C$ and compare it with ours: {result}.
        (From version 1.10, the library takes `alpha`, which is $1/C$.)""",
        [
            other_penalty,
            Mistake(
                known,
                "You took `C` to be $c$.",
                "`C` multiplies the loss, so a smaller `C` is a stronger penalty.",
            ),
        ],
    )


@TOPIC.template(
    "Set a threshold from costs",
    "decisions.qmd#sec-threshold",
    threshold=steps(0.06, 0.44, 0.01),
    total=steps(100, 1000, 100) + steps(2000, 10_000, 1000),
)
def cost_threshold(threshold: Fraction, total: Fraction) -> Problem:
    alarm, miss = threshold * total, (1 - threshold) * total
    return Problem(
        f"""Refusing a good loan costs a lender ${d(alarm)}$ dollars in lost profit,
        and accepting a bad one costs ${d(miss)}$ dollars.
        A right decision costs nothing.
        Above what probability of going bad should a loan be refused?
        Give a number between $0$ and $1$.""",
        threshold,
        rf"""If a loan goes bad with probability $q$, accepting it costs ${d(miss)}\,q$ on average,
        and refusing it costs ${d(alarm)}\,(1 - q)$.
        Refusing is cheaper once $q$ is above
        ${d(alarm)}/({d(alarm)} + {d(miss)}) = {d(threshold)}$.""",
        [
            Mistake(
                Fraction(1, 2),
                "You used the default threshold.",
                "One half is right only when the two errors cost the same.",
            ),
            Mistake(
                1 - threshold,
                "You swapped the two costs.",
                "The more a bad loan costs, the less risk it should take to refuse one.",
            ),
            Mistake(
                alarm / miss,
                "You found the odds, not the probability.",
                "Divide the cost of refusing a good loan by the sum of the two costs.",
            ),
        ],
    )
