"""Five sentences: what to keep, near-copies, accuracy, the short list's cost, and the caveat."""

from collections.abc import Sequence

from markupsafe import Markup

from regcourse.page.inline import num, pct
from regcourse.report.fitting import SHORT_LIST
from regcourse.report.scoring import Estimate
from regcourse.report.study import Study

NAMED, NAMED_GROUPS, NAMED_IN_A_GROUP = 12, 4, 3
WILD, ROWS_TO_TELL_WILD = 1 / 3, 50
WITH_ARTICLE = {"ridge": "ridge", "lasso": "the lasso", "elastic net": "the elastic net"}


def write_memo(study: Study) -> list[Markup]:
    if not study.beats_the_mean:
        return _nothing_found(study)
    return [_keep(study), _near_copies(study), _accuracy(study), _cost(study), _caveat(study)]


def names(columns: Sequence[str], most: int = NAMED, joint: str = "and") -> Markup:
    parts = [Markup("<b>{}</b>").format(name) for name in columns]
    if len(parts) > most + 1:
        parts[most:] = [Markup(f"{len(parts) - most:,} more")]
    return _joined(parts, f" {joint} ")


def question(study: Study) -> Markup:
    """What is predicted."""
    outcome = study.problem.outcome
    if outcome.event is None:
        return names([outcome.name])
    event = f"{outcome.event:g}" if isinstance(outcome.event, float) else f"“{outcome.event}”"
    return Markup("whether {} is {}").format(names([outcome.name]), event)


def error_name(study: Study) -> str:
    return "squared error" if study.problem.outcome.event is None else "log loss"


def share(value: float, estimate: Estimate) -> str:
    """With a decimal only where the uncertainty is small enough to need one."""
    return "below −100%" if value < -1 else pct(min(value, 1), _decimals(estimate))


def _decimals(estimate: Estimate) -> int:
    return 1 if estimate.margin < 0.01 or abs(estimate.value) < 0.1 else 0


def _joined(parts: list[Markup], last: str, others: str = ", ") -> Markup:
    return Markup(last).join(filter(None, [Markup(others).join(parts[:-1]), parts[-1]]))


def _keep(study: Study) -> Markup:
    kept, total = study.short_list, len(study.problem.used)
    if not kept:
        text = "To predict {0}, keep every column: none is picked dependably enough to list."
    elif len(kept) == total:
        text = "To predict {0}, keep every usable column: {1}."
    elif study.chosen != SHORT_LIST:
        stand = "stands" if len(kept) == 1 else "stand"
        text = f"To predict {{0}}, keep every column: {{1}} {stand} out, but the others help too."
    else:
        text = f"To predict {{0}}, keep {len(kept)} of the {total:,} usable columns: {{1}}."
    return Markup(text).format(question(study), names(kept) if kept else "")


def _near_copies(study: Study) -> Markup:
    groups, kept = [group for group in study.groups if len(group) > 1], study.short_list
    if not groups:
        return Markup("No two columns are near-copies, so none is a ready substitute for another.")
    touched = [group for group in groups if set(group) & set(kept)]
    touched.sort(key=lambda group: min(kept.index(name) for name in group if name in kept))
    swaps = [group for group in touched if len(set(group) & set(kept)) == 1]
    if swaps and study.chosen == SHORT_LIST:
        parts: list[Markup] = []
        for group in swaps[:NAMED_GROUPS]:
            first, *others = sorted(group, key=lambda name: name not in kept)
            verb = "with" if parts else "is largely interchangeable with"
            copies = names(others, NAMED_IN_A_GROUP, "or")
            parts.append(Markup("{} {} {}").format(names([first]), verb, copies))
        text = "{}: they are near-copies, so the list needs only one"
        text += "." if len(swaps) == 1 else " from each group."
        return Markup(text).format(_joined(parts, ", and "))
    if swaps:
        text = "{} are near-copies, so which of them stands out is partly luck."
        return Markup(text).format(names(swaps[0], NAMED_IN_A_GROUP))
    if touched:
        listed = [name for name in kept if name in touched[0]]
        text = "{} are near-copies, but not interchangeable here: each adds something of its own."
        return Markup(text).format(names(listed, NAMED_IN_A_GROUP))
    text = "Some columns are near-copies and largely interchangeable, such as {}"
    text += ", but none of those is on the list." if kept else "."
    return Markup(text).format(names(groups[0], NAMED_IN_A_GROUP))


