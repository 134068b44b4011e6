// Records a video of the flow. src/ui/dialogs/web/export_dialog.cpp drives it.

import { downloadBlob } from "./files.js";
import { messageOf } from "./messages.js";

/** H.264 comes first, since slides and phones play it. */
const MEDIA_TYPES = ["video/mp4;codecs=avc1", "video/webm;codecs=vp8", "video/webm", "video/mp4"];
const MAX_SIDE = 1920;
const BITS_PER_PIXEL_AND_SECOND = 8;

export class Recorder {
    #source;
    #notify;
    #type = MEDIA_TYPES.find((type) => globalThis.MediaRecorder?.isTypeSupported(type)) ?? "";
    /** The first frame sets the size, and so begins the video.
     * @type {{recorder: MediaRecorder, frame: CanvasRenderingContext2D, chunks: Blob[]} | null} */
    #video = null;
    #lastCapture = 0;

    /** "MP4" or "WebM", or empty if the browser cannot record. */
    format = this.#type && (this.#type.includes("mp4") ? "MP4" : "WebM");
    recording = false;
    seconds = 0;

    /**
     * @param {HTMLCanvasElement} source
     * @param {(text: string, isWarning: boolean) => void} notify
     */
    constructor(source, notify) {
        this.#source = source;
        this.#notify = notify;
        // No frames are drawn in a hidden tab, so that time is left out.
        document.addEventListener("visibilitychange", () => {
            this.#lastCapture = performance.now();
            this.#video?.recorder[document.hidden ? "pause" : "resume"]();
        });
    }

    start() {
        this.recording = true;
        this.seconds = 0;
        this.#lastCapture = performance.now();
    }

    /**
     * Adds a frame: this part of the canvas as it is now, in pixels from the bottom left.
     * @param {number} left
     * @param {number} bottom
     * @param {number} width
     * @param {number} height
     */
    capture(left, bottom, width, height) {
        if (width < 1 || height < 1) return;
        const now = performance.now();
        this.seconds += (now - this.#lastCapture) / 1000;
        this.#lastCapture = now;
        try {
            const { frame } = (this.#video ??= this.#begin(width, height));
            const size = frame.canvas;
            // If the picture has changed its shape since the first frame, it gets black bars.
            const scale = Math.min(size.width / width, size.height / height);
            const [x, y] = [size.width - scale * width, size.height - scale * height].map((gap) => Math.floor(gap / 2));
            frame.fillRect(0, 0, size.width, size.height);
            frame.drawImage(this.#source, left, this.#source.height - bottom - height, width, height,
                            x, y, size.width - 2 * x, size.height - 2 * y);
        } catch (error) {
            this.#fail(messageOf(error));
        }
    }

    /** @param {string} stem The file's name, without its extension. */
    stop(stem) {
        const video = this.#video;
        this.discard();
        if (!video) return;
        video.recorder.onstop = () => {
            const blob = new Blob(video.chunks, { type: this.#type.split(";")[0] });
            if (blob.size === 0) return this.#notify("No video was recorded; try a longer one.", true);
            const name = `${stem}.${this.format.toLowerCase()}`;
            downloadBlob(blob, name);
            this.#notify(`Downloaded ${name}`, false);
        };
    }

    discard() {
        this.#video?.recorder.stop();
        for (const track of this.#video?.recorder.stream.getTracks() ?? []) track.stop();
        this.#video = null;
        this.recording = false;
    }

    /**
     * @param {number} width
     * @param {number} height
     */
    #begin(width, height) {
        const canvas = document.createElement("canvas");
        const scale = Math.min(MAX_SIDE / Math.max(width, height), 1);
        // H.264 needs even sides.
        [canvas.width, canvas.height] = [width, height].map((side) => Math.max(2 * Math.floor((scale * side) / 2), 16));
        const frame = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
        const recorder = new MediaRecorder(canvas.captureStream(), {
            mimeType: this.#type,
            videoBitsPerSecond: BITS_PER_PIXEL_AND_SECOND * canvas.width * canvas.height,
        });
        /** @type {Blob[]} */
        const chunks = [];
        recorder.ondataavailable = (event) => chunks.push(event.data);
        recorder.onerror = () => this.#fail("the browser's encoder has failed");
        recorder.start();
        return { recorder, frame, chunks };
    }

    /** @param {string} why */
    #fail(why) {
        this.discard();
        this.#notify(`The video cannot be recorded: ${why}`, true);
    }
}
