<?php

declare(strict_types=1);

namespace Packed\Bench\Int32Write;

use FFI\CData;
use Packed\Bench\Goal;
use Packed\Bench\Integers;
use Packed\Bench\Loop;
use Packed\Bench\Suite;
use Packed\Int32Array;
use SplFixedArray;

function suite(): Suite
{
    $zeros = array_fill(0, 1024, 0);

    return new Suite('$a[$i] = $i over 1,024 int32', 1024, [
        new Loop('empty loop', emptyLoop(...), baseline: true),
        new Loop('PHP array', phpArray(...), static fn () => $zeros),
        new Loop('SplFixedArray', fixedArray(...), static fn () => SplFixedArray::fromArray($zeros)),
        new Loop('FFI', ffi(...), static fn () => Integers::ffi($zeros), needs: 'ffi'),
        new Loop('packed', packed(...), static fn () => new Int32Array(1024)),
    ], [
        Goal::speedup(1.05, over: 'FFI'),
        Goal::speedup(1.3, over: 'SplFixedArray'),
    ], checksum: static fn (mixed $result, mixed $a) => Integers::checksum($a));
}

function emptyLoop(): int
{
    $s = 0;
    for ($i = 0; $i < 1024; $i++) {
        $s += $i;
    }
    return $s;
}

/** @param array<int, int> $data */
function phpArray(array &$data): void
{
    // Moved into a local, so that the loop neither copies the array nor goes through a reference.
    $a = $data;
    $data = [];
    for ($i = 0; $i < 1024; $i++) {
        $a[$i] = $i;
    }
    $data = $a;
}

/** @param SplFixedArray<int> $a */
function fixedArray(SplFixedArray $a): void
{
    for ($i = 0; $i < 1024; $i++) {
        $a[$i] = $i;
    }
}

function ffi(CData $a): void
{
    for ($i = 0; $i < 1024; $i++) {
        $a[$i] = $i;
    }
}

function packed(Int32Array $a): void
{
    for ($i = 0; $i < 1024; $i++) {
        $a[$i] = $i;
    }
}
