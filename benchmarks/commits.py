"""The present source and another commit's, each in a Python of its own, so that they can be timed turn about."""

import io
import json
import os
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import TypeVar

from platformdirs import user_cache_path

Key = TypeVar("Key")


@dataclass(frozen=True)
class Checkout:
    root: Path

    @property
    def environment(self) -> dict[str, str]:
        return {**os.environ, "PYTHONPATH": os.pathsep.join(map(str, (self.root / "src", self.root)))}

    @contextmanager
    def timer(self) -> Iterator[Callable[..., float]]:
        """Gives a function that has this source do one of the jobs in `timer.py`, and returns the seconds."""
        command, pipe = [sys.executable, "-P", str(Path(__file__).with_name("timer.py"))], subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=self.environment) as child:

            def timed(*job: object) -> float:
                assert child.stdin and child.stdout
                print(json.dumps(job, default=str), file=child.stdin, flush=True)
                return float(child.stdout.readline() or sys.exit(f"The source in {self.root} could not time {job[0]}."))

            yield timed


PRESENT = Checkout(Path(__file__).parents[1])


def beside(other: Checkout | None) -> dict[str, Checkout]:
    """The sources to time, each under the word that marks its figures."""
    return {"": PRESENT, "other_": other} if other else {"": PRESENT}


@contextmanager
def timers_beside(other: Checkout | None) -> Iterator[dict[str, Callable[..., float]]]:
    with ExitStack() as stack:
        if sys.platform == "linux":
            # All on one core, since two cores may differ in speed for minutes, and each process would keep to its own.
            cores = os.sched_getaffinity(0)
            stack.callback(os.sched_setaffinity, 0, cores)
            os.sched_setaffinity(0, {min(cores)})
        yield {who: stack.enter_context(source.timer()) for who, source in beside(other).items()}


def checked_out(commit: str) -> Checkout:
    """Its files stay in the cache folder, since a kernel is compiled afresh for each place that it is found in."""
    name = _git("rev-parse", "--verify", "--end-of-options", f"{commit}^{{commit}}").decode().strip()
    root = Path(os.environ.get("TINFISH_CACHE") or user_cache_path("tinfish", appauthor=False)).absolute() / name
    if not root.exists():
        root.parent.mkdir(parents=True, exist_ok=True)
        unfinished = Path(tempfile.mkdtemp(dir=root.parent))
        with tarfile.open(fileobj=io.BytesIO(_git("archive", name))) as archive:
            archive.extraction_filter = getattr(tarfile, "data_filter", None)
            archive.extractall(unfinished)
        unfinished.rename(root)
    return Checkout(root)


def _git(*arguments: str) -> bytes:
    done = subprocess.run(["git", *arguments], cwd=PRESENT.root, capture_output=True)
    if done.returncode:
        sys.exit(f"Git cannot give that commit: {done.stderr.decode().strip()}")
    return done.stdout


class Rounds(dict[Key, list[float]]):
    """The seconds of each job in each round. They run turn about, so that a slow spell falls on all alike."""

    def __init__(self, jobs: Mapping[Key, Callable[[], float]], rounds: int) -> None:
        super().__init__({name: [] for name in jobs})
        for _ in range(rounds):
            for name, job in jobs.items():
                self[name].append(job())

    def time(self, name: Key) -> float:
        return median(self[name])

    def ratio(self, name: Key, to: Key) -> float:
        return median(one / other for one, other in zip(self[name], self[to], strict=True))
