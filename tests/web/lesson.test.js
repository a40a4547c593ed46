// A lesson that has come as a link, done on a phone.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { ADDRESS, fragmentFor, PHONE, sceneOf } from "./rig.js";
import { scenario } from "./scenario.js";

/** @typedef {import("./rig.js").Toy} Toy */

const LINK =
    ADDRESS +
    fragmentFor(
        sceneOf(
            [
                "title Two carts",
                "set faces.sides open",
                "set faces.halt collision",
                "arena 4 1.5",
                "spawn -0.5 0 1 0.17 0.5 0",
                "spawn 0.2 0 1 0.17 0 0",
                "edit 0 mass 1",
                "edit 1 mass 3",
                "hide mass.2",
                "step Predict",
                "show numbers",
                "show arrows",
                "question prediction What will cart 1 do?",
                "step Measure",
                "say Send cart 1 at two speeds, and record each trial.",
                "change start.speed.1 0.2 2 Speed",
                "read speed.2",
                "column start.vx.1",
                "column vx.2",
                "question number What is the mass of cart 2?",
                "expect 3 0.05 kg",
            ].join("\n"),
        ),
    );

/** @type {(toy: Toy, name: string, text: string) => Promise<void>} */
async function type(toy, name, text) {
    await toy.press(name, "textbox");
    await toy.page.keyboard.insertText(text);
    await toy.settle();
}

/** @type {(toy: Toy, speed: string) => Promise<void>} */
async function recordAt(toy, speed) {
    await type(toy, "Speed value", speed);
    await toy.keys("Enter");
    await toy.press("Run");
    await toy.says(new RegExp(`${(Number(speed) / 2).toFixed(3)} m/s`));
    await toy.press("Record this trial");
}

scenario("a lesson is done on a phone, outlasts a reload, and is handed in as one zip", PHONE, async (toy) => {
    await toy.open(LINK);
    await type(toy, "Your prediction", "=It bounces <b>back");
    await toy.press("That is my prediction");
    await toy.press("Next");
    await recordAt(toy, "1");
    await type(toy, "Your answer", "2");
    await toy.press("Check");
    await toy.says(/Step 2 of 2 · Saved[^]*Not yet/);
    await toy.page.reload();
    await toy.says(/Two carts: step 2 of 2/);
    await recordAt(toy, "1.5");
    await type(toy, "Your answer", "3");
    await toy.keys("Enter");
    await toy.says(/Right/);
    await toy.press("Plot two columns");
    await toy.says(/Slope 0\.5/);
    await toy.press("Hand in");
    await type(toy, "Your name", "Zoë");
    const zip = await toy.downloaded(() => toy.press("Save both files"));
    assert.ok(zip.endsWith("/Zoë - Two carts.zip"));
    /** @param {string[]} words */
    const unzip = (...words) =>
        execFileSync("unzip", words, { encoding: "utf8", env: { ...process.env, LC_ALL: "C.UTF-8" } });
    assert.equal(unzip("-Z1", zip), "Zoë - Two carts.csv\nZoë - Two carts.html\n");
    const [table, page] = ["*.csv", "*.html"].map((name) => unzip("-p", zip, name));
    assert.match(table, /2,1,1\.000,0\.500,.*\n.*2,2,1\.500,0\.750,/);
    assert.match(table, /"'=It bounces <b>back"/);
    const printed = await toy.page.context().newPage();
    await printed.setContent(page);
    assert.equal(await printed.locator(".answer b").first().textContent(), "=It bounces <b>back");
    assert.equal(await printed.locator("circle").count(), 2);
});
