"""Screenshots of the window, under Xvfb. The flow runs in real time, so use an idle machine."""

import contextlib
import time
from pathlib import Path

import numpy as np
from PIL import Image

from desktop import Desktop, Window, eventually

from .program import save_jpeg


@contextlib.contextmanager
def shot_of(whorl, file, *run, height=None):
    """Yields a window that is paused at the end of `whorl run *run`, and then saves a screenshot."""
    whorl("run", *run, "--save=flow.whorl")
    with contextlib.ExitStack() as stack:
        desktop = Desktop("1280x760")
        stack.callback(desktop.close)
        opened = Window(desktop, whorl.path, Path.cwd(), "flow.whorl")
        stack.callback(opened.kill)
        opened.park()
        yield opened
        opened.park()
        opened.steady_canvas()
        save_jpeg(Image.fromarray(opened.pixels()[:height].astype(np.uint8)), file)


def play(opened, seconds):
    opened.toggle_pause()
    time.sleep(seconds)
    opened.toggle_pause()


def wait_until_drawn(opened):
    """Waits until the canvas shows something. A steady one may just be dark while shaders compile."""
    eventually(lambda: (opened.canvas().max(axis=2) > 150).mean() > 0.02, "the canvas lit up")


def window(whorl, file):
    with shot_of(whorl, file, "jets", "--steps=0") as opened:
        play(opened, 6)


def gallery(whorl, file):
    with shot_of(whorl, file, "jets", "--steps=0", height=522) as opened:
        opened.key("y")
        wait_until_drawn(opened)


def compare(whorl, file):
    with shot_of(whorl, file, "jets", "--steps=0") as opened:
        opened.key("b", "v")
        play(opened, 6)


def measuring(whorl, file):
    with shot_of(whorl, file, "tunnel", "--steps=0", "--set=probe=[{at=[1.8, 0.55]}]") as opened:
        play(opened, 20)


def smoke(whorl, file):
    with shot_of(whorl, file, "smoke-box", "--until=2.6") as opened:
        wait_until_drawn(opened)
