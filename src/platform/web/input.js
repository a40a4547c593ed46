// The pointer and the keys. See input.c.
import { expectCopy } from "./clipboard.js";
import { isField, isTypedIn, liftOfToy } from "./fields.js";
import { allowSound } from "./media.js";
import { part } from "./toy.js";

/** @import { Send } from "./messages.js" */

const BUTTON_BITS = [1, 4, 2];
const PIXELS_PER_NOTCH = [100, 3, 1]; // by a wheel event's unit
const PIXELS_PER_DOUBLING = 70; // of a pinch on a touchpad

/** @param {MouseEvent} event */
const whereOf = (event) => [event.shiftKey, event.ctrlKey || event.metaKey, event.clientX, event.clientY + liftOfToy()];

/** Other alphabets go by place. @param {KeyboardEvent} event */
const keyOf = (event) => (/^[ -~]+$/.test(event.key) ? event.key : event.code.replace("Key", ""));

/** @param {KeyboardEvent} event */
const copies = (event) =>
    event.ctrlKey || event.metaKey
        ? /^c$/i.test(keyOf(event))
        : /^(Enter| )$/.test(event.key) && isCopier(event.target);

/** @param {unknown} target */
export const isCopier = (target) => target instanceof HTMLElement && "copies" in target.dataset;

/**
 * A browser may pass on a screen reader's press as a mouse's, at a point where another thing is. The click that follows
 * is then taken instead.
 * @param {PointerEvent} event
 */
export const isMadeUp = (event) =>
    event.pointerType !== "touch" && document.elementFromPoint(event.clientX, event.clientY) !== event.target;

/**
 * The browser keeps Tab, the function keys, and all with Ctrl, Alt or Cmd, but for undo, copy and Ctrl with an arrow.
 * @param {KeyboardEvent} event
 */
function isOurs(event) {
    if (/^(Tab|F\d+)$/.test(event.key) || event.isComposing) return false;
    if (event.getModifierState("AltGraph") || !(event.ctrlKey || event.metaKey || event.altKey)) return true;
    const name = `${event.metaKey ? "Cmd" : "Ctrl"}+${event.shiftKey ? "Shift+" : ""}${keyOf(event)}`;
    return !event.altKey && /^(\w+\+(Shift\+)?z|Ctrl\+y|\w+\+c|Ctrl\+Arrow\w+)$/i.test(name);
}

/** A field does its own editing. @param {KeyboardEvent} event */
function isForField(event) {
    const edits =
        isTypedIn(event.target) || (!event.ctrlKey && !event.metaKey && /^(.|Backspace|Delete)$/u.test(event.key));
    return isField(event.target) && edits && event.key !== "Enter" && event.key !== "Escape";
}

/** @param {Send} send */
function connectKeys(send) {
    /** @param {KeyboardEvent} event */
    const take = (event) => {
        const control = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
        send(event.type, [event.shiftKey, control, 0, 0, event.repeat], `${event.code} ${event.key}`);
    };
    addEventListener("keyup", take);
    addEventListener("keydown", (event) => {
        if (!isOurs(event) || isForField(event) || document.querySelector("dialog[open], #notice :focus")) return;
        allowSound();
        if (!event.repeat && copies(event)) expectCopy();
        if (event.ctrlKey || event.metaKey || event.key.length > 1 || event.key === " ") event.preventDefault();
        take(event);
    });
    addEventListener("blur", () => send("blur"));
}

/**
 * Ctrl with the wheel is the browser's zoom. A touchpad's pinch looks the same, but no key is down.
 * @param {Send} send
 */
function connectWheel(send) {
    let isControlDown = false;
    /** @param {KeyboardEvent | PointerEvent} event */
    const follow = (event) => (isControlDown = event.ctrlKey || event.metaKey);
    for (const type of /** @type {const} */ (["keydown", "keyup", "pointermove"])) addEventListener(type, follow);
    /** @param {WheelEvent} event */
    const take = (event) => {
        if (window.parent !== window && !document.hasFocus()) return; // the site is being scrolled past the frame
        if (isControlDown && (event.ctrlKey || event.metaKey)) return;
        event.preventDefault();
        const turn = -(event.deltaY || (event.shiftKey ? event.deltaX : 0));
        if (event.ctrlKey) send("pinch", [...whereOf(event), turn / PIXELS_PER_DOUBLING]);
        else send("wheel", [...whereOf(event), turn / PIXELS_PER_NOTCH[event.deltaMode]]);
    };
    part("toy").addEventListener("wheel", take, { passive: false });
}

/** @param {PointerEvent} event */
function capture({ pointerId }) {
    try {
        part("toy").setPointerCapture(pointerId);
    } catch {
        // A screen reader's press has no pointer behind it.
    }
}

/** @param {Send} send */
export function connectInput(send) {
    const toy = part("toy");
    /** @param {PointerEvent} event */
    const take = (event) => {
        const isFinger = event.pointerType === "touch";
        if (event.type === "pointerup") allowSound();
        if (event.type === "pointerdown" && (isTypedIn(event.target) || isMadeUp(event))) return;
        // Or a frame would never hear of a release outside it. A finger is captured already.
        if (event.type === "pointerdown" && !isFinger) capture(event);
        // A button that changes while another is down comes as a move.
        const isChord = event.type === "pointermove" && event.button >= 0 && !isFinger;
        const type = !isChord ? event.type : event.buttons & BUTTON_BITS[event.button] ? "pointerdown" : "pointerup";
        send(isFinger ? "finger" : "mouse", [...whereOf(event), isFinger ? event.pointerId : event.button], type);
    };
    for (const type of /** @type {const} */ (["pointerdown", "pointerleave"])) toy.addEventListener(type, take);
    for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointercancel"]))
        addEventListener(type, take);
    toy.addEventListener("contextmenu", (event) => isTypedIn(event.target) || event.preventDefault());
    // The program says which control a click gives the keyboard to.
    toy.addEventListener("mousedown", (event) => {
        if (isTypedIn(event.target)) return;
        event.preventDefault();
        if (!document.hasFocus()) part("picture").focus();
    });
    connectWheel(send);
    connectKeys(send);
}
