// Carries files between the user and the program's in-memory file system.

import { element, openDialog } from "./messages.js";

/** @import { Program } from "./types.js" */

/** This is the program's current folder, so that its messages give bare names. */
const FOLDER = "/files";

/** In the order in which they are preferred. The last row is for any other name. */
const KINDS = [
    { name: /\.whorl$/i, megabytes: 256, what: "a document in a browser" },
    { name: /\.toml$/i, megabytes: 8, what: "a scene" },
    { name: /\.(png|jpe?g)$/i, megabytes: 128, what: "a picture" },
    { name: /\.(dat|stl)$/i, megabytes: 128, what: "a shape" },
    { name: /^/, megabytes: 128, what: "a file" },
];
const MAX_TOTAL_MEGABYTES = 256;

/** @type {Record<string, string | undefined>} */
const MEDIA_TYPES = { png: "image/png", csv: "text/csv", svg: "image/svg+xml" };

/** @param {File} file */
function kindOf(file) {
    return KINDS.findIndex((kind) => kind.name.test(file.name));
}

/**
 * Returns a name that is valid UTF-8, has no folder, and cannot be taken for a built-in scene.
 * @param {File} file
 */
function nameOf(file) {
    const name = file.name.normalize().replace(/[/\\\p{Cc}\p{Cs}]/gu, "_");
    return /[^.]\./.test(name) ? name : `${name.replaceAll(".", "") || "untitled"}.file`;
}

/**
 * Throws if the files are too large, before any of them is read.
 * @param {File[]} files
 */
function checkSizes(files) {
    for (const file of files) {
        const { megabytes, what } = KINDS[kindOf(file)];
        if (file.size > megabytes << 20)
            throw new Error(`${nameOf(file)}: it is past the limit of ${megabytes} MB for ${what}`);
    }
    if (files.reduce((sum, file) => sum + file.size, 0) > MAX_TOTAL_MEGABYTES << 20)
        throw new Error(`together the files are past the limit of ${MAX_TOTAL_MEGABYTES} MB`);
}

/** @param {File} file */
async function bytesOf(file) {
    try {
        return new Uint8Array(await file.arrayBuffer());
    } catch {
        throw new Error(`${nameOf(file)}: cannot read it; if it is a folder, choose the files in it`);
    }
}

/**
 * @param {Blob} blob
 * @param {string} name
 */
export function downloadBlob(blob, name) {
    const anchor = document.createElement("a");
    anchor.href = URL.createObjectURL(blob);
    anchor.download = name;
    anchor.click();
    // The browser may first ask the user whether to download it.
    setTimeout(() => URL.revokeObjectURL(anchor.href), 120_000);
}

export class Files {
    #program;
    /** The names of the files that were opened last. @type {string[]} */
    #opened = [];

    /** @param {Program} program */
    constructor(program) {
        this.#program = program;
        program.FS.mkdirTree(FOLDER);
        program.FS.chdir(FOLDER);
    }

    /** Takes the files that are picked or dropped from now on. */
    listen() {
        const picker = element("picker", HTMLInputElement);
        picker.addEventListener("change", () => {
            element("choose", HTMLDialogElement).close();
            void this.#open([...(picker.files ?? [])]);
            picker.value = ""; // Otherwise the same file could not be picked again.
        });
        const hint = element("drop-hint", HTMLElement);
        document.addEventListener("dragover", (event) => {
            if (!event.dataTransfer?.types.includes("Files")) return;
            event.preventDefault();
            hint.hidden = false;
        });
        document.addEventListener("dragleave", () => (hint.hidden = true));
        document.addEventListener("drop", (event) => {
            hint.hidden = true;
            if (!event.dataTransfer?.files.length) return;
            event.preventDefault();
            void this.#open([...event.dataTransfer.files]);
        });
    }

    /** @param {string} extensions */
    choose(extensions) {
        const picker = element("picker", HTMLInputElement);
        // A phone's picker disables the files of any type that it does not know.
        const isPhone = matchMedia("(pointer: coarse)").matches;
        picker.accept = isPhone && extensions.includes(".whorl") ? "" : extensions;
        try {
            picker.showPicker();
        } catch {
            openDialog("choose"); // The browser wants a click of its own for the picker.
        }
    }

    /** @param {string} path */
    download(path) {
        const name = path.slice(path.lastIndexOf("/") + 1);
        const type = MEDIA_TYPES[name.slice(name.lastIndexOf(".") + 1)] ?? "application/octet-stream";
        downloadBlob(new Blob([this.#program.FS.readFile(path)], { type }), name);
        if (!this.#opened.includes(name)) this.#program.FS.unlink(path);
    }

    /**
     * Puts all the files in the folder, where a scene finds its pictures, and opens one of them.
     * @param {File[]} files
     */
    async #open(files) {
        if (files.length === 0) return;
        const program = this.#program;
        let contents;
        try {
            checkSizes(files);
            contents = await Promise.all(files.map(bytesOf));
        } catch (error) {
            return program.notify(`Not opened: ${/** @type {Error} */ (error).message}`, true);
        }
        for (const name of new Set(this.#opened)) program.FS.unlink(name);
        this.#opened = files.map(nameOf);
        this.#opened.forEach((name, i) => program.FS.writeFile(name, contents[i], { canOwn: true }));
        program.openFile(nameOf(files.reduce((best, file) => (kindOf(file) < kindOf(best) ? file : best))));
    }
}
