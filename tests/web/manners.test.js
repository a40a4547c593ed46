// What any page should do.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { ADDRESS, fragmentFor, LAPTOP, PAGE, until } from "./rig.js";
import { scenario, sceneOf } from "./scenario.js";

test("the page is at most 600 kB gzipped", () => assert.ok(gzipSync(readFileSync(PAGE)).length <= 600000));

for (const deviceScaleFactor of [1, 1.25, 2]) {
    scenario(
        `it fills the window pixel for pixel at a ratio of ${deviceScaleFactor}`,
        { ...LAPTOP, deviceScaleFactor },
        async (toy) => {
            await toy.open();
            for (const [width, height] of [
                [1280, 720],
                [604, 800],
            ]) {
                await toy.page.setViewportSize({ width, height });
                await toy.settle();
                const canvas = toy.page.locator("#picture");
                assert.deepEqual(await canvas.boundingBox(), { x: 0, y: 0, width, height });
                assert.equal(Number(await canvas.getAttribute("width")), width * deviceScaleFactor);
                assert.equal(Number(await canvas.getAttribute("height")), height * deviceScaleFactor);
            }
            await toy.press("Balls");
            await toy.says(/Balls: /);
        },
    );
}

const COUNT_SOUNDS = `window.peaks = [];
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (when) {
        peaks.push(Math.max(...this.buffer.getChannelData(0)));
        start.call(this, when);
    };`;

scenario("sound begins with the first gesture, and mute ends it", LAPTOP, async (toy) => {
    await toy.page.addInitScript(COUNT_SOUNDS);
    await toy.open(ADDRESS + fragmentFor("bounce scene 1\nmode faces\nfill 60"));
    await toy.says(/top generation [1-9]\d/);
    assert.deepEqual(await toy.page.evaluate("peaks"), []);
    await toy.press("Move");
    await until(() => toy.page.evaluate("peaks.some((peak) => peak > 0.01)"));
    await toy.keys("m");
    await until(() => toy.page.evaluate("peaks.length > 5 && peaks.slice(-5).every((peak) => peak === 0)"));
});

scenario("it rests while it is hidden, and goes on from where it was", LAPTOP, async (toy) => {
    await toy.page.addInitScript(`window.messages = 0;
        const post = Worker.prototype.postMessage;
        Worker.prototype.postMessage = function (...words) { messages++; post.apply(this, words); };`);
    /** A browser without a window never hides a page. @param {boolean} value */
    const hide = (value) =>
        toy.page.evaluate(
            `Object.defineProperty(document, "hidden", { value: ${value}, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"))`,
        );
    await toy.open();
    await toy.keys("Enter");
    await hide(true);
    await toy.settle();
    const [{ time }] = await toy.bodies();
    await toy.page.evaluate("messages = 0");
    await sleep(1000);
    assert.equal(await toy.page.evaluate("messages"), 0);
    assert.equal((await toy.bodies())[0].time, time);
    await hide(false);
    await until(async () => (await toy.bodies())[0].time > time);
});

scenario(
    "it respects reduced motion, until the person chooses",
    { ...LAPTOP, reducedMotion: "reduce" },
    async (toy) => {
        await toy.open();
        await toy.press("Settings");
        const effects = toy.control("Motion effects", "switch");
        assert.equal(await effects.isChecked(), false);
        await toy.page.emulateMedia({ reducedMotion: "no-preference" });
        await until(() => effects.isChecked());
        await toy.press("Motion effects", "switch");
        await toy.press("Motion effects", "switch");
        await toy.page.emulateMedia({ reducedMotion: "reduce" });
        await toy.settle();
        assert.equal(await effects.isChecked(), true);
    },
);

for (const lacking of ["WebAssembly", "DecompressionStream", "Worker"]) {
    scenario(`it says so where the browser has no ${lacking}`, LAPTOP, async (toy) => {
        await toy.page.addInitScript(`delete window.${lacking}`);
        await toy.page.goto(ADDRESS);
        await toy.page.locator("#failure", { hasText: "This browser cannot run bounce" }).waitFor();
    });
}

scenario("it says so where the browser has no JavaScript", { ...LAPTOP, javaScriptEnabled: false }, async (toy) => {
    await toy.page.goto(ADDRESS);
    await until(() => toy.page.getByText("This browser cannot run bounce").isVisible());
});

scenario("a slow tick does not freeze the page, and it can be paused", LAPTOP, async (toy) => {
    await toy.open(ADDRESS + fragmentFor("bounce scene 1\nmode boids\nfill 300000"));
    await toy.page.locator("#busy").waitFor();
    const framesWhileBusy = `new Promise((done) => { let count = 0;
        const look = () => (document.body.className === "working" && ++count < 3 ? requestAnimationFrame(look) : 0) ||
            done(count);
        look(); })`;
    await until(async () => (await toy.page.evaluate(framesWhileBusy)) === 3);
    await toy.says(/300000 fish, running/);
    await toy.page.keyboard.press("Space");
    await toy.says(/300000 fish, paused/);
});

scenario(
    "running out of memory is a message, and the page can start again",
    { ...LAPTOP, flags: ["--js-flags=--wasm-max-mem-pages=1600"] },
    async (toy) => {
        await toy.open();
        await toy.page.evaluate((hash) => void (location.hash = hash), fragmentFor(sceneOf("fill 1000000")));
        await toy.page.getByText("run out of memory").waitFor();
        await Promise.all([toy.page.waitForEvent("load"), toy.control("Start again").click()]);
        await toy.says(/Faces: 0 faces, running/);
    },
);
