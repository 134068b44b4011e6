"""Saving, opening, recovering and rewinding, in the real window."""

import json
import resource
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np

from desktop import LIT_BUTTON, SLIDER_FILL, TIMELINE_HEIGHT, Desktop, Window, eventually
from window_test import WHORL

SMALL = ["empty", "--set", "grid.resolution=32"]
# Each step of it takes half a minute or more.
STUCK = ["tunnel", "--set", "grid.resolution=128", "--set", "edges.left.speed=10000"]
AWKWARD = "-my \"doodle's\" 100%s é"


class Keeping(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.desktop = Desktop(size="900x520")
        cls.addClassCleanup(cls.desktop.close)

    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="whorl tést %s ")
        self.addCleanup(scratch.cleanup)
        self.home = Path(scratch.name)
        for name in ["bin", "current"]:
            (self.home / name).mkdir()

    def tearDown(self):
        self.assertEqual(list((self.home / "current").iterdir()), [])

    def open(self, *arguments, **options):
        """Opens a window whose PATH has only the programs that the test has put in bin."""
        with open(self.home / "errors", "a", encoding="utf-8") as errors:
            window = Window(self.desktop, WHORL, self.home, *arguments, cwd=self.home / "current",
                            env={"PATH": str(self.home / "bin")}, stderr=errors, **options)
        self.addCleanup(window.kill)
        return window

    def let_dialog_answer(self, path):
        (self.home / "answer").write_text(f"{path}\n", encoding="utf-8")
        zenity = self.home / "bin" / "zenity"
        zenity.write_text('#!/bin/sh\nexec /bin/cat "$HOME/answer"\n')
        zenity.chmod(0o700)

    def await_error(self, words):
        eventually(lambda: words in (self.home / "errors").read_text(encoding="utf-8"),
                   f"it said {words}")

    def draw_strokes(self, window):
        """Draws two strokes while time runs, and then pauses."""
        window.drag((100, 100), (200, 220), (330, 150))
        eventually(lambda: window.canvas().max() > 150, "ink appeared")
        window.drag((300, 300), (150, 250))
        window.park()
        window.toggle_pause()
        self.assertIn("*", window.title())

    def save(self, window, name):
        window.key("ctrl+s")
        eventually(lambda: window.title().startswith(name + " "), "the title named the file")

    def run_headless(self, *arguments):
        return json.loads(subprocess.run([WHORL, "run", "--json", *arguments], timeout=120,
                                         stdout=subprocess.PIPE, check=True).stdout)

    def test_a_saved_stroke_replays_to_the_same_hash_and_opens_with_its_view(self):
        document = self.home / f"{AWKWARD}.whorl"
        self.let_dialog_answer(document)
        window = self.open(*SMALL)
        self.draw_strokes(window)
        window.key("5")
        self.save(window, document.name)
        shown = window.steady_canvas()[:300]  # Above the notice.
        got = window.quit()
        self.assertGreater(got["energy"], 0)
        self.assertGreater(got["step"], 0)
        self.assertEqual(self.run_headless(document, "--replay")["hash"], got["hash"])

        window = self.open(document)
        window.park()
        eventually(lambda: np.array_equal(window.canvas()[:300], shown), "it showed the same picture")
        self.assertEqual(window.quit()["hash"], got["hash"])

    def test_scrubbing_goes_back_without_painting_and_playing_on_repeats_the_strokes(self):
        window = self.open(*SMALL)
        window.toggle_pause()
        # A stroke goes before any step that is still to be made, and at time zero none is rewound.
        for key, has_run in [("r", False), ("period", True)]:
            window.key(key)
            eventually(lambda: window.shows_time_played() == has_run, f"{key} moved the timeline")
        window.drag((100, 100), (330, 200))
        window.key(*["period"] * 5)
        window.park()
        end = window.steady_canvas()
        self.assertGreater(end.max(), 150)
        self.let_dialog_answer(self.home / "end.whorl")
        self.save(window, "end.whorl")
        width, height = window.room()
        window.move(width - 80, height + TIMELINE_HEIGHT // 2)
        window.xdotool("mousedown", 1)
        window.move(20, 200)
        eventually(lambda: window.canvas()[130:].max() < 20, "it went back with the button held")
        window.xdotool("mouseup", 1)
        window.park()
        saved = self.run_headless(self.home / "end.whorl", "--steps", "0")
        window.key(*["period"] * saved["step"])
        eventually(lambda: np.array_equal(window.canvas(), end), "the stroke came again")
        self.assertNotIn("*", window.title())
        self.assertEqual(window.quit()["hash"], saved["hash"])

    def test_work_is_offered_back_after_a_kill_and_kept_quietly_after_a_close(self):
        window = self.open(*SMALL)
        window.toggle_pause()
        window.drag((100, 200), (330, 300))
        copy = eventually(lambda: list(self.home.glob(".state/whorl/unsaved/*/work.whorl")),
                          "a copy was kept")[0]
        kept = self.run_headless(copy, "--steps", "0")
        self.assertGreater(kept["ink"], 0)
        window.kill()

        window = self.open(*SMALL)
        left, top, right, bottom = eventually(lambda: window.find(LIT_BUTTON), "it was offered")
        window.toggle_pause()
        window.drag(((left + right) // 2, (top + bottom) // 2))
        eventually(lambda: "*" in window.title(), "it came back")
        window.process.terminate()
        self.assertEqual(window.readouts()["hash"], kept["hash"])

        window = self.open(*SMALL)
        self.assertIsNone(window.find(LIT_BUTTON))
        window.key("ctrl+r")
        eventually(lambda: "*" in window.title(), "it came back again")
        self.assertEqual(window.quit()["hash"], kept["hash"])

    def copies(self):
        return list(self.home.glob(".state/whorl/unsaved/*/work.whorl"))

    def kept_ink(self):
        return self.run_headless(*self.copies(), "--steps", "0")["ledger"]["added"]

    def test_strokes_are_kept_and_the_window_closes_during_a_long_step(self):
        window = self.open(*STUCK)
        window.drag((120, 90), (200, 140))
        eventually(self.copies, "a copy was kept", 20)
        first = self.kept_ink()
        self.assertGreater(first, 0)
        window.drag((300, 90), (400, 140))
        got = window.quit()
        self.assertEqual(got["step"], 0)
        self.assertGreater(self.kept_ink(), first)
        self.assertEqual(self.kept_ink(), got["ledger"]["added"])

    def test_the_last_stroke_is_kept_and_offered_when_the_x_server_goes(self):
        self.desktop = Desktop(size="900x520")
        self.addCleanup(self.desktop.close)
        window = self.open(*STUCK)
        window.drag((120, 90), (200, 140))
        eventually(lambda: "*" in window.title(), "the stroke was taken in")
        self.desktop.server.terminate()
        self.assertEqual(window.process.wait(timeout=30), 1)
        self.assertGreater(self.kept_ink(), 0)
        self.desktop = type(self).desktop
        window = self.open(*SMALL)
        eventually(lambda: window.find(LIT_BUTTON), "it was offered")

    def start_export(self):
        """Returns a window whose export waits for the file `go` before it encodes anything."""
        (self.home / "bin" / "ffmpeg").write_text(
            '#!/bin/sh\ncase "$*" in *rawvideo*)\n  : > "$HOME/began"\n'
            '  while [ -d "$HOME" ] && [ ! -e "$HOME/go" ]; do /bin/sleep 0.05; done\nesac\n'
            f'exec {shutil.which("ffmpeg")} "$@"\n')
        (self.home / "bin" / "ffmpeg").chmod(0o700)
        self.let_dialog_answer(self.home / "a.mp4")
        subprocess.run([WHORL, "run", *SMALL, "--set", "time.step=0.05", "--steps", "21", "--save",
                        self.home / "a.whorl"], check=True, stdout=subprocess.DEVNULL)
        window = self.open(self.home / "a.whorl")
        window.key("ctrl+shift+e")
        self.press_highlighted_button(window)
        eventually((self.home / "began").exists, "the export began")
        return window

    def press_highlighted_button(self, window):
        _, _, right, bottom = eventually(lambda: window.find(LIT_BUTTON), "a button was highlighted")
        window.drag((right - 30, bottom - 8))
        window.park()

    def test_quitting_during_an_export_asks_and_lets_it_finish(self):
        window = self.start_export()

        def asks():
            """The progress bar has the same colour as the button, and lies higher."""
            return (window.find(LIT_BUTTON) or [0] * 4)[3] > 100

        window.key("ctrl+q")
        eventually(asks, "it asked")
        self.press_highlighted_button(window)
        eventually(lambda: not asks(), "Keep working took the question away")
        window.key("alt+F4")
        eventually(asks, "it asked again")
        self.assertIsNone(window.process.poll())
        (self.home / "go").touch()
        window.readouts()
        self.assertGreater((self.home / "a.mp4").stat().st_size, 0)

    def test_an_export_outlives_a_window_that_is_terminated(self):
        window = self.start_export()
        window.process.terminate()
        window.readouts()
        self.await_error("goes on in the background")
        (self.home / "go").touch()
        eventually((self.home / "a.mp4").exists, "the export finished")

    def test_a_full_disk_and_a_damaged_document_leave_the_work_and_the_earlier_file(self):
        document = self.home / "a.whorl"
        document.write_bytes(b"earlier")
        self.let_dialog_answer(document)
        window = self.open(*SMALL, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE,
                                                                         (4000, 4000)))
        self.draw_strokes(window)
        before = window.steady_canvas()[:300]
        window.key("ctrl+s")
        self.await_error(f"Not saved: {document}: cannot write it")
        window.key("ctrl+o")
        self.await_error(f"Not opened: {document}")
        self.assertEqual(document.read_bytes(), b"earlier")
        self.assertIn("*", window.title())
        np.testing.assert_array_equal(window.canvas()[:300], before)

    def test_a_scene_reloads_with_its_settings_and_the_size_is_remembered(self):
        scene = self.home / "a.toml"
        scene.write_text("title = 'First'")
        window = self.open(scene, "--set", "grid.resolution=24")
        window.toggle_pause()
        scene.write_text("title = 'Second'\ngrid.resolution = 64\ndomain.size = [2, 1]")
        eventually(lambda: "a.toml - Second" in window.title(), "it was reloaded")
        window.xdotool("windowsize", "--sync", window.id, 810, 450)
        self.assertEqual(window.quit()["grid"], [48, 24])
        left, top, right, bottom = self.open(*SMALL).box()
        self.assertEqual((right - left, bottom - top), (810, 450))

    def test_a_key_with_no_effect_on_the_command_line_is_pointed_out_in_the_window(self):
        def words_at_the_bottom(obstacle):
            window = self.open(*SMALL, "--set", f"obstacle=[{obstacle}]")
            window.park()
            width, height = window.room()
            bright = (window.pixels()[height - 60:height, :width].min(axis=2) > 150).sum()
            window.quit()
            return bright

        self.assertGreater(words_at_the_bottom("{shape='circle', size=[0.1, 0.1]}"), 200)
        self.assertEqual(words_at_the_bottom("{shape='circle'}"), 0)

    def test_the_built_in_dialog_takes_a_typed_name_and_none_of_it_acts_as_a_key(self):
        window = self.open(*SMALL)
        self.draw_strokes(window)
        window.key("ctrl+s")
        eventually(lambda: (window.pixels()[380:, 150:250] == SLIDER_FILL).all(axis=2).sum(
            axis=0).max() > 12, "the name was selected")
        window.xdotool("type", "--", "-a c%s")
        window.key("Return")
        eventually(lambda: window.title().startswith("-a c%s.whorl "), "it was saved")
        self.assertIn("paused", window.title())
        self.assertGreater(self.run_headless(self.home / "-a c%s.whorl", "--steps", "0")["ink"], 0)
