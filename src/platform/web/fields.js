// The browser's own fields, which show over ours while they are typed in. Only they get a phone's keyboard, with its
// composing and correcting. See widgets/typing.h.
import { part } from "./toy.js";

/** @import { Send } from "./messages.js" */

/** @typedef {HTMLInputElement | HTMLTextAreaElement} Field */

/**
 * @typedef {object} Editor
 * @property {number[]} selection its anchor and the caret, in bytes of UTF-8
 * @property {number} mostBytes
 * @property {number} unit in the picture's pixels
 * @property {number} above how many pixels of the field are scrolled out of view
 */

const EM_UNITS = 7; // as in draw/text.c
const FIELD_EM = 16; // points; an iPhone zooms in on a field with smaller letters
const KEYBOARD_GAP = 8; // points

/** @type {WeakMap<Field, Editor>} */
const editors = new WeakMap();
let lift = 0;
let isPressed = false;

/** @type {(target: unknown) => target is Field} */
export const isField = (target) =>
    (target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement) && "id" in target.dataset;

/** @param {unknown} target */
export const isTypedIn = (target) => isField(target) && target.classList.contains("typing");

/** How many points the toy has been moved up, to clear a keyboard. */
export const liftOfToy = () => lift;

/** @param {string} role */
export function makeField(role) {
    return Object.assign(document.createElement(role === "area" ? "textarea" : "input"), {
        inputMode: role === "number" ? "decimal" : "text", // a phone's pad of digits may have no minus sign
        enterKeyHint: "done",
        autocomplete: "off",
        spellcheck: role === "area",
    });
}

/** The length of as much of a text as has at most so many bytes. @type {(text: string, bytes: number) => number} */
const lengthWithin = (text, bytes) => new TextEncoder().encodeInto(text, new Uint8Array(Math.max(bytes, 0))).read;

/** Its letters are made the size of ours, so that the lines break alike. @type {(area: Field, zoom: number) => void} */
function zoomArea({ style }, zoom) {
    style.transform = `scale(${zoom})`;
    style.width = `${parseFloat(style.width) / zoom}px`;
    style.height = `${parseFloat(style.height) / zoom}px`;
    style.setProperty("--zoom", String(zoom));
}

/**
 * For a field that has just been placed. Once it has been edited, it is ahead of the program and keeps its own text.
 * @type {(field: Field, value: string, ratio: number, editor?: Editor) => void}
 */
export function showField(field, value, ratio, editor) {
    const before = editors.get(field);
    const zoom = editor ? (EM_UNITS * editor.unit) / ratio / FIELD_EM : 1;
    if (field instanceof HTMLTextAreaElement) zoomArea(field, zoom);
    if (editor) editors.set(field, editor);
    else editors.delete(field);
    if (editor && field.dataset.isEdited) return;
    delete field.dataset.isEdited;
    field.classList.toggle("typing", !!editor);
    if (field.value !== value) field.value = value;
    if (!editor && field === document.activeElement) selectAtFirst(field);
    if (!editor || String(editor.selection) === String(before?.selection)) return;
    const [anchor, caret] = editor.selection.map((bytes) => lengthWithin(value, bytes));
    field.setSelectionRange(Math.min(anchor, caret), Math.max(anchor, caret), caret < anchor ? "backward" : "forward");
    field.scrollTop = editor.above / ratio / zoom;
}

/** Typing replaces a line, but adds to a paragraph. @param {Field} field */
export function selectAtFirst(field) {
    if (!editors.has(field))
        field.setSelectionRange(field instanceof HTMLInputElement ? 0 : field.value.length, field.value.length);
}

/**
 * Keeps to the program's rules: one paragraph, and what was last put in gives way if it is too long.
 * @param {Field} field
 */
function tidy(field) {
    const text = field.value.replace(/[\p{Cc}\u2028\u2029]/gu, " ");
    const caret = field.selectionEnd ?? text.length;
    const tail = text.slice(caret);
    const room = (editors.get(field)?.mostBytes ?? 4 * text.length) - new TextEncoder().encode(tail).length;
    const head = text.slice(0, lengthWithin(text.slice(0, caret), room));
    if (head + tail === field.value) return;
    field.value = head + tail;
    field.setSelectionRange(head.length, head.length);
}

/** Moves the toy up as far as shows the field. Under a finger it holds still, or a tap would end on something else. */
export function clearKeyboard() {
    const field = document.querySelector(".typing");
    if (!visualViewport || isPressed) return;
    const { height, offsetTop, scale } = visualViewport;
    part("toy").style.setProperty("--seen", `${height - 2 * KEYBOARD_GAP}px`);
    const hasKeyboard = height * scale < part("toy").offsetHeight - 1;
    const bottom = field && hasKeyboard ? field.getBoundingClientRect().bottom + lift + KEYBOARD_GAP : 0;
    lift = Math.max(Math.round(bottom - offsetTop - height), 0);
    part("toy").style.transform = lift ? `translateY(${-lift}px)` : "";
}

/** @param {Send} send */
export function connectFields(send) {
    const toy = part("toy");
    /** A change to a word that is being composed would end the composing. @param {Event} event */
    const take = (event) => {
        const field = event.target;
        if (!isField(field)) return;
        field.dataset.isEdited = "yes";
        field.classList.add("typing");
        send("type", [Number(field.dataset.id)], field.value);
        if (!(event instanceof InputEvent && event.isComposing)) tidy(field);
    };
    toy.addEventListener("input", take);
    toy.addEventListener("compositionend", ({ target }) => isField(target) && tidy(target));
    // A phone's Enter may come as no key.
    toy.addEventListener("beforeinput", (event) => {
        if (!/^insert(LineBreak|Paragraph)$/.test(event.inputType)) return;
        event.preventDefault();
        for (const kind of ["keydown", "keyup"]) send(kind, [], "Enter Enter");
    });
    for (const type of ["pointerdown", "pointerup", "pointercancel"])
        addEventListener(type, () => {
            isPressed = type === "pointerdown";
            setTimeout(clearKeyboard);
        });
    for (const type of ["resize", "scroll"]) visualViewport?.addEventListener(type, clearKeyboard);
}
