// Starting the program in a worker, and speaking to it.
import { unpack } from "./lzma.js";

/** @import { Handler, Handlers, Message, Send, Start } from "./messages.js" */

/** @param {string} id */
export const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {Parameters<Handler>[0]} message */
export const textOf = (message) => message.text || new TextDecoder().decode(message.bytes);

/** @type {(bytes: Uint8Array<ArrayBuffer>, width: number) => ImageData} */
export const imageOf = (bytes, width) => new ImageData(new Uint8ClampedArray(bytes.buffer, bytes.byteOffset), width);

/** @type {(canvas: HTMLCanvasElement, image: ImageData) => HTMLCanvasElement} */
export function putImage(canvas, image) {
    if (canvas.width !== image.width || canvas.height !== image.height)
        Object.assign(canvas, { width: image.width, height: image.height });
    canvas.getContext("2d", { alpha: false })?.putImageData(image, 0, 0);
    return canvas;
}

export async function compile() {
    if (typeof DecompressionStream === "undefined") throw new Error("this browser could not open links");
    return WebAssembly.compile(unpack(part("wasm").textContent));
}

/** @type {(start: Start, handlers: Handlers) => {send: Send, stop: () => void}} */
export function startToy(start, handlers) {
    const worker = new Worker(URL.createObjectURL(new Blob([part("worker").textContent], { type: "text/javascript" })));
    /** @param {Message} message */
    const take = ({ kind, numbers = [], text = "", bytes }) =>
        handlers[kind]({ numbers, text, bytes: bytes ?? new Uint8Array(), isEmpty: !bytes });
    worker.onmessage = (event) => take(event.data);
    worker.onerror = (event) => {
        event.preventDefault();
        take({ kind: "failure", text: `The toy has stopped (${event.message ?? "it could not be started"}).` });
    };
    worker.postMessage(start);
    return {
        send: (kind, numbers = [], text = "", bytes = undefined) =>
            worker.postMessage({ kind, numbers: numbers.map(Number), text, bytes }, bytes ? [bytes.buffer] : []),
        stop: () => worker.terminate(),
    };
}

/**
 * Runs a script without a window, in a worker of its own, and gives the dump.
 * @type {(wasm: WebAssembly.Module, script: string, seconds?: number) => Promise<string>}
 */
export async function runScript(wasm, script, seconds) {
    const words = ["--headless", "--script", "script", "--dump", "dump"];
    if (seconds !== undefined) words.push("--seconds", String(seconds));
    /** @type {Start} */
    const start = {
        wasm,
        words,
        environment: {},
        files: [["script", new TextEncoder().encode(script)]],
        result: "dump",
    };
    let stop = () => {};
    return new Promise((resolve, reject) => {
        stop = startToy(start, {
            result: (message) => resolve(textOf(message)),
            failure: (message) => reject(new Error(textOf(message))),
        }).stop;
    }).finally(() => stop());
}
