#!/usr/bin/env python3
"""Prints the cost of a 3D step on one thread. The sizes alternate, so that drift cancels in their ratio.

usage: bench/volume.py PROGRAM [ROUNDS]
"""

import csv
import os
import statistics
import subprocess
import sys
import tempfile

SPHERE = "obstacle=[{shape='sphere', radius=0.15}]"
# The scene, its settings, and the simulated seconds for which it settles on a coarse grid.
CASES = {
    "smoke-box": ("smoke-box", [], 3),
    "smoke-box, vivid": ("smoke-box", ["preset=vivid", "pressure.solver=multigrid", "fluid.vorticity=2"], 3),
    "smoke-box, accurate": ("smoke-box", ["preset=accurate", "pressure.solver=multigrid", "fluid.vorticity=0",
                                           "fluid.viscosity=2e-4"], 3),
    "with a sphere": ("smoke-box", [SPHERE], 3),
    "with a sphere, vivid": ("smoke-box", [SPHERE, "preset=vivid", "pressure.solver=multigrid", "fluid.vorticity=2"], 3),
    "with a sphere, accurate": ("smoke-box", [SPHERE, "preset=accurate", "pressure.solver=multigrid",
                                              "fluid.vorticity=0", "fluid.viscosity=2e-4"], 3),
    "check-cube, accurate": ("check-cube", [], 8),
}
STEPS = {64: 60, 192: 3}


def whorl(program, source, settings, *words):
    """Runs a scene or a document, and returns the program's peak memory in bytes."""
    child = subprocess.Popen([program, "run", source, *(f"--set={one}" for one in settings), *words],
                             stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        sys.exit(f"{source} failed")
    return 1024 * usage.ru_maxrss


def measure(program, document, size, folder):
    """Returns the milliseconds a step, the total nanoseconds a cell, and the total number of substeps."""
    log = f"{folder}/steps.csv"
    whorl(program, document, [f"grid.resolution={size}"], "--threads=1", f"--steps={STEPS[size] + 1}", f"--csv={log}")
    with open(log, newline="", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    # `step_ms` is the mean since time zero. The first step on a new grid is left out.
    spent = [float(row["step_ms"]) * int(row["step"]) for row in (rows[0], rows[-1])]
    substeps = sum(int(row["substeps"]) for row in rows[1:])
    return (spent[1] - spent[0]) / STEPS[size], 1e6 * (spent[1] - spent[0]) / size**3, substeps


def main(program, rounds="3"):
    print(f"{'':24}{'ms at 64³':>11}{'ns at 64³':>11}{'at 192³':>9}{'ratio':>7}{'bytes':>7}")
    for name, (scene, settings, seconds) in CASES.items():
        with tempfile.TemporaryDirectory() as folder:
            document = f"{folder}/settled.whorl"
            whorl(program, scene, [*settings, "grid.resolution=32"], f"--until={seconds}", f"--save={document}")
            times, costs = [], {size: [] for size in STEPS}
            for _ in range(int(rounds)):
                for size, steps in STEPS.items():
                    step, cell, substeps = measure(program, document, size, folder)
                    costs[size].append(cell / (substeps if "accurate" in name else steps))
                    times += [step] if size == 64 else []
            small, large = (statistics.median(costs[size]) for size in STEPS)
            peaks = [whorl(program, scene, [*settings, f"grid.resolution={size}"], "--steps=1", "--threads=1")
                     for size in (8, 64)]
            print(f"{name:24}{statistics.median(times):11.1f}{small:11.1f}{large:9.1f}{large / small:7.2f}"
                  f"{(peaks[1] - peaks[0]) / (64**3 - 8**3):7.0f}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) > 1 else sys.exit(__doc__)
