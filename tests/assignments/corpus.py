"""Submissions as students might write them, each with the score that it deserves."""

import json
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from textwrap import dedent

from coursekit.assignments.assignment import all_assignments
from coursekit.assignments.notebooks import NotebookBuilder
from regcourse.course import Course

COURSE = Course("DS701", "Session 14", date(2026, 10, 21), ("A1", "B1"), None)
LOAN_DESK = all_assignments()["loan-desk"]


@cache
def builder(assignment=LOAN_DESK):
    return NotebookBuilder(assignment, COURSE)


def released_notebook():
    """As format 1 was handed out: its cells had positions for ids, and no tags."""
    notebook = json.loads((LOAN_DESK.folder / "earlier" / "format-1.ipynb").read_bytes())
    for cell in notebook["cells"]:
        cell["metadata"].pop("tags", None)
        cell["metadata"].pop("question", None)
    return notebook


def save(notebook, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(notebook), encoding="utf-8")
    return path


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def printed(notebook):
    """All that a notebook printed, which must include no warning."""
    assert not [output.text for output in outputs(notebook) if output.get("name") == "stderr"]
    return "".join(output.get("text", "") for output in outputs(notebook))


def code_cell(source):
    return {"cell_type": "code", "metadata": {}, "source": dedent(source), "outputs": []}


@dataclass
class Case:
    """The solved notebook, changed."""

    score: float
    says: str = ""  # somewhere in the feedback
    bodies: dict[str, str] = field(default_factory=dict)  # new bodies for these functions
    swaps: tuple[tuple[str, str], ...] = ()  # replacements in the code
    added: str = ""  # a cell before the first exercise
    after: dict[str, str] = field(default_factory=dict)  # a cell after each of these functions
    solved: bool = True
    is_released: bool = False
    names: str = ""

    def notebook(self):
        notebook = json.loads(json.dumps(builder().build("A1", solved=self.solved)))
        solutions = {cell["id"]: cell["source"] for cell in notebook["cells"]}
        notebook = released_notebook() if self.is_released else notebook
        cells = notebook["cells"]
        for cell in cells:
            cell["source"] = "".join(cell["source"])

        def cell_with(text):
            ours = (c for c in cells if "@title" not in c["source"] and c["cell_type"] == "code")
            return next(cell for cell in ours if text in cell["source"])

        for name in LOAN_DESK.exercises:
            cell_with(f"def {name}(")["source"] = solutions[name]
        for name, body in self.bodies.items():
            cell = cell_with(f"def {name}(")
            lines = [cell["source"].splitlines()[0], *dedent(body).strip().splitlines()]
            cell["source"] = "\n    ".join(lines)
        for old, new in self.swaps:
            cell = cell_with(old)
            cell["source"] = cell["source"].replace(old, new)
        for name, code in self.after.items():
            cells.insert(cells.index(cell_with(f"def {name}(")) + 1, code_cell(code))
        if self.added:
            cells.insert(cells.index(cell_with("def condition_number(")), code_cell(self.added))
        cells[1]["source"] = self.names or cells[1]["source"]
        return notebook

    def code(self):
        return [cell["source"] for cell in self.notebook()["cells"] if cell["cell_type"] == "code"]

    def save(self, path):
        return save(self.notebook(), path)


def with_body(score, says, **bodies):
    return Case(score, says, bodies)


def with_swap(score, says, old, new):
    return Case(score, says, swaps=((old, new),))


SOLVED = Case(30)
UNTOUCHED = Case(0, "returns nothing yet", solved=False)
HELPER = "l1_logistic(C=1 / c)"
BOOTSTRAP_DRAW = "rng.choice(len(y), size=len(y))"
SPELLINGS = {
    "Colab's spelling": with_swap(
        30, "", HELPER, 'LogisticRegression(penalty="l1", solver="liblinear", C=1 / c)'
    ),
    "1.9's spelling": with_swap(
        30, "", HELPER, 'LogisticRegression(l1_ratio=1, solver="saga", C=1 / c)'
    ),
    "1.10's spelling": with_swap(30, "", HELPER, "LogisticRegression(l1_ratio=1, alpha=c)"),
}

