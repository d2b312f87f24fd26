"""The publishing script, `make publish` and the workflow, with a few files for a site."""

import re
import shutil
import subprocess
import sys
from datetime import date, timedelta

import pytest
from release.github import READ_KEY, REPOSITORY, UNKNOWN_KEY, WORKFLOW, WRITE_KEY, git
from rendered import ROOT

from coursekit.site.publishing import remote_address
from regcourse.course import load_course

EVE, DAY, HOMEWORK_DAY = "2026-10-20", "2026-10-21", "2026-10-28"
SETTINGS = f"course: DS701\nsession: One\nsections: A1\nrepository: {REPOSITORY}\ndate: {DAY}\n"


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "cours d'été"
    (folder / "_site").mkdir(parents=True)
    (folder / "_site/index.html").write_text("Home")
    (folder / "_variables.yml").write_text(f"{SETTINGS}homework_date: {HOMEWORK_DAY}\n")
    return folder


def names(pages):
    return sorted(path.name for path in pages.iterdir() if path.name != ".git")


def test_the_daily_run_goes_on_once_for_each_release(github, project):
    assert not github.is_due(project, EVE)
    github.push(project, EVE)
    assert not github.is_due(project, EVE)
    for day, next_day in ((DAY, "2026-10-22"), (HOMEWORK_DAY, "2026-10-29")):
        assert github.is_due(project, day)
        github.push(project, day)
        assert not github.is_due(project, day) and not github.is_due(project, next_day)


def test_a_missed_day_is_made_up(github, project):
    assert github.is_due(project, "2026-10-23")
    github.push(project, EVE)
    assert github.is_due(project, "2026-10-23")


def test_a_release_put_off_is_withdrawn_from_the_branch_and_its_history(github, project):
    (project / "_site/A1.ipynb").write_text("{}")
    github.push(project, DAY)
    (project / "_site/A1.ipynb").unlink()
    (project / "_variables.yml").write_text(SETTINGS.replace(DAY, "2026-11-04"))
    assert github.is_due(project, DAY)
    pages = github.push(project, DAY)
    assert "A1.ipynb" not in git("-C", pages, "log", "--all", "--name-only")


@pytest.mark.parametrize("event", ["push", "workflow_dispatch"])
def test_a_push_or_the_button_always_publishes(github, project, event):
    assert github.is_due(project, EVE, event)


def test_without_a_repository_there_is_nothing_to_do(github, project):
    (project / "_variables.yml").write_text(SETTINGS.replace(REPOSITORY, ""))
    assert not github.is_due(project, DAY, "push", PUBLISH_REMOTE="", PUBLISH_KEY="")
    assert "names no repository" in github.run("check", project, DAY, PUBLISH_REMOTE="").stderr


def test_the_site_is_pushed_byte_for_byte_and_nothing_else(github, project):
    git("init", "--quiet", project)
    (project / "solutions.py").write_text("private")
    (project / "_site/helper.whl").write_bytes(b"a\r\nb")
    home = github.bare.parent
    (home / "ignored").write_text("*.whl\n")
    (home / ".gitconfig").write_text(
        f"[core]\nautocrlf = input\nexcludesFile = {home}/ignored\n[commit]\ngpgSign = true\n"
    )
    pages = github.push(project, EVE)
    assert names(pages) == [".nojekyll", "helper.whl", "index.html", "released.txt"]
    assert (pages / "helper.whl").read_bytes() == b"a\r\nb"
    assert len(github.refs().splitlines()) == 1
    assert names(project / "_site") == ["helper.whl", "index.html"]


def test_a_custom_domain_is_kept(github, project):
    github.push(project, EVE)
    github.commit("CNAME", "ds701.example.edu")
    assert not github.is_due(project, EVE)
    for day in (DAY, HOMEWORK_DAY):
        assert (github.push(project, day) / "CNAME").read_text() == "ds701.example.edu"
    (project / "_site/CNAME").write_text("new.example.edu")
    assert (github.push(project, DAY) / "CNAME").read_text() == "new.example.edu"


def test_another_site_is_not_erased_but_an_earlier_one_of_ours_is_replaced(github, project):
    github.commit("index.html", "My publications")
    before = github.refs()
    assert "holds another site" in github.run("push", project, DAY).stderr
    assert github.refs() == before
    github.commit("lectures/regularization.html", "Notes")
    assert (github.push(project, DAY) / "index.html").read_text() == "Home"


