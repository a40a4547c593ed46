// Unpacks what etc/web/pack.sh has packed: a raw LZMA stream, which is a fifth smaller than any that a browser can
// unpack by itself. Each bit is coded by the odds that have been learnt for its context.

const CONTEXT_BITS = 4; // of the byte before a literal; xz calls this lc
const ODDS_BITS = 11;
const LEARNING_SHIFT = 5;
const STATES = 12; // which tell what the last few packets were
const LITERAL_STATES = 7; // in those below this, the last was a literal
const SHORTEST_MATCH = 2;
const FIRST_PLAIN_SLOT = 14; // from here on, a distance's middle bits have even odds
const ALIGN_BITS = 4;
const [RANGE, CODE] = [0, 1];

/** @param {number} count */
const evenOdds = (count) => new Uint16Array(count).fill(1 << (ODDS_BITS - 1));

class RangeDecoder {
    /** @param {string} bytes a character for each */
    constructor(bytes) {
        this.bytes = bytes;
        this.at = 5;
        this.words = Uint32Array.of(0xffffffff, 0); // as plain members, numbers so large would be boxed
        for (let i = 1; i < this.at; i++) this.words[CODE] = (this.words[CODE] << 8) | bytes.charCodeAt(i);
    }

    refill() {
        const { words } = this;
        if (words[RANGE] >>> 24) return;
        words[RANGE] <<= 8;
        words[CODE] = (words[CODE] << 8) | this.bytes.charCodeAt(this.at++);
    }

    /** @type {(odds: Uint16Array, index: number) => number} */
    bit(odds, index) {
        const { words } = this;
        const chance = odds[index];
        const bound = Math.imul(words[RANGE] >>> ODDS_BITS, chance) >>> 0;
        const isOne = words[CODE] >= bound;
        if (isOne) {
            words[RANGE] -= bound;
            words[CODE] -= bound;
            odds[index] = chance - (chance >> LEARNING_SHIFT);
        } else {
            words[RANGE] = bound;
            odds[index] = chance + (((1 << ODDS_BITS) - chance) >> LEARNING_SHIFT);
        }
        this.refill();
        return isOne ? 1 : 0;
    }

    /** @param {number} count */
    plainBits(count) {
        const { words } = this;
        let value = 0;
        for (let i = 0; i < count; i++) {
            words[RANGE] >>>= 1;
            const bit = words[CODE] >= words[RANGE] ? 1 : 0;
            words[CODE] -= bit * words[RANGE];
            value = (value << 1) | bit;
            this.refill();
        }
        return value;
    }

    /** The highest bit comes first. @type {(odds: Uint16Array, base: number, count: number) => number} */
    tree(odds, base, count) {
        let node = 1;
        for (let i = 0; i < count; i++) node = (node << 1) | this.bit(odds, base + node);
        return node - (1 << count);
    }

    /** The lowest bit comes first. @type {(odds: Uint16Array, base: number, count: number) => number} */
    reversedTree(odds, base, count) {
        const bits = this.tree(odds, base, count);
        let value = 0;
        for (let i = 0; i < count; i++) value = (value << 1) | ((bits >> i) & 1);
        return value;
    }
}

/**
 * Just after a match, the byte that would have gone on with it is a context too, for as long as the bits agree.
 * @type {(input: RangeDecoder, odds: Uint16Array, before: number, expected: number) => number}
 */
function readLiteral(input, odds, before, expected) {
    const base = 0x300 * (before >> (8 - CONTEXT_BITS));
    let node = 1;
    for (let shift = 7, agrees = expected >= 0; shift >= 0; shift--) {
        const guess = (expected >> shift) & 1;
        const bit = input.bit(odds, base + (agrees ? (1 + guess) << 8 : 0) + node);
        node = (node << 1) | bit;
        agrees &&= bit === guess;
    }
    return node & 0xff;
}

/** @type {(input: RangeDecoder, odds: Uint16Array) => number} */
function readLength(input, odds) {
    if (!input.bit(odds, 0)) return SHORTEST_MATCH + input.tree(odds, 8, 3);
    if (!input.bit(odds, 1)) return SHORTEST_MATCH + 8 + input.tree(odds, 16, 3);
    return SHORTEST_MATCH + 16 + input.tree(odds, 256, 8);
}

const makeModel = () => ({
    isMatch: evenOdds(STATES),
    isRepeat: evenOdds(STATES),
    isLong: evenOdds(STATES),
    isOlder: evenOdds(3 * STATES),
    literals: evenOdds(0x300 << CONTEXT_BITS),
    lengths: evenOdds(512),
    repeatLengths: evenOdds(512),
    slots: evenOdds(4 << 6),
    nearBits: evenOdds(128),
    alignBits: evenOdds(1 << ALIGN_BITS),
});

/**
 * Less one. Its slot gives its two highest bits, and how many follow.
 * @type {(input: RangeDecoder, model: ReturnType<typeof makeModel>, length: number) => number}
 */
function readDistance(input, model, length) {
    const slot = input.tree(model.slots, Math.min(length - SHORTEST_MATCH, 3) << 6, 6);
    if (slot < 4) return slot;
    const count = (slot >> 1) - 1;
    const least = (2 | (slot & 1)) << count;
    if (slot < FIRST_PLAIN_SLOT) return least + input.reversedTree(model.nearBits, least - slot, count);
    const middle = input.plainBits(count - ALIGN_BITS) << ALIGN_BITS;
    return least + middle + input.reversedTree(model.alignBits, 0, ALIGN_BITS);
}

/** @param {string} text the size, a space, and the stream in base64 */
export function unpack(text) {
    const [size, stream] = text.trim().split(" ");
    const input = new RangeDecoder(atob(stream));
    const output = new Uint8Array(Number(size));
    const model = makeModel();
    const distances = new Int32Array(4); // of the last matches, the latest first
    for (let at = 0, state = 0; at < output.length; ) {
        const followsLiteral = state < LITERAL_STATES;
        if (!input.bit(model.isMatch, state)) {
            const expected = followsLiteral ? -1 : output[at - distances[0] - 1];
            output[at] = readLiteral(input, model.literals, at > 0 ? output[at - 1] : 0, expected);
            at++;
            state = state < 4 ? 0 : state < 10 ? state - 3 : state - 6;
            continue;
        }
        const isRepeat = input.bit(model.isRepeat, state);
        let age = isRepeat ? 0 : 3;
        while (age < 3 && input.bit(model.isOlder, age * STATES + state)) age++;
        const isOneByte = age === 0 && !input.bit(model.isLong, state);
        const length = isOneByte ? 1 : readLength(input, isRepeat ? model.repeatLengths : model.lengths);
        const distance = isRepeat ? distances[age] : readDistance(input, model, length);
        for (; age > 0; age--) distances[age] = distances[age - 1];
        distances[0] = distance;
        for (const end = at + length; at < end; at++) output[at] = output[at - distance - 1];
        if (followsLiteral) state = !isRepeat ? 7 : isOneByte ? 9 : 8;
        else state = isRepeat ? 11 : 10;
    }
    return output;
}
