"""What readers take away: runnable lesson notebooks, their helper package, and llms.txt."""

import json
import re
from importlib.metadata import requires
from pathlib import Path
from urllib.parse import urljoin

from wheel.wheelfile import WheelFile

from regcourse.course import Course

PACKAGE = Path(__file__).parents[2] / "regcourse"
DISTRIBUTION = "regcourse_lessons-1"
WHEEL = f"{DISTRIBUTION}-py3-none-any.whl"
# The wheel is public, so its contents are named one by one. The case study must stay out.
LESSON_FILES = (
    "__init__.py",
    "arrays.py",
    "course.py",
    "paths.py",
    "penalties.py",
    "tables.py",
    "data/*.py",
    "data/*.csv",
    "estimators/*.py",
    "experiments/*.py",
    "figures/*.py",
    "figures/*.js",
    "page/*.py",
)
LESSON_LIBRARIES = ("matplotlib", "numpy", "pandas", "pyyaml", "scikit-learn", "statsmodels")
RELATIVE_LINK = re.compile(r"\[([^\]\n]+)\]\(([\w./-]*\.html(?:#[\w/-]+)?|#[\w-]+)\)")


def write_lessons_wheel(folder: Path) -> None:
    needs = [line for line in requires("regcourse") or [] if line.startswith(LESSON_LIBRARIES)]
    files = {
        f"regcourse/{path.relative_to(PACKAGE).as_posix()}": path.read_bytes()
        for pattern in LESSON_FILES
        for path in sorted(PACKAGE.glob(pattern))
    }
    files[f"{DISTRIBUTION}.dist-info/METADATA"] = (
        "Metadata-Version: 2.1\nName: regcourse-lessons\nVersion: 1\nRequires-Python: >=3.11\n"
        + "".join(f"Requires-Dist: {line}\n" for line in needs)
    ).encode()
    files[f"{DISTRIBUTION}.dist-info/WHEEL"] = (
        b"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    )
    with WheelFile(folder / WHEEL, "w") as wheel:
        for name, content in files.items():
            wheel.writestr(name, content)


def complete_notebook(path: Path, site: Path, course: Course) -> None:
    """Put the install command first, and point links at the published site if there is one."""
    notebook = json.loads(path.read_bytes())
    page = path.relative_to(site).with_suffix(".html").as_posix()
    address = course.site_address and course.site_address + page

    def absolute(link: re.Match[str]) -> str:
        return f"[{link[1]}]({urljoin(address, link[2])})" if address else link[1]

    for cell in notebook["cells"]:
        if cell["cell_type"] == "markdown":
            cell["source"] = RELATIVE_LINK.sub(absolute, "".join(cell["source"]))
    install = (
        f"%pip install --quiet {urljoin(address, WHEEL)}"
        if address
        else "# Save the helper package, linked at the top of the lesson, beside this notebook.\n"
        f"%pip install --quiet {WHEEL}"
    )
    blank: dict[str, object] = {
        "cell_type": "code",
        "execution_count": None,
        "metadata": {},
        "outputs": [],
    }
    notebook["cells"].insert(0, {**blank, "id": "install", "source": install})
    path.write_text(json.dumps(notebook, ensure_ascii=False, indent=1), encoding="utf-8")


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
