"""A session gives what the program gives, takes what NumPy has, and refuses the rest."""

import copy
import math
import os
import pickle
import warnings
from fractions import Fraction
from pathlib import Path

import numpy as np
import whorl
from numpy.testing import assert_allclose, assert_array_equal

from support import PERIODIC, ROOT, SMALL, Case, hash_of, program, run

COARSE = ["--set", "grid.resolution=16", "--set", "ink.scale=1"]


def setUpModule():
    warnings.simplefilter("ignore", whorl.SceneWarning)


class LikeTheProgram(Case):
    def test_fields_and_readouts_are_those_of_dump_and_json(self):
        for scene in ("tunnel", "convection", "sphere"):
            with self.subTest(scene):
                folder = self.folder()
                printed = program(scene, *COARSE, "--until", "0.1", "--dump", folder)
                s = whorl.Session(scene, SMALL)
                s.run_until(0.1)
                self.assertEqual(s.readouts() | {"step_ms": 0}, printed | {"step_ms": 0})
                files = list(folder.iterdir())
                self.assertGreaterEqual(len(files), 5)
                for file in files:
                    assert_array_equal(s.field(file.stem), np.load(file), strict=True)

    def test_a_field_is_set_as_load_does_it(self):
        folder = self.folder()
        s = whorl.Session("empty", SMALL | {"preset": "vivid"})
        for name in ("u", "v", "pressure", "ink", "temperature"):
            values = np.random.default_rng(1).random(s.field(name).shape)
            np.save(folder / name, values)
            s.set_field(name, values)
        s.step(3)
        words = ["empty", *COARSE, "--set", "preset=vivid", "--load", folder, "--steps", "3"]
        self.assertEqual(hash_of(s), program(*words)["hash"])

    def test_the_program_resumes_and_replays_a_saved_document(self):
        path = self.folder() / "é.whorl"
        s = whorl.Session("tunnel", SMALL)
        s.step(2)
        s.stir([1, 0.2], [1.5, 0.7], seconds=0.5, radius=0.1, color=[0.123, 0.456, 0.789])
        s.set("obstacle.0.radius", 0.12)
        s.move(0, [0.05, 0], seconds=0.1)
        s.step(2)
        s.set_field("ink", s.field("ink")[::-1])
        s.set("probe", [{"at": [1, 0.5]}])
        s.step(2)
        s.save(path)
        self.assertEqual(program(path, "--replay")["hash"], hash_of(s))
        s.step(3)
        self.assertEqual(program(path, "--steps", "3")["hash"], hash_of(s))

    def test_a_document_of_the_program_goes_on_with_new_settings(self):
        path = self.folder() / "a.whorl"
        program("jets", *COARSE, "--steps", "3", "--save", path)
        s = whorl.Session(path, {"fluid.viscosity": 0.01})
        s.step(2)
        printed = program(path, "--set", "fluid.viscosity=0.01", "--steps", "2")
        self.assertEqual((s.steps, hash_of(s)), (5, printed["hash"]))

    def test_every_scene_of_the_program_is_listed_and_runs(self):
        listed = [line.split()[0] for line in run(os.environ["WHORL"], "scenes").splitlines()]
        self.assertEqual(whorl.scenes(), listed)
        self.assertEqual(run(os.environ["WHORL"], "--version").split()[1], whorl.__version__)
        for name in listed:
            with self.subTest(name), whorl.Session(name, SMALL) as s:
                s.step()
                self.assertEqual(s.steps, 1)

    def test_a_scene_comes_back_from_its_text_and_from_its_file(self):
        title = 'a "b" \\ \n\t\x7f é 🌀'
        s = whorl.Session("tunnel", SMALL | {"title": title})
        s.set("fluid.viscosity", 0.1 + 0.2)
        self.assertIn("0.30000000000000004", s.scene_text())
        self.assertIn("é 🌀", s.scene_text())
        path = self.folder() / "a.toml"
        s.save(path)
        for again in (whorl.Session.from_text(s.scene_text()), whorl.Session(str(path))):
            self.assertEqual(again.scene_text(), s.scene_text())


