"""The README and the pages of docs/ are true of the program: their commands, scenes and links."""

import os
import re
import subprocess
import sys
import tempfile
import unittest
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from PIL import Image

from desktop import Desktop
from manual_pages import ROOT, Page, pages
from manual_shell import BUILD, COARSE, WHORL, Shell, is_command, lines_of, output, require

PAGES = pages()
BUILT_FILES = {"c": ("*.c",), "cpp": ("*.cpp", "*.h"), "cmake": ("CMakeLists.txt", "*.cmake")}


def furnish(shell):
    """The reader's own files, of which the manual speaks."""
    (shell.folder / "art").mkdir()
    for name in ("sky.jpg", "art/portrait.jpg"):
        Image.radial_gradient("L").save(shell.folder / name)
    shell.simulate(["run", "paint", "--until", "1", "--save", "doodle.whorl", *COARSE])


def replay_edits(shell, edits):
    """Puts them into a document, by the format's own description, and plays them."""
    packed = (shell.folder / "doodle.whorl").read_bytes()
    parts = subprocess.check_output(["zstd", "-d"], input=packed[12:])
    head = re.search(rb"edits\.toml (\d+)\n", parts)
    parts = (parts[:head.start()] + b"edits.toml %d\n%s" % (len(edits), edits)
             + parts[head.end() + int(head[1]):])
    (shell.folder / "edited.whorl").write_bytes(packed[:12] + subprocess.check_output(["zstd"], input=parts))
    readouts = output(WHORL, "run", "edited.whorl", cwd=shell.folder).stdout
    require(float(re.search(r"^ink +(\S+)", readouts, re.M)[1]) > 0, "the edits laid no ink")


def run_scene(shell, code):
    name = code.file_name() or "scene.toml"
    (shell.folder / name).write_text(code.text, encoding="utf-8")
    complaints = shell.simulate(["run", name, "--until", "2", *COARSE])
    require(not complaints, complaints)


def find_excerpt(code):
    def flat(text):
        return " ".join(text.split())

    files = [path for folder in ("examples", "include", "src", "tests")
             for pattern in BUILT_FILES[code.language] for path in (ROOT / folder).rglob(pattern)]
    require(any(flat(code.text) in flat(path.read_text(encoding="utf-8")) for path in files),
            "it is no excerpt of a file that is built")


def try_code(shell, code):
    """Yields the kind of each thing that it has tried."""
    if code.language == "sh":
        for line in lines_of(code.text):
            yield "commands " + shell.do(line)
    elif code.language == "inline":
        if is_command(code.text):
            yield "commands " + shell.do(code.text)
    elif code.language == "toml":
        run_scene(shell, code)
        yield "scenes run"
    elif code.language == "toml edits":
        replay_edits(shell, code.text.encode())
        yield "recordings replayed"
    elif code.language == "python":
        output(sys.executable, "-Bc", code.text, cwd=shell.folder,
               env=dict(os.environ, PYTHONPATH=str(BUILD / "python")))
        yield "scripts run"
    elif code.language in BUILT_FILES:
        find_excerpt(code)
        yield "excerpts found"
    else:
        require(code.language == "text", "mark the block as sh, toml, python, c, cpp, cmake or text")


def follow(page, desktop):
    """Tries the page's code from top to bottom in one folder. Returns the tally and the faults."""
    tally, faults = Counter(), []
    with tempfile.TemporaryDirectory() as folder:
        shell = Shell(Path(folder), desktop)
        furnish(shell)
        for code in page.code:
            try:
                tally.update(list(try_code(shell, code)))
            except AssertionError as fault:
                faults.append(f"{code.place}: {code.text.strip()}\n    {fault}")
    return tally, faults


def broken_links(page):
    return [f"{place}: {file.name}#{anchor}" for file, anchor, place in page.targets()
            if not file.exists() or anchor and anchor not in Page(file).anchors]


def spans():
    return [code for page in PAGES for code in page.code if code.language == "inline"]


