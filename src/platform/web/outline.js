// Unseen elements laid over the painted controls, for screen readers, the Tab key and a phone's keyboard.
import { expectCopy } from "./clipboard.js";
import { clearKeyboard, connectFields, isField, makeField, selectAtFirst, showField } from "./fields.js";
import { isCopier, isMadeUp } from "./input.js";
import { part, textOf } from "./toy.js";

/** @import { Editor } from "./fields.js" */
/** @import { Handler, Handlers, Send } from "./messages.js" */

/**
 * @typedef {object} Control
 * @property {number} id
 * @property {"button" | "switch" | "slider" | "number" | "signed" | "text" | "area"} role
 * @property {string} name
 * @property {string} tip
 * @property {string} group such as the question that it answers
 * @property {string} value
 * @property {number} percent how far along a slider is
 * @property {number} copies
 * @property {number[]} box left, top, width and height, in the picture's pixels
 * @property {number} inView
 * @property {number} on
 * @property {number} disabled
 * @property {Editor} [editor] while it is typed in
 */

/**
 * As screens/outline.c writes it.
 * @typedef {object} Outline
 * @property {string} state
 * @property {string} caption with the problems that last
 * @property {string} remark
 * @property {string} words all else that is written on the screen
 * @property {number[]} arena as a control's box
 * @property {number} focused a control's id, or 0
 * @property {number} typing likewise
 * @property {Control[]} controls
 */

const CALM_MILLISECONDS = 500; // between changes of the readings, which change at every frame
const TAP_SLOP = 8; // points
const CLICK_MILLISECONDS = 1000; // the latest that a click follows the release that makes it

/** @type {Map<string, HTMLElement>} */
let elements = new Map();
/** @type {WeakMap<HTMLElement, string>} */
const shownAs = new WeakMap();
let isMovingFocus = false;
let lastHolder = 0;
let wordsTimer = 0;
let latest = { state: "", words: "" };

/** @type {(id: string, text: string) => void} */
function setText(id, text) {
    if (part(id).textContent !== text) part(id).textContent = text;
}

/** @param {HTMLElement} element */
function moveFocus(element) {
    isMovingFocus = true;
    element.focus({ preventScroll: !isField(element) });
    isMovingFocus = false;
}

/** @type {(element: HTMLElement, box: number[], ratio: number) => void} */
function place(element, box, ratio) {
    const [left, top, width, height] = box.map((pixels) => `${pixels / ratio}px`);
    Object.assign(element.style, { left, top, width, height });
}

/** @param {Control} control */
function makeElement({ id, role }) {
    const isTyped = ["number", "signed", "text", "area"].includes(role);
    const element = isTyped ? makeField(role) : Object.assign(document.createElement("div"), { role, tabIndex: 0 });
    element.dataset.id = String(id);
    return element;
}

/** @type {(element: HTMLElement, control: Control, ratio: number) => void} */
function showControl(element, control, ratio) {
    place(element, control.box, ratio);
    element.classList.toggle("away", !control.inView);
    element.toggleAttribute("data-copies", control.copies === 1);
    element.setAttribute(
        "aria-label",
        control.role === "button" && control.value ? `${control.name}: ${control.value}` : control.name,
    );
    element.setAttribute("aria-description", [control.group, control.tip].filter(Boolean).join(". "));
    element.setAttribute("aria-disabled", String(control.disabled === 1));
    if (control.role === "switch") element.setAttribute("aria-checked", String(control.on === 1));
    if (control.role === "button") element.setAttribute("aria-current", String(control.on === 1));
    if (control.role === "slider") element.setAttribute("aria-valuenow", String(control.percent));
    if (control.role === "slider") element.setAttribute("aria-valuetext", control.value);
    if (element instanceof HTMLTextAreaElement) element.placeholder = control.tip;
    if (isField(element)) showField(element, control.value, ratio, control.editor);
}

