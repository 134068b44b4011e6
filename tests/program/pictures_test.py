"""What the real window draws over the flow, its charts and its gallery."""

import csv

import numpy as np
from PIL import Image

from desktop import eventually
from window_test import WindowCase

SLATE = (43, 48, 62)
PROBE = (255, 209, 54)
SMALL = ["--set", "grid.resolution=24"]


def is_near(pixels, color):
    return (np.abs(pixels - color) <= 2).all(axis=-1)


class Pictures(WindowCase):
    def test_bodies_hide_the_ink_and_a_wall_of_no_thickness_shows_at_any_zoom(self):
        window = self.open("empty", *SMALL, "--set", 'start=[{color="#ff0000"}]', "--set",
                           'obstacle=[{radius=0.1}, {shape="wall", thickness=1e-6, '
                           'points=[[0.3, 0.35], [0.7, 0.36]]}]')
        x, y = (side // 2 for side in window.room())

        def radius():
            """In pixels, from the area that the circle hides."""
            return np.sqrt(is_near(window.canvas(), SLATE).sum() / np.pi) + 4

        def wall_is_unbroken():
            below = window.canvas()[y + round(1.2 * radius()):, x - 60:x + 60]
            return below[..., 2].max(axis=0).min() > 150

        eventually(lambda: abs(radius() - 0.2 * y) < 1.5, "the circle was drawn")
        self.assertTrue(wall_is_unbroken())
        window.key("plus")
        eventually(lambda: radius() > 0.23 * y, "the circle was magnified")
        self.assertTrue(wall_is_unbroken())
        window.key("9")
        eventually(lambda: window.canvas()[20, 20].max() < 20, "the temperature was shown")
        self.assertTrue(wall_is_unbroken())
        rim = window.canvas()[:y, :, 2]
        self.assertGreater(len(np.unique(rim[rim > 100])), 8, "the edge has no shades")

    def test_tracers_and_streamlines_are_drawn_over_the_ink(self):
        window = self.open("empty", *SMALL, "--set", 'start=[{shape="vortex", swirl=0.2}]')
        for key in "tw":
            eventually(lambda: window.canvas().max() < 20, "the box was dark")
            window.key(key)
            eventually(lambda: (window.canvas().min(axis=2) > 100).mean() > 0.005, f"{key} drew")
            window.key(key)

    def test_a_scene_from_the_gallery_is_charted_and_saved(self):
        window = self.open("empty")
        window.key("y")
        eventually(lambda: np.ptp(window.canvas()[45:120, 530:630], axis=2).max() > 100,
                   "coloured thumbnails were shown")
        window.drag((170, 80))
        eventually(lambda: "cavity" in window.title(), "the second scene opened")
        window.park()
        eventually(lambda: window.find(PROBE), "its probes were charted")
        window.key("ctrl+e", "F12")
        table = eventually(lambda: list(self.home.glob("whorl-*-profiles.csv")), "a table was saved")
        rows = list(csv.DictReader(table[0].read_text().splitlines()))
        ours = [row for row in rows if row["source"] == "Whorl" and row["probe"] == "0"]
        self.assertEqual([float(ours[-1][name]) for name in "xy"], [0.5, 1])
        self.assertAlmostEqual(float(ours[-1]["u"]), 1, delta=1e-3)
        self.assertTrue(any("Ghia" in row["source"] for row in rows))
        picture = eventually(lambda: list(self.home.glob("whorl-*.png")), "a picture was saved")
        with Image.open(picture[0]) as saved:
            self.assertEqual(saved.size, window.room())
