// Clicks, keys and touches.
import assert from "node:assert/strict";
import { ADDRESS, fragmentFor, LAPTOP, PHONE, sceneOf, until } from "./rig.js";
import { assertNear, scenario } from "./scenario.js";

/** @typedef {import("./rig.js").Toy} Toy */

const ONE_FACE = ADDRESS + fragmentFor(sceneOf("spawn 0 0 1 0.2 0 0"));

scenario("a click creates a face under the pointer, and a drag throws one", LAPTOP, async (toy) => {
    await toy.open();
    await toy.keys("Space");
    await toy.tap({ x: 450, y: 250 });
    await toy.drag({ x: 600, y: 550 }, { x: 700, y: 550 });
    const [made, thrown] = await toy.bodies();
    assert.ok(made.x < thrown.x && made.y > 0 && thrown.y < 0);
    assertNear((made.y - thrown.y) / (thrown.x - made.x), 300 / 150, 0.01);
    assert.ok(thrown.vx !== 0 && thrown.vy === 0);
    await toy.keys("Control+z");
    assert.equal((await toy.bodies()).length, 1);
});

scenario("a drag ends when its button comes up, though another is down", LAPTOP, async (toy) => {
    await toy.open();
    const { mouse } = toy.page;
    await mouse.move(450, 250);
    await mouse.down();
    await mouse.down({ button: "right" });
    await mouse.up();
    assert.equal((await toy.bodies()).length, 1);
});

scenario("the keys work without a click, on any layout, and Esc does not quit", LAPTOP, async (toy) => {
    await toy.open();
    await toy.keys("Enter", "Escape", "Escape", "Escape");
    await toy.says(/Faces: 1 face, running/);
    const session = await toy.page.context().newCDPSession(toy.page);
    for (const [key, code, said] of [
        ["с", "KeyC", "Faces: 0 faces"],
        ["é", "Digit2", "Balls: "],
    ]) {
        for (const type of /** @type {const} */ (["keyDown", "keyUp"]))
            await session.send("Input.dispatchKeyEvent", { type, key, code });
        await toy.says(new RegExp(said));
    }
});

scenario("the browser keeps its own shortcuts", LAPTOP, async (toy) => {
    await toy.open(ONE_FACE);
    await until(async () => (await toy.bodies()).length);
    await toy.page.evaluate(`window.taken = [];
        for (const type of ["keydown", "wheel"])
            addEventListener(type, (event) => event.defaultPrevented && taken.push(event.key ?? type))`);
    const before = await toy.page.locator("#controls").ariaSnapshot();
    await toy.keys(..."F1 F3 F5 F6 F7 F10 F11 F12 Alt+ArrowLeft Alt+d Control+Shift+C Control+Tab".split(" "));
    await toy.keys(...[..."bdfklnoprstw0-="].map((key) => `Control+${key}`));
    await toy.page.mouse.move(540, 370);
    await toy.page.keyboard.down("Control");
    await toy.page.mouse.wheel(0, -100);
    await toy.page.keyboard.up("Control");
    await toy.settle();
    assert.deepEqual(await toy.page.evaluate("taken"), []);
    assert.equal(await toy.page.locator("#controls").ariaSnapshot(), before);
    await toy.page.mouse.wheel(0, -100);
    await toy.control("Whole view").waitFor();
});

/** @param {Toy} toy */
async function doTheCartsLesson(toy) {
    await toy.open();
    await toy.press("Gallery");
    await toy.press("Carts on a line");
    await toy.says(/Carts on a line: step 1 of 4/);
    await toy.press("Faster than 0.5 m/s");
    await toy.press("That is my prediction");
    await toy.press("Run");
    await toy.says(/Paused at a hit/);
    const [heavy, light] = await toy.bodies();
    assertNear(heavy.vx, 0.25, 1e-12);
    assertNear(light.vx, 0.75, 1e-12);

    for (const step of [2, 3]) {
        await toy.press("Next");
        await toy.says(new RegExp(`step ${step} of 4`));
    }
    await toy.press("Mass of cart 1 value", "textbox");
    await toy.page.keyboard.insertText("1"); // as a phone's keyboard does, with no key
    await toy.keys("Enter");
    await toy.press("Run");
    await until(async () => (await toy.bodies())[1].vx > 0);
    assertNear((await toy.bodies())[0].vx, 0, 1e-12);
}
scenario("a lesson can be done by mouse", LAPTOP, doTheCartsLesson);
scenario("a lesson can be done by touch", PHONE, doTheCartsLesson);

scenario("a finger taps, even shakily, and throws", PHONE, async (toy) => {
    await toy.open();
    await toy.press("Pause");
    await toy.swipe([
        { x: 100, y: 250 },
        { x: 106, y: 254 },
    ]);
    await toy.swipe([
        { x: 250, y: 450 },
        { x: 250, y: 380 },
    ]);
    const [tapped, thrown] = await toy.bodies();
    assert.deepEqual([tapped.vx, tapped.vy], [0.3, 0.2]);
    assert.ok(thrown.vx === 0 && thrown.vy !== 0);
});

