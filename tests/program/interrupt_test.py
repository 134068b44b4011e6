"""Ctrl+C and SIGTERM in a step that would take many seconds."""

import json
import os
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

WHORL = os.environ["WHORL"]

# The jet begins in the fourth step, which then needs thousands of substeps.
SCENE = """
preset = "accurate"
grid.resolution = 192
time.step = 0.1
start = [{shape = "noise", swirl = 0.1}]
emitter = [{velocity = [10000, 0], radius = 0.1, start = 0.31}]
"""
ENDLESS = ["--set", "grid.resolution=512", "--set", "pressure.solver=jacobi",
           "--set", "pressure.sweeps=20000"]


def cpu_seconds(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


class Interrupt(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        (self.folder / "a.toml").write_text(SCENE)

    def interrupted(self, number, *arguments):
        """Runs whorl, sends it the signal after a second of CPU time, and returns its output."""
        with subprocess.Popen([WHORL, *arguments, "--threads", "1"], cwd=self.folder, text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                              preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)) as run:
            try:
                while run.poll() is None and cpu_seconds(run) < 1:
                    time.sleep(0.02)
                run.send_signal(number)
                output, errors = run.communicate(timeout=10)
            finally:
                run.kill()
        self.assertEqual(run.returncode, 1, errors)
        self.assertIn("interrupted", errors)
        return output

    def hash_of(self, *arguments):
        return json.loads(subprocess.run([WHORL, "run", "--json", *arguments], cwd=self.folder,
                                         capture_output=True, check=True).stdout)["hash"]

    def test_a_run_keeps_its_output_as_of_the_last_whole_step(self):
        for number in (signal.SIGINT, signal.SIGTERM):
            got = json.loads(self.interrupted(number, "run", "a.toml", "--steps", "9", "--json",
                                              "--save", "a.whorl", "--csv", "a.csv"))
            self.assertEqual(got["step"], 3)
            self.assertEqual(len((self.folder / "a.csv").read_text().splitlines()), 4)
            self.assertEqual(got["hash"], self.hash_of("a.toml", "--steps", "3"))
            self.assertEqual(got["hash"], self.hash_of("a.whorl", "--steps", "0"))
            self.assertEqual(got["hash"], self.hash_of("a.whorl", "--replay"))

    def test_an_interrupted_gpu_run_keeps_its_last_whole_step(self):
        scene = ["jets", "--set", "engine=gpu", *ENDLESS]
        got = json.loads(self.interrupted(signal.SIGINT, "run", *scene, "--until", "99", "--json"))
        self.assertEqual(got["hash"], self.hash_of(*scene, "--steps", str(got["step"])))

    def test_a_render_leaves_no_file_and_a_validation_ends(self):
        self.interrupted(signal.SIGTERM, "render", "a.toml", "--until", "1", "-o", "a.png")
        self.assertEqual(os.listdir(self.folder), ["a.toml"])
        self.interrupted(signal.SIGINT, "validate", "couette", *ENDLESS, "--set", "time.step=1")
