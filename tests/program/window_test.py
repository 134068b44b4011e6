"""The real window under Xvfb, used as a person would use it."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
from PIL import Image

from desktop import LIT_BUTTON, SLIDER_FILL, Desktop, Window, eventually

WHORL = os.environ["WHORL"]
SWEEPS = 1  # The index of "Pressure sweeps" among the full-width sliders. It follows Size or Playback speed.
# With so much damping the fluid stops at once, and ink stays where it is added.
STUCK = ["empty", "--set", "fluid.fade=1e6"]


class WindowCase(unittest.TestCase):
    screen = {}

    @classmethod
    def setUpClass(cls):
        cls.desktop = Desktop(**cls.screen)
        cls.addClassCleanup(cls.desktop.close)

    def open(self, *arguments, **options):
        scratch = tempfile.TemporaryDirectory(prefix="whorl tést %s ")
        self.addCleanup(scratch.cleanup)
        self.home = Path(scratch.name)
        window = Window(self.desktop, WHORL, self.home, *arguments, **options)
        self.addCleanup(window.kill)
        window.park()
        return window

    def open_look_page(self, window):
        """Returns the position of its first control."""
        window.show_all_controls()
        left, top, point = window.panel_left(), window.sliders()[SWEEPS], self.desktop.scale
        window.drag((left + round(212 * point), top - round(31 * point)))
        window.park()
        eventually(lambda: len(window.sliders()) == 1, "the Look page opened")
        return left + round(27 * point), top

    def assert_round_dab_under_pointer(self, window, x, y):
        window.drag(self.open_look_page(window))  # Shading off: it brightens a dab's upper left.
        window.toggle_pause()
        window.drag((x, y))
        window.park()
        eventually(lambda: window.canvas()[y, x].max() > 200, "a dab appeared")
        rows, columns = np.nonzero(window.bare_canvas().max(axis=2) > 150)
        self.assertAlmostEqual(columns.mean(), x, delta=1.5)
        self.assertAlmostEqual(rows.mean(), y, delta=1.5)
        self.assertAlmostEqual(columns.std() / rows.std(), 1, delta=0.1)


class OrdinaryScreen(WindowCase):
    def test_a_stroke_in_one_jump_leaves_an_unbroken_line(self):
        window = self.open(*STUCK)
        self.assertLess(window.steady_canvas().max(), 20)
        window.drag((100, 300), (500, 300))
        window.park()
        eventually(lambda: window.canvas()[300, 110:490].max(axis=1).min() > 150, "ink appeared")
        self.assertGreater(window.quit()["ink"], 0.005)
        self.assertEqual(list(self.home.glob("[!.]*")), [], "it left files in the current folder")

    def test_a_dropped_body_sinks_and_a_light_one_on_a_rope_does_not_reach_the_top(self):
        window = self.open("empty", "--set", "grid.resolution=48", "--set", "ink.scale=1")
        width, height = window.room()
        window.toggle_pause()
        window.key("shift+d")
        window.drag((width // 4, height // 4))
        window.drag((3 * width // 4, height // 2), button=3)
        window.key("shift+j")
        window.drag((3 * width // 4, height // 2), (3 * width // 4, 3 * height // 4))
        window.park()
        eventually(lambda: window.canvas()[height // 4 + 15, width // 4].max() > 100, "a body appeared")
        window.toggle_pause()
        eventually(lambda: window.canvas()[3 * height // 5:, :width // 2].max() > 100, "it sank")
        heavy, light = window.quit()["bodies"]
        self.assertLess(heavy["y"], 0.5)
        self.assertAlmostEqual(light["y"], 0.5, delta=0.05)

    def test_with_the_mouse_alone_a_colour_is_picked_and_a_scene_opened_by_its_picture(self):
        window = self.open(*STUCK)
        left, size = window.panel_left(), window.sliders()[0]
        window.drag((left + 130, size - 34))  # The fourth chip is green.
        eventually(lambda: window.pixels()[size - 52:size - 44, left + 130].min(axis=1).max() > 150,
                   "it got a ring")
        window.drag((100, 300), (500, 300))
        eventually(lambda: window.canvas()[300, 300].max() > 150, "ink appeared")
        self.assertEqual(window.canvas()[300, 300].argmax(), 1)
        window.drag((left + 105, window.room()[1] - 50))
        eventually(lambda: "Dam break" in window.title(), "the second picture opened its scene")

    def test_the_reynolds_slider_sets_the_viscosity(self):
        window = self.open("tunnel", "--set", "grid.resolution=16")
        window.toggle_pause()
        left, y = window.panel_left(), window.sliders()[SWEEPS + 2]
        window.drag((left + 160, y), (left - 20, y))
        window.park()
        eventually(lambda: y not in window.sliders(), "it went to its low end")
        window.toggle_pause()
        window.toggle_pause()
        self.assertAlmostEqual(window.quit()["bodies"][0]["reynolds"], 10, places=6)

    def test_space_freezes_the_flow_and_the_dot_makes_one_step(self):
        window = self.open()
        eventually(lambda: window.canvas().max() > 200, "the jets appeared")
        window.toggle_pause()
        frozen = window.steady_canvas()
        window.toggle_pause()
        eventually(lambda: not np.array_equal(window.canvas(), frozen), "the flow went on")
        window.toggle_pause()
        window.key("r")
        eventually(lambda: window.canvas().max() < 20, "R emptied the box")
        window.key("period")
        eventually(lambda: window.canvas().max() > 100, "a step added ink")
        self.assertEqual(window.quit()["step"], 1)

    def test_the_views_show_a_red_source_a_blue_sink_and_the_speed(self):
        jet = "emitter=[{at=[0.5, 0.5], radius=0.1, velocity=[1, 0], rate=0}]"
        window = self.open("empty", "--set", jet, "--set", "pressure.sweeps=0",
                           "--set", "fluid.fade=30")
        x, y = (side // 2 for side in window.room())
        window.key("2")

        def leads(pixel, channel):
            return pixel[channel] > 150 and pixel[channel] > pixel[2 - channel] + 80

        eventually(lambda: leads(window.canvas()[y, x - 40], 0), "a source showed behind the jet")
        eventually(lambda: leads(window.canvas()[y, x + 40], 2), "a sink showed ahead of it")
        self.assertEqual(window.canvas()[20, x].max(), 0)
        window.key("3")
        eventually(lambda: window.canvas()[y - 20:y + 20, x - 20:x + 20].min(axis=2).max() > 190,
                   "white arrows showed")
        window.key("1")
        eventually(lambda: window.canvas().max() < 20, "the ink view showed no ink")

    def test_the_sweeps_slider_changes_the_residual(self):
        for side, sweeps in [(-20, 0), (327, 160)]:
            window = self.open("empty", "--set", "emitter=[{radius=0.028, velocity=[1.3, 0], rate=110}]")
            window.toggle_pause()
            left, y = window.panel_left(), window.sliders()[SWEEPS]
            window.drag((left + 160, y), (left + side, y))
            window.park()
            eventually(lambda: (window.pixels()[y - 9, left + 20:left + 305] == SLIDER_FILL).all() if sweeps
                       else y not in window.sliders(), "the slider reached its end")
            window.key("r")
            eventually(lambda: window.canvas().max() < 20, "R emptied the box")
            window.key("period")
            eventually(lambda: window.canvas().max() > 100, "a step added ink")
            got = window.quit()
            self.assertEqual(got["iterations"], sweeps)
            self.assertTrue(got["residual"] == 1 if sweeps == 0 else got["residual"] < 0.05, got)

    def test_a_typed_viscosity_takes_effect_and_the_panel_warns_of_too_few_sweeps(self):
        window = self.open("empty", "--set", "diffusion.sweeps=20")
        left, y = window.panel_left(), window.sliders()[SWEEPS] + 31

        def warning_shown():
            below = window.pixels()[y + 14:y + 60, left:]
            return (below[..., 0] - below[..., 2] > 100).sum() > 200

        self.assertFalse(warning_shown())
        window.move(left + 100, y)
        window.xdotool("click", 3)
        eventually(lambda: (window.pixels()[y + 56:y + 70, left - 10:] == SLIDER_FILL).all(axis=2).any(),
                   "a box opened with its text selected")
        window.key("0", "period", "0", "2", "Return")
        eventually(warning_shown, "the warning appeared")
        self.assertNotIn("paused", window.title(), "the typed dot acted as a key")

    def test_sliders_and_menus_do_not_paint(self):
        window = self.open("empty")
        left = window.panel_left()
        window.drag((left + 100, window.sliders()[SWEEPS]), (300, 300), (100, 100))
        closed = window.pixels()[45:100, left:]
        window.drag((left + 200, 25))
        window.park()
        eventually(lambda: (window.pixels()[45:100, left:] != closed).mean() > 0.3, "the menu opened")
        window.drag((100, 300), (400, 300))
        window.toggle_pause()
        got = window.quit()
        self.assertEqual((got["ink"], got["energy"]), (0, 0))

    def test_it_survives_minimising_tiny_sizes_and_a_stroke_out_of_the_window(self):
        window = self.open()
        window.xdotool("windowminimize", "--sync", window.id)
        window.xdotool("windowactivate", "--sync", window.id)
        for size in [(1, 1), (60, 500), (900, 600)]:
            window.xdotool("windowsize", window.id, *size)
            window.toggle_pause()
            window.toggle_pause()
        window.drag((300, 300), (0, 0), (-100, 650), (1100, -10), (1, 599))
        window.toggle_pause()
        self.assertLess(window.quit()["max_speed"], 20)

    def test_the_brush_is_round_and_true_in_a_window_of_another_shape(self):
        window = self.open(*STUCK, "--set", "domain.size=[2, 1]")
        window.xdotool("windowsize", "--sync", window.id, 1000, 660)
        window.toggle_pause()
        self.assert_round_dab_under_pointer(window, 500, 250)

    def test_the_panel_answers_while_one_step_takes_minutes(self):
        window = self.open("jets", "--set", "grid.resolution=2048", "--set", "ink.scale=1",
                           "--set", "pressure.sweeps=20000", "--set", "fluid.viscosity=1",
                           "--set", "diffusion.sweeps=20000", "--set", "ink.diffusion=1")
        window.toggle_pause()
        window.key("Tab")
        eventually(lambda: not window.sliders(), "Tab hid the panel")
        self.assertLess(window.canvas().max(axis=2).mean(), 20, "the first step is already done")

    def test_the_panel_can_be_made_smaller_and_larger_again(self):
        window = self.open("empty", "--set", "fluid.viscosity=1")
        self.open_look_page(window)  # It has less to draw than ImGui has made room for.
        before = window.sliders()
        window.key("ctrl+minus")
        eventually(lambda: not window.sliders() and window.sliders(inset=26), "the panel shrank")
        window.key("ctrl+equal")
        eventually(lambda: window.sliders() == before, "the panel came back")

    def test_f1_lists_the_keys_and_esc_closes_the_list(self):
        window = self.open("empty")
        window.key("F1")
        eventually(lambda: window.canvas().max() > 200, "the help opened")
        window.key("Escape")
        eventually(lambda: window.canvas().max() < 20, "Esc closed it")

    def test_f12_saves_the_canvas(self):
        window = self.open()
        eventually(lambda: window.canvas().max() > 200, "the jets appeared")
        window.toggle_pause()
        shown = window.steady_canvas()
        (self.home / "Pictures").mkdir()
        window.key("F12")
        path = eventually(lambda: list(self.home.glob("Pictures/whorl-*.png")), "a PNG appeared")[0]
        with Image.open(path) as picture:
            saved = np.asarray(picture)
        top = (window.room()[1] - saved.shape[0]) // 2
        left = (window.room()[0] - saved.shape[1]) // 2
        np.testing.assert_array_equal(saved[:500], shown[top:top + 500, left:left + saved.shape[1]])

    def test_without_opengl_3_3_it_points_to_run(self):
        result = subprocess.run([WHORL], env=dict(self.desktop.env, MESA_GL_VERSION_OVERRIDE="2.1"),
                                capture_output=True, text=True, timeout=60, check=False)
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stderr, "no OpenGL 3.3.*whorl run")


class SolverLab(WindowCase):
    def open_jets(self, *settings):
        window = self.open("jets", "--set", "ink.scale=1", *settings)
        eventually(lambda: window.canvas().max() > 200, "the jets appeared")
        return window

    def press_highlighted_button(self, window):
        left, top, right, bottom = eventually(lambda: window.find(LIT_BUTTON), "a button was highlighted")
        window.drag(((left + right) // 2, (top + bottom) // 2))
        window.park()

    def test_one_click_on_vivid_turns_the_divergence_view_black(self):
        window = self.open_jets()
        window.key("2")
        eventually(lambda: (window.canvas().max(axis=2) > 60).mean() > 0.3, "divergence showed")
        window.drag((window.panel_left() + 160, window.sliders()[SWEEPS] - 31))
        window.park()
        eventually(lambda: window.canvas().max() < 20, "the view went black")
        got = window.quit()
        self.assertLessEqual(got["residual"], 1e-3)
        self.assertGreater(got["energy"], 1e-3)

    def test_each_further_view_draws_its_own_picture_and_streaks_move(self):
        window = self.open_jets()
        window.toggle_pause()
        seen = [window.steady_canvas()]
        for key in "45678":
            window.key(key)
            eventually(lambda: not np.array_equal(window.canvas(), seen[-1]), f"{key} drew")
            seen.append(window.steady_canvas())
            self.assertGreater((seen[-1].max(axis=2) > 60).mean(), 0.002, key)
        window.key("7")
        eventually(lambda: (window.canvas().max(axis=2) < 17).mean() < 0.9, "streaks showed")
        still = window.steady_canvas()
        window.key("period")
        eventually(lambda: not np.array_equal(window.canvas(), still), "a step moved them")

    def test_n_runs_one_stage_or_one_sweep_at_a_time(self):
        window = self.open_jets()
        window.key("n")
        advect = eventually(lambda: window.find(LIT_BUTTON), "the stages showed")
        window.key("n")
        eventually(lambda: window.find(LIT_BUTTON)[0] > advect[2], "the solve was next")
        before = window.steady_canvas()[:400]
        window.key("n", "n", "n")
        eventually(lambda: window.canvas()[:400].mean() < before.mean(), "the residual faded")
        window.steady_canvas()
        self.assertEqual(window.quit()["iterations"], 3)

    def test_compared_sides_share_a_stroke_and_part_only_when_a_setting_does(self):
        window = self.open("empty")
        narrow = window.room()[0]
        window.key("b")
        eventually(lambda: window.room()[0] > narrow, "the window made room")
        window.toggle_pause()
        window.toggle_pause()
        left, top, right, _ = window.find((120, 214, 255))
        width = right - left - 1  # Inside B's frame. A is 12 pixels to its left.

        def sides():
            pixels = window.pixels()[top + 40:top + 400]
            return [pixels[:, x + 1:x + width] for x in (left - width - 12, left)]

        window.drag((100, top + 200), (300, top + 250))
        window.park()
        eventually(lambda: sides()[1].max() > 150, "the stroke on A showed on B")
        self.assertLess(np.abs(np.subtract(*sides())).max(), 4)
        window.key("v")
        window.drag((left + 200, top + 100), (left + 250, top + 350))
        window.park()
        eventually(lambda: np.abs(np.subtract(*sides())).max() > 100, "the sides parted")

    def test_a_blow_up_pauses_and_its_button_reverts_the_setting(self):
        window = self.open("jets", "--set", "ink.scale=1", "--set", "fluid.viscosity=0.005",
                           "--set", "diffusion.scheme=explicit")
        eventually(lambda: "paused" in window.title(), "the blow-up paused it")
        self.press_highlighted_button(window)
        eventually(lambda: "paused" not in window.title(), "it ran on")
        shown = window.canvas()
        eventually(lambda: not np.array_equal(window.canvas(), shown), "the flow moved")
        self.assertIsNone(window.find(LIT_BUTTON))
        self.assertNotIn("paused", window.title())

    def test_the_race_draws_its_curves(self):
        window = self.open_jets()
        window.key("g")
        for color in [(203, 115, 162), (233, 115, 57)]:  # Jacobi, multigrid
            eventually(lambda: window.find(color), "a curve showed")
        window.key("Escape")
        eventually(lambda: not window.find((203, 115, 162)), "Esc closed it")

    def test_a_lessons_button_does_its_task_and_its_text_is_not_a_format_string(self):
        window = self.open("empty", "--set", "title=%s%n##{}", "--set", "about=%s%s%s{0}",
                           "--set", "lesson.task=%n{}", "--set", "lesson.key=pressure.sweeps",
                           "--set", "lesson.value=0")
        before = window.sliders()
        self.press_highlighted_button(window)
        eventually(lambda: before[SWEEPS] not in window.sliders(), "the sweeps went to zero")
        window.key("l")
        eventually(lambda: "%s" not in window.title(), "a built-in lesson opened")


class Sandbox(WindowCase):
    def test_a_circle_drawn_zoomed_in_is_seen_and_lies_under_the_pointer(self):
        window = self.open("empty")
        width, height = window.room()
        x, y = width // 2, height // 2
        window.drag((width + 31, 306))  # The eighth tool, and then its next shape.
        eventually(lambda: (window.pixels()[306, width + 6] == LIT_BUTTON).all(), "the tool was highlighted")
        window.key("o")
        window.move(x, y)
        window.xdotool("click", "--repeat", 4, "--delay", 1, 4)
        window.drag((x, y), (x - 100, y), button=2)
        window.drag((x + 50, y - 60), (x + 130, y - 60))
        window.park()
        eventually(lambda: window.canvas()[y - 60, x + 50].max() > 20, "the circle appeared")
        rows, columns = np.nonzero(window.bare_canvas().max(axis=2) > 100)
        np.testing.assert_allclose([columns.min(), columns.max(), rows.min(), rows.max()],
                                   [x - 30, x + 130, y - 140, y + 20], atol=3)
        pixels_per_unit = min(width, height) * 1.2 ** 4
        body = window.quit()["bodies"][0]
        np.testing.assert_allclose([body["x"], body["y"]],
                                   [0.5 + 150 / pixels_per_unit, 0.5 + 60 / pixels_per_unit], atol=1e-3)

    def test_one_undo_takes_back_a_whole_movement_of_a_slider_and_the_next_a_stroke(self):
        window = self.open(*STUCK)
        left, y = window.panel_left(), window.sliders()[SWEEPS]
        window.drag((100, 300), (300, 300), (500, 300))
        window.move(left + 200, y)
        window.xdotool("mousedown", 1)
        eventually(lambda: (window.pixels()[y - 9, left + 190] == LIT_BUTTON).all(), "it was held")
        window.move(left - 20, y)
        eventually(lambda: window.pixels()[y - 9, left + 30, 2] < 100, "it went to zero")
        window.xdotool("mouseup", 1)
        window.park()
        window.key("ctrl+z")
        eventually(lambda: y in window.sliders(), "the slider came back")
        self.assertLess(window.pixels()[y - 9, left + 190, 2], 100)
        self.assertGreater(window.canvas().max(), 150)
        window.key("ctrl+z")
        eventually(lambda: window.canvas().max() < 20, "the stroke went")
        window.key("ctrl+shift+z")
        eventually(lambda: window.canvas().max() > 150, "the stroke came back")

    def test_a_probe_is_saved_as_csv(self):
        window = self.open("empty")
        window.key("q")
        window.drag((200, 200), (400, 200))
        eventually(lambda: window.key("ctrl+e") or list(self.home.glob("whorl-*-profiles.csv")),
                   "a table appeared")
        rows = next(self.home.glob("whorl-*-profiles.csv")).read_text().splitlines()
        self.assertEqual(len(rows), 1 + 65)


class HiDpiScreen(WindowCase):
    screen = {"size": "2200x1450", "dpi": 192}

    def test_the_panel_doubles_and_ink_lands_under_the_pointer(self):
        window = self.open(*STUCK)
        self.assert_round_dab_under_pointer(window, 1000, 400)
