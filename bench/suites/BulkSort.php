<?php

declare(strict_types=1);

namespace Packed\Bench\BulkSort;

use Packed\Bench\Bulk;
use Packed\Bench\Goal;
use Packed\Bench\Integers;
use Packed\Bench\Loop;
use Packed\Bench\NumPy;
use Packed\Bench\Scalable;
use Packed\Bench\Suite;

function suite(): Suite
{
    $values = static fn () => Integers::values(Bulk::COUNT);

    return Scalable::sort(Bulk::COUNT, [
        new Loop('sort()', phpSort(...), $values, slow: true, fresh: Bulk::separate(...)),
    ], [
        Goal::speedup(0.9, over: NumPy::NAME),
        Goal::speedup(20, over: 'sort()'),
    ]);
}

/**
 * @param list<int> $values by reference, so that sort() does not copy them
 * @return list<int>
 */
function phpSort(array &$values): array
{
    sort($values);
    return $values;
}
