// The Web Worker: it runs the program, and carries messages and files between that and the page. See page.h.

/** @import { Message, Start } from "./messages.js" */

/**
 * What we use of the module that Emscripten makes.
 * @typedef {object} Program
 * @property {Uint8Array} HEAPU8
 * @property {Float64Array} HEAPF64
 * @property {Record<string, string>} ENV
 * @property {(address: number) => string} UTF8ToString
 * @property {() => number} _page_numbers
 * @property {(size: number) => number} _page_room
 * @property {() => void} _page_receive
 * @property {() => void} _page_work
 * @property {(words: string[]) => void} callMain
 * @property {object} FS
 * @property {(path: string) => void} FS.mkdirTree
 * @property {(path: string) => void} FS.chdir
 * @property {(path: string) => void} FS.unlink
 * @property {(from: string, to: string) => void} FS.rename
 * @property {(path: string) => {exists: boolean}} FS.analyzePath
 * @property {(path: string) => string[]} FS.readdir
 * @property {(path: string) => {ino: number, mode: number}} FS.stat
 * @property {(mode: number) => boolean} FS.isFile
 * @property {(path: string) => Uint8Array<ArrayBuffer>} FS.readFile
 * @property {(path: string, bytes: Uint8Array, options?: {canOwn: boolean}) => void} FS.writeFile
 */

const NUMBERS = 9;
const STATE = "/state";
const WORLDS = "/worlds";
const DOWNLOADS = "/downloads";
const FOLDERS = [STATE, WORLDS, DOWNLOADS];
const [SAFE, BUSY, REFUSED] = [0, 1, 2]; // as StorageState

/** @type {Program} */
let program;
/** The last picture's memory, which the page has given back. */
let spare = new ArrayBuffer(0);
/** Each file's inode when it was last seen. The program replaces a file whole, so a new one means a new text. */
let seen = new Map();
/** The number of the last news from another tab, for each file that has had any. */
const newsOf = new Map();
/** How many changes have been sent to be kept, and what has become of them. */
let sent = 0;
let storage = SAFE;
/** Goes on with a tick that has given way. See worker.c. @type {(() => void) | undefined} */
let resume;
/** A dump must wait for the end of that. */
let dumpsOwed = 0;

/** @param {Message} message */
function post(message) {
    postMessage(message, { transfer: message.bytes ? [message.bytes.buffer] : [] });
}

function listFiles() {
    const { FS } = program;
    const paths = FOLDERS.flatMap((folder) => FS.readdir(folder).map((name) => `${folder}/${name}`));
    const files = paths.filter((path) => !/\/\.|\.lock$/.test(path) && FS.isFile(FS.stat(path).mode));
    return new Map(files.map((path) => [path, FS.stat(path).ino]));
}

/** @type {(path: string, bytes?: Message["bytes"]) => void} */
function keep(path, bytes) {
    sent++;
    storage = storage === SAFE ? BUSY : storage;
    post({ kind: "keep", text: path, numbers: [newsOf.get(path) ?? 0], bytes });
}

/** Saved scenes and levels are both downloaded and kept. Other downloads are kept empty, to hold their numbers. */
function postChangedFiles() {
    const now = listFiles();
    for (const [path, inode] of now) {
        if (seen.get(path) === inode) continue;
        const isKept = !path.startsWith(DOWNLOADS) || /\/bounce-\d+\.(scene|level)$/.test(path);
        const bytes = path.startsWith(DOWNLOADS) ? program.FS.readFile(path) : undefined;
        if (bytes?.length) post({ kind: "written", text: path, bytes });
        if (!isKept) program.FS.writeFile(path, new Uint8Array());
        keep(path, program.FS.readFile(path));
    }
    for (const path of seen.keys()) if (!now.has(path)) keep(path);
    seen = now;
}

/** @type {(kindAt: number, numbersAt: number, bytesAt: number, size: number) => void} */
function postFromProgram(kindAt, numbersAt, bytesAt, size) {
    const kind = program.UTF8ToString(kindAt);
    const bytes = new Uint8Array(kind === "picture" && spare.byteLength === size ? spare : new ArrayBuffer(size));
    bytes.set(program.HEAPU8.subarray(bytesAt, bytesAt + size));
    if (kind === "ready" || kind === "download") postChangedFiles();
    post({ kind, numbers: [...program.HEAPF64.subarray(numbersAt / 8, numbersAt / 8 + NUMBERS)], bytes });
}

const pad = /** @type {OffscreenCanvasRenderingContext2D} */ (
    new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })
);

