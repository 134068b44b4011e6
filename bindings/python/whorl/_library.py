"""The C API of whorl.h, through ctypes. Every call releases the GIL."""

import ctypes
import sys
from ctypes import POINTER, c_char_p, c_double, c_int32, c_int64, c_void_p
from pathlib import Path

from ._errors import BlowUp, InputError, RunError

Vector = c_double * 3
Stop = ctypes.CFUNCTYPE(c_int32, c_void_p)

_ERRORS: dict[int, type[Exception]] = {1: InputError, 3: BlowUp, 5: MemoryError}


class Options(ctypes.Structure):
    _fields_ = (
        ("settings", POINTER(c_char_p)),
        ("setting_count", c_int32),
        ("threads", c_int32),
        ("unrecorded", c_int32),
    )


class Stroke(ctypes.Structure):
    _fields_ = (
        ("start", Vector),
        ("end", Vector),
        ("seconds", c_double),
        ("radius", c_double),
        ("color", Vector),
        ("strength", c_double),
        ("ink", c_double),
        ("heat", c_double),
        ("swell", c_double),
        ("erase", c_double),
        ("fuel", c_double),
        ("liquid", c_int32),
        ("drain", c_int32),
    )


class State(ctypes.Structure):
    _fields_ = (
        ("time", c_double),
        ("time_step", c_double),
        ("size", Vector),
        ("steps", c_int64),
        ("cells", c_int32 * 3),
        ("dimensions", c_int32),
        ("bodies", c_int32),
        ("has_heat", c_int32),
    )


class Shape(ctypes.Structure):
    _fields_ = (
        ("count", c_int64),
        ("layers", c_int32),
        ("rows", c_int32),
        ("columns", c_int32),
        ("channels", c_int32),
    )


# The arguments of each function that returns a status. Sessions and arrays are plain addresses.
_ARGUMENTS: dict[str, tuple[type, ...]] = {
    "create": (c_char_p, POINTER(Options), POINTER(c_void_p)),
    "open": (c_char_p, POINTER(Options), POINTER(c_void_p)),
    "copy": (c_void_p, POINTER(c_void_p)),
    "destroy": (c_void_p,),
    "save": (c_void_p, c_char_p),
    "step": (c_void_p, c_int64),
    "run_until": (c_void_p, c_double),
    "interrupt_when": (c_void_p, c_void_p, c_void_p),
    "reset": (c_void_p,),
    "set": (c_void_p, c_char_p, c_char_p),
    "stir": (c_void_p, POINTER(Stroke)),
    "move": (c_void_p, c_int32, Vector, c_double, c_double),
    "place": (c_void_p, c_int32, Vector, c_double),
    "get_state": (c_void_p, POINTER(State)),
    "velocity_at": (c_void_p, c_void_p, c_int64, c_int32, c_void_p),
    "field_shape": (c_void_p, c_char_p, POINTER(Shape)),
    "get_field": (c_void_p, c_char_p, c_void_p, c_int64),
    "set_field": (c_void_p, c_char_p, c_void_p, c_int64),
    "readouts": (c_void_p, POINTER(c_char_p)),
    "scene_text": (c_void_p, POINTER(c_char_p)),
    "surface": (c_void_p, c_int32, POINTER(c_char_p)),
    "warnings": (c_void_p, POINTER(c_char_p)),
}


def _load() -> ctypes.CDLL:
    name = {"win32": "whorl.dll", "darwin": "libwhorl.dylib"}.get(sys.platform, "libwhorl.so")
    folder = Path(__file__).parent
    # A wheel has the libraries that the solver needs, and lists them in an order that loads.
    listing = folder / "libraries.txt"
    try:
        for needed in listing.read_text("utf-8").split() if listing.exists() else []:
            ctypes.CDLL(str(folder / needed))
        loaded = ctypes.CDLL(str(folder / name))
    except OSError as error:
        raise ImportError(
            f"Whorl's solver cannot be loaded: {error}. Build the package on this machine, "
            "with `pip install .` in the root of Whorl's sources."
        ) from None
    for function, arguments in _ARGUMENTS.items():
        getattr(loaded, f"whorl_{function}").argtypes = arguments
    for function in ("error", "version", "scene_name"):
        getattr(loaded, f"whorl_{function}").restype = c_char_p
    return loaded


_library = _load()


def decoded(text: bytes | None) -> str:
    """Returns the library's text. It may quote a file name that is not UTF-8."""
    return (text or b"").decode(errors="replace")


def status_of(function: str, *arguments: object) -> int:
    """Calls `whorl_<function>`."""
    status: int = getattr(_library, f"whorl_{function}")(*arguments)
    return status


def check(status: int) -> None:
    """Raises the exception for a status, if there is one."""
    if status != 0:
        raise _ERRORS.get(status, RunError)(decoded(_library.whorl_error()))


def call(function: str, *arguments: object) -> None:
    """Calls `whorl_<function>`, and raises an exception if it fails."""
    check(status_of(function, *arguments))


def version() -> str:
    return decoded(_library.whorl_version())


def scene_name(index: int) -> str:
    """Returns "" past the last built-in scene."""
    return decoded(_library.whorl_scene_name(index))
