"""Scenes that name no method, and the readouts that say what ran."""

import csv
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np

CHANNEL = """
domain.size = [6, 1]
grid.resolution = 24
fluid.viscosity = 0.02
edges.left = {kind = "inflow", speed = 1}
edges.right.kind = "outflow"
edges.top.kind = "no-slip"
edges.bottom.kind = "no-slip"
"""


class Method(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def run_scene(self, text, *words):
        (self.folder / "a.toml").write_text(text)
        return subprocess.run([os.environ["WHORL"], "run", "a.toml", "--threads", "1", *words],
                              cwd=self.folder, text=True, capture_output=True, check=True)

    def test_a_channel_has_the_flow_rate_and_pressure_gradient_of_poiseuille(self):
        done = self.run_scene(CHANNEL, "--until", "8", "--dump", "d", "--json")
        readouts = json.loads(done.stdout)
        self.assertEqual((readouts["preset"], readouts["warnings"], done.stderr), ("accurate", [], ""))
        np.testing.assert_allclose(np.load(self.folder / "d/u.npy").mean(axis=0), 1, atol=1e-3)
        pressure = np.load(self.folder / "d/pressure.npy").mean(axis=0)
        # dp/dx = -12 × viscosity × the mean speed / the height squared.
        self.assertAlmostEqual(pressure[132] - pressure[108], -0.24, delta=0.005)

    def test_each_form_of_the_readouts_has_the_warnings_of_standard_error(self):
        scene = CHANNEL + """
            pressure = {solver = "cg", max_iterations = 1}
            heat.expansion = 1
            [[obstacle]]
            chord = 1
            [[obstacle]]
            at = [2, 0.5]
            """
        scene = scene.replace('top.kind = "no-slip"', "top.speed = 1")
        done = self.run_scene(scene, "--steps", "3", "--json", "--csv", "a.csv")
        readouts = json.loads(done.stdout)
        warnings = readouts["warnings"]
        self.assertEqual(readouts["preset"], "mixed")
        for cause in ["no effect", "slips along", "without gravity", "stopped short"]:
            self.assertIn(cause, " ".join(warnings))
        lines = done.stderr.splitlines()
        self.assertEqual(len(lines), len(warnings))
        table = self.run_scene(scene, "--steps", "3").stdout
        for line, warning in zip(lines, warnings):
            self.assertTrue(line.endswith(warning), line)
            self.assertIn(warning, table)

        text = (self.folder / "a.csv").read_text().splitlines()
        self.assertEqual(len({line.count(",") for line in text}), 1)
        last = list(csv.DictReader(text))[-1]
        self.assertEqual(last["preset"], "mixed")
        self.assertEqual(last["warnings"].split(" | "), [one.replace(",", ";") for one in warnings])

    def test_a_file_of_format_1_runs_classic_and_is_warned_of_its_inflow(self):
        readouts = json.loads(self.run_scene("format = 1" + CHANNEL, "--steps", "1", "--json").stdout)
        self.assertEqual(readouts["preset"], "classic")
        self.assertIn("only some of the inflow", " ".join(readouts["warnings"]))