class Physics(Case):
    def test_no_source_is_a_still_and_empty_box(self):
        s = whorl.Session()
        s.step()
        self.assertEqual((s.size, s.cells, s.dimensions), ((1, 1), (128, 128), 2))
        self.assertEqual((s.readouts()["energy"], s.readouts()["ink"]), (0, 0))

    def test_a_stream_fades_exponentially_and_comes_back_at_a_reset(self):
        s = whorl.Session(None, SMALL | PERIODIC | {"start": [{"velocity": (2, -1)}]})
        s.set("fluid.fade", np.float32(0.5))
        s.run_until(np.float64(1))
        self.assertEqual(s.steps, 60)
        assert_allclose(s.velocity_at([0.3, 0.4]), np.array([2, -1]) * math.exp(-0.5), rtol=1e-5)
        s.reset()
        self.assertEqual((s.time, s.readouts()["energy"]), (0, 2.5))

    def test_a_rigid_rotation_is_sampled_exactly_and_has_twice_its_vorticity(self):
        for size in ([2, 1], [2, 1, 1.5]):
            for layout in ("staggered", "collocated"):
                s = whorl.Session(None, SMALL | {"domain.size": size, "grid.layout": layout})
                s.set_field("u", -s.coordinates("u")[1])
                s.set_field("v", s.coordinates("v")[0])
                points = np.random.default_rng(1).uniform(0.2, 0.8, (4, 5, len(size)))
                exact = np.stack([-points[..., 1], points[..., 0], 0 * points[..., 0]], -1)
                assert_allclose(s.velocity_at(points), exact[..., : len(size)], atol=1e-6)
                inside = (slice(2, -2),) * len(size)
                assert_allclose(s.field("vorticity")[inside][..., -1], 2, atol=1e-5)
                x = s.coordinates("velocity")[0]
                assert_allclose(s.field("velocity")[inside][..., 1], x[inside], atol=1e-6)

    def test_a_stroke_has_its_colour_in_linear_light(self):
        s = whorl.Session(None, SMALL)
        s.stir([0.25, 0.75], color="#f80", radius=0.1)
        ink = s.field("ink").sum(axis=(0, 1))
        assert_allclose(ink / ink[0], [1, ((0x88 / 255 + 0.055) / 1.055) ** 2.4, 0], rtol=1e-5)
        weights = s.field("ink")[..., 0]
        centre = [np.average(axis, weights=weights) for axis in s.coordinates("ink")]
        assert_allclose(centre, [0.25, 0.75], atol=1e-3)

    def test_a_body_is_moved_and_placed(self):
        s = whorl.Session(None, {"grid.resolution": 32, "obstacle": [{"shape": "box"}]})
        s.move(np.int8(0), np.array([0.1, 0]), turn=9, seconds=0.1)
        s.step(3)
        assert_allclose(s.velocity_at([0.55, 0.54]), [1 - 0.04 * math.pi / 2, 0], atol=1e-9)
        s.place(0, (0.3, 0.7))
        assert_allclose(s.field("solid")[22, 9], 1)
        assert_allclose(s.field("solid").mean(), 0.04, rtol=0.02)


