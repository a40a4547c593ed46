// The main jobs, in Chromium, Firefox and WebKit.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { desktop, fragmentFor, PAGE, PROJECT, rowsOf, sceneOf, serve, textOfLink, until } from "../rig.js";
import { WIDTH } from "./desk.js";
import { inEachEngine } from "./visit.js";

/** @import { Visit } from "./visit.js" */

const { address } = await serve();
const THREE = sceneOf("fill 3");

/** @param {Visit} visit */
const copied = (visit) => until(async () => ((text) => (text === "old" ? "" : text))(await visit.desk.clipboard()));

inEachEngine("a link that a mailer has added to opens, and is copied while all moves", async (visit) => {
    const { desk, reader } = visit;
    await visit.open(`${address}${fragmentFor("bounce scene 2\nmode faces\nfill 20")}?utm_source=x&utm_medium=email`);
    await reader.hears(/20 faces, running/);
    for (const copy of [
        async () => (await visit.click("Share"), visit.click("Copy a link")),
        () => desk.keys("ctrl+c"),
    ]) {
        await desk.copy("old");
        await copy();
        const link = await copied(visit);
        await reader.hears(new RegExp(`Copied a link of ${link.length} characters`));
        assert.ok(link.startsWith(`${address}#b1.`));
        assert.equal(rowsOf(desktop([visit.fileWith("a.scene", textOfLink(link)), "--dump", "-"])).length, 20);
    }
    await desk.copy(fragmentFor(THREE));
    await desk.keys("ctrl+v");
    await reader.hears(/3 faces, paused/);
});

inEachEngine("a file is opened and changed, outlasts a reload, and is saved", async (visit) => {
    const { desk, reader } = visit;
    await visit.open(address);
    await visit.click("Share");
    await visit.click("Open a file");
    await visit.choose(visit.fileWith("one.scene", sceneOf("spawn 0 0 1 0.1 0 0")));
    await reader.hears(/1 face, paused/);
    await desk.click(await visit.inArena(0.4, 0.7));
    await reader.hears(/2 faces, paused[^]*Saved in My worlds/);
    const before = (await reader.find("The toy", /application/)).address.join();
    await desk.keys("F5");
    await until(async () => (await reader.find("The toy", /application/)).address.join() !== before);
    await reader.hears(/2 faces, paused/);
    await visit.click("Share");
    await visit.click("Save as a file");
    assert.equal(rowsOf(desktop([await visit.downloaded("bounce-0001.scene"), "--dump", "-"])).length, 2);
    await visit.click("Share");
    await visit.click("Save charts as CSV");
    const table = execFileSync("unzip", ["-p", await visit.downloaded("bounce-0001.zip"), "bounce-0001.table.csv"]);
    assert.ok(String(table).trim().split("\n").length > 2);
});

// WebKitGTK has no recorder, or with more of GStreamer one that gives no bytes for any canvas. It must then say so.
inEachEngine("a video has a duration, and a codec that suits its file", async (visit) => {
    const { reader } = visit;
    await visit.open(address + fragmentFor("bounce scene 2\nmode faces\nfill 20"));
    await visit.click("Share");
    await visit.click("Record a video");
    if ((await reader.hears(/REC|cannot record a video/))[0] !== "REC") return assert.equal(visit.engine, "WebKit");
    await visit.desk.run("xdotool", "sleep", 2);
    await visit.click("Share");
    await visit.click("Stop the video");
    const [, name, ending] = await reader.hears(/download (bounce-0001\.(\w+))|has recorded nothing/);
    if (!name) return assert.equal(visit.engine, "WebKit");
    const words = ["-v", "error", "-of", "json", "-show_format", "-show_streams", await visit.downloaded(name)];
    const { format, streams } = JSON.parse(String(execFileSync("ffprobe", words)));
    assert.match(`${ending} ${streams[0].codec_name}`, /^(mp4 h264|webm vp[89])$/);
    assert.ok(format.duration > 1 && format.duration < 120, `it lasts ${format.duration} s`);
});

/** A drag is released outside the frame. If that were missed, the face would never be thrown. @param {Visit} visit */
async function throwOutOfTheFrame(visit) {
    await visit.reader.hears(/3 faces, paused/);
    const from = await visit.inArena(0.5, 0.5);
    await visit.desk.drag(from, { x: from.x - 100, y: from.y }, { x: from.x - 100, y: from.y + 340 });
    await visit.reader.hears(/4 faces, paused/);
}

const SPREAD = sceneOf("spawn -0.7 0.7 1 0.05 0 0\nspawn 0.7 0.7 1 0.05 0 0\nspawn 0.7 -0.7 1 0.05 0 0");
/** @param {string} attributes */
const frameWith = (attributes) => `<iframe ${attributes} width="100%" height="520"></iframe>`;

