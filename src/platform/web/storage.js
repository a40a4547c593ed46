// The program's files that outlast a visit, in IndexedDB. Where that is refused, they last as long as the page.

const STORE = "files";
const PATIENCE = 3000; // milliseconds, for a browser that neither opens it nor refuses

/** @type {IDBDatabase | undefined} */
let database;

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const answerTo = (request) =>
    new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
        setTimeout(reject, PATIENCE);
    });

/** @returns {Promise<[string, Uint8Array][]>} */
export async function loadFiles() {
    try {
        const request = indexedDB.open("bounce", 1);
        request.onupgradeneeded = () => request.result.createObjectStore(STORE);
        database = await answerTo(request);
        const store = database.transaction(STORE).objectStore(STORE);
        const [paths, contents] = await Promise.all([answerTo(store.getAllKeys()), answerTo(store.getAll())]);
        return paths.map((path, i) => [String(path), contents[i]]);
    } catch {
        database = undefined; // so that what could not be read is not written over
        return [];
    }
}

/**
 * Without `bytes`, it forgets the file. It rejects if the file could not be kept.
 * @type {(path: string, bytes?: Uint8Array) => Promise<unknown>}
 */
export const keepFile = (path, bytes) =>
    new Promise((resolve, reject) => {
        if (!database) return reject(new Error("no storage"));
        const transaction = database.transaction(STORE, "readwrite");
        if (bytes) transaction.objectStore(STORE).put(bytes, path);
        else transaction.objectStore(STORE).delete(path);
        transaction.oncomplete = resolve;
        transaction.onabort = reject;
        transaction.commit();
    });
