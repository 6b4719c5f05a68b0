"""Healthy sandbox runs in a row, with a busy loop on every core."""

import os
import subprocess
import sys

from benchmarks.measuring import scratch

RUNS = 20


def main() -> None:
    loop = [sys.executable, "-c", "while True: pass"]
    # Linux shares the CPU between sessions, and each sandbox program has one of its own.
    load = [subprocess.Popen(loop, start_new_session=True) for _ in range(os.cpu_count() or 1)]
    try:
        with scratch() as runs:
            for number in range(1, RUNS + 1):
                print(f"Run {number} passed in {runs.judge('--sandbox').seconds:.0f} s", flush=True)
    finally:
        for process in load:
            process.kill()


if __name__ == "__main__":
    main()