inEachEngine("the frame that Share gives works on another site", async (visit) => {
    const { desk, reader } = visit;
    await visit.open(address + fragmentFor(SPREAD));
    await reader.hears(/3 faces/);
    await desk.copy("old");
    await visit.click("Share");
    await visit.click("Embed in a site");
    const html = await copied(visit);
    await reader.hears(/Copied the HTML/);
    await visit.leave();
    await visit.openSite(html);
    await throwOutOfTheFrame(visit);
    await desk.copy("old");
    await visit.click("Share");
    await visit.click("Copy a link");
    assert.ok((await copied(visit)).startsWith(`${address}#b1.`));
    await visit.click("Share");
    await visit.click("Save as a file");
    await visit.downloaded("bounce-0001.scene");
    await visit.click(/^Downloads work here/, /check box/);
    await visit.click("Close");
    await visit.click("Settings");
    await visit.click("Preferences");
    await reader.press("Fullscreen", /switch/);
    await until(async () => (await reader.boxOf("The toy", /application/)).width === WIDTH);
});

/** Gives it the press that some browsers want in a frame. @param {Visit} visit */
async function copyALink(visit) {
    await visit.desk.copy("old");
    await visit.click("Share");
    await visit.click("Copy a link");
    const [said] = await visit.reader.hears(/has not been copied|Copied a (link|code)/);
    if (said.startsWith("has")) {
        assert.equal(await visit.desk.clipboard(), "old");
        await visit.click("Copy");
        await visit.reader.hears(/Copied a (link|code)/);
    }
    return copied(visit);
}

inEachEngine("a frame that may only run scripts claims nothing, and offers other ways", async (visit) => {
    const { desk, reader } = visit;
    await visit.openSite(frameWith(`sandbox="allow-scripts" src="${address}${fragmentFor(SPREAD)}"`));
    await throwOutOfTheFrame(visit);
    await reader.hears(/Cannot save/);
    assert.ok((await copyALink(visit)).startsWith(`${address}#b1.`));
    for (const choice of ["Close", "Copy the text"]) {
        await desk.copy("old");
        await visit.click("Share");
        await visit.click("Save as a file");
        assert.doesNotMatch((await reader.hears(/[^]*Has bounce-000\d.scene arrived[^]*/))[0], /Saved/);
        await visit.click(choice);
    }
    assert.equal(rowsOf(desktop([visit.fileWith("a.scene", await copied(visit)), "--dump", "-"])).length, 4);
    assert.deepEqual(readdirSync(desk.downloads), []);
    await visit.click("Share");
    await visit.click("Open a file");
    await visit.choose(visit.fileWith("five.scene", sceneOf("fill 5")));
    await reader.hears(/5 faces/);
});

inEachEngine("a frame that holds the page's own text copies bare codes", async (visit) => {
    const text = readFileSync(PAGE, "utf8").replaceAll("&", "&amp;").replaceAll('"', "&quot;");
    await visit.openSite(frameWith(`srcdoc="${text}"`));
    await visit.reader.hears(/0 faces/);
    await visit.desk.click(await visit.inArena(0.5, 0.5));
    await visit.reader.hears(/1 face/);
    assert.match(await copyALink(visit), /^b1\.[\w-]+$/);
});

inEachEngine("a link is dragged onto the desktop's window", async (visit) => {
    const { desk, reader } = visit;
    await visit.openSite(`<a href="${address}${fragmentFor(THREE)}">Three faces</a>`, "Three faces", /link/);
    const from = await reader.boxOf("Three faces", /link/);
    const program = desk.start([
        resolve(process.env.BIN ?? PROJECT, "bounce"),
        "--size",
        "400x400",
        "--set=files.folder=.",
    ]);
    const window = (await desk.run("xdotool", "search", "--sync", "--onlyvisible", "--pid", program.pid ?? 0)).trim();
    await desk.run("xdotool", "windowmove", window, 600, 350, "sleep", 1);
    await until(async () => {
        await desk.moveTo({ x: from.x + 20, y: from.y + 8 });
        await desk.run("xdotool", "mousedown", 1, "sleep", 0.3, "windowraise", window);
        for (const by of [10, 30, 100]) await desk.moveTo({ x: from.x + 20 + by, y: from.y + 8 + by });
        for (const by of [0, 5, 10, 15]) await desk.moveTo({ x: 800 + by, y: 550 });
        await desk.run("xdotool", "sleep", 0.3, "mouseup", 1, "sleep", 1);
        await desk.run("xdotool", "windowactivate", "--sync", window, "key", "F5", "sleep", 0.5);
        const last = readdirSync(desk.downloads)
            .filter((name) => /^bounce-\d+\.scene$/.test(name))
            .sort()
            .at(-1);
        return last && rowsOf(desktop([resolve(desk.downloads, last), "--dump", "-"])).length === 3;
    });
});

inEachEngine("the wheel scrolls a site past the frame, until that has been clicked", async (visit) => {
    const { desk, reader } = visit;
    await visit.openSite(`${frameWith(`src="${address}${fragmentFor(SPREAD)}"`)}<p style="height:2000px">`);
    await reader.hears(/3 faces/);
    const before = await visit.inArena(0.5, 0.5);
    await desk.moveTo(before);
    await desk.run("xdotool", "click", 5, "sleep", 1);
    await until(async () => (await visit.inArena(0.5, 0.5)).y < before.y);
    await desk.click(await visit.inArena(0.5, 0.5));
    await reader.hears(/4 faces/);
    await desk.run("xdotool", "sleep", 1.5, "mousemove_relative", 20, 20, "click", "--repeat", 3, 4);
    await reader.find("Whole view");
});
