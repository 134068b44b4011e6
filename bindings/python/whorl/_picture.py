"""Pictures of a flow for notebooks. They are drawn with NumPy, so they need no OpenGL."""

import os
import struct
import zlib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _ink
from ._errors import InputError
from ._ink import Floats

# The colour maps of the program's views, from the lowest value to the highest.
_COLOR_MAPS = {
    "velocity": "050512 292173 1a669e 1aa394 85d159 fceb59",
    "vorticity": "b8f7ff 14a8e0 054d80 000000 853005 f58014 ffe69e",
    "pressure": "ccc2ff 7861eb 38268c 05050a 73470a d99e1a fff099",
    "temperature": "dbfaff 6bd1ff 1f8cf2 1a4abd 141c66 05030a 610a29 c2241f fa6b0f ffbd33 fff7bd",
    "divergence": "8cccff 2980ff 1452d1 0a2b7a 000000 750f0d c71c14 f54d2e ff9e73",
}
_SOLID_COLOR = np.array([0.62, 0.65, 0.70], np.float32)
_VOXELS = 3e6  # A 3D flow is resampled to about this many.
_OBLIQUE = np.array([0.25, 0.35])  # How far up and to the right a unit of depth appears.


class Picture:
    """A picture that a notebook shows.

    `pixels` is sRGB, indexed [row, column, channel], with row 0 at the top.
    """

    def __init__(self, pixels: NDArray[np.uint8]) -> None:
        self.pixels = pixels

    def png(self) -> bytes:
        """Returns the bytes of a PNG file."""

        def chunk(kind: bytes, data: bytes) -> bytes:
            checksum = zlib.crc32(kind + data)
            return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", checksum)

        rows, columns, _ = self.pixels.shape
        # Each row starts with the number of its filter, and 2 subtracts the row above.
        lines = np.full((rows, 1 + 3 * columns), 2, np.uint8)
        lines[:, 1:] = self.pixels.reshape(rows, -1)
        lines[1:, 1:] -= self.pixels.reshape(rows, -1)[:-1]
        header = chunk(b"IHDR", struct.pack(">IIBBBBB", columns, rows, 8, 2, 0, 0, 0))
        data = chunk(b"IDAT", zlib.compress(lines.tobytes()))
        return b"\x89PNG\r\n\x1a\n" + header + data + chunk(b"IEND", b"")

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a PNG file."""
        if Path(path).suffix.lower() != ".png":
            raise InputError(f"{os.fspath(path)}: a picture is a PNG, so its name must end in .png")
        Path(path).write_bytes(self.png())

    def _repr_png_(self) -> bytes:
        return self.png()

    def __repr__(self) -> str:
        return f"<whorl.Picture: {self.pixels.shape[1]} × {self.pixels.shape[0]} pixels>"


def draw(
    field: Callable[[str], Floats], scene: Mapping[str, Any], view: str | None, size: int
) -> Picture:
    """Draws the fields that `field` gives by name. `scene` has the tables of the scene's file."""
    if view not in (None, "ink", *_COLOR_MAPS):
        raise InputError(f"there is no view {view!r}; there are ink, {', '.join(_COLOR_MAPS)}")
    solid = field("solid")
    if view in (None, "ink"):
        flames = _ink.flames(field, scene)
        values = _ink.glow(field) + flames
    if view is None:
        view = "ink" if values.max() > 1e-3 else "vorticity"
        if view != "ink" and np.ptp(field("temperature")) > 0:
            view = "temperature"
    if view != "ink":
        values = _normalised(np.nan_to_num(field(view)), solid, view)
    elif scene.get("show", {}).get("style") == "dye":
        if solid.ndim == 3:
            solid, flames = solid.max(axis=0), flames.max(axis=0)
        cover = 1 - np.exp(-flames)
        values = cover + (1 - cover.max(axis=-1, keepdims=True)) * _ink.dye(field)
        view = "dye"
    colors = (_draw_plane if solid.ndim == 2 else _draw_volume)(values, solid, view, size)
    return Picture((255 * np.clip(colors[::-1], 0, 1) + 0.5).astype(np.uint8))


