"""A liquid from the command line and in the real window."""

import numpy as np
from command_line_test import ProgramCase
from desktop import eventually
from PIL import Image
from window_test import WindowCase

TANK = ["dam-break", "--set", "grid.resolution=32"]


def is_water(pixels):
    return pixels[..., 2].astype(int) - pixels[..., 0] > 50


class CommandLine(ProgramCase):
    def test_the_dumped_fractions_add_up_to_the_volume(self):
        readouts = self.readouts(*TANK, "--until", "1", "--dump", "out")
        volume = np.load(self.folder / "out/liquid.npy").sum() / 32**2
        self.assertAlmostEqual(volume, readouts["liquid"], places=5)
        self.assertAlmostEqual(volume, 0.6 * 0.8, delta=0.01)
        self.assertEqual(readouts["preset"], "liquid")

    def test_a_document_goes_on_with_the_same_hash_on_other_threads(self):
        whole = self.readouts(*TANK, "--until", "1", "--threads", "1")
        self.readouts(*TANK, "--until", "0.5", "--save", "half.whorl")
        resumed = self.readouts("half.whorl", "--until", "1", "--threads", "2")
        self.assertEqual(resumed["hash"], whole["hash"])

    def test_the_picture_has_water_where_the_column_stands(self):
        result = self.whorl("render", *TANK, "--steps", "1", "--size", "200x100", "-o", "a.png")
        self.assertEqual(result.returncode, 0, result.stderr)
        with Image.open(self.folder / "a.png") as picture:
            water = is_water(np.asarray(picture))
        self.assertGreater(water[25:95, 5:55].mean(), 0.95)
        self.assertFalse(water[:, 65:120].any())

    def test_the_look_can_leave_the_bodies_out(self):
        greys = []
        for shown in ("true", "false"):
            arguments = ["--steps", "1", "--size", "200x100", "--look", f"bodies={shown}"]
            self.assertEqual(self.whorl("render", *TANK, *arguments, "-o", "a.png").returncode, 0)
            with Image.open(self.folder / "a.png") as picture:
                greys.append(np.asarray(picture)[86:, 128:142, :3].max())
        self.assertGreater(greys[0], 100)
        self.assertLess(greys[1], 60)

    def test_the_gpu_engine_refuses_it_by_name(self):
        self.assert_fails(self.whorl("run", *TANK, "--set", "engine=gpu"), 2, "liquid")


class Pouring(WindowCase):
    def test_water_that_is_poured_in_an_empty_scene_falls_to_the_floor(self):
        window = self.open("empty", "--set", "grid.resolution=48")
        width, height = window.room()
        window.key("shift+q")
        window.drag((width // 4, height // 4), (3 * width // 4, height // 4))
        window.park()
        eventually(lambda: is_water(window.canvas()[4 * height // 5 :]).sum() > 2000, "it fell")
        self.assertGreater(window.quit()["liquid"], 0.01)
