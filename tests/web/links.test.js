import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { deflateSync, inflateSync } from "node:zlib";

import { ADDRESS, FEW_PIXELS, ROOT, SCRATCH_ADDRESS, SMALL, Whorl, eventually, newProfile, openWhorl, scratch } from "./harness.js";
import { png } from "./pictures.js";

const FORMAT_1 = fs.readFileSync(path.join(ROOT, "tests/fixtures/link-1.txt"), "utf8").trim();
const COARSE = "format = 2\ngrid.resolution = 32\nink.scale = 1\n";

/** Makes a fragment as docs/browser.md says. */
function linkTo(toml, ...parts) {
    return ["link=1", ...parts, `toml=${deflateSync(toml).toString("base64url")}`].join("&");
}

/** Runs in the page. It closes the message dialog, if that is open, and returns what it showed. */
function takeMessage() {
    const dialog = document.getElementById("message");
    if (!dialog.open) return null;
    dialog.close();
    const { textContent, childElementCount } = document.getElementById("message-text");
    return { text: textContent, elements: childElementCount };
}

async function shareLink(whorl) {
    await whorl.page.keyboard.press("Shift+S");
    await whorl.page.locator("#share[open]", { hasText: "The link has been copied." }).waitFor();
    const link = await whorl.page.evaluate(() => navigator.clipboard.readText());
    await whorl.page.click("#share button:text('Close')");
    return link;
}

