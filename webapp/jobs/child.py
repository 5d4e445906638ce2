"""The program that a job's process runs: its order comes in on stdin, its news goes to stdout."""

import base64
import json
import os
import pkgutil
import signal
import sys
import threading
import time
import traceback
from dataclasses import asdict
from typing import TextIO

import pong
from webapp.formats.packing import pack, unpack
from webapp.jobs.messages import News

NICENESS = 10
TICK_SECONDS = 0.25


class Reporter:
    """Repeats the latest news. A write fails once the server is gone, which ends the process."""

    def __init__(self, pipe: TextIO) -> None:
        self._pipe = pipe
        self._writing = threading.Lock()
        self._news = News()
        threading.Thread(target=self._repeat, daemon=True).start()

    def report(self, progress: float, step: str) -> None:
        self._news = News(progress, step)

    def finish(self, news: News) -> None:
        with self._writing:
            self._write(news)
            os._exit(0)  # With the lock still held, so that nothing follows the last line.

    def _repeat(self) -> None:
        while True:
            with self._writing:
                self._write(self._news)
            time.sleep(TICK_SECONDS)

    def _write(self, news: News) -> None:
        try:
            print(json.dumps(asdict(news)), file=self._pipe, flush=True)
        except OSError:
            os._exit(1)


def main(work_name: str, order_name: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server, which then ends this.
    if sys.platform != "win32":
        os.nice(NICENESS)
    reporter = Reporter(sys.stdout)
    sys.stdout = sys.stderr  # What a library prints is not news.
    try:
        order = unpack(pkgutil.resolve_name(order_name), sys.stdin.buffer.read())
        result = pkgutil.resolve_name(work_name)(order, reporter.report)
        news = News(result=base64.b64encode(pack(result)).decode())
    except pong.PongError as error:
        news = News(error=str(error))
    except Exception:
        traceback.print_exc()
        news = News(error="Something went wrong. The server’s log has the details.")
    reporter.finish(news)


if __name__ == "__main__":
    main(*sys.argv[1:])
