// Sound and video. See audio.c and video.c.
import { download, imageOf, putImage } from "./files.js";
import { textOf } from "./toy.js";

/** @import { Handler, Handlers } from "./messages.js" */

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

/** The ending of a video's name, if this browser can make one. */
export const videoFormat = ["mp4", "webm"].find((name) => window.MediaRecorder?.isTypeSupported(`video/${name}`));

/** @type {{canvas: HTMLCanvasElement, frame: HTMLCanvasElement, recorder: MediaRecorder} | undefined} */
let film;

/** The first frame gives the size, and later ones are fitted into that. @type {Handler} */
function addFrame({ numbers: [width, height], bytes }) {
    if (!film) {
        const canvas = Object.assign(document.createElement("canvas"), { width: width & ~1, height: height & ~1 });
        canvas.getContext("2d", { alpha: false });
        const recorder = new MediaRecorder(canvas.captureStream(), {
            mimeType: `video/${videoFormat}`,
            videoBitsPerSecond: 8e6,
        });
        film = { canvas, frame: document.createElement("canvas"), recorder };
        recorder.start();
    }
    const { canvas, frame } = film;
    const scale = Math.min(canvas.width / (width & ~1), canvas.height / (height & ~1));
    const [left, top] = [canvas.width - width * scale, canvas.height - height * scale].map((gap) =>
        Math.trunc(gap / 2),
    );
    const context = canvas.getContext("2d");
    context?.clearRect(0, 0, canvas.width, canvas.height);
    context?.drawImage(putImage(frame, imageOf(bytes, width)), left, top, width * scale, height * scale);
}

/** @type {Handlers} */
export const mediaHandlers = {
    sound: playSound,
    frame: addFrame,
    video: (message) => {
        film?.recorder.addEventListener("dataavailable", (event) => download(textOf(message), event.data));
        film?.recorder.stop();
        film = undefined;
    },
};
