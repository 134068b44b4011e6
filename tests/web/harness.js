// Serves the built site on loopback, and drives it in the headless Chromium on the PATH.
// WHORL_SITE is the site's folder, and WHORL is the native program.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const SITE = path.resolve(process.env.WHORL_SITE ?? path.join(ROOT, "build-web/site"));
const PROGRAM = path.resolve(process.env.WHORL ?? path.join(ROOT, "build/whorl"));

/** A small, still scene, since rendering is in software. */
export const SMALL = "scene=empty&grid.resolution=32&ink.scale=1&look.bloom=false";

/** The option that leaves a quarter of the pixels to draw, with the same layout. */
export const FEW_PIXELS = { deviceScaleFactor: 0.5 };

/** The server is as plain as a host can be: it does not even know the type of WebAssembly. */
const MEDIA_TYPES = {
    ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml",
    ".txt": "text/plain",
};
const SUB_FOLDER = "/some/folder/";
/** The seconds for which a test waits for anything. */
const PATIENCE = Number(process.env.WHORL_PATIENCE ?? 60);

/** A folder for the files of one test file. */
export const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "whorl-web-"));

/** Returns the first true result of `probe`. Tests wait for things to happen, never for a set time. */
export async function eventually(probe, what, seconds = PATIENCE) {
    for (const deadline = Date.now() + 1000 * seconds; Date.now() < deadline; ) {
        const result = await probe();
        if (result) return result;
        await new Promise((resolve) => setTimeout(resolve, 25));
    }
    return assert.fail(`it never happened that ${what}`);
}

/** Runs the native program in `scratch`, and returns what it prints. */
export function native(...words) {
    return execFileSync(PROGRAM, words.map(String), { cwd: scratch, encoding: "utf8", stdio: "pipe" });
}

function findChromium() {
    const folders = (process.env.PATH ?? "").split(path.delimiter);
    const found = ["chromium", "chromium-browser", "google-chrome"]
        .flatMap((name) => folders.map((folder) => path.join(folder, name)))
        .find((file) => fs.existsSync(file));
    return found ?? assert.fail("there is no chromium on the PATH");
}

/** Serves the site from a sub-folder, and the pages in `scratch` from the root. */
function serve(request, response) {
    const { pathname } = new URL(request.url, "http://localhost");
    if (pathname === "/favicon.ico") return response.writeHead(204).end(); // For plain text's tab.
    const name = path.basename(pathname === SUB_FOLDER ? "index.html" : pathname);
    const file = path.join(pathname.startsWith(SUB_FOLDER) ? SITE : scratch, name);
    if (!fs.statSync(file, { throwIfNoEntry: false })?.isFile()) return response.writeHead(404).end();
    response.writeHead(200, { "Content-Type": MEDIA_TYPES[path.extname(file)] ?? "application/octet-stream" });
    fs.createReadStream(file).pipe(response);
}

async function launch() {
    assert.ok(fs.existsSync(path.join(SITE, "whorl.wasm")), `${SITE} is not built; run scripts/web`);
    const server = http.createServer(serve);
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    server.unref();
    const browser = await chromium.launch({
        executablePath: findChromium(),
        // With no graphics card, compositing is quicker without GL.
        args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-gpu-compositing", "--disable-quic",
               "--disable-background-networking", "--disable-component-update", "--disable-sync"],
    });
    return { browser, origin: `http://127.0.0.1:${server.address().port}` };
}

const { browser, origin } = await launch();
after(async () => {
    await browser.close();
    fs.rmSync(scratch, { recursive: true, force: true });
});

export const SITE_FOLDER = SITE;
/** The address of the site, and that of `scratch`. */
export const ADDRESS = origin + SUB_FOLDER;
export const SCRATCH_ADDRESS = `${origin}/`;

/**
 * Makes a browser profile that is closed when the test `t` ends. An error in the console, an
 * uncaught one, or a request to another host then fails the test, unless it matches `expectedError`.
 * The other options are those of Playwright's `newContext`.
 */
export async function newProfile(t, { expectedError, ...options } = {}) {
    const context = await browser.newContext({ viewport: { width: 800, height: 560 }, ...options });
    context.setDefaultTimeout(1000 * PATIENCE);
    const errors = [];
    context.on("console", (message) => {
        if (message.type() === "error" || /GL_INVALID|WebGL: INVALID/.test(message.text()))
            errors.push(message.text());
    });
    context.on("weberror", (error) => errors.push(String(error.error())));
    context.on("request", (request) => {
        const url = request.url();
        if (/^(http|ws)/.test(url) && !url.startsWith(`${origin}/`)) errors.push(`a request for ${url}`);
    });
    t.after(async () => {
        await context.close();
        assert.deepEqual(errors.filter((error) => !expectedError?.test(error)), []);
    });
    return context;
}

