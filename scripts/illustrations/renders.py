"""The pictures that `whorl render` draws."""

import shlex
from pathlib import Path

from PIL import Image

from manual_pages import ROOT, Page

from .program import save_jpeg


def side_by_side(pictures, gap=0):
    strip = Image.new("RGBA", (sum(one.width + gap for one in pictures) - gap, pictures[0].height))
    left = 0
    for one in pictures:
        strip.paste(one, (left, 0))
        left += one.width + gap
    return strip


def street(whorl, file):
    """Animates exactly one period of the vortex street, so that it loops with no cross-fade."""
    count = 64
    settled = whorl("run", "tunnel", "--until=24", "--set=ink.scale=4", "--set=fluid.viscosity=0.0005",
                    "--save=street.whorl")
    frequency = settled["bodies"][0]["frequency"]
    whorl("render", "street.whorl", f"--until={24.1 + 1 / frequency}", f"--fps={count * frequency}",
          "--size=1120", "-o", "%03d.png")
    first, *rest = (Image.open(name) for name in sorted(Path().glob("*.png"))[:count])
    first.save(file, save_all=True, append_images=rest, duration=33, loop=0, quality=72, method=5)


def views(whorl, file):
    whorl("run", "jets", "--until=4", "--save=jets.whorl")
    shots = [whorl.render("jets.whorl", "--steps=2", "--size=240", f"--view={view}")
             for view in ("ink", "divergence", "velocity", "pressure", "curl")]
    save_jpeg(side_by_side(shots, gap=4), file)


def water(whorl, file):
    shots = [whorl.render("dam-break", "--until=1.1", "--size=400x200", f"--view={view}")
             for view in ("ink", "particles", "pressure")]
    save_jpeg(side_by_side(shots, gap=4), file)


def flipbook(whorl, file):
    """Makes the flipbook from the scene and the command that docs/exporting.md gives."""
    code = Page(ROOT / "docs/exporting.md").code
    Path("smoke.toml").write_text(next(one.text for one in code if one.file_name() == "smoke.toml"))
    whorl(*next(shlex.split(line)[1:] for one in code for line in one.text.splitlines()
                if "smoke.toml" in line and "--flipbook" in line))
    with Image.open("smoke.png") as sheet:
        side = sheet.width // 8
        strip = side_by_side([sheet.crop((0, row * side, side, (row + 1) * side)) for row in range(8)])
    blue = Image.new("RGBA", strip.size, (24, 48, 92))
    save_jpeg(Image.alpha_composite(blue, strip).resize((1200, 150), Image.LANCZOS), file)
