<?php

declare(strict_types=1);

namespace Packed\Bench\FallbackOrdNegative;

use Packed\Bench\Accelerated;
use Packed\Bench\Suite;

function suite(): Suite
{
    return Accelerated::overIntegers('An ord() chain at negative offsets', run(...), Accelerated::NO_SLOWER);
}

function run(string $s): int
{
    $sum = 0;
    for ($o = -4096; $o < 0; $o += 4) {
        $sum += ord($s[$o]) << 24 | ord($s[$o + 1]) << 16 | ord($s[$o + 2]) << 8 | ord($s[$o + 3]);
    }
    return $sum;
}
