"""Dark ink, dye and flames, as `whorl render` draws them."""

import numpy as np
from export_test import ExportCase
from PIL import Image

STILL = ["empty", "--steps=0", "--set=grid.resolution=16", "--size=64"]
DYE = "--set=show.style=dye"


def everywhere(*inks):
    return (
        "--set=start=[" + ",".join(f"{{color='{color}', ink={ink}}}" for color, ink in inks) + "]"
    )


def linear(codes):
    codes = np.asarray(codes) / 255
    return np.where(codes < 0.04045, codes / 12.92, ((codes + 0.055) / 1.055) ** 2.4)


class Dye(ExportCase):
    def middle(self, *arguments):
        return self.picture(*STILL, DYE, *arguments)[28:36, 28:36].mean(axis=(0, 1))

    def test_twice_the_dye_passes_the_square_of_the_light(self):
        once, twice = (linear(self.middle(everywhere(("#e0a0a0", ink)))) for ink in (1, 2))
        np.testing.assert_allclose(twice, once**2, atol=0.01)

    def test_thin_red_is_pink_and_blue_over_yellow_is_green(self):
        red, green, blue = self.middle(everywhere(("#ff0000", 0.1)))
        self.assertTrue(
            red > 250 and 140 < green < 220 and abs(green - blue) < 8, (red, green, blue)
        )
        for blue_dye in ("#1e6eff", "#0000ff"):
            red, green, blue = self.middle(everywhere((blue_dye, 0.5), ("#ffff00", 0.5)))
            self.assertGreater(green, max(red, blue) + 50, blue_dye)

    def test_bloom_leaves_the_paper_alone(self):
        picture = self.picture(
            *STILL,
            DYE,
            "--look=bloom=true",
            "--set=show.background=#f4ecd8",
            "--set=start=[{shape='circle', color='#ff2000', ink=30}]",
        )
        np.testing.assert_allclose(
            picture[:, :16], np.full((64, 16, 3), (0xF4, 0xEC, 0xD8)), atol=1
        )

    def test_a_picture_laid_as_dye_is_that_picture(self):
        pixels = np.random.default_rng(1).integers(0, 256, (64, 64, 3), np.uint8)
        pixels[0, :8] = 255 * np.indices((2, 2, 2)).reshape(3, 8).T
        Image.fromarray(pixels).save(self.folder / "in.png")
        start = "--set=start=[{shape='picture', picture='in.png', size=[1, 1]}]"
        np.testing.assert_allclose(
            self.picture(*STILL, DYE, "--set=ink.scale=4", start), pixels, atol=3
        )


FLAT = [*STILL, "--set=start=[{shape='circle', radius=0.3, color='#000000', ink=3}]"]
SOLID = [
    *STILL,
    "--set=domain.size=[1,1,1]",
    "--set=ink.scale=1",
    "--set=start=[{shape='sphere', radius=0.4, color='#000000', ink=3}]",
]


class DarkInk(ExportCase):
    def test_black_shows_on_white_on_black_and_in_the_alpha(self):
        for scene in (FLAT, SOLID):
            self.assertLess(self.picture(*scene, "--set=show.background=#fff")[30, 32].max(), 70)
            self.assertGreater(self.picture(*scene)[18:26, 22:32].mean(), 20)
            alpha = self.picture(*scene, "--transparent")[..., 3]
            self.assertGreater(alpha[30, 32], 240)
            self.assertEqual(alpha[-8:].max(), 0, "a floor or a box was drawn")

    def test_dark_smoke_makes_a_puff_darker(self):
        puff, mixed = (
            self.picture(*STILL, everywhere(("#ff8040", 1), ("#202020", ink))).mean()
            for ink in (0, 2)
        )
        self.assertLess(mixed, 0.8 * puff)

    def test_a_transparent_export_over_a_background_is_the_render_on_it(self):
        small = "--set=grid.resolution=24"
        for scene in (
            ["jets", small, "--set=emitter.0.color=#102000"],
            ["camp-fire", small],
            ["ink-drops", small],
            ["fireball", small, "--look=box=false"],
        ):
            with self.subTest(scene[0]):
                shot = [*scene, "--until=0.6", "--size=96"]
                rgba = self.picture(*shot, "--transparent")
                alpha = rgba[..., 3:] / 255
                self.assertGreater(alpha.max(), 0.5)
                np.testing.assert_allclose(
                    alpha * rgba[..., :3] + (1 - alpha) * (0x30, 0x90, 0xC0),
                    self.picture(*shot, "--set=show.background=#3090c0"),
                    atol=3,
                )


class Flames(ExportCase):
    def test_a_hotter_flame_is_brighter_and_goes_from_red_to_yellow(self):
        colors = np.array(
            [
                self.picture(
                    *STILL,
                    "--look=bloom=false",
                    f"--set=start=[{{shape='circle', fuel=1, heat={heat}}}]",
                )[32, 32]
                for heat in (0.45, 0.6, 0.8)
            ]
        )
        self.assertTrue(
            (np.diff(colors, axis=0)[:, :2] > 0).all() and (np.diff(colors, axis=1) < 0).all(),
            colors,
        )
        self.assertTrue((np.diff(colors[:, 1] / colors[:, 0]) > 0.1).all(), colors)

    def test_a_flame_lights_the_smoke_beside_it_in_3d(self):
        def smoke_with(fuel):
            return self.picture(
                *STILL,
                "--set=domain.size=[1,1,1]",
                "--set=ink.scale=1",
                "--look=camera.turn=0",
                "--look=camera.tilt=0",
                "--look=bloom=false",
                "--look=box=false",
                "--set=start=["
                f"{{shape='sphere', at=[0.25,0.5,0.7], radius=0.2, fuel={fuel}, heat=1}},"
                "{shape='sphere', at=[0.75,0.5,0.4], radius=0.2, color='#000'}]",
            )[:, 36:].sum(axis=(0, 1))

        red, _, blue = smoke_with(1) / smoke_with(0)
        self.assertGreater(red, 1.3 * blue)


class OpeningScene(ExportCase):
    def test_vivid_fills_the_box_with_more_detail_than_classic(self):
        def measure(*settings):
            value = self.picture(
                "jets",
                "--set=ink.scale=2",
                "--from=4",
                "--until=10",
                "--flipbook=4x1",
                "--no-loop",
                *(f"--set={one}" for one in settings),
            ).max(axis=2)
            return (value > 70).mean(), np.abs(np.diff(value)).mean()

        classic_lit, classic = measure()
        for settings in (["preset=vivid"], ["preset=vivid", "fluid.vorticity=2"]):
            lit, detail = measure(*settings)
            self.assertGreater(lit, max(0.5, 0.7 * classic_lit), settings)
            self.assertGreater(detail, 1.25 * classic, settings)
