"""Shapes from files, the wind tunnel's outputs and studies, from the command line."""

import csv
import itertools
import json
import struct
from xml.etree import ElementTree

import numpy as np
from command_line_test import ProgramCase

TUNNEL = ["wind-tunnel", "--set", "grid.resolution=36", "--set", "ink.scale=1"]
VOLUME = ["empty", "--set", "domain.size=[1, 1, 1]", "--set", "grid.resolution=24"]
X = (1 - np.cos(np.linspace(0, np.pi, 12))) / 2
UPPER = [f"{x:.5f} {0.3 * x**0.5 * (1 - x):.5f}" for x in X]
LOWER = [f"{x:.5f} {-0.1 * x**0.5 * (1 - x):.5f}" for x in X]
SELIG = "\n".join(["Wing 12", *UPPER[::-1], *LOWER[1:]]) + "\n"
LEDNICER = "\n".join(["Wing 12", "12. 12.", "", *UPPER, "", *LOWER]) + "\n"
OCTAHEDRON = [
    (0.5 + 0.4 * np.diag(signs))[:: np.prod(signs)]
    for signs in itertools.product([1, -1], repeat=3)
]


def text_stl(triangles):
    facets = [
        "facet normal 0 0 0\nouter loop\n"
        + "".join(f"vertex {x} {y} {z}\n" for x, y, z in triangle)
        + "endloop\nendfacet\n"
        for triangle in triangles
    ]
    return ("solid s\n" + "".join(facets) + "endsolid s\n").encode()


def binary_stl(triangles):
    facets = [struct.pack("<12fH", 0, 0, 0, *triangle.flat, 0) for triangle in triangles]
    return b"solid s".ljust(80) + struct.pack("<I", len(facets)) + b"".join(facets)


class TunnelCase(ProgramCase):
    def table(self, name):
        with (self.folder / name).open() as file:
            return list(csv.DictReader(file))


class Shapes(TunnelCase):
    def wing(self, text):
        (self.folder / "é.dat").write_text(text, encoding="utf-8")
        body = "obstacle=[{shape='airfoil', file='é.dat', chord=1, angle=10, at=[1, 0.6]}]"
        return [*TUNNEL, "--set", body]

    def mesh(self, data):
        (self.folder / "é.stl").write_bytes(data)
        return [*VOLUME, "--set", "obstacle=[{shape='mesh', file='é.stl'}]"]

    def solid(self, arguments):
        self.readouts(*arguments, "--steps", "0", "--dump", "out")
        return np.load(self.folder / "out/solid.npy")

    def test_each_form_of_an_airfoil_gives_the_same_body(self):
        solid = self.solid(self.wing(SELIG))
        self.assertAlmostEqual(solid.sum() / 30**2, 0.4 * 4 / 15, delta=0.01)
        notes = SELIG + "\nFor Re from\n60,000 up to\n400,000 and more\n"
        for text in [LEDNICER, "\ufeff" + SELIG.replace("\n", "\r\n\r\n"), notes]:
            np.testing.assert_array_equal(self.solid(self.wing(text)), solid)

    def test_a_broken_airfoil_is_refused_with_its_line(self):
        for text, words in [
            (SELIG.replace(UPPER[5], "0.4 abc"), ["8", "not a point"]),
            (SELIG[: SELIG.index(LOWER[6])], ["trailing edge"]),
            (LEDNICER.replace("12. 12.", "12. 14."), ["announces"]),
            ("Wing\n", ["0 points"]),
            ("Wing\n1 0\n0 0\n0 0\n1 0\n", ["two different points"]),
        ]:
            self.assert_fails(self.whorl("run", *self.wing(text), "--steps", "0"), 2, *words)

    def test_each_form_of_a_mesh_gives_its_volume(self):
        solid = self.solid(self.mesh(text_stl(OCTAHEDRON)))
        self.assertAlmostEqual(solid.mean(), 4 / 3 * 0.4**3, delta=0.008)
        for data in [binary_stl(OCTAHEDRON), binary_stl([one[::-1] for one in OCTAHEDRON])]:
            np.testing.assert_allclose(self.solid(self.mesh(data)), solid, atol=1e-4)

    def test_a_broken_mesh_is_refused_with_its_cause(self):
        for data, word in [
            (text_stl(OCTAHEDRON[1:]), "closed"),
            (binary_stl(OCTAHEDRON)[:-20], "8 triangles"),
            (text_stl(OCTAHEDRON).replace(b"0.9", b"x", 1), "vertex"),
        ]:
            self.assert_fails(self.whorl("run", *self.mesh(data), "--steps", "0"), 2, word)

    def test_a_document_carries_the_file_inside(self):
        for arguments, name in [
            (self.wing(SELIG), "é.dat"),
            ([*self.mesh(text_stl(OCTAHEDRON)), "--set", "forces.wind=[1, 0, 0]"], "é.stl"),
        ]:
            unbroken = self.readouts(*arguments, "--steps", "4")["hash"]
            self.readouts(*arguments, "--steps", "2", "--save", "a.whorl")
            (self.folder / name).unlink()
            self.assertEqual(self.readouts("a.whorl", "--steps", "2")["hash"], unbroken)


