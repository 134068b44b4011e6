"""The window on Wayland, under a sway whose two monitors, keyboard and pointer are those of Xvfb.

WHORL_WAYLAND_GLFW names a folder with a libglfw.so.3 that runs on Wayland, such as the one in Debian's
libglfw3-wayland. That package cannot be installed beside the one for X11, so it has to be unpacked.
"""

import json
import os
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from command_line_test import NO_DISPLAY, WHORL
from desktop import Desktop, eventually

GLFW = os.environ.get("WHORL_WAYLAND_GLFW")
CONFIG = """
xwayland disable
default_border none
default_floating_border none
output X11-1 resolution 1600x900 position 0 0
output X11-2 resolution 1600x1100 position 1600 0 scale 2
for_window [title=".*"] floating enable
"""


def windows_in(node, output=None):
    output = node if node["type"] == "output" else output
    if node.get("pid"):
        yield node | {"output": output}
    for child in node["nodes"] + node["floating_nodes"]:
        yield from windows_in(child, output)


@unittest.skipUnless(GLFW, "WHORL_WAYLAND_GLFW is not set")
class TwoMonitors(unittest.TestCase):
    def setUp(self):
        self.desktop = Desktop(size="1700x1200")
        self.addCleanup(self.desktop.close)
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.home / "config").write_text(CONFIG)
        user = {"user": 65534, "group": 65534} if os.getuid() == 0 else {}  # sway is not for root.
        os.chown(self.home, user.get("user", -1), -1)
        self.env = {name: value for name, value in NO_DISPLAY.items() if "XDG_" not in name} | {
            "HOME": str(self.home), "XDG_RUNTIME_DIR": str(self.home), "SWAYSOCK": str(self.home / "ipc")}
        self.start(["sway", "-c", self.home / "config"], user, DISPLAY=self.desktop.display,
                   WLR_BACKENDS="x11", WLR_X11_OUTPUTS="2", WLR_RENDERER="pixman")
        self.env["WAYLAND_DISPLAY"] = eventually(lambda: next(self.home.glob("wayland-?"), None),
                                                 "sway listened").name
        eventually(lambda: "X11-2" in self.sway("-t", "get_outputs"), "sway had its monitors")

    def start(self, command, options, **variables):
        process = subprocess.Popen(command, env=self.env | variables, stderr=subprocess.DEVNULL, **options)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def sway(self, *words):
        return subprocess.run(["swaymsg", *words], env=self.env, text=True, capture_output=True,
                              timeout=60, check=False).stdout

    def window(self):
        return next(windows_in(json.loads(self.sway("-t", "get_tree"))), {"name": ""})

    def open_on(self, output):
        self.sway(f"focus output {output}")
        process = self.start([WHORL, "--set", "grid.resolution=16"], {}, LD_LIBRARY_PATH=GLFW,
                             XDG_SESSION_TYPE="wayland")
        eventually(lambda: (self.window()["name"] or "").endswith(" - Whorl"), "the window drew a frame")
        return process

    def key(self, name):
        self.desktop.run("xdotool", "key", name)

    def toggle_pause(self):
        """The title changes after a frame, and sway finishes a move once it has a frame."""
        before = self.window()["name"]
        self.key("space")
        eventually(lambda: self.window()["name"] != before, "space changed the title")

    def move_to(self, output):
        """Sway tells the window of its monitor once a change is applied, which can take it 0.2 s."""
        def has_arrived():
            self.sway(f"move container to output {output}; focus output {output}")
            self.toggle_pause()
            time.sleep(0.5)
            self.toggle_pause()
            return self.window()["output"]["name"] == output

        self.toggle_pause()
        self.toggle_pause()
        eventually(has_arrived, f"it was on {output}")

    def assert_within_its_monitor(self):
        window = self.window()
        inner, outer = window["rect"], window["output"]["rect"]
        for corner, side in (("x", "width"), ("y", "height")):
            self.assertGreaterEqual(inner[corner], outer[corner])
            self.assertLessEqual(inner[corner] + inner[side], outer[corner] + outer[side])

    def test_it_fits_a_hidpi_monitor_and_fills_the_monitor_that_it_is_on(self):
        self.open_on("X11-2")
        self.assert_within_its_monitor()
        for output in ("X11-2", "X11-1"):
            self.move_to(output)
            self.key("F11")
            eventually(lambda: self.window()["fullscreen_mode"], "it filled a screen")
            self.assertEqual(self.window()["output"]["name"], output)
            self.key("F11")
            eventually(lambda: not self.window()["fullscreen_mode"], "it was a window again")

    @unittest.skipIf(GLFW and Path(GLFW, "libglfw.so.3.3").exists(),
                     "with GLFW 3.3 and software rendering, the window opens at 640x480")
    def test_it_uses_the_room_of_the_larger_monitor(self):
        self.open_on("X11-1")
        self.assert_within_its_monitor()
        self.assertGreater(self.window()["rect"]["height"], 550, "it is sized for the other monitor")

    def test_a_hidden_window_keeps_its_work_and_ends_on_sigterm(self):
        process = self.open_on("X11-1")
        self.key("c")
        self.sway("workspace 9")
        eventually(lambda: not self.window()["visible"], "it was hidden")
        kept = eventually(lambda: next(self.home.rglob("*.whorl"), None), "the edit was kept")
        process.terminate()
        self.assertEqual(process.wait(60), 0)
        self.assertTrue(kept.exists())
