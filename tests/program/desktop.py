"""A private X server with a window manager, and the program's window on it, driven by xdotool."""

import json
import os
import subprocess
import time

import numpy as np
from PIL import ImageGrab

PANEL_WIDTH = 328
TOOL_BAR_WIDTH = 62
TIMELINE_HEIGHT = 32
SLIDER_FILL = (44, 76, 138)
LIT_BUTTON = (58, 112, 216)


def eventually(probe, what, seconds=60):
    """Returns the first true result of `probe`. Tests wait for things to happen, never for a set time."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        if result := probe():
            return result
        time.sleep(0.05)
    raise AssertionError(f"it never happened that {what}")


class Desktop:
    def __init__(self, size="1280x720", dpi=96, server_options=()):
        self.server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", f"{size}x24",
             *server_options],
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        self.display = ":" + self.server.stdout.readline().strip()
        self.scale = dpi / 96
        self.env = dict(os.environ, DISPLAY=self.display)
        self.env.pop("WAYLAND_DISPLAY", None)
        self.run("xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER",
                 f"Xft.dpi: {dpi}")
        self.manager = subprocess.Popen(["openbox"], env=self.env, stdout=subprocess.DEVNULL,
                                        stderr=subprocess.DEVNULL)
        eventually(self.manager_answers, "the window manager started")

    def manager_answers(self):
        """Whether the window manager is listening. A window that opens earlier stays hidden."""
        self.run("xdotool", "set_num_desktops", 7)
        return self.run("xdotool", "get_num_desktops").strip() == "7"

    def run(self, *command):
        return subprocess.run([str(word) for word in command], env=self.env, text=True,
                              capture_output=True, timeout=60, check=False).stdout

    def close(self):
        for process in (self.manager, self.server):
            process.terminate()
            process.communicate()


class Window:
    """Positions are in pixels from the window's top left corner."""

    def __init__(self, desktop, program, home, *arguments, env=(), **options):
        """Starts the program in `home`, which has its XDG folders too. `options` are those of `Popen`."""
        self.desktop = desktop
        folders = {"HOME": str(home), "XDG_CONFIG_HOME": f"{home}/.config",
                   "XDG_STATE_HOME": f"{home}/.state", "XDG_CACHE_HOME": f"{home}/.cache"}
        self.process = subprocess.Popen(
            [program, *arguments, "--json"], stdout=subprocess.PIPE, text=True,
            env={**desktop.env, **folders, **dict(env)}, **{"cwd": home, **options})
        self.id = eventually(lambda: self.xdotool("search", "--all", "--onlyvisible", "--pid",
                                                  self.process.pid, "--name", " - Whorl$"),
                             "the window drew a frame").strip()
        self.xdotool("windowactivate", "--sync", self.id)
        eventually(self.sliders, "the panel was on the screen")

    def xdotool(self, *words):
        return self.desktop.run("xdotool", *words)

    def title(self):
        return self.xdotool("getwindowname", self.id)

    def box(self):
        info = dict(line.strip().split(": ", 1)
                    for line in self.desktop.run("xwininfo", "-id", self.id).splitlines()
                    if ": " in line)
        x, y, width, height = (int(info[name]) for name in [
            "Absolute upper-left X", "Absolute upper-left Y", "Width", "Height"])
        return x, y, x + width, y + height

    def pixels(self):
        return np.asarray(ImageGrab.grab(self.box(), xdisplay=self.desktop.display)).astype(int)

    def room(self):
        """Returns the size of the area left of the tool bar and above the timeline."""
        left, top, right, bottom = self.box()
        return (right - left - round((PANEL_WIDTH + TOOL_BAR_WIDTH) * self.desktop.scale),
                bottom - top - round(TIMELINE_HEIGHT * self.desktop.scale))

    def panel_left(self):
        return self.room()[0] + round(TOOL_BAR_WIDTH * self.desktop.scale)

    def canvas(self):
        """Returns the pixels of that area, less the bottom, where notices appear."""
        width, height = self.room()
        return self.pixels()[:height - round(50 * self.desktop.scale), :width]

    def sliders(self, inset=0):
        """Returns the y of each slider that is not at zero, from the top."""
        column = self.pixels()[:, self.panel_left() + round((19 + inset) * self.desktop.scale)]
        rows = np.flatnonzero((column == SLIDER_FILL).all(axis=1))
        runs = np.split(rows, np.flatnonzero(np.diff(rows) > 1) + 1)
        return [int(run.mean()) for run in runs if len(run) > 10]

    def shows_time_played(self):
        width, height = self.room()
        return (self.pixels()[height:, :width] == SLIDER_FILL).all(axis=2).sum() > 100

    def find(self, color):
        """Returns the bounds of this colour beside the panel, or None if few pixels have it."""
        width, height = self.room()
        rows, columns = np.nonzero((self.pixels()[:height, :width] == color).all(axis=2))
        return (columns.min(), rows.min(), columns.max(), rows.max()) if len(rows) > 300 else None

    def key(self, *keys):
        self.xdotool("key", *keys)

    def move(self, x, y):
        left, top, _, _ = self.box()
        self.xdotool("mousemove", left + x, top + y)

    def drag(self, first, *rest, button=1):
        self.move(*first)
        self.xdotool("mousedown", button)
        for point in rest:
            self.move(*point)
        self.xdotool("mouseup", button)

    def park(self):
        """Puts the pointer where it draws nothing."""
        self.move(self.panel_left() + 3, 3)

    def toggle_pause(self):
        """The title changes after a frame, so earlier input has then been taken in."""
        before = "(paused)" in self.title()
        self.key("space")
        eventually(lambda: ("(paused)" in self.title()) != before, "space changed the title")

    def show_all_controls(self):
        """The full panel begins with Playback speed, which lies higher than any slider of the first screen."""
        first = self.sliders()[0]
        self.key("F5")
        eventually(lambda: min(self.sliders(), default=first) < first, "all the controls showed")

    def steady_canvas(self):
        def same_twice():
            first = self.canvas()
            time.sleep(0.5)
            return [first] if np.array_equal(first, self.canvas()) else None

        return eventually(same_twice, "the canvas stood still")[0]

    def bare_canvas(self):
        """Returns the canvas of a dark scene after `park`, once the values under the pointer have gone."""
        corner = slice(0, round(40 * self.desktop.scale))
        eventually(lambda: self.canvas()[corner].max() < 60, "the pointer's values went")
        return self.steady_canvas()

    def quit(self):
        """Quits, and returns the final readouts."""
        self.key("ctrl+q")
        return self.readouts()

    def readouts(self):
        """Waits for the program to end, and returns its final readouts."""
        output, _ = self.process.communicate(timeout=120)
        assert self.process.returncode == 0, f"exit status {self.process.returncode}"
        return json.loads(output)

    def kill(self):
        """A test that fails while dragging must not leave the button down for the next."""
        self.xdotool("mouseup", 1, "mouseup", 2, "mouseup", 3)
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()
