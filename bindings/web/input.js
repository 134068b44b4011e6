// Reports the page's mouse, touches, pen and keys to the program, and serves its requests for a
// cursor, a keyboard, the clipboard and full screen. The other side is src/gl/web/page_input.cpp.

/**
 * What this script needs of the WebAssembly module. Positions are fractions of the canvas's size.
 * @typedef {object} InputModule
 * @property {(x: number, y: number) => void} pointerMoved
 * @property {() => void} pointerLeft
 * @property {(x: number, y: number, button: number, down: boolean) => void} buttonChanged
 * @property {(x: number, y: number, id: number, phase: number, tip: number,
 *             pressure: number) => void} touched
 * @property {(x: number, y: number, notches: number) => void} scrolled
 * @property {(name: string, position: string, control: boolean, shift: boolean,
 *             repeat: boolean) => void} keyPressed
 * @property {(text: string) => void} textTyped
 * @property {object} [input] The functions that the program calls.
 */

// These are gl::Touched's enumerations.
const Phase = { down: 0, moved: 1, up: 2, cancelled: 3 };
const Tip = { finger: 0, pen: 1, eraser: 2 };

// The bits of PointerEvent.buttons. The left, right and middle buttons are in GLFW's order.
const BUTTON_BITS = [1, 2, 4];
const BARREL_BIT = 2;
const ERASER_BIT = 32;

/** The wheel's movement for one notch, in pixels, lines and pages. */
const NOTCH = [100, 3, 1];

/** The text area holds this before the caret, so that a phone's Backspace has something to delete. */
const PADDING = " ".repeat(16);

/**
 * @param {HTMLCanvasElement} canvas
 * @param {MouseEvent} event
 * @returns {[number, number]}
 */
