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

function overlap(one, other) {
    return one.buffer === other.buffer && one.byteOffset < other.byteOffset + other.byteLength
        && other.byteOffset < one.byteOffset + one.byteLength;
}

function copyIn(value, className, place, headerSize) {
    const given = ArrayBuffer.isView(value) && value[Symbol.toStringTag];
    if (given !== className && !(given === 'Uint8ClampedArray' && className === 'Uint8Array')) {
        const advice = typeof value === 'string' ? ': use new TextEncoder().encode()' : '';
        throw new TypeError(`${place} must be of type ${className}${advice}`);
    }
    const address = exports['packed.allocate'](BigInt(headerSize + value.byteLength));
    if (address === 0) {
        throw new RangeError(`${place} does not fit in the module's memory`);
    }
    bytesAt(address + headerSize, value.byteLength).set(bytesOf(value));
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
    const known = arrays.find((array) => array.value === value && array.type === type);
    if (known) {
        return known.address;
    }
    const address = copyIn(value, ARRAYS[type].name, place, HEADER_SIZE);
    if (arrays.some((array) => (changes || array.changes) && overlap(array.value, value))) {
        throw new TypeError(`${place} overlaps another argument, and one of them may be changed: pass a copy`);
    }
    wordsAt(address, 3).set([BigInt(address + HEADER_SIZE), BigInt(value.length), FIXED_CAPACITY]);
    arrays.push({ value, type, changes, address });
    return address;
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
            return BigInt(copyIn(value, 'Uint8Array', place, 0)) | BigInt(value.length) << 32n;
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
    return arrays.find((array) => array.address === value)?.value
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
        try {
            return fromModule(run(...values), result, arrays);
        } catch (thrown) {
            throw lastError.value === 0 ? thrown : takeError();
        } finally {
            for (const { value, address } of arrays.filter((array) => array.changes)) {
                bytesOf(value).set(bytesAt(address + HEADER_SIZE, value.byteLength));
            }
        }
    };
}
