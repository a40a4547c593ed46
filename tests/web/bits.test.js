// The page computes the very bits that the desktop does.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { desktop, LAPTOP, PROJECT } from "./rig.js";
import { scenario } from "./scenario.js";

/** @type {(toy: import("./rig.js").Toy, script: string, seconds: number) => Promise<string>} */
const run = (toy, script, seconds) => toy.page.evaluate(`bounce.run(${JSON.stringify(script)}, ${seconds})`);

/** @type {(toy: import("./rig.js").Toy, script: string, seconds: number, name: string) => Promise<void>} */
async function compare(toy, script, seconds, name) {
    const expected = desktop(["--script", "-", "--seconds", String(seconds), "--dump", "-"], script);
    assert.ok(expected.split("\n").length > 2, `${name} has no bodies`);
    assert.ok((await run(toy, script, seconds)) === expected, `${name} differs`);
}

scenario("each mode has the desktop's bits", LAPTOP, async (toy) => {
    await toy.open();
    const scripts = {
        faces: "0 crowd 800\n1 set faces.rough on\n2 set faces.gravity 1\n2 click 0 0.9\n3 rewind 0.5",
        "lossy faces":
            "0 set faces.gravity 2\n0 set faces.restitution 0.5\n0 set faces.wall_temperature 0.001\n0 fill 150",
        parts: readFileSync(join(PROJECT, "tests/fuzz/inputs/script/parts"), "utf8") + "1 fill 40 0.03",
        balls: "0 mode balls",
        spheres: "0 mode spheres\n1 shake",
        boids: "0 mode boids\n1 set boids.obstacles on\n2 fill 900",
    };
    for (const [name, script] of Object.entries(scripts)) await compare(toy, `${script}\n`, 4, name);
});

scenario("each scene and lesson has the desktop's bits", LAPTOP, async (toy) => {
    await toy.open();
    for (const folder of ["etc/scenes", "etc/lessons"]) {
        for (const name of readdirSync(join(PROJECT, folder))) {
            const lines = readFileSync(join(PROJECT, folder, name), "utf8")
                .split("\n")
                .slice(1)
                .filter((line) => /^[a-z]/.test(line) && line !== "end");
            await compare(toy, ["scene", ...lines, "end_scene"].map((line) => `0 ${line}\n`).join(""), 1, name);
        }
    }
});

scenario("a run leaves the world on screen alone, and a bad one names its line", LAPTOP, async (toy) => {
    await toy.open();
    await toy.keys("Space");
    await toy.tap({ x: 540, y: 370 });
    const before = await toy.dump();
    assert.equal(before.split("\n").length, 3);
    await compare(toy, "0 fill 50\n", 1, "a crowd");
    await assert.rejects(run(toy, "0 fill 50\n1 leap\n", 2), /script:2: .*leap/);
    assert.equal(await toy.dump(), before);
});