/** @type {(size: number, isBold: number) => void} */
function chooseFont(size, isBold) {
    pad.font = `${isBold ? 700 : 500} ${size}px Inter, system-ui, sans-serif`;
}

/** @type {(textAt: number, size: number, isBold: number) => number} */
function measureText(textAt, size, isBold) {
    chooseFont(size, isBold);
    return pad.measureText(program.UTF8ToString(textAt)).width;
}

/** @type {(textAt: number, size: number, isBold: number, coverageAt: number, box: number[]) => void} */
function renderText(textAt, size, isBold, coverageAt, [left, top, width, height]) {
    if (pad.canvas.width < width) pad.canvas.width = width;
    if (pad.canvas.height < height) pad.canvas.height = height;
    chooseFont(size, isBold);
    pad.fillStyle = "white"; // a browser draws dark text thinner
    pad.clearRect(0, 0, width, height);
    pad.fillText(program.UTF8ToString(textAt), -left, -top);
    const { data } = pad.getImageData(0, 0, width, height);
    for (let i = 0; i < width * height; i++) program.HEAPU8[coverageAt + i] = data[4 * i + 3];
}

/** @type {(path: string, bytes: Uint8Array) => void} */
function writeFile(path, bytes) {
    program.FS.writeFile(path, bytes, { canOwn: true });
    if (FOLDERS.some((folder) => path.startsWith(folder))) seen.set(path, program.FS.stat(path).ino);
}

/** @param {Message} message */
function receive({ kind, numbers = [], text = "", bytes }) {
    if (bytes && kind === "picture") return void (spare = bytes.buffer);
    if ((kind === "file" || kind === "gone") && numbers.length > 0) newsOf.set(text, numbers[0]);
    if (bytes && kind === "file") return writeFile(text, bytes);
    if (kind === "gone") return void (seen.delete(text) && program.FS.unlink(text));
    if (kind === "kept") return void (storage = !numbers[0] ? REFUSED : numbers[1] === sent ? SAFE : BUSY);
    if (kind === "dump" && resume) return void dumpsOwed++;
    if (kind === "step") receive({ kind: "storage", numbers: [storage] });
    const head = new TextEncoder().encode(`${kind}\0${text}`);
    const room = program._page_room(head.length + (bytes?.length ?? 0));
    program.HEAPU8.set(head, room);
    program.HEAPU8.set(bytes ?? [], room + head.length);
    program.HEAPF64.set(
        Array.from({ length: NUMBERS }, (_, i) => numbers[i] ?? 0),
        program._page_numbers() / 8,
    );
    program._page_receive();
    if (kind === "step") work();
}

function work() {
    const goOn = resume ?? program._page_work;
    resume = undefined;
    goOn();
    for (; dumpsOwed > 0 && !resume; dumpsOwed--) receive({ kind: "dump" });
}

/**
 * Emscripten 3.1.6 still finds a file that a rename has replaced, once its successor is removed. So that goes first.
 * @param {Program["FS"]} FS
 */
function mendRenaming(FS) {
    const { rename } = FS;
    FS.rename = (from, to) => {
        if (from !== to && FS.analyzePath(from).exists && FS.analyzePath(to).exists) FS.unlink(to);
        rename.call(FS, from, to);
    };
}

/** @param {Start} start */
async function begin({ wasm, words, environment, files, result }) {
    let errors = "";
    const options = {
        post: postFromProgram,
        awaitStep: (/** @type {() => void} */ wake) => (resume = wake),
        measureText,
        renderText,
        printErr: (/** @type {string} */ line) => (errors += result ? `${line}\n` : ""),
        preRun: [(/** @type {Program} */ made) => Object.assign(made.ENV, environment)],
        /** @type {(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void) => object} */
        instantiateWasm: (imports, done) => WebAssembly.instantiate(wasm, imports).then(done, reportError),
    };
    // @ts-expect-error: Emscripten's script, which is put before this one, defines it.
    program = await createProgram(options);
    mendRenaming(program.FS);
    for (const folder of [STATE, WORLDS, `${DOWNLOADS}/opened`]) program.FS.mkdirTree(folder);
    program.FS.chdir(DOWNLOADS);
    for (const [path, bytes] of files) writeFile(path, bytes);
    program.callMain(words);
    if (!result) return;
    const isMade = program.FS.readdir(".").includes(result);
    post(isMade ? { kind: "result", bytes: program.FS.readFile(result) } : { kind: "failure", text: errors.trim() });
}

onmessage = (first) => {
    const begun = begin(first.data).catch(reportError);
    onmessage = (event) => begun.then(() => receive(event.data)).catch(reportError);
};
