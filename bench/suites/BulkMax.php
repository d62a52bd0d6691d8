<?php

declare(strict_types=1);

namespace Packed\Bench\BulkMax;

use Packed\Bench\Bulk;
use Packed\Bench\Goal;
use Packed\Bench\Loop;
use Packed\Bench\NumPy;
use Packed\Bench\Suite;
use Packed\Int32Array;

function suite(): Suite
{
    return new Suite('Maximum of 1,000,000 int32', Bulk::COUNT, [
        Bulk::memcpy(Bulk::COUNT, 4),
        new NumPy('max', [Bulk::COUNT]),
        new Loop('packed', static fn (Int32Array $a) => $a->max(), static fn () => Bulk::integers(Bulk::COUNT)),
    ], [
        Goal::speedup(0.9, over: NumPy::NAME),
    ]);
}
