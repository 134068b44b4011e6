"""Documents, pictures, videos and VTK from the command line, as other programs read them."""

import csv
import json
import os
import resource
import shutil
import signal
import subprocess
import xml.etree.ElementTree as xml
from pathlib import Path

import numpy as np
from PIL import Image
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkIOXML import vtkXMLImageDataReader

from command_line_test import NO_DISPLAY, SMALL, WHORL, ProgramCase
from desktop import eventually

JETS = ["jets", "--set", "grid.resolution=24", "--set", "ink.scale=2"]
PERIODIC = [word for side in ("left", "right", "bottom", "top")
            for word in ("--set", f"edges.{side}.kind=periodic")]
# A spot of ink that crosses half of a periodic box in a second.
MOVING = ["empty", *PERIODIC, "--set", "grid.resolution=32", "--set", "ink.fade=0", "--set",
         'start=[{velocity=[0.5, 0]}, {shape="circle", at=[0.2, 0.7], radius=0.1, color="#ff8020"}]']
DRIFT = [*MOVING, "--look", "shading=false", "--look", "bloom=false"]


def file_size_limit(size):
    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))}


def over_black(rgba):
    return rgba[..., :3] * rgba[..., 3:] / 255


def changes(frames):
    """The mean change from each frame to the next, and from the last back to the first."""
    return np.abs(np.roll(frames, -1, axis=0) - frames).mean(axis=(1, 2, 3))


def spot_position(frame):
    """The centroid of the bright spot, as fractions of the width and height from the top left."""
    weight = np.where(frame[..., 0] > 100, frame[..., 0], 0)
    rows, columns = np.indices(weight.shape) + 0.5
    return (np.average(columns, weights=weight) / weight.shape[1],
            np.average(rows, weights=weight) / weight.shape[0])


class ExportCase(ProgramCase):
    def render(self, name, *arguments):
        result = self.whorl("render", *arguments, "-o", name)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result

    def pixels(self, name):
        with Image.open(self.folder / name) as picture:
            return np.asarray(picture).astype(float)

    def picture(self, *arguments):
        self.render("a.png", *arguments)
        return self.pixels("a.png")

    def probe(self, name):
        output = subprocess.check_output(["ffprobe", "-v", "error", "-of", "json", "-count_frames",
                                          "-show_streams", "-show_format", f"file:{self.folder / name}"])
        return json.loads(output)["streams"][0] | json.loads(output)["format"]

    def raw(self, name, form, number, *options):
        return np.frombuffer(subprocess.check_output(
            ["ffmpeg", "-v", "error", *options, "-i", f"file:{self.folder / name}",
             "-f", "rawvideo", "-pix_fmt", form, "-"]), number)

    def decode(self, name, shape, form="rgb24", *options):
        return self.raw(name, form, "<u2" if "48" in form else "u1", *options).reshape(-1, *shape).astype(float)

    def files(self):
        return {path.name: path.read_bytes() for path in self.folder.iterdir() if path.is_file()}

    def doodle(self):
        """Saves a document of ten steps, and then ten of half the length with a body and a probe."""
        self.readouts(*JETS, "--steps", "10", "--save", "doodle.whorl")
        return self.readouts("doodle.whorl", "--steps", "10", "--save", "doodle.whorl",
                             "--set", f"time.step={1 / 120}", "--set", "obstacle=[{radius=0.1}]",
                             "--set", "probe=[{at=[0.2, 0.2]}]")


