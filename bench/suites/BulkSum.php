<?php

declare(strict_types=1);

namespace Packed\Bench\BulkSum;

use Packed\Bench\Bulk;
use Packed\Bench\Goal;
use Packed\Bench\Integers;
use Packed\Bench\Loop;
use Packed\Bench\NumPy;
use Packed\Bench\Scalable;
use Packed\Bench\Suite;

function suite(): Suite
{
    return Scalable::sum(Bulk::COUNT, [
        new Loop('array_sum', array_sum(...), static fn () => Integers::values(Bulk::COUNT)),
    ], [
        Goal::speedup(1.5, over: NumPy::NAME),
        Goal::speedup(15, over: 'array_sum'),
    ]);
}
