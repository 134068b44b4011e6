// The Share dialog: it makes a scene's link and its embed code, and copies them.

import { encodeLink, fromBase64Url } from "./link.js";
import { element, messageOf, openDialog, showMessage } from "./messages.js";

/** @import { SceneLink } from "./types.js" */

/** The bytes that a link's pictures may take together. In the link they take a third more. */
const PICTURE_BUDGET = 45_000;
/** This is `io::max_link_picture_side`. */
const MAX_PICTURE_SIDE = 2048;
const SMALLER_SIDES = [1024, 768, 512, 384, 256, 192, 128, 96, 64];
/** Chat programs and forms begin to refuse or cut off links at about this length. */
const SAFE_LENGTH = 2000;

/**
 * Encodes a picture at a smaller size, as a PNG if any of it is transparent, or else as a JPEG.
 * @param {ImageBitmap} picture
 * @param {number} side
 */
function scaledDown(picture, side) {
    const scale = Math.min(side / Math.max(picture.width, picture.height), 1);
    const [width, height] = [picture.width, picture.height].map((one) => Math.max(Math.round(one * scale), 1));
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const context = /** @type {CanvasRenderingContext2D} */ (
        canvas.getContext("2d", { willReadFrequently: true }));
    context.imageSmoothingQuality = "high";
    context.drawImage(picture, 0, 0, width, height);
    const opaque = context.getImageData(0, 0, width, height).data.every((value, i) => i % 4 < 3 || value === 255);
    // Chromium's toBlob waits for idle time, which a running flow does not leave.
    const base64 = canvas.toDataURL(opaque ? "image/jpeg" : "image/png", 0.8).split(",")[1];
    return { bytes: fromBase64Url(base64), width, height };
}

/**
 * Scales down the pictures that do not fit in a link. Returns a sentence about each of those.
 * @param {SceneLink["pictures"]} pictures
 */
async function fitPictures(pictures) {
    const notes = [];
    let budget = PICTURE_BUDGET;
    // The small ones go first, and leave the rest of their shares to the large ones.
    for (const [done, picture] of [...pictures].sort((a, b) => a.bytes.length - b.bytes.length).entries()) {
        const allowed = budget / (pictures.length - done);
        const bitmap = await createImageBitmap(new Blob([picture.bytes]), { colorSpaceConversion: "none" });
        let fitted = { bytes: picture.bytes, width: bitmap.width, height: bitmap.height };
        const fits = () => fitted.bytes.length <= allowed && Math.max(fitted.width, fitted.height) <= MAX_PICTURE_SIDE;
        for (const side of SMALLER_SIDES) if (!fits()) fitted = scaledDown(bitmap, side);
        bitmap.close();
        if (!fits()) throw new Error("its pictures do not fit in a link; hand it out as a document instead");
        if (fitted.bytes !== picture.bytes)
            notes.push(`To fit in the link, ${picture.name} was reduced to ${fitted.width} × ${fitted.height} pixels.`);
        picture.bytes = fitted.bytes;
        budget -= fitted.bytes.length;
    }
    return notes;
}

/**
 * @param {string} address
 * @param {string} title
 * @param {number} aspect
 */
function embedCode(address, title, aspect) {
    /** @param {string} text */
    const escaped = (text) => text.replace(/[&<>"]/g, (one) => `&#${one.charCodeAt(0)};`);
    return `<iframe src="${escaped(address)}" title="${escaped(title)}" loading="lazy" ` +
        `style="width: 100%; aspect-ratio: ${Number(aspect.toFixed(3))}; border: 0"></iframe>`;
}

/**
 * @param {string} id The text field whose content is copied.
 * @param {string} what
 */
async function copy(id, what) {
    const field = element(id, HTMLInputElement);
    let copied = true;
    try {
        await navigator.clipboard.writeText(field.value);
    } catch {
        field.select(); // A page that is served without HTTPS has only this older way.
        copied = document.execCommand("copy");
    }
    element("share-status", HTMLElement).textContent =
        copied ? `The ${what} has been copied.` : `Copy the ${what} from below.`;
}

/** @param {string} why */
export function refuseShare(why) {
    showMessage("This scene cannot be shared as a link", why);
}

/**
 * @param {SceneLink} link
 * @param {string} title
 * @param {number} aspect
 */
export async function share(link, title, aspect) {
    try {
        const notes = await fitPictures(link.pictures);
        const page = location.href.split("#")[0];
        const fragment = await encodeLink(link);
        const address = `${page}#${fragment}`;
        if (address.length > SAFE_LENGTH)
            notes.push(`The link has ${address.length.toLocaleString("en")} characters, and some chat programs cut such links off.`);
        if (["localhost", "127.0.0.1", "[::1]"].includes(location.hostname))
            notes.push("This page is served from your own computer, so the link works only here.");
        element("share-link", HTMLInputElement).value = address;
        element("share-code", HTMLInputElement).value = embedCode(`${page}#embed&${fragment}`, title, aspect);
        element("share-notes", HTMLElement).textContent = notes.join(" ");
        element("share-status", HTMLElement).textContent = "";
    } catch (error) {
        return refuseShare(messageOf(error));
    }
    element("copy-link", HTMLButtonElement).onclick = () => copy("share-link", "link");
    element("copy-code", HTMLButtonElement).onclick = () => copy("share-code", "code");
    openDialog("share");
    await copy("share-link", "link");
}
