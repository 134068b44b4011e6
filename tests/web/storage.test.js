import assert from "node:assert/strict";
import { test } from "node:test";

import { ADDRESS, FEW_PIXELS, SMALL, Whorl, eventually, newProfile, openWhorl } from "./harness.js";

/** Pauses and stirs. Returns the energy, by which the work is known again. */
async function stir(whorl, length) {
    await whorl.page.keyboard.press("Space");
    await whorl.drag([100, 250], [100 + length, 260]);
    const { step } = await whorl.readouts();
    await whorl.page.keyboard.press(".");
    await eventually(async () => (await whorl.readouts()).step > step, "it made a step");
    return eventually(async () => (await whorl.readouts()).energy, "the fluid moved");
}

async function expectRecovered(whorl, energy) {
    await whorl.notice(/^Recovered/);
    assert.equal((await whorl.readouts()).energy, energy);
}

/** Counts the copies of work in IndexedDB. */
function storedCopies(whorl) {
    return whorl.page.evaluate(() => new Promise((resolve) => {
        indexedDB.open("whorl").onsuccess = ({ target }) => {
            target.result.transaction("work").objectStore("work").count().onsuccess = (event) => resolve(event.target.result);
            target.result.close();
        };
    }));
}

test("unsaved work", async (t) => {
    const profile = await newProfile(t, { ...FEW_PIXELS, expectedError: /out of bounds/ });
    const first = await Whorl.open(profile);
    const energy = await stir(first, 100);

    await t.test("is there after a reload right after an edit, as are the preferences", async () => {
        await first.click("All controls");
        await first.click("Kinematic viscosity");
        const scene = await first.sceneText();
        assert.match(scene, /viscosity = /);
        await first.reload();
        await expectRecovered(first, energy);
        assert.equal(await first.sceneText(), scene);
        assert.equal(first.page.url(), `${ADDRESS}#${SMALL}`);
        await first.control("Main controls");
    });

    await t.test("of one tab is neither offered nor harmed by a link in another", async () => {
        const second = await Whorl.open(profile, `${SMALL}&title=Second`);
        assert.ok(!(await second.controls()).some((control) => control.name === "Recover"));
        await stir(second, 50);
        await eventually(async () => (await storedCopies(second)) === 2, "both tabs had a copy");
        await second.page.close();
    });

    await t.test("is offered when its tab has gone on to another link", async () => {
        await first.page.goto("about:blank");
        await first.page.goto(`${ADDRESS}#${SMALL}&title=Third`);
        await first.started();
        assert.match(await first.sceneText(), /title = "Third"/);
        await first.click("Recover");
        await expectRecovered(first, energy);
        await first.click("File");
        await first.control("Second");
    });

    await t.test("is offered, and not opened unasked, after a crash", async () => {
        await first.page.evaluate(() => void setTimeout(() => {
            throw new WebAssembly.RuntimeError("memory access out of bounds");
        }));
        await first.page.getByText("stopped because of an error: memory access out of bounds").waitFor();
        await first.reload();
        await first.control("Recover");
        assert.doesNotMatch(await first.sceneText(), /title = "Empty"/);
    });
});

test("the user is warned that the browser's storage is full", async (t) => {
    const whorl = await openWhorl(t, SMALL, FEW_PIXELS);
    const tools = await whorl.page.context().newCDPSession(whorl.page);
    await tools.send("Storage.overrideQuotaForOrigin", { origin: new URL(ADDRESS).origin, quotaSize: 1 });
    await stir(whorl, 100);
    await whorl.notice(/No copy of your unsaved work can be kept: the browser's storage is full/);
});

test("with IndexedDB denied, the user is warned, and a reload still keeps the work", async (t) => {
    const profile = await newProfile(t, FEW_PIXELS);
    await profile.addInitScript(() => {
        IDBFactory.prototype.open = () => {
            throw new DOMException("denied", "SecurityError");
        };
    });
    const whorl = await Whorl.open(profile);
    const energy = await stir(whorl, 100);
    await whorl.notice(/No copy of your unsaved work can be kept/);
    let asked = false;
    whorl.page.on("dialog", (dialog) => ((asked = true), dialog.accept()));
    await whorl.reload();
    assert.ok(asked);
    await eventually(async () => (await whorl.readouts()).energy === energy, "the work came back");
});