scenario("a pinch zooms by as much as the fingers part, and creates nothing", PHONE, async (toy) => {
    await toy.open();
    await toy.swipe(
        [
            { x: 170, y: 350 },
            { x: 95, y: 350 },
        ],
        [
            { x: 220, y: 350 },
            { x: 295, y: 350 },
        ],
    );
    await toy.says(/(^|\s)4×/);
    assert.deepEqual(await toy.bodies(), []);
    assert.equal(await toy.page.evaluate("visualViewport.scale"), 1);
});

scenario("a swipe scrolls a page, and leaves the slider that it began on", PHONE, async (toy) => {
    await toy.open();
    await toy.reach("Settings");
    const from = await toy.find("Trail length", "slider");
    await toy.swipe([from, { x: from.x, y: from.y - 100 }]);
    const to = await toy.find("Trail length", "slider");
    assertNear(from.y - to.y, 100, 15);
    assert.equal(await toy.control("Trail length value", "textbox").inputValue(), "1");
    await toy.swipe([to, { x: 389, y: to.y }]);
    assert.equal(await toy.control("Trail length value", "textbox").inputValue(), "60");
});

scenario("a tap on a number brings a phone's keyboard, and putting that away enters it", PHONE, async (toy) => {
    await toy.open();
    await toy.press("Face");
    await toy.page.evaluate(
        `addEventListener("click", () => (window.focusedInTheTap = document.activeElement.inputMode))`,
    );
    await toy.press("Radius value", "textbox");
    assert.equal(await toy.page.evaluate("focusedInTheTap"), "decimal");
    await toy.page.keyboard.insertText("0,25");
    await toy.page.evaluate("document.activeElement.blur()");
    await toy.press("Speed across value", "textbox");
    assert.equal(await toy.page.evaluate("focusedInTheTap"), "text"); // which has a minus sign
    await toy.page.keyboard.type("-0.5");
    await toy.press("Pause");
    await toy.tap({ x: 195, y: 160 });
    const [face] = await toy.bodies();
    assert.deepEqual([face.radius, face.vx], [0.25, -0.5]);
});

for (const [width, height, deviceScaleFactor] of [
    [390, 740, 3],
    [360, 640, 2],
    [844, 390, 3],
    [1024, 768, 2],
]) {
    scenario(
        `the controls suit a finger at ${width} x ${height}`,
        { ...PHONE, viewport: { width, height }, deviceScaleFactor },
        async (toy) => {
            await toy.open();
            for (const page of ["World", "Measure", "Share", "Settings", "Gallery"]) {
                await toy.reach(page);
                const boxes = await toy.page
                    .locator("#controls > :not(.away)")
                    .evaluateAll((all) =>
                        all.map((one) => ({ name: one.ariaLabel, ...one.getBoundingClientRect().toJSON() })),
                    );
                assert.ok(boxes.length > 8);
                for (const box of boxes)
                    assert.ok(
                        box.height >= 44 && box.width >= 44 && box.right <= width,
                        `${page}: ${JSON.stringify(box)}`,
                    );
            }
        },
    );
}

scenario("a screen reader gets names and states, and can work the controls", LAPTOP, async (toy) => {
    await toy.open(ONE_FACE);
    await toy.says(/Faces: 1 face, paused/);
    const gravity = toy.control("Gravity", "switch");
    assert.equal(await gravity.isChecked(), false);
    await gravity.dispatchEvent("click", { detail: 0 });
    await until(() => gravity.isChecked());
    await toy.press("Face");
    await toy.control("Radius value", "textbox").fill("0.3");
    await toy.keys("Tab");
    assert.equal(await toy.page.locator(":focus").getAttribute("aria-label"), "Density");
    await toy.keys("ArrowRight");
    assert.ok(Number(await toy.control("Density value", "textbox").inputValue()) > 1);
    assert.equal(await toy.control("Radius value", "textbox").inputValue(), "0.3");
    await toy.control("Help").focus();
    await toy.keys("Enter");
    await toy.says(/Shift\+S save the scene/);
});

scenario("no key has two meanings", LAPTOP, async (toy) => {
    await toy.open();
    await toy.keys("h");
    const keys = (await toy.says(/[^]*save the scene[^]*/))[0].match(/Shift\+[A-Z]\b/g) ?? [];
    assert.ok(keys.length > 20);
    assert.deepEqual(keys, [...new Set(keys)]);
});

scenario("a screen reader's press counts after a swipe, and on the picture it creates", PHONE, async (toy) => {
    await toy.open();
    await toy.swipe([
        { x: 250, y: 450 },
        { x: 250, y: 380 },
    ]);
    await toy.page.waitForTimeout(1100); // in which a click could still be the finger's
    await toy.control("The toy", "application").dispatchEvent("click", { detail: 1 });
    await toy.says(/2 faces/);
});

scenario("Tab visits every control, and then leaves the page", LAPTOP, async (toy) => {
    await toy.open();
    const names = await toy.page.locator("#controls > *").evaluateAll((all) => all.map((one) => one.ariaLabel));
    assert.ok(names.length > 30);
    for (const name of [...names, null]) {
        await toy.keys("Tab");
        assert.equal(await toy.page.evaluate("document.activeElement.ariaLabel"), name);
    }
});
