"""What a page calls to put results into its text."""

from regcourse.page.blocks import coding_exercise, library_versions, show_source, table
from regcourse.page.claims import ClaimError, claim
from regcourse.page.inline import listing, num, pct, plain, sig, vector

__all__ = [
    "ClaimError",
    "claim",
    "coding_exercise",
    "library_versions",
    "listing",
    "num",
    "pct",
    "plain",
    "show_source",
    "sig",
    "table",
    "vector",
]
