// A paragraph, typed in the page that form.c makes.
import assert from "node:assert/strict";
import { ADDRESS, LAPTOP, PHONE, until } from "./rig.js";
import { scenario } from "./scenario.js";

/** @typedef {import("./rig.js").Toy} Toy */

const FORM = new URL("form.html", ADDRESS).href;
const LONG = "The heavy cart slows, as Δp₁ = −Δp₂, and the light one takes what it has lost.";

/** @param {Toy} toy */
const answerOf = (toy) => toy.control("Answer", "textbox");

/** @type {(toy: Toy, dump: string) => Promise<void>} */
async function assertHolds(toy, dump) {
    await toy.settle();
    assert.equal(await toy.dump(), dump);
    assert.equal(await answerOf(toy).inputValue(), dump.split("|")[0]);
}

scenario("a phone's keyboard composes, corrects and erases in a paragraph", PHONE, async (toy) => {
    await toy.open(FORM);
    await toy.page.evaluate(`addEventListener("click", () => (window.focusedInTheTap = document.activeElement.type))`);
    await toy.press("Answer", "textbox");
    assert.equal(await toy.page.evaluate("focusedInTheTap"), "textarea");
    const session = await toy.page.context().newCDPSession(toy.page);
    for (const text of ["t", "te", "teh"]) {
        await session.send("Input.imeSetComposition", { text, selectionStart: 3, selectionEnd: 3 });
        await assertHolds(toy, `${text}|0`);
    }
    await toy.page.keyboard.insertText("the café");
    await toy.page.evaluate(`document.execCommand("delete")`);
    await assertHolds(toy, "the caf|0");
    await toy.press("Next");
    await assertHolds(toy, "the caf|1");
    assert.equal(await toy.page.locator(".typing").count(), 0);
});

scenario("a finger puts the caret or selects in a paragraph, which a screen reader gets whole", PHONE, async (toy) => {
    await toy.open(FORM);
    assert.equal(await answerOf(toy).getAttribute("aria-description"), "Say why");
    await toy.press("Answer", "textbox");
    await toy.page.keyboard.insertText(LONG);
    await toy.page.evaluate(`document.activeElement.dispatchEvent(
        new InputEvent("beforeinput", {inputType: "insertLineBreak", bubbles: true}))`);
    await until(async () => (await toy.page.locator(".typing").count()) === 0);
    await assertHolds(toy, `${LONG}|0`);
    const box = await until(() => answerOf(toy).boundingBox());
    await toy.tap({ x: box.x + 7, y: box.y + 14 });
    await toy.page.keyboard.insertText("So: ");
    await assertHolds(toy, `So: ${LONG}|0`);
    await toy.keys("Enter");
    await toy.swipe([box.x + 7, box.x + box.width].map((x) => ({ x, y: box.y + 14 })));
    await toy.page.keyboard.insertText("*");
    await until(async () => /^\* .*lost\.\|0$/.test(await toy.dump()));
    assert.doesNotMatch(await toy.dump(), /slows/);
});

scenario("a paragraph is reached by Tab, takes a paste as one line, and refuses too much", LAPTOP, async (toy) => {
    await toy.open(FORM);
    await toy.keys("Tab", "Tab");
    await toy.page.keyboard.insertText("a\nb\tz");
    await assertHolds(toy, "a b z|0");
    await toy.keys("ArrowLeft");
    await toy.page.keyboard.insertText("₁".repeat(200));
    await assertHolds(toy, `a b ${"₁".repeat(98)}z|0`);
    await toy.keys("Backspace", "Enter");
    await assertHolds(toy, `a b ${"₁".repeat(97)}z|0`);
});

scenario("a paragraph stays above a phone's keyboard, and taps still find their controls", PHONE, async (toy) => {
    /** @param {number} height */
    const leave = (height) =>
        toy.page.evaluate(`Object.defineProperty(visualViewport, "height", {value: ${height}, configurable: true});
            visualViewport.dispatchEvent(new Event("resize"))`);
    await toy.open(FORM);
    await toy.press("Answer", "textbox");
    await leave(400);
    await toy.page.keyboard.insertText(LONG + LONG);
    await toy.settle();
    const box = await until(() => answerOf(toy).boundingBox());
    assert.ok(box.height > 60 && box.y >= 0 && box.y + box.height <= 400, JSON.stringify(box));
    await toy.press("Next");
    await assertHolds(toy, `${LONG + LONG}|1`);
    await until(async () => (await toy.page.locator("#toy").boundingBox())?.y === 0);
});
