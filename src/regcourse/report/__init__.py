"""The desk's memo on your own table: `make_report(data, outcome)`."""

from regcourse.data.sheets import DataError
from regcourse.report.report import Report, make_report
from regcourse.report.table import read_table

__all__ = ["DataError", "Report", "make_report", "read_table"]
