"""Pictures and text brought in. Pillow writes the files, and its own decoding is the reference."""

import json
import os
import resource
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from desktop import Desktop, Window, eventually

WHORL = os.environ["WHORL"]
SIDE = 32
WELL = (34, 37, 48)


def sample():
    """Smooth, and unlike itself when it is turned or mirrored."""
    y, x = np.mgrid[:SIDE, :SIDE]
    return Image.fromarray(np.dstack([8 * x, 8 * y, 255 - 3 * x - 4 * y, 255 - 5 * x]).astype("u1"))


def light_of(srgb):
    return np.where(srgb <= 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4)


class InFolder(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="whorl tést %s ")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)


class Scenes(InFolder):
    def setUp(self):
        super().setUp()
        self.art = self.folder / "my art"
        self.art.mkdir()

    def whorl(self, *arguments, **options):
        return subprocess.run([WHORL, "run", *arguments], cwd=self.folder, text=True, timeout=120,
                              capture_output=True, check=False, **options)

    def readouts(self, *arguments):
        result = self.whorl(*arguments, "--json")
        self.assertEqual(result.returncode, 0, result.stderr)
        return json.loads(result.stdout)

    def scene_of(self, name, kind="start"):
        """It lies beside the picture, and is run from another folder."""
        (self.art / "scene.toml").write_text(
            f'grid.resolution = {SIDE}\n[[{kind}]]\nshape = "picture"\npicture = "{name}"\n'
            'size = [1, 1]\n', encoding="utf-8")
        return "my art/scene.toml"

    def ink_of(self, name):
        self.readouts(self.scene_of(name), "--steps", "0", "--dump", "out")
        return np.load(self.folder / "out" / "ink.npy")[::-1]

    def test_the_ink_is_the_light_of_what_pillow_decodes(self):
        rgb = sample().convert("RGB")
        files = {"rgba.png": (sample(), {}), "-100% é.PNG": (rgb, {}),
                 "grey.png": (rgb.convert("L"), {}), "grey alpha.png": (sample().convert("LA"), {}),
                 "one bit.png": (rgb.convert("1"), {}),
                 "palette.png": (rgb.quantize(16), {"bits": 4, "transparency": 3}),
                 "keyed.png": (rgb, {"transparency": rgb.getpixel((3, 5))}),
                 "plain.jpg": (rgb, {}), "progressive.jpeg": (rgb, {"progressive": True}),
                 "grey.jpg": (rgb.convert("L"), {}), "cmyk.jpg": (rgb.convert("CMYK"), {}),
                 "really a jpeg.png": (rgb, {"format": "JPEG"})}
        for orientation in range(1, 9):
            exif = Image.Exif()
            exif[0x112] = orientation
            files[f"turned {orientation}.{'png' if orientation == 7 else 'jpg'}"] = (rgb, {"exif": exif})
        for name, (picture, options) in files.items():
            with self.subTest(name):
                picture.save(self.art / name, **options)
                with Image.open(self.art / name) as stored:
                    pixels = np.asarray(ImageOps.exif_transpose(stored).convert("RGBA")) / 255
                np.testing.assert_allclose(self.ink_of(name), light_of(pixels[..., :3]) * pixels[..., 3:],
                                           atol=0.01 if "cmyk" in name else 1e-4)

    def test_a_large_picture_of_sixteen_bits_is_averaged_as_light(self):
        codes = np.random.default_rng(1).integers(0, 0x10000, (96, 96)).astype("u2")
        Image.fromarray(np.kron(codes, np.ones((22, 22), "u2"))).save(self.art / "deep.png", compress_level=1)
        wanted = light_of(codes / 0xffff).reshape(SIDE, 3, SIDE, 3).mean(axis=(1, 3))
        np.testing.assert_allclose(self.ink_of("deep.png")[..., 1], wanted, atol=1e-4)

    def test_a_bad_picture_is_refused_with_the_scenes_line_and_the_cause(self):
        sample().save(self.art / "a.gif")
        sample().save(self.art / "whole.png")
        (self.art / "cut.png").write_bytes((self.art / "whole.png").read_bytes()[:-30])
        Image.new("1", (16385, 2)).save(self.art / "wide.png")
        Image.new("L", (8, 8), 255).save(self.art / "blank.png")
        for name, cause in [("lost.png", "No such file"), ("a.gif", "not a PNG or JPEG"), ("cut.png", "cut off"),
                            ("wide.png", "16384"), ("blank.png", "solid")]:
            with self.subTest(name):
                result = self.whorl(self.scene_of(name, "obstacle"), "--steps", "1")
                self.assertEqual(result.returncode, 2)
                for words in ["scene.toml:4:", name, cause]:
                    self.assertIn(words, result.stderr)

    def test_a_picture_past_the_free_memory_is_refused(self):
        Image.new("L", (12000, 12000)).save(self.art / "vast.jpg", progressive=True)
        result = self.whorl(self.scene_of("vast.jpg"), "--steps", "0", preexec_fn=lambda:
                            resource.setrlimit(resource.RLIMIT_AS, (300 << 20, 300 << 20)))
        self.assertEqual(result.returncode, 2)
        self.assertRegex(result.stderr, r"12000 × 12000 pixels needs \d+ MB of memory")

    def test_a_document_carries_its_pictures(self):
        sample().save(self.art / "a.png")
        sample().convert("RGB").save(self.art / "b.jpg")
        (self.art / "scene.toml").write_text("""
            grid.resolution = 32
            show.background = "b.jpg"
            emitter = [{at = [0.2, 0.1], velocity = [1, 1]}]
            start = [{shape = "picture", picture = "b.jpg"}, {shape = "text", text = "é"}]
            obstacle = [{shape = "picture", picture = "a.png", spin = 90},
                        {shape = "text", text = "O", at = [0.8, 0.8]}]""", encoding="utf-8")
        straight = self.readouts("my art/scene.toml", "--steps", "20")
        self.readouts("my art/scene.toml", "--steps", "10", "--save", "kept.whorl")
        shutil.rmtree(self.art)
        self.assertEqual(self.readouts("kept.whorl", "--steps", "10")["hash"], straight["hash"])


ORANGE = (255, 106, 0)


class TheCard(InFolder):
    def test_typing_presses_no_keys_and_the_text_becomes_an_obstacle(self):
        desktop = Desktop()
        self.addCleanup(desktop.close)
        window = Window(desktop, WHORL, self.folder, "empty", "--set", "grid.resolution=32")
        self.addCleanup(window.kill)
        window.park()
        window.key("ctrl+t")
        left, height = window.panel_left(), window.pixels().shape[0]
        obstacle_button = (left + 280, height - 99)
        eventually(lambda: (window.pixels()[height - 250, left + 100] == WELL).all(), "the card opened")
        title = window.title()
        window.xdotool("type", "--delay", "60", "Or b")
        eventually(lambda: window.find(ORANGE), "the text was shown on the canvas")
        self.assertEqual(window.title(), title, "the space paused the flow")
        window.drag((330, 330), (330, 300), (330, 130))
        eventually(lambda: window.find(ORANGE)[3] < 260, "all of the text was dragged up")
        window.drag(obstacle_button)
        eventually(lambda: not window.find(ORANGE), "the card closed")
        (body,) = window.quit()["bodies"]
        self.assertAlmostEqual(body["y"], 0.8, delta=0.03)
