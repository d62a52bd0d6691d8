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
    return new Suite('20,000 records of 28 bytes', 20_000, [
        new Loop('PHP array of arrays', static fn () => Item::arrays(20_000)),
        new Loop('PHP array of objects', static fn () => Item::objects(20_000)),
        new Loop('SplFixedArray of objects', static fn () => SplFixedArray::fromArray(Item::objects(20_000))),
        new Loop('FFI', static fn () => Item::ffi(20_000), needs: 'ffi'),
        new Loop('packed', static fn () => Item::packed(20_000)),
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
