import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { FEW_PIXELS, ROOT, SMALL, eventually, native, openWhorl, scratch } from "./harness.js";
import { png, sizeOfPng } from "./pictures.js";

const FIXTURES = path.join(ROOT, "tests/fixtures");
const COARSE = "format = 2\ngrid.resolution = 32\nink.scale = 1\n";

const inScratch = (name) => path.join(scratch, name);

/** Returns the readouts of a document as the native program opens it. */
const nativeReadouts = (file) => JSON.parse(native("run", file, "--steps", 0, "--threads", 1, "--json"));

/** The sums over a field differ in their last digits between instruction sets. */
function assertSameFlow(found, wanted) {
    assert.deepEqual([found.step, found.grid], [wanted.step, wanted.grid]);
    for (const key of ["time", "energy"])
        assert.ok(Math.abs(found[key] - wanted[key]) <= 1e-5 * wanted[key], `${key}: ${found[key]}, ${wanted[key]}`);
}

test("files", async (t) => {
    const whorl = await openWhorl(t, SMALL, FEW_PIXELS);
    const { page } = whorl;
    const fromMenu = async (item) => (await whorl.click("File"), whorl.click(item));

    await t.test("a document goes from the desktop to the browser, and back with an edit", async () => {
        native("run", "tunnel", "--set", "grid.resolution=24", "--steps", 20, "--save", "Übung 1.whorl");
        const picker = page.waitForEvent("filechooser");
        await fromMenu("Open…");
        await (await picker).setFiles(inScratch("Übung 1.whorl"));
        await whorl.notice(/^Opened Übung 1.whorl\./);
        assertSameFlow(await whorl.readouts(), nativeReadouts("Übung 1.whorl"));

        await whorl.drag([150, 250], [250, 270]);
        await page.keyboard.press(".");
        await eventually(async () => (await whorl.readouts()).step === 21, "it made a step");
        assert.deepEqual(await whorl.downloads(() => page.keyboard.press("Control+s")), ["Übung 1.whorl"]);
        await whorl.notice(/^Downloaded Übung 1.whorl$/);
        assertSameFlow(nativeReadouts("Übung 1.whorl"), await whorl.readouts());
    });

    await t.test("the measurements are downloaded as CSV", async () => {
        const [name] = await whorl.downloads(() => fromMenu("Download CSV"));
        assert.match(name, /^[\w-]+-history\.csv$/);
        const [header, row] = fs.readFileSync(inScratch(name), "utf8").split("\n").map((line) => line.split(","));
        assert.ok(header.includes("time") && row.length === header.length);
        await whorl.notice(/^Downloaded [^/]*$/);
    });

    await t.test("a picture and a video show the box, without the panel", async () => {
        const [picture] = await whorl.downloads(() => fromMenu("Download picture"));
        const [width, height] = sizeOfPng(fs.readFileSync(inScratch(picture)));
        assert.ok(width > 150 && height > 30 && width < FEW_PIXELS.deviceScaleFactor * (await whorl.control("File")).x);

        await fromMenu("Export…");
        await whorl.click("Record a video");
        await whorl.frames(10);
        const [video] = await whorl.downloads(() => whorl.click("Stop"));
        assert.match(video, /^Übung 1\.(mp4|webm)$/);
        const [stream] = JSON.parse(execFileSync("ffprobe", [
            "-v", "error", "-count_frames", "-show_streams", "-of", "json", inScratch(video)])).streams;
        assert.ok(Math.abs(stream.width / stream.height - 4) < 0.15, "the tunnel is 4 by 1");
        assert.ok(stream.nb_read_frames >= 5);
    });

    await t.test("every stored scene and document opens", async () => {
        const names = fs.readdirSync(FIXTURES).filter((name) => /\.(whorl|toml)$/.test(name));
        assert.ok(names.length >= 11);
        for (const name of names) {
            await whorl.drop({ [name]: fs.readFileSync(path.join(FIXTURES, name)) });
            await whorl.notice(new RegExp(`^Opened ${name}`));
            if (name.endsWith(".whorl"))
                assertSameFlow(await whorl.readouts(), nativeReadouts(path.join(FIXTURES, name)));
        }
    });

    await t.test("a scene for the GPU engine runs on the CPU, and says so", async () => {
        await whorl.drop({ "gpu.toml": `${COARSE}engine = "gpu"` });
        await whorl.notice(/GPU engine/);
        await page.keyboard.press(".");
        await eventually(async () => (await whorl.readouts()).step === 1, "it made a step");
        assert.match(await whorl.sceneText(), /engine = "gpu"/);
        await page.keyboard.press("F2");
        await whorl.notice(/^Engine: CPU/);
    });

    await t.test("a scene finds a picture that is dropped with it, and is downloaded with it", async () => {
        const scene = `${COARSE}[[obstacle]]\nshape = "picture"\npicture = "../Pictures/half.png"\n`;
        await whorl.drop({ "wall.toml": scene });
        await whorl.notice(/^Not opened: wall.toml:6: .*"half.png" is missing; open or drop it together/);
        await whorl.drop({ "half.png": png(16, 16), "wall.toml": scene });
        await whorl.notice(/^Opened wall.toml/);
        assert.deepEqual((await whorl.downloads(() => fromMenu("Download scene"), 2)).sort(), ["half.png", "wall.toml"]);
        assert.equal(nativeReadouts("wall.toml").bodies.length, 1);
    });

    await t.test("a picture alone is imported", async () => {
        await whorl.drop({ "<b>%s.png": png(16, 16) });
        await whorl.click("Use as Background");
        await eventually(async () => /background = "<b>%s.png"/.test(await whorl.sceneText()), "it was imported");
        // The edit takes effect in a later frame, and then dismisses any error that is shown.
        await whorl.frames(3);
    });

    await t.test("a bad file is refused by its name alone", async () => {
        for (const [name, content, reason] of [
            ["big.toml", 9 << 20, /^Not opened: big.toml: it is past the limit of 8 MB/],
            ["cut.whorl", fs.readFileSync(path.join(FIXTURES, "format-4.whorl")).subarray(0, 200), /^Not opened: cut.whorl: /],
            ["../a\n.toml", "colour = 1", /^Not opened: \.\._a_\.toml:1: unknown key/],
            ["tunnel", "[", /^Not opened: tunnel.file:1: /],
        ]) {
            await whorl.drop({ [name]: content });
            await whorl.notice(reason);
        }
    });

    await t.test("what the browser lacks is absent or explained", async () => {
        await page.keyboard.press("F2");
        await whorl.notice(/GPU engine needs Whorl on a desktop/);
        await whorl.click("File");
        await whorl.control("Open…");
        const names = (await whorl.controls()).map((control) => control.name);
        assert.deepEqual(names.filter((name) => /Quit|Save as|format-1\.toml/.test(name)), []);
    });

    await t.test("the File menu leads to the licences", async () => {
        const opened = page.waitForEvent("popup");
        await page.mouse.click(...(await whorl.pointOf("Licences")));
        assert.match(await (await opened).textContent("body"), /imgui/);
    });
});
