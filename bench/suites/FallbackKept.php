<?php

declare(strict_types=1);

namespace Packed\Bench\FallbackKept;

use Packed\Bench\Accelerated;
use Packed\Bench\Suite;

function suite(): Suite
{
    return Accelerated::overIntegers(
        'Results that are kept',
        run(...),
        Accelerated::NO_SLOWER,
        Accelerated::digest(...),
    );
}

/** @return list<array<int>|false> */
function run(string $s): array
{
    $kept = [];
    for ($o = 0; $o < 4096; $o += 4) {
        $kept[] = unpack('nlow/nhigh', $s, $o);
    }
    return $kept;
}
