// The solver and the renderer in the browser, against the native program.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { eventually, native, newProfile, openWhorl, scratch, SITE_FOLDER, Whorl } from "./harness.js";

const COARSE = ["--set", "grid.resolution=24", "--set", "ink.scale=1"];
/** A transparent picture has no bloom unless it is asked for. */
const CLEAR = ["--transparent", "--look", "bloom=true", "--look", "box=true"];
const EMPTY = "scene=empty&grid.resolution=16&ink.scale=1";
const VIEWPORT = { viewport: { width: 720, height: 480 } };
const read = (name) => fs.readFileSync(path.join(scratch, name));

/** Runs a scene natively, and drops the document on the page, where it opens paused. */
async function openRun(whorl, scene, steps) {
    native("run", scene, "--steps", steps, "--save", `${scene}.whorl`, ...COARSE);
    await whorl.drop({ [`${scene}.whorl`]: read(`${scene}.whorl`) });
    await eventually(async () => (await whorl.page.title()).includes(`${scene}.whorl`), `${scene} opened`);
    await eventually(async () => (await whorl.readouts()).step === steps, `${scene} was shown`);
    await whorl.frames();
}

async function screenshot(whorl) {
    const [name] = await whorl.downloads(() => whorl.page.keyboard.press("Shift+P"));
    return read(name);
}

/**
 * Returns the mean of the first picture, and of its difference from the second. Where the second is
 * clear, the first one's background shows through it, as the window's does around a 3D box.
 */
function compare(whorl, ...pictures) {
    return whorl.page.evaluate(async (encoded) => {
        const bitmaps = await Promise.all(encoded.map((text) =>
            createImageBitmap(new Blob([Uint8Array.from(atob(text), (one) => one.charCodeAt(0))]))));
        const { width, height } = bitmaps[0];
        const context = new OffscreenCanvas(width, height).getContext("2d");
        const [a, b] = bitmaps.map((bitmap) => {
            context.drawImage(bitmaps[0], 0, 0, 2, 2, 0, 0, width, height);
            context.drawImage(bitmap, 0, 0);
            return context.getImageData(0, 0, width, height).data.filter((_, i) => i % 4 < 3);
        });
        const mean = (term) => a.reduce((sum, value, i) => sum + term(value, b[i]), 0) / a.length;
        return { light: mean((one) => one), difference: mean((one, other) => Math.abs(one - other)) };
    }, pictures.map((picture) => picture.toString("base64")));
}

async function assertAlike(whorl, picture, expected, what) {
    const { light, difference } = await compare(whorl, picture, expected);
    assert.ok(light > 3, `${what} is black`);
    assert.ok(difference < 0.05 * light, `${what} differs by ${difference} in ${light}`);
}

/** Checks the page's picture of a document that `openRun` has opened against `whorl render`. */
async function assertLooksNative(whorl, scene, ...flags) {
    const picture = await screenshot(whorl);
    const size = `${picture.readUInt32BE(16)}x${picture.readUInt32BE(20)}`;
    native("render", `${scene}.whorl`, "--steps", 0, "--size", size, "-o", "native.png", ...flags);
    await assertAlike(whorl, picture, read("native.png"), scene);
}

test("steps give the native readouts, and pictures are the native ones, in 2D and 3D", async (t) => {
    const whorl = await openWhorl(t, EMPTY, VIEWPORT);
    for (const [scene, ...flags] of [["jets"], ["wheel"], ["boats"], ["smoke-box", ...CLEAR]]) {
        await openRun(whorl, scene, 40);
        await assertLooksNative(whorl, scene, ...flags);
        await whorl.page.keyboard.press(".");
        await eventually(async () => (await whorl.readouts()).step === 41, "it made a step");
        const here = await whorl.readouts();
        const there = JSON.parse(native("run", `${scene}.whorl`, "--steps", 1, "--json"));
        for (const key of ["energy", "ink"])
            assert.ok(Math.abs(here[key] - there[key]) <= 1e-4 * there[key], `${scene}'s ${key}: ${here[key]}, ${there[key]}`);
    }
});

test("every shader that the views and overlays need is accepted by WebGL", async (t) => {
    const whorl = await openWhorl(t, EMPTY, VIEWPORT);
    const coarse = "grid.resolution=16&ink.scale=1";
    for (const [link, shown] of [
        ["scene=jets&look.view=velocity&look.streamlines=true", "view=velocity"],
        ["scene=jets&look.view=streaks", "view=streaks"],
        ["scene=jets&look.tracers=100&look.rays=true", "tracers=100"],
        ["scene=sphere&look.view=pressure", "view=pressure"],
        ["scene=dam-break&look.view=particles", "view=particles"],
        ["scene=wind-tunnel&measure.from=0&look.view=rms", "view=rms"],
        ["scene=camp-fire&look.tracers=11", "tracers=11"],
        ["scene=camp-fire&show.style=dye&look.tracers=12", "tracers=12"],
        ["scene=fireball&look.tracers=13", "tracers=13"],
        ["scene=fireball&show.style=dye&look.tracers=14", "tracers=14"],
    ]) {
        await whorl.goTo(`${link}&${coarse}`);
        await eventually(async () => (await whorl.look()).some((one) => one.replaceAll('"', "") === shown), shown);
        const { step } = await whorl.readouts();
        await eventually(async () => (await whorl.readouts()).step > step + 2, `${link} ran`);
    }
});

