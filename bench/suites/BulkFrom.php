<?php

declare(strict_types=1);

namespace Packed\Bench\BulkFrom;

use Packed\Bench\Bulk;
use Packed\Bench\Conversion;
use Packed\Bench\Integers;
use Packed\Bench\Suite;
use Packed\Int32Array;

function suite(): Suite
{
    return Conversion::suite(
        'Int32Array::from() of a PHP array of 1,000,000',
        Int32Array::from(...),
        static fn () => Integers::values(Bulk::COUNT),
    );
}
