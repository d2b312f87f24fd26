"""The branch that serves the site: reads it, and replaces it. No git command sees the source."""

import os
import shlex
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from regcourse.course import PUBLISHED_BRANCH

REF = f"refs/heads/{PUBLISHED_BRANCH}"
# The pusher's own settings must not change the site's bytes, or wait for a signature.
GIT_SETTINGS = {
    "core.autocrlf": "false",
    "core.attributesFile": os.devnull,
    "core.hooksPath": os.devnull,
    "core.quotePath": "false",
    "user.name": "make publish",
    "user.email": "publish@localhost",
}


class PublishError(RuntimeError):
    """The site was not published."""


class GitError(PublishError):
    """git failed, in its own words."""


@dataclass(frozen=True)
class DeployKey:
    private_key: str
    host_key: str  # the server's line for known_hosts


class PublishedBranch:
    def __init__(self, remote: str, scratch: Path, key: DeployKey | None) -> None:
        self._remote = remote
        self._scratch = scratch
        self._environment = {**os.environ, "GIT_DIR": str(scratch / "git")}
        if key:
            self._environment["GIT_SSH_COMMAND"] = _ssh_command(key, scratch)
        self._git("init", "--bare")
        self._tip = ""
        self.files: set[str] = set()
        # Asked first, so that a failed fetch is never taken for a branch that does not exist.
        if self._git("ls-remote", "--", remote, REF):
            self._git("fetch", "--depth=1", "--", remote, REF)
            self._tip = self._git("rev-parse", "FETCH_HEAD").strip()
            self.files = set(self._git("ls-tree", "-r", "--name-only", self._tip).splitlines())

    def read(self, name: str) -> str:
        """The file's text, which is empty if the branch has no such file."""
        return self._git("cat-file", "blob", f"{self._tip}:{name}") if name in self.files else ""

    def replace(self, site: Path, added: Mapping[str, str]) -> None:
        """One commit with no parent, so that what is withdrawn leaves the history too."""
        tree = shutil.copytree(site, self._scratch / "site")
        for name, text in added.items():
            (tree / name).write_text(text, encoding="utf-8")
        self._git(f"--work-tree={tree}", "add", "--all", "--force")
        content = self._git("write-tree").strip()
        commit = self._git(
            "commit-tree", "--no-gpg-sign", "-m", "Publish the site", content
        ).strip()
        lease = f"--force-with-lease={REF}:{self._tip}"
        self._git("push", "--no-signed", lease, "--", self._remote, f"{commit}:{REF}")

    def _git(self, *arguments: str) -> str:
        settings = [word for item in GIT_SETTINGS.items() for word in ("-c", "=".join(item))]
        result = subprocess.run(
            ["git", *settings, *arguments],
            env=self._environment,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
        if result.returncode:
            raise GitError(result.stderr.strip())
        return result.stdout


@contextmanager
def open_branch(remote: str, key: DeployKey | None) -> Iterator[PublishedBranch]:
    with tempfile.TemporaryDirectory() as scratch:
        yield PublishedBranch(remote, Path(scratch), key)


def _ssh_command(key: DeployKey, scratch: Path) -> str:
    identity, known_hosts = scratch / "key", scratch / "known_hosts"
    identity.touch(mode=0o600)
    # A pasted key loses its last line end, or gains Windows ones, and ssh refuses both.
    identity.write_text(
        "".join(f"{line.strip()}\n" for line in key.private_key.strip().splitlines())
    )
    known_hosts.write_text(f"{key.host_key}\n")
    options = (
        "BatchMode=yes",
        "ConnectTimeout=30",
        "IdentitiesOnly=yes",
        "StrictHostKeyChecking=yes",
        f'UserKnownHostsFile="{known_hosts}"',
    )
    return shlex.join(["ssh", "-F", "none", "-i", str(identity), *(f"-o{o}" for o in options)])
