<?php

declare(strict_types=1);

namespace Packed\Bench\NativePointer;

use Packed\Bench\Goal;
use Packed\Bench\Loop;
use Packed\Bench\Suite;
use Packed\Int32Array;
use Packed\Library;

function suite(): Suite
{
    // strnlen() looks at one byte of either, so the difference is all in the passing.
    $data = static fn (int $count) => static fn () => [
        Library::open('libc.so.6', 'size_t strnlen(const void *data, size_t limit);'),
        Int32Array::from(array_fill(0, $count, 1)),
    ];
    return new Suite('Passing an array of 4 MB to C, 1,024 times', 1024, [
        new Loop('4 bytes', pass(...), $data(1)),
        new Loop('packed', pass(...), $data(1_000_000)),
    ], [
        Goal::speedup(1, over: '4 bytes'),
    ]);
}

/** @param array{Library, Int32Array} $data */
function pass(array $data): int
{
    [$c, $array] = $data;
    $s = 0;
    for ($i = 0; $i < 1024; $i++) {
        $s += $c->strnlen($array, 1);
    }
    return $s;
}
