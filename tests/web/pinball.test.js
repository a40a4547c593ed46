// Pinball in the page, where fingers are real touches and the best scores are in the browser's storage.
import assert from "node:assert/strict";
import { ADDRESS, fragmentFor, LAPTOP, PHONE, until } from "./rig.js";
import { scenario } from "./scenario.js";

/** @import { Point, Toy } from "./rig.js" */

/** A link to a game. @param {string[]} lines */
const gameOn = (...lines) => ADDRESS + fragmentFor(["bounce scene 3", "mode faces", ...lines, "pinball"].join("\n"));

/** Puts down or lifts fingers, which have their places as their ids. @param {Toy} toy */
async function handOf(toy) {
    const session = await toy.page.context().newCDPSession(toy.page);
    /** @type {(type: "touchStart" | "touchEnd", ...points: Point[]) => Promise<unknown>} */
    const send = (type, ...points) =>
        session.send("Input.dispatchTouchEvent", { type, touchPoints: points.map((at) => ({ id: at.x, ...at })) });
    return send;
}

scenario("two thumbs work both flippers at once", PHONE, async (toy) => {
    // Nothing falls, and a face floats over each flipper, so a face that moves has been flipped.
    const flippers = ["flipper left -0.8 0 0.5 -20 40", "flipper right 0.8 0 0.5 200 140"];
    const faces = ["spawn -0.4 0.1 1 0.05 0 0", "spawn 0.4 0.1 1 0.05 0 0"];
    const walls = ["wall -1 -0.6 1 -0.6", "wall 0 -0.6 0 1"];
    await toy.open(gameOn("plunger 0 -0.8 1 0.05 0.5 0", ...walls, ...flippers, ...faces));
    await toy.says(/ball 1 is at the plunger/);
    const touch = await handOf(toy);
    const [left, right] = [
        { x: 60, y: 650 },
        { x: 330, y: 650 },
    ];
    const moving = async () => (await toy.bodies()).slice(0, 2).map(({ vx, vy }) => Math.hypot(vx, vy) > 0);
    await toy.tap(right);
    await toy.says(/ball 1 is in play/);
    await touch("touchStart", left);
    await until(async () => (await moving())[0]);
    assert.deepEqual(await moving(), [true, false]);
    await touch("touchStart", left, right);
    await until(async () => (await moving())[1]);
    await touch("touchEnd");
});

scenario("a best score outlasts a reload", LAPTOP, async (toy) => {
    const link = gameOn("plunger 0.5 0 1 0.05 2 0", "zone lamp 0.55 -0.1 0.7 0.1", "drain out 0.8 -1 1 1");
    await toy.open(link);
    await until(async () => {
        await toy.keys("ArrowDown");
        return (await toy.control("Play again").count()) > 0;
    });
    await toy.says(/game over, with 3,000 points/);
    await toy.page.reload();
    await toy.says(/ball 1 is at the plunger/);
    await toy.says(/1\. 3,000/);
});

scenario("a newcomer finds pinball under Play, and it pauses when the page loses the focus", PHONE, async (toy) => {
    await toy.open();
    await toy.press("Play");
    await toy.press("Pinball");
    await toy.says(/Hold anywhere/);
    await until(async () => {
        await toy.tap({ x: 200, y: 650 });
        return (await toy.bodies()).length > 5;
    });
    await toy.page.evaluate("dispatchEvent(new Event('blur'))");
    await toy.says(/ball 1 is paused/);
    await toy.press("Resume");
    await toy.says(/ball 1 is in play/);
});
