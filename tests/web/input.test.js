// The mouse, fingers, a pen and the keys, and the layouts for a phone and a desktop.

import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually, openWhorl, SMALL } from "./harness.js";

const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
/** A fixed colour, so that the ink of a stroke does not depend on when it is made. */
const WHITE = "Colour 7";
const JETS = "scene=jets&grid.resolution=32&ink.scale=1&look.bloom=false";

/** Returns a function that sends a touch event, with each finger that is down as [x, y]. */
async function touchScreen(whorl) {
    const session = await whorl.page.context().newCDPSession(whorl.page);
    return async (type, ...fingers) => {
        const touchPoints = fingers.map(([x, y], id) => ({ x, y, id }));
        await session.send("Input.dispatchTouchEvent", { type: `touch${type}`, touchPoints });
        await whorl.frames();
    };
}

const inkOf = async (whorl) => (await whorl.readouts()).ink;

/** Returns the ink that `stroke` adds to a paused flow, and takes the stroke back. */
async function inkAddedBy(whorl, stroke) {
    await stroke();
    await whorl.frames();
    const ink = await eventually(() => inkOf(whorl), "the stroke added ink");
    await whorl.page.keyboard.press("Control+z");
    await eventually(async () => (await inkOf(whorl)) === 0, "one undo took the stroke back");
    return ink;
}

function waitForPause(whorl) {
    return eventually(async () => (await whorl.page.title()).includes("(paused)"), "the flow was paused");
}

function waitForScene(whorl, pattern) {
    return eventually(async () => pattern.test(await whorl.sceneText()), `the scene matched ${pattern}`, 10);
}

test("Space pauses, a drag adds ink, and a pen adds more the harder it is pressed", async (t) => {
    const whorl = await openWhorl(t);
    await whorl.page.keyboard.press("Space");
    await waitForPause(whorl);
    await whorl.click(WHITE);
    const { step } = await whorl.readouts();
    const mouse = await inkAddedBy(whorl, () => whorl.drag([100, 260], [300, 260]));
    assert.equal((await whorl.readouts()).step, step);

    const session = await whorl.page.context().newCDPSession(whorl.page);
    const pen = (force) => async () => {
        for (const [type, x, buttons] of [["Pressed", 100, 1], ["Moved", 300, 1], ["Released", 300, 0]]) {
            await session.send("Input.dispatchMouseEvent", {
                type: `mouse${type}`, x, y: 260, button: "left", buttons, clickCount: 1, pointerType: "pen", force,
            });
        }
    };
    // A stroke's ink is its length times its width, and full pressure makes it 1.75 times as wide.
    const ratio = (await inkAddedBy(whorl, pen(1))) / mouse;
    assert.ok(Math.abs(ratio - 1.75) < 0.2, `the pen added ${ratio} times the ink of the mouse`);

    await whorl.page.mouse.move(100, 100);
    await whorl.page.mouse.down();
    await whorl.page.evaluate(() => dispatchEvent(new Event("blur")));
    const dot = await eventually(() => inkOf(whorl), "losing the focus ended the stroke");
    await whorl.page.mouse.move(300, 100);
    await whorl.frames(4);
    assert.equal(await inkOf(whorl), dot);
});

test("more pressure sweeps lower the residual, and a value can be typed", async (t) => {
    const whorl = await openWhorl(t, JETS);
    const residualAfterSomeSteps = async () => {
        const { step } = await whorl.readouts();
        await eventually(async () => (await whorl.readouts()).step > step + 3, "the flow ran on");
        return (await whorl.readouts()).residual;
    };
    await whorl.click("Pressure sweeps", 0.15);
    const few = await residualAfterSomeSteps();
    await whorl.click("Pressure sweeps", 0.95);
    assert.ok((await residualAfterSomeSteps()) < few / 2);

    await whorl.page.mouse.click(...(await whorl.pointOf("Pressure sweeps")), { button: "right" });
    await whorl.page.waitForSelector("textarea:focus");
    await whorl.page.keyboard.type("1799");
    for (const key of ["Backspace", "Backspace", "Home"]) await whorl.page.keyboard.press(key);
    await whorl.page.keyboard.insertText("2");
    await whorl.page.keyboard.press("Enter");
    await waitForScene(whorl, /sweeps = 217\b/);
});

