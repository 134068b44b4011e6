"""The ownership of a C session, and what makes it safe with threads, forks and signals."""

import os
import threading
import weakref
from collections.abc import Generator
from ctypes import c_char_p, c_void_p
from typing import Any, cast

from . import _library
from ._errors import InputError


class Handle:
    """A `whorl_session*`. Calls take turns, and `lock` makes several calls into one."""

    def __init__(self, function: str, *arguments: object) -> None:
        """Takes the session that a function of the C API gives in its last argument."""
        self.lock = threading.RLock()
        self._pointer = c_void_p()
        self._stop: object = None  # The callback must live for as long as the library has it.
        self._destroy = weakref.finalize(self, _library.status_of, "destroy", self._pointer)
        # A daemon thread or an exit handler may still use the session as Python exits.
        cast(Any, self._destroy).atexit = False
        _library.call(function, *arguments, self._pointer)
        _handles.add(self)

    @property
    def closed(self) -> bool:
        return not self._destroy.alive

    def close(self) -> None:
        with self.lock:
            self._destroy()

    def copy(self) -> "Handle":
        with self.lock:
            return Handle("copy", self._open_pointer())

    def call(self, function: str, *arguments: object) -> None:
        with self.lock:
            _library.call(function, self._open_pointer(), *arguments)

    def text(self, function: str, *arguments: int) -> str:
        """Calls a function that gives text."""
        text = c_char_p()
        with self.lock:
            self.call(function, *arguments, text)
            return _library.decoded(text.value)

    def run(self, function: str, argument: float) -> None:
        """Calls a function that steps. An exception from a signal handler interrupts it."""
        with self.lock:
            if threading.current_thread() is not threading.main_thread():
                self.call("interrupt_when", None, None)  # Only the main thread handles signals.
                self.call(function, argument)
                return
            watch = _SignalWatch()
            poll = watch.polls()
            next(poll)
            self._stop = _library.Stop(poll.send)
            self.call("interrupt_when", self._stop, None)
            status = _library.status_of(function, self._pointer, argument)
            if watch.raised is not None:
                raise watch.raised.with_traceback(None)
            _library.check(status)

    def _open_pointer(self) -> c_void_p:
        if self.closed:
            raise InputError("the session is closed")
        return self._pointer


class _SignalWatch:
    """Lets Python's signal handlers run while the library steps, and keeps what they raise."""

    raised: BaseException | None = None

    def polls(self) -> Generator[int, None, None]:
        """Yields 0 until a handler raises an exception, and then 1.

        Handlers run whenever Python code does. In a plain callback the exception would come before
        any `try` was entered, and ctypes would discard it. A generator resumes inside its `try`.
        """
        try:
            yield 0
            while True:
                yield 0
        except GeneratorExit:
            return
        except BaseException as error:
            self.raised = error
        yield 1


_handles: weakref.WeakSet[Handle] = weakref.WeakSet()


def _renew_locks() -> None:
    """Frees the locks of threads that a fork left behind. The library refuses their sessions."""
    for handle in _handles:
        handle.lock = threading.RLock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_renew_locks)