class Documents(ExportCase):
    def test_a_saved_run_resumes_and_replays_to_the_same_hash(self):
        whole = self.readouts(*JETS, "--steps", "40")
        half = self.readouts(*JETS, "--steps", "20", "--save", "-it's \"100%\".WHORL")
        for arguments, expected in [(["--steps", "20"], whole), (["--until", str(40 / 60)], whole),
                                    ([], half), (["--replay", "--steps", "40"], whole)]:
            got = self.readouts("-it's \"100%\".WHORL", *arguments)
            self.assertEqual((got["step"], got["hash"]), (expected["step"], expected["hash"]))
        self.readouts(*JETS, "--steps", "0", "--save", "set-up.toml")
        self.assertEqual(self.readouts("set-up.toml", "--steps", "40")["hash"], whole["hash"])

    def test_a_replay_follows_a_change_of_time_step_and_of_the_csvs_columns(self):
        saved = self.doodle()
        self.assertEqual(self.readouts("doodle.whorl", "--csv", "a.csv")["hash"], saved["hash"])
        rows = list(csv.DictReader((self.folder / "a.csv").read_text().splitlines()))
        self.assertEqual([int(row["step"]) for row in rows], list(range(1, 21)))
        self.assertEqual([rows[0]["bodies.0.x"], rows[0]["probes.0.x"]], ["", ""])
        self.assertEqual([rows[-1]["bodies.0.x"], rows[-1]["probes.0.x"]], ["0.5", "0.2"])
        self.assertEqual(self.readouts("doodle.whorl", "--replay", "--until", "0.2")["step"], 14)

    def test_a_document_is_rendered_again_on_a_finer_grid(self):
        saved = self.doodle()
        same = json.loads(self.render("same.png", "doodle.whorl", "--size", "96", "--json").stdout)
        self.assertEqual(same["hash"], saved["hash"])
        fine = json.loads(self.render("fine.mp4", "doodle.whorl", "--set", "grid.resolution=72",
                                      "--size", "96", "--json").stdout)
        self.assertEqual((fine["grid"], len(fine["bodies"])), ([72, 72], 1))
        self.assertAlmostEqual(fine["time"], 0.25)
        frames = self.decode("fine.mp4", (96, 96, 3))
        self.assertEqual(len(frames), 15)
        self.assertGreater(np.corrcoef(frames[-1].flat, self.pixels("same.png").flat)[0, 1], 0.85)

    def test_a_set_view_wins_over_the_look_of_a_document_and_is_saved(self):
        small = ["--steps", "0", "--size", "48"]
        self.readouts(*JETS, "--steps", "10", "--save", "ink.whorl")
        self.readouts("ink.whorl", "--steps", "0", "--set", "view=curl", "--save", "curl.whorl")
        curl = self.picture("ink.whorl", *small, "--view", "vorticity")
        np.testing.assert_array_equal(self.picture("ink.whorl", *small, "--view", "curl"), curl)
        self.assertFalse(np.array_equal(self.picture("ink.whorl", *small), curl))
        np.testing.assert_array_equal(self.picture("curl.whorl", *small), curl)

    def test_likely_mistakes_are_pointed_out(self):
        self.doodle()
        tiny = ["doodle.whorl", "--size", "8"]
        self.assertNotIn("warning", self.render("a%d.png", *tiny).stderr)
        self.assertIn("a4.png", self.render("a%d.png", *tiny, "--replay", "--steps", "3").stderr)
        self.assertIn("--replay", self.render("b.png", *tiny, "--until", "0.1").stderr)
        for arguments, words in [(["doodle.whorl", "--set", "obstacle.0.radius=0.2"], "time zero"),
                                 (["b.png", "--steps", "1"], "is a picture")]:
            result = self.whorl("run", *arguments)
            self.assertEqual(result.returncode, 2)
            self.assertIn(words, result.stderr)

    def test_ctrl_c_still_saves(self):
        with subprocess.Popen([WHORL, "run", *SMALL, "--until", "1e6", "--progress", "--json",
                               "--save", "a.whorl"], cwd=self.folder, stdout=subprocess.PIPE,
                              stderr=subprocess.DEVNULL) as run:
            self.assertRegex(run.stdout.readline(), rb"^progress 0\.\d+\n")
            run.terminate()
            last = json.loads(run.stdout.read().splitlines()[-1])
        self.assertEqual(run.returncode, 1)
        self.assertEqual(self.readouts("a.whorl", "--steps", "0")["hash"], last["hash"])

    def test_a_process_killed_while_it_saves_leaves_the_earlier_document(self):
        earlier = self.readouts(*SMALL, "--steps", "3", "--save", "a.whorl")

        def is_writing(run):
            try:
                return any(link.readlink().parent == self.folder and link.stat().st_size
                           for link in Path(f"/proc/{run.pid}/fd").iterdir())
            except OSError:
                return False

        before = self.files()
        for _ in range(20):  # Again, if it had finished before the signal came.
            with subprocess.Popen([WHORL, "run", "turbulence", "--set", "grid.resolution=512",
                                   "--steps", "1", "--save", "a.whorl"], cwd=self.folder,
                                  stdout=subprocess.DEVNULL) as run:
                while run.poll() is None and not is_writing(run):
                    pass
                run.kill()
            if self.files()["a.whorl"] == before["a.whorl"]:
                break
            (self.folder / "a.whorl").write_bytes(before["a.whorl"])
        self.assertEqual(run.returncode, -signal.SIGKILL)
        self.assertEqual(self.readouts("a.whorl", "--steps", "0")["hash"], earlier["hash"])

    def test_a_full_disk_is_reported_and_keeps_the_earlier_file(self):
        outputs = {"a.whorl": ["run", "--save"], "a.png": ["render", "--size", "200", "-o"]}
        outputs |= {name: outputs["a.png"] for name in ("a.mp4", "a.webm", "a.gif")}
        for name, (command, *options) in outputs.items():
            with self.subTest(name):
                (self.folder / name).write_text("earlier")
                before = self.files()
                result = self.whorl(command, *JETS, "--steps", "30", *options, name,
                                    env=NO_DISPLAY | {"MESA_SHADER_CACHE_DISABLE": "true"},
                                    **file_size_limit(2048))
                self.assert_fails(result, 1, name, "too large")
                self.assertEqual(self.files(), before)
        self.assert_fails(self.whorl("run", "--steps", "0", "--save", "/dev/full"), 1, "No space")

    def test_a_path_that_cannot_be_written_is_found_before_the_run(self):
        for command, option, name in [("run", "--save", "a.whorl"), ("render", "-o", "a.png"),
                                      ("render", "-o", "a.mp4")]:
            result = self.whorl(command, "--until", "1e6", option, f"nowhere/{name}")
            self.assert_fails(result, 1, f"nowhere/{name}", "no folder nowhere")

    def test_a_damaged_or_newer_document_exits_2(self):
        self.readouts(*JETS, "--steps", "3", "--save", "a.whorl")
        good = (self.folder / "a.whorl").read_bytes()
        middle = len(good) // 2
        for bad, word in [(good[:middle], "cut"),
                          (good[:middle] + bytes([good[middle] ^ 1]) + good[middle + 1:], "damaged"),
                          (good[:8] + b"\x63" + good[9:], "newer")]:
            (self.folder / "a.whorl").write_bytes(bad)
            self.assert_fails(self.whorl("run", "a.whorl"), 2, "a.whorl", word)
            self.assert_fails(self.whorl("render", "a.whorl", "-o", "a.png"), 2, "a.whorl", word)
        self.assertEqual(list(self.files()), ["a.whorl"])


