"""Timing, and the tables that results are shown in."""

import functools
import math
import multiprocessing
import os
import platform
import re
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")
K = TypeVar("K")
Work = Callable[[], Any]
BUDGET = 0.3
TURNS = 3
LONG = 2.0
"""Work that takes more seconds than this is timed once."""


def seconds(work: Work, budget: float = BUDGET) -> float:
    """The least time of several runs."""
    return side_by_side([work], budget)[0]


def side_by_side(works: Sequence[Work], budget: float = BUDGET, turns: int = TURNS) -> list[float]:
    """The least time of each. They take turns, so that a slow spell of the machine falls on all."""
    least = [math.inf] * len(works)
    for turn in range(turns):
        for index, work in enumerate(works):
            end = time.perf_counter() + budget / turns
            while turn == 0 or least[index] < LONG:
                least[index] = min(least[index], _once(work)[0])
                if time.perf_counter() > end:
                    break
    return least


def undisturbed(measure: Callable[[], T]) -> T:
    """Measures up to three times, while the host of a virtual machine takes the cores away."""
    attempts: list[tuple[float, T]] = []
    while len(attempts) < 3 and all(stolen > 0.1 for stolen, _ in attempts):
        before = _stolen_seconds()
        elapsed, result = _once(measure)
        attempts.append(((_stolen_seconds() - before) / elapsed, result))
    return min(attempts, key=lambda attempt: attempt[0])[1]


def medians(measure: Callable[[], dict[K, float]], processes: int) -> dict[K, float]:
    """Each figure's median over fresh processes, whose memory and threads fall differently."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as pool:
        runs = [pool.submit(measure).result() for _ in range(processes)]
    return {key: statistics.median(run[key] for run in runs) for key in runs[0]}


def _stolen_seconds() -> float:
    return int(Path("/proc/stat").read_text().split()[8]) / os.sysconf("SC_CLK_TCK")


def serial_share(work: Work) -> float:
    """The share of its processor time that work on two threads spends on just one."""

    def share() -> float:
        start = time.process_time()
        elapsed, _kept = _once(work)
        return 2 * elapsed / (time.process_time() - start) - 1

    def median() -> float:
        return undisturbed(lambda: statistics.median(share() for _ in range(3)))

    work()  # Threads that started later would inherit the caller's core.
    # Both err upwards: free threads may queue on one core, and pinned ones may share the other.
    with _on_a_core_of_its_own():
        pinned = median()
    return max(min(pinned, median()), 0)


@contextmanager
def _on_a_core_of_its_own() -> Iterator[None]:
    """Keeps the other threads off the caller's core, where Linux may queue them for milliseconds."""

    def allow(own: set[int], others: set[int]) -> None:
        for thread in map(int, os.listdir("/proc/self/task")):
            with suppress(ProcessLookupError):
                os.sched_setaffinity(thread, own if thread == threading.get_native_id() else others)

    cores = os.sched_getaffinity(0)
    allow({min(cores)}, cores - {min(cores)} or cores)
    try:
        yield
    finally:
        allow(cores, cores)


def _once(work: Work) -> tuple[float, Any]:
    """The time and the result, whose freeing is thus not timed."""
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


@dataclass
class Race:
    """One job on one map. `ours` takes options, and `agrees` compares its result with each peer's."""

    ours: Callable[..., Any]
    peers: dict[str, Work]
    agrees: Callable[[Any, Any], bool]

    def run(
        self, budget: float = BUDGET, *, turns: int = TURNS, also: Sequence[Work] = (), **options: Any
    ) -> "Finish":
        """Times both sides, and `also` some other work. A peer whose answer differs stops the benchmark."""
        answer, times = self.ours(**options), {}
        for name, peer in self.peers.items():
            times[name], theirs = _once(peer)
            require(self.agrees(answer, theirs), f"{name} gives another answer")
            del theirs
        del answer
        close = [name for name, first in times.items() if first < min(3 * min(times.values()), LONG)]
        works = [lambda: self.ours(**options), *also, *(self.peers[name] for name in close)]
        ours, *others = undisturbed(lambda: side_by_side(works, budget, turns))
        times.update(zip(close, others[len(also) :], strict=True))
        peer_name = min(times, key=times.__getitem__)
        return Finish(ours, peer_name, times[peer_name], others[: len(also)])


@dataclass
class Finish:
    """Our time, the fastest peer with its time, and the times of the other work."""

    ours: float
    peer: str
    theirs: float
    also: list[float]

    @property
    def lead(self) -> float:
        return self.theirs / self.ours


def processor() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", cpuinfo.read_text() if cpuinfo.exists() else "")
    return f"{os.cpu_count()} cores of {model[1] if model else platform.machine()}"


def require(holds: object, fault: str) -> None:
    if not holds:
        raise AssertionError(fault)


def duration(time: float) -> str:
    scale, unit = (1, "s") if time >= 1 else (1e3, "ms") if time >= 1e-3 else (1e6, "µs")
    return f"{float(f'{time * scale:.3g}'):g} {unit}"


def ratio(*ratios: float) -> str:
    """The geometric mean."""
    mean = statistics.geometric_mean(ratios)
    return f"{mean:.1f}x" if mean < 100 else f"{mean:,.0f}x"


def spread(*ratios: float) -> str:
    """The geometric mean, and the least in brackets."""
    return ratio(*ratios) + (f" ({ratio(min(ratios))})" if len(ratios) > 1 else "")


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)


@dataclass
class Process:
    seconds: float
    peak_bytes: int
    output: str


def run(*command: object) -> Process:
    """Runs a whole process, which must succeed. GNU time keeps our own memory out of its peak."""
    start = time.perf_counter()
    words = ["time", "--format=%M", *map(str, command)]
    ended = subprocess.run(words, capture_output=True, text=True, check=True)
    return Process(time.perf_counter() - start, int(ended.stderr.split()[-1]) * 1024, ended.stdout)


def run_command(*arguments: object) -> Process:
    return run(sys.executable, "-m", "skerries", *arguments)


@functools.cache
def native_command() -> str:
    """The command as cargo builds it, which has no Python to start."""
    root = Path(__file__).parents[1]
    subprocess.run(["cargo", "build", "--quiet", "--release", "--locked"], cwd=root, check=True)
    return str(root / "target" / "release" / "skerries")
