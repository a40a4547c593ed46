// Links, files, downloads, and what the browser keeps.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import {
    ADDRESS,
    desktop,
    fragmentFor,
    LAPTOP,
    PROJECT,
    sceneOf,
    scratch,
    serve,
    textOfLink,
    Toy,
    until,
} from "./rig.js";
import { scenario, untimed } from "./scenario.js";

const CROWD = sceneOf("seed 7\ncrowd 40\nwall -0.99 0.99 -0.98 0.99");
const CLIPBOARD = { ...LAPTOP, permissions: ["clipboard-read", "clipboard-write"] };

/** @type {(name: string, contents: string | Buffer) => string} */
function fileWith(name, contents) {
    writeFileSync(join(scratch, name), contents);
    return join(scratch, name);
}

/** @param {Toy} toy */
async function openCrowd(toy, address = ADDRESS) {
    await toy.open(address + fragmentFor(CROWD));
    await toy.says(/Faces: 40 faces, paused/);
    return untimed(await toy.dump());
}

scenario("a shared link opens the same world in another page, and on the desktop", CLIPBOARD, async (toy) => {
    const { address, requests } = await serve();
    await openCrowd(toy, `${address}?token=secret`);
    await toy.keys(".", ".", ".");
    const world = untimed(await toy.dump());
    await toy.press("Share");
    await toy.press("Copy a link");
    await toy.says(/Copied a link/);
    const link = await until(() => toy.page.evaluate(() => navigator.clipboard.readText()));
    assert.ok(link.startsWith(`${address}#b1.`));
    const scene = fileWith("shared.scene", textOfLink(link));
    assert.equal(untimed(desktop([scene, "--dump", "-"])), world);

    const other = await new Toy(await toy.page.context().newPage()).open(link);
    await other.says(/40 faces, paused/);
    assert.equal(untimed(await other.dump()), world);
    await other.keys("c", "Control+v");
    await until(async () => untimed(await other.dump()) === world);
    assert.deepEqual(requests, ["/toy?token=secret", "/toy"]);
});

scenario("a link that cannot be copied is shown, and from a disk it is a bare code", LAPTOP, async (toy) => {
    await toy.page.addInitScript("delete Navigator.prototype.clipboard");
    await openCrowd(toy);
    await toy.keys("Control+c");
    assert.match(await until(() => toy.page.locator("dialog[open] textarea").inputValue()), /^b1\.[\w-]+$/);
    await toy.settle();
    assert.equal(await toy.page.locator("#remark").textContent(), "");
    await toy.control("Copy").click();
    await toy.says(/Copied a code/);
});

scenario("a link opens with words after it", LAPTOP, async (toy) => {
    await toy.open();
    const [start, end] = [fragmentFor(CROWD).slice(0, -9), fragmentFor(CROWD).slice(-9)];
    await toy.page.evaluate((hash) => void (location.hash = hash), `${start} ${end} see you on Monday`);
    await toy.says(/Faces: 40 faces, paused/);
});

scenario("a frame that forbids downloads offers each text of a zip", LAPTOP, async (toy) => {
    const link = (await serve()).address + fragmentFor(CROWD);
    const site = `<iframe sandbox="allow-scripts" width="1200" height="700" src="${link}"></iframe>`;
    await toy.page.goto((await serve(fileWith("site.html", site))).address);
    const frame = toy.page.frameLocator("iframe");
    await frame.locator("#state", { hasText: "40 faces" }).waitFor({ state: "attached" });
    for (const key of [".", ".", "Shift+M"]) await frame.locator("#picture").press(key);
    await frame.getByRole("combobox", { name: "Which file" }).selectOption("bounce-0001.charts.csv");
    assert.match(await frame.locator("dialog textarea").inputValue(), /^world_time,count,.*\n0,40,/);
    await frame.getByRole("button", { name: "Copy the text" }).click();
    await frame.locator("#remark", { hasText: "Copied the text of bounce-0001.charts" }).waitFor({ state: "attached" });
    assert.ok(await frame.locator("dialog").isVisible());
});