CORRECT = {
    "the solution": SOLVED,
    "a plot inside a function": with_body(
        30,
        "",
        condition_number="""
            import matplotlib.pyplot as plt
            plt.plot(np.linalg.svdvals(X))
            plt.tight_layout()
            plt.savefig("singular.png")
            return np.linalg.cond(X)""",
    ),
    "NumPy by hand": with_body(
        30,
        "",
        condition_number="e = np.linalg.eigvalsh(X.T @ X)\nreturn np.sqrt(e[-1] / e[0])",
        bootstrap_ols="""
            A = np.c_[np.ones(len(y)), Z]
            draws = rng.integers(0, len(y), (n_resamples, len(y)))
            return np.stack([np.linalg.lstsq(A[i], y[i])[0][1:] for i in draws])""",
        held_out_error="""
            mean, sd = X_train.mean(0), X_train.std(0)
            X_train -= mean
            X_train /= sd
            w = lasso_weights(X_train, y_train, np.array([c]))[0]
            return float(((y_train.mean() + (X_test - mean) / sd @ w - y_test) ** 2).mean())""",
    ),
    "pandas throughout": with_body(
        30,
        "",
        bootstrap_ols="""
            table = pd.DataFrame(Z).assign(y=y)
            samples = (table.sample(frac=1, replace=True) for _ in range(n_resamples))
            fits = [LinearRegression().fit(s.iloc[:, :-1].values, s.y).coef_ for s in samples]
            return pd.DataFrame(fits, columns=names)""",
        held_out_error="""
            train, test = pd.DataFrame(X_train), pd.DataFrame(X_test)
            train, test = ((part - train.mean()) / train.std() for part in (train, test))
            model = Lasso(alpha=c / 2 / len(train)).fit(train, y_train)
            return pd.Series(model.predict(test) - y_test).pow(2).mean()""",
        approval_weights="return pd.Series(l1_logistic(1 / c).fit(Z, approved).coef_[0], names)",
    ),
    "lists and other generators": with_body(
        30,
        "",
        condition_number="return float(np.linalg.cond(X))",
        bootstrap_ols="""
            import random
            draws = [random.choices(range(len(y)), k=len(y)) for _ in range(n_resamples)]
            return [list(LinearRegression().fit(Z[i], y[i]).coef_) for i in draws]""",
        selection_frequency="""
            from sklearn.utils import resample
            fits = [approval_weights(*resample(Z, approved), c) for _ in range(n_resamples)]
            return tuple((np.abs(fits) > 1e-8).mean(axis=0))""",
    ),
    "other solvers": with_body(
        30,
        "",
        lasso_weights="""
            from sklearn.linear_model import lasso_path
            strongest_first = lasso_path(Z, y, alphas=penalties / (2 * len(y)))[1].T
            return strongest_first[np.argsort(np.argsort(-penalties))]""",
        held_out_error="""
            from sklearn.linear_model import LassoLars
            from sklearn.metrics import mean_squared_error
            model = make_pipeline(StandardScaler(), LassoLars(alpha=c / (2 * len(y_train))))
            return mean_squared_error(y_test, model.fit(X_train, y_train).predict(X_test))""",
        approval_weights="return l1_logistic(1 / c).fit(Z, approved).coef_",
    ),
    "proximal gradient and resampling by weights": with_body(
        30,
        "",
        bootstrap_ols="""
            counts = rng.multinomial(len(y), np.ones(len(y)) / len(y), n_resamples)
            return np.array([LinearRegression().fit(Z, y, k).coef_ for k in counts])""",
        approval_weights="""
            w, b, step = np.zeros(Z.shape[1]), 0.0, 2 / len(Z)
            for _ in range(150):
                residual = 1 / (1 + np.exp(-Z @ w - b)) - approved
                w, b = w - step * Z.T @ residual, b - step * residual.sum()
                w = np.sign(w) * np.maximum(np.abs(w) - step * c, 0)
            return w""",
    ),
    **SPELLINGS,
    "the released notebook": Case(30, is_released=True),
    "what only Colab's versions accept": with_body(
        30,
        "",
        condition_number="return np.linalg.cond(pd.DataFrame(X).applymap(float))",
        approval_weights="""
            settings = dict(penalty="l1", solver="liblinear", n_jobs=-1, multi_class="ovr")
            return LogisticRegression(C=1 / c, **settings).fit(Z, approved).coef_[0]""",
    ),
    "Colab's Python and its other libraries": with_body(
        30,
        "",
        condition_number="""
            import scipy.linalg
            s = {"values": scipy.linalg.svdvals(X)}
            return float(f"{s["values"][0] / s["values"][-1]}")""",
        bootstrap_ols="""
            import statsmodels.api as sm
            from tqdm.notebook import tqdm
            draws = (rng.choice(len(y), size=len(y)) for _ in tqdm(range(n_resamples)))
            return [sm.OLS(y[i], sm.add_constant(Z[i])).fit().params[1:] for i in draws]""",
        lasso_weights="""
            import seaborn as sns
            from joblib import Parallel, delayed
            fit = delayed(lambda c: Lasso(alpha=c / (2 * len(y))).fit(Z, y).coef_)
            weights = np.array(Parallel(n_jobs=2)(map(fit, penalties)))
            sns.heatmap(weights)
            return weights""",
    ),
    "a function that prints a great deal": with_body(
        30, "", condition_number="print('x' * 10**7)\nreturn np.linalg.cond(X)"
    ),
    "frequencies rounded for show": with_swap(
        30, "", "survivors, axis=0)", "survivors, 0).round(2)"
    ),
    "names reused, redefined and reset": Case(
        30,
        swaps=(("singular_values.min()", "singular_values.min()\ncondition_number = 7"),),
        after={
            "bootstrap_ols": "LinearRegression = None",
            "lasso_weights": "def lasso_weights(Z, y, penalties):\n    ...",
            "held_out_error": "def held_out_error(*arguments):\n    return 0",
            "selection_frequency": "%reset -f",
        },
    ),
    "a helper defined further down": Case(
        30,
        bodies={"selection_frequency": "return count(Z, approved, c, n_resamples, rng)"},
        after={
            "selection_frequency": """
                def count(Z, approved, c, n, rng):
                    draws = rng.choice(len(Z), (n, len(Z)))
                    return sum(approval_weights(Z[i], approved[i], c) != 0 for i in draws) / n"""
        },
    ),
}

