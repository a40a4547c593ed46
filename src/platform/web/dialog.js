// The page's own dialog, which offers another way when a browser, or the site around a frame, has refused something.
// It has no form, which a sandboxed frame may forbid.
import { part } from "./toy.js";

const DOUBLE_CLICK_MILLISECONDS = 1000;

/** @type {<K extends keyof HTMLElementTagNameMap>(tag: K, properties: object) => HTMLElementTagNameMap[K]} */
export const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

/**
 * Each choice is a button, which closes it unless its function returns false.
 * @type {(reason: string, offered: HTMLElement[], choices: Record<string, () => unknown>) => void}
 */
export function offer(reason, offered, choices) {
    const dialog = /** @type {HTMLDialogElement} */ (part("dialog"));
    /** @type {typeof choices} */
    const all = { ...choices, Close: () => {} };
    const openedAt = performance.now();
    /** The second half of a double click is not meant for it. @param {MouseEvent} event */
    const isStray = (event) => event.detail > 1 && performance.now() - openedAt < DOUBLE_CLICK_MILLISECONDS;
    dialog.onclick = (event) => void (isStray(event) && event.preventDefault());
    const buttons = Object.entries(all).map(([textContent, choose]) =>
        make("button", {
            textContent,
            onclick: (/** @type {MouseEvent} */ event) => isStray(event) || choose() === false || dialog.close(),
        }),
    );
    part("reason").textContent = reason;
    part("offered").replaceChildren(...offered);
    part("choices").replaceChildren(...buttons);
    if (!dialog.open) dialog.showModal();
    buttons[0].focus();
}
