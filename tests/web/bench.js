// bench.js NATIVE_TRIAL TRIAL_PAGE: the page beside the desktop's program on one thread, in turns. It prints Markdown.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { ADDRESS, fragmentFor, LAPTOP, launch, Toy } from "./rig.js";

const RUNS = 5;
const SECONDS = 2;
const WORLDS = {
    "10,000 faces": "0 fill 10000",
    "10,000 balls": "0 mode balls\n0 set balls.count 10000",
    "3,000 spheres": "0 mode spheres\n0 set spheres.count 3000",
    "3,000 boids": "0 mode boids\n0 fill 3000",
};

const [native, trialPage] = process.argv.slice(2).map((path) => resolve(path));

/** @param {number[]} values */
const sorted = (values) => [...values].sort((a, b) => a - b);
/** @param {number[]} values */
const median = (values) => sorted(values)[values.length >> 1];
/** @type {(values: number[], digits: number) => string} */
function spread(values, digits) {
    const [middle, least, most] = [median(values), Math.min(...values), Math.max(...values)];
    return `${middle.toFixed(digits)} (${least.toFixed(digits)} to ${most.toFixed(digits)})`;
}

const browser = await launch();
const page = await browser.newPage(LAPTOP);
console.log(`Chromium ${browser.version()}, without a GPU\n`);
console.log(
    "| world | tick, ms: native | page | ratio | picture, ms: native | page | ratio |\n|---|---|---|---|---|---|---|",
);
await page.goto(pathToFileURL(trialPage).href);
for (const [name, script] of Object.entries(WORLDS)) {
    /** @type {number[][][]} */
    const runs = [];
    while (runs.length < RUNS) {
        const words = ["--headless", "--script", "-", "--seconds", String(SECONDS), "--dump", "-"];
        const ours = execFileSync(native, words, { input: script, encoding: "utf8" });
        const theirs = await page.evaluate(`bounce.run(${JSON.stringify(script)}, ${SECONDS})`);
        runs.push([ours, theirs].map((line) => line.split(" ").map(Number)));
    }
    assert.ok(runs.flat().every(([, , bodies]) => bodies === Number(name.replace(/\D/g, ""))));
    const cells = [0, 1].flatMap((part) => [
        ...[0, 1].map((side) => median(runs.map((run) => run[side][part])).toFixed(2)),
        spread(
            runs.map(([desktop, web]) => web[part] / desktop[part]),
            2,
        ),
    ]);
    console.log(`| ${name} | ${cells.join(" | ")} |`);
}

// The real page, with its workbench, history and autosave. A frame counts when its picture reaches the canvas.
await page.addInitScript(`window.shown = [];
    const put = CanvasRenderingContext2D.prototype.putImageData;
    CanvasRenderingContext2D.prototype.putImageData = function (...words) {
        put.apply(this, words);
        shown.push(performance.now());
    };`);
const toy = await new Toy(page).open(ADDRESS + fragmentFor("bounce scene 1\nmode faces\nfill 10000\n"));
await toy.says(/10000 faces, running/);
await sleep(2000); // in which it is first saved
const rates = [];
const gaps = [];
while (rates.length < RUNS) {
    await page.evaluate("shown = []");
    await sleep(4000);
    /** @type {number[]} */
    const times = await page.evaluate("shown");
    rates.push((1000 * (times.length - 1)) / (times[times.length - 1] - times[0]));
    gaps.push(Math.max(...times.slice(1).map((time, i) => time - times[i])));
}
console.log("\n| the page at 1280 x 720 | frames a second | longest between frames, ms |\n|---|---|---|");
console.log(`| 10,000 faces | ${spread(rates, 1)} | ${spread(gaps, 1)} |`);
await browser.close();
