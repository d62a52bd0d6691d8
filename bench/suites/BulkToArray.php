<?php

declare(strict_types=1);

namespace Packed\Bench\BulkToArray;

use Packed\Bench\Bulk;
use Packed\Bench\Conversion;
use Packed\Bench\Suite;
use Packed\Int32Array;

function suite(): Suite
{
    return Conversion::suite(
        'toArray() of 1,000,000 int32',
        static fn (Int32Array $a) => $a->toArray(),
        static fn () => Bulk::integers(Bulk::COUNT),
    );
}
