"""No output replaces an input or another output, and none is lost with the standard streams."""

import fcntl
import os
import subprocess

from PIL import Image

from command_line_test import NO_DISPLAY, SMALL, WHORL, ProgramCase
from desktop import eventually

SCENE = """
grid.resolution = 12
show.background = "back.png"
[[start]]
shape = "picture"
picture = "f-02.png"
"""


class OutputCase(ProgramCase):
    def tree(self):
        return {path: path.is_file() and path.read_bytes() for path in self.folder.rglob("*")}

    def start(self, *arguments, **options):
        run = subprocess.Popen([WHORL, *arguments], cwd=self.folder, env=NO_DISPLAY,
                               **{"stderr": subprocess.DEVNULL, **options})
        self.addCleanup(run.__exit__, None, None, None)
        self.addCleanup(run.kill)
        return run


class Conflicts(OutputCase):
    def setUp(self):
        super().setUp()
        for name in ("back.png", "f-02.png", "other.png"):
            Image.new("RGB", (4, 4), "red").save(self.folder / name)
        (self.folder / "s.toml").write_text(SCENE)
        self.readouts("s.toml", "--steps", "1", "--save", "d.whorl", "--dump", "arrays")
        for link, target in {"soft.csv": "d.whorl", "here": ".", "soft.whorl": "s.toml", "soft.png": "back.png",
                             "dangling": "new.whorl", "later": "new", "g-3.png": "other.png",
                             "v-000000.vti": "d.whorl", "h-1.png": "h-2.png"}.items():
            (self.folder / link).symlink_to(target)
        os.link(self.folder / "d.whorl", self.folder / "hard.csv")
        os.link(self.folder / "back.png", self.folder / "hard.png")

    def assert_refused(self, lines, word):
        before = self.tree()
        for line in lines:
            with self.subTest(line):
                self.assert_fails(self.whorl(*line.split(), "--steps", "4"), 2, word, "another name")
                self.assertEqual(self.tree(), before)

    def test_an_output_that_is_an_input_is_refused(self):
        self.assert_refused(
            [f"run d.whorl --csv {name}" for name in
             ["d.whorl", "./arrays/../d.whorl", "soft.csv", "hard.csv", "here/here/d.whorl"]] +
            [f"render s.toml -o {name}" for name in
             ["back.png", "soft.png", "hard.png", "f-02.png", "here/f-%02d.png", "f-0%d.png",
              "back.png --flipbook 2x2", "back.png --flow-map", "back.png --set show.background=other.png"]] +
            ["run d.whorl --dump new --csv new/../d.whorl", "run d.whorl --dump d.whorl",
             "run d.whorl --vtk v.pvd", "run d.whorl --vtk d.whorl", "run d.whorl --save d.whorl --csv d.whorl",
             "run s.toml --csv s.toml", "run s.toml --save soft.whorl", "run s.toml --save back.png",
             "run s.toml --load arrays --dump here/arrays", "run s.toml --load arrays --csv arrays/u.npy",
             "run s.toml --load arrays --save arrays",
             "render d.whorl --set show.background=other.png -o other.png",
             "render jets --set show.background=other.png -o g-%d.png"], "an input")
        with open(self.folder / "d.whorl", "a", encoding="utf-8") as document:
            self.assert_fails(self.whorl("run", "d.whorl", stdout=document), 2, "standard output")

    def test_an_output_that_is_another_output_is_refused(self):
        self.assert_refused(
            [f"run s.toml {options}" for options in
             ["--csv a --save a", "--csv here/a --save ./a", "--csv dangling --save new.whorl",
              "--csv hard.csv --save d.whorl", "--csv new --dump new", "--csv later/ink.npy --dump new",
              "--save a --dump a/b", "--csv a.pvd --vtk a.pvd", "--csv a-ink.pvd --vtk a.pvd",
              "--save new/flow-000004.vti --vtk new", "--csv a-ink-000000.vti --vtk a.pvd",
              "--save /dev/stdout", "--save /dev/stderr"]] +
            ["run smoke-box --set grid.resolution=8 --vdb a.vdb --csv a_0002.vdb",
             "render s.toml -o h-%d.png"], "also written by")

    def test_what_replaces_nothing_else_is_allowed(self):
        for line in ["run d.whorl --save d.whorl", "run soft.csv --save here/d.whorl", "run s.toml --save s.toml",
                     "run s.toml --csv /dev/null --save /dev/null", "run s.toml --dump arrays --vtk arrays",
                     "run s.toml --load arrays --dump arrays/next --csv arrays/a.csv",
                     "render s.toml --size 8 -o f-%02d.png", "render d.whorl --size 8 -o back.png"]:
            with self.subTest(line):
                result = self.whorl(*line.split(), "--steps", "1")
                self.assertEqual(result.returncode, 0, result.stderr)
        self.assertEqual(self.readouts("d.whorl", "--steps", "0")["step"], 3)


