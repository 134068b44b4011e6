"""What the Python package's tests share. Only NumPy is needed, so any Python can run them."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SMALL = {"grid.resolution": 16, "ink.scale": 1}
PERIODIC = {f"edges.{side}.kind": "periodic" for side in ("left", "right", "bottom", "top")}


def run(*command, **options):
    """Returns the standard output of a command that must succeed."""
    done = subprocess.run(
        command, text=True, capture_output=True, timeout=300, check=False, **options
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def program(*words):
    """Returns the readouts of `whorl run`."""
    return json.loads(run(os.environ["WHORL"], "run", "--json", *words))


def hash_of(session):
    return session.readouts()["hash"]


class Case(unittest.TestCase):
    def folder(self):
        return Path(self.enterContext(tempfile.TemporaryDirectory(prefix="whorl tést ")))