class Vtk(ExportCase):
    def series(self, name):
        """The time, the image and its arrays, for each entry of a .pvd file."""
        entries = []
        for entry in xml.parse(self.folder / name).iter("DataSet"):
            reader = vtkXMLImageDataReader()
            reader.SetFileName(str((self.folder / name).parent / entry.get("file")))
            reader.Update()
            image = reader.GetOutput()
            columns, rows, _ = (count - 1 for count in image.GetDimensions())
            cells = image.GetCellData()
            arrays = {cells.GetArrayName(i): vtk_to_numpy(cells.GetArray(i)).reshape(rows, columns, -1)
                      for i in range(cells.GetNumberOfArrays())}
            entries.append((float(entry.get("timestep")), image, arrays))
        return entries

    def test_vtks_reader_finds_the_dumped_fields_at_their_positions(self):
        for layout in ("collocated", "staggered"):
            name = f"out/<{layout}> & \"100%\""
            got = self.readouts(*SMALL, "--set", f"grid.layout={layout}", "--steps", "10", "--every",
                                "4", "--set", "obstacle=[{at=[1, 0.625], radius=0.2}]", "--set",
                                "start=[{heat=2}]", "--vtk", f"{name}.pvd", "--dump", ".")
            flow, ink = self.series(f"{name}.pvd"), self.series(f"{name}-ink.pvd")
            np.testing.assert_allclose([entry[0] for entry in flow], np.array([0, 4, 8, 10]) / 60)
            for _, image, _ in (flow[-1], ink[-1]):
                np.testing.assert_allclose(image.GetBounds(), [0, 1.5, 0, 1, 0, 0])
            arrays = flow[-1][2]
            u, v = (np.load(self.folder / f"{part}.npy") for part in "uv")
            if layout == "staggered":
                u, v = (u[:, 1:] + u[:, :-1]) / 2, (v[1:] + v[:-1]) / 2
            y, x = (np.indices(u.shape) + 0.5) / 12
            gap = np.hypot(x - 1, y - 0.625) - 0.2
            np.testing.assert_array_equal(arrays["solid"][..., 0], gap < 0)
            clear = gap > 0.1
            np.testing.assert_allclose(arrays["velocity"][clear], np.dstack([u, v, 0 * u])[clear],
                                       atol=1e-6)
            for field in ("pressure", "temperature"):
                np.testing.assert_array_equal(arrays[field][..., 0], np.load(self.folder / f"{field}.npy"))
            np.testing.assert_array_equal(ink[-1][2]["ink"], np.load(self.folder / "ink.npy"))
            inner = np.s_[1:4, 1:8]
            curl = 12 * (np.gradient(v, axis=1) - np.gradient(u, axis=0))
            np.testing.assert_allclose(arrays["curl"][..., 0][inner], curl[inner], atol=1e-4)
            self.assertAlmostEqual(np.sqrt(np.mean(arrays["divergence"] ** 2)), got["divergence"],
                                   delta=0.1 * got["divergence"])

    def test_a_liquid_is_written_as_it_is_dumped(self):
        self.readouts("dam-break", "--set", "grid.resolution=16", "--steps", "5", "--vtk", "a.pvd", "--dump", ".")
        arrays = self.series("a.pvd")[-1][2]
        np.testing.assert_array_equal(arrays["liquid"][..., 0], np.load(self.folder / "liquid.npy"))

    def test_a_folder_gets_a_series_from_the_time_that_is_asked_for(self):
        self.readouts(*SMALL, "--until", "1", "--from", "0.75", "--vtk", "fields")
        np.testing.assert_allclose([entry[0] for entry in self.series("fields/flow.pvd")],
                                   np.array([45, 55, 60]) / 60)


