// The game and the checker, which are the same C as on the desktop.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { ADDRESS, desktop, fragmentFor, LAPTOP, PHONE, PROJECT, rowsOf, scratch, Toy, until } from "./rig.js";
import { scenario, untimed } from "./scenario.js";

const LEVELS = readdirSync(join(PROJECT, "etc/levels")).map((name) => join(PROJECT, "etc/levels", name));
const FIRST = readFileSync(LEVELS[0], "utf8");

/** The words after a level's command. @type {(level: string, command: string) => string} */
const lineOf = (level, command) => new RegExp(`^${command} (.*)`, "m").exec(level)?.[1] ?? assert.fail(command);

/** Drags from the pad along the first level's solution. @param {Toy} toy */
async function winTheFirstLevel(toy) {
    await toy.says(new RegExp(`Play: ${lineOf(FIRST, "title")}, aiming`));
    const arena = (await toy.page.locator("#arena").boundingBox()) ?? assert.fail("no arena");
    const [x, y] = lineOf(FIRST, "pad").split(" ").map(Number);
    const angle = (Number(lineOf(FIRST, "solution shoot")) * Math.PI) / 180;
    /** @param {number} along */
    const point = (along) => ({
        x: arena.x + ((1 + x + along * Math.cos(angle)) * arena.width) / 2,
        y: arena.y + ((1 - y - along * Math.sin(angle)) * arena.height) / 2,
    });
    await toy.drag(point(0), point(0.6));
    await toy.says(/won with 3 of 3 stars/);
}

for (const [hand, options] of Object.entries({ mouse: LAPTOP, touch: PHONE })) {
    scenario(`a level is won by ${hand}, and stays won after a reload`, options, async (toy) => {
        await toy.open();
        await toy.press("Play");
        await winTheFirstLevel(toy);
        await toy.open();
        await toy.press("Play");
        await toy.says(/Play: the map/);
        await toy.says(/\b3 ?(\/|of) ?\d+/);
    });
}

scenario("a level in a link is won by keys alone, with the desktop's bits", LAPTOP, async (toy) => {
    await toy.open(ADDRESS + fragmentFor(FIRST));
    const aim = Number((await toy.says(/aiming at (\S+) degrees/))[1]);
    const turn = Math.round(Number(lineOf(FIRST, "solution shoot")) - aim);
    for (let i = 0; i < Math.abs(turn); i++) await toy.page.keyboard.press(turn > 0 ? "ArrowLeft" : "ArrowRight");
    await toy.says(new RegExp(`aiming at ${(aim + turn).toFixed(1)} degrees`));
    await toy.keys("Enter");
    const won = await until(async () => {
        const dump = await toy.dump();
        return rowsOf(dump)[0].generation > 1 ? dump : null;
    });
    await toy.says(/won with 3 of 3 stars/);
    const expected = desktop(["play", LEVELS[0], "--moves", `shoot ${aim + turn}`, "--dump", "-"]);
    /** The faces fly on after the win. @param {string} dump */
    const velocities = (dump) => rowsOf(dump).map(({ vx, vy }) => [vx, vy]);
    assert.deepEqual(velocities(won), velocities(expected));
});

scenario("a second finger takes back a shot", PHONE, async (toy) => {
    await toy.open(ADDRESS + fragmentFor(FIRST));
    await toy.says(/aiming/);
    const before = untimed(await toy.dump());
    await toy.swipe(
        [
            { x: 190, y: 350 },
            { x: 150, y: 350 },
        ],
        [
            { x: 220, y: 350 },
            { x: 260, y: 350 },
        ],
    );
    assert.equal(untimed(await toy.dump()), before);
});

scenario("a win in one tab is not lost by a win in another", LAPTOP, async (toy) => {
    await toy.open();
    const other = await new Toy(await toy.page.context().newPage()).open();
    await toy.press("Play");
    await winTheFirstLevel(toy);
    await other.press("Play");
    await other.says(/Play: the map/);
});

scenario("the daily puzzle is the desktop's", LAPTOP, async (toy) => {
    await toy.open();
    await toy.press("Play");
    await toy.keys("Escape");
    await toy.press("Daily puzzle");
    const [, date] = await toy.says(/Play: ([\d-]+), aiming/);
    const expected = untimed(desktop(["play", date, "--dump", "-"]));
    await until(async () => untimed(await toy.dump()) === expected);
});

scenario("an output is checked against the input before it, and so is the mended one", LAPTOP, async (toy) => {
    const input = join(PROJECT, "etc/sample.in");
    const output = join(scratch, "mine.out");
    const fishtank = resolve(process.env.BIN ?? PROJECT, "fishtank");
    const heavy = readFileSync(input, "utf8").replace(" 7 1 ", " 7 2 ");
    execFileSync(fishtank, ["-", output], { input: heavy });
    await toy.open();
    await toy.drop(input);
    await new Promise((done) => setTimeout(done, 1500));
    await toy.drop(output);
    await toy.says(/does not match.*acceleration/);
    execFileSync(fishtank, [input, output]);
    await toy.drop(output);
    await toy.says(/output matches/);
});

scenario("an input and an output dropped together are checked", LAPTOP, async (toy) => {
    const input = join(PROJECT, "etc/sample.in");
    const output = join(scratch, "sample.out");
    execFileSync(resolve(process.env.BIN ?? PROJECT, "fishtank"), [input, output]);
    await toy.open();
    await toy.drop(output, input);
    await toy.says(/matches/);
});
