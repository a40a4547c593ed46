// Downloads. One press gives one, as a browser may refuse more. No browser tells whether it has been saved.
import { copyable } from "./clipboard.js";
import { make, offer } from "./dialog.js";
import { imageOf, putImage, textOf } from "./toy.js";
import { zip } from "./zip.js";

/** @import { Handler, Handlers, Send } from "./messages.js" */

const LONGEST_SHOWN = 2e6; // bytes of text

/** The site around a frame may forbid downloads, and only the person can tell. */
let mayBeBlocked = window.parent !== window;

/**
 * `parts` are the files in a zip, or the one file.
 * @type {(send: Send, file: File, address: string, parts: File[]) => Promise<void>}
 */
async function offerOtherWays(send, file, address, parts) {
    /** @type {Record<string, () => unknown>} */
    const choices = {};
    const offered = [];
    let advice = "close this, copy a link, open that in a tab of its own, and make the file again there";
    if (/^(image|video)/.test(file.type)) {
        advice = "right-click it here, or hold a finger on it, to save it";
        offered.push(
            make(file.type.startsWith("image") ? "img" : "video", { src: address, alt: file.name, controls: true }),
        );
    }
    const shown = parts.filter(({ type, size }) => !type && size <= LONGEST_SHOWN);
    if (shown.length > 0) {
        const texts = await Promise.all(shown.map((part) => part.text()));
        const which = make("select", { ariaLabel: "Which file", hidden: parts.length === 1 });
        const { field, copy } = copyable(texts[0], () => send("news", [], `Copied the text of ${which.value}`));
        which.append(...shown.map(({ name }) => new Option(name, name)));
        which.onchange = () => (field.value = texts[which.selectedIndex]);
        advice = `copy ${parts.length === 1 ? "its text" : "the text of each file in it"} from here`;
        choices["Copy the text"] = () => copy() && shown.length === 1;
        offered.push(which, field);
    }
    const box = make("input", { type: "checkbox", onchange: () => (mayBeBlocked = !box.checked) });
    const label = make("label", {});
    label.append(box, "Downloads work here, so do not ask again");
    offered.push(label);
    offer(`Has ${file.name} arrived? Some sites forbid downloads. If it has not, ${advice}.`, offered, choices);
}

/** @type {(send: Send, file: File, note?: string, parts?: File[]) => void} */
export function download(send, file, note = "", parts = [file]) {
    const href = URL.createObjectURL(file);
    make("a", { href, download: file.name }).click();
    send("news", [], `Asked the browser to download ${file.name}${note}`);
    if (mayBeBlocked) offerOtherWays(send, file, href, parts);
    else setTimeout(() => URL.revokeObjectURL(href), 600000);
}

/** See png_file.c. @type {(message: Parameters<Handler>[0]) => Promise<File>} */
async function fileOf({ text: path, bytes }) {
    const name = path.slice(path.lastIndexOf("/") + 1);
    if (!name.endsWith(".png")) return new File([bytes], name);
    const image = imageOf(bytes.subarray(4), new DataView(bytes.buffer).getInt32(0, true));
    const blob = await new Promise((resolve) => putImage(make("canvas", {}), image).toBlob(resolve));
    if (!blob) throw new Error("the browser could not make a picture of that size");
    return new File([blob], name, { type: "image/png" });
}

/** Several go in a zip, under as much of their names as they share. @type {(files: File[]) => Promise<File>} */
async function asOneFile(files) {
    if (files.length === 1) return files[0];
    const parts = files[0].name.split(".");
    const shared = parts.filter((_, i) =>
        files.every(({ name }) => name.startsWith(`${parts.slice(0, i + 1).join(".")}.`)),
    );
    return new File([await zip(files)], `${shared.join(".") || "bounce"}.zip`, { type: "application/zip" });
}

/** @type {(send: Send) => Handlers} */
export function connectDownloads(send) {
    /** @type {Promise<File>[]} */
    const written = [];
    return {
        written: (message) => written.push(fileOf(message)),
        download: (message) =>
            Promise.all(written.splice(0))
                .then(async (parts) => download(send, await asOneFile(parts), textOf(message), parts))
                .catch((error) => send("fault", [], `Nothing has been saved: ${error.message}`)),
    };
}
