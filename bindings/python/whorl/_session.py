"""The class `Session`."""

import csv
import itertools
import json
import os
import tempfile
import tomllib
import warnings
from collections.abc import Mapping
from copy import deepcopy
from ctypes import c_char_p
from pathlib import Path
from typing import Any, Self, SupportsFloat, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as arguments
from . import _library
from ._errors import Error, InputError, SceneWarning
from ._handle import Handle
from ._picture import Picture, draw


def scenes() -> list[str]:
    """Lists the names of the built-in scenes."""
    return list(itertools.takewhile(bool, map(_library.scene_name, itertools.count())))


class Session:
    """A running simulation.

    Lengths are in world units, with x right, y up and z toward the viewer. Times are in simulated
    seconds, and angles in degrees anticlockwise. Threads that share a session take turns. A copy
    or a pickle of it goes on bit for bit as it would.
    """

    def __init__(
        self,
        source: str | os.PathLike[str] | None = None,
        settings: Mapping[str, object] | None = None,
        *,
        threads: SupportsIndex | None = None,
        record: bool = True,
    ) -> None:
        """Starts a session.

        `source` is the name of a built-in scene, the path of a scene file or of a document, or
        None for a still, empty box. `settings` overrides its keys, as the program's --set does.

        `threads` is by default OMP_NUM_THREADS, or else the number of cores that the process may
        use. Results do not depend on it.

        A session records every change, so that the program can rewind and replay its document.
        With `record=False` it records none, and its memory does not grow.
        """
        if source is None:
            self._start("create", b"", settings, threads, record)
        else:
            # A path object never means a built-in scene.
            name = source if isinstance(source, str) else os.path.abspath(source)
            self._start("open", arguments.path(name, "source"), settings, threads, record)
        self._name = None if source is None else os.fsdecode(source)
        self._warn()

    @classmethod
    def from_text(
        cls,
        text: str,
        settings: Mapping[str, object] | None = None,
        *,
        threads: SupportsIndex | None = None,
        record: bool = True,
    ) -> Self:
        """Starts a session from the text of a scene file."""
        session = cls.__new__(cls)
        session._start("create", arguments.text(text, "text"), settings, threads, record)
        session._name = None
        session._warn()
        return session

    def step(self, count: SupportsIndex = 1) -> None:
        """Makes `count` steps of "time.step". Ctrl+C stops it after the last whole step."""
        self._handle.run("step", arguments.count(count, "count", most=2**63 - 1))

    def run_until(self, time: SupportsFloat) -> None:
        """Steps until `time` is reached, as the program's --until does."""
        self._handle.run("run_until", arguments.real(time, "time"))

    def reset(self) -> None:
        """Goes back to the scene's starting fields at time zero. The settings stay."""
        self._handle.call("reset")

    def set(self, key: str, value: object) -> None:
        """Changes a scene key, such as "obstacle.0.radius". The flow carries over."""
        name = arguments.text(key, "key")
        self._handle.call("set", name, arguments.toml(value, key).encode())
        self._warn()

    def stir(
        self,
        start: ArrayLike,
        end: ArrayLike | None = None,
        *,
        seconds: SupportsFloat = 1 / 60,
        radius: SupportsFloat = 0.04,
        color: str | ArrayLike = "#ffffff",
        strength: SupportsFloat = 1,
        ink: SupportsFloat = 1,
        heat: SupportsFloat = 0,
        swell: SupportsFloat = 0,
        erase: SupportsFloat = 0,
        fuel: SupportsFloat = 0,
        liquid: bool = False,
        drain: bool = False,
    ) -> None:
        """Draws a straight stroke that took `seconds`, or a dot if it has no end.

        The other arguments are the keys of a scene's [[stroke]]. `color` is "#rrggbb", or three
        sRGB numbers from 0 to 1.
        """
        numbers = {"seconds": seconds, "radius": radius, "strength": strength, "ink": ink}
        numbers |= {"heat": heat, "swell": swell, "erase": erase, "fuel": fuel}
        stroke = _library.Stroke(
            liquid=bool(liquid),
            drain=bool(drain),
            start=self._vector(start, "start"),
            end=self._vector(start if end is None else end, "end"),
            color=arguments.color(color),
            **{name: arguments.real(number, name) for name, number in numbers.items()},
        )
        self._handle.call("stir", stroke)

    def move(
        self,
        body: SupportsIndex,
        by: ArrayLike | None = None,
        *,
        turn: SupportsFloat = 0,
        seconds: SupportsFloat = 0,
    ) -> None:
        """Drags an obstacle, which pushes the fluid, over `seconds` or at least one step."""
        self._handle.call(
            "move",
            arguments.count(body, "body"),
            _library.Vector() if by is None else self._vector(by, "by"),
            arguments.real(turn, "turn"),
            arguments.real(seconds, "seconds"),
        )

    def place(self, body: SupportsIndex, at: ArrayLike, *, turn: SupportsFloat = 0) -> None:
        """Puts an obstacle somewhere at once, without pushing the fluid aside."""
        index = arguments.count(body, "body")
        self._handle.call("place", index, self._vector(at, "at"), arguments.real(turn, "turn"))

    def field(self, name: str) -> NDArray[np.float32]:
        """Returns a copy of a field, as the program's --dump writes it.

        It is indexed [y, x], or [z, y, x] in 3D, with row 0 at the bottom. The names are "u", "v",
        "w", "pressure", "temperature", "fuel", "ink" (with linear RGB along a last axis),
        "dark_ink", "absorbance", "liquid" and "solid". There are also "divergence", "vorticity",
        and "velocity" at the cell centres. With "measure.from", "mean_u" and "rms_u" are the
        statistics of u, and so on for v, w, the pressure and the temperature.
        """
        with self._handle.lock:
            values = np.empty(self._shape(name), np.float32)
            self._handle.call("get_field", name.encode(), values.ctypes.data, values.size)
        return values

    def set_field(self, name: str, values: ArrayLike) -> None:
        """Replaces a stored field with an array of the shape that `field` gives, or a number."""
        given = arguments.array(values, np.float32, "values")
        with self._handle.lock:
            shape = self._shape(name)
            if given.ndim == 0:
                given = np.full(shape, given, np.float32)
            if given.shape != shape:
                raise InputError(f'the field "{name}" has the shape {shape}, not {given.shape}')
            self._handle.call("set_field", name.encode(), given.ctypes.data, given.size)

    def coordinates(self, name: str) -> tuple[NDArray[np.float64], ...]:
        """Returns the x and y, and in 3D the z, of each sample of a field."""
        with self._handle.lock:
            size, cells, shape = self.size, self.cells, self._shape(name)
        axes: list[NDArray[np.float64]] = []
        for side, count, samples in zip(size[::-1], cells[::-1], shape, strict=False):
            if samples == count + 1 and name in ("u", "v", "w"):
                axes.append(np.arange(samples, dtype=np.float64) * (side / count))
            else:
                axes.append((np.arange(samples, dtype=np.float64) + 0.5) * (side / samples))
        return tuple(np.meshgrid(*axes, indexing="ij"))[::-1]

    def velocity_at(self, points: ArrayLike) -> NDArray[np.float64]:
        """Samples the velocity. The result has the shape of `points`: (..., 2), or (..., 3) in 3D.

        Inside an obstacle it is the obstacle's own. A point outside the box is wrapped through
        periodic boundaries, and otherwise moved to the nearest edge. A point that is not finite
        gets NaN.
        """
        values = arguments.array(points, np.float64, "points")
        axes = self.dimensions
        if values.shape == (0,):
            return np.empty((0, axes))
        if values.shape[-1:] != (axes,):
            raise InputError(
                f"the scene is {axes}D, so points need the shape (..., {axes}), not {values.shape}"
            )
        address = values.ctypes.data
        self._handle.call("velocity_at", address, values.size // axes, axes, address)
        return values

    def readouts(self) -> dict[str, Any]:
        """Measures the flow, and returns what the program's --json prints."""
        readouts: dict[str, Any] = json.loads(self._handle.text("readouts"))
        return readouts

    def surface(self, body: int = 0) -> dict[str, NDArray[Any]]:
        """Returns the columns that the program's --surface writes for a body, such as "cp"."""
        if not 0 <= body < 2**31:
            raise InputError(f"there is no obstacle.{body}")
        names, *rows = csv.reader(self._handle.text("surface", body).splitlines())
        return {
            name: np.array([row[k] for row in rows], str if name == "point" else float)
            for k, name in enumerate(names)
        }

    def scene_text(self) -> str:
        """Returns the scene as TOML, with all the changes that were made to it."""
        return self._handle.text("scene_text")

    def picture(self, view: str | None = None, *, size: SupportsIndex = 640) -> Picture:
        """Draws the flow, with `size` pixels along the longer side.

        `view` is "ink", "velocity", "vorticity", "pressure", "temperature" or "divergence". By
        default it is the ink if there is any, or else the temperature, or else the vorticity.
        """
        pixels = arguments.count(size, "size", 16, 4096)
        with self._handle.lock:
            return draw(self.field, tomllib.loads(self.scene_text()), view, pixels)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a document that the program opens, or only the scene if `path` ends in .toml."""
        name = arguments.path(path, "path")
        if name.lower().endswith((b".png", b".jpg", b".jpeg")):
            raise InputError("save() writes a document; for a picture, use picture().save()")
        if name.lower().endswith((b".npy", b".npz")):
            raise InputError("save() writes a document; for an array, use numpy.save() on field()")
        self._handle.call("save", name)

    def copy(self) -> Self:
        """Returns a second session in the same state."""
        other = type(self).__new__(type(self))
        vars(other).update(vars(self), _handle=self._handle.copy())
        return other

    def close(self) -> None:
        """Frees the session's memory now. Leaving a `with` block does the same."""
        self._handle.close()

    @property
    def time(self) -> float:
        """The simulated seconds since time zero."""
        return float(self._state().time)

    @property
    def steps(self) -> int:
        """The number of steps since time zero."""
        return int(self._state().steps)

    @property
    def dimensions(self) -> int:
        """2 or 3."""
        return int(self._state().dimensions)

    @property
    def size(self) -> tuple[float, ...]:
        """The sides of the box along x, y and in 3D z, each a whole number of cells."""
        state = self._state()
        return tuple(state.size[: state.dimensions])

    @property
    def cells(self) -> tuple[int, ...]:
        """The number of velocity cells along x, y and in 3D z."""
        state = self._state()
        return tuple(state.cells[: state.dimensions])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        name = "" if getattr(self, "_name", None) is None else f" {self._name!r}"
        try:
            cells = " × ".join(map(str, self.cells))
            return f"<whorl.Session{name}: {cells} cells, step {self.steps}, time {self.time:g}>"
        except (Error, AttributeError) as error:  # A debugger may show one that failed to start.
            return f"<whorl.Session{name}: {error}>"

    def _repr_png_(self) -> bytes | None:
        return None if self._handle.closed else self.picture().png()

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        other = memo[id(self)] = self.copy()
        for name in vars(self).keys() - {"_handle"}:
            vars(other)[name] = deepcopy(vars(self)[name], memo)
        return other

    def __getstate__(self) -> dict[str, Any]:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "session.whorl")
            self.save(path)
            return vars(self) | {"_handle": path.read_bytes()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "session.whorl")
            path.write_bytes(state["_handle"])
            self._start("open", os.fsencode(path), None, state["_threads"], state["_record"])
        vars(self).update(state, _handle=self._handle)

    def _start(
        self,
        function: str,
        source: bytes,
        settings: Mapping[str, object] | None,
        threads: SupportsIndex | None,
        record: bool,
    ) -> None:
        if not isinstance(settings, Mapping | None):
            raise TypeError(f"settings must be a dict, not {type(settings).__name__}")
        texts = [arguments.setting(key, value) for key, value in (settings or {}).items()]
        self._threads = None if threads is None else arguments.count(threads, "threads", 1, 1024)
        self._record = record
        self._warned: list[str] = []
        options = _library.Options(
            (c_char_p * len(texts))(*texts), len(texts), self._threads or 0, not record
        )
        self._handle = Handle(function, source, options)

    def _warn(self) -> None:
        """Gives each of the scene's warnings that it did not have before."""
        before, self._warned = self._warned, self._handle.text("warnings").splitlines()
        for warning in self._warned:
            if warning not in before:
                warnings.warn(warning, SceneWarning, stacklevel=3)

    def _state(self) -> _library.State:
        state = _library.State()
        self._handle.call("get_state", state)
        return state

    def _shape(self, name: str) -> tuple[int, ...]:
        shape = _library.Shape()
        self._handle.call("field_shape", arguments.text(name, "name"), shape)
        samples = (shape.layers, shape.rows, shape.columns)[-self.dimensions :]
        return samples if shape.channels == 1 else (*samples, shape.channels)

    def _vector(self, values: ArrayLike, name: str) -> Any:
        return arguments.vector(values, self.dimensions, name)
