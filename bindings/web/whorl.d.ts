// The type of whorl.js, which Emscripten makes.
import type { InputModule } from "./input.js";
import type { Host, Program } from "./types.js";

export default function createWhorl(options: {
    canvas: HTMLCanvasElement;
    host: Host;
    wasmBinary: ArrayBuffer;
    printErr(text: string): void;
    onAbort(why: unknown): void;
}): Promise<Program & InputModule>;
