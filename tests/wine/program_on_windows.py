"""whorl.exe as a prompt or a script runs it, under Wine. tests/wine/run sets up the environment."""

import json
import os
import shutil
import signal
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
from desktop import Desktop
from PIL import Image

WHORL = os.environ["WHORL"]
EXE = Path(os.environ["WHORL_EXE"])
SMALL = ["--set", "grid.resolution=32", "--steps", "5"]


class ProgramCase(unittest.TestCase):
    def setUp(self):
        self.folder = Path(
            self.enterContext(tempfile.TemporaryDirectory(prefix="whorl tést 流体 "))
        )

    def run_command(self, *command, status=0, **options):
        result = subprocess.run(
            command, cwd=self.folder, capture_output=True, timeout=300, check=False, **options
        )
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def whorl(self, *arguments, **options):
        return self.run_command(WHORL, *arguments, **options)

    def readouts(self, *arguments):
        return json.loads(self.whorl("run", *arguments, "--json").stdout)

    def names(self):
        return sorted(path.name for path in self.folder.iterdir())


class Package(ProgramCase):
    def test_the_program_needs_only_libraries_that_are_part_of_windows(self):
        table = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", EXE], text=True)
        needed = {line.split()[-1].lower() for line in table.splitlines() if "DLL Name:" in line}
        self.assertIn("kernel32.dll", needed)
        self.assertLessEqual(
            needed,
            {
                f"{name}.dll"
                for name in [
                    "advapi32",
                    "gdi32",
                    "imm32",
                    "kernel32",
                    "msvcrt",
                    "ole32",
                    "shell32",
                    "user32",
                    "winmm",
                ]
            },
        )

    def test_it_has_the_icon_in_every_size(self):
        group = subprocess.check_output(
            ["wrestool", "--extract", "--raw", "--type=14", "--name=GLFW_ICON", EXE]
        )
        widths = [group[6 + 14 * i] or 256 for i in range(struct.unpack("<H", group[4:6])[0])]
        self.assertEqual(sorted(widths), [16, 20, 24, 32, 40, 48, 64, 256])

    def test_each_library_has_its_licence(self):
        text = (EXE.parent / "THIRD-PARTY.txt").read_text(encoding="utf-8")
        for name in [
            "box2d",
            "glfw3",
            "highway",
            "imgui",
            "libexif",
            "Inter",
            "glad",
            "MinGW",
            "GCC",
        ]:
            self.assertIn(f"======== {name}", text)
        self.assertIn("GCC RUNTIME LIBRARY EXCEPTION", text)


class Console(ProgramCase):
    def test_a_batch_file_waits_for_it_and_gets_its_output_and_status(self):
        shutil.copy(EXE, self.folder)
        (self.folder / "job.bat").write_text(
            "@echo off\nwhorl run jets --steps 3 --json > out.json\ntype out.json\n"
            "whorl run nothing --steps 3\nexit %errorlevel%\n",
            newline="\r\n",
        )
        result = self.run_command("wine", "cmd", "/c", "job.bat", status=2)
        self.assertEqual(json.loads(result.stdout)["step"], 3)
        self.assertIn(b"nothing", result.stderr)
        self.assertNotIn(b"\r", (self.folder / "out.json").read_bytes())

    def test_a_table_can_go_to_standard_output_or_to_nul(self):
        self.whorl("run", "jets", *SMALL, "--csv", "a.csv")
        piped = self.whorl("run", "jets", *SMALL, "--csv", "/dev/stdout").stdout
        starts = [line[:20] for line in (self.folder / "a.csv").read_bytes().splitlines()]
        self.assertEqual([line[:20] for line in piped.splitlines()[:6]], starts)
        self.whorl("run", "jets", *SMALL, "--csv", "NUL")
        self.assertEqual(self.names(), ["a.csv"])

    def test_ctrl_c_ends_a_run_and_its_work_is_saved(self):
        with subprocess.Popen(
            [WHORL, "run", "jets", "--until", "1e6", "--progress", "--save", "a.whorl"],
            cwd=self.folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        ) as process:
            self.addCleanup(process.kill)
            process.stdout.readline()
            process.send_signal(signal.SIGINT)  # Wine makes this a Ctrl+C.
            self.assertIn(b"interrupted", process.communicate(timeout=60)[1])
        self.assertGreater(self.readouts("a.whorl")["step"], 0)

    def test_the_result_does_not_depend_on_the_number_of_threads(self):
        large = ["jets", "--set", "grid.resolution=256", "--steps", "5"]
        one, three = (self.readouts(*large, "--threads", count) for count in "13")
        self.assertEqual(one["hash"], three["hash"])

    def test_what_windows_lacks_is_refused_by_name(self):
        errors = self.whorl("run", "smoke-box", *SMALL, "--vdb", "a-%d.vdb", status=1).stderr
        self.assertRegex(errors, b"without OpenVDB; use --vtk")
        errors = self.whorl("render", "jets", *SMALL, "-o", "a.mp4", status=1).stderr
        self.assertRegex(errors, b"ffmpeg.exe beside whorl.exe")
        self.assertEqual(self.names(), [])


