<?php

declare(strict_types=1);

namespace Packed\Bench\Wasm;

use FFI;
use Packed\Bench\{Goal, Loop, Suite, Timed, WasmDecoder, WasmNative, WasmNode};
use Packed\Wasm\{Exports, Module};

const DECODERS = [
    'lz4' => 'Decoding a tar file of source code from LZ4',
    'zstd' => 'Decoding a tar file of source code from zstd',
    'jpeg' => 'Decoding a JPEG photograph of 1,411 x 1,411 pixels',
    'png' => 'Decoding a PNG photograph of 741 x 500 pixels',
];
const INSTANCES = 100;

/** @return iterable<string, Suite> */
function suites(): iterable
{
    foreach (DECODERS as $name => $title) {
        yield 'WasmDecode' . ucfirst($name) => decoding($title, [$name]);
    }
    yield 'WasmDecodeMean' => decoding('The geometric mean of the four decoders', array_keys(DECODERS), [
        Goal::speedup(0.9, over: 'Node'),
        Goal::speedup(0.65, over: 'C'),
    ]);

    $libc = static fn () => FFI::cdef('int abs(int);', 'libc.so.6');
    $module = static fn () => Module::load(WasmDecoder::path('stb_image.wasm'));
    yield 'WasmCall' => new Suite("Calling a module's abs() 1,024 times", 1024, [
        new Loop('FFI', ffi(...), $libc, needs: 'ffi'),
        new Loop(Suite::OURS, packed(...), static fn () => $module()->instantiate()->exports),
    ], [
        Goal::speedup(3, over: 'FFI'),
    ]);
    yield 'WasmInstance' => new Suite('100 new instances of stb_image, against 1,000 calls of abs() for each', 1, [
        new Loop('FFI', thousandCalls(...), $libc, needs: 'ffi'),
        new Loop(Suite::OURS, instantiate(...), $module),
    ], [
        Goal::speedup(1, over: 'FFI'),
    ]);

    yield 'WasmCompileImage' => compiling('stb_image');
    yield 'WasmCompileZstd' => compiling('zstd');
}

/**
 * @param list<string> $names
 * @param list<Goal> $goals
 */
function decoding(string $title, array $names, array $goals = []): Suite
{
    $decoders = static fn () => array_map(static fn (string $name) => new WasmDecoder($name), $names);
    return new Suite($title, 1, [
        new WasmNative($names),
        new WasmNode('decode', $names),
        new Loop(Suite::OURS, decode(...), $decoders, slow: true, timesItself: true),
    ], $goals, checksum: checksum(...), warmUp: 0.2);
}

function compiling(string $name): Suite
{
    $bytes = static fn () => (string) file_get_contents(WasmDecoder::path("$name.wasm"));
    $parse = static fn (string $module) => Module::parse($module);
    $eager = ['PACKED_WASM_EAGER=1'];
    return new Suite("Compiling every function of $name", 1, [
        new WasmNode('compile', [$name]),
        new Loop(Suite::OURS, $parse, $bytes, slow: true, fresh: unseen(...), environment: $eager),
    ], [
        Goal::speedup(2, over: 'Node'),
    ], checksum: static fn (Module $module) => count($module->exports()), warmUp: 0.5);
}

/**
 * The time is the geometric mean, so that the ratio of two cases is the geometric mean of the decoders' ratios.
 *
 * @param list<WasmDecoder> $decoders
 */
function decode(array $decoders): Timed
{
    $times = array_map(static fn (WasmDecoder $decoder) => (float) $decoder->decode(), $decoders);
    return new Timed((int) (array_product($times) ** (1 / count($times))), $decoders);
}

/** @param list<WasmDecoder> $decoders */
function checksum(array $decoders): int
{
    return array_sum(array_map(static fn (WasmDecoder $decoder) => $decoder->checksum(), $decoders));
}

/** A custom section with an empty name, and a number that never repeats, keep the module out of the cache. */
function unseen(string $module): string
{
    return $module . pack('C3P', 0, 9, 0, hrtime(true));
}

function ffi(FFI $c): int
{
    $s = 0;
    for ($i = 0; $i < 1024; $i++) {
        $s += $c->abs($i - 512);
    }
    return $s;
}

function packed(Exports $c): int
{
    $s = 0;
    for ($i = 0; $i < 1024; $i++) {
        $s += $c->abs($i - 512);
    }
    return $s;
}

function thousandCalls(FFI $c): int
{
    $s = 0;
    for ($i = 0; $i < 1000 * INSTANCES; $i++) {
        $s += $c->abs(-1);
    }
    return $s;
}

/** Each instance is made, called once and freed, as in a request. */
function instantiate(Module $module): int
{
    $s = 0;
    for ($i = 0; $i < INSTANCES; $i++) {
        $s += $module->instantiate()->exports->abs(-1000);
    }
    return $s;
}
