"""Times commands side by side."""

import os
import shlex
import statistics
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]


@dataclass
class Timing:
    seconds: float
    megabytes: float = 0


def time_once(command: Command, folder: Path) -> Timing:
    # ripgrep stops at a file's first match when it sees that it writes to /dev/null.
    start = time.perf_counter()
    with subprocess.Popen(
        command, cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    ) as process:
        tail = b""
        while process.stdout and (chunk := os.read(process.stdout.fileno(), 1 << 20)):
            tail = chunk
    seconds = time.perf_counter() - start
    if process.returncode not in (0, 1):
        raise SystemExit(f"{shlex.join(map(str, command))} failed:\n{tail[-2000:].decode(errors='replace')}")
    return Timing(seconds)


def peak_megabytes(command: Command, folder: Path) -> float:
    # A child of this process would count Python's own memory too.
    report = subprocess.run(
        ["time", "-f", "%M", *command], cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, check=False
    )
    return int(report.stderr.split()[-1]) / 1024


def compare(
    title: str, commands: Mapping[str, Command], folder: Path, runs: int, reset: Callable[[], object] = dict
) -> None:
    """Prints the median of interleaved runs, after one run that takes the peak memory."""
    memory, samples = {}, {name: list[float]() for name in commands}
    for name, command in commands.items():
        reset()
        memory[name] = peak_megabytes(command, folder)
    for _ in range(runs):
        for name, command in commands.items():
            reset()
            samples[name].append(time_once(command, folder).seconds)
    report(title, {name: Timing(statistics.median(samples[name]), memory[name]) for name in commands})


def report(title: str, timings: Mapping[str, Timing]) -> None:
    print(title)
    first = next(iter(timings.values())).seconds
    for name, timing in timings.items():
        memory = f"{timing.megabytes:7.0f} MB" if timing.megabytes else ""
        print(
            f"  {name:26}{timing.seconds * 1000:11.1f} ms{timing.seconds / first:9.3f}x{memory}", flush=True
        )
