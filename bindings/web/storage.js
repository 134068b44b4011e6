// Keeps the program's preferences and unsaved work between visits.
//
// The program writes them to its in-memory file system, as it does to a disk. Each folder of work is
// mirrored as one record in IndexedDB. A record never changes: a new one takes its place, under a
// new key. So one tab cannot overwrite what another has stored, whatever it believes to be there.

import { fromBase64Url, toBase64Url } from "./link.js";

/** @import { FileSystem } from "./types.js" */

/**
 * @typedef {object} Work
 * @property {string} key
 * @property {string} tab The tab that stored it.
 * @property {{name: string, modified: number, bytes: Uint8Array}[]} files
 */

export const KEPT_FOLDERS = { config: "/config", state: "/state" };
const PREFERENCES = `${KEPT_FOLDERS.config}/preferences.toml`;
const UNSAVED = `${KEPT_FOLDERS.state}/unsaved`;

/** The keys in localStorage and sessionStorage. Other pages of the same host share those. */
const Key = { preferences: "whorl.preferences", tab: "whorl.tab", fragment: "whorl.fragment", late: "whorl.late" };
const TABLE = "work";
/** Whorl starts without its store if that has not answered within these milliseconds. */
const PATIENCE = 4000;

/**
 * Returns what `action` does, or nothing if it throws, as a store does when it is denied or full.
 * @template T
 * @param {() => T} action
 */
function attempt(action) {
    try {
        return action();
    } catch {
        return undefined;
    }
}

function randomKey() {
    return toBase64Url(crypto.getRandomValues(new Uint8Array(12)));
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
    return new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
        setTimeout(() => reject(new Error("no answer")), PATIENCE);
    });
}

/** Returns the work that the page before this one could not see into IndexedDB. */
function takeLateWork() {
    /** @type {{works: Work[], obsolete: string[]}} */
    const late = attempt(() => JSON.parse(sessionStorage.getItem(Key.late) ?? "", (key, value) =>
        key === "bytes" ? fromBase64Url(value) : value)) ?? { works: [], obsolete: [] };
    attempt(() => sessionStorage.removeItem(Key.late));
    return late;
}

/** Lists the tabs that are open. Without HTTPS there are no locks, and none is listed. */
async function openTabs() {
    const locks = await navigator.locks?.query().catch(() => undefined);
    return new Set(locks?.held?.map((lock) => lock.name));
}

export class Store {
    /** @type {IDBDatabase | null} */
    #database = null;
    /** The tab's name for the page before this one, if it had one. */
    #previousTab = attempt(() => sessionStorage.getItem(Key.tab));
    /** A tab keeps its name over a reload, but not if it has gone to another link. */
    #tab = (attempt(() => sessionStorage.getItem(Key.fragment)) === location.hash && this.#previousTab) ||
        `whorl.${randomKey()}`;
    /** The record of each folder, with the version of the files in it.
     * @type {Map<string, {key: string, version: string}>} */
    #mirrored = new Map();
    /** The records that have yet to be confirmed, by their keys. @type {Map<string, Work>} */
    #unconfirmed = new Map();
    /** The keys of the records that have yet to be deleted. @type {Set<string>} */
    #obsolete = new Set();
    #preferences = attempt(() => localStorage.getItem(Key.preferences)) ?? "";
    #hasWarned = false;
    /** @type {FileSystem | undefined} */
    #fs;
    #warn;

    /** @param {(text: string) => void} warn */
    constructor(warn) {
        this.#warn = warn;
    }

