<?php

declare(strict_types=1);

namespace Packed\Bench\ItemMemory;

use FFI\CData;
use Packed\Bench\Item;
use Packed\Bench\Loop;
use Packed\Bench\Metric;
use Packed\Bench\Suite;
use SplFixedArray;

function suite(): Suite
{
    return new Suite('1,024 records of 28 bytes', 1024, [
        new Loop('PHP array of arrays', static fn () => Item::arrays(1024)),
        new Loop('PHP array of objects', static fn () => Item::objects(1024)),
        new Loop('SplFixedArray of objects', static fn () => SplFixedArray::fromArray(Item::objects(1024))),
        new Loop('FFI', static fn () => Item::ffi(1024), needs: 'ffi'),
        new Loop('packed', static fn () => Item::packed(1024)),
    ], metric: Metric::Memory, checksum: sumOfIds(...));
}

/** @param iterable<mixed>|CData $items */
function sumOfIds(iterable|CData $items): int
{
    $sum = 0;
    foreach ($items as $item) {
        $sum += is_array($item) ? $item['id'] : $item->id;
    }
    return $sum;
}
