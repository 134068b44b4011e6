"""3D scenes in pictures and in the real window."""

import json
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
from PIL import Image

from desktop import Desktop, Window, eventually
from window_test import WHORL

BOX = ["empty", "--set=domain.size=[1,1,1]", "--set=grid.resolution=16", "--set=ink.scale=1"]
FRONT = ["--look=camera.turn=0", "--look=camera.tilt=0", "--look=box=false", "--look=bloom=false"]


def puff(z, colour):
    return f"{{shape='sphere', at=[0.5,0.5,{z}], radius=0.17, color='{colour}', ink=3}}"


class Volume(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.home = Path(scratch.name)

    def whorl(self, *arguments):
        return subprocess.run([WHORL, *arguments], timeout=120, text=True, capture_output=True,
                              check=False)

    def render(self, *arguments, size="--size=96x96"):
        done = self.whorl("render", *arguments, "--steps=0", size, "-o", self.home / "picture.png")
        self.assertEqual(done.returncode, 0, done.stderr)
        with Image.open(self.home / "picture.png") as picture:
            return np.asarray(picture).astype(int)

    def test_what_is_nearer_hides_what_is_further_be_it_smoke_or_a_body(self):
        scene = [*BOX, *FRONT, f"--set=start=[{puff(0.8, '#ff0000')}, {puff(0.2, '#00ff00')}]"]
        red, green, _ = self.render(*scene)[48, 48]
        self.assertGreater(red, green + 80)
        red, green, _ = self.render(*scene, "--look=camera.turn=180")[48, 48]
        self.assertGreater(green, red + 80)

        scene = [*BOX, *FRONT, f"--set=start=[{puff(0.8, '#ff0000')}]",
                 "--set=obstacle=[{shape='sphere', at=[0.5,0.5,0.3], radius=0.2}]"]
        red, _, blue = self.render(*scene)[48, 48]
        self.assertGreater(red, blue + 80)
        red, _, blue = self.render(*scene, "--look=camera.turn=180")[48, 48]
        self.assertGreater(blue, red)

    def test_smoke_shades_its_underside_and_a_transparent_picture_is_clear_beside_it(self):
        scene = [*BOX, *FRONT, f"--set=start=[{puff(0.5, '#ffffff')}]"]
        opaque = self.render(*scene)
        self.assertGreater(opaque[41, 41, 0], opaque[54, 54, 0] + 40)
        clear = self.render(*scene, "--transparent")
        self.assertEqual((clear[5, 5, 3], clear[48, 48, 3] > 240), (0, True))
        self.assertLessEqual(np.abs(clear[..., :3] * clear[..., 3:] / 255 - opaque).max(), 2)

    def test_a_slice_shows_only_what_it_cuts_and_has_its_own_shape(self):
        scene = [*BOX, "--set=domain.size=[1,1,2]", f"--set=start=[{puff(0.5, '#ffffff')}]",
                 "--look=slice.face_on=true"]
        self.assertEqual(self.render(*scene).max(), 0)
        side = self.render(*scene, "--look=slice.axis=x", size="--size=x32")
        self.assertEqual(side.shape, (32, 64, 3))
        self.assertGreater(side[16, 48, 0], side[16, 16, 0] + 150)  # The back is on the right.

    def test_smoke_is_still_there_behind_tracers(self):
        scene = [*BOX, *FRONT, f"--set=start=[{puff(0.5, '#ff0000')}]", "--look=tracers=20"]
        red, _, blue = np.median(self.render(*scene)[44:52, 44:52], axis=(0, 1))
        self.assertGreater(red, blue + 80)

    def test_a_camera_is_refused_in_2d(self):
        done = self.whorl("render", "jets", "--steps=0", "--look=camera.turn=9", "-o", self.home / "a.png")
        self.assertEqual((done.returncode, "camera.turn" in done.stderr), (2, True))

    def test_a_flow_map_is_refused(self):
        done = self.whorl("render", *BOX, "--steps=0", "--flow-map", "-o", self.home / "map.png")
        self.assertEqual((done.returncode, "domain.size" in done.stderr), (2, True))

    def test_a_saved_stroke_replays_to_the_same_hash_and_keeps_its_camera(self):
        document = self.home / "smoke.whorl"
        (self.home / "bin").mkdir()
        zenity = self.home / "bin" / "zenity"
        zenity.write_text('#!/bin/sh\necho "$HOME/smoke.whorl"\n')
        zenity.chmod(0o700)
        desktop = Desktop(size="900x520")
        self.addCleanup(desktop.close)
        window = Window(desktop, WHORL, self.home, *BOX, env={"PATH": str(self.home / "bin")})
        self.addCleanup(window.kill)
        x, y = (side // 2 for side in window.room())
        window.drag((x - 60, y + 40), (x, y - 50), (x + 60, y))
        window.park()
        eventually(lambda: np.ptp(window.canvas(), axis=2).max() > 130, "coloured smoke appeared")
        window.toggle_pause()
        window.key("Right", "Right", "ctrl+s")
        eventually(lambda: window.title().startswith("smoke.whorl "), "the title named the file")
        got = window.quit()
        self.assertGreater(got["energy"], 0)
        replayed = json.loads(self.whorl("run", document, "--replay", "--json").stdout)
        self.assertEqual(replayed["hash"], got["hash"])
        kept = self.render(document)
        self.assertTrue(np.array_equal(kept, self.render(document, "--look=camera.turn=38")))
        self.assertFalse(np.array_equal(kept, self.render(document, "--look=camera.turn=28")))
