#!/usr/bin/python3
"""Prints the peak memory and the speed of each kind of export, and of one ten times as long.

usage: bench/export_memory.py build/whorl [SECONDS]
The memory is the sum of the peak resident sizes of whorl and of its ffmpeg. It exits with 1 if a
longer export takes over 5% more.
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SIZE = ["--size", "480x480"]
KINDS = {
    "picture": ["render", *SIZE, "-o", "a.png"],
    "sequence": ["render", *SIZE, "-o", "a-%04d.png"],
    "mp4": ["render", *SIZE, "-o", "a.mp4"],
    "mp4, looped": ["render", *SIZE, "--loop", "-o", "a.mp4"],
    "webm": ["render", *SIZE, "-o", "a.webm"],
    "gif": ["render", *SIZE, "-o", "a.gif"],
    "flow maps": ["render", *SIZE, "--flow-map", "--fps", "10", "-o", "a-%04d.png"],
    "flipbook": ["render", "--flipbook", "8x8", "--from", "0", "-o", "a.png"],
    "vtk": ["run", "--vtk", "a.pvd", "--every", "30"],
}


def note_peaks(process, peaks):
    """Records the peak resident size of a process and its children, in kB. Any may exit meanwhile."""
    try:
        if peak := re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process}/status").read_text()):
            peaks[process] = int(peak[1])
        for child in Path(f"/proc/{process}/task/{process}/children").read_text().split():
            note_peaks(int(child), peaks)
    except (FileNotFoundError, ProcessLookupError):
        pass


def measure(program, arguments, seconds):
    """Runs an export, and returns its peak memory in megabytes and its wall time in seconds."""
    peaks = {}
    with tempfile.TemporaryDirectory() as scratch:
        started = time.monotonic()
        with subprocess.Popen([program, *arguments, "--until", str(seconds)], cwd=scratch,
                              stdout=subprocess.DEVNULL) as run:
            while run.poll() is None:
                note_peaks(run.pid, peaks)
                time.sleep(0.005)
        if run.returncode != 0:
            sys.exit(f"{' '.join(arguments)} failed")
        return sum(peaks.values()) / 1024, time.monotonic() - started


def main(program, seconds="3"):
    program, short = os.path.abspath(program), float(seconds)
    measure(program, KINDS["picture"], 0)  # Fills the driver's cache of compiled shaders.
    print(f"{'export of jets':<14} {f'MB, {short:g} s':>10} {f'MB, {10 * short:g} s':>10} {'ratio':>6}"
          f" {'wall s for each s':>18}")
    flat = True
    for name, arguments in KINDS.items():
        (less, _), (more, wall) = (measure(program, arguments, span) for span in (short, 10 * short))
        print(f"{name:<14} {less:10.1f} {more:10.1f} {more / less:6.2f} {wall / short / 10:18.2f}",
              flush=True)
        flat &= more < 1.05 * less
    return 0 if flat else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) in (2, 3) else __doc__)
