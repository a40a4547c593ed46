// A test in a browser profile of its own. It fails if the page throws, or asks for anything but itself.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, Toy } from "./rig.js";

/** @import { Options } from "./rig.js" */

/** @type {ReturnType<typeof launch> | undefined} */
let shared;
after(async () => (await shared)?.close());

/** @type {(name: string, options: Options & {flags?: string[]}, body: (toy: Toy) => Promise<void>) => void} */
export function scenario(name, { flags, ...options }, body) {
    if (!name.includes(process.env.ONLY ?? "")) return;
    test(name, { timeout: 180000 }, async () => {
        const browser = await (flags ? launch(...flags) : (shared ??= launch()));
        const context = await browser.newContext(options);
        /** @type {string[]} */
        const faults = [];
        context.on("weberror", (error) => faults.push(String(error.error().stack)));
        context.on(
            "request",
            (request) =>
                request.isNavigationRequest() || /^(blob|data):/.test(request.url()) || faults.push(request.url()),
        );
        try {
            await body(new Toy(await context.newPage(), options.hasTouch));
            assert.deepEqual(faults, []);
        } finally {
            await (flags ? browser : context).close();
        }
    });
}

/** A dump without its first column, which counts the ticks of the whole run. @param {string} dump */
export const untimed = (dump) => dump.replace(/^[^,\n]*,/gm, "");

/** @type {(value: number, expected: number, tolerance: number) => void} */
export const assertNear = (value, expected, tolerance) =>
    assert.ok(Math.abs(value - expected) <= tolerance, `${value} is not within ${tolerance} of ${expected}`);
