<?php

declare(strict_types=1);

namespace Packed\Bench\ShapeSubstr;

use Packed\Bench\Accelerated;
use Packed\Bench\Suite;

function suite(): Suite
{
    return Accelerated::overIntegers("unpack('N', substr(\$s, \$o, 4))[1]", run(...), goal: 8);
}

function run(string $s): int
{
    $sum = 0;
    for ($o = 0; $o < 4096; $o += 4) {
        $sum += unpack('N', substr($s, $o, 4))[1];
    }
    return $sum;
}
