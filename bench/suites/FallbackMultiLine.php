<?php

declare(strict_types=1);

namespace Packed\Bench\FallbackMultiLine;

use Packed\Bench\Accelerated;
use Packed\Bench\Suite;

function suite(): Suite
{
    return Accelerated::overIntegers('A call that spans lines', run(...), Accelerated::NO_SLOWER);
}

function run(string $s): int
{
    $sum = 0;
    for ($o = 0; $o < 4096; $o += 4) {
        $sum += unpack(
            'N',
            substr($s, $o, 4),
        )[1];
    }
    return $sum;
}
