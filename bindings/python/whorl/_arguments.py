"""Turns Python's and NumPy's values into the arguments of the C API."""

import json
import numbers
import operator
import os
import re
from collections.abc import Mapping, Sequence
from typing import Any, SupportsFloat, SupportsIndex, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._errors import InputError
from ._library import Vector

Float = TypeVar("Float", np.float32, np.float64)


def toml(value: object, key: str) -> str:
    """Formats the value of a scene key as TOML. A float reads back to the same bits."""
    if isinstance(value, np.ndarray):
        value = value.tolist()
    if isinstance(value, os.PathLike):
        value = os.fsdecode(value)
    if isinstance(value, bool | np.bool_):
        return "true" if value else "false"
    if isinstance(value, numbers.Integral):
        return str(int(value))
    if isinstance(value, numbers.Real):
        return repr(float(value))
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
    if isinstance(value, Mapping):
        pairs = (f"{toml(str(name), key)} = {toml(item, key)}" for name, item in value.items())
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, Sequence) and not isinstance(value, bytes | bytearray):
        return "[" + ", ".join(toml(item, key) for item in value) + "]"
    raise TypeError(
        f'"{key}" cannot be set to a value of the type {type(value).__name__}; '
        "give a number, a bool, text, a list or a dict"
    )


def setting(key: str, value: object) -> bytes:
    """Formats a key and its value as KEY=VALUE."""
    name = text(key, "a key")
    if b"=" in name:
        raise InputError(f'unknown key "{key}"')
    return name + b"=" + toml(value, key).encode()


def text(value: object, name: str) -> bytes:
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a str, not {type(value).__name__}")
    return _terminable(value.encode(), name)


def path(value: str | os.PathLike[str], name: str) -> bytes:
    return _terminable(os.fsencode(value), name)


def _terminable(encoded: bytes, name: str) -> bytes:
    if b"\0" in encoded:
        raise InputError(f"{name} has a null character")
    return encoded


def count(value: SupportsIndex, name: str, least: int = 0, most: int = 2**31 - 1) -> int:
    """Checks a whole number, which ctypes would wrap round if it were too large."""
    number = operator.index(value)
    if not least <= number <= most:
        raise InputError(f"{name} is {number}; it must be from {least} to {most}")
    return number


def real(value: SupportsFloat, name: str) -> float:
    if isinstance(value, str | bytes) or np.iscomplexobj(value):  # type: ignore[arg-type]
        raise TypeError(f"{name} must be a real number, not {value!r}")
    return float(value)


def array(values: ArrayLike, dtype: type[Float], name: str) -> NDArray[Float]:
    """Returns a new array in C order."""
    given: NDArray[Any] = np.asarray(values)
    if given.dtype.kind not in "biuf" and not all(isinstance(x, numbers.Real) for x in given.flat):
        raise TypeError(f"{name} must hold real numbers, not {given.dtype}")
    with np.errstate(over="ignore"):  # The library refuses the infinity that results.
        return np.array(given, dtype=dtype, order="C")


def vector(values: ArrayLike, size: int, name: str) -> Any:
    given = array(values, np.float64, name)
    if given.shape != (size,):
        raise InputError(f"{name} needs {size} numbers, and its shape is {given.shape}")
    return Vector(*given.tolist())


def color(value: str | ArrayLike) -> Any:
    if not isinstance(value, str):
        return vector(value, 3, "color")
    match = re.fullmatch(r"#?((?:[0-9a-fA-F]{3}){1,2})", value)
    if not match:
        raise InputError(f'color is {value!r}; give "#rrggbb", or three numbers from 0 to 1')
    digits = match[1] if len(match[1]) == 6 else "".join(2 * digit for digit in match[1])
    return Vector(*(byte / 255 for byte in bytes.fromhex(digits)))
