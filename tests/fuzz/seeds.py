"""Writes the fuzzers' first inputs into a folder."""

import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parents[2]


def bare_parts(document):
    """A document's parts, in the form that its fuzzer takes them."""
    body = subprocess.run(["zstd", "-d"], input=document[12:], capture_output=True, check=True).stdout
    bare = b""
    while body:
        heading, body = body.split(b"\n", 1)
        name, size = heading.split()
        bare += b"\n@@" + name + b"\n" + body[: int(size)]
        body = body[int(size) :]
    return bare


def main(corpus):
    for reader in ("scene", "npy", "document"):
        (corpus / reader).mkdir(parents=True, exist_ok=True)
    for scene in [*ROOT.glob("assets/*/*.toml"), *ROOT.glob("tests/fixtures/*.toml")]:
        shutil.copy(scene, corpus / "scene")
    pictured = "show.background = 'a'\n[[obstacle]]\nshape = 'text'\ntext = 'a'\n"
    (corpus / "scene" / "utf-16").write_bytes(pictured.encode("utf-16"))
    (corpus / "scene" / "formulas").write_text(
        "edges.top.speed = 't < 1 ? sin(pi*x)^2 : -max(t, 2e0, y)'\ntime.step = '1/60'\n"
        "[[obstacle]]\nat = [0.5, 'clamp(t, 0, 1)']\ndensity = 2\nfree = ['x', 'turn']\n"
        "[[joint]]\nkind = 'rope'\nbodies = [0]\n[[start]]\nheat = 'x && y != 1'\n")
    np.save(corpus / "npy" / "plain", np.ones((8, 8), "<f4"))
    np.save(corpus / "npy" / "ink", np.ones((8, 8, 3), ">f8", order="F"))
    np.save(corpus / "npy" / "voxels", np.ones((2, 4, 8, 3), "<f4", order="F"))
    for document in ROOT.glob("tests/fixtures/*.whorl"):
        shutil.copy(document, corpus / "document")
        (corpus / "document" / document.stem).write_bytes(bare_parts(document.read_bytes()))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
