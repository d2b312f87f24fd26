"""`quarto preview`, which here also reloads when the package or the data change."""

import subprocess
import sys
import threading
from pathlib import Path

from watchfiles import watch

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
        # The daemon keeps the libraries loaded between edits, and restarts if a module changes.
        return subprocess.call(["quarto", "preview", "--execute-daemon", "600", *arguments])
    except KeyboardInterrupt:
        return 0
    finally:
        stop.set()
        watcher.join()


if __name__ == "__main__":
    sys.exit(preview(sys.argv[1:]))