    /**
     * Puts what is stored into the file system, but for the work of other open tabs. Returns the
     * folders that hold this tab's own work, if it was reloaded at the same address.
     * @param {FileSystem} fs
     */
    async load(fs) {
        this.#fs = fs;
        fs.mkdirTree(KEPT_FOLDERS.config);
        fs.mkdirTree(UNSAVED);
        if (this.#preferences) fs.writeFile(PREFERENCES, this.#preferences);

        const [stored, tabs] = await Promise.all([this.#readAll(), openTabs()]);
        attempt(() => sessionStorage.setItem(Key.tab, this.#tab));
        navigator.locks?.request(this.#tab, { mode: "shared" }, () => new Promise(() => {})).catch(() => {});
        const late = takeLateWork();
        this.#obsolete = new Set(late.obsolete);
        for (const work of late.works) this.#unconfirmed.set(work.key, work);

        const own = [];
        for (const work of new Map([...stored, ...late.works].map((one) => [one.key, one])).values()) {
            if (this.#obsolete.has(work.key) || (work.tab !== this.#previousTab && tabs.has(work.tab))) continue;
            const folder = `${UNSAVED}/work-${work.key}`;
            fs.mkdirTree(folder);
            for (const { name, modified, bytes } of work.files) {
                fs.writeFile(`${folder}/${name}`, bytes, { canOwn: true });
                fs.utime(`${folder}/${name}`, modified, modified);
            }
            this.#mirrored.set(folder, { key: work.key, version: this.#versionOf(folder) });
            if (work.tab === this.#tab) own.push(folder);
        }
        if (late.works.length > 0) this.#commit();
        this.noteAddress();
        return own;
    }

    /** Notes that the present work belongs to the present address, so that a reload resumes it. */
    noteAddress() {
        attempt(() => sessionStorage.setItem(Key.fragment, location.hash));
    }

    /** Makes a reload only offer the present work, since that may be what caused a crash. */
    forgetAddress() {
        attempt(() => sessionStorage.removeItem(Key.fragment));
    }

    /** Stores whatever the program has written or deleted since the last call. */
    sync() {
        const fs = this.#fs;
        if (!fs) return;
        const preferences = attempt(() => new TextDecoder().decode(fs.readFile(PREFERENCES))) ?? "";
        if (preferences !== this.#preferences)
            attempt(() => localStorage.setItem(Key.preferences, preferences));
        this.#preferences = preferences;

        const folders = this.#list(UNSAVED);
        let changed = false;
        for (const [folder, { key, version }] of this.#mirrored) {
            if (folders.includes(folder) && this.#versionOf(folder) === version) continue;
            this.#mirrored.delete(folder);
            this.#unconfirmed.delete(key);
            this.#obsolete.add(key);
            changed = true;
        }
        for (const folder of folders.filter((one) => !this.#mirrored.has(one))) {
            const files = this.#list(folder).map((path) => ({
                name: path.slice(folder.length + 1),
                modified: fs.stat(path).mtime.getTime(),
                bytes: fs.readFile(path),
            }));
            const key = randomKey();
            this.#mirrored.set(folder, { key, version: this.#versionOf(folder) });
            this.#unconfirmed.set(key, { key, tab: this.#tab, files });
            changed = true;
        }
        if (changed) this.#commit();
    }

    /**
     * For a page that is closing, and cannot wait for IndexedDB: it also puts what has not been
     * confirmed into sessionStorage, which survives a reload. Returns false if the work is at risk.
     */
    syncNow() {
        this.sync();
        if (this.#unconfirmed.size === 0) return true;
        const late = { works: [...this.#unconfirmed.values()], obsolete: [...this.#obsolete] };
        const text = JSON.stringify(late, (key, value) => (key === "bytes" ? toBase64Url(value) : value));
        attempt(() => sessionStorage.removeItem(Key.late));
        const isKept = attempt(() => (sessionStorage.setItem(Key.late, text), true)) ?? false;
        return isKept && !this.#hasWarned;
    }

    /** @returns {Promise<Work[]>} */
    async #readAll() {
        try {
            const opening = indexedDB.open("whorl", 1);
            opening.onupgradeneeded = () => opening.result.createObjectStore(TABLE, { keyPath: "key" });
            const database = (this.#database = await resultOf(opening));
            database.onversionchange = () => database.close();
            return await resultOf(database.transaction(TABLE).objectStore(TABLE).getAll());
        } catch {
            return []; // The user is told once there is work that cannot be stored.
        }
    }

    /** Writes and deletes in one transaction, so that a failure leaves the earlier copy. */
    #commit() {
        const works = [...this.#unconfirmed.values()];
        const obsolete = [...this.#obsolete];
        const transaction = attempt(() => {
            const begun = this.#database?.transaction(TABLE, "readwrite");
            for (const work of works) begun?.objectStore(TABLE).put(work);
            for (const key of obsolete) begun?.objectStore(TABLE).delete(key);
            begun?.commit();
            return begun;
        });
        if (!transaction) return this.#fail("this browser does not let the page store it");
        transaction.oncomplete = () => {
            for (const work of works) this.#unconfirmed.delete(work.key);
            for (const key of obsolete) this.#obsolete.delete(key);
            this.#hasWarned = false;
            if (this.#unconfirmed.size === 0) attempt(() => sessionStorage.removeItem(Key.late));
        };
        transaction.onabort = () => this.#fail(transaction.error?.name === "QuotaExceededError"
            ? "the browser's storage is full" : "the browser's storage has failed");
    }

    /** @param {string} why */
    #fail(why) {
        if (!this.#hasWarned)
            this.#warn(`No copy of your unsaved work can be kept: ${why}. Download it from the File menu.`);
        this.#hasWarned = true;
    }

    /** @param {string} folder */
    #list(folder) {
        const names = this.#fs?.readdir(folder) ?? [];
        return names.filter((name) => !name.startsWith(".")).map((name) => `${folder}/${name}`);
    }

    /**
     * The program replaces a file by renaming another, so each version has a new inode.
     * @param {string} folder
     */
    #versionOf(folder) {
        return this.#list(folder).map((path) => this.#fs?.stat(path).ino).join();
    }
}
