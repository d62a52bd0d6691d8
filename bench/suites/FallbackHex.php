<?php

declare(strict_types=1);

namespace Packed\Bench\FallbackHex;

use Packed\Bench\Accelerated;
use Packed\Bench\Suite;

function suite(): Suite
{
    return Accelerated::overIntegers(
        "unpack('H*', substr(\$s, \$o, 4))[1], a format left to PHP",
        run(...),
        Accelerated::NO_SLOWER,
    );
}

function run(string $s): int
{
    $sum = 0;
    for ($o = 0; $o < 4096; $o += 4) {
        $sum += \strlen(unpack('H*', substr($s, $o, 4))[1]);
    }
    return $sum;
}
