// What follows is the same for every module. A string goes in and out as its length times 2^32 plus its address, and
// an array as the address of three 64-bit words: the address of its elements, its count and its capacity.
const ARRAYS = {
    Int8Array, Uint8Array, Int16Array, Uint16Array, Int32Array, Uint32Array, Float32Array, Float64Array,
    Int64Array: BigInt64Array, Uint64Array: BigUint64Array,
};
const HEADER_SIZE = 24;
const FIXED_CAPACITY = -1n;

async function read(url) {
    if (url.protocol === 'file:') {
        // Not a literal, so that a bundler for browsers leaves it alone.
        const files = 'node:fs/promises';
        return (await import(files)).readFile(url);
    }
    const response = await fetch(url);
    if (!response.ok) {
        throw new Error(`Cannot load ${url}: status ${response.status}`);
    }
    return response.arrayBuffer();
}

const { exports } = (await WebAssembly.instantiate(await read(moduleUrl))).instance;
const memory = exports['packed.memory'];
const lastError = exports['packed.error'];

const bytesOf = (array) => new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
const bytesAt = (address, size) => new Uint8Array(memory.buffer, address, size);
const wordsAt = (address, count) => new BigInt64Array(memory.buffer, address, count);

function checkClass(value, className, place) {
    const given = ArrayBuffer.isView(value) && value[Symbol.toStringTag];
    if (given !== className && !(given === 'Uint8ClampedArray' && className === 'Uint8Array')) {
        const advice = typeof value === 'string' ? ': use new TextEncoder().encode()' : '';
        throw new TypeError(`${place} must be of type ${className}${advice}`);
    }
}

function allocate(size, place) {
    const address = exports['packed.allocate'](BigInt(size));
    if (address === 0) {
        throw new RangeError(`${place} does not fit in the module's memory`);
    }
    return address;
}

function copyIn(bytes, place) {
    const address = allocate(bytes.length, place);
    bytesAt(address, bytes.length).set(bytes);
    return address;
}

function toInt(value, place) {
    if (typeof value !== 'bigint' && !Number.isSafeInteger(value)) {
        throw new TypeError(`${place} must be a BigInt or a safe integer`);
    }
    if (typeof value === 'bigint' && value !== BigInt.asIntN(64, value)) {
        throw new RangeError(`${place} must fit 64 bits with a sign: use BigInt.asIntN(64, value) for a pattern`);
    }
    return BigInt(value);
}

// `arrays` gathers those of this call. One that is passed twice is one array, as in PHP.
function toArray(value, { type, changes, place }, arrays) {
    checkClass(value, ARRAYS[type].name, place);
    const array = arrays.find((known) => known.value === value)
        ?? arrays[arrays.push({ value, changes, place, header: allocate(HEADER_SIZE, place) }) - 1];
    return array.header;
}

// Arrays that overlap are copied as one stretch, so that each sees what is written to the other.
function copyArraysIn(arrays) {
    const stretches = [];
    for (const array of arrays.sort((one, other) => one.value.byteOffset - other.value.byteOffset)) {
        const { buffer, byteOffset: from, byteLength } = array.value;
        array.stretch = stretches.find((stretch) => stretch.buffer === buffer && from < stretch.to)
            ?? stretches[stretches.push({ buffer, from, to: from }) - 1];
        array.stretch.to = Math.max(array.stretch.to, from + byteLength);
    }
    for (const array of arrays) {
        const { stretch, value } = array;
        stretch.address ??= copyIn(new Uint8Array(stretch.buffer, stretch.from, stretch.to - stretch.from), array.place);
        array.address = stretch.address + value.byteOffset - stretch.from;
        wordsAt(array.header, 3).set([BigInt(array.address), BigInt(value.length), FIXED_CAPACITY]);
    }
}

function toModule(value, parameter, arrays) {
    const { type, place } = parameter;
    switch (type) {
        case 'int':
            return toInt(value, place);
        case 'float':
        case 'bool':
            if (typeof value !== (type === 'float' ? 'number' : 'boolean')) {
                throw new TypeError(`${place} must be a ${type === 'float' ? 'number' : 'boolean'}`);
            }
            return value;
        case 'string':
            checkClass(value, 'Uint8Array', place);
            return BigInt(copyIn(value, place)) | BigInt(value.length) << 32n;
        default:
            return toArray(value, parameter, arrays);
    }
}

function fromModule(value, type, arrays) {
    if (type === 'string') {
        return bytesAt(Number(value & 0xffffffffn), Number(value >> 32n)).slice();
    }
    if (!ARRAYS[type]) {
        return type === 'bool' ? value !== 0 : value;
    }
    const [start, count] = wordsAt(value, 2);
    return arrays.find((array) => array.header === value)?.value
        ?? new ARRAYS[type](memory.buffer, Number(start), Number(count)).slice();
}

function takeError() {
    const [cause, line, hasValue] = errors[lastError.value];
    lastError.value = 0;
    const text = hasValue ? cause.replace('{}', wordsAt(0, 1)[0]) : cause;
    return Object.assign(new Error(`${text} in ${sourceName}${line ? ` on line ${line}` : ''}`), { line });
}

function bind(name, result, parameters) {
    const run = exports[name];
    return (...given) => {
        if (given.length > parameters.length) {
            throw new TypeError(`${name}() takes at most ${parameters.length} arguments, ${given.length} given`);
        }
        exports['packed.reset']();
        const arrays = [];
        const values = parameters.map((parameter, index) =>
            toModule(given[index] === undefined ? parameter.fallback : given[index], parameter, arrays));
        copyArraysIn(arrays);
        try {
            return fromModule(run(...values), result, arrays);
        } catch (thrown) {
            throw lastError.value === 0 ? thrown : takeError();
        } finally {
            for (const { value, address } of arrays.filter((array) => array.changes)) {
                bytesOf(value).set(bytesAt(address, value.byteLength));
            }
        }
    };
}
