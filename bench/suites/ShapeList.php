<?php

declare(strict_types=1);

namespace Packed\Bench\ShapeList;

use Packed\Bench\Accelerated;
use Packed\Bench\Suite;

function suite(): Suite
{
    return Accelerated::overIntegers("[, \$x] = unpack('n', \$s, \$o)", run(...), goal: 5);
}

function run(string $s): int
{
    $sum = 0;
    for ($o = 0; $o < 4096; $o += 4) {
        [, $x] = unpack('n', $s, $o);
        $sum += $x;
    }
    return $sum;
}
