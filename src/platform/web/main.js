// The page: it starts the program, asks it for steps, and shows its pictures. See window.c.
import { connectClipboard } from "./clipboard.js";
import { connectDownloads } from "./downloads.js";
import { connectFiles, rememberPlace } from "./files.js";
import { offerHomeScreen } from "./home_screen.js";
import { connectInput } from "./input.js";
import { connectMedia, isSounding, soundWanted, videoFormat } from "./media.js";
import { connectOutline } from "./outline.js";
import { SETTING_WORDS } from "./settings.js";
import { loadFiles } from "./storage.js";
import { compile, imageOf, part, putImage, runScript, startToy, textOf } from "./toy.js";

/** @import { Handler, Handlers, Send } from "./messages.js" */

const RESTING_MILLISECONDS = 80; // between steps when nothing moves
const FRAME_MILLISECONDS = 1000 / 60;

const picture = /** @type {HTMLCanvasElement} */ (part("picture"));
// A query may hold a secret, and the path of a file or of a frame's own text means nothing to anyone else.
const ownAddress = /^https?:$/.test(location.protocol) && `${location.protocol}//${location.host}${location.pathname}`;
const fingers = matchMedia("(pointer: coarse)");
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {ReturnType<typeof startToy>} */
let toy;
let isStepping = true; // the program says when it is first ready
let hasNews = false;
let wasHidden = false;
let wasRefusedFullscreen = false; // the program hears that it began and ended, and so turns its switch off
let steppedAt = 0;
let frameRequest = 0;
let restTimer = 0;
/** @type {((dump: string | Promise<never>) => void)[]} */
const awaitingDumps = [];
let dumpsWanted = 0;

/** @param {number} now */
function step(now) {
    cancelAnimationFrame(frameRequest);
    clearTimeout(restTimer);
    frameRequest = 0;
    if (isStepping || (document.hidden && wasHidden && awaitingDumps.length === 0)) return;
    // The canvas is a whole number of the display's pixels, so that nothing is stretched.
    const { width, height } = part("toy").getBoundingClientRect();
    const size = [width, height].map((points) => Math.max(Math.round(points * devicePixelRatio), 1));
    Object.assign(picture.style, {
        width: `${size[0] / devicePixelRatio}px`,
        height: `${size[1] / devicePixelRatio}px`,
    });
    const seconds = steppedAt && !wasHidden ? Math.max(now - steppedAt, 0) / 1000 : 0;
    const sound = soundWanted();
    toy.send("step", [
        ...size,
        devicePixelRatio,
        fingers.matches,
        document.hidden,
        !!document.fullscreenElement || wasRefusedFullscreen,
        calm.matches,
        seconds,
        !document.fullscreenEnabled,
    ]);
    wasRefusedFullscreen = false;
    if (sound !== undefined && !document.hidden) toy.send("sound", [sound]);
    for (; dumpsWanted > 0; dumpsWanted--) toy.send("dump");
    [isStepping, hasNews, wasHidden, steppedAt] = [true, false, document.hidden, Math.max(now, steppedAt)];
    restTimer = window.setTimeout(() => document.body.classList.add("working"), 500);
}

/** A hidden page gets no frames, but one step lets the program save and fall silent. */
function stepSoon() {
    hasNews = true;
    if (isStepping) return;
    if (document.hidden) step(performance.now());
    else frameRequest ||= requestAnimationFrame(step);
}

/** @type {Handler} */
function takeReady({ numbers: [isMoving] }) {
    isStepping = false;
    clearTimeout(restTimer);
    document.body.classList.remove("working");
    if (isMoving && performance.now() - steppedAt > FRAME_MILLISECONDS)
        step(performance.now()); // a frame has been missed
    else if (isMoving || hasNews || isSounding()) stepSoon();
    else restTimer = window.setTimeout(() => step(performance.now()), RESTING_MILLISECONDS);
}

/** @type {Send} */
function tell(...message) {
    toy.send(...message);
    stepSoon();
}

/** @type {Handler} */
function setFullscreen({ numbers: [isWanted] }) {
    if (!!isWanted === !!document.fullscreenElement || !document.fullscreenEnabled) return;
    (isWanted ? document.documentElement.requestFullscreen() : document.exitFullscreen()).catch(() => {
        wasRefusedFullscreen = !!isWanted;
        tell("fault", [], "The browser has refused to change to or from fullscreen");
    });
}

/** @param {string} text */
function fail(text) {
    toy?.stop();
    isStepping = true;
    clearTimeout(restTimer);
    for (const answer of awaitingDumps.splice(0)) answer(Promise.reject(new Error(text)));
    if (document.body.className !== "failed") part("failure").textContent = text;
    document.body.className = "failed";
}

/** @param {WebAssembly.Module} wasm */
async function open(wasm) {
    /** @type {Record<string, string>} */
    const environment = {};
    if (ownAddress) environment.BOUNCE_PAGE = ownAddress;
    if (videoFormat) environment.BOUNCE_VIDEO = videoFormat;
    if (/Mac|iPad/.test(navigator.userAgent)) environment.BOUNCE_ON_A_MAC = "yes";
    const files = await loadFiles();
    await new Promise((resolve, reject) => {
        /** @type {Handlers} */
        const handlers = {
            ready: takeReady,
            picture: ({ numbers: [width], bytes }) => {
                putImage(picture, imageOf(bytes, width));
                toy.send("picture", [], "", bytes);
                resolve(undefined);
            },
            fullscreen: setFullscreen,
            dump: (message) => awaitingDumps.shift()?.(textOf(message)),
            failure: (message) => {
                fail(textOf(message));
                reject(new Error(textOf(message)));
            },
        };
        toy = startToy({ wasm, words: SETTING_WORDS, environment, files }, handlers);
        for (const connect of [connectOutline, connectFiles, connectClipboard, connectDownloads, connectMedia])
            Object.assign(handlers, connect(tell));
        connectInput(tell);
        if (document.hidden) resolve(undefined);
    });
}

document.body.className = "";
const compiled = compile();
const ready = compiled.then(open);
ready.catch(() => fail(part("needs").textContent));
if (ownAddress && window.parent === window) ready.then(() => offerHomeScreen(ownAddress)).catch(() => {});
part("again").onclick = () => {
    rememberPlace(""); // it may be what was too much
    location.reload();
};
addEventListener("resize", stepSoon);
document.addEventListener("visibilitychange", stepSoon);

Object.assign(window, {
    bounce: {
        ready,
        run: async (/** @type {string} */ script, /** @type {number} */ seconds) =>
            runScript(await compiled, script, seconds),
        dump: async () => {
            await ready;
            if (document.body.className === "failed") throw new Error(part("failure").textContent);
            return new Promise((resolve) => {
                awaitingDumps.push(resolve);
                dumpsWanted++;
                stepSoon();
            });
        },
    },
});
