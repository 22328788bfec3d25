"""Timing, and the tables that results are shown in."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

Work = Callable[[], Any]
BUDGET = 0.25


def seconds(work: Work, budget: float = BUDGET) -> float:
    """The least time of as many runs as fit the budget, and of at least three unless they are long."""
    times: list[float] = []
    while sum(times) < budget or (len(times) < 3 and sum(times) < 5 * budget):
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
        del result  # Freeing the result is not timed, on either side.
    return min(times)


@dataclass
class Race:
    """One job on one map. `ours` takes options, and `agrees` compares its result with each peer's."""

    ours: Callable[..., Any]
    peers: dict[str, Work]
    agrees: Callable[[Any, Any], bool]

    def fastest_peer(self, budget: float = BUDGET) -> tuple[str, float]:
        """The peer's name and time. A peer whose answer differs stops the benchmark."""
        answer, times = self.ours(), {}
        for name, peer in self.peers.items():
            start = time.perf_counter()
            theirs = peer()
            times[name] = time.perf_counter() - start
            require(self.agrees(answer, theirs), f"{name} gives another answer")
        close = [name for name, first in times.items() if first < min(3 * min(times.values()), 1)]
        times.update({name: min(times[name], seconds(self.peers[name], budget)) for name in close})
        return min(times.items(), key=lambda entry: entry[1])

    def our_time(self, budget: float = BUDGET, **options: Any) -> float:
        return seconds(lambda: self.ours(**options), budget)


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