scenario("a damaged, huge or hostile link gets a message and changes nothing", LAPTOP, async (toy) => {
    const world = await openCrowd(toy);
    const good = fragmentFor(CROWD);
    /** @type {[string, RegExp][]} */
    const cases = [
        [good.slice(0, -9), /damaged or cut short/],
        ["#top", /not a link/],
        [`${good}AAAA`, /damaged or cut short/],
        ["#b9.AAAA", /newer bounce/],
        [fragmentFor(Buffer.alloc(300e6, "\n")), /limit of 8000000 bytes, unpacked/],
        [`#b1.${"A".repeat(1e6)}`, /limit of 700000 bytes, packed/],
        [fragmentFor(sceneOf("clear\nfill 2000000")), /link-2:5: /],
        [fragmentFor(sceneOf("clear\n<img/src=x/onerror=window.hacked=1>")), /link-3:5: .*<img/],
    ];
    for (const [fragment, message] of cases) {
        await toy.page.evaluate((hash) => void (location.hash = hash), fragment);
        await toy.says(message);
        assert.equal(untimed(await toy.dump()), world);
    }
});

scenario("text from a link is never markup, and a link sets no preference", LAPTOP, async (toy) => {
    const caption = `</p><img src=x onerror="window.hacked=1"> \\" %s %n &lt;`;
    await toy.open(ADDRESS + fragmentFor(sceneOf(`set files.page https://example.org/\ncaption ${caption}`)));
    await toy.says(/may not set files.page/);
    assert.equal(await toy.page.locator("#caption").textContent(), caption);
    assert.equal(await toy.page.locator("img").count(), 0);
});

scenario("files open by the picker and by a drop, however they were saved", LAPTOP, async (toy) => {
    await toy.open();
    await toy.press("Gallery");
    const [chooser] = await Promise.all([toy.page.waitForEvent("filechooser"), toy.press("Open a file")]);
    assert.ok(chooser.isMultiple());
    await chooser.setFiles(
        fileWith(
            "é 1.scene",
            Buffer.from(`\uFEFF${sceneOf("fill 3\ncaption Café € 😀")}`.replaceAll("\n", "\r\n"), "utf16le"),
        ),
    );
    await toy.says(/3 faces, paused\nCafé € 😀/);
    await toy.drop(
        fileWith("old.scene", Buffer.from(sceneOf("clear\nfill 4\ncaption Caf\xe9 \x80 \xc3\xa9"), "latin1")),
    );
    await toy.says(/old.scene:6: this line is not UTF-8; save the file as UTF-8/);
    await toy.drop(fileWith("big.scene", Buffer.from(`\uFEFF${sceneOf("caption a\uD800b é")}`, "utf16le").swap16()));
    await toy.says(/a\uFFFDb é/);
    await toy.drop(fileWith("bad.scene", sceneOf("spawn 1")));
    await toy.says(/bad.scene:4: /);
    await toy.drop(join(PROJECT, "etc/sample.in"));
    await toy.says(/Fish: \d+ fish/);
});

/** @type {(path: string, ...words: string[]) => Buffer} */
const decoded = (path, ...words) =>
    execFileSync("ffmpeg", ["-v", "error", "-i", path, ...words, "-f", "rawvideo", "-pix_fmt", "rgb24", "-"], {
        maxBuffer: 1e9,
    });

scenario(
    "scenes, tables, screenshots and videos come as downloads",
    { viewport: { width: 640, height: 400 } },
    async (toy) => {
        const world = await openCrowd(toy);
        /** @param {string} key */
        const saved = (key) => toy.downloaded(() => toy.keys(key));
        assert.equal(untimed(desktop([await saved("Shift+S"), "--dump", "-"])), world);
        assert.equal(untimed(readFileSync(await saved("Shift+E"), "utf8")), world);
        const bare = ["--size", "640x400", "--set", "hud.visible=off"];
        desktop([fileWith("crowd.scene", CROWD), ...bare, "--shot", join(scratch, "desktop.png")]);
        await toy.keys("Shift+W");
        const picture = decoded(await saved("Shift+C"));
        assert.equal(picture.length, 640 * 400 * 3);
        const clear = 640 * 3 * 300; // of the notices, whose letters are each system's own
        assert.ok(picture.subarray(0, clear).equals(decoded(join(scratch, "desktop.png")).subarray(0, clear)));

        await toy.keys("Space", "Shift+V");
        const began = (await toy.bodies())[0].time;
        await until(async () => (await toy.bodies())[0].time > began + 1.5);
        const film = decoded(await saved("Shift+V"), "-vf", "setpts=N/TB", "-vsync", "0");
        assert.ok(film.length >= 3 * picture.length && film.length % picture.length === 0);
        assert.ok(!film.subarray(0, picture.length).equals(film.subarray(-picture.length)));
    },
);

