// The page's unpacker, against xz.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PAGE, PROJECT, scratch } from "./rig.js";

// By its text, as nothing beside that file tells Node that it is a module.
const source = readFileSync(join(PROJECT, "src/platform/web/lzma.js"), "base64");
const { unpack } = await import(`data:text/javascript;base64,${source}`);

const noise = createHash("shake256", { outputLength: 300000 }).digest();
const SAMPLES = {
    nothing: Buffer.alloc(0),
    "one byte many times": Buffer.alloc(100000, 0xff),
    "noise that comes again from far back": Buffer.concat([noise, noise]),
    "the program": readFileSync(PAGE.replace(/html$/, "wasm")),
};

for (const [name, bytes] of Object.entries(SAMPLES)) {
    test(`what is packed comes back: ${name}`, () => {
        const path = join(scratch, "sample");
        writeFileSync(path, bytes);
        const packed = execFileSync("sh", [join(PROJECT, "etc/web/pack.sh"), path], { maxBuffer: 1e8 });
        assert.ok(bytes.equals(unpack(String(packed))));
    });
}
