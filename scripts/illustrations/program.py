"""Runs `whorl` in the current folder, which is a temporary one, and saves pictures."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path

from PIL import Image


@dataclass
class Whorl:
    path: Path

    def __call__(self, *arguments):
        """Runs the program with `--json`, and returns its parsed output."""
        done = subprocess.run([self.path, *arguments, "--json"], capture_output=True, text=True,
                              check=False)
        if not done.stdout:  # A failed `validate` still prints its results, which the table shows.
            raise SystemExit(done.stderr)
        return json.loads(done.stdout)

    def render(self, *arguments):
        self("render", *arguments, "-o", "shot.png")
        with Image.open("shot.png") as shot:
            return shot.copy()


def save_jpeg(picture, file):
    # Chroma subsampling is off, because it would smear thin coloured lines and text.
    picture.convert("RGB").save(file, quality=80, optimize=True, subsampling=0)
