"""Writes the fuzzers' first inputs into a folder."""

import shutil
import struct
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


def write_shapes(folder):
    (folder / "selig").write_text("A\n1 0\n0.5 0.08\n0.1 0.05\n0 0\n0.1 -0.03\n0.5 -0.04\n1 0\n")
    (folder / "lednicer").write_text("A\n4. 4.\n\n0 0\n.1 .05\n.5 .08\n1 0\n\n0 0\n.1 -.03\n.5 -.04\n1 0\n")
    corners = [(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1)]
    faces = [[corners[k] for k in face] for face in [(0, 2, 1), (0, 1, 3), (0, 3, 2), (1, 2, 3)]]
    facets = ("facet normal 0 0 0\nouter loop\n" + "".join(f"vertex {x} {y} {z}\n" for x, y, z in face)
              + "endloop\nendfacet\n" for face in faces)
    (folder / "text").write_text("solid a\n" + "".join(facets) + "endsolid a\n")
    (folder / "binary").write_bytes(
        struct.pack("<80xI", 4) + b"".join(struct.pack("<12x9f2x", *np.ravel(face)) for face in faces))


def main(corpus):
    for reader in ("scene", "npy", "document", "formula", "shape", "link"):
        (corpus / reader).mkdir(parents=True, exist_ok=True)
    for scene in [*ROOT.glob("assets/*/*.toml"), *ROOT.glob("tests/fixtures/*.toml")]:
        shutil.copy(scene, corpus / "scene")
    pictured = "show.background = 'a'\n[[obstacle]]\nshape = 'text'\ntext = 'a'\n"
    (corpus / "scene" / "utf-16").write_bytes(pictured.encode("utf-16"))
    (corpus / "scene" / "formulas").write_text(
        "edges.top.speed = 't < 1 ? sin(pi*x)^2 : -max(t, 2e0, y)'\ntime.step = '1/60'\n"
        "[[obstacle]]\nat = [0.5, 'clamp(t, 0, 1)']\ndensity = 2\nfree = ['x', 'turn']\n"
        "[[joint]]\nkind = 'rope'\nbodies = [0]\n[[start]]\nheat = 'x && y != 1'\n")
    for index, formula in enumerate(["t < 1 ? sin(pi*x)^2 : -max(t, 2e0, y)", "clamp(z, 0, 1) && y != 1"]):
        (corpus / "formula" / str(index)).write_text(formula)
    write_shapes(corpus / "shape")
    (corpus / "link" / "name").write_text("tunnel\0\0obstacle.0.radius=0.2\nfluid.viscosity='t'\0exposure=2\0")
    (corpus / "link" / "scene").write_bytes(
        b"\0[[obstacle]]\nshape = 'airfoil'\nfile = 'a'\n\0\0\0" + (corpus / "shape" / "selig").read_bytes())
    np.save(corpus / "npy" / "plain", np.ones((8, 8), "<f4"))
    np.save(corpus / "npy" / "ink", np.ones((8, 8, 3), ">f8", order="F"))
    np.save(corpus / "npy" / "voxels", np.ones((2, 4, 8, 3), "<f4", order="F"))
    for document in ROOT.glob("tests/fixtures/*.whorl"):
        shutil.copy(document, corpus / "document")
        (corpus / "document" / document.stem).write_bytes(bare_parts(document.read_bytes()))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
