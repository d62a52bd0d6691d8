<?php

declare(strict_types=1);

namespace Packed\Bench\ShapeVariable;

use Packed\Bench\Accelerated;
use Packed\Bench\Suite;

function suite(): Suite
{
    return Accelerated::overIntegers("\$v = unpack('Ni', substr(\$s, \$o, 4)); \$v['i']", run(...), goal: 2);
}

function run(string $s): int
{
    $sum = 0;
    for ($o = 0; $o < 4096; $o += 4) {
        $v = unpack('Ni', substr($s, $o, 4));
        $sum += $v['i'];
    }
    return $sum;
}