class Commands(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.desktop = Desktop()
        cls.addClassCleanup(cls.desktop.close)

    def test_every_command_and_scene_runs(self):
        with ThreadPoolExecutor(2) as pool:
            tallies, faults = zip(*pool.map(lambda page: follow(page, self.desktop), PAGES))
        tally = sum(tallies, Counter())
        print(*(f"{count} {kind}" for kind, count in sorted(tally.items())), sep=", ")
        self.assertFalse(any(faults), "\n" + "\n".join(sum(faults, [])))
        self.assertLessEqual({"commands run", "scenes run"}, set(tally))

    def test_a_wrong_page_is_found_out(self):
        wrong = {
            "```sh\nwhorl run jets --step 5\n```": "not expected: ",
            "```sh\nwhorl run jets --steps 5 \\\n  --set grid.resolution=9999\n```": "8 to 4096",
            "| a |\n|---|\n| `whorl render jets --steps 1 --size 8by8 -o a.png` |": "--size must",
            "Try `whorl jetz`.": "jetz",
            "`whorl validate cavvity`": "no case",
            "```sh\nfrobnicate\n```": "does not know",
            "```sh\ntail missing.whorl | zstd\n```": "exit status 1",
            "`scripts/test fromat`": "takes no fromat",
            "`scripts/pictures logo`": "does not make",
            "`build-check/tests/solver_test --gtest_filter=None`": "finds no test",
            "```toml\nfluid.viscocity = 1\n```": "unknown key",
            "```toml edits\n1 = {step = 1, time = 0.1, do = 'shake'}\n```": '"do"',
            "```python\nopen('missing.npy')\n```": "FileNotFoundError",
            "```cpp\nsession.leap();\n```": "no excerpt",
            "```\nwhorl\n```": "mark the block",
        }
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "wrong.md")
            path.write_text("\n\n".join([*wrong, "# Here", "[a](#here) [b](#there) ![c](c.png)"]), "utf-8")
            _, faults = follow(Page(path), self.desktop)
            self.assertEqual(len(broken_links(Page(path))), 2)
        self.assertEqual(len(faults), len(wrong), faults)
        for fault, reason in zip(faults, wrong.values()):
            self.assertIn(reason, fault.rpartition("\n    ")[2])

    def test_every_built_in_scene_is_named_and_runs(self):
        named = {code.text for code in spans()}
        for line in output(WHORL, "scenes").stdout.splitlines():
            name = line.split()[0]
            with self.subTest(name):
                self.assertIn(name, named)
                output(WHORL, "run", name, "--steps", "2", *COARSE)


class References(unittest.TestCase):
    maxDiff = None

    def test_every_link_leads_somewhere(self):
        self.assertEqual([link for page in PAGES for link in broken_links(page)], [])

    def test_the_readme_leads_to_every_page(self):
        linked = {file for file, _, _ in PAGES[0].targets()}
        self.assertEqual([page.path.name for page in PAGES[1:] if page.path not in linked], [])

    def test_every_picture_is_shown_and_one_script_makes_them_all(self):
        shown = {file for page in PAGES for file, _, _ in page.targets()}
        images = set(ROOT.glob("docs/images/*"))
        self.assertEqual(images - shown, set())
        made = {ROOT / file for file in output(ROOT / "scripts/pictures", "--list").stdout.split()[1::2]}
        self.assertEqual(made, images | set(ROOT.glob("assets/thumbnails/*")))

    def test_every_path_that_is_named_exists(self):
        folders = "assets|bench|bindings|cmake|docs|examples|include|packaging|scripts|shaders|src|tests"
        self.assertEqual([code for code in spans() if re.fullmatch(rf"({folders})/[\w./-]*", code.text)
                          and not (ROOT / code.text).exists()], [])

    def test_the_options_are_those_of_the_program(self):
        usage = "".join(output(WHORL, *command, "--help").stdout
                        for command in ([], ["run"], ["render"], ["validate"], ["study"]))
        options = set(re.findall(r"--[a-z-]+", usage))
        # The page on installing speaks of the options of other programs.
        named = {option for code in spans() for option in re.findall(r"--[a-z-]+", code.text)
                 if re.match("--|whorl ", code.text) and not code.place.startswith("installing.md")}
        self.assertEqual(named, options)
