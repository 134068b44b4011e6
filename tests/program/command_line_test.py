"""The program with no display, as a script would use it. numpy reads and writes the arrays."""

import csv
import json
import os
import pty
import resource
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np

WHORL = os.environ["WHORL"]
NO_DISPLAY = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
SMALL = ["--set", "grid.resolution=12", "--set", "domain.size=[1.5, 1]", "--set", "ink.scale=2"]


class ProgramCase(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="whorl tést %s ")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def whorl(self, *arguments, program=WHORL, **options):
        options.setdefault("stdout", subprocess.PIPE)
        options.setdefault("env", NO_DISPLAY)
        return subprocess.run([program, *arguments], cwd=self.folder, text=True,
                              stderr=subprocess.PIPE, timeout=120, check=False, **options)

    def readouts(self, *arguments):
        result = self.whorl("run", *arguments, "--json")
        self.assertEqual(result.returncode, 0, result.stderr)
        return json.loads(result.stdout)

    def assert_fails(self, result, status, *words):
        self.assertEqual(result.returncode, status, result.stderr)
        self.assertEqual(result.stderr.count("\n"), 1, result.stderr)
        self.assertFalse(result.stdout)
        for word in words:
            self.assertIn(word, result.stderr)


class CommandLine(ProgramCase):
    def test_help_version_scenes_and_params_print_their_listings(self):
        self.assertIn("scenes", self.whorl("--help").stdout)
        self.assertIn("--until", self.whorl("run", "--help").stdout)
        self.assertRegex(self.whorl("--version").stdout, r"^whorl \d+\.\d+\.\d+\n$")
        keys = [line.split()[0] for line in self.whorl("params").stdout.splitlines()]
        self.assertIn("pressure.sweeps", keys)
        scenes = [line.split()[0] for line in self.whorl("scenes").stdout.splitlines()]
        self.assertLessEqual({"jets", "empty"}, set(scenes))
        for scene in scenes:
            self.assertEqual(self.readouts(scene, "--steps", "2")["step"], 2)
        self.assertEqual(self.readouts("--steps", "0")["grid"], [128, 128])

    def test_validate_prints_computed_and_published_values_and_exits_1_on_a_miss(self):
        result = self.whorl("validate", "Couette", "taylor-green", "--json")
        self.assertEqual(result.returncode, 0, result.stderr)
        cases = json.loads(result.stdout)["cases"]
        self.assertEqual([case["name"] for case in cases], ["taylor-green", "couette"])
        self.assertAlmostEqual(cases[0]["comparisons"][1]["ours"], 2, delta=0.1)
        result = self.whorl("validate", "cavity", "--set", "grid.resolution=16")
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stdout, r"minimum u .* -0\.38857 .* MISS +Botella")
        self.assertIn("cavity-1000", result.stderr)
        self.assert_fails(self.whorl("validate", "cavty"), 2, '"cavty"', "cavity-100")

    def test_a_key_with_no_effect_is_a_warning_for_a_scene_and_not_for_its_document(self):
        sized = "obstacle=[" + "{size=[0.1, 0.3]}," * 7 + "]"
        result = self.whorl("run", "empty", *SMALL, "--set", sized, "--steps", "0", "--save", "a.whorl")
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertIn('warning: --set: "obstacle.0.size" has no effect', result.stderr)
        self.assertEqual(result.stderr.count("\n"), 6)
        self.assertIn("7 in all", result.stderr)
        self.assertEqual(self.whorl("run", "a.whorl", "--steps", "0").stderr, "")
        result = self.whorl("run", "a.whorl", "--steps", "0", "--set", "obstacle.1.chord=1")
        self.assertRegex(result.stderr, r'^whorl: warning: --set: "obstacle.1.chord" .*\n$')

    def test_a_dump_warns_of_a_temperature_file_from_an_earlier_run(self):
        dump = ["run", "empty", *SMALL, "--steps", "0", "--dump", "out"]
        self.assertEqual(self.whorl(*dump).stderr, "")
        self.assertEqual(self.whorl(*dump, "--set", "start=[{heat=1}]").stderr, "")
        self.assertIn("temperature.npy is left from an earlier run", self.whorl(*dump).stderr)

    def test_forces_and_probes_go_to_the_csv(self):
        got = self.readouts("check-cylinder", "--set", "grid.resolution=41", "--steps", "5", "--csv",
                            "a.csv", "--set", "probe=[{at=[0, 0.205]}, {to=[1, 0.2], samples=3}]")
        with open(self.folder / "a.csv", encoding="utf-8") as file:
            last = list(csv.DictReader(file))[-1]
        self.assertGreater(got["bodies"][0]["drag"], 0)
        self.assertEqual(float(last["bodies.0.drag"]), got["bodies"][0]["drag"])
        self.assertAlmostEqual(float(last["bodies.0.reynolds"]), 100)
        self.assertAlmostEqual(float(last["probes.0.u"]), 1.5, delta=0.01)
        self.assertEqual(float(last["probes.1.x.2"]), 1)

    def test_temperature_is_loaded_and_dumped_and_a_load_drops_the_starting_fields(self):
        (self.folder / "in").mkdir()
        heat = np.random.default_rng(1).normal(size=(12, 18)).astype("f4")
        np.save(self.folder / "in/temperature.npy", heat)
        got = self.readouts("dipole", *SMALL, "--load", "in", "--dump", "out", "--steps", "0")
        np.testing.assert_array_equal(np.load(self.folder / "out/temperature.npy"), heat)
        self.assertEqual((got["energy"], got["ink"]), (0, 0))

    def test_obstacles_that_block_an_inflow_or_fill_the_box_are_refused(self):
        wall = "obstacle=[{shape='wall', points=[[1, 0], [1, 1]]}]"
        self.assert_fails(self.whorl("run", "tunnel", "--set", wall, "--steps", "1"), 2,
                          "edges.left.kind", "obstacle", "no way out")
        self.assert_fails(self.whorl("run", "--set", "obstacle=[{radius=1}]", "--steps", "1"), 2,
                          "obstacle", "fills the box")

    def test_until_stops_at_the_first_step_at_or_past_the_time(self):
        for until, steps in [("0", 0), ("0.3", 3), ("0.31", 4), ("1.1", 11)]:
            got = self.readouts("empty", "--set", "time.step=0.1", "--until", until)
            self.assertEqual(got["step"], steps)

    def test_threads_do_not_change_the_hash(self):
        one, two = (self.readouts("--steps", "30", "--threads", n)["hash"] for n in "12")
        self.assertEqual(one, two)

    def test_the_csv_has_a_row_for_each_step_and_ends_on_the_json(self):
        final = self.readouts(*SMALL, "--steps", "5", "--csv", "out é.csv")
        with open(self.folder / "out é.csv", newline="", encoding="utf-8") as file:
            rows = list(csv.DictReader(file))
        self.assertEqual([row["step"] for row in rows], list("12345"))
        self.assertEqual((rows[-1]["grid.0"], rows[-1]["grid.1"]), ("18", "12"))
        self.assertEqual(rows[-1]["hash"], final["hash"])
        self.assertEqual(float(rows[-1]["residual"]), final["residual"])

    def test_the_dump_gives_the_readouts_and_has_row_zero_at_the_bottom(self):
        jet = "emitter=[{at=[0.4, 0.2], radius=0.1, velocity=[1, 0], color='#ff0000'}]"
        got = self.readouts(*SMALL, "--set", jet, "--steps", "4", "--dump", "a/b")
        u, v, p, ink = (np.load(self.folder / f"a/b/{name}.npy")
                        for name in ["u", "v", "pressure", "ink"])
        self.assertEqual([a.shape for a in (u, v, p, ink)], [(12, 18)] * 3 + [(24, 36, 3)])
        self.assertEqual({a.dtype for a in (u, v, p, ink)}, {np.dtype("float32")})
        self.assertAlmostEqual(got["ink"], 1.5 * ink.mean(dtype=float), 12)
        self.assertAlmostEqual(got["energy"], 0.75 * (u**2 + v**2).mean(dtype=float), 7)
        self.assertLess(abs(p.mean()), 1e-6 * abs(p).max())
        self.assertGreater(ink[:12, :18, 0].sum(), 0.99 * ink.sum())

    def test_load_takes_every_float_layout_exactly(self):
        ink = np.random.default_rng(1).random((24, 36, 3), dtype=np.float32)
        u = ink[:12, :18, 0] - 0.5
        for kind in ["<f4", "<f8", ">f4", ">f8"]:
            for order, version in [("C", (1, 0)), ("F", (2, 0))]:
                for name, array in [("ink.npy", ink), ("U.NPY", u)]:
                    with open(self.folder / name, "wb") as file:
                        np.lib.format.write_array(file, array.astype(kind, order=order), version)
                self.readouts(*SMALL, "--steps", "0", "--load", ".", "--dump", "out")
                np.testing.assert_array_equal(np.load(self.folder / "out/ink.npy"), ink)
                np.testing.assert_array_equal(np.load(self.folder / "out/u.npy"), u)
                self.assertFalse(np.load(self.folder / "out/v.npy").any())

    def test_staggered_arrays_have_the_last_faces_and_the_layouts_own_divergence(self):
        periodic = ["--set", "edges.left.kind=periodic", "--set", "edges.right.kind=periodic"]
        grid = [*SMALL, *periodic, "--set", "grid.layout=staggered"]
        got = self.readouts(*grid, "--steps", "9", "--dump", "a")
        u, v = (np.load(self.folder / f"a/{name}.npy").astype(float) for name in "uv")
        self.assertEqual((u.shape, v.shape), ((12, 19), (13, 18)))
        np.testing.assert_array_equal(u[:, 0], u[:, -1])
        self.assertTrue(u[:, 0].any())
        self.assertFalse(v[[0, -1]].any())
        divergence = 12 * (np.diff(u, axis=1) + np.diff(v, axis=0))
        self.assertAlmostEqual(got["divergence"], np.sqrt((divergence**2).mean()), 6)
        self.assertEqual(self.readouts(*grid, "--steps", "0", "--load", "a")["hash"], got["hash"])

    def test_the_ledger_adds_up_in_the_json_and_the_csv(self):
        np.save(self.folder / "ink.npy", np.ones((24, 36, 3)))
        got = self.readouts(*SMALL, "--steps", "20", "--load", ".", "--csv", "a.csv")
        ledger = got["ledger"]
        self.assertAlmostEqual(ledger["start"], 1.5, 12)
        self.assertAlmostEqual(got["ink"], 1.5 + ledger["added"] - ledger["faded"]
                               - ledger["outflow"] - ledger["numerical"], 12)
        with open(self.folder / "a.csv", newline="", encoding="utf-8") as file:
            self.assertEqual(float(list(csv.DictReader(file))[-1]["ledger.faded"]), ledger["faded"])

    def test_the_heat_is_the_dumped_temperature_over_the_part_of_each_cell_that_is_fluid(self):
        got = self.readouts(*SMALL, "--steps", "5", "--dump", "a", "--csv", "a.csv",
                            "--set", "obstacle=[{radius=0.25, velocity=[0.5,0]}]",
                            "--set", "start=[{shape='circle', radius=0.4, heat=2}]")
        solid, temperature = (np.load(self.folder / f"a/{name}.npy").astype(float)
                              for name in ["solid", "temperature"])
        self.assertAlmostEqual(solid.sum() / 12**2, np.pi * 0.25**2, delta=1e-3)
        self.assertAlmostEqual(((1 - solid) * temperature).sum() / 12**2, got["heat"], 5)
        ledger = got["heat_ledger"]
        self.assertAlmostEqual(got["heat"], ledger["start"] + ledger["added"] - ledger["faded"]
                               - ledger["outflow"] - ledger["conducted"] - ledger["numerical"], 12)
        with open(self.folder / "a.csv", newline="", encoding="utf-8") as file:
            last = list(csv.DictReader(file))[-1]
        self.assertEqual(float(last["heat_ledger.start"]), ledger["start"])
        self.assertEqual([float(last[f"bodies.0.{name}"]) for name in ["u", "v", "spin"]], [0.5, 0, 0])

    def test_an_unconverged_pressure_solve_warns_and_the_run_continues(self):
        vivid = ["run", *SMALL, "--steps", "5", "--set", "preset=vivid"]
        self.assertFalse(self.whorl(*vivid).stderr)
        result = self.whorl(*vivid, "--set", "pressure.max_iterations=1")
        self.assertEqual(result.returncode, 0)
        self.assertIn("in 5 of 5 steps", result.stderr)

    def test_an_unstable_scheme_exits_1_by_name_and_writes_no_nan(self):
        result = self.whorl("run", "--steps", "200", "--set", "advection.velocity=forward",
                            "--csv", "a.csv", "--json")
        self.assert_fails(result, 1, "blew up", '"advection.velocity" from "forward" back to')
        self.assertNotRegex((self.folder / "a.csv").read_text(), "nan|inf|null")

    def test_a_bad_array_is_refused_by_name(self):
        def load():
            return self.whorl("run", *SMALL, "--steps", "1", "--load", ".", "--dump", "out")

        self.assert_fails(load(), 2, "none of")
        holed = np.zeros((12, 18))
        holed[3, 5] = np.nan
        for array, words in [(np.zeros((18, 12)), ["(18, 12)", "(12, 18)"]),
                             (np.zeros(216), ["(216)"]),
                             (np.zeros((12, 18), int), ["float32"]),
                             (np.full((12, 18), 1e300), ["1e+300"]),
                             (holed, ["row 3, column 5", "nan"])]:
            np.save(self.folder / "v.npy", array)
            self.assert_fails(load(), 2, "v.npy", *words)
        (self.folder / "v.npy").write_text("1,2,3\n4,5,6\n")
        self.assert_fails(load(), 2, "v.npy", "not an npy")
        self.assertFalse((self.folder / "out").exists())

    def test_bad_usage_and_bad_scenes_exit_2(self):
        (self.folder / "bad.toml").write_text("[fluid]\nviscocity = 1\n")
        for arguments, words in [
                (["run", "bad.toml", "--steps", "1"], ["bad.toml:2", '"fluid.viscosity"']),
                (["bad.toml"], ["bad.toml:2"]),
                (["run"], ["--steps"]),
                (["--steps", "3"], ["whorl run"]),
                (["run", "--steps", "1", "--until", "1"], ["--until"]),
                (["run", "--steps", "-1"], ["--steps"]),
                (["run", "--steps", "1.5"], ["--steps"]),
                (["run", "--until", "nan"], ["--until"]),
                (["run", "--steps", "1", "--threads", "0"], ["--threads"]),
                (["run", "--steps", "1", "--frobnicate"], ["--frobnicate"]),
                (["jets", "run", "empty", "--steps", "1"], ["after"]),
                (["run", "--steps", "1", "--set", "time.step=nan"], ["--set", "time.step"])]:
            with self.subTest(arguments):
                self.assert_fails(self.whorl(*arguments), 2, *words)

    def test_a_grid_past_the_free_memory_exits_2(self):
        result = self.whorl(
            "run", "empty", "--steps", "1", "--set", "grid.resolution=4096",
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (400 << 20, 400 << 20)))
        self.assert_fails(result, 2, "grid.resolution", "free memory")

    def test_with_no_display_the_error_suggests_whorl_run(self):
        self.assert_fails(self.whorl(), 1, "no display", "whorl run")

    def test_too_few_diffusion_sweeps_are_warned_of(self):
        result = self.whorl("run", "--steps", "0", "--set", "fluid.viscosity=0.05",
                            "--set", "diffusion.sweeps=20")
        self.assertEqual(result.returncode, 0)
        self.assertIn("diffusion.sweeps", result.stderr)

    def test_a_failed_write_leaves_the_earlier_files(self):
        self.readouts(*SMALL, "--steps", "1", "--dump", ".", "--csv", "a.csv")
        before = {path: path.read_bytes() for path in self.folder.iterdir()}
        for option, name in [(["--dump", "."], "ink.npy"), (["--csv", "a.csv"], "a.csv")]:
            result = self.whorl(
                "run", *SMALL, "--steps", "99", *option,
                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)))
            self.assert_fails(result, 1, name)
            self.assertEqual({path: path.read_bytes() for path in self.folder.iterdir()}, before)
        with open("/dev/full", "w", encoding="utf-8") as full:
            self.assert_fails(self.whorl("run", "--steps", "0", stdout=full), 1, "standard output")

    def test_a_csv_sent_to_standard_output_joins_what_is_there(self):
        with open(self.folder / "log", "w", encoding="utf-8") as log:
            print("earlier", file=log, flush=True)
            self.whorl("run", "--steps", "1", "--csv", "/dev/stdout", "--json", stdout=log)
        lines = (self.folder / "log").read_text().splitlines()
        self.assertEqual([line[:4] for line in lines], ["earl", "step", "1,0.", '{"st'])

    def test_a_blow_up_is_warned_of_exits_1_and_keeps_the_rows_before_it(self):
        result = self.whorl("run", "--steps", "3000", "--csv", "a.csv", "--set", "ink.scale=1",
                            "--set", "fluid.vorticity=1000", "--set", "pressure.sweeps=0")
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stderr, "can blow up.*\n.*blew up")
        energy = np.genfromtxt(self.folder / "a.csv", delimiter=",", names=True)["energy"]
        self.assertIn(f"at step {len(energy) + 1};", result.stderr)
        self.assertTrue(np.isfinite(energy).all())

    def test_a_terminal_shows_progress_and_ctrl_c_keeps_what_is_done(self):
        screen, terminal = pty.openpty()
        with subprocess.Popen([WHORL, "run", *SMALL, "--until", "1e6", "--json", "--csv", "a.csv"],
                              cwd=self.folder, stdout=subprocess.PIPE, stderr=terminal,
                              preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as run:
            os.close(terminal)
            shown = os.read(screen, 1000)
            run.send_signal(signal.SIGINT)
            steps = json.load(run.stdout)["step"]
        os.close(screen)
        self.assertRegex(shown, rb"step \d+ of 60000000")
        self.assertEqual(run.returncode, 1)
        self.assertEqual(len((self.folder / "a.csv").read_text().splitlines()), steps + 1)

    def test_the_installed_program_runs(self):
        subprocess.run([os.environ["CMAKE"], "--install", os.environ["WHORL_BUILD"], "--prefix",
                        self.folder], check=True, stdout=subprocess.DEVNULL)
        result = self.whorl("run", "--steps", "3", "--json", program=self.folder / "bin/whorl")
        self.assertGreater(json.loads(result.stdout)["ink"], 0)