/** @type {(outline: Outline, ratio: number) => void} */
function showControls({ controls }, ratio) {
    const before = elements;
    elements = new Map();
    for (const control of controls) {
        let key = `${control.id} ${control.role}`;
        while (elements.has(key)) key += "+";
        const element = before.get(key) ?? makeElement(control);
        const look = JSON.stringify([control, ratio]);
        if (shownAs.get(element) !== look) showControl(element, control, ratio);
        shownAs.set(element, look);
        elements.set(key, element);
    }
    isMovingFocus = true;
    for (const [key, element] of before) if (!elements.has(key)) element.remove();
    const list = part("controls");
    const held = document.activeElement;
    [...elements.values()].forEach(
        (element, i) => list.children[i] === element || list.insertBefore(element, list.children[i]),
    );
    // One that has been moved in the list has lost the focus.
    if (held instanceof HTMLElement && held.isConnected && held !== document.activeElement) moveFocus(held);
    isMovingFocus = false;
}

/** @type {Handler} */
function showOutline(message) {
    /** @type {Outline} */
    const outline = JSON.parse(textOf(message));
    showControls(outline, message.numbers[0]);
    place(part("arena"), outline.arena, message.numbers[0]);
    const holder = outline.typing || outline.focused;
    const element = [...elements.values()].find(({ dataset }) => dataset.id === String(holder)) ?? part("picture");
    if (holder !== lastHolder && element !== document.activeElement && document.hasFocus()) {
        moveFocus(element);
        if (isField(element)) selectAtFirst(element);
    }
    lastHolder = holder;
    clearKeyboard();
    setText("caption", outline.caption);
    setText("remark", outline.remark);
    latest = outline;
    wordsTimer ||= window.setTimeout(() => {
        wordsTimer = 0;
        setText("words", latest.words);
        setText("state", latest.state);
    }, CALM_MILLISECONDS);
}

/** @param {EventTarget | null} target */
const idOf = (target) => Number((target instanceof HTMLElement && target.dataset.id) || 0);

/** On the picture it is Enter, which creates or shoots. @type {(send: Send, target: EventTarget | null) => void} */
function pressForReader(send, target) {
    if (isCopier(target)) expectCopy();
    if (idOf(target)) return send("press", [idOf(target)]);
    if (target !== part("picture") && target !== part("arena")) return;
    send("focus", [0]);
    for (const kind of ["keydown", "keyup"]) send(kind, [], "Enter Enter");
}

/** @type {(send: Send) => Handlers} */
export function connectOutline(send) {
    const toy = part("toy");
    toy.addEventListener("focusin", (event) => isMovingFocus || send("focus", [idOf(event.target)]));
    toy.addEventListener("focusout", ({ relatedTarget }) => isMovingFocus || relatedTarget || send("focus", [0]));
    connectFields(send);

    /** @type {PointerEvent | undefined} */
    let press;
    let releasedAt = 0;
    toy.addEventListener("pointerdown", (event) => (press = isMadeUp(event) ? undefined : event));
    toy.addEventListener("pointerup", ({ timeStamp, clientX, clientY }) => {
        releasedAt = timeStamp;
        if (press && isCopier(press.target) && press.target === document.elementFromPoint(clientX, clientY))
            expectCopy();
    });
    toy.addEventListener("click", (event) => {
        const byHand = event.timeStamp - releasedAt < CLICK_MILLISECONDS ? press : undefined;
        press = undefined;
        if (!byHand) return pressForReader(send, event.target);
        // A phone shows its keyboard only for a focus that is given during the tap.
        const { target, clientX, clientY } = byHand;
        const isTap = Math.hypot(clientX - event.clientX, clientY - event.clientY) < TAP_SLOP;
        if (isTap && isField(target) && target !== document.activeElement && target.ariaDisabled !== "true") {
            moveFocus(target);
            selectAtFirst(target);
        }
    });
    return { outline: showOutline };
}
