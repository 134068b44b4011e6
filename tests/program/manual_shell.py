"""Runs the manual's commands as a reader would, but small.

Each `whorl` command keeps its words, its simulated time and its outputs. `shrink` gives it a coarse
grid, small pictures and few frames. Other commands are run as they stand if they are in TOOLS, and
get the check beside them if they are in NOT_RUN. Anything else is an error.
"""

import json
import os
import re
import shlex
import subprocess
import threading
from pathlib import Path

from desktop import Window
from manual_pages import ROOT

WHORL = os.path.abspath(os.environ["WHORL"])
BUILD = Path(os.environ.get("WHORL_BUILD", Path(WHORL).parent))
COARSE = ["--set", "grid.resolution=16", "--threads", "1"]
SIMULATING = {"run", "render", "validate"}
# scripts/run builds, and then starts whorl with its arguments.
WHORL_NAMES = {"whorl", "build/whorl", "scripts/run"}
TOOLS = {"tail", "zstd"}
PLACEHOLDERS = {"SOURCE": "jets", "SCENE": "jets", "NAME": "jets", "CASE": "couette", "N": "2",
                "SECONDS": "0.1", "FILE": "a.png"}


def require(fact, message):
    if not fact:
        raise AssertionError(message)


def output(*words, **options):
    done = subprocess.run(words, capture_output=True, text=True, errors="replace", timeout=300,
                          check=False, **options)
    require(done.returncode == 0, f"exit status {done.returncode}: {done.stderr}")
    return done


def script_names_its_arguments(script, *arguments):
    require(os.access(ROOT / script, os.X_OK), f"there is no script {script}")
    text = (ROOT / script).read_text(encoding="utf-8")
    for word in arguments:
        if re.fullmatch(r"-*[a-z][\w-]*", word):
            require(re.search(rf"(?<![\w-]){word}(?![\w-])", text), f"{script} takes no {word}")


def pictures_are_known(script, *names):
    known = output(ROOT / script, "--list").stdout.split()[::2]
    require(set(names) <= set(known), f"{script} does not make {set(names) - set(known)}")


def built(program):
    path = BUILD / ("bench" if "bench" in program else "tests") / Path(program).name
    require(path.exists(), f"{program} is not built")
    return path


def filter_finds_tests(program, *arguments):
    listed = output(built(program), *arguments, "--gtest_list_tests").stdout
    require(re.search(r"^  \w", listed, re.M), "its filter finds no test")


def filter_finds_benchmarks(program, *arguments):
    require(output(built(program), *arguments, "--benchmark_list_tests").stdout.strip(),
            "its filter finds no benchmark")


def packages_are_known(*words):
    listed = (ROOT / "scripts/packages.txt").read_text(encoding="utf-8").split()
    own = "./build/{}_{}_amd64.deb".format(*output(WHORL, "--version").stdout.split())
    for package in words[3:]:
        require(package in [*listed, own], f"{package} is not in scripts/packages.txt, nor {own}")


def preset_or_its_folder_exists(_, action, name, *__):
    presets = json.loads((ROOT / "CMakePresets.json").read_text(encoding="utf-8"))["configurePresets"]
    known = [one["name"] if action == "--preset" else Path(one["binaryDir"]).name for one in presets]
    require(name in known, f"no preset has {name}")


# What cannot run inside a test, and what is checked in its place.
NOT_RUN = {
    # They are CI itself, need root or the network, or take minutes.
    r"scripts/(test|test-aarch64|test-blender|test-clean-root|fuzz|install-packages|fetch-sources|package|web|windows)": script_names_its_arguments,
    r"bench/\w+\.py": script_names_its_arguments,
    # It writes into the source tree. Another test holds its list against the files.
    r"scripts/pictures": pictures_are_known,
    # ctest runs these by itself.
    r"build-check/tests/\w+_test": filter_finds_tests,
    # Timings take minutes, and prove nothing on a busy machine.
    r"(build-check/bench/)?whorl_bench": filter_finds_benchmarks,
    r"build-check/bench/whorl_(gpu_bench|limits)": lambda program, *_: built(program),
    # A study is many long runs.
    r"whorl study": lambda *words: require(
        {word for word in words if word.startswith("--")}
        <= set(re.findall(r"--[a-z-]+", output(WHORL, "study", "--help").stdout)),
        "study has no such option"),
    # These build or install. package_test.py and embedding_test.py try what they make.
    r"cmake --(preset|build|install)": preset_or_its_folder_exists,
    # tests/python/wheel_test.py runs these.
    r"pip (install|wheel --no-deps) \.$": lambda *_: require((ROOT / "pyproject.toml").exists(), "pip has no project"),
    r"sudo apt install": packages_are_known,
}


