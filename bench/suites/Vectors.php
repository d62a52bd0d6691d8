<?php

declare(strict_types=1);

namespace Packed\Bench\Vectors;

use Closure;
use Packed\Bench\{CLoop, Goal, Loop, Numba, Suite};
use Packed\{Float32Array, Int32Array, Int8Array, Uint8Array};

const SIZE = 65536;

/** @return iterable<string, Suite> */
function suites(): iterable
{
    require_once __DIR__ . '/vectors/loops.php';
    require_once __DIR__ . '/vectors/xxh64.php';

    $ints = static fn () => Int32Array::fromBytes(bytes());
    $half = static fn (int $which) => Int8Array::fromBytes(substr(bytes(), $which * SIZE >> 1, SIZE >> 1));
    $jobs = [
        'sum' => ['Summing 16,384 int32', 0.8, sum(...), static fn () => [$ints()]],
        'between' => [
            'Counting 16,384 int32 within a range', 0.6, between(...), static fn () => [$ints(), -500000000, 900000000],
        ],
        'dot' => ['The dot product of 32,768 int8', 0.8, dot(...), static fn () => [$half(0), $half(1)]],
        'mix' => [
            'Mixing 8,192 float32', 0.6, mix(...), static fn () => [floats(0), floats(1), new Float32Array(8192), 0.75],
        ],
        'mask' => ['Masking 65,536 bytes of a string', 0.4, mask(...), static fn () => [bytes(), "\x37\xfa\x21\x3d"]],
        'sharpen' => [
            'Sharpening 256 x 256 pixels', 0.5, sharpen(...),
            static fn () => [Uint8Array::fromBytes(bytes()), new Uint8Array(SIZE), 256, 256],
        ],
        'chacha' => ['10,000 rounds of additions and rotations', 0.9, chacha(...), static fn () => [10000]],
    ];
    foreach ($jobs as $name => $job) {
        yield 'Vector' . ucfirst($name) => againstC($name, ...$job);
    }
    yield 'VectorXxh64' => new Suite('XXH64 of 65,536 bytes', 1, [
        new Loop('hash()', static fn (string $bytes) => hash('xxh64', $bytes), bytes(...)),
        new Loop(Suite::OURS, xxh64(...), bytes(...)),
    ], [
        Goal::speedup(0.7, over: 'hash()'),
    ], checksum: static fn (int|string $hash) => is_int($hash) ? sprintf('%016x', $hash) : $hash);
}

function againstC(string $name, string $title, float $goal, Closure $function, Closure $arguments): Suite
{
    $pass = static fn (array $arguments) => $function(...$arguments);
    $input = static fn () => bytes() . floats(0)->toBytes() . floats(1)->toBytes();
    return new Suite($title, 1, [
        new Loop(Suite::OURS, $pass, $arguments),
        new CLoop($name, $input, CLoop::VECTORISED),
        new Numba("vectors/$name", $input),
    ], [
        Goal::speedup($goal, over: 'C'),
    ]);
}

function bytes(): string
{
    for ($x = 1, $bytes = ''; strlen($bytes) < SIZE;) {
        $x = $x * 1103515245 + 12345 & 0x7fffffff;
        $bytes .= chr($x >> 16 & 255);
    }
    return $bytes;
}

function floats(int $which): Float32Array
{
    return Float32Array::from(Uint8Array::view(bytes(), $which * 8192, 8192));
}