scenario("a recorder's fault is told, and what it had recorded is kept", LAPTOP, async (toy) => {
    await toy.page.addInitScript(`const start = MediaRecorder.prototype.start;
        MediaRecorder.prototype.start = function () { start.call((window.recorder = this)); };`);
    await openCrowd(toy);
    await toy.keys("Space", "Shift+V");
    await until(async () => (await toy.bodies())[0].world_time > 1);
    const fail = `recorder.dispatchEvent(new ErrorEvent("error", { error: new Error("no room") })); recorder.stop()`;
    assert.ok(decoded(await toy.downloaded(() => toy.page.evaluate(fail)), "-frames:v", "1").length > 0);
    await toy.says(/stopped recording/);
    await toy.press("Share");
    await toy.control("Record a video").waitFor();
});

scenario("a picker that is refused is offered again", LAPTOP, async (toy) => {
    await toy.page.addInitScript(`HTMLInputElement.prototype.showPicker = () => { throw new DOMException("late"); }`);
    await toy.open();
    await toy.press("Gallery");
    await toy.press("Open a file");
    await Promise.all([toy.page.waitForEvent("filechooser"), toy.control("Choose files").click()]);
});

/**
 * The names of the files in the browser's storage.
 * @param {Toy} toy
 * @returns {Promise<string[]>}
 */
const keptFiles = (toy) =>
    toy.page.evaluate(`new Promise((done) => (indexedDB.open("bounce").onsuccess = ({ target }) =>
        (target.result.transaction("files").objectStore("files").getAllKeys()
            .onsuccess = (event) => done(event.target.result))))`);

/** Those of My worlds. @param {Toy} toy */
const worlds = async (toy) => (await keptFiles(toy)).flatMap((path) => /^\/worlds\/(.*)\.scene$/.exec(path)?.[1] ?? []);

/** A new visit, which a reload is not. @param {Toy} toy */
async function visit(toy, address = ADDRESS) {
    await toy.page.goto("about:blank");
    return toy.open(address);
}

/** @param {Toy} toy */
async function reload(toy) {
    await toy.page.reload();
    await toy.page.evaluate("bounce.ready");
}

/** @type {(toy: Toy, y: number) => Promise<void>} */
async function drawWall(toy, y) {
    await toy.keys("8");
    await toy.drag({ x: 400, y }, { x: 500, y });
}

/** @type {(toy: Toy, name: string) => Promise<string>} */
const textOfWorld = (toy, name) =>
    toy.page.evaluate(`new Promise((done) => (indexedDB.open("bounce").onsuccess = ({ target }) =>
        (target.result.transaction("files").objectStore("files").get("/worlds/${name}.scene")
            .onsuccess = (event) => done(new TextDecoder().decode(event.target.result)))))`);

/** In the present state, and not in its start. @type {(toy: Toy, name: string) => Promise<number>} */
const wallsIn = async (toy, name) =>
    (await textOfWorld(toy, name))
        .split("\nclear\n")
        .at(-1)
        ?.match(/^wall /gm)?.length ?? 0;

scenario("what version 1.2.0 kept in the browser is all there", LAPTOP, async (toy) => {
    /** @param {string} name */
    const stored = (name) => readFileSync(join(PROJECT, "tests/released/1.2.0", name), "utf8");
    await toy.open();
    await until(async () => (await keptFiles(toy)).length > 0);
    await toy.page.evaluate(`new Promise((done) => (indexedDB.open("bounce").onsuccess = ({ target }) => {
        const transaction = target.result.transaction("files", "readwrite");
        transaction.objectStore("files").clear();
        for (const [path, text] of Object.entries(${stored("page.json")}))
            transaction.objectStore("files").put(new TextEncoder().encode(text), path);
        transaction.oncomplete = () => done(target.result.close());
    }))`);
    await visit(toy);
    await toy.keys("Space");
    await toy.press("Continue Faces 1");
    await until(async () => untimed(await toy.dump()) === untimed(stored("page.csv")));
    await until(async () => (await worlds(toy)).join() === "Faces 1,bounce-0001");
    assert.ok(!(await keptFiles(toy)).some((path) => path.includes("window-")));
    await toy.press("Settings");
    assert.equal(await toy.control("projector").getAttribute("aria-current"), "true");
    await toy.press("Gallery");
    await toy.control("bounce-0001").waitFor({ state: "attached" });
    await visit(toy);
    await toy.press("Play");
    await toy.says(/Play: the map/);
    await toy.says(/\b3 ?(\/|of) ?\d+/);
});