def _normalised(values: Floats, solid: Floats, view: str) -> Floats:
    """Scales a quantity, or a vector's magnitude, to about ±1. A few cells may exceed that."""
    if values.ndim > solid.ndim:
        values = np.linalg.norm(values, axis=-1)
    in_fluid = solid < 0.5
    if not in_fluid.any():
        return np.zeros_like(values)
    if view == "temperature":
        values = values - np.median(values[in_fluid])
    magnitudes = np.abs(values[in_fluid])
    scale = max(float(np.percentile(magnitudes, 99)), 0.1 * float(magnitudes.max()), 1e-6)
    return values / scale


def _mapped(values: Floats, view: str) -> Floats:
    """Looks normalised values up in the view's colour map, which gives sRGB."""
    stops = np.frombuffer(bytes.fromhex(_COLOR_MAPS[view]), np.uint8).reshape(-1, 3) / 255
    places = np.linspace(0 if view == "velocity" else -1, 1, len(stops))
    channels = [np.interp(values, places, channel).astype(np.float32) for channel in stops.T]
    return np.stack(channels, axis=-1)


def _resampled(values: Floats, shape: tuple[int, ...]) -> Floats:
    """Stretches the leading axes to `shape`: averaged where it is coarser, else interpolated."""
    for axis, count in enumerate(shape):
        samples = values.shape[axis]
        along = (-1,) + (1,) * (values.ndim - axis - 1)
        if samples >= 2 * count:
            starts = np.arange(count + 1) * samples // count
            widths = np.diff(starts).astype(np.float32).reshape(along)
            values = np.add.reduceat(values, starts[:-1], axis) / widths
        elif samples != count:
            at = np.clip((np.arange(count) + 0.5) * samples / count - 0.5, 0, samples - 1)
            low = at.astype(np.intp)
            below = values.take(low, axis)
            above = values.take(np.minimum(low + 1, samples - 1), axis)
            values = below + (at - low).astype(np.float32).reshape(along) * (above - below)
    return values


def _scaled(shape: tuple[float, ...], factor: float) -> tuple[int, ...]:
    return tuple(max(round(side * factor), 1) for side in shape)


def _encoded(light: Floats) -> Floats:
    """Converts linear light to sRGB."""
    light = np.maximum(light, 0)
    return np.where(light < 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)


def _toned(ink: Floats) -> Floats:
    """Tone-maps ink to sRGB as the program does: thick ink whitens, and thin ink keeps its hue."""
    ink = ink + 0.012 * ink.max(axis=-1, keepdims=True) ** 2
    each = 1 - np.exp(-1.6 * ink * ink / (ink + 0.25))
    hue = ink / np.maximum(ink.max(axis=-1, keepdims=True), 1e-6)
    return _encoded(0.4 * hue * each.max(axis=-1, keepdims=True) + 0.6 * each)


def _draw_plane(values: Floats, solid: Floats, view: str, size: int) -> Floats:
    shape = _scaled(solid.shape, size / max(solid.shape))
    values = _resampled(values, shape)
    if view in _COLOR_MAPS:
        colors = _mapped(values, view)
    else:
        colors = _toned(values) if view == "ink" else _encoded(values)
    # A body's outline is where its share of a cell is half of the largest share nearby. A wall
    # that is thinner than a cell then shows too.
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(solid, 2), (5, 5))
    share = _resampled(solid / np.maximum(windows.max(axis=(2, 3)), 0.02), shape)
    pixels_per_cell = max(size / max(solid.shape), 1)
    cover = np.clip(0.5 + 0.8 * pixels_per_cell * (share - 0.5), 0, 1)
    if pixels_per_cell < 1.25:
        cover = share
    blended: Floats = colors + cover[..., None] * (_SOLID_COLOR - colors)
    return blended


