"""The picture that a notebook shows."""

import io

import numpy as np
import whorl
from numpy.testing import assert_array_equal

from support import PERIODIC, SMALL, Case


class Pictures(Case):
    def test_a_notebook_gets_a_png_of_the_pixels(self):
        try:
            from PIL import Image
        except ImportError:
            self.skipTest("this Python has no Pillow")
        s = whorl.Session("tunnel", SMALL)
        s.step(20)
        with Image.open(io.BytesIO(s._repr_png_())) as image:
            self.assertEqual(image.size, (640, 160))
            assert_array_equal(np.asarray(image), s.picture().pixels)

    def test_ink_and_bodies_are_where_they_are_with_y_up(self):
        wall = {"shape": "wall", "points": [[0.11, 0.1], [0.11, 0.4]], "thickness": 0.005}
        disc = {"at": [0.7, 0.3], "radius": 0.2}
        s = whorl.Session(None, {"grid.resolution": 32, "obstacle": [disc, wall]})
        s.stir([0.25, 0.75], color="#ff0000", radius=0.1)
        pixels = s.picture(size=200).pixels.astype(int)
        self.assertGreater(pixels[50, 50, 0], pixels[50, 50, 2] + 150)
        assert_array_equal(pixels[50, 150], 0)
        in_body = pixels[..., 2] > 90
        self.assertAlmostEqual(in_body[:, 50:].sum() / (np.pi * 40**2), 1, delta=0.03)
        self.assertTrue(in_body[140, 140] and in_body[150, 22])

    def test_dark_ink_flames_and_dye_are_drawn(self):
        s = whorl.Session(None, {"grid.resolution": 32, "ink.scale": 2})
        s.stir([0.25, 0.75], color="#000000", ink=4, radius=0.1)
        s.stir([0.75, 0.75], ink=0, fuel=1, heat=0.7, radius=0.1)
        dark, flame, clear = s.picture(size=100).pixels.astype(int)[25, [25, 75, 50]]
        self.assertTrue(clear.max() < 5 < dark.min() < 60, dark)
        self.assertGreater(flame[0], flame[2] + 80)
        s.set("show.style", "dye")
        dark, _, clear = s.picture(size=100).pixels[25, [25, 75, 50]]
        self.assertTrue(dark.max() < 20 and clear.min() > 250, (dark, clear))

    def test_with_no_ink_the_vorticity_shows_in_orange_and_blue(self):
        s = whorl.Session(None, SMALL | PERIODIC)
        s.set_field("v", np.sin(2 * np.pi * (s.coordinates("v")[0] + 0.25)))
        red, _, blue = s.picture(size=100).pixels[50].astype(int).T
        self.assertGreater(blue[12], red[12] + 100)
        self.assertGreater(red[62], blue[62] + 100)

    def test_in_3d_near_smoke_hides_far_smoke(self):
        s = whorl.Session(None, SMALL | {"domain.size": [1, 1, 1]})
        ink = s.field("ink")
        ink[:8, ..., 0], ink[8:, ..., 2] = 2, 2
        s.set_field("ink", ink)
        pixels = s.picture(size=64).pixels.astype(int)
        self.assertGreater(pixels[30, 30, 2], pixels[30, 30, 0] + 80)
        self.assertGreater(pixels[3, 40, 0], pixels[3, 40, 2] + 80)

    def test_every_view_is_drawn_with_no_invalid_arithmetic(self):
        thin = {"domain.size": [40, 1], "grid.resolution": 8}
        for scene, settings in (("empty", thin), ("tunnel", SMALL), ("sphere", SMALL)):
            s = whorl.Session(scene, settings)
            for view in ("ink", "velocity", "vorticity", "pressure", "temperature", "divergence"):
                with self.subTest(scene=scene, view=view), np.errstate(all="raise", under="ignore"):
                    self.assertEqual(max(s.picture(view, size=16).pixels.shape), 16)