test("on a phone each finger makes its own stroke, also while another works the panel", async (t) => {
    const whorl = await openWhorl(t, SMALL, PHONE);
    const touch = await touchScreen(whorl);
    await whorl.tap("Pause");
    await waitForPause(whorl);
    for (const name of ["Tools", WHITE, "Tools"]) await whorl.tap(name);
    const swipe = (...heights) => async () => {
        await touch("Start", ...heights.map((y) => [80, y]));
        await touch("Move", ...heights.map((y) => [280, y]));
        await touch("End");
    };
    const one = await inkAddedBy(whorl, swipe(200));
    const two = await inkAddedBy(whorl, swipe(200, 380));
    assert.ok(Math.abs(two / one - 2) < 0.02, `two fingers added ${two / one} times the ink of one`);

    await whorl.tap("Controls");
    const [x, y] = await whorl.pointOf("Pressure sweeps", 0.3);
    await touch("Start", [120, 120], [x, y]);
    await touch("Move", [240, 120], [x + 100, y]);
    await touch("End");
    await waitForScene(whorl, /sweeps = /);
    assert.ok((await inkOf(whorl)) > 0);
});

test("on a phone a drag scrolls past a slider, and holding one brings up the keyboard", async (t) => {
    const whorl = await openWhorl(t, SMALL, PHONE);
    const touch = await touchScreen(whorl);
    await whorl.tap("Pause");
    await whorl.tap("Controls");
    for (const { name, x, width, height } of await whorl.controls())
        assert.ok(x >= 0 && x + width <= 360 && height >= 38, `${name} does not suit a finger`);

    const scene = await whorl.sceneText();
    const [x, y] = await whorl.pointOf("Pressure sweeps", 0.9);
    await touch("Start", [x, y]);
    await touch("Move", [x - 10, y - 60]);
    await touch("Cancel");
    assert.ok((await whorl.pointOf("Pressure sweeps"))[1] <= y - 59);
    assert.equal(await whorl.sceneText(), scene);

    await touch("Start", await whorl.pointOf("Pressure sweeps"));
    await whorl.page.waitForSelector("textarea:focus");
    await touch("End");
    await whorl.page.keyboard.insertText("77");
    await whorl.page.keyboard.press("Enter");
    await waitForScene(whorl, /sweeps = 77\b/);
});

test("a phone's scene takes the shape of the screen, and follows it when it is turned", async (t) => {
    const whorl = await openWhorl(t, "scene=empty&look.bloom=false", PHONE);
    const fills = (width, height) => async () => {
        const [columns, rows] = (await whorl.readouts()).grid;
        return Math.abs(columns / rows / (width / height) - 1) < 0.02;
    };
    await eventually(fills(360, 640 - 56), "the box filled all but the dock", 10);
    await whorl.page.setViewportSize({ width: 640, height: 360 });
    await eventually(fills(640 - 62, 360), "the box was turned", 10);
});

test("water, fire, bodies and the wind tunnel are each one click away, also from a full panel", async (t) => {
    const whorl = await openWhorl(t, SMALL, { viewport: { width: 1280, height: 690 } });
    for (const [caption, title] of [["Water", "Dam break"], ["Fire", "Camp fire"], ["Bodies", "Falling leaves"], ["Tunnel", "Wind tunnel"]]) {
        await whorl.click(caption);
        await waitForScene(whorl, new RegExp(`^title = "${title}"`, "m"));
    }
    const withPicture = await whorl.control("Ink");
    await whorl.click("Airfoil"); // Its angle takes another row, which leaves room only for the names.
    await eventually(async () => (await whorl.control("Ink")).height < withPicture.height, "the pictures went");
    await whorl.click("Ink");
    await waitForScene(whorl, /^title = "Jets"/m);
});
