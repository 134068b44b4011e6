#!/usr/bin/env python3
"""Compares the browser's build with the native program, and prints the figures of docs/speed.md.

Run `scripts/web --target whorl_steps` first. Each round runs the two in turn on one thread, and the
median of the rounds' ratios is reported, so that a machine's drift cancels.
"""

import argparse
import gzip
import json
import statistics
import subprocess
from pathlib import Path
from typing import Any

CASES = [
    ("jets", 600, []),
    ("jets", 200, ["preset=vivid"]),
    ("jets", 150, ["preset=accurate"]),
    ("tunnel", 300, []),
    ("discs", 120, []),
    ("smoke-box", 60, []),
]
# Nothing drives this flow, and its ink and velocity fall by a factor of e in a few steps.
FADING = ["preset=vivid", "ink.fade=30", "fluid.fade=30"]


def report(*command: object) -> Any:
    words = [str(word) for word in command]
    return json.loads(subprocess.run(words, check=True, capture_output=True).stdout)


def native_ms(whorl: Path, scene: str, steps: int, settings: list[str]) -> float:
    flags = [word for setting in settings for word in ("--set", setting)]
    command = [whorl, "run", scene, "--steps", steps, "--threads", 1, "--json", *flags]
    return float(report(*command)["step_ms"])


def web_run(build: Path, scene: str, steps: int, settings: list[str]) -> tuple[float, int]:
    """Returns the milliseconds of a step, and the count of denormals at the end."""
    result = report("node", build / "bench/web/whorl_steps.cjs", scene, steps, *settings)
    return result["readouts"]["step_ms"], result["denormals"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("whorl", type=Path)
    parser.add_argument("--build", type=Path, default=Path("build-web"))
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()

    for case in CASES:
        rounds = [
            (web_run(options.build, *case)[0], native_ms(options.whorl, *case))
            for _ in range(options.rounds)
        ]
        ratio = statistics.median(web / native for web, native in rounds)
        milliseconds = statistics.median(web for web, _ in rounds)
        name = " ".join([case[0], *case[2]])
        print(f"{name:24} {milliseconds:6.2f} ms, {ratio:.2f} times native")

    for steps in (50, 100, 200, 400, 800):
        milliseconds, denormals = web_run(options.build, "dipole", steps, FADING)
        print(f"fading for {steps:3} steps     {milliseconds:6.2f} ms, {denormals} denormals")

    files = [file for file in (options.build / "site").iterdir() if file.suffix != ".txt"]
    size = sum(len(gzip.compress(file.read_bytes(), 6)) for file in files)
    print(f"the download is {size / 1e6:.2f} MB with gzip")


if __name__ == "__main__":
    main()
