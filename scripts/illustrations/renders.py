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


def tour(whorl, file):
    """Animates four scenes side by side, for three seconds."""
    fps, seconds, side = 24, 3, 224
    # For each scene: when it starts, and its left, top and width in multiples of the side.
    tiles = {"dam-break": (0, 0, 0, 2), "camp-fire": (2, 2, 0, 1), "jets": (1, 3, 0, 1), "tunnel": (14, 0, 1, 4)}
    frames = [Image.new("RGB", (4 * side, 2 * side)) for _ in range(fps * seconds)]
    for scene, (start, left, top, width) in tiles.items():
        whorl("render", scene, f"--from={start}", f"--until={start + seconds}", f"--fps={fps}", "--fill",
              f"--size={width * side - 2}x{side - 2}", "-o", f"{scene}-%03d.png")
        for frame, name in zip(frames, sorted(Path().glob(f"{scene}-*.png"))):
            with Image.open(name) as picture:
                frame.paste(picture, (left * side + 1, top * side + 1))
    frames[0].save(file, save_all=True, append_images=frames[1:], duration=1000 // fps, loop=0, quality=70, method=5)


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
