// What comes in: picked and dropped files, links, and what has been kept.
import { offer } from "./dialog.js";
import { connectStorage } from "./storage.js";
import { part, textOf } from "./toy.js";

/** @import { Handler, Handlers, Send } from "./messages.js" */

const LARGEST_FILE = 500e6; // bytes
const MOST_FILES = 8;
const REFUSED =
    "This browser's storage is full or refused. Copy a link keeps this world, and Export all keeps every one";

/**
 * A byte order mark names the encoding, and otherwise it is UTF-8 already.
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
function asUtf8(bytes) {
    const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()];
    return encoding ? new TextEncoder().encode(new TextDecoder(encoding).decode(bytes)) : bytes;
}

/**
 * All are read before any is announced, so that one step gets them together.
 * @type {(send: Send, files: File[]) => Promise<void>}
 */
async function openFiles(send, files) {
    if (files.length > MOST_FILES) return send("fault", [], `At most ${MOST_FILES} files can be opened together`);
    const paths = [];
    for (const file of files) {
        const isLarge = file.size > LARGEST_FILE;
        const contents = isLarge ? null : await file.arrayBuffer().catch(() => null);
        if (!contents)
            return send(
                "fault",
                [],
                `${file.name}: ${isLarge ? `is over the limit of ${LARGEST_FILE} bytes` : "cannot be read"}`,
            );
        paths.push(`opened/${file.name}`);
        send("file", [], `opened/${file.name}`, asUtf8(new Uint8Array(contents)));
    }
    for (const path of paths) send("drop", [], path);
}

/** See packing.c. @type {(send: Send, kind: string, message: Parameters<Handler>[0]) => Promise<void>} */
async function repack(send, kind, { numbers: [limit], bytes }) {
    let size = 0;
    const guard = new TransformStream({
        transform: (chunk, next) => ((size += chunk.length) > limit ? next.error() : next.enqueue(chunk)),
    });
    // A little at a time, or a hostile link would be unpacked whole before the guard saw any of it.
    const PIECE = 4096;
    let at = 0;
    const pieces = new ReadableStream({
        pull: (next) => (at < bytes.length ? next.enqueue(bytes.subarray(at, (at += PIECE))) : next.close()),
    });
    const coder = kind === "pack" ? new CompressionStream("deflate") : new DecompressionStream("deflate");
    const result = await new Response(pieces.pipeThrough(coder).pipeThrough(guard)).arrayBuffer().catch(() => null);
    send(kind, [!result, size > limit], "", new Uint8Array(result ?? new ArrayBuffer(0)));
}

/** `click` needs the press itself in WebKit, and that is over by the time that the program answers. */
function pickFiles() {
    const picker = /** @type {HTMLInputElement} */ (part("picker"));
    try {
        picker.showPicker();
    } catch {
        offer("The browser wants one more press before it shows your files.", [], {
            "Choose files": () => picker.click(),
        });
    }
}

/** A browser limits how much an entry may hold, and how often it may change. @param {string} code */
export function rememberPlace(code) {
    try {
        history.replaceState(code, "", location.href.split("#")[0]);
    } catch {
        // The address stays as it was, which a reload then opens.
    }
}

/** @type {(send: Send) => Handlers} */
export function connectFiles(send) {
    const picker = /** @type {HTMLInputElement} */ (part("picker"));
    picker.onchange = () => openFiles(send, [...(picker.files ?? [])]).then(() => (picker.value = ""));
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
        event.preventDefault();
        const { files = [] } = event.dataTransfer ?? {};
        if (files.length > 0) openFiles(send, [...files]);
        else send("paste", [], event.dataTransfer?.getData("text"));
    });
    addEventListener("paste", (event) => {
        const isTyping = document.querySelector(".typing, textarea:focus, dialog[open]");
        if (isTyping) return;
        event.preventDefault();
        send("paste", [], event.clipboardData?.getData("text"));
    });

    // The history entry holds what a reload should open: the link, until that has become a world of the person's own.
    const followLink = () => location.hash && send("paste", [], location.hash);
    addEventListener("hashchange", followLink);
    if (location.hash) followLink();
    else if (typeof history.state === "string" && history.state) send("paste", [], history.state);

    let hasWarned = false;
    const keep = connectStorage({
        tell: (path, bytes, news) => send(bytes ? "file" : "gone", [news], path, bytes),
        answer: (isGood, taken, paths) => {
            const warns = paths.some((path) => !path.endsWith("moved-in.txt"));
            if (warns && !hasWarned) send("fault", [], REFUSED);
            hasWarned = warns;
            send("kept", [isGood, taken]);
        },
    });
    return {
        pick: pickFiles,
        pack: (message) => repack(send, "pack", message),
        unpack: (message) => repack(send, "unpack", message),
        place: (message) => rememberPlace(textOf(message)),
        keep: ({ text: path, numbers: [news], bytes, isEmpty }) => keep(path, isEmpty ? undefined : bytes, news),
    };
}
