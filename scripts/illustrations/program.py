"""The program, run in the current folder, which is a scratch one."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path

from PIL import Image


@dataclass
class Whorl:
    path: Path

    def __call__(self, *arguments):
        """Returns what it prints as JSON."""
        done = subprocess.run([self.path, *arguments, "--json"], capture_output=True, text=True,
                              check=False)
        if not done.stdout:  # `validate` fails on a miss, but prints it, and the table shows it.
            raise SystemExit(done.stderr)
        return json.loads(done.stdout)

    def render(self, *arguments):
        self("render", *arguments, "-o", "shot.png")
        with Image.open("shot.png") as shot:
            return shot.copy()


def save_jpeg(picture, file):
    # Chroma is kept whole, or thin coloured lines and text would smear.
    picture.convert("RGB").save(file, quality=80, optimize=True, subsampling=0)