class Arrays(Case):
    def test_any_real_type_order_and_stride_is_taken(self):
        s = whorl.Session(None, SMALL | {"domain.size": [1.5, 1]})
        values = np.arange(16 * 24).reshape(16, 24) % 100
        unaligned = np.frombuffer(b"\0" + values.astype("f4").tobytes(), "f4", offset=1)
        for given in (
            *(values.astype(kind) for kind in ("i1", "u8", "f2", ">f8", np.longdouble, object)),
            np.asfortranarray(values),
            values[::-1, ::-1].copy()[::-1, ::-1],
            np.repeat(values, 2, axis=1)[:, ::2],
            unaligned.reshape(16, 24),
            values.tolist(),
        ):
            s.set_field("temperature", 0)
            s.set_field("u", given)
            assert_array_equal(s.field("u"), values.astype("f4"), strict=True)

    def test_results_own_their_memory_and_arguments_stay_as_they_are(self):
        with whorl.Session("tunnel", SMALL) as s:
            points = np.array([[2.0, 0.5], [np.nan, 0.5]])
            u, velocities = s.field("u"), s.velocity_at(points)
            kept = u.copy()
            s.step(2)
            self.assertEqual(s.velocity_at([]).shape, (0, 2))
            assert_array_equal(s.velocity_at(points.T.copy().T), s.velocity_at(points))
        assert_array_equal(u, kept)
        assert_array_equal(points, [[2, 0.5], [np.nan, 0.5]])
        self.assertTrue(u.flags.owndata and u.flags.writeable and velocities.flags.owndata)
        self.assertTrue(np.isnan(velocities[1]).all())

    def test_settings_take_numpy_values_formulas_and_paths(self):
        settings = {
            "grid.resolution": np.int64(16),
            "domain.size": np.array([2, 1], "f4"),
            "time.step": Fraction(1, 4),
            "pressure.warm_start": np.True_,
            "pressure.solver": np.str_("cg"),
            "obstacle": [{"shape": "airfoil", "naca": "0012", "at": [np.array(1.0), "0.5 + t/10"]}],
        }
        s = whorl.Session(None, settings, threads=np.uint8(1))
        s.step(np.int16(2))
        self.assertEqual((s.cells, s.time), ((32, 16), 0.5))
        self.assertAlmostEqual(s.readouts()["bodies"][0]["y"], 0.55)
        s.set("obstacle.0.naca", "2412")
        s.set("show.background", ROOT / "assets/thumbnails/jets.jpg")
        self.assertRegex(s.scene_text(), r"(?s)jets\.jpg.*2412")


class Copies(Case):
    def test_a_pickle_and_a_copy_go_on_bit_for_bit(self):
        for scene in ("tunnel", "leaves", "word", "convection", "smoke-box"):
            for record in (True, False):
                with self.subTest(scene=scene, record=record):
                    s = whorl.Session(scene, SMALL, record=record)
                    s.step(3)
                    s.stir([0.3] * s.dimensions, [0.4] * s.dimensions, seconds=0.2, heat=1)
                    s.notes = ["mine"]
                    others = [pickle.loads(pickle.dumps(s)), copy.deepcopy(s), copy.copy(s)]
                    s.step(3)
                    for other in others:
                        self.assertEqual((other.steps, other.notes), (3, ["mine"]))
                        other.step(3)
                        self.assertEqual((hash_of(other), repr(other)), (hash_of(s), repr(s)))
                    self.assertIsNot(others[1].notes, s.notes)

    def test_an_unrecorded_session_does_not_grow(self):
        def growth(record):
            s = whorl.Session(None, SMALL, record=record)
            random, sizes = np.random.default_rng(1), []
            for _ in range(20):
                s.set_field("u", random.random((16, 16)))
                sizes.append(len(pickle.dumps(s)))
            return sizes[-1] - sizes[0]

        self.assertGreater(growth(True), 19 * 256 * 3)  # Random floats have 3 random bytes.
        self.assertLess(growth(False), 256)


