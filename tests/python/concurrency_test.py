"""Threads, signals and forks."""

import itertools
import multiprocessing
import os
import signal
import sys
import threading
import time
import unittest
import warnings
from concurrent.futures import ThreadPoolExecutor

import whorl

from support import SMALL, Case, hash_of, run

# Enough cells for two threads. With `LONG_STEP`, one step takes many seconds.
THREADED = {"grid.resolution": 256, "ink.scale": 1, "preset": "classic"}
LONG_STEP = {"grid.resolution": 1536, "pressure.sweeps": 20_000}
POSIX = unittest.skipUnless(hasattr(os, "fork"), "it needs POSIX")


def setUpModule():
    warnings.simplefilter("ignore", whorl.SceneWarning)
    warnings.filterwarnings("ignore", ".*fork", DeprecationWarning)


def in_forked_child(function):
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=lambda: sender.send(function()))
    child.start()
    try:
        return receiver.recv() if receiver.poll(30) else "it hangs"
    finally:
        child.kill()
        child.join()


class Threads(Case):
    def test_python_runs_during_a_step(self):
        s = whorl.Session("jets", THREADED | {"pressure.sweeps": 20_000}, threads=1)
        stepping = threading.Thread(target=s.step)
        times = [time.monotonic()]
        stepping.start()
        while stepping.is_alive():
            time.sleep(0.001)
            times.append(time.monotonic())
        # With the GIL held, one pause would last for the whole step.
        pauses = [after - before for before, after in itertools.pairwise(times)]
        self.assertLess(max(pauses), sum(pauses) / 2)

    def test_threads_that_share_a_session_take_turns(self):
        shared, alone = whorl.Session("jets", SMALL), whorl.Session("jets", SMALL)

        def work(_=None):
            for _ in range(50):
                shared.step()
                self.assertEqual(shared.field("ink").shape[2], 3)
                self.assertEqual(shared.readouts()["grid"][1], 16)

        with ThreadPoolExecutor(3) as pool:
            results = pool.map(work, range(3))
            work()
            list(results)
        alone.step(200)
        self.assertEqual(hash_of(shared), hash_of(alone))

    @unittest.skipUnless(sys.platform == "linux", "it counts threads in /proc")
    def test_the_thread_count_follows_the_usable_cores_and_the_environment(self):
        def started(prelude, **variables):
            count = "len(os.listdir('/proc/self/task'))"
            script = f"import os; {prelude}; import whorl; before = {count};"
            script += f"s = whorl.Session(None, {THREADED}); print({count} - before)"
            plain = {name: value for name, value in os.environ.items() if "OMP_" not in name}
            return int(run(sys.executable, "-B", "-c", script, env=plain | variables))

        self.assertEqual(started("os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])"), 0)
        self.assertEqual(started("pass", OMP_NUM_THREADS="3"), 2)


@POSIX
class Signals(Case):
    def interrupt(self, function, *arguments):
        """Sends Ctrl+C's signal during a call, and returns how long it took to break in."""
        self.addCleanup(signal.signal, signal.SIGINT, signal.getsignal(signal.SIGINT))
        signal.signal(signal.SIGINT, signal.default_int_handler)
        sent = []

        def send():
            sent.append(time.monotonic())
            os.kill(os.getpid(), signal.SIGINT)

        threading.Timer(0.3, send).start()
        self.assertRaises(KeyboardInterrupt, function, *arguments)
        return time.monotonic() - sent[0]

    def test_ctrl_c_breaks_into_one_long_step(self):
        s = whorl.Session("jets", THREADED | LONG_STEP, threads=2)
        plain = s.copy()
        self.assertLess(self.interrupt(s.step), 1.5)
        self.assertEqual(s.steps, 0)
        for session in (s, plain):
            session.set("pressure.sweeps", 2)
            session.step()
        self.assertEqual(hash_of(s), hash_of(plain))

    def test_after_ctrl_c_a_run_goes_on_to_the_same_bits(self):
        s, plain = whorl.Session("tunnel", SMALL), whorl.Session("tunnel", SMALL)
        self.assertLess(self.interrupt(s.run_until, 1e9), 1.5)
        s.step(2)
        plain.step(s.steps)
        self.assertEqual(hash_of(s), hash_of(plain))

    def test_a_handler_that_returns_lets_the_run_go_on_and_cannot_use_the_session(self):
        s, errors = whorl.Session("jets", SMALL), []

        def handler(*_):
            try:
                s.readouts()
            except whorl.InputError as error:
                errors.append(str(error))
            if len(errors) == 2:
                raise TimeoutError
            signal.setitimer(signal.ITIMER_REAL, 0.1)

        self.addCleanup(signal.signal, signal.SIGALRM, signal.signal(signal.SIGALRM, handler))
        signal.setitimer(signal.ITIMER_REAL, 0.1)
        self.assertRaises(TimeoutError, s.run_until, 1e9)
        self.assertEqual(errors, ["the session is in the middle of another call"] * 2)


@POSIX
class Forks(Case):
    def test_a_child_steps_with_threads_after_its_parent_has(self):
        s = whorl.Session("jets", THREADED, threads=2)
        s.step()

        def go_on():
            fresh = whorl.Session("jets", THREADED, threads=2)
            fresh.step(3)
            s.step(2)
            return hash_of(s), hash_of(fresh)

        self.assertEqual(in_forked_child(go_on), go_on())

    def test_a_child_is_refused_a_session_that_was_in_the_middle_of_a_step(self):
        s = whorl.Session(
            "jets", THREADED | {"grid.resolution": 384, "pressure.sweeps": 20_000}, threads=1
        )

        def try_it():
            try:
                return s.steps
            except whorl.InputError as error:
                return str(error)

        stepping = threading.Thread(target=s.step)
        begun = time.process_time()
        stepping.start()
        self.addCleanup(stepping.join)
        while time.process_time() < begun + 0.03:  # By then the step has begun.
            time.sleep(0.005)
        self.assertEqual(in_forked_child(try_it), "the session is in the middle of another call")

    def test_a_spawned_process_takes_a_session_and_gives_it_back(self):
        s = whorl.Session("tunnel", SMALL)
        s.step(2)
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            returned = pool.apply(stepped, [s])
        self.assertEqual(hash_of(returned), hash_of(stepped(s)))


def stepped(session):
    session.step(2)
    return session
