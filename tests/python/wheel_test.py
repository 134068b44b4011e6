"""pip installs the package, with no index. The solver is taken from the existing build folder."""

import base64
import csv
import hashlib
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
import unittest
import zipfile
from pathlib import Path

from support import ROOT, Case, run

ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
ENVIRONMENT |= {"PIP_NO_INDEX": "1", "PYTHONDONTWRITEBYTECODE": "1"}
BUILT = ["--config-settings", f"build-dir={os.environ['WHORL_BUILD']}"]
# It prints where the package is, and the files that it has brought into the process.
USE = """
import numpy
def loaded():
    return {line.split(None, 5)[5] for line in open("/proc/self/maps") if " /" in line}
import bz2, ctypes, hashlib, json, lzma, tempfile, zlib
before = loaded()
import whorl
s = whorl.Session("tunnel", {"grid.resolution": 16, "edges.left.speed": "1 + t"})
s.step(2)
s.save("a.whorl")
assert whorl.Session("a.whorl").steps == 2 and s._repr_png_()
print(whorl.__file__, *loaded() - before, sep="")
"""


def pip(*words, python=sys.executable, **options):
    return run(python, "-m", "pip", *words, env=ENVIRONMENT, **options)


class Installing(Case):
    def environment(self):
        """Makes a virtual environment that sees the system's NumPy and pip."""
        folder = self.folder()
        run(sys.executable, "-m", "venv", "--system-site-packages", "--without-pip", folder)
        return folder, folder / "bin/python"

    def test_the_checkout_installs_and_uninstalls(self):
        folder, python = self.environment()
        pip("install", ".", *BUILT, python=python, cwd=ROOT)
        self.assertTrue(run(python, "-c", USE, cwd=folder, env=ENVIRONMENT).startswith(str(folder)))
        [package] = folder.glob("lib/*/site-packages/whorl")
        self.assertTrue((package / "py.typed").exists())
        pip("uninstall", "--yes", "whorl", python=python)
        self.assertFalse(package.exists())

    @unittest.skipUnless(shutil.which("dpkg-query"), "libraries are bundled only on Debian's kin")
    def test_a_wheel_holds_its_libraries_and_their_licences(self):
        folder, python = self.environment()
        pip("wheel", ROOT, "--no-deps", *BUILT, "--wheel-dir", folder)
        [wheel] = folder.glob("whorl-*-py3-none-manylinux_2_*.whl")
        with zipfile.ZipFile(wheel) as archive:
            files = {name: archive.read(name) for name in archive.namelist()}
        [record] = [name for name in files if name.endswith("RECORD")]
        for name, digest, _ in csv.reader(files.pop(record).decode().splitlines()[:-1]):
            own = base64.urlsafe_b64encode(hashlib.sha256(files[name]).digest()).decode()
            self.assertEqual(digest, "sha256=" + own.rstrip("="))
        licences = " ".join(Path(name).name for name in files if "/licenses/" in name)
        for part in ("box2d", "exif", "fonts-inter", "gomp", "muparser", "zstd", "LGPL", "LICENSE"):
            self.assertIn(part, licences)

        pip("install", wheel, python=python)
        loaded = run(python, "-c", USE, cwd=folder, env=ENVIRONMENT).splitlines()
        outside = [file for file in loaded if file and not file.startswith(str(folder))]
        allowed = r"lib(stdc\+\+|gcc_s|z)\.so|\.cpython-"
        self.assertEqual([file for file in outside if not re.search(allowed, file)], [])

    def test_the_source_distribution_configures_or_names_what_is_missing(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        script = "import sys, whorl_build; print(whorl_build.build_sdist(sys.argv[1]))"
        name = run(sys.executable, "-Bc", script, folder, cwd=ROOT / "bindings/python/backend")
        with tarfile.open(folder / name.strip()) as archive:
            archive.extractall(folder)
        source = folder / name.strip().removesuffix(".tar.gz")

        options = ["-GNinja", "-DWHORL_APP=OFF", "-DWHORL_INSTALL=OFF", "-DWHORL_BINDINGS=ON"]
        run("cmake", "-S", source, "-B", folder / "build", *options)
        self.assertIn(
            "libwhorl.so", run("ninja", "-C", folder / "build", "-t", "commands", "python")
        )

        toolchain = folder / "no-box2d.cmake"
        toolchain.write_text(
            "set(CMAKE_FIND_ROOT_PATH /none)\nset(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)\n"
        )
        failed = subprocess.run(
            [sys.executable, "-m", "pip", "wheel", "--no-deps", source],
            env=ENVIRONMENT | {"CMAKE_TOOLCHAIN_FILE": str(toolchain)},
            cwd=folder,
            text=True,
            capture_output=True,
            check=False,
        )
        self.assertNotEqual(failed.returncode, 0)
        self.assertRegex(failed.stderr, r"(?s)box2d.*scripts/install-packages run")
        self.assertNotIn("Traceback", failed.stderr)
