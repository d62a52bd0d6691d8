<?php

declare(strict_types=1);

namespace Packed\Bench\BulkColumn;

use FFI\CData;
use Packed\Bench\Bulk;
use Packed\Bench\Goal;
use Packed\Bench\Integers;
use Packed\Bench\Item;
use Packed\Bench\Loop;
use Packed\Bench\NumPy;
use Packed\Bench\Suite;
use Packed\StructArray;

function suite(): Suite
{
    $bytes = static fn () => Integers::noise(Bulk::COUNT * Item::SIZE);

    return new Suite("column('id')->sum() over 1,000,000 records of 28 bytes", Bulk::COUNT, [
        Bulk::memcpy(Bulk::COUNT, Item::SIZE),
        new Loop('FFI', ffi(...), static fn () => Item::ffiFrom($bytes()), needs: 'ffi', slow: true),
        new NumPy('column', [Bulk::COUNT, Item::SIZE], slow: true),
        new Loop('packed', packed(...), static fn () => Item::packedFrom($bytes()), slow: true),
    ], [
        Goal::speedup(15, over: 'FFI'),
    ]);
}

function ffi(CData $items): int
{
    $sum = 0;
    for ($i = 0, $count = Bulk::COUNT; $i < $count; $i++) {
        $sum += $items[$i]->id;
    }
    return $sum;
}

function packed(StructArray $items): int|float
{
    return $items->column('id')->sum();
}