test("a phone that cannot filter floats shows the same picture", async (t) => {
    const pictures = [];
    let whorl;
    for (const filters of [true, false]) {
        const profile = await newProfile(t, VIEWPORT);
        if (!filters)
            await profile.addInitScript(() => {
                const { getExtension } = WebGL2RenderingContext.prototype;
                WebGL2RenderingContext.prototype.getExtension = function (name) {
                    return name === "OES_texture_float_linear" ? null : getExtension.call(this, name);
                };
            });
        whorl = await Whorl.open(profile, EMPTY);
        await openRun(whorl, "jets", 40);
        await whorl.click("Velocity");
        pictures.push(await screenshot(whorl));
    }
    await assertAlike(whorl, pictures[1], pictures[0], "the velocity");
});

test("the work and its picture survive a lost GL context", async (t) => {
    const whorl = await openWhorl(t, EMPTY, VIEWPORT);
    await openRun(whorl, "jets", 40);
    const before = await screenshot(whorl);
    await whorl.page.evaluate(async () => {
        const canvas = document.getElementById("canvas");
        const extension = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
        const event = (name) => new Promise((resolve) => canvas.addEventListener(name, resolve));
        await Promise.all([event("webglcontextlost"), extension.loseContext()]);
        await new Promise(requestAnimationFrame);
        await Promise.all([event("webglcontextrestored"), extension.restoreContext()]);
    });
    await whorl.frames(4);
    await assertAlike(whorl, await screenshot(whorl), before, "the restored picture");
    await whorl.click("Pause");
    await eventually(async () => (await whorl.readouts()).step > 40, "the flow went on");
});

test("a step that would hang the tab is given up, and the reason is shown", async (t) => {
    const whorl = await openWhorl(t, EMPTY, VIEWPORT);
    // A fast processor makes the pressure's sweeps within the limit, so the diffusion adds more.
    const scene = `grid.resolution = 1024
        ink.scale = 1
        ink.diffusion = 1
        fluid.viscosity = 1
        diffusion.sweeps = 20000
        pressure.sweeps = 20000
        [[emitter]]
        at = [0.5, 0.5]`;
    await whorl.drop({ "slow.toml": scene });
    await whorl.notice(/A step takes more than \d s in this browser/);
    assert.match(await whorl.page.title(), /paused/);
});

// Headless Chromium never hides a tab, so this withholds animation frames as a browser then does.
test("it rests while there are no animation frames, and does not catch up afterwards", async (t) => {
    const whorl = await openWhorl(t, EMPTY, VIEWPORT);
    const [hidden, later, shown] = await whorl.page.evaluate(async () => {
        const time = () => JSON.parse(globalThis.whorl.readouts()).time;
        const request = globalThis.requestAnimationFrame;
        const withheld = await new Promise((resolve) => (globalThis.requestAnimationFrame = resolve));
        const times = [time()];
        await new Promise((resolve) => setTimeout(resolve, 1500));
        times.push(time());
        globalThis.requestAnimationFrame = request;
        withheld(performance.now());
        return [...times, time()];
    });
    assert.equal(later, hidden);
    assert.ok(shown > hidden && shown < hidden + 0.3, `it went from ${hidden} to ${shown} s`);
});

// Each step multiplies the fields by e^-0.5, so by step 200 they would have fallen to 1e-43.
test("a fading fluid holds no denormals, which WebAssembly cannot flush", () => {
    const program = path.join(SITE_FOLDER, "../bench/web/whorl_steps.cjs");
    const words = ["dipole", "200", "preset=vivid", "grid.resolution=32", "ink.fade=30", "fluid.fade=30"];
    const { denormals, readouts } = JSON.parse(execFileSync(process.execPath, [program, ...words]));
    assert.equal(denormals, 0);
    assert.equal(readouts.ink, 0);
});

test("the download is under 3 MB with gzip", () => {
    const sizes = fs.readdirSync(SITE_FOLDER).map((name) => gzipSync(fs.readFileSync(path.join(SITE_FOLDER, name))).length);
    assert.ok(sizes.reduce((sum, size) => sum + size) < 3e6);
});