scenario("downloads go on counting after a reload", LAPTOP, async (toy) => {
    for (const name of ["bounce-0001.csv", "bounce-0002.csv"]) {
        await toy.open();
        assert.ok((await toy.downloaded(() => toy.keys("Shift+E"))).endsWith(name));
        await until(async () => (await keptFiles(toy)).some((path) => path.endsWith(name)));
    }
});

scenario("a reload keeps the world and the settings, and a visit offers to continue", LAPTOP, async (toy) => {
    await toy.page.addInitScript("Object.assign(navigator.storage ?? {}, { persist: async () => (hasAsked = true) })");
    await toy.open();
    await toy.keys("Space", "m", "t", "Shift+W", "Shift+W");
    await toy.tap({ x: 450, y: 250 });
    const world = untimed(await toy.dump());
    await toy.says(/Saved in My worlds/);
    assert.ok(await toy.page.evaluate("hasAsked"));
    await reload(toy);
    await until(async () => untimed(await toy.dump()) === world);
    await visit(toy);
    assert.deepEqual(await toy.bodies(), []);
    await toy.press("Continue Faces 1");
    await until(async () => untimed(await toy.dump()) === world);
    await toy.press("Settings");
    assert.equal(await toy.control("projector").getAttribute("aria-current"), "true");
    await toy.press("Preferences");
    assert.equal(await toy.control("Sound", "switch").isChecked(), false);
});

scenario("a reload keeps what a link opened, and then the level that is made of it", LAPTOP, async (toy) => {
    await toy.open(`${ADDRESS}#scene.carts`);
    await toy.says(/Carts on a line: step 1 of 4, paused/);
    await until(() => !toy.page.url().includes("#"));
    await reload(toy);
    await toy.says(/Carts on a line: step 1 of 4, paused/);
    const level = "bounce level 1\ntitle Sent\nspawn 0 0 1 0.1 0 0\ngoal wake\npad -0.5 0 0.1 1\n";
    await visit(toy, ADDRESS + fragmentFor(level));
    await toy.says(/Play: Sent, aiming/);
    await reload(toy);
    await toy.says(/Play: Sent, aiming/);
    assert.deepEqual(await worlds(toy), []);
    await toy.press("Edit");
    await drawWall(toy, 200);
    await toy.says(/Saved in My worlds/);
    await reload(toy);
    await toy.says(/making a level/);
    assert.match(await textOfWorld(toy, "Sent"), /\nwall [^]*\ngoal wake 0\n[^]*\npad -0.5 0 /);
});

scenario("a large world is saved after a change and not as it runs, and holds no other up", LAPTOP, async (toy) => {
    await toy.page.addInitScript(`window.saves = [];
        const put = IDBObjectStore.prototype.put;
        IDBObjectStore.prototype.put = function (bytes, path) {
            this.transaction.addEventListener("complete", () => path.startsWith("/worlds/") && saves.push(path[8]));
            return put.call(this, bytes, path);
        };`);
    await toy.open();
    await toy.keys("2", "Enter", "1", "f");
    await until(async () => (await toy.bodies())[0]?.world_time > 6);
    assert.equal(await toy.page.evaluate("saves.filter((letter) => letter === 'F').length"), 1);
    await toy.keys("2");
    await until(() => toy.page.evaluate("/^B*FB*FB+$/.test(saves.join(''))"));
});

