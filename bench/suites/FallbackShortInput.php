<?php

declare(strict_types=1);

namespace Packed\Bench\FallbackShortInput;

use Packed\Bench\Accelerated;
use Packed\Bench\Suite;

function suite(): Suite
{
    return Accelerated::overIntegers(
        "@unpack('N', substr(\$s, \$o, 3))[1], which warns each time",
        run(...),
        Accelerated::NO_SLOWER,
    );
}

function run(string $s): int
{
    $sum = 0;
    for ($o = 0; $o < 4096; $o += 4) {
        $sum += @unpack('N', substr($s, $o, 3))[1] === null ? 1 : 0;
    }
    return $sum;
}
