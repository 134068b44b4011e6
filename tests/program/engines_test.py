"""The GPU engine in the built program: with no display, and in the real window."""

import json
import subprocess

import numpy as np

from command_line_test import NO_DISPLAY
from desktop import eventually
from export_test import JETS, ExportCase
from window_test import WindowCase

GPU = ["--set", "engine=gpu"]
CALM = [*JETS, "--set", "fluid.vorticity=0"]
OPENGL_3_3 = {"MESA_GL_VERSION_OVERRIDE": "3.3", "MESA_GLSL_VERSION_OVERRIDE": "330"}
# Its ink is 32,768 cells wide.
TOO_WIDE = ["empty", "--set", "domain.size=[512, 1]", "--set", "grid.resolution=8",
            "--set", "ink.scale=8"]


class Headless(ExportCase):
    def test_json_names_the_renderer_and_opengl_3_3_runs_fragment_passes(self):
        cpu = self.readouts(*CALM, "--steps", "20")
        self.assertNotIn("renderer", cpu)
        for passes, env in [("compute", {}), ("fragment", OPENGL_3_3)]:
            result = self.whorl("run", *CALM, *GPU, "--steps", "20", "--json", env=NO_DISPLAY | env)
            self.assertEqual((result.returncode, result.stderr), (0, ""))
            got = json.loads(result.stdout)
            self.assertTrue(got["renderer"])
            self.assertEqual(got["gpu"], {"passes": passes, "precision": "float32"})
            for name in ["ink", "energy", "residual", "divergence"]:
                self.assertAlmostEqual(got[name] / cpu[name], 1, delta=1e-4)

    def test_each_view_is_drawn_as_from_the_cpu(self):
        for view in ["ink", "divergence", "velocity", "pressure", "vorticity"]:
            shot = [*CALM, "--steps", "20", "--size", "96x96", "--view", view, "--set",
                    "obstacle=[{radius=0.1}]", "--set", "show.tracers=300", "--set", "preset=classic"]
            cpu = self.picture(*shot)
            self.assertGreater(cpu.std(), 5, view)
            self.assertLess(np.abs(self.picture(*shot, *GPU) - cpu).mean(), 0.2, view)

    def test_a_scene_that_names_no_method_gets_vivid_for_an_obstacle(self):
        result = self.whorl("run", *CALM, *GPU, "--steps", "2", "--set", "obstacle=[{}]", "--json")
        self.assertEqual(json.loads(result.stdout)["preset"], "vivid")

    def test_a_document_resumes_and_replays_to_the_same_hash_and_opens_on_the_cpu(self):
        self.readouts(*JETS, *GPU, "--steps", "5", "--save", "a.whorl")
        whole = self.readouts(*JETS, *GPU, "--steps", "10")
        self.assertEqual(self.readouts("a.whorl", "--steps", "5")["hash"], whole["hash"])
        self.assertEqual(self.readouts("a.whorl", "--replay", "--steps", "10")["hash"], whole["hash"])
        result = self.whorl("run", "a.whorl", "--steps", "5", "--set", "engine=cpu", "--json",
                            env=NO_DISPLAY | {"__EGL_VENDOR_LIBRARY_DIRS": str(self.folder)})
        self.assertAlmostEqual(json.loads(result.stdout)["ink"] / whole["ink"], 1, delta=1e-3)

    def test_a_scheme_that_the_gpu_lacks_is_refused_by_name(self):
        for setting, key in [("pressure.solver=cg", "pressure.solver"),
                             ("preset=accurate", "advection.velocity")]:
            self.assert_fails(self.whorl("run", *GPU, "--set", setting, "--steps", "1"), 2, key, "GPU")

    def test_a_gpu_that_cannot_run_the_scene_says_why_and_exits_1(self):
        for arguments, env, words in [
                (JETS, {"__EGL_VENDOR_LIBRARY_DIRS": str(self.folder)}, "libegl-mesa0"),
                ([*JETS, "--set", "gpu.passes=compute"], OPENGL_3_3, "no OpenGL 4.3"),
                (TOO_WIDE, {}, "32768 × 64 cells is past the limit")]:
            for command in [["run", "--steps", "0"], ["run", "--steps", "1", "--save", "a.whorl"],
                            ["render", "--steps", "0", "-o", "a.png"]]:
                self.assert_fails(self.whorl(*command, *arguments, *GPU, env=NO_DISPLAY | env), 1, words)

    def test_light_rays_fall_outward_from_bright_ink(self):
        spot = ["empty", "--steps", "0", "--size", "100x100", "--look", "bloom=false", "--set",
                'start=[{shape="circle", at=[0.7, 0.5], radius=0.06, color="#ffffff"}]']
        gain = self.picture(*spot, "--look", "rays=true") - self.picture(*spot)
        self.assertGreater(gain[50, 84].min(), 10)
        self.assertEqual(gain[:, :58].max(), 0)


class InTheWindow(WindowCase):
    screen = {"size": "900x520"}

    def test_switching_engine_keeps_the_picture_and_the_brush_still_works(self):
        window = self.open(*JETS)
        eventually(lambda: window.canvas().max() > 200, "the jets appeared")
        window.toggle_pause()

        def drawn_anew():
            window.key("c")
            eventually(lambda: window.canvas()[:380].max() < 20, "the ink was cleared")
            window.key("ctrl+z")
            eventually(lambda: window.canvas()[:380].max() > 200, "the ink came back")
            return window.steady_canvas()[:380]

        on_cpu = drawn_anew()
        window.key("F2")
        self.assertLessEqual(np.abs(drawn_anew() - on_cpu).max(), 2)
        window.drag((60, 60), (200, 60))
        window.park()
        eventually(lambda: window.canvas()[60, 80:180].max(axis=1).min() > 120, "a stroke appeared")
        window.key("period")
        self.assertIn("renderer", window.quit())

    def test_when_the_gpu_fails_the_window_says_why_and_falls_back_to_the_cpu(self):
        window = self.open(*JETS, *GPU, "--set", "gpu.passes=compute", env=OPENGL_3_3,
                           stderr=subprocess.PIPE)
        eventually(lambda: window.canvas()[:300].max() > 200, "the jets appeared")
        window.key("ctrl+q")
        output, errors = window.process.communicate(timeout=120)
        self.assertRegex(errors, "The CPU goes on.*no OpenGL 4.3")
        self.assertNotIn("renderer", json.loads(output))
        self.assertGreater(json.loads(output)["ink"], 0)
