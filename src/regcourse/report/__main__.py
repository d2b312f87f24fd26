"""The command: python -m regcourse.report DATA --outcome COLUMN."""

import argparse
import csv
import sys
import textwrap
from collections.abc import Sequence
from pathlib import Path

from regcourse.report import DataError, make_report
from regcourse.report.folder import check_folder


def main(arguments: Sequence[str] | None = None) -> None:
    options = _parser().parse_args(arguments)
    folder = Path(options.out).expanduser()
    try:
        if not (options.data and options.outcome):
            raise DataError("name the file (DATA) and the column to predict (OUTCOME)")
        check_folder(folder)
        report = make_report(
            options.data,
            options.outcome,
            group=options.group,
            time=options.time,
            ignore=[name for names in options.ignore for name in names],
            site=options.site,
            progress=sys.stderr.isatty(),
        )
        page = report.save(folder)
    except (DataError, OSError) as error:
        sys.exit(_printable(f"No report: {error}"))
    except KeyboardInterrupt:
        sys.exit(130)
    memo = [textwrap.fill(_printable(sentence), 88) for sentence in report.memo]
    print("\n\n".join([*memo, _printable(f"The whole report is in {page}")]))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "python -m regcourse.report",
        description="Which columns of a table predict an outcome, and how far to trust the answer.",
    )
    add = parser.add_argument
    add("data", metavar="DATA", help="a CSV or .xlsx file")
    add("--outcome", required=True, help="the column to predict: a number, or one of two values")
    add("--out", default="report", help="the folder to write to (default: report)")
    add("--group", help="a column whose equal values mark related rows, such as a customer")
    add("--time", help="a column of dates or numbers: models then train on earlier rows only")
    add("--ignore", type=_names, action="append", default=[], help="columns to leave out: a,b")
    add("--site", help="the course site's address, for the links to its lessons")
    return parser


def _names(text: str) -> list[str]:
    """As a line of CSV, so that a name with a comma can be quoted."""
    cells = (cell.strip() for row in csv.reader([text], skipinitialspace=True) for cell in row)
    return list(filter(None, cells))


def _printable(text: str) -> str:
    """No name in a file may command the terminal, or fail in its encoding."""
    encoding = sys.stdout.encoding or "utf-8"
    text = "".join(character if character.isprintable() else " " for character in text)
    return text.encode(encoding, "replace").decode(encoding)


if __name__ == "__main__":
    main()
