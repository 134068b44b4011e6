// The types that the page and the program share. The program's side is bindings/web/page.cpp.

/**
 * What a link holds, as `io::SceneLink` does.
 * @typedef {object} SceneLink
 * @property {string} [fragment] What it was decoded from, with the "#".
 * @property {string} name A built-in scene. If it is empty, `toml` is the scene.
 * @property {string} toml
 * @property {string[]} settings Each is "KEY=VALUE".
 * @property {string[]} look The same, for the keys of the look.
 * @property {{name: string, bytes: Uint8Array<ArrayBuffer>}[]} pictures
 */

/** @typedef {"" | "figure" | "background"} EmbedMode */

/**
 * What the program asks of the page.
 * @typedef {object} Host
 * @property {{config: string, state: string}} folders Those that are kept, or else empty.
 * @property {EmbedMode} embed
 * @property {SceneLink | null} link The scene to start with.
 * @property {string[]} ownWork The folders of the work that this tab held before a reload.
 * @property {import("./recorder.js").Recorder} recorder
 * @property {() => void} started Is called after the first frame.
 * @property {(why: string) => void} failed Is called if the program cannot go on.
 * @property {(why: string) => void} refusedLink
 * @property {(why: string) => void} refusedShare
 * @property {(fragment: string) => void} showAddress Gives the link to the scene that has begun, or "".
 * @property {(link: SceneLink, title: string, aspect: number) => void} share
 * @property {() => void} showLicences
 * @property {(extensions: string) => void} chooseFiles
 * @property {(path: string) => void} download
 */

/**
 * The part of Emscripten's in-memory file system that the page uses.
 * @typedef {object} FileSystem
 * @property {(path: string) => void} mkdirTree
 * @property {(path: string) => void} chdir
 * @property {(path: string) => string[]} readdir
 * @property {(path: string) => Uint8Array<ArrayBuffer>} readFile
 * @property {(path: string, data: Uint8Array | string, options?: object) => void} writeFile
 * @property {(path: string) => void} unlink
 * @property {(path: string) => {ino: number, mtime: Date}} stat
 * @property {(path: string, accessed: number, modified: number) => void} utime
 */

/**
 * What the page asks of the program. All but the first two need it to have started.
 * @typedef {object} Program
 * @property {FileSystem} FS
 * @property {(words: string[]) => void} callMain
 * @property {(name: string) => void} openFile
 * @property {(link: SceneLink) => void} openLink
 * @property {(text: string, isWarning: boolean) => void} notify
 * @property {() => void} suspend Writes the preferences and any unsaved work at once.
 * @property {() => boolean} hasUnsavedWork
 * @property {(resting: boolean) => void} setResting
 * @property {() => string} readouts The JSON of `--json`.
 * @property {() => number} aspect The width of the picture over its height.
 */

export {};
