"""3D scenes on the command line, and their files as other programs read them."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pyopenvdb
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkIOXML import vtkXMLImageDataReader

SCENE = """domain.size = [1.25, 1, 0.75]
grid.resolution = 16
grid.layout = "staggered"
ink.scale = 2
[[emitter]]
at = [0.3, 0.4, 0.3]
radius = 0.1
velocity = [1, 0.2, 0.5]
color = "#ff8000"
heat = 2
[[obstacle]]
shape = "sphere"
at = [0.8, 0.5, 0.4]
radius = 0.2
[[probe]]
at = [0.34375, 0.40625, 0.3125]
"""


class VolumeFiles(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="whorl tést ")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        (self.folder / "a.toml").write_text(SCENE)

    def whorl(self, *words):
        return subprocess.run([os.environ["WHORL"], *words], cwd=self.folder, text=True,
                              capture_output=True, timeout=120, check=False)

    def run_for(self, *words):
        done = self.whorl("run", *words, "--json")
        self.assertEqual(done.returncode, 0, done.stderr)
        return json.loads(done.stdout)

    def dumped(self, *names):
        return [np.load(self.folder / "d" / f"{name}.npy") for name in names]

    def test_arrays_have_z_first_and_load_again_in_any_order(self):
        first = self.run_for("a.toml", "--steps", "10", "--dump", "d")
        names = ["u", "v", "w", "pressure", "temperature", "ink"]
        arrays = self.dumped(*names)
        self.assertEqual([one.shape for one in arrays], [
            (12, 16, 21), (12, 17, 20), (13, 16, 20), (12, 16, 20), (12, 16, 20), (24, 32, 40, 3)])
        self.assertEqual(first["grid"], [20, 16, 12])
        self.assertAlmostEqual(arrays[5].mean() * 1.25 * 0.75 / first["ink"], 1, places=4)
        self.assertAlmostEqual(first["probes"][0]["w"], arrays[2][5, 6, 5], places=6)
        self.assertEqual(first["bodies"][0]["z"], 0.4)
        for name, array in zip(names, arrays):
            np.save(self.folder / "d" / name, np.asfortranarray(array, dtype=np.float64))
        self.assertEqual(self.run_for("a.toml", "--steps", "0", "--load", "d")["hash"], first["hash"])

    def test_a_document_resumes_and_replays_on_another_grid(self):
        self.run_for("a.toml", "--steps", "5", "--dump", "d")
        whole = self.run_for("a.toml", "--steps", "20", "--load", "d")
        self.run_for("a.toml", "--steps", "10", "--load", "d", "--save", "a.whorl")
        self.assertEqual(self.run_for("a.whorl", "--steps", "10", "--save", "b.whorl")["hash"], whole["hash"])
        self.assertEqual(self.run_for("b.whorl")["hash"], whole["hash"])
        finer = self.run_for("b.whorl", "--set", "grid.resolution=24")
        self.assertEqual(finer["grid"], [30, 24, 18])
        self.assertAlmostEqual(finer["ledger"]["start"] / whole["ledger"]["start"], 1, delta=0.02)

    def test_vtk_reads_the_voxels(self):
        self.run_for("a.toml", "--steps", "10", "--dump", "d", "--vtk", "a.pvd")
        reader = vtkXMLImageDataReader()
        last = ElementTree.parse(self.folder / "a.pvd").findall(".//DataSet")[-1]
        reader.SetFileName(str(self.folder / last.get("file")))
        reader.Update()
        np.testing.assert_allclose(reader.GetOutput().GetBounds(), [0, 1.25, 0, 1, 0, 0.75])
        cells = reader.GetOutput().GetCellData()
        field = lambda name: vtk_to_numpy(cells.GetArray(name)).reshape(12, 16, 20, -1)
        w, pressure = self.dumped("w", "pressure")
        np.testing.assert_allclose(field("velocity")[..., 2], (w[1:] + w[:-1]) / 2, atol=1e-6)
        np.testing.assert_array_equal(field("pressure")[..., 0], pressure)
        self.assertEqual(field("curl").shape[-1], 3)
        z, y, x = (np.indices((12, 16, 20)) + 0.5) / 16
        np.testing.assert_array_equal(field("solid")[..., 0], (x - 0.8)**2 + (y - 0.5)**2 + (z - 0.4)**2 < 0.04)

    def dense(self, file, name, *shape):
        values = np.zeros(shape, dtype=np.float32)
        pyopenvdb.read(str(self.folder / file), name).copyToArray(values)
        return values

    def test_openvdb_for_houdini_is_a_numbered_sequence_with_y_up(self):
        self.run_for("a.toml", "--steps", "10", "--dump", "d", "--vdb", "out/50% smoke.vdb", "--every", "5",
                     "--vdb-for", "Houdini")
        files = sorted((self.folder / "out").iterdir())
        self.assertEqual([one.name for one in files], [f"50% smoke_000{k}.vdb" for k in (1, 2, 3)])
        ink, w, heat = self.dumped("ink", "w", "temperature")
        dense = lambda name, *shape: self.dense(files[-1], name, *shape).swapaxes(0, 2)
        amount = dense("density", 40, 32, 24) / 36
        np.testing.assert_allclose(amount, ink.max(axis=3), atol=1.1e-4)
        np.testing.assert_allclose(dense("Cd", 40, 32, 24, 3) * amount[..., None], ink, atol=1.1e-4)
        np.testing.assert_allclose(dense("temperature", 20, 16, 12), heat, atol=1.1e-4)
        np.testing.assert_allclose(dense("vel", 20, 16, 12, 3)[..., 2], (w[1:] + w[:-1]) / 2, atol=1.1e-4)
        grid = pyopenvdb.read(str(files[-1]), "density")
        self.assertEqual(grid.gridClass, "fog volume")
        self.assertLess(grid.activeVoxelCount(), amount.size / 4)
        np.testing.assert_allclose(grid.transform.indexToWorld((0, 1, 2)), np.array([-19.5, 1.5, -9.5]) / 32)

    def test_openvdb_for_blender_stands_on_the_origin_and_moves_by_the_frame(self):
        self.run_for("a.toml", "--until", "0.2", "--dump", "d", "--vdb", "out", "--fps", "20",
                     "--set", "emitter.0.fuel=9", "--set", "emitter.0.heat=30")
        self.assertEqual(len(list((self.folder / "out").iterdir())), 5)
        u, v, w, fuel = self.dumped("u", "v", "w", "fuel")
        # Blender's x, y and z are Whorl's x, -z and y.
        dense = lambda name, *more: self.dense("out/flow_0005.vdb", name, 20, 12, 16, *more)[:, ::-1].transpose(
            1, 2, 0, *range(3, 3 + len(more)))
        velocity = np.stack([u[..., 1:] + u[..., :-1], -w[1:] - w[:-1], v[:, 1:] + v[:, :-1]], axis=-1) / 2
        np.testing.assert_allclose(dense("velocity", 3), velocity / 20, atol=1.1e-4)
        np.testing.assert_allclose(dense("fuel"), fuel, atol=1.1e-4)
        flames = dense("flame") > 0.1
        self.assertTrue(flames.any() and (dense("temperature")[flames] > 1).all())
        grid = pyopenvdb.read(str(self.folder / "out/flow_0005.vdb"), "flame")
        np.testing.assert_allclose(grid.transform.indexToWorld((0, 0, 0)), np.array([-9.5, -5.5, 0.5]) / 16)

    def test_a_shorter_sequence_warns_of_the_files_that_it_leaves(self):
        said = [self.whorl("run", "a.toml", "--steps", steps, "--vdb", "out").stderr for steps in "221"]
        self.assertEqual(["flow_0003.vdb" in one for one in said], [False, False, True])

    def test_bad_input_names_the_key_and_its_location(self):
        (self.folder / "flat.toml").write_text(SCENE.replace("[0.3, 0.4, 0.3]", "[0.5, 0.5]"))
        (self.folder / "foil.toml").write_text(SCENE.replace("sphere", "airfoil"))
        for source, settings, said in [
                ("flat.toml", [], 'flat.toml:6: "emitter.0.at" has two numbers'),
                ("foil.toml", [], 'foil.toml:12: "obstacle.0.shape" is "airfoil", a 2D shape'),
                ("a.toml", ["forces.gravity=[0, 0]"], '--set: "forces.gravity" has two numbers'),
                ("a.toml", ["stroke=[{points=[[0, 0, 0]]}]"], '"stroke.0.points"'),
                ("a.toml", ["start=[{shape='circle'}]"], '"start.0.shape"'),
                ("a.toml", ["engine=gpu"], '--set: "engine" is "gpu", which has no third axis'),
                ("a.toml", ["grid.resolution=513"], '"grid.resolution" is 513, past the limit of 512'),
                ("a.toml", ["grid.resolution=512"], "512 × 384 cells, past the limit of 2^26"),
                ("a.toml", ["grid.resolution=256"], '"ink.scale" and "grid.resolution"'),
                ("a.toml", ["domain.size=[1, 1, 0.01]"], '"domain.size" is shallower than one cell'),
                ("jets", ["domain.size=[1, 1, 1]"], '"emitter.0.at" has two numbers'),
                ("jets", ["emitter.1.at=[1, 1, 1]"], '"emitter.1.at" has three numbers'),
                ("jets", ["obstacle=[{shape='sphere'}]"], '"sphere", a 3D shape'),
                ("jets", ["edges.back.kind=no-slip"], '"edges.back.kind" is only for 3D')]:
            with self.subTest(said):
                done = self.whorl("run", source, "--steps", "1", *(f"--set={one}" for one in settings))
                self.assertEqual(done.returncode, 2)
                self.assertIn(said, done.stderr)
        flat = self.whorl("run", "jets", "--steps", "1", "--vdb", "out")
        self.assertEqual((flat.returncode, (self.folder / "out").exists()), (2, False))
