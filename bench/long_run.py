#!/usr/bin/env python3
"""Compares the peak memory of a headless run of `ambient` for a simulated hour with that for a minute.

usage: bench/long_run.py PROGRAM [OPTION...]
It takes about ten minutes on one core, and exits with 1 if the hour's peak is 2% over the minute's.
"""

import os
import subprocess
import sys


def peak_megabytes(program, seconds, options):
    child = subprocess.Popen([program, "run", "ambient", f"--until={seconds}", *options], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        sys.exit("the run failed")
    return usage.ru_maxrss / 1024


def main(program, *options):
    minute, hour = (peak_megabytes(program, seconds, options) for seconds in (60, 3600))
    print(f"peak resident size: {minute:.2f} MB in a minute, {hour:.2f} MB in an hour")
    return hour > 1.02 * minute


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 1 else __doc__)