function positionOf(canvas, event) {
    const box = canvas.getBoundingClientRect();
    return [
        (event.clientX - box.left) / Math.max(box.width, 1),
        (event.clientY - box.top) / Math.max(box.height, 1),
    ];
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {InputModule} module
 */
function attachPointers(canvas, module) {
    /** @type {Map<number, {tip: number, at: [number, number]}>} */
    const touches = new Map();
    const mouse = { buttons: 0, at: /** @type {[number, number]} */ ([0, 0]) };

    /** A second button makes no event of its own, so the set is compared. @param {number} now */
    const setButtons = (now) => {
        BUTTON_BITS.forEach((bit, button) => {
            if ((now ^ mouse.buttons) & bit) module.buttonChanged(...mouse.at, button, !!(now & bit));
        });
        mouse.buttons = now;
    };
    /** @param {PointerEvent} event @param {number} phase */
    const report = (event, phase) => {
        const at = positionOf(canvas, event);
        const touch = touches.get(event.pointerId);
        if (touch) {
            touch.at = at;
            const pressure = touch.tip === Tip.finger ? 0.5 : event.pressure;
            module.touched(...at, event.pointerId, phase, touch.tip, pressure);
            if (phase === Phase.up) touches.delete(event.pointerId);
        } else if (event.pointerType !== "touch") {
            mouse.at = at;
            module.pointerMoved(...at);
        }
    };
    /** @param {number} id */
    const cancel = (id) => {
        const touch = touches.get(id);
        if (touch) module.touched(...touch.at, id, Phase.cancelled, touch.tip, 0);
        touches.delete(id);
    };
    /** @param {PointerEvent} event */
    const isMouse = (event) => event.pointerType !== "touch" && !touches.has(event.pointerId);

    canvas.addEventListener("pointerdown", (event) => {
        canvas.setPointerCapture(event.pointerId);
        // A pen with its barrel button held acts as the right button.
        if (event.pointerType === "touch" || (event.pointerType === "pen" && !(event.buttons & BARREL_BIT))) {
            const pen = event.buttons & ERASER_BIT ? Tip.eraser : Tip.pen;
            touches.set(event.pointerId, { tip: event.pointerType === "pen" ? pen : Tip.finger, at: [0, 0] });
        }
        report(event, Phase.down);
        if (isMouse(event)) setButtons(event.pointerType === "pen" ? BARREL_BIT : event.buttons);
    });
    canvas.addEventListener("pointermove", (event) => {
        // Only secure pages get the movements between two frames.
        const path = event.getCoalescedEvents?.() ?? [];
        for (const step of path.length > 0 ? path : [event]) report(step, Phase.moved);
        if (isMouse(event) && mouse.buttons !== 0) setButtons(event.buttons);
    });
    canvas.addEventListener("pointerup", (event) => {
        const wasMouse = isMouse(event);
        report(event, Phase.up);
        if (wasMouse) setButtons(0);
    });
    canvas.addEventListener("pointercancel", (event) => {
        if (isMouse(event)) setButtons(0);
        cancel(event.pointerId);
    });
    canvas.addEventListener("pointerleave", (event) => {
        if (isMouse(event) && mouse.buttons === 0) module.pointerLeft();
    });
    const releaseAll = () => {
        setButtons(0);
        for (const id of [...touches.keys()]) cancel(id);
        module.pointerLeft();
    };
    window.addEventListener("blur", releaseAll);
    document.addEventListener("visibilitychange", releaseAll);
}

/**
 * Whether a key is one of the browser's own: reloading, its tools, tabs, zoom and full screen.
 * Shift+Tab is too, so that the keyboard can leave the page.
 * @param {KeyboardEvent} event
 * @param {boolean} control
 * @param {boolean} typing
 */
function belongsToBrowser(event, control, typing) {
    if (/^F([5-7]|1[12])$/.test(event.key) || (event.key === "Tab" && event.shiftKey)) return true;
    if (!control) return false;
    const isLatin = /^[ -~]$/.test(event.key);
    const key = (isLatin ? event.key : event.code.replace("Key", "")).toLowerCase();
    if (typing) return !/^([acxyz]|arrow.*|home|end|backspace|delete)$/.test(key);
    return !(event.shiftKey ? /^[esz]$/ : /^[deiosyz]$/).test(key);
}

/**
 * Makes the unseen text area that has the focus while one of the program's text boxes is active.
 * It brings up a phone's keyboard, and takes composed and pasted text.
 * @param {InputModule} module
 */
function makeTextArea(module) {
    const area = document.createElement("textarea");
    for (const name of ["autocapitalize", "autocomplete", "autocorrect"]) area.setAttribute(name, "off");
    area.spellcheck = false;
    area.hidden = true;
    area.ariaLabel = "Text";
    // iOS zooms the page in on a smaller font.
    area.style.cssText =
        "position: fixed; width: 1px; height: 20px; padding: 0; border: 0; opacity: 0; " +
        "font-size: 16px; pointer-events: none";
    let reported = PADDING;
    const reset = () => (area.value = reported = PADDING);
    area.addEventListener("input", (event) => {
        // A phone's keyboard rewrites the word that it is composing, so the texts are compared.
        const [before, now] = [[...reported], [...area.value]];
        let same = 0;
        while (same < before.length && before[same] === now[same]) ++same;
        for (let i = same; i < before.length; ++i) module.keyPressed("Backspace", "", false, false, false);
        const added = now.slice(same).join("");
        if (added === "\n") module.keyPressed("Enter", "", false, false, false);
        else if (added) module.textTyped(added);
        reported = area.value;
        if (!(/** @type {InputEvent} */ (event).isComposing)) reset();
    });
    area.addEventListener("compositionend", reset);
    area.addEventListener("focus", reset);
    return area;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {HTMLTextAreaElement} area
 * @param {InputModule} module
 */
function attachKeys(canvas, area, module) {
    const isApple = /Mac|iPhone|iPad/.test(navigator.userAgent);
    document.addEventListener("keydown", (event) => {
        if (![document.body, canvas, area].some((own) => own === event.target)) return;
        if (event.isComposing) return;
        const typing = event.target === area;
        const isCharacter = [...event.key].length === 1;
        // AltGr, which Windows reports as Ctrl and Alt, types symbols, and so does a Mac's Option.
        const isShifted = isCharacter && (event.getModifierState("AltGraph") || (isApple && event.altKey));
        const control = !isShifted && (event.ctrlKey || (isApple && event.metaKey));
        if (!isShifted && (event.altKey || (event.metaKey && !isApple))) return;
        if (belongsToBrowser(event, control, typing)) return;
        if (typing && !control && (isCharacter || /^(Dead|Process|Unidentified)$/.test(event.key))) return;
        module.keyPressed(event.key, event.code, control, event.shiftKey, event.repeat);
        // A text box may have been clicked so recently that the text area has no focus yet.
        if (isCharacter && !control) module.textTyped(event.key);
        if (isCharacter || /^(F\d+|Tab|Enter|Backspace|Delete|Arrow.*|Page.*|Home|End)$/.test(event.key))
            event.preventDefault();
    });
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {HTMLTextAreaElement} area
 */
function attachFocus(canvas, area) {
    canvas.tabIndex = 0;
    canvas.style.outline = "none";
    const focus = () => (area.hidden ? canvas : area).focus({ preventScroll: true });
    canvas.addEventListener("pointerdown", focus);
    // A phone shows its keyboard only for a focus that changes during a touch.
    canvas.addEventListener("touchend", () => {
        if (area.hidden) return;
        area.blur();
        focus();
    });
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {InputModule} module
 */
function attachWheel(canvas, module) {
    /** @param {WheelEvent} event */
    const scroll = (event) => {
        event.preventDefault();
        // A pinch on a touchpad comes as small steps with Ctrl.
        const gain = event.ctrlKey && Math.abs(event.deltaY) < 50 ? 5 : 1;
        const notches = (-gain * event.deltaY) / (NOTCH[event.deltaMode] ?? 1);
        module.scrolled(...positionOf(canvas, event), notches);
    };
    canvas.addEventListener("wheel", scroll, { passive: false });
}

/**
 * Connects the canvas to the module. Call it once, before the program starts. An embedded canvas
 * takes only strokes, and leaves the focus, the keys and the wheel to the page around it.
 * @param {HTMLCanvasElement} canvas
 * @param {InputModule} module
 * @param {{embedded?: boolean}} [options]
 */
export function attachInput(canvas, module, { embedded = false } = {}) {
    const area = makeTextArea(module);
    canvas.after(area);
    attachPointers(canvas, module);
    if (!embedded) {
        attachKeys(canvas, area, module);
        attachFocus(canvas, area);
        attachWheel(canvas, module);
        // This stops the context menu, selecting, the middle button's scrolling and iOS's magnifier.
        for (const type of ["contextmenu", "mousedown", "touchstart"])
            canvas.addEventListener(type, (event) => event.preventDefault(), { passive: false });
    }

    module.input = {
        /** @param {string} name */
        setCursor(name) {
            canvas.style.cursor = name;
        },
        /** @param {number} x @param {number} y */
        startTyping(x, y) {
            const box = canvas.getBoundingClientRect();
            area.style.left = `${box.left + x * box.width}px`;
            area.style.top = `${box.top + y * box.height}px`;
            area.hidden = false;
            area.focus();
        },
        stopTyping() {
            if (document.activeElement === area) canvas.focus({ preventScroll: true });
            area.hidden = true;
        },
        /** A page that is not secure has only the older way. @param {string} text */
        copy(text) {
            /** @param {ClipboardEvent} event */
            const fill = (event) => {
                event.clipboardData?.setData("text/plain", text);
                event.preventDefault();
            };
            if (window.isSecureContext) return void navigator.clipboard.writeText(text).catch(() => {});
            document.addEventListener("copy", fill);
            document.execCommand("copy");
            document.removeEventListener("copy", fill);
        },
        toggleFullScreen() {
            if (!document.fullscreenEnabled) return false;
            const change = document.fullscreenElement
                ? document.exitFullscreen()
                : document.documentElement.requestFullscreen();
            change.catch(() => {});
            return true;
        },
    };
}
