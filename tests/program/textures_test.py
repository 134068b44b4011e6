"""Textures for games and films: deep formats, cropping, and the maps beside a flipbook."""

import numpy as np
from export_test import MOVING, ExportCase
from ink_styles_test import linear
from PIL import Image

SPOT = [*MOVING, "--look=shading=false", "--transparent", "--size=64"]
BALL = [
    "empty",
    "--steps=0",
    "--size=64x64",
    "--transparent",
    "--look=camera.turn=0",
    "--look=camera.tilt=0",
    "--set=grid.resolution=24",
    "--set=ink.scale=1",
    "--set=domain.size=[1,1,1]",
    "--set=start=[{shape='sphere', radius=0.35, color='#fff', ink=0.4, velocity=[0,0.3,0]}]",
]


class Textures(ExportCase):
    def deep(self, name):
        return self.raw(name, "rgba64le", "<u2").reshape(-1, 64, 64, 4)[-1] / 257

    def floats(self, name):
        green, blue, red, alpha = self.raw(name, "gbrapf32le", "<f4").reshape(4, 64, 64)
        return np.dstack([red, green, blue, alpha])

    def note(self, name, key):
        with Image.open(self.folder / name) as picture:
            return picture.text[key]

    def test_every_deep_format_holds_the_picture_of_the_plain_one(self):
        shot = [*SPOT, "--steps=6"]
        plain = self.picture(*shot)
        seen = plain[..., 3] > 100
        self.render("b.png", *shot, "--bits=16")
        self.render("c.mov", *shot)
        np.testing.assert_allclose(self.deep("b.png")[seen], plain[seen], atol=2.5)
        self.assertGreater(np.abs(self.deep("b.png") - self.deep("b.png").round()).max(), 0.4)
        self.assertEqual(
            [self.probe("c.mov")[key] for key in ("codec_name", "profile")], ["prores", "4444"]
        )
        np.testing.assert_allclose(self.deep("c.mov")[seen], plain[seen], atol=5)
        alpha = plain[..., 3:] / 255
        np.testing.assert_allclose(
            self.picture(*shot, "--alpha=premultiplied")[..., :3], plain[..., :3] * alpha, atol=1
        )

    def test_an_exr_of_thin_ink_is_the_png_in_linear_light(self):
        shot = [*SPOT, "--steps=6", "--set=start.1.ink=0.2"]
        plain = self.picture(*shot)
        alpha = plain[..., 3:] / 255
        self.render("d.exr", *shot)
        exr = self.floats("d.exr")
        self.assertGreater(exr[..., 0].max(), 0.1)
        # An EXR is composited in linear light, and a PNG in sRGB, so their alphas differ.
        np.testing.assert_allclose(exr[..., :3], linear(plain[..., :3] * alpha), atol=0.02)
        over_white = linear(plain[..., 2:3] * alpha + 255 * (1 - alpha))
        np.testing.assert_allclose(exr[..., 2:3] + 1 - exr[..., 3:], over_white, atol=0.02)

    def test_an_exr_keeps_a_flame_that_is_brighter_than_white(self):
        self.render(
            "a.exr",
            "empty",
            "--steps=0",
            "--size=64",
            "--transparent",
            "--set=start=[{shape='circle', fuel=1, heat=1}]",
        )
        self.assertGreater(self.floats("a.exr")[32, 32, 0], 3)

    def test_cropping_fills_the_frames_and_fades_their_border(self):
        book = [*SPOT[:-1], "--size=64x32", "--until=0.4", "--flipbook=4x1", "--no-loop"]
        whole, cropped = (self.picture(*book, *more)[..., 3] for more in ([], ["--crop"]))
        self.assertGreater((cropped > 8).mean(), max(0.25, 8 * (whole > 8).mean()))
        frames = cropped.reshape(32, 4, 64)
        self.assertLess(max(frames[[0, -1]].max(), frames[..., [0, -1]].max()), 3)

    def test_cropping_a_box_with_no_ink_says_so(self):
        result = self.whorl("render", "empty", "--steps=0", "--size=32", "--crop", "-o", "a.png")
        self.assertEqual(result.returncode, 0)
        self.assertIn("--crop has found no ink", result.stderr)

    def test_a_motion_vector_is_the_distance_to_the_next_frame(self):
        self.render(
            "a.png",
            *SPOT,
            "--until=0.4",
            "--flipbook=4x1",
            "--no-loop",
            "--fps=10",
            "--maps=motion",
        )
        seen = self.pixels("a.png")[..., 3] > 128
        moved = (self.pixels("a-motion.png")[seen, :2] / 127.5 - 1) * float(
            self.note("a-motion.png", "Motion scale")
        )
        np.testing.assert_allclose(moved, np.broadcast_to((0.05, 0), moved.shape), atol=1e-3)

    def test_normals_point_out_of_a_ball_and_each_lightmap_lights_its_side(self):
        self.render("a.png", *BALL, "--maps=normal,six-way")
        right, left, top, bottom, middle = (32, 44), (32, 19), (19, 32), (44, 32), (32, 32)
        normal = self.pixels("a-normal.png")[..., :3] / 127.5 - 1
        self.assertGreater(
            min(normal[right][0], -normal[left][0], normal[top][1], -normal[bottom][1]), 0.3
        )
        self.assertGreater(normal[middle][2], 0.95)
        a, b = self.pixels("a-lightmap-a.png"), self.pixels("a-lightmap-b.png")
        for lit, shaded in [
            (a[right][0], a[left][0]),
            (b[left][0], b[right][0]),
            (a[top][1], a[bottom][1]),
            (b[bottom][1], b[top][1]),
            (b[middle][2], a[middle][2]),
        ]:
            self.assertGreater(lit, shaded + 30)
        self.assertLess(np.abs(a[..., 3] - self.pixels("a.png")[..., 3]).mean(), 6)
        self.render("b.png", *BALL, "--maps=normal", "--flow-y=down")
        self.assertLess(self.pixels("b-normal.png")[top][1], 90)

    def test_the_emission_has_the_flames_and_not_the_ink(self):
        self.render(
            "a.png",
            "empty",
            "--steps=0",
            "--size=64",
            "--maps=emission",
            "--set=start=[{color='#fff'}, {shape='circle', radius=0.2, fuel=1, heat=0.8}]",
        )
        emission = self.pixels("a-emission.png")
        self.assertGreater(emission[32, 32, 0], 200)
        self.assertLess(emission[:8, :, :3].max(), 2)

    def test_an_averaged_flow_map_leaves_out_an_oscillation_and_masks_the_rocks(self):
        swaying = [
            *MOVING,
            "--set=forces.wind=['0.5', 'sin(4*pi*t)']",
            "--set=forces.wind_rate=30",
            "--until=1.1",
            "--flow-map",
            "--flow-scale=1",
        ]
        self.assertGreater(self.picture(*swaying)[..., 1].min(), 180)
        mean = self.picture(*swaying, "--average", "--from=0.6")
        np.testing.assert_allclose(mean[..., :2], np.full((32, 32, 2), (191.5, 128)), atol=1.5)
        mask = self.picture(
            *MOVING,
            "--steps=1",
            "--flow-map",
            "--mask",
            "--set=obstacle=[{at=[0.3,0.7], radius=0.2}]",
        )[..., 2]
        self.assertEqual((mask[9, 9], mask[24, 24]), (255, 0))
        self.assertAlmostEqual(mask.mean() / 255, np.pi * 0.04, delta=0.003)

    def test_a_frame_of_another_shape_has_bars_or_cuts_the_box(self):
        red = ["empty", "--steps=0", "--size=96x54", "--set=start=[{color='#f00'}]"]
        self.assertEqual(self.picture(*red)[:, :20].max(), 0)
        self.assertGreater(self.picture(*red, "--fill")[..., 0].min(), 150)

    def test_options_that_do_not_go_together_are_refused(self):
        for arguments, said in [
            (["-o", "a.mp4", "--maps=normal"], "video would spoil"),
            (["-o", "a.png", "--maps=six-way"], "3D"),
            (["-o", "a.png", "--maps=normals"], '"normals"'),
            (["-o", "a.exr", "--bits=16"], "half floats"),
            (["-o", "a.png", "--alpha=straight"], "--transparent"),
            (["-o", "a.png", "--average"], "--flow-map"),
        ]:
            done = self.whorl("render", "jets", "--steps=1", *arguments)
            self.assertEqual((done.returncode, self.files()), (2, {}), arguments)
            self.assertIn(said, done.stderr)
