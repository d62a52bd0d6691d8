// The peer of suites/Wasm.php in V8. It speaks the protocol in src/Worker.php.
// Usage: node node_worker.mjs JOB FOLDER MODULE...

import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

// As in src/WasmDecoder.php.
const CAPACITY = 16 << 20;

const [job, folder, ...names] = process.argv.slice(2);
const read = (file) => readFileSync(`${folder}/${file}`);

function nanoseconds(work) {
    const start = process.hrtime.bigint();
    work();
    return Number(process.hrtime.bigint() - start);
}

function adler32(bytes) {
    let low = 1, high = 0;
    for (let i = 0; i < bytes.length; i++) {
        low = (low + bytes[i]) % 65521;
        high = (high + low) % 65521;
    }
    return high * 65536 + low;
}

function decoder(name) {
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(read(`${name}.wasm`)));
    exports._initialize();
    const bytes = read(`large.${name}`), input = exports.malloc(bytes.length), output = exports.malloc(CAPACITY);
    new Uint8Array(exports.memory.buffer).set(bytes, input);
    let written;
    return {
        pass: () => nanoseconds(() => written = exports.decode(input, bytes.length, output, CAPACITY)),
        checksum: () => adler32(new Uint8Array(exports.memory.buffer, output, written)),
    };
}

function compiler(name) {
    // A custom section with an empty name, and a number that never repeats, keep the module out of V8's cache.
    const bytes = Buffer.concat([read(`${name}.wasm`), Buffer.from([0, 9, 0]), Buffer.alloc(8)]);
    let module;
    return {
        pass() {
            bytes.writeBigUInt64LE(process.hrtime.bigint(), bytes.length - 8);
            return nanoseconds(() => module = new WebAssembly.Module(bytes));
        },
        checksum: () => WebAssembly.Module.exports(module).length,
    };
}

const tasks = names.map({ decode: decoder, compile: compiler }[job]);
for await (const line of createInterface({ input: process.stdin })) {
    let total = 0;
    for (let { passes } = JSON.parse(line); passes > 0; passes--) {
        total += tasks.reduce((product, task) => product * task.pass(), 1) ** (1 / tasks.length);
    }
    const checksum = tasks.reduce((sum, task) => sum + task.checksum(), 0);
    console.log(JSON.stringify({ total, checksum: String(checksum) }));
}