class Outputs(TunnelCase):
    def test_the_means_are_those_of_the_dumped_frames(self):
        statistics = ["--set", "measure.from=0", "--dump", "d", "--every", "1"]
        self.readouts(*TUNNEL, *statistics, "--steps", "6")
        frames = sorted((self.folder / "d").glob("frame-*"))
        self.assertEqual(len(frames), 7)
        pressure = np.array([np.load(frame / "pressure.npy") for frame in frames[1:]])
        for name, expected in [("mean", pressure.mean(0)), ("rms", pressure.std(0))]:
            np.testing.assert_allclose(
                np.load(frames[-1] / f"{name}_pressure.npy"), expected, atol=1e-3
            )

    def test_the_surface_and_the_spectrum_are_tables(self):
        tables = ["--surface", "s.csv", "--spectrum", "e.csv"]
        energy = self.readouts(*TUNNEL, "--steps", "60", *tables)["energy"]
        nose = max(self.table("s.csv"), key=lambda row: float(row["cp"]))
        self.assertLess(abs((float(nose["angle"]) + 180) % 360 - 180), 20)
        spectrum = np.loadtxt(self.folder / "e.csv", delimiter=",", skiprows=1)
        self.assertAlmostEqual(spectrum[:, 1].sum() * spectrum[1, 0] / energy, 1, delta=0.01)

    def test_a_formula_gives_an_inflow_over_a_part_of_an_edge(self):
        edges = [
            "edges.left={kind='inflow', speed='y > 0.5 ? 2 * y : 0'}",
            "edges.right.kind=outflow",
        ]
        settings = [word for one in [*edges, "grid.resolution=16"] for word in ("--set", one)]
        self.readouts("empty", *settings, "--steps", "3", "--dump", "d")
        y = (np.arange(16) + 0.5) / 16
        inflow = np.load(self.folder / "d/u.npy")[:, 0]
        np.testing.assert_allclose(inflow, np.where(y > 0.5, 2 * y, 0), atol=1e-5)


class Studies(TunnelCase):
    def study(self, *arguments):
        result = self.whorl("study", *TUNNEL, "--until", "1", *arguments, "--csv", "t.csv")
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout

    def test_a_sweep_of_the_reynolds_number_gives_a_falling_drag_and_a_plot(self):
        self.study("--sweep", "reynolds=10:40:3", "--plot", "p.svg")
        rows = self.table("t.csv")
        drags = [float(row["bodies.0.cd"]) for row in rows]
        self.assertEqual([float(row["reynolds"]) for row in rows], [10, 25, 40])
        self.assertTrue(drags[0] > drags[1] > drags[2] > 1.3, drags)
        self.assertIn(
            "reynolds",
            "".join(ElementTree.parse(self.folder / "p.svg").getroot().itertext()).lower(),
        )

    def test_a_refinement_prints_the_order_and_the_extrapolated_value(self):
        self.assertRegex(self.study("--refine", "--set", "fluid.viscosity=0.01"), "order")

    def test_a_steady_wake_has_no_strouhal_number_in_any_output(self):
        steady = ["--refine", "--set", "fluid.viscosity=0.01"]
        self.assertEqual(self.study(*steady).count("not measured"), 3)
        self.assertEqual([row["bodies.0.strouhal"] for row in self.table("t.csv")], [""] * 6)
        study = json.loads(self.study(*steady, "--json"))
        self.assertIsNone(study["runs"][0]["readouts"]["bodies.0.strouhal"])
        self.assertEqual(list(study["extrapolated"]), ["bodies.0.cd", "bodies.0.cl"])

    def test_still_fluid_gives_a_drag_of_zero_and_no_drag_coefficient(self):
        readouts = ["--readout", "bodies.0.drag", "--readout", "bodies.0.cd"]
        self.study("--set", "start.0.swirl=0", "--sweep", "edges.stream=[0,0],[1,0]", *readouts)
        still, stream = self.table("t.csv")
        self.assertEqual((still["bodies.0.drag"], still["bodies.0.cd"]), ("0", ""))
        self.assertGreater(float(stream["bodies.0.cd"]), 1)

    def test_a_bad_study_is_refused_at_once(self):
        for arguments, word in [
            (["--sweep", "fluid.viscosty=1,2"], "fluid.viscosity"),
            (["--refine", "--readout", "drug"], "drug"),
        ]:
            self.assert_fails(self.whorl("study", *TUNNEL, *arguments), 2, word)
