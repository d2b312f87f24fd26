"""`quarto preview`, which here also reloads when the package or the data change."""

import subprocess
import sys
import threading
from pathlib import Path

from watchfiles import watch

from coursekit.site.warm_kernels import warm_kernels

WATCHED = (Path("src"), Path("data"))


def reload_on_change(stop: threading.Event) -> None:
    # Quarto watches neither folder, but renders again whenever its configuration is touched.
    for _ in watch(*WATCHED, stop_event=stop):
        Path("_quarto.yml").touch()


def preview(arguments: list[str]) -> int:
    Path("data").mkdir(exist_ok=True)
    stop = threading.Event()
    watcher = threading.Thread(target=reload_on_change, args=(stop,))
    watcher.start()
    try:
        with warm_kernels() as environment:
            command = ["quarto", "preview", *arguments, "--no-execute-daemon"]
            return subprocess.call(command, env=environment)
    except KeyboardInterrupt:
        return 0
    finally:
        stop.set()
        watcher.join()


if __name__ == "__main__":
    sys.exit(preview(sys.argv[1:]))
