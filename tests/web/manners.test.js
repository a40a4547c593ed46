// What any page should do.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { ADDRESS, desktop, fragmentFor, LAPTOP, PAGE, rowsOf, sceneOf, scratch, serve, until } from "./rig.js";
import { scenario, untimed } from "./scenario.js";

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
    assert.ok(await toy.page.getByText("lacks allow-scripts").isVisible());
});

scenario("the help does not say that Esc quits", LAPTOP, async (toy) => {
    await toy.open();
    await toy.keys("h");
    assert.doesNotMatch((await toy.says(/Esc\s+close[^]*/))[0], /quit/);
});

const WORLDS = {
    faces: "set faces.gravity 2\nset faces.restitution 0.5\nfill 5000",
    balls: "set balls.count 3000",
    spheres: "set spheres.count 1000",
    boids: "fill 5000",
};

// On any machine, a tick then gives way at every chance: the worker's clock leaps each time that it is read.
const HASTE = `;let asked = 0;
    const now = Date.now;
    Date.now = performance.now = () => now() + 100 * asked++;
    const create = createProgram;
    createProgram = (options) =>
        create({ ...options, awaitStep: (wake) => (console.log("gave way"), options.awaitStep(wake)) });`;
const IN_HASTE = `window.Blob = class extends Blob {
    constructor(parts, options) {
        super(options?.type === "text/javascript" ? [...parts, ${JSON.stringify(HASTE)}] : parts, options);
    }
};`;

for (const [mode, lines] of Object.entries(WORLDS)) {
    scenario(`a tick of ${mode} that gives way to the window has the desktop's bits`, LAPTOP, async (toy) => {
        const path = join(scratch, "heavy.scene");
        writeFileSync(path, `bounce scene 2\nmode ${mode}\nset lab.wait on\nseed 5\n${lines}\n`);
        let turns = 0;
        toy.page.on("console", (message) => (turns += Number(message.text() === "gave way")));
        await toy.page.addInitScript(IN_HASTE);
        await toy.open(ADDRESS + fragmentFor(readFileSync(path)));
        await toy.says(/paused/);
        await toy.page.keyboard.press("Space");
        await until(() => turns > 50);
        await toy.keys("Space");
        const dump = await toy.dump();
        const seconds = String(rowsOf(dump)[0].world_time);
        assert.equal(untimed(dump), untimed(desktop([path, "--seconds", seconds, "--dump", "-"])));
    });
}

scenario("during a slow tick the controls answer, so that it can be paused and undone", LAPTOP, async (toy) => {
    await toy.page.addInitScript(IN_HASTE);
    await toy.open(ADDRESS + fragmentFor("bounce scene 1\nmode boids\nfill 100000"));
    await toy.says(/100000 fish, running[^]*WORKING/); // which is painted only in the middle of a tick
    await toy.page.keyboard.press("c");
    await toy.says(/ 120 fish/);
    await toy.page.keyboard.press("Control+z");
    await toy.says(/100000 fish, running[^]*WORKING/);
    const { x, y } = await toy.find("Pause");
    await toy.page.mouse.click(x, y);
    await toy.says(/100000 fish, paused/);
});

scenario(
    "fullscreen is not offered where there is none, and its switch goes back if it is refused",
    LAPTOP,
    async (toy) => {
        await toy.page.addInitScript(`Element.prototype.requestFullscreen = () => Promise.reject(new TypeError());
        Object.defineProperty(document, "fullscreenEnabled", { get: () => !window.isAnIphone })`);
        await toy.open();
        await toy.press("Settings");
        await toy.press("Preferences");
        await toy.press("Fullscreen", "switch");
        await toy.says(/refused to change to or from fullscreen/);
        await until(async () => !(await toy.control("Fullscreen", "switch").isChecked()));
        await toy.page.evaluate("isAnIphone = true");
        await toy.control("Fullscreen", "switch").waitFor({ state: "detached" });
    },
);

scenario("from a host, it has a name and icons for a home screen", LAPTOP, async (toy) => {
    const { address } = await serve();
    await toy.open(`${address}?token=secret#scene.carts`);
    await toy.page.locator("link[rel=apple-touch-icon]").waitFor({ state: "attached" });
    const { errors, data } = await (await toy.page.context().newCDPSession(toy.page)).send("Page.getAppManifest");
    const { name, start_url, icons } = JSON.parse(data ?? "");
    assert.deepEqual([errors, name, start_url], [[], "bounce", address]);
    const widths = icons.map((/** @type {{src: string}} */ { src }) =>
        Buffer.from(src.split(",")[1], "base64").readUInt32BE(16),
    );
    assert.deepEqual(widths, [192, 512]);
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