def _accuracy(study: Study) -> Markup:
    gain, model = study.scores.gain(study.best_penalty), WITH_ARTICLE[study.best_penalty]
    start = f"On rows that had no part in any choice, {model} with every column"
    if gain.value <= 0:
        return Markup(f"{start} does no better than predicting the mean.")
    return Markup(
        f"{start} has {share(gain.value, gain)} less {error_name(study)} than predicting the mean "
        f"(plausibly {share(gain.low, gain)} to {share(gain.high, gain)})."
    )


def _cost(study: Study) -> Markup:
    gain, full = study.scores.gain(SHORT_LIST), study.scores.gain(study.best_penalty)
    cost = study.scores.gain(study.best_penalty, over=SHORT_LIST)
    if not study.short_list:
        return Markup(
            "There is no short list to price: these rows do not show where the gain lies."
        )
    if gain.value <= 0:
        return Markup("A short list chosen in this way does no better than the mean.")
    start = f"A short list chosen in this way has {share(gain.value, full)} less"
    low, high = (num(100 * abs(end), _decimals(cost)) for end in (cost.low, cost.high))
    if cost.high <= 0.0005:
        return Markup(f"{start}, so it costs nothing.")
    if cost.low <= 0.0005:
        return Markup(f"{start}, so it costs between nothing and {high} percentage points.")
    verdict = "" if study.chosen == SHORT_LIST else ", which is too much to give up"
    points = f"about {low}" if low == high else f"{low} to {high}"
    return Markup(f"{start}, so it costs {points} percentage points{verdict}.")


def _caveat(study: Study) -> Markup:
    problem = study.problem
    if flagged := [column.name for column in problem.used if column.gives_away]:
        one = len(flagged) == 1
        return Markup(
            f"Beware: {{}} all but {'gives' if one else 'give'} the outcome away, so unless you "
            f"will know {'it' if one else 'them'} in time to predict, run this again with "
            f"{'it' if one else 'them'} in IGNORE."
        ).format(names(flagged, NAMED_IN_A_GROUP))
    if wild := _wild_row(study):
        return wild
    usual = (
        "A kept column predicts the outcome but need not cause it or be fair to use, "
        "and a dropped one may matter"
    )
    ids = [column.name for column in problem.columns if column.repeats]
    if ids and not problem.group:
        text = f"{usual}; and if rows that share {{}} are related, give it as GROUP, or these"
        return Markup(f"{text} scores may be too good.").format(names(ids[:1]))
    return Markup(f"{usual}.")


def _wild_row(study: Study) -> Markup | None:
    row, part = study.scores.worst_row(study.best_penalty)
    if part < WILD or len(study.fitted.rows) < ROWS_TO_TELL_WILD:
        return None
    places = study.problem.places
    return Markup(
        f"Beware: {places.name} {places[row]} alone makes {pct(part)} of the held-out "
        f"{error_name(study)}, so check it for a slip, or for a code such as 9999."
    )


def _nothing_found(study: Study) -> list[Markup]:
    gain, rows = study.scores.gain(study.best_penalty), len(study.problem.inputs)
    result = (
        f"has only {share(gain.value, gain)} less {error_name(study)}, which could be luck"
        if gain.value >= 0.0005
        else "does no better than the mean"
    )
    return [
        Markup("For {}, nothing clearly beats predicting the mean.").format(question(study)),
        Markup(
            f"On rows that had no part in any choice, the best of the three penalties {result}."
        ),
        Markup("So there is no short list: any column on it might be there by chance."),
        _wild_row(study) or Markup("Predict the mean until you have more rows or better columns."),
        Markup(
            f"This does not show that the columns are irrelevant: an effect may be too weak for "
            f"{rows:,} rows to reveal, or may not follow a straight line."
        ),
    ]
