"""Quarto runs this after every render, whether of the site or of one page."""

import os
import shutil
import sys
from pathlib import Path

from coursekit.site.downloads import complete_notebook, write_lessons_wheel, write_llms_index
from coursekit.site.links import broken_links
from coursekit.site.slimming import slim_page, write_file_url_scripts
from regcourse.course import load_course, today

HANDOUT = "activities/loan-desk.html"


def finish(site: Path, rendered: list[Path], is_whole_site: bool) -> None:
    # Preview would reuse these results after a change to the package or the data.
    shutil.rmtree(Path(".quarto", "_freeze"), ignore_errors=True)
    course = load_course()
    for page in rendered:
        slim_page(page)
    notebooks = [path for page in rendered if (path := page.with_suffix(".ipynb")).exists()]
    for notebook in notebooks:
        complete_notebook(notebook, site, course)
    for folder in {notebook.parent for notebook in notebooks}:
        write_lessons_wheel(folder)
    if site / HANDOUT in rendered:
        from coursekit.casestudy.publish import publish_notebooks

        publish_notebooks(course, site, today())
    write_llms_index(site, course)
    write_file_url_scripts(site)
    if is_whole_site and (broken := broken_links(site)):
        raise ValueError("\n".join(broken))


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
