#!/usr/bin/python3
"""Prints how soon the window's first frame is up, and how much CPU a paused window uses.

usage: bench/window.py build/whorl [SCENE]
It runs on a private Xvfb of 1280 x 720. The first frame counts as up when the lit tool button is in
the server's framebuffer. It exits with 1 if a median is over half a second, or a pause takes over 1%
of a core.
"""

import contextlib
import mmap
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests" / "program"))
from desktop import LIT_BUTTON, Desktop, Window, eventually

RUNS = 7
PAUSE_SECONDS = 10


def is_lit(framebuffer):
    """Pixels are blue, green, red and a spare byte, which may be anything."""
    return framebuffer.find(bytes(reversed(LIT_BUTTON)), 0) >= 0


def first_frame(desktop, framebuffer, command, home):
    """Seconds from the start of the process. Mesa keeps its compiled shaders in `home`."""
    eventually(lambda: not is_lit(framebuffer), "the last window went")
    env = {name: value for name, value in desktop.env.items() if not name.startswith("XDG_")}
    start = time.monotonic()
    with subprocess.Popen(command, env={**env, "HOME": home, "XDG_CACHE_HOME": home}) as process:
        while not is_lit(framebuffer):
            if process.poll() is not None:
                sys.exit("the window did not open")
            time.sleep(0.005)
        seconds = time.monotonic() - start
        time.sleep(0.2)  # For the cache to be written.
        process.terminate()
    return seconds


def cpu_seconds(pid):
    """Of all its threads, the driver's among them."""
    return sum(int((task / "schedstat").read_text().split()[0])
               for task in Path(f"/proc/{pid}/task").iterdir()) / 1e9


def paused_share(desktop, command, home):
    """The share of one core, with the pointer at rest on the picture."""
    window = Window(desktop, command[0], home, *command[1:])
    try:
        window.move(300, 300)
        window.toggle_pause()
        time.sleep(2)
        before, start = cpu_seconds(window.process.pid), time.monotonic()
        time.sleep(PAUSE_SECONDS)
        return (cpu_seconds(window.process.pid) - before) / (time.monotonic() - start)
    finally:
        window.kill()


def main(program, scene="jets"):
    command = [os.path.abspath(program), scene]
    with contextlib.ExitStack() as stack:
        def folder():
            return stack.enter_context(tempfile.TemporaryDirectory())

        screens = folder()
        desktop = Desktop(server_options=["-fbdir", screens])
        stack.callback(desktop.close)
        with open(f"{screens}/Xvfb_screen0", "rb") as file:
            framebuffer = mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ)

        used = folder()
        first_frame(desktop, framebuffer, command, used)
        good = True
        for cache, home in [("warm", lambda: used), ("empty", folder)]:
            times = [first_frame(desktop, framebuffer, command, home()) for _ in range(RUNS)]
            print(f"first frame, {cache} shader cache: {statistics.median(times):.3f} s "
                  f"({min(times):.3f} to {max(times):.3f} in {RUNS} runs)")
            good = good and statistics.median(times) <= 0.5
        share = paused_share(desktop, command, used)
        print(f"paused: {100 * share:.2f}% of a core over {PAUSE_SECONDS} s")
        return 0 if good and share <= 0.01 else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if 2 <= len(sys.argv) <= 3 else __doc__)
