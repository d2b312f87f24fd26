"""A stand-in for GitHub on this machine: a bare repository behind SSH, with deploy keys."""

import asyncio
import os
import shlex
import shutil
import subprocess
import sys
import threading
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import asyncssh
import yaml
from rendered import ROOT

REPOSITORY = "org/unit"
WRITE_KEY, READ_KEY, UNKNOWN_KEY, HOST_KEY = (
    asyncssh.generate_private_key("ssh-ed25519") for _ in range(4)
)
WORKFLOW = yaml.safe_load((ROOT / ".github/workflows/site.yml").read_bytes())


def git(*arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@localhost"]
    environment = {"PATH": os.environ["PATH"]}
    return subprocess.check_output(["git", *identity, *arguments], env=environment, text=True)


@dataclass
class GitHub:
    bare: Path
    port: int

    @property
    def pages_folder(self):
        return self.bare.with_name("pages")

    def pages(self):
        """A fresh copy of the published branch, which is what Pages serves and Colab opens."""
        folder = self.pages_folder
        shutil.rmtree(folder, ignore_errors=True)
        git("clone", "--quiet", "--branch", "gh-pages", self.bare, folder)
        return folder

    def refs(self):
        return git("-C", self.bare, "for-each-ref")

    def commit(self, name, text):
        """As the owner does on the web, and as Settings → Pages does for a custom domain."""
        folder = self.bare.with_name("edit")
        shutil.rmtree(folder, ignore_errors=True)
        git("init", "--quiet", "--initial-branch", "gh-pages", folder)
        if self.refs():
            git("-C", folder, "pull", "--quiet", self.bare, "gh-pages")
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
        git("-C", folder, "add", name)
        git("-C", folder, "commit", "--quiet", "--message", f"Create {name}")
        git("-C", folder, "push", "--quiet", self.bare, "gh-pages")

    def environment(self, **changes):
        """What the workflow gives a step."""
        host_key = HOST_KEY.export_public_key().decode().strip()
        return {
            "PATH": os.environ["PATH"],
            "HOME": str(self.bare.parent),
            "GITHUB_ACTIONS": "true",
            "PUBLISH_REMOTE": f"ssh://git@127.0.0.1:{self.port}/{REPOSITORY}.git",
            "PUBLISH_KEY": WRITE_KEY.export_private_key().decode(),
            "PUBLISH_HOST_KEY": f"[127.0.0.1]:{self.port} {host_key}",
            **changes,
        }

    def run(self, command, project, today, **changes):
        """The publishing script, with PyYAML as its only library."""
        libraries = self.bare.with_name("libraries")
        if not libraries.exists():
            shutil.copytree(Path(yaml.__file__).parent, libraries / "yaml")
        path = f"{ROOT / 'src'}{os.pathsep}{libraries}"
        return subprocess.run(
            [sys.executable, "-S", "-m", "coursekit.site.publishing", command],
            cwd=project,
            env=self.environment(PYTHONPATH=path, REGCOURSE_TODAY=today, **changes),
            capture_output=True,
            text=True,
        )

    def push(self, project, today, **changes):
        result = self.run("push", project, today, **changes)
        assert result.returncode == 0, result.stderr
        return self.pages()

    def is_due(self, project, today, event="schedule", **changes):
        outputs = self.bare.with_name("outputs")
        outputs.write_text("")
        step = {"GITHUB_EVENT_NAME": event, "GITHUB_OUTPUT": str(outputs)}
        result = self.run("due", project, today, **step, **changes)
        assert result.returncode == 0, result.stderr
        return {"publish=true\n": True, "publish=false\n": False}[outputs.read_text()]


@contextmanager
def serve_github(folder):
    bare = folder / "unit.git"
    git("init", "--quiet", "--bare", bare)

    async def answer(client):
        program, repository = shlex.split(client.command)
        if repository != f"/{REPOSITORY}.git":
            client.stderr.write(b"ERROR: Repository not found.\n")
            return client.exit(1)
        if program == "git-receive-pack" and client.get_extra_info("connection").get_key_option(
            "read-only"
        ):
            client.stderr.write(b"ERROR: The key is marked as read only.\n")
            return client.exit(1)
        service = {"git-receive-pack": "receive-pack", "git-upload-pack": "upload-pack"}[program]
        pipe = subprocess.PIPE
        server = await asyncio.create_subprocess_exec("git", service, bare, stdin=pipe, stdout=pipe)
        request = asyncio.create_task(_relay(client.stdin, server.stdin))
        while chunk := await server.stdout.read(65536):
            client.stdout.write(chunk)
        status = await server.wait()
        request.cancel()
        return client.exit(status)

    async def listen():
        keys = WRITE_KEY.export_public_key() + b"read-only " + READ_KEY.export_public_key()
        return await asyncssh.listen(
            "127.0.0.1",
            0,
            server_host_keys=[HOST_KEY],
            authorized_client_keys=asyncssh.import_authorized_keys(keys.decode()),
            process_factory=answer,
            encoding=None,
            config=None,
        )

    loop = asyncio.new_event_loop()
    listener = loop.run_until_complete(listen())
    thread = threading.Thread(target=loop.run_forever)
    thread.start()
    try:
        yield GitHub(bare, listener.get_port())
    finally:
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        listener.close()
        loop.run_until_complete(listener.wait_closed())
        loop.close()


async def _relay(reader, writer):
    try:
        while chunk := await reader.read(65536):
            writer.write(chunk)
    finally:
        writer.close()
