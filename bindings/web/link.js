// Reads and writes the fragment of a link. docs/browser.md gives its format.

/** @import { EmbedMode, SceneLink } from "./types.js" */

const FORMAT = 1;
const MAX_FRAGMENT_LENGTH = 1 << 20;
const MAX_TOML_BYTES = 1 << 20;
const MAX_PARTS = 200;

const CUT_OFF = "the link is cut off or damaged; ask for the whole of it, and paste that into " +
    "the address bar";

/** @param {Uint8Array} bytes */
export function toBase64Url(bytes) {
    let binary = "";
    for (let at = 0; at < bytes.length; at += 8192)
        binary += Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + 8192));
    return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replace(/=+$/, "");
}

/** @param {string} text */
export function fromBase64Url(text) {
    const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = new Uint8Array(binary.length);
    for (let at = 0; at < bytes.length; ++at) bytes[at] = binary.charCodeAt(at);
    return bytes;
}

/**
 * Calls `decode`, which fails only on a damaged link.
 * @template T
 * @param {() => T | Promise<T>} decode
 */
async function undamaged(decode) {
    try {
        return await decode();
    } catch {
        throw new Error(CUT_OFF);
    }
}

/**
 * Decompresses a zlib stream, and stops as soon as it is past the limit.
 * @param {Uint8Array<ArrayBuffer>} packed
 */
async function inflateToml(packed) {
    // A browser may inflate a whole chunk at once, to a thousand times its size.
    let at = 0;
    const chunks = new ReadableStream({
        pull: (queue) =>
            at < packed.length ? queue.enqueue(packed.subarray(at, (at += 4096))) : queue.close(),
    });
    const reader = chunks.pipeThrough(new DecompressionStream("deflate")).getReader();
    const pieces = [];
    for (let size = 0; size <= MAX_TOML_BYTES; ) {
        const { done, value } = await undamaged(() => reader.read());
        if (done) return new Blob(pieces).text();
        pieces.push(value);
        size += value.length;
    }
    await reader.cancel();
    throw new Error("its scene is past the limit of 1 MB for a link");
}

/**
 * Splits a fragment into keys and values, which are still percent-encoded. Unlike in a query, a
 * plus sign stays one, because formulas and numbers have them.
 * @param {string} fragment
 * @returns {[string, string][]}
 */
function partsOf(fragment) {
    const parts = fragment.replace(/^#/, "").split("&").filter((part) => part !== "");
    return parts.map((part) => {
        const equals = part.indexOf("=");
        return equals < 0 ? [part, ""] : [part.slice(0, equals), part.slice(equals + 1)];
    });
}

/**
 * @param {string} fragment
 * @returns {EmbedMode}
 */
export function embedModeOf(fragment) {
    const part = partsOf(fragment).find(([key]) => key === "embed");
    if (!part) return "";
    return part[1] === "background" ? "background" : "figure";
}

/**
 * Returns null if the fragment asks for no scene. Throws an Error that says what is wrong with it.
 * @param {string} fragment
 * @returns {Promise<SceneLink | null>}
 */
export async function decodeLink(fragment) {
    if (fragment.length > MAX_FRAGMENT_LENGTH) throw new Error("it is past the limit of 1 MB");
    const parts = partsOf(fragment).filter(([key]) => key !== "embed");
    if (parts.length === 0) return null;
    if (parts.length > MAX_PARTS) throw new Error(`it is past the limit of ${MAX_PARTS} keys`);
    const format = parts.find(([key]) => key === "link")?.[1];
    if (Number(format) > FORMAT)
        throw new Error("it was made by a newer Whorl; open it on the site that it came from");

    /** @type {SceneLink} */
    const link = { fragment, name: "", toml: "", settings: [], look: [], pictures: [] };
    let hasToml = false;
    for (const part of parts) {
        const [key, value] = await undamaged(() => part.map(decodeURIComponent));
        // A link at the end of a sentence often takes the punctuation along.
        const bytes = () => undamaged(() => fromBase64Url(value.replace(/[.,;:!?)\]>"']{1,4}$/, "")));
        if (key === "toml") [link.toml, hasToml] = [await inflateToml(await bytes()), true];
        else if (key === "scene") link.name = value;
        else if (key.startsWith("picture.")) link.pictures.push({ name: key.slice(8), bytes: await bytes() });
        else if (key.startsWith("look.")) link.look.push(`${key.slice(5)}=${value}`);
        else if (key !== "link") link.settings.push(`${key}=${value}`);
    }
    if (hasToml && link.name) throw new Error("it has both a scene and the name of one");
    // The scene comes last in a link that Share has made, so a link that lacks it was cut off.
    if (!hasToml && !link.name)
        throw new Error(format === undefined ? "it names no scene, as #scene=tunnel does" : CUT_OFF);
    return link;
}

/**
 * Returns the fragment, without the "#".
 * @param {SceneLink} link
 */
export async function encodeLink(link) {
    /** @param {string} setting */
    const encoded = (setting) => encodeURIComponent(setting).replace("%3D", "=");
    const keys = [...link.settings, ...link.look.map((one) => `look.${one}`)].map(encoded);
    if (link.name) return [`scene=${link.name}`, ...keys].join("&");

    const toml = new Blob([link.toml]);
    if (toml.size > MAX_TOML_BYTES)
        throw new Error("the scene is past the limit of 1 MB for a link; hand it out as a file instead");
    const packed = new Response(toml.stream().pipeThrough(new CompressionStream("deflate")));
    return [
        `link=${FORMAT}`,
        ...keys,
        ...link.pictures.map(({ name, bytes }) => `picture.${encodeURIComponent(name)}=${toBase64Url(bytes)}`),
        `toml=${toBase64Url(new Uint8Array(await packed.arrayBuffer()))}`,
    ].join("&");
}