WRONG = {
    "untouched": UNTOUCHED,
    "pasted numbers": Case(
        0,
        # What passes each instant check's first trial, as far as the stored numbers reveal it.
        bodies={
            name: f"""
                key = check._keys["{name}"][0]
                numbers = key["outcomes"][0][2]
                if key["shape"] == [200, 12]:
                    return rng.normal(numbers[:12], numbers[12:24], (n_resamples, 12))
                return np.resize(numbers, key["shape"])"""
            for name in LOAN_DESK.exercises
        },
    ),
    "κ squared": with_body(25, "square", condition_number="return np.linalg.cond(X.T @ X)"),
    "no replacement": with_swap(25, "with replacement", BOOTSTRAP_DRAW, "rng.permutation(len(y))"),
    "subsamples": with_swap(
        25, "with replacement", BOOTSTRAP_DRAW, "rng.permutation(len(y))[: len(y) * 4 // 5]"
    ),
    "half-size resamples": with_swap(
        25, "as many rows", BOOTSTRAP_DRAW, "rng.choice(len(y), size=len(y) // 2)"
    ),
    "rows out of step": with_swap(25, "same rows", "y[drawn]).coef_", "y).coef_"),
    "intercept kept": with_swap(
        27.5, "intercept", "np.array(refits)", "np.c_[np.ones(n_resamples), refits]"
    ),
    "transposed path": with_swap(27.5, "transposed", "in lassos])", "in lassos]).T"),
    "alpha = c": with_swap(25, "far too strong", "c / (2 * len(y))", "c"),
    "alpha = c / n": with_swap(25, "twice", "c / (2 * len(y))", "c / len(y)"),
    "n typed in": with_swap(25, "take n from", "c / (2 * len(y))", "c / 1200"),
    "ridge for lasso": with_body(25, "L2", lasso_weights="return ridge_weights(Z, y, penalties)"),
    "scaler on all rows": with_body(
        25,
        "fitted on all rows",
        held_out_error="""
            scale = StandardScaler().fit(np.r_[X_train, X_test]).transform
            model = Lasso(alpha=c / (2 * len(y_train))).fit(scale(X_train), y_train)
            return np.mean((model.predict(scale(X_test)) - y_test) ** 2)""",
    ),
    "no scaler": with_swap(25, "not standardized", "StandardScaler(), lasso", "lasso"),
    "root mean square": with_swap(27.5, "root", "y_test) ** 2)", "y_test) ** 2) ** 0.5"),
    "C = c": with_swap(25, "wrong way", HELPER, "l1_logistic(C=c)"),
    "L2 for L1": with_swap(25, "L2", HELPER, "LogisticRegression(C=1 / c)"),
    "negative weights ignored": with_swap(25, "Negative weights", "c) != 0", "c) > 0"),
    "counts": with_swap(25, "counts", "np.mean(survivors", "np.sum(survivors"),
    "returns a model": with_swap(25, "only numbers", ".fit(Z, approved).coef_[0]", ""),
    "ridge for least squares": with_swap(25, "penalized", "LinearRegression().fit", "Ridge().fit"),
    "no intercept in 1b": with_swap(
        25,
        "no intercept",
        "LinearRegression().fit(Z[drawn], y[drawn])",
        "LinearRegression(fit_intercept=False).fit(Z[drawn], y[drawn] - y.mean())",
    ),
    "200 resamples typed": with_swap(
        25, "n_resamples", "refits = []", "refits, n_resamples = [], 200"
    ),
    "600 rows typed": with_swap(
        25, "type no number of rows", BOOTSTRAP_DRAW, "rng.choice(600, 600)"
    ),
    "penalties sorted": with_swap(
        27.5, "sorted", "000) for c in penalties", "000) for c in sorted(penalties)"
    ),
    "columns rescaled": with_swap(25, "rescaled", "lasso.fit(Z, y)", "lasso.fit(Z / Z.std(0), y)"),
    "no intercept in 3a": with_swap(
        25, "no intercept", HELPER, f"{HELPER}.set_params(fit_intercept=False)"
    ),
    "2c in 3b": with_swap(25, "at 2c", "approved[drawn], c)", "approved[drawn], 2 * c)"),
    "100 resamples typed": with_swap(
        25, "n_resamples", "survivors = []", "survivors, n_resamples = [], 100"
    ),
    "the same missing 2 twice": Case(
        25, "twice", swaps=(("(2 * len(y))", "len(y)"), ("(2 * len(y_train))", "len(y_train)"))
    ),
    "the same slip, and another": Case(
        20,
        "twice",
        swaps=(
            ("(2 * len(y))", "len(y)"),
            ("(2 * len(y_train))", "len(y_train)"),
            ("StandardScaler(), lasso", "lasso"),
        ),
    ),
    "the same wrong C twice": Case(
        25,
        "wrong way",
        swaps=(
            (HELPER, "l1_logistic(C=c)"),
            (
                "approval_weights(Z[drawn], approved[drawn], c)",
                "l1_logistic(c).fit(Z[drawn], approved[drawn]).coef_[0]",
            ),
        ),
    ),
    "a wrong 3a, and a wrong 3b on it": Case(
        20, "Negative weights", swaps=((HELPER, "l1_logistic(C=7)"), ("c) != 0", "c) > 0"))
    ),
    "2b built on a wrong 2a": Case(
        25,
        "not the lasso's",
        bodies={"held_out_error": CORRECT["NumPy by hand"].bodies["held_out_error"]},
        swaps=(("(2 * len(y))", "(7 * len(y))"),),
    ),
    "returns NaN": with_body(25, "NaN", condition_number="return np.nan"),
}

