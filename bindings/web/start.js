// Says what the browser lacks, or else loads main.js. This is a classic script in old syntax, so
// that it also runs from file:// and in a browser that cannot run the rest.
"use strict";

(function () {
    /** Whether a module that has a SIMD instruction is valid. */
    function hasSimd() {
        var header = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
        var oneFunction = [1, 4, 1, 0x60, 0, 0, 3, 2, 1, 0];
        var code = [10, 9, 1, 7, 0, 0x41, 0, 0xfd, 0x0f, 0x1a, 0x0b]; // i32.const, i8x16.splat, drop
        return WebAssembly.validate(new Uint8Array(header.concat(oneFunction, code)));
    }

    function hasWebGl2() {
        var context = document.createElement("canvas").getContext("webgl2");
        var loser = context && context.getExtension("WEBGL_lose_context");
        if (loser) loser.loseContext();
        return context !== null;
    }

    /** Returns why Whorl cannot run here, or "". */
    function obstacle() {
        var update = " Use a current version of Chrome, Edge, Firefox or Safari.";
        if (location.protocol === "file:")
            return "A browser runs Whorl only from a web server, and not from a file. In this " +
                "folder, run \"python3 -m http.server\" and open http://localhost:8000.";
        if (typeof WebAssembly !== "object")
            return "Whorl needs WebAssembly, which this browser lacks or has switched off." + update;
        if (!hasSimd())
            return "Whorl needs WebAssembly SIMD, which this browser lacks." + update;
        if (!("Tag" in WebAssembly))
            return "Whorl needs WebAssembly exceptions, which this browser lacks." + update;
        if (!hasWebGl2())
            return "Whorl needs WebGL 2, which this browser lacks or has switched off. Turn on " +
                "graphics acceleration in the browser's settings, or try another browser.";
        return "";
    }

    /** @param {string} text */
    function say(text) {
        /** @type {HTMLElement} */ (document.getElementById("status-text")).textContent = text;
    }

    var why = obstacle();
    say(why || "Loading…");
    if (why) return;
    var script = document.createElement("script");
    script.type = "module";
    script.src = "main.js";
    script.onerror = function () {
        say("Whorl's scripts could not be loaded. Check the connection, and reload the page.");
    };
    document.head.appendChild(script);
})();
