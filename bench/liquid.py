#!/usr/bin/env python3
"""Times the first two seconds of a dam break on one thread, on two grids. Real time allows 16.7 ms.

usage: bench/liquid.py PROGRAM [ROUNDS]
"""

import csv
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

RESOLUTIONS = (128, 512)
STEPS = 120


def measure(program: str, rows: int) -> tuple[float, float]:
    """Returns the milliseconds of a step, and the nanoseconds of a cell and substep."""
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder) / "steps.csv"
        settings = ["--set=obstacle=[]", f"--set=grid.resolution={rows}", f"--steps={STEPS}"]
        command = [program, "run", "dam-break", *settings, "--threads=1", f"--csv={table}"]
        subprocess.check_output(command)
        steps = list(csv.DictReader(table.read_text().splitlines()))
    step_ms = float(steps[-1]["step_ms"])
    substeps = sum(int(step["substeps"]) for step in steps)
    return step_ms, 1e6 * step_ms * STEPS / (substeps * 2 * rows * rows)


def main(program: str, rounds: str = "3") -> None:
    results = [[measure(program, rows) for rows in RESOLUTIONS] for _ in range(int(rounds))]
    print(f"{'grid':12}{'ms a step':>12}{'ns a cell and substep':>24}")
    for rows, runs in zip(RESOLUTIONS, zip(*results, strict=True), strict=True):
        step_ms, cell_ns = (statistics.median(column) for column in zip(*runs, strict=True))
        print(f"{f'{2 * rows} × {rows}':12}{step_ms:12.1f}{cell_ns:24.1f}")
    print(f"growth: {statistics.median(large[1] / small[1] for small, large in results):.2f}")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(*sys.argv[1:])
