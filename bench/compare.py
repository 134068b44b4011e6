#!/usr/bin/env python3
"""Times `whorl run` beside other solvers and prints the tables of docs/speed.md.

The other programs are built elsewhere. Each round runs every program once, in turn, and the
median of the rounds' ratios is reported, so that a machine's drift cancels.
"""

import argparse
import json
import os
import statistics
import subprocess


def output(*command, threads=1):
    return subprocess.run([str(word) for word in command], check=True, text=True,
                          capture_output=True,
                          env=dict(os.environ, OMP_NUM_THREADS=str(threads))).stdout


def whorl_ms(program, threads, steps, *settings):
    flags = [word for setting in settings for word in ("--set", setting)]
    return json.loads(output(program, "run", "jets", "--steps", steps, "--threads", threads,
                             "--json", *flags))["step_ms"]


def peer_ms(program, threads, size, steps):
    """Returns the peer's milliseconds a step. It prints a header, then nanoseconds a cell for each step."""
    lines = output(program, size, 0.1, 0.0001, 0.0001, 5, 100, steps, threads=threads).splitlines()
    return statistics.mean(float(line.split(",")[0]) for line in lines[1:]) * size * size / 1e6


def medians(rounds, measure):
    return [statistics.median(column) for column in zip(*(measure() for _ in range(rounds)))]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("whorl")
    parser.add_argument("--yardstick", help="takes RESOLUTION SWEEPS VISCOSITY STEPS, prints ms")
    parser.add_argument("--peer", help="the `headless` program of navierstokes_mirror")
    parser.add_argument("--growth", action="store_true", help="the cost of a cell at 512² and 2048²")
    parser.add_argument("--rounds", type=int, default=7)
    options = parser.parse_args()

    def ours(threads, size, sweeps, steps, viscosity=0):
        return whorl_ms(options.whorl, threads, steps, "ink.scale=1", f"grid.resolution={size}",
                        f"pressure.sweeps={sweeps}", f"fluid.viscosity={viscosity}")

    def against_yardstick(size, sweeps, viscosity, steps):
        plain = float(output(options.yardstick, size, sweeps, viscosity, steps))
        one, two = (ours(threads, size, sweeps, steps, viscosity) for threads in (1, 2))
        return plain, one, plain / one, two, plain / two

    def multigrid_against_yardstick(size, steps):
        plain = float(output(options.yardstick, size, 20, 0, steps))
        one, two = (whorl_ms(options.whorl, threads, steps, "ink.scale=1", f"grid.resolution={size}",
                             "grid.layout=staggered", "pressure.solver=multigrid")
                    for threads in (1, 2))
        return plain, one, plain / one, two, plain / two

    def against_peer(threads, size, steps):
        peer, own = peer_ms(options.peer, threads, size, steps), ours(threads, size, 100, steps)
        return peer, own, peer / own

    if options.yardstick:
        print("| case | plain | one thread | ratio | two threads | ratio |\n" + "|---" * 6 + "|")
        for case in [(128, 20, 0, 2000), (128, 20, 1e-4, 2000), (128, 160, 0, 600),
                     (1024, 20, 0, 100)]:
            print("| {}², {} sweeps{} | {:.3g} ms | {:.3g} ms | {:.1f}× | {:.3g} ms | {:.1f}× |".format(
                *case[:2], ", viscous" if case[2] else "",
                *medians(options.rounds, lambda: against_yardstick(*case))), flush=True)
        for case in [(128, 2000), (1024, 100)]:
            print("| {}², staggered, multigrid | {:.3g} ms | {:.3g} ms | {:.1f}× | {:.3g} ms | {:.1f}× |".format(
                case[0], *medians(options.rounds, lambda: multigrid_against_yardstick(*case))),
                flush=True)
    if options.peer:
        print("\n| grid | threads | peer | Whorl | ratio |\n" + "|---" * 5 + "|")
        for size, steps in [(128, 2000), (1024, 60)]:
            for threads in (1, 2):
                print("| {}² | {} | {:.3g} ms | {:.3g} ms | {:.2f}× |".format(
                    size, threads,
                    *medians(options.rounds, lambda: against_peer(threads, size, steps))), flush=True)
    if options.growth:
        def growth():
            small, large = (ours(1, size, 20, 100) * 1e6 / size**2 for size in (512, 2048))
            return small, large, large / small

        print("\nA cell costs {:.1f} ns at 512² and {:.1f} ns at 2048²: {:.2f} times as much.".format(
            *medians(options.rounds, growth)))
    for preset in ("classic", "vivid"):
        print("\nThe default scene, {}: {:.2f} ms a step on one thread, {:.2f} ms on two.".format(
            preset, *medians(options.rounds, lambda: [
                whorl_ms(options.whorl, n, 600, f"preset={preset}") for n in (1, 2)])))


if __name__ == "__main__":
    main()
