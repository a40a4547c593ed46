// A test that is run in each engine. It knows of the page only what a screen reader, the clipboard and the downloads
// tell, and it works the real mouse and keyboard.
import { readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { serve, until } from "../rig.js";
import { Desk } from "./desk.js";
import { ENGINES } from "./engines.js";
import { Reader } from "./reader.js";

export class Visit {
    /** @type {string[]} */
    taken = [];

    /** @param {string} engine @param {Desk} desk @param {Reader} reader */
    constructor(engine, desk, reader) {
        this.engine = engine;
        this.desk = desk;
        this.reader = reader;
    }

    /** It waits for the toy, or for something else. @param {string} address */
    async open(address, name = "The toy", role = /application/) {
        this.browser = this.desk.start(ENGINES[this.engine](this.desk, address));
        await this.reader.find(name, role);
    }

    async leave() {
        if (this.browser) await this.desk.end(this.browser);
        await until(async () => (await this.reader.things()).length === 0);
    }

    /** A course's page, on another site than the toy's. @type {Visit["open"]} */
    async openSite(html, ...awaited) {
        const page = this.fileWith(
            "course.html",
            `<!doctype html><title>Course</title><body style="margin:20px 80px">${html}`,
        );
        await this.open((await serve(page, "127.0.0.2")).address, ...awaited);
    }

    /** @type {(name: string, contents: string) => string} */
    fileWith(name, contents) {
        writeFileSync(join(this.desk.home, name), contents);
        return join(this.desk.home, name);
    }

    /** With the mouse, once it has come to rest. @param {Parameters<Reader["find"]>} words */
    async click(...words) {
        let last = "";
        const box = await until(async () => {
            await new Promise((done) => setTimeout(done, 100));
            const now = await this.reader.boxOf(...words);
            return last === (last = JSON.stringify(now)) ? now : null;
        });
        await this.desk.click({ x: box.x + box.width / 2, y: box.y + box.height / 2 });
    }

    /**
     * A point in the arena, by parts of its width and height.
     * @type {(x: number, y: number) => Promise<{x: number, y: number}>}
     */
    async inArena(x, y) {
        const box = await this.reader.boxOf(/^/, /image/);
        return { x: box.x + x * box.width, y: box.y + y * box.height };
    }

    /** Answers the system's dialog for files. @param {string} path */
    async choose(path) {
        const isAsking = async () => /Open|Upload|Select/.test(await this.desk.activeWindow());
        await until(isAsking);
        await until(async () => {
            await this.desk.run("xdotool", "sleep", 0.7, "key", "ctrl+l", "ctrl+a");
            await this.desk.type(path);
            await this.desk.run("xdotool", "sleep", 0.5, "key", "alt+o");
            for (let i = 0; i < 30 && (await isAsking()); i++) await this.desk.run("xdotool", "sleep", 0.1);
            return !(await isAsking());
        });
    }

    /** The path of the next download, once it is whole. @param {string} name */
    async downloaded(name) {
        const path = join(this.desk.downloads, name);
        const expected = [...this.taken, name].sort().join();
        await until(() => readdirSync(this.desk.downloads).sort().join() === expected && statSync(path).size > 0);
        this.taken.push(name);
        return path;
    }
}

/** @type {(name: string, body: (visit: Visit) => Promise<void>) => void} */
export function inEachEngine(name, body) {
    for (const engine of Object.keys(ENGINES)) {
        if (!`${engine}: ${name}`.includes(process.env.ONLY ?? "")) continue;
        test(`${engine}: ${name}`, { timeout: 300000 }, async () => {
            const desk = new Desk();
            try {
                await desk.open();
                await body(new Visit(engine, desk, await Reader.open(desk.env.DBUS_SESSION_BUS_ADDRESS)));
            } catch (error) {
                if (process.env.SHOTS) await desk.photograph(join(process.env.SHOTS, `${engine} ${name}.png`));
                throw error;
            } finally {
                await desk.close();
            }
        });
    }
}
