"""Quarto runs this after every render, whether of the site or of one page."""

import os
import shutil
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from coursekit.site.downloads import write_llms_index, write_search_index, write_wheel
from coursekit.site.links import broken_links
from coursekit.site.runtime import write_runtime
from coursekit.site.slimming import slim_page, write_classic_script
from coursekit.site.stylesheets import trim_stylesheets
from coursekit.site.typeface import write_typeface
from regcourse.course import Course, load_course, today


def finish(site: Path, rendered: list[Path], is_whole_site: bool) -> None:
    # Preview would reuse these results after a change to the package or the data.
    shutil.rmtree(Path(".quarto", "_freeze"), ignore_errors=True)
    course = load_course()
    pages = [path for path in rendered if path.suffix == ".html"]
    has_handout = any(page.parent == site / "activities" for page in rendered)
    with ProcessPoolExecutor(1) as beside:
        notebooks = beside.submit(_write_notebooks, course, site) if has_handout else None
        for page in pages:
            slim_page(page)
        write_wheel(site, course)
        write_runtime(site)
        write_typeface(site)
        write_llms_index(site, course)
        write_search_index(site)
        write_classic_script(site)
        if is_whole_site and pages:
            trim_stylesheets(site, pages)
        if notebooks:
            notebooks.result()
    if is_whole_site and pages and (broken := broken_links(site)):
        raise ValueError("\nERROR: ".join(broken))


def _write_notebooks(course: Course, site: Path) -> None:
    from coursekit.assignments.publish import publish_all

    publish_all(course, site, today())


if __name__ == "__main__":
    try:
        finish(
            Path(os.environ["QUARTO_PROJECT_OUTPUT_DIR"]).resolve(),
            [
                Path(name).resolve()
                for name in os.environ["QUARTO_PROJECT_OUTPUT_FILES"].splitlines()
            ],
            is_whole_site="QUARTO_PROJECT_RENDER_ALL" in os.environ,
        )
    except ValueError as error:
        sys.exit(f"ERROR: {error}")
