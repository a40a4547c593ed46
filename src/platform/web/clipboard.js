// Copying. The program hears that it is done only when it is.
import { make, offer } from "./dialog.js";
import { part, textOf } from "./toy.js";

/** @import { Handlers, Send } from "./messages.js" */

const LONGEST_WAIT = 30000; // milliseconds, for a text that may never come

/** @type {{give: (text: string) => void, written: Promise<void>} | undefined} */
let expected;

/** WebKit allows a copy only during the press, so it is begun then, with a promise of the text. */
export function expectCopy() {
    if (!navigator.clipboard?.write || !window.ClipboardItem) return;
    /** @type {(text: string) => void} */
    let give = () => {};
    const blob = new Promise((resolve, reject) => {
        give = (text) => resolve(new Blob([text], { type: "text/plain" }));
        setTimeout(() => reject(new Error("nothing was to be copied")), LONGEST_WAIT);
    });
    const mine = { give, written: navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]) };
    for (const promise of [blob, mine.written]) promise.catch(() => expected === mine && (expected = undefined));
    expected = mine;
}

/**
 * A field that shows a text, and what its Copy button does. That is the old way, which needs no permission.
 * @type {(value: string, done: () => void) => {field: HTMLTextAreaElement, copy: () => boolean}}
 */
export function copyable(value, done) {
    const field = make("textarea", { value, rows: 4, readOnly: true, ariaLabel: "The text to copy" });
    field.oncopy = () => field.selectionEnd - field.selectionStart === field.textLength && done();
    const copy = () => {
        field.focus();
        field.select();
        if (document.execCommand("copy")) return true;
        part("reason").textContent = "That was refused too. The text is selected, so copy it as you would any other.";
        return false;
    };
    return { field, copy };
}

/** @type {(send: Send, text: string, news: string) => Promise<void>} */
async function copyText(send, text, news) {
    const begun = expected;
    const done = () => void (news && send("news", [], news));
    expected = undefined;
    begun?.give(text);
    try {
        await (begun?.written ?? navigator.clipboard.writeText(text));
        done();
    } catch {
        const { field, copy } = copyable(text, done);
        offer("This has not been copied yet. Here the browser wants one more press.", [field], { Copy: copy });
    }
}

/** @type {(send: Send) => Handlers} */
export function connectClipboard(send) {
    let news = "";
    return {
        "copy news": (message) => (news = textOf(message)),
        copy: (message) => copyText(send, textOf(message), news),
    };
}
