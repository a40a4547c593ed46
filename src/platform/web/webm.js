// A recorder streams its WebM, and so may leave out how long it is. A player then cannot seek in it. See RFC 8794.

const [SEGMENT, INFO, TIMESTAMP_SCALE, DURATION] = [0x18538067, 0x1549a966, 0x2ad7b1, 0x4489];

/** @param {Uint8Array} bytes */
const bigEndian = (bytes) => bytes.reduce((sum, byte) => 256 * sum + byte, 0);

/** The leading zeros of an id or a size tell its length. @type {(bytes: Uint8Array, at: number) => Element} */
function elementAt(bytes, at) {
    const sizeAt = at + Math.clz32(bytes[at]) - 23;
    const begin = sizeAt + Math.clz32(bytes[sizeAt]) - 23;
    const size = bytes.slice(sizeAt, begin);
    size[0] &= 0xff >> size.length;
    return { id: bigEndian(bytes.subarray(at, sizeAt)), at, sizeAt, begin, end: begin + bigEndian(size) };
}

/** @typedef {{id: number, at: number, sizeAt: number, begin: number, end: number}} Element */

/** @type {(bytes: Uint8Array, parent: {begin: number, end: number} | undefined, id: number) => Element | undefined} */
function childOf(bytes, parent, id) {
    for (let at = parent?.begin ?? Infinity; at < Math.min(parent?.end ?? 0, bytes.length);) {
        const child = elementAt(bytes, at);
        if (child.id === id) return child;
        at = child.end;
    }
    return undefined;
}

/**
 * One that has a duration, or is not WebM, is left as it is.
 * @type {(video: Blob, seconds: number) => Promise<Blob>}
 */
export async function withDuration(video, seconds) {
    const head = new Uint8Array(await video.slice(0, 4096).arrayBuffer());
    const info = childOf(head, childOf(head, { begin: 0, end: head.length }, SEGMENT), INFO);
    const [scale, old] = [TIMESTAMP_SCALE, DURATION].map((id) => childOf(head, info, id));
    if (!info || (old && bigEndian(head.subarray(old.begin, old.end)) > 0)) return video;
    const units = (1e9 * seconds) / (scale ? bigEndian(head.subarray(scale.begin, scale.end)) : 1e6);
    if (old) {
        const value = new DataView(new ArrayBuffer(old.end - old.begin));
        value[value.byteLength === 4 ? "setFloat32" : "setFloat64"](0, units);
        return new Blob([video.slice(0, old.begin), value, video.slice(old.end)]);
    }
    // Info gets a size of four bytes, and a Duration of eight first in it.
    const added = new DataView(new ArrayBuffer(15));
    added.setUint32(0, 0x10000000 + info.end - info.begin + 11);
    added.setUint16(4, DURATION);
    added.setUint8(6, 0x88);
    added.setFloat64(7, units);
    return new Blob([video.slice(0, info.sizeAt), added, video.slice(info.begin)]);
}