def _draw_volume(values: Floats, solid: Floats, view: str, size: int) -> Floats:
    """Composites the layers from back to front in an oblique projection, lit from above."""
    grid = _scaled(solid.shape, min((_VOXELS / solid.size) ** (1 / 3), size / max(solid.shape)))
    layers, rows, columns = grid
    values, solid = _resampled(values, grid), _resampled(solid, grid)
    density = values.max(axis=-1) if view == "ink" else 0.5 * np.minimum(values * values, 1)
    depth = density * (24 / min(grid))  # The optical depth of each voxel.
    above = np.cumsum(depth[:, ::-1], axis=1)[:, ::-1] - depth
    lighting = 0.25 + 0.75 * np.exp(-0.4 * above)

    height, width = np.ceil(_OBLIQUE * layers).astype(int) + np.array([rows, columns])
    canvas = np.full((height + 1, width + 1, 3), 0.003, np.float32)
    for z in range(layers):
        if view == "ink":
            color = values[z] / np.maximum(density[z], 1e-6)[..., None]
        else:
            color = _mapped(np.clip(0.9 * values[z], -0.9, 0.9), view) ** 2.2
        opacity = 1 - np.exp(-depth[z])[..., None]
        layer = np.concatenate([color * lighting[z, ..., None] * opacity, opacity], axis=-1)
        if solid[z].any():
            layer += np.clip(4 * solid[z, ..., None] - 1.5, 0, 1) * (_lit_solid(solid, z) - layer)
        _composite(canvas, layer, _OBLIQUE * (layers - 1 - z))

    scale = size / max(canvas.shape[:2])
    colors = _encoded(_resampled(canvas, _scaled(canvas.shape[:2], scale)))
    _draw_box(colors, scale * np.array([[rows, 0], [0, columns], _OBLIQUE * layers]))
    return colors


def _lit_solid(solid: Floats, z: int) -> Floats:
    """Shades a layer of the bodies by Lambert's law, and returns opaque RGBA."""
    padded = np.pad(solid[z], 1, mode="edge")
    normal = np.stack(
        [
            padded[1:-1, :-2] - padded[1:-1, 2:],
            padded[:-2, 1:-1] - padded[2:, 1:-1],
            solid[max(z - 1, 0)] - solid[min(z + 1, len(solid) - 1)] + 1e-3,
        ],
        axis=-1,
    )
    facing = normal @ np.array([-0.3, 0.7, 0.65]) / (np.linalg.norm(normal, axis=-1) + 1e-9)
    color = _SOLID_COLOR**2.2 * (0.15 + 1.1 * np.maximum(facing, 0))[..., None]
    rgba: Floats = np.concatenate([color, np.ones_like(color[..., :1])], axis=-1)
    return rgba.astype(np.float32)


def _composite(canvas: Floats, layer: Floats, offset: Floats) -> None:
    """Lays premultiplied RGBA over the canvas, at an offset of any fraction of a pixel."""
    (row, column), (up, right) = offset.astype(int), (offset % 1).tolist()
    layer = np.pad(layer, ((1, 1), (1, 1), (0, 0)))
    layer = layer[1:] + up * (layer[:-1] - layer[1:])
    layer = layer[:, 1:] + right * (layer[:, :-1] - layer[:, 1:])
    behind = canvas[row : row + layer.shape[0], column : column + layer.shape[1]]
    behind += layer[..., :3] - layer[..., 3:] * behind


def _draw_box(colors: Floats, sides: Floats) -> None:
    """Draws the twelve edges of the box whose three sides appear as those (row, column) vectors."""
    along = np.linspace(0, 1, 2 * max(colors.shape))[:, None]
    for side in range(3):
        first, second = np.delete(sides, side, axis=0)
        for start in (0 * first, first, second, first + second):
            pixels = np.minimum(start + along * sides[side], np.array(colors.shape[:2]) - 1)
            rows, columns = pixels.astype(int).T
            colors[rows, columns] = np.maximum(colors[rows, columns], 0.25)
