"""The punctuation shortcuts, on keyboards that need Shift or AltGr for them."""

import tempfile
import tomllib
import unittest
from pathlib import Path

import numpy as np

from command_line_test import WHORL
from desktop import Desktop, Window, eventually

# X key codes, which name positions on the keyboard. 50 is Shift and 108 is AltGr.
LAYOUTS = {
    "fr": {"[": "108+14", "]": "108+20", ".": "50+59", "-": "15", "+": "50+21"},
    "de": {"[": "108+17", "]": "108+18", ".": "60", "-": "61", "+": "35"},
    "es": {"[": "108+34", "]": "108+35", ".": "60", "-": "61", "+": "35"},
    "it": {"[": "108+34", "]": "108+35", ".": "60", "-": "61", "+": "35"},
}
CONTROL = "37+"
USUAL_BRUSH = 3.5


class Layouts(unittest.TestCase):
    def test_each_sign_does_its_job_once_as_the_layout_types_it(self):
        desktop = Desktop(size="800x600")
        self.addCleanup(desktop.close)
        desktop.run("xdotool", "key", "Shift_L")  # The first key makes the server reset its layout.
        for layout, keys in LAYOUTS.items():
            with self.subTest(layout), tempfile.TemporaryDirectory() as home:
                desktop.run("setxkbmap", layout)
                window = Window(desktop, WHORL, home, "empty", "--set", "grid.resolution=16", "--set",
                                'start=[{shape="circle", radius=0.2, color="#ffffff"}]', "--set", "ink.fade=0")
                try:
                    self.use_signs(window, keys, Path(home) / ".config/whorl/preferences.toml")
                finally:
                    window.kill()

    def use_signs(self, window, keys, preferences):
        def size_of(name):
            return preferences.exists() and tomllib.loads(preferences.read_text())[name]["size"]

        def inked():
            return np.count_nonzero(window.canvas().max(axis=2) > 150)

        window.park()
        window.toggle_pause()
        window.key("r")
        whole = eventually(inked, "the ink showed")
        window.key(keys["+"], keys["+"])
        eventually(lambda: inked() > 2.2 * whole, "plus zoomed in")
        window.key(keys["-"])
        eventually(lambda: 1.4 * whole < inked() < 1.7 * whole, "minus zoomed out")
        window.key(keys["["], keys["]"], keys["]"], keys["]"], keys["."], keys["."],
                   CONTROL + keys["-"], CONTROL + keys["-"], CONTROL + keys["+"])
        eventually(lambda: size_of("panel") and size_of("panel") < 1, "the panel shrank")
        self.assertEqual(window.quit()["step"], 2)
        self.assertAlmostEqual(size_of("panel"), 0.9)
        self.assertAlmostEqual(size_of("brush") / USUAL_BRUSH, 1.25**2)
