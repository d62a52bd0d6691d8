// The twin of Scenario::run(). Reads one scenario a line, and prints a list of their logs.
'use strict';

const { createHash } = require('crypto');
const { readFileSync } = require('fs');

const kinds = [
    [/^unreachable/, 'unreachable'],
    [/out of bounds/, 'out of bounds'],
    [/null function|signature mismatch/, 'indirect call'],
    [/by zero/, 'division by zero'],
    [/divide result unrepresentable/, 'integer overflow'],
    [/float unrepresentable/, 'invalid conversion'],
];

function read(type, text) {
    if (type[0] === 'i') {
        return type === 'i64' ? BigInt(text) : Number(text);
    }
    return text === 'NaN' ? NaN : Buffer.from(text, 'hex').readDoubleBE();
}

function show(type, value) {
    if (type[0] === 'i' || Number.isNaN(value)) {
        return String(value);
    }
    const bytes = Buffer.alloc(8);
    bytes.writeDoubleBE(value);
    return bytes.toString('hex');
}

const readAll = (types, texts) => types.map((type, i) => read(type, texts[i]));
const showAll = (types, values) => types.map((type, i) => show(type, values[i])).join(' ');

function state(exports, globals) {
    const types = globals.slice(1);
    const memory = Buffer.from(exports.memory.buffer);
    return [
        `globals ${showAll(types, types.map((_, i) => exports[`g${i + 1}`].value))}`,
        `memory ${memory.length} ${createHash('md5').update(memory).digest('hex')}`,
    ];
}

function run({ bytes, functions, globals, answers, calls, fuel }) {
    const log = [];
    const env = { page: 65536 };
    answers.forEach((texts, index) => {
        const [parameters, results] = functions[index];
        const answer = readAll(results, texts);
        env[`f${index}`] = (...values) => {
            log.push(`import f${index} ${showAll(parameters, values)}`);
            return answer.length > 1 ? answer : answer[0];
        };
    });
    const compiled = new WebAssembly.Module(Buffer.from(bytes, 'base64'));
    let exports = null;
    for (const [index, texts] of calls) {
        const [parameters, results] = functions[index];
        exports ??= new WebAssembly.Instance(compiled, { env }).exports;
        exports.g1.value = fuel;
        try {
            const values = [exports[`f${index}`](...readAll(parameters, texts))].flat();
            log.push(`f${index} returns ${showAll(results, values)}`, ...state(exports, globals));
        } catch (error) {
            const known = error instanceof WebAssembly.RuntimeError && kinds.find(([text]) => text.test(error.message));
            if (!known) {
                throw error;
            }
            log.push(`f${index} traps ${known[1]}`, ...state(exports, globals));
            exports = null;
        }
    }
    return log;
}

const lines = readFileSync(0, 'utf8').split('\n');
console.log(JSON.stringify(lines.map((line) => run(JSON.parse(line)))));