class Pictures(ExportCase):
    def test_every_view_gives_a_different_picture(self):
        seen = set()
        for view in "ink divergence velocity pressure vorticity residual streaks hodge temperature".split():
            picture = self.picture(*JETS, "--set", 'start=[{shape="circle", heat=1}]', "--steps", "20",
                                   "--view", view, "--size", "x90")
            self.assertEqual(picture.shape, (90, 272 if view == "hodge" else 90, 3))
            parts = np.array_split(picture, 3 if view == "hodge" else 1, axis=1)
            for part in parts[:2]:  # The third part of the Hodge view is the velocity again.
                self.assertGreater(np.ptp(part[4:-4, 4:-4].sum(axis=2)), 40, view)
                self.assertNotIn(part.tobytes(), seen)
                seen.add(part.tobytes())

    def test_the_box_keeps_its_shape_at_any_size(self):
        picture = self.picture("empty", *SMALL, "--set", 'start=[{color="#ff0000"}]', "--steps", "0",
                               "--size", "301X100")
        self.assertEqual(picture.shape, (100, 301, 3))
        np.testing.assert_array_equal(np.flatnonzero(picture[..., 0].min(axis=0) > 100), range(75, 225))

    def test_a_size_of_the_stated_shape_has_no_bars_although_the_grid_snaps(self):
        red = ["empty", "--set", 'start=[{color="#ff0000"}]', "--steps", "0", "--look", "bloom=false"]
        for box, resolution, options, shape in [
                ("[16, 9]", 128, [], (1080, 1920)),
                ("[1.78, 1]", 8, ["--size", "1280x720"], (720, 1280)),
                ("[9, 16]", 12, ["--size", "270"], (480, 270)),
                ("[4, 3, 2]", 8, ["--size", "400x300", "--look", "slice.face_on=true"], (300, 400)),
                ("[3, 3, 4]", 8, ["--size", "400x300", "--look", "slice.face_on=true", "--look",
                                  "slice.axis=x"], (300, 400))]:
            with self.subTest(box):
                picture = self.picture(*red, "--set", f"domain.size={box}", "--set",
                                       f"grid.resolution={resolution}", *options)
                self.assertEqual(picture.shape[:2], shape)
                self.assertGreater(picture[..., 0].min(), 100)

    def test_tracers_have_trails_even_with_no_step(self):
        still, moving = (self.picture("empty", *PERIODIC, *SMALL, "--set", f"start=[{{velocity=[{speed}, 0]}}]",
                                      "--steps", "0", "--size", "600", "--look", "tracers=20")
                         for speed in (0, 1))
        self.assertGreater((moving > 0).sum(), 5 * (still > 0).sum())
        self.assertGreater(still.max(), 0)

    def test_a_transparent_picture_over_black_is_the_opaque_one(self):
        arguments = [*JETS, "--steps", "30", "--size", "120", "--look", "tracers=30", "--set",
                     "obstacle=[{at=[0.8, 0.8], radius=0.1}]"]
        opaque = self.picture(*arguments, "--look", "bloom=false")
        clear = self.picture(*arguments, "--transparent")
        self.assertLessEqual(np.abs(over_black(clear) - opaque).max(), 1)
        self.assertEqual([clear[0, 0, 3], clear[24, 96, 3]], [0, 255])
        spot = self.picture(*DRIFT, "--steps", "30", "--size", "120", "--transparent")
        fringe = (spot[..., 3] > 20) & (spot[..., 3] < 120)
        self.assertGreater(fringe.sum(), 100)
        self.assertEqual(spot[-1, -1, 3], 0)
        self.assertGreater(spot[fringe][:, 0].min(), 220, "thin ink has a dark fringe")

    def test_a_background_covers_the_box_and_ink_stands_out_from_it(self):
        photo = np.full((40, 80, 3), 255, "u1")
        photo[:, :16], photo[20:, 16:] = (0, 255, 0), (0, 0, 90)
        Image.fromarray(photo).save(self.folder / "photo.png")
        picture = self.picture(*DRIFT, "--set", "show.background=photo.png", "--steps", "0", "--size", "100")
        np.testing.assert_allclose(picture[5, [0, 99]], 255, atol=2)
        np.testing.assert_allclose(picture[95, 70], (0, 0, 90), atol=2)
        self.assertGreater(picture[30, 20, 0], picture[30, 20, 2] + 150)
        np.testing.assert_allclose(picture[22:38, 5:35, 0], 255, atol=2, err_msg="the ink greyed the paper")

    def test_a_numbered_name_gives_a_sequence_and_any_other_percent_is_a_name(self):
        self.render("new %d/50%s-%03d.PNG", *DRIFT, "--until", "1", "--from", "0.5", "--fps", "8",
                    "--size", "64")
        names = sorted(path.name for path in (self.folder / "new %d").iterdir())
        self.assertEqual(names, [f"50%s-00{number}.PNG" for number in (1, 2, 3, 4)])
        places = [spot_position(self.pixels(f"new %d/{name}")) for name in names]
        np.testing.assert_allclose(places, [(0.45 + k / 16, 0.3) for k in (1, 2, 3, 4)], atol=0.005)
        for name in ["100%done.png", "-%s %n 'a'.png"]:
            self.render(name, *DRIFT, "--steps", "2", "--size", "8")
        self.render("a-%03d.png", *DRIFT, "--steps", "2", "--size", "8", "--still")
        self.assertEqual(set(self.files()), {"100%done.png", "-%s %n 'a'.png", "a-%03d.png"})

    def test_bad_usage_exits_2_and_writes_nothing(self):
        for arguments, word in [
                ("", "-o FILE"), ("-o a.jpg", ".webm"), ("-o a.png --view smoke", '"streaks"'),
                ("-o a.png --size 16385x10", "16384"), ("-o a.png --size 0x0", "--size"),
                ("-o a.png --size x", "--size"), ("-o a.png --size 4096 --flipbook 8x8", "16384"),
                ("-o a.png --flipbook 8", "8x8"), ("-o a.png --look glow=1", "bloom"),
                ("-o a.png --look brightness=-1", "brightness"), ("-o a.png --look bloom", "KEY=VALUE"),
                ("-o a.mp4 --transparent", ".webm"), ("-o a.gif --fps 60", "50"),
                ("-o a.mp4 --from 9", "--from"), ("-o a.mp4 --loop", "four frames"),
                ("-o a.png --loop", "%04d"), ("-o a.mp4 --flow-map", ".png"),
                ("-o a.gif --bits 16", ".png"), ("-o a.png --flow-map --bits 12", "8 or 16"),
                ("-o a.png --vtk a", "whorl run")]:
            with self.subTest(arguments):
                self.assert_fails(self.whorl("render", "--steps", "1", *arguments.split()), 2, word)
        self.assert_fails(self.whorl("render", "-o", "a.png"), 2, "--steps")
        self.assertFalse(self.files())

    def test_with_no_driver_it_says_what_to_install(self):
        result = self.whorl("render", "--steps", "1", "-o", "a.png",
                            env=NO_DISPLAY | {"__EGL_VENDOR_LIBRARY_DIRS": str(self.folder)})
        self.assert_fails(result, 1, "EGL", "libegl-mesa0")


