"""The colours of ink, dye and flames, in linear RGB. They approximate those of the program."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[Any]

_DARK_INK_LIGHT = 0.07  # Dark ink is drawn as a dim grey, so that it shows on black.
_BLUE_IN_MIDDLE_BAND = 0.12  # src/base/ink_optics.h explains it.
# The light of a dense flame, at fractions of the rise in temperature that burning gives.
_FLAME_FRACTIONS = (0.25, 0.5, 0.75, 1, 1.5)
_FLAME_LIGHT = ((0, 0.8, 3.2, 9, 38), (0, 0.07, 0.6, 2.7, 18), (0, 0, 0.04, 0.4, 5))


def flames(field: Callable[[str], Floats], scene: Mapping[str, Any]) -> Floats:
    """Returns the light of the flames, on the ink's grid."""
    temperature, fuel = field("temperature"), np.clip(np.nan_to_num(field("fuel")), 0, 64)
    fire = {"heat": 1, "ignition": 0.25} | scene.get("fire", {})
    ambient = min(float(np.median(temperature)), _number(fire["ignition"], 0.25))
    fraction = (temperature - ambient) / max(_number(fire["heat"], 1), 1e-6)
    channels = [np.interp(fraction, _FLAME_FRACTIONS, light) for light in _FLAME_LIGHT]
    light: Floats = np.stack(channels, axis=-1) * (fuel / (fuel + 0.125))[..., None]
    for axis in range(fuel.ndim):
        light = light.repeat(scene.get("ink", {}).get("scale", 1), axis)
    return light.astype(np.float32)


def glow(field: Callable[[str], Floats]) -> Floats:
    """Returns the light of the ink, which dark ink dims."""
    ink, dark = (np.clip(np.nan_to_num(field(name)), 0, 64) for name in ("ink", "dark_ink"))
    bright, dark = ink.max(axis=-1, keepdims=True), dark[..., None]
    light: Floats = ink * bright / np.maximum(bright + dark, 1e-9)
    light += _DARK_INK_LIGHT * dark / (1 + dark)
    return light


def dye(field: Callable[[str], Floats]) -> Floats:
    """Returns the light that the dye passes. A 3D flow is seen from the front."""
    depths = np.maximum(np.nan_to_num(field("absorbance")), 0)
    if depths.ndim == 4:
        depths = depths.sum(axis=0) * 10 / depths.shape[1]
    bands: Floats = np.exp(-np.minimum(depths, 30))
    bands[..., 1] -= _BLUE_IN_MIDDLE_BAND * bands[..., 2]
    bands[..., 1] /= 1 - _BLUE_IN_MIDDLE_BAND
    return bands


def _number(value: float | str, default: float) -> float:
    """A formula counts as the key's default."""
    return default if isinstance(value, str) else value
