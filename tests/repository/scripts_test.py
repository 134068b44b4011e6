"""scripts/install-packages and scripts/test, on a system whose apt and other tools are mocks."""

import os
import shutil
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
REAL = "awk bash cat dirname env find grep mkdir mktemp nproc readlink rm sed sleep"
REAL += " tee touch true xargs"
# The folders `archive`, `broken` and `installed` have a file for each such package.
MOCKS = {
    "id": "echo 1000",
    "sudo": 'exec env "$@"',
    "dpkg-query": '[[ -e $SYSTEM/installed/$3 ]] && echo "ii "',
    "apt-cache": """for name in "${@:2}"; do
        [[ -e $SYSTEM/archive/$name ]] && version=1:1.0 || version='(none)'
        printf '%s:\\n  Installed: (none)\\n  Candidate: %s\\n' "$name" "$version"
    done""",
    "apt-get": """[[ $3 == install ]] || exit 0
    for name in "${@:7}"; do
        [[ -e $SYSTEM/archive/$name && ! -e $SYSTEM/broken/$name ]] || exit 100
    done
    cd "$SYSTEM/installed" && touch "${@:7}" """,
    "c++": "echo 12",
    "chrt": "",
    "cmake": "",
    "ctest": "",
    "pkg-config": "echo /usr/lib",
}


class MockSystem(unittest.TestCase):
    def setUp(self):
        self.system = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.clone = self.system / "clone"
        for folder in ["bin", "archive", "broken", "installed"]:
            (self.system / folder).mkdir()
        for folder in [
            "scripts",
            ".ci",
            "include",
            "src",
            "tests",
            "bench",
            "examples",
            "bindings",
        ]:
            (self.clone / folder).mkdir(parents=True)
        for name in ["scripts/test", "scripts/install-packages", "scripts/packages.txt", ".ci/run"]:
            shutil.copy(ROOT / name, self.clone / name)
        for name in REAL.split():
            (self.system / "bin" / name).symlink_to(shutil.which(name))
        for name, body in MOCKS.items():
            self.mock(f"bin/{name}", body)
        (self.system / "calls").touch()

    def mock(self, path, body=""):
        path = self.system / path
        path.write_text(f'#!/usr/bin/env bash\necho "{path.name} $*" >>"$SYSTEM/calls"\n{body}\n')
        path.chmod(0o755)

    def put(self, folder, *packages):
        for package in packages:
            (self.system / folder / package).touch()

    def installed(self):
        return {path.name for path in (self.system / "installed").iterdir()}

    def calls(self, start):
        lines = (self.system / "calls").read_text().splitlines()
        return [line for line in lines if line.startswith(start)]

    def run_script(self, script, *words, status=0):
        result = subprocess.run(
            [self.clone / script, *words],
            env={"PATH": str(self.system / "bin"), "SYSTEM": str(self.system)},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=60,
            check=False,
        )
        self.assertEqual(result.returncode, status, result.stdout)
        return result.stdout


class InstallPackages(MockSystem):
    def setUp(self):
        super().setUp()
        (self.clone / "scripts/packages.txt").write_text(
            "# The list.\nrun g++\nrun cmake\ntest clang-22\ntest nodejs node\ndocs other\n"
        )
        self.put("archive", "g++", "cmake", "nodejs", "other")

    def install(self, *words, status=0):
        return self.run_script("scripts/install-packages", *words, status=status)

    def test_a_package_that_the_archive_lacks_is_named_and_the_rest_are_installed_at_once(self):
        self.assertIn("could not be installed: clang-22\n", self.install("run", "test"))
        self.assertEqual(self.installed(), {"g++", "cmake", "nodejs"})
        self.assertEqual(len([call for call in self.calls("apt-get") if "install" in call]), 1)

    def test_a_package_that_fails_to_install_does_not_stop_the_others(self):
        self.put("broken", "g++")
        self.assertIn("could not be installed: g++\n", self.install("run"))
        self.assertEqual(self.installed(), {"cmake"})

    def test_with_strict_a_missing_package_is_an_error(self):
        self.install("--strict", "run")
        self.install("--strict", "test", status=1)

    def test_a_lacking_package_asks_for_the_password_only_once_a_day(self):
        self.install("test")
        first = len(self.calls("sudo"))
        self.install("test")
        self.assertEqual(len(self.calls("sudo")), first)
        os.utime(self.clone / ".cache/lacking-packages", (time.time() - 25 * 3600,) * 2)
        self.install("test")
        self.assertGreater(len(self.calls("sudo")), first)

    def test_a_program_on_the_path_stands_in_for_its_package(self):
        self.mock("bin/node")
        self.install("test")
        self.assertEqual(self.installed(), set())

    def test_a_refused_password_is_asked_for_only_once(self):
        self.mock("bin/sudo", "exit 1")
        self.install("run", status=1)
        self.assertEqual(len(self.calls("sudo")), 1)

    def test_without_sudo_it_gives_a_command_that_works_and_then_goes_on(self):
        (self.system / "bin/sudo").unlink()
        self.assertIn("As root, run: apt-get install nodejs\n", self.install("test", status=1))
        self.put("installed", "nodejs")
        self.install("test")