class Paths(ProgramCase):
    def write_scene(self, folder):
        Image.new("RGB", (8, 8)).save(folder / "黒 é.png")
        (folder / "scène 🌀.toml").write_text(
            'grid.resolution = 16\n[[obstacle]]\nshape = "picture"\npicture = "黒 é.png"\n'
            "at = [0.5, 0.5]\nsize = [0.3, 0.3]\n",
            encoding="utf-8",
        )

    def test_every_kind_of_file_may_have_any_name(self):
        self.write_scene(self.folder)
        first = self.readouts(
            "scène 🌀.toml",
            "--steps",
            "2",
            "--save",
            "文書 ü.whorl",
            "--csv",
            "表.csv",
            "--dump",
            "配列",
            "--vtk",
            "Ω\\β.pvd",
        )
        self.assertEqual(self.readouts("文書 ü.whorl")["hash"], first["hash"])
        self.assertEqual(np.load(self.folder / "配列/solid.npy").max(), 1)
        self.assertIn("β-000002.vti", (self.folder / "Ω/β.pvd").read_text(encoding="utf-8"))
        self.assertEqual(
            self.names(),
            sorted(["黒 é.png", "scène 🌀.toml", "文書 ü.whorl", "表.csv", "配列", "Ω"]),
        )

    def test_a_saved_scene_names_its_picture_as_other_systems_do(self):
        self.write_scene(self.folder)
        (self.folder / "sub").mkdir()
        self.whorl("run", "scène 🌀.toml", "--steps", "0", "--save", "sub\\a.toml")
        self.assertIn('"../黒 é.png"', (self.folder / "sub/a.toml").read_text(encoding="utf-8"))

    def test_a_message_quotes_the_name_in_utf_8(self):
        errors = self.whorl("run", "無い é.toml", "--steps", "1", status=2).stderr
        self.assertIn("無い é.toml", errors.decode())

    def test_an_input_is_not_overwritten_under_another_letter_case(self):
        self.write_scene(self.folder)
        errors = self.whorl(
            "run", "scène 🌀.toml", "--steps", "1", "--csv", "SCÈNE 🌀.TOML", status=2
        ).stderr
        self.assertIn(b"which is an input", errors)

    def test_files_on_a_network_share_are_read_and_written(self):
        self.write_scene(self.folder)
        share = Path(
            os.environ["WINEPREFIX"], "dosdevices/unc/server/share"
        )  # Wine's stand-in for one.
        share.parent.mkdir(parents=True, exist_ok=True)
        share.symlink_to(self.folder)
        self.addCleanup(share.unlink)
        self.whorl(
            "run",
            r"\\server\share\scène 🌀.toml",
            "--steps",
            "1",
            "--save",
            r"\\server\share\a.toml",
            "--dump",
            r"\\server\share\new\arrays",
        )
        self.assertIn('"黒 é.png"', (self.folder / "a.toml").read_text(encoding="utf-8"))
        self.assertEqual(self.names(), sorted(["黒 é.png", "scène 🌀.toml", "a.toml", "new"]))

    def test_documents_from_linux_open(self):
        for document in Path(__file__).parents[1].glob("fixtures/*.whorl"):
            with self.subTest(document.name):
                self.assertGreater(self.readouts(document, "--steps", "1")["step"], 1)


class Rendering(ProgramCase):
    @classmethod
    def setUpClass(cls):
        cls.desktop = Desktop()
        cls.addClassCleanup(cls.desktop.close)

    def render(self, *arguments, program=EXE):
        return self.whorl("render", *arguments, env={**self.desktop.env, "WHORL_EXE": str(program)})

    def test_a_picture_shows_the_ink_where_it_is(self):
        spot = 'emitter=[{at=[0.25, 0.75], radius=0.1, color="#ff0000", rate=50}]'
        self.render("empty", *SMALL, "--set", spot, "--size", "64x64", "-o", "絵 é.png")
        with Image.open(self.folder / "絵 é.png") as picture:
            self.assertGreater(picture.getpixel((16, 16))[0], 200)
            self.assertLess(max(picture.getpixel((48, 48))), 40)

    def test_the_gpu_engine_agrees_with_the_cpu(self):
        gpu, cpu = (
            json.loads(
                self.whorl(
                    "run",
                    "jets",
                    *SMALL,
                    "--set",
                    f"engine={engine}",
                    "--json",
                    env=self.desktop.env,
                ).stdout
            )
            for engine in ("gpu", "cpu")
        )
        self.assertAlmostEqual(gpu["energy"] / cpu["energy"], 1, delta=1e-3)

    def test_an_ffmpeg_beside_the_program_gets_every_frame(self):
        program = shutil.copy(EXE, self.folder)
        shutil.copy(
            Path(os.environ["WHORL_BUILD"], "tests/stand_in.exe"), self.folder / "ffmpeg.exe"
        )
        self.render("jets", *SMALL, "--size", "64x48", "-o", "動画.webm", program=program)
        self.render("jets", *SMALL, "--size", "64x48", "-o", "%04d.png", program=program)
        frames = [
            np.asarray(Image.open(path)).tobytes() for path in sorted(self.folder.glob("*.png"))
        ]
        self.assertGreater(len(frames), 1)
        self.assertEqual((self.folder / "動画.webm").read_bytes(), b"".join(frames))
        self.assertEqual(list(self.folder.glob(".*")), [])
