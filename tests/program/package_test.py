"""What the Debian packages hold, as the desktop's and the shells' own tools read it."""

import os
import pty
import re
import select
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from desktop import eventually
from embedding_test import cmake, run

WHORL = os.environ["WHORL"]
COMMANDS = ["run", "render", "study", "validate", "scenes", "params"]


def first_words(command):
    return [line.split()[0] for line in run(WHORL, command).splitlines()]


def options_of(*command):
    found = set(re.findall(r"(?<![\w-])--[a-z][a-z-]+", run(WHORL, *command, "--help")
                           .partition("Examples:")[0]))
    assert "--help" in found
    return found


@unittest.skipUnless(shutil.which("dpkg-deb"), "this is not Debian")
class Package(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        run(Path(os.environ["CMAKE"]).with_name("cpack"), "-B", cls.folder, "--config",
            f"{os.environ['WHORL_BUILD']}/CPackConfig.cmake", "-D",
            "CPACK_DEBIAN_COMPRESSION_TYPE=gzip")
        [cls.program] = cls.folder.glob("whorl_*.deb")
        [cls.library] = cls.folder.glob("libwhorl-dev_*.deb")
        [cls.runtime] = cls.folder.glob("libwhorl0_*.deb")
        run("dpkg-deb", "--extract", cls.program, cls.folder)
        cls.share = cls.folder / "usr/share"

    def test_each_package_depends_on_what_it_needs(self):
        def needs(package):
            return {need.split()[0] for need in run("dpkg-deb", "-f", package, "Depends").split(",")}

        self.assertLessEqual({"libgl1", "libegl1", "libglfw3", "libgomp1"}, needs(self.program))
        self.assertEqual([name for name in needs(self.program) if name.endswith("-dev")], [])
        self.assertEqual(needs(self.library),
                         {"libbox2d-dev", "libfmt-dev", "libglm-dev", "libhwy-dev", "libmuparser-dev",
                          "libwhorl0"})
        self.assertIn("libgomp1", needs(self.runtime))
        self.assertEqual([name for name in needs(self.runtime) if re.search("-dev|gl|vdb", name)], [])

    def test_the_shared_library_is_in_one_package_and_its_header_in_the_other(self):
        def files(package):
            return set(re.findall(r" \./\S*?([^/\s]+)(?: -> .*)?$", run("dpkg-deb", "-c", package), re.M))

        self.assertLessEqual({"whorl.h", "whorl.pc", "libwhorl.so"}, files(self.library))
        self.assertIn("libwhorl.so.0", files(self.runtime) - files(self.library))

    def test_the_copyright_has_the_typeface_s_licence(self):
        self.assertIn("Open Font License", (self.share / "doc/whorl/copyright").read_text())

    def test_the_desktop_opens_a_document_with_whorl(self):
        entry = self.share / "applications/whorl.desktop"
        self.assertEqual(run("desktop-file-validate", entry), "")
        keys = dict(line.split("=", 1) for line in entry.read_text().splitlines()[1:])
        self.assertTrue((self.share / f"icons/hicolor/scalable/apps/{keys['Icon']}.svg").exists())
        run("update-mime-database", self.share / "mime")
        kind = keys["MimeType"].rstrip(";")
        self.assertIn(f"{kind}:*.whorl\n", (self.share / "mime/globs").read_text())
        run(self.folder / "usr/bin/whorl", "run", "--steps", "1", "--save", self.folder / "a.whorl")
        start = (self.folder / "a.whorl").read_bytes()[:8]
        self.assertIn(kind.encode() + b"]\n>0=\0\x08" + start, (self.share / "mime/magic").read_bytes())

    def test_the_man_page_has_every_option_scene_and_key(self):
        result = subprocess.run(["man", "--warnings", "-l", self.share / "man/man1/whorl.1.gz"],
                                env=dict(os.environ, LC_ALL="C.UTF-8", MANWIDTH="80"), text=True,
                                capture_output=True, check=True)
        self.assertEqual(result.stderr, "")
        wanted = {*first_words("scenes"), *first_words("params"), *options_of("run"),
                  *options_of("render")}
        self.assertEqual(wanted - set(re.split(r"[\s,]+", result.stdout)), set())


class Completion(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cmake("--install", os.environ["WHORL_BUILD"], "--prefix", cls.folder / "usr")
        (cls.folder / "frames").mkdir()
        for name in ["my doodle.whorl", "my notes.txt"]:
            (cls.folder / name).touch()

    def offers(self, *words):
        return {line.split("\t")[0] for line in run(WHORL, "--complete", *words).splitlines()[1:]}

    def test_every_command_option_scene_and_key_is_offered(self):
        self.assertEqual(self.offers(""), {*COMMANDS, *first_words("scenes")})
        self.assertEqual(self.offers("--set", ""), {f"{key}=" for key in first_words("params")})
        for command in COMMANDS:
            self.assertEqual(self.offers(command, "--"), options_of(command))

    def test_a_value_is_taken_for_no_command_and_no_scene(self):
        self.assertEqual(self.offers("run", "--steps", ""), set())
        self.assertEqual(self.offers("run", "--csv", "render", "tun"), {"tunnel"})
        self.assertNotIn("tunnel", self.offers("run", "jets", ""))

    def check_shell(self, command, setup):
        """Types lines with tabs into a real one, and has it print the words that came of them."""
        terminal, inside = pty.openpty()
        env = {"PATH": f"{self.folder}/usr/bin:{os.environ['PATH']}", "HOME": str(self.folder),
               "TERM": "vt100", "LANG": "C.UTF-8", "XDG_DATA_DIRS": f"{self.folder}/usr/share"}
        shell = subprocess.Popen(["setsid", "--ctty", *command], stdin=inside, stdout=inside,
                                 stderr=inside, cwd=self.folder, env=env)
        for cleanup in [shell.wait, shell.kill, lambda: os.close(terminal)]:
            self.addCleanup(cleanup)
        os.close(inside)
        seen = self.folder / "seen"

        def answer():
            while select.select([terminal], [], [], 0)[0]:
                os.read(terminal, 65536)
            return seen.exists() and seen.read_text()

        os.write(terminal, f"{setup}\n".encode())
        for typed, meant in {
                "ren\ttunn\t--vi\tvor\t": "render|tunnel|--view|vorticity",
                "--set pressure.solv\tmul\t--json": "--set|pressure.solver=multigrid|--json",
                "render --flow-y=d\t--look blo\t1": "render|--flow-y=down|--look|bloom=1",
                "run my\t--dump fr\tx": "run|my doodle.whorl|--dump|frames/x",
                "run --csv=my\\ n\t": "run|--csv=my notes.txt",
                "validate poi\t": "validate|poiseuille"}.items():
            seen.unlink(missing_ok=True)
            # Ctrl+A goes to the start of the line.
            os.write(terminal, f"whorl {typed}\x01printf '%s|' >seen \n".encode())
            self.assertEqual(eventually(answer, f"{command[0]} ran the line", 30), f"whorl|{meant}|")

    def test_bash_completes(self):
        self.check_shell(["bash", "--norc"], ". /usr/share/bash-completion/bash_completion")

    def test_zsh_completes(self):
        self.check_shell(["zsh", "-f"], "bindkey -e; fpath+=~/usr/share/zsh/site-functions; "
                         "autoload compinit; compinit -u -D")

    def test_fish_completes(self):
        (self.folder / ".local/share/fish/generated_completions").mkdir(parents=True)
        self.check_shell(["fish", "--private"], "")
