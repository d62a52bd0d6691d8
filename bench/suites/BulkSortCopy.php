<?php

declare(strict_types=1);

namespace Packed\Bench\BulkSortCopy;

use Packed\Bench\Bulk;
use Packed\Bench\Goal;
use Packed\Bench\Loop;
use Packed\Bench\NumPy;
use Packed\Bench\Suite;
use Packed\Int32Array;

function suite(): Suite
{
    return new Suite('A sorted copy of 1,000,000 random int32', Bulk::COUNT, [
        new NumPy('sort_copy', [Bulk::COUNT]),
        new Loop(Suite::OURS, sortedCopy(...), static fn () => Bulk::integers(Bulk::COUNT)),
    ], [
        Goal::speedup(0.9, over: NumPy::NAME),
    ], checksum: static fn (Int32Array $sorted) => Bulk::probe($sorted));
}

function sortedCopy(Int32Array $values): Int32Array
{
    $copy = clone $values;
    $copy->sort();
    return $copy;
}
