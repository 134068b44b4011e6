#!/usr/bin/python3
"""Prints how soon the window's first frame is up, how much CPU a paused one uses, and its frame rates.

usage: bench/window.py build/whorl
It runs `jets` on a private Xvfb of 1280 x 720, and watches the server's framebuffer. The first frame
has the panel, and is up when the lit tool button is there; the flow is up when the orange jet is. It
exits with 1 if a first frame's median is over half a second, or a pause takes over 1% of a core.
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

import numpy as np

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests" / "program"))
from desktop import LIT_BUTTON, Desktop, Window, eventually

RUNS = 7
WATCHED_SECONDS = 10


def has_panel(screen):
    return (screen[::16, ::16] == LIT_BUTTON).all(axis=2).any()


def has_flow(screen):
    left = screen[::8, :640:8].astype(int)
    return (left[..., 0] > left[..., 2] + 60).any()


def start_up(desktop, screen, command, home):
    """Returns the seconds until the panel and until the flow appear. Mesa's shader cache is in `home`."""
    eventually(lambda: not has_panel(screen), "the last window went")
    env = {name: value for name, value in desktop.env.items() if not name.startswith("XDG_")}
    times = []
    start = time.monotonic()
    with subprocess.Popen(command, env={**env, "HOME": home, "XDG_CACHE_HOME": home}) as process:
        for is_up in (has_panel, has_flow):
            while not is_up(screen):
                if process.poll() is not None:
                    sys.exit("the window did not open")
                time.sleep(0.005)
            times.append(time.monotonic() - start)
        time.sleep(0.2)  # This lets Mesa write its cache.
        process.terminate()
    return times


def cpu_seconds(pid):
    """Returns the CPU time of all threads of a process, including the graphics driver's."""
    return sum(int((task / "schedstat").read_text().split()[0])
               for task in Path(f"/proc/{pid}/task").iterdir()) / 1e9


def paused_cpu_fraction(desktop, command, home):
    """Returns the fraction of a core that a paused window uses, with the pointer at rest on the canvas."""
    window = Window(desktop, command[0], home)
    try:
        window.move(300, 300)
        window.toggle_pause()
        time.sleep(2)
        before, start = cpu_seconds(window.process.pid), time.monotonic()
        time.sleep(WATCHED_SECONDS)
        return (cpu_seconds(window.process.pid) - before) / (time.monotonic() - start)
    finally:
        window.kill()


def rates(desktop, command, home, preset):
    """Returns the frames and the steps a second. Mesa counts the frames."""
    with tempfile.TemporaryDirectory() as counts:
        hud = {"GALLIUM_HUD": "fps", "GALLIUM_HUD_VISIBLE": "false", "GALLIUM_HUD_DUMP_DIR": counts}
        window = Window(desktop, command[0], home, "--set", f"preset={preset}", env=hud)
        start = time.monotonic()
        time.sleep(WATCHED_SECONDS)
        steps = window.quit()["step"] / (time.monotonic() - start)
        # The second GL context truncates the same file, which leaves zero bytes at its start.
        frames = Path(counts, "fps").read_text().lstrip("\0").split()
        return statistics.median(map(float, frames)), steps


def main(program):
    command = [os.path.abspath(program)]
    with contextlib.ExitStack() as stack:
        def folder():
            return stack.enter_context(tempfile.TemporaryDirectory())

        screens = folder()
        desktop = Desktop(server_options=["-fbdir", screens])
        stack.callback(desktop.close)
        with open(f"{screens}/Xvfb_screen0", "rb") as file:
            framebuffer = mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ)
        # The file ends with the pixels: blue, green, red and a spare byte.
        screen = np.frombuffer(framebuffer, np.uint8)[-720 * 1280 * 4:].reshape(720, 1280, 4)[..., 2::-1]

        used = folder()
        start_up(desktop, screen, command, used)
        good = True
        for cache, home in [("warm", lambda: used), ("empty", folder)]:
            frames, flows = zip(*(start_up(desktop, screen, command, home()) for _ in range(RUNS)))
            for name, times in [("first frame", frames), ("first flow", flows)]:
                print(f"{name}, {cache} shader cache: {statistics.median(times):.3f} s "
                      f"({min(times):.3f} to {max(times):.3f} in {RUNS} runs)")
            good = good and statistics.median(frames) <= 0.5
        fraction = paused_cpu_fraction(desktop, command, used)
        print(f"paused: {100 * fraction:.2f}% of a core over {WATCHED_SECONDS} s")
        for preset in ("classic", "vivid", "accurate"):
            print("{}: {:.0f} frames and {:.0f} steps a second".format(
                preset, *rates(desktop, command, used, preset)))
        return 0 if good and fraction <= 0.01 else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
