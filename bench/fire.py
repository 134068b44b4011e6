#!/usr/bin/env python3
"""Prints the milliseconds that a step of each fire takes. Real time allows 16.7.

usage: bench/fire.py PROGRAM [ROUNDS]
"""

import json
import statistics
import subprocess
import sys

CASES = {
    "camp-fire at 256²": ["camp-fire", "--set=grid.resolution=256", "--until=6"],
    "fireball at 64³": ["fireball", "--until=4"],
}
THREADS = (1, 2)


def step_ms(program: str, case: list[str], threads: int) -> float:
    output = subprocess.check_output([program, "run", *case, f"--threads={threads}", "--json"])
    return float(json.loads(output)["step_ms"])


def main(program: str, rounds: str = "3") -> None:
    print(f"{'':20}{'one thread':>12}{'two':>8}")
    for name, case in CASES.items():
        times = [[step_ms(program, case, count) for count in THREADS] for _ in range(int(rounds))]
        one, two = (statistics.median(column) for column in zip(*times, strict=True))
        print(f"{name:20}{one:12.1f}{two:8.1f}")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(*sys.argv[1:])
