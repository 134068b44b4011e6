// Loads the program, and connects it to the page: its address, its files and its storage.

import { Files } from "./files.js";
import { attachInput } from "./input.js";
import { decodeLink, embedModeOf } from "./link.js";
import { element, hideStatus, messageOf, showFailure, showLoading, showMessage } from "./messages.js";
import { Recorder } from "./recorder.js";
import { refuseShare, share } from "./share.js";
import { KEPT_FOLDERS, Store } from "./storage.js";
import createWhorl from "./whorl.js";

/** @import { Host, Program } from "./types.js" */

/** The milliseconds between two looks at what the program has autosaved. */
const SYNC_INTERVAL = 250;

const canvas = element("canvas", HTMLCanvasElement);
const embed = embedModeOf(location.hash);
/** It is null until the first frame, and after a failure. @type {Program | null} */
let running = null;
let hasFailed = false;
/** The warnings that came before the first frame. @type {string[]} */
const earlyWarnings = [];
const store = embed ? null : new Store((text) => (running ? running.notify(text, true) : earlyWarnings.push(text)));

/** @param {string} why */
function fail(why) {
    if (hasFailed) return;
    hasFailed = true;
    const advice = running && store ? " After a reload, it offers the last copy of any unsaved work." : "";
    running = null;
    store?.sync();
    store?.forgetAddress();
    showFailure(why.replace(/([^.?])$/, "$1.") + advice);
}

/** @param {unknown} error */
function crash(error) {
    const text = messageOf(error);
    fail(/out of memory|enlarge memory|allocat|bad_alloc|\bOOM\b/i.test(text)
        ? "Whorl has run out of memory. Close other tabs, or use a lower resolution."
        : `Whorl has stopped because of an error: ${text}`);
}

/** @param {string} why */
function refuseLink(why) {
    // In another's page, the default scene would pass for the one that was meant.
    if (embed) fail(`This link cannot be opened: ${why}`);
    else showMessage("This link cannot be opened", why);
}

async function linkOfAddress() {
    try {
        return await decodeLink(location.hash);
    } catch (error) {
        refuseLink(messageOf(error));
        return null;
    }
}

/** The page fetches the module itself, to show progress and to accept any media type. */
async function fetchModule() {
    showLoading(0);
    const response = await fetch(new URL("whorl.wasm", import.meta.url));
    if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
    const reader = response.body.getReader();
    const pieces = [];
    for (let bytes = 0; ; ) {
        const { done, value } = await reader.read();
        if (done) return new Blob(pieces).arrayBuffer();
        pieces.push(value);
        if (!hasFailed) showLoading((bytes += value.length));
    }
}

async function followAddress() {
    if (embed || embedModeOf(location.hash)) return location.reload();
    const fragment = location.hash;
    element("message", HTMLDialogElement).close();
    const link = await linkOfAddress();
    store?.noteAddress();
    if (link && fragment === location.hash) running?.openLink(link);
}

/** @param {Store} kept */
function keepWork(kept) {
    let isAway = false; // The work cannot change meanwhile, so one copy is enough.
    const storeNow = () => {
        if (!isAway) running?.suspend();
        return kept.syncNow();
    };
    const leave = () => {
        if (!isAway) storeNow();
        isAway = true;
    };
    setInterval(() => kept.sync(), SYNC_INTERVAL);
    document.addEventListener("visibilitychange", () => (document.hidden ? leave() : (isAway = false)));
    addEventListener("pagehide", leave);
    addEventListener("pageshow", () => (isAway = false));
    addEventListener("beforeunload", (event) => {
        if (!storeNow() && running?.hasUnsavedWork()) event.preventDefault();
    });
}

/** @param {Program} program */
function embedInPage(program) {
    document.documentElement.style.setProperty("--aspect", String(program.aspect()));
    new IntersectionObserver((changes) => running?.setResting(!changes.at(-1)?.isIntersecting)).observe(canvas);
}

async function main() {
    document.documentElement.classList.toggle("embedded", embed !== "");
    document.documentElement.classList.toggle("background", embed === "background");
    const fragment = location.hash;
    const download = fetchModule().catch((error) =>
        fail(`Whorl could not be downloaded: ${messageOf(error)}. Check the connection, and reload.`));
    const [wasmBinary, link] = await Promise.all([download, linkOfAddress()]);
    if (!wasmBinary || hasFailed) return;

    /** @type {Host} */
    const host = {
        folders: store ? KEPT_FOLDERS : { config: "", state: "" },
        embed,
        link,
        ownWork: [],
        recorder: new Recorder(canvas, (text, isWarning) => running?.notify(text, isWarning)),
        started() {
            if (hasFailed) return program.setResting(true);
            running = program;
            hideStatus();
            for (const text of earlyWarnings) program.notify(text, true);
            if (store) keepWork(store), files.listen();
            else embedInPage(program);
            addEventListener("hashchange", followAddress);
            if (location.hash !== fragment) void followAddress();
        },
        failed: fail,
        refusedLink: refuseLink,
        refusedShare: refuseShare,
        showAddress(ofScene) {
            history.replaceState(null, "", location.href.split("#")[0] + ofScene);
            store?.noteAddress();
        },
        share,
        showLicences: () => void open("licences.txt"),
        chooseFiles: (extensions) => files.choose(extensions),
        download: (path) => files.download(path),
    };
    const program = await createWhorl({ canvas, host, wasmBinary, printErr: console.warn, onAbort: crash });
    Object.assign(globalThis, { whorl: program }); // For tests, and for the browser's console.
    const files = new Files(program);
    host.ownWork = (await store?.load(program.FS)) ?? [];
    attachInput(canvas, program, { embedded: embed !== "" });
    program.callMain([]);
}

// An error that escapes from the module leaves its memory in an unknown state.
addEventListener("error", (event) => {
    if (/\/whorl\.(js|wasm)|^wasm:/.test(event.filename) || event.error instanceof WebAssembly.RuntimeError)
        crash(event.error ?? event.message);
});
main().catch(crash);
