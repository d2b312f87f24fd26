"""What `make` does before anything is installed."""

import os
import re
import shutil
import subprocess

import pytest
from rendered import ROOT

from coursekit.site.browser import firefox_program

OLD_PYTHON = ROOT / ".tools/python-3.9"


@pytest.fixture
def checkout(tmp_path):
    folder = tmp_path / "checkout"
    shutil.copytree(ROOT / "toolchain", folder / "toolchain")
    shutil.copy(ROOT / "Makefile", folder)
    return folder


def make(checkout, target, *programs):
    environment = {name: value for name, value in os.environ.items() if "MAKE" not in name}
    environment["PATH"] = os.pathsep.join([*map(str, programs), os.environ["PATH"]])
    environment["XDG_CACHE_HOME"] = str(checkout.parent / "cache")
    return subprocess.run(
        ["make", target], cwd=checkout, env=environment, capture_output=True, text=True
    )


def uname(system, machine):
    return "uname", f'if [ "$1" = -s ]; then echo {system}; else echo {machine}; fi'


@pytest.mark.parametrize(
    ("program", "script", "sentence"),
    [
        (*uname("Linux", "aarch64"), "needs macOS or x86-64 Linux, and this is Linux aarch64"),
        (*uname("MINGW64_NT-10.0", "x86_64"), "inside WSL"),
        ("ldd", "echo musl libc >&2", "with musl"),
        ("python3", "exit 1", "3.9 or later"),
        ("python3", 'case "$2" in *ensurepip*) exit 1; esac', "install python3-venv"),
    ],
)
def test_an_unsupported_machine_gets_one_sentence(checkout, tmp_path, program, script, sentence):
    (tmp_path / program).write_text(f"#!/bin/sh\n{script}\n")
    (tmp_path / program).chmod(0o755)
    result = make(checkout, "site", tmp_path)
    ours, _makes = result.stderr.splitlines()
    assert result.returncode != 0 and sentence in ours and not result.stdout
    assert not (tmp_path / "cache").exists()


def test_with_no_network_the_set_up_says_so_last_and_echoes_no_command(checkout, monkeypatch):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.delenv("PIP_FIND_LINKS", raising=False)
    result = make(checkout, "site")
    *_, ours, _makes = result.stderr.splitlines()
    assert result.returncode != 0 and "needs the network" in ours
    assert len(result.stdout.splitlines()) == 1
    assert not (checkout / ".tools/bootstrap/ready").exists()


def test_python_39_is_enough_to_install_the_programs():
    """`make test` has installed the browser a second time, from Python 3.9."""
    python = OLD_PYTHON / "bootstrap/bin/python3"
    assert subprocess.check_output([python, "--version"], text=True).startswith("Python 3.9.")
    path = f"{python.parent}{os.pathsep}{os.environ['PATH']}"
    subprocess.run(["sh", ROOT / "toolchain/check_machine"], env={"PATH": path}, check=True)
    subprocess.run([python.with_name("uv"), "--version"], check=True)
    assert os.access(firefox_program(OLD_PYTHON / "browser/bin"), os.X_OK)


def test_help_lists_every_command_and_installs_nothing(checkout):
    listed = re.findall(r"^make (\w+) +\w", make(checkout, "help").stdout, re.MULTILINE)
    rules = "".join(path.read_text() for path in [ROOT / "Makefile", *ROOT.glob("toolchain/*.mk")])
    assert sorted(listed) == sorted(set(re.findall(r"^([a-z]+):", rules, re.MULTILINE)))
    assert "site" in listed and not (checkout / ".tools").exists()


@pytest.mark.parametrize("layout", ["FirefoxApp/firefox", "FirefoxApp/Contents/MacOS/firefox"])
def test_firefox_is_found_where_conda_forge_puts_it(tmp_path, layout):
    with pytest.raises(FileNotFoundError, match="Firefox"):
        firefox_program(tmp_path)
    (tmp_path / layout).parent.mkdir(parents=True)
    (tmp_path / layout).touch()
    assert firefox_program(tmp_path) == tmp_path / layout
