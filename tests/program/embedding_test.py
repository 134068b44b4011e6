"""The solver as another project takes it: installed, or as a part of its own build."""

import json
import math
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import numpy as np
from PIL import Image, ImageGrab

from desktop import Desktop, eventually

SOURCE = Path(__file__).resolve().parents[2]
NO_GRAPHICS_OR_FILES = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in [
    "CLI11", "glfw3", "imgui", "JPEG", "nlohmann_json", "OpenGL", "PkgConfig", "tomlplusplus"]]


def run(*command, **options):
    result = subprocess.run(command, text=True, capture_output=True, timeout=300, check=False,
                            **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def cmake(*words):
    run(os.environ["CMAKE"], *words)


def share_of(pixels, more, less):
    """Of the pixels, in which one channel is far above another."""
    pixels = np.asarray(pixels).astype(int)
    return (pixels[..., more] > pixels[..., less] + 80).mean()


def check_plug_in(test, folder):
    faded, refused = run(sys.executable, "-c", """if True:
        import ctypes
        ink_after = ctypes.CDLL("./libplugin.so").ink_after
        ink_after.restype = ctypes.c_double
        print(ink_after(60, ctypes.c_double(1)), ink_after(1, ctypes.c_double(-1)))""",
                         cwd=folder).split()
    test.assertAlmostEqual(float(faded), math.exp(-1), places=4)
    test.assertEqual(float(refused), -1)


class Installed(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory(prefix="whorl tést ")))
        cmake("--install", os.environ["WHORL_BUILD"], "--component", "library", "--prefix",
              cls.folder / "first")
        cls.prefix = (cls.folder / "first").rename(cls.folder / "moved")
        cls.examples = cls.prefix / "share/doc/whorl/examples"

    def build(self, project, *options):
        folder = self.folder / project.name
        cmake("-S", project, "-B", folder, "-GNinja", f"-DCMAKE_PREFIX_PATH={self.prefix}",
              "-DCMAKE_CXX_FLAGS=-Wall -Wextra -Wconversion -Werror", *options)
        cmake("--build", folder)
        return folder

    def test_the_picture_example_writes_both_inks_with_no_graphics_library(self):
        folder = self.build(self.examples / "picture", *NO_GRAPHICS_OR_FILES)
        run(folder / "picture", cwd=folder)
        with Image.open(folder / "ink.ppm") as picture:
            self.assertEqual(picture.size, (512, 512))
            self.assertGreater(share_of(picture, 0, 2), 0.01)
            self.assertGreater(share_of(picture, 2, 0), 0.01)
        self.assertNotRegex(run("ldd", folder / "picture"), "libE?GL|glfw|X11|toml|png")

    def test_the_window_example_shows_its_plume_and_a_drag(self):
        folder = self.build(self.examples / "window")
        desktop = Desktop("640x640")
        self.addCleanup(desktop.close)
        program = self.enterContext(subprocess.Popen(folder / "window", env=desktop.env))
        self.addCleanup(program.kill)

        def screen():
            return ImageGrab.grab(xdisplay=desktop.display)

        def drag_shows():
            desktop.run("xdotool", "mousemove", 200, 200, "mousedown", 1, "sleep", 0.1,
                        "mousemove", 400, 200, "sleep", 0.1, "mouseup", 1)
            return share_of(np.asarray(screen())[150:250, 150:450], 2, 0) > 0.05

        eventually(lambda: share_of(screen(), 0, 2) > 0.005, "the plume showed")
        eventually(drag_shows, "a drag left blue ink under the pointer")
        desktop.run("xdotool", "key", "Escape")
        self.assertEqual(program.wait(60), 0)

    def test_the_c_example_builds_with_cmake_and_with_pkg_config(self):
        folder = self.build(self.examples / "c", "-DCMAKE_DISABLE_FIND_PACKAGE_box2d=ON")
        [description] = self.prefix.rglob("whorl.pc")
        (folder / "prefix").symlink_to(self.prefix)  # pkg-config's quoting fails on such a name.
        libraries = folder / "prefix" / description.parents[1].relative_to(self.prefix)
        flags = run("pkg-config", "--cflags", "--libs", "whorl", cwd=folder, env=dict(
            os.environ, PKG_CONFIG_PATH=str(libraries.relative_to(folder) / "pkgconfig"))).split()
        run("cc", "-std=c99", "-pedantic", "-Werror", self.examples / "c/main.c", *flags, cwd=folder)
        printed = run(folder / "paddle")
        self.assertEqual(run(folder / "a.out", env={"LD_LIBRARY_PATH": str(libraries)}), printed)
        # The recirculating wake goes with the paddle, along the line of symmetry.
        self.assertRegex(printed, r"^paddle 0\.900 0\.500\nleaf 0\.[78]\d+ 0\.(49|50)\d\n$")

    def test_the_shared_library_exports_its_header_alone_and_needs_no_graphics(self):
        [library] = self.prefix.rglob("libwhorl.so")
        declared = re.findall(r"^WHORL_API [^(]*?(\w+)\(", (self.prefix / "include/whorl.h").read_text(), re.M)
        self.assertEqual(run("nm", "--dynamic", "--defined-only", "--just-symbols", library).split(),
                         sorted(declared))
        self.assertNotRegex(run("ldd", library), "libE?GL|glfw|X11|openvdb|tbb|not found")

    def test_the_solver_works_in_a_plug_in(self):
        check_plug_in(self, self.build(SOURCE / "tests/embedding", *NO_GRAPHICS_OR_FILES))


class InsideAnotherProject(unittest.TestCase):
    def check(self, *options):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        cmake("-S", SOURCE / "tests/embedding", "-B", folder, "-GNinja",
              "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", *NO_GRAPHICS_OR_FILES, *options)
        commands = {Path(entry["file"]): entry["command"]
                    for entry in json.loads((folder / "compile_commands.json").read_text())}
        self.assertNotRegex(commands.pop(SOURCE / "tests/embedding/plugin.cpp"),
                            r" -W| -fopenmp| -ffp|HWY|FMT|src/(core|cpu)/include")
        self.assertEqual({re.search(r"CMakeFiles/(\w+)\.dir", command)[1]
                          for command in commands.values()},
                         {"whorl_" + part for part in "base grid geometry scene method cpu session".split()})
        cache = (folder / "CMakeCache.txt").read_text()
        self.assertIn("\nCMAKE_BUILD_TYPE:STRING=\n", cache)
        for leak in ["\nCPACK_", "CMAKE_INSTALL_BINDIR", "CMAKE_PROJECT_VERSION:STATIC=0"]:
            self.assertFalse(leak in cache, leak)
        cmake("--install", folder, "--prefix", folder / "prefix")
        self.assertFalse((folder / "prefix").exists())
        return folder

    def test_add_subdirectory_gives_the_solver_and_nothing_else(self):
        folder = self.check(f"-DWHORL_FOLDER={SOURCE}")
        cmake(folder, "-DCMAKE_CXX_FLAGS=-DHWY_COMPILE_ONLY_STATIC")  # It only saves time.
        cmake("--build", folder, "--parallel", str(len(os.sched_getaffinity(0))))
        check_plug_in(self, folder)

    def test_fetch_content_gives_the_solver_and_nothing_else(self):
        self.check(f"-DWHORL_URL={SOURCE.as_uri()}", f"-DFETCHCONTENT_SOURCE_DIR_WHORL={SOURCE}")