def test_a_deploy_key_goes_over_ssh_and_an_account_over_https(project, monkeypatch):
    course = load_course(project / "_variables.yml")
    for name in ("PUBLISH_REMOTE", "PUBLISH_KEY"):
        monkeypatch.delenv(name, raising=False)
    assert remote_address(course) == "https://github.com/org/unit.git"
    monkeypatch.setenv("PUBLISH_KEY", "key")
    assert remote_address(course) == "git@github.com:org/unit.git"


def test_a_key_as_people_paste_it(github, project):
    pasted = " " + WRITE_KEY.export_private_key().decode().strip().replace("\n", "\r\n")
    assert "index.html" in names(github.push(project, DAY, PUBLISH_KEY=pasted))


def test_an_instructors_own_git_needs_no_key(github, project):
    own = {"GITHUB_ACTIONS": "", "PUBLISH_KEY": "", "PUBLISH_REMOTE": str(github.bare)}
    assert "index.html" in names(github.push(project, DAY, **own))


@pytest.mark.parametrize(
    ("command", "name", "value", "cause"),
    [
        ("due", "PUBLISH_KEY", "", "PUBLISH_KEY is not set"),
        ("due", "PUBLISH_KEY", WRITE_KEY.export_public_key().decode(), "not the .pub file"),
        ("due", "PUBLISH_KEY", UNKNOWN_KEY.export_private_key().decode(), "Permission denied"),
        ("push", "PUBLISH_KEY", READ_KEY.export_private_key().decode(), "read only"),
        ("push", "PUBLISH_HOST_KEY", "", "Host key verification failed"),
        ("due", "TZ", "America/NewYork", "such as America/New_York"),
    ],
    ids=["no key", "public key", "unknown key", "read-only key", "unknown host", "time zone"],
)
def test_a_wrong_set_up_fails_aloud(github, project, command, name, value, cause):
    result = github.run(command, project, EVE, **{name: value})
    assert result.returncode == 1 and cause in result.stderr and "Traceback" not in result.stderr
    assert "PRIVATE KEY" not in result.stdout + result.stderr and not github.refs()


def test_no_site_is_never_published(github, project):
    shutil.rmtree(project / "_site")
    assert "no home page" in github.run("push", project, DAY).stderr and not github.refs()


@pytest.mark.parametrize(("render", "leak_test"), [(1, 0), (0, 1), (0, 0)])
def test_make_publish_is_gated_on_the_render_and_the_leak_test(github, project, render, leak_test):
    """Both are stood in for, and write down how they were called."""
    log = 'echo "{} $* $REGCOURSE_TODAY" >> log; exit {}'.format
    scripts = {
        "python": f'case "$2" in *.build) {log("render", render)};; esac; "{sys.executable}" "$@"',
        "pytest": log("pytest", leak_test),
    }
    for name, script in scripts.items():
        (project / name).write_text(f"#!/bin/sh\n{script}\n")
        (project / name).chmod(0o755)
    for name in ("Makefile", "toolchain", "tests"):
        (project / name).symlink_to(ROOT / name)
    started = date.today()
    environment = github.environment(PYTHONPATH=str(ROOT / "src"), REGCOURSE_TODAY="2999-01-01")
    rules = "".join(path.read_text() for path in ROOT.glob("toolchain/*.mk"))
    no_tools = [
        f"{name}=" for name in re.findall(r"^(\w+) := \.tools/\S+/ready", rules, re.MULTILINE)
    ]
    result = subprocess.run(
        ["make", "publish", *no_tools, "ACTIVATE=PATH=.:$$PATH"], cwd=project, env=environment
    )
    assert bool(github.refs()) == (result.returncode == 0) == (not render and not leak_test)
    calls = [line.split() for line in (project / "log").read_text().splitlines()]
    assert [call[0] for call in calls] == ["render", "pytest"][: 2 - render]
    assert all(abs(date.fromisoformat(call[-1]) - started) <= timedelta(1) for call in calls)
    if not render:
        assert (ROOT / calls[1][-2]).name == "test_leaks.py" and (ROOT / calls[1][-2]).is_file()


def test_the_workflow_publishes_without_waiting_for_the_other_tests():
    due, publish, test = (WORKFLOW["jobs"][name] for name in ("due", "publish", "test"))
    assert "needs" not in due and publish["needs"] == "due"
    assert due["steps"][-1]["run"].endswith("coursekit.site.publishing due")
    data, last = (step["run"] for step in publish["steps"] if "run" in step)
    assert data.startswith("make data || ") and last == "make publish"
    assert test["if"] == "github.event_name != 'schedule'" and "secrets" not in str(test)
    assert "concurrency" not in WORKFLOW and "concurrency" not in due