class Streams(OutputCase):
    # The unused key makes a warning before the first step.
    RUN = ["run", *SMALL, "--set", "obstacle=[{size=[0.1, 0.3]}]", "--steps", "200", "--progress"]
    FILES = ["--save", "a.whorl", "--dump", "d", "--vtk", "v", "--every", "200"]

    def broken_pipe(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        return writer

    def take(self, *names):
        files = [(self.folder / name).read_bytes() for name in names]
        for name in names:
            (self.folder / name).unlink()
        return files

    def test_every_file_is_written_whatever_becomes_of_the_standard_streams(self):
        names = ["a.csv", "d/ink.npy", "v/flow.pvd", "a.whorl"]
        self.whorl(*self.RUN, *self.FILES, "--csv", "a.csv")
        expected = self.take(*names)
        with open("/dev/full", "wb") as full:
            for options in [{"stdout": self.broken_pipe(), "stderr": self.broken_pipe()},
                            {"stdout": full, "stderr": full},
                            {"preexec_fn": lambda: os.closerange(0, 3)}]:
                run = self.start(*self.RUN, *self.FILES, "--csv", "a.csv", **options)
                self.assertEqual(run.wait(120), 1)
                self.assertEqual(self.readouts("a.whorl", "--steps", "0")["step"], 200)
                table, *others, _ = self.take(*names)
                self.assertEqual(others, expected[1:3])
                self.assertEqual([row.split(b",")[0] for row in table.splitlines()],
                                 [row.split(b",")[0] for row in expected[0].splitlines()])

    def test_a_full_pipe_on_standard_output_delays_no_file(self):
        reader, writer = os.pipe()
        os.write(writer, bytes(fcntl.fcntl(writer, fcntl.F_GETPIPE_SZ)))
        self.start(*self.RUN, *self.FILES, stdout=writer)
        eventually((self.folder / "a.whorl").exists, "it saved")
        os.close(reader)
        os.close(writer)

    def test_the_other_outputs_are_written_when_one_fails(self):
        for csv, reason in [("/dev/stdout", "Broken pipe"), ("/dev/full", "No space")]:
            result = self.whorl(*self.RUN, *self.FILES, "--csv", csv, stdout=self.broken_pipe())
            self.assertEqual(result.returncode, 1)
            self.assertIn(reason, result.stderr)
            self.assertEqual(self.readouts("a.whorl", "--steps", "0")["step"], 200)
            self.take("a.whorl", "d/ink.npy", "v/flow.pvd")

    def test_a_render_outlives_the_reader_of_its_progress(self):
        self.whorl("render", *SMALL, "--steps", "5", "--size", "8", "--progress", "-o", "a.png",
                   stdout=self.broken_pipe())
        with Image.open(self.folder / "a.png") as picture:
            self.assertEqual(picture.width, 8)

    def test_a_run_stops_when_all_of_its_outputs_have_failed(self):
        for options in (["--progress"], ["--csv", "/dev/stdout"]):
            result = self.whorl("run", *SMALL, "--until", "1e6", *options, stdout=self.broken_pipe())
            self.assert_fails(result, 1, "Broken pipe")


class TemporaryFiles(OutputCase):
    def endless(self, command, *options):
        run = self.start(command, *SMALL, "--until", "1e6", "--progress", *options, stdout=subprocess.PIPE)
        run.stdout.readline()
        return run

    def test_the_next_run_deletes_the_temporary_files_of_a_killed_one(self):
        for options in (["run", "--csv", "a.csv", "--vtk", "a.pvd", "--every", "1000000000"],
                        ["render", "--size", "16", "-o", "a.mp4"]):
            run = self.endless(*options)
            run.kill()
            run.wait()
        eventually(lambda: self.readouts(*SMALL, "--steps", "0", "--csv", "b.csv")
                   and not list(self.folder.glob(".*")), "the temporary files were deleted")

    def test_only_abandoned_temporary_files_are_deleted(self):
        live = self.endless("run", "--csv", "live.csv")
        others = ["a.part", ".whorl-notes.part", ".whorl-0123abcd.part.txt", ".whorl-0123abcde.part",
                  "my.whorl-0123abcd.part", ".whorl-11111111.part"]
        for name in [*others, ".whorl-0123abcd.part"]:
            (self.folder / name).write_text("text")
        (self.folder / ".whorl-22222222.part").symlink_to("a.part")
        with open(self.folder / ".whorl-11111111.part", "a", encoding="utf-8") as held:
            fcntl.flock(held, fcntl.LOCK_EX)
            self.readouts(*SMALL, "--steps", "0", "--csv", "b.csv")
        live.terminate()
        live.communicate()
        self.assertEqual({path.name for path in self.folder.iterdir()},
                         {*others, ".whorl-22222222.part", "b.csv", "live.csv"})


class Threads(OutputCase):
    def cores_of_threads(self, *options, **variables):
        """The cores that each thread of a run may use."""
        env = {name: value for name, value in NO_DISPLAY.items() if "OMP_" not in name} | variables
        with subprocess.Popen([WHORL, "run", "empty", "--set", "grid.resolution=256", "--until", "1e6",
                               "--progress", *options], stdout=subprocess.PIPE, env=env) as run:
            run.stdout.readline()
            cores = [os.sched_getaffinity(int(task)) for task in os.listdir(f"/proc/{run.pid}/task")]
            run.kill()
        return cores

    def test_omp_num_threads_is_the_default_and_the_option_wins(self):
        alone = len(self.cores_of_threads("--threads", "1"))
        self.assertEqual(len(self.cores_of_threads(OMP_NUM_THREADS="1")), alone)
        self.assertEqual(len(self.cores_of_threads(OMP_NUM_THREADS="3,2")), alone + 2)
        self.assertEqual(len(self.cores_of_threads("--threads", "2", OMP_NUM_THREADS="1")), alone + 1)

    def test_binding_threads_keeps_every_core_in_use(self):
        free = self.cores_of_threads()
        for variables in ({"OMP_PROC_BIND": "true"}, {"OMP_PLACES": "cores"}):
            bound = self.cores_of_threads(**variables)
            self.assertEqual(len(bound), len(free))
            self.assertEqual(set.union(*bound), set.union(*free))