test("links", async (t) => {
    const profile = await newProfile(t, { ...FEW_PIXELS, permissions: ["clipboard-read", "clipboard-write"] });
    const whorl = await Whorl.open(profile, FORMAT_1);
    const { page } = whorl;

    await t.test("a link of format 1 opens whole", async () => {
        const scene = await whorl.sceneText();
        for (const line of ['title = "Wedge für Übung 1"', "viscosity = 0.002", 'speed = "0.5 + 0.1*sin(t)"',
                            'picture = "my wedge.png"', 'text = "Hi"'])
            assert.ok(scene.includes(line), line);
        assert.deepEqual(await whorl.look(), ['view="vorticity"', "range.vorticity=12.5"]);
    });

    await t.test("a shared link opens the same scene with the same look", async () => {
        await page.keyboard.press("Space");
        await page.keyboard.press("v");
        await page.keyboard.press("4");
        await whorl.frames();
        const [scene, look] = [await whorl.sceneText(), await whorl.look()];
        await whorl.click("File");
        await whorl.click("Share a link…");
        await page.getByText("The link has been copied.").waitFor();
        const link = await page.evaluate(() => navigator.clipboard.readText());
        assert.ok(link.startsWith(`${ADDRESS}#link=1&`));
        assert.equal(inflateSync(Buffer.from(link.split("&toml=")[1], "base64url")).toString(), scene);
        assert.match(await page.inputValue("#share-code"), /^<iframe src="http:[^"]*#embed&#38;link=1/);
        await page.click("#share button:text('Close')");

        const student = await openWhorl(t, link.split("#")[1], FEW_PIXELS);
        assert.equal(await student.sceneText(), scene);
        assert.deepEqual(await student.look(), look);
        assert.ok(look.includes('view="pressure"'));
        await student.page.close();
    });

    await t.test("a new fragment opens at once, and undo brings the unsaved work back", async () => {
        const work = await whorl.sceneText();
        await whorl.goTo(`${SMALL}&fluid.viscosity=1e+0`);
        await whorl.notice(/Ctrl\+Z goes back to your unsaved work/);
        assert.match(await whorl.sceneText(), /viscosity = 1\b/);
        await page.keyboard.press("Control+z");
        await eventually(async () => (await whorl.sceneText()) === work, "the work came back");
    });

    await t.test("a scene of the gallery is shared by its name", async () => {
        await whorl.goTo("scene=Empty&look.view=pressure");
        await eventually(async () => /title = "Empty"/.test(await whorl.sceneText()), "the scene opened");
        assert.equal(await shareLink(whorl), `${ADDRESS}#scene=empty&look.view=pressure`);
    });

    await t.test("a picture that does not fit is reduced", async () => {
        const noise = png(400, 300, (x, y) => createHash("md5").update(`${x},${y}`).digest()[0]);
        await whorl.drop({ "noise.toml": `${COARSE}show.background = "noise.png"`, "noise.png": noise });
        await whorl.notice(/Opened noise.toml/);
        await eventually(() => page.url() === ADDRESS, "the address no longer named another scene");
        const link = await shareLink(whorl);
        assert.ok(noise.length > 100_000 && link.length < 62_000);
        assert.match(await page.textContent("#share-notes"), /noise.png was reduced to \d+ × \d+ pixels/);
        await whorl.goTo(link.split("#")[1]);
        await whorl.notice(/Opened the link/);
        assert.match(await whorl.sceneText(), /background = "noise.png"/);
    });

    await t.test("a hostile or broken link is refused with its reason, and changes nothing", async () => {
        await page.keyboard.press("Space");
        const before = await whorl.sceneText();
        const texts = Array.from({ length: 17 }, (_, i) => `[[start]]\nshape = "text"\ntext = "${i}"\n`);
        const markup = "<img src=x onerror=alert(1)>";
        for (const [fragment, reason] of [
            ...[5, 20, 100, FORMAT_1.indexOf("toml="), -200, -3, -1].map((end) => [FORMAT_1.slice(0, end), /cut off/]),
            [FORMAT_1.replace(/.(?=.{40}$)/, (one) => (one === "A" ? "B" : "A")), /cut off or damaged/],
            ["scene=%E0%A4%A", /cut off or damaged/],
            ["link=2&other=format", /newer Whorl/],
            ["scene=tunel", /did you mean "tunnel"/],
            ["scene=tunnel&fluid.viscocity=1", /The link: unknown key .* did you mean "fluid.viscosity"/],
            ["scene=noise.toml", /not a scene of the gallery/],
            ["scene=empty&show.background=noise.png", /"noise.png" is missing/],
            [linkTo(`${COARSE}show.background = "/files/noise.png"`), /is missing/],
            [linkTo(Buffer.alloc(16 << 20, " ")), /limit of 1 MB/],
            ["scene=empty&grid.resolution=4096&ink.scale=1", /cells, past the limit .* for a link/],
            ["scene=empty&grid.resolution=512&ink.scale=8", /cells of ink, past the limit/],
            ["scene=smoke-box&grid.resolution=256&ink.scale=1", /cells, past the limit/],
            [linkTo(COARSE + "[[emitter]]\n".repeat(1001)), /1001 objects/],
            [linkTo(`grid.resolution = 1024\n${"[[start]]\n".repeat(100)}`), /too many obstacles and starts/],
            [linkTo(COARSE + texts.join("")), /too many pictures and texts/],
            [linkTo(COARSE, `picture.a=${png(2049, 1).toString("base64url")}`), /limit of 2048 a side/],
            [linkTo(COARSE, "picture.a=AAAA"), /not a PNG or JPEG/],
            [linkTo(`${COARSE}fluid.viscosity = -1`), /The link's scene:4: .*viscosity/],
            [`scene=${encodeURIComponent(markup)}`, /<img src=x onerror/],
        ]) {
            await whorl.goTo(fragment);
            const shown = await eventually(() => page.evaluate(takeMessage), `${fragment.slice(0, 60)} was refused`);
            assert.match(shown.text, reason);
            assert.equal(shown.elements, 0);
        }
        assert.equal(await whorl.sceneText(), before);
    });

    await t.test("a title stays text in the embed code", async () => {
        const title = '"><script>alert(1)</script>';
        await whorl.goTo(linkTo(`${COARSE}title = '${title}'`));
        await eventually(async () => (await page.title()).startsWith(title), "the scene opened");
        await shareLink(whorl);
        const parsed = await page.evaluate(() => {
            const { body } = new DOMParser().parseFromString(document.getElementById("share-code").value, "text/html");
            return [...body.querySelectorAll("*")].map((one) => [one.tagName, one.title]);
        });
        assert.deepEqual(parsed, [["IFRAME", title]]);
    });
});

test("an embedded flow", async (t) => {
    fs.writeFileSync(path.join(scratch, "notes.html"), `<!doctype html><link rel="icon" href="data:,">
        <body style="margin: 0; height: 4000px"><iframe src="${ADDRESS}#embed&${SMALL}"
        style="display: block; width: 320px; height: 200px; border: 0"></iframe><input autofocus>`);
    const page = await (await newProfile(t, FEW_PIXELS)).newPage();
    await page.goto(`${SCRATCH_ADDRESS}notes.html`);
    const whorl = await new Whorl(page, page.frames()[1]).started();
    const step = async () => (await whorl.readouts()).step;

    await t.test("shows no control, and leaves the focus where it is", async () => {
        await whorl.frames();
        assert.deepEqual(await whorl.controls(), []);
        assert.equal(await page.evaluate(() => document.activeElement.tagName), "INPUT");
    });

    await t.test("can be stirred", async () => {
        await whorl.drag([100, 100], [220, 100]);
        await eventually(async () => (await whorl.readouts()).energy > 0, "the fluid moved");
    });

    await t.test("lets the wheel scroll the page, and rests while it is out of view", async () => {
        await page.mouse.wheel(0, 1000);
        await eventually(() => page.evaluate(() => scrollY === 1000), "the page scrolled");
        await whorl.frames(5);
        const resting = await step();
        await whorl.frames(10);
        assert.equal(await step(), resting);
        await page.evaluate(() => scrollTo(0, 0));
        await eventually(async () => (await step()) > resting, "it ran on");
    });

    await t.test("stores nothing", async () => {
        await whorl.frame.evaluate(() => dispatchEvent(new Event("pagehide")));
        const stored = await page.evaluate(async () =>
            [localStorage.length, sessionStorage.length, (await indexedDB.databases()).length]);
        assert.deepEqual(stored, [0, 0, 0]);
    });
});
