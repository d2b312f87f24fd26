"""What readers take away with the pages: the public wheel, the search index and llms.txt."""

import filecmp
import tomllib
from importlib.metadata import entry_points
from pathlib import Path

import regcourse
from regcourse.course import SETTINGS_FILE, Course, project_root

WHEEL = "lectures/regcourse_lessons-1-py3-none-any.whl"


def check_package_is_current() -> None:
    """An installed copy can hide the checkout's package, and pages would show its results."""
    source, imported = project_root() / "src/regcourse", Path(regcourse.__file__).parent
    names = [path.relative_to(source) for path in source.rglob("[!.]*") if path.is_file()]
    names = [name for name in names if "__pycache__" not in name.parts]
    if source != imported and any(filecmp.cmpfiles(source, imported, names)[1:]):
        raise ValueError(
            f"Python imports regcourse from {imported}, which differs from src/regcourse. "
            "Run: pip uninstall regcourse-lessons && pip install -e ."
        )
    if not entry_points(group="jupyter_client.kernel_provisioners", name="regcourse"):
        raise ValueError("regcourse is missing or old. Run: make clean site, or pip install -e .")


def write_wheel(site: Path, course: Course) -> None:
    source, wheel = project_root() / "src", site / WHEEL
    inputs = [project_root() / SETTINGS_FILE, *source.rglob("*")]
    if wheel.exists() and all(path.stat().st_mtime < wheel.stat().st_mtime for path in inputs):
        return
    from hatchling.builders.wheel import WheelBuilder

    config = tomllib.loads((source / "pyproject.toml").read_text(encoding="utf-8"))
    if course.site_address:  # for the report's links to the lessons
        config["project"]["urls"] = {"Lessons": course.site_address}
    list(WheelBuilder(str(source), config=config).build(directory=str(wheel.parent)))


def write_search_index(site: Path) -> None:
    """One script of every page's records: from file://, a page cannot fetch them as JSON."""
    pages = ",\n".join(path.read_text("utf-8") for path in sorted(site.rglob("*.search.json")))
    (site / "search.js").write_text(f"searchSections = [{pages}].flat();\n", encoding="utf-8")


def write_llms_index(site: Path, course: Course) -> None:
    lines = [
        "# Regularization",
        "",
        f"> {course.name}, {course.session}: ridge, the lasso and the elastic net.",
        "",
        "## Pages",
        "",
    ]
    for copy in sorted(site.rglob("*.llms.md")):
        title = copy.read_text(encoding="utf-8").partition("\n")[0].removeprefix("# ")
        lines.append(f"- [{title}]({course.site_address or ''}{copy.relative_to(site).as_posix()})")
    (site / "llms.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")
