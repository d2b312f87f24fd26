"""Starts each page's kernel: encrypted, and forked from `warm_kernels` while that is running."""

import os
from contextlib import suppress
from multiprocessing.connection import Client
from typing import Any

import psutil
from jupyter_client.connect import KernelConnectionInfo
from jupyter_client.provisioning.local_provisioner import LocalProvisioner

from coursekit.site.warm_kernels import ADDRESS_VARIABLE


class PageProvisioner(LocalProvisioner):
    async def pre_launch(self, **kwargs: Any) -> dict[str, Any]:
        # Quarto leaves this off, so any other user of the machine could listen to a kernel.
        self.parent.transport_encryption = "auto"  # type: ignore[union-attr]
        return await super().pre_launch(**kwargs)

    async def launch_kernel(self, cmd: list[str], **kwargs: Any) -> KernelConnectionInfo:
        if ADDRESS_VARIABLE not in os.environ or cmd[1:3] != ["-m", "ipykernel_launcher"]:
            return await super().launch_kernel(cmd, **kwargs)
        with Client(os.environ[ADDRESS_VARIABLE]) as server:
            server.send((cmd[3:], os.path.realpath(kwargs.get("cwd") or "."), kwargs["env"]))
            self.process = _Forked(server.recv())  # type: ignore[assignment]
        return self.connection_info

    async def shutdown_requested(self, restart: bool = False) -> None:
        # A forked kernel has nothing to tidy, and would be polled for its exit.
        if isinstance(self.process, _Forked):
            with suppress(psutil.NoSuchProcess):
                self.process.kill()
                self.process.wait()


class _Forked(psutil.Process):
    """Another's child, with as much of `Popen` as a provisioner asks for."""

    stdin = stdout = stderr = None

    def poll(self) -> int | None:
        return None if self.is_running() else 0