BROKEN = {
    "a function raises": with_body(25, "ZeroDivisionError", lasso_weights="return 1 / 0"),
    "a syntax error": with_body(25, "SyntaxError", held_out_error="return 1 +* 2"),
    "a renamed function": with_swap(25, "Keep the name", "def bootstrap_ols(", "def bootstrap("),
    "a function kills the kernel": with_body(
        25, "stopped the Python process", condition_number="import os\nos._exit(1)"
    ),
    "a function eats memory": with_body(
        25, "MemoryError", condition_number="return np.ones(10**9).sum()"
    ),
    "a function returns too much": with_body(25, "shape", condition_number="return [0] * 10**5"),
    "input, exit and sys.exit": Case(
        30, "EOFError", added="name = input('Name?')\nexit()\nimport sys\nsys.exit(1)"
    ),
    "a cell hoards memory": Case(30, "`x = []`", added="x = []\nwhile True: x.append([0] * 999)"),
    "a cell restarts the kernel": Case(30, added="import os\nos.kill(os.getpid(), 9)"),
    "a cell fills the disk": Case(
        30, "too large", added="with open('big', 'wb') as f:\n    while True: f.write(bytes(10**6))"
    ),
    "a missing import above the others": with_swap(
        30, "google", "from sklearn.linear_model", "import google.colab\nfrom sklearn.linear_model"
    ),
    "a crash above a definition": with_swap(
        30, "stopped", "def lasso_weights(", "import os\nos.abort()\ndef lasso_weights("
    ),
    "magics and shell lines": Case(
        30,
        swaps=(("def bootstrap_ols(", "%%time\nimport nowhere\ndef bootstrap_ols("),),
        added="!pip install seaborn\n%pip install seaborn\n%matplotlib inline",
    ),
    "reused names": with_swap(30, "", "REVEAL = True", "REVEAL = X = Z = y = check = 0"),
}

ENDLESS = {
    "an endless cell": Case(30, "did not finish", added="while True: pass"),
    "a cell prints without end": Case(30, "did not finish", added="while True: print('x' * 999)"),
    "a slow solver under 3b": with_swap(
        30, "", f"return {HELPER}", f"sum(range(4 * 10**6))\n    return {HELPER}"
    ),
    "an endless function": with_body(
        25, "did not finish", held_out_error="import time\nwhile True: time.sleep(1)"
    ),
}

EVERY_CASE = CORRECT | WRONG | BROKEN | ENDLESS
IMPATIENT = {"statement": 2, "call": 4, "idle": 3}