scenario("two tabs that change one world each keep theirs, even if they hear nothing", LAPTOP, async (toy) => {
    const { address } = await serve();
    await toy.page.context().addInitScript("BroadcastChannel.prototype.postMessage = () => {}");
    await toy.open(address);
    await drawWall(toy, 200);
    await toy.says(/Saved in My worlds/);
    const other = await new Toy(await toy.page.context().newPage()).open(address);
    await other.press("Continue Faces 1");
    await drawWall(other, 300);
    await until(async () => (await wallsIn(other, "Faces 1")) === 2);
    await toy.page.bringToFront();
    await drawWall(toy, 400);
    await drawWall(toy, 500);
    const counts = async () => Promise.all((await worlds(toy)).map((name) => wallsIn(toy, name)));
    await until(async () => (await counts()).includes(3));
    assert.equal(await wallsIn(toy, "Faces 1"), 2);
});

scenario("a closed connection is opened again, and a refused write is tried again", LAPTOP, async (toy) => {
    await toy.page.addInitScript(`const transaction = IDBDatabase.prototype.transaction;
        IDBDatabase.prototype.transaction = function (store, mode) {
            if (mode === "readwrite") window.connection = this;
            if (mode === "readwrite" && window.isFull) throw new DOMException("full", "QuotaExceededError");
            return transaction.call(this, store, mode);
        };`);
    await toy.open();
    await drawWall(toy, 200);
    await toy.says(/Saved in My worlds/);
    await toy.page.evaluate("connection.close()");
    await drawWall(toy, 300);
    await until(async () => (await wallsIn(toy, "Faces 1")) === 2);
    await toy.page.evaluate("isFull = true");
    await drawWall(toy, 400);
    await toy.says(/Cannot save/);
    await toy.page.evaluate("isFull = false");
    await toy.says(/Saved in My worlds/);
    assert.equal(await wallsIn(toy, "Faces 1"), 3);
});

scenario("all the worlds go to the desktop and back in one file", LAPTOP, async (toy) => {
    await toy.open();
    await drawWall(toy, 200);
    await toy.says(/Saved in My worlds/);
    await toy.press("Gallery");
    const exported = await toy.downloaded(() => toy.press("Export all"));
    const text = await textOfWorld(toy, "Faces 1");
    const home = join(scratch, "home");
    const env = { HOME: home, SDL_VIDEODRIVER: "dummy", SDL_AUDIODRIVER: "dummy" };
    execFileSync(resolve(process.env.BIN ?? PROJECT, "bounce"), [exported, "--seconds", "0"], { env });
    assert.equal(readFileSync(join(home, ".local/share/bounce/worlds/Faces 1.scene"), "utf8"), text);
    await toy.press("More for Faces 1");
    await toy.press("Delete");
    await toy.says(/Deleted Faces 1/);
    await until(async () => (await worlds(toy)).length === 0);
    await toy.drop(exported);
    await toy.says(/Added 1 to My worlds/);
    await until(async () => (await worlds(toy)).length === 1);
    assert.deepEqual(await worlds(toy), ["Faces 1"]);
    assert.equal(await textOfWorld(toy, "Faces 1"), text);
});

/** @param {Toy} toy */
async function checkItPlaysOn(toy) {
    await toy.keys("f");
    await toy.says(/storage is full or refused/);
    const { length } = await toy.bodies();
    await toy.keys("t", "c", "Control+z");
    assert.ok(length > 0 && (await toy.bodies()).length === length);
}

scenario("it runs where storage is refused", LAPTOP, async (toy) => {
    await toy.page.addInitScript(
        `Object.defineProperty(window, "indexedDB", { get() { throw new DOMException("no", "SecurityError"); } })`,
    );
    await checkItPlaysOn(await toy.open());
});

scenario("where nothing is kept, a reload opens the link again", LAPTOP, async (toy) => {
    await toy.page.addInitScript("delete window.indexedDB");
    await openCrowd(toy);
    await toy.keys("f");
    await toy.says(/Cannot save/);
    await toy.settle();
    await reload(toy);
    await toy.says(/: 40 faces/);
});

scenario("it runs where storage is full", LAPTOP, async (toy) => {
    const { address } = await serve();
    const session = await toy.page.context().newCDPSession(toy.page);
    await session.send("Storage.overrideQuotaForOrigin", { origin: new URL(address).origin, quotaSize: 1 });
    await checkItPlaysOn(await toy.open(address));
});
