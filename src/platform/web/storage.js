// The program's files that outlast a visit, in IndexedDB. What cannot be written is held, and tried again.
//
// Each tab has its own copy of them all, and hears of the others' changes a moment later. So a world is replaced only
// if it still is what this tab last knew, and otherwise both are kept.

/** @typedef {Uint8Array<ArrayBuffer> | undefined} Contents undefined for a file that is gone */

const STORE = "files";
const PATIENCE = 3000; // milliseconds, for a browser that neither opens it nor refuses
const RETRY_MILLISECONDS = 2000;

/** @type {IDBDatabase | undefined} */
let database;
let hasRead = false;
/** As this tab last read, wrote or heard of them. @type {Map<string, Contents>} */
const known = new Map();

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const answerTo = (request) =>
    new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
        setTimeout(reject, PATIENCE);
    });

async function openDatabase() {
    const request = indexedDB.open("bounce", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    return answerTo(request);
}

/** @returns {Promise<[string, Uint8Array][]>} */
export async function loadFiles() {
    try {
        database = await openDatabase();
        const store = database.transaction(STORE).objectStore(STORE);
        const [paths, contents] = await Promise.all([answerTo(store.getAllKeys()), answerTo(store.getAll())]);
        paths.forEach((path, i) => known.set(String(path), contents[i]));
        hasRead = true;
        return paths.map((path, i) => [String(path), contents[i]]);
    } catch {
        database = undefined;
        return [];
    }
}

/** @param {string} path */
const isWorld = (path) => path.startsWith("/worlds/");

/** @type {(a: Contents, b: Contents) => boolean} */
const areSame = (a, b) => a?.length === b?.length && (a ?? []).every((byte, i) => byte === b?.[i]);

/** @typedef {{bytes: Contents, isStale: boolean}} Change one that is stale was made before the last news of its file */

/**
 * All or nothing. It gives what each path that it touched now holds.
 * @type {(changes: Map<string, Change>) => Promise<Map<string, Contents>>}
 */
async function write(changes) {
    database ??= await openDatabase();
    const transaction = database.transaction(STORE, "readwrite");
    const store = transaction.objectStore(STORE);
    /** @type {Map<string, Contents>} */
    const results = new Map();
    /** @type {(path: string, bytes: Contents) => void} */
    const put = (path, bytes) => {
        results.set(path, bytes);
        if (bytes) store.put(bytes, path);
        else store.delete(path);
    };
    for (const [path, { bytes, isStale }] of changes) {
        const request = store.get(path);
        request.onsuccess = () => {
            const stored = request.result;
            const isUnread = !hasRead && !known.has(path);
            const isAnothers = isWorld(path) ? isStale || !areSame(stored, known.get(path)) : isUnread;
            if (!stored || !isAnothers || areSame(stored, bytes)) return put(path, bytes);
            results.set(path, stored);
            if (bytes && isWorld(path)) put(path.replace(/\.scene$/, ` (other tab ${Date.now() % 1e6}).scene`), bytes);
        };
    }
    await new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: reject }));
    return results;
}

/**
 * @param {object} program
 * @param {(path: string, bytes: Contents, news: number) => void} program.tell of a file that another tab has changed
 * @param {(isGood: boolean, taken: number, paths: string[]) => void} program.answer how the changes so far have fared
 * @returns {(path: string, bytes: Contents, news: number) => void} takes a change, and the last news that went into it
 */
export function connectStorage({ tell, answer }) {
    /** @type {Map<string, Change>} */
    const waiting = new Map();
    /** @type {Map<string, number>} */
    const newsOf = new Map();
    const tabs = new BroadcastChannel("bounce");
    let taken = 0;
    let isWriting = false;
    let hasAsked = false;

    /** @type {(path: string, bytes: Contents) => void} */
    function hear(path, bytes) {
        const change = waiting.get(path);
        if (change) return void (change.isStale = true);
        known.set(path, bytes);
        newsOf.set(path, (newsOf.get(path) ?? 0) + 1);
        tell(path, bytes?.slice(), newsOf.get(path) ?? 0);
    }
    tabs.onmessage = ({ data }) => hear(data.path, data.bytes);

    async function writeWaiting() {
        const changes = new Map(waiting);
        // A phone may have closed the connection while the page was away.
        const results = await write(changes).catch(() => ((database = undefined), write(changes)));
        for (const [path, bytes] of results) {
            const change = changes.get(path);
            if (waiting.get(path) === change) waiting.delete(path);
            if (change && change.bytes === bytes) known.set(path, bytes);
            else hear(path, bytes);
            if (!change || change.bytes === bytes) tabs.postMessage({ path, bytes });
        }
    }

    async function keepWriting() {
        isWriting = true;
        while (waiting.size > 0) {
            try {
                await writeWaiting();
            } catch {
                answer(false, taken, [...waiting.keys()]);
                await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
            }
        }
        isWriting = false;
        answer(true, taken, []);
    }

    return (path, bytes, news) => {
        taken++;
        waiting.set(path, { bytes, isStale: news !== (newsOf.get(path) ?? 0) || !!waiting.get(path)?.isStale });
        if (isWorld(path) && !hasAsked) navigator.storage?.persist?.().catch(() => {});
        hasAsked ||= isWorld(path);
        if (!isWriting) keepWriting();
    };
}
