// A case of suites/Exported.php. It speaks the protocol in src/Worker.php.
// Usage: node worker.mjs SIDE KERNEL FOLDER

import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';

const SIZE = 256 << 10;
const [side, kernel, folder] = process.argv.slice(2);

let state = 1;
const input = Uint8Array.from({ length: SIZE }, () => (state = Math.imul(state, 1664525) + 1013904223) >>> 24);

// The bytes are copied in and out, as our loader does.
function fromC() {
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(readFileSync(`${folder}/c.wasm`)));
    exports._initialize();
    const [from, to] = [exports.malloc(SIZE), exports.malloc(SIZE)];
    const Output = { cuts: Uint32Array, deltas: Uint8Array }[kernel];
    return (bytes) => {
        new Uint8Array(exports.memory.buffer).set(bytes, from);
        const result = exports[kernel](from, bytes.length, to);
        return Output ? new Output(exports.memory.buffer, to, result).slice() : result;
    };
}

// asUintN() is the form that V8 turns into 64-bit arithmetic.
const withBigInts = {
    fingerprint(bytes) {
        let hash = 0xcbf29ce484222325n;
        for (let i = 0; i < bytes.length; i++) {
            hash = BigInt.asUintN(64, (hash ^ BigInt(bytes[i])) * 0x100000001b3n);
        }
        return BigInt.asIntN(64, hash);
    },
    stripes(bytes) {
        const words = new BigUint64Array(bytes.buffer);
        const round = (lane, word) => {
            const sum = BigInt.asUintN(64, lane + word * 0xc2b2ae3d27d4eb4fn);
            return BigInt.asUintN(64, (sum << 31n | sum >> 33n) * 0x9e3779b185ebca87n);
        };
        let a = 1n, b = 2n, c = 3n, d = 4n;
        for (let i = 0; i + 4 <= words.length; i += 4) {
            a = round(a, words[i]);
            b = round(b, words[i + 1]);
            c = round(c, words[i + 2]);
            d = round(d, words[i + 3]);
        }
        return BigInt.asIntN(64, a ^ b ^ c ^ d);
    },
};

// The form that most libraries have.
const withMasks = {
    fingerprint(bytes) {
        let hash = 0xcbf29ce484222325n;
        for (let i = 0; i < bytes.length; i++) {
            hash = (hash ^ BigInt(bytes[i])) * 0x100000001b3n & 0xffffffffffffffffn;
        }
        return BigInt.asIntN(64, hash);
    },
};

const ours = async (name) => (await import(pathToFileURL(`${folder}/${name}.mjs`)))[kernel];
const run = side === 'C' ? fromC()
    : { BigInt: withBigInts, 'BigInt, masked': withMasks }[side]?.[kernel] ?? await ours('chunker') ?? await ours('kernels');

for await (const line of createInterface({ input: process.stdin })) {
    let result;
    const start = process.hrtime.bigint();
    for (let { passes } = JSON.parse(line); passes > 0; passes--) {
        result = run(input);
    }
    const total = Number(process.hrtime.bigint() - start);
    const checksum = typeof result === 'bigint' ? result : result.reduce((sum, value) => sum * 31 + value | 0, 0);
    console.log(JSON.stringify({ total, checksum: String(checksum) }));
}
