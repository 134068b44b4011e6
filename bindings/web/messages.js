// What the page itself tells the user: the loading state, failures and dialogs.

/**
 * Returns an element of index.html.
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function element(id, kind) {
    const found = document.getElementById(id);
    if (!(found instanceof kind)) throw new Error(`index.html lacks #${id}`);
    return found;
}

/** @param {unknown} error */
export function messageOf(error) {
    return error instanceof Error ? error.message : String(error);
}

/**
 * Makes a sentence of an error's text, and shortens what a link has made too long.
 * @param {string} text
 */
function sentence(text) {
    const short = text.length > 600 ? `${text.slice(0, 600)}…` : text;
    return short.charAt(0).toUpperCase() + short.slice(1) + (/[.?…]$/.test(short) ? "" : ".");
}

/** @param {number} bytes How much of the program has arrived. */
export function showLoading(bytes) {
    element("progress", HTMLProgressElement).hidden = false;
    element("status-text", HTMLElement).textContent = `Loading… ${(bytes / 1e6).toFixed(1)} MB`;
}

export function hideStatus() {
    element("status", HTMLElement).hidden = true;
}

/**
 * Covers the canvas with the reason that Whorl cannot go on.
 * @param {string} why
 */
export function showFailure(why) {
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    element("status", HTMLElement).hidden = false;
    element("progress", HTMLProgressElement).hidden = true;
    element("status-text", HTMLElement).textContent = sentence(why);
    const reload = element("reload", HTMLButtonElement);
    reload.hidden = false;
    reload.onclick = () => location.reload();
}

/** @param {string} id */
export function openDialog(id) {
    const dialog = element(id, HTMLDialogElement);
    if (!dialog.open) dialog.showModal();
}

/**
 * Shows a message that stays until the user has read it.
 * @param {string} title
 * @param {string} text
 */
export function showMessage(title, text) {
    element("message-title", HTMLElement).textContent = title;
    element("message-text", HTMLElement).textContent = sentence(text);
    openDialog("message");
}