class Errors(Case):
    def test_bad_input_names_its_cause_and_changes_nothing(self):
        s = whorl.Session("tunnel", SMALL)
        before = hash_of(s), s.scene_text()
        bad = whorl.InputError
        for kind, words, function, *given in [
            (bad, 'did you mean "tunnel"', whorl.Session, "tunel"),
            (bad, "tunnel", whorl.Session, Path("tunnel")),
            (bad, "null character", whorl.Session, "tunnel\0.toml"),
            (bad, "^[^-]*8 to 4096", whorl.Session, None, {"grid.resolution": 1}),
            (bad, "scene:2", whorl.Session.from_text, "\n= 1"),
            (TypeError, "dict", whorl.Session, None, ["seed=1"]),
            (bad, '^[^-]*did you mean "fluid.viscosity"', s.set, "fluid.viscocity", 1),
            (bad, "fluid.viscosity", s.set, "fluid.viscosity", math.nan),
            (bad, "no obstacle.3", s.set, "obstacle.3.radius", 0.1),
            (bad, "GPU engine", s.set, "engine", "gpu"),
            (bad, "only the program", whorl.Session, "tunnel", {"engine": "gpu"}),
            (TypeError, "NoneType", s.set, "seed", None),
            (bad, "count is -1", s.step, -1),
            (bad, "count is", s.step, 2**64 + 1),
            (TypeError, "integer", s.step, 1.5),
            (bad, "finite", s.run_until, math.inf),
            (TypeError, "real number", s.run_until, "1"),
            (bad, 'no field "w"', s.field, "w"),
            (bad, r"\(16, 65\), not \(65, 16\)", s.set_field, "u", np.zeros((65, 16))),
            (bad, "inf", s.set_field, "ink", 1e300),
            (bad, "derived", s.set_field, "vorticity", 0),
            (TypeError, "complex", s.set_field, "u", 1j),
            (bad, "2D", s.velocity_at, [[1, 2, 3]]),
            (bad, "2D", s.velocity_at, 1),
            (TypeError, "real numbers", s.velocity_at, [["1", "2"]]),
            (bad, "needs 2 numbers", s.stir, [1, 2, 3]),
            (bad, "rrggbb", lambda: s.stir([0, 0], color="red")),
            (bad, "body is", s.move, 2**32, [0.1, 0]),
            (bad, "unknown key", whorl.Session, None, {"title=a": 1}),
            (bad, r"picture\(\).save", s.save, self.folder() / "a.png"),
            (bad, "no view", s.picture, "colour"),
            (whorl.RunError, "a.whorl", s.save, self.folder() / "missing/a.whorl"),
        ]:
            with self.subTest(words), self.assertRaisesRegex(kind, words):
                function(*given)
        self.assertEqual((hash_of(s), s.scene_text()), before)

    def test_an_unstable_setting_warns_blows_up_and_can_be_cured(self):
        s = whorl.Session("jets", SMALL | {"preset": "classic", "fluid.viscosity": 1})
        with self.assertWarnsRegex(whorl.SceneWarning, "diffusion") as caught:
            s.set("diffusion.scheme", "explicit")
        self.assertEqual(caught.filename, __file__)
        with self.assertRaisesRegex(whorl.BlowUp, "diffusion.scheme") as caught:
            s.step(1000)
        self.assertIsInstance(pickle.loads(pickle.dumps(caught.exception)), whorl.BlowUp)
        s.set("diffusion.scheme", "implicit")
        before = s.steps
        s.step()
        self.assertEqual(s.steps, before + 1)

    def test_a_key_with_no_effect_warns(self):
        with self.assertWarnsRegex(whorl.SceneWarning, '^"obstacle.0.size" has no effect'):
            whorl.Session(None, SMALL | {"obstacle": [{"shape": "circle", "size": [1, 1]}]})

    def test_a_surface_has_the_dynamic_pressure_at_its_nose(self):
        s = whorl.Session("wind-tunnel", {"grid.resolution": 72, "ink.scale": 1})
        s.step(60)
        surface = s.surface()
        self.assertAlmostEqual(surface["cp"].max(), 1.05, delta=0.15)
        self.assertIn("separation", surface["point"])
        self.assertRaisesRegex(whorl.InputError, "obstacle.1", s.surface, 1)

    def test_a_closed_session_says_so(self):
        with whorl.Session("tunnel", SMALL) as s:
            s.step(30)
            self.assertEqual(repr(s), "<whorl.Session 'tunnel': 64 × 16 cells, step 30, time 0.5>")
        s.close()
        self.assertIn("closed", repr(s))
        for function in (s.step, s.readouts, s.copy, lambda: pickle.dumps(s)):
            self.assertRaisesRegex(whorl.InputError, "closed", function)