class Videos(ExportCase):
    def fake_ffmpeg(self, script):
        (self.folder / "bin").mkdir(exist_ok=True)
        (self.folder / "bin/ffmpeg").write_text(f"#!/bin/sh\n{script}\n")
        (self.folder / "bin/ffmpeg").chmod(0o755)
        return NO_DISPLAY | {"PATH": f"{self.folder / 'bin'}:{os.environ['PATH']}"}

    def test_each_format_plays_at_true_speed_in_true_colours(self):
        last = self.picture(*DRIFT, "--until", "1", "--size", "96")
        for name, codec, rate in [("-a 'b' %03d.mp4", "h264", 60), ("pipe:1.WebM", "vp9", 60),
                                  ("[a];b,c.gif", "gif", 25)]:
            with self.subTest(name):
                self.render(name, *DRIFT, "--until", "1", "--size", "96")
                facts = self.probe(name)
                self.assertEqual((facts["codec_name"], int(facts["nb_read_frames"])), (codec, rate))
                self.assertAlmostEqual(float(facts["duration"]), 1, delta=0.01)
                if codec != "gif":
                    self.assertEqual([facts["color_space"], facts["color_range"]], ["bt709", "tv"])
                frames = self.decode(name, (96, 96, 3))
                np.testing.assert_allclose(spot_position(frames[rate * 2 // 5 - 1]), (0.4, 0.3), atol=0.005)
                spot = np.s_[25:33, 63:71]
                np.testing.assert_allclose(frames[-1][spot].mean(axis=(0, 1)),
                                           last[spot].mean(axis=(0, 1)), atol=3)

    def test_odd_sizes_and_transparency_work(self):
        self.assertIn("even", self.render("a.mp4", *DRIFT, "--steps", "0", "--size", "33x31").stderr)
        self.assertEqual([self.probe("a.mp4")[side] for side in ("width", "height")], [34, 32])
        for name, options in [("a.webm", ["-c:v", "libvpx-vp9"]), ("a.gif", [])]:
            self.render(name, *DRIFT, "--until", "1", "--fps", "3", "--size", "33x33", "--transparent")
            alpha = self.decode(name, (33, 33, 4), "rgba", *options)[-1, ..., 3]
            self.assertGreater(alpha[10, 23], 150)
            self.assertLess(alpha[10, 12], 30)

    def test_without_ffmpeg_it_says_so_before_any_step(self):
        result = self.whorl("render", "--until", "1e6", "-o", "a.mp4", env=NO_DISPLAY | {"PATH": "."})
        self.assert_fails(result, 1, "apt install ffmpeg", "%04d.png")
        self.assertFalse(self.files())

    def test_a_failing_ffmpeg_is_quoted_and_keeps_the_earlier_file(self):
        (self.folder / "a.mp4").write_text("earlier")
        for script in ["echo no encoder >&2; exit 3", "cat >/dev/null; echo no encoder >&2; exit 3"]:
            result = self.whorl("render", *DRIFT, "--steps", "9", "--size", "300", "-o", "a.mp4",
                                env=self.fake_ffmpeg(script))
            self.assert_fails(result, 1, "a.mp4", "no encoder", "status 3")
            self.assertEqual(self.files(), {"a.mp4": b"earlier"})

    def test_cancelling_keeps_the_earlier_file(self):
        (self.folder / "a.mp4").write_text("earlier")
        with subprocess.Popen([WHORL, "render", *DRIFT, "--until", "1e6", "--size", "64", "-o",
                               "a.mp4", "--progress"], cwd=self.folder, stdout=subprocess.PIPE,
                              stderr=subprocess.DEVNULL) as run:
            run.stdout.readline()
            run.terminate()
            eventually(run.poll, "it stopped")
        self.assertEqual(run.returncode, 1)
        self.assertEqual(self.files(), {"a.mp4": b"earlier"})

    def ffmpeg_with(self, *encoders):
        """Fakes an ffmpeg that lists these H.264 encoders. Only libopenh264 works, through the real libx264."""
        listed = "".join(f"echo ' V....D {name}  H.264'; " for name in ["libx264rgb", *encoders])
        return self.fake_ffmpeg(f"""
            case "$*" in
                *-encoders*) {listed}exit;;
                *libopenh264*) exec {shutil.which("ffmpeg")} $(echo "$*" | sed s/libopenh264/libx264/);;
            esac
            echo Unknown encoder >&2; exit 1""")

    def test_without_libx264_an_encoder_that_works_is_used(self):
        video = ["render", *DRIFT, "--steps", "3", "--size", "32", "-o", "a.mp4"]
        result = self.whorl(*video, env=self.ffmpeg_with("h264_nvenc", "h264_v4l2m2m"))
        self.assert_fails(result, 1, "a.mp4", "no H.264 encoder", ".webm")
        self.assertFalse(self.files())
        result = self.whorl(*video, env=self.ffmpeg_with("h264_nvenc", "libopenh264"))
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertEqual(self.probe("a.mp4")["nb_read_frames"], "3")

    def test_the_frames_carry_the_colour_tags_as_ffmpeg_7_needs(self):
        ignoring_options = self.fake_ffmpeg(
            f'exec {shutil.which("ffmpeg")} $(echo "$*" | sed -E "s/ -color[a-z_]+ [^ ]+//g")')
        for name in ("a.mp4", "a.webm"):
            self.whorl("render", *DRIFT, "--steps", "3", "--size", "32", "-o", name, env=ignoring_options)
            facts = self.probe(name)
            self.assertEqual([facts[f"color_{tag}"] for tag in ("space", "primaries", "transfer", "range")],
                             ["bt709", "bt709", "iec61966-2-1", "tv"])


class Mipmaps(ExportCase):
    """Game engines average straight colours and alpha apart."""

    @staticmethod
    def puff(color, *settings):
        return ["empty", "--set", "grid.resolution=24", "--set", "ink.fade=0", *settings, "--set",
                f'start=[{{shape="circle", radius=0.2, color="{color}"}}]', "--until", "0.3",
                "--transparent", "--look", "shading=false", "--size", "64"]

    @staticmethod
    def levels(rgba):
        while min(rgba.shape[:2]) > 1:
            rgba = rgba.reshape(len(rgba) // 2, 2, -1, 2, 4).mean(axis=(1, 3))
            yield rgba

    def assert_white_over_white(self, rgba, least=254):
        self.assertEqual(rgba[..., 3].min(), 0)
        self.assertGreater(rgba[..., 3].max(), 100)
        for level in self.levels(rgba):
            self.assertGreaterEqual((over_black(level) + 255 - level[..., 3:]).min(), least)

    def test_white_ink_stays_white_in_every_kind_of_output(self):
        puff = self.puff("#ffffff")
        self.assert_white_over_white(self.picture(*puff))
        self.assert_white_over_white(self.picture(*puff, "--flipbook", "2x2"))
        self.render("s%d.png", *puff, "--fps", "4")
        self.assert_white_over_white(self.pixels("s1.png"))
        self.render("a.webm", *puff, "--fps", "4")
        self.assertGreater(self.decode("a.webm", (64, 64, 4), "rgba", "-c:v", "libvpx-vp9")[..., :3].min(), 250)

    def test_clear_texels_have_the_colour_of_the_nearest_ink(self):
        spots = ('start=[{shape="circle", at=[0.25, 0.5], radius=0.1, color="#ff0000"},'
                 '{shape="circle", at=[0.75, 0.5], radius=0.1, color="#0000ff"}]')
        rgba = self.picture(*self.puff("#ffffff"), "--set", spots)
        np.testing.assert_array_equal(rgba[32, [2, 61], 3], 0)
        np.testing.assert_allclose(rgba[32, [2, 61], :3], [(255, 0, 0), (0, 0, 255)], atol=45)

    def test_the_empty_cells_of_a_flipbook_have_the_colour_of_the_others(self):
        fading = [*self.puff("#00ff00"), "--set", "ink.fade=60", "--from", "0"]
        atlas = self.picture(*fading, "--flipbook", "4x4", "--no-loop")
        self.assertEqual(atlas[-64:, -64:, 3].max(), 0)
        self.assertGreater(atlas[..., 1].min(), 240)
        self.assertLess(atlas[-64:, -64:, 0].max(), 60)

    def test_smoke_in_3d_has_no_rim_darker_than_itself(self):
        rgba = self.picture("empty", "--set", "domain.size=[1, 1, 1]", "--set", "grid.resolution=12", "--set",
                            'start=[{shape="sphere", radius=0.25, color="#ffffff"}]', "--steps", "0",
                            "--transparent", "--look", "shading=false", "--look", "box=false", "--size", "64x64")
        darkest = rgba[rgba[..., 3] >= 16][:, :3].min()
        self.assertGreater(darkest, 128)
        self.assertEqual(rgba[..., 3].min(), 0)
        self.assertGreaterEqual(rgba[..., :3].min(), darkest - 16)


class GameArt(ExportCase):
    WAVES = ["empty", *PERIODIC, "--set", "grid.resolution=64", "--set", "domain.size=[2, 1]"]

    @staticmethod
    def waves(rows, columns):
        """A periodic flow at the centres of a raster, from its top row."""
        y, x = np.indices((rows, columns)) + 0.5
        x, y = 2 * np.pi * x / columns, 2 * np.pi * (1 - y / rows)
        return np.dstack([1.5 * np.sin(y + 1), 0.5 * np.cos(x + 2) - 0.25])

    def flow_map(self, *options):
        """Renders a flow map with no OpenGL driver. Returns the process, the text chunks and the pixels."""
        self.readouts(*self.WAVES, "--steps", "0", "--load", ".", "--save", "a.whorl")
        result = self.whorl("render", "a.whorl", "--flow-map", "-o", "a.png", *options,
                            env=NO_DISPLAY | {"__EGL_VENDOR_LIBRARY_DIRS": str(self.folder)})
        self.assertEqual(result.returncode, 0, result.stderr)
        with Image.open(self.folder / "a.png") as picture:
            form = "rgb48le" if "16" in options else "rgb24"
            return result, picture.info, self.decode("a.png", (*picture.size[::-1], 3), form)[0]

    def test_a_flow_map_decodes_to_its_flow_at_any_size_and_so_tiles(self):
        for k, part in enumerate("uv"):
            np.save(self.folder / f"{part}.npy", self.waves(64, 128)[::-1, :, k])
        for options, shape, middle, up, error in [
                ([], (64, 128), 128, 1, 0.006),
                (["--bits", "16", "--flow-y", "down"], (64, 128), 32768, -1, 3e-5),
                (["--bits", "16", "--size", "501x333", "--flow-scale", "2"], (333, 501), 32768, 1, 0.002),
                (["--size", "50x40"], (40, 50), 128, 1, 0.013)]:
            result, notes, codes = self.flow_map(*options)
            scale = float(notes["Flow scale"])
            self.assertEqual(scale, 2 if "--flow-scale" in options else 1.5)
            self.assertIn(f"scale {scale:g}", result.stdout)
            self.assertFalse({"gamma", "srgb"} & set(notes))
            flow = scale * (codes[..., :2] - middle) / (middle - 1) * (1, up)
            np.testing.assert_allclose(flow, self.waves(*shape), atol=error, rtol=0)
        self.assertIn("cut off", self.flow_map("--flow-scale", "1")[0].stderr)

    def test_still_fluid_is_exactly_the_middle_code(self):
        np.save(self.folder / "u.npy", np.zeros((64, 128)))
        self.assertTrue((self.flow_map()[2] == (128, 128, 0)).all())

    def test_a_sequence_of_flow_maps_shares_the_scale_of_its_fastest(self):
        self.render("f%d.png", *MOVING, "--set", "forces.wind=[2, 0]", "--until", "1", "--fps", "2", "--flow-map")
        with Image.open(self.folder / "f1.png") as first:
            speed = float(first.info["Flow scale"]) * (first.getpixel((0, 0))[0] - 128) / 127
        self.assertAlmostEqual(speed, 2 - 1.5 * np.exp(-0.5), delta=0.02)
        self.assertIn(self.pixels("f2.png")[..., 0].max(), (254, 255))

    def flipbook(self, *arguments):
        atlas = self.picture(*arguments, "--flipbook", "6x4", "--size", "48x48")
        self.assertEqual(atlas.shape[:2], (4 * 48, 6 * 48))
        return atlas.reshape(4, 48, 6, 48, -1).swapaxes(1, 2).reshape(24, 48, 48, -1)

    def test_a_flipbook_says_when_it_cannot_keep_the_rate_that_was_asked(self):
        book = ["render", *JETS, "--flipbook", "2x2", "--size", "16", "--fps", "10", "-o", "a.png"]
        self.assertEqual(self.whorl(*book, "--until", "1").stderr, "")
        for span in (["--until", "0.3"], ["--until", "1", "--from", "0.7"]):
            self.assertIn("over 0.3 s, so --fps 10 does not hold", self.whorl(*book, *span).stderr)

    def test_a_look_may_have_spaces_around_its_equals_sign(self):
        still = [*JETS, "--steps", "9", "--size", "32", "--look"]
        np.testing.assert_array_equal(self.picture(*still, " brightness = 2 "),
                                      self.picture(*still, "brightness=2"))

    def test_a_flipbook_is_in_reading_order_and_its_loop_point_has_the_smallest_change(self):
        plain = self.flipbook(*DRIFT, "--until", "1", "--no-loop")
        np.testing.assert_allclose([spot_position(frame)[0] for frame in plain],
                                   0.3 + np.arange(1, 25) / 60, atol=0.005)
        self.assertGreater(changes(plain)[-1], 3 * changes(plain)[:-1].max())
        for frames in (self.flipbook(*JETS, "--until", "2"),
                       over_black(self.flipbook(*JETS, "--until", "2", "--transparent"))):
            steps = changes(frames)
            self.assertLessEqual(steps[-1], 1.05 * steps[:-1].min())
            self.assertLess(steps.max(), 2.5 * np.median(steps), "the jump has only moved")

    def test_a_loop_ends_on_the_frame_before_its_first(self):
        for view in ("ink", "streaks"):
            arguments = [*JETS, "--until", "2", "--from", "1", "--fps", "24", "--size", "48", "--view", view]
            self.render("plain-%d.png", *arguments)
            self.render("loop-%d.png", *arguments, "--loop")
            plain = np.array([self.pixels(f"plain-{k + 1}.png") for k in range(24)])
            loop = np.array([self.pixels(path) for path in
                             sorted(self.folder.glob("loop-*"), key=lambda path: int(path.stem[5:]))])
            self.assertEqual(len(loop), 18)
            np.testing.assert_array_equal(loop[[-1, 0]], plain[[5, 6]])
            self.assertLessEqual(changes(loop)[-1], changes(loop)[:-1].max())
            # Half way through the fade, as light and not as codes.
            np.testing.assert_allclose(loop[14], ((plain[20] ** 2.2 + plain[2] ** 2.2) / 2) ** (1 / 2.2), atol=6)
