"""What the server's extra processes have in common."""

import multiprocessing
import os
import signal
import threading

# Forking a process that has threads would copy their locks.
SPAWN = multiprocessing.get_context("spawn")


def end_with_parent() -> None:
    """Make this process exit when its parent does, even if the parent is killed."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
