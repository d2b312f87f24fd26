"""The report as its user meets it."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd

from regcourse.files import BYTE_ORDER_MARK, spreadsheet_csv
from regcourse.report import page
from regcourse.report.folder import write_folder
from regcourse.report.lessons import site_address
from regcourse.report.memo import write_memo
from regcourse.report.script import write_script
from regcourse.report.study import Study, pose, solve
from regcourse.report.table import Source
from regcourse.report.tables import columns_table, scores_table


@dataclass(frozen=True)
class Report:
    """A notebook shows it whole when it is a cell's last line."""

    memo: list[str]
    short_list: list[str]
    columns: pd.DataFrame = field(repr=False)
    scores: pd.DataFrame = field(repr=False)
    script: str = field(repr=False)
    site: str | None = field(repr=False)
    study: Study = field(repr=False)

    def save(self, folder: str | os.PathLike[str]) -> Path:
        """Write report.html, columns.csv and scores.csv, and return the path of the first."""
        html = page.document(self.study, self.script, self.site)
        return write_folder(Path(folder).expanduser(), html, _csv(self.columns), _csv(self.scores))

    def _repr_html_(self) -> str:
        return page.article(self.study, self.script, self.site, heading_level=3)


def make_report(
    data: Source,
    outcome: str,
    *,
    group: str | None = None,
    time: str | None = None,
    ignore: Sequence[str] = (),
    site: str | None = None,
    progress: bool = True,
) -> Report:
    """Which columns of `data`, a DataFrame or a CSV or .xlsx file, predict `outcome`.

    Rows with the same `group` stay in one fold. With `time`, models train on earlier rows only.
    `site` is the address that links to the lessons start with.
    """
    ignore = [ignore] if isinstance(ignore, str) else list(map(str, ignore))
    study = solve(pose(data, str(outcome), group, time, ignore, progress), progress)
    site = site or site_address()
    return Report(
        memo=[sentence.striptags() for sentence in write_memo(study)],
        short_list=study.short_list,
        columns=columns_table(study),
        scores=scores_table(study),
        script=write_script(study, None if isinstance(data, pd.DataFrame) else os.fspath(data)),
        site=site and site.rstrip("/") + "/",
        study=study,
    )


def _csv(table: pd.DataFrame) -> str:
    cells = table.astype(object).where(table.notna(), "")
    text = spreadsheet_csv([list(table.columns), *cells.to_numpy().tolist()])
    # The mark is only for Excel's reading of accents, and some programs take it for part of a name.
    plain = text.removeprefix(BYTE_ORDER_MARK)
    return plain if plain.isascii() else text
