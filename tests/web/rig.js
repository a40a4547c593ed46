// The page in Chromium, met as a person meets it. Controls are found as a screen reader finds them.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { deflateSync, inflateSync } from "node:zlib";
import { chromium } from "playwright-core";

/** @typedef {"button" | "switch" | "slider" | "textbox" | "application"} Role */
/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("playwright-core").BrowserContextOptions} Options */
/** @typedef {{x: number, y: number}} Point */

export const PROJECT = fileURLToPath(new URL("../..", import.meta.url));
export const PAGE = resolve(process.env.PAGE ?? join(PROJECT, "build/web/index.html"));
export const ADDRESS = pathToFileURL(PAGE).href;
export const LAPTOP = { viewport: { width: 1280, height: 720 } };
export const PHONE = { viewport: { width: 390, height: 740 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true };
export const scratch = mkdtempSync(join(tmpdir(), "bounce-web-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/** Playwright turns off the browser's own traffic. @param {string[]} flags */
export const launch = (...flags) =>
    chromium.launch({
        executablePath: execFileSync("sh", ["-c", 'command -v "${CHROMIUM:-chromium}"'], { encoding: "utf8" }).trim(),
        args: ["--disable-gpu", "--disable-quic", ...flags],
    });

/** What the desktop's program prints. @type {(words: string[], input?: string) => string} */
export const desktop = (words, input = "") =>
    execFileSync(resolve(process.env.BIN ?? PROJECT, "bounce"), ["--headless", ...words], {
        input,
        encoding: "utf8",
        maxBuffer: 1e9,
    });

/** A static host on the loopback, with no special headers. */
export async function serve(page = PAGE, host = "127.0.0.1") {
    /** @type {string[]} */
    const requests = [];
    const server = createServer((request, response) => {
        requests.push(request.url ?? "");
        response.writeHead(200, { "Content-Type": "text/html" }).end(readFileSync(page));
    });
    await new Promise((done) => server.listen(0, host, () => done(null)));
    server.unref();
    return {
        address: `http://${host}:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}/toy`,
        requests,
    };
}

/**
 * Waits for something to come true, and gives it.
 * @type {<T>(look: () => T | Promise<T>) => Promise<NonNullable<T>>}
 */
export async function until(look) {
    for (
        const deadline = Date.now() + Number(process.env.PATIENCE ?? 60000);
        Date.now() < deadline;
        await new Promise((done) => setTimeout(done, 30))
    ) {
        const seen = await look();
        if (seen) return seen;
    }
    assert.fail(`it never came true that ${look}`);
}

/** The fragment of a link, made without our code. @param {string | Buffer} text */
export const fragmentFor = (text) => `#b1.${deflateSync(text).toString("base64url")}`;

/** @param {string} link */
export const textOfLink = (link) => String(inflateSync(Buffer.from(link.split("b1.")[1], "base64url")));

/** A scene that opens paused. @param {string} lines */
export const sceneOf = (lines) => `bounce scene 2\nmode faces\nset lab.wait on\n${lines}\n`;

/** @type {(dump: string) => Record<string, number>[]} */
export function rowsOf(dump) {
    const [names, ...rows] = dump
        .trim()
        .split("\n")
        .map((line) => line.split(","));
    return rows.map((row) => Object.fromEntries(row.map((cell, i) => [names[i], Number(cell)])));
}

export class Toy {
    /** @param {Page} page */
    constructor(page, hasTouch = false) {
        this.page = page;
        this.hasTouch = hasTouch;
    }

    async open(address = ADDRESS) {
        await this.page.goto(address);
        await this.page.evaluate("bounce.ready");
        await this.settle();
        return this;
    }

    /** The world's state, once all that has been done so far is in it. @returns {Promise<string>} */
    async dump() {
        return this.page.evaluate("bounce.dump()");
    }

    async bodies() {
        return rowsOf(await this.dump());
    }

    /** Waits until the picture, too, shows all that has been done. */
    async settle() {
        await this.dump();
        await this.dump();
    }

    /** @type {(name: string, role?: Role, which?: number) => import("playwright-core").Locator} */
    control(name, role = "button", which = 0) {
        return this.page.getByRole(role, { name, exact: true }).nth(which);
    }

    /** @param {Point} point */
    async tap({ x, y }) {
        await (this.hasTouch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
        await this.settle();
    }

    /**
     * The middle of a control. One that is out of view is first given the focus.
     * @param {Parameters<Toy["control"]>} words
     */
    async find(...words) {
        const control = this.control(...words);
        const isInView = () => control.evaluate((element) => !element.classList.contains("away"));
        if (!(await isInView())) await control.focus();
        const box = await until(async () => ((await isInView()) ? control.boundingBox() : null));
        return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    }

    /** @param {Parameters<Toy["control"]>} words */
    async press(...words) {
        await this.tap(await this.find(...words));
    }

    /** Presses a button that a small window keeps in its menu. @param {string} name */
    async reach(name) {
        const has = async (/** @type {string} */ wanted) => (await this.control(wanted).count()) > 0;
        if (await has("Close")) await this.press("Close");
        await until(async () => !(await has("Close")));
        if (!(await has(name))) await this.press("Menu");
        await this.press(name);
    }

    /** @param {string[]} keys */
    async keys(...keys) {
        for (const key of keys) {
            await this.page.keyboard.press(key);
            await this.settle();
        }
    }

    /** Each finger goes in a line from its first point to its second. @param {Point[][]} fingers */
    async swipe(...fingers) {
        const session = await this.page.context().newCDPSession(this.page);
        const STEPS = 8;
        for (let i = 0; i <= STEPS; i++) {
            const touchPoints = fingers.map(([from, to], id) => ({
                id,
                x: from.x + ((to.x - from.x) * i) / STEPS,
                y: from.y + ((to.y - from.y) * i) / STEPS,
            }));
            await session.send("Input.dispatchTouchEvent", { type: i === 0 ? "touchStart" : "touchMove", touchPoints });
        }
        await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
        await this.settle();
    }

    /** @type {(from: Point, to: Point) => Promise<void>} */
    async drag(from, to) {
        if (this.hasTouch) return this.swipe([from, to]);
        await this.page.mouse.move(from.x, from.y);
        await this.page.mouse.down();
        await this.page.mouse.move(to.x, to.y, { steps: 4 });
        await this.page.mouse.up();
        await this.settle();
    }

    /** @param {string[]} files */
    async drop(...files) {
        const session = await this.page.context().newCDPSession(this.page);
        for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"]))
            await session.send("Input.dispatchDragEvent", {
                type,
                x: 200,
                y: 200,
                data: { items: [], files, dragOperationsMask: 1 },
            });
    }

    /** Waits until a screen reader could find this, and gives what matched. @param {RegExp} pattern */
    async says(pattern) {
        const read = async () => (await this.page.locator("#toy .unseen > *").allTextContents()).join("\n");
        return until(async () => pattern.exec(await read())).catch(async () =>
            assert.fail(`no ${pattern} in: ${await read()}`),
        );
    }

    /** The path of what an act downloads. @param {() => Promise<unknown>} act */
    async downloaded(act) {
        const [download] = await Promise.all([this.page.waitForEvent("download"), act()]);
        const path = join(scratch, download.suggestedFilename());
        await download.saveAs(path);
        return path;
    }
}
