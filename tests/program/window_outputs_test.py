"""The window's saves and exports replace no file that the work comes from."""

import os
import tempfile
import unittest
from pathlib import Path

from PIL import Image

from command_line_test import WHORL
from desktop import LIT_BUTTON, Desktop, Window, eventually


class Clashes(unittest.TestCase):
    def test_a_link_to_the_scene_or_to_its_picture_is_refused(self):
        desktop = Desktop(size="900x520")
        self.addCleanup(desktop.close)
        home = Path(self.enterContext(tempfile.TemporaryDirectory()))
        Image.new("RGB", (4, 4)).save(home / "back.png")
        (home / "s.toml").write_text('grid.resolution = 16\nshow.background = "back.png"\n')
        before = [(home / name).read_bytes() for name in ("s.toml", "back.png")]
        for link, target in {"a.whorl": "s.toml", "a.toml": "back.png", "a.mp4": "back.png"}.items():
            (home / link).symlink_to(target)
        (home / "zenity").write_text('#!/bin/sh\nexec cat "$HOME/answer"\n')
        (home / "zenity").chmod(0o700)
        with open(home / "errors", "w", encoding="utf-8") as errors:
            window = Window(desktop, WHORL, home, "s.toml", stderr=errors,
                            env={"PATH": f"{home}:{os.environ['PATH']}"})
        self.addCleanup(window.kill)

        def answer(keys, name, words):
            (home / "answer").write_text(f"{home / name}\n")
            window.key(keys)
            if name.endswith(".mp4"):
                _, _, right, bottom = eventually(lambda: window.find(LIT_BUTTON), "the card opened")
                window.drag((right - 30, bottom - 8))
            eventually(lambda: words in (home / "errors").read_text(), f"{name} was refused")

        answer("ctrl+s", "a.whorl", f"a.whorl is {home}/s.toml, which is an input")
        answer("ctrl+shift+t", "a.toml", f"a.toml is {home}/back.png, which is an input")
        answer("ctrl+shift+e", "a.mp4", f"a.mp4 is {home}/back.png, which is an input")
        self.assertEqual([(home / name).read_bytes() for name in ("s.toml", "back.png")], before)
