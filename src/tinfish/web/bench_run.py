"""A run of the bench as the server sees it: in a worker process where one can be had, and otherwise inline."""

import json
import logging
import secrets
import subprocess
import threading
from abc import ABC, abstractmethod
from base64 import b64decode
from contextlib import suppress
from time import monotonic
from typing import IO, Any, cast

from tinfish.core.apart import started_child
from tinfish.core.errors import Fault
from tinfish.naval.scenario import Scenario
from tinfish.simulation import first_compile
from tinfish.simulation.bench.progress import Progress
from tinfish.web.bench_tools import Job
from tinfish.web.user_files import UserFiles

_SLICE = 0.2  # seconds
_UNEXPECTED = {"errors": [Fault("The run ended unexpectedly. The window where Tinfish runs may say why.")]}


class BenchRun(ABC):
    def __init__(self, asked: dict[str, Any], inline: bool) -> None:
        # Replaced whole, since another thread reads it.
        self.state: dict[str, Any] = {"id": secrets.token_hex(6), "asked": asked, "inline": inline}
        self.state |= {"running": True, "progress": None}
        self.scenario: Scenario | None = None  # as it was when the run began
        self._stopping = False

    def latest(self) -> dict[str, Any]:
        return self.state

    def stop(self) -> None:
        """It gives the results so far."""
        self._stopping = True

    @abstractmethod
    def close(self) -> None:
        """It is no longer wanted."""

    @abstractmethod
    def file(self, name: str) -> bytes | None: ...


class Runs(dict[str, BenchRun]):
    """The latest run of each tool."""

    def __init__(self) -> None:
        super().__init__()
        self._starting = threading.Lock()

    def start(self, user_files: UserFiles, tool: str, asked: dict[str, Any]) -> BenchRun:
        with self._starting:
            if tool in self:
                self[tool].close()
            self[tool] = begin(user_files, tool, asked)
            return self[tool]

    def close(self) -> None:
        for run in self.values():
            run.close()


def begin(user_files: UserFiles, tool: str, asked: dict[str, Any]) -> BenchRun:
    if process := started_child(["-m", "tinfish.web.bench_worker"]):
        return _InProcess(process, [str(user_files.folder), tool, asked, first_compile.awaited()], asked)
    return _Inline(user_files, tool, asked)


class _Inline(BenchRun):
    """It plays a short slice each time that it is asked how it stands, and draws a plot only when that is fetched."""

    def __init__(self, user_files: UserFiles, tool: str, asked: dict[str, Any]) -> None:
        super().__init__(asked, inline=True)
        self._job, self._busy = Job(user_files, tool, asked, self._watch), threading.Lock()

    def _watch(self, progress: Progress) -> bool:
        self.state = self.state | {"progress": progress}
        return self._stopping

    def latest(self) -> dict[str, Any]:
        if self._busy.acquire(blocking=False):
            try:
                if self.state["running"]:
                    self._play_a_slice()
            finally:
                self._busy.release()
        return self.state

    def _play_a_slice(self) -> None:
        until = monotonic() + _SLICE
        try:
            for _ in self._job.steps:
                if monotonic() >= until and not self._stopping:
                    return
        except Exception:  # as when a worker dies: the run is lost, and the page is told
            logging.getLogger("tinfish").exception("A run of the bench failed.")
        self.state = self.state | (self._job.ending or _UNEXPECTED) | {"running": False}

    def close(self) -> None:
        self._stopping = True
        with self._busy:
            self._job.steps.close()

    def file(self, name: str) -> bytes | None:
        with self._busy:
            if name not in self._job.file_names():
                return None
            data = self._job.file(name)
            self.state = self.state | {"warnings": self._job.warnings}
        return data


class _InProcess(BenchRun):
    def __init__(self, process: "subprocess.Popen[bytes]", job: list[Any], asked: dict[str, Any]) -> None:
        super().__init__(asked, inline=False)
        self._files: dict[str, bytes] = {}
        self._process = process
        self._thread = threading.Thread(target=self._listen, args=(job,), daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """With no results yet, it may be deep in compiling, and is simply ended."""
        super().stop()
        if self.state["running"] and not (self.state["progress"] or {}).get("done"):
            self._process.kill()

    def close(self) -> None:
        self._stopping = True
        self._process.kill()
        self._thread.join()

    def file(self, name: str) -> bytes | None:
        if not self.state["running"] and not self._files:
            self._thread.join()  # the files may follow the result
        return self._files.get(name)

    def _listen(self, job: list[Any]) -> None:
        ending: dict[str, Any] = {}
        with suppress(OSError, ValueError), self._process as process:  # it may be ended in the middle of a line
            self._answer(json.dumps(job))
            for line in cast(IO[bytes], process.stdout):
                message = json.loads(line)
                if "progress" in message:
                    self.state = self.state | message
                    self._answer("stop" if self._stopping else "go")
                else:
                    self._files = {name: b64decode(data) for name, data in message.pop("files", {}).items()}
                    ending = message
                    self.state = self.state | ending | {"running": False}
        if not (ending or self._stopping):
            ending = _UNEXPECTED
        self.state = self.state | ending | {"running": False}

    def _answer(self, line: str) -> None:
        pipe = cast(IO[bytes], self._process.stdin)
        pipe.write(line.encode() + b"\n")
        pipe.flush()
