import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { ADDRESS, SITE_FOLDER, newProfile } from "./harness.js";

/** Loads the page after `prepare`, and waits until it shows `text`. */
async function expectMessage(t, text, prepare, { address = ADDRESS, ...options } = {}) {
    const page = await (await newProfile(t, options)).newPage();
    await prepare(page);
    await page.goto(address);
    await page.locator("#status p", { hasText: text }).waitFor();
    assert.ok(await page.getByRole("link", { name: "Licences" }).isVisible());
}

test("the page says that there is no WebGL 2", (t) =>
    expectMessage(t, "needs WebGL 2", (page) => page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null))));

test("the page says that there is no WebAssembly SIMD", (t) =>
    expectMessage(t, "needs WebAssembly SIMD", (page) => page.addInitScript(() => (WebAssembly.validate = () => false))));

test("the page says that there are no WebAssembly exceptions", (t) =>
    expectMessage(t, "needs WebAssembly exceptions", (page) => page.addInitScript(() => delete WebAssembly.Tag)));

test("the page says that it needs JavaScript", async (t) => {
    const page = await (await newProfile(t, { javaScriptEnabled: false })).newPage();
    await page.goto(ADDRESS);
    assert.ok(await page.locator("noscript p").isVisible());
});

test("the page says that it needs a server", (t) =>
    expectMessage(t, "only from a web server", () => {}, { address: pathToFileURL(path.join(SITE_FOLDER, "index.html")).href }));

for (const [file, text] of [["whorl.wasm", "could not be downloaded: the server answered 404"], ["whorl.js", "could not be loaded"]]) {
    test(`the page says that ${file} has not arrived`, (t) =>
        expectMessage(t, text, (page) => page.route(`**/${file}`, (route) => route.fulfill({ status: 404 })), { expectedError: /404/ }));
}
