"""The package's exceptions and its warning."""


class Error(Exception):
    """The base of all of Whorl's errors."""


class InputError(Error, ValueError):
    """An invalid scene, value or file. The session is left as it was."""


class RunError(Error, RuntimeError):
    """Valid input that could not be carried out, such as a write to a full disk."""


class BlowUp(RunError):
    """An unstable setting made the flow grow without bound. Set a key, or reset, to go on."""


class SceneWarning(UserWarning):
    """A valid setting that will not have the effect that it suggests."""
