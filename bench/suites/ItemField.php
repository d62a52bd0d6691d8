<?php

declare(strict_types=1);

namespace Packed\Bench\ItemField;

use FFI\CData;
use Packed\Bench\Goal;
use Packed\Bench\Item;
use Packed\Bench\Loop;
use Packed\Bench\Suite;
use Packed\StructArray;
use SplFixedArray;

function suite(): Suite
{
    $objects = static fn () => Item::objects(1024);
    $bytes = static fn () => Item::bytes(1024);

    return new Suite('$items[$i]->id over 1,024 records of 28 bytes', 1024, [
        new Loop('empty loop', emptyLoop(...), baseline: true),
        new Loop('PHP array of arrays', arrays(...), static fn () => Item::arrays(1024)),
        new Loop('PHP array of objects', objects(...), $objects),
        new Loop('SplFixedArray of objects', fixedArray(...), static fn () => SplFixedArray::fromArray($objects())),
        new Loop('FFI', ffi(...), static fn () => Item::ffi(1024), needs: 'ffi'),
        new Loop('ord chain', ordChain(...), $bytes, ini: Loop::STOCK),
        new Loop('stock unpack', unpackOne(...), $bytes, ini: Loop::STOCK),
        new Loop('accelerated unpack', unpackOne(...), $bytes),
        new Loop('packed', packed(...), static fn () => Item::packed(1024)),
        new Loop('packed, foreach', packedForeach(...), static fn () => Item::packed(1024)),
    ], [
        Goal::speedup(1.9, over: 'FFI'),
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

/** @param list<array{id: int, num: int, x: int, len: int}> $items */
function arrays(array $items): int
{
    $s = 0;
    for ($i = 0; $i < 1024; $i++) {
        $s += $items[$i]['id'];
    }
    return $s;
}

/** @param list<Item> $items */
function objects(array $items): int
{
    $s = 0;
    for ($i = 0; $i < 1024; $i++) {
        $s += $items[$i]->id;
    }
    return $s;
}

/** @param SplFixedArray<Item> $items */
function fixedArray(SplFixedArray $items): int
{
    $s = 0;
    for ($i = 0; $i < 1024; $i++) {
        $s += $items[$i]->id;
    }
    return $s;
}

function ffi(CData $items): int
{
    $s = 0;
    for ($i = 0; $i < 1024; $i++) {
        $s += $items[$i]->id;
    }
    return $s;
}

function ordChain(string $b): int
{
    $s = 0;
    for ($o = 0; $o < 1024 * 28; $o += 28) {
        $s += \ord($b[$o]) | \ord($b[$o + 1]) << 8 | \ord($b[$o + 2]) << 16 | \ord($b[$o + 3]) << 24;
    }
    return $s;
}

function unpackOne(string $b): int
{
    $s = 0;
    for ($o = 0; $o < 1024 * 28; $o += 28) {
        $s += unpack('V', $b, $o)[1];
    }
    return $s;
}

function packed(StructArray $items): int
{
    $s = 0;
    for ($i = 0; $i < 1024; $i++) {
        $s += $items[$i]->id;
    }
    return $s;
}

function packedForeach(StructArray $items): int
{
    $s = 0;
    foreach ($items as $item) {
        $s += $item->id;
    }
    return $s;
}