/** Opens the site in a new profile, at a fragment, and waits for its first frame. */
export async function openWhorl(t, fragment = SMALL, options = {}) {
    return Whorl.open(await newProfile(t, options), fragment);
}

/** Whorl in a tab, or in a frame of it. `page` is Playwright's, for the mouse and the keyboard. */
export class Whorl {
    constructor(page, frame = page.mainFrame()) {
        this.page = page;
        this.frame = frame;
    }

    static async open(profile, fragment = SMALL) {
        const whorl = new Whorl(await profile.newPage());
        await whorl.page.goto(ADDRESS + (fragment && `#${fragment}`));
        return whorl.started();
    }

    async started() {
        await eventually(async () => {
            if (await this.frame.isVisible("#reload")) assert.fail(await this.frame.textContent("#status-text"));
            return this.frame.evaluate(() => document.getElementById("status")?.hidden);
        }, "the first frame was drawn");
        return this;
    }

    async reload() {
        await this.page.reload();
        await this.started();
    }

    /** Changes the fragment in the open tab. */
    async goTo(fragment) {
        await this.frame.evaluate((hash) => (location.hash = hash), fragment);
    }

    async readouts() {
        return JSON.parse(await this.frame.evaluate(() => globalThis.whorl.readouts()));
    }

    sceneText() {
        return this.frame.evaluate(() => globalThis.whorl.sceneText());
    }

    /** Returns the keys of the look, each as "KEY=VALUE", that differ from the scene's. */
    look() {
        return this.frame.evaluate(() => globalThis.whorl.look());
    }

    /** Waits until the line of text over the canvas matches, and returns it. */
    async notice(pattern) {
        let text;
        const matches = async () => pattern.test((text = await this.frame.evaluate(() => globalThis.whorl.notice())));
        await eventually(matches, "").catch(() => assert.match(text, pattern));
        return text;
    }

    /** Waits for some animation frames. */
    async frames(count = 2) {
        await this.frame.evaluate(async (left) => {
            while (left-- > 0) await new Promise(requestAnimationFrame);
        }, count);
    }

    /** Lists the controls of the latest frame as {name, x, y, width, height}, in CSS pixels. */
    controls() {
        return this.frame.evaluate(() => {
            const canvas = document.getElementById("canvas");
            const box = canvas.getBoundingClientRect();
            const scale = box.width / canvas.width;
            return globalThis.whorl.controls().map(({ name, x, y, width, height }) => ({
                name, x: box.x + scale * x, y: box.y + scale * y, width: scale * width, height: scale * height,
            }));
        });
    }

    /** Waits until a control is there and has stopped moving. Of several, it is the one on top. */
    async control(name) {
        let before;
        const settled = async () => {
            const now = (await this.controls()).findLast((control) => control.name === name);
            if (now && JSON.stringify(now) === before) return now;
            before = JSON.stringify(now);
            return this.frames();
        };
        return eventually(settled, `the control "${name}" was there`);
    }

    /** Returns a point of a control, at a fraction of its width. */
    async pointOf(name, fraction = 0.5) {
        const { x, y, width, height } = await this.control(name);
        return [x + fraction * width, y + height / 2];
    }

    async click(name, fraction) {
        await this.page.mouse.click(...(await this.pointOf(name, fraction)));
        await this.frames(3);
    }

    async tap(name, fraction) {
        await this.page.touchscreen.tap(...(await this.pointOf(name, fraction)));
        await this.frames(3);
    }

    /** Drags the mouse between two points, which are in CSS pixels. */
    async drag(from, to) {
        await this.page.mouse.move(...from);
        await this.page.mouse.down();
        await this.frames(1);
        await this.page.mouse.move(...to, { steps: 3 });
        await this.frames();
        await this.page.mouse.up();
        await this.frames();
    }

    /** Drops files on the page. Each is a name with its content, or with a number of zero bytes. */
    async drop(files) {
        const encoded = Object.entries(files).map(([name, content]) =>
            [name, typeof content === "number" ? content : Buffer.from(content).toString("base64")]);
        await this.frame.evaluate((all) => {
            const dataTransfer = new DataTransfer();
            for (const [name, content] of all) {
                const bytes = typeof content === "number"
                    ? new Uint8Array(content) : Uint8Array.from(atob(content), (one) => one.charCodeAt(0));
                dataTransfer.items.add(new File([bytes], name));
            }
            const canvas = document.getElementById("canvas");
            for (const type of ["dragover", "drop"])
                canvas.dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true }));
        }, encoded);
    }

    /** Calls `action`, and saves the downloads that it starts in `scratch`. Returns their names. */
    async downloads(action, count = 1) {
        const started = [];
        const collect = (download) => started.push(download);
        this.page.on("download", collect);
        await action();
        await eventually(() => started.length >= count, `${count} downloads began`);
        this.page.off("download", collect);
        for (const download of started) await download.saveAs(path.join(scratch, download.suggestedFilename()));
        return started.map((download) => download.suggestedFilename());
    }
}
