"""Runs the package's tests with the Python that WHORL_NUMPY2_PYTHON names, which has NumPy 2."""

import os
import subprocess
import sys

from support import ROOT, run

SKIPPED = 77

python = os.environ.get("WHORL_NUMPY2_PYTHON")
if not python:
    print("WHORL_NUMPY2_PYTHON is not set, so the package is not tested with NumPy 2")
    sys.exit(SKIPPED)
version = run(python, "-c", "import numpy; print(numpy.__version__)").strip()
if int(version.split(".")[0]) < 2:
    sys.exit(f"{python} has NumPy {version}")
run(python, "-B", ROOT / "examples/python/convergence.py")
tests = ["session_test", "picture_test", "concurrency_test"]
sys.exit(subprocess.call([python, "-B", "-m", "unittest", "-v", *tests]))
