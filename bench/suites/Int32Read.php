<?php

declare(strict_types=1);

namespace Packed\Bench\Int32Read;

use FFI\CData;
use Packed\Bench\Goal;
use Packed\Bench\Integers;
use Packed\Bench\Loop;
use Packed\Bench\Suite;
use Packed\Int32Array;
use SplFixedArray;

function suite(): Suite
{
    $values = Integers::values(1024);
    $bytes = static fn () => Integers::bytes(1024);

    return new Suite('$s += $a[$i] over 1,024 int32', 1024, [
        new Loop('empty loop', emptyLoop(...), baseline: true),
        new Loop('PHP array', phpArray(...), static fn () => $values),
        new Loop('SplFixedArray', fixedArray(...), static fn () => SplFixedArray::fromArray($values)),
        new Loop('FFI', ffi(...), static fn () => Integers::ffi($values), needs: 'ffi'),
        new Loop('ord chain', ordChain(...), $bytes, ini: Loop::STOCK),
        new Loop('stock unpack', unpackOne(...), $bytes, ini: Loop::STOCK),
        new Loop('stock unpack V32', unpack32(...), $bytes, ini: Loop::STOCK),
        new Loop('accelerated unpack', unpackOne(...), $bytes),
        new Loop('packed', packed(...), static fn () => Int32Array::from($values)),
    ], [
        Goal::speedup(1.05, over: 'FFI'),
        Goal::speedup(1.3, over: 'SplFixedArray'),
        Goal::speedup(6, over: 'stock unpack', case: 'accelerated unpack'),
    ]);
}

function emptyLoop(): int
{
    $s = 0;
    for ($i = 0; $i < 1024; $i++) {
        $s += $i;
    }
    return $s;
}

/** @param list<int> $a */
function phpArray(array $a): int
{
    $s = 0;
    for ($i = 0; $i < 1024; $i++) {
        $s += $a[$i];
    }
    return $s;
}

/** @param SplFixedArray<int> $a */
function fixedArray(SplFixedArray $a): int
{
    $s = 0;
    for ($i = 0; $i < 1024; $i++) {
        $s += $a[$i];
    }
    return $s;
}

function ffi(CData $a): int
{
    $s = 0;
    for ($i = 0; $i < 1024; $i++) {
        $s += $a[$i];
    }
    return $s;
}

function ordChain(string $b): int
{
    $s = 0;
    for ($o = 0; $o < 4096; $o += 4) {
        $s += \ord($b[$o]) | \ord($b[$o + 1]) << 8 | \ord($b[$o + 2]) << 16 | \ord($b[$o + 3]) << 24;
    }
    return $s;
}

/** Unqualified, as most libraries call it. */
function unpackOne(string $b): int
{
    $s = 0;
    for ($o = 0; $o < 4096; $o += 4) {
        $s += unpack('V', $b, $o)[1];
    }
    return $s;
}

function unpack32(string $b): int
{
    $s = 0;
    for ($o = 0; $o < 4096; $o += 128) {
        foreach (unpack('V32', $b, $o) as $value) {
            $s += $value;
        }
    }
    return $s;
}

function packed(Int32Array $a): int
{
    $s = 0;
    for ($i = 0; $i < 1024; $i++) {
        $s += $a[$i];
    }
    return $s;
}