def is_command(span):
    """Whether code inside a sentence is a command, and not a key, a name or a path."""
    return bool(re.match(r"([A-Z_]+=\S+ )*((whorl|sudo|apt|cmake|cpack|ctest|git|man) |whorl_\w*bench"
                         r"|(scripts|bench|build[\w-]*)/\S+ |scripts/[\w-]+$|build-check/.*\w$)", span)
                and not (ROOT / span).is_dir())


def lines_of(block):
    lines = block.replace("\\\n", " ").splitlines()
    return [line for line in lines if shlex.split(line, comments=True)]


def words_of(line):
    """As the shell splits them, less the settings of variables and the brackets of a synopsis."""
    lexer = shlex.shlex(line, posix=True, punctuation_chars="|&;<>")
    lexer.whitespace_split = True
    words = [re.sub(r"^\[*([A-Z=]+)(\.\.\.)?\]*$", r"\1", word) for word in lexer]
    while re.match(r"[A-Z_]+=", words[0]):
        del words[0]
    return words


def shrink(arguments):
    """The program still reads, and may refuse, a `--set` that the coarse grid then overrides."""
    words = list(arguments)

    def change(option, new, default=None):
        if option in words:
            at = words.index(option) + 1
            words[at] = new(words[at])
        elif default:
            words.extend([option, default])

    change("--steps", lambda steps: str(min(int(steps), 10)))
    if words[:1] == ["render"]:
        change("--size", lambda size: re.sub(r"\d+", lambda side: str(max(int(side[0]) // 16, 8)), size),
               default="32")
        if any(re.search(r"\.(mp4|webm|gif)$|%\d*d", word) for word in words):
            change("--fps", lambda _: "4", default="4")
    return words + COARSE[:2 if "--threads" in words else None]


class Shell:
    """A reader's folder. All shells share one desktop, and take turns at it."""

    at_desktop = threading.Lock()

    def __init__(self, folder, desktop):
        self.folder, self.desktop = folder, desktop

    def do(self, line):
        """Returns "run" or "not run", and raises if the command fails or is unknown."""
        words = words_of(line)
        for pattern, check in NOT_RUN.items():
            if re.match(pattern + "( |$)", " ".join(words)):
                require(not {"&&", ";", "|"} & set(words), "write one such command a line")
                check(*words)
                return "not run"
        if words[0] in WHORL_NAMES:
            self.whorl(*(PLACEHOLDERS.get(word, word) for word in words[1:]))
        else:
            programs = {word for before, word in zip(["|", *words], words) if before in ("|", "&&", ";")}
            require(programs <= TOOLS, f"manual_shell.py does not know {sorted(programs - TOOLS)}")
            output("bash", "-o", "pipefail", "-c", line, cwd=self.folder)
        return "run"

    def whorl(self, *words):
        if words in (("run",), ("render",)):  # A sentence names the subcommand.
            words += ("--help",)
        if {"scenes", "params", "--help", "--version"} & set(words):
            require(output(WHORL, *words).stdout, "it printed nothing")
        elif words and words[0] in SIMULATING:
            self.simulate(shrink(words))
        else:
            self.open_window(shrink(words))

    def simulate(self, words):
        """Returns its standard error."""
        done = subprocess.run([WHORL, *words], cwd=self.folder, capture_output=True, text=True,
                              timeout=300, check=False)
        # So coarse a grid misses the published results. tests/analysis holds the cases to them.
        missed = words[0] == "validate" and done.returncode == 1 and "cases missed" in done.stderr
        require(done.returncode == 0 or missed, f"exit status {done.returncode}: {done.stderr}")
        for option, name in zip(words, words[1:]):
            if option in ("-o", "--save", "--csv", "--dump", "--vtk") and "%" not in name:
                require((self.folder / name).exists(), f"it did not write {name}")
        return done.stderr

    def open_window(self, words):
        # A window that never opens is waited for, so a fault in the words is looked for first.
        self.simulate(["run", *words, "--steps", "0"])
        with self.at_desktop:
            window = Window(self.desktop, WHORL, self.folder, *words)
            try:
                require(window.quit()["grid"][1] == 16, "the window did not run the scene")
            finally:
                window.kill()
