"""Whorl's fluid solver, with NumPy arrays in and out.

>>> s = whorl.Session("tunnel", {"fluid.viscosity": 0.001})
>>> s.run_until(2.0)
>>> s.readouts()["bodies"][0]["cd"]
"""

from ._errors import BlowUp, Error, InputError, RunError, SceneWarning
from ._library import version as _version
from ._picture import Picture
from ._session import Session, scenes

__version__: str = _version()
__all__ = [
    "BlowUp",
    "Error",
    "InputError",
    "Picture",
    "RunError",
    "SceneWarning",
    "Session",
    "scenes",
]

# A traceback then names `whorl.InputError`, and not a private module.
for _kind in (BlowUp, Error, InputError, RunError, SceneWarning):
    _kind.__module__ = __name__
