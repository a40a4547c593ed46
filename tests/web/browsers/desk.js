// A desktop of its own for one test: a display, a window manager, a session bus and a home folder.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { scratch, until } from "../rig.js";

/** @import { ChildProcess } from "node:child_process" */
/** @import { Point } from "../rig.js" */

export const [WIDTH, HEIGHT] = [1280, 900];

export class Desk {
    home = mkdtempSync(join(scratch, "home-"));
    downloads = join(this.home, "Downloads");
    /** @type {Record<string, string>} */
    env = {
        PATH: process.env.PATH ?? "",
        HOME: this.home,
        XDG_RUNTIME_DIR: this.home,
        LANG: "C.UTF-8",
        SDL_AUDIODRIVER: "dummy",
    };
    /** @type {ChildProcess[]} */
    started = [];

    async open() {
        for (const folder of [this.downloads, join(this.home, ".config")]) mkdirSync(folder);
        writeFileSync(join(this.home, ".config/user-dirs.dirs"), 'XDG_DOWNLOAD_DIR="$HOME/Downloads"\n');
        /** @type {(...words: string[]) => Promise<string>} */
        const firstLineOf = async (...words) =>
            String(await once(this.start(words, "pipe").stdout ?? process.stdin, "data")).trim();
        const screen = `${WIDTH}x${HEIGHT}x24`;
        this.env.DISPLAY = `:${await firstLineOf("Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", screen)}`;
        this.env.DBUS_SESSION_BUS_ADDRESS = await firstLineOf(
            "dbus-daemon",
            "--session",
            "--print-address",
            `--address=unix:path=${this.home}/session`,
        );
        await firstLineOf("openbox", "--startup", "echo ready");
        return this;
    }

    /**
     * In a group of its own, so that its children end with it.
     * @type {(words: string[], output?: "pipe") => ChildProcess}
     */
    start([program, ...words], output) {
        const child = spawn(program, words, {
            env: this.env,
            cwd: this.downloads,
            detached: true,
            stdio: ["ignore", output ?? "ignore", "ignore"],
        });
        this.started.push(child);
        return child;
    }

    /** @param {ChildProcess} child */
    async end(child) {
        if (!child.pid || child.exitCode !== null || child.signalCode) return;
        process.kill(-child.pid, child.spawnfile === "Xvfb" ? "SIGTERM" : "SIGKILL"); // it must remove its socket
        await once(child, "exit");
    }

    async close() {
        for (const child of this.started.reverse()) await this.end(child);
    }

    /** @type {(program: string, ...words: (string | number)[]) => Promise<string>} */
    async run(program, ...words) {
        return (await promisify(execFile)(program, words.map(String), { env: this.env, timeout: 20000 })).stdout;
    }

    /** @param {Point} point */
    moveTo({ x, y }) {
        return this.run("xdotool", "mousemove", Math.round(x), Math.round(y), "sleep", 0.1);
    }

    /** @param {Point} point */
    async click(point) {
        await this.moveTo(point);
        await this.run("xdotool", "click", 1);
    }

    /** @param {Point[]} path */
    async drag(...path) {
        await this.moveTo(path[0]);
        await this.run("xdotool", "mousedown", 1);
        for (const point of path.slice(1)) await this.moveTo(point);
        await this.run("xdotool", "mouseup", 1);
    }

    /** @param {string[]} keys */
    keys(...keys) {
        return this.run("xdotool", "key", "--delay", 60, ...keys);
    }

    /** @param {string} text */
    type(text) {
        return this.run("xdotool", "type", "--delay", 30, "--", text);
    }

    clipboard() {
        return this.run("xclip", "-out", "-selection", "clipboard").catch(() => "");
    }

    /** Gives the clipboard to another program, which holds this text. @param {string} text */
    async copy(text) {
        this.start(["sh", "-c", 'printf %s "$0" | xclip -quiet -selection clipboard', text]);
        await until(async () => (await this.clipboard()) === text);
    }

    /** @param {string} path */
    photograph(path) {
        return this.run("ffmpeg", "-y", "-f", "x11grab", "-i", this.env.DISPLAY, "-frames:v", 1, path);
    }

    activeWindow() {
        return this.run("xdotool", "getactivewindow", "getwindowname").catch(() => "");
    }
}
