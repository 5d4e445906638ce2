"""The server's end of a job's process."""

import contextlib
import json
import os
import subprocess
import sys
import threading
from collections.abc import Callable
from typing import Any

from webapp.formats.packing import pack
from webapp.jobs.messages import News

ONE_THREAD = dict.fromkeys(
    (
        "OMP_NUM_THREADS",
        "OPENBLAS_NUM_THREADS",
        "MKL_NUM_THREADS",
        "VECLIB_MAXIMUM_THREADS",
        "NUMBA_NUM_THREADS",
        "LOKY_MAX_CPU_COUNT",
    ),
    "1",
)
# Only Windows has this; elsewhere the process lowers its own priority.
LOW_PRIORITY = getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)


class JobProcess:
    """Starts `work(order, report)`, and keeps the latest `news` from it."""

    def __init__(self, work: Callable[..., object], order: object) -> None:
        self.news = News()
        # -P: a folder called pong where the server was started must not shadow the engine.
        command = [sys.executable, "-P", "-m", "webapp.jobs.child"]
        self._process = subprocess.Popen(
            [*command, _import_name(work), _import_name(type(order))],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | ONE_THREAD,
            creationflags=LOW_PRIORITY,
        )
        self._listener = threading.Thread(target=self._converse, args=(order,), daemon=True)
        self._listener.start()

    def wait(self, seconds: float) -> bool:
        """Whether the process has said all that it will."""
        self._listener.join(seconds)
        return not self._listener.is_alive()

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()
        self._listener.join()

    def _converse(self, order: object) -> None:
        stdin, stdout = self._process.stdin, self._process.stdout
        assert stdin is not None and stdout is not None
        # A process that is killed takes no more of its order, and may leave half a line.
        with stdout, contextlib.suppress(OSError, json.JSONDecodeError):
            with stdin:
                stdin.write(pack(order))
            for line in stdout:
                self.news = News(**json.loads(line))


def _import_name(thing: Any) -> str:
    return f"{thing.__module__}:{thing.__qualname__}"
