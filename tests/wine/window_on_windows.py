"""The window of whorl.exe, under Wine and Xvfb. tests/wine/run sets up the environment."""

import getpass
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
import window_test
from desktop import LIT_BUTTON, Window, eventually
from window_test import STUCK, WHORL, WindowCase

# These run as they do on Linux.
SHARED = [
    (window_test.OrdinaryScreen, "test_a_stroke_in_one_jump_leaves_an_unbroken_line"),
    (window_test.OrdinaryScreen, "test_space_freezes_the_flow_and_the_dot_makes_one_step"),
    (window_test.OrdinaryScreen, "test_the_sweeps_slider_changes_the_residual"),
    (window_test.OrdinaryScreen, "test_f12_saves_the_canvas"),
]


def load_tests(_loader, tests, _pattern):
    return unittest.TestSuite([*(case(name) for case, name in SHARED), tests])


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


class WineCase(WindowCase):
    def setUp(self):
        self.folder = Path(
            self.enterContext(tempfile.TemporaryDirectory(prefix="whorl tést 流体 "))
        )
        self.scene = self.folder / "渦 é.toml"
        self.scene.write_text("grid.resolution = 32\n")

    def reopen(self, *arguments):
        """Opens another window for the same user."""
        window = Window(self.desktop, WHORL, self.home, *arguments)
        self.addCleanup(window.kill)
        return window

    def titles(self):
        """Returns the title of each window that the window manager shows, by its ID."""
        listed = self.desktop.run("xprop", "-root", "_NET_CLIENT_LIST").partition("#")[2]
        return {
            one: self.desktop.run("xdotool", "getwindowname", one).strip()
            for one in listed.replace(",", " ").split()
        }

    def focus(self, title):
        found = eventually(
            lambda: [one for one, text in self.titles().items() if text.endswith(title)],
            f"{title} appeared",
        )
        self.desktop.run("xdotool", "windowactivate", "--sync", found[0])

    def answer(self, title, name=""):
        """Accepts a file dialog, after typing `name` over its suggestion."""
        self.focus(title)
        if name:
            self.desktop.run("xdotool", "key", "Home", "shift+End", "type", name)
        self.desktop.run("xdotool", "key", "Return")


class Dialogs(WineCase):
    def test_a_document_is_saved_beside_its_scene_and_opened_again(self):
        window = self.open(windows_path(self.scene))
        window.drag((100, 300), (500, 300))
        window.toggle_pause()
        window.key("ctrl+s")
        self.answer("Save the document")
        eventually(lambda: window.title().startswith("渦 é.whorl "), "the title named the file")
        self.focus(" - Whorl")
        window.key("ctrl+shift+s")
        self.answer("Save the document", "plain")
        eventually(lambda: window.title().startswith("plain.whorl "), "the name got its extension")
        self.focus(" - Whorl")
        saved = window.quit()
        self.assertGreater(saved["ink"], 0)
        self.assertEqual(
            {path.name for path in self.folder.iterdir()},
            {"渦 é.toml", "渦 é.whorl", "plain.whorl"},
        )

        window = self.reopen("empty")
        window.key("ctrl+o")
        self.answer("Open", "plain.whorl")  # The dialog starts in the folder that was used last.
        eventually(lambda: "(paused)" in window.title(), "the document opened")
        self.focus(" - Whorl")
        self.assertEqual(window.quit()["hash"], saved["hash"])

    def test_the_flow_runs_on_behind_a_dialog_which_esc_closes(self):
        window = self.open("jets", "--set", "grid.resolution=32")
        window.key("ctrl+o")
        self.focus("Open")
        shown = window.pixels()[-40:]  # The timeline.
        eventually(lambda: not np.array_equal(window.pixels()[-40:], shown), "time went on")
        window.key("Escape")
        eventually(lambda: len(self.titles()) == 1, "the dialog closed")
        self.focus(" - Whorl")
        window.toggle_pause()
        self.assertGreater(window.quit()["step"], 0)

    def test_an_export_runs_in_a_second_process_that_shows_no_console(self):
        shutil.copy(
            Path(os.environ["WHORL_BUILD"], "tests/stand_in.exe"), self.folder / "ffmpeg.exe"
        )
        document = windows_path(self.folder / "a.whorl")
        spot = "emitter=[{at=[1, 0.5], radius=0.3, rate=50}]"
        settings = [f"--set={one}" for one in (spot, "domain.size=[8, 1]", "grid.resolution=16")]
        subprocess.run(
            [WHORL, "run", "empty", *settings, "--until", "1.1", "--save", document],
            check=True,
            stdout=subprocess.DEVNULL,
        )
        window = self.open(document, env={"WINEPATH": windows_path(self.folder)})
        profile = Path(os.environ["WINEPREFIX"], "drive_c/users", getpass.getuser())
        video = profile / "a.mp4"  # The first dialog starts in the user's own folder.
        self.addCleanup(video.unlink, missing_ok=True)
        window.key("ctrl+shift+e")
        eventually(lambda: window.find(LIT_BUTTON), "the card opened")
        window.steady_canvas()  # The click must wait until the card has stopped moving.
        _, _, right, bottom = window.find(LIT_BUTTON)
        window.drag((right - 30, bottom - 8))
        self.focus("Export")
        # Windows are told apart by their IDs, since a dialog loses its title as it closes.
        known, opened = set(self.titles()), {}
        self.answer("Export")

        def exported():
            opened.update((one, title) for one, title in self.titles().items() if one not in known)
            return video.exists()

        eventually(exported, "a video appeared")
        self.assertGreater(np.fromfile(video, np.uint8).max(), 100)  # These are the raw frames.
        self.assertEqual(opened, {})
        eventually(lambda: not list(profile.glob("**/whorl-export-*")), "the document's copy went")