class Checks(MockSystem):
    def setUp(self):
        super().setUp()
        lines = (ROOT / "scripts/packages.txt").read_text(encoding="utf-8").splitlines()
        names = [line.split()[1] for line in lines if line[:1].isalpha() and "/" not in line]
        self.put("installed", *names)
        self.mock("bin/clang-format-19")
        self.mock("clone/scripts/tidy")

    def test_checks_without_their_tools_are_named_at_the_end_and_the_rest_run(self):
        for package in (self.system / "installed").glob("*clang*-22*"):
            package.unlink()
        summary = self.run_script("scripts/test").partition("== summary")[2]
        for check in ["clang-tidy,", "clang-tidy for Windows", "the browser's", "the Python's"]:
            self.assertIn(f"Left out: {check}", summary)
        self.assertNotIn("layout", summary)
        self.assertRegex(summary, r"sanitize +\d+ s\n")
        self.assertTrue(summary.endswith("The other checks passed.\n"), summary)
        self.assertEqual(self.calls("ctest"), ["ctest --preset check", "ctest --preset sanitize"])

    def test_warnings_are_errors_only_with_a_compiler_that_was_tried(self):
        self.assertNotIn("warnings", self.run_script("scripts/test", "quick"))
        self.mock("bin/c++", "echo 13")
        self.assertIn("Left out: warnings as errors", self.run_script("scripts/test", "quick"))
        settings = [call.split()[-1] for call in self.calls("cmake --preset")]
        self.assertEqual(settings, ["-DWHORL_WERROR=ON", "-DWHORL_WERROR=OFF"])

    def test_ci_leaves_nothing_out(self):
        self.assertIn("there is no shellcheck", self.run_script(".ci/run", status=1))
        self.assertIn("All checks passed.", self.run_script("scripts/test", "--strict", "format"))

    def test_a_finding_of_clang_tidy_in_the_background_fails_the_run(self):
        self.mock("bin/clang-tidy-22")
        self.mock("clone/scripts/tidy", "echo a finding; exit 1")
        output = self.run_script("scripts/test", "check", "tidy", status=1)
        self.assertIn("a finding", output)
        self.assertTrue(output.endswith("Failed: tidy.\n"), output)

    def test_a_failed_test_ends_the_run_and_stops_clang_tidy(self):
        self.mock("bin/clang-tidy-22")
        self.mock("clone/scripts/tidy", 'echo $$ >"$SYSTEM/pid"; exec sleep 100')
        self.mock("bin/ctest", "until [[ -s $SYSTEM/pid ]]; do sleep 0.1; done; exit 8")
        output = self.run_script("scripts/test", "check", "sanitize", "tidy", status=8)
        self.assertTrue(output.endswith("Failed: check.\n"), output)
        self.assertEqual(len(self.calls("ctest")), 1)
        command = Path("/proc", (self.system / "pid").read_text().strip(), "cmdline")
        for _ in range(300):
            try:
                if not command.read_text():
                    return
            except OSError:
                return
            time.sleep(0.1)
        self.fail("clang-tidy is still running")

    def test_an_unknown_check_is_refused_before_any_runs(self):
        output = self.run_script("scripts/test", "format", "fromat", status=2)
        self.assertIn('no check is named "fromat"', output)
        self.assertEqual(self.calls(""), [])
