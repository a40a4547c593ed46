// What a person does without seeing the picture: a screen reader presses and reads, and the keyboard types.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { fragmentFor, sceneOf, serve } from "../rig.js";
import { inEachEngine } from "./visit.js";

const { address } = await serve();
const LAST_SCENE = "Sardines";

inEachEngine("unseen, a face is made, counted in a zone and given a size", async (visit) => {
    const { desk, reader } = visit;
    await visit.open(address + fragmentFor(sceneOf("zone middle -0.3 -0.3 0.3 0.3")));
    await reader.hears(/0 faces, paused[^]*middle: 0/);
    await reader.focus("The toy", /application/);
    await desk.keys("Return");
    await reader.hears(/1 face, paused[^]*middle: 1/);
    await reader.press("Face");
    assert.equal(await reader.valueOf("Radius"), "0.1 m");
});

inEachEngine("unseen, a level is won from what is said of it", async (visit) => {
    const { desk, reader } = visit;
    await visit.open(address);
    await reader.press("Play");
    const [, aim] = await reader.hears(/aiming at (\S+) degrees/);
    const [, bearing] = await reader.hears(/Face 1, to wake: (\d+) degrees/);
    const turn = Math.round(Number(bearing) - Number(aim));
    await reader.focus("The toy", /application/);
    for (let i = 0; i < Math.abs(turn); i++) await desk.keys(turn > 0 ? "Left" : "Right");
    await reader.hears(/to hit face 1 first/);
    await reader.press(/^Shoot/);
    await reader.hears(/won with 3 of 3 stars/);
});

inEachEngine("unseen, a lesson is found out of view in the gallery, done and handed in", async (visit) => {
    const { desk, reader } = visit;
    /** @type {(name: string, text: string) => Promise<void>} */
    const fill = async (name, text) => {
        await reader.focus(name, /field/);
        await desk.keys("ctrl+a");
        await desk.type(text);
        await desk.keys("Return");
    };
    await visit.open(address);
    await reader.press("Gallery");
    const [last, view] = [await reader.boxOf(LAST_SCENE), await reader.boxOf(/^/, /image/)];
    assert.ok(last.y + last.height / 2 >= view.y + view.height - last.height);
    await reader.press(LAST_SCENE);
    await reader.hears(new RegExp(`${LAST_SCENE}: \\d+`));
    await reader.press("Gallery");
    await reader.press("Carts on a line");
    await reader.hears(/step 1 of 4[^]*How fast will cart 2 leave/);
    await reader.press("Faster than 0.5 m/s");
    await reader.press("That is my prediction");
    await reader.press("Run");
    await reader.hears(/Velocity of 2\s0.750 m.s/);
    await reader.press("Next");
    for (const [speed, momentum] of [
        ["1", "3.00"],
        ["2", "6.00"],
    ]) {
        await fill("Speed of cart 1 value", speed);
        await reader.hears(new RegExp(`Total momentum\\s${momentum}`));
        await reader.press("Run");
        await reader.hears(new RegExp(`Velocity of 2\\s${(1.5 * Number(speed)).toFixed(2)}`));
        await reader.press("Record this trial");
    }
    await reader.find(/^Trial 2: 6\.000 1\.000 3\.000 6\.000$/);
    await reader.press("Plot two columns");
    await fill("Your answer", (await reader.hears(/Slope ([\d.]+)/))[1]);
    await reader.hears(/1 is right/);
    for (const step of [3, 4]) {
        await reader.press("Next");
        await reader.hears(new RegExp(`step ${step} of 4`));
    }
    await fill("Your answer", "Cart 2 takes more");
    await reader.press("Hand in");
    await fill("Your name", "Ann");
    await reader.press("Save both files");
    const page = execFileSync("unzip", ["-p", await visit.downloaded("Ann - Carts on a line.zip"), "*.html"]);
    assert.match(String(page), /Faster than 0.5[^]*6\.00[^]*Cart 2 takes more/);
});