class Recovery(WineCase):
    def test_work_is_offered_back_after_a_kill_but_not_while_its_window_lives(self):
        first = self.open(*STUCK)
        first.toggle_pause()
        first.drag((100, 200), (330, 300))
        eventually(
            lambda: list(self.home.glob(".state/whorl/unsaved/*/work.whorl")), "a copy was kept"
        )
        second = self.reopen("empty")
        second.toggle_pause()
        self.assertIsNone(second.find(LIT_BUTTON))
        second.quit()
        first.kill()
        third = self.reopen("empty")
        eventually(lambda: third.find(LIT_BUTTON), "it was offered")

    def test_the_last_stroke_is_kept_at_a_log_off(self):
        window = self.open(*STUCK)
        window.drag((100, 200), (330, 300))
        eventually(lambda: "*" in window.title(), "the stroke was taken in")
        self.desktop.run("wine", "wineboot", "--end-session", "--shutdown")
        self.assertEqual(window.process.wait(timeout=60), 1)
        self.assertEqual(len(list(self.home.glob(".state/whorl/unsaved/*/work.whorl"))), 1)


class DoubleClick(WineCase):
    def double_click(self, *dropped):
        """`start` gives the program a console of its own, as Explorer does."""
        env = {
            **self.desktop.env,
            "XDG_CONFIG_HOME": str(self.folder),
            "XDG_STATE_HOME": str(self.folder),
            "HOME": str(self.folder),
        }
        subprocess.run(
            [WHORL, "--version"], env=env, check=True, stdout=subprocess.DEVNULL
        )  # Links the folders.
        process = subprocess.Popen(
            [
                "wine",
                "start",
                "/wait",
                windows_path(os.environ["WHORL_EXE"]),
                *map(windows_path, dropped),
            ],
            env=env,
        )
        self.addCleanup(process.kill)
        return process

    def test_a_dropped_file_opens_and_no_console_stays(self):
        process = self.double_click(self.scene)
        eventually(
            lambda: list(self.titles().values()) == ["渦 é.toml - Whorl"],
            "only the window was left",
        )
        self.focus(" - Whorl")
        self.desktop.run("xdotool", "key", "ctrl+q")
        self.assertEqual(process.wait(timeout=60), 0)

    def test_an_error_waits_in_a_message_box(self):
        self.scene.write_text("grid.resolutoin = 32\n")
        process = self.double_click(self.scene)
        eventually(lambda: list(self.titles().values()) == ["Whorl"], "only the box was left")
        self.assertIsNone(process.poll())
        self.answer("Whorl")
        self.assertEqual(process.wait(timeout=60), 2)
