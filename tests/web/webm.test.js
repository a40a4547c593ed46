// The duration that a recorder has left out of a WebM.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { withDuration } from "../../src/platform/web/webm.js";
import { scratch } from "./rig.js";

/** Two seconds, streamed. @param {string} format */
const filmed = (format) =>
    new Blob([
        new Uint8Array(execFileSync("ffmpeg", `-v error -f lavfi -i testsrc=d=2:s=64x48:r=10 ${format} -`.split(" "))),
    ]);

/** @param {Blob} video */
async function probe(video) {
    writeFileSync(join(scratch, "video"), new Uint8Array(await video.arrayBuffer()));
    const words = "-v error -count_frames -show_entries stream=nb_read_frames:format=duration -of csv=p=0".split(" ");
    return String(execFileSync("ffprobe", [...words, join(scratch, "video")]));
}

test("a WebM without a duration gets one, and keeps it", async () => {
    const video = filmed("-c:v libvpx -live 1 -f webm");
    assert.equal(await probe(video), "20\nN/A\n");
    const mended = await withDuration(video, 2);
    assert.equal(await probe(mended), "20\n2.000000\n");
    assert.equal(await withDuration(mended, 5), mended);
});

test("an MP4, or nothing, is left as it is", async () => {
    for (const video of [filmed("-c:v mpeg4 -movflags empty_moov -f mp4"), new Blob()])
        assert.equal(await withDuration(video, 2), video);
});
