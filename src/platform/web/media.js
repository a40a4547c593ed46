// Sound and video. See audio.c and video.c.
import { download } from "./downloads.js";
import { imageOf, putImage, textOf } from "./toy.js";
import { withDuration } from "./webm.js";

/** @import { Handler, Handlers, Send } from "./messages.js" */

const SOUND_AHEAD = 0.08; // seconds
const SOUND_RESTS_AFTER = 2;

/** @type {AudioContext | undefined} */
let speaker;
let soundEndsAt = 0;

/** A browser allows sound only after a gesture. */
export function allowSound() {
    speaker ??= new AudioContext();
    if (speaker.state !== "running") speaker.resume();
}

/** How many seconds of sound are wanted now, or undefined if there can be none. */
export function soundWanted() {
    if (speaker?.state === "running" && speaker.currentTime > soundEndsAt + SOUND_RESTS_AFTER && soundEndsAt > 0) {
        soundEndsAt = 0;
        speaker.suspend();
    }
    return speaker && Math.max(SOUND_AHEAD - Math.max(soundEndsAt - speaker.currentTime, 0), 0);
}

export const isSounding = () => speaker?.state === "running" && soundEndsAt > speaker.currentTime;

/** @type {Handler} */
function playSound({ numbers: [rate], bytes }) {
    if (!speaker) return;
    allowSound();
    const samples = new Float32Array(bytes.buffer);
    const buffer = speaker.createBuffer(2, samples.length / 2, rate);
    for (const side of [0, 1])
        buffer.copyToChannel(
            samples.filter((_, i) => i % 2 === side),
            side,
        );
    const source = new AudioBufferSourceNode(speaker, { buffer });
    source.connect(speaker.destination);
    soundEndsAt = Math.max(soundEndsAt, speaker.currentTime);
    source.start(soundEndsAt);
    soundEndsAt += buffer.duration;
}

/** Asked only for an MP4, a browser may put VP9 in it, which few players take. */
const videoType = ["mp4;codecs=avc1", "webm;codecs=vp8", "webm"]
    .map((type) => `video/${type}`)
    .find((type) => window.MediaRecorder?.isTypeSupported(type));
/** The ending of a video's name, if this browser can make one. */
export const videoFormat = videoType?.split(/[/;]/)[1];

/**
 * @typedef {object} Film
 * @property {HTMLCanvasElement} canvas
 * @property {HTMLCanvasElement} frame
 * @property {() => Promise<Blob>} finish gives all that has been recorded, even after a fault
 */

/** @type {Film | undefined} */
let film;

/** @type {(send: Send, width: number, height: number) => Film} */
function beginFilm(send, width, height) {
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    canvas.getContext("2d", { alpha: false });
    const began = performance.now();
    let stop = () => {};
    /** @param {Error} [error] */
    const fail = (error) =>
        send("video fault", [], `The browser has stopped recording (${error?.message || "no cause given"})`);
    /** @type {Promise<Blob>} */
    const recorded = new Promise((resolve) => {
        const recorder = new MediaRecorder(canvas.captureStream(), { mimeType: videoType, videoBitsPerSecond: 8e6 });
        /** @type {Blob[]} */
        const pieces = [];
        recorder.ondataavailable = ({ data }) => pieces.push(data);
        recorder.onerror = (event) => fail(event.error);
        recorder.onstop = () => resolve(withDuration(new Blob(pieces), (performance.now() - began) / 1000));
        stop = () => recorder.state !== "inactive" && recorder.stop();
        recorder.start();
    }).catch((error) => (fail(error), new Blob()));
    return { canvas, frame: document.createElement("canvas"), finish: () => (stop(), recorded) };
}

/**
 * The first frame gives the size, and later ones are fitted into that.
 * @type {(send: Send, message: Parameters<Handler>[0]) => void}
 */
function addFrame(send, { numbers: [width, height], bytes }) {
    film ??= beginFilm(send, width & ~1, height & ~1);
    const { canvas, frame } = film;
    const scale = Math.min(canvas.width / (width & ~1), canvas.height / (height & ~1));
    const [left, top] = [canvas.width - width * scale, canvas.height - height * scale].map((gap) =>
        Math.trunc(gap / 2),
    );
    const context = canvas.getContext("2d");
    context?.clearRect(0, 0, canvas.width, canvas.height);
    context?.drawImage(putImage(frame, imageOf(bytes, width)), left, top, width * scale, height * scale);
}

/** @type {(send: Send, name: string, hasFailed: boolean) => Promise<void>} */
async function finishFilm(send, name, hasFailed) {
    const finished = film?.finish();
    film = undefined;
    const video = await finished;
    const note = hasFailed ? ", up to where it stopped recording" : "";
    if (video?.size) download(send, new File([video], name, { type: `video/${videoFormat}` }), note);
    else if (!hasFailed) send("fault", [], "The browser has recorded nothing, so there is no video");
}

/** @type {(send: Send) => Handlers} */
export const connectMedia = (send) => ({
    sound: playSound,
    frame: (message) => addFrame(send, message),
    video: (message) => finishFilm(send, textOf(message), message.numbers[0] === 1),
});
