"""The gallery's thumbnails, which are built into the program."""

from PIL import Image

SIZE = (288, 180)
# For each scene: the simulated time of the picture, the position of the crop (0 for the left or the
# top, 1 for the right or the bottom), and then any settings or command-line options.
SHOTS = {
    "jets": (6, 0.5),
    "wind-tunnel": (12, 0.3),
    "tunnel": (12, 0.12),
    "airfoil": (9, 0.5),
    "cavity": (14, 0.3),
    "dam-break": (0.9, 0.95),
    "wave-tank": (5, 0.8),
    "boats": (2, 0.5),
    "mill": (4, 0.5),
    "siphon": (2.2, 0.3),
    "fountain": (3, 0.5),
    "honey": (4, 0.9),
    "drops": (1.5, 0.5),
    "leaves": (2.5, 0.5),
    "flag": (7.5, 0.25),
    "wheel": (3.6, 0.2),
    "spring": (9, 0.15),
    "swimmer": (6, 0.5),
    "discs": (3, 0.5),
    "camp-fire": (4.2, 0.95),
    "candle": (3, 0.66),
    "fuse": (2.6, 0.8),
    "explosion": (0.9, 0.9),
    "burning-text": (1.3, 0.5),
    "ink-drops": (6, 0.1),
    "marbling": (6, 0.5),
    "convection": (4.2, 0.5),
    "plume": (10, 0.75),
    "shear": (3.6, 0.5),
    "heavy-ink": (3.6, 0.2),
    "dipole": (3.2, 0.5),
    "ambient": (15, 0.5),
    "turbulence": (5, 0.5),
    "pegs": (8, 0.5),
    "magnus": (5, 0.3),
    "paddle": (8, 0.5),
    "maze": (10, 0.5),
    "wind": (10, 0.5),
    "word": (7, 0.2),
    "logo": (2.9, 0.3),
    "neon": (3, 0.6),
    "smoke-box": (2.6, 0.45, "--look=camera.zoom=0.8"),
    "fireball": (1.1, 0.7, "--look=camera.zoom=1.2"),
    "smoke-ring": (2.7, 0.5, "--look=camera.zoom=1.3"),
    "sphere": (6, 0.5, "--look=camera.zoom=1.15"),
    "paint": (1.6, 0.5, """stroke=[
        {points=[[0, 0.1, 0.4], [0.4, 0.4, 0.6], [0.7, 0.6, 0.45]], color="#ff3c96"},
        {points=[[0.3, 0.9, 0.62], [0.7, 0.65, 0.38], [1, 0.4, 0.4]], color="#14dcb4"}]"""),
}


def make(scene, whorl, file):
    seconds, crop, *settings = SHOTS[scene]
    shot = whorl.render(scene, f"--until={seconds}", "--size=x400",
                        *(one if one.startswith("--") else f"--set={one}" for one in settings))
    scale = min(shot.width / SIZE[0], shot.height / SIZE[1])
    width, height = (int(side * scale) for side in SIZE)
    left, top = crop * (shot.width - width), crop * (shot.height - height)
    small = shot.resize(SIZE, Image.LANCZOS, (left, top, left + width, top + height))
    small.save(file, quality=82, optimize=True)
